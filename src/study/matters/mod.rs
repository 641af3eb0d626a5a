//! Single changes, ranked by their effect.

pub(super) mod changes;

use super::measure::name_advice;
use super::owner::Owner;
use super::setting::{PathValue, phrase};
use super::{Basis, Contrast, Difference, Measure, Sampling, Variant, play, telling_figure};
use crate::diagnostic::{Error, Problem};
use crate::model::Scenario;
use crate::rules::Side;
use crate::scenario::{Files, NoFiles};
use crate::sim::{Cancelled, Watch};
use crate::text::{Word, same};

/// The changes, played.
#[derive(Clone, Debug, PartialEq)]
pub struct Matters {
    pub basis: Basis,
    pub base: Variant,
    /// What they are ranked by.
    pub measure: Measure,
    /// The largest effect first, whichever way it goes.
    pub changes: Vec<Change>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    /// Whose entry or vehicle is changed; no one's, for the setting and the user's own changes.
    pub side: Option<Side>,
    pub contrast: Contrast,
}

impl Matters {
    /// A change's effect on what they are ranked by.
    pub fn effect<'a>(&self, change: &'a Change) -> &'a Difference {
        change.contrast.difference(&self.measure)
    }
}

/// A change to try.
pub(super) struct Proposal<'a> {
    side: Option<Side>,
    /// Not set for the [`SETTING`].
    subject: Option<Owner<'a>>,
    label: String,
    pub settings: Vec<PathValue>,
}

/// The subject of changes to the range, the ground, surprise and tactics.
const SETTING: &str = "setting";

pub struct MattersSetup {
    scenario: Scenario,
    measure: Option<Measure>,
    sides: Vec<Option<Side>>,
    changes: Vec<(String, Variant)>,
}

impl MattersSetup {
    /// Tries the usual changes, to the sides, entries and vehicles named in `only` if any are, and
    /// then the user's `own`.
    pub fn new(
        scenario: Scenario,
        measure: Option<Measure>,
        only: &[String],
        own: Vec<Vec<PathValue>>,
        files: &dyn Files,
    ) -> Result<Self, Error> {
        let (mut sides, mut changes) = (Vec::new(), Vec::new());
        let overridden = scenario.overridden_settings().count();
        let counts = |it: &Variant| {
            *it.scenario != scenario
                && it.scenario.overridden_settings().count() == overridden
                && !it.revives_anyone_of(&scenario)
        };
        for Proposal { side, label, settings, .. } in chosen(changes::usual(&scenario), only)? {
            // A usual change may be past a limit, be what the scenario has already, or come too late.
            let variant = Variant::new(&scenario, settings, &NoFiles).ok();
            if let Some(variant) = variant.filter(counts) {
                sides.push(side);
                changes.push((label, variant));
            }
        }
        for settings in own {
            sides.push(None);
            changes.push((phrase(&settings), Variant::new(&scenario, settings, files)?));
        }
        if changes.is_empty() {
            return Err(Problem::new("none of the usual changes can be made here")
                .help("give changes of your own with --try")
                .into());
        }
        Ok(Self { scenario, measure, sides, changes })
    }

    pub fn play(self, sampling: Sampling, watch: &dyn Watch) -> Result<Matters, Cancelled> {
        let Self { scenario, measure, sides, changes } = self;
        let basis = Basis::new(scenario, sampling, changes.len() + 1);
        let (base, contrasts) =
            play::against(&changes, measure.as_slice(), changes.len(), &basis, watch)?;
        let measure = measure.unwrap_or_else(|| telling_figure([&base.summary].into_iter()).into());
        let mut changes: Vec<_> = sides
            .into_iter()
            .zip(contrasts)
            .map(|(side, contrast)| Change { side, contrast })
            .collect();
        let size = |change: &Change| change.contrast.difference(&measure).change.value.abs();
        changes.sort_by(|a, b| size(b).total_cmp(&size(a)));
        Ok(Matters { basis, base, measure, changes })
    }
}

fn chosen<'a>(
    mut proposals: Vec<Proposal<'a>>,
    only: &[String],
) -> Result<Vec<Proposal<'a>>, Problem> {
    let is_for = |proposal: &Proposal, name: &str| {
        proposal.subject.map_or(same(SETTING, name), |it| it.is_called(name))
            || proposal.side.is_some_and(|side| same(side.name(), name))
    };
    if let Some(name) = only.iter().find(|name| !proposals.iter().any(|it| is_for(it, name))) {
        let mut names: Vec<String> =
            proposals.iter().map(|it| it.subject.map_or(SETTING, |it| it.name).into()).collect();
        names.extend(Side::BOTH.map(|side| side.to_string()));
        names.dedup();
        return Err(Problem::new(format!("there is nothing called \"{name}\" to change"))
            .help(name_advice(name, &names)));
    }
    proposals.retain(|it| only.is_empty() || only.iter().any(|name| is_for(it, name)));
    Ok(proposals)
}

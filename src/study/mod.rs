//! Studies: variants of a scenario, all played on the same fight numbers.
//!
//! Each study comes in two steps. Its setup checks everything and plays nothing, so that bad input
//! is refused before any work. Playing the setup gives the result that every report is drawn from.

pub mod build;
pub mod compare;
pub mod danger;
pub mod difference;
pub mod groups;
pub mod knob;
mod lineup;
pub mod matters;
pub mod measure;
pub mod midfight;
mod owner;
mod play;
mod premises;
pub mod rank;
mod role;
pub mod setting;
pub mod sweep;
pub mod tune;

pub use build::{Build, BuildSetup};
pub use compare::{Compare, CompareSetup};
pub use difference::{Contrast, Difference, Evidence};
pub use groups::{Groups, GroupsSetup};
pub use knob::Knob;
pub use matters::{Matters, MattersSetup};
pub use measure::Measure;
pub use premises::Premises;
pub use rank::{Rank, RankSetup};
pub use setting::PathValue;
pub use sweep::{Sweep, SweepSetup};
pub use tune::{Target, Tune, TuneSetup};

use std::borrow::Cow;
use std::sync::Arc;

use crate::diagnostic::Error;
use crate::model::Scenario;
use crate::plan::Plan;
use crate::scenario::Files;
use crate::stats::moments::Moments;
use crate::stats::{Estimate, Figure, Merge, Summary};

/// The most variants in one study.
pub const MOST_VARIANTS: usize = 10_000;

/// Unless told otherwise, each variant gets the first of these that keeps within [`STUDY_FIGHTS`].
const VARIANT_FIGHTS: [u64; 6] = [200_000, 100_000, 50_000, 20_000, 10_000, 5_000];
const STUDY_FIGHTS: u64 = 3_000_000;
const FEWEST_FIGHTS: u64 = 2_000;

/// Which fights to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sampling {
    pub seed: u64,
    /// For each variant. Without a number, the study picks one to suit its size.
    pub fights: Option<u64>,
}

impl Sampling {
    fn fights_for(self, variants: usize) -> u64 {
        let affordable = |fights: &u64| fights * variants as u64 <= STUDY_FIGHTS;
        self.fights.or(VARIANT_FIGHTS.into_iter().find(affordable)).unwrap_or(FEWEST_FIGHTS)
    }
}

/// What a study started from.
#[derive(Clone, Debug, PartialEq)]
pub struct Basis {
    /// Before any variant's settings.
    pub scenario: Scenario,
    pub seed: u64,
    /// Behind each variant's figures: those numbered from 0, as in `run`.
    pub fights: u64,
}

impl Basis {
    fn new(scenario: Scenario, sampling: Sampling, variants: usize) -> Self {
        Self { scenario, seed: sampling.seed, fights: sampling.fights_for(variants) }
    }
}

/// One version of a scenario, and how its fights went.
#[derive(Clone, Debug, PartialEq)]
pub struct Variant {
    /// What makes it from the study's scenario.
    pub settings: Vec<PathValue>,
    /// A sweep has too many to keep. Its variants have the study's own here, and their `premises`.
    pub scenario: Arc<Scenario>,
    premises: Option<Box<Premises>>,
    pub summary: Summary,
    /// The measures of single combatants that were asked for.
    followed: Vec<(Measure, Moments)>,
}

impl Variant {
    /// `scenario` as it is, not yet played.
    pub fn of(scenario: Scenario) -> Self {
        let (settings, summary, followed) = Default::default();
        Self { settings, scenario: scenario.into(), premises: None, summary, followed }
    }

    /// `from` with all of `settings`, checked and not yet played.
    pub fn new(
        from: &Scenario,
        settings: Vec<PathValue>,
        files: &dyn Files,
    ) -> Result<Self, Error> {
        let mut scenario = from.clone();
        scenario.set_all_with(settings.iter().map(|it| (&it.path, &it.value)), files)?;
        Ok(Self { settings, ..Self::of(scenario) })
    }

    /// Whether someone who is out of `original`, a fight under way, is back in it. A higher
    /// threshold can do that.
    fn revives_anyone_of(&self, original: &Scenario) -> bool {
        let everyone = |scenario: &Scenario| {
            let game = Plan::plain(scenario).game;
            let (setup, board) = (&game.setups[0], game.starts[0].scene.board);
            let is_in = |id| (board.standing | board.pending).has(id);
            (0..setup.people).map(|id| (setup.name(id).to_owned(), is_in(id))).collect::<Vec<_>>()
        };
        original.now.is_some() && {
            let before = everyone(original);
            let mut after = everyone(&self.scenario).into_iter();
            after.any(|(name, is_in)| is_in && before.contains(&(name, false)))
        }
    }

    /// Its scenario, unless it is a sweep's.
    pub fn own_scenario(&self) -> Option<&Scenario> {
        self.premises.is_none().then_some(&self.scenario)
    }

    /// What a report says of its scenario.
    pub fn premises(&self) -> Cow<'_, Premises> {
        let kept = self.premises.as_deref().map(Cow::Borrowed);
        kept.unwrap_or_else(|| Cow::Owned(Premises::of(&self.scenario)))
    }

    /// Any figure, or a combatant's measure that the study was asked for.
    pub fn estimate(&self, measure: &Measure) -> Estimate {
        if let Measure::Figure(figure) = measure {
            return self.summary.estimate(*figure);
        }
        let followed = self.followed.iter().find(|(followed, _)| followed == measure);
        let moments = followed.map(|(_, moments)| *moments).unwrap_or_default();
        if measure.is_chance() {
            Estimate::chance(moments.sum as u64, moments.count)
        } else {
            Estimate::mean(&moments)
        }
    }

    /// The measures of single combatants, in the order they were asked for.
    pub fn followed(&self) -> impl Iterator<Item = &Measure> {
        self.followed.iter().map(|(measure, _)| measure)
    }
}

impl Merge for Variant {
    fn merge(&mut self, other: &Self) {
        self.summary.merge(&other.summary);
        for ((_, mine), (_, theirs)) in self.followed.iter_mut().zip(&other.followed) {
            mine.merge(theirs);
        }
    }
}

/// The figure that tells these fights apart best: the first that is neither always nor never.
fn telling_figure<'a>(summaries: impl Iterator<Item = &'a Summary> + Clone) -> Figure {
    let mean = |figure| {
        let values = summaries.clone().map(|summary| summary.estimate(figure).value);
        values.sum::<f64>() / summaries.clone().count().max(1) as f64
    };
    match (mean(Figure::PartyWin), mean(Figure::AnyPcDown)) {
        (0.02..=0.9, _) => Figure::PartyWin,
        (_, 0.02..=0.95) => Figure::AnyPcDown,
        (0.9..=0.99, _) => Figure::PartyWin,
        (_, ..0.02) if mean(Figure::MeanPcWounds) >= 0.5 => Figure::MeanPcWounds,
        // As aboard a ship, where the hull takes the hits.
        (_, ..0.02) => Figure::AnyPcDown,
        (0.5.., _) => Figure::MeanPcsDown,
        _ => Figure::MeanRounds,
    }
}

#[cfg(test)]
mod tests;

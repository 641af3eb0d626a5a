//! Every combination of some values.

use std::collections::BTreeMap;

use super::knob::{self, Knob};
use super::{Basis, Measure, Sampling, Variant, play, telling_figure};
use crate::diagnostic::Error;
use crate::model::Scenario;
use crate::scenario::Files;
use crate::sim::{Cancelled, Watch};

/// A grid, played.
#[derive(Clone, Debug, PartialEq)]
pub struct Sweep {
    pub basis: Basis,
    pub knobs: Vec<Knob>,
    /// Those asked for, or else the one that tells the variants apart best. Draw the first.
    pub measures: Vec<Measure>,
    /// One for each combination, with the last knob turning fastest.
    pub variants: Vec<Variant>,
}

/// A grid whose every combination makes a scenario.
pub struct SweepSetup {
    scenario: Scenario,
    knobs: Vec<Knob>,
    measures: Vec<Measure>,
    variants: Vec<Variant>,
}

impl SweepSetup {
    pub fn new(
        scenario: Scenario,
        knobs: Vec<Knob>,
        measures: Vec<Measure>,
        files: &dyn Files,
    ) -> Result<Self, Error> {
        let check =
            |places: Vec<usize>| Variant::new(&scenario, knob::settings(&knobs, &places), files);
        let variants = knob::grid(&knobs)?.into_iter().map(check).collect::<Result<_, _>>()?;
        Ok(Self { scenario, knobs, measures, variants })
    }

    pub fn play(self, sampling: Sampling, watch: &dyn Watch) -> Result<Sweep, Cancelled> {
        let Self { scenario, knobs, mut measures, variants } = self;
        let basis = Basis::new(scenario, sampling, variants.len());
        let variants = play::each(&variants, &measures, &basis, watch)?;
        if measures.is_empty() {
            measures.push(telling_figure(variants.iter().map(|it| &it.summary)).into());
        }
        Ok(Sweep { basis, knobs, measures, variants })
    }
}

impl Sweep {
    /// The knobs whose values all gave the same totals, whatever the others were.
    pub fn idle_knobs(&self) -> impl Iterator<Item = &Knob> {
        let is_idle = |place: usize| {
            let mut firsts = BTreeMap::new();
            self.variants.iter().all(|variant| {
                let mut others: Vec<_> = variant.settings.iter().map(|it| &it.value).collect();
                others.remove(place);
                firsts.entry(others).or_insert(variant).summary == variant.summary
            })
        };
        let knobs = self.knobs.iter().enumerate();
        knobs.filter(move |&(place, knob)| knob.values.len() > 1 && is_idle(place)).map(|it| it.1)
    }
}

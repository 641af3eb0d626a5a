//! Every combination of some values.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use super::knob::{self, Knob};
use super::{Basis, Measure, Premises, Sampling, Variant, play, telling_figure};
use crate::diagnostic::Error;
use crate::model::Scenario;
use crate::scenario::Files;
use crate::sim::Watch;

/// The variants whose scenarios are held at one time.
const BATCH: usize = 32;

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
pub struct SweepSetup<'f> {
    scenario: Scenario,
    knobs: Vec<Knob>,
    measures: Vec<Measure>,
    /// For each combination, the place of each knob's value.
    grid: Vec<Vec<usize>>,
    files: &'f dyn Files,
}

impl<'f> SweepSetup<'f> {
    pub fn new(
        scenario: Scenario,
        knobs: Vec<Knob>,
        measures: Vec<Measure>,
        files: &'f dyn Files,
    ) -> Result<Self, Error> {
        let setup = Self { grid: knob::grid(&knobs)?, scenario, knobs, measures, files };
        setup.grid.iter().try_for_each(|places| setup.variant(places).map(drop))?;
        Ok(setup)
    }

    fn variant(&self, places: &[usize]) -> Result<Variant, Error> {
        Variant::new(&self.scenario, knob::settings(&self.knobs, places), self.files)
    }

    /// Each variant's scenario is made again to be played, and then let go.
    pub fn play(self, sampling: Sampling, watch: &dyn Watch) -> Result<Sweep, Error> {
        let basis = Basis::new(self.scenario.clone(), sampling, self.grid.len());
        watch.expect(basis.fights.saturating_mul(self.grid.len() as u64));
        let (base, mut left_out) = (Arc::new(self.scenario.clone()), HashSet::new());
        let mut variants = Vec::with_capacity(self.grid.len());
        for batch in self.grid.chunks(BATCH) {
            let batch = batch.iter().map(|places| self.variant(places));
            let batch = batch.collect::<Result<Vec<_>, _>>()?;
            for played in play::each_as_expected(&batch, &self.measures, &basis, watch)? {
                let mut premises = Premises::of(&played.scenario);
                premises.left_out =
                    left_out.get(&premises.left_out).cloned().unwrap_or(premises.left_out);
                left_out.insert(premises.left_out.clone());
                variants.push(Variant {
                    scenario: base.clone(),
                    premises: Some(premises.into()),
                    ..played
                });
            }
        }
        let Self { knobs, mut measures, .. } = self;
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

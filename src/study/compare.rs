//! Scenarios side by side, on the same fight numbers.

use super::{Basis, Contrast, Measure, Sampling, Variant, play, telling_figure};
use crate::model::Scenario;
use crate::sim::{Cancelled, Watch};
use crate::stats::figure::FIGURES;

/// A comparison, played.
#[derive(Clone, Debug, PartialEq)]
pub struct Compare {
    /// Its scenario is the first: A.
    pub basis: Basis,
    /// What to call A.
    pub label: String,
    pub base: Variant,
    /// Those asked for, or else the one that tells the scenarios apart best. Lead with the first.
    pub measures: Vec<Measure>,
    /// B, C and so on, each against A. There is at least one.
    pub others: Vec<Contrast>,
}

pub struct CompareSetup {
    pub label: String,
    pub scenario: Scenario,
    /// At least one, each with its label.
    pub others: Vec<(String, Variant)>,
    pub measures: Vec<Measure>,
}

impl CompareSetup {
    pub fn play(self, sampling: Sampling, watch: &dyn Watch) -> Result<Compare, Cancelled> {
        let Self { label, scenario, others, mut measures } = self;
        let basis = Basis::new(scenario, sampling, others.len() + 1);
        let tests = (FIGURES + measures.len()) * others.len();
        let (base, others) = play::against(&others, &measures, tests, &basis, watch)?;
        if measures.is_empty() {
            let all = others.iter().map(|other| &other.variant.summary).chain([&base.summary]);
            measures.push(telling_figure(all).into());
        }
        Ok(Compare { basis, label, base, measures, others })
    }
}

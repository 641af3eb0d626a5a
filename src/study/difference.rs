//! How a variant differs from another on the same fights, and whether to believe it.

use super::{Measure, Variant};
use crate::stats::Estimate;
use crate::stats::estimate::Z;
use crate::text::words;

/// For up to this many tests, the standard errors that chance passes in any of them one time in
/// twenty at most (Bonferroni).
const BEYOND_CHANCE: [(usize, f64); 7] =
    [(5, 2.58), (15, 2.94), (30, 3.15), (60, 3.35), (125, 3.55), (500, 3.9), (usize::MAX, 4.6)];

words! {
    /// How far a difference can be trusted.
    pub enum Evidence {
        /// The two gave the same totals on every figure.
        Same = "same",
        /// Its interval includes zero.
        Noise = "noise",
        /// Its interval does not, but among so many differences that can be luck.
        Likely = "likely",
        Real = "real",
    }
}

/// One measure, before and after.
#[derive(Clone, Debug, PartialEq)]
pub struct Difference {
    pub measure: Measure,
    pub a: Estimate,
    pub b: Estimate,
    /// `b` less `a`, from paired fights.
    pub change: Estimate,
    pub evidence: Evidence,
}

/// A variant set against a study's base.
#[derive(Clone, Debug, PartialEq)]
pub struct Contrast {
    pub label: String,
    pub variant: Variant,
    /// Every figure in order, then the combatants' measures that were asked for.
    pub differences: Vec<Difference>,
}

impl Contrast {
    /// One of the study's measures.
    pub fn difference(&self, measure: &Measure) -> &Difference {
        let mut differences = self.differences.iter();
        differences.find(|it| it.measure == *measure).expect("the study took its own measures")
    }
}

impl Evidence {
    /// For one `change` among so many `tests`.
    pub(super) fn weigh(change: Estimate, tests: usize) -> Self {
        let errors = BEYOND_CHANCE.iter().find(|&&(most, _)| tests <= most).map_or(Z, |it| it.1);
        let (centre, reach) = (change.low.midpoint(change.high), (change.high - change.low) / 2.0);
        if change.covers(0.0) {
            Self::Noise
        } else if centre.abs() > reach * errors / Z {
            Self::Real
        } else {
            Self::Likely
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn more_tests_need_more_evidence() {
        let weigh = |errors: f64, tests| {
            Evidence::weigh(Estimate { value: errors, low: errors - Z, high: errors + Z }, tests)
        };
        assert_eq!([weigh(1.9, 1), weigh(-1.9, 1)], [Evidence::Noise; 2]);
        assert_eq!([weigh(2.1, 13), weigh(-3.0, 60)], [Evidence::Likely; 2]);
        assert_eq!([weigh(3.0, 13), weigh(-3.4, 60)], [Evidence::Real; 2]);
    }
}

//! Whether a figure differs between two runs by more than chance explains.

use super::Estimate;
use super::estimate::Z;
use super::figure::FIGURES;

/// The standard errors that give a false alarm once in 200 runs, shared (by Bonferroni) among the
/// figures of 1, 2, 4 and so on scenarios. Past the table, each doubling adds less than its last step.
const ERRORS: [f64; 11] = [3.56, 3.73, 3.91, 4.07, 4.23, 4.38, 4.53, 4.68, 4.82, 4.95, 5.09];
const _: () = assert!(FIGURES == 13, "work out ERRORS again for the new number of figures");

/// A figure as one run measured it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Measured {
    pub estimate: Estimate,
    pub fights: u64,
}

impl Measured {
    /// In one fight, as its interval implies.
    fn variance(&self) -> f64 {
        let error = (self.estimate.high - self.estimate.low) / (2.0 * Z);
        error * error * self.fights as f64
    }
}

/// The largest difference that chance explains, when this many scenarios are being tested.
///
/// Both runs are given the larger of their variances, so a short run that happens to miss a rare
/// event, or to catch one, raises no alarm. Runs that share a seed only agree more than this.
pub fn by_chance(a: Measured, b: Measured, is_chance: bool, scenarios: usize) -> f64 {
    let (in_a, in_b) = (a.fights as f64, b.fights as f64);
    let mut variance = a.variance().max(b.variance());
    if is_chance {
        let pooled = (a.estimate.value * in_a + b.estimate.value * in_b) / (in_a + in_b);
        variance = variance.max(pooled * (1.0 - pooled));
    }
    let doublings = scenarios.next_power_of_two().ilog2() as usize;
    let within = doublings.min(ERRORS.len() - 1);
    let errors = ERRORS[within] + 0.14 * (doublings - within) as f64;
    errors * (variance / in_a + variance / in_b).sqrt()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn moved(a: (u64, u64), b: (u64, u64), scenarios: usize) -> bool {
        let [a, b] =
            [a, b].map(|(x, fights)| Measured { estimate: Estimate::chance(x, fights), fights });
        (a.estimate.value - b.estimate.value).abs() > by_chance(a, b, true, scenarios)
    }

    #[test]
    fn more_scenarios_need_a_larger_difference() {
        // The standard error of the difference is 70.7 wins.
        assert!(!moved((5000, 10_000), (5240, 10_000), 1));
        assert!(moved((5000, 10_000), (5270, 10_000), 1));
        assert!(!moved((5000, 10_000), (5270, 10_000), 30));
    }

    #[test]
    fn a_short_run_that_catches_a_rare_event_raises_no_alarm() {
        assert!(!moved((10, 1_000_000), (2, 1000), 1));
        assert!(!moved((0, 3), (3, 3), 1));
        assert!(moved((10, 1_000_000), (30, 1000), 1));
    }
}

//! Whether a figure differs between two runs by more than chance explains.

use super::Estimate;
use super::estimate::Z;
use super::figure::FIGURES;

/// How often chance alone may raise an alarm, over all the figures of all the scenarios.
const FALSE_ALARM: f64 = 1.0 / 200.0;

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
    // Shared by Bonferroni among the figures, and between the two tails.
    let tail = FALSE_ALARM / (2 * FIGURES * scenarios.max(1)) as f64;
    let errors = -distrs::Normal::ppf(tail, 0.0, 1.0);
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

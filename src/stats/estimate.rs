//! Estimates, and their 95% intervals.

use super::moments::Moments;

/// The standard errors on each side of a 95% interval.
pub const Z: f64 = 1.959_963_984_540_054;

/// The least Poisson mean at which 0, 1, 2 or 3 events are no surprise. So few events are too
/// skewed for a score interval's lower end (Brown, Cai and DasGupta, 2001).
const FEWEST: [f64; 4] = [0.0, 0.0512, 0.3553, 0.8176];

/// A figure measured from a number of fights, with its 95% interval.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Estimate {
    /// What the fights gave.
    pub value: f64,
    /// The lower end of the interval.
    pub low: f64,
    /// The upper end of the interval.
    pub high: f64,
}

impl Estimate {
    /// The chance of something seen `times` in `fights`: Wilson's interval.
    pub(crate) fn chance(times: u64, fights: u64) -> Self {
        if fights == 0 {
            return Self { value: 0.0, low: 0.0, high: 1.0 };
        }
        let low = |times: u64| {
            let (x, n) = (times as f64, fights as f64);
            let reach = Z * (x * (n - x) / n + Z * Z / 4.0).sqrt();
            at_most_fewest((x + Z * Z / 2.0 - reach) / (n + Z * Z), times.into(), fights)
        };
        let value = times as f64 / fights as f64;
        Self { value, low: low(times), high: 1.0 - low(fights - times) }
    }

    /// The mean of a count. The variance is taken to grow with the mean, which leaves the usual
    /// interval for a common count and leans it upward, as it should, for a rare one.
    pub(crate) fn mean(moments: &Moments) -> Self {
        if moments.count == 0 {
            return Self::default();
        }
        let (n, value, t) = (moments.count as f64, moments.mean(), student(moments.count));
        let dispersion = if moments.sum == 0 { 1.0 } else { moments.variance() / value };
        let lean = t * t * dispersion / (2.0 * n);
        let reach = (lean * lean + 2.0 * value * lean).sqrt();
        // A count that has never varied may yet do so, by one, this often.
        let unseen = t * t / n;
        let low = (value + lean - reach).min(value - unseen * value.min(1.0) / (1.0 + unseen));
        let high = (value + lean + reach).max(value + unseen);
        Self { value, low: at_most_fewest(low, moments.sum, moments.count), high }
    }

    /// The mean of paired differences, from their sum and the sum of their squares. The interval
    /// counts one more fight that differs each way (Bonett and Price, 2012), which keeps it honest
    /// when few fights differ, or none.
    pub(crate) fn difference(sum: i128, squares: u128, fights: u64, is_chance: bool) -> Self {
        let (value, n) = (sum as f64 / fights.max(1) as f64, (fights + 2) as f64);
        let centre = sum as f64 / n;
        let variance = (squares + 2) as f64 / n - centre * centre;
        let (errors, most) = if is_chance { (Z, 1.0) } else { (student(fights), f64::INFINITY) };
        let reach = errors * (variance.max(0.0) / n).sqrt();
        let low = (centre - reach).clamp(-most, value);
        Self { value, low, high: (centre + reach).clamp(value, most) }
    }

    /// How far the interval reaches from the value, on its longer side.
    pub fn margin(&self) -> f64 {
        (self.high - self.value).max(self.value - self.low)
    }

    /// Whether `value` is within the interval.
    pub fn covers(&self, value: f64) -> bool {
        (self.low..=self.high).contains(&value)
    }
}

fn at_most_fewest(low: f64, events: u128, fights: u64) -> f64 {
    let fewest = usize::try_from(events).ok().and_then(|events| FEWEST.get(events));
    fewest.map_or(low, |fewest| low.min(fewest / fights as f64)).max(0.0)
}

/// Student's t in place of [`Z`], for a variance measured on `count` fights. A library's exact
/// quantile would change the last digits of the intervals in stored results.
fn student(count: u64) -> f64 {
    match count {
        0..=2 => 12.706,
        3 => 4.303,
        4 => 3.182,
        _ => {
            let freedom = (count - 1) as f64;
            Z + (2.3723 + (2.8225 + (2.5558 + 1.5895 / freedom) / freedom) / freedom) / freedom
        }
    }
}

#[cfg(test)]
mod tests;

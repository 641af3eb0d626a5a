//! How often each value of a count came up. One increment serves mean, variance and percentiles.

use serde::{Deserialize, Serialize};

use super::estimate::Z;
use super::moments::Moments;
use super::{Estimate, Merge};

/// Values below this are nearly all that a fight has, and are counted without following a pointer.
pub const COMMON: u32 = 64;
/// Values from the cap up share bins: two to this power for each doubling.
const FINENESS: u32 = 3;

/// Means are always exact. Percentiles are exact below the cap, and within an eighth above it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Histogram {
    /// By value, in halves because serde stops at arrays of 32.
    common: [[u64; COMMON as usize / 2]; 2],
    /// The values after those, as far as the largest seen below the cap.
    bins: Vec<u64>,
    /// A power of two.
    cap: u32,
    /// The values from the cap up, if there were any.
    large: Vec<u64>,
    large_moments: Moments,
}

impl Histogram {
    /// With room for a bin each for the values below `cap`.
    pub fn new(cap: u32) -> Self {
        let cap = cap.next_power_of_two().max(COMMON);
        let (bins, large) = (Vec::new(), Vec::new());
        Self { common: Default::default(), bins, cap, large, large_moments: Moments::default() }
    }

    #[inline]
    pub fn add(&mut self, value: impl Into<u32>) {
        let value = value.into();
        match self.common.as_flattened_mut().get_mut(value as usize) {
            Some(bin) => *bin += 1,
            None => self.add_unusual(value),
        }
    }

    #[cold]
    fn add_unusual(&mut self, value: u32) {
        let (bins, place) = if value < self.cap {
            (&mut self.bins, (value - COMMON) as usize)
        } else {
            self.large_moments.add_many(value, 1);
            let doublings = value.ilog2() - self.cap.ilog2();
            let step = (value >> (value.ilog2() - FINENESS)) - (1 << FINENESS);
            (&mut self.large, ((doublings << FINENESS) + step) as usize)
        };
        if bins.len() <= place {
            bins.reserve_exact(place + 1 - bins.len());
            bins.resize(place + 1, 0);
        }
        bins[place] += 1;
    }

    /// Each value below the cap, and its count.
    fn exact(&self) -> impl Iterator<Item = (u32, u64)> {
        (0..).zip(self.common.as_flattened().iter().chain(&self.bins).copied())
    }

    pub fn moments(&self) -> Moments {
        let mut moments = self.large_moments;
        self.exact().for_each(|(value, times)| moments.add_many(value, times));
        moments
    }

    pub fn mean(&self) -> Estimate {
        Estimate::mean(&self.moments())
    }

    /// Each bin that is not empty, in order: its least and greatest value, and its count.
    pub fn bins(&self) -> impl Iterator<Item = (u32, u32, u64)> {
        let small = self.exact().map(|(value, times)| (value, value, times));
        let large = (0u32..).zip(&self.large).map(|(place, &times)| {
            let width = (self.cap >> FINENESS) << (place >> FINENESS);
            let least = width * ((1 << FINENESS) + place % (1 << FINENESS));
            (least, least + (width - 1), times)
        });
        small.chain(large).filter(|&(_, _, times)| times > 0)
    }

    /// The least value that `percent` in 100 fights do not exceed. Its interval is that of its
    /// rank among the fights.
    pub fn percentile(&self, percent: u8) -> Estimate {
        let (n, share) = (self.moments().count as f64, f64::from(percent) / 100.0);
        let at = |rank: f64| {
            let (rank, mut seen) = (rank.ceil().min(n) as u64, 0);
            let found = self.bins().find(|&(_, _, times)| {
                seen += times;
                seen >= rank
            });
            found.map_or((0.0, 0.0), |(least, greatest, _)| (least.into(), greatest.into()))
        };
        let rank = n * f64::from(percent) / 100.0;
        let reach = Z * (n * share * (1.0 - share)).sqrt();
        Estimate { value: at(rank).0, low: at(rank - reach).0, high: at(rank + reach + 1.0).1 }
    }
}

impl Merge for Histogram {
    fn merge(&mut self, other: &Self) {
        self.common.merge(&other.common);
        self.bins.merge(&other.bins);
        self.large.merge(&other.large);
        self.large_moments.merge(&other.large_moments);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(cap: u32, values: impl IntoIterator<Item = u32>) -> Histogram {
        let mut histogram = Histogram::new(cap);
        values.into_iter().for_each(|value| histogram.add(value));
        histogram
    }

    #[test]
    fn percentiles_are_exact_below_the_cap() {
        let histogram = of(128, 1..=100);
        assert_eq!(histogram.percentile(50), Estimate { value: 50.0, low: 41.0, high: 61.0 });
        assert_eq!(histogram.percentile(99).value, 99.0);
    }

    #[test]
    fn a_large_value_keeps_its_mean_and_lies_in_its_bin() {
        for value in [63, 64, 127, 128, 255, 256, 1000, 300_001, u32::MAX] {
            let histogram = of(128, [value; 3]);
            let median = histogram.percentile(50);
            assert_eq!(histogram.mean().value, f64::from(value));
            assert!(median.covers(value.into()) && median.margin() < f64::from(value) / 8.0);
        }
    }

    #[test]
    fn merging_equals_adding() {
        let mut merged = of(128, 0..20);
        merged.merge(&of(128, 20..500));
        assert_eq!(merged, of(128, (0..500).rev()));
    }
}

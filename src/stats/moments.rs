//! The sums from which a mean and its variance follow.

use serde::{Deserialize, Serialize};

use super::Merge;

/// Wide enough for any `u32` in each of [`crate::sim::MOST_FIGHTS`] fights.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Moments {
    pub count: u64,
    pub sum: u128,
    pub squares: u128,
}

impl Moments {
    pub fn add_many(&mut self, value: u32, times: u64) {
        let value = u128::from(value);
        self.count += times;
        self.sum += value * u128::from(times);
        self.squares += value * value * u128::from(times);
    }

    pub fn mean(&self) -> f64 {
        self.sum as f64 / self.count.max(1) as f64
    }

    pub fn variance(&self) -> f64 {
        if self.count < 2 {
            return 0.0;
        }
        // Measured from a whole number near the mean, so that nothing large is left to cancel.
        let n = u128::from(self.count);
        let (near, rest) = (self.sum / n, (self.sum % n) as f64);
        let squares = (self.squares + n * near * near - 2 * near * self.sum) as f64;
        ((squares - rest * rest / n as f64) / (n - 1) as f64).max(0.0)
    }
}

impl Merge for Moments {
    fn merge(&mut self, other: &Self) {
        self.count += other.count;
        self.sum += other.sum;
        self.squares += other.squares;
    }
}

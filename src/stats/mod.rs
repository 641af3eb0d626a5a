//! Tallies of fights, and the estimates made from them.
//!
//! Every tally holds only integers and has a `merge`, so neither the number of threads nor the
//! order in which they finish can change a result. Estimates use no function but the square root,
//! which is the same on every platform.

pub mod drift;
pub mod estimate;
pub mod figure;
pub mod histogram;
pub mod moments;
pub mod paired;
pub mod summary;
pub mod tally;
pub mod verdict;

pub use estimate::Estimate;
pub use figure::{Figure, Sample, Scorer};
pub use paired::Paired;
pub use summary::Summary;
pub use tally::Tally;
pub use verdict::{Difficulty, Verdict};

/// A tally that can take in another of the same fights' kind.
pub trait Merge {
    fn merge(&mut self, other: &Self);
}

impl Merge for u64 {
    fn merge(&mut self, other: &Self) {
        *self += other;
    }
}

impl<T: Merge, const N: usize> Merge for [T; N] {
    fn merge(&mut self, other: &Self) {
        self.iter_mut().zip(other).for_each(|(mine, theirs)| mine.merge(theirs));
    }
}

/// Place by place; the result is as long as the longer.
impl<T: Merge + Clone> Merge for Vec<T> {
    fn merge(&mut self, other: &Self) {
        self.iter_mut().zip(other).for_each(|(mine, theirs)| mine.merge(theirs));
        self.extend_from_slice(other.get(self.len()..).unwrap_or_default());
    }
}

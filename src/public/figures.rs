//! A row of summary.csv, without the rest of a report.

use crate::stats::{Estimate, Figure, Summary, Verdict};

/// What some fights came to, as a whole.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Figures(pub(crate) Summary);

impl Figures {
    /// How many fights were played.
    pub fn fights(&self) -> u64 {
        self.0.fights()
    }

    /// How hard they were.
    pub fn verdict(&self) -> Verdict {
        self.0.verdict()
    }

    /// One figure, with its interval.
    pub fn estimate(&self, figure: Figure) -> Estimate {
        self.0.estimate(figure)
    }
}

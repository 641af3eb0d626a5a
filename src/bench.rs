//! The insides that the benchmarks measure. None of this is part of the library's API.

pub use crate::dice::{Pool, Roller, Seeded};
pub use crate::fight::Arena;
pub use crate::import::{File as ImportFile, ROSTER_TEMPLATE, is_candidate, read as import};
pub use crate::plan::Plan;
pub use crate::stats::Tally;

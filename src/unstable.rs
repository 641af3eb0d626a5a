//! The insides that this package's own program, tests and benchmarks reach.
//!
//! None of this is the library's API: any release may change or remove it.

pub use crate::api::Api;
#[cfg(feature = "cli")]
pub use crate::cli::main;
pub use crate::dice::{Pool, Roller, Seeded};
pub use crate::game::{
    Choice, Decision, Field, Fight, IllegalChoice, OpenDecision, OpenTurn, Player, Position, State,
};
pub use crate::import::{File as ImportFile, ROSTER_TEMPLATE, is_candidate, read as import};
pub use crate::plan::Arena;
pub use crate::plan::Plan;
pub use crate::players::{Basic, Random, ScriptedPlayer, Tactician};
pub use crate::stats::Tally;

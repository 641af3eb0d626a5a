//! The game: its state, its decisions and its rules.

mod attack;
mod by_id;
mod choice;
mod combat;
mod day;
pub mod event;
mod field;
mod fight;
#[cfg(any(test, fuzzing))]
pub mod invariants;
mod matchups;
mod new;
mod outcome;
pub mod record;
mod set;
mod setup;
mod state;
mod symbols;
mod talents;
#[cfg(test)]
mod tests;
mod vehicles;

pub use attack::Attack;
pub use choice::{Action, Manoeuvre, Mishap, PilotManoeuvre, Purchase};
pub use combat::pool::for_size;
pub use day::Game;
pub use event::{Event, Observer};
pub use field::Field;
pub use fight::Fight;
pub use matchups::{Matchup, matchups};
pub use outcome::Outcome;
pub use record::{Fate, Record};
pub use set::{Id, Set};
pub use setup::mode::{Mode, Style};
pub use setup::sheet::{MELEE, RANGED, Sheet};
pub use setup::stats::Stats;
pub use setup::weapon::{Harm, Strike};
pub use setup::{Member, Setup};
pub use state::State;
pub use state::history::Mark;
pub use state::timed::Lasting;
pub use symbols::Purse;
pub use talents::effect::{Effect, Sum, Usage};
pub use talents::modifiers::{Facts, Modifiers};

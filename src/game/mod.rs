//! The game: its state, its decisions and its rules.

mod attack;
mod by_id;
mod chases;
mod choice;
mod combat;
mod day;
mod decision;
pub mod event;
mod field;
mod fight;
mod force;
#[cfg(any(test, fuzzing))]
pub mod invariants;
mod matchups;
mod new;
mod observer;
mod options;
mod outcome;
mod overruling;
mod player;
mod pools;
mod position;
pub mod record;
mod saving;
mod set;
mod setup;
mod squads;
mod state;
mod symbols;
mod talents;
#[cfg(test)]
mod tests;
mod vehicles;

pub use attack::Attack;
pub use by_id::ById;
pub use chases::ending::ChaseEnding;
pub use choice::{
    Action, Choice, CrewAction, Manoeuvre, Mishap, Paid, PilotManoeuvre, Purchase, SquadMishap,
    SquadPurchase, Step,
};
pub use combat::pool::for_size;
pub use combat::rounds::NextTurn;
pub use day::Game;
pub use decision::{Decision, Trigger};
pub use event::Event;
pub use field::Field;
pub use fight::{Fight, Snapshot};
pub use force::bought::ForceDice;
pub use force::powers::Resistance;
pub use force::roll::ForceRoll;
pub use force::sheet::{CommitmentKind, Power, PowerUse};
pub use matchups::{Matchup, matchups};
pub use observer::Observer;
pub use outcome::Outcome;
pub use overruling::{Ruled, Ruling};
pub use player::{MOST_STEPS, OpenTurn, Player};
pub use pools::Pools;
pub use position::{IllegalChoice, OpenDecision, Position};
pub use record::{Fate, Record};
pub use saving::loader::Blamed;
pub use saving::only_encounter;
pub use set::{Id, Set};
pub use setup::agreements::Agreements;
pub use setup::fielded::{Fielded, everyone_named};
pub use setup::mode::{Mode, Style};
pub use setup::sheet::{MELEE, RANGED, Sheet};
pub use setup::stats::Stats;
pub use setup::weapon::{Harm, Strike};
pub use setup::{Member, Setup};
pub use squads::hits::Blow;
pub use state::State;
pub use state::combatant::Combatant;
pub use state::history::Mark;
pub use state::timed::Lasting;
pub use symbols::Spendable;
pub use talents::context::Context;
pub use talents::effect::{Effect, Sum, Usage};
pub use talents::modifiers::Modifiers;

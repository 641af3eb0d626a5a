//! A fight's state in a scenario's words, and back.

mod derived;
pub mod loader;
mod loading_combatants;
mod loading_now;
mod loading_vehicles;
mod loading_weapons;
mod saving_day;
mod saving_now;
mod saving_party;
mod saving_starts;
mod squads;

pub use saving_day::only_encounter;

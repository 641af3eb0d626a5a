//! The rules of vehicle combat.

pub mod actions;
pub mod crew;
pub mod criticals;
pub mod damage;
pub mod flight;
pub mod gunnery;
pub mod hazards;
pub mod repairs;
pub mod shields;
pub mod squadrons;
pub mod upkeep;

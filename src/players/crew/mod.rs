//! What a vehicle's crew do with their turns.

pub mod course;
pub mod guns;
mod hazards;
pub mod helm;
mod priorities;
pub mod spending;
mod support;
pub mod talents;
pub mod turn;

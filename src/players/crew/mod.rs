//! What a vehicle's crew do with their turns.

mod chasing;
pub mod course;
pub mod guns;
pub mod hazards;
pub mod helm;
mod priorities;
pub mod spending;
mod support;
pub mod talents;
pub mod turn;

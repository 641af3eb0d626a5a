//! Squads and squadrons: a leader with minions who take its hits.

pub mod formations;
pub mod forming;
pub mod hits;
pub mod spending;

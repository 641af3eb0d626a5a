//! The rules of a chase. Its gaps are the ranges between its combatants, so it has little state of
//! its own.

pub mod checks;
pub mod ending;
pub mod runners;

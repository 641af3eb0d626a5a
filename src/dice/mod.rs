//! The narrative dice: faces, pools, rolling and exact odds.

pub mod exact;
pub mod faces;
pub mod notation;
pub mod outlook;
pub mod pool;
pub mod roller;
#[cfg(test)]
pub mod scripted;
mod table;
#[cfg(test)]
mod tests;

pub use faces::{Die, Pips, Symbols};
pub use pool::{Dice, Pool};
pub use roller::{Roller, Seeded};

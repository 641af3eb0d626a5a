//! How `typical` and `ruthless` use the Force.

pub mod attacks;
pub mod gains;
pub mod pips;
pub mod powers;
pub mod steps;

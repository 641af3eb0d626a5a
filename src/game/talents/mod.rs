//! How talents are played. The talents themselves are data, in `rules::talent`.

pub mod alterations;
mod conditions;
pub mod context;
mod counts;
pub mod effect;
pub mod giving;
mod harm;
mod impacts;
mod in_hand;
pub mod linking;
pub mod modifiers;
mod reacting;
mod rolls;
pub mod scope;
pub mod taken;
pub mod using;

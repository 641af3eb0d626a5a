//! How talents are played. The talents themselves are data, in `rules::talent`.

pub mod effect;
pub mod giving;
pub mod modifiers;
pub mod taken;
pub mod using;

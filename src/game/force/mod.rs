//! How the Force is played. The powers and their upgrades are data, in `rules::talent::force`.

pub mod attacks;
pub mod bought;
pub mod commitments;
pub mod dice;
pub mod feats;
pub mod linking;
pub mod ongoing;
pub mod powers;
pub mod roll;
pub mod sheet;
pub mod ways;
pub mod weapons;

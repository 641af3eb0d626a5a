//! Talents, abilities and Force powers, as data.

pub mod amount;
pub mod builtin;
pub mod choice;
pub mod definition;
mod faults;
pub mod force;
pub mod gain;
pub mod genesys;
#[cfg(test)]
mod official;
#[cfg(test)]
mod page;
mod plain;
pub mod unplayed;
pub mod vocabulary;

pub use amount::{Amount, Term};
pub use builtin::{Standing, lookup, names, standing};
pub use definition::{Check, Cost, Definition};
pub use force::rules::{ForceRules, PowerAttack};
pub use force::words::{Alignment, Feat, Ongoing};
pub use gain::{
    AttackGain, CheckGain, DiceGain, Gain, Impact, InjuryGain, MarkGain, Protection, Reduction,
    RollGain, Trait, VehicleGain, WeaponGain,
};
pub use vocabulary::{Count, Fact, Span, Subject, Uses, When, Who, Whose};

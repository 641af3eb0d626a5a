//! The game's vocabulary and its pure rules. Nothing here knows about a fight in progress.

pub mod chase;
pub mod critical;
pub mod minion;
pub mod quality;
pub mod range;
pub mod side;
pub mod skill;
pub mod spelling;
pub mod squad;
pub mod status;
pub mod switches;
pub mod talent;
pub mod vehicle;

pub use critical::Critical;
pub use quality::Quality;
pub use range::{RangeBand, Scale};
pub use side::{BySide, Kind, Side, SlotWord};
pub use skill::{Characteristic, Skill};
pub use squad::Formation;
pub use status::{Moment, Status, TimedEffect};
pub use switches::{Ruleset, Switches};

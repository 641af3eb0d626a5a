//! All that changes in a fight.

pub mod combatant;
pub mod injuries;
pub mod line;
pub mod slots;
pub mod status;
pub mod timed;
pub mod vehicle;
pub mod weapon;

use self::line::Line;
use super::set::Set;
use crate::dice::Dice;
use crate::rules::BySide;

/// What is left of the turn in progress.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct Turn {
    pub action: bool,
    /// Manoeuvres that cost nothing.
    pub free: u8,
    /// Manoeuvres that may still be taken, at any price.
    pub left: u8,
    pub moves: u8,
    pub who: u8,
    /// Whether a second manoeuvre has been bought with strain.
    pub strained: bool,
    pub used_master_pilot: bool,
    /// Talents made ready for the attack: each one's place from 1, and the strain paid.
    pub readied: [(u8, u8); 2],
}

/// What is true of the fight as a whole.
#[derive(Clone, Copy, Debug, Default)]
pub struct Board {
    pub round: u8,
    /// On the field and able to fight.
    pub standing: Set,
    /// Those who can be aimed at: the standing on foot, and one of each crew for its vehicle.
    pub targetable: Set,
    /// Yet to arrive.
    pub pending: Set,
    pub acted_this_round: Set,
    pub acted: Set,
    /// Bound to their side's last slot.
    pub slowed: Set,
    pub wounded: Set,
    /// Has been at half its wound threshold or worse, and not healed below that.
    pub half_wounded: Set,
    /// Running away.
    pub fleeing: Set,
    /// Engaged with anyone.
    pub engaged: Set,
    /// Attacked since everyone on their side last was.
    pub shot_at: Set,
    /// The owners of timed effects.
    pub timers: Set,
    /// Those who bleed or are doomed, and so need attention at the end of a round.
    pub dying: Set,
    /// Dice for each side's next check.
    pub passed: BySide<Dice>,
    pub heads: BySide<u16>,
    /// Light points for the party, dark for its adversaries.
    pub destiny: BySide<u8>,
    /// The round in which each side last spent a point.
    pub destiny_spent: BySide<u8>,
    pub turn: Turn,
    pub line: Line,
}

/// How often a talent has been used.
#[derive(Clone, Copy, Debug, Default)]
pub struct Counter {
    pub round: u8,
    pub uses: u8,
}

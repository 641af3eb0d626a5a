//! All that changes in a fight.

pub mod combatant;
pub mod history;
pub mod injuries;
pub mod line;
pub mod slots;
pub mod squad;
pub mod timed;
pub mod vehicle;
pub mod weapon;

use self::combatant::Combatant;
use self::line::Line;
use self::slots::Slots;
use self::timed::Timed;
use self::vehicle::VehicleState;
use self::weapon::WeaponState;
use super::set::{Id, Set};
use crate::dice::Dice;
use crate::rules::BySide;

/// What is left of the turn in progress.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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
    /// Whether an action has been taken, as against given up or lost.
    pub has_acted: bool,
    /// Whether a pilot has turned its vehicle, or tried to regain control of it.
    pub has_faced: bool,
    /// Whether a pilot has checked against the hazard, for a move.
    pub has_checked_hazard: bool,
    /// Talents made ready for the attack: each one's place, and the strain paid.
    pub readied: [Option<(u8, u8)>; 2],
}

/// What is true of the fight as a whole.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Board {
    pub round: u8,
    /// On the field and able to fight.
    pub standing: Set,
    /// Those who can be aimed at: the standing on foot, and one of each crew for its vehicle.
    pub targetable: Set,
    /// Yet to arrive, or in a squad, and so with no place or turn of their own.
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
    /// Those who passed them, and so cannot use them.
    pub passers: Set,
    pub heads: BySide<u16>,
    /// Light points for the party, dark for its adversaries.
    pub destiny: BySide<u8>,
    /// The round in which each side last spent a point.
    pub destiny_spent: BySide<u8>,
    /// Who stood as the round began.
    pub at_round_start: Set,
    /// A bit for each slot that is still to come this round.
    pub slots_ahead: u64,
    /// Those whose second turn is still to come this round.
    pub second_turns: Set,
    /// Whether the quarry of a chase has passed Lose Them.
    pub hard_to_follow: bool,
    pub turn: Turn,
    pub line: Line,
}

/// How often a talent has been used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counter {
    pub round: u8,
    pub uses: u8,
}

/// A Guided weapon that missed, and comes round again as the round ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Missile {
    pub by: Id,
    pub target: Id,
    /// The place of its mode on the firer's sheet.
    pub mode: usize,
}

/// A fight at one moment. With its setup and its dice, this is all that decides what happens next.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct State {
    pub combatants: Vec<Combatant>,
    pub vehicles: Vec<VehicleState>,
    pub scene: Scene,
}

/// All of a fight's state but its combatants' and its vehicles'.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Scene {
    /// The encounter's place among those that are played.
    pub encounter: usize,
    pub board: Board,
    pub slots: Slots,
    /// Everyone's, in the order of the roster; as are the counters.
    pub weapons: Vec<WeaponState>,
    pub counters: Vec<Counter>,
    pub timed: Vec<Timed>,
    pub missiles: Vec<Missile>,
}

impl Scene {
    /// As `clone_from`, keeping the room that its lists have.
    #[inline]
    pub fn copy_from(&mut self, other: &Self) {
        let Self { encounter, board, slots, weapons, counters, timed, missiles } = other;
        (self.encounter, self.board) = (*encounter, *board);
        self.slots.copy_from(slots);
        self.weapons.clone_from(weapons);
        self.counters.clone_from(counters);
        self.timed.clone_from(timed);
        self.missiles.clone_from(missiles);
    }
}

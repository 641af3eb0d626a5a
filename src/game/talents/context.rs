//! One moment at which talents can work: who is in it, and the roll or the hit in hand.

use super::alterations::Alterations;
use super::modifiers::{Facts, Modifiers};
use crate::dice::{Dice, Symbols};
use crate::game::set::{Id, Set};
use crate::game::setup::mode::Mode;
use crate::rules::Skill;

/// The most dice that one talent can have rolled again.
pub const MOST_REROLLED: usize = 6;

#[derive(Clone, Copy, Debug, Default)]
pub struct Context<'p> {
    /// Whose moment it is.
    pub subject: Id,
    /// The other party, or the patient.
    pub opponent: Option<Id>,
    /// Those whose engagement a move has left.
    pub left: Set,
    /// What cannot be told from the rest, or from the field.
    pub facts: Facts,
    pub skill: Option<Skill>,
    pub mode: Option<&'p Mode>,
    /// A check has room for one Destiny Point from each side.
    pub destiny_spent: [bool; 2],

    /// Whether the check is a power's, which rolls its own Force dice.
    pub has_force_dice: bool,
    /// The characteristic and the ranks that are rolled.
    pub training: [u8; 2],
    /// The dice so far, but for those of `modifiers`; once they are rolled, all of them.
    pub dice: Dice,
    pub modifiers: Modifiers,
    pub downgrades: u8,
    /// Symbols that need no die.
    pub automatic: Symbols,
    pub is_sure: bool,
    /// What has been rolled, less what has been spent.
    pub rolled: Symbols,
    /// The good dice that showed no success, with their Advantage, the least first.
    pub blanks: [Option<(Dice, i16)>; MOST_REROLLED],

    pub altered: Alterations,
    /// The hit in hand, and what it does past soak.
    pub damage: i32,
    pub wounds: i32,
    /// Who takes the attack or the hit instead.
    pub diverted: Option<Id>,

    /// The d100 of a critical injury, and what is added to it.
    pub injury: (u8, i32),
    pub shrugged_off: bool,
    /// The severity of an injury that is to be picked.
    pub picked: u8,
}

impl Context<'_> {
    pub fn of(subject: Id) -> Self {
        Self { subject, ..Self::default() }
    }

    pub fn between(subject: Id, opponent: Option<Id>) -> Self {
        Self { subject, opponent, ..Self::default() }
    }

    /// The dice that would be rolled now.
    pub fn all_dice(&self) -> Dice {
        self.dice + self.modifiers.dice
    }

    /// The total of the critical injury in hand.
    pub fn injury_total(&self) -> i32 {
        i32::from(self.injury.0) + self.injury.1
    }
}

//! The state of one combatant or minion group.

use enumset::EnumSet;

use super::history::{HitsTaken, Mark};
use super::injuries::CriticalInjuries;
use super::squad::SquadState;
use super::timed::LastingKind;
use crate::dice::Dice;
use crate::game::set::Set;
use crate::model::WHOLE_ENCOUNTER;
use crate::rules::{Critical, Status};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(256))]
pub struct Combatant {
    pub wounds: i32,
    pub strain: i32,
    pub injuries: CriticalInjuries,
    /// As injuries have left them.
    pub characteristics: [u8; 6],
    /// Members of the group, less any that a house rule took out of it.
    pub size: u8,
    /// Members who stand.
    pub alive: u8,
    pub status: EnumSet<Status>,
    /// Turns left of each condition.
    pub staggered: u8,
    pub immobilised: u8,
    pub disoriented: u8,
    pub burning: u8,
    pub burn_damage: i16,
    /// Dice for its next check.
    pub next: Dice,

    pub place: u8,
    /// Everyone else in its engagement, the fallen too.
    pub engaged: Set,
    /// Enemies whom its shooting has given a Boost die in melee.
    pub openings: Set,
    /// Whom it last went for.
    pub target: Set,

    /// A bit for each weapon in hand. At first all are, as it begins with whichever it wants.
    pub held: u32,
    /// A bit for each weapon that is spent or broken.
    pub unusable: u32,
    pub dropped: u32,
    pub aims: u8,
    /// Manoeuvres put toward a move that takes more; negative when moving away.
    pub stride: i8,
    /// Which weapon its Prepare manoeuvres went to, and how many.
    pub preparing: u8,
    pub prepared: u8,
    pub stimpacks: u8,
    pub repair_patches: u8,
    pub stimpacks_used: u8,
    pub reloads: u8,
    pub squad: SquadState,

    pub marks: EnumSet<Mark>,
    pub attacks: u32,
    pub damage_dealt: u32,
    pub hits: HitsTaken,

    // The rest follows from the above, and is kept because every attack reads it.
    /// The most wounds that it can have and stay up; for a group, before the last falls.
    pub bearable: i32,
    /// A minion group's ranks.
    pub ranks: u8,
    /// Dice for all its checks.
    pub lasting: Dice,
    /// Dice on ranged and on melee attacks against it.
    pub guard: [Dice; 2],
    pub defense: [u8; 2],
    /// What cover adds, or would add, to its ranged defence.
    pub cover: u8,
    pub soak: i16,
    /// The Brawn that injuries have taken.
    pub weakened: i16,
    pub automatic_advantage: u8,
    /// The kinds of timed effect on it.
    pub under: EnumSet<LastingKind>,
    /// Whether there may be a condition or a hazard to see to as its turn begins.
    pub needs_upkeep: bool,
    /// Whether injuries, a stance or a damaged weapon may add dice to its attacks.
    pub needs_extra_dice: bool,
    pub has_fired_slowly: bool,
    /// What the Force has added to `characteristics`.
    pub raised: [u8; 6],
}

impl Combatant {
    /// A condition of this many turns lasts for the encounter.
    pub const ENCOUNTER: u8 = WHOLE_ENCOUNTER;

    /// Counts a hit that `dealt` so much past soak. Any at all spoils an aim, as wounds and strain
    /// that are merely suffered do not.
    #[inline]
    pub fn note_hit(&mut self, dealt: i32) {
        self.hits.add(dealt);
        if dealt > 0 {
            self.aims = 0;
        }
    }

    /// Counts what it has `dealt` an enemy.
    #[inline]
    pub fn note_damage(&mut self, dealt: i32) {
        self.damage_dealt = self.damage_dealt.saturating_add(dealt as u32);
    }

    /// Has the effect of `injury` hold from now on, if it is one that lasts.
    pub fn put_in_force(&mut self, injury: Critical) {
        if injury.stays_in_force() {
            self.injuries.in_force |= injury;
            (self.needs_extra_dice, self.needs_upkeep) = (true, true);
        }
    }

    /// The turns that it is yet to be staggered, immobilised and disoriented.
    #[inline]
    pub fn conditions(&self) -> [u8; 3] {
        [self.staggered, self.immobilised, self.disoriented]
    }

    #[inline]
    pub fn is_dead_or_gone(&self) -> bool {
        !self.marks.is_disjoint(Mark::Dead | Mark::Gone)
    }
}

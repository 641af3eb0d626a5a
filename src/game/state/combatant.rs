//! The state of one combatant or minion group.

use super::injuries::CriticalInjuries;
use super::status::Status;
use super::vehicle::Ship;
use crate::dice::Dice;
use crate::game::set::Set;

/// A vehicle keeps hull trauma in `wounds`, system strain in `strain` and armour in `soak`.
///
/// Its fields lie as written, so that neighbours that are read together are one load.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(256))]
pub struct Combatant {
    /// Dice for its next check.
    pub next: Dice,
    /// Dice for all its checks. Like `guard`, `defense`, `soak` and `modifiers`, kept by `refresh`.
    pub lasting: Dice,
    /// Dice on ranged and on melee attacks against it.
    pub guard: [Dice; 2],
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
    pub status: Status,
    /// The most wounds that it can have and stay up; for a group, before the last falls.
    pub bearable: i32,
    pub strain: i32,
    pub wounds: i32,
    pub damage_dealt: u32,
    pub attacks: u32,
    pub hits_taken: u32,
    pub hits_soaked: u32,
    pub injuries: CriticalInjuries,
    pub soak: i16,
    /// The Brawn that injuries have taken.
    pub weakened: i16,
    pub characteristics: [u8; 6],
    pub defense: [u8; 2],
    /// What cover adds, or would add, to its ranged defence.
    pub cover: u8,
    /// Automatic Advantage on its attacks.
    pub automatic_advantage: u8,
    /// Members of the group, less any that a house rule took out of it.
    pub size: u8,
    pub alive: u8,
    /// A minion group's ranks.
    pub ranks: u8,
    pub place: u8,
    /// Turns left of each condition.
    pub staggered: u8,
    pub immobilised: u8,
    pub disoriented: u8,
    pub burning: u8,
    pub burn_damage: i16,
    pub stimpacks: u8,
    pub repair_patches: u8,
    pub stimpacks_used: u8,
    pub reloads: u8,
    /// A bit for each weapon that is no longer as it began.
    pub used: u32,
    /// A bit for each kind of timed effect on it.
    pub under: u32,
    /// The rest of its state, if it is a vehicle.
    pub ship: Ship,
}

impl Combatant {
    /// A condition of this many turns lasts for the encounter.
    pub const ENCOUNTER: u8 = u8::MAX;

    /// Counts a hit that `dealt` so much past soak. Any at all spoils an aim, as wounds and strain
    /// that are merely suffered do not.
    #[inline]
    pub fn note_hit(&mut self, dealt: i32) {
        self.hits_taken += 1;
        if dealt == 0 { self.hits_soaked += 1 } else { self.aims = 0 }
    }

    /// Counts what it has `dealt` an enemy.
    #[inline]
    pub fn note_damage(&mut self, dealt: i32) {
        self.damage_dealt = self.damage_dealt.saturating_add(dealt as u32);
    }

    /// The turns that it is yet to be staggered, immobilised and disoriented.
    #[inline]
    pub fn conditions(&self) -> [u8; 3] {
        [self.staggered, self.immobilised, self.disoriented]
    }
}

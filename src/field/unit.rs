//! The state of one combatant, minion group or vehicle.

use std::ops::BitOr;

use super::Ship;
use crate::dice::Dice;
use crate::hint::either;
use crate::plan::Set;
use crate::rules::Critical;
use crate::text::Word;

/// Conditions that are on or off.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Status(u32);

macro_rules! flags {
    ($($(#[$doc:meta])* $name:ident = $bit:literal,)+) => {
        impl Status { $($(#[$doc])* pub const $name: Self = Self(1 << $bit);)+ }
    };
}

flags! {
    IN_COVER = 0,
    PRONE = 1,
    /// Staggered, immobilised, disoriented, burning or otherwise owed attention as its turn begins.
    TROUBLED = 2,
    /// Its attacks need more than the usual dice worked out.
    HINDERED = 3,
    /// A Slow-Firing weapon of its has been fired.
    COOLING = 4,
    FLEEING = 5,
    /// No free manoeuvre on its next turn.
    DISTRACTED = 6,
    /// An extra manoeuvre on its first turn.
    EAGER = 7,
    ENSNARED = 8,
    HOBBLED = 9,
    AFRAID = 10,
    TERRIFIED = 11,
    FEARLESS = 12,
    /// Has made its fear check against a Fearsome enemy.
    DAUNTED = 13,
    FORTITUDE = 14,
    /// Has had this encounter's medical check, or a vehicle its hull repair.
    TREATED = 15,
    /// Has had a try at its worst critical injury.
    OPERATED = 16,
    SHIELD_OFF = 17,
    /// Went down by wounds and has not been healed enough.
    FELLED = 18,
    /// Its slot drops to last.
    DEMOTED = 19,
    STIMPACK_READY = 20,
    // The top byte goes into the record as it is.
    /// Has been incapacitated in this encounter.
    WENT_DOWN = 24,
    DEAD = 25,
    DOWN_IN_ROUND_ONE = 27,
    DOWN_BEFORE_ACTING = 28,
    /// Fled or surrendered.
    GONE = 29,
}

impl Status {
    /// Whether any of `flags` is on.
    #[inline]
    pub fn has(self, flags: Self) -> bool {
        self.0 & flags.0 != 0
    }

    #[inline]
    pub fn set(&mut self, flags: Self) {
        self.0 |= flags.0;
    }

    #[inline]
    pub fn clear(&mut self, flags: Self) {
        self.0 &= !flags.0;
    }

    /// Turns `flags` off, and tells whether any was on.
    #[inline]
    pub fn take(&mut self, flags: Self) -> bool {
        let had = self.has(flags);
        self.clear(flags);
        had
    }

    #[inline]
    pub fn only(self, flags: Self) -> Self {
        Self(self.0 & flags.0)
    }

    /// These flags if `holds`, and otherwise none.
    #[inline]
    pub fn when(self, holds: bool) -> Self {
        Self(self.0 * u32::from(holds))
    }

    /// The flags that the record keeps.
    pub const fn marks(self) -> u8 {
        (self.0 >> 24) as u8
    }

    #[inline]
    pub fn bits(self) -> u32 {
        self.0
    }
}

impl BitOr for Status {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// Unhealed critical injuries, or a vehicle's critical hits.
#[derive(Clone, Copy, Debug, Default)]
pub struct Scars {
    /// A bit for each whose effect is in force, by its place in the table.
    pub active: u32,
    /// How many there are of each severity.
    by_severity: [u8; 4],
    /// How many of those have had their one medical check.
    pub tried: [u8; 4],
    pub count: u8,
    /// The round at whose end it dies or breaks up.
    pub doom: u8,
    /// What Horrific Injuries have taken from each characteristic.
    pub horrific: [u8; 6],
}

impl Scars {
    pub fn add(&mut self, severity: u8) {
        let of_severity = &mut self.by_severity[usize::from(severity) - 1];
        *of_severity = of_severity.saturating_add(1);
        self.count = self.count.saturating_add(1);
    }

    pub fn remove(&mut self, severity: u8) {
        let of_severity = &mut self.by_severity[usize::from(severity) - 1];
        *of_severity = of_severity.saturating_sub(1);
        self.count = self.count.saturating_sub(1);
    }

    pub fn of_severity(&self, severity: u8) -> u8 {
        self.by_severity[usize::from(severity) - 1]
    }

    /// The severity of the worst, if there are any.
    pub fn worst(&self) -> Option<u8> {
        (1..=4).rfind(|&severity| self.of_severity(severity) > 0)
    }

    /// Whether the effect of `injury` is in force.
    #[inline]
    pub fn hinder(&self, injury: Critical) -> bool {
        self.active >> injury as u32 & 1 == 1
    }

    /// The injuries in force, mildest first.
    pub fn injuries(self) -> impl DoubleEndedIterator<Item = Critical> {
        Critical::ALL.iter().copied().filter(move |&injury| self.hinder(injury))
    }

    pub fn are_mortal(&self) -> bool {
        self.hinder(Critical::BleedingOut) || self.hinder(Critical::TheEndIsNigh)
    }
}

/// A vehicle keeps hull trauma in `wounds`, system strain in `strain` and armour in `soak`.
///
/// Its fields lie as written, so that neighbours that are read together are one load.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(256))]
pub struct Unit {
    /// Dice for its next check.
    pub next: Dice,
    /// Dice for all its checks. Like `guard`, `defense`, `soak` and `edge`, kept by `refresh`.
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
    pub scars: Scars,
    pub soak: i16,
    /// The Brawn that injuries have taken.
    pub weakened: i16,
    pub characteristics: [u8; 6],
    pub defense: [u8; 2],
    /// What cover adds, or would add, to its ranged defence.
    pub cover: u8,
    /// Automatic Advantage on its attacks.
    pub edge: u8,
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
    pub taxed: u32,
    /// A bit for each kind of timed effect on it.
    pub under: u32,
    /// The rest of its state, if it is a vehicle.
    pub ship: Ship,
}

impl Unit {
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

/// The state of one weapon.
#[derive(Clone, Copy, Debug, Default)]
pub struct ArmState {
    /// Shots left of Limited Ammo.
    pub ammo: u16,
    /// Grenades or loads besides the one in use.
    pub spares: u8,
    /// Steps of damage.
    pub wear: u8,
    /// Its mounts, or one for a weapon that is carried, and those that are out of action.
    pub mounts: u8,
    pub wrecked: u8,
    /// The last round in which one mount is knocked out.
    pub offline_until: u8,
    /// The round from which the mounts that have `fired` can fire again.
    pub ready: u8,
    pub fired: u8,
}

impl ArmState {
    /// The step of damage at which a weapon cannot be used.
    pub const MAJOR: u8 = 3;

    #[inline]
    pub fn mounts_ready(&self, round: u8) -> u8 {
        let offline = u8::from(round.max(1) <= self.offline_until);
        let fired = either(round >= self.ready, 0, self.fired);
        self.mounts.saturating_sub(self.wrecked + offline).saturating_sub(fired)
    }
}

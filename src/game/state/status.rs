//! Conditions that are on or off.

use std::ops::BitOr;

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
    NEEDS_UPKEEP = 2,
    /// Its attacks need more than the usual dice worked out.
    NEEDS_EXTRA_DICE = 3,
    /// A Slow-Firing weapon of its has been fired.
    COOLING = 4,
    FLEEING = 5,
    /// No free manoeuvre on its next turn.
    DISTRACTED = 6,
    /// An extra manoeuvre on its first turn.
    EXTRA_MANOEUVRE = 7,
    ENSNARED = 8,
    HOBBLED = 9,
    AFRAID = 10,
    TERRIFIED = 11,
    FEARLESS = 12,
    /// Has made its fear check against a Fearsome enemy.
    FACED_FEAR = 13,
    FORTITUDE = 14,
    /// Has had this encounter's medical check, or a vehicle its hull repair.
    TREATED = 15,
    /// Has had a try at its worst critical injury.
    OPERATED = 16,
    SHIELD_OFF = 17,
    /// Went down by wounds and has not been healed enough.
    FELLED = 18,
    /// Its slot drops to last.
    LOSES_SLOT = 19,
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

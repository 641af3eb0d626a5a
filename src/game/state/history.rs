//! What has happened to a combatant or a vehicle in this encounter.

use enumset::EnumSetType;

/// Its bits are those of [`Fate::marks`](crate::game::Fate::marks).
#[derive(Debug, EnumSetType)]
#[enumset(repr = "u8")]
pub enum Mark {
    /// Incapacitated at some time; for a vehicle, disabled.
    WentDown = 0,
    /// For a vehicle, destroyed.
    Dead = 1,
    DownInRoundOne = 3,
    DownBeforeActing = 4,
    /// Fled or surrendered.
    Gone = 5,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct HitsTaken {
    pub all: u32,
    /// Those that did nothing past soak or armour.
    pub soaked: u32,
}

impl HitsTaken {
    #[inline]
    pub fn add(&mut self, dealt: i32) {
        self.all = self.all.saturating_add(1);
        self.soaked = self.soaked.saturating_add((dealt == 0).into());
    }
}

//! The state of one weapon.

use crate::hint::either;

/// The state of one weapon.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct WeaponState {
    /// Shots left of Limited Ammo.
    pub ammo: u16,
    /// Grenades or loads besides the one in use.
    pub spares: u8,
    /// Steps of damage.
    pub damage: u8,
    /// Its mounts, or one for a weapon that is carried, and those that are out of action.
    pub mounts: u8,
    pub wrecked: u8,
    /// The last round in which one mount is knocked out.
    pub offline_until: u8,
    /// The round from which the mounts that have `fired` can fire again.
    pub ready: u8,
    pub fired: u8,
}

impl WeaponState {
    /// The step of damage at which a weapon cannot be used.
    pub const MAJOR: u8 = 3;

    #[inline]
    pub fn mounts_ready(&self, round: u8) -> u8 {
        let offline = u8::from(round.max(1) <= self.offline_until);
        let fired = either(round >= self.ready, 0, self.fired);
        self.mounts.saturating_sub(self.wrecked + offline).saturating_sub(fired)
    }
}

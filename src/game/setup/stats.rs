//! What the rules ask alike of a combatant and of a vehicle.

use super::weapon::WeaponSheet;
use crate::game::set::{Id, Set};
use crate::game::state::weapon::WeaponState;
use crate::rules::minion::Shares;
use crate::rules::switches::{DefensiveStacks, WoundCap};
use crate::rules::{Quality, Side, Switches};

/// A strain threshold for those who take strain as wounds.
pub const UNTRACKED: i32 = -1;

#[derive(Clone, Debug)]
pub struct Stats {
    pub id: Id,
    pub side: Side,
    pub is_vehicle: bool,
    /// The first with the same numbers; they share tactical answers.
    pub twin: u8,
    /// A vehicle's crew; for a combatant, itself and all who are aboard with it.
    pub company: Set,
    pub size: u8,
    /// Whether its members share one total of wounds or hull trauma.
    pub pooled: bool,
    /// The wound or hull trauma threshold of one member.
    pub shares: Shares,
    /// That of them all.
    pub threshold: i32,
    /// The most wounds or hull trauma that are counted.
    pub wound_cap: i32,
    /// For strain or system strain.
    pub strain_threshold: i32,
    /// Soak or armour.
    pub soak: u8,
    pub silhouette: u8,
    pub is_droid: bool,
    /// Whether its soak ignores Pierce and Breach.
    pub cortosis: bool,
    pub weapons: Vec<WeaponSheet>,
    /// Where the fight keeps the state of its first weapon.
    pub first_weapon: usize,
}

impl Stats {
    /// Of `size` members with a `threshold` each, and nothing else.
    pub fn new(
        id: Id,
        side: Side,
        size: u16,
        threshold: u16,
        pooled: bool,
        rules: &Switches,
    ) -> Self {
        let shares = Shares::new(threshold, rules);
        let wound_cap = match rules.wound_cap {
            _ if pooled => shares.felling(size.into()),
            WoundCap::Double => 2 * shares.each,
            WoundCap::Triple => 3 * shares.each,
        };
        Self {
            id,
            side,
            is_vehicle: false,
            twin: id as u8,
            company: Set::EMPTY,
            size: size as u8,
            pooled,
            shares,
            threshold: shares.each * i32::from(size),
            wound_cap,
            strain_threshold: UNTRACKED,
            soak: 0,
            silhouette: 1,
            is_droid: false,
            cortosis: false,
            weapons: Vec::new(),
            first_weapon: 0,
        }
    }

    #[inline]
    pub fn tracks_strain(&self) -> bool {
        self.strain_threshold >= 0
    }

    /// The most wounds or hull trauma that `size` members can have with one still in the fight.
    #[inline]
    pub fn bearable(&self, size: u8) -> i32 {
        if self.pooled { self.shares.felling(size.into()) - 1 } else { self.shares.each }
    }

    /// A bit for each weapon that starts too damaged to use.
    pub fn broken_weapons(&self) -> u32 {
        let places = self.weapons.iter().enumerate();
        places.fold(0, |bits, (at, weapon)| {
            bits | u32::from(weapon.damaged >= WeaponState::MAJOR) << at
        })
    }

    /// The defence that its weapons add, leaving out those in `lost`.
    pub fn weapon_defense(&self, lost: u32, rules: &Switches) -> [u8; 2] {
        let total = |quality| {
            let kept = self.weapons.iter().enumerate().filter(|(place, _)| lost >> place & 1 == 0);
            let ratings = kept.map(|(_, weapon)| weapon.rating(quality));
            match rules.defensive_stacks {
                DefensiveStacks::Yes => ratings.fold(0, u8::saturating_add),
                DefensiveStacks::BestWeapon => ratings.max().unwrap_or(0),
            }
        };
        [total(Quality::Deflection), total(Quality::Defensive)]
    }
}

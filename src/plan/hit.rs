//! The arithmetic of one hit, shared by the fight, the tactics and the exact matchups.

use super::{Harm, Mode, Sheet, Stage, Strike};
use crate::dice::Dice;
use crate::hint::rarely;
use crate::rules::Quality;
use crate::rules::switches::{AutoFire, BlastSuccesses, BlastVsMinions, YesNo};
use crate::rules::talent::Gain;

impl Stage {
    /// The damage of a hit with `successes` and a `bonus`, on the weapon's own scale.
    #[inline]
    pub fn damage(&self, strike: &Strike, successes: i16, bonus: i16) -> i32 {
        i32::from(strike.damage + successes + bonus + self.first_success)
    }

    /// The damage of a Blast of `rating`.
    pub fn blast_damage(&self, rating: u8, successes: i16) -> i32 {
        let added = self.rules.blast_successes == BlastSuccesses::Added && successes > 0;
        i32::from(rating) + if added { i32::from(successes + self.first_success) } else { 0 }
    }

    /// How many Blast hits land on `members` of a minion group who are caught in it.
    pub fn blast_hits(&self, members: u8) -> u8 {
        match self.rules.blast_vs_minions {
            BlastVsMinions::PerMember => members,
            BlastVsMinions::Once => members.min(1),
            BlastVsMinions::None => 0,
        }
    }

    /// The Advantage that an Auto-fire hit costs after `bought` others, if it is allowed.
    /// `fresh` is whether its target has not yet been hit.
    #[inline]
    pub fn auto_fire_cost(&self, bought: u8, fresh: bool) -> Option<i16> {
        if self.rules.autofire_cap.0.is_some_and(|cap| bought >= cap) {
            return None;
        }
        match self.rules.autofire {
            AutoFire::Printed => Some(2),
            AutoFire::Cost3 => Some(3),
            AutoFire::Rising => Some(2 + i16::from(bought)),
            AutoFire::OnePerTarget => fresh.then_some(2),
        }
    }

    /// `damage` as it strikes `target`: a vehicle's weapon hits a person many times as hard.
    #[inline]
    pub fn scaled(&self, strike: &Strike, target: &Sheet, damage: i32) -> i32 {
        match rarely(strike.mounted) {
            false => damage,
            // A tractor beam has no damage for successes to add to.
            true if strike.damage == 0 && strike.qualities.has(Quality::Tractor) => 0,
            true if target.is_craft => damage,
            true => damage * self.vehicle_scale,
        }
    }

    /// What is left of scaled `damage` past `soak` or armour, with `pierce` more ignored.
    #[inline]
    pub fn past_soak(
        &self,
        strike: &Strike,
        target: &Sheet,
        damage: i32,
        soak: i16,
        pierce: i16,
    ) -> i32 {
        if rarely(target.is_craft) {
            let armour = i32::from(soak - i16::from(strike.qualities[Quality::Breach])).max(0);
            let scale = if strike.mounted { 1 } else { self.vehicle_scale };
            return if strike.harm == Harm::Strain { 0 } else { (damage / scale - armour).max(0) };
        }
        if rarely(strike.harm == Harm::Ion) && !target.traits.has(Gain::Droid) {
            return 0;
        }
        let ignored =
            if rarely(target.traits.has(Gain::Cortosis)) { 0 } else { strike.pierce + pierce };
        (damage - i32::from((soak - ignored).max(0))).max(0)
    }

    /// What a weapon adds to critical rolls against `target`, with `talents` from its wielder.
    #[inline]
    pub fn critical_bonus(&self, strike: &Strike, target: &Sheet, talents: i16) -> i32 {
        let vicious = 10 * i32::from(strike.qualities[Quality::Vicious]);
        if target.is_craft {
            return if self.rules.vicious_vs_vehicles == YesNo::Yes { vicious } else { 0 };
        }
        vicious + i32::from(talents) + if strike.mounted { 50 } else { 0 }
    }
}

/// `dice`, adjusted for a target much larger or smaller than an attacker on foot.
#[inline]
pub fn for_size(dice: Dice, mode: &Mode, attacker: u8, target: u8) -> Dice {
    if attacker.abs_diff(target) < 2 || mode.strike.mounted {
        dice
    } else if target > attacker {
        dice.easier(1)
    } else {
        dice + Dice::difficulty(1)
    }
}

//! What talents change about a weapon: for good, or for one attack.

use enumset::EnumSet;

use super::effect::Effect;
use crate::game::setup::weapon::{Harm, Strike, WeaponSheet};
use crate::rules::Quality;
use crate::rules::talent::{Gain, WeaponGain};

/// More soak than anyone can have.
const ALL_SOAK: i16 = 1000;

/// The changes for one attack.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Alterations {
    pub kinds: EnumSet<WeaponGain>,
    crit_rating: i8,
    breach: u8,
    pub spared: u8,
}

impl Alterations {
    pub fn give(&mut self, gain: WeaponGain, amount: i16) {
        use WeaponGain::*;
        let count = amount.clamp(0, 20) as u8;
        self.kinds |= gain;
        match gain {
            CritRating => {
                self.crit_rating = self.crit_rating.saturating_add(amount.clamp(-20, 20) as i8)
            }
            Breach => self.breach = self.breach.saturating_add(count).min(20),
            SpareAllies => self.spared = self.spared.saturating_add(count),
            BaseDamage | Range | AsStrain | Unsoaked | NoDamage | SafeShot | IgnoreMassive
            | WiderBlast => {}
        }
    }

    pub fn applied_to(self, mut strike: Strike) -> Strike {
        strike.change_crit(self.crit_rating.into());
        strike.pierce += 10 * i16::from(self.breach)
            + ALL_SOAK * i16::from(self.kinds.contains(WeaponGain::Unsoaked));
        strike
            .qualities
            .raise(Quality::Breach, strike.qualities[Quality::Breach].saturating_add(self.breach));
        if self.kinds.contains(WeaponGain::AsStrain) && strike.harm == Harm::Wounds {
            strike.harm = Harm::Strain;
        }
        strike
    }
}

impl Strike {
    /// A weapon that cannot cause a critical injury still cannot.
    pub fn change_crit(&mut self, by: i16) {
        self.crit = (self.crit + by).max(1) * self.crit.signum();
    }
}

impl WeaponSheet {
    /// Makes the changes of an `effect` that works always, if it is for a weapon of this kind.
    pub fn change(&mut self, effect: &Effect) {
        if !(effect.works_with(self.skill) && self.facts().cover(effect.needs)) {
            return;
        }
        let strike = &mut self.strike;
        for &(gain, sum) in &effect.gives {
            match gain {
                Gain::Weapon(WeaponGain::BaseDamage) => {
                    strike.damage = (strike.damage + sum.fixed).clamp(0, 1000)
                }
                Gain::Weapon(WeaponGain::CritRating) => strike.change_crit(sum.fixed),
                Gain::Weapon(WeaponGain::Range) => {
                    self.further = (self.further + sum.fixed.clamp(0, 4) as u8).min(4)
                }
                _ => {}
            }
        }
        let ignored = |strike: &Strike| {
            i16::from(strike.qualities[Quality::Pierce])
                + 10 * i16::from(strike.qualities[Quality::Breach])
        };
        strike.pierce -= ignored(strike);
        effect
            .scope
            .qualities
            .iter()
            .for_each(|&(quality, rating)| strike.qualities.raise(quality, rating));
        strike.pierce += ignored(strike);
        strike.cheaper |= effect.scope.cheaper;
    }
}

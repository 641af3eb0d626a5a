//! One way in which a combatant can attack.

use super::weapon::Strike;
use crate::dice::Dice;
use crate::game::set::Id;
use crate::game::talents::modifiers::{Facts, Modifiers};
use crate::hint::either;
use crate::rules::talent::{AttackGain, CheckGain, Fact};
use crate::rules::{Characteristic, RangeBand, Skill};
use crate::text::words;

words! {
    /// What is chosen before the roll, besides the weapon.
    pub enum Style { Plain = "plain", AutoFire = "auto-fire", Stun = "stun", TwoWeapons = "two weapons", Form = "form" }
}

/// A weapon used in one style by one combatant.
#[derive(Clone, Debug)]
pub struct Mode {
    /// Its place among the attacker's modes.
    pub place: usize,
    /// Who has the weapon: the attacker, or its vehicle.
    pub owner: Id,
    /// The weapon's place among its owner's.
    pub weapon: usize,
    /// The second of two weapons, and its hit.
    pub second: Option<(usize, Strike)>,
    /// A bit for each weapon that it uses.
    pub weapons: u32,
    /// Those of them that must be in hand.
    pub hands: u32,
    /// Whether all else is put away to use them.
    pub swaps: bool,
    pub style: Style,
    pub melee: bool,
    pub thrown: bool,
    pub two_handed: bool,
    pub skill: Skill,
    pub characteristic: Characteristic,
    pub ranks: u8,
    /// Whether a minion group's ranks apply.
    pub grouped: bool,
    pub reach: RangeBand,
    /// The difficulty added while engaged with an enemy; `None` if it cannot be fired then.
    pub engaged: Option<u8>,
    /// That difficulty, for a shot.
    pub pressed: Dice,
    /// The power that makes the attack, by its place.
    pub power: Option<u8>,
    /// Whether firing it uses up ammunition, readiness or time.
    pub is_limited: bool,
    /// The least Advantage that buys what only its weapon or talents offer, on a miss and on a hit.
    pub cheapest_own_option: [i16; 2],
    pub has_hitting_talents: bool,
    /// The Setback dice in `at` that come from the environment.
    pub environment: u8,
    pub strike: Strike,
    pub facts: Facts,
    /// Difficulty, qualities and fixed talents, by range band.
    pub at: [Modifiers; 5],
}

impl Mode {
    /// What is so of an attack in this mode at `band`.
    #[inline]
    pub fn facts(&self, band: RangeBand) -> Facts {
        self.facts
            .with(Fact::Near, band <= RangeBand::Short)
            .with(Fact::AtEngaged, band == RangeBand::Engaged)
            .with(Fact::WithinMedium, band <= RangeBand::Medium)
            .with(Fact::Far, band >= RangeBand::Long)
    }

    /// `dice` after the decreases, removals and extra reach of `modifiers`, against `defense`.
    #[inline(never)]
    pub fn eased(&self, dice: Dice, modifiers: &Modifiers, band: RangeBand, defense: u8) -> Dice {
        let ignored = modifiers.count(AttackGain::IgnoreDefense).min(defense)
            + modifiers.count(AttackGain::IgnoreEnvironment).min(self.environment);
        let overreach =
            (band as u8).saturating_sub(self.reach as u8).min(modifiers.count(AttackGain::Reach));
        let dice = dice.easier(modifiers.count(CheckGain::Difficulty))
            + Dice::difficulty_upgrades(overreach);
        dice.without_setback(ignored).without_setback(modifiers.count(CheckGain::RemoveSetback))
    }

    /// The attacker's ranks, given its group's.
    #[inline]
    pub fn ranks(&self, group_ranks: u8) -> u8 {
        either(self.grouped, group_ranks, self.ranks)
    }

    /// What stays in hand as its weapon is drawn. A grenade takes the off hand.
    pub fn kept_in_hand(&self) -> u32 {
        if self.thrown { u32::MAX } else { self.hands }
    }
}

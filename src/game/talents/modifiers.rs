//! Everything that talents and qualities add to one check.

use std::ops::{AddAssign, Index};

use enumset::EnumSet;

use crate::dice::Dice;
use crate::hint::either;
use crate::rules::talent::{Fact, Gain};

/// Dice, and the amounts of the gains from Advantage to Sweep.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Modifiers {
    pub dice: Dice,
    amounts: [i16; 15],
    /// Whether it holds more than dice, Advantage, damage, Pierce and a critical bonus.
    pub has_rare_gains: bool,
}

/// Where an edge keeps `gain`, if it does.
#[inline]
fn place(gain: Gain) -> Option<usize> {
    match gain {
        Gain::Hobble => Some(14),
        _ if (Gain::Advantage..=Gain::Sweep).contains(&gain) => {
            Some(gain as usize - Gain::Advantage as usize)
        }
        _ => None,
    }
}

/// The dice that `amount` of `gain` is, if it is dice.
pub fn dice_of(gain: Gain, amount: i16) -> Option<Dice> {
    let count = amount.clamp(0, Dice::MOST.into()) as u8;
    match gain {
        Gain::Boost => Some(Dice::boost(count)),
        Gain::Setback => Some(Dice::setback(count)),
        Gain::Upgrade => Some(Dice::upgrades(count)),
        Gain::DifficultyUpgrade => Some(Dice::difficulty_upgrades(count)),
        Gain::Difficulty if amount >= 0 => Some(Dice::difficulty(count)),
        _ => None,
    }
}

impl Modifiers {
    pub fn of(dice: Dice) -> Self {
        Self { dice, ..Self::default() }
    }

    /// Adds `amount` of `gain`, if that is something a check can have.
    pub fn give(&mut self, gain: Gain, amount: i16) {
        if let Some(dice) = dice_of(gain, amount) {
            self.dice = (self.dice + dice).capped();
        } else if let Some(place) = place(gain) {
            self.amounts[place] = self.amounts[place].saturating_add(amount).clamp(-1000, 1000);
            self.has_rare_gains |=
                !matches!(gain, Gain::Advantage | Gain::Damage | Gain::Pierce | Gain::Critical);
        }
    }

    /// The amount of `gain` as a count of dice or the like.
    pub fn count(&self, gain: Gain) -> u8 {
        self[gain].unsigned_abs().min(200) as u8
    }
}

impl Index<Gain> for Modifiers {
    type Output = i16;

    #[inline]
    fn index(&self, gain: Gain) -> &i16 {
        place(gain).map_or(&0, |place| &self.amounts[place])
    }
}

impl AddAssign<&Modifiers> for Modifiers {
    #[inline]
    fn add_assign(&mut self, other: &Self) {
        self.dice = (self.dice + other.dice).capped();
        self.amounts =
            std::array::from_fn(|at| (self.amounts[at] + other.amounts[at]).clamp(-1000, 1000));
        self.has_rare_gains |= other.has_rare_gains;
    }
}

/// The facts that hold, or that must.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Facts(EnumSet<Fact>);

impl Facts {
    #[inline]
    pub fn with(self, fact: Fact, holds: bool) -> Self {
        Self(self.0 | either(holds, fact.into(), EnumSet::new()))
    }

    #[inline]
    pub fn has(self, fact: Fact) -> bool {
        self.0.contains(fact)
    }

    #[inline]
    pub fn cover(self, needed: Self) -> bool {
        needed.0.is_subset(self.0)
    }

    /// Whether all are settled by the weapon and the range, before any fight.
    pub fn are_fixed(self) -> bool {
        self.0.iter().all(|fact| fact < Fact::Unready)
    }

    /// Whether any is about the talent's owner.
    #[inline]
    pub fn concern_owner(self) -> bool {
        self.0.as_u32() >> Fact::Wounded as u32 != 0
    }
}

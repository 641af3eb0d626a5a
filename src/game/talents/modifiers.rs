//! Everything that talents and qualities add to one check.

use std::ops::{AddAssign, Index};

use enumset::EnumSet;

use crate::dice::{Dice, Symbols};
use crate::hint::either;
use crate::rules::talent::{AttackGain, CheckGain, DiceGain, Fact, Gain, Impact, Subject};
use crate::text::Word;

/// Advantage, Hobble, and each gain to a check or an attack.
const AMOUNTS: usize = 2 + CheckGain::ALL.len() + AttackGain::ALL.len();

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Modifiers {
    pub dice: Dice,
    amounts: [i16; AMOUNTS],
    /// Whether it holds more than dice, Advantage, damage, Pierce and a critical bonus.
    pub has_rare_gains: bool,
}

/// Where the amount of `gain` is kept, if it is.
#[inline]
fn place(gain: Gain) -> Option<usize> {
    match gain {
        Gain::Dice(gain) => (gain == DiceGain::Advantage).then_some(0),
        Gain::Impact(gain) => (gain == Impact::Hobble).then_some(1),
        Gain::Check(gain) => Some(2 + gain as usize),
        Gain::Attack(gain) => Some(2 + CheckGain::ALL.len() + gain as usize),
        Gain::Reduction(_)
        | Gain::Protection(_)
        | Gain::Trait(_)
        | Gain::Roll(_)
        | Gain::Weapon(_)
        | Gain::Injury(_)
        | Gain::Vehicle(_)
        | Gain::Ongoing(_)
        | Gain::Feat(_)
        | Gain::Mark(_) => None,
    }
}

/// The dice that `amount` of `gain` is, if it is not a symbol.
pub fn dice_of(gain: DiceGain, amount: i16) -> Option<Dice> {
    let count = amount.clamp(0, Dice::MOST.into()) as u8;
    match gain {
        DiceGain::Boost => Some(Dice::boost(count)),
        DiceGain::Setback => Some(Dice::setback(count)),
        DiceGain::Upgrade => Some(Dice::upgrades(count)),
        DiceGain::DifficultyUpgrade => Some(Dice::difficulty_upgrades(count)),
        DiceGain::Advantage => None,
    }
}

impl Modifiers {
    pub fn of(dice: Dice) -> Self {
        Self { dice, ..Self::default() }
    }

    /// Adds `amount` of `gain`, if that is something a check can have.
    pub fn give(&mut self, gain: impl Into<Gain>, amount: i16) {
        use AttackGain::{Critical, Damage, Pierce};
        let gain = gain.into();
        if let Gain::Dice(gain) = gain
            && let Some(dice) = dice_of(gain, amount)
        {
            self.dice = (self.dice + dice).capped();
        } else if gain == CheckGain::Difficulty.into() && amount >= 0 {
            self.dice =
                (self.dice + Dice::difficulty(amount.min(Dice::MOST.into()) as u8)).capped();
        } else if let Some(place) = place(gain) {
            self.amounts[place] = self.amounts[place].saturating_add(amount).clamp(-1000, 1000);
            self.has_rare_gains |=
                !matches!(gain, Gain::Dice(_) | Gain::Attack(Damage | Pierce | Critical));
        }
    }

    /// The amount of `gain` as a count of dice or the like.
    pub fn count(&self, gain: impl Into<Gain>) -> u8 {
        self[gain].unsigned_abs().min(200) as u8
    }

    /// The automatic successes and Advantage.
    #[inline]
    pub fn symbols(&self) -> Symbols {
        Symbols {
            success: self[CheckGain::Success],
            advantage: self[DiceGain::Advantage],
            ..Symbols::default()
        }
    }
}

impl<G: Into<Gain>> Index<G> for Modifiers {
    type Output = i16;

    #[inline]
    fn index(&self, gain: G) -> &i16 {
        place(gain.into()).map_or(&0, |place| &self.amounts[place])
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

impl FromIterator<Fact> for Facts {
    fn from_iter<I: IntoIterator<Item = Fact>>(facts: I) -> Self {
        Self(facts.into_iter().collect())
    }
}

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
        self.0.iter().all(|fact| fact.subject() == Subject::WeaponAndRange)
    }

    pub fn iter(self) -> impl Iterator<Item = Fact> {
        self.0.iter()
    }
}

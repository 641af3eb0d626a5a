//! One effect of a talent, with every rank and characteristic filled in.

use std::ops::Index;

use enumset::EnumSet;

use super::modifiers::{Facts, Modifiers};
use crate::game::set::Id;
use crate::rules::talent::{
    CheckGain, Count, Fact, Gain, Protection, Reduction, Span, Trait, Uses, When, Who, Whose,
};
use crate::rules::{Characteristic, Quality, RangeBand, Skill};
use crate::text::Word;

/// An amount that is known but for what happens when the talent is used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sum {
    pub fixed: i16,
    pub paid: i16,
    pub successes: i16,
    pub advantage: i16,
    pub threat: i16,
    /// The factor of each thing that can be counted.
    pub counted: [i16; Count::ALL.len()],
}

/// What happened when a talent was used.
#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    pub paid: u8,
    pub successes: i16,
    pub advantage: i16,
    pub threat: i16,
    pub triumph: bool,
    pub counts: [i16; Count::ALL.len()],
    /// The one at whose moment it is used, if that is not its owner.
    pub subject: Option<Id>,
}

impl Sum {
    #[inline]
    pub fn of(self, usage: Usage) -> i16 {
        let term = |factor: i16, count: i16| i32::from(factor) * i32::from(count);
        let counted =
            || self.counted.iter().zip(usage.counts).map(|(&it, count)| term(it, count)).sum();
        let varying = term(self.paid, usage.paid.into())
            + term(self.successes, usage.successes)
            + term(self.advantage, usage.advantage)
            + term(self.threat, usage.threat)
            + if self.counts_nothing() { 0 } else { counted() };
        (i32::from(self.fixed) + varying).clamp(-1000, 1000) as i16
    }

    /// Whether it has no factor for anything that is counted, as few have.
    #[inline]
    pub fn counts_nothing(&self) -> bool {
        self.counted.iter().fold(0, |any, factor| any | factor) == 0
    }

    /// Whether the strain paid is all that it depends on.
    pub fn is_foreseen(self) -> bool {
        self == Self { fixed: self.fixed, paid: self.paid, ..Self::default() }
    }
}

/// The rest of an effect: what few but those that are not plain have.
#[derive(Clone, Debug, Default)]
pub struct Scope {
    pub whose: Whose,
    pub near: Option<RangeBand>,
    pub unless: Facts,
    pub against: Facts,
    pub among: Facts,
    /// The same for a talent and its improved forms, which share their marks.
    pub family: u8,
    /// The table's place in its talent.
    pub table: usize,
    /// The place of the one weapon that it works with.
    pub weapon: Option<usize>,
    pub shares_uses: bool,
    pub second_destiny: bool,
    pub threat: u8,
    pub despair: u8,
    pub wounds: u8,
    pub system_strain: u8,
    pub boost: u8,
    pub up_to: Option<Sum>,
    /// Other skills that its check, and the check to resist it, may use.
    pub other_skills: [EnumSet<Skill>; 2],
    /// The skills that oppose those two checks.
    pub opposed: [Option<Skill>; 2],
    pub span: Option<Span>,
    pub characteristic: Option<Characteristic>,
    pub qualities: Vec<(Quality, u8)>,
    pub cheaper: EnumSet<Quality>,
}

/// One effect of a talent.
#[derive(Clone, Debug)]
pub struct Effect {
    pub name: String,
    pub when: When,
    /// Which of the fight's counters holds its uses.
    pub counter: usize,
    pub needs: Facts,
    pub asks_about_owner: bool,
    /// Those that it works with.
    pub skills: EnumSet<Skill>,
    /// Whether its owner decides to use it.
    pub chosen: bool,
    pub strain: u8,
    pub strain_up_to: u8,
    pub manoeuvre: bool,
    pub destiny: bool,
    pub advantage: u8,
    pub triumph: u8,
    /// Its place among its owner's powers, if a roll is spent on it.
    pub power: Option<u8>,
    /// The commitment that it needs, and the dice in that.
    pub commitment: Option<(u8, u8)>,
    pub per: Option<Uses>,
    pub times: u8,
    pub check: Option<(Skill, u8)>,
    pub resist: Option<(Skill, u8)>,
    pub who: Who,
    pub within: RangeBand,
    pub count: Option<Sum>,
    pub lasts: Option<u8>,
    pub gives: Vec<(Gain, Sum)>,
    /// What it adds to a check, for each amount of strain paid.
    pub by_strain_paid: Vec<Modifiers>,
    /// See [`crate::rules::talent::Definition::is_plain`].
    pub is_plain: bool,
    pub scope: Box<Scope>,
}

impl Effect {
    /// Whether it asks if anyone has its talent's mark.
    pub fn reads_marks(&self) -> bool {
        let Scope { unless, against, among, .. } = *self.scope;
        let asks = |facts: Facts| facts.has(Fact::Marked) || facts.has(Fact::OwnerMarked);
        [self.needs, unless, against, among].into_iter().any(asks)
    }

    #[inline]
    pub fn works_with(&self, skill: Skill) -> bool {
        self.skills.contains(skill)
    }

    pub fn gives(&self, gain: impl Into<Gain>) -> Option<Sum> {
        let gain = gain.into();
        self.gives.iter().find(|&&(given, _)| given == gain).map(|&(_, sum)| sum)
    }

    /// What it adds to a check when `paid` strain is chosen.
    #[inline]
    pub fn modifiers(&self, paid: u8) -> &Modifiers {
        &self.by_strain_paid[usize::from(paid)]
    }

    /// What is left of a hit for `damage` once it has been used against it.
    pub fn reduced(&self, damage: i32, usage: Usage) -> i32 {
        let halved = if self.gives(Reduction::Halve).is_some() { (damage + 1) / 2 } else { damage };
        (halved - self.gives(Reduction::Reduce).map_or(0, |sum| sum.of(usage).max(0).into())).max(0)
    }

    /// Whether it always adds the same to an attack with a given weapon at a given range.
    pub fn is_fixed(&self) -> bool {
        self.when == When::Attacking
            && self.is_plain
            && !self.chosen
            && self.needs.are_fixed()
            && self.gives(CheckGain::Reroll).is_none()
    }
}

/// What talents give all the time.
#[derive(Clone, Debug)]
pub struct Traits {
    protections: [u8; Protection::ALL.len()],
    traits: [u8; Trait::ALL.len()],
}

impl Default for Traits {
    fn default() -> Self {
        Self { protections: [0; _], traits: [0; _] }
    }
}

impl Traits {
    #[inline]
    pub fn has(&self, gain: Trait) -> bool {
        self[gain] > 0
    }

    pub fn add(&mut self, gain: Gain, amount: i16) {
        let held = match gain {
            Gain::Protection(gain) => &mut self.protections[gain as usize],
            Gain::Trait(gain) => &mut self.traits[gain as usize],
            Gain::Dice(_)
            | Gain::Check(_)
            | Gain::Attack(_)
            | Gain::Reduction(_)
            | Gain::Impact(_)
            | Gain::Roll(_)
            | Gain::Weapon(_)
            | Gain::Injury(_)
            | Gain::Vehicle(_)
            | Gain::Ongoing(_)
            | Gain::Feat(_)
            | Gain::Mark(_) => return,
        };
        *held = (i16::from(*held) + amount).clamp(0, 250) as u8;
    }
}

impl Index<Protection> for Traits {
    type Output = u8;

    #[inline]
    fn index(&self, gain: Protection) -> &u8 {
        &self.protections[gain as usize]
    }
}

impl Index<Trait> for Traits {
    type Output = u8;

    #[inline]
    fn index(&self, gain: Trait) -> &u8 {
        &self.traits[gain as usize]
    }
}

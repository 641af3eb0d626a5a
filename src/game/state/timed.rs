//! Effects that run out.

use enumset::EnumSetType;

use crate::rules::Characteristic;
use crate::rules::talent::{DiceGain, Ongoing, Protection};
use crate::rules::{Moment, TimedEffect};
use crate::text::Word;

/// An effect that runs out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lasting {
    Dice(DiceGain),
    Protection(Protection),
    Ongoing(Ongoing),
    GuardedStance,
    /// Its defence is cancelled.
    Exposed,
    /// It ignores the environment.
    IgnoresEnvironment,
    /// A talent's own, by the place of its family on its owner's sheet.
    Mark(u8),
    /// This characteristic is one higher.
    Raised(Characteristic),
    // The rest are a vehicle's.
    Evasive,
    OnTarget,
    Tailspin,
    /// It has the advantage over this vehicle.
    Advantage(u8),
    /// This vehicle cannot attack it.
    Evading(u8),
    ShieldsBoosted,
    ShieldsSliced,
    ShieldsOff,
    Spoofing,
    FireControl,
    /// Its hits also cause system strain.
    Disciplined,
    /// It lays a blanket barrage with this weapon; the amount is the upgrades.
    Blanket(u8),
    Throttle,
    /// Its top speed is lower.
    Slowed,
    /// Its handling is better.
    Nimble,
    Smaller,
}

/// A [`Lasting`] without its details.
#[derive(Debug, EnumSetType)]
pub enum LastingKind {
    Gain,
    Ongoing,
    HumanShield,
    Advantage,
    Evading,
    Blanket,
    GuardedStance,
    Exposed,
    IgnoresEnvironment,
    Evasive,
    OnTarget,
    Tailspin,
    ShieldsBoosted,
    ShieldsSliced,
    ShieldsOff,
    Spoofing,
    FireControl,
    Disciplined,
    Throttle,
    Slowed,
    Nimble,
    Smaller,
}

impl LastingKind {
    /// Whether effects of this kind can differ from each other.
    #[inline(always)]
    pub fn has_details(self) -> bool {
        matches!(self, Self::Gain | Self::Ongoing | Self::Advantage | Self::Evading | Self::Blanket)
    }
}

impl Lasting {
    #[inline(always)]
    pub fn kind(self) -> LastingKind {
        match self {
            Self::Protection(Protection::HumanShield) => LastingKind::HumanShield,
            Self::Dice(_) | Self::Protection(_) | Self::Mark(_) | Self::Raised(_) => {
                LastingKind::Gain
            }
            Self::Ongoing(_) => LastingKind::Ongoing,
            Self::Advantage(_) => LastingKind::Advantage,
            Self::Evading(_) => LastingKind::Evading,
            Self::Blanket(_) => LastingKind::Blanket,
            Self::GuardedStance => LastingKind::GuardedStance,
            Self::Exposed => LastingKind::Exposed,
            Self::IgnoresEnvironment => LastingKind::IgnoresEnvironment,
            Self::Evasive => LastingKind::Evasive,
            Self::OnTarget => LastingKind::OnTarget,
            Self::Tailspin => LastingKind::Tailspin,
            Self::ShieldsBoosted => LastingKind::ShieldsBoosted,
            Self::ShieldsSliced => LastingKind::ShieldsSliced,
            Self::ShieldsOff => LastingKind::ShieldsOff,
            Self::Spoofing => LastingKind::Spoofing,
            Self::FireControl => LastingKind::FireControl,
            Self::Disciplined => LastingKind::Disciplined,
            Self::Throttle => LastingKind::Throttle,
            Self::Slowed => LastingKind::Slowed,
            Self::Nimble => LastingKind::Nimble,
            Self::Smaller => LastingKind::Smaller,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timed {
    pub on: u8,
    pub what: Lasting,
    pub amount: u8,
    /// Whose turns it is counted in. One owner's like effects on one target do not stack.
    pub owner: u8,
    pub moment: Moment,
    pub left: u8,
}

impl Lasting {
    /// Its name, unless it is something that a talent gives.
    pub fn effect(self) -> Option<TimedEffect> {
        let about = match self {
            Self::Advantage(it) | Self::Evading(it) | Self::Blanket(it) | Self::Mark(it) => it,
            Self::Raised(which) => which as u8,
            _ => 0,
        };
        TimedEffect::ALL.iter().copied().find(|&it| Self::named(it, about) == self)
    }

    /// The effect of that name, with the vehicle or the weapon that some are about.
    pub fn named(effect: TimedEffect, about: u8) -> Self {
        match effect {
            TimedEffect::Advantage => Self::Advantage(about),
            TimedEffect::Evading => Self::Evading(about),
            TimedEffect::Blanket => Self::Blanket(about),
            TimedEffect::GuardedStance => Self::GuardedStance,
            TimedEffect::Exposed => Self::Exposed,
            TimedEffect::IgnoresEnvironment => Self::IgnoresEnvironment,
            TimedEffect::Evasive => Self::Evasive,
            TimedEffect::OnTarget => Self::OnTarget,
            TimedEffect::Tailspin => Self::Tailspin,
            TimedEffect::ShieldsBoosted => Self::ShieldsBoosted,
            TimedEffect::ShieldsSliced => Self::ShieldsSliced,
            TimedEffect::ShieldsOff => Self::ShieldsOff,
            TimedEffect::Spoofing => Self::Spoofing,
            TimedEffect::FireControl => Self::FireControl,
            TimedEffect::Disciplined => Self::Disciplined,
            TimedEffect::Throttle => Self::Throttle,
            TimedEffect::Slowed => Self::Slowed,
            TimedEffect::Nimble => Self::Nimble,
            TimedEffect::Smaller => Self::Smaller,
            TimedEffect::Marked => Self::Mark(about),
            TimedEffect::Raised => Self::Raised(Characteristic::ALL[usize::from(about).min(5)]),
        }
    }
}

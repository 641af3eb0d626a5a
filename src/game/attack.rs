//! One attack, from its declaration to the last symbol spent.

use super::choice::{Mishap, Purchase};
use super::set::{Id, Set};
use super::setup::mode::Mode;
use super::setup::sheet::Sheet;
use super::symbols::Purse;
use super::talents::effect::Effect;
use super::talents::modifiers::Modifiers;
use crate::dice::{Dice, Symbols};
use crate::rules::talent::Gain;
use crate::rules::{Quality, RangeBand};

#[derive(Clone, Copy, Debug)]
pub struct Attack<'p> {
    pub by: Id,
    pub sheet: &'p Sheet,
    /// Who is aimed at; for a vehicle, the one of its crew who stands for it.
    pub target: Id,
    /// What takes the hits: the target, or its vehicle.
    pub body: Id,
    pub mode: &'p Mode,
    pub band: RangeBand,
    /// What range, qualities and talents add.
    pub modifiers: Modifiers,
    /// What skill, conditions and the target add; once it is rolled, all of the dice.
    pub dice: Dice,
    /// Whether a Despair would send the hit into an ally.
    pub risky: bool,
    /// The weapons firing together in a barrage.
    pub barrage: u8,
    /// A talent that would have a miss rolled again.
    pub reroll: Option<&'p Effect>,
    /// A Guided weapon coming round by itself: its symbols are the weapon's, not the firer's.
    pub unmanned: bool,
    pub rolled: Symbols,
    pub hit: bool,
    /// Advantage and Triumph left to spend.
    pub luck: Purse,
    /// Threat and Despair left to spend.
    pub trouble: Purse,
    /// A bit for each kind of purchase and mishap that has been had.
    pub bought: u64,
    pub talents_bought: u64,
    pub extra_hits: u8,
    /// Everyone who has been hit, and those of them who were set alight.
    pub struck: Set,
    pub ignited: Set,
    /// The members of the target's group before the attack.
    pub members: u8,
    /// What the first hit did past soak.
    pub wounds: i32,
    /// The damage of a hit that Parry or Reflect reduced.
    pub deflected: i32,
    /// Whether a critical injury has earned another attack.
    pub overpowered: bool,
}

impl Attack<'_> {
    /// The rating of `quality` on the weapons that hit, with what talents add.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn rating(&self, quality: Quality) -> u8 {
        let mut rating = self.mode.strike.qualities[quality];
        if self.has_second_hit()
            && let Some((_, second)) = &self.mode.second
        {
            rating = rating.max(second.qualities[quality]);
        }
        match quality {
            _ if !self.modifiers.has_rare_gains => rating,
            Quality::Blast if rating > 0 => {
                rating.saturating_add(self.modifiers.count(Gain::Blast))
            }
            Quality::Linked => rating.saturating_add(self.modifiers.count(Gain::Linked)),
            _ => rating,
        }
    }

    #[inline]
    pub fn has(&self, purchase: Purchase) -> bool {
        self.bought & purchase.bit() != 0
    }

    /// Pays for `purchase` and remembers that it was had.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn note(&mut self, purchase: Purchase, paid: Purse) {
        self.luck.pay(paid);
        self.bought |= purchase.bit();
        match purchase {
            Purchase::Hit(_) => self.extra_hits += 1,
            Purchase::Talent(place) => self.talents_bought |= 1 << place,
            Purchase::Ignite(victim) => self.ignited |= Set::of(victim),
            _ => {}
        }
    }

    #[inline]
    pub fn has_second_hit(&self) -> bool {
        self.has(Purchase::SecondWeapon)
    }
}

impl Purchase {
    /// Its bit in an attack's record of what was bought; none if it can be had again.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn bit(self) -> u64 {
        let place = match self {
            Self::Quality(Quality::Sunder)
            | Self::Critical
            | Self::Hit(_)
            | Self::Ignite(_)
            | Self::Talent(_)
            | Self::RecoverStrain => return 0,
            Self::Quality(quality) => quality as u32,
            Self::SecondWeapon => 40,
            Self::BoostNextAlly => 41,
            Self::Boost(_) => 42,
            Self::Setback => 43,
            Self::Manoeuvre | Self::PilotManoeuvre => 44,
            Self::Expose => 45,
            Self::IgnoreEnvironment => 46,
            Self::Defend(_) => 47,
            Self::Disarm => 48,
            Self::Hinder => 49,
            Self::Upgrade(_) => 50,
            Self::Disable | Self::Destroy => 51,
            Self::Unsettle => 52,
            Self::Barrage => 53,
        };
        1 << place
    }
}

impl Mishap {
    /// As [`Purchase::bit`]. The mishaps without one stop being possible once they have happened.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn bit(self) -> u64 {
        let place = match self {
            Self::OpponentManoeuvres => 55,
            Self::BoostTarget => 56,
            Self::Setback => 57,
            Self::Upgrade => 58,
            Self::Riposte | Self::Flak => 59,
            Self::Detonate | Self::Collision | Self::OverTheLedge => 60,
            Self::OutOfAmmo | Self::DamageWeapon => 61,
            _ => return 0,
        };
        1 << place
    }
}

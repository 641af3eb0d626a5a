//! One attack, from its declaration to the last symbol spent.

use enumset::{EnumSet, EnumSetType};

use super::choice::{Mishap, Purchase, SquadPurchase};
use super::set::{Id, Set};
use super::setup::mode::Mode;
use super::setup::sheet::Sheet;
use super::symbols::Spendable;
use super::talents::alterations::Alterations;
use super::talents::effect::Effect;
use super::talents::modifiers::Modifiers;
use crate::dice::{Dice, Symbols};
use crate::rules::talent::AttackGain;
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
    pub unspent: Spendable,
    /// What has been had of the things that can be had only once.
    pub spent_on: EnumSet<Row>,
    pub triggered: EnumSet<Quality>,
    pub talents_bought: u64,
    pub extra_hits: u8,
    /// As many as there are further objects, for what is hurled.
    pub most_extra_hits: u8,
    /// The power whose Force dice are rolled with it, by its place.
    pub power: Option<u8>,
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
    pub altered: Alterations,
}

/// A row of the spending tables that can be had once on a check.
#[derive(Debug, EnumSetType)]
pub enum Row {
    /// The attacker's side has spent its one Destiny Point.
    Destiny,
    SecondWeapon,
    BoostNextAlly,
    Boost,
    SetbackOnTarget,
    Manoeuvre,
    Expose,
    IgnoreEnvironment,
    Defend,
    Disarm,
    Hinder,
    Upgrade,
    InPlaceOfDamage,
    Unsettle,
    Barrage,
    OpponentManoeuvres,
    BoostTarget,
    SetbackOnAttacker,
    DifficultyUpgrade,
    HitInReturn,
    Accident,
    WeaponFails,
    Formation,
    SquadAttack,
    /// A squad has taken a hit for the target.
    HitPassed,
    /// No squad can.
    LeaderExposed,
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
                rating.saturating_add(self.modifiers.count(AttackGain::Blast))
            }
            Quality::Linked => rating.saturating_add(self.modifiers.count(AttackGain::Linked)),
            _ => rating,
        }
    }

    /// Whether `purchase` has been had, and cannot be had again.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn has(&self, purchase: Purchase) -> bool {
        match purchase {
            Purchase::Quality(quality) => {
                quality != Quality::Sunder && self.triggered.contains(quality)
            }
            _ => purchase.row().is_some_and(|row| self.spent_on.contains(row)),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn has_suffered(&self, mishap: Mishap) -> bool {
        mishap.row().is_some_and(|row| self.spent_on.contains(row))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn note_mishap(&mut self, mishap: Mishap, paid: Spendable) {
        self.unspent.pay(paid);
        self.spent_on.extend(mishap.row());
    }

    /// Pays for `purchase` and remembers that it was had.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn note(&mut self, purchase: Purchase, paid: Spendable) {
        self.unspent.pay(paid);
        self.spent_on.extend(purchase.row());
        match purchase {
            Purchase::Quality(quality) => self.triggered |= quality,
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
    /// Its row of the table, if that can be had only once on a check. Qualities are counted apart.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn row(self) -> Option<Row> {
        Some(match self {
            Self::Quality(_)
            | Self::Critical
            | Self::Hit(_)
            | Self::Ignite(_)
            | Self::Talent(_)
            | Self::Squad(SquadPurchase::Separate | SquadPurchase::Remove)
            | Self::RecoverStrain => return None,
            Self::Squad(SquadPurchase::Formation(_)) => Row::Formation,
            Self::Squad(SquadPurchase::Attack) => Row::SquadAttack,
            Self::SecondWeapon => Row::SecondWeapon,
            Self::BoostNextAlly => Row::BoostNextAlly,
            Self::Boost(_) => Row::Boost,
            Self::Setback => Row::SetbackOnTarget,
            Self::Manoeuvre | Self::PilotManoeuvre => Row::Manoeuvre,
            Self::Expose => Row::Expose,
            Self::IgnoreEnvironment => Row::IgnoreEnvironment,
            Self::Defend(_) => Row::Defend,
            Self::Disarm => Row::Disarm,
            Self::Hinder => Row::Hinder,
            Self::Upgrade(_) => Row::Upgrade,
            Self::Disable | Self::Destroy => Row::InPlaceOfDamage,
            Self::Unsettle => Row::Unsettle,
            Self::Barrage => Row::Barrage,
        })
    }
}

impl Mishap {
    /// As for a purchase. Those without a row may be repeated, or stop being possible.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn row(self) -> Option<Row> {
        Some(match self {
            Self::Strain
            | Self::LoseFooting
            | Self::Prone
            | Self::ShieldFails
            | Self::BurnAlly(_)
            | Self::LoseSpeed
            | Self::Squad(_)
            | Self::LastSlot => return None,
            Self::OpponentManoeuvres => Row::OpponentManoeuvres,
            Self::BoostTarget => Row::BoostTarget,
            Self::Setback => Row::SetbackOnAttacker,
            Self::Upgrade => Row::DifficultyUpgrade,
            Self::Riposte | Self::Flak => Row::HitInReturn,
            Self::Detonate | Self::Collision | Self::OverTheLedge => Row::Accident,
            Self::OutOfAmmo | Self::DamageWeapon => Row::WeaponFails,
        })
    }
}

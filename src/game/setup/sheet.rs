//! All that is fixed about one combatant or minion group.

use crate::game::force::sheet::ForceSheet;
use std::ops::Deref;

use enumset::EnumSet;

use super::mode::Mode;
use super::stats::Stats;
use super::weapon::WeaponSheet;
use crate::dice::Dice;
use crate::game::set::{Id, Set};
use crate::game::talents::effect::{Effect, Traits};
use crate::model::{MedicalKit, Seat, Start};
use crate::rules::talent::{Trait, When};
use crate::rules::{Characteristic, Kind, Quality, Skill};
use crate::text::Word;

/// Indexes what differs between melee and ranged attacks.
pub const MELEE: usize = 1;

pub const RANGED: usize = 0;

#[derive(Clone, Debug)]
pub struct Sheet {
    pub stats: Stats,
    pub kind: Kind,
    /// What takes the hits aimed at it: itself, or the vehicle it is aboard.
    pub body: Id,
    pub seat: Option<Seat>,
    /// Its whole side, and the other.
    pub allies: Set,
    pub enemies: Set,
    pub movement: Movement,
    pub initiative: InitiativeRoll,
    pub characteristics: [u8; 6],
    pub skills: [u8; Skill::ALL.len()],
    /// Defence from armour and the like, of which only the best source counts.
    pub provided: [u8; 2],
    /// Defence from talents, which adds on top.
    pub increase: [u8; 2],
    pub traits: Traits,
    /// Talents that are not folded into `modes`, by when they work.
    pub effects: [Vec<Effect>; When::ALL.len()],
    /// Those that are not plain, and not steps of a turn.
    pub reactions: Vec<Effect>,
    /// Anyone's of those that its moments set off: each one's owner and place.
    pub set_off: Vec<(Id, usize)>,
    /// The moments of those, and of those and `effects` together.
    pub reacts_at: EnumSet<When>,
    pub moments: EnumSet<When>,
    pub force: ForceSheet,
    pub modes: Vec<Mode>,
    pub stimpacks: u8,
    pub repair_patches: u8,
    pub reloads: u8,
    pub medical_kit: MedicalKit,
    pub start: Start,
    /// Whether any weapon it carries has Defensive or Deflection.
    pub shielded: bool,
    /// Whether it needs a manoeuvre or a talent to change weapons.
    pub tracks_hands: bool,
}

impl Deref for Sheet {
    type Target = Stats;

    #[inline]
    fn deref(&self) -> &Stats {
        &self.stats
    }
}

impl Sheet {
    #[inline]
    pub fn effects(&self, when: When) -> &[Effect] {
        &self.effects[when as usize]
    }

    /// Whether `when` can set off any talent for it.
    #[inline]
    pub fn has_moment(&self, when: When) -> bool {
        self.moments.contains(when)
    }

    pub fn all_effects(&self) -> impl Iterator<Item = &Effect> {
        self.effects.iter().flatten().chain(&self.reactions)
    }

    /// The characteristic that it rolls `skill` with outside an attack. A form changes Lightsaber's.
    #[inline]
    pub fn characteristic_for(&self, skill: Skill) -> Characteristic {
        let saber = || self.weapons.iter().find(|weapon| weapon.skill == Skill::Lightsaber);
        let saber = (skill == Skill::Lightsaber).then(saber).flatten();
        saber.map_or(skill.characteristic(), |weapon| weapon.characteristic)
    }

    pub fn is_group_skill(&self, skill: Skill) -> bool {
        self.pooled && self.skills[skill as usize] > 0
    }

    /// Its ranks in `skill`, given its group's.
    #[inline]
    pub fn ranks(&self, skill: Skill, group_ranks: u8) -> u8 {
        self.skills[skill as usize] * if self.pooled { group_ranks } else { 1 }
    }

    /// The difficulty that Cumbersome and Unwieldy add for these `characteristics`.
    pub fn handling(&self, weapon: &WeaponSheet, characteristics: &[u8; 6]) -> u8 {
        let cumbersome = weapon.rating(Quality::Cumbersome);
        let cumbersome =
            cumbersome.saturating_sub(self.traits[Trait::Burly]).max(cumbersome.min(1));
        let lacking = |needed: u8, which: Characteristic| {
            needed.saturating_sub(characteristics[which as usize])
        };
        let both = lacking(cumbersome, Characteristic::Brawn)
            .saturating_add(lacking(weapon.rating(Quality::Unwieldy), Characteristic::Agility));
        both.min(Dice::MOST)
    }
}

/// How hard it is for one combatant to get about.
#[derive(Clone, Copy, Debug, Default)]
pub struct Movement {
    /// The manoeuvres that it spends on what would be one in the open.
    pub manoeuvres: u8,
    /// Whether moving also takes its action and a check.
    pub climbs: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum InitiativeRoll {
    /// The scenario says which side goes first: this stands for its successes.
    Placed(i16),
    /// A check that talents may add to.
    WithTalents(Skill),
    /// A check with just these dice, unless it comes to the fight hurt or late.
    Plain(Skill, Dice),
}

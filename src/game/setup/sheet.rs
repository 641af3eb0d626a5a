//! All that is fixed about one combatant or minion group.

use std::ops::Deref;

use super::mode::Mode;
use super::stats::Stats;
use super::weapon::WeaponSheet;
use crate::dice::Dice;
use crate::game::set::{Id, Set};
use crate::game::talents::effect::{Effect, Traits};
use crate::model::{MedicalKit, Seat, Start};
use crate::players::orders::Orders;
use crate::rules::talent::{Gain, When};
use crate::rules::{Characteristic, Kind, Quality, RangeBand, Skill};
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
    /// The allies who would make much more of a Destiny Point.
    pub better_shots: Set,
    pub movement: Movement,
    pub initiative: InitiativeRoll,
    pub orders: Orders,
    pub characteristics: [u8; 6],
    pub skills: [u8; Skill::ALL.len()],
    /// Defence from armour and the like, of which only the best source counts.
    pub provided: [u8; 2],
    /// Defence from talents, which adds on top.
    pub increase: [u8; 2],
    pub traits: Traits,
    /// Talents that are not folded into `modes`, by when they work.
    pub effects: [Vec<Effect>; When::ALL.len()],
    pub force_dice: u8,
    pub modes: Vec<Mode>,
    pub stimpacks: u8,
    pub repair_patches: u8,
    pub reloads: u8,
    pub medical_kit: MedicalKit,
    pub start: Start,
    /// Whether it has more to think about on its turn than attacking.
    pub has_other_options: bool,
    /// Whether it is on foot and has a mind of its own, so that it follows scripts.
    pub scripted: bool,
    /// Whether any weapon it carries has Defensive or Deflection.
    pub shielded: bool,
    /// A rough measure of its best weapon in its hands.
    pub strength: i32,
    /// Whether that is for melee.
    pub brawler: bool,
    /// The furthest that its weapons reach, grenades aside.
    pub reach: RangeBand,
    /// The gap within which it looks for a target first, and whether it shoots from there.
    pub search_gap: u8,
    pub shoots: bool,
    /// Whether any weapon it carries has Blast.
    pub blasts: bool,
    /// Whether it carries stimpacks or patches, or is trained to treat wounds.
    pub healer: bool,
    /// Whether it heals at some other point than half the threshold.
    pub heals_early: bool,
    /// Whether it has a better use for a Destiny Point than an upgrade.
    pub saves_destiny: bool,
    /// The strain that it does not spend on anything but staying up.
    pub strain_reserve: i32,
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

    pub fn all_effects(&self) -> impl Iterator<Item = &Effect> {
        self.effects.iter().flatten()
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
        let cumbersome = cumbersome.saturating_sub(self.traits[Gain::Burly]).max(cumbersome.min(1));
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

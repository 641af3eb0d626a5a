//! A stat block: one character or one minion.

use std::collections::BTreeMap;

use super::{Arc, ItemDamage, Ranked};
use crate::rules::switches::OnOff;
use crate::rules::talent::{self, Definition, Standing};
use crate::rules::{Characteristic, Kind, Quality, RangeBand, Skill, Switches};
use crate::text::{Word, words};

/// A weapon's base damage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Damage {
    Final(u8),
    PlusBrawn(u8),
}

impl Damage {
    pub fn base(self, brawn: u8) -> u8 {
        match self {
            Self::Final(damage) => damage,
            Self::PlusBrawn(bonus) => bonus.saturating_add(brawn),
        }
    }
}

/// A weapon, carried or mounted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weapon {
    pub name: String,
    pub skill: Skill,
    /// Rolled in place of the skill's own, as in "Lightsaber (Willpower)".
    pub characteristic: Option<Characteristic>,
    pub damage: Damage,
    /// Without one, the weapon never causes a critical injury by Advantage or Triumph.
    pub crit: Option<u8>,
    pub range: RangeBand,
    /// Repeats of one quality add up.
    pub qualities: Vec<Ranked>,
    /// Grenades or loads carried; on a vehicle, like mounts.
    pub count: u8,
    /// On a vehicle. None given means all.
    pub arcs: Vec<Arc>,
    /// The damage that it starts with.
    pub damaged: Option<ItemDamage>,
}

impl Weapon {
    /// The total rating of `quality`: 0 without it.
    pub fn rating(&self, quality: Quality) -> u8 {
        let listed = self.qualities.iter().filter(|q| Quality::parse(&q.name) == Some(quality));
        listed.fold(0, |sum, q| sum.saturating_add(q.ranks()))
    }

    /// The qualities that are not played.
    pub fn unmodelled(&self) -> impl Iterator<Item = String> {
        let names = self.qualities.iter().map(|quality| &quality.name);
        names.filter(|name| Quality::is_unmodelled(name)).cloned()
    }
}

words! {
    /// What a character has for medical checks.
    #[derive(Default)]
    pub enum MedicalKit {
        #[default]
        None = "none",
        Kit = "kit" | "emergency medpac",
        Medpac = "medpac",
    }
}

/// A stat block. Soak, thresholds and defence are final, as on a sheet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Profile {
    pub name: String,
    pub kind: Kind,
    /// Indexed by [`Characteristic`].
    pub characteristics: [u8; 6],
    pub soak: u8,
    /// For a minion, of one member.
    pub wounds: u16,
    pub strain: Option<u16>,
    /// For a rival: it keeps strain apart from wounds, whatever other rivals do.
    pub strain_track: bool,
    pub melee_defense: u8,
    pub ranged_defense: u8,
    /// A "Silhouette N" among the talents takes its place.
    pub silhouette: u8,
    pub stimpacks: u8,
    pub repair_patches: u8,
    /// Spare power packs for a weapon that a Despair empties.
    pub reloads: u8,
    pub medical_kit: MedicalKit,
    /// For a minion, being listed makes a group skill and the rank is not read.
    pub skills: BTreeMap<Skill, u8>,
    /// Abilities and Force powers too. Repeats of one talent add up.
    pub talents: Vec<Ranked>,
    pub weapons: Vec<Weapon>,
    /// Primary and secondary, by name: a pair that may attack together. One name may stand twice.
    pub two_weapons: Option<[String; 2]>,
    /// What its source listed and could not be read, such as a weapon without numbers.
    pub unresolved: Vec<String>,
    /// Its faction, places and role, in any words. They change no fight.
    pub tags: Vec<String>,
}

impl Default for Profile {
    fn default() -> Self {
        Self {
            name: String::new(),
            kind: Kind::Pc,
            characteristics: [2; 6],
            soak: 0,
            wounds: 0,
            strain: None,
            strain_track: false,
            melee_defense: 0,
            ranged_defense: 0,
            silhouette: 1,
            stimpacks: 0,
            repair_patches: 0,
            reloads: 0,
            medical_kit: MedicalKit::None,
            skills: BTreeMap::new(),
            talents: Vec::new(),
            weapons: Vec::new(),
            two_weapons: None,
            unresolved: Vec::new(),
            tags: Vec::new(),
        }
    }
}

impl Profile {
    pub fn characteristic(&self, which: Characteristic) -> u8 {
        self.characteristics[which as usize]
    }

    /// Whether strain is kept apart from wounds.
    pub fn tracks_strain(&self, rules: &Switches) -> bool {
        match self.kind {
            Kind::Pc | Kind::Nemesis => true,
            Kind::Rival => self.strain_track || rules.rival_strain == OnOff::On,
            Kind::Minion => false,
        }
    }

    /// What might matter in a fight and is not played, given the scenario's `own` talents.
    pub fn unmodelled(&self, own: &[Definition]) -> Vec<String> {
        let talents = self.talents.iter().map(|talent| &talent.name);
        let names: std::collections::BTreeSet<String> = talents
            .filter(|name| talent::standing(name, own) == Standing::Unmodelled)
            .chain(&self.unresolved)
            .cloned()
            .chain(self.weapons.iter().flat_map(Weapon::unmodelled))
            .collect();
        names.into_iter().collect()
    }
}

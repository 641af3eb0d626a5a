//! What a source says, copied field by field and not yet checked or respelt.

use super::figure::Stated;
use super::log::Log;
use super::mods::Attachment;
use crate::model::{Damage, ItemDamage, Weapon};
use crate::rules::{Characteristic, Scale};
use crate::text::{Word, same};

/// One record of a file.
#[derive(Clone, Debug)]
pub struct Draft {
    pub name: String,
    pub line: Option<usize>,
    pub body: Body,
    /// What the source files it under.
    pub tags: Vec<String>,
    pub log: Log,
}

#[derive(Clone, Debug)]
pub enum Body {
    Character(Box<CharacterDraft>),
    Vehicle(Box<VehicleDraft>),
    /// The log says why.
    Unreadable,
}

impl Draft {
    pub fn new(name: impl Into<String>, body: impl Into<Body>, log: Log) -> Self {
        Self { name: name.into(), line: None, body: body.into(), tags: Vec::new(), log }
    }

    pub fn unreadable(name: impl Into<String>, why: impl Into<String>) -> Self {
        Self::new(name, Body::Unreadable, Log { faults: vec![why.into()], ..Log::default() })
    }

    pub fn at(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    pub fn tagged(self, tags: impl IntoIterator<Item = String>) -> Self {
        Self { tags: tags.into_iter().collect(), ..self }
    }
}

impl From<CharacterDraft> for Body {
    fn from(character: CharacterDraft) -> Self {
        Self::Character(Box::new(character))
    }
}

impl From<VehicleDraft> for Body {
    fn from(vehicle: VehicleDraft) -> Self {
        Self::Vehicle(Box::new(vehicle))
    }
}

/// What is known of where a character's defence comes from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DefenceBasis {
    /// A printed total. Any armour is named in the gear.
    #[default]
    Printed,
    /// A total, for someone who may wear armour that is not listed.
    ArmourUnknown,
    /// A total, of which armour gives this much.
    Armour(i32),
    /// Totals of which this much, melee and ranged, is known to come from elsewhere.
    Accounted([i32; 2]),
    /// Known to hold nothing from weapons.
    WithoutWeapons,
}

#[derive(Clone, Debug, Default)]
pub struct CharacterDraft {
    pub kind: String,
    pub species: String,
    /// Indexed by [`Characteristic`].
    pub characteristics: [Stated; 6],
    pub soak: Stated,
    pub wounds: Stated,
    pub strain: Stated,
    pub melee_defence: Stated,
    pub ranged_defence: Stated,
    pub defence_basis: DefenceBasis,
    /// Where the source keeps it as a figure and not as a talent.
    pub force_rating: Stated,
    pub silhouette: Stated,
    pub size: Stated,
    pub count: Stated,
    pub skills: Vec<SkillDraft>,
    pub talents: Vec<TalentDraft>,
    pub weapons: Vec<WeaponDraft>,
    /// Each a thing or a list of things, perhaps with a number: "2 stimpacks, comlink".
    pub gear: Vec<String>,
}

impl CharacterDraft {
    /// A characteristic, or zero if it is missing.
    pub fn characteristic(&self, which: Characteristic) -> i32 {
        self.characteristics[which as usize].or_zero()
    }

    /// Adds `count` of a piece of gear; one if there is no count.
    pub fn carry(&mut self, name: &str, count: &Stated) {
        match count.value() {
            Some(0) => {}
            Some(count @ 2..) => self.gear.push(format!("{count}x {name}")),
            Some(_) => self.gear.push(format!("1 {name}")),
            None => self.gear.push(name.into()),
        }
    }
}

/// One figure for each characteristic, in order.
pub fn characteristics(mut figure: impl FnMut(Characteristic) -> Stated) -> [Stated; 6] {
    std::array::from_fn(|index| figure(Characteristic::ALL[index]))
}

#[derive(Clone, Debug, Default)]
pub struct SkillDraft {
    pub name: String,
    /// Missing for a minion's group skill.
    pub rank: Stated,
    /// What it is rolled with, if the source says.
    pub characteristic: Option<Characteristic>,
}

impl SkillDraft {
    pub fn new(name: impl Into<String>, rank: Stated) -> Self {
        Self { name: name.into(), rank, characteristic: None }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TalentDraft {
    /// With its rank, if it has one.
    pub name: String,
    pub description: String,
    /// What the source calls it, if that is not its name.
    pub renamed: Option<String>,
}

impl TalentDraft {
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    pub fn ranked(name: &str, rank: Option<i32>) -> Self {
        Self::new(rank.map_or_else(|| name.into(), |rank| format!("{name} {rank}")))
    }

    /// Whether this is the talent `name`, at any rank.
    pub fn is(&self, name: &str) -> bool {
        same(super::prose::trailing_number(&self.name).0, name)
    }

    pub fn force_power(name: &str) -> Self {
        Self::new(format!("Force Power: {name}"))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct QualityDraft {
    /// With its rating, if `rating` is not given.
    pub name: String,
    pub rating: Option<i32>,
}

impl QualityDraft {
    pub fn new(name: impl Into<String>, rating: Option<i32>) -> Self {
        Self { name: name.into(), rating }
    }
}

/// A weapon. One with only a name is looked up.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct WeaponDraft {
    pub name: String,
    pub skill: String,
    pub damage: Stated,
    pub crit: Stated,
    pub range: String,
    /// Repeats add up.
    pub qualities: Vec<QualityDraft>,
    pub count: Stated,
    /// In words: "Forward and port".
    pub arcs: String,
    /// The scale of its damage and range, if the source says.
    pub scale: Option<Scale>,
    /// Rules that the source gives only in words.
    pub rules: Vec<String>,
    pub damaged: Option<ItemDamage>,
    /// The attacks that it has ammunition for, if the source counts them.
    pub shots: Option<i32>,
    /// Its damage is known to be its own, with nothing from its wielder's talents.
    pub own_damage: bool,
    /// The source lists it because another item has it.
    pub innate: bool,
    /// What a hilt adds to the damage that its crystal sets.
    pub crystal_damage: i32,
    /// What it and its attachments do for whoever has it.
    pub for_bearer: Vec<Attachment>,
    pub log: Log,
}

impl WeaponDraft {
    pub fn named(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// One of the built-in weapons.
    pub fn standard(weapon: Weapon, scale: Option<Scale>) -> Self {
        let qualities = weapon.qualities.into_iter();
        Self {
            skill: weapon.skill.name().into(),
            damage: match weapon.damage {
                Damage::Final(damage) => Stated::Number(damage.into()),
                Damage::PlusBrawn(bonus) => Stated::Plus(bonus.into()),
            },
            crit: weapon.crit.map_or(Stated::Dash, |crit| Stated::Number(crit.into())),
            range: weapon.range.name().into(),
            qualities: qualities
                .map(|q| QualityDraft::new(q.name, q.rank.map(i32::from)))
                .collect(),
            scale,
            ..Self::named(weapon.name)
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct VehicleDraft {
    pub silhouette: Stated,
    pub speed: Stated,
    pub handling: Stated,
    pub armour: Stated,
    pub hull: Stated,
    pub system_strain: Stated,
    /// Indexed by [`crate::model::Arc`].
    pub defence: [Stated; 4],
    pub weapons: Vec<WeaponDraft>,
    pub starship: Option<bool>,
    /// Words such as "Landspeeder", which tell where `starship` does not.
    pub class: String,
}

//! What a roster's columns are, by their usual names.

use crate::import::clean::skills;
use crate::import::formats::stat_block::Label;
use crate::model::Arc;
use crate::rules::Skill;
use crate::text::fold;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Column {
    Name,
    Kind,
    Species,
    Size,
    Count,
    Figure(Label),
    Zone(Arc),
    Skills,
    /// Ranks in one skill.
    Skill(Skill),
    Talents,
    /// A number of ranks or of things, which the column's name is the name of.
    Ranks(&'static str),
    Supply(&'static str),
    Gear,
    Weapons,
    Weapon(Part),
}

/// A column about the weapon that is named to its left, or in a weapon table about the row's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Skill,
    Damage,
    Crit,
    Range,
    Qualities,
    Key,
}

const NAMES: [(Column, &[&str]); 25] = [
    (
        Column::Name,
        &[
            "name",
            "character",
            "charactername",
            "npc",
            "npcname",
            "pc",
            "pcname",
            "adversaryname",
            "vehicle",
            "ship",
        ],
    ),
    (Column::Kind, &["kind", "type", "npctype", "adversarytype", "tier"]),
    (Column::Species, &["species", "race"]),
    (Column::Size, &["size", "groupsize", "group", "minions", "members"]),
    (Column::Count, &["count", "copies", "number", "quantity", "qty", "groups"]),
    (Column::Zone(Arc::Fore), &["fore", "foredefense", "defensefore", "deffore"]),
    (Column::Zone(Arc::Aft), &["aft", "aftdefense", "defenseaft", "defaft"]),
    (Column::Zone(Arc::Port), &["port", "portdefense", "defenseport", "defport"]),
    (
        Column::Zone(Arc::Starboard),
        &["starboard", "starboarddefense", "defensestarboard", "defstarboard"],
    ),
    (Column::Skills, &["skills", "groupskills", "skillsgrouponly"]),
    (
        Column::Talents,
        &[
            "talents",
            "talent",
            "abilities",
            "ability",
            "talentsabilities",
            "talentsandabilities",
            "specialabilities",
        ],
    ),
    (Column::Ranks("Adversary"), &["adversary"]),
    (Column::Ranks("Force Rating"), &["forcerating", "fr"]),
    (Column::Supply("stimpacks"), &["stimpacks", "stimpack", "stimpaks", "stims"]),
    (Column::Supply("repair patches"), &["repairpatches"]),
    (Column::Supply("reloads"), &["reloads", "extrareloads"]),
    (Column::Gear, &["gear", "equipment", "items", "inventory"]),
    (
        Column::Weapons,
        &[
            "weapons",
            "weapon",
            "weaponname",
            "attacks",
            "attack",
            "primaryweapon",
            "secondaryweapon",
        ],
    ),
    (Column::Weapon(Part::Skill), &["skill"]),
    (Column::Weapon(Part::Damage), &["damage", "dam", "dmg"]),
    (Column::Weapon(Part::Crit), &["crit", "critical", "critrating", "criticalrating"]),
    (Column::Weapon(Part::Range), &["range"]),
    (Column::Weapon(Part::Qualities), &["qualities", "quality"]),
    (Column::Weapon(Part::Qualities), &["special"]),
    (Column::Weapon(Part::Key), &["key"]),
];

impl Column {
    /// The column with this heading. "Weapon 2" and "Weapon 2 Damage" are read without the number.
    pub fn headed(heading: &str) -> Option<Self> {
        if heading.len() > 60 {
            return None;
        }
        let name = fold(heading).replace(|c: char| c.is_ascii_digit(), "");
        let listed =
            |name: &str| NAMES.iter().find(|(_, names)| names.contains(&name)).map(|found| found.0);
        let of_weapon =
            || listed(name.strip_prefix("weapon")?).filter(|c| matches!(c, Self::Weapon(_)));
        let without_remark = || Self::headed(heading.split_once(['(', '['])?.0);
        listed(&name)
            .or_else(|| Label::spelt(&name).map(Self::Figure))
            .or_else(of_weapon)
            .or_else(|| skills::exact(heading).map(|(skill, _)| Self::Skill(skill)))
            .or_else(without_remark)
    }

    /// Whether a roster may have several such columns.
    pub fn may_repeat(self) -> bool {
        matches!(self, Self::Skills | Self::Talents | Self::Gear | Self::Weapons | Self::Weapon(_))
    }
}

//! What a roster's columns are, by their usual names.

use crate::import::clean::{qualities, skills};
use crate::import::formats::stat_block::{Detail, Label, TableColumn, WeaponPart};
use crate::model::Arc;
use crate::rules::{Skill, spelling};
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
    /// About the weapon that is named to its left, or in a weapon table about the row's.
    Weapon(WeaponPart),
    /// The rating of the quality that the column is named after, on that weapon.
    Quality,
    /// What OggDude's files call that weapon.
    Key,
    /// The rank of the talent that the column is named after.
    Talent,
    Notes,
    /// Changes no fight.
    Harmless,
}

const NAMES: [(Column, &[&str]); 19] = [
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
    (Column::Key, &["key"]),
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
        let as_in_text = |heading: &str| match TableColumn::headed(heading) {
            TableColumn::Weapon(part) => Some(Self::Weapon(part)),
            TableColumn::Notes => Some(Self::Notes),
            TableColumn::OtherNumber | TableColumn::OtherText => Some(Self::Harmless),
            _ => None,
        };
        let is_harmless =
            matches!(Detail::labelled(heading), Some(Detail::OfPlayer | Detail::Harmless));
        let without_remark = || Self::headed(heading.split_once(['(', '['])?.0);
        listed(&name)
            .or_else(|| Label::spelt(&name).map(Self::Figure))
            .or_else(|| as_in_text(name.strip_prefix("weapon").unwrap_or(&name)))
            .or_else(|| skills::exact(heading).map(|(skill, _)| Self::Skill(skill)))
            .or_else(|| qualities::exact(heading).map(|_| Self::Quality))
            .or_else(|| spelling::is_known(heading).then_some(Self::Talent))
            .or_else(|| is_harmless.then_some(Self::Harmless))
            .or_else(without_remark)
    }

    /// Whether it is about a weapon that another column names.
    pub fn is_of_weapon(self) -> bool {
        matches!(self, Self::Weapon(_) | Self::Quality | Self::Key)
    }

    /// Whether a roster may have several such columns.
    pub fn may_repeat(self) -> bool {
        self.is_of_weapon()
            || matches!(
                self,
                Self::Skills
                    | Self::Talents
                    | Self::Talent
                    | Self::Gear
                    | Self::Weapons
                    | Self::Notes
                    | Self::Harmless
            )
    }
}

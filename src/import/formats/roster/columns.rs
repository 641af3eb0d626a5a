//! What a roster's columns are, by their usual names.

use crate::import::clean::{qualities, skills};
use crate::import::formats::stat_block::{Detail, Label, TableColumn, WeaponPart};
use crate::model::Arc;
use crate::rules::{Skill, spelling};
use crate::text::fold;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RosterColumn {
    Name,
    Kind,
    Species,
    Tags,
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

const NAMES: [(RosterColumn, &[&str]); 20] = [
    (
        RosterColumn::Name,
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
    (RosterColumn::Kind, &["kind", "type", "npctype", "adversarytype", "tier"]),
    (RosterColumn::Species, &["species", "race"]),
    (RosterColumn::Tags, &["tags", "tag"]),
    (RosterColumn::Size, &["size", "groupsize", "group", "minions", "members"]),
    (RosterColumn::Count, &["count", "copies", "number", "quantity", "qty", "groups"]),
    (RosterColumn::Zone(Arc::Fore), &["fore", "foredefense", "defensefore", "deffore"]),
    (RosterColumn::Zone(Arc::Aft), &["aft", "aftdefense", "defenseaft", "defaft"]),
    (RosterColumn::Zone(Arc::Port), &["port", "portdefense", "defenseport", "defport"]),
    (
        RosterColumn::Zone(Arc::Starboard),
        &["starboard", "starboarddefense", "defensestarboard", "defstarboard"],
    ),
    (RosterColumn::Skills, &["skills", "groupskills", "skillsgrouponly"]),
    (
        RosterColumn::Talents,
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
    (RosterColumn::Ranks("Adversary"), &["adversary"]),
    (RosterColumn::Ranks("Force Rating"), &["forcerating", "fr"]),
    (RosterColumn::Supply("stimpacks"), &["stimpacks", "stimpack", "stimpaks", "stims"]),
    (RosterColumn::Supply("repair patches"), &["repairpatches"]),
    (RosterColumn::Supply("reloads"), &["reloads", "extrareloads"]),
    (RosterColumn::Gear, &["gear", "equipment", "items", "inventory"]),
    (
        RosterColumn::Weapons,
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
    (RosterColumn::Key, &["key"]),
];

impl RosterColumn {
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

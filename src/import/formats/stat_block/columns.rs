//! What the columns of a table in pasted text are, by their usual names and by what they hold.

use super::headings::Heading;
use super::lists;
use super::lists::tick;
use crate::import::clean::{qualities, skills};
use crate::import::draft::{QualityDraft, WeaponDraft};
use crate::import::figure::Stated;
use crate::import::prose;
use crate::model::Ranked;
use crate::rules::{Characteristic, RangeBand};
use crate::text::{Word, fold};

/// A column about a weapon, in a roster too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WeaponPart {
    Skill,
    Damage,
    Crit,
    Range,
    Qualities,
    Arcs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Column {
    /// The names of what is listed, and what that is if the heading says.
    Name(Option<Heading>),
    Rank,
    /// Wounds or strain suffered so far.
    Current,
    Count,
    Weapon(WeaponPart),
    Characteristic,
    Pool,
    /// Whether the character has it at hand.
    Carried,
    Worn,
    Soak,
    Defence,
    Attachments,
    Notes,
    /// These change no fight.
    OtherNumber,
    OtherTick,
    Activation,
    OtherText,
    Unknown,
}

const NAMES: [(Column, &[&str]); 27] = [
    (Column::Name(None), &["name"]),
    (Column::Name(Some(Heading::SomeSkills)), &["skillname"]),
    (
        Column::Name(Some(Heading::Talents)),
        &["talent", "talentname", "ability", "abilityname", "talentability"],
    ),
    (Column::Name(Some(Heading::ForcePowers)), &["power", "forcepower", "powername"]),
    (Column::Name(Some(Heading::Weapons)), &["weaponname", "attack"]),
    (Column::Name(Some(Heading::Figures)), &["characteristic", "attribute", "stat", "vital"]),
    (Column::Name(Some(Heading::Equipment)), &["item", "itemname"]),
    (
        Column::Rank,
        &[
            "rank",
            "ranks",
            "level",
            "rating",
            "value",
            "score",
            "threshold",
            "total",
            "max",
            "group",
        ],
    ),
    (Column::Current, &["current"]),
    (Column::Count, &["qty", "quantity", "count", "number", "no", "amount"]),
    (Column::Weapon(WeaponPart::Skill), &["skill", "skillused"]),
    (Column::Weapon(WeaponPart::Damage), &["damage", "dam", "dmg", "basedamage"]),
    (Column::Weapon(WeaponPart::Crit), &["crit", "critical", "critrating", "criticalrating"]),
    (Column::Weapon(WeaponPart::Range), &["range", "rng"]),
    (
        Column::Weapon(WeaponPart::Qualities),
        &["qualities", "quality", "special", "specials", "specialqualities", "properties"],
    ),
    (Column::Weapon(WeaponPart::Arcs), &["arc", "arcs", "firearc", "firearcs", "firingarc"]),
    (Column::Characteristic, &["char", "attr", "linkedcharacteristic"]),
    (Column::Pool, &["pool", "dice", "dicepool", "basepool"]),
    (Column::Carried, &["carry", "carried", "held", "purchased", "owned"]),
    (Column::Worn, &["equip", "equipped", "worn"]),
    (Column::Soak, &["soak"]),
    (
        Column::Defence,
        &["defense", "def", "mdef", "rdef", "meleedefense", "rangeddefense", "mrdef", "mrdefense"],
    ),
    (Column::Attachments, &["attachments", "attachment", "mods", "modifications", "upgrades"]),
    (
        Column::Notes,
        &[
            "notes",
            "note",
            "description",
            "effect",
            "effects",
            "summary",
            "abilitysummary",
            "details",
        ],
    ),
    (
        Column::OtherNumber,
        &[
            "id",
            "enc",
            "encum",
            "encumbrance",
            "hp",
            "hardpoints",
            "price",
            "cost",
            "rarity",
            "page",
            "xp",
            "xpcost",
            "tier",
            "weight",
        ],
    ),
    (Column::OtherTick, &["career", "careerskill", "ranked", "restricted"]),
    (
        Column::OtherText,
        &[
            "type",
            "category",
            "source",
            "book",
            "bookpage",
            "acquisition",
            "specialization",
            "tree",
            "location",
        ],
    ),
];

const ACTIVATIONS: [&str; 8] =
    ["passive", "active", "action", "maneuver", "incidental", "out", "na", ""];

impl Column {
    pub fn headed(heading: &str) -> Self {
        if heading.len() > 60 {
            return Self::Unknown;
        }
        let name = fold(heading);
        let listed = NAMES.iter().find(|(_, names)| names.contains(&name.as_str()));
        let section = || Heading::named(heading).filter(|&it| it != Heading::Story);
        match (listed, heading.split_once(['(', '['])) {
            _ if heading.trim() == "#" => Self::Count,
            _ if name == "activation" => Self::Activation,
            (Some(&(column, _)), _) => column,
            _ if section().is_some() => Self::Name(section()),
            (None, Some((without_remark, _))) => Self::headed(without_remark),
            (None, None) => Self::Unknown,
        }
    }

    /// Whether `cell` could be in this column; nothing where any text could.
    pub fn accepts(self, cell: &str) -> Option<bool> {
        let is_figure = || match Stated::parse(cell) {
            Stated::Unreadable(_) => false,
            Stated::Plus(_) => self == Self::Weapon(WeaponPart::Damage) || cell.starts_with('+'),
            _ => true,
        };
        let is_tally = || cell.split('/').all(prose::is_digits);
        Some(match self {
            Self::Weapon(WeaponPart::Skill) => skills::exact(cell).is_some(),
            Self::Weapon(WeaponPart::Range) => RangeBand::parse(cell).is_some(),
            Self::Weapon(WeaponPart::Qualities) => {
                prose::is_none(cell)
                    || Ranked::split(cell).into_iter().any(|it| qualities::exact(it).is_some())
            }
            Self::Weapon(WeaponPart::Damage | WeaponPart::Crit)
            | Self::Rank
            | Self::Current
            | Self::Count
            | Self::Soak => is_figure(),
            Self::Defence | Self::OtherNumber => is_figure() || is_tally(),
            Self::Characteristic => Characteristic::parse(cell).is_some(),
            Self::Pool => lists::is_pool(cell),
            Self::Carried | Self::Worn | Self::OtherTick => tick(cell).is_some(),
            Self::Activation => {
                cell.split(' ').count() <= 4
                    && cell.split(' ').all(|word| {
                        ACTIVATIONS.iter().chain(&["of", "turn"]).any(|it| *it == fold(word))
                    })
            }
            Self::Name(_)
            | Self::Weapon(WeaponPart::Arcs)
            | Self::Attachments
            | Self::Notes
            | Self::OtherText
            | Self::Unknown => return None,
        })
    }
}

impl WeaponPart {
    pub fn set(self, weapon: &mut WeaponDraft, cell: &str) {
        match self {
            Self::Skill => weapon.skill = first_skill(cell, weapon),
            Self::Damage => weapon.damage = figure(cell, weapon),
            Self::Crit => weapon.crit = figure(cell, weapon),
            Self::Range => weapon.range = cell.into(),
            Self::Arcs => weapon.arcs = cell.into(),
            Self::Qualities => add_qualities(weapon, cell, true),
        }
    }
}

/// A weapon that either of two skills may fire is given the first: "Ranged (L/H)".
fn first_skill(cell: &str, weapon: &mut WeaponDraft) -> String {
    let whole = |short: &str| match fold(short).as_str() {
        "rangedl" | "rl" => "Ranged (Light)".to_owned(),
        "rangedh" | "rh" => "Ranged (Heavy)".to_owned(),
        _ => short.to_owned(),
    };
    let first = cell.split_once('/').or(cell.split_once(" or ")).map(|(first, _)| whole(first));
    match first.and_then(|first| skills::exact(&first)).filter(|_| skills::exact(cell).is_none()) {
        Some((skill, _)) => {
            weapon.log.guessed(format!(
                "{}: \"{}\" is read as {skill}",
                weapon.name,
                prose::shorten(cell)
            ));
            skill.name().into()
        }
        None => whole(cell),
    }
}

/// A figure, which may be followed by how it is made up, "5 (Brawn+2)", or by when it differs.
fn figure(cell: &str, weapon: &mut WeaponDraft) -> Stated {
    let Some((figure, remark, "")) = prose::bracket(cell).filter(|it| !it.0.is_empty()) else {
        return Stated::parse(cell);
    };
    if matches!(Stated::parse(remark), Stated::Unreadable(_)) {
        weapon.rules.push(format!("damage or crit {cell}"));
    }
    Stated::parse(figure)
}

/// Adds the qualities in `cell`, and the rest as rules in words. A short name that is not known is
/// a quality only in a list of qualities.
pub fn add_qualities(weapon: &mut WeaponDraft, cell: &str, mut is_list: bool) {
    for sentence in prose::split_outside(cell, &['.', '\n']) {
        let (label, text) = sentence.split_once(':').unwrap_or(("", sentence));
        let labelled = Column::headed(label);
        let text = if labelled == Column::Unknown { sentence } else { text };
        is_list = labelled == Column::Weapon(WeaponPart::Qualities)
            || is_list && labelled == Column::Unknown;
        let mut words = Vec::new();
        for entry in Ranked::entries(text) {
            let is_known =
                Ranked::split(entry).into_iter().all(|it| qualities::exact(it).is_some());
            let is_short = entry.split(' ').count() <= super::equipment::LONGEST_QUALITY;
            if is_known || is_list && is_short && words.is_empty() {
                weapon.qualities.push(QualityDraft::new(entry, None));
            } else {
                words.push(entry);
            }
        }
        if labelled == Column::Attachments {
            words.iter().for_each(|attachment| super::gear::attachment(weapon, attachment));
        } else if !words.is_empty() {
            weapon.rules.push(words.join(", "));
        }
    }
}

//! Each format on small files written for the purpose.

mod attachments;
mod blocks;
mod cases;
mod damage;
mod effects;
mod fields;
mod foundry;
mod json;
mod names;
mod oggdude;
mod pitfalls;
mod ranks;
mod roster;
mod sheets;
mod state;
mod tags;

use serde_json::{Value, json};

use super::{Described, File, Import, Reading, read};
use crate::model::{Profile, Vehicle};

const ADVERSARIES: &str = include_str!("fixtures/adversaries.json");
const BLOCKS: &str = include_str!("fixtures/blocks.txt");
const CHARACTER: &str = include_str!("fixtures/character.xml");
const FOUNDRY: &str = include_str!("fixtures/foundry.json");
const GENESYS: &str = include_str!("fixtures/genesys.json");
const HYPERDRIVE: &str = include_str!("fixtures/hyperdrive.json");
const SHIP: &str = include_str!("fixtures/ship.xml");
const WEAPONS: &str = include_str!("fixtures/weapons.xml");

/// A data set with the keys that the files in `cases` refer to, and a few more.
const TABLES: [&str; 3] = [
    include_str!("fixtures/arms.xml"),
    include_str!("fixtures/armour.xml"),
    include_str!("fixtures/attachments.xml"),
];

const EVERY_FORMAT: [&str; 8] =
    [ADVERSARIES, BLOCKS, CHARACTER, FOUNDRY, GENESYS, HYPERDRIVE, SHIP, super::ROSTER_TEMPLATE];

fn import(texts: &[&str]) -> Import {
    let files = texts.iter().enumerate().map(|(n, text)| File::new(format!("file{n}"), *text));
    read(&files.collect::<Vec<_>>())
}

/// The records of files in which nothing fails.
#[track_caller]
fn records(texts: &[&str]) -> Vec<Reading> {
    let import = import(texts);
    assert_eq!(import.failures, []);
    import.records
}

#[track_caller]
fn only(texts: &[&str]) -> Reading {
    let [record] = records(texts).try_into().expect("one record");
    record
}

/// The one record of a file that is read with [`TABLES`].
#[track_caller]
fn with_tables(text: &str) -> Reading {
    only(&[&[text], &TABLES[..]].concat())
}

/// The message of the one failure.
#[track_caller]
fn failure(text: &str) -> String {
    let [failure] = import(&[text]).failures.try_into().expect("one failure");
    failure.problem.message
}

impl Reading {
    fn profile(&self) -> &Profile {
        let Described::Character(profile) = &self.subject else { panic!("it is a vehicle") };
        profile
    }

    fn vehicle(&self) -> &Vehicle {
        let Described::Vehicle(vehicle) = &self.subject else { panic!("it is a character") };
        vehicle
    }

    /// Soak, wounds, strain or 0, melee defence and ranged defence.
    fn figures(&self) -> [u16; 5] {
        let it = self.profile();
        let strain = it.strain.unwrap_or(0);
        [it.soak.into(), it.wounds, strain, it.melee_defense.into(), it.ranged_defense.into()]
    }

    fn skills(&self) -> String {
        joined(self.profile().skills.iter().map(|(skill, rank)| format!("{skill} {rank}")))
    }

    fn talents(&self) -> String {
        joined(&self.profile().talents)
    }

    /// Each as "name: skill damage/crit range xcount [qualities]", with Brawn in the damage.
    fn weapons(&self) -> Vec<String> {
        let (weapons, brawn) = match &self.subject {
            Described::Character(profile) => (&profile.weapons, profile.characteristics[0]),
            Described::Vehicle(vehicle) => (&vehicle.weapons, 0),
        };
        let describe = |it: &crate::model::Weapon| {
            let (damage, crit) = (it.damage.base(brawn), it.crit.unwrap_or(0));
            let count = if it.count > 1 { format!(" x{}", it.count) } else { String::new() };
            let qualities = joined(&it.qualities);
            format!("{}: {} {damage}/{crit} {}{count} [{qualities}]", it.name, it.skill, it.range)
        };
        weapons.iter().map(describe).collect()
    }

    /// Whether a note that `run` shows, or one that makes its verdict provisional, was made.
    fn warns(&self) -> bool {
        self.notes.iter().any(|note| !note.harmless) || !self.unmodelled().is_empty()
    }

    #[track_caller]
    fn says(&self, words: &str) {
        assert!(
            self.notes.iter().any(|note| note.to_string().contains(words)),
            "{:#?}",
            self.notes
        );
    }
}

fn joined(items: impl IntoIterator<Item = impl ToString>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

/// An sw-adversaries rival with Brawn 3, and `more` fields, which replace those of the same name.
fn rival(more: &str) -> String {
    format!(
        r#"[{{"name": "Test", "type": "Rival", "derived": {{"soak": 3, "wounds": 10}},
        "characteristics": {{"Brawn": 3, "Agility": 2, "Intellect": 2, "Cunning": 2,
        "Willpower": 2, "Presence": 2}}, {more}}}]"#
    )
}

/// A Foundry PC with 2 in everything, soak 2 and thresholds of 12.
fn foundry_pc(version: &str, items: Value, effects: Value) -> Value {
    let mut actor: Value = serde_json::from_str(include_str!("cases/fvtt-ammo.json")).unwrap();
    actor["_stats"]["systemVersion"] = version.into();
    (actor["items"], actor["effects"]) = (items, effects);
    actor
}

/// Such a PC of system 2.0.3, with these items.
#[track_caller]
fn carrying(items: Value) -> Reading {
    only(&[&foundry_pc("2.0.3", items, json!([])).to_string()])
}

/// A Foundry pistol of damage 6, crit 3 and medium range, with `more` in its body.
fn pistol(more: Value) -> Value {
    let body = json!({"skill": {"value": "Ranged: Light"}, "damage": {"value": 6},
        "crit": {"value": 3}, "range": {"value": "Medium"}});
    json!({"name": "Pistol", "type": "weapon", "system": merged(body, more)})
}

/// A Hyperdrive PC with the same figures, and `more` fields.
fn hyperdrive_pc(more: Value) -> String {
    let save = serde_json::from_str(include_str!("cases/hyp-species-option.json")).unwrap();
    merged(save, more).to_string()
}

/// An OggDude PC with the same figures, and `lists` of weapons, armour and the like.
fn oggdude_pc(lists: &str) -> String {
    let (figures, _) = include_str!("cases/ogg-sling.xml").split_once("<Weapons>").unwrap();
    format!("{figures}{lists}</Character>")
}

fn merged(mut object: Value, more: Value) -> Value {
    object.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    object
}

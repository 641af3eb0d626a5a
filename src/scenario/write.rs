//! Scenarios, entries and vehicles, written as TOML that reads back the same, or as JSON.

use serde_json::{Map, Value as Json, json};

use super::document::FORMAT;
use super::keys::{Fullness, Keyed, Writing};
use super::path::KeyOwner;
use crate::model::{Entry, Scenario, Vehicle, Weapon};
use crate::rules::{Scale, Side};
use crate::text::Word;

type Table = Map<String, Json>;

/// A `start` with more keys than this has a line for each.
const MOST_INLINE: usize = 3;

const MINIMAL: Writing = Writing { scale: Scale::Personal, detail: Fullness::Minimal };
const FULL: Writing = Writing { detail: Fullness::Defaults, ..MINIMAL };

impl Scenario {
    /// The scenario as one file that refers to no other, and reads back equal.
    pub fn to_toml(&self) -> String {
        let mut text = String::new();
        section(&mut text, "", &self.tables(Fullness::Minimal));
        text
    }

    /// The tables of [`to_toml`](Self::to_toml), as JSON.
    pub(crate) fn tables(&self, detail: Fullness) -> Table {
        let table = |owner| match self.table_of(owner, detail) {
            Json::Object(table) => table,
            _ => Table::new(),
        };
        let list = |count: usize, owner: &dyn Fn(usize) -> KeyOwner| -> Json {
            (0..count).map(|at| Json::from(table(owner(at)))).collect()
        };
        let adversaries = |fight: usize| {
            list(self.encounters[fight].adversaries.len(), &|at| KeyOwner::Adversary(fight, at))
        };
        let mut top = Table::from_iter([("format".into(), json!(FORMAT))]);
        top.extend(table(KeyOwner::Scenario));
        let opposition = match &self.encounters[..] {
            [only] if only.name.is_empty() => {
                top.extend(table(KeyOwner::Encounter(0)));
                ("adversaries".into(), adversaries(0))
            }
            day => {
                let encounters = day.iter().enumerate().map(|(at, encounter)| {
                    let mut fight = Table::from_iter([("name".into(), json!(encounter.name))]);
                    fight.extend(table(KeyOwner::Encounter(at)));
                    fight.insert("adversaries".into(), adversaries(at));
                    Json::from(fight)
                });
                ("encounters".into(), encounters.collect())
            }
        };
        top.extend([("party".into(), list(self.party.len(), &KeyOwner::Party)), opposition]);
        if !self.vehicles.is_empty() {
            top.insert("vehicles".into(), list(self.vehicles.len(), &KeyOwner::Vehicle));
        }
        top
    }
}

/// An entry's keys: who it is and how many, its stat block, and then how it is played.
pub fn entry(entry: &Entry, style: Writing) -> Table {
    let (profile, mut fielding) = (entry.profile.table(style), entry.table(style));
    if !entry.split.is_empty() && style.detail != Fullness::Everything {
        fielding.retain(|key, _| key != "size" && key != "count");
    }
    let mut table = Table::from_iter([
        ("name".into(), json!(entry.profile.name)),
        ("kind".into(), json!(entry.profile.kind)),
    ]);
    table.extend(
        ["size", "count", "split"].iter().filter_map(|&key| fielding.shift_remove_entry(key)),
    );
    table.extend(profile.into_iter().chain(fielding));
    table
}

/// A `[[party]]` or `[[adversaries]]` table with only what differs from the defaults.
pub fn entry_toml(it: &Entry, side: Side) -> String {
    listed(side.name(), entry(it, MINIMAL))
}

/// A `[[vehicles]]` table with only what differs from the defaults.
pub fn vehicle_toml(vehicle: &Vehicle) -> String {
    listed("vehicles", vehicle.table(MINIMAL))
}

/// An entry of an encounter of this scale on one line, as `--set` takes it.
pub fn entry_inline(it: &Entry, scale: Scale) -> String {
    inline(&entry(it, Writing { scale, ..MINIMAL }).into())
}

/// The same for a vehicle.
pub fn vehicle_inline(vehicle: &Vehicle) -> String {
    inline(&vehicle.table(MINIMAL).into())
}

/// A weapon of this scale, as an item of `weapons`.
pub fn weapon_toml(weapon: &Weapon, scale: Scale) -> String {
    inline(&weapon.table(Writing { scale, ..MINIMAL }).into())
}

fn listed(key: &str, table: Table) -> String {
    let mut text = format!("[[{key}]]\n");
    section(&mut text, key, &table);
    text
}

/// An entry with its stat block's defaults written out, and its `unmodelled` list.
pub fn entry_json(it: &Entry) -> Json {
    let mut table = it.profile.table(FULL);
    table.extend(it.table(MINIMAL));
    table.insert("unmodelled".into(), json!(it.profile.unmodelled(&[])));
    table.into()
}

/// A vehicle with its defaults written out, and its `unmodelled` list.
pub fn vehicle_json(vehicle: &Vehicle) -> Json {
    let mut table = vehicle.table(FULL);
    table.shift_insert(1, "kind".into(), json!("vehicle"));
    table.insert("unmodelled".into(), json!(vehicle.unmodelled()));
    table.into()
}

/// A weapon of this scale with its defaults written out.
pub fn weapon_json(weapon: &Weapon, scale: Scale) -> Json {
    weapon.table(Writing { scale, ..FULL }).into()
}

/// Writes the keys of the table at `path`. Only the top of a file and a long `start` have headers.
fn section(text: &mut String, path: &str, table: &Table) {
    let below = |key: &str| if path.is_empty() { key.to_owned() } else { format!("{path}.{key}") };
    let is_list = |key: &str, value: &Json| {
        let headed = path.is_empty() || key == "adversaries" || key == "starts";
        headed && value.as_array().is_some_and(|it| it.first().is_some_and(Json::is_object))
    };
    let is_table = |key: &str, value: &Json| {
        let is_long = |table: &Table| table.len() > MOST_INLINE;
        (path.is_empty() && value.is_object() && !["tactics", "destiny", "fear"].contains(&key))
            || (key == "start" && value.as_object().is_some_and(is_long))
    };
    for (key, value) in
        table.iter().filter(|(key, it)| !is_list(key, it) && !is_table(key, it) && !it.is_null())
    {
        *text += &format!("{} = {}\n", key_text(key), spread(value));
    }
    for (key, value) in table.iter().filter(|(key, value)| is_table(key, value)) {
        *text += &format!("\n[{}]\n", below(key));
        value.as_object().into_iter().for_each(|inner| section(text, &below(key), inner));
    }
    for (key, value) in table.iter().filter(|(key, value)| is_list(key, value)) {
        let path = below(key);
        for item in value.as_array().into_iter().flatten().filter_map(Json::as_object) {
            *text += &format!("\n[[{path}]]\n");
            section(text, &path, item);
        }
    }
}

fn key_text(key: &str) -> String {
    let bare =
        !key.is_empty() && key.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c));
    if bare { key.into() } else { string(key) }
}

/// A TOML string on one line, with nothing in it that a terminal would obey or decoding would drop.
fn string(text: &str) -> String {
    let escaped = text.chars().map(|c| match c {
        '"' | '\\' => format!("\\{c}"),
        '\n' => "\\n".into(),
        _ if c == '\u{feff}' || crate::diagnostic::is_unprintable(c) => {
            format!("\\u{:04X}", u32::from(c))
        }
        _ => c.into(),
    });
    format!("\"{}\"", escaped.collect::<String>())
}

/// A value in TOML, with a line for each table of a list.
pub fn spread(value: &Json) -> String {
    match value {
        Json::Array(items) if items.iter().any(Json::is_object) => {
            format!(
                "[\n{}]",
                items.iter().map(|item| format!("  {},\n", inline(item))).collect::<String>()
            )
        }
        _ => inline(value),
    }
}

/// A value in TOML, on one line.
pub fn inline(value: &Json) -> String {
    match value {
        Json::Null => string("none"),
        Json::String(text) => string(text),
        Json::Array(items) => {
            format!("[{}]", items.iter().map(inline).collect::<Vec<_>>().join(", "))
        }
        Json::Object(table) => {
            let given = table.iter().filter(|(_, value)| !value.is_null());
            let pairs: Vec<String> =
                given.map(|(key, it)| format!("{} = {}", key_text(key), inline(it))).collect();
            if pairs.is_empty() { "{}".into() } else { format!("{{ {} }}", pairs.join(", ")) }
        }
        other => other.to_string(),
    }
}

/// A value as it is typed on a command line.
pub fn plain(value: &Json) -> String {
    match value {
        Json::Null => "none".into(),
        Json::String(text) if !text.starts_with(super::node::OPENS_TOML) => text.clone(),
        _ => inline(value),
    }
}

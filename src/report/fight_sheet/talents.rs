//! A line on what each talent does.

use serde_json::Value as Json;

use crate::model::{Profile, Ranked};
use crate::rules::talent::{self, Definition, Standing};
use crate::text::{capitalised, same};

/// A line for each talent of `profile` that is played, and one for all of it that is not.
pub fn lines(profile: &Profile, own: &[Definition]) -> Vec<(String, String)> {
    let (mut lines, mut idle) = (Vec::new(), Vec::new());
    for listed in &profile.talents {
        let Some((tables, _)) = talent::lookup(&listed.name, own) else {
            let is_idle = talent::standing(&listed.name, own) == Standing::NoEffect;
            idle.extend(is_idle.then(|| listed.to_string()));
            continue;
        };
        // An improved talent's note takes that of the plain one as read.
        for name in tables.iter().filter_map(|table| table.includes.as_ref()) {
            let is_listed = profile.talents.iter().any(|it| same(&it.name, name));
            if let Some((tables, _)) = talent::lookup(name, own).filter(|_| !is_listed) {
                let included = Ranked { name: name.clone(), rank: listed.rank };
                lines.push((included.to_string(), described(&tables, name, own)));
            }
        }
        lines.push((listed.to_string(), described(&tables, &listed.name, own)));
    }
    let idle = together(&idle, "No effect in a fight, or already in the numbers above.");
    lines.into_iter().chain(idle).chain(unplayed(&profile.unmodelled(own))).collect()
}

pub fn unplayed(names: &[String]) -> Option<(String, String)> {
    together(names, "Not played, so left out of the odds.")
}

fn together(names: &[String], line: &str) -> Option<(String, String)> {
    (!names.is_empty()).then(|| (names.join(", "), line.into()))
}

/// Its note, or for a talent of the scenario's own that has none, its tables in words.
fn described(tables: &[&Definition], name: &str, own: &[Definition]) -> String {
    // Where its owner has a choice, the note may be on a table that was not chosen.
    let whole = tables.first().map_or(name, |table| &table.name);
    let whole = talent::lookup(whole, own).map(|(tables, _)| tables).unwrap_or_default();
    match tables.iter().chain(&whole).find(|table| !table.note.is_empty()) {
        Some(table) => table.note.clone(),
        None => tables.iter().map(|table| spelt_out(table)).collect::<Vec<_>>().join(" "),
    }
}

/// "When: struck; only: melee; who: opponent; gives: wounds 1 + rank."
fn spelt_out(table: &Definition) -> String {
    let Ok(Json::Object(keys)) = serde_json::to_value(table) else { return String::new() };
    let told = keys.iter().filter(|(key, _)| !["name", "also"].contains(&key.as_str()));
    let told: Vec<String> = told.map(|(key, it)| format!("{key}: {}", words(it))).collect();
    capitalised(&told.join("; ").replace('_', " ")) + "."
}

fn words(value: &Json) -> String {
    match value {
        Json::String(text) => text.clone(),
        Json::Bool(is) => if *is { "yes" } else { "no" }.into(),
        Json::Array(items) => items.iter().map(words).collect::<Vec<_>>().join(", "),
        Json::Object(keys) => {
            let pairs = keys.iter().map(|(key, it)| format!("{key} {}", words(it)));
            pairs.collect::<Vec<_>>().join(", ")
        }
        Json::Null | Json::Number(_) => value.to_string(),
    }
}

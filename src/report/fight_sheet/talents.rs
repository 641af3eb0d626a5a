//! A line on what each talent does.

use serde_json::Value as Json;

use crate::model::Profile;
use crate::rules::talent::{self, Definition, Standing};
use crate::text::capitalised;

pub const UNPLAYED: &str = "Not played, so the odds leave it out.";

/// Each talent of `profile` with its line, and then all else of it that is not played.
pub fn lines(profile: &Profile, own: &[Definition]) -> Vec<(String, String)> {
    let line = |name: &str| match (talent::lookup(name, own), talent::standing(name, own)) {
        (Some((tables, _)), _) => described(&tables, name, own),
        (None, Standing::NoEffect) => {
            "Changes nothing in a fight, or is in the numbers above.".into()
        }
        (None, _) => UNPLAYED.into(),
    };
    let talents = profile.talents.iter().map(|it| (it.to_string(), line(&it.name)));
    let mut rest = profile.unmodelled(own);
    rest.retain(|name| profile.talents.iter().all(|talent| talent.name != *name));
    talents.chain(rest.into_iter().map(|name| (name, UNPLAYED.into()))).collect()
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

//! An imported profile, written for a scenario or for a program.

use serde_json::Value;

use crate::import::{Described, Reading};
use crate::rules::{Kind, Side, spelling};
use crate::scenario;

pub fn json(record: &Reading) -> Value {
    let mut json = match &record.subject {
        Described::Character(profile) => scenario::entry_json(&record.entry(profile)),
        Described::Vehicle(vehicle) => scenario::vehicle_json(vehicle),
    };
    json["notes"] = record.notes.iter().map(ToString::to_string).collect();
    json
}

/// With no `side`, a PC goes in the party and anyone else against it.
pub fn toml(record: &Reading, side: Option<Side>) -> String {
    let comments: String = remarks(record).map(|remark| format!("# {remark}\n")).collect();
    let table = match &record.subject {
        Described::Character(profile) => {
            let usual = if profile.kind == Kind::Pc { Side::Party } else { Side::Adversaries };
            scenario::entry_toml(&record.entry(profile), side.unwrap_or(usual))
        }
        Described::Vehicle(vehicle) => scenario::vehicle_toml(vehicle),
    };
    comments + &table
}

/// Its notes, and what is not played.
pub fn remarks(record: &Reading) -> impl Iterator<Item = String> {
    // A misspelling has its note instead.
    let mut unmodelled = record.unmodelled();
    unmodelled.retain(|name| {
        let suggestion = spelling::meant_name(name, &[]).map(|it| spelling::suggestion(name, it));
        record.notes.iter().all(|note| Some(&note.text) != suggestion.as_ref())
    });
    let unmodelled = Some(unmodelled).filter(|names| !names.is_empty());
    let unmodelled = unmodelled.map(|names| format!("not modelled: {}", names.join(", ")));
    record.notes.iter().map(ToString::to_string).chain(unmodelled)
}

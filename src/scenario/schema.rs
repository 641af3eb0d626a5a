//! The JSON Schema of a scenario file, for editors.

use serde_json::{Map, Value as Json, json};

use super::document::FORMAT;
use super::keys::{Keyed, Weapons, object};
use super::shelf::Stock;
use super::stock;
use crate::model::{Encounter, Entry, Profile, Scenario, Vehicle, limits};

/// The JSON Schema of a scenario. It has each key in its usual spelling only.
pub fn schema() -> Json {
    let paths = json!({ "type": ["string", "array"], "items": { "type": "string" } });
    let mut top = keys([("format", json!({ "const": FORMAT }), "The version of the file format.")]);
    top.extend(Scenario::properties().into_iter().chain(Encounter::properties()));
    let adversaries = ("adversaries", list("entry"), "Who the party faces.");
    let day = json!({ "type": "array", "items": { "$ref": "#/definitions/encounter" }, "maxItems": limits::ENCOUNTERS });
    top.extend(keys([
        ("party", list("entry"), "Entries, the name of a stock party, or the path of a file."),
        adversaries.clone(),
        ("vehicles", list("vehicle"), "Starships and other vehicles, for entries to be `aboard`."),
        ("encounters", day, "A day of fights. Keys at the top of the file are their defaults."),
        ("library", paths.clone(), "Folders or files whose profiles can be used by name."),
        ("weapon_tables", paths, "Data files that resolve the weapons named in exports."),
        ("set", json!({ "type": "object" }), "Changes made last, by their paths, as with --set."),
    ]));
    let mut encounter = keys([("name", text(), "What results and paths call it."), description()]);
    encounter.extend(Encounter::properties().into_iter().chain(keys([adversaries])));
    let entry = Profile::properties().into_iter().chain(Entry::properties());
    let kind = keys([("kind", json!({ "const": "vehicle" }), "As `import` writes it.")]);
    let vehicle = Vehicle::properties().into_iter().chain(kind);
    json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "longodds scenario",
        "type": "object",
        "properties": top,
        "additionalProperties": false,
        "definitions": {
            "entry": object(entry.chain(source_keys::<Entry>(&stock::PARTIES)).collect()),
            "vehicle": object(vehicle.chain(source_keys::<Vehicle>(&[])).collect()),
            "weapon": Weapons::one_schema(),
            "encounter": object(encounter),
        },
    })
}

/// Keys, each with its schema and its description.
pub fn keys<'a>(keys: impl IntoIterator<Item = (&'a str, Json, &'a str)>) -> Map<String, Json> {
    let described = keys.into_iter().map(|(key, mut schema, about)| {
        schema["description"] = about.into();
        (key.into(), schema)
    });
    described.collect()
}

fn text() -> Json {
    json!({ "type": "string" })
}

pub fn description() -> (&'static str, Json, &'static str) {
    ("description", text(), "For people to read; it changes nothing.")
}

fn list(of: &str) -> Json {
    let item = json!({ "anyOf": [{ "$ref": format!("#/definitions/{of}") }, text()] });
    json!({ "anyOf": [{ "type": "array", "items": item }, text()] })
}

fn source_keys<T: Stock>(more: &[&'static str]) -> Map<String, Json> {
    let stock = T::built_in().into_iter().flat_map(T::on).map(|item| item.it.name());
    let names: Vec<&str> = stock.chain(more.iter().copied()).collect();
    keys([
        ("from", json!({ "type": "string", "examples": names }), "The profile to start from."),
        ("file", text(), "The file to take the profile from."),
        description(),
        ("notes", json!({ "type": ["array", "string"] }), "For people to read."),
        (
            "unmodelled",
            json!({ "type": "array" }),
            "As `import` writes it; it is worked out afresh.",
        ),
    ])
}

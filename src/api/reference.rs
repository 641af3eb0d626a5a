//! What the page needs once: the keys that its forms show, the examples and the catalogue.

use serde_json::{Value as Json, json};

use super::listing;
use super::work::Work;
use crate::catalogue::weapons;
use crate::model::Scenario;
use crate::report::html::dice;
use crate::report::provenance::VERSION;
use crate::rules::{Quality, Scale};
use crate::scenario::{Example, examples, schema, weapon_json};
use crate::sim::DEFAULT_SEED;
use crate::stats::verdict::LADDER;
use crate::text::Word;

/// Enough to put every chance within a third of a point, and little enough for a tablet.
const FIGHTS: u64 = 100_000;
const BLANK: &str = "name = \"New encounter\"\nrange = \"medium\"\n";

pub fn reference() -> Json {
    let weapons = |scale| weapons::list(scale).map(|it| weapon_json(&it, scale)).collect::<Json>();
    json!({
        "version": VERSION,
        "defaults": Work { source: BLANK.into(), seed: DEFAULT_SEED.to_string(), fights: FIGHTS },
        "symbols": dice::symbols().into_string(),
        "difficulties": LADDER.iter().rev().map(|rung| rung.difficulty).collect::<Vec<_>>(),
        "keys": keys(),
        "examples": examples().iter().map(example).collect::<Json>(),
        "catalogue": listing::stock(),
        "qualities": Quality::ALL.iter().map(|&it| suggestion(it)).collect::<Json>(),
        "weapons": { "personal": weapons(Scale::Personal), "planetary": weapons(Scale::Planetary) },
    })
}

/// The JSON Schema of each key, by the table that holds it.
fn keys() -> Json {
    let schema = schema();
    let of = |table: &str| &schema["definitions"][table]["properties"];
    json!({
        "scenario": schema["properties"],
        "encounter": of("encounter"),
        "entry": of("entry"),
        "vehicle": of("vehicle"),
        "weapon": of("entry")["weapons"]["anyOf"][0]["items"]["anyOf"][1]["properties"],
    })
}

/// A quality as it could stand on a weapon.
fn suggestion(quality: Quality) -> String {
    if quality.is_rated() { format!("{quality} 1") } else { quality.to_string() }
}

fn example(example: &Example) -> Json {
    let source = example.standalone();
    let Scenario { name, description, .. } =
        Scenario::from_toml(&source).expect("the tests read every example");
    json!({ "name": name, "about": description, "source": source })
}

//! What the page needs once: the keys that its forms show, the examples and the catalogue.

use serde_json::{Value as Json, json};

use super::listing;
use super::work::Work;
use crate::catalogue::weapons;
use crate::model::Scenario;
use crate::report::html::dice;
use crate::report::provenance::VERSION;
use crate::rules::talent::force::names::POWER;
use crate::rules::talent::{self, builtin};
use crate::rules::{Quality, Scale};
use crate::scenario::{Example, examples, schema, weapon_json};
use crate::stats::verdict::LADDER;
use crate::text::Word;

const BLANK: &str = "name = \"New encounter\"\nrange = \"medium\"\n";

pub fn reference() -> Json {
    let weapons = |scale| weapons::list(scale).map(|it| weapon_json(&it, scale)).collect::<Json>();
    json!({
        "version": VERSION,
        "defaults": Work::new(BLANK.into()),
        "symbols": dice::symbols().into_string(),
        "difficulties": LADDER.iter().rev().map(|rung| rung.difficulty).collect::<Vec<_>>(),
        "keys": keys(),
        "examples": examples().iter().map(example).collect::<Json>(),
        "catalogue": listing::stock(),
        "force": force(),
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

/// Force Rating, and each power with its upgrades: each by name, and by the key of a card's `ranks`.
fn force() -> Json {
    let (names, named) =
        (talent::names(), |name: &str| json!({ "name": name, "key": builtin::key(name) }));
    let power = |name: &&str| {
        let tree = format!("{}: ", name.strip_prefix(POWER).filter(|it| !it.contains('/'))?);
        let mut upgrades: Vec<&str> =
            names.iter().copied().filter(|it| it.starts_with(&tree)).collect();
        upgrades.sort_unstable();
        upgrades.dedup();
        Some((
            name.to_string(),
            json!({ "basic": named(name), "upgrades": upgrades.into_iter().map(named).collect::<Json>() }),
        ))
    };
    let powers: std::collections::BTreeMap<_, _> = names.iter().filter_map(power).collect();
    json!({ "rating": named("Force Rating"), "powers": powers.into_values().collect::<Json>() })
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

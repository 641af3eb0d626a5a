//! A scenario as the page's forms show it.

use std::collections::{BTreeSet, HashMap};

use serde_json::{Map, Value as Json, json};

use super::FILE;
use crate::model::{Entry, Profile, Scenario, Vehicle, Weapon};
use crate::report::caveats::grouped;
use crate::rules::spelling;
use crate::scenario::{Fullness, NoFiles};

/// As much of `source` as can be read, with its faults.
pub fn read(source: &str) -> Json {
    match Scenario::load_leniently(FILE, source.as_bytes(), &NoFiles) {
        Ok((scenario, problems)) => json!({ "outline": outline(&scenario), "problems": problems }),
        Err(error) => json!({ "outline": null, "problems": error.problems() }),
    }
}

fn outline(scenario: &Scenario) -> Json {
    let mut full = scenario.tables(Fullness::Everything);
    let omissions = scenario.omissions();
    let unplayed = grouped(omissions.iter().map(|it| (&*it.owner, it.name.clone())));
    let unplayed: HashMap<&str, Vec<String>> = unplayed.into_iter().collect();
    let people = |entries: &[Entry], tables: Vec<Json>| -> Json {
        let person = |(entry, values): (&Entry, Json)| {
            let profile = &entry.profile;
            let own = unplayed.get(&*profile.name).into_iter().flatten().cloned();
            card(
                &profile.name,
                about(profile),
                values,
                BTreeSet::from_iter(own).into_iter().collect(),
            )
        };
        entries.iter().zip(tables).map(person).collect()
    };
    let party = people(&scenario.party, take(&mut full, "party"));
    let vehicles = scenario.vehicles.iter().zip(take(&mut full, "vehicles"));
    let vehicles = vehicles.map(|(it, values)| card(&it.name, craft(it), values, it.unmodelled()));
    let day = take(&mut full, "encounters");
    let tables = if day.is_empty() { vec![full.clone().into()] } else { day };
    let encounters = scenario.encounters.iter().zip(tables).map(|(encounter, mut values)| {
        let tables = values.as_object_mut().map(|table| take(table, "adversaries"));
        json!({
            "path": Vec::from_iter(Some(&encounter.name).filter(|name| !name.is_empty())),
            "adversaries": people(&encounter.adversaries, tables.unwrap_or_default()),
            "values": values,
        })
    });
    full.remove("adversaries");
    json!({
        "name": scenario.name,
        "values": full,
        "party": party,
        "encounters": encounters.collect::<Json>(),
        "vehicles": vehicles.collect::<Json>(),
    })
}

/// Takes the list called `key` out of `table`.
fn take(table: &mut Map<String, Json>, key: &str) -> Vec<Json> {
    match table.remove(key) {
        Some(Json::Array(items)) => items,
        _ => Vec::new(),
    }
}

fn card(name: &str, about: String, values: Json, unmodelled: Vec<String>) -> Json {
    let asked = |name: String| match spelling::meant_name(&name, &[]) {
        Some(meant) => format!("{name} (did you mean {meant}?)"),
        None => name,
    };
    let unmodelled: Vec<String> = unmodelled.into_iter().map(asked).collect();
    json!({ "name": name, "about": about, "values": values, "unmodelled": unmodelled })
}

/// A stat block in a line.
pub fn about(profile: &Profile) -> String {
    format!("Soak {} · Wounds {}{}", profile.soak, profile.wounds, arms(&profile.weapons))
}

/// A vehicle in a line.
pub fn craft(vehicle: &Vehicle) -> String {
    let Vehicle { silhouette, armor, hull, .. } = vehicle;
    format!("Silhouette {silhouette} · Armour {armor} · Hull {hull}{}", arms(&vehicle.weapons))
}

fn arms(weapons: &[Weapon]) -> String {
    let mut names: Vec<&str> = weapons.iter().map(|weapon| weapon.name.as_str()).collect();
    names.dedup();
    if names.is_empty() { String::new() } else { format!(" · {}", names.join(", ")) }
}

//! Seeded properties over the bundled scenarios, changed at random.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use serde_json::Value as Json;

use super::*;
use crate::scenario::keys::Fullness;
use crate::scenario::node::Node;
use crate::scenario::path::KeyOwner;
use crate::scenario::{NoFiles, edit, quote_step};

const VALUES: [&str; 24] = [
    "0",
    "1",
    "2",
    "3",
    "5",
    "+2",
    "-1",
    "true",
    "false",
    "none",
    "short",
    "close",
    "50%",
    "rival",
    "basic",
    "4+3",
    "Melee",
    "Kessa",
    "gunner",
    "[]",
    "{}",
    "Pierce 2, Sunder",
    "'a\"b\\c'",
    "é.=",
];

const SCRAPS: [&str; 20] = [
    "[",
    "]",
    "{",
    "}",
    "\"",
    "'",
    "“",
    "\"\"\"",
    "=",
    ".",
    ",",
    "\n",
    "#",
    "\\",
    "-",
    "99999999999",
    "é",
    "[[party]]",
    "[set]",
    "nan",
];

/// Every path of the scenario.
fn paths(scenario: &Scenario) -> Vec<String> {
    fn walk(path: &str, value: &Json, all: &mut Vec<String>) {
        all.push(path.trim_start_matches('.').into());
        for (key, inner) in value.as_object().into_iter().flatten() {
            walk(&format!("{path}.{}", quote_step(key)), inner, all);
        }
        for item in value.as_array().into_iter().flatten() {
            let node = Node::from(item);
            let name = node.get("name").unwrap_or(&node).text().map(crate::model::Ranked::parse);
            name.inspect(|it| walk(&format!("{path}.{}", quote_step(&it.name)), item, all));
        }
    }
    let entries = scenario.owned_entries().map(|(owner, _, it)| (owner, &*it.profile.name));
    let vehicles =
        scenario.vehicles.iter().enumerate().map(|(at, it)| (KeyOwner::Vehicle(at), &*it.name));
    let top = [(KeyOwner::Scenario, ""), (KeyOwner::Encounter(0), &*scenario.encounters[0].name)];
    let mut all = Vec::new();
    for (owner, name) in top.into_iter().chain(entries).chain(vehicles) {
        walk(&quote_step(name), &scenario.table_of(owner, Fullness::Everything), &mut all);
    }
    all
}

#[test]
fn whatever_is_set_is_written_whole_edited_in_and_read_back() {
    let (mut rng, mut accepted) = (Pcg64::seed_from_u64(1), 0);
    for example in examples() {
        let mut text = example.standalone();
        let mut scenario = read(&text);
        let all = paths(&scenario);
        for _ in 0..60 {
            let (path, value) = (all.choose(&mut rng).unwrap(), VALUES.choose(&mut rng).unwrap());
            if path.ends_with("name") || scenario.set(path, value).is_err() {
                continue;
            }
            accepted += 1;
            text = ok(edit::set("scenario.toml", &text, &[(path, value)], &NoFiles));
            assert_eq!(read(&text), scenario, "{path}={value}");
            assert_eq!(read(&scenario.to_toml()), scenario, "{path}={value}");
        }
    }
    assert!(accepted > 150, "{accepted}");
}

#[test]
fn setting_what_was_got_changes_nothing() {
    for name in ["cave-horror", "freighter-escape", "hold-out"] {
        let scenario = read(&bundled(name));
        for path in paths(&scenario) {
            let (mut again, Ok(value)) = (scenario.clone(), scenario.get(&path)) else { continue };
            // A name without a rank is got as 1, and would be set with one.
            if again.set(&path, &value).is_ok() && value != "1" {
                assert_eq!(again, scenario, "{path}={value}");
            }
        }
    }
}

fn mutated(text: &str, rng: &mut Pcg64) -> String {
    let mut text = text.to_owned();
    for _ in 0..rng.random_range(1..4) {
        let start = text.floor_char_boundary(rng.random_range(0..=text.len()));
        let end = text.floor_char_boundary(start + [0, 1, 5, 40, 4000].choose(rng).unwrap());
        text.replace_range(
            start..end,
            [&SCRAPS[..], &VALUES, &[""; 20]].concat().choose(rng).unwrap(),
        );
    }
    text
}

#[test]
fn no_mutated_file_or_path_panics() {
    let (mut rng, mut accepted) = (Pcg64::seed_from_u64(2), 0);
    let texts: Vec<String> = examples().iter().map(|example| example.standalone()).collect();
    for _ in 0..1000 {
        let text = mutated(texts.choose(&mut rng).unwrap(), &mut rng);
        match Scenario::from_toml(&text) {
            Ok(scenario) => {
                accepted += 1;
                assert_eq!(read(&scenario.to_toml()), scenario, "{text}");
                scenario.notes();
            }
            Err(error) => assert_says(error, "scenario.toml"),
        }
        _ = edit::set("scenario.toml", &text, &[("party.soak", "9")], &NoFiles);
    }
    assert!(accepted > 20, "{accepted}");
    let scenario = read(FIGHT);
    let all = paths(&scenario);
    for _ in 0..2000 {
        let path = mutated(all.choose(&mut rng).unwrap(), &mut rng);
        let assignment = format!("{path}={}", mutated(VALUES.choose(&mut rng).unwrap(), &mut rng));
        if let Ok((path, value)) = crate::scenario::split_assignment(&assignment) {
            _ = (
                scenario.get(path),
                scenario.clone().set(path, value).map_err(|it| it.to_string()),
            );
        }
    }
}

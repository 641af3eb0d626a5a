//! Other tools' files. The targets differ in their seeds, and in the syntax that they keep to.

use super::{engine, files, is_placed};
use crate::diagnostic::is_unprintable;
use crate::import::{Described, File, Import, Reading, read};
use crate::model::{Entry, Scenario};
use crate::rules::Side;
use crate::scenario::{entry_toml, vehicle_toml};

pub fn json(input: &[u8]) {
    if matches!(input.trim_ascii_start().first(), Some(b'{' | b'[' | b'/' | b'`')) {
        any(input);
    }
}

pub fn xml(input: &[u8]) {
    if input.trim_ascii_start().starts_with(b"<") {
        any(input);
    }
}

pub fn any(input: &[u8]) {
    let import = import(input);
    let Import { records, failures, tables } = &import;
    assert!(records.len() + failures.len() + tables.len() >= files(input).count(), "a lost file");
    failures.iter().for_each(|failure| is_placed(failure.problem.clone()));
    let Some(last) = records.last() else { return };
    for record in records {
        let notes = record.notes.iter().map(|note| note.text.as_str());
        let unsafe_text = notes.chain([record.name()]).find(|it| it.contains(is_unprintable));
        assert_eq!(unsafe_text, None);
    }
    records.iter().rev().skip(1).take(3).for_each(|record| _ = fielded(record));
    engine::fights(&fielded(last));
    if let Some(text) = str::from_utf8(input).ok().filter(|it| !it.contains(['\r', '\0'])) {
        let again = self::import(text.replace('\n', "\r\n").as_bytes());
        assert_eq!(subjects(&again), subjects(&import), "line ends matter");
    }
}

fn import(input: &[u8]) -> Import {
    let file = |(n, bytes)| File::new(format!("file{n}"), bytes);
    read(&files(input).enumerate().map(file).collect::<Vec<_>>())
}

fn subjects(import: &Import) -> Vec<&Described> {
    import.records.iter().map(|record| &record.subject).collect()
}

/// A scenario with the printed record in it, which it must read as the same profile.
fn fielded(record: &Reading) -> Scenario {
    let load = |table: String, ours: &str| {
        // No imported name is of punctuation alone.
        let rival = "kind = 'rival', soak = 1, wounds = 9";
        let text = format!(
            "range = 'short'\nmax_rounds = 3\nparty = [{{ name = '?', {rival}{ours} }}]\n{table}"
        );
        Scenario::from_toml(&text).unwrap_or_else(|error| panic!("{error}\n{text}"))
    };
    match &record.subject {
        Described::Character(profile) => {
            let entry = Entry { count: 1, ..record.entry(profile) };
            let scenario = load(entry_toml(&entry, Side::Adversaries), "");
            assert_eq!(scenario.encounters[0].adversaries, [entry]);
            scenario
        }
        Described::Vehicle(vehicle) => {
            let aboard = format!(", aboard = {}", serde_json::json!(vehicle.name));
            let scenario =
                load(format!("adversaries = 'Wampa'\n{}", vehicle_toml(vehicle)), &aboard);
            assert_eq!(scenario.vehicles, std::slice::from_ref(vehicle));
            scenario
        }
    }
}

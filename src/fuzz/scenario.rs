//! A scenario's text, with the files that it may name.

use super::{engine, files, is_placed};
use crate::model::Scenario;
use crate::scenario::MemoryFiles;

const NAMES: [&str; 3] = ["a.toml", "b.toml", "c.csv"];

pub fn check(input: &[u8]) {
    let mut beside = MemoryFiles::default();
    NAMES.iter().zip(files(input)).for_each(|(name, bytes)| beside.insert(name, bytes));
    match Scenario::load(NAMES[0], files(input).next().unwrap_or_default(), &beside) {
        Ok(scenario) => {
            reads_back(&scenario, &scenario.to_toml());
            engine::plays(&scenario);
        }
        Err(error) => is_placed(error),
    }
}

/// `text` is `scenario`, but for what reading it noted.
pub fn reads_back(scenario: &Scenario, text: &str) {
    let read = Scenario::from_toml(text).unwrap_or_else(|error| panic!("{error}\n{text}"));
    let read = Scenario { notes: scenario.notes.clone(), ..read };
    assert_eq!(read, *scenario, "it reads back as another scenario\n{text}");
}

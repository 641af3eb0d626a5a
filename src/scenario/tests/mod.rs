//! Reading, checking, changing and writing, from text to text.

mod editing;
mod faults;
mod limits;
mod names;
mod properties;
mod reading;
mod replacing;
mod setting;
mod sources;
mod under_way;

use super::{MemoryFiles, examples};
use crate::diagnostic::{Error, Problem};
use crate::model::{Entry, Scenario};

const FIGHT: &str = r#"name = "Test" # named
range = "medium"

# Our hero
[[party]]
name = "Kessa"
brawn = 4
soak = 3 # with a vest
wounds = 12
strain = 12
skills = { "Ranged (Light)" = 2 }
talents = ["Dodge 1"]
weapons = [
  { name = "Pistol", skill = "Ranged (Light)", damage = 7, crit = 3, range = "medium" }, # trusty
  { name = "Knife", skill = "Melee", damage = "+1", range = "engaged", qualities = ["Pierce 2"] },
]

# The squad
[[adversaries]]
name = "Troopers"
kind = "minion"
size = 4
count = 2
soak = 5
wounds = 5
skills = ["Ranged (Heavy)"]
weapons = ["Blaster rifle"]

[[adversaries]]
name = "Lt. Vos"
from = "Imperial officer"
"#;

/// [`FIGHT`] with the first `old` replaced.
fn with(old: &str, new: &str) -> String {
    assert!(FIGHT.contains(old), "{old}");
    FIGHT.replacen(old, new, 1)
}

fn ok<T>(result: Result<T, Error>) -> T {
    result.unwrap_or_else(|error| panic!("{error}"))
}

fn read(text: &str) -> Scenario {
    ok(Scenario::from_toml(text))
}

fn problems(text: &str) -> Vec<Problem> {
    Scenario::from_toml(text).expect_err(text).problems().to_vec()
}

fn foes(scenario: &Scenario) -> &[Entry] {
    &scenario.encounters[0].adversaries
}

fn files(all: &[(&str, &str)]) -> MemoryFiles {
    let mut files = MemoryFiles::default();
    all.iter().for_each(|(path, text)| files.insert(path, *text));
    files
}

fn bundled(name: &str) -> String {
    examples().iter().find(|example| example.name == name).expect(name).standalone()
}

#[track_caller]
fn assert_says(said: impl ToString, part: &str) {
    let said = said.to_string();
    assert!(said.contains(part), "no {part:?} in:\n{said}");
}

//! Telling apart the adversaries of a day, where several encounters may have one name.

use std::fmt;

use super::setting::path;
use crate::model::{Encounter, Scenario};
use crate::text::same;

/// An entry or a vehicle, as one encounter has it.
#[derive(Clone, Copy, Debug)]
pub struct Owner<'a> {
    pub name: &'a str,
    encounter: &'a str,
    /// Whether another encounter has adversaries of this name, which a bare path would change too.
    pub has_namesakes: bool,
}

impl<'a> Owner<'a> {
    pub fn new(scenario: &Scenario, encounter: &'a Encounter, name: &'a str) -> Self {
        let has_it =
            |it: &&Encounter| it.adversaries.iter().any(|entry| same(&entry.profile.name, name));
        let has_namesakes =
            has_it(&encounter) && scenario.encounters.iter().filter(has_it).nth(1).is_some();
        Self { name, encounter: &encounter.name, has_namesakes }
    }

    /// The same, for all of its name together.
    pub fn with_namesakes(self) -> Self {
        Self { has_namesakes: false, ..self }
    }

    /// The path of one of its values, and of no one else's.
    pub fn path(self, keys: &[&str]) -> String {
        let encounter = self.has_namesakes.then_some(self.encounter);
        path(&[encounter.as_slice(), &[self.name], keys].concat())
    }

    /// Whether `typed` is its name, alone or after its encounter's.
    pub fn is_called(self, typed: &str) -> bool {
        same(self.name, typed) || same(&format!("{}.{}", self.encounter, self.name), typed)
    }
}

impl fmt::Display for Owner<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.has_namesakes {
            true => write!(f, "{} ({})", self.name, self.encounter),
            false => f.write_str(self.name),
        }
    }
}

//! Characters, adversaries and vehicles from other tools' files, as `longodds import` reads them.
//!
//! ```
//! use longodds::imports::Import;
//! use longodds::{Scenario, Side};
//!
//! let roster = "Name,Soak,Wounds,Strain,Talents\nKessa,3,12,12,Whistling\n";
//! let import = Import::read([("crew.csv", roster)]);
//! assert!(import.failures().is_empty());
//! let kessa = &import.profiles()[0];
//! assert_eq!(kessa.unmodelled(), ["Whistling"]);
//!
//! let text = format!("range = 'short'\nadversaries = ['Wampa']\n{}", kessa.to_toml(Side::Party));
//! assert_eq!(Scenario::from_toml(&text)?.get("Kessa.soak")?, "3");
//! # Ok::<(), longodds::Error>(())
//! ```
//!
//! A scenario can also name such a file itself: see [`Files`](crate::Files).

use crate::diagnostic::Problem;
use crate::import::{self, Described, File, Reading};
use crate::report::{imported, json};
use crate::rules::{Kind, Side};

/// All that some files held.
#[derive(Clone, Debug)]
pub struct Import {
    profiles: Vec<Profile>,
    failures: Vec<Problem>,
}

impl Import {
    /// Reads `files`, each a name and its bytes, and tells their formats by their content. Give
    /// weapon and talent tables along with the files that refer to them.
    pub fn read(files: impl IntoIterator<Item = (impl Into<String>, impl Into<Vec<u8>>)>) -> Self {
        let files: Vec<_> = files.into_iter().map(|(name, bytes)| File::new(name, bytes)).collect();
        let import::Import { mut records, failures, .. } = import::read(&files);
        import::rename_repeats(&mut records);
        Self {
            profiles: records.into_iter().map(Profile).collect(),
            failures: failures.into_iter().map(|failure| failure.problem).collect(),
        }
    }

    /// What was read, in the files' order. The later of two with one name is numbered.
    pub fn profiles(&self) -> &[Profile] {
        &self.profiles
    }

    /// The files, and the records within files, that could not be read.
    pub fn failures(&self) -> &[Problem] {
        &self.failures
    }
}

/// A character, an adversary or a vehicle.
#[derive(Clone, Debug)]
pub struct Profile(Reading);

impl Profile {
    /// What it is called.
    pub fn name(&self) -> &str {
        self.0.name()
    }

    /// The name of the file that it came from.
    pub fn file(&self) -> &str {
        &self.0.file
    }

    /// `None` for a vehicle.
    pub fn kind(&self) -> Option<Kind> {
        match &self.0.subject {
            Described::Character(profile) => Some(profile.kind),
            Described::Vehicle(_) => None,
        }
    }

    /// What reading it dropped, guessed or corrected.
    pub fn notes(&self) -> Vec<String> {
        self.0.notes.iter().map(ToString::to_string).collect()
    }

    /// Its talents, abilities and qualities that might matter in a fight and are not played.
    pub fn unmodelled(&self) -> Vec<String> {
        self.0.unmodelled()
    }

    /// A table to add at the end of a scenario, under its notes as comments. A vehicle takes the
    /// side of its crew, and not this one.
    pub fn to_toml(&self, side: Side) -> String {
        imported::toml(&self.0, Some(side))
    }

    /// One item of the list that `longodds import --json` prints.
    pub fn to_json(&self) -> String {
        json::document(&imported::json(&self.0))
    }
}

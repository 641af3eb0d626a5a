//! What goes into an import and what comes out.

use std::collections::HashMap;

use crate::diagnostic::Problem;
use crate::model::{Entry, Profile, Vehicle};
use crate::text::{fold, nearest, same, words};

/// A file, or pasted text, to read. Its format is told from its bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct File {
    /// For messages, and for a character whose sheet has no name.
    pub name: String,
    pub bytes: Vec<u8>,
}

impl File {
    pub fn new(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { name: name.into(), bytes: bytes.into() }
    }
}

words! {
    /// A kind of file that is read.
    pub enum Format {
        SwAdversaries = "sw-adversaries",
        OggDude = "OggDude",
        Foundry = "Foundry VTT",
        Hyperdrive = "Hyperdrive",
        GenesysRef = "GenesysRef",
        Roster = "roster",
        StatBlock = "stat block",
    }
}

words! {
    /// How an import departs from its source.
    pub enum NoteKind {
        Dropped = "dropped",
        Guessed = "guessed",
        Corrected = "corrected",
    }
}

/// One departure from the source. It prints as "guessed: ...".
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ImportNote {
    pub kind: NoteKind,
    pub text: String,
    /// It cannot make a fight's figures wrong, or results name it in another way.
    pub harmless: bool,
}

impl std::fmt::Display for ImportNote {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}: {}", self.kind, self.text)
    }
}

/// What a record describes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Described {
    Character(Profile),
    Vehicle(Vehicle),
}

/// One profile that was read. It is within every limit, so a scenario accepts it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading {
    pub subject: Described,
    /// Members in a minion group, if the source says.
    pub size: Option<u16>,
    /// Copies, if the source says.
    pub count: Option<u16>,
    pub notes: Vec<ImportNote>,
    pub file: String,
    pub format: Format,
}

impl Reading {
    pub fn name(&self) -> &str {
        match &self.subject {
            Described::Character(profile) => &profile.name,
            Described::Vehicle(vehicle) => &vehicle.name,
        }
    }

    /// Its `profile`, in the numbers that the source gave.
    pub fn entry(&self, profile: &Profile) -> Entry {
        let (size, count) = (self.size.unwrap_or(1), self.count.unwrap_or(1));
        Entry { size, count, ..Entry::new(profile.clone()) }
    }

    /// What might matter in a fight and is not played.
    pub fn unmodelled(&self) -> Vec<String> {
        match &self.subject {
            Described::Character(profile) => profile.unmodelled(&[]),
            Described::Vehicle(vehicle) => vehicle.unmodelled(),
        }
    }
}

/// Numbers the later of records that share a name, since a scenario's names are unique.
pub fn rename_repeats(records: &mut [Reading]) {
    let mut last_number: HashMap<String, usize> =
        records.iter().map(|record| (fold(record.name()), 0)).collect();
    for record in records {
        let key = fold(record.name());
        let mut number = last_number[&key] + 1;
        if number > 1 {
            while last_number.contains_key(&format!("{key}{number}")) {
                number += 1;
            }
            last_number.insert(format!("{key}{number}"), 1);
            let name = match &mut record.subject {
                Described::Character(profile) => &mut profile.name,
                Described::Vehicle(vehicle) => &mut vehicle.name,
            };
            let text = format!("numbered, since an earlier profile is also called \"{name}\"");
            *name = format!("{name} ({number})");
            record.notes.push(ImportNote { kind: NoteKind::Corrected, text, harmless: true });
        }
        last_number.insert(key, number);
    }
}

/// A record, or a whole file, that could not be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    /// The record's name, if it got that far.
    pub name: Option<String>,
    /// The file is in no known format, as a folder's read-me would be.
    pub unrecognised: bool,
    /// With its file, and its line where known.
    pub problem: Problem,
}

impl Failure {
    pub(super) fn of(file: &File, name: Option<String>, problem: Problem) -> Self {
        let line = problem.line;
        Self { name, unrecognised: false, problem: problem.at(&file.name, line) }
    }
}

/// Everything that a set of files held, in their order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Import {
    /// Within one file, names are unique. Between files they need not be.
    pub records: Vec<Reading>,
    pub failures: Vec<Failure>,
    /// The files that hold no profiles, only tables or other parts of a data set.
    pub tables: Vec<String>,
}

impl Import {
    /// The record called `name`, or with no name the only one; from `file` alone if one is given.
    pub fn pick(&self, file: Option<&str>, name: Option<&str>) -> Result<&Reading, Problem> {
        let here = |other: Option<&str>| file.is_none() || file == other;
        let records: Vec<_> = self.records.iter().filter(|r| here(Some(&r.file))).collect();
        let mut failures = self.failures.iter().filter(|f| here(f.problem.file.as_deref()));
        let place = file.unwrap_or("the import");
        let names = || records.iter().map(|record| record.name());
        let some_names = || {
            let more = if records.len() > 8 { ", ..." } else { "" };
            format!("it has: {}{more}", names().take(8).collect::<Vec<_>>().join(", "))
        };
        let nothing = || Problem::new(format!("{place} holds no character, adversary or vehicle"));
        let Some(name) = name else {
            return match (&records[..], failures.next()) {
                ([], None) => Err(nothing()),
                ([], Some(failure)) => Err(failure.problem.clone()),
                ([only], None) => Ok(only),
                // With a record unread, the one that is left may not be the one meant.
                _ => Err(Problem::new(format!("{place} holds several profiles: name one"))
                    .help(some_names())),
            };
        };
        let exact = records.iter().find(|record| record.name() == name);
        if let Some(record) = exact.or_else(|| records.iter().find(|r| same(r.name(), name))) {
            return Ok(record);
        }
        let explains = |failure: &&Failure| match &failure.name {
            Some(failed) => same(failed, name),
            None => records.is_empty(),
        };
        if let Some(failure) = failures.find(explains) {
            return Err(failure.problem.clone());
        }
        if records.is_empty() {
            return Err(nothing());
        }
        let help = nearest(name, names()).map(|near| format!("did you mean \"{near}\"?"));
        Err(Problem::new(format!("{place} has no profile called \"{name}\""))
            .help(help.unwrap_or_else(some_names)))
    }
}

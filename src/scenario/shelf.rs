//! Profiles that a scenario can take by name: the catalogue's, a library's or one file's.

use super::node::Node;
use super::stock;
use crate::diagnostic::Problem;
use crate::import::{Described, Failure, Import};
use crate::model::{Entry, Note, Profile, Vehicle, Weapon};
use crate::rules::Side;
use crate::rules::talent::Definition;
use crate::text::{nearest, same};

/// An entry or a vehicle, with where it came from.
#[derive(Clone, Debug)]
pub struct Sourced<T> {
    pub it: T,
    pub file: String,
    pub description: String,
    /// What reading it dropped, guessed or corrected.
    pub notes: Vec<Note>,
    /// The talents that its file defines for it.
    pub talents: Vec<Definition>,
    /// The side that its file puts it on.
    pub side: Option<Side>,
    /// Its table, to which faults point; nothing if it is too broken for further checks.
    pub(super) node: Option<Node>,
}

impl<T> Sourced<T> {
    pub(crate) fn new(it: T, file: &str) -> Self {
        let (description, notes, talents) = Default::default();
        Self { it, file: file.into(), description, notes, talents, side: None, node: None }
    }
}

impl<T: Stock> Sourced<T> {
    /// Roughly the room that a copy takes.
    pub(super) fn bytes(&self) -> usize {
        let talents = self.talents.iter().flat_map(|it| it.also.iter().chain([&it.name, &it.note]));
        let notes = self.notes.iter().map(|note| &note.text);
        let texts = self.it.texts().chain(notes).chain([&self.description]).chain(talents);
        texts.map(|text| size_of::<String>() + text.len()).sum()
    }
}

fn qualities(weapons: &[Weapon]) -> impl Iterator<Item = &String> {
    weapons.iter().flat_map(|weapon| &weapon.qualities).map(|quality| &quality.name)
}

/// Entries and vehicles, in the order of their files.
#[derive(Clone, Debug, Default)]
pub struct Shelf {
    pub description: String,
    pub entries: Vec<Sourced<Entry>>,
    pub vehicles: Vec<Sourced<Vehicle>>,
    /// What was there and could not be read.
    pub failures: Vec<Failure>,
}

impl From<Import> for Shelf {
    fn from(import: Import) -> Self {
        let mut shelf = Self { failures: import.failures, ..Self::default() };
        for record in import.records {
            let about = || Some(record.name().to_owned());
            let notes = record.notes.iter();
            let notes = notes.map(|it| Note {
                about: about(),
                text: it.to_string(),
                harmless: it.harmless,
            });
            let notes = notes.collect();
            match record.subject {
                Described::Vehicle(it) => {
                    shelf.vehicles.push(Sourced { notes, ..Sourced::new(it, &record.file) })
                }
                Described::Character(ref profile) => {
                    let entry = record.entry(profile);
                    shelf.entries.push(Sourced { notes, ..Sourced::new(entry, &record.file) });
                }
            }
        }
        shelf
    }
}

/// What a shelf holds.
pub trait Stock: Clone + PartialEq + 'static {
    const WHAT: &'static str;

    fn name(&self) -> &str;

    fn on(shelf: &Shelf) -> &[Sourced<Self>];

    fn built_in() -> Vec<&'static Shelf>;

    /// The profile alone, without the part it plays in the file that it came from.
    fn as_stock(&self) -> Self;

    /// The same without its tags, which are no reason to tell two profiles apart.
    fn as_played(&self) -> Self;

    /// What its lists hold.
    fn texts(&self) -> impl Iterator<Item = &String>;
}

impl Stock for Entry {
    const WHAT: &'static str = "profile";

    fn name(&self) -> &str {
        &self.profile.name
    }

    fn on(shelf: &Shelf) -> &[Sourced<Self>] {
        &shelf.entries
    }

    fn built_in() -> Vec<&'static Shelf> {
        vec![stock::adversaries(), stock::members()]
    }

    fn as_stock(&self) -> Self {
        Self::new(self.profile.clone())
    }

    fn as_played(&self) -> Self {
        Self::new(Profile { tags: Vec::new(), ..self.profile.clone() })
    }

    fn texts(&self) -> impl Iterator<Item = &String> {
        let talents = self.profile.talents.iter().map(|talent| &talent.name);
        let others = self.profile.unresolved.iter().chain(&self.play.focus);
        talents.chain(qualities(&self.profile.weapons)).chain(others).chain(&self.profile.tags)
    }
}

impl Stock for Vehicle {
    const WHAT: &'static str = "vehicle";

    fn name(&self) -> &str {
        &self.name
    }

    fn on(shelf: &Shelf) -> &[Sourced<Self>] {
        &shelf.vehicles
    }

    fn built_in() -> Vec<&'static Shelf> {
        vec![stock::vehicles()]
    }

    fn as_stock(&self) -> Self {
        Self { start_speed: None, start_hull_trauma: 0, start_system_strain: 0, ..self.clone() }
    }

    fn as_played(&self) -> Self {
        Self { tags: Vec::new(), ..self.as_stock() }
    }

    fn texts(&self) -> impl Iterator<Item = &String> {
        qualities(&self.weapons).chain(&self.unresolved).chain(&self.tags)
    }
}

impl Shelf {
    pub(super) fn extend(&mut self, other: Self) {
        self.entries.extend(other.entries);
        self.vehicles.extend(other.vehicles);
        self.failures.extend(other.failures);
    }

    /// The item called `name`; a plural will do. It is a fault if that item could not be read, or
    /// if two that differ have the name.
    pub(crate) fn find<T: Stock>(&self, name: &str) -> Result<Option<&Sourced<T>>, Problem> {
        let singular = name.strip_suffix(['s', 'S']).unwrap_or(name);
        let tests: [&dyn Fn(&str) -> bool; 3] =
            [&|it| it == name, &|it| same(it, name), &|it| same(it, singular)];
        for fits in tests {
            let mut found = T::on(self).iter().filter(|item| fits(item.it.name()));
            if let Some(first) = found.next() {
                return match found.find(|other| other.it.as_played() != first.it.as_played()) {
                    None => Ok(Some(first)),
                    Some(other) => Err(Problem::new(format!(
                        "\"{name}\" is in both {} and {}, and they differ",
                        first.file, other.file
                    ))
                    .help("say which with `file`")),
                };
            }
            if let Some(failure) =
                self.failures.iter().find(|it| it.name.as_deref().is_some_and(fits))
            {
                return Err(failure.problem.clone());
            }
        }
        Ok(None)
    }
}

/// The fault of `name` being on none of `shelves`, which a message calls `place`.
pub fn not_found<T: Stock>(name: &str, place: &str, shelves: &[&Shelf]) -> Problem {
    let names = || shelves.iter().flat_map(|shelf| T::on(shelf)).map(|item| item.it.name());
    let failure = shelves.iter().flat_map(|it| &it.failures).find(|it| !it.unrecognised);
    let mut help = match nearest(name, names()) {
        Some(near) => format!("did you mean \"{near}\"?"),
        None if names().count() > 8 => "`longodds catalogue` lists and searches them".into(),
        None if names().count() == 0 => format!("it holds no {} at all", T::WHAT),
        None => format!("it has: {}", names().collect::<Vec<_>>().join(", ")),
    };
    if let Some(Failure { problem: Problem { file: Some(file), message, .. }, .. }) = failure {
        help = format!("{help} (not all of {file} could be read: {message})");
    }
    Problem::new(format!("there is no {} called \"{name}\" in {place}", T::WHAT)).help(help)
}

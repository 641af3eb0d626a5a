//! What the page offers to add to an encounter: the catalogue's profiles, and those in files.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json, json};

use super::outline::{about, craft};
use crate::diagnostic::{Error, Problem};
use crate::import::{self, File};
use crate::model::{Encounter, Entry, Note, Scenario, Vehicle};
use crate::rules::Kind;
use crate::scenario::{Fullness, MemoryFiles, NoFiles, Shelf, Sourced, read_stock, stock};
use crate::text::decode::decode;
use crate::text::{Word, capitalised};

/// The size that a group of the catalogue's minions starts at.
const USUAL_GROUP: u16 = 3;

#[derive(Deserialize)]
pub struct Upload {
    name: String,
    base64: String,
}

#[derive(Serialize)]
pub struct Listing {
    name: String,
    /// A kind of combatant, "vehicle" or "party".
    kind: &'static str,
    about: String,
    /// A scenario's tables, with every entry under `party`.
    tables: Map<String, Json>,
    notes: Vec<String>,
}

impl Listing {
    fn new(name: &str, kind: &'static str, about: [&str; 2], holder: Scenario) -> Self {
        let own = |note: &String| Note::parse(note, |about| about == name).text;
        let mut notes: Vec<String> = holder.notes.iter().map(own).collect();
        let unmodelled = holder.unmodelled();
        if !unmodelled.is_empty() {
            notes.insert(0, format!("Not played: {}", unmodelled.join(", ")));
        }
        let about: Vec<&str> = about.into_iter().filter(|part| !part.is_empty()).collect();
        let mut tables = holder.tables(Fullness::Minimal);
        tables.retain(|key, _| ["party", "vehicles", "talents"].contains(&key.as_str()));
        Self { name: name.into(), kind, about: about.join(" · "), tables, notes }
    }

    fn person(item: &Sourced<Entry>) -> Self {
        let profile = &item.it.profile;
        let holder = holding(std::slice::from_ref(item), &[]);
        Self::new(&profile.name, profile.kind.name(), [&item.description, &about(profile)], holder)
    }

    fn vehicle(item: &Sourced<Vehicle>) -> Self {
        let holder = holding(&[], std::slice::from_ref(item));
        Self::new(&item.it.name, "vehicle", [&item.description, &craft(&item.it)], holder)
    }

    fn party(name: &str, shelf: &Shelf) -> Self {
        Self::new(name, "party", [&shelf.description, ""], holding(&shelf.entries, &shelf.vehicles))
    }

    fn each(shelf: &Shelf) -> impl Iterator<Item = Self> {
        shelf.entries.iter().map(Self::person).chain(shelf.vehicles.iter().map(Self::vehicle))
    }
}

/// A scenario with nothing in it but these, and the talents and notes that come with them.
fn holding(entries: &[Sourced<Entry>], vehicles: &[Sourced<Vehicle>]) -> Scenario {
    let mut holder = Scenario { encounters: vec![Encounter::default()], ..Scenario::default() };
    holder.party = entries.iter().map(|item| holder.adopt(item.clone())).collect();
    holder.vehicles = vehicles.iter().map(|item| holder.adopt(item.clone())).collect();
    holder
}

pub fn stock() -> Vec<Listing> {
    let parties = stock::PARTIES.iter().filter_map(|name| Some((name, stock::party(name)?)));
    let (mut listings, mut members) = (Vec::new(), Vec::new());
    for (name, shelf) in parties {
        listings.push(Listing::party(&format!("{} party", capitalised(name)), shelf));
        members.extend(
            Listing::each(shelf)
                .map(|member| Listing { name: format!("{} ({name})", member.name), ..member }),
        );
    }
    let mut adversaries = stock::adversaries().clone();
    for item in adversaries.entries.iter_mut().filter(|it| it.it.profile.kind == Kind::Minion) {
        item.it.size = USUAL_GROUP;
    }
    listings.extend(members);
    listings.extend(Listing::each(&adversaries).chain(Listing::each(stock::vehicles())));
    listings
}

/// What some files came to.
#[derive(Default, Serialize)]
struct Haul {
    scenarios: Vec<String>,
    listings: Vec<Listing>,
    problems: Vec<Problem>,
}

/// Reads files that were dropped together: scenarios, party files, and other tools' exports.
pub fn import(uploads: Vec<Upload>) -> Result<Json, Error> {
    let (mut all, mut ours, mut exports) = (MemoryFiles::default(), Vec::new(), Vec::new());
    for Upload { name, base64 } in uploads {
        let unsent = |_| Problem::new("the file did not arrive whole").at(&name, None);
        let bytes = STANDARD.decode(base64).map_err(unsent)?;
        all.insert(&name, bytes.clone());
        match toml_text(&name, &bytes) {
            Some(text) => ours.push((name, text)),
            None => exports.push(File::new(name, bytes)),
        }
    }
    let mut haul = Haul::default();
    for (name, text) in ours {
        haul.take_toml(&name, text, &Beside(&all));
    }
    let imported = import::read(&exports);
    if imported.records.is_empty() && haul.scenarios.is_empty() {
        haul.problems.extend(imported.tables.iter().map(|table| {
            let problem = Problem::new("this holds weapons or talents, and no profile");
            problem.at(table, None).help("drop it in together with the files that refer to it")
        }));
    }
    let shelf = Shelf::from(imported);
    haul.listings.extend(Listing::each(&shelf));
    haul.problems.extend(shelf.failures.into_iter().map(|failure| failure.problem));
    Ok(json!(haul))
}

/// The text of a file that is in this program's own format, by its name or by its tables.
fn toml_text(name: &str, bytes: &[u8]) -> Option<String> {
    let text = decode(bytes).ok()?;
    let is_ours = |line: &str| {
        let key = line.trim_start().trim_start_matches('[').split(['=', ']']).next();
        line.contains(['=', ']'])
            && key.is_some_and(|key| ["party", "adversaries", "vehicles"].contains(&key.trim()))
    };
    (name.to_lowercase().ends_with(".toml") || text.lines().any(is_ours)).then_some(text)
}

impl Haul {
    fn take_toml(&mut self, name: &str, text: String, files: &Beside) {
        let has_both_sides = |scenario: &Scenario| {
            let foes = scenario.encounters.iter().any(|it| !it.adversaries.is_empty());
            foes && !scenario.party.is_empty()
        };
        let alone = Scenario::load_leniently(super::FILE, text.as_bytes(), &NoFiles);
        match (Scenario::load(name, text.as_bytes(), files), read_stock(name, &text)) {
            (Ok(whole), _) => self.scenarios.push(standalone(&whole, text)),
            (_, Ok(shelf)) if !alone.is_ok_and(|(read, _)| has_both_sides(&read)) => {
                if shelf.entries.len() > 1 {
                    self.listings.push(Listing::party(&format!("All of {name}"), &shelf));
                }
                self.listings.extend(Listing::each(&shelf));
            }
            // Opened with its faults, it can be mended in place.
            _ => self.scenarios.push(text),
        }
    }
}

/// The user's own text, comments and all, if it says everything; otherwise `whole` written out.
fn standalone(whole: &Scenario, text: String) -> String {
    let read = |text: &str| Scenario::load(super::FILE, text.as_bytes(), &NoFiles);
    let named = super::edit::set(&text, &["name"], &json!(whole.name)).ok();
    let mut texts = [Some(text), named].into_iter().flatten();
    texts.find(|text| read(text).as_ref() == Ok(whole)).unwrap_or_else(|| whole.to_toml())
}

/// Files that were dropped together. A browser does not tell their folders, so a reference is to
/// the file of that name.
struct Beside<'a>(&'a MemoryFiles);

impl crate::scenario::Files for Beside<'_> {
    fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        self.0.read(path.rsplit('/').next().unwrap_or(path))
    }

    fn list(&self, folder: &str) -> Result<Vec<String>, String> {
        match self.read(folder) {
            Ok(_) => Ok(vec![folder.into()]),
            Err(_) => self.0.list("."),
        }
    }
}

//! What the page offers to add to an encounter: the catalogue's profiles, and those in files.

use serde::Serialize;
use serde_json::Value as Json;

use super::edit::listing_tables;
use super::outline::{about, craft};
use crate::model::{Encounter, Entry, Note, Scenario, Vehicle};
use crate::rules::Kind;
use crate::scenario::{Shelf, Sourced, stock};
use crate::text::{Word, capitalised};

/// The size that a group of the catalogue's minions starts at.
const USUAL_GROUP: u16 = 3;

#[derive(Serialize)]
pub struct Listing {
    name: String,
    /// A kind of combatant, "vehicle" or "party".
    kind: &'static str,
    about: String,
    /// A scenario's tables, with every entry under `party`.
    tables: Json,
    notes: Vec<String>,
    /// The file that it came from.
    file: String,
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
        let (tables, file) = (listing_tables(&holder), String::new());
        Self { name: name.into(), kind, about: about.join(" · "), tables, notes, file }
    }

    fn person(item: &Sourced<Entry>) -> Self {
        let profile = &item.it.profile;
        let holder = holding(std::slice::from_ref(item), &[]);
        let about = [&item.description[..], &about(profile)];
        Self {
            file: item.file.clone(),
            ..Self::new(&profile.name, profile.kind.name(), about, holder)
        }
    }

    fn vehicle(item: &Sourced<Vehicle>) -> Self {
        let holder = holding(&[], std::slice::from_ref(item));
        let about = [&item.description[..], &craft(&item.it)];
        Self { file: item.file.clone(), ..Self::new(&item.it.name, "vehicle", about, holder) }
    }

    pub fn party(name: &str, shelf: &Shelf) -> Self {
        Self::new(name, "party", [&shelf.description, ""], holding(&shelf.entries, &shelf.vehicles))
    }

    pub fn each(shelf: &Shelf) -> impl Iterator<Item = Self> {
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

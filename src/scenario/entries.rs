//! Entries and vehicles: written out, or taken from somewhere by name and changed.

use super::keys::forms::{Text, at_most, choice};
use super::keys::{Form, Reader, read_entry, read_vehicle};
use super::library::FileLoader;
use super::node::Node;
use super::shelf::{Shelf, Sourced, Stock, not_found};
use super::stock;
use crate::diagnostic::Problem;
use crate::model::{Encounter, Entry, Note, Profile, Vehicle};
use crate::rules::{Kind, Side};
use crate::text::{Word, nearest, same};

/// The keys that say where a profile comes from, and those that are only for people to read.
pub const SOURCE_KEYS: [&str; 5] = ["from", "file", "description", "notes", "unmodelled"];
/// Tables in one list. A file that serves as a library may hold more than any fight can.
const MOST_TABLES: usize = 2000;

/// A table for a list item that is a bare name or path.
pub fn as_table(item: &Node) -> Node {
    let is_path = |text: &str| {
        let ending = text.rsplit_once('.').map_or("", |(_, ending)| ending);
        ending.eq_ignore_ascii_case("toml") || crate::import::is_candidate(text)
    };
    match item.text() {
        Some(text) => item.clone().under(&[if is_path(text) { "file" } else { "from" }]),
        None => item.clone(),
    }
}

impl FileLoader<'_> {
    fn tables(&mut self, parent: &Node, key: &str) -> Vec<Node> {
        let items = parent.get(key).and_then(|list| self.cx.keep(at_most(MOST_TABLES, list, &[])));
        let tables = items.iter().flatten().map(as_table);
        let checked = tables.map(|it| if it.is_table() { Ok(it) } else { Err(it.not("a table")) });
        checked.filter_map(|table| self.cx.keep(table)).collect()
    }

    /// The entries that the table `parent` lists for `side`.
    pub fn side(&mut self, parent: &Node, side: Side) -> Vec<Sourced<Entry>> {
        let mut entries = Vec::new();
        for node in self.tables(parent, side.name()) {
            if self.cx.is_full() {
                break;
            } else if entries.len() > MOST_TABLES {
                self.cx
                    .report(node.problem(format!("a side may list {MOST_TABLES} entries at most")));
                break;
            }
            let bases = self.entry_bases(&node, side);
            let bases = bases.and_then(|all| all.into_iter().map(|it| self.copied(it)).collect());
            let bases = bases.map_err(|it| node.place.mark(it));
            let found = bases.is_ok();
            let blank = self.blank(false);
            for mut item in self.cx.keep(bases).unwrap_or_else(|| vec![blank]) {
                read_entry(&mut item.it, &node, &SOURCE_KEYS, &mut self.cx);
                let sound = found && self.is_sound(&item.it.profile, &node);
                let whole_file = !node.has("name") && node.fields().len() == 1 && node.has("file");
                let written = item.node.take().filter(|_| whole_file).unwrap_or(node.clone());
                item.side = Some(side);
                entries.push(self.described(item, &node, sound.then_some(written)));
            }
        }
        entries
    }

    /// Where the kind is still to be read, a minion: it asks least of the other keys.
    fn blank(&self, is_pc: bool) -> Sourced<Entry> {
        let kind = if is_pc { Kind::Pc } else { Kind::Minion };
        Sourced::new(Entry::new(Profile { kind, ..Profile::default() }), self.file())
    }

    /// Whether the values that further checks rest on were read.
    fn is_sound(&mut self, profile: &Profile, node: &Node) -> bool {
        let kind = node.get("kind").map(|it| choice::<Kind>().read(it, None, &mut self.cx));
        let strain_lost =
            profile.strain.is_none() && node.get("strain").is_some_and(|it| !it.is_none());
        profile.wounds > 0 && !strain_lost && kind.is_none_or(|kind| kind.is_ok())
    }

    fn described<T>(&self, item: Sourced<T>, node: &Node, written: Option<Node>) -> Sourced<T> {
        let description = node.get("description").and_then(Node::text).map(str::to_owned);
        Sourced { description: description.unwrap_or(item.description), node: written, ..item }
    }

    /// What the table `node` starts from: one profile, a whole party, or a blank.
    fn entry_bases(&mut self, node: &Node, side: Side) -> Result<Vec<Sourced<Entry>>, Problem> {
        let party = node.get("from").and_then(Node::text).and_then(stock::party);
        let unnamed = !node.has("name") && !node.has("from");
        match (node.get("file"), party, node.get("name")) {
            (Some(file), ..) if unnamed => {
                whole_file(&*self.follow(file)?, side).map_err(|it| file.place.mark(it))
            }
            (None, Some(party), None) => Ok(party.entries.clone()),
            (None, Some(party), Some(name)) => Ok(vec![pick(name, "that party", &[party])?]),
            _ => match self.base(node, ["soak", "wounds"])? {
                Some(base) => Ok(vec![base]),
                None => {
                    let advice = self.advice::<Entry>(node);
                    self.cx.require::<Profile>(node, &who(node), advice);
                    if side == Side::Adversaries && !node.has("kind") {
                        let problem = node.problem(format!("{} is missing `kind`", who(node)));
                        self.cx
                            .report(problem.help("an adversary is a minion, rival, nemesis or pc"));
                    }
                    Ok(vec![self.blank(side == Side::Party && !node.has("kind"))])
                }
            },
        }
    }

    /// The item that `node` names. Its `name` alone does so only if it has none of the keys `own`.
    fn base<T: Stock>(
        &mut self,
        node: &Node,
        own: [&str; 2],
    ) -> Result<Option<Sourced<T>>, Problem> {
        let wanted = node.get("from").or(node.get("name"));
        if let Some(file) = node.get("file") {
            let (shelf, place) = (self.follow(file)?, file.text().unwrap_or_default());
            return match (wanted, T::on(&shelf), &shelf.failures[..]) {
                // With one profile to choose from, `name` is free to rename it.
                (_, [only], []) if !node.has("from") => Ok(Some(only.clone())),
                (Some(name), ..) => pick(name, place, &[&shelf]).map(Some),
                (None, ..) => {
                    Err(file.problem(format!("say which {} of {place} with `name`", T::WHAT)))
                }
            };
        }
        let by_name = !node.has("from");
        let Some(name) = wanted.filter(|_| !by_name || !own.iter().any(|key| node.has(key))) else {
            return Ok(None);
        };
        self.stock(name).map(Some).map_err(|mut problem| {
            if by_name {
                problem.message +=
                    &format!(", and it gives no `{}` or `{}` of its own", own[0], own[1]);
            }
            let party = name.text().and_then(|it| nearest(it, stock::PARTIES));
            problem.help = party.map(|near| format!("did you mean \"{near}\"?")).or(problem.help);
            problem
        })
    }

    /// The profile called `name` in the libraries, or else in the catalogue.
    fn stock<T: Stock>(&self, name: &Node) -> Result<Sourced<T>, Problem> {
        let alone = T::on(&self.library).is_empty();
        let place = if alone { "the catalogue" } else { "the catalogue or libraries" };
        let mut item = pick::<T>(name, place, &[&[&self.library], &T::built_in()[..]].concat())?;
        item.it = item.it.as_stock();
        // A library file that was lost whole may have held the profile that was meant.
        let lost = self.library.failures.iter().find(|it| it.name.is_none() && !it.unrecognised);
        if let Some(Problem { file: Some(file), message, .. }) = lost.map(|it| &it.problem) {
            item.notes.push(Note::new(format!("{file} is left out of the library: {message}")));
        }
        Ok(item)
    }

    /// How to fill the gaps of a table that has the name of something in stock.
    fn advice<T: Stock>(&self, node: &Node) -> Option<String> {
        let name = node.get("name")?.text()?;
        let complete = ["soak", "wounds"].iter().all(|key| node.has(key))
            || node.has("hull") && node.has("speed");
        let shelves = (!complete).then(|| [&[&self.library], &T::built_in()[..]].concat())?;
        let stock = shelves.into_iter().find_map(|shelf| shelf.find::<T>(name).ok()?)?;
        Some(format!("to start from the stock {}, add from = \"{}\"", T::WHAT, stock.it.name()))
    }

    /// The vehicles that the file `root` lists.
    pub fn vehicles(&mut self, root: &Node) -> Vec<Sourced<Vehicle>> {
        let mut vehicles = Vec::new();
        for node in self.tables(root, "vehicles") {
            if self.cx.is_full() {
                break;
            }
            let faults = self.cx.problems.len();
            let base = self.base(&node, ["silhouette", "hull"]);
            let base = base.and_then(|found| found.map(|it| self.copied(it)).transpose());
            let base = base.map_err(|it| node.place.mark(it));
            if let Ok(None) = base {
                let advice = self.advice::<Vehicle>(&node);
                self.cx.require::<Vehicle>(&node, &who(&node), advice);
            }
            let blank = Sourced::new(Vehicle::default(), self.file());
            let mut item = self.cx.keep(base).flatten().unwrap_or(blank);
            read_vehicle(&mut item.it, &node, &SOURCE_KEYS, &mut self.cx);
            let sound = self.cx.problems.len() == faults;
            vehicles.push(self.described(item, &node, sound.then(|| node.clone())));
        }
        vehicles
    }

    /// The vehicles that `entries` bring from their own files, besides those `listed`.
    pub fn brought<'a>(
        &self,
        entries: impl Iterator<Item = &'a Sourced<Entry>>,
        listed: impl Iterator<Item = &'a Vehicle>,
        encounters: &'a [Encounter],
    ) -> Vec<Sourced<Vehicle>> {
        let mut names: Vec<&str> = listed.map(Stock::name).collect();
        let mut brought = Vec::new();
        let boarded = |entry: &'a Sourced<Entry>| {
            let others = encounters.iter().filter_map(|it| it.vehicle_of(Side::Party, &entry.it));
            entry.it.aboard.as_deref().into_iter().chain(others).map(move |ship| (entry, ship))
        };
        for (entry, ship) in entries.flat_map(boarded) {
            if !names.iter().any(|name| same(name, ship)) {
                let vehicles = self.opened(&entry.file).map_or(&[][..], |shelf| &shelf.vehicles);
                if let Some(vehicle) = vehicles.iter().find(|it| same(&it.it.name, ship)) {
                    names.push(ship);
                    brought.push(vehicle.clone());
                }
            }
        }
        brought
    }
}

/// The item called `name` on the first of `shelves` that has one. A message calls them `place`.
fn pick<T: Stock>(name: &Node, place: &str, shelves: &[&Shelf]) -> Result<Sourced<T>, Problem> {
    let typed = Text::Name.read(name, None, &mut Reader::default())?;
    let found = shelves.iter().find_map(|shelf| shelf.find(&typed).transpose());
    let found = found.unwrap_or_else(|| Err(not_found::<T>(&typed, place, shelves)));
    found.cloned().map_err(|problem| name.place.mark(problem))
}

fn who(node: &Node) -> String {
    node.get("name").and_then(Node::text).map_or("this entry".into(), |name| format!("\"{name}\""))
}

/// Everyone in a file who belongs on `side`. An export does not say, so its PCs are the party.
fn whole_file(shelf: &Shelf, side: Side) -> Result<Vec<Sourced<Entry>>, Problem> {
    if let Some(failure) = shelf.failures.first() {
        return Err(failure.problem.clone());
    }
    let is_pc = |item: &Sourced<Entry>| item.it.profile.kind == Kind::Pc;
    let belongs = |item: &Sourced<Entry>| {
        item.side.map_or(is_pc(item) == (side == Side::Party), |it| it == side)
    };
    let (mut taken, left): (Vec<_>, Vec<_>) = shelf.entries.iter().cloned().partition(belongs);
    match taken.first_mut() {
        None if left.is_empty() => {
            return Err(Problem::new("that file holds no character or adversary"));
        }
        None => return Ok(left),
        Some(first) if first.side.is_none() && !left.is_empty() => {
            let names: Vec<&str> = left.iter().map(|item| item.it.name()).collect();
            let note = format!("{}: left out of the {side}: {}", first.file, names.join(", "));
            first.notes.push(Note::new(note));
        }
        Some(_) => {}
    }
    Ok(taken)
}

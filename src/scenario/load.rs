//! Reading a whole scenario.

use std::collections::HashMap;

use super::check;
use super::document::{ENCOUNTER_KEYS, parse, scenario_keys};
use super::files::{Files, NoFiles};
use super::keys::forms::{Text, at_most};
use super::keys::{Form, Keyed, Reader};
use super::library::FileLoader;
use super::node::Node;
use super::path::KeyOwner;
use super::shelf::{Shelf, Sourced, Stock};
use crate::diagnostic::{Error, Problem};
use crate::model::{Encounter, Entry, Note, Scenario, Vehicle, limits};
use crate::rules::Side;
use crate::rules::talent::Definition;
use crate::text::same;

/// A scenario as far as it could be read.
pub struct Loaded {
    pub scenario: Scenario,
    pub problems: Vec<Problem>,
    /// Those of them that are in how it is written, and not in how its values go together.
    pub misread: Vec<Problem>,
}

impl Scenario {
    /// Keeps the notes and talents that come with `item`, and gives what is left.
    pub(crate) fn adopt<T: Stock>(&mut self, item: Sourced<T>) -> T {
        let (known, mut notes) = (self.talents.len(), item.notes);
        for talent in item.talents {
            let known = &self.talents[..known];
            if !known.iter().any(|it| same(&it.name, &talent.name)) {
                self.talents.push(talent);
            } else if !known.contains(&talent) {
                let note =
                    format!("{} defines {} differently; the first is used", item.file, talent.name);
                notes.push(Note::new(note));
            }
        }
        // The scenario may have given it another name than its file did.
        notes
            .iter_mut()
            .flat_map(|note| &mut note.about)
            .for_each(|it| *it = item.it.name().into());
        let mut notes: Vec<String> = notes.iter().map(Note::stored).collect();
        notes.retain(|note| !self.notes.contains(note));
        self.notes.extend(notes);
        item.it
    }

    /// Reads and checks the scenario in `bytes`, from a file called `file_name`, with whatever it
    /// refers to in `files`. The error holds every fault that was found.
    pub fn load(file_name: &str, bytes: &[u8], files: &dyn Files) -> Result<Self, Error> {
        let (scenario, problems) = Self::load_leniently(file_name, bytes, files)?;
        Error::unless_empty(problems).map(|()| scenario)
    }

    /// The scenario as far as it could be read, with its faults. With any, it must not be played.
    /// The error is for a file that is not TOML at all.
    pub(crate) fn load_leniently(
        file_name: &str,
        bytes: &[u8],
        files: &dyn Files,
    ) -> Result<(Self, Vec<Problem>), Error> {
        Self::load_in_parts(file_name, bytes, files).map(|it| (it.scenario, it.problems))
    }

    /// The same, with the faults of reading told apart.
    pub(crate) fn load_in_parts(
        file_name: &str,
        bytes: &[u8],
        files: &dyn Files,
    ) -> Result<Loaded, Error> {
        let root = parse(file_name, bytes)?;
        let mut loader = FileLoader::new(files, file_name);
        loader.open_given_libraries();
        loader.open_libraries(&root);
        let stem = std::path::Path::new(file_name).file_stem().unwrap_or_default();
        let mut draft =
            Assembly { scenario: Self::default(), tables: HashMap::new(), incomplete: false };
        draft.scenario.name =
            if stem.is_empty() { "scenario".into() } else { stem.to_string_lossy().into() };
        draft.read(&root, &mut loader);
        let (misread, mut cx) = (loader.cx.problems.clone(), loader.cx);
        if !cx.is_full() {
            draft.check(&mut cx);
        }
        cx.problems
            .sort_by_key(|it| (it.file.as_deref() != Some(file_name), it.file.clone(), it.line));
        Ok(Loaded { scenario: draft.scenario, problems: cx.problems, misread })
    }

    /// Checks what the values of a scenario put together by hand must satisfy together.
    pub(crate) fn check(&self) -> Result<(), Error> {
        Error::unless_empty(
            check::faults(self, true).into_iter().map(|fault| fault.problem).collect(),
        )
    }

    /// Reads and checks a scenario that refers to no other file.
    pub fn from_toml(text: &str) -> Result<Self, Error> {
        Self::load("scenario.toml", text.as_bytes(), &NoFiles)
    }
}

/// A scenario as it is put together, with where each part was written.
struct Assembly {
    scenario: Scenario,
    tables: HashMap<KeyOwner, Node>,
    /// Whether a side lost an entry to a fault, so that names may be missing from it.
    incomplete: bool,
}

impl Assembly {
    fn read(&mut self, root: &Node, loader: &mut FileLoader<'_>) {
        loader.cx.only(root, Scenario::WHAT, &scenario_keys());
        loader.cx.expect_talents(root);
        self.tables.insert(KeyOwner::Scenario, root.clone());
        let opposition = self.encounters(root, loader);
        loader.cx.scale = self.scenario.party_scale();
        self.scenario.take(root, &mut loader.cx);
        let party = loader.side(root, Side::Party);
        let mut vehicles = loader.vehicles(root);
        let everyone = party.iter().chain(opposition.iter().flatten());
        vehicles.extend(loader.brought(
            everyone,
            vehicles.iter().map(|item| &item.it),
            &self.scenario.encounters,
        ));

        let own_talents = self.scenario.talents.clone();
        self.scenario.party = self.field(party, &own_talents, KeyOwner::Party);
        self.scenario.vehicles = self.field(vehicles, &own_talents, KeyOwner::Vehicle);
        for (at, entries) in opposition.into_iter().enumerate() {
            self.scenario.encounters[at].adversaries =
                self.field(entries, &own_talents, |entry| KeyOwner::Adversary(at, entry));
        }
        self.incomplete &= !loader.cx.problems.is_empty();
        if let Some(changes) = root.get("set").filter(|_| !self.incomplete) {
            self.scenario.set_table(changes, &mut loader.cx);
        }
    }

    /// Reads each encounter's setting, and gives its adversaries.
    fn encounters(&mut self, root: &Node, loader: &mut FileLoader<'_>) -> Vec<Vec<Sourced<Entry>>> {
        let mut shared = Encounter::default();
        shared.take(root, &mut loader.cx);
        let day = root.get("encounters");
        let tables = match day {
            None => vec![root.clone()],
            Some(day) => loader.cx.keep(at_most(limits::ENCOUNTERS, day, &[])).unwrap_or_default(),
        };
        if let Some(stray) = day.and(root.get("adversaries")) {
            let problem = stray.problem("in a day, adversaries belong to one of the encounters");
            loader.cx.report(problem.help("write [[encounters.adversaries]]"));
        }
        if let Some(day) = day.filter(|day| day.parts(&[]).is_empty()) {
            loader.cx.report(day.problem("a day needs at least one encounter"));
        }
        let mut opposition = Vec::new();
        for (at, table) in tables.iter().enumerate() {
            let (mut encounter, cx) = (shared.clone(), &mut loader.cx);
            cx.scale = shared.scale;
            if day.is_some() {
                encounter.take_all(table, &ENCOUNTER_KEYS, cx);
                let name = table.get("name").map(|name| Text::Name.read(name, None, cx));
                let name = name.and_then(|name| cx.keep(name));
                encounter.name = name.unwrap_or_else(|| format!("Encounter {}", at + 1));
            }
            if !root.has("range") {
                let who = if day.is_some() { &encounter.name } else { "the scenario" };
                let advice = "say how far apart the sides start, as in range = \"medium\"";
                cx.require::<Encounter>(table, who, Some(advice.into()));
            }
            opposition.push(loader.side(table, Side::Adversaries));
            self.scenario.encounters.push(encounter);
            self.tables.insert(KeyOwner::Encounter(at), table.clone());
        }
        opposition
    }

    /// Takes `items` into the scenario with their notes and talents. Its `own` talents win.
    fn field<T: Stock>(
        &mut self,
        items: Vec<Sourced<T>>,
        own: &[Definition],
        owner: impl Fn(usize) -> KeyOwner,
    ) -> Vec<T> {
        let fielded = items.into_iter().enumerate().map(|(at, mut item)| {
            self.incomplete |= item.it.name().is_empty();
            self.tables.extend(item.node.take().map(|node| (owner(at), node)));
            item.talents.retain(|brought| !own.iter().any(|it| same(&it.name, &brought.name)));
            self.scenario.adopt(item)
        });
        fielded.collect()
    }

    fn check(&self, cx: &mut Reader) {
        for fault in check::faults(&self.scenario, cx.problems.is_empty()) {
            // An entry that could not be read has no table, and its further faults would mislead.
            let Some(table) = self.tables.get(&fault.owner) else { continue };
            if !(self.incomplete && fault.is_about_others) {
                cx.report(table.deepest(&fault.keys).place.mark(fault.problem));
            }
        }
    }
}

impl FileLoader<'_> {
    /// Applies the `[set]` table of the file `root` to the profiles that it holds.
    pub fn set_on_shelf(&mut self, root: &Node, shelf: &mut Shelf, talents: Vec<Definition>) {
        let Some(changes) = root.get("set") else { return };
        let on = |side| {
            shelf.entries.iter().filter(move |it| it.side == Some(side)).map(|it| it.it.clone())
        };
        let (scale, adversaries) = (self.cx.scale, on(Side::Adversaries).collect());
        let mut whole = Scenario {
            party: on(Side::Party).collect(),
            vehicles: shelf.vehicles.iter().map(|item| item.it.clone()).collect::<Vec<Vehicle>>(),
            encounters: vec![Encounter { scale, adversaries, ..Encounter::default() }],
            talents,
            ..Scenario::default()
        };
        // A day's encounters are not on the shelf, so the paths into them lead nowhere here.
        let mut unheard = Reader::default();
        whole.set_table(changes, if root.has("encounters") { &mut unheard } else { &mut self.cx });
        let entries = whole.party.into_iter().chain(whole.encounters.remove(0).adversaries);
        shelf.entries.iter_mut().zip(entries).for_each(|(item, changed)| item.it = changed);
        shelf.vehicles.iter_mut().zip(whole.vehicles).for_each(|(item, changed)| item.it = changed);
    }
}

//! The other files that a scenario draws on: party files, exports, libraries and weapon tables.

use std::collections::HashMap;
use std::rc::Rc;

use super::document::{parse, scenario_keys};
use super::files::{Files, NoFiles};
use super::keys::forms::{Text, at_most};
use super::keys::{Form, Keyed, Reader, used_by};
use super::node::Node;
use super::shelf::{Shelf, Sourced, Stock};
use crate::diagnostic::{Error, Problem};
use crate::import::{self, Failure, File};
use crate::model::{Encounter, Entry, Scenario};
use crate::rules::Side;
use crate::rules::talent::Definition;
use crate::text::same;

/// How deep files may refer to files.
const DEPTH: usize = 8;
/// Libraries or weapon tables named by one file.
const LIBRARIES: usize = 32;
/// The bytes that one scenario may draw on in all.
const TOTAL_BYTES: usize = 256 << 20;
/// What its entries and vehicles may take from files, a profile counting each time it is named.
const COPIED_BYTES: usize = 32 << 20;

/// Reads one scenario and whatever it refers to.
pub struct FileLoader<'a> {
    files: &'a dyn Files,
    pub cx: Reader,
    /// The files being read, outermost first.
    reading: Vec<String>,
    pub library: Shelf,
    libraries_met: Vec<String>,
    /// Weapon and talent tables, which resolve the references in exports.
    tables: Vec<File>,
    opened: HashMap<String, Result<Rc<Shelf>, Problem>>,
    bytes_read: usize,
    bytes_copied: usize,
}

/// Everything in the libraries that `files` offers.
pub fn read_libraries(files: &dyn Files) -> Result<Shelf, Error> {
    let mut loader = FileLoader::new(files, "");
    loader.open_given_libraries();
    Error::unless_empty(loader.cx.problems).map(|()| loader.library)
}

/// A scenario with a party alone, still to be given adversaries: the stock party of this name, or
/// the one in the file at this path.
pub fn read_party(name_or_path: &str, files: &dyn Files) -> Result<Scenario, Error> {
    let mut scenario = Scenario { encounters: vec![Encounter::default()], ..Scenario::default() };
    let party = super::write::plain(&name_or_path.into());
    Error::unless_empty(scenario.change("party", &party, files, "")).map(|()| scenario)
}

/// The profiles in a file that refers to no other.
pub fn read_stock(name: &str, text: &str) -> Result<Shelf, Error> {
    let mut loader = FileLoader::new(&NoFiles, name);
    let shelf = loader.shelf(&Node::parse(name, text)?);
    Error::unless_empty(loader.cx.problems).map(|()| shelf)
}

/// The profiles in the tables of such a file, given as JSON.
pub fn read_tables(name: &str, tables: &serde_json::Value) -> Result<Shelf, Error> {
    let mut loader = FileLoader::new(&NoFiles, name);
    let shelf = loader.shelf(&tables.into());
    Error::unless_empty(loader.cx.problems).map(|()| shelf)
}

/// The talents in a file that holds nothing else.
pub fn read_talents(name: &str, text: &str) -> Result<Vec<Definition>, Error> {
    let (root, mut own, mut cx) =
        (parse(name, text.as_bytes())?, Scenario::default(), Reader::default());
    cx.only(&root, "a file of talents", &["talents", "format"]);
    own.take(&root, &mut cx);
    Error::unless_empty(cx.problems).map(|()| own.talents)
}

fn is_toml(path: &str) -> bool {
    path.rsplit_once('.').is_some_and(|(_, ending)| ending.eq_ignore_ascii_case("toml"))
}

impl<'a> FileLoader<'a> {
    pub fn new(files: &'a dyn Files, file: &str) -> Self {
        Self {
            files,
            cx: Reader::default(),
            reading: vec![files.resolve("", file)],
            library: Shelf::default(),
            libraries_met: Vec::new(),
            tables: Vec::new(),
            opened: HashMap::new(),
            bytes_read: 0,
            bytes_copied: 0,
        }
    }

    /// The file being read.
    pub fn file(&self) -> &str {
        self.reading.last().map_or("", String::as_str)
    }

    fn path(&mut self, reference: &Node) -> Result<String, Problem> {
        let reference = Text::Prose.read(reference, None, &mut self.cx)?;
        Ok(self.files.resolve(self.file(), &reference))
    }

    fn read(&mut self, path: &str) -> Result<File, Problem> {
        let refused = |cause| Problem::new(format!("cannot read {path}: {cause}"));
        self.within_total().map_err(refused)?;
        let bytes = self.files.read(path).map_err(refused)?;
        self.bytes_read += bytes.len();
        self.within_total().map_err(refused)?;
        Ok(File::new(path, bytes))
    }

    fn within_total(&self) -> Result<(), String> {
        if self.bytes_read <= TOTAL_BYTES {
            return Ok(());
        }
        Err(format!("a scenario may draw on {} MiB in all", TOTAL_BYTES >> 20))
    }

    /// Counts an `item` that is taken from a shelf, since one file can be named thousands of times.
    pub(super) fn copied<T: Stock>(&mut self, item: Sourced<T>) -> Result<Sourced<T>, Problem> {
        self.bytes_copied = self.bytes_copied.saturating_add(item.bytes());
        if self.bytes_copied <= COPIED_BYTES {
            return Ok(item);
        }
        let most = COPIED_BYTES >> 20;
        Err(Problem::new(format!("the profiles that are named come to more than {most} MiB")))
    }

    pub fn open_given_libraries(&mut self) {
        for library in self.files.libraries() {
            let opened = self.open_library(&self.files.resolve("", &library));
            self.cx.keep(opened);
        }
    }

    /// Opens the weapon tables and libraries that the file `root` names.
    pub fn open_libraries(&mut self, root: &Node) {
        for key in ["weapon_tables", "library"] {
            let named = root.get(key).and_then(|node| self.cx.keep(at_most(LIBRARIES, node, &[])));
            for reference in named.unwrap_or_default() {
                let opened = self.path(&reference).and_then(|path| self.open_library(&path));
                self.cx.keep(opened.map_err(|problem| reference.place.mark(problem)));
            }
        }
    }

    fn open_library(&mut self, folder: &str) -> Result<(), Problem> {
        if self.libraries_met.iter().any(|met| met == folder) {
            return Ok(());
        }
        self.libraries_met.push(folder.into());
        let refused = |cause| Problem::new(format!("cannot read {folder}: {cause}"));
        let paths = self.files.list(folder).map_err(refused)?;
        let paths: Vec<String> = paths.iter().map(|path| self.files.resolve("", path)).collect();
        let alone = paths == [folder];
        let mut exports = Vec::new();
        for path in paths.iter().filter(|it| !is_toml(it) && (alone || import::is_candidate(it))) {
            match self.read(path) {
                Ok(file) => exports.push(file),
                Err(problem) => self.library.failures.push(unread(problem.at(path, None))),
            }
        }
        self.within_total().map_err(refused)?;
        let imported = import::read(&[&self.tables[..], &exports].concat());
        let is_table = |file: &File| imported.tables.contains(&file.name);
        self.tables.extend(exports.into_iter().filter(is_table));
        if let (true, [], [failure, ..]) = (alone, &imported.records[..], &imported.failures[..]) {
            return Err(failure.problem.clone());
        }
        self.library.extend(imported.into());
        for path in paths.iter().filter(|path| is_toml(path)) {
            self.shelve(path, alone);
        }
        self.within_total().map_err(refused)
    }

    /// Adds a TOML file to the library. A fault in one file of a folder loses only that file.
    fn shelve(&mut self, path: &str, alone: bool) {
        if self.reading.iter().any(|reading| reading == path) {
            return;
        }
        let outer = std::mem::take(&mut self.cx.problems);
        let shelf = self.open(path);
        let shelf = self.cx.keep(shelf);
        let problems = std::mem::replace(&mut self.cx.problems, outer);
        match shelf {
            Some(shelf) if problems.is_empty() => self.library.extend(Shelf::clone(&shelf)),
            _ if alone => problems.into_iter().for_each(|problem| self.cx.report(problem)),
            _ => {
                // An entry that points at the file must still be told what is wrong with it.
                if let Some(first) = problems.first() {
                    self.opened.insert(path.into(), Err(first.clone()));
                }
                self.library.failures.extend(problems.into_iter().map(unread));
            }
        }
    }

    /// The profiles in the file that `reference` names.
    pub fn follow(&mut self, reference: &Node) -> Result<Rc<Shelf>, Problem> {
        let path = self.path(reference)?;
        self.open(&path).map_err(|problem| reference.place.mark(problem))
    }

    /// The profiles in a file that has been read already.
    pub fn opened(&self, path: &str) -> Option<&Shelf> {
        self.opened.get(path)?.as_deref().ok()
    }

    fn open(&mut self, path: &str) -> Result<Rc<Shelf>, Problem> {
        if let Some(opened) = self.opened.get(path) {
            return opened.clone();
        }
        if self.reading.iter().any(|reading| reading == path) {
            return Err(Problem::new(format!("{path} refers back to itself")));
        }
        if self.reading.len() > DEPTH {
            return Err(Problem::new(format!("files may refer to files only {DEPTH} deep")));
        }
        let opened = self.read(path).and_then(|file| match is_toml(path) {
            true => self.open_toml(&file),
            false => self.open_export(file),
        });
        let opened = opened.map(Rc::new);
        self.opened.insert(path.into(), opened.clone());
        opened
    }

    fn open_export(&mut self, file: File) -> Result<Shelf, Problem> {
        let imported = import::read(&[&self.tables[..], &[file]].concat());
        match (&imported.records[..], &imported.failures[..]) {
            ([], [failure, ..]) => Err(failure.problem.clone()),
            _ => Ok(imported.into()),
        }
    }

    fn open_toml(&mut self, file: &File) -> Result<Shelf, Problem> {
        let root = parse(&file.name, &file.bytes).map_err(|error| {
            error.problems().iter().for_each(|problem| self.cx.report(problem.clone()));
            error.problems()[0].clone()
        })?;
        self.reading.push(file.name.clone());
        let scale = self.cx.scale;
        let shelf = self.shelf(&root);
        self.cx.scale = scale;
        self.reading.pop();
        Ok(shelf)
    }

    /// The entries and vehicles of a party file, or of a whole scenario.
    fn shelf(&mut self, root: &Node) -> Shelf {
        self.cx.only(root, "this file", &scenario_keys());
        self.cx.expect_talents(root);
        self.open_libraries(root);
        let mut own = Scenario::default();
        Encounter::default().take(root, &mut self.cx);
        own.take(root, &mut self.cx);
        let vehicles = self.vehicles(root);
        let mut shelf = Shelf { description: own.description, vehicles, ..Shelf::default() };
        shelf.entries.extend(Side::BOTH.into_iter().flat_map(|side| self.side(root, side)));
        for Sourced { it: Entry { profile, .. }, talents, .. } in &mut shelf.entries {
            talents.retain(|brought| !own.talents.iter().any(|it| same(&it.name, &brought.name)));
            talents.extend(used_by(&own.talents, profile.talents.iter()).into_iter().cloned());
        }
        self.set_on_shelf(root, &mut shelf, own.talents);
        shelf
    }
}

fn unread(problem: Problem) -> Failure {
    Failure { name: None, unrecognised: false, problem }
}

//! Changes to a scenario's text that leave its comments and layout alone.
//!
//! The scenario need not be complete, before or after: a form fills one in a step at a time.

mod days;
mod lists;
mod matching;
mod revision;
mod tables;
mod values;

use serde_json::{Value as Json, json};
use toml_edit::{DocumentMut, Item, TableLike};

use super::files::Files;
use super::keys::Fullness;
use super::library::FileLoader;
use super::lineup::new_vehicle;
use super::load::Loaded;
use super::node::Node;
use super::path::{KeyOwner, Route, steps};
use super::syntax;
use crate::diagnostic::{Error, Problem};
use crate::model::Scenario;
use crate::rules::Side;
use crate::text::same;
pub use revision::Revision;
use tables::key_in;
pub(super) use tables::to_json;
use values::TableChange;

/// One of a scenario's lists of tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum TableList {
    Party,
    /// Of the encounter at this place: 0 outside a day.
    Adversaries(usize),
    Vehicles,
}

impl TableList {
    fn key(self) -> &'static str {
        match self {
            Self::Party => "party",
            Self::Adversaries(_) => "adversaries",
            Self::Vehicles => "vehicles",
        }
    }

    /// The list that holds `owner`, and its place there.
    fn holding(owner: KeyOwner) -> Option<(Self, usize)> {
        match owner {
            KeyOwner::Party(at) => Some((Self::Party, at)),
            KeyOwner::Adversary(fight, at) => Some((Self::Adversaries(fight), at)),
            KeyOwner::Vehicle(at) => Some((Self::Vehicles, at)),
            KeyOwner::Scenario | KeyOwner::Encounter(_) => None,
        }
    }
}

/// `text` with each path set to its value, as [`Scenario::set`] would. A value that came from the
/// catalogue or another file is overridden here; no other file changes.
pub fn set(
    file_name: &str,
    text: &str,
    changes: &[(impl AsRef<str>, impl AsRef<str>)],
    files: &dyn Files,
) -> Result<String, Error> {
    changes.iter().try_fold(text.to_owned(), |text, (path, value)| {
        Editor::open(file_name, &text, files)?.set(path.as_ref(), value.as_ref())
    })
}

#[derive(Clone)]
struct Editor<'a> {
    file_name: &'a str,
    files: &'a dyn Files,
    document: DocumentMut,
    /// As the text stood when it was opened.
    scenario: Scenario,
    faults_of_reading: usize,
}

/// Ways to write a change, tidiest first.
#[derive(Clone, Copy, PartialEq)]
enum Way {
    InPlace,
    /// Also saying what the table starts `from`, where its name alone no longer would.
    Pinned,
    InSetTable,
}

impl<'a> Editor<'a> {
    fn open(file_name: &'a str, text: &str, files: &'a dyn Files) -> Result<Self, Error> {
        let Loaded { scenario, misread, .. } =
            Scenario::load_in_parts(file_name, text.as_bytes(), files)?;
        let text = crate::text::decode::decode(text.as_bytes())?;
        let document = syntax::mended(&text).parse().map_err(|error: toml_edit::TomlError| {
            Problem::new(format!("this is not valid TOML: {}", error.message())).at(file_name, None)
        })?;
        Ok(Self { file_name, files, document, scenario, faults_of_reading: misread.len() })
    }

    fn set(mut self, path: &str, value: &str) -> Result<String, Error> {
        let label = format!("{path}={value}");
        let mut wanted = self.scenario.clone();
        let problems = wanted.change(path, value, self.files, self.file_name);
        Error::unless_empty(problems.into_iter().map(|it| it.at(&label, None)).collect())?;
        let (steps, value) = (steps(path), Node::typed(value)?);
        let written = match self.scenario.routes(&steps) {
            _ if wanted == self.scenario => Some(self.document.to_string()),
            Ok(routes) => self.faithfully(&steps, &routes, &value, &wanted),
            Err(_) => self.line_up(&steps, &value, &wanted).map(|()| self.document.to_string()),
        };
        let problem = Problem::new("this change cannot be written into the file").at(&label, None);
        let help = "`longodds check --resolved` writes the scenario out whole, where it can be";
        written.ok_or_else(|| problem.help(help).into())
    }

    /// The text with the change written in the first way that reads back as `wanted`.
    fn faithfully(
        &self,
        steps: &[String],
        routes: &[Route],
        value: &Node,
        wanted: &Scenario,
    ) -> Option<String> {
        [Way::InPlace, Way::Pinned, Way::InSetTable].into_iter().find_map(|way| {
            let mut trial = self.clone();
            trial.write(way, steps, routes, value, wanted)?;
            let text = trial.document.to_string();
            let (read, _) =
                Scenario::load_leniently(self.file_name, text.as_bytes(), self.files).ok()?;
            // Notes follow from the files that are read, and change no fight.
            let same_fight = Scenario { notes: wanted.notes.clone(), ..read } == *wanted;
            same_fight.then_some(text)
        })
    }

    fn write(
        &mut self,
        way: Way,
        steps: &[String],
        routes: &[Route],
        value: &Node,
        wanted: &Scenario,
    ) -> Option<()> {
        if way == Way::InSetTable {
            let path =
                steps.iter().map(|step| super::quote_step(step)).collect::<Vec<_>>().join(".");
            // It must come last, to have the last word.
            self.drop_changes(|other| other == steps);
            let key = key_in(self.document.as_table(), "set");
            let changes = self.document.entry(&key).or_insert(toml_edit::table());
            changes
                .as_table_like_mut()?
                .insert(&path, Item::Value(tables::value(&to_json(value))?));
            return Some(());
        }
        for &Route { owner, ref keys } in routes {
            let result = wanted.table_of(owner, Fullness::Everything);
            let change = TableChange {
                result: &result,
                pin: way == Way::Pinned,
                headed: owner == KeyOwner::Scenario
                    || !self.is_day() && owner == KeyOwner::Encounter(0),
            };
            change.write(self.table(owner)?, keys, 0, value)?;
        }
        Some(())
    }

    fn line_up(&mut self, steps: &[String], value: &Node, wanted: &Scenario) -> Option<()> {
        if let Some(vehicle) = new_vehicle(steps, value) {
            return self.push(TableList::Vehicles, &to_json(&vehicle));
        }
        let lineup = self.scenario.lineup(steps, value)?;
        let lists = match lineup.side {
            Side::Party => vec![TableList::Party],
            Side::Adversaries => {
                lineup.fights.iter().map(|&fight| TableList::Adversaries(fight)).collect()
            }
        };
        for list in lists {
            let leaving = |name: &str| lineup.name.as_ref().is_none_or(|new| same(new, name));
            let owned = self.scenario.owned_entries().filter(|it| leaving(&it.2.profile.name));
            let leaving = owned.filter_map(|(owner, ..)| TableList::holding(owner));
            let leaving: Vec<_> = leaving.filter(|it| it.0 == list).collect();
            if lineup.name.is_some() {
                leaving.iter().rev().try_for_each(|&(_, at)| self.take_out(list, at))?;
                self.push(list, &to_json(&lineup.list(value)))?;
            } else {
                tables::put(self.parent(list)?, list.key(), &to_json(value))?;
            }
        }
        let lapsed = || wanted.settings.of_entries.iter().filter(|setting| setting.lapsed);
        self.drop_changes(|path| lapsed().any(|setting| setting.steps == path));
        Some(())
    }

    /// Takes out of `[set]` the changes whose paths are `unwanted`.
    fn drop_changes(&mut self, unwanted: impl Fn(&[String]) -> bool) {
        let key = key_in(self.document.as_table(), "set");
        if let Some(changes) = self.document.get_mut(&key).and_then(Item::as_table_like_mut) {
            prune(changes, &[], &unwanted);
        }
    }

    fn is_day(&self) -> bool {
        self.document.contains_key(&key_in(self.document.as_table(), "encounters"))
    }

    /// The table that holds the keys of `owner`.
    fn table(&mut self, owner: KeyOwner) -> Option<&mut dyn TableLike> {
        match (owner, TableList::holding(owner)) {
            (_, Some((list, at))) => lists::tables(self.spelt_out(list)?).into_iter().nth(at),
            (KeyOwner::Encounter(at), _) if self.is_day() => {
                let key = key_in(self.document.as_table(), "encounters");
                lists::tables(self.document.get_mut(&key)?).into_iter().nth(at)
            }
            (KeyOwner::Encounter(1..), _) => None,
            _ => Some(self.document.as_table_mut()),
        }
    }

    fn parent(&mut self, list: TableList) -> Option<&mut dyn TableLike> {
        self.table(if let TableList::Adversaries(at) = list {
            KeyOwner::Encounter(at)
        } else {
            KeyOwner::Scenario
        })
    }

    /// The list, with a table for each entry where one item stood for a whole party or file.
    fn spelt_out(&mut self, list: TableList) -> Option<&mut Item> {
        let (file_name, files) = (self.file_name, self.files);
        let mut loader = FileLoader::new(files, file_name);
        let parent = self.parent(list)?;
        let item = parent.get_mut(&key_in(parent, list.key()))?;
        lists::expand(item, |node| {
            let side = if list == TableList::Party { Side::Party } else { Side::Adversaries };
            let party = node
                .get("from")
                .and_then(Node::text)
                .filter(|it| super::stock::party(it).is_some());
            let whole_file = node.has("file") && !node.has("from");
            if list == TableList::Vehicles || party.is_none() && (node.has("name") || !whole_file) {
                return Vec::new();
            }
            let members = loader.side(&node.clone().under(&[list.key()]), side);
            let names = members.into_iter().map(|member| member.it.profile.name);
            let from = |name: &str| {
                party.map_or(name.into(), |party| super::stock::member_name(party, name))
            };
            names
                .filter(|name| !name.is_empty())
                .map(|name| json!({ "name": name, "from": from(&name) }))
                .collect()
        })?;
        Some(item)
    }

    fn push(&mut self, list: TableList, table: &Json) -> Option<()> {
        let parent = self.parent(list)?;
        let key = key_in(parent, list.key());
        lists::push(parent.entry(&key).or_insert(toml_edit::array()), table)?;
        // Inside an inline table, nothing can have a header.
        let inline_day = self
            .document
            .iter()
            .any(|(key, it)| super::node::is_key(key, "encounters") && it.is_value());
        if inline_day && matches!(list, TableList::Adversaries(_)) {
            self.parent(list)?.get_mut(&key)?.make_value();
        }
        Some(())
    }

    fn take_out(&mut self, list: TableList, at: usize) -> Option<()> {
        lists::remove(self.spelt_out(list)?, at)
    }
}

/// Takes the `unwanted` paths out of a table that is at `path` in `[set]`.
fn prune(table: &mut dyn TableLike, path: &[String], unwanted: &dyn Fn(&[String]) -> bool) {
    let keys: Vec<String> = table.iter().map(|(key, _)| key.into()).collect();
    for key in keys {
        let path =
            if path.is_empty() { steps(&key) } else { [path, std::slice::from_ref(&key)].concat() };
        let inner = table.get_mut(&key).and_then(Item::as_table_like_mut);
        let is_emptied = inner.filter(|inner| !inner.is_empty()).is_some_and(|inner| {
            prune(inner, &path, unwanted);
            inner.is_empty()
        });
        if is_emptied || unwanted(&path) {
            table.remove(&key);
        }
    }
}

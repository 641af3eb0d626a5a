//! Reading and changing one value of a checked scenario, by its path.

use serde_json::Value as Json;

use super::files::{Files, NoFiles};
use super::keys::{Fullness, Keyed, Reader, Writing, read_entry};
use super::library::FileLoader;
use super::lineup::new_vehicle;
use super::node::{Node, is_key};
use super::path::{KeyOwner, Route, steps};
use super::{check, write};
use crate::diagnostic::{Error, Problem};
use crate::model::{Entry, Ranked, Scenario};
use crate::rules::Scale;

/// Values in one `[set]` table. Each may reach every entry.
const MOST_CHANGES: usize = 1000;

impl Scenario {
    /// Changes the value at `path`, such as `range`, `Troopers.size` or `Kessa.Pistol.damage`, to
    /// `value`, written as on the command line. After an error the scenario is as it was.
    pub fn set(&mut self, path: &str, value: &str) -> Result<(), Error> {
        self.set_all([(path, value)])
    }

    /// Makes several changes in order, and checks the scenario once, after the last.
    pub fn set_all(
        &mut self,
        changes: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<str>)>,
    ) -> Result<(), Error> {
        self.set_all_with(changes, &NoFiles)
    }

    /// The same, where a new party or entry may come from `files`.
    pub(crate) fn set_all_with(
        &mut self,
        changes: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<str>)>,
        files: &dyn Files,
    ) -> Result<(), Error> {
        let (mut changed, mut problems, mut labels) = (self.clone(), Vec::new(), Vec::new());
        for (path, value) in changes {
            let (path, value) = (path.as_ref(), value.as_ref());
            let label = format!("{path}={value}");
            problems.extend(
                changed.change(path, value, files, "").into_iter().map(|it| it.at(&label, None)),
            );
            labels.push(label);
        }
        if problems.is_empty() && !labels.is_empty() {
            let faults = check::faults(&changed, true).into_iter();
            problems.extend(faults.map(|fault| fault.problem.at(&labels.join(" "), None)));
        }
        Error::unless_empty(problems).map(|()| *self = changed)
    }

    /// Whether it can be played, for a caller that has changed it by its own means.
    pub(crate) fn is_sound(&self) -> bool {
        check::faults(self, true).is_empty()
    }

    /// The value at `path`, as [`set`](Self::set) would take it: "4", "+2", "short", "none".
    /// A talent, skill or quality that is not there has the value "0".
    pub fn get(&self, path: &str) -> Result<String, Error> {
        let routes = self.routes(&steps(path)).map_err(|problem| problem.at(path, None))?;
        let Route { owner, keys } = &routes[0];
        let table = self.table_of(*owner, Fullness::Everything);
        if let Some(value) = value_at(&table, keys) {
            return Ok(write::plain(&value));
        }
        // Setting it says best what is wrong with the path, or shows that it is only absent.
        let ranked = keys.iter().rev().nth(1).is_some_and(|key| is_ranked(key));
        match self.clone().change(path, "0", &NoFiles, "").into_iter().next() {
            None => Ok(if ranked { "0" } else { "none" }.into()),
            Some(problem) => Err(problem.at(path, None).into()),
        }
    }

    /// The entry that `path` is one of the plain keys of, as `Troopers.size` is.
    pub(crate) fn entry_at(&self, path: &str) -> Option<&Entry> {
        let route = self.routes(&steps(path)).ok()?.into_iter().find(|it| it.keys.len() == 1)?;
        self.owned_entries().find(|it| it.0 == route.owner).map(|it| it.2)
    }

    /// Makes one change without checking the whole. A file in it is relative to `referrer`.
    pub(super) fn change(
        &mut self,
        path: &str,
        value: &str,
        files: &dyn Files,
        referrer: &str,
    ) -> Vec<Problem> {
        let (steps, mut cx) = (steps(path), Reader::default());
        let Some(value) = cx.keep(Node::typed(value)) else { return cx.problems };
        match (self.routes(&steps), self.lineup(&steps, &value)) {
            (Ok(routes), _) => {
                self.apply(&routes, &value, &mut cx);
                self.remember(&steps, &routes, &value);
            }
            (_, Some(lineup)) => {
                return self.line_up(&lineup, &value, FileLoader::new(files, referrer));
            }
            (Err(problem), None) => match new_vehicle(&steps, &value) {
                Some(table) => return self.add_vehicle(table, FileLoader::new(files, referrer)),
                None => cx.report(problem),
            },
        }
        cx.problems
    }

    /// Applies a file's `[set]` table, whose keys are paths.
    pub(super) fn set_table(&mut self, table: &Node, cx: &mut Reader) {
        if !table.is_table() {
            cx.report(table.not("a table of paths and values"));
        }
        if values_in(table) > MOST_CHANGES {
            return cx
                .report(table.problem(format!("[set] may hold {MOST_CHANGES} values at most")));
        }
        for field in table.fields() {
            self.set_below(steps(&field.key), &field.node, cx);
        }
    }

    fn set_below(&mut self, path: Vec<String>, value: &Node, cx: &mut Reader) {
        match self.routes(&path) {
            _ if cx.is_full() => {}
            Ok(routes) => {
                self.apply(&routes, value, cx);
                self.remember(&path, &routes, value);
            }
            Err(problem) if value.fields().is_empty() => cx.report(value.place.mark(problem)),
            Err(_) => {
                for field in value.fields() {
                    self.set_below(
                        [&path[..], std::slice::from_ref(&field.key)].concat(),
                        &field.node,
                        cx,
                    );
                }
            }
        }
    }

    pub(super) fn apply(&mut self, routes: &[Route], value: &Node, cx: &mut Reader) {
        cx.setting = Some(self.talents.clone());
        for Route { owner, keys } in routes {
            let node = value.clone().under(keys);
            cx.scale = self.scale_of(*owner);
            match *owner {
                KeyOwner::Scenario => self.take(&node, cx),
                KeyOwner::Encounter(at) => self.encounters[at].take(&node, cx),
                KeyOwner::Vehicle(at) => self.vehicles[at].take(&node, cx),
                KeyOwner::Party(at) => read_entry(&mut self.party[at], &node, &[], cx),
                KeyOwner::Adversary(fight, at) => {
                    read_entry(&mut self.encounters[fight].adversaries[at], &node, &[], cx);
                }
            }
        }
        cx.setting = None;
    }

    pub(super) fn scale_of(&self, owner: KeyOwner) -> Scale {
        match owner {
            KeyOwner::Encounter(at) | KeyOwner::Adversary(at, _) => self.encounters[at].scale,
            _ => self.party_scale(),
        }
    }

    /// The keys and values of one part of the scenario.
    pub(crate) fn table_of(&self, owner: KeyOwner, detail: Fullness) -> Json {
        let style = Writing { scale: self.scale_of(owner), detail };
        Json::from(match owner {
            KeyOwner::Scenario => self.table(style),
            KeyOwner::Encounter(at) => self.encounters[at].table(style),
            KeyOwner::Vehicle(at) => self.vehicles[at].table(style),
            KeyOwner::Party(at) => write::entry(&self.party[at], style),
            KeyOwner::Adversary(fight, at) => {
                write::entry(&self.encounters[fight].adversaries[at], style)
            }
        })
    }
}

fn values_in(node: &Node) -> usize {
    node.fields().iter().map(|field| values_in(&field.node)).sum::<usize>().max(1)
}

/// Whether `key` holds names with ranks.
pub fn is_ranked(key: &str) -> bool {
    ["talents", "skills", "qualities"].iter().any(|ranked| is_key(key, ranked))
}

/// What `keys` lead to in `table`: by key in a table, and by name in a list.
pub fn value_at(table: &Json, keys: &[String]) -> Option<Json> {
    let Some((step, rest)) = keys.split_first() else { return Some(table.clone()) };
    match table {
        Json::Object(fields) => {
            let (key, value) = fields.iter().find(|(key, _)| is_key(step, key))?;
            let each = value
                .as_object()
                .filter(|_| rest.is_empty() && ["tactics", "defense"].contains(&key.as_str()));
            match each.and_then(|each| {
                each.values().next().filter(|one| each.values().all(|it| it == *one))
            }) {
                Some(one) => Some(one.clone()),
                None => value_at(value, rest),
            }
        }
        Json::Array(items) => {
            let mut named = items.iter().filter(|item| Node::from(*item).is_named(step)).peekable();
            match named.peek()? {
                Json::String(_) if rest.is_empty() => {
                    let ranks = named
                        .filter_map(Json::as_str)
                        .map(|it| u32::from(Ranked::parse(it).ranks()));
                    Some(ranks.sum::<u32>().into())
                }
                first => value_at(first, rest),
            }
        }
        _ => None,
    }
}

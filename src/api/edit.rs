//! What the forms do to the scenario's text. Its comments and layout are kept.

use serde::Deserialize;
use serde_json::{Map, Value as Json};

use super::FILE;
use crate::diagnostic::Error;
use crate::model::Scenario;
use crate::scenario::{NoFiles, edit, plain, quote_step, split_assignment};
use crate::text::same;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FormEdit {
    Set {
        path: Vec<String>,
        value: Json,
    },
    /// `tables` are a listing's.
    Add {
        list: ListName,
        encounter: usize,
        tables: Map<String, Json>,
    },
    Remove {
        path: Vec<String>,
    },
    /// Each as `--set` takes it.
    Apply {
        settings: Vec<String>,
    },
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ListName {
    Party,
    Adversaries,
    Vehicles,
}

impl FormEdit {
    pub fn make(self, source: &str) -> Result<String, Error> {
        match self {
            Self::Set { path, value } => set(source, &path, &value),
            Self::Add { list: ListName::Adversaries, encounter, tables } => {
                add(source, edit::TableList::Adversaries(encounter), &tables)
            }
            Self::Add { tables, .. } => add(source, edit::TableList::Party, &tables),
            Self::Remove { path } => edit::remove(FILE, source, &joined(&path), &NoFiles),
            Self::Apply { settings } => {
                let settings = settings.iter().map(|setting| split_assignment(setting));
                edit::set(FILE, source, &settings.collect::<Result<Vec<_>, _>>()?, &NoFiles)
            }
        }
    }
}

fn joined(steps: &[impl AsRef<str>]) -> String {
    steps.iter().map(|step| quote_step(step.as_ref())).collect::<Vec<_>>().join(".")
}

pub fn set(source: &str, steps: &[impl AsRef<str>], value: &Json) -> Result<String, Error> {
    edit::set(FILE, source, &[(joined(steps), plain(value))], &NoFiles)
}

/// Adds a listing's entries to `side`, with the vehicles and talents that come with them.
fn add(source: &str, side: edit::TableList, tables: &Map<String, Json>) -> Result<String, Error> {
    let mut source = match tables.get("talents") {
        Some(talents) => set(source, &["talents"], talents)?,
        None => source.into(),
    };
    for (key, list) in [("vehicles", edit::TableList::Vehicles), ("party", side)] {
        for table in tables.get(key).and_then(Json::as_array).into_iter().flatten() {
            let (scenario, _) = Scenario::load_leniently(FILE, source.as_bytes(), &NoFiles)?;
            let mut table = table.clone();
            if let Some(Json::String(name)) = table.get_mut("name") {
                *name = unused(name, &scenario);
            }
            source = edit::add(FILE, &source, list, &table, &NoFiles)?;
        }
    }
    Ok(source)
}

/// `name`, or if it is taken, with a letter after it. Numbers are for an entry's copies.
fn unused(name: &str, scenario: &Scenario) -> String {
    let foes = scenario.encounters.iter().flat_map(|encounter| &encounter.adversaries);
    let entries = scenario.party.iter().chain(foes).map(|entry| &entry.profile.name);
    let taken: Vec<_> = entries.chain(scenario.vehicles.iter().map(|it| &it.name)).collect();
    let lettered = ('B'..='Z').map(|letter| format!("{name} {letter}"));
    let mut names = std::iter::once(name.to_owned()).chain(lettered);
    names.find(|name| !taken.iter().any(|it| same(it, name))).unwrap_or_else(|| name.into())
}

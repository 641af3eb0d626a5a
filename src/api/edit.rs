//! What the forms do to the scenario's text. Its comments and layout are kept.

use serde::Deserialize;
use serde_json::Value as Json;

use super::FILE;
use crate::diagnostic::{Error, Problem};
use crate::model::{Profile, Scenario};
use crate::rules::Side;
use crate::scenario::edit::{self, Revision};
use crate::scenario::{Fullness, KeyOwner, NoFiles, Shelf, read_tables, split_assignment};

/// `tables` are a listing's, and a `place` is a card's.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FormEdit {
    Set {
        place: KeyOwner,
        keys: Vec<String>,
        value: Json,
    },
    /// Changes the item `at` of a list, or else adds one. Without `to`, it takes it out.
    Item {
        place: KeyOwner,
        keys: Vec<String>,
        at: Option<usize>,
        to: Option<Json>,
    },
    Clear {
        place: KeyOwner,
        key: String,
    },
    /// `place` is the encounter's.
    Add {
        place: KeyOwner,
        side: Side,
        tables: Json,
    },
    /// The same, in place of all its adversaries.
    Lineup {
        place: KeyOwner,
        tables: Json,
    },
    /// A newer sheet for someone, who keeps its name and its kind.
    Replace {
        place: KeyOwner,
        tables: Json,
    },
    Remove {
        place: KeyOwner,
    },
    AddEncounter {},
    Move {
        place: KeyOwner,
        to: usize,
    },
    /// Each as `--set` takes it.
    Apply {
        settings: Vec<String>,
    },
}

impl FormEdit {
    pub fn make(self, source: &str) -> Result<String, Error> {
        let mut revision = Revision::of(FILE, source)?;
        match self {
            Self::Set { place, keys, value } => revision.set(place, &keys, &value)?,
            Self::Item { place, keys, at, to } => revision.set_item(place, &keys, at, to)?,
            Self::Clear { place, key } => revision.clear(place, &key)?,
            Self::Add { place, side, tables } => {
                revision.add(shelf(&tables)?, side, encounter(place)?)?
            }
            Self::Lineup { place, tables } => {
                line_up(&mut revision, encounter(place)?, shelf(&tables)?)?
            }
            Self::Replace { place, tables } => replace(&mut revision, place, shelf(&tables)?)?,
            Self::Remove { place } => revision.remove(place)?,
            Self::AddEncounter {} => revision.add_encounter()?,
            Self::Move { place, to } => revision.move_encounter(encounter(place)?, to)?,
            Self::Apply { settings } => return apply(source, &settings),
        }
        revision.finish()
    }
}

fn shelf(tables: &Json) -> Result<Shelf, Error> {
    read_tables("the profile", tables)
}

fn encounter(place: KeyOwner) -> Result<usize, Problem> {
    let KeyOwner::Encounter(at) = place else { return Err(Problem::new("that is no encounter")) };
    Ok(at)
}

fn line_up(revision: &mut Revision, at: usize, lineup: Shelf) -> Result<(), Error> {
    let flown = |it: &Scenario| -> Vec<bool> {
        let is_boarded = |name: &str| it.boarded().any(|(_, ship)| crate::text::same(ship, name));
        it.vehicles.iter().map(|vehicle| is_boarded(&vehicle.name)).collect()
    };
    let before = flown(revision.scenario());
    let foes = revision.scenario().encounters.get(at).map_or(0, |it| it.adversaries.len());
    (0..foes).rev().try_for_each(|foe| revision.remove(KeyOwner::Adversary(at, foe)))?;
    let after = flown(revision.scenario());
    let mut deserted = (0..before.len()).rev().filter(|&at| before[at] && !after[at]);
    deserted.try_for_each(|at| revision.remove(KeyOwner::Vehicle(at)))?;
    revision.add(lineup, Side::Adversaries, at)
}

fn replace(revision: &mut Revision, place: KeyOwner, newer: Shelf) -> Result<(), Error> {
    let old = revision.scenario().owned_entries().find(|it| it.0 == place).map(|it| &it.2.profile);
    let (Some(old), Some(newer)) = (old, newer.entries.into_iter().next()) else {
        return Err(Problem::new("only a character's sheet can be replaced by another").into());
    };
    let profile = Profile { name: old.name.clone(), kind: old.kind, ..newer.it.profile };
    revision.replace(place, profile)?;
    revision.define(&newer.talents);
    Ok(())
}

/// A study's settings. One that could go only into `[set]` is then written where it applies.
fn apply(source: &str, settings: &[String]) -> Result<String, Error> {
    let settings = settings.iter().map(|setting| split_assignment(setting));
    let text = edit::set(FILE, source, &settings.collect::<Result<Vec<_>, _>>()?, &NoFiles)?;
    let (before, after) = (Revision::of(FILE, source)?, Revision::of(FILE, &text)?);
    let set_by_path = |it: &Revision| it.scenario().settings.of_entries.len();
    if set_by_path(&after) > set_by_path(&before) { after.finish_without_set() } else { Ok(text) }
}

/// The tables of `scenario` that a listing has.
pub fn listing_tables(scenario: &Scenario) -> Json {
    let mut tables = scenario.tables(Fullness::Minimal);
    tables.retain(|key, _| ["party", "vehicles", "talents"].contains(&key.as_str()));
    tables.into()
}

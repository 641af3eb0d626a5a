//! Paths that change who is in a fight: `party=seasoned`, `adversaries.Escorts={ ... }`, or
//! `vehicles.Skiff={ ... }`.

use std::collections::HashSet;

use super::library::FileLoader;
use super::node::{Node, is_key};
use super::path::{KeyOwner, after};
use crate::diagnostic::Problem;
use crate::model::{Entry, Note, Scenario};
use crate::rules::Side;
use crate::text::{Word, same};

/// The list of entries that a path names.
pub struct Lineup {
    pub side: Side,
    /// The encounters that it is for, if it is the adversaries'.
    pub fights: Vec<usize>,
    /// The entry to add or replace. Without one, the whole list is replaced.
    pub name: Option<String>,
}

/// The table of the vehicle that a path adds, as a scenario would list it.
pub fn new_vehicle(steps: &[String], value: &Node) -> Option<Node> {
    let (list, name) = steps.split_first()?;
    (is_key(list, "vehicles") && !name.is_empty() && value.is_table())
        .then(|| value.with("name", (&serde_json::json!(name.join("."))).into()))
}

impl Scenario {
    pub(super) fn add_vehicle(&mut self, table: Node, mut loader: FileLoader<'_>) -> Vec<Problem> {
        loader.open_given_libraries();
        for vehicle in loader.vehicles(&table.under(&["vehicles"])) {
            let vehicle = self.adopt(vehicle);
            self.vehicles.push(vehicle);
        }
        loader.cx.problems
    }

    pub(super) fn lineup(&self, steps: &[String], value: &Node) -> Option<Lineup> {
        let named = self.encounters.iter().enumerate().find_map(|(at, it)| {
            Some((vec![at], after(&it.name, steps).filter(|_| !it.name.is_empty())?))
        });
        let (fights, steps) = named.unwrap_or(((0..self.encounters.len()).collect(), steps));
        let (side, name) = steps.split_first()?;
        let name = (!name.is_empty()).then(|| name.join("."));
        let side = Side::parse(side).filter(|_| name.is_none() || value.is_table())?;
        Some(Lineup { side, fights, name })
    }

    pub(super) fn line_up(
        &mut self,
        lineup: &Lineup,
        value: &Node,
        mut loader: FileLoader<'_>,
    ) -> Vec<Problem> {
        loader.open_given_libraries();
        let list = lineup.list(value).under(&[lineup.side.name()]);
        let fights = if lineup.side == Side::Party { &[0] } else { &lineup.fights[..] };
        let mut newcomers = HashSet::new();
        for &fight in fights {
            loader.cx.scale = self.scale_of(KeyOwner::Encounter(fight));
            let items = loader.side(&list, lineup.side);
            for vehicle in loader.brought(items.iter(), self.vehicles.iter(), &self.encounters) {
                let vehicle = self.adopt(vehicle);
                self.vehicles.push(vehicle);
            }
            let is_replaced = |it: &mut Entry| {
                lineup.name.as_ref().is_none_or(|name| same(name, &it.profile.name))
            };
            let gone: Vec<Entry> =
                self.listed(lineup.side, fight).extract_if(.., is_replaced).collect();
            self.forget_notes(&gone);
            for item in items {
                let entry = self.adopt(item);
                let entries = self.listed(lineup.side, fight);
                newcomers.insert(match lineup.side {
                    Side::Party => KeyOwner::Party(entries.len()),
                    Side::Adversaries => KeyOwner::Adversary(fight, entries.len()),
                });
                entries.push(entry);
            }
        }
        if loader.cx.problems.is_empty() {
            self.set_again(lineup.side, lineup.name.as_deref(), &newcomers);
        }
        loader.cx.problems
    }

    pub(super) fn listed(&mut self, side: Side, fight: usize) -> &mut Vec<Entry> {
        match side {
            Side::Party => &mut self.party,
            Side::Adversaries => &mut self.encounters[fight].adversaries,
        }
    }

    /// Drops the notes about those who are `gone`, unless they are still in another encounter.
    pub(crate) fn forget_notes(&mut self, gone: &[Entry]) {
        let mut names: HashSet<&str> = gone.iter().map(|it| &*it.profile.name).collect();
        self.owned_entries().for_each(|(.., it)| _ = names.remove(&*it.profile.name));
        self.notes.retain(|note| Note::parse(note, |name| names.contains(name)).about.is_none());
    }
}

impl Lineup {
    /// `value` as a scenario would list it.
    pub fn list(&self, value: &Node) -> Node {
        self.name
            .as_deref()
            .map_or(value.clone(), |name| value.with("name", (&serde_json::json!(name)).into()))
    }
}

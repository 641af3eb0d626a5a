//! The people of an encounter, one for each copy of an entry.

use crate::game::set::Set;
use crate::model::crew::Craft;
use crate::model::{Encounter, Entry, Scenario, Start};
use crate::rules::Side;
use crate::text::same;

pub struct Fielded<'a> {
    pub side: Side,
    pub entry: &'a Entry,
    pub name: String,
    pub size: u16,
    pub start: &'a Start,
}

impl<'a> Fielded<'a> {
    /// In the order of the roster.
    pub fn all(scenario: &'a Scenario, encounter: &'a Encounter) -> Vec<Self> {
        let copies = |(side, entry): (Side, &'a Entry)| {
            entry.copies().into_iter().zip(0..).map(move |((name, size), copy)| Self {
                side,
                entry,
                name,
                size,
                start: entry.starts.get(copy).unwrap_or(&entry.start),
            })
        };
        scenario.entries(encounter).flat_map(copies).collect()
    }
}

/// Everyone whom `name` means: a combatant, the copies of an entry, or a vehicle's crew.
pub fn everyone_named(people: &[Fielded], craft: &[Craft], name: &str) -> Set {
    let ships =
        craft.iter().filter(|craft| same(&craft.name, name) || same(&craft.vehicle.name, name));
    let answering =
        (0..people.len()).filter(|&id| people[id].entry.answers_to(&people[id].name, name));
    ships.flat_map(|craft| &craft.crew).map(|&(id, _)| id).chain(answering).collect()
}

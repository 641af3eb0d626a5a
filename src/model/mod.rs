//! A scenario with every reference resolved: what readers produce and the engine is planned from.

pub mod crew;
pub mod encounter;
pub mod entry;
pub mod limits;
pub mod profile;
pub mod ranked;
pub mod vehicle;

pub use encounter::*;
pub use entry::*;
pub use profile::*;
pub use ranked::*;
pub use vehicle::*;

use crate::rules::talent::Definition;
use crate::rules::{BySide, Ruleset, Side, Switches};

/// A party, and the encounter or the day of encounters that it faces.
#[derive(Clone, Debug, PartialEq)]
pub struct Scenario {
    pub(crate) name: String,
    pub(crate) description: String,
    pub(crate) ruleset: Ruleset,
    pub(crate) rules: Switches,
    pub(crate) tactics: BySide<Tactics>,
    pub(crate) play: BySide<Play>,
    pub(crate) destiny: Destiny,
    /// Talents and abilities that the scenario defines for itself.
    pub(crate) talents: Vec<Definition>,
    pub(crate) party: Vec<Entry>,
    pub(crate) vehicles: Vec<Vehicle>,
    /// One, or several for a day.
    pub(crate) encounters: Vec<Encounter>,
    /// What reading it dropped, guessed or corrected.
    pub(crate) notes: Vec<String>,
}

/// The Destiny pool at the start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Destiny {
    /// As the ruleset says, from the number of PCs.
    #[default]
    Rolled,
    Fixed {
        light: u8,
        dark: u8,
    },
}

impl Scenario {
    /// With no one in it. Not the trait, by which a caller could get one that cannot be played.
    pub(crate) fn default() -> Self {
        Self {
            name: String::new(),
            description: String::new(),
            ruleset: Ruleset::default(),
            rules: Switches::default(),
            tactics: BySide::default(),
            play: BySide::default(),
            destiny: Destiny::default(),
            talents: Vec::new(),
            party: Vec::new(),
            vehicles: Vec::new(),
            encounters: Vec::new(),
            notes: Vec::new(),
        }
    }

    /// The entries of one encounter, party first, each with its side.
    pub(crate) fn entries<'a>(
        &'a self,
        encounter: &'a Encounter,
    ) -> impl Iterator<Item = (Side, &'a Entry)> {
        let party = self.party.iter().map(|entry| (Side::Party, entry));
        party.chain(encounter.adversaries.iter().map(|entry| (Side::Adversaries, entry)))
    }

    /// Talents, abilities, qualities and weapons that might matter and that are not played.
    pub fn unmodelled(&self) -> Vec<String> {
        let adversaries = self.encounters.iter().flat_map(|encounter| &encounter.adversaries);
        let people = self.party.iter().chain(adversaries);
        let names: std::collections::BTreeSet<String> = people
            .flat_map(|entry| entry.profile.unmodelled(&self.talents))
            .chain(self.vehicles.iter().flat_map(Vehicle::unmodelled))
            .collect();
        names.into_iter().collect()
    }
}

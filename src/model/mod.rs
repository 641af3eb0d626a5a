//! A scenario with every reference resolved: what readers produce and the engine is planned from.

mod choices;
pub mod crew;
pub mod encounter;
pub mod entry;
pub mod limits;
mod note;
pub mod now;
pub mod omission;
pub mod profile;
pub mod ranked;
mod references;
mod setting;
pub mod squad;
pub mod start;
pub mod vehicle;
pub mod weapon_words;

pub use encounter::*;
pub use entry::*;
pub use note::Note;
pub use now::*;
pub use profile::*;
pub use ranked::*;
pub use references::NameChange;
pub use setting::{Settings, SideSetting};
pub use start::*;
pub use vehicle::*;
pub use weapon_words::*;

use std::borrow::Cow;

use crate::rules::talent::{Definition, genesys};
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
    /// Set if the fight is already under way.
    pub(crate) now: Option<Now>,
    pub(crate) party: Vec<Entry>,
    pub(crate) vehicles: Vec<Vehicle>,
    /// One, or several for a day.
    pub(crate) encounters: Vec<Encounter>,
    /// What reading it dropped, guessed or corrected, each as [`Note::stored`] writes it.
    pub(crate) notes: Vec<String>,
    pub(crate) settings: Settings,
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
            now: None,
            party: Vec::new(),
            vehicles: Vec::new(),
            encounters: Vec::new(),
            notes: Vec::new(),
            settings: Settings::default(),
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

    /// The talents that take the place of built-in ones: its own, and those of its ruleset.
    pub(crate) fn definitions(&self) -> Cow<'_, [Definition]> {
        let own = &self.talents;
        match self.ruleset {
            Ruleset::StarWars => own.into(),
            Ruleset::Genesys => own.iter().cloned().chain(genesys::definitions(own)).collect(),
        }
    }
}

//! One fight's setting: the opposition, the ground, and what counts as winning.

use super::{Entry, Seat};
use crate::rules::{RangeBand, Scale, Side};
use crate::text::{Word, same, words};

/// One fight that the party faces.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Encounter {
    /// Empty outside a day.
    pub name: String,
    pub scale: Scale,
    pub range: RangeBand,
    pub initiative: Initiative,
    pub max_rounds: u8,
    pub environment: Environment,
    pub objective: Objective,
    pub chase: Option<Chase>,
    /// The vehicles and the seats that the party has here, in place of its own.
    pub aboard: ByMember<String>,
    pub seats: ByMember<Seat>,
    /// A fear check for the party at the start.
    pub fear: Option<Fear>,
    pub adversaries: Vec<Entry>,
    /// What the party does between this encounter and the next.
    pub recovery: Recovery,
}

impl Default for Encounter {
    fn default() -> Self {
        Self {
            name: String::new(),
            scale: Scale::Personal,
            range: RangeBand::Medium,
            initiative: Initiative::Vigilance,
            max_rounds: 20,
            environment: Environment::default(),
            objective: Objective::default(),
            chase: None,
            aboard: ByMember(Vec::new()),
            seats: ByMember(Vec::new()),
            fear: None,
            adversaries: Vec::new(),
            recovery: Recovery::default(),
        }
    }
}

impl Encounter {
    /// The vehicle that `entry`, of `side`, is aboard here.
    pub fn vehicle_of<'a>(&'a self, side: Side, entry: &'a Entry) -> Option<&'a str> {
        self.aboard.of(side, entry).unwrap_or(&entry.aboard).as_deref()
    }

    /// The seat that it asks for here.
    pub fn seat_of(&self, side: Side, entry: &Entry) -> Option<Seat> {
        *self.seats.of(side, entry).unwrap_or(&entry.seat)
    }
}

/// A value, or the lack of one, for some of the party by name. The name "party" stands for the rest.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ByMember<T>(pub Vec<(String, Option<T>)>);

impl<T> ByMember<T> {
    fn of(&self, side: Side, entry: &Entry) -> Option<&Option<T>> {
        let named = |name: &str| self.0.iter().find(|it| side == Side::Party && same(&it.0, name));
        named(&entry.profile.name).or_else(|| named(Side::Party.name())).map(|it| &it.1)
    }
}

words! {
    /// How the order of slots is settled. Ambushers roll Cool, and their victims Vigilance.
    pub enum Initiative {
        Vigilance = "vigilance",
        Cool = "cool",
        PartyFirst = "party-first",
        AdversariesFirst = "adversaries-first",
        PartyAmbush = "party-ambush",
        AdversariesAmbush = "adversaries-ambush",
    }
}

/// Makes an encounter a chase.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chase {
    pub quarry: Side,
}

/// The difficulty of a fear check.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fear {
    pub difficulty: u8,
    pub upgrades: u8,
}

/// Ways to win or lose besides being the last side standing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Objective {
    /// The party wins if anyone of it stands at the end of this round.
    pub hold_out: Option<u8>,
    /// The party wins once all of these are down.
    pub drop: Vec<String>,
    /// The party loses if any of these goes down.
    pub protect: Vec<String>,
    /// The party runs, and wins on ending a round this far from every enemy.
    pub escape: Option<RangeBand>,
}

words! {
    pub enum Terrain { Open = "open", Difficult = "difficult", Impassable = "impassable" }
}

words! {
    pub enum Water { None = "none", Swimming = "swimming", Rough = "rough", Under = "underwater" }
}

words! {
    pub enum Air { Breathable = "breathable", Suffocating = "suffocating", Vacuum = "vacuum" }
}

/// The ground that both sides fight on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Environment {
    /// Setback dice on ranged attacks.
    pub concealment: u8,
    /// The defence that taking cover gives; 0 where there is none to take.
    pub cover: u8,
    pub terrain: Terrain,
    pub water: Water,
    pub air: Air,
    /// Setback dice above zero, Boost dice below, on Brawn checks and Coordination.
    pub gravity: i8,
    /// Wounds a round from fire, acid or corrosive air.
    pub fire: u8,
    /// Makes it Easy to put oneself out.
    pub soft_ground: bool,
    /// The height of a drop that a knock-down or a Despair can send someone over.
    pub ledge: Option<RangeBand>,
    /// The silhouette of the largest things that lie about to be hurled.
    pub objects: u8,
    /// Terrain that pilots must check against to fly through, with its Setback dice.
    pub hazard: Option<u8>,
}

impl Default for Environment {
    fn default() -> Self {
        Self {
            concealment: 0,
            cover: 1,
            terrain: Terrain::Open,
            water: Water::None,
            air: Air::Breathable,
            gravity: 0,
            fire: 0,
            soft_ground: false,
            ledge: None,
            objects: 1,
            hazard: None,
        }
    }
}

/// The pause after an encounter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Recovery {
    /// The Discipline or Cool check that recovers strain.
    pub breather: bool,
    pub first_aid: bool,
    pub stimpacks: bool,
    /// Full nights of rest.
    pub nights: u8,
    /// Hours in a bacta tank, or an oil bath for droids.
    pub bacta_hours: u8,
}

impl Default for Recovery {
    fn default() -> Self {
        Self { breather: true, first_aid: true, stimpacks: true, nights: 0, bacta_hours: 0 }
    }
}

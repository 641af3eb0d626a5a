//! One encounter as the game plays it: all that is fixed, in numbers and tables.

pub mod agreements;
pub mod encounter;
pub mod fielded;
pub mod mode;
pub mod person;
pub mod sheet;
pub mod stats;
pub mod vehicle;
pub mod weapon;
pub mod wielder;

use self::sheet::Sheet;
use self::stats::Stats;
use self::vehicle::VehicleSheet;
use super::set::{Id, Set};
use crate::model::squad::Squad;
use crate::model::{Environment, Fear, Initiative, Now, Recovery};
use crate::rules::{BySide, Kind, RangeBand, Ruleset, Scale, Side, Switches};

/// What brings a latecomer in.
#[derive(Clone, Copy, Debug)]
pub enum ArrivesOn {
    Round(u8),
    Fallen(Set),
}

/// Ways to win or lose besides being the last side standing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Goal {
    pub hold_out: Option<u8>,
    pub drop: Set,
    pub protect: Set,
    pub escape: Option<RangeBand>,
    /// The side that is chased.
    pub quarry: Option<Side>,
    /// Those who win by getting away, in a chase or to the `escape` range.
    pub escaping: Set,
}

pub struct Setup {
    pub rules: Switches,
    pub ruleset: Ruleset,
    pub scale: Scale,
    /// By the difference between two places, as a signed byte.
    pub bands: [RangeBand; 256],
    pub range: RangeBand,
    pub initiative: Initiative,
    pub max_rounds: u8,
    pub environment: Environment,
    pub fear: Option<Fear>,
    pub recovery: Recovery,
    pub goal: Goal,
    pub sheets: Vec<Sheet>,
    pub people: usize,
    /// Their places in the roster follow the people's.
    pub vehicles: Vec<VehicleSheet>,
    pub roster: Vec<Member>,
    pub sides: BySide<Set>,
    /// Everyone who is aboard a vehicle.
    pub crew: Set,
    pub latecomers: Vec<(Id, ArrivesOn)>,
    pub second_turn: Set,
    pub squads: Vec<Squad>,
    /// How many weapons, and how many talents with counted uses, there are in all.
    pub weapons: usize,
    pub counters: usize,
    /// Added to the successes that add to damage.
    pub first_success: i16,
    /// Personal points to a vehicle point.
    pub vehicle_scale: i32,
    /// The party's PCs, who each bring a Destiny roll.
    pub players: u8,
    /// Set if it is taken up already under way.
    pub now: Option<Now>,
    pub uses_destiny: bool,
    /// Whether anything happens besides turns: arrivals, objectives, fear, hazards, vehicles.
    pub has_events: bool,
    /// Whether anyone has a Force rating, or a talent that keeps something in force.
    pub has_force: bool,
    /// Whether the environment can do anyone harm by itself.
    pub hazardous: bool,
    /// Whether there are vehicles, or people far apart in size.
    pub scaled: bool,
}

impl Setup {
    #[inline]
    pub fn vehicle(&self, id: Id) -> &VehicleSheet {
        &self.vehicles[id - self.people]
    }

    pub fn vehicle_ids(&self) -> std::ops::Range<Id> {
        self.people..self.roster.len()
    }

    /// A combatant's or a vehicle's.
    pub fn stats(&self, id: Id) -> &Stats {
        self.sheets.get(id).map_or_else(|| &self.vehicle(id).stats, |sheet| &sheet.stats)
    }

    /// Everyone's, in the order of the roster.
    pub fn all_stats(&self) -> impl Iterator<Item = &Stats> + Clone {
        let vehicles = self.vehicles.iter().map(|vehicle| &vehicle.stats);
        self.sheets.iter().map(|sheet| &sheet.stats).chain(vehicles)
    }

    /// What takes the hits aimed at `id`: the vehicle that it is aboard, or itself.
    pub fn body(&self, id: Id) -> Id {
        self.sheets.get(id).map_or(id, |sheet| sheet.body)
    }

    pub fn name(&self, id: Id) -> &str {
        &self.roster[id].name
    }
}

/// A combatant, minion group, vehicle or squadron, as results name it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Member {
    pub name: String,
    pub side: Side,
    /// `None` for a vehicle, whose wounds are hull trauma and whose strain is system strain.
    pub kind: Option<Kind>,
    pub size: u16,
    /// Of the whole group.
    pub wound_threshold: u32,
    /// No fate holds more wounds than this.
    pub most_wounds: u32,
    pub strain_threshold: Option<u16>,
    /// The vehicle it is aboard, by its place in the roster.
    pub aboard: Option<usize>,
    /// False for a vehicle and for crew who are not there to shoot.
    pub meant_to_attack: bool,
}

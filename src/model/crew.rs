//! Who flies what.

use super::{Encounter, Entry, Scenario, Seat, Vehicle};
use crate::rules::{Kind, Side};
use crate::text::same;

/// One vehicle, or one squadron, as it takes the field.
#[derive(Clone, Debug)]
pub struct Craft<'a> {
    pub name: String,
    pub vehicle: &'a Vehicle,
    pub side: Side,
    /// More than one in a squadron.
    pub ships: u16,
    /// The vehicle's place in the scenario's list.
    pub listed: usize,
    /// Its place among those of this vehicle that are fielded.
    pub copy: usize,
    /// Combatants by their place in the encounter (party first, copies counted), with their seats.
    pub crew: Vec<(usize, Seat)>,
}

/// The largest craft that minions fly one each.
const SQUADRON_SILHOUETTE: u8 = 4;

/// The craft of an encounter. An entry that names no known vehicle is left on foot.
///
/// Minion pilots fly one each, and so does each copy of an entry that has the vehicle to itself.
/// Everyone else of a side who names a vehicle shares one: the first without a seat takes the
/// controls if no one has them, and the others man the guns.
pub fn craft<'a>(scenario: &'a Scenario, encounter: &'a Encounter) -> Vec<Craft<'a>> {
    let mut fielded = Vec::new();
    for (listed, vehicle) in scenario.vehicles.iter().enumerate() {
        let first = fielded.len();
        for side in Side::BOTH {
            let names_it = |entry: &Entry| {
                encounter.vehicle_of(side, entry).is_some_and(|name| same(name, &vehicle.name))
            };
            let seat = |entry: &Entry| encounter.seat_of(side, entry);
            let squadron = |entry: &Entry| {
                entry.profile.kind == Kind::Minion
                    && vehicle.silhouette <= SQUADRON_SILHOUETTE
                    && seat(entry).is_none_or(|seat| seat == Seat::Pilot)
            };
            let aboard = scenario.entries(encounter).filter(|&(s, e)| s == side && names_it(e));
            let aboard: Vec<&Entry> = aboard.map(|(_, entry)| entry).collect();
            let has_crew = aboard.iter().any(|e| seat(e).is_some_and(|seat| seat != Seat::Pilot));
            let sharing = aboard.iter().filter(|entry| !squadron(entry)).count();
            let (mut shared, mut place) = (Vec::new(), 0);
            let craft = |ships, crew| Craft {
                name: vehicle.name.clone(),
                vehicle,
                side,
                ships,
                listed,
                copy: 0,
                crew,
            };
            for (its_side, entry) in scenario.entries(encounter) {
                for (_, size) in entry.copies() {
                    if its_side == side && names_it(entry) {
                        if !has_crew && squadron(entry) {
                            fielded.push(craft(size, vec![(place, Seat::Pilot)]));
                        } else if !has_crew
                            && sharing == 1
                            && vehicle.silhouette <= SQUADRON_SILHOUETTE
                        {
                            fielded.push(craft(1, vec![(place, Seat::Pilot)]));
                        } else {
                            shared.push((place, seat(entry)));
                        }
                    }
                    place += 1;
                }
            }
            if !shared.is_empty() {
                fielded.push(craft(1, seated(&shared)));
            }
        }
        fielded[first..].iter_mut().zip(0..).for_each(|(craft, copy)| craft.copy = copy);
        if fielded.len() > first + 1 {
            for (number, craft) in (1..).zip(&mut fielded[first..]) {
                craft.name = format!("{} {number}", craft.name);
            }
        }
    }
    fielded.sort_by_key(|craft| craft.crew[0].0);
    fielded
}

fn seated(crew: &[(usize, Option<Seat>)]) -> Vec<(usize, Seat)> {
    let mut piloted = crew.iter().any(|&(_, seat)| seat == Some(Seat::Pilot));
    let mut free_seat =
        || if std::mem::replace(&mut piloted, true) { Seat::Gunner } else { Seat::Pilot };
    crew.iter().map(|&(place, seat)| (place, seat.unwrap_or_else(&mut free_seat))).collect()
}

impl Scenario {
    /// The first encounter in which `entry`, of the party, is on foot.
    pub(crate) fn first_on_foot(&self, entry: &Entry) -> Option<&Encounter> {
        self.encounters.iter().find(|it| it.vehicle_of(Side::Party, entry).is_none())
    }

    /// The encounter that `vehicle`'s `start` is for: the first in which the party is aboard it, or
    /// else the first of all.
    pub(crate) fn first_with(&self, vehicle: &Vehicle) -> &Encounter {
        let flies_it = |encounter: &&Encounter| {
            let fielded = self.party.iter().filter(|entry| !entry.copies().is_empty());
            let mut names = fielded.filter_map(|entry| encounter.vehicle_of(Side::Party, entry));
            names.any(|name| same(name, &vehicle.name))
        };
        self.encounters.iter().find(flies_it).unwrap_or(&self.encounters[0])
    }

    /// The names of the vehicles that anyone is aboard, in any encounter.
    pub(crate) fn boarded(&self) -> impl Iterator<Item = (&Entry, &str)> {
        self.encounters.iter().flat_map(|encounter| {
            let entries = self.entries(encounter);
            entries.filter_map(|(side, entry)| Some((entry, encounter.vehicle_of(side, entry)?)))
        })
    }
}

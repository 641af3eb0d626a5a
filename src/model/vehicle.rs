//! A starship or other vehicle.

use super::{VehicleStart, Weapon};
use crate::text::words;

words! {
    /// A place in a crew.
    pub enum Seat {
        Pilot = "pilot" | "driver",
        Gunner = "gunner",
        Copilot = "copilot",
        Engineer = "engineer",
        Commander = "commander" | "captain",
        Passenger = "passenger",
    }
}

/// A vehicle's profile. Its weapons' ranges and damage are on the planetary scale.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Vehicle {
    pub name: String,
    pub silhouette: u8,
    pub speed: u8,
    pub handling: i8,
    pub armor: u8,
    pub hull: u16,
    pub system_strain: u16,
    /// Indexed by [`Arc`](super::Arc).
    pub defense: [u8; 4],
    pub weapons: Vec<Weapon>,
    /// Flown with Piloting (Planetary), in an atmosphere or on the ground.
    pub planetary: bool,
    /// Added to the critical rating of hits on it.
    pub massive: u8,
    /// Top speed if not given.
    pub start_speed: Option<u8>,
    pub start_hull_trauma: u16,
    pub start_system_strain: u16,
    pub start: VehicleStart,
    /// One for each that is fielded, in place of `start`.
    pub starts: Vec<VehicleStart>,
    /// What its source listed and could not be read.
    pub unresolved: Vec<String>,
    /// As a [profile's](super::Profile::tags).
    pub tags: Vec<String>,
}

impl Vehicle {
    /// What might matter in a fight and is not played.
    pub fn unmodelled(&self) -> Vec<String> {
        let qualities = self.weapons.iter().flat_map(Weapon::unmodelled);
        let names: std::collections::BTreeSet<String> =
            qualities.chain(self.unresolved.iter().cloned()).collect();
        names.into_iter().collect()
    }
}

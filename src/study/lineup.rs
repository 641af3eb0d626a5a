//! What studies ask of a scenario's entries before they change them.

use crate::model::{Entry, Profile, Scenario, Seat, Vehicle};
use crate::text::same;

impl Scenario {
    /// The vehicle that `entry` is aboard, unless an encounter says otherwise.
    pub(super) fn vehicle_of(&self, entry: &Entry) -> Option<&Vehicle> {
        self.vehicle_named(entry.aboard.as_ref()?)
    }

    pub(super) fn vehicle_named(&self, name: &str) -> Option<&Vehicle> {
        self.vehicles.iter().find(|vehicle| same(&vehicle.name, name))
    }
}

impl Entry {
    /// The size of each group that it fields.
    pub(super) fn sizes(&self) -> Vec<u16> {
        self.copies().into_iter().map(|(_, size)| size).collect()
    }

    /// Whether there could as well be more or fewer of it: a ship has one pilot, but many gunners.
    pub(super) fn can_multiply(&self) -> bool {
        self.seat.is_none_or(|seat| seat == Seat::Gunner)
    }
}

impl Profile {
    pub(super) fn ranks_in(&self, talent: &str) -> u8 {
        let listed = self.talents.iter().filter(|listed| same(&listed.name, talent));
        listed.fold(0, |sum, listed| sum.saturating_add(listed.ranks()))
    }
}

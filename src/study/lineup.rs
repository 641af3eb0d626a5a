//! What studies ask of a scenario's entries before they change them.

use super::groups::written;
use crate::diagnostic::Error;
use crate::model::{Entry, Profile, Scenario, Seat, Start, Vehicle};
use crate::text::same;

impl Scenario {
    /// The vehicle that `entry` is aboard, unless an encounter says otherwise.
    pub(super) fn vehicle_of(&self, entry: &Entry) -> Option<&Vehicle> {
        self.vehicle_named(entry.aboard.as_ref()?)
    }

    /// The value at `path`, for people to read. A `split` leaves an entry's `size` and `count` at
    /// 1, so those are told from its groups.
    pub(crate) fn shown(&self, path: &str) -> Result<String, Error> {
        let is = |key| path.rsplit('.').next().is_some_and(|last| same(last, key));
        Ok(match self.entry_at(path).map(Entry::sizes) {
            Some(sizes) if is("count") => sizes.len().to_string(),
            Some(sizes) if is("split") => written(&sizes),
            Some(sizes) if is("size") && !sizes.is_empty() => {
                let is_even = sizes.iter().all(|&size| size == sizes[0]);
                written(if is_even { &sizes[..1] } else { &sizes })
            }
            _ => self.get(path)?,
        })
    }

    pub(crate) fn vehicle_named(&self, name: &str) -> Option<&Vehicle> {
        self.vehicles.iter().find(|vehicle| same(&vehicle.name, name))
    }
}

impl Entry {
    /// The size of each group that it fields.
    pub(super) fn sizes(&self) -> Vec<u16> {
        self.copies().into_iter().map(|(_, size)| size).collect()
    }

    /// The same again under another `name`: unhurt, and with no squad.
    pub(super) fn fresh_copy(&self, name: String) -> Self {
        Self {
            profile: Profile { name, ..self.profile.clone() },
            start: Start { range: self.start.range, ..Start::default() },
            starts: Vec::new(),
            leads: None,
            formation: None,
            ..self.clone()
        }
    }

    /// Whether there could as well be more or fewer of it: a ship has one pilot, but many gunners.
    pub(super) fn can_multiply(&self) -> bool {
        self.seat.is_none_or(|seat| seat == Seat::Gunner)
    }
}

impl Vehicle {
    pub(super) fn undamaged(self) -> Self {
        let (start, starts) = Default::default();
        Self { start_hull_trauma: 0, start_system_strain: 0, start, starts, ..self }
    }
}

impl Profile {
    pub(super) fn ranks_in(&self, talent: &str) -> u8 {
        let listed = self.talents.iter().filter(|listed| same(&listed.name, talent));
        listed.fold(0, |sum, listed| sum.saturating_add(listed.ranks()))
    }
}

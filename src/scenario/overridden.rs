//! Settings that do nothing, since the state that a fight starts in takes their place.

use super::node::is_key;
use super::path::{KeyOwner, Route, written_path};
use crate::model::{Entry, Note, Scenario, Start, Vehicle, VehicleStart};

impl Scenario {
    /// A note for each. The values themselves get none, since every saved fight has both.
    pub(crate) fn overridden_settings(&self) -> impl Iterator<Item = Note> {
        self.settings.paths.iter().filter_map(|steps| {
            let key = self.routes(steps).ok()?.iter().find_map(|route| self.overriding(route))?;
            let path = written_path(steps);
            Some(Note::new(format!(
                "the setting of {path} has no effect where `{key}` is given; set that instead"
            )))
        })
    }

    /// The key that takes the place of the value at `route`, if one is given.
    fn overriding(&self, Route { owner, keys }: &Route) -> Option<&'static str> {
        let is = |path: &str| {
            let wanted = path.split('.');
            wanted.clone().count() <= keys.len() && wanted.zip(keys).all(|it| is_key(it.1, it.0))
        };
        let overrides = match *owner {
            KeyOwner::Party(at) => of_entry(&self.party[at]),
            KeyOwner::Adversary(fight, at) => of_entry(&self.encounters[fight].adversaries[at]),
            KeyOwner::Vehicle(at) => of_vehicle(&self.vehicles[at]),
            KeyOwner::Encounter(0) => {
                let foes = || self.encounters[0].adversaries.iter().filter(|it| it.count > 0);
                // Before a fight, it still counts for any who have no place.
                let has_places = match self.now {
                    Some(_) => foes().any(is_placed),
                    None => foes().all(is_placed),
                };
                let has_slots = self.now.as_ref().is_some_and(|now| !now.slots.is_empty());
                vec![("range", "start.place", has_places), ("initiative", "now.slots", has_slots)]
            }
            KeyOwner::Encounter(_) | KeyOwner::Scenario => Vec::new(),
        };
        overrides.into_iter().find(|&(key, _, is_given)| is_given && is(key)).map(|it| it.1)
    }
}

/// A key, the one that would take its place, and whether that is given.
type Override = (&'static str, &'static str, bool);

fn any_start(entry: &Entry, is_given: fn(&Start) -> bool) -> bool {
    entry.starts.iter().chain([&entry.start]).any(is_given)
}

fn is_placed(entry: &Entry) -> bool {
    any_start(entry, |it| it.place.is_some())
}

fn of_entry(entry: &Entry) -> Vec<Override> {
    let any = |is_given| any_start(entry, is_given);
    vec![
        ("start.range", "start.place", is_placed(entry)),
        ("stimpacks", "start.stimpacks", any(|it| it.stimpacks.is_some())),
        ("repair_patches", "start.repair_patches", any(|it| it.repair_patches.is_some())),
        ("reloads", "start.reloads", any(|it| it.reloads.is_some())),
    ]
}

fn of_vehicle(vehicle: &Vehicle) -> Vec<Override> {
    let any = |is_given: fn(&VehicleStart) -> bool| {
        vehicle.starts.iter().chain([&vehicle.start]).any(is_given)
    };
    vec![
        ("start_hull_trauma", "start.hull_trauma", any(|it| it.hull_trauma.is_some())),
        ("start_system_strain", "start.system_strain", any(|it| it.system_strain.is_some())),
        ("start_speed", "start.speed", any(|it| it.speed.is_some())),
        ("armor", "start.armor", any(|it| it.armor.is_some())),
        ("speed", "start.top_speed", any(|it| it.top_speed.is_some())),
        ("handling", "start.handling", any(|it| it.handling.is_some())),
        ("defense", "start.defense", any(|it| it.defense.is_some())),
    ]
}

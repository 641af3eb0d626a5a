//! Whether the state that a scenario starts in could arise. The game is the judge of that.

use super::{Faults, entries};
use crate::game::{Blamed, Fielded, Game};
use crate::model::{Entry, Scenario, Start, Vehicle, VehicleStart, crew};
use crate::scenario::path::KeyOwner;

pub fn states(scenario: &Scenario, faults: &mut Faults) {
    let has_start = |entry: &Entry| entry.start != Start::default() || !entry.starts.is_empty();
    let is_set = |it: &Vehicle| it.start != VehicleStart::default() || !it.starts.is_empty();
    if !(scenario.now.is_some()
        || scenario.owned_entries().any(|it| has_start(it.2))
        || scenario.vehicles.iter().any(is_set))
    {
        return;
    }
    for (at, vehicle) in scenario.vehicles.iter().enumerate().filter(|it| is_set(it.1)) {
        let first = crew::craft(scenario, scenario.first_with(vehicle));
        let copies = first.iter().filter(|craft| std::ptr::eq(craft.vehicle, vehicle)).count();
        let has_start = vehicle.start != VehicleStart::default();
        if let Some(problem) =
            entries::one_start_each(&vehicle.name, vehicle.starts.len(), copies, has_start)
        {
            faults.add(KeyOwner::Vehicle(at), &["starts"], problem);
        }
    }
    for (at, fault) in Game::faults(scenario, scenario) {
        let encounter = &scenario.encounters[at];
        let key = |has_several: bool| if has_several { "starts" } else { "start" };
        let place = match fault.whose {
            Blamed::Fight => Some((KeyOwner::Scenario, "now")),
            Blamed::Combatant(id) => {
                let entry = Fielded::all(scenario, encounter)[id].entry;
                let owner = scenario.owned_entries().find(|it| std::ptr::eq(it.2, entry));
                owner.map(|it| (it.0, key(!entry.starts.is_empty())))
            }
            Blamed::Vehicle(nth) => {
                let vehicle = crew::craft(scenario, encounter)[nth].vehicle;
                let owner = scenario.vehicles.iter().position(|it| std::ptr::eq(it, vehicle));
                owner.map(|at| (KeyOwner::Vehicle(at), key(!vehicle.starts.is_empty())))
            }
        };
        let (owner, table) = place.unwrap_or((KeyOwner::Scenario, "now"));
        faults.add(owner, &[table, fault.key], fault.problem);
    }
}

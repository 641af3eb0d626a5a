//! Working out a game from a scenario.

use super::day::Game;
use super::saving::loader::{Loader, StateFault};
use super::setup::Setup;
use super::setup::agreements::Agreements;
use crate::model::Scenario;

impl Game {
    /// `scenario` must have been checked.
    pub fn new(scenario: &Scenario, agreed: &dyn Agreements) -> Self {
        let setups =
            scenario.encounters.iter().map(|encounter| Setup::new(scenario, encounter, agreed));
        let setups: Vec<Setup> = setups.collect();
        let start = |(encounter, setup)| {
            let mut state = Loader::load(setup).field.state();
            state.scene.encounter = encounter;
            state
        };
        Self {
            starts: setups.iter().enumerate().map(start).collect(),
            setups,
            destiny: scenario.destiny,
        }
    }

    /// What cannot be so of the state that each encounter starts in, by the encounter's place.
    /// `scenario` must have no other fault.
    pub fn faults(scenario: &Scenario, agreed: &dyn Agreements) -> Vec<(usize, StateFault)> {
        let of_one = |(at, encounter)| {
            let faults = Loader::load(&Setup::new(scenario, encounter, agreed)).faults;
            faults.into_iter().map(move |fault| (at, fault))
        };
        scenario.encounters.iter().enumerate().flat_map(of_one).collect()
    }
}

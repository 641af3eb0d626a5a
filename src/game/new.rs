//! Working out a game from a scenario.

use super::day::Game;
use super::saving::loader::{Loader, StateFault};
use super::set::Set;
use super::setup::Setup;
use super::setup::agreements::Agreements;
use crate::model::Scenario;

impl Game {
    /// `scenario` must have been checked.
    pub fn new(scenario: &Scenario, agreed: &dyn Agreements) -> Self {
        let setups =
            scenario.encounters.iter().map(|encounter| Setup::new(scenario, encounter, agreed));
        let mut setups: Vec<Setup> = setups.collect();
        let start = |(encounter, setup): (usize, &mut Setup)| {
            let mut state = Loader::load(setup).field.state();
            state.scene.encounter = encounter;
            // No attack is expected of the fallen, in what little may be left of a fight, or in a chase.
            let led: Set = setup.squads.iter().map(|squad| squad.minions).collect();
            let able = (state.scene.board.standing | state.scene.board.pending) - led;
            let able = able.when(!setup.is_chase());
            for (id, member) in setup.roster.iter_mut().take(setup.people).enumerate() {
                member.meant_to_attack &= able.has(id) && setup.now.is_none();
            }
            state
        };
        let starts = setups.iter_mut().enumerate().map(start).collect();
        Self { starts, setups, destiny: scenario.destiny }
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

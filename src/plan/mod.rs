//! A scenario compiled for the engine: numbers and tables, with the names kept aside.

use crate::fight::Member;
use crate::model::Scenario;

/// Everything about a scenario that does not change from fight to fight.
pub struct Plan(Vec<Vec<Member>>);

impl Plan {
    /// Compiles a checked scenario.
    pub fn new(scenario: &Scenario) -> Self {
        Self(scenario.encounters.iter().map(|_| Vec::new()).collect())
    }

    /// How many encounters there are.
    pub fn encounters(&self) -> usize {
        self.0.len()
    }

    /// The party, then the adversaries, then the vehicles of one encounter.
    pub fn roster(&self, encounter: usize) -> &[Member] {
        &self.0[encounter]
    }
}

//! A scenario compiled for the engine: numbers and tables, with the names kept aside.

mod arm;
mod edge;
mod effect;
mod ground;
mod habits;
mod hit;
mod memo;
mod mode;
mod opening;
mod orders;
mod set;
mod sheet;
mod stage;

pub use arm::{Arm, Harm, Qualities, Strike};
pub use edge::{Edge, Facts, dice_of};
pub use effect::{Effect, Sum, Traits, Usage};
pub use hit::for_size;
use memo::Memo;
pub use mode::{Mode, Style};
pub use opening::Opening;
pub use orders::Orders;
pub use set::{Id, Set};
pub use sheet::{MELEE, RANGED, Sheet};
pub use stage::{Cue, Hull, Stage};

use crate::model::{Destiny, Scenario};
use crate::rules::{Kind, Side};

/// Everything about a scenario that does not change from fight to fight.
pub struct Plan {
    pub stages: Vec<Stage>,
    pub destiny: Destiny,
}

impl Plan {
    /// Compiles a checked scenario.
    pub fn new(scenario: &Scenario) -> Self {
        let stages = scenario.encounters.iter().map(|encounter| Stage::new(scenario, encounter));
        Self { stages: stages.collect(), destiny: scenario.destiny }
    }

    /// How many encounters there are.
    pub fn encounters(&self) -> usize {
        self.stages.len()
    }

    /// The party, then the adversaries, then the vehicles of one encounter.
    pub fn roster(&self, encounter: usize) -> &[Member] {
        &self.stages[encounter].roster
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

//! Working out a game from a scenario.

use super::day::Game;
use super::field::Field;
use super::fight::Fight;
use super::player::NoPlayer;
use super::setup::Setup;
use super::setup::agreements::Agreements;
use crate::dice::Seeded;
use crate::model::Scenario;

impl Game {
    /// `scenario` must have been checked.
    pub fn new(scenario: &Scenario, agreed: &dyn Agreements) -> Self {
        let setups =
            scenario.encounters.iter().map(|encounter| Setup::new(scenario, encounter, agreed));
        let mut game =
            Self { setups: setups.collect(), starts: Vec::new(), destiny: scenario.destiny };
        let start = |(encounter, setup)| {
            let mut fight =
                Fight::on(&game, Field::lay_out(setup), NoPlayer, Seeded::new(0, 0), ());
            fight.set_up();
            fight.field.encounter = encounter;
            fight.field.state()
        };
        game.starts = game.setups.iter().enumerate().map(start).collect();
        game
    }
}

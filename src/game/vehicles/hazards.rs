//! Piloting through hazards.

use crate::dice::{Dice, Roller, Symbols};
use crate::game::event::{Cause, Occasion};
use crate::game::field::Field;
use crate::game::fight::Fight;
use crate::game::observer::Observer;
use crate::game::player::Player;
use crate::game::set::Id;
use crate::game::state::timed::Lasting;
use crate::rules::talent::Trait;
use crate::rules::vehicle::hazard_difficulty;

impl Field<'_> {
    /// What the hazard puts on a check by the pilot `id` at `speed`. In the open that is nothing.
    pub fn hazard_dice(&self, id: Id, speed: u8) -> Dice {
        let Some(terrain) = self.setup.environment.hazard else { return Dice::NONE };
        let vehicle = self.sheet(id).body;
        let (difficulty, upgrades) = hazard_difficulty(speed, self.stats(vehicle).silhouette);
        let drives_anywhere =
            self.sheet(id).traits.has(Trait::AllTerrain) && self.setup.vehicle(vehicle).planetary;
        let terrain = if drives_anywhere || self.is_under(id, Lasting::IgnoresEnvironment) {
            0
        } else {
            terrain.saturating_sub(self.vehicle(vehicle).plotted)
        };
        Dice::difficulty(difficulty) + Dice::difficulty_upgrades(upgrades) + Dice::setback(terrain)
    }

    /// Whether `id` may have a hazard check to make as its turn ends. In a chase it opens the round.
    pub fn is_in_hazard(&self, id: Id) -> bool {
        self.setup.environment.hazard.is_some() && self.setup.crew.has(id) && !self.setup.is_chase()
    }

    pub fn is_under_way_in_hazard(&self, id: Id) -> bool {
        self.setup.environment.hazard.is_some()
            && self.is_pilot(id)
            && self.vehicle(self.sheet(id).body).speed > 0
    }
}

impl<'p, P: Player, R: Roller, O: Observer<'p>> Fight<'p, P, R, O> {
    /// The check that a move through a hazard calls for. A failure gets nowhere.
    pub(in crate::game) fn get_through_hazard(&mut self, id: Id) -> bool {
        if self.field.setup.environment.hazard.is_none() {
            return true;
        }
        self.field.board.turn.has_checked_hazard = true;
        self.check_under_way(id, Occasion::Terrain, Dice::NONE).passed()
            && self.field.board.standing.has(id)
    }

    /// As `id`'s turn ends: a vehicle under way checks each round, even if it has gone nowhere.
    pub(in crate::game) fn keep_clear_of_hazard(&mut self, id: Id) {
        let (field, board) = (&self.field, &self.field.board);
        let is_second_turn = (field.setup.second_turn - board.second_turns).has(id);
        if field.is_under_way_in_hazard(id) && !(board.turn.has_checked_hazard || is_second_turn) {
            self.check_under_way(id, Occasion::Hazard, Dice::NONE);
        }
    }

    /// A Piloting check at the vehicle's speed, with `more` dice. Threat strains it, and in a hazard
    /// a Despair is a collision.
    pub(in crate::game) fn check_under_way(
        &mut self,
        id: Id,
        occasion: Occasion,
        more: Dice,
    ) -> Symbols {
        let vehicle = self.field.sheet(id).body;
        let dice = self.field.hazard_dice(id, self.field.vehicle(vehicle).speed);
        self.field.vehicle_mut(vehicle).plotted = 0;
        let rolled = self.pilot_check(id, occasion, dice + more);
        self.strain_systems(vehicle, (-rolled.advantage).into(), Cause::Threat);
        if rolled.despair > 0 && self.field.setup.environment.hazard.is_some() {
            self.collide(vehicle, !rolled.passed());
        }
        rolled
    }
}

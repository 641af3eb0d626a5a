//! Vehicles in the one engine: crews' turns, flying, crew actions, and damage to craft.

mod actions;
mod damage;
mod flight;
mod upkeep;

use super::Fight;
use super::event::Observer;
use super::turn::MOST_ORDERS;
use crate::dice::Roller;
use crate::plan::Id;
use crate::tactics;

impl<'p, R: Roller, O: Observer<'p>> Fight<'p, R, O> {
    /// The turn of someone aboard a vehicle.
    #[inline(never)]
    pub(super) fn crew_turn(&mut self, id: Id) {
        let craft = self.field.sheet(id).body;
        let Some(target) = tactics::target(&self.field, id, || self.roller.whim()) else { return };
        self.field[id].target = target as u8;
        if self.field.is_pilot(id) {
            if self.field.ship(craft).off_course {
                self.regain_control(id);
            } else if self.field.ship(craft).speed > 0 {
                self.field.ship_mut(craft).facing = tactics::crew::facing(&self.field, id, target);
            }
        }
        for _ in 0..MOST_ORDERS {
            let order = self
                .field
                .board
                .exposed
                .has(target)
                .then(|| tactics::crew::order(&self.field, id, target));
            if !order.flatten().is_some_and(|order| self.obey(id, order)) {
                break;
            }
        }
    }
}

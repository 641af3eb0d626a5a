//! Vehicles in the one engine: crews' turns, flying, crew actions, and damage to craft.

mod actions;
mod criticals;
mod damage;
mod flight;
mod upkeep;

use super::Fight;
use super::event::Observer;
use super::orders::MOST_ORDERS;
use crate::dice::Roller;
use crate::field::Manoeuvre::{Aim, AngleDeflectors, Helm};
use crate::plan::{Id, Set};
use crate::tactics::{self, Order, crew};

impl<'p, R: Roller, O: Observer<'p>> Fight<'p, R, O> {
    /// The turn of someone aboard a vehicle.
    #[inline(never)]
    pub(super) fn crew_turn(&mut self, id: Id) {
        let Some(target) = tactics::target(&self.field, id, || self.roller.whim()) else { return };
        self.field[id].target = Set::of(target);
        if crew::gives_up(&self.field, id) && !self.obey(id, Order::GiveUp) {
            return;
        }
        if self.field.is_pilot(id) && !self.take_the_helm(id, target) {
            return;
        }
        let mut gun = crew::shot(&self.field, id, target);
        for _ in 0..MOST_ORDERS {
            let Some(order) = crew::order(&self.field, id, target, gun) else { break };
            // The commonest orders are worth a copy of their own.
            let goes_on = match order {
                Order::Manoeuvre(Aim) => self.aim_or_hide(id, true),
                Order::Fire { target, mode, mounts } => self.fire(id, target, mode, mounts),
                _ => self.obey(id, order),
            };
            if !goes_on {
                break;
            }
            match order {
                // These leave its shot as it was.
                Order::Manoeuvre(Aim | AngleDeflectors { .. } | Helm(_)) => {}
                _ if self.field.board.turn.action => gun = crew::shot(&self.field, id, target),
                _ if self.field.may_hurry(id) => gun = None,
                _ => break,
            }
        }
    }

    /// The pilot turns its vehicle and gets where it wants to be. Tells whether its turn goes on.
    #[inline]
    fn take_the_helm(&mut self, id: Id, target: Id) -> bool {
        let craft = self.field.sheet(id).body;
        if self.field.ship(craft).off_course {
            self.regain_control(id);
            return true;
        }
        if self.field.ship(craft).speed > 0 {
            self.field.ship_mut(craft).facing = crew::facing(&self.field, id, target);
        }
        while let Some(order) = crew::travel(&self.field, id, target) {
            if !self.obey(id, order) {
                return self.goes_on(id);
            }
        }
        true
    }
}

//! Asking the tactics what to do with a turn, and doing it.

use super::Fight;
use super::event::{Cause, Observer};
use crate::dice::Roller;
use crate::field::{Manoeuvre, Status};
use crate::hint::rarely;
use crate::plan::{Id, Mode, Set};
use crate::rules::talent::{Gain, When};
use crate::rules::{Critical, Ruleset};
use crate::tactics::{self, Order, Script};

/// More orders than any turn has room for; it stops a talent that costs nothing from looping.
pub const MOST_ORDERS: usize = 10;

impl<'p, R: Roller, O: Observer<'p>> Fight<'p, R, O> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn act(&mut self, id: Id) {
        let sheet = self.field.sheet(id);
        if rarely(!sheet.scripted) {
            return if sheet.orders.is_basic() { self.act_blindly(id) } else { self.crew_turn(id) };
        }
        let called = sheet.busy
            || (sheet.healer && !tactics::patients(&self.field, id).is_empty())
            || self.field[id].status.has(Status::TROUBLED);
        if !rarely(called) || self.run_errands(id) {
            self.fight_on_foot(id);
        }
    }

    #[inline(never)]
    fn act_blindly(&mut self, id: Id) {
        let choice = tactics::basic::attack(&self.field, id);
        if let Some((target, mode)) = choice.filter(|_| self.field.board.turn.action) {
            self.act_on(id, target, mode, 0);
        }
    }

    /// Does what comes before attacking, and tells whether `id` goes on to that.
    #[inline(never)]
    fn run_errands(&mut self, id: Id) -> bool {
        let mut acted = false;
        for _ in 0..MOST_ORDERS {
            let Some(order) = tactics::errand(&self.field, id) else { break };
            let twice = matches!(order, Order::Action(_)) && std::mem::replace(&mut acted, true);
            if twice || !self.obey(id, order) {
                break;
            }
        }
        self.field.board.standing.has(id) && !self.field[id].status.has(Status::FLEEING)
    }

    /// Picks a target, makes the manoeuvres of `id`'s script and the attack that they lead to.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn fight_on_foot(&mut self, id: Id) {
        let Some(mut target) = tactics::target(&self.field, id, || self.roller.whim()) else {
            return;
        };
        let mut script = tactics::script(&self.field, id, target);
        if let Some(better) = script.better_target(&self.field, id) {
            (target, script) = (better, self.rethink(id, better));
        }
        self.field[id].target = Set::of(target);
        let as_planned = match script.only_settles() {
            Some(aiming) if script.attacks() => self.aim_or_hide(id, aiming),
            _ => script.steps().next().is_none() || self.follow(id, script, target),
        };
        if rarely(!(script.attacks() && as_planned)) {
            return self.use_leftovers(id);
        }
        if self.field[id].status.has(Status::PRONE) {
            self.jump_up(id);
        }
        self.act_on(id, target, script.mode(self.field.sheet(id)), 0);
    }

    #[cold]
    fn rethink(&self, id: Id, target: Id) -> Script {
        tactics::script(&self.field, id, target)
    }

    /// Makes the manoeuvres of `script`, and tells whether all came off and `target` is still up: fright
    /// at being engaged can fell it.
    #[inline(never)]
    fn follow(&mut self, id: Id, script: Script, target: Id) -> bool {
        let (mode, keeping_action) = (script.mode(self.field.sheet(id)), script.attacks());
        let mut as_planned = true;
        for step in script.steps() {
            as_planned &= match step.direction() {
                Some(direction) => self.walk(id, target, direction, keeping_action),
                None => self.manoeuvre(id, step.manoeuvre(mode, target), keeping_action),
            };
        }
        as_planned && self.field.board.exposed.has(target)
    }

    /// Whoever can stand for nothing does not lie at an enemy's feet.
    #[cold]
    fn jump_up(&mut self, id: Id) {
        if self.field.sheet(id).traits.has(Gain::JumpUp) && !self.field.foes_engaged(id).is_empty()
        {
            self.set_posture(id, Status::PRONE, false);
        }
    }

    #[inline(never)]
    fn use_leftovers(&mut self, id: Id) {
        while let Some(what) = tactics::lend_a_hand(&self.field, id) {
            if !self.manoeuvre(id, what, false) || matches!(what, Manoeuvre::Assist(_)) {
                return;
            }
        }
        if let Some(manoeuvre) = tactics::leftover_manoeuvre(&self.field, id) {
            self.manoeuvre(id, manoeuvre, true);
        }
    }

    /// Carries out `order`, and tells whether `id` did and is still up.
    pub(super) fn obey(&mut self, id: Id, order: Order) -> bool {
        match order {
            Order::Manoeuvre(manoeuvre) => return self.manoeuvre(id, manoeuvre, true),
            Order::Rush(manoeuvre) => return self.manoeuvre(id, manoeuvre, false),
            Order::Incidental(place) => {
                self.use_deed(id, &self.field.sheet(id).effects(When::Incidental)[place])
            }
            Order::GiveUp => self.give_up(id),
            Order::Action(action) => {
                self.field.board.turn.action = false;
                self.take_action(id, action);
                self.after_action(id);
            }
            Order::Fire { target, mode, mounts } => return self.fire(id, target, mode, mounts),
        }
        self.goes_on(id)
    }

    /// As [`Fight::obey`], for a vehicle's weapon in the mode at that place.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn fire(&mut self, id: Id, target: Id, mode: usize, mounts: u8) -> bool {
        self.act_on(id, target, &self.field.sheet(id).modes[mode], mounts);
        self.goes_on(id)
    }

    /// Spends `id`'s action on an attack.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn act_on(&mut self, id: Id, target: Id, mode: &'p Mode, mounts: u8) {
        self.field.board.turn.action = false;
        self.attack(id, target, mode, mounts);
        self.after_action(id);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn after_action(&mut self, id: Id) {
        if rarely(self.field[id].scars.hinder(Critical::AtTheBrink)) {
            self.strain(
                id,
                if self.field.stage.ruleset == Ruleset::Genesys { 2 } else { 1 },
                Cause::Injury,
            );
        }
    }
}

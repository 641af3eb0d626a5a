//! The steps of a turn: which are allowed, and taking one.

use crate::dice::Roller;
use crate::game::choice::Manoeuvre;
use crate::game::event::{Cause, Observer};
use crate::game::fight::Fight;
use crate::game::set::{Id, Set};
use crate::game::setup::mode::Mode;
use crate::hint::rarely;
use crate::players::{Order, Script, crew};
use crate::rules::talent::{Gain, When};
use crate::rules::{Critical, Ruleset, Status};

/// More orders than any turn has room for; it stops a talent that costs nothing from looping.
pub const MOST_ORDERS: usize = 10;

impl<'p, R: Roller, O: Observer<'p>> Fight<'p, R, O> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::game) fn act(&mut self, id: Id) {
        let sheet = self.field.sheet(id);
        if rarely(!sheet.scripted) {
            return if sheet.orders.is_basic() { self.act_blindly(id) } else { self.crew_turn(id) };
        }
        let called = sheet.has_other_options
            || (sheet.healer && !crate::players::patients(&self.field, id).is_empty())
            || self.field[id].needs_upkeep;
        if !rarely(called) || self.prepare_turn(id) {
            self.fight_on_foot(id);
        }
    }

    #[inline(never)]
    fn act_blindly(&mut self, id: Id) {
        let choice = crate::players::basic::attack(&self.field, id);
        if let Some((target, mode)) = choice.filter(|_| self.field.board.turn.action) {
            self.act_on(id, target, mode, 0);
        }
    }

    /// Does what comes before attacking, and tells whether `id` goes on to that.
    #[inline(never)]
    fn prepare_turn(&mut self, id: Id) -> bool {
        let mut acted = false;
        for _ in 0..MOST_ORDERS {
            let Some(order) = crate::players::before_attacking(&self.field, id) else { break };
            let twice = matches!(order, Order::Action(_)) && std::mem::replace(&mut acted, true);
            if twice || !self.obey(id, order) {
                break;
            }
        }
        self.field.board.standing.has(id) && !self.field.board.fleeing.has(id)
    }

    /// Picks a target, makes the manoeuvres of `id`'s script and the attack that they lead to.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn fight_on_foot(&mut self, id: Id) {
        let Some(mut target) = crate::players::target(&self.field, id, || self.roller.tiebreak())
        else {
            return;
        };
        let mut script = crate::players::script(&self.field, id, target);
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
        if self.field[id].status.contains(Status::Prone) {
            self.jump_up(id);
        }
        self.act_on(id, target, script.mode(self.field.sheet(id)), 0);
    }

    #[cold]
    fn rethink(&self, id: Id, target: Id) -> Script {
        crate::players::script(&self.field, id, target)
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
        as_planned && self.field.board.targetable.has(target)
    }

    /// Whoever can stand for nothing does not lie at an enemy's feet.
    #[cold]
    fn jump_up(&mut self, id: Id) {
        if self.field.sheet(id).traits.has(Gain::JumpUp) && !self.field.foes_engaged(id).is_empty()
        {
            self.set_posture(id, Status::Prone, false);
        }
    }

    #[inline(never)]
    fn use_leftovers(&mut self, id: Id) {
        while let Some(what) = crate::players::assist(&self.field, id) {
            if !self.manoeuvre(id, what, false) || matches!(what, Manoeuvre::Assist(_)) {
                return;
            }
        }
        if let Some(manoeuvre) = crate::players::leftover_manoeuvre(&self.field, id) {
            self.manoeuvre(id, manoeuvre, true);
        }
    }

    /// Carries out `order`, and tells whether `id` did and is still up.
    pub(in crate::game) fn obey(&mut self, id: Id, order: Order) -> bool {
        match order {
            Order::Manoeuvre(manoeuvre) => return self.manoeuvre(id, manoeuvre, true),
            Order::Rush(manoeuvre) => return self.manoeuvre(id, manoeuvre, false),
            Order::Incidental(place) => {
                self.use_talent(id, &self.field.sheet(id).effects(When::Incidental)[place])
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
    pub(in crate::game) fn fire(&mut self, id: Id, target: Id, mode: usize, mounts: u8) -> bool {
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
        if rarely(self.field[id].injuries.has(Critical::AtTheBrink)) {
            self.strain(
                id,
                if self.field.setup.ruleset == Ruleset::Genesys { 2 } else { 1 },
                Cause::Injury,
            );
        }
    }

    /// The turn of someone aboard a vehicle.
    #[inline(never)]
    pub(in crate::game) fn crew_turn(&mut self, id: Id) {
        let Some(target) = crate::players::target(&self.field, id, || self.roller.tiebreak())
        else {
            return;
        };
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
                Order::Manoeuvre(Manoeuvre::Aim) => self.aim_or_hide(id, true),
                Order::Fire { target, mode, mounts } => self.fire(id, target, mode, mounts),
                _ => self.obey(id, order),
            };
            if !goes_on {
                break;
            }
            match order {
                // These leave its shot as it was.
                Order::Manoeuvre(
                    Manoeuvre::Aim | Manoeuvre::AngleDeflectors { .. } | Manoeuvre::Pilot(_),
                ) => {}
                _ if self.field.board.turn.action => gun = crew::shot(&self.field, id, target),
                _ if self.field.may_use_master_pilot(id) => gun = None,
                _ => break,
            }
        }
    }

    /// The pilot turns its vehicle and gets where it wants to be. Tells whether its turn goes on.
    #[inline]
    fn take_the_helm(&mut self, id: Id, target: Id) -> bool {
        let vehicle = self.field.sheet(id).body;
        if self.field.vehicle(vehicle).off_course {
            self.regain_control(id);
            return true;
        }
        if self.field.vehicle(vehicle).speed > 0 {
            self.field.vehicle_mut(vehicle).facing = crew::facing(&self.field, id, target);
        }
        while let Some(order) = crew::travel(&self.field, id, target) {
            if !self.obey(id, order) {
                return self.goes_on(id);
            }
        }
        true
    }
}

//! One turn: an action, and up to two manoeuvres.

use super::Fight;
use super::event::{Cause, Event, Exit, Observer, Paid};
use crate::dice::Roller;
use crate::field::{Manoeuvre, Moment, Status, Turn, Unit};
use crate::hint::rarely;
use crate::plan::{Id, Mode, Set};
use crate::rules::talent::{Gain, When};
use crate::rules::{Critical, Ruleset};
use crate::tactics::{self, Order, Script};

/// More orders than any turn has room for; it stops a talent that costs nothing from looping.
pub const MOST_ORDERS: usize = 10;

impl<'p, R: Roller, O: Observer<'p>> Fight<'p, R, O> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn take_turn(&mut self, id: Id) {
        self.start_turn(id);
        let troubled =
            self.field[id].status.has(Status::TROUBLED) || self.field.board.timers.has(id);
        let (mut had, mut able) = ([0; 3], true);
        if rarely(troubled) {
            had = self.field[id].conditions();
            let Some(up) = self.start_troubled_turn(id) else { return };
            able = up;
        }
        if able {
            self.act(id);
        }
        if rarely(troubled) {
            self.end_troubled_turn(id, had);
        }
        self.end_turn(id);
    }

    #[inline(never)]
    pub(super) fn take_second_turn(&mut self, id: Id) {
        self.take_turn(id);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn start_turn(&mut self, id: Id) {
        let free = 1 + u8::from(self.field.sheet(id).traits.has(Gain::SecondManoeuvre));
        let board = &mut self.field.board;
        board.turn = Turn { who: id as u8, action: true, free, left: 2, ..Turn::default() };
        board.acted_this_round |= Set::of(id);
        if rarely(!board.slowed.is_empty()) {
            board.slowed -= Set::of(id);
        }
        self.see(Event::Turn { who: id });
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn end_turn(&mut self, id: Id) {
        self.field.board.acted |= Set::of(id);
        if rarely(self.field.board.timers.has(id)) {
            self.field.tick(Moment::TurnEnd, Some(id));
        }
    }

    /// Attends to conditions, injuries and hazards. Tells whether `id` can go on to act, unless it
    /// has run off.
    #[inline(never)]
    fn start_troubled_turn(&mut self, id: Id) -> Option<bool> {
        if self.field.board.timers.has(id) {
            self.field.tick(Moment::TurnStart, Some(id));
        }
        let (unit, mut turn) = (&self.field[id], self.field.board.turn);
        turn.action = unit.staggered == 0;
        turn.free += u8::from(unit.status.has(Status::EAGER));
        if unit.status.has(Status::DISTRACTED) || unit.scars.hinder(Critical::Hamstrung) {
            turn.free = 0;
        }
        turn.left = if unit.immobilised > 0 {
            0
        } else {
            2 - u8::from(unit.scars.hinder(Critical::TemporarilyLame))
        };
        self.field.board.turn = Turn { free: turn.free.min(turn.left), ..turn };
        self.field[id].status.clear(Status::EAGER | Status::DISTRACTED);

        if self.has_got_away(id) {
            self.depart(id, Exit::Fled);
            return None;
        }
        if self.field.is_beset(id) {
            self.endure(id);
        }
        if !self.field.sheet(id).effects(When::TurnStart).is_empty()
            && self.field.board.standing.has(id)
        {
            self.trigger(id, When::TurnStart, None);
        }
        Some(self.goes_on(id))
    }

    /// Counts down the conditions that `id` `had`; one that began in the turn has the next to run.
    #[inline(never)]
    fn end_troubled_turn(&mut self, id: Id, [staggered, immobilised, disoriented]: [u8; 3]) {
        let wear_off = |left: &mut u8, had: u8| {
            *left -= u8::from(had > 0 && !matches!(*left, 0 | Unit::ENCOUNTER))
        };
        let now = &mut self.field[id];
        wear_off(&mut now.staggered, staggered);
        wear_off(&mut now.immobilised, immobilised);
        wear_off(&mut now.disoriented, disoriented);
        if disoriented > 0 {
            self.field.refresh(id);
        }
        self.note_trouble(id);
    }

    /// Marks whether `id`'s next turn needs the long way round.
    pub(super) fn note_trouble(&mut self, id: Id) {
        let (unit, sheet) = (&self.field[id], self.field.sheet(id));
        let troubled = unit.staggered | unit.immobilised | unit.disoriented > 0
            || unit.status.has(Status::FLEEING | Status::EAGER | Status::DISTRACTED)
            || unit.scars.hinder(Critical::Hamstrung)
            || unit.scars.hinder(Critical::TemporarilyLame)
            || self.field.is_beset(id)
            || !sheet.effects(When::TurnStart).is_empty();
        let unit = &mut self.field[id];
        if unit.immobilised == 0 {
            unit.status.clear(Status::ENSNARED);
        }
        if troubled {
            unit.status.set(Status::TROUBLED)
        } else {
            unit.status.clear(Status::TROUBLED)
        }
    }

    /// Whoever is still running when its next turn comes is gone.
    fn has_got_away(&self, id: Id) -> bool {
        let (field, body) = (&self.field, self.field.sheet(id).body);
        let flies = || {
            field.is_pilot(id) && field.top_speed(body) > 0 && field.ship(body).tractor.is_none()
        };
        field[id].status.has(Status::FLEEING)
            && field[id].immobilised == 0
            && (body == id || flies())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn act(&mut self, id: Id) {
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

    /// Spends `id`'s action on an attack.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn act_on(&mut self, id: Id, target: Id, mode: &'p Mode, mounts: u8) {
        self.field.board.turn.action = false;
        self.attack(id, target, mode, mounts);
        self.after_action(id);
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

    /// As [`Fight::manoeuvre`], for aiming or else taking cover.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn aim_or_hide(&mut self, id: Id, aiming: bool) -> bool {
        let what = if aiming { Manoeuvre::Aim } else { Manoeuvre::TakeCover };
        let paid = self.pay_for_manoeuvre(id, what, true);
        if paid {
            self.settle(id, aiming);
        }
        paid
    }

    /// Makes the manoeuvres of `script`, and tells whether all came off.
    #[inline(never)]
    fn follow(&mut self, id: Id, script: Script, target: Id) -> bool {
        let mut as_planned = true;
        for step in script.steps() {
            as_planned &= match step.direction() {
                Some(direction) => {
                    let what = if direction > 0 {
                        Manoeuvre::Close(target)
                    } else {
                        Manoeuvre::Withdraw(target)
                    };
                    self.pay_for_manoeuvre(id, what, script.attacks())
                        && self.walk(id, target, direction)
                }
                None => self.manoeuvre(
                    id,
                    step.manoeuvre(script.mode(self.field.sheet(id)), target),
                    script.attacks(),
                ),
            };
        }
        as_planned
    }

    /// Whoever can stand for nothing does not lie at an enemy's feet.
    #[cold]
    fn jump_up(&mut self, id: Id) {
        if self.field.sheet(id).traits.has(Gain::JumpUp) && !self.field.foes_engaged(id).is_empty()
        {
            self.set_posture(id, Status::PRONE, false);
        }
    }

    #[cold]
    fn rethink(&self, id: Id, target: Id) -> Script {
        tactics::script(&self.field, id, target)
    }

    #[inline(never)]
    fn use_leftovers(&mut self, id: Id) {
        if let Some(manoeuvre) = tactics::leftover_manoeuvre(&self.field, id) {
            self.manoeuvre(id, manoeuvre, true);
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

    /// Whether `id` is still up, and the fight still on.
    #[inline]
    pub(super) fn goes_on(&self, id: Id) -> bool {
        self.field.board.standing.has(id) && self.outcome().is_none()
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

    /// Pays for and makes a manoeuvre on `id`'s own turn, and tells whether it did and is still up.
    /// A second is bought with strain if `keeping_action`, and otherwise with the action if it can be.
    #[inline(never)]
    pub(super) fn manoeuvre(&mut self, id: Id, what: Manoeuvre, keeping_action: bool) -> bool {
        self.pay_for_manoeuvre(id, what, keeping_action) && self.perform(id, what)
    }

    /// Tells whether `id` did pay, and is still up.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn pay_for_manoeuvre(&mut self, id: Id, what: Manoeuvre, keeping_action: bool) -> bool {
        let turn = &mut self.field.board.turn;
        let paid = if turn.free > 0 && turn.left > 0 {
            (turn.free, turn.left) = (turn.free - 1, turn.left - 1);
            self.see(Event::Manoeuvre { who: id, what, paid: Paid::Free });
            true
        } else {
            self.buy_manoeuvre(id, what, keeping_action)
        };
        paid && self.field.board.standing.has(id)
    }

    #[inline(never)]
    fn buy_manoeuvre(&mut self, id: Id, what: Manoeuvre, keeping_action: bool) -> bool {
        // Nobody knocks itself out for a step.
        let can_strain = self.field.may_strain(id) && self.field.strain_left(id) >= 2;
        let climbing = matches!(what, Manoeuvre::Close(_) | Manoeuvre::Withdraw(_))
            && self.field.sheet(id).going.climbs;
        let turn = &mut self.field.board.turn;
        let paid = match () {
            _ if turn.left == 0 => return false,
            _ if !keeping_action && turn.action && !climbing => Paid::Action,
            _ if can_strain && !turn.strained => Paid::Strain,
            _ => return false,
        };
        turn.left -= 1;
        turn.action &= paid != Paid::Action;
        turn.strained |= paid == Paid::Strain;
        self.see(Event::Manoeuvre { who: id, what, paid });
        if paid == Paid::Strain {
            self.strain(id, 2, Cause::Choice);
        }
        true
    }

    /// A manoeuvre that `id` is given, which costs it nothing.
    pub(super) fn grant_manoeuvre(&mut self, id: Id) {
        let able = self.field.board.standing.has(id)
            && self.field[id].immobilised == 0
            && !self.field.sheet(id).orders.is_basic();
        if let Some(what) = tactics::spare_manoeuvre(&self.field, id).filter(|_| able) {
            self.see(Event::Manoeuvre { who: id, what, paid: Paid::Granted });
            self.perform(id, what);
        }
    }

    fn give_up(&mut self, id: Id) {
        let sheet = self.field.sheet(id);
        if sheet.orders.surrender {
            return self.depart(id, Exit::Surrendered);
        }
        self.see(Event::Flees { who: sheet.body });
        let runners = self.field.sheet(id).company;
        self.field.board.fleeing |= runners;
        for runner in runners {
            self.field[runner].status.set(Status::FLEEING | Status::TROUBLED);
        }
    }

    /// Takes `id` out of the fight unharmed, with its vehicle and all aboard.
    fn depart(&mut self, id: Id, how: Exit) {
        let body = self.field.sheet(id).body;
        self.see(Event::Leaves { who: body, how });
        self.field[body].status.set(Status::GONE);
        for one in self.field.sheet(id).company {
            self.field[one].status.set(Status::GONE);
            self.field.disengage(one);
            self.withdraw(one);
        }
    }
}

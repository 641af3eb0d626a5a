//! One turn: an action, and up to two manoeuvres.

use super::Fight;
use super::event::{Cause, Event, Exit, Observer, Paid};
use crate::dice::Roller;
use crate::field::{Manoeuvre, Moment, Status, Turn, Unit};
use crate::plan::{Id, Set};
use crate::rules::talent::{Gain, When};
use crate::rules::{Critical, Ruleset};
use crate::tactics::{self, Order};

/// More orders than any turn has room for; it stops a talent that costs nothing from looping.
pub const MOST_ORDERS: usize = 10;

impl<'p, R: Roller, O: Observer<'p>> Fight<'p, R, O> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn take_turn(&mut self, id: Id) {
        self.start_turn(id);
        if self.field[id].status.has(Status::TROUBLED) || self.field.board.timers.has(id) {
            return self.troubled_turn(id);
        }
        self.act(id);
        self.end_turn(id);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn start_turn(&mut self, id: Id) {
        let free = 1 + u8::from(self.field.sheet(id).traits.has(Gain::SecondManoeuvre));
        let board = &mut self.field.board;
        board.turn = Turn { who: id as u8, action: true, free, left: 2, ..Turn::default() };
        board.acted_this_round |= Set::of(id);
        board.slowed -= Set::of(id);
        self.see(Event::Turn { who: id });
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn end_turn(&mut self, id: Id) {
        self.field.board.acted |= Set::of(id);
        if self.field.board.timers.has(id) {
            self.field.tick(Moment::TurnEnd, Some(id));
        }
    }

    /// A turn with conditions, injuries or hazards to attend to.
    #[inline(never)]
    fn troubled_turn(&mut self, id: Id) {
        self.field.tick(Moment::TurnStart, Some(id));
        let (unit, turn) = (self.field[id], &mut self.field.board.turn);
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
        turn.free = turn.free.min(turn.left);
        self.field[id].status.clear(Status::EAGER | Status::DISTRACTED);

        if self.has_got_away(id) {
            return self.depart(id, Exit::Fled);
        }
        self.endure(id);
        if self.field.board.standing.has(id) {
            self.trigger(id, When::TurnStart, None);
        }
        if self.field.board.standing.has(id) && self.outcome().is_none() {
            self.act_out_of_line(id);
        }
        // A condition that began during the turn still has the next to run.
        let wear_off = |left: &mut u8, had: u8| {
            *left -= u8::from(had > 0 && !matches!(*left, 0 | Unit::ENCOUNTER))
        };
        let now = &mut self.field[id];
        wear_off(&mut now.staggered, unit.staggered);
        wear_off(&mut now.immobilised, unit.immobilised);
        wear_off(&mut now.disoriented, unit.disoriented);
        if unit.disoriented > 0 {
            self.field.refresh(id);
        }
        self.note_trouble(id);
        self.end_turn(id);
    }

    /// Marks whether `id`'s next turn needs the long way round.
    pub(super) fn note_trouble(&mut self, id: Id) {
        let (unit, sheet) = (&self.field[id], self.field.sheet(id));
        let troubled = unit.staggered | unit.immobilised | unit.disoriented | unit.burning > 0
            || unit.status.has(Status::FLEEING | Status::EAGER | Status::DISTRACTED)
            || [Critical::Hamstrung, Critical::TemporarilyLame, Critical::BleedingOut]
                .into_iter()
                .any(|injury| unit.scars.hinder(injury))
            || self.field.stage.is_hazardous()
            || !sheet.effects(When::TurnStart).is_empty()
            || (sheet.body != id && self.field.endangers_crew(sheet.body));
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

    #[inline(never)]
    fn act_out_of_line(&mut self, id: Id) {
        self.act(id);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn act(&mut self, id: Id) {
        let sheet = self.field.sheet(id);
        let choice = if sheet.orders.is_basic() {
            tactics::basic::attack(&self.field, id).filter(|_| self.field.board.turn.action)
        } else if sheet.body != id {
            return self.crew_turn(id);
        } else {
            self.follow_script(id)
        };
        if let Some((target, mode)) = choice {
            self.field.board.turn.action = false;
            self.attack(id, target, mode, 0);
            self.after_action(id);
        }
    }

    /// Runs errands and makes the manoeuvres of `id`'s script; gives the attack that it leads to.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn follow_script(&mut self, id: Id) -> Option<(Id, &'p crate::plan::Mode)> {
        let sheet = self.field.sheet(id);
        let needed = sheet.healer && !tactics::patients(&self.field, id).is_empty();
        if (sheet.busy || needed || self.field[id].status.has(Status::TROUBLED))
            && !self.run_errands(id)
        {
            return None;
        }
        let mut target = tactics::target(&self.field, id, || self.roller.whim())?;
        let mut script = tactics::script(&self.field, id, target);
        if let Some(better) = script.better_target(&self.field, id) {
            (target, script) = (better, self.rethink(id, better));
        }
        self.field[id].target = target as u8;
        let mode = script.mode(sheet);
        let mut as_planned = true;
        for place in 0..2 {
            let Some(manoeuvre) = script.manoeuvre(place, mode, target) else { break };
            as_planned &= self.manoeuvre(id, manoeuvre, script.attacks);
        }
        if script.attacks && as_planned {
            if self.field[id].status.has(Status::PRONE) {
                self.jump_up(id);
            }
            return Some((target, mode));
        }
        self.use_leftovers(id);
        None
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
    fn rethink(&self, id: Id, target: Id) -> tactics::Script {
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
            Order::Fire { target, mode, mounts } => {
                self.field.board.turn.action = false;
                self.attack(id, target, &self.field.sheet(id).modes[mode], mounts);
                self.after_action(id);
            }
        }
        self.field.board.standing.has(id) && self.outcome().is_none()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn after_action(&mut self, id: Id) {
        if self.field[id].scars.hinder(Critical::AtTheBrink) {
            self.strain(
                id,
                if self.field.stage.ruleset == Ruleset::Genesys { 2 } else { 1 },
                Cause::Injury,
            );
        }
    }

    /// Pays for and makes a manoeuvre on `id`'s own turn, and tells whether it did and is still up.
    /// A second is bought with strain if `keeping_action`, and otherwise with the action if it can be.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn manoeuvre(&mut self, id: Id, what: Manoeuvre, keeping_action: bool) -> bool {
        let turn = &mut self.field.board.turn;
        let paid = if turn.free > 0 && turn.left > 0 {
            (turn.free, turn.left) = (turn.free - 1, turn.left - 1);
            Paid::Free
        } else if let Some(paid) = self.buy_manoeuvre(id, what, keeping_action) {
            paid
        } else {
            return false;
        };
        self.see(Event::Manoeuvre { who: id, what, paid });
        if paid == Paid::Strain {
            self.strain(id, 2, Cause::Choice);
        }
        self.field.board.standing.has(id) && self.perform(id, what)
    }

    #[inline(never)]
    fn buy_manoeuvre(&mut self, id: Id, what: Manoeuvre, keeping_action: bool) -> Option<Paid> {
        // Nobody knocks itself out for a step.
        let can_strain = self.field.may_strain(id) && self.field.strain_left(id) >= 2;
        let climbing = matches!(what, Manoeuvre::Close(_) | Manoeuvre::Withdraw(_))
            && self.field.stage.must_climb(self.field.sheet(id));
        let turn = &mut self.field.board.turn;
        let paid = match () {
            _ if turn.left == 0 => return None,
            _ if !keeping_action && turn.action && !climbing => Paid::Action,
            _ if can_strain && !turn.strained => Paid::Strain,
            _ => return None,
        };
        turn.left -= 1;
        turn.action &= paid != Paid::Action;
        turn.strained |= paid == Paid::Strain;
        Some(paid)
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
        let runners = self.field.company(id);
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
        for one in self.field.company(id) {
            self.field[one].status.set(Status::GONE);
            self.field.disengage(one);
            self.withdraw(one);
        }
    }
}

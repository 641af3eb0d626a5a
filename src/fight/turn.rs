//! One turn: what it has room for, and the conditions that begin and end with it.

use super::Fight;
use super::event::{Event, Exit, Observer};
use crate::dice::Roller;
use crate::field::{Moment, Status, Turn, Unit};
use crate::hint::rarely;
use crate::plan::{Id, Set};
use crate::rules::Critical;
use crate::rules::talent::{Gain, When};

impl<'p, R: Roller, O: Observer<'p>> Fight<'p, R, O> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn take_turn(&mut self, id: Id) {
        self.start_turn(id);
        let troubled =
            self.field[id].status.has(Status::TROUBLED) || self.field.board.timers.has(id);
        let had = rarely(troubled).then(|| self.field[id].conditions());
        if troubled && !self.start_troubled_turn(id) {
            return;
        }
        if !troubled || self.goes_on(id) {
            self.act(id);
        }
        if let Some(had) = had {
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

    /// Attends to conditions, injuries and hazards. Tells whether `id` is still on the field.
    #[inline(never)]
    fn start_troubled_turn(&mut self, id: Id) -> bool {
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
            return false;
        }
        if self.field.is_beset(id) {
            self.endure(id);
        }
        if !self.field.sheet(id).effects(When::TurnStart).is_empty()
            && self.field.board.standing.has(id)
        {
            self.trigger(id, When::TurnStart, None);
        }
        true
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

    /// Whether `id` is still up, and the fight still on.
    #[inline]
    pub(super) fn goes_on(&self, id: Id) -> bool {
        self.field.board.standing.has(id) && self.outcome().is_none()
    }
}

//! One turn: what it has room for, and the conditions that begin and end with it.

use crate::dice::Roller;
use crate::game::event::{Event, Exit};
use crate::game::field::Field;
use crate::game::fight::Fight;
use crate::game::observer::Observer;
use crate::game::player::Player;
use crate::game::set::{Id, Set};
use crate::game::state::Turn;
use crate::game::state::combatant::Combatant;
use crate::hint::rarely;
use crate::rules::talent::{Trait, When};
use crate::rules::{Critical, Moment, Status};

impl Field<'_> {
    /// Marks whether `id`'s next turn begins with anything to see to.
    pub fn note_upkeep(&mut self, id: Id) {
        let (combatant, sheet) = (&self[id], self.sheet(id));
        let needs_upkeep = combatant.conditions() != [0; 3]
            || !combatant.status.is_disjoint(Status::ExtraManoeuvre | Status::Distracted)
            || self.board.fleeing.has(id)
            || combatant.squad.out_of_position > 0
            || combatant.injuries.has(Critical::Hamstrung)
            || combatant.injuries.has(Critical::TemporarilyLame)
            || self.is_touched_by_the_force(id)
            || self.suffers_each_round(id)
            || self.is_in_hazard(id)
            || !sheet.moments.is_disjoint(When::TurnStart | When::TurnEnd);
        let combatant = &mut self[id];
        if combatant.immobilised == 0 {
            combatant.status -= Status::Ensnared;
        }
        combatant.needs_upkeep = needs_upkeep;
    }
}

impl<'p, P: Player, R: Roller, O: Observer<'p>> Fight<'p, P, R, O> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::game) fn take_turn(&mut self, id: Id) {
        self.start_turn(id);
        let needs_upkeep = self.field[id].needs_upkeep || self.field.board.timers.has(id);
        let had = rarely(needs_upkeep).then(|| self.field[id].conditions());
        if needs_upkeep && !self.upkeep_before_turn(id) {
            return;
        }
        if !needs_upkeep || self.goes_on(id) {
            self.act(id);
        }
        if let Some(had) = had {
            self.upkeep_after_turn(id, had);
        }
        self.end_turn(id);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::game) fn start_turn(&mut self, id: Id) {
        let free = 1 + u8::from(self.field.sheet(id).traits.has(Trait::SecondManoeuvre));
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
    fn upkeep_before_turn(&mut self, id: Id) -> bool {
        if self.field.board.timers.has(id) {
            self.field.tick(Moment::TurnStart, Some(id));
        }
        let (combatant, mut turn) = (&self.field[id], self.field.board.turn);
        turn.action = combatant.staggered == 0;
        turn.free += u8::from(combatant.status.contains(Status::ExtraManoeuvre));
        if combatant.status.contains(Status::Distracted)
            || combatant.injuries.has(Critical::Hamstrung)
        {
            turn.free = 0;
        }
        turn.left = if combatant.immobilised > 0 {
            0
        } else {
            2 - u8::from(combatant.injuries.has(Critical::TemporarilyLame))
        };
        self.field.board.turn = Turn { free: turn.free.min(turn.left), ..turn };
        self.field[id].status -= Status::ExtraManoeuvre | Status::Distracted;

        self.rejoin(id);
        if self.field.is_touched_by_the_force(id) {
            self.force_before_turn(id);
        }
        if self.has_got_away(id) {
            self.depart(id, Exit::Fled);
            return false;
        }
        if self.field.suffers_each_round(id) {
            self.suffer_round(id);
        }
        if self.field.sheet(id).has_moment(When::TurnStart) && self.field.board.standing.has(id) {
            self.trigger(id, When::TurnStart, None);
        }
        true
    }

    /// Counts down the conditions that `id` `had`; one that began in the turn has the next to run.
    #[inline(never)]
    fn upkeep_after_turn(&mut self, id: Id, [staggered, immobilised, disoriented]: [u8; 3]) {
        if self.field.is_in_hazard(id) && self.goes_on(id) {
            self.keep_clear_of_hazard(id);
        }
        if self.field.is_touched_by_the_force(id) {
            self.force_after_turn(id);
        }
        let wear_off = |left: &mut u8, had: u8| {
            *left -= u8::from(had > 0 && !matches!(*left, 0 | Combatant::ENCOUNTER))
        };
        let now = &mut self.field[id];
        wear_off(&mut now.staggered, staggered);
        wear_off(&mut now.immobilised, immobilised);
        wear_off(&mut now.disoriented, disoriented);
        if disoriented > 0 {
            self.field.refresh(id);
        }
        if self.goes_on(id) {
            self.react_to(When::TurnEnd, id, None);
        }
        self.field.note_upkeep(id);
    }

    /// Whether `id` is still up, and the fight still on.
    #[inline]
    pub(in crate::game) fn goes_on(&self, id: Id) -> bool {
        self.field.board.standing.has(id) && self.field.outcome().is_none()
    }
}

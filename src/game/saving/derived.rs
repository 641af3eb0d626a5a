//! What follows from the rest of a state, and so is never saved.

use crate::game::field::Field;
use crate::game::set::{Id, Set};
use crate::game::state::history::Mark;
use crate::game::state::{Board, Counter, Turn};
use crate::rules::minion::group_ranks;
use crate::rules::switches::DeadSlots;
use crate::rules::talent::Uses;
use crate::rules::vehicle::CriticalHit;
use crate::rules::{BySide, Critical};

impl Field<'_> {
    /// Between two turns: works out again all that follows from the rest, and forgets what can no
    /// longer matter. Two states that play alike are then equal.
    pub fn settle(&mut self) {
        self.forget_the_past();
        let (setup, standing) = (self.setup, self.board.standing);
        let everyone: Set = (0..setup.people).collect();
        let board = Board {
            targetable: standing
                .into_iter()
                .filter_map(|id| self.sheet(id).company.first())
                .collect(),
            engaged: everyone.such_that(|id| !self[id].engaged.is_empty()),
            dying: everyone.such_that(|id| {
                self[id].injuries.are_mortal() && !self[id].marks.contains(Mark::Dead)
            }),
            timers: self.timed.iter().map(|timed| Id::from(timed.owner)).collect(),
            // One of a crew stands for its damaged vehicle there.
            wounded: self.board.wounded & setup.crew,
            half_wounded: Set::EMPTY,
            ..self.board
        };
        self.board = board;
        self.count_heads();
        for id in setup.vehicle_ids() {
            self.refresh(id);
            self.note_crew(id);
            let fresh = |at| *self.weapon(id, at) == setup.fresh_weapon(id, at);
            let used = (0..self.stats(id).weapons.len())
                .fold(0, |bits, at| bits | u32::from(!fresh(at)) << at);
            self.vehicle_mut(id).used = used;
        }
        everyone.into_iter().for_each(|id| self.settle_combatant(id));
    }

    fn settle_combatant(&mut self, id: Id) {
        let sheet = self.sheet(id);
        let mut weapons =
            (0..self.stats(sheet.body).weapons.len()).map(|at| self.weapon(sheet.body, at));
        let has_fired_slowly = sheet.body == id && weapons.clone().any(|weapon| weapon.ready > 0);
        let has_damaged_weapon = weapons.any(|weapon| weapon.damage > 0);
        let ranks = group_ranks(self[id].alive, &self.setup.rules);
        let (place, combatant) = (self[id].place, &mut self[id]);
        (combatant.bearable, combatant.ranks) = (sheet.bearable(combatant.size), ranks);
        combatant.has_fired_slowly = has_fired_slowly;
        self.board.line.put(id, place);
        self.note_wounds(id);
        self.refresh(id);
        self.note_upkeep(id);
        let combatant = &mut self[id];
        combatant.needs_extra_dice = has_damaged_weapon
            || !combatant.injuries.in_force.is_empty()
            || combatant.characteristics != sheet.characteristics
            || combatant.squad.formation.is_some()
            || !combatant.under.is_empty();
    }

    fn forget_the_past(&mut self) {
        let (setup, round, slots) = (self.setup, self.board.round, self.slots.order.len());
        let board = &mut self.board;
        board.turn = Turn::default();
        board.destiny_spent =
            BySide(board.destiny_spent.0.map(|when| if when == round { round } else { 0 }));
        board.slots_ahead |= u64::MAX.unbounded_shl(slots as u32);
        if setup.rules.dead_slots == DeadSlots::Keep {
            board.at_round_start = board.standing;
        }
        // A use before the first round, as on initiative, is no more this round's than any other.
        let effects = setup.sheets.iter().flat_map(|sheet| sheet.all_effects());
        for effect in effects.filter(|effect| effect.per == Some(Uses::Round)) {
            if self.counters[effect.counter].round != round {
                self.counters[effect.counter] = Counter::default();
            }
        }
        for id in 0..setup.people {
            let combatant = &mut self[id];
            combatant.preparing *= u8::from(combatant.prepared > 0);
            combatant.burn_damage *= i16::from(combatant.burning > 0);
            combatant.injuries.last_round *=
                u8::from(combatant.injuries.has(Critical::TheEndIsNigh));
        }
        for id in setup.vehicle_ids() {
            let vehicle = self.vehicle_mut(id);
            vehicle.criticals.last_round *=
                u8::from(vehicle.criticals.in_force.contains(CriticalHit::BreakingUp));
        }
    }
}

//! Winning and losing.

use crate::dice::Roller;
use crate::game::event::Event;
use crate::game::field::Field;
use crate::game::fight::Fight;
use crate::game::observer::Observer;
use crate::game::outcome::Outcome;
use crate::game::player::Player;
use crate::game::record::{Fate, LeftStanding, Record};
use crate::game::state::history::Mark;
use crate::hint::rarely;
use crate::rules::Side;

impl Field<'_> {
    /// Whether the party has held out or got away, as a round ends.
    pub fn has_outlasted(&self) -> bool {
        let (field, goal) = (self, &self.setup.goal);
        let (party, foes) = (field.standing(Side::Party), field.standing(Side::Adversaries));
        let away = |band| {
            party.into_iter().all(|one| foes.into_iter().all(|foe| field.band(one, foe) >= band))
        };
        !party.is_empty()
            && (goal.hold_out.is_some_and(|round| field.board.round >= round)
                || goal.escape.is_some_and(away))
    }

    /// How the fight has ended, if it has. A party that falls with the last adversary loses.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn outcome(&self) -> Option<Outcome> {
        let (setup, board) = (self.setup, &self.board);
        let fights_on = |side| (board.standing | board.pending).meets(setup.sides[side]);
        let marked = rarely(!(setup.goal.protect | setup.goal.drop).is_empty());
        if !fights_on(Side::Party) || (marked && self.has_failed_to_protect()) {
            Some(Outcome::PartyLoss)
        } else if !fights_on(Side::Adversaries) || (marked && self.has_dropped_quarry()) {
            Some(Outcome::PartyWin)
        } else {
            None
        }
    }

    pub(in crate::game) fn has_failed_to_protect(&self) -> bool {
        self.setup.goal.protect.into_iter().any(|id| self[id].marks.contains(Mark::WentDown))
    }

    pub(in crate::game) fn has_dropped_quarry(&self) -> bool {
        let (quarry, board) = (self.setup.goal.drop, &self.board);
        // One who got away has not been dropped.
        let out = |id| !(board.standing | board.pending).has(id) && !self.board.fleeing.has(id);
        !quarry.is_empty() && quarry.into_iter().all(out)
    }
}

impl<'p, P: Player, R: Roller, O: Observer<'p>> Fight<'p, P, R, O> {
    /// Ends the encounter, and takes down how in `record`.
    #[inline]
    pub fn close(&mut self, outcome: Outcome, record: &mut Record) {
        let (field, rounds) = (&self.field, self.field.board.round);
        (record.outcome, record.rounds, record.attacks) = (outcome, rounds, 0);
        record.chase = field.setup.goal.quarry.and_then(|side| field.chase_ending(side, outcome));
        record.standing.clone_from(&self.standing);
        record.standing.push(LeftStanding { heads: field.board.heads });
        let (people, vehicles) = record.fates.split_at_mut(field.combatants().len());
        for ((fate, combatant), sheet) in
            people.iter_mut().zip(field.combatants()).zip(&field.setup.sheets)
        {
            *fate = Fate::of_combatant(combatant, sheet);
            record.attacks = record.attacks.saturating_add(fate.attacks);
        }
        for (fate, sheet) in vehicles.iter_mut().zip(&field.setup.vehicles) {
            *fate = Fate::of_vehicle(field.vehicle(sheet.id), sheet);
        }
        self.see(Event::End { outcome, rounds });
    }
}

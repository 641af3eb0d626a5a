//! Rounds, from the first to the end of the encounter.

use std::ops::ControlFlow;

use crate::dice::Roller;
use crate::game::decision::Decision;
use crate::game::event::Event;
use crate::game::fight::Fight;
use crate::game::observer::Observer;
use crate::game::outcome::Outcome;
use crate::game::player::Player;
use crate::game::record::{LeftStanding, Record};
use crate::game::set::{Id, Set};
use crate::rules::Moment;

/// The turn that comes next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NextTurn {
    /// One of `waiting` fills this slot.
    Slot { slot: usize, waiting: Set },
    /// A nemesis's second turn, as the round ends.
    Second(Id),
}

impl NextTurn {
    /// Those who could take it.
    pub fn candidates(self) -> Set {
        match self {
            Self::Slot { waiting, .. } => waiting,
            Self::Second(id) => Set::of(id),
        }
    }

    /// The same turn, with `who` of those to take it.
    pub fn given_to(self, who: Id) -> Self {
        match self {
            Self::Slot { slot, .. } => Self::Slot { slot, waiting: Set::of(who) },
            Self::Second(_) => self,
        }
    }
}

impl<'p, P: Player, R: Roller, O: Observer<'p>> Fight<'p, P, R, O> {
    /// Plays on while the party wins, with one of `records` for each encounter of the day. Gives how
    /// many encounters were reached.
    pub fn play_day(&mut self, records: &mut [Record]) -> usize {
        loop {
            let outcome = self.play_encounter();
            if let Some(reached) = self.end_encounter(outcome, records) {
                return reached;
            }
        }
    }

    /// Takes down `outcome` in the encounter's record, and moves on to the next. If the day is over
    /// instead, it gives how many encounters were reached.
    #[inline]
    pub fn end_encounter(&mut self, outcome: Outcome, records: &mut [Record]) -> Option<usize> {
        let at = self.field.encounter;
        self.close(outcome, &mut records[at]);
        if outcome != Outcome::PartyWin || at + 1 == records.len() {
            return Some(at + 1);
        }
        self.move_on();
        None
    }

    /// Goes on, through the pauses of a day too, to where the next turn is about to be taken.
    pub fn advance_in_day(&mut self) -> ControlFlow<Outcome, NextTurn> {
        loop {
            match self.advance() {
                ControlFlow::Break(Outcome::PartyWin)
                    if self.field.encounter + 1 < self.game.setups.len() =>
                {
                    self.move_on()
                }
                next => return next,
            }
        }
    }

    /// Plays one more turn of the day, or else gives how it ended.
    pub fn play_next_turn(&mut self) -> Option<Outcome> {
        self.advance_in_day().map_continue(|next| self.play_one_turn(next)).break_value()
    }

    /// For callers who stop between turns, and so share one copy of a turn's code.
    #[inline(never)]
    pub fn play_one_turn(&mut self, next: NextTurn) {
        self.play_turn(next);
    }

    /// Plays to the end of the encounter.
    #[inline(never)]
    pub fn play_encounter(&mut self) -> Outcome {
        loop {
            match self.advance() {
                ControlFlow::Continue(next) => self.play_turn(next),
                ControlFlow::Break(outcome) => return outcome,
            }
        }
    }

    /// Goes on to where the next turn is about to be taken, or to the end of the encounter.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn advance(&mut self) -> ControlFlow<Outcome, NextTurn> {
        loop {
            if let Some(outcome) = self.field.outcome() {
                return ControlFlow::Break(outcome);
            }
            if let Some(next) = self.next_turn() {
                return ControlFlow::Continue(next);
            }
            if let Some(outcome) = self.next_round() {
                return ControlFlow::Break(outcome);
            }
        }
    }

    /// The next turn of this round, if it has one left.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::game) fn next_turn(&mut self) -> Option<NextTurn> {
        if let Some((slot, waiting)) = self.field.next_slot() {
            return Some(NextTurn::Slot { slot, waiting });
        }
        let board = &mut self.field.board;
        board.slots_ahead = 0;
        (board.second_turns & board.standing).first().map(NextTurn::Second)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn play_turn(&mut self, next: NextTurn) {
        let id = match next {
            NextTurn::Slot { slot, waiting } => {
                self.field.board.slots_ahead &= !1 << slot;
                let owner = self.field.slots.order[slot].owner();
                self.pick(Decision::Slot { owner, waiting }).unwrap_or(owner)
            }
            NextTurn::Second(id) => {
                let board = &mut self.field.board;
                board.second_turns = board.second_turns.such_that(|later| later > id);
                id
            }
        };
        self.take_turn(id);
    }

    /// Ends the round and starts another, unless that ends the encounter.
    #[inline(never)]
    fn next_round(&mut self) -> Option<Outcome> {
        let last = self.field.board.round >= self.field.setup.max_rounds;
        let outcome = self.end_round().or(last.then_some(Outcome::Draw));
        if outcome.is_none() {
            self.standing.push(LeftStanding { heads: self.field.board.heads });
            self.start_round();
        }
        outcome
    }

    #[inline]
    pub(in crate::game) fn start_round(&mut self) {
        self.field.board.round += 1;
        self.field.board.acted_this_round = Set::EMPTY;
        self.see(Event::Round(self.field.board.round));
        if self.field.setup.has_events {
            self.start_vehicles_round();
            if !self.field.board.pending.is_empty() {
                self.bring_in_latecomers();
            }
            if let Some(quarry) = self.field.setup.goal.quarry {
                self.open_chase_round(quarry);
            }
        }
        let (second_turns, board) = (self.field.setup.second_turn, &mut self.field.scene.board);
        (board.at_round_start, board.slots_ahead, board.second_turns) =
            (board.standing, u64::MAX, second_turns);
    }

    #[inline]
    pub(in crate::game) fn end_round(&mut self) -> Option<Outcome> {
        let field = &self.field;
        let quiet =
            field.timed.is_empty() && field.missiles.is_empty() && field.board.dying.is_empty();
        if quiet && !field.setup.has_events { None } else { self.upkeep_after_round() }
    }

    #[inline(never)]
    fn upkeep_after_round(&mut self) -> Option<Outcome> {
        if !self.field.missiles.is_empty() {
            self.guide_missiles();
        }
        self.bleed_and_die();
        self.end_vehicles_round();
        self.field.tick(Moment::RoundEnd, None);
        self.field.outcome().or_else(|| self.field.has_outlasted().then_some(Outcome::PartyWin))
    }
}

//! Rounds, from the first to the end of the fight.

use crate::dice::Roller;
use crate::game::event::{Event, Observer};
use crate::game::fight::Fight;
use crate::game::outcome::Outcome;
use crate::game::record::{Record, Standing};
use crate::game::set::Set;
use crate::game::setup::ArrivesOn;
use crate::game::state::Board;
use crate::game::state::timed::Moment;

impl<'p, R: Roller, O: Observer<'p>> Fight<'p, R, O> {
    /// Plays the encounter that has been opened.
    #[inline]
    pub fn play(&mut self, record: &mut Record) {
        let setup = self.field.setup;
        self.begin();
        record.standing.clear();
        let outcome = loop {
            let decided = self.play_round();
            record.standing.push(Standing { heads: self.field.board.heads });
            if let Some(outcome) =
                decided.or((self.field.board.round >= setup.max_rounds).then_some(Outcome::Draw))
            {
                break outcome;
            }
        };
        record.close(&self.field, outcome);
        self.see(Event::End { outcome, rounds: record.rounds });
    }

    #[inline(never)]
    pub(in crate::game) fn play_round(&mut self) -> Option<Outcome> {
        let setup = self.field.setup;
        self.field.board.round += 1;
        self.field.board.acted_this_round = Set::EMPTY;
        self.see(Event::Round(self.field.board.round));
        if setup.has_events {
            self.start_round();
            if let Some(outcome) = self.outcome() {
                return Some(outcome);
            }
        }
        let (at_start, mut ahead) = (self.field.board.standing, u64::MAX);
        while let Some(id) = self.next_to_act(&mut ahead, at_start) {
            self.take_turn(id);
            if let Some(outcome) = self.outcome() {
                return Some(outcome);
            }
        }
        let quiet = self.field.timed.is_empty()
            && self.guided.is_empty()
            && self.field.board.dying.is_empty();
        if quiet && !setup.has_events { None } else { self.end_round() }
    }

    #[inline(never)]
    fn start_round(&mut self) {
        let setup = self.field.setup;
        self.start_vehicles_round();
        let Board { round: now, standing, pending, .. } = self.field.board;
        for &(id, arrives_on) in setup.latecomers.iter().filter(|&&(id, _)| pending.has(id)) {
            let due = match arrives_on {
                ArrivesOn::Round(round) => now >= round,
                ArrivesOn::Fallen(those) => !those.meets(standing | pending),
            };
            if due {
                self.arrive(id);
            }
        }
    }

    #[inline(never)]
    fn end_round(&mut self) -> Option<Outcome> {
        let setup = self.field.setup;
        for id in setup.second_turn {
            if self.field.board.standing.has(id) {
                self.take_second_turn(id);
                if let Some(outcome) = self.outcome() {
                    return Some(outcome);
                }
            }
        }
        self.guide_missiles();
        self.upkeep_of_the_fallen();
        self.end_vehicles_round();
        self.field.tick(Moment::RoundEnd, None);
        self.outcome().or_else(|| self.has_outlasted().then_some(Outcome::PartyWin))
    }
}

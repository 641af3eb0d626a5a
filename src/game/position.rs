//! A fight that stops at every decision, for callers who choose one thing at a time.
//!
//! The rules run a whole turn in one call. To stop within one, the turn is played again from its
//! start, on the same dice, with the choices made so far.

use super::choice::Choice;
use super::day::Game;
use super::decision::Decision;
use super::field::Field;
use super::fight::Fight;
use super::outcome::Outcome;
use super::player::Player;
use super::set::Id;
use super::state::State;
use crate::dice::Roller;

/// A decision that is waiting for its answer.
#[derive(Clone, Debug)]
pub struct OpenDecision {
    pub who: Id,
    pub options: Vec<Choice>,
    /// The fight as it stands.
    pub state: State,
}

/// Repeats the choices that were made, and takes down the first decision after them.
#[derive(Clone, Default)]
struct Repeater {
    made: Vec<Choice>,
    repeated: usize,
    open: Option<OpenDecision>,
}

impl Player for Repeater {
    fn choose(&mut self, field: &Field, decision: Decision, _: impl FnMut() -> u32) -> Choice {
        if let Some(&choice) = self.made.get(self.repeated) {
            self.repeated += 1;
            return choice;
        }
        // The rest of this turn is thrown away.
        let options = field.options(decision);
        let least = options[0];
        self.open.get_or_insert_with(|| OpenDecision {
            who: decision.who(),
            options,
            state: field.state(),
        });
        least
    }
}

/// The choice is not among the options, or the fight is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct IllegalChoice;

#[derive(Clone)]
pub struct Position<'p, R> {
    /// As the turn began.
    fight: Fight<'p, Repeater, R, ()>,
    has_started: bool,
    next: Result<OpenDecision, Outcome>,
}

impl<'p, R: Roller + Clone> Position<'p, R> {
    /// The first decision of a fight on these dice.
    pub fn new(game: &'p Game, roller: R) -> Self {
        let fight = Fight::new(game, Repeater::default(), roller, ());
        let mut position = Self { fight, has_started: false, next: Err(Outcome::Draw) };
        position.play_on();
        position
    }

    /// Whose decision it is and what is legal, or else how the day ended.
    pub fn decision(&self) -> Result<&OpenDecision, Outcome> {
        self.next.as_ref().map_err(|&outcome| outcome)
    }

    pub fn state(&self) -> State {
        self.next.as_ref().map_or_else(|_| self.fight.field.state(), |open| open.state.clone())
    }

    /// Makes `choice`, and goes on to the next decision.
    pub fn apply(&mut self, choice: Choice) -> Result<(), IllegalChoice> {
        if !self.decision().is_ok_and(|open| open.options.contains(&choice)) {
            return Err(IllegalChoice);
        }
        self.fight.player.made.push(choice);
        self.play_on();
        Ok(())
    }

    fn play_on(&mut self) {
        self.next = loop {
            let mut trial = self.fight.clone();
            let ended = if self.has_started {
                trial.play_next_turn()
            } else {
                trial.start();
                None
            };
            if let Some(open) = trial.player.open.take() {
                break Ok(open);
            }
            trial.player = Repeater::default();
            (self.fight, self.has_started) = (trial, true);
            if let Some(outcome) = ended {
                break Err(outcome);
            }
        };
    }
}

//! Playing fights out to compare ways of playing them.
//!
//! Each slot of each round has dice of its own. Two ways then meet the same luck to the end, however
//! many rolls either makes, and so fewer fights tell them apart.

use std::ops::ControlFlow;

use crate::dice::Seeded;
use crate::game::{Field, Fight, Game, Id, NextTurn, Observer, Outcome, Snapshot};
use crate::players::{Briefing, Tactician};
use crate::rules::Side;

/// The score of a win.
pub const WIN: i32 = 1000;
/// That of having a whole side left. It tells ways apart in fights that are won or lost either way.
const UNHURT: i32 = 150;

/// The dice of one fight: a seed, and the fight's number.
pub type Luck = (u64, u64);

pub struct Ending {
    pub outcome: Outcome,
    pub turns: u32,
    margin: i32,
}

impl Ending {
    pub fn is_won_by(&self, side: Side) -> bool {
        self.outcome == if side == Side::Party { Outcome::PartyWin } else { Outcome::PartyLoss }
    }

    /// A draw is worst for both sides, so that one which is losing does not stall.
    pub fn score(&self, side: Side) -> i32 {
        let margin = if side == Side::Party { self.margin } else { -self.margin };
        if self.outcome == Outcome::Draw {
            -UNHURT
        } else {
            WIN * i32::from(self.is_won_by(side)) + margin
        }
    }
}

pub struct Rollouts<'p, O = ()> {
    pub fight: Box<Fight<'p, Tactician<'p>, Seeded, O>>,
    briefings: &'p [Briefing],
}

impl<'p, O: Observer<'p> + Default> Rollouts<'p, O> {
    pub fn new(game: &'p Game, briefings: &'p [Briefing]) -> Self {
        let fight = Fight::new(game, Tactician::new(briefings), Seeded::new(0, 0), O::default());
        Self { fight: Box::new(fight), briefings }
    }

    /// Plays the turn `next` from `snapshot` by the orders in `briefing`, on the dice that it has.
    pub fn play_turn_by(&mut self, snapshot: &Snapshot, next: NextTurn, briefing: &'p Briefing) {
        self.fight.take_up(snapshot);
        self.fight.player.play_by(briefing);
        self.fight.play_one_turn(next);
        self.fight.player.play_by(&self.briefings[snapshot.state.scene.encounter]);
    }
}

impl<'p> Rollouts<'p> {
    pub fn play_whole(&mut self, luck: Luck) -> Ending {
        self.fight.roller = dice(luck, 0);
        self.fight.start();
        self.play_out(luck)
    }

    /// Plays that turn, and then the rest by the usual tactics.
    pub fn play_from(
        &mut self,
        snapshot: &Snapshot,
        next: NextTurn,
        briefing: &'p Briefing,
        luck: Luck,
    ) -> Ending {
        self.fight.roller = dice(luck, 0);
        self.play_turn_by(snapshot, next, briefing);
        self.play_out(luck)
    }

    /// The same, where `play_turn` plays that turn on the dice that it is given.
    pub fn play_after(&mut self, play_turn: impl FnOnce(Seeded) -> Snapshot, luck: Luck) -> Ending {
        self.fight.take_up(&play_turn(dice(luck, 0)));
        self.play_out(luck)
    }

    fn play_out(&mut self, luck: Luck) -> Ending {
        let mut turns = 0;
        loop {
            let (next, field) = (self.fight.advance_in_day(), self.fight.field());
            let next = match next {
                ControlFlow::Continue(next) => next,
                ControlFlow::Break(outcome) => {
                    let margin = health(field, Side::Party) - health(field, Side::Adversaries);
                    return Ending { outcome, turns, margin };
                }
            };
            let slot = match next {
                NextTurn::Slot { slot, .. } => slot,
                NextTurn::Second(id) => 128 + id,
            };
            let turn = field.encounter << 16 | usize::from(field.board.round) << 8 | slot;
            self.fight.roller = dice(luck, turn as u64);
            self.fight.play_one_turn(next);
            turns += 1;
        }
    }
}

fn dice((seed, fight): Luck, turn: u64) -> Seeded {
    Seeded::new(seed, fight << 20 | turn)
}

/// How much of `side` is left, up to [`UNHURT`]. Half of it is for standing at all.
fn health(field: &Field, side: Side) -> i32 {
    let of_one = |id: Id| {
        let body = field.sheet(id).body;
        let whole = field.stats(body).threshold.max(1);
        UNHURT * (whole + field.wounds_left(body).clamp(0, whole)) / (2 * whole)
    };
    field.standing(side).into_iter().map(of_one).sum::<i32>() / field.setup.sides[side].len() as i32
}

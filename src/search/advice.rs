//! The best ways to play the next turn.

use std::ops::ControlFlow;

use super::turn::{Juncture, Tactics, other_seed};
use crate::dice::Seeded;
use crate::game::{NextTurn, Outcome, Snapshot};
use crate::plan::Plan;
use crate::plan::race::Course;
use crate::plan::rollouts::Ending;
use crate::rules::Side;
use crate::sim::Watch;
use crate::stats::Estimate;

const SHOWN: usize = 5;
const COURSE: Course =
    Course { stages: &[(96, 32), (384, 12), (1536, SHOWN)], fewest: SHOWN, trifle: 0.0 };

pub struct Advice {
    pub side: Side,
    pub round: u8,
    /// Who rolled each slot.
    pub slots: Vec<Side>,
    /// How many ways were tried.
    pub tried: usize,
    /// Best first, for `side`.
    pub choices: Vec<Suggestion>,
}

pub struct Suggestion {
    pub words: String,
    pub party_win: Estimate,
    /// Whether it is what the scenario's tactics would do.
    pub is_usual: bool,
}

/// Advice on the first turn of fight `number` of `seed`, or else how that ends with no turn taken.
/// The odds of each way that is shown come from so many `fights`, on dice that had no part in picking it.
pub fn advise(
    plan: &Plan,
    (seed, number): (u64, u64),
    fights: u64,
    watch: &dyn Watch,
) -> Result<Advice, Outcome> {
    let mut fight = Box::new(plan.fight(Seeded::new(seed, number), ()));
    fight.start();
    match fight.advance_in_day() {
        ControlFlow::Continue(next) => {
            Ok(advise_on(plan, fight.snapshot(), next, seed, fights, watch))
        }
        ControlFlow::Break(outcome) => Err(outcome),
    }
}

/// The same on the turn `next` of a fight that stands at `snapshot`.
pub fn advise_on(
    plan: &Plan,
    snapshot: Snapshot,
    next: NextTurn,
    seed: u64,
    fights: u64,
    watch: &dyn Watch,
) -> Advice {
    let tactics = Tactics::new(plan);
    let mut juncture = Juncture::new(&tactics, snapshot, next, Seeded::new(other_seed(seed, 0), 0));
    juncture.think();
    let challengers = juncture.challengers(other_seed(seed, 1), COURSE);
    watch.expect(fights * (1 + challengers.len() as u64));
    let suggestion = |way: usize| {
        let wins = |ending: Ending| (ending.outcome == Outcome::PartyWin).into();
        let wins = juncture.total(way, other_seed(seed, 2), fights, wins);
        watch.played(fights);
        let words = juncture.ways[way].words.clone();
        Suggestion { words, party_win: Estimate::chance(wins as u64, fights), is_usual: way == 0 }
    };
    let mut choices: Vec<_> =
        [0].into_iter().chain(challengers.iter().map(|it| it.0)).map(suggestion).collect();
    let (field, side) = (juncture.field(), juncture.side);
    let sign = if side == Side::Party { -1.0 } else { 1.0 };
    choices.sort_by(|a, b| (sign * a.party_win.value).total_cmp(&(sign * b.party_win.value)));
    let slots = field.slots.order.iter().map(|slot| field.sheet(slot.owner()).side).collect();
    Advice { side, round: field.board.round, slots, tried: juncture.ways.len(), choices }
}

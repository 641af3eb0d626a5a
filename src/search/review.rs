//! How much chance of winning the tactics give away, turn by turn.

use std::ops::ControlFlow;

use rayon::prelude::*;

use super::turn::{Juncture, Tactics, other_seed};
use crate::dice::Seeded;
use crate::game::Snapshot;
use crate::plan::Plan;
use crate::plan::own::OwnFight;
use crate::plan::race::Course;
use crate::plan::rollouts::{Luck, Rollouts, WIN};
use crate::players::{Chooser, OneSide};
use crate::rules::{BySide, Side};
use crate::sim::Watch;
use crate::stats::Estimate;

/// Unless told otherwise.
pub const REVIEWED_FIGHTS: u64 = 60;

const COURSE: Course =
    Course { stages: &[(24, 20), (96, 6), (384, 1)], fewest: 0, trifle: 0.01 * WIN as f64 };
/// A turn after which its side wins all of this many fights is taken to give nothing away.
const FOREGONE: u64 = 96;
/// The fights on fresh dice that measure a turn's loss, and those that measure it again for the list.
const FRESH: u64 = 512;
const AGAIN: u64 = 4096;
const MOST_BLUNDERS: usize = 8;

#[derive(Clone, Debug)]
pub struct Review {
    /// In a fight, by each side that was reviewed.
    pub lost: BySide<Option<Estimate>>,
    pub turns: u64,
    /// Worst first.
    pub blunders: Vec<Blunder>,
}

/// A turn that could have been played better.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Blunder {
    /// The fight's number, for a replay.
    pub fight: u64,
    /// How many turns came before it.
    pub turn: u64,
    /// Whose turn it was.
    pub side: Side,
    /// What was done, in words.
    pub played: String,
    /// What the search would do.
    pub better: String,
    /// The chance of winning that it gave away.
    pub lost: Estimate,
}

/// A turn for which the search would rather play the second of its ways.
struct Doubt<'p> {
    fight: u64,
    turn: u64,
    juncture: Juncture<'p>,
    /// In wins, over [`FRESH`] fights.
    lost: i64,
}

/// Reviews the first `fights` of `seed`. With a side that `searches`, only its turns are reviewed,
/// and it plays the better way each time: what it "loses" is then what searching gains.
pub fn review(
    plan: &Plan,
    seed: u64,
    fights: u64,
    searches: Option<Side>,
    watch: &dyn Watch,
) -> Review {
    let tactics = &Tactics::new(plan);
    watch.expect(fights);
    let one = |fight| {
        let totals = review_fight(tactics, (seed, fight), searches);
        watch.played(1);
        totals
    };
    let all = (0..fights).into_par_iter().map(one).reduce(Totals::default, Totals::and);
    let worst = if searches.is_some() { Vec::new() } else { all.worst };
    Totals { worst, ..all }.review(seed, fights, |side| searches.is_none_or(|only| only == side))
}

/// The same for the turns that `chooser` plays, in the fights that it plays.
pub fn review_own(plan: &Plan, seed: u64, fights: u64, chooser: &dyn Chooser) -> Review {
    let tactics = &Tactics::new(plan);
    // The other side answers the played way as it does the rest: by the tactics.
    let own_way = |side, before: &_, next, dice| {
        OwnFight::new(plan, &OneSide { chooser, side }).play_turn(before, next, dice)
    };
    let one = |fight| {
        let mut totals = Totals::default();
        for (turn, played) in (0..).zip(OwnFight::new(plan, chooser).turns((seed, fight))) {
            let juncture = Juncture::of_own(tactics, played, &own_way);
            if chooser.plays(juncture.side) {
                totals.turns += 1;
                totals.add(Doubt::about(juncture, (seed, fight), turn));
            }
        }
        totals.of_one_fight()
    };
    let all = (0..fights).into_par_iter().map(one).reduce(Totals::default, Totals::and);
    all.review(seed, fights, |side| chooser.plays(side))
}

fn scaled(estimate: Estimate, by: u64) -> Estimate {
    let [value, low, high] = [estimate.value, estimate.low, estimate.high].map(|it| it / by as f64);
    Estimate { value, low, high }
}

#[derive(Default)]
struct Totals<'p> {
    /// The sum of each fight's loss, and of its square.
    lost: BySide<(i128, u128)>,
    turns: u64,
    worst: Vec<Doubt<'p>>,
}

impl<'p> Totals<'p> {
    fn add(&mut self, doubt: Option<Doubt<'p>>) {
        if let Some(doubt) = doubt {
            self.lost[doubt.juncture.side].0 += i128::from(doubt.lost);
            self.keep_worst([doubt]);
        }
    }

    /// Squares the losses that were added, since a fight's turns are not independent.
    fn of_one_fight(self) -> Self {
        Self { lost: BySide(self.lost.0.map(|(sum, _)| (sum, sum.unsigned_abs().pow(2)))), ..self }
    }

    fn keep_worst(&mut self, more: impl IntoIterator<Item = Doubt<'p>>) {
        self.worst.extend(more);
        self.worst.sort_by_key(|it| (-it.lost, it.fight, it.turn));
        self.worst.truncate(MOST_BLUNDERS);
    }

    fn review(self, seed: u64, fights: u64, is_reviewed: impl Fn(Side) -> bool) -> Review {
        let lost = Side::BOTH.map(|side| {
            let (sum, squares) = self.lost[side];
            let lost = scaled(Estimate::difference(sum, squares, fights, false), FRESH);
            is_reviewed(side).then_some(lost)
        });
        let blunders = self.worst.iter().map(|it| it.measure_again(seed));
        let mut blunders: Vec<_> = blunders.filter(|it| it.lost.low > 0.0).collect();
        blunders.sort_by(|a, b| b.lost.value.total_cmp(&a.lost.value));
        Review { lost: BySide(lost), turns: self.turns, blunders }
    }

    fn and(mut self, other: Self) -> Self {
        for side in Side::BOTH {
            self.lost[side].0 += other.lost[side].0;
            self.lost[side].1 += other.lost[side].1;
        }
        self.turns += other.turns;
        self.keep_worst(other.worst);
        self
    }
}

fn review_fight<'p>(
    tactics: &'p Tactics<'p>,
    (seed, fight): (u64, u64),
    searches: Option<Side>,
) -> Totals<'p> {
    let mut real = Rollouts::<()>::new(tactics.game, &tactics.briefings);
    real.fight.roller = Seeded::new(seed, fight);
    real.fight.start();
    let mut totals = Totals::default();
    for turn in 0.. {
        let ControlFlow::Continue(next) = real.fight.advance_in_day() else { break };
        // The real dice only tell what the tactics did.
        let juncture =
            Juncture::new(tactics, real.fight.snapshot(), next, real.fight.roller.clone());
        let is_reviewed = searches.is_none_or(|only| only == juncture.side);
        totals.turns += u64::from(is_reviewed);
        let doubt = is_reviewed.then(|| Doubt::about(juncture, (seed, fight), turn)).flatten();
        match &doubt {
            Some(Doubt { juncture, .. }) if searches.is_some() => {
                let (after, dice) = play_better(tactics, juncture, real.fight.roller.clone());
                real.fight.take_up(&after);
                real.fight.roller = dice;
            }
            _ => real.fight.play_one_turn(next),
        }
        totals.add(doubt);
    }
    totals.of_one_fight()
}

fn play_better(tactics: &Tactics, juncture: &Juncture, dice: Seeded) -> (Snapshot, Seeded) {
    let (mut trial, way) =
        (Rollouts::<()>::new(tactics.game, &tactics.briefings), &juncture.ways[1]);
    trial.fight.roller = dice;
    trial.play_turn_by(&juncture.snapshot, way.turn, &way.briefing);
    (trial.fight.snapshot(), trial.fight.roller.clone())
}

/// The juncture with its ways cut down to the one played and a better, and what that gains on fresh
/// dice. It uses the three seeds from `seed`.
fn better_way(mut juncture: Juncture, seed: u64) -> Option<(Juncture, i64)> {
    let side = juncture.side;
    let wins = |juncture: &Juncture, way, seed, fights| {
        juncture.total(way, seed, fights, |it| it.is_won_by(side).into())
    };
    if wins(&juncture, 0, seed, FOREGONE) == FOREGONE as i64 {
        return None;
    }
    juncture.think();
    let challengers = juncture.challengers(seed.wrapping_add(1), COURSE);
    let &(best, _) = challengers.first().filter(|it| it.1.mean > it.1.error)?;
    juncture.ways.swap(1, best);
    juncture.ways.truncate(2);
    let [played, better] = [0, 1].map(|way| wins(&juncture, way, seed.wrapping_add(2), FRESH));
    Some((juncture, better - played))
}

impl<'p> Doubt<'p> {
    fn about(juncture: Juncture<'p>, (seed, fight): Luck, turn: u64) -> Option<Self> {
        let seeds = other_seed(seed, (1 + fight) << 20 | turn << 2);
        better_way(juncture, seeds).map(|(juncture, lost)| Self { fight, turn, juncture, lost })
    }

    /// It was picked for its loss, which flatters that in turn.
    fn measure_again(&self, seed: u64) -> Blunder {
        let (Self { fight, turn, juncture, .. }, side) = (self, self.juncture.side);
        let (sum, squares) = juncture.gaps(other_seed(seed, 3), AGAIN);
        let [played, better] = [0, 1].map(|way| juncture.ways[way].words.clone());
        let lost = Estimate::difference(sum, squares, AGAIN, true);
        Blunder { fight: *fight, turn: *turn, side, played, better, lost }
    }
}

//! One turn of a fight: the ways to play it, and how each turns out.

use std::collections::HashSet;
use std::ops::Range;

use rayon::prelude::*;

use super::ways::proposals;
use crate::dice::Seeded;
use crate::game::{Event, Field, Game, Id, NextTurn, Snapshot};
use crate::plan::Plan;
use crate::plan::own::PlayedTurn;
use crate::plan::race::{Course, Gain, race};
use crate::plan::rollouts::{Ending, Rollouts};
use crate::players::{Briefing, Order};
use crate::rules::Side;
use crate::story::plays;

/// A thread plays this many fights at a time.
const CHUNK: u64 = 256;

/// The tactics that fights are played out with.
pub struct Tactics<'p> {
    pub game: &'p Game,
    /// With room in their memos for the ways that the tactics would not think of.
    pub briefings: Vec<Briefing>,
}

impl<'p> Tactics<'p> {
    pub fn new(plan: &'p Plan) -> Self {
        let briefings = plan.briefings.iter().map(|it| it.with_large_memo(plan.encounters()));
        Self { game: &plan.game, briefings: briefings.collect() }
    }
}

pub struct Way {
    pub words: String,
    pub turn: NextTurn,
    pub briefing: Briefing,
}

/// Plays a side's turn from a snapshot as someone's own player would, on the dice that it is given.
type OwnWay<'p> = dyn Fn(Side, &Snapshot, NextTurn, Seeded) -> Snapshot + Sync + 'p;

/// A turn that is about to be taken.
pub struct Juncture<'p> {
    tactics: &'p Tactics<'p>,
    pub snapshot: Snapshot,
    pub side: Side,
    /// No two have the same words. The first is what the tactics do, or else the `own_way`.
    pub ways: Vec<Way>,
    own_way: Option<&'p OwnWay<'p>>,
}

impl<'p> Juncture<'p> {
    /// With only the tactics' own way, which on these `dice` they would play as its words say.
    pub fn new(tactics: &'p Tactics<'p>, snapshot: Snapshot, next: NextTurn, dice: Seeded) -> Self {
        let mut juncture = Self::without_ways(tactics, snapshot, next);
        juncture.ways.push(juncture.way(next, juncture.usual().clone(), dice));
        juncture
    }

    /// With only the way in which someone's own player has `played` it.
    pub fn of_own(tactics: &'p Tactics<'p>, played: PlayedTurn, own_way: &'p OwnWay<'p>) -> Self {
        let juncture = Self::without_ways(tactics, played.before, played.next);
        let (words, briefing) = (juncture.words(&played.events), juncture.usual().clone());
        Self {
            ways: vec![Way { words, turn: played.next, briefing }],
            own_way: Some(own_way),
            ..juncture
        }
    }

    fn without_ways(tactics: &'p Tactics<'p>, snapshot: Snapshot, next: NextTurn) -> Self {
        let sheets = &tactics.game.setups[snapshot.state.scene.encounter].sheets;
        let side = sheets[next.candidates().first().unwrap_or(0)].side;
        Self { tactics, snapshot, side, ways: Vec::new(), own_way: None }
    }

    fn usual(&self) -> &'p Briefing {
        &self.tactics.briefings[self.snapshot.state.scene.encounter]
    }

    pub fn field(&self) -> Field<'p> {
        let state = &self.snapshot.state;
        Field::new(&self.tactics.game.setups[state.scene.encounter], state)
    }

    fn way(&self, turn: NextTurn, briefing: Briefing, dice: Seeded) -> Way {
        let mut trial = Rollouts::<Vec<Event>>::new(self.tactics.game, &self.tactics.briefings);
        trial.fight.roller = dice;
        trial.play_turn_by(&self.snapshot, turn, &briefing);
        let words = self.words(&trial.fight.observer);
        drop(trial);
        Way { words, turn, briefing }
    }

    fn words(&self, events: &[Event]) -> String {
        let who = events
            .iter()
            .find_map(|it| if let Event::Turn { who } = it { Some(*who) } else { None });
        let setup = &self.tactics.game.setups[self.snapshot.state.scene.encounter];
        plays::turn(setup, who.unwrap_or(0), events)
    }

    /// Adds the other sensible ways.
    pub fn think(&mut self) {
        let (field, next, usual) = (self.field(), self.ways[0].turn, self.usual());
        let propose = |(who, given): &(Id, Vec<Order>)| {
            let briefing = usual.with(field.setup, |id, orders| {
                // `basic` tactics follow no orders.
                let first = (orders.is_basic() && !given.is_empty()).then_some(&Order::Typical);
                let own = first.into_iter().chain(given).filter(|_| id == *who);
                own.for_each(|order| orders.add(order, field.sheet(id)));
            });
            self.way(next.given_to(*who), briefing, Seeded::new(0, 0))
        };
        let proposed = proposals(&field, next.candidates());
        let mut ways: Vec<Way> = proposed.par_iter().map(propose).collect();
        if self.own_way.is_some() {
            // The same steps may still be played better.
            let alike = ways.iter_mut().filter(|way| way.words == self.ways[0].words);
            alike.for_each(|way| way.words += ", choosing all else as the tactics do");
        }
        // The tactics may pick a target at random, so orders that come to the same stand in for them.
        let is_pinned =
            |at: &usize| !proposed[*at].1.is_empty() && ways[*at].words == self.ways[0].words;
        let is_casual = next.candidates().into_iter().any(|id| usual.habits[id].orders.is_casual());
        if let Some(at) = (0..ways.len()).find(is_pinned).filter(|_| is_casual) {
            self.ways[0] = ways.remove(at);
        }
        let mut seen = HashSet::from([self.ways[0].words.clone()]);
        // For the same reason, no orders at all are the last choice among ways with the same words.
        ways.sort_by_key(|way| {
            way.turn.candidates().into_iter().all(|id| way.briefing.habits[id].orders.is_casual())
        });
        self.ways.extend(ways.into_iter().filter(|way| seen.insert(way.words.clone())));
    }

    /// Something about each of `fights` of `seed`, played out after the way at that place.
    fn play_out(
        &self,
        way: usize,
        seed: u64,
        fights: Range<u64>,
        read: impl Fn(Ending) -> i32,
    ) -> Vec<i32> {
        let Way { turn, briefing, .. } = &self.ways[way];
        let mut rollouts = Rollouts::new(self.tactics.game, &self.tactics.briefings);
        let play = |fight| match self.own_way.filter(|_| way == 0) {
            Some(own) => rollouts
                .play_after(|dice| own(self.side, &self.snapshot, *turn, dice), (seed, fight)),
            None => rollouts.play_from(&self.snapshot, *turn, briefing, (seed, fight)),
        };
        fights.map(play).map(read).collect()
    }

    /// The sum of that over so many `fights`.
    pub fn total(
        &self,
        way: usize,
        seed: u64,
        fights: u64,
        read: impl Fn(Ending) -> i32 + Sync,
    ) -> i64 {
        let share = |chunk: u64| {
            let share = chunk * CHUNK..fights.min((chunk + 1) * CHUNK);
            self.play_out(way, seed, share, &read).into_iter().map(i64::from).sum::<i64>()
        };
        (0..fights.div_ceil(CHUNK)).into_par_iter().map(share).sum()
    }

    /// The sum of the wins by which the second way beats the first in a fight, and of their squares.
    pub fn gaps(&self, seed: u64, fights: u64) -> (i128, u128) {
        let wins =
            |way| self.play_out(way, seed, 0..fights, |ending| ending.is_won_by(self.side).into());
        let (first, second) = rayon::join(|| wins(0), || wins(1));
        let gaps = second.iter().zip(first).map(|(a, b)| a - b);
        gaps.fold((0, 0), |(sum, squares), gap| {
            (sum + i128::from(gap), squares + (gap * gap) as u128)
        })
    }

    /// The ways that challenge the first, best first. The race flatters their gains.
    pub fn challengers(&self, seed: u64, course: Course) -> Vec<(usize, Gain)> {
        race(self.ways.len(), course, |way, fights| {
            self.play_out(way, seed, fights, |ending| ending.score(self.side))
        })
    }
}

/// A seed for each `purpose`, that no real fight is played on.
pub fn other_seed(seed: u64, purpose: u64) -> u64 {
    (seed ^ 0x5EA2_C400_0000_0000).rotate_left(29).wrapping_add(purpose)
}

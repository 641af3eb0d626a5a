//! A scenario made ready to play, and the room that its fights are played in.

pub mod own;
pub mod race;
pub mod rollouts;
mod strategy;

use std::ops::ControlFlow;

pub use self::strategy::StandingOrder;
use crate::dice::{Roller, Seeded};
use crate::game::{Event, Fight, Game, Member, Observer, Outcome, Record};
use crate::model::Scenario;
use crate::players::{Briefing, Tactician};

/// Everything about a scenario that does not change from fight to fight.
pub struct Plan {
    pub game: Game,
    /// What the built-in players know about each encounter.
    pub briefings: Vec<Briefing>,
    /// What the `ruthless` have settled on, which is in the briefings.
    pub strategy: Vec<StandingOrder>,
}

impl Plan {
    /// Compiles a checked scenario. Where anyone is `ruthless`, that plays some thousands of fights.
    pub fn new(scenario: &Scenario) -> Self {
        let plain = Self::plain(scenario);
        let strategy = strategy::find(&plain);
        plain.following(strategy)
    }

    /// The same, with no orders but the scenario's own.
    pub fn plain(scenario: &Scenario) -> Self {
        let game = Game::new(scenario, scenario);
        let settings = scenario.encounters.iter().zip(&game.setups);
        let briefings =
            settings.map(|(encounter, setup)| Briefing::new(scenario, encounter, setup)).collect();
        Self { game, briefings, strategy: Vec::new() }
    }

    /// A plain plan, given a `strategy` that was found for it.
    pub fn following(self, strategy: Vec<StandingOrder>) -> Self {
        let briefings = strategy::brief(&self.game, &self.briefings, &strategy);
        Self { briefings, strategy, ..self }
    }

    /// A fight that is played by the scenario's own tactics.
    pub fn fight<'p, R: Roller, O: Observer<'p>>(
        &'p self,
        roller: R,
        observer: O,
    ) -> Fight<'p, Tactician<'p>, R, O> {
        Fight::new(&self.game, Tactician::new(&self.briefings), roller, observer)
    }

    /// How many encounters there are.
    pub fn encounters(&self) -> usize {
        self.game.setups.len()
    }

    /// The party, then the adversaries, then the vehicles of one encounter.
    pub fn roster(&self, encounter: usize) -> &[Member] {
        &self.game.setups[encounter].roster
    }
}

/// The room that fights are played in. Make one for each thread: it is all that a fight allocates,
/// besides dice tables the first time that any thread meets a pool.
pub struct Arena<'p, O = ()> {
    fight: Box<Fight<'p, Tactician<'p>, Seeded, O>>,
    records: Vec<Record>,
}

impl<'p> Arena<'p> {
    pub fn new(plan: &'p Plan) -> Self {
        Self::watched(plan, ())
    }
}

impl<'p, O: Observer<'p>> Arena<'p, O> {
    fn watched(plan: &'p Plan, observer: O) -> Self {
        Self {
            fight: Box::new(plan.fight(Seeded::new(0, 0), observer)),
            records: plan.game.setups.iter().map(Record::blank).collect(),
        }
    }

    /// Plays fight `number` of `seed`: a record for each encounter reached.
    pub fn play(&mut self, seed: u64, number: u64) -> &[Record] {
        self.fight.roller = Seeded::new(seed, number);
        self.fight.start();
        let played = self.fight.play_day(&mut self.records);
        &self.records[..played]
    }
}

/// Plays fight `number` of `seed` as a bulk run does, and tells all that happened in it.
pub fn replay(plan: &Plan, seed: u64, number: u64) -> (Vec<Event<'_>>, Vec<Record>) {
    let mut replay = Replay::new(plan, seed, number);
    (replay.by_ref().flatten().collect(), replay.records().to_vec())
}

/// The same events, played as they are asked for, so that a long day is never all held at once. They
/// come in parts, each cut just before a turn.
pub struct Replay<'p> {
    arena: Arena<'p, Vec<Event<'p>>>,
    /// How many encounters were reached, once the day is over.
    reached: Option<usize>,
}

impl<'p> Replay<'p> {
    pub fn new(plan: &'p Plan, seed: u64, number: u64) -> Self {
        let mut arena = Arena::watched(plan, Vec::new());
        arena.fight.roller = Seeded::new(seed, number);
        arena.fight.start();
        Self { arena, reached: None }
    }

    /// One for each encounter reached; none until the last part has been taken.
    pub fn records(&self) -> &[Record] {
        &self.arena.records[..self.reached.unwrap_or(0)]
    }
}

impl<'p> Iterator for Replay<'p> {
    type Item = Vec<Event<'p>>;

    fn next(&mut self) -> Option<Self::Item> {
        let Arena { fight, records } = &mut self.arena;
        while self.reached.is_none() {
            match fight.advance() {
                ControlFlow::Break(outcome) => self.reached = fight.end_encounter(outcome, records),
                ControlFlow::Continue(next) => {
                    let part = std::mem::take(&mut fight.observer);
                    fight.play_one_turn(next);
                    return Some(part);
                }
            }
        }
        Some(std::mem::take(&mut fight.observer)).filter(|last| !last.is_empty())
    }
}

/// Fight `number` of `seed` as it stands after so many `turns`, as a scenario; or else how it ended.
/// `plan` is that of `scenario`.
pub fn save_after(
    scenario: &Scenario,
    plan: &Plan,
    (seed, number): (u64, u64),
    turns: u32,
) -> Result<Scenario, Outcome> {
    let mut fight = Box::new(plan.fight(Seeded::new(seed, number), ()));
    fight.start();
    let ended = (0..turns).find_map(|_| fight.play_next_turn());
    match ended.or_else(|| fight.advance_in_day().break_value()) {
        Some(outcome) => Err(outcome),
        None => Ok(fight.save(scenario)),
    }
}

//! Fights in which a player from outside the crate makes some of the choices.

use super::Plan;
use super::rollouts::Luck;
use crate::dice::Seeded;
use crate::game::{Event, Fight, NextTurn, Record, Snapshot};
use crate::players::{Chooser, OwnPlayer, Tactician};

/// It keeps its events even where no one reads them, so that the rules are compiled once for it.
pub struct OwnFight<'p> {
    plan: &'p Plan,
    fight: Box<Fight<'p, OwnPlayer<'p>, Seeded, Vec<Event<'p>>>>,
}

/// A turn that was played, with the fight as it stood before.
pub struct PlayedTurn<'p> {
    pub before: Snapshot,
    pub next: NextTurn,
    pub events: Vec<Event<'p>>,
}

impl<'p> OwnFight<'p> {
    pub fn new(plan: &'p Plan, chooser: &'p dyn Chooser) -> Self {
        let player = OwnPlayer { chooser, tactician: Tactician::new(&plan.briefings) };
        let fight = Fight::new(&plan.game, player, Seeded::new(0, 0), Vec::new());
        Self { plan, fight: Box::new(fight) }
    }

    fn start(&mut self, (seed, number): Luck) {
        self.fight.roller = Seeded::new(seed, number);
        self.fight.start();
    }

    /// All that happens, and a record for each encounter reached.
    pub fn play_day(&mut self, luck: Luck) -> (Vec<Event<'p>>, Vec<Record>) {
        let mut records: Vec<_> = self.plan.game.setups.iter().map(Record::blank).collect();
        self.start(luck);
        let reached = self.fight.play_day(&mut records);
        records.truncate(reached);
        (std::mem::take(&mut self.fight.observer), records)
    }

    /// The same day, turn by turn.
    pub fn turns(mut self, luck: Luck) -> impl Iterator<Item = PlayedTurn<'p>> {
        self.start(luck);
        std::iter::from_fn(move || {
            let next = self.fight.advance_in_day().continue_value()?;
            let before = self.fight.snapshot();
            self.fight.observer.clear();
            self.fight.play_one_turn(next);
            Some(PlayedTurn { before, next, events: std::mem::take(&mut self.fight.observer) })
        })
    }

    /// The fight after the turn `next` is played from `before`, on these `dice`.
    pub fn play_turn(mut self, before: &Snapshot, next: NextTurn, dice: Seeded) -> Snapshot {
        self.fight.take_up(before);
        self.fight.roller = dice;
        self.fight.play_one_turn(next);
        self.fight.snapshot()
    }
}

//! The odds from where a tracked fight stands, and advice on its next turn.

use std::ops::ControlFlow;

use super::log::Odds;
use super::passage::{Opening, Passage};
use super::{Tracker, spare_dice};
use crate::dice::Seeded;
use crate::game::{NextTurn, Record};
use crate::plan::Plan;
use crate::search::{Advice, advise_on};
use crate::sim::Watch;
use crate::stats::{Figure, Scorer, Summary};

/// In each of these, `plan` is for [`Tracker::scenario`], with any plans of the `ruthless`.
impl Tracker {
    /// From so many `fights`, in which the tactics take over wherever the log stops.
    pub fn odds(&self, plan: &Plan, seed: u64, fights: u64) -> Odds {
        let mut rest = Box::new(plan.fight(Seeded::new(0, 0), ()));
        let mut passage = self.unfinished.as_ref().map(|(opening, entries)| {
            let mut passage =
                Passage::new(plan, self.pause.as_ref(), opening, entries, spare_dice());
            passage.play();
            passage
        });
        let (scorer, mut summary) = (Scorer::new(plan.roster(0)), Summary::default());
        let mut record = [Record::blank(&plan.game.setups[0])];
        for number in 0..fights {
            rest.roller = Seeded::new(seed, number);
            let played = passage.as_mut().and_then(|passage| {
                passage.table.0.borrow_mut().rehearse(rest.roller.clone());
                let pause = passage.play();
                rest.roller = passage.table.0.borrow().dice.clone();
                pause
            });
            let Some(pause) = played.as_ref().or(self.pause.as_ref()) else { break };
            rest.take_up(&pause.snapshot);
            let outcome = pause.next.break_value().unwrap_or_else(|| rest.play_encounter());
            rest.close(outcome, &mut record[0]);
            summary.add(&scorer.score(&record));
        }
        let [party_win, any_pc_down, any_pc_dead] =
            [Figure::PartyWin, Figure::AnyPcDown, Figure::AnyPcDead]
                .map(|it| summary.estimate(it).into());
        Odds { fights, party_win, any_pc_down, any_pc_dead }
    }

    /// The turn that is next, or that has been claimed and not yet begun.
    pub fn turn_ahead(&self) -> Option<NextTurn> {
        match (&self.unfinished, self.next()) {
            (Some((Opening::Turn(next), entries)), _) if entries.is_empty() => Some(*next),
            (_, next) => next.and_then(ControlFlow::continue_value),
        }
    }

    pub fn advice(&self, plan: &Plan, seed: u64, fights: u64, watch: &dyn Watch) -> Option<Advice> {
        let (next, pause) = (self.turn_ahead()?, self.pause.as_ref()?);
        Some(advise_on(plan, pause.snapshot.clone(), next, seed, fights, watch))
    }
}

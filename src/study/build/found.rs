//! Tries casts in rounds, until there are enough good lineups to choose from.

use rayon::prelude::*;

use super::band::Standing;
use super::cast::Casting;
use super::choice::{GOOD, UNLIKE};
use super::lineup::Lineup;
use super::search::{Search, Tried};
use crate::diagnostic::Problem;
use crate::model::{Scenario, Tactics};
use crate::sim::Cancelled;

/// How long the search goes on.
#[derive(Clone, Copy)]
pub struct Effort {
    /// Casts: in one round, before it may end, and in all.
    round: usize,
    fewest: usize,
    most: usize,
    /// It ends once it has enough lineups that cost no more than this.
    good: f64,
}

impl Effort {
    /// A hurried search takes the first lineups that are unlike each other.
    pub fn new(stage: &Scenario, is_hurried: bool) -> Self {
        let own = stage.party.iter().filter_map(|entry| entry.play.tactics);
        // The `ruthless` take long to plan for each lineup.
        let is_ruthless = own.chain(stage.tactics.0).any(|it| it == Tactics::Ruthless);
        let round = if is_ruthless { 12 } else { 48 };
        match is_hurried {
            true => Self { round: 4, fewest: 0, most: 6 * round, good: UNLIKE },
            false => Self { round, fewest: 2 * round, most: 6 * round, good: GOOD },
        }
    }
}

/// What the search came to.
#[derive(Default)]
pub struct Found {
    /// Those that seem to meet the target.
    pub offers: Vec<Lineup>,
    pub nearest: Option<Lineup>,
    /// The casts that were asked for, and those that there were to try.
    drawn: usize,
    pub casts: usize,
    pub fights: u64,
    pub was_too_easy: bool,
    pub was_too_hard: bool,
    pub faults: Vec<String>,
}

impl Found {
    /// Tries more casts, until `is_enough` holds of the offers and a cost, or `effort` is spent.
    pub fn extend(
        &mut self,
        search: &Search,
        casting: &mut Casting,
        effort: Effort,
        is_enough: impl Fn(&[Lineup], f64) -> bool,
    ) -> Result<(), Cancelled> {
        while self.drawn < effort.most
            && (self.drawn < effort.fewest || !is_enough(&self.offers, effort.good))
        {
            let casts = casting.next(effort.round);
            let tried = casts.par_iter().with_max_len(1).map(|cast| search.try_cast(cast));
            self.drawn += effort.round;
            self.casts += casts.len();
            for tried in tried.collect::<Result<Vec<_>, _>>()? {
                self.add(tried, search);
            }
        }
        Ok(())
    }

    fn add(&mut self, tried: Tried, search: &Search) {
        self.fights += tried.fights;
        self.was_too_easy |= tried.was_too_easy;
        self.was_too_hard |= tried.was_too_hard;
        let fault = tried.fault.map(|error| cause(&error.problems()[0]));
        self.faults.extend(fault.filter(|fault| !self.faults.contains(fault)));
        let Some(best) = tried.best else { return };
        if self.nearest.as_ref().is_none_or(|it| search.miss(&best) < search.miss(it)) {
            self.nearest = Some(best.clone());
        }
        if search.band.required().standing(&best.variant.summary) == Standing::Inside {
            self.offers.push(best);
        }
    }
}

/// A fault on one line.
pub fn cause(problem: &Problem) -> String {
    problem.file.iter().chain([&problem.message]).cloned().collect::<Vec<_>>().join(": ")
}

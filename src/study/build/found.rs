//! Tries casts in rounds, until there are enough good lineups to choose from.

use rayon::prelude::*;

use super::band::Standing;
use super::cast::Casting;
use super::choice::Chooser;
use super::lineup::Lineup;
use super::search::{Search, Tried};
use crate::diagnostic::Problem;
use crate::model::Tactics;
use crate::sim::Cancelled;

/// The casts of one round. The search ends early once it has enough.
pub const CASTS: usize = 48;
const FEWEST_ROUNDS: usize = 2;
const MOST_ROUNDS: usize = 6;
/// In their place if anyone is `ruthless`, since each lineup then takes long to plan.
const RUTHLESS_CASTS: usize = 12;

/// What the search came to.
#[derive(Default)]
pub struct Found {
    /// Those that seem to meet the target.
    pub offers: Vec<Lineup>,
    pub nearest: Option<Lineup>,
    pub casts: usize,
    pub fights: u64,
    pub was_too_easy: bool,
    pub was_too_hard: bool,
    pub faults: Vec<String>,
}

impl Found {
    pub fn by(search: &Search, chooser: &Chooser, wanted: usize) -> Result<Self, Cancelled> {
        let mut casting = Casting::new(search.pool, search.seed, search.band.target);
        let mut found = Self::default();
        let own = search.stage.party.iter().filter_map(|entry| entry.play.tactics);
        let is_ruthless = own.chain(search.stage.tactics.0).any(|it| it == Tactics::Ruthless);
        for round in 1..=MOST_ROUNDS {
            let casts = casting.next(if is_ruthless { RUTHLESS_CASTS } else { CASTS });
            let tried = casts.par_iter().with_max_len(1).map(|cast| search.try_cast(cast));
            found.casts += casts.len();
            for tried in tried.collect::<Result<Vec<_>, _>>()? {
                found.add(tried, search);
            }
            if round >= FEWEST_ROUNDS && chooser.has_enough(&found.offers, wanted) {
                break;
            }
        }
        Ok(found)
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

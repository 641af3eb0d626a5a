//! Finds the numbers in which one cast meets the target.

use super::band::{Band, Standing};
use super::cast::Cast;
use super::lineup::Lineup;
use super::numbers::{Limits, steps};
use super::pool::Pool;
use crate::diagnostic::Error;
use crate::model::Scenario;
use crate::sim::{Cancelled, Watch};
use crate::stats::Merge;

/// The search's fights are numbered from here, past those of any run, so that a lineup's own
/// figures come from fights that had no part in choosing it.
const FIRST_FIGHT: u64 = 1 << 40;
/// Where each heat ends. A lineup plays no further once it is surely outside the band.
const HEATS: [u64; 3] = [60, 300, 1200];
/// A lineup this near the middle of the band needs no bettering.
pub const CENTRED: f64 = 0.25;

pub struct Search<'a> {
    pub stage: &'a Scenario,
    pub pool: &'a Pool,
    pub limits: Limits,
    pub band: Band,
    pub seed: u64,
    pub watch: &'a dyn Watch,
}

/// What came of one cast.
#[derive(Default)]
pub struct Tried {
    /// The nearest to the middle of the band; one that is inside it, if any is.
    pub best: Option<Lineup>,
    pub fights: u64,
    /// Whether any of its sizes was too easy, and whether any was too hard.
    pub was_too_easy: bool,
    pub was_too_hard: bool,
    /// Why it could not be fielded.
    pub fault: Option<Error>,
}

impl Search<'_> {
    /// Narrows down the cast's steps, taking more adversaries to be more dangerous.
    pub fn try_cast(&self, cast: &Cast) -> Result<Tried, Cancelled> {
        let (steps, mut tried) = (steps(cast, self.limits), Tried::default());
        let mut left = &steps[..];
        while !left.is_empty() {
            // Small lineups are the quickest to play, and most casts need no more.
            let at = (left.len() - 1) / 3;
            let lineup = match Lineup::new(self.stage, self.pool, cast, &left[at]) {
                Ok(lineup) => self.play(lineup)?,
                Err(fault) => return Ok(Tried { fault: Some(fault), ..tried }),
            };
            let summary = &lineup.variant.summary;
            let (standing, offset) = (self.band.standing(summary), self.band.offset(summary));
            tried.was_too_easy |= standing == Standing::TooEasy;
            tried.was_too_hard |= standing == Standing::TooHard;
            left = match standing {
                Standing::Drawn => &[],
                Standing::Inside if offset.abs() <= CENTRED => &[],
                Standing::TooEasy => &left[at + 1..],
                Standing::Inside if offset < 0.0 => &left[at + 1..],
                Standing::Inside | Standing::TooHard => &left[..at],
            };
            tried.fights += summary.fights();
            if tried.best.as_ref().is_none_or(|best| self.miss(&lineup) < self.miss(best)) {
                tried.best = Some(lineup);
            }
        }
        Ok(tried)
    }

    /// Orders lineups by how far they are from the target.
    pub fn miss(&self, lineup: &Lineup) -> (bool, bool, f64) {
        let summary = &lineup.variant.summary;
        let standing = self.band.standing(summary);
        (standing == Standing::Drawn, standing != Standing::Inside, self.band.offset(summary).abs())
    }

    fn play(&self, mut lineup: Lineup) -> Result<Lineup, Cancelled> {
        let (contestant, mut from) = (lineup.contestant(), 0);
        for to in HEATS {
            self.watch.expect(to - from);
            let fights = FIRST_FIGHT + from..FIRST_FIGHT + to;
            let mut played = contestant.play(self.seed, fights, self.watch)?;
            played.merge(&lineup.variant);
            (lineup.variant, from) = (played, to);
            let standing = self.band.sure_standing(&lineup.variant.summary);
            if standing.is_some_and(|it| it != Standing::Inside) {
                break;
            }
        }
        Ok(lineup)
    }
}

//! Plays ranges of fights in parallel.
//!
//! A fight depends only on the seed and its number, so a range may be split anywhere and the
//! tallies merged. These functions may be called inside a rayon loop over many plans: idle
//! threads then take whole plans first and shares of a plan last, which fills every core.
//!
//! They report [`Watch::played`]. Whoever knows the total reports [`Watch::expect`].

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use crate::diagnostic::{Error, Problem};
use crate::plan::Arena;
use crate::plan::Plan;

use crate::stats::{Figure, Merge, Scorer, Summary, Tally};
use crate::text::Word;

/// The seed of a run that names none.
pub const DEFAULT_SEED: u64 = 1;
/// The fights of a run that names no number.
pub const DEFAULT_FIGHTS: u64 = 1_000_000;
/// The most fights in one run. The tallies' integers are sized for it.
pub const MOST_FIGHTS: u64 = 1_000_000_000_000;

/// A thread takes between this few and this many fights at a time.
const CHUNK: Range<u64> = 32..1024;
/// With more than this many in all its rosters, a day is slow to play and its tally takes
/// megabytes, so the threads take turns at one.
const CROWD: usize = 128;
/// A run to a precision plays a multiple of this many fights.
const PRECISION_STEP: u64 = 1000;
/// The typical fight is picked from this many at the start of the run.
const TYPICAL_AMONG: u64 = 250;

/// Follows a run from any of its threads, and may stop it. `()` does neither.
pub trait Watch: Sync {
    /// This many more fights are going to be played.
    fn expect(&self, _fights: u64) {}

    /// This many more have been.
    fn played(&self, _fights: u64) {}

    /// Whether to stop. Asked at least every thousand or so fights.
    fn cancelled(&self) -> bool {
        false
    }
}

impl Watch for () {}

/// The watcher stopped the run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cancelled;

impl From<Cancelled> for Error {
    fn from(_: Cancelled) -> Self {
        Problem::new("the run was cancelled").into()
    }
}

/// Everything that `run` reports.
pub fn tally(
    plan: &Plan,
    seed: u64,
    fights: Range<u64>,
    watch: &dyn Watch,
) -> Result<Tally, Cancelled> {
    let empty = || Tally::new(plan);
    if (0..plan.encounters()).map(|n| plan.roster(n).len()).sum::<usize>() > CROWD {
        let shared = Mutex::new(empty());
        let lock = || shared.lock().unwrap_or_else(PoisonError::into_inner);
        share_out(fights, 1, watch, u64::default, || {
            let mut arena = Arena::new(plan);
            move |_: &mut u64, number| {
                let records = arena.play(seed, number);
                lock().add(number, records);
            }
        })?;
        return Ok(shared.into_inner().unwrap_or_else(PoisonError::into_inner));
    }
    share_out(fights, 1, watch, empty, || {
        let mut arena = Arena::new(plan);
        move |tally: &mut Tally, number| tally.add(number, arena.play(seed, number))
    })
}

/// Only the figures of summary.csv.
pub fn summary(
    plan: &Plan,
    seed: u64,
    fights: Range<u64>,
    watch: &dyn Watch,
) -> Result<Summary, Cancelled> {
    let scorer = &Scorer::new(plan.roster(0));
    share_out(fights, 1, watch, Summary::default, || {
        let mut arena = Arena::new(plan);
        move |summary: &mut Summary, number| summary.add(&scorer.score(arena.play(seed, number)))
    })
}

/// Has each thread take chunks of `fights` into a tally of its own until none is left. A thread's
/// `player` plays one number, which counts as `weight` fights.
pub fn share_out<T: Merge + Send, P: FnMut(&mut T, u64)>(
    fights: Range<u64>,
    weight: u64,
    watch: &dyn Watch,
    empty: impl Fn() -> T + Sync,
    player: impl Fn() -> P + Sync,
) -> Result<T, Cancelled> {
    let (count, threads) = (fights.end.saturating_sub(fights.start), rayon::current_num_threads());
    let chunk = (count / (16 * threads as u64)).clamp(CHUNK.start, CHUNK.end);
    let taken = AtomicU64::new(0);
    let work = |_| {
        let mut own = None;
        loop {
            let from = taken.fetch_add(chunk, Ordering::Relaxed);
            if from >= count {
                return own.map(|(tally, _)| Ok(tally));
            }
            if watch.cancelled() {
                return Some(Err(Cancelled));
            }
            let (tally, play) = own.get_or_insert_with(|| (empty(), player()));
            let to = count.min(from + chunk);
            (fights.start + from..fights.start + to).for_each(|number| play(tally, number));
            watch.played((to - from) * weight);
        }
    };
    let merge = |mut all: T, share: T| {
        all.merge(&share);
        Ok(all)
    };
    let shares = (0..threads).into_par_iter().with_max_len(1).filter_map(work);
    shares.try_reduce_with(merge).unwrap_or_else(|| Ok(empty()))
}

/// Plays from fight 0 until `margin`, the widest of some intervals, is within `precision`, or
/// `most` fights have been played. Where it stops depends only on the tallies. It announces its
/// own fights to the watcher.
pub fn until_precise<T: Merge>(
    precision: f64,
    most: u64,
    watch: &dyn Watch,
    play: impl Fn(Range<u64>) -> Result<T, Cancelled>,
    margin: impl Fn(&T) -> f64,
) -> Result<T, Cancelled> {
    let whole_steps = |fights: f64| (fights / PRECISION_STEP as f64).ceil() * PRECISION_STEP as f64;
    let mut played = PRECISION_STEP.min(most);
    watch.expect(played);
    let mut tally = play(0..played)?;
    loop {
        let (n, reached) = (played as f64, margin(&tally));
        if played >= most || reached <= precision {
            return Ok(tally);
        }
        let excess = reached / precision;
        // An interval narrows with the root of the fights, but near 0 or 1 with the fights
        // themselves. So this may be far too many, and the run looks again before it doubles.
        let needed = (n * excess * excess).min(n * 2.0);
        let next = (whole_steps(needed.max(n + 1.0)) as u64).min(most);
        watch.expect(next - played);
        tally.merge(&play(played..next)?);
        played = next;
    }
}

/// An ordinary fight of a run: of its first few, the one nearest the mean on all figures at once.
pub fn typical_fight(plan: &Plan, seed: u64, summary: &Summary) -> u64 {
    let (mut arena, scorer) = (Arena::new(plan), Scorer::new(plan.roster(0)));
    let spreads = Figure::ALL.iter().map(|&figure| (figure, summary.moments(figure)));
    let spreads: Vec<_> =
        spreads.map(|(figure, all)| (figure, all.mean(), all.variance())).collect();
    let oddness = |number| {
        let sample = scorer.score(arena.play(seed, number));
        let varying = spreads.iter().filter(|&&(_, _, variance)| variance > 0.0);
        let squared_errors = varying.map(|&(figure, mean, variance)| {
            let gap = f64::from(sample[figure]) - mean;
            gap * gap / variance
        });
        (squared_errors.sum::<f64>(), number)
    };
    let candidates = (0..summary.fights().min(TYPICAL_AMONG)).map(oddness);
    candidates.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(0, |(_, number)| number)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Counts the fights that it hears of, and stops the run once there are enough.
    struct Counter(AtomicU64, u64);

    impl Watch for Counter {
        fn played(&self, fights: u64) {
            self.0.fetch_add(fights, Ordering::Relaxed);
        }

        fn cancelled(&self) -> bool {
            self.0.load(Ordering::Relaxed) >= self.1
        }
    }

    fn sum_of_numbers(fights: Range<u64>, watch: &Counter) -> Result<u64, Cancelled> {
        share_out(fights, 1, watch, || 0, || |sum: &mut u64, number| *sum += number)
    }

    #[test]
    fn each_fight_is_played_once() {
        for fights in [7..7, 7..8, 0..33, 500..100_001] {
            let watch = Counter(0.into(), u64::MAX);
            assert_eq!(sum_of_numbers(fights.clone(), &watch), Ok(fights.clone().sum()));
            assert_eq!(watch.0.into_inner(), fights.end - fights.start);
        }
    }

    #[test]
    fn a_watcher_can_stop_a_run() {
        assert_eq!(sum_of_numbers(0..MOST_FIGHTS, &Counter(0.into(), 5000)), Err(Cancelled));
    }
}

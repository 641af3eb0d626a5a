//! Finds the few candidates nearest a target without playing the others for long.
//!
//! Every candidate plays a first heat, so nothing is assumed about how one relates to the next.
//! Then heats grow fourfold, and a candidate leaves once enough others are surely nearer.

use std::ops::Range;

use rayon::prelude::*;

use crate::sim::{Cancelled, Watch};
use crate::stats::{Estimate, Merge};

/// The winner and the runners-up.
pub const FINALISTS: usize = 4;
const FIRST_HEAT: u64 = 100;
const GROWTH: u64 = 4;
/// Candidates stay ready between heats once no more than this many are left.
const MOST_KEPT: usize = 200;

/// What is raced.
pub trait Course: Sync {
    /// A candidate made ready, which is costly enough to be worth keeping.
    type Ready: Send + Sync;
    type Tally: Merge + Send + Sync;

    fn ready(&self, candidate: usize) -> Self::Ready;

    fn play(&self, ready: &Self::Ready, fights: Range<u64>) -> Result<Self::Tally, Cancelled>;

    /// The distance from the target, with bounds that are all but sure.
    fn miss(&self, tally: &Self::Tally) -> Estimate;
}

struct Runner<C: Course> {
    candidate: usize,
    ready: Option<C::Ready>,
    tally: Option<C::Tally>,
    miss: Estimate,
}

/// The finalists, nearest first and then in their own order, and the fights that finding them
/// took. No candidate plays more than `most` fights.
pub fn race<C: Course>(
    course: &C,
    candidates: usize,
    most: u64,
    watch: &dyn Watch,
) -> Result<(Vec<C::Ready>, u64), Cancelled> {
    let enter =
        |candidate| Runner::<C> { candidate, ready: None, tally: None, miss: Estimate::default() };
    let mut field: Vec<_> = (0..candidates).map(enter).collect();
    // Where many are too alike to tell apart, a heat still costs no more than this.
    let budget = (FINALISTS as u64 * most).max(candidates as u64 * FIRST_HEAT);
    let (mut heat, mut spent) = (0..FIRST_HEAT.min(most), 0);
    while field.len() > FINALISTS && !heat.is_empty() {
        let (fights, keep) =
            ((heat.end - heat.start) * field.len() as u64, field.len() <= MOST_KEPT);
        watch.expect(fights);
        spent += fights;
        field.par_iter_mut().try_for_each(|runner| runner.run(course, heat.clone(), keep))?;
        heat = heat.end..(heat.end * GROWTH).min(most);
        let affordable = budget.checked_div(heat.end - heat.start).unwrap_or(0);
        thin(&mut field, affordable.min(candidates as u64) as usize);
    }
    let ready = |runner: Runner<C>| runner.ready.unwrap_or_else(|| course.ready(runner.candidate));
    Ok((field.into_iter().take(FINALISTS).map(ready).collect(), spent))
}

impl<C: Course> Runner<C> {
    fn run(&mut self, course: &C, heat: Range<u64>, keep: bool) -> Result<(), Cancelled> {
        let ready = self.ready.take().unwrap_or_else(|| course.ready(self.candidate));
        let mut tally = course.play(&ready, heat)?;
        if let Some(earlier) = &self.tally {
            tally.merge(earlier);
        }
        (self.miss, self.tally, self.ready) =
            (course.miss(&tally), Some(tally), keep.then_some(ready));
        Ok(())
    }
}

/// Drops those that cannot be finalists, and then the furthest that there is no `room` for.
fn thin<C: Course>(field: &mut Vec<Runner<C>>, room: usize) {
    let mut at_most: Vec<f64> = field.iter().map(|runner| runner.miss.high).collect();
    at_most.sort_by(f64::total_cmp);
    field.retain(|runner| runner.miss.low <= at_most[FINALISTS - 1]);
    field.sort_by(|a, b| a.miss.value.total_cmp(&b.miss.value).then(a.candidate.cmp(&b.candidate)));
    field.truncate(room.max(FINALISTS));
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU64, Ordering};

    use rand::{RngExt, SeedableRng};
    use rand_pcg::Pcg64Mcg;

    use super::*;
    use crate::stats::moments::Moments;

    /// Coins of known bias, of which the one nearest 0.8 is wanted.
    struct Coins {
        seed: u64,
        biases: Vec<f64>,
        tosses: Vec<AtomicU64>,
    }

    impl Course for Coins {
        type Ready = usize;
        type Tally = Moments;

        fn ready(&self, candidate: usize) -> usize {
            candidate
        }

        fn play(&self, &coin: &usize, tosses: Range<u64>) -> Result<Moments, Cancelled> {
            let mut rng =
                Pcg64Mcg::seed_from_u64(self.seed << 40 | (coin as u64) << 20 | tosses.start);
            let count = tosses.end - tosses.start;
            self.tosses[coin].fetch_add(count, Ordering::Relaxed);
            let sum = tosses.filter(|_| rng.random_bool(self.biases[coin])).count() as u128;
            Ok(Moments { count, sum, squares: sum })
        }

        fn miss(&self, tally: &Moments) -> Estimate {
            super::super::target::off_by(Estimate::chance(tally.sum as u64, tally.count), 0.8)
        }
    }

    fn toss(seed: u64, biases: &[f64]) -> (Vec<usize>, Vec<u64>) {
        let tosses = biases.iter().map(|_| AtomicU64::new(0)).collect();
        let coins = Coins { seed, biases: biases.into(), tosses };
        let (finalists, spent) = race(&coins, biases.len(), 25_000, &()).unwrap();
        let tosses: Vec<u64> = coins.tosses.into_iter().map(AtomicU64::into_inner).collect();
        assert_eq!(spent, tosses.iter().sum::<u64>());
        (finalists, tosses)
    }

    #[test]
    fn the_nearest_are_found_in_any_order_and_the_hopeless_leave_early() {
        // 0.01 to 0.99 by fiftieths, shuffled by a stride: 0.79 and 0.81 are the nearest.
        let biases: Vec<f64> = (0..50).map(|n| 0.01 + 0.02 * f64::from(n * 17 % 50)).collect();
        for seed in 0..30 {
            let (finalists, tosses) = toss(seed, &biases);
            let nearest = finalists.iter().filter(|&&coin| (biases[coin] - 0.8).abs() < 0.011);
            assert_eq!(nearest.count(), 2, "seed {seed}");
            let hopeless = biases.iter().zip(&tosses).filter(|(bias, _)| **bias < 0.3);
            assert!(hopeless.into_iter().all(|(_, &tosses)| tosses == FIRST_HEAT), "seed {seed}");
            assert!(tosses.iter().sum::<u64>() < 50 * 25_000 / 5, "seed {seed}");
        }
    }

    #[test]
    fn a_lone_spike_is_found() {
        let mut biases = vec![1.0; 1000];
        biases[617] = 0.8;
        assert_eq!(toss(1, &biases).0[0], 617);
    }

    #[test]
    fn a_tie_is_not_played_for_ever_and_goes_to_the_first() {
        let (finalists, tosses) = toss(1, &[1.0; 500]);
        assert_eq!(finalists, [0, 1, 2, 3]);
        assert!(tosses.iter().sum::<u64>() <= 5 * 100_000);
    }
}

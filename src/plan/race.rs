//! Finding the best of several ways to play, by playing each on the same dice and dropping the
//! clearly worse early.

use std::ops::Range;

use rayon::prelude::*;

/// A thread plays one entrant for this many fights at a time.
const CHUNK: u64 = 128;
/// In standard errors: how far an entrant may be behind and still turn out best.
const DOUBT: f64 = 2.0;

/// How a race is run. Entrant 0 is the way that stands, which the others must beat.
#[derive(Clone, Copy)]
pub struct Course<'a> {
    /// For each stage: the fights played by its end, and the most challengers who go on from it.
    pub stages: &'a [(u64, usize)],
    /// So many challengers go on however they do.
    pub fewest: usize,
    /// A gain smaller than this is not worth looking for.
    pub trifle: f64,
}

/// How much more one entrant scores than another, in a fight.
#[derive(Clone, Copy, Debug)]
pub struct Gain {
    pub mean: f64,
    /// The standard error.
    pub error: f64,
}

impl Gain {
    fn of(scores: &[i32], over: &[i32]) -> Self {
        let gaps = scores.iter().zip(over).map(|(a, b)| i64::from(a - b));
        let (sum, squares) =
            gaps.fold((0, 0), |(sum, squares), gap| (sum + gap, squares + gap * gap));
        let count = scores.len() as f64;
        let mean = sum as f64 / count;
        Self { mean, error: ((squares as f64 / count - mean * mean).max(0.0) / count).sqrt() }
    }

    fn could_be(self, wanted: f64) -> bool {
        self.mean + DOUBT * self.error >= wanted
    }
}

/// The challengers who lasted, best first, each with its gain on entrant 0. `play` gives an entrant's
/// score in each of a range of fights.
pub fn race(
    entrants: usize,
    course: Course,
    play: impl Fn(usize, Range<u64>) -> Vec<i32> + Sync,
) -> Vec<(usize, Gain)> {
    let mut scores = vec![Vec::new(); entrants];
    let mut lasting: Vec<_> =
        (1..entrants).map(|it| (it, Gain { mean: 0.0, error: 0.0 })).collect();
    for &(fights, most) in course.stages {
        if lasting.is_empty() {
            break;
        }
        let starts = (scores[0].len() as u64..fights).step_by(CHUNK as usize);
        let running = lasting.iter().map(|it| it.0).chain([0]);
        let shares: Vec<_> =
            running.flat_map(|it| starts.clone().map(move |from| (it, from))).collect();
        let played: Vec<_> = shares
            .par_iter()
            .map(|&(it, from)| (it, play(it, from..fights.min(from + CHUNK))))
            .collect();
        played.into_iter().for_each(|(entrant, more)| scores[entrant].extend(more));

        lasting.iter_mut().for_each(|(it, gain)| *gain = Gain::of(&scores[*it], &scores[0]));
        lasting.sort_by(|a, b| b.1.mean.total_cmp(&a.1.mean));
        let (leader, mut places) = (&scores[lasting[0].0], 0..);
        lasting.retain(|&(it, gain)| {
            let is_promising = gain.could_be(course.trifle) || gain.mean > DOUBT * gain.error;
            let could_win = is_promising && Gain::of(&scores[it], leader).could_be(0.0);
            places.next() < Some(course.fewest) || could_win
        });
        lasting.truncate(most);
    }
    lasting
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

    use super::*;
    use crate::dice::{Roller, Seeded};

    #[test]
    fn the_best_wins_and_the_worst_is_dropped_early() {
        let (means, worst_played) = ([50, 10, 48, 56, 51], AtomicU64::new(0));
        let course = Course { stages: &[(32, 9), (256, 9), (2048, 9)], fewest: 0, trifle: 2.0 };
        let found = race(means.len(), course, |entrant, fights| {
            worst_played.fetch_add(u64::from(entrant == 1) * (fights.end - fights.start), Relaxed);
            let noise = |fight| i32::from(Seeded::new(entrant as u64, fight).die(41)) - 21;
            fights.map(|fight| means[entrant] + noise(fight)).collect()
        });
        assert_eq!((found[0].0, worst_played.into_inner()), (3, 32));
        assert!((found[0].1.mean - 6.0).abs() < 4.0 * found[0].1.error);
    }
}

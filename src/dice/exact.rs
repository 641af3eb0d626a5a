//! Exact odds, by convolution of the faces.

use super::pool::each;
use super::{Die, Pool, Symbols};

/// The number of ways in which `dice` show each result, in order. Counts are whole numbers, exact
/// up to 2^53 and correct to 15 digits beyond.
pub(super) fn convolve(dice: impl Iterator<Item = Die>) -> Vec<(Symbols, f64)> {
    dice.fold(vec![(Symbols::default(), 1.0)], |so_far, die| {
        add_die(&so_far, die, |symbols| symbols)
    })
}

fn add_die(
    so_far: &[(Symbols, f64)],
    die: Die,
    keep: impl Fn(Symbols) -> Symbols,
) -> Vec<(Symbols, f64)> {
    let mut ways = Vec::with_capacity(so_far.len() * die.faces().len());
    for &face in die.faces() {
        ways.extend(so_far.iter().map(|&(symbols, count)| (keep(symbols + face), count)));
    }
    ways.sort_by_key(|&(symbols, _)| symbols);
    ways.dedup_by(|next, kept| {
        let same = next.0 == kept.0;
        if same {
            kept.1 += next.1;
        }
        same
    });
    ways
}

/// Every result of a pool with its chance. Triumph and Despair are counted as none or some, which
/// keeps large pools quick; Force dice play no part.
#[derive(Clone, Debug)]
pub struct Odds(Vec<(Symbols, f64)>);

impl Odds {
    pub fn of(pool: Pool) -> Self {
        let some =
            |s: Symbols| Symbols { triumph: s.triumph.min(1), despair: s.despair.min(1), ..s };
        let mut results = vec![(Symbols::default(), 1.0)];
        for die in each(pool.good()).chain(each(pool.bad())) {
            results = add_die(&results, die, some);
            // Dividing by a power of two is exact, and keeps the counts of a huge pool in range.
            results.iter_mut().for_each(|(_, ways)| *ways /= 8.0);
        }
        let total: f64 = results.iter().map(|&(_, ways)| ways).sum();
        results.iter_mut().for_each(|(_, ways)| *ways /= total);
        Self(results)
    }

    /// The mean of `value` over all results.
    pub fn mean(&self, value: impl Fn(Symbols) -> f64) -> f64 {
        self.0.iter().map(|&(symbols, chance)| chance * value(symbols)).sum()
    }

    /// The chance that `holds`.
    pub fn chance(&self, holds: impl Fn(Symbols) -> bool) -> f64 {
        self.mean(|symbols| f64::from(u8::from(holds(symbols)))).min(1.0)
    }
}

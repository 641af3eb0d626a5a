//! The odds of a pool in brief, quick enough for tactics to weigh every option.

use std::collections::BTreeMap;
use std::sync::RwLock;

use super::table::{DiceTable, MOST_DICE, MOST_OF_A_KIND};
use super::{Die, Pool};

/// More successes or Advantage than this count as this many.
const MOST: usize = 15;
/// The most pools whose outlook is kept, a few megabytes of them.
const MOST_KNOWN: usize = 20_000;

/// What a pool is likely to give.
#[derive(Clone, Copy, Debug)]
pub struct Outlook {
    /// The chance of each number of net successes; failures are at 0.
    pub successes: [f32; MOST + 1],
    /// The chance of passing with each amount of net Advantage; Threat is at 0.
    pub advantage: [f32; MOST + 1],
    /// The mean number of Triumphs.
    pub triumphs: f32,
    /// The mean net Advantage, pass or fail.
    pub mean_advantage: f32,
}

/// The table nearest to `counts`: a pool too large for one is judged by part of it.
fn nearest_table(counts: [(Die, u8); 3]) -> &'static DiceTable {
    let [plain, better, small] = counts.map(|(die, count)| (die, count.min(MOST_OF_A_KIND)));
    let plain = (plain.0, plain.1.min(MOST_DICE - better.1));
    let small = (small.0, small.1.min(MOST_DICE - better.1 - plain.1));
    DiceTable::of([plain, better, small]).expect("the counts were cut to fit")
}

impl Outlook {
    pub fn of(pool: Pool) -> Self {
        static KNOWN: RwLock<BTreeMap<[u8; 6], Outlook>> = RwLock::new(BTreeMap::new());
        let key = pool.counts();
        let known = KNOWN.read().ok().and_then(|known| known.get(&key).copied());
        known.unwrap_or_else(|| {
            let outlook = Self::work_out(pool);
            if let Some(mut known) = KNOWN.write().ok().filter(|known| known.len() < MOST_KNOWN) {
                known.insert(key, outlook);
            }
            outlook
        })
    }

    fn work_out(pool: Pool) -> Self {
        const SIDES: usize = 2 * MOST_DICE as usize + 1;
        let (good, bad) = (nearest_table(pool.good()), nearest_table(pool.bad()));
        // The chance of each amount of Threat along with at most so many failures.
        let mut threat = [[0f32; SIDES]; SIDES];
        let (mut failures, mut successes) = ([0f32; SIDES], [0f32; SIDES]);
        let mut outlook = Self {
            successes: [0.0; MOST + 1],
            advantage: [0.0; MOST + 1],
            triumphs: f32::from(pool.proficiency) / 12.0,
            mean_advantage: 0.0,
        };
        let (mut most_threat, mut most_failures) = (0, 0);
        for (symbols, chance) in bad.results() {
            let (failed, threatened) = (-symbols.success as usize, -symbols.advantage as usize);
            threat[failed][threatened] += chance;
            failures[failed] += chance;
            outlook.mean_advantage += chance * f32::from(symbols.advantage);
            (most_threat, most_failures) = (most_threat.max(threatened), most_failures.max(failed));
        }
        for failed in 1..=most_failures {
            threat[failed] = std::array::from_fn(|t| threat[failed][t] + threat[failed - 1][t]);
        }
        for (symbols, chance) in good.results() {
            let (success, advantage) = (symbols.success as usize, symbols.advantage as usize);
            successes[success] += chance;
            outlook.mean_advantage += chance * f32::from(symbols.advantage);
            if success > 0 {
                let passing = &threat[(success - 1).min(most_failures)][..=most_threat];
                for (threatened, likely) in passing.iter().enumerate() {
                    outlook.advantage[advantage.saturating_sub(threatened).min(MOST)] +=
                        chance * likely;
                }
            }
        }
        for (success, good) in successes.iter().enumerate().filter(|&(_, &chance)| chance > 0.0) {
            for (failed, bad) in failures[..=most_failures].iter().enumerate() {
                outlook.successes[success.saturating_sub(failed).min(MOST)] += good * bad;
            }
        }
        outlook
    }

    pub fn pass(&self) -> f32 {
        1.0 - self.successes[0]
    }

    /// The mean of `value` over the passing rolls' net successes, with failures worth nothing.
    pub fn over_successes(&self, value: impl Fn(i32) -> f32) -> f32 {
        (1..).zip(&self.successes[1..]).map(|(successes, chance)| chance * value(successes)).sum()
    }

    /// The mean of `value` over the passing rolls' net Advantage, with failures worth nothing.
    pub fn over_advantage(&self, value: impl Fn(i32) -> f32) -> f32 {
        (0..).zip(&self.advantage).map(|(advantage, chance)| chance * value(advantage)).sum()
    }
}

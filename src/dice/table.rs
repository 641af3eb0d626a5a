//! Rolling half a pool, the good dice or the bad, with one draw.
//!
//! A table is the inverse of the cumulative distribution, in order of successes. The same draw so
//! gives a like result from a like pool, which is what makes paired comparisons sharp.

use std::sync::OnceLock;

use once_cell::race::OnceRef;

use super::exact::convolve;
use super::pool::{HALVES, each};
use super::{Dice, Die, Symbols};
use crate::hint::rarely;

/// A table holds up to this many dice of each kind.
pub const MOST_OF_A_KIND: u8 = 7;
/// Twelve dice have fewer than 2^44 ways to fall, which an `f64` counts exactly.
pub const MOST_DICE: u8 = 12;
/// The top bits of a draw, which nearly always settle its row.
const GUIDING: u32 = 9;
/// Few pools have more rows than this.
const FIRST: usize = 1 << u8::BITS;

#[derive(Clone, Copy)]
#[repr(align(8))]
pub(super) struct DiceRow {
    /// The last draw that gives this row.
    last: u32,
    symbols: [i8; 4],
}

impl DiceRow {
    #[inline]
    pub(super) fn symbols(&self) -> Symbols {
        let count = |place: usize| self.symbols[place].into();
        Symbols { success: count(0), advantage: count(1), triumph: count(2), despair: count(3) }
    }
}

pub struct DiceTable {
    /// For the top bits of a draw, the first row that it can give, as far as [`FIRST`].
    guide: [u8; 1 << GUIDING],
    rows: Box<[DiceRow]>,
    /// The first of them again, where any guide finds them with no check.
    first: [DiceRow; FIRST + 1],
    chances: Box<[f32]>,
}

/// Each table is built the first time that any thread meets its dice, and is kept.
static TABLES: [[OnceLock<Box<DiceTable>>; 512]; 2] =
    [const { [const { OnceLock::new() }; 512] }; 2];
/// The same tables by [`Dice::halves`], so that a roll need not work out its upgrades.
static MET: [[OnceRef<DiceTable>; HALVES]; 2] = [const { [const { OnceRef::new() }; HALVES] }; 2];

impl DiceTable {
    /// The table for one half of a pool, unless there are too many dice.
    pub fn of(counts: [(Die, u8); 3]) -> Option<&'static Self> {
        let [(first, a), (_, b), (_, c)] = counts;
        if (a | b | c) > MOST_OF_A_KIND || a + b + c > MOST_DICE {
            return None;
        }
        let half = &TABLES[usize::from(first == Die::Difficulty)];
        let slot = &half[usize::from(a) | usize::from(b) << 3 | usize::from(c) << 6];
        Some(slot.get_or_init(|| Self::build(counts)))
    }

    /// The tables for the good and the bad half of `dice`, if both have been met before.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn met(dice: Dice) -> Option<[&'static Self; 2]> {
        let [good, bad] = dice.halves()?;
        Some([MET[0][good].get()?, MET[1][bad].get()?])
    }

    /// The tables for the good and the bad half of `dice`, noted for [`DiceTable::met`].
    pub fn meet(dice: Dice) -> [Option<&'static Self>; 2] {
        let pool = dice.pool();
        let tables = [pool.good(), pool.bad()].map(Self::of);
        if let (Some(halves), [Some(good), Some(bad)]) = (dice.halves(), tables) {
            MET[0][halves[0]].get_or_init(|| good);
            MET[1][halves[1]].get_or_init(|| bad);
        }
        tables
    }

    #[cold]
    fn build(counts: [(Die, u8); 3]) -> Box<Self> {
        let ways = convolve(each(counts));
        let total: u128 = ways.iter().map(|&(_, ways)| ways as u128).sum();
        let (mut rows, mut chances, mut so_far, mut drawn) = (Vec::new(), Vec::new(), 0, 0);
        for (Symbols { success, advantage, triumph, despair }, ways) in ways {
            so_far += ways as u128;
            let draws = ((so_far << 32) + total / 2) / total;
            // An outcome rarer than one draw in 2^32 may round away.
            if draws > drawn {
                let symbols = [success, advantage, triumph, despair].map(|count| count as i8);
                rows.push(DiceRow { last: (draws - 1) as u32, symbols });
                chances.push((ways / total as f64) as f32);
                drawn = draws;
            }
        }
        let guide = std::array::from_fn(|top| {
            rows.partition_point(|row| row.last < (top as u32) << (32 - GUIDING)).min(FIRST - 1)
                as u8
        });

        let first = std::array::from_fn(|at| rows[at.min(rows.len() - 1)]);
        Box::new(Self { guide, first, rows: rows.into(), chances: chances.into() })
    }

    /// Each result, with its chance.
    pub fn results(&self) -> impl Iterator<Item = (Symbols, f32)> {
        self.rows.iter().map(DiceRow::symbols).zip(self.chances.iter().copied())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn roll(&self, draw: u32) -> Symbols {
        let at = usize::from(self.guide[(draw >> (32 - GUIDING)) as usize]);
        // The next row is too often the one to be worth a branch.
        let row = &self.first[at + usize::from(draw > self.first[at].last)];
        let row = if rarely(draw > row.last) { self.search(draw) } else { row };
        row.symbols()
    }

    #[inline(never)]
    pub(super) fn search(&self, draw: u32) -> &DiceRow {
        &self.rows[self.rows.partition_point(|row| row.last < draw)]
    }
}

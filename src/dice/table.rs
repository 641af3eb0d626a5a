//! Rolling half a pool, the good dice or the bad, with one draw.
//!
//! A table is the inverse of the cumulative distribution, in order of successes. The same draw so
//! gives a like result from a like pool, which is what makes paired comparisons sharp.

use std::sync::OnceLock;

use super::exact::convolve;
use super::pool::each;
use super::{Die, Symbols};

/// A table holds up to this many dice of each kind.
pub const MOST_OF_A_KIND: u8 = 7;
/// Twelve dice have fewer than 2^44 ways to fall, which an `f64` counts exactly.
pub const MOST_DICE: u8 = 12;

#[derive(Clone, Copy)]
pub struct Row {
    /// The last draw that gives this row.
    last: u32,
    pub chance: f32,
    pub symbols: Symbols,
}

pub struct Table {
    /// For the top ten bits of a draw, the first row that it can give.
    guide: [u16; 1024],
    pub rows: Box<[Row]>,
}

/// Each table is built the first time that any thread meets its dice, and is kept.
static TABLES: [[OnceLock<Box<Table>>; 512]; 2] = [const { [const { OnceLock::new() }; 512] }; 2];

impl Table {
    /// The table for one half of a pool, unless there are too many dice.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn of(counts: [(Die, u8); 3]) -> Option<&'static Self> {
        let [(first, a), (_, b), (_, c)] = counts;
        if (a | b | c) > MOST_OF_A_KIND || a + b + c > MOST_DICE {
            return None;
        }
        let half = &TABLES[usize::from(first == Die::Difficulty)];
        let slot = &half[usize::from(a) | usize::from(b) << 3 | usize::from(c) << 6];
        Some(slot.get_or_init(|| Self::build(counts)))
    }

    #[cold]
    fn build(counts: [(Die, u8); 3]) -> Box<Self> {
        let ways = convolve(each(counts));
        let total: u128 = ways.iter().map(|&(_, ways)| ways as u128).sum();
        let (mut rows, mut so_far, mut drawn) = (Vec::with_capacity(ways.len()), 0, 0);
        for (symbols, ways) in ways {
            so_far += ways as u128;
            let draws = ((so_far << 32) + total / 2) / total;
            // An outcome rarer than one draw in 2^32 may round away.
            if draws > drawn {
                let chance = (ways / total as f64) as f32;
                rows.push(Row { last: (draws - 1) as u32, chance, symbols });
                drawn = draws;
            }
        }
        let guide = std::array::from_fn(|top| {
            rows.partition_point(|row| row.last < (top as u32) << 22) as u16
        });
        Box::new(Self { guide, rows: rows.into() })
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn roll(&self, draw: u32) -> Symbols {
        let mut at = usize::from(self.guide[(draw >> 22) as usize]);
        loop {
            let row = &self.rows[at];
            if draw <= row.last {
                return row.symbols;
            }
            at += 1;
        }
    }
}

//! Where a fight's luck comes from.

use rand::Rng;
use rand_pcg::Pcg64Mcg;

use super::faces::FORCE;
use super::pool::each;
use super::table::DiceTable;
use super::{Dice, Die, Pips, Symbols};

/// A source of rolls: a seeded generator, or a test's script.
pub trait Roller {
    fn roll(&mut self, dice: Dice) -> Symbols;

    /// The same, quicker, for dice with none that hinder.
    fn roll_simple(&mut self, dice: Dice) -> Symbols {
        self.roll(dice)
    }

    /// Rolls a numbered die: 1 to `sides`.
    fn die(&mut self, sides: u8) -> u8;

    fn force(&mut self, dice: u8) -> Pips;

    /// Settles a choice that people make without a reason.
    fn tiebreak(&mut self) -> u32;
}

/// The generator of one fight.
///
/// Only raw words are taken from `rand`, whose sampling methods may change between versions.
#[derive(Clone)]
pub struct Seeded(Pcg64Mcg);

const GOLDEN: u64 = 0x9E37_79B9_7F4A_7C15;

/// The output function of SplitMix64.
fn mix(word: u64) -> u64 {
    let word = (word ^ (word >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let word = (word ^ (word >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    word ^ (word >> 31)
}

impl Seeded {
    /// Hashes both numbers into the state: PCG streams and jumps leave neighbours correlated.
    #[inline]
    pub fn new(seed: u64, fight: u64) -> Self {
        let first =
            mix(seed.wrapping_add(GOLDEN)).wrapping_add(fight.wrapping_mul(GOLDEN.wrapping_mul(2)));
        let (high, low) = (mix(first), mix(first.wrapping_add(GOLDEN)));
        Self(Pcg64Mcg::new(u128::from(high) << 64 | u128::from(low)))
    }

    /// The bias is below one part in 2^57.
    #[inline]
    fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }

    /// Rolls die by die, for pools too large for a table.
    #[cold]
    pub(super) fn roll_each(&mut self, counts: [(Die, u8); 3]) -> Symbols {
        each(counts)
            .fold(Symbols::default(), |sum, die| sum + die.faces()[self.below(die.faces().len())])
    }

    /// Rolls dice that have not been met before, or are too many for a table.
    #[cold]
    fn roll_unmet(&mut self, dice: Dice, draw: u64) -> Symbols {
        let ([good, bad], pool) = (DiceTable::meet(dice), dice.pool());
        let mut half = |table: Option<&DiceTable>, counts, draw| {
            table.map_or_else(|| self.roll_each(counts), |table| table.roll(draw))
        };
        half(good, pool.good(), (draw >> 32) as u32) + half(bad, pool.bad(), draw as u32)
    }
}

impl Roller for Seeded {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn roll(&mut self, dice: Dice) -> Symbols {
        let draw = self.0.next_u64();
        let Some([good, bad]) = DiceTable::met(dice) else { return self.roll_unmet(dice, draw) };
        let (good, bad) = (good.roll((draw >> 32) as u32), bad.roll(draw as u32));
        Symbols { triumph: good.triumph, despair: bad.despair, ..good + bad }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn roll_simple(&mut self, dice: Dice) -> Symbols {
        let draw = self.0.next_u64();
        let Some([good, _]) = DiceTable::met(dice) else { return self.roll_unmet(dice, draw) };
        good.roll((draw >> 32) as u32)
    }

    #[inline]
    fn die(&mut self, sides: u8) -> u8 {
        1 + self.below(sides.into()) as u8
    }

    #[inline]
    fn force(&mut self, dice: u8) -> Pips {
        (0..dice).fold(Pips::default(), |sum, _| {
            let face = FORCE[self.below(FORCE.len())];
            Pips {
                light: sum.light.saturating_add(face.light),
                dark: sum.dark.saturating_add(face.dark),
            }
        })
    }

    #[inline]
    fn tiebreak(&mut self) -> u32 {
        self.0.next_u32()
    }
}

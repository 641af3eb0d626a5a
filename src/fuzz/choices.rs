//! An input as a source of choices.

use crate::dice::{Dice, Pips, Roller, Seeded, Symbols};

/// Takes choices from the input, and from a generator when that runs out.
pub struct Choices<'a> {
    bytes: std::slice::Iter<'a, u8>,
    dice: Seeded,
}

impl<'a> Choices<'a> {
    pub fn new(bytes: &'a [u8], seed: u64) -> Self {
        Self { bytes: bytes.iter(), dice: Seeded::new(seed, 0) }
    }

    /// For a target that reads text too. Choices follow a NUL: without one the input is only a seed.
    pub fn of(input: &'a [u8]) -> Self {
        let hash = |sum: u64, &byte| sum.wrapping_mul(257).wrapping_add(u64::from(byte));
        let bytes = input.strip_prefix(b"\0");
        Self::new(bytes.unwrap_or_default(), bytes.unwrap_or(input).iter().fold(0, hash))
    }

    pub fn byte(&mut self) -> u8 {
        self.bytes.next().copied().unwrap_or_else(|| self.dice.tiebreak() as u8)
    }

    pub fn below(&mut self, count: usize) -> usize {
        let high = if count > 256 { self.byte() } else { 0 };
        usize::from(u16::from_be_bytes([high, self.byte()])) % count
    }

    pub fn one_in(&mut self, times: usize) -> bool {
        self.below(times) == times - 1
    }

    pub fn pick<'t, T>(&mut self, from: &'t [T]) -> &'t T {
        &from[self.below(from.len())]
    }

    /// So many of `from`, in any order.
    pub fn some<T: Clone>(&mut self, count: usize, from: &[T]) -> Vec<T> {
        let mut left = from.to_vec();
        (0..count).map(|_| left.remove(self.below(left.len()))).collect()
    }
}

impl Roller for Choices<'_> {
    fn die(&mut self, sides: u8) -> u8 {
        self.bytes.next().map_or_else(|| self.dice.die(sides), |byte| 1 + byte % sides)
    }

    fn tiebreak(&mut self) -> u32 {
        self.bytes.next().map_or_else(|| self.dice.tiebreak(), |&byte| byte.into())
    }

    /// One roll in four is extreme: all the good dice fall alike, and so do all the bad.
    fn roll(&mut self, dice: Dice) -> Symbols {
        if !self.one_in(4) {
            return self.dice.roll(dice);
        }
        let mut sum = Symbols::default();
        for half in [dice.pool().good(), dice.pool().bad()] {
            let face = self.below(24);
            for (die, count) in half {
                (0..count).for_each(|_| sum = sum + die.faces()[face % die.faces().len()]);
            }
        }
        sum
    }

    fn force(&mut self, dice: u8) -> Pips {
        match self.below(8) {
            6 => Pips { light: dice.saturating_mul(2), dark: 0 },
            7 => Pips { light: 0, dark: dice.saturating_mul(2) },
            _ => self.dice.force(dice),
        }
    }
}

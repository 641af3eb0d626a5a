//! Sets of combatants, a bit each.

use std::ops::{BitAnd, BitOr, BitOrAssign, BitXorAssign, Sub, SubAssign};

use crate::hint::either;

/// A place in an encounter's roster: people first, then vehicles.
pub type Id = usize;

/// Some of an encounter's people. Iterates in the order they are listed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Set(u64);

/// For each byte, its bits' places, and at the end how many there are.
const BITS: [[u8; 9]; 256] = {
    let mut table = [[0; 9]; 256];
    let mut at = 0;
    while at < 256 * 8 {
        let (byte, bit) = (at / 8, at % 8);
        if byte >> bit & 1 == 1 {
            table[byte][table[byte][8] as usize] = bit as u8;
            table[byte][8] += 1;
        }
        at += 1;
    }
    table
};

/// A number below `count`.
#[inline]
fn scaled(tiebreak: u32, count: u32) -> usize {
    ((u64::from(tiebreak) * u64::from(count)) >> 32) as usize
}

impl Set {
    pub const EMPTY: Self = Self(0);

    #[inline]
    pub fn of(id: Id) -> Self {
        Self(1 << (id & 63))
    }

    pub fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    #[inline]
    pub fn has(self, id: Id) -> bool {
        self.0 >> (id & 63) & 1 == 1
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    #[inline]
    pub fn len(self) -> usize {
        // A portable build has no instruction for counting bits.
        u8::try_from(self.0)
            .map_or_else(|_| self.0.count_ones() as usize, |few| BITS[usize::from(few)][8].into())
    }

    #[inline]
    pub fn first(self) -> Option<Id> {
        (self.0 != 0).then(|| self.0.trailing_zeros() as Id)
    }

    /// Those also in `preferred`, or all if none is.
    #[inline]
    pub fn preferring(self, preferred: Self) -> Self {
        either(self.meets(preferred), self & preferred, self)
    }

    /// These if `holds`, and otherwise no one.
    #[inline]
    pub fn when(self, holds: bool) -> Self {
        either(holds, self, Self::EMPTY)
    }

    /// One member, evenly by `tiebreak`. The set must not be empty.
    #[inline]
    pub fn pick(self, tiebreak: u32) -> Id {
        let Ok(few) = u8::try_from(self.0) else { return self.pick_among_many(tiebreak) };
        let bits = &BITS[usize::from(few)];
        Id::from(bits[scaled(tiebreak, bits[8].into()) & 7])
    }

    #[inline(never)]
    fn pick_among_many(self, tiebreak: u32) -> Id {
        let mut base = self.0.trailing_zeros() as Id;
        let (mut nth, mut rest) = (scaled(tiebreak, self.0.count_ones()), self.0 >> base);
        loop {
            let bits = &BITS[(rest & 255) as usize];
            if nth < bits[8].into() {
                return base + Id::from(bits[nth]);
            }
            (nth, base, rest) = (nth - Id::from(bits[8]), base + 8, rest >> 8);
        }
    }

    /// The first member with the highest `score`.
    #[inline]
    pub fn best(self, mut score: impl FnMut(Id) -> f32) -> Option<Id> {
        if self.0.is_power_of_two() {
            return self.first();
        }
        let mut best: Option<(Id, f32)> = None;
        for id in self {
            let score = score(id);
            if best.is_none_or(|(_, most)| score > most) {
                best = Some((id, score));
            }
        }
        best.map(|(id, _)| id)
    }

    /// The members for whom `keep` holds.
    pub fn such_that(self, mut keep: impl FnMut(Id) -> bool) -> Self {
        self.into_iter().filter(|&id| keep(id)).collect()
    }
}

pub struct Members(Set);

impl Iterator for Members {
    type Item = Id;

    #[inline]
    fn next(&mut self) -> Option<Id> {
        let id = self.0.first()?;
        self.0.0 &= self.0.0 - 1;
        Some(id)
    }
}

impl IntoIterator for Set {
    type Item = Id;
    type IntoIter = Members;

    fn into_iter(self) -> Members {
        Members(self)
    }
}

impl FromIterator<Id> for Set {
    fn from_iter<I: IntoIterator<Item = Id>>(ids: I) -> Self {
        ids.into_iter().fold(Self::EMPTY, |set, id| set | Self::of(id))
    }
}

impl BitAnd for Set {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Set {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for Set {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl BitOrAssign for Set {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl BitXorAssign for Set {
    #[inline]
    fn bitxor_assign(&mut self, other: Self) {
        self.0 ^= other.0;
    }
}

impl SubAssign for Set {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn even_whims_pick_each_member_once() {
        for ids in [vec![5], vec![3, 4, 9], vec![0, 7, 8, 30, 31, 63]] {
            let set: Set = ids.iter().copied().collect();
            let share = u32::MAX / ids.len() as u32;
            let picked: Vec<Id> =
                (0..ids.len() as u32).map(|n| set.pick(n * share + share / 2)).collect();
            assert_eq!(picked, ids);
        }
    }
}

//! Building a pool.

use std::ops::{Add, AddAssign, Sub};

use super::Die;
use crate::hint::either;

/// The dice that are rolled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Pool {
    pub ability: u8,
    pub proficiency: u8,
    pub boost: u8,
    pub difficulty: u8,
    pub challenge: u8,
    pub setback: u8,
    pub force: u8,
}

/// Each upgrade converts a plain die; with none left it adds one, which the next converts.
#[inline]
fn upgraded(plain: u8, better: u8, times: u8) -> (u8, u8) {
    let converted = plain.min(times);
    let spare = times - converted;
    (plain - converted + spare % 2, better.saturating_add(converted + spare / 2))
}

fn downgraded(plain: u8, better: u8, times: u8) -> (u8, u8) {
    let converted = better.min(times);
    (plain.saturating_add(converted), better - converted)
}

impl Pool {
    #[inline]
    pub fn upgrade(self, times: u8) -> Self {
        let (ability, proficiency) = upgraded(self.ability, self.proficiency, times);
        Self { ability, proficiency, ..self }
    }

    #[inline]
    pub fn upgrade_difficulty(self, times: u8) -> Self {
        let (difficulty, challenge) = upgraded(self.difficulty, self.challenge, times);
        Self { difficulty, challenge, ..self }
    }

    pub fn downgrade(self, times: u8) -> Self {
        let (ability, proficiency) = downgraded(self.ability, self.proficiency, times);
        Self { ability, proficiency, ..self }
    }

    pub fn downgrade_difficulty(self, times: u8) -> Self {
        let (difficulty, challenge) = downgraded(self.difficulty, self.challenge, times);
        Self { difficulty, challenge, ..self }
    }

    /// How many there are of each die but the Force die.
    pub fn counts(self) -> [u8; 6] {
        [self.ability, self.proficiency, self.boost, self.difficulty, self.challenge, self.setback]
    }

    /// A rough measure of the dice that help, for choosing who rolls and with what skill.
    pub fn strength(self) -> u16 {
        5 * u16::from(self.ability) + 7 * u16::from(self.proficiency) + 3 * u16::from(self.boost)
    }

    /// The dice that help, with how many of each.
    pub fn good(self) -> [(Die, u8); 3] {
        [
            (Die::Ability, self.ability),
            (Die::Proficiency, self.proficiency),
            (Die::Boost, self.boost),
        ]
    }

    /// The dice that hinder, with how many of each.
    pub fn bad(self) -> [(Die, u8); 3] {
        [
            (Die::Difficulty, self.difficulty),
            (Die::Challenge, self.challenge),
            (Die::Setback, self.setback),
        ]
    }
}

/// Each die of `counts` in turn.
pub(super) fn each(counts: [(Die, u8); 3]) -> impl Iterator<Item = Die> {
    counts.into_iter().flat_map(|(die, count)| std::iter::repeat_n(die, count.into()))
}

/// The pool in letters, such as `yygbppk`.
impl std::fmt::Display for Pool {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let letters = [
            ("y", self.proficiency),
            ("g", self.ability),
            ("b", self.boost),
            ("r", self.challenge),
            ("p", self.difficulty),
            ("k", self.setback),
            ("w", self.force),
        ];
        f.pad(&letters.map(|(letter, count)| letter.repeat(count.into())).concat())
    }
}

/// A pool in the making: dice and upgrades, a byte each, so that modifiers add in one instruction.
///
/// The order in which modifiers are gathered does not matter, since [`Dice::pool`] upgrades last.
/// Whatever can grow without bound goes through [`Dice::capped`], so that no byte overflows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Dice(u64);

const ABILITY: u32 = 0;
const PROFICIENCY: u32 = 8;
const BOOST: u32 = 16;
const UPGRADES: u32 = 24;
const DIFFICULTY: u32 = 32;
const CHALLENGE: u32 = 40;
const SETBACK: u32 = 48;
const DIFFICULTY_UPGRADES: u32 = 56;

/// Four counts of three bits, two to a byte.
pub(super) const HALVES: usize = 0x3F3F + 1;

impl Dice {
    pub const NONE: Self = Self(0);
    /// The most dice of one kind from one source. No table has ever rolled so many.
    pub const MOST: u8 = 31;

    const fn of(count: u8, lane: u32) -> Self {
        Self((count as u64) << lane)
    }

    fn lane(self, lane: u32) -> u8 {
        (self.0 >> lane) as u8
    }

    /// The good dice of a skill check.
    #[inline]
    pub fn skill(characteristic: u8, ranks: u8) -> Self {
        let (characteristic, ranks) = (u64::from(characteristic), u64::from(ranks));
        let upgraded = characteristic.min(ranks);
        Self((characteristic + ranks - 2 * upgraded) << ABILITY | upgraded << PROFICIENCY)
    }

    /// The bad dice of a check opposed by that skill.
    pub fn opposed(characteristic: u8, ranks: u8) -> Self {
        Self(Self::skill(characteristic, ranks).0 << DIFFICULTY)
    }

    pub const fn boost(count: u8) -> Self {
        Self::of(count, BOOST)
    }

    pub const fn setback(count: u8) -> Self {
        Self::of(count, SETBACK)
    }

    pub const fn difficulty(count: u8) -> Self {
        Self::of(count, DIFFICULTY)
    }

    pub const fn upgrades(count: u8) -> Self {
        Self::of(count, UPGRADES)
    }

    pub const fn difficulty_upgrades(count: u8) -> Self {
        Self::of(count, DIFFICULTY_UPGRADES)
    }

    /// Boost dice above zero, Setback dice below.
    pub fn signed(count: i8) -> Self {
        if count < 0 { Self::setback(count.unsigned_abs()) } else { Self::boost(count as u8) }
    }

    /// These if `holds`, and otherwise none.
    #[inline]
    pub fn when(self, holds: bool) -> Self {
        either(holds, self, Self::NONE)
    }

    /// A different number for each set of dice.
    #[inline]
    pub fn bits(self) -> u64 {
        self.0
    }

    /// A number below [`HALVES`] for the good dice and one for the bad, if there are at most seven
    /// of anything.
    #[inline]
    pub(super) fn halves(self) -> Option<[usize; 2]> {
        // The third and fourth byte of each half slide in beside the first and second.
        let folded = self.0 | self.0 >> 13;
        let half = |lane: u32| (folded >> lane) as usize & (HALVES - 1);
        (self.0 & u64::from_ne_bytes([!7; 8]) == 0).then_some([half(ABILITY), half(DIFFICULTY)])
    }

    /// Its Boost dice, Setback dice, Difficulty dice, upgrades and upgrades of the difficulty.
    pub fn extras(self) -> [u8; 5] {
        [BOOST, SETBACK, DIFFICULTY, UPGRADES, DIFFICULTY_UPGRADES].map(|lane| self.lane(lane))
    }

    pub fn setbacks(self) -> u8 {
        self.lane(SETBACK)
    }

    /// With up to `count` fewer Difficulty dice.
    pub fn easier(self, count: u8) -> Self {
        self - Self::difficulty(self.lane(DIFFICULTY).min(count))
    }

    /// With up to `count` fewer Setback dice.
    pub fn without_setback(self, count: u8) -> Self {
        self - Self::setback(self.setbacks().min(count))
    }

    pub fn without_boost(self) -> Self {
        self - Self::boost(self.lane(BOOST))
    }

    /// With no more than [`Dice::MOST`] of anything.
    #[inline]
    pub fn capped(self) -> Self {
        #[cold]
        fn cap(dice: u64) -> u64 {
            u64::from_le_bytes(dice.to_le_bytes().map(|count| count.min(Dice::MOST)))
        }
        if self.0 & u64::from_ne_bytes([!Self::MOST; 8]) == 0 { self } else { Self(cap(self.0)) }
    }

    /// Whether `self` has no more of anything than `other`.
    pub fn within(self, other: Self) -> bool {
        self.0.to_le_bytes().into_iter().zip(other.0.to_le_bytes()).all(|(a, b)| a <= b)
    }

    /// The pool, upgraded.
    #[inline]
    pub fn pool(self) -> Pool {
        let plain = Pool {
            ability: self.lane(ABILITY),
            proficiency: self.lane(PROFICIENCY),
            boost: self.lane(BOOST),
            difficulty: self.lane(DIFFICULTY),
            challenge: self.lane(CHALLENGE),
            setback: self.lane(SETBACK),
            force: 0,
        };
        plain.upgrade(self.lane(UPGRADES)).upgrade_difficulty(self.lane(DIFFICULTY_UPGRADES))
    }
}

/// All but the Force dice.
impl From<Pool> for Dice {
    fn from(pool: Pool) -> Self {
        let Pool { ability, proficiency, boost, difficulty, challenge, setback, .. } = pool;
        Self(u64::from_le_bytes([
            ability,
            proficiency,
            boost,
            0,
            difficulty,
            challenge,
            setback,
            0,
        ]))
    }
}

impl Add for Dice {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl AddAssign for Dice {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Dice {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

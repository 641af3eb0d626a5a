//! Remembered answers to tactical questions, shared by every thread.
//!
//! An answer depends on its question alone, so what is remembered changes the speed of a run and
//! never its result.

use std::num::NonZero;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};

use crate::game::Id;

/// A clone shares its answers.
#[derive(Clone)]
pub struct Memo {
    /// A question's hash and its answer; zero where there is none yet.
    slots: Arc<[[AtomicU64; 2]]>,
}

/// How far a question is looked for before it is answered afresh.
const PROBES: usize = 16;

/// Digits of pi.
const SALT: [u64; 2] = [0x243F_6A88_85A3_08D3, 0x1319_8A2E_0370_7344];

/// The hash of a question. The part that several questions share need be hashed only once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key(u64);

impl Key {
    #[inline]
    pub fn of<const N: usize>(question: [u64; N]) -> Self {
        let word = |place: usize| *question.get(place).unwrap_or(&0);
        (0..N).step_by(2).fold(Self(SALT[0]), |key, place| key.and(word(place), word(place + 1)))
    }

    /// That of the same question with two more words.
    #[inline]
    pub fn and(self, first: u64, second: u64) -> Self {
        let wide = u128::from(self.0 ^ first) * u128::from(SALT[1] ^ second);
        Self(wide as u64 ^ (wide >> 64) as u64)
    }

    /// As a slot holds it: never zero.
    #[inline]
    fn stored(self) -> u64 {
        self.0 | 1
    }

    #[inline]
    fn first_slot(self) -> usize {
        (self.0 >> 4) as usize
    }
}

impl Memo {
    /// Room for the questions that `pairs` of unlike enemies raise, which are more if any is
    /// `ruthless`. A day's `encounters` share 8 MiB.
    pub fn new(pairs: usize, ruthless: bool, encounters: usize) -> Self {
        let each = if ruthless { 1 << 14 } else { 1 << 12 };
        let slots = pairs
            .saturating_mul(each)
            .clamp(1 << 13, (1 << 18) / encounters.max(1))
            .next_power_of_two();
        Self { slots: (0..slots).map(|_| Default::default()).collect() }
    }

    /// The answer, if it is where it is first looked for. Otherwise [`Memo::find`] has it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn recall(&self, key: Key) -> Option<u64> {
        let [held, answer] = &self.slots[key.first_slot() & (self.slots.len() - 1)];
        // The key is read first: once it matches, only this question's answer can follow it.
        if held.load(Relaxed) != key.stored() {
            return None;
        }
        NonZero::new(answer.load(Relaxed)).map(NonZero::get)
    }

    /// The answer, from `work_out` the first time. It must not be zero.
    pub fn find(&self, key: Key, work_out: impl FnOnce() -> u64) -> u64 {
        let (hash, first) = (key.stored(), key.first_slot());
        for step in 0..PROBES {
            let [key, answer] = &self.slots[first.wrapping_add(step) & (self.slots.len() - 1)];
            let mut found = key.load(Relaxed);
            if found == 0 {
                found = key.compare_exchange(0, hash, Relaxed, Relaxed).err().unwrap_or(hash);
            }
            if found == hash {
                let mut known = answer.load(Relaxed);
                if known == 0 {
                    known = work_out();
                    answer.store(known, Relaxed);
                }
                return known;
            }
        }
        work_out()
    }

    /// The number that answers `question`, from `work_out` the first time.
    pub fn number<const N: usize>(
        &self,
        question: [u64; N],
        work_out: impl FnOnce() -> f32,
    ) -> f32 {
        let (key, work_out) = (Key::of(question), || 1 << 32 | u64::from(work_out().to_bits()));
        f32::from_bits(self.recall(key).unwrap_or_else(|| self.find(key, work_out)) as u32)
    }
}

/// What each combatant would do to each other, by its group's ranks. The tactics ask this more than
/// anything else, and a place in a table takes 12 instructions where a key takes 37. A clone shares
/// its answers.
#[derive(Clone)]
pub struct Threats {
    people: usize,
    /// Each number with its bits inverted; zero where there is none yet.
    cells: Arc<[AtomicU32]>,
}

impl Threats {
    /// A group with this many ranks or more has no place in the table.
    const RANKS: usize = 8;

    pub fn new(people: usize) -> Self {
        Self { people, cells: (0..Self::RANKS * people * people).map(|_| 0.into()).collect() }
    }

    #[inline]
    fn cell(&self, foe: Id, ranks: u8, me: Id) -> Option<&AtomicU32> {
        self.cells.get((usize::from(ranks) * self.people + foe) * self.people + me)
    }

    #[inline]
    pub fn recall(&self, foe: Id, ranks: u8, me: Id) -> Option<f32> {
        let held = self.cell(foe, ranks, me)?.load(Relaxed);
        (held != 0).then_some(f32::from_bits(!held))
    }

    pub fn keep(&self, foe: Id, ranks: u8, me: Id, threat: f32) {
        if let Some(cell) = self.cell(foe, ranks, me) {
            cell.store(!threat.to_bits(), Relaxed);
        }
    }
}

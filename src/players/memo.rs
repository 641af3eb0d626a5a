//! Remembered answers to tactical questions, shared by every thread.
//!
//! An answer depends on its question alone, so what is remembered changes the speed of a run and
//! never its result.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

/// A clone shares its answers.
#[derive(Clone)]
pub struct Memo {
    /// A question's hash and its answer; zero where there is none yet.
    slots: Arc<[[AtomicU64; 2]]>,
}

/// How far a question is looked for before it is answered afresh.
const PROBES: usize = 16;

/// Digits of pi.
const SALT: [u64; 4] =
    [0x243F_6A88_85A3_08D3, 0x1319_8A2E_0370_7344, 0xA409_3822_299F_31D0, 0x082E_FA98_EC4E_6C89];

#[inline]
pub fn hash<const N: usize>(question: [u64; N]) -> u64 {
    let fold = |a: u64, b: u64| {
        let wide = u128::from(a) * u128::from(b);
        wide as u64 ^ (wide >> 64) as u64
    };
    let word = |place: usize| question.get(place).unwrap_or(&0) ^ SALT[place];
    let pairs = (0..N).step_by(2).map(|place| fold(word(place), word(place + 1)));
    pairs.fold(0, |hash, pair| hash ^ pair) | 1 << 63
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

    /// The answer to `question`, from `work_out` the first time. It must not be zero.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn answer<const N: usize>(
        &self,
        question: [u64; N],
        work_out: impl FnOnce() -> u64,
    ) -> u64 {
        let hash = hash(question);
        let [key, answer] = &self.slots[hash as usize & (self.slots.len() - 1)];
        // The key is read first: once it matches, only this question's answer can follow it.
        match (key.load(Relaxed) == hash).then(|| answer.load(Relaxed)) {
            Some(answer @ 1..) => answer,
            _ => self.probe(hash, work_out),
        }
    }

    #[inline(never)]
    fn probe(&self, hash: u64, work_out: impl FnOnce() -> u64) -> u64 {
        for step in 0..PROBES {
            let [key, answer] =
                &self.slots[(hash as usize).wrapping_add(step) & (self.slots.len() - 1)];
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

    /// As [`Memo::answer`], for a number.
    pub fn number<const N: usize>(
        &self,
        question: [u64; N],
        work_out: impl FnOnce() -> f32,
    ) -> f32 {
        f32::from_bits(self.answer(question, || 1 << 32 | u64::from(work_out().to_bits())) as u32)
    }
}

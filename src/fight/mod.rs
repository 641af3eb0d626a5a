//! The engine: one fight, turn by turn.

pub mod record;

pub use record::{Fate, Member, Outcome, Record};

use crate::plan::Plan;

/// The room that fights are played in. Make one for each thread; it allocates nothing afterwards.
pub struct Arena<'p>(&'p Plan, Vec<Record>);

impl<'p> Arena<'p> {
    pub fn new(plan: &'p Plan) -> Self {
        Self(plan, Vec::new())
    }

    /// Plays fight `number` of `seed`: a record for each encounter reached. A day goes on while
    /// the party wins.
    pub fn play(&mut self, seed: u64, number: u64) -> &[Record] {
        unimplemented!("{seed} {number} {}", self.0.encounters() + self.1.len())
    }
}

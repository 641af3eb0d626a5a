//! The engine: the rules, applied turn by turn to a [`Field`], asking the tactics at each choice.

mod actions;
mod attack;
mod checks;
mod day;
mod encounter;
pub mod event;
mod groups;
mod harm;
mod hazards;
mod healing;
mod hits;
mod initiative;
mod injuries;
#[cfg(any(test, fuzzing))]
pub mod invariants;
mod manoeuvres;
mod matchups;
mod mishaps;
mod movement;
mod orders;
pub mod record;
mod retreat;
mod spending;
mod talents;
#[cfg(test)]
mod tests;
mod turn;
mod vehicle;
mod weapons;

pub use event::Event;
pub use matchups::{Matchup, matchups};
pub use record::{Fate, Outcome, Record};

use crate::dice::{Roller, Seeded};
use crate::field::{Field, Setup};
pub use crate::plan::Member;
use crate::plan::{Id, Mode, Plan};
use event::Observer;
use initiative::Slots;

/// A fight in progress, with its dice and whoever watches.
struct Fight<'p, R, O> {
    field: Field<'p>,
    roller: R,
    observer: O,
    slots: Slots,
    /// Missiles that come round again at the end of the round: who fired, at whom, with what.
    guided: Vec<(Id, Id, &'p Mode)>,
    /// How deep talents have set off talents.
    depth: u8,
}

impl<'p, R: Roller, O: Observer<'p>> Fight<'p, R, O> {
    fn new(plan: &'p Plan, roller: R, observer: O) -> Self {
        let guided = Vec::with_capacity(4 * crate::model::limits::COMBATANTS);
        Self {
            field: Field::new(&plan.stages),
            roller,
            observer,
            slots: Slots::default(),
            guided,
            depth: 0,
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn see(&mut self, event: Event<'p>) {
        self.observer.see(event);
    }
}

/// The room that fights are played in. Make one for each thread: it is all that a fight allocates,
/// besides dice tables the first time that any thread meets a pool.
pub struct Arena<'p, O = ()> {
    plan: &'p Plan,
    fight: Box<Fight<'p, Seeded, O>>,
    setups: Vec<Setup<'p>>,
    /// In a day, the field of the encounter before.
    before: Option<Box<Field<'p>>>,
    records: Vec<Record>,
}

impl<'p> Arena<'p> {
    pub fn new(plan: &'p Plan) -> Self {
        Self::watched(plan, ())
    }
}

impl<'p, O: Observer<'p>> Arena<'p, O> {
    fn watched(plan: &'p Plan, observer: O) -> Self {
        let mut usher = Box::new(Fight::new(plan, Seeded::new(0, 0), ()));
        Self {
            plan,
            fight: Box::new(Fight::new(plan, Seeded::new(0, 0), observer)),
            setups: plan.stages.iter().map(|stage| usher.set_up(stage)).collect(),
            before: (plan.stages.len() > 1).then(|| Box::new(Field::new(&plan.stages))),
            records: plan.stages.iter().map(Record::blank).collect(),
        }
    }

    /// Plays fight `number` of `seed`: a record for each encounter reached. A day goes on while
    /// the party wins.
    pub fn play(&mut self, seed: u64, number: u64) -> &[Record] {
        let fight = &mut *self.fight;
        fight.roller = Seeded::new(seed, number);
        let mut played = 0;
        for (setup, record) in self.setups.iter().zip(&mut self.records) {
            match self.before.as_deref_mut().filter(|_| played > 0) {
                None => fight.open(setup, self.plan.destiny),
                Some(before) => fight.move_on(before, setup, played),
            }
            fight.play(record);
            played += 1;
            if record.outcome != Outcome::PartyWin {
                break;
            }
        }
        &self.records[..played]
    }
}

/// Plays fight `number` of `seed` as a bulk run does, and tells all that happened in it.
pub fn replay(plan: &Plan, seed: u64, number: u64) -> (Vec<Event<'_>>, Vec<Record>) {
    let mut arena = Arena::watched(plan, Vec::new());
    let records = arena.play(seed, number).to_vec();
    (arena.fight.observer, records)
}

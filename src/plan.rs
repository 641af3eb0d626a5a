//! A scenario made ready to play, and the room that its fights are played in.

use crate::dice::Seeded;
use crate::game::{Event, Field, Fight, Member, Observer, Opened, Outcome, Record, Setup};
use crate::model::{Destiny, Scenario};

/// Everything about a scenario that does not change from fight to fight.
pub struct Plan {
    pub setups: Vec<Setup>,
    pub destiny: Destiny,
}

impl Plan {
    /// Compiles a checked scenario.
    pub fn new(scenario: &Scenario) -> Self {
        let setups = scenario.encounters.iter().map(|encounter| Setup::new(scenario, encounter));
        Self { setups: setups.collect(), destiny: scenario.destiny }
    }

    /// How many encounters there are.
    pub fn encounters(&self) -> usize {
        self.setups.len()
    }

    /// The party, then the adversaries, then the vehicles of one encounter.
    pub fn roster(&self, encounter: usize) -> &[Member] {
        &self.setups[encounter].roster
    }
}

/// The room that fights are played in. Make one for each thread: it is all that a fight allocates,
/// besides dice tables the first time that any thread meets a pool.
pub struct Arena<'p, O = ()> {
    plan: &'p Plan,
    fight: Box<Fight<'p, Seeded, O>>,
    openings: Vec<Opened<'p>>,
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
            openings: plan.setups.iter().map(|setup| usher.set_up(setup)).collect(),
            before: (plan.setups.len() > 1).then(|| Box::new(Field::new(&plan.setups))),
            records: plan.setups.iter().map(Record::blank).collect(),
        }
    }

    /// Plays fight `number` of `seed`: a record for each encounter reached. A day goes on while
    /// the party wins.
    pub fn play(&mut self, seed: u64, number: u64) -> &[Record] {
        let fight = &mut *self.fight;
        fight.roller = Seeded::new(seed, number);
        let mut played = 0;
        for (opened, record) in self.openings.iter().zip(&mut self.records) {
            match self.before.as_deref_mut().filter(|_| played > 0) {
                None => fight.open(opened, self.plan.destiny),
                Some(before) => fight.move_on(before, opened, played),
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

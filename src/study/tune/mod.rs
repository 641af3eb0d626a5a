//! The search for a lineup that meets a target.

mod field;
pub(super) mod knobs;
mod race;
mod target;

pub use target::{DEFAULT_TOLERANCE, Target, fraction};

use std::ops::Range;

use rayon::prelude::*;

use self::field::Candidates;
use super::knob::Knob;
use super::play::Contestant;
use super::setting::PathValue;
use super::{Basis, Measure, Sampling, Variant};
use crate::diagnostic::Error;
use crate::model::Scenario;
use crate::scenario::{Files, NoFiles};
use crate::sim::{Cancelled, MOST_FIGHTS, Watch};
use crate::stats::Estimate;

/// The fights that confirm each finalist, unless told otherwise.
const DEFAULT_FIGHTS: u64 = 50_000;
/// The search plays fight numbers that no run reaches. That leaves those from 0 fresh for the
/// finalists, whose figures are then the ones that `run` gives.
const SEARCH_FROM: u64 = MOST_FIGHTS;

/// A search, done.
#[derive(Clone, Debug, PartialEq)]
pub struct Tune {
    pub basis: Basis,
    pub target: Target,
    /// The scenario that gave the target, if one did.
    pub like: Option<Variant>,
    pub tolerance: f64,
    pub knobs: Vec<Knob>,
    /// Whether the search picked them.
    pub picked_knobs: bool,
    pub candidates: usize,
    /// Combinations that make no scenario, such as those with no one left on a side.
    pub impossible: usize,
    /// All told, before the finalists were confirmed.
    pub search_fights: u64,
    /// The scenario as written.
    pub before: Variant,
    /// The nearest first. There is at least one.
    pub finalists: Vec<Variant>,
}

impl Tune {
    pub fn best(&self) -> &Variant {
        &self.finalists[0]
    }

    /// The best's settings, without those that the scenario has already.
    pub fn changes(&self) -> Vec<PathValue> {
        let mut changes = self.best().settings.clone();
        for place in (0..changes.len()).rev() {
            let fewer = [&changes[..place], &changes[place + 1..]].concat();
            let same = Variant::new(&self.basis.scenario, fewer, &NoFiles).ok();
            if let Some(same) = same.filter(|it| it.scenario == self.best().scenario) {
                changes = same.settings;
            }
        }
        changes
    }

    pub fn meets(&self, variant: &Variant) -> bool {
        self.target.is_met(variant, self.tolerance)
    }

    pub fn is_met(&self) -> bool {
        self.meets(self.best())
    }
}

/// What is asked for.
#[derive(Clone, Debug)]
pub enum Wish {
    Target(Target),
    /// As hard as this scenario is for its party: in one measure, or else in danger.
    Like(Box<Scenario>, Option<Measure>),
}

pub struct TuneSetup {
    scenario: Scenario,
    wish: Wish,
    tolerance: f64,
    picked_knobs: bool,
    field: Candidates,
}

impl TuneSetup {
    /// With no `knobs` it varies the adversaries' numbers and, failing that, their leader, all in
    /// one direction.
    pub fn new(
        scenario: Scenario,
        knobs: Vec<Knob>,
        wish: Wish,
        tolerance: f64,
        files: &dyn Files,
    ) -> Result<Self, Error> {
        let picked_knobs = knobs.is_empty();
        let field = if picked_knobs {
            Candidates::new(&scenario, &[&[]], knobs::numbers(&scenario), files)?.one_way(&scenario)
        } else {
            Candidates::new(&scenario, &[&[]], knobs, files)?.with_every_value()?
        };
        Ok(Self { scenario, wish, tolerance, picked_knobs, field })
    }

    pub fn play(self, sampling: Sampling, watch: &dyn Watch) -> Result<Tune, Cancelled> {
        let Self { scenario, wish, tolerance, picked_knobs, field } = self;
        let fights = sampling.fights.or(Some(DEFAULT_FIGHTS));
        let basis = Basis::new(scenario, Sampling { fights, ..sampling }, 1);
        let confirm = |scenario: &Scenario, measures: &[Measure]| {
            watch.expect(basis.fights);
            Contestant::new(&Variant::of(scenario.clone()), measures).play(
                basis.seed,
                0..basis.fights,
                watch,
            )
        };
        let (target, like) = match wish {
            Wish::Target(target) => (target, None),
            Wish::Like(other, measure) => {
                let played = confirm(&other, measure.as_slice())?;
                let figure =
                    |measure| Target::Figure { value: played.estimate(&measure).value, measure };
                (measure.map_or(Target::Like(played.summary.clone().into()), figure), Some(played))
            }
        };
        let before = confirm(&basis.scenario, &[target.measure()])?;
        let mut tune = Tune {
            basis,
            target,
            like,
            tolerance,
            knobs: Vec::new(),
            picked_knobs,
            candidates: 0,
            impossible: 0,
            search_fights: 0,
            before,
            finalists: Vec::new(),
        };
        tune.search(field, watch)?;
        if picked_knobs && !tune.is_met() {
            tune.wider().map_or(Ok(()), |field| tune.search(field, watch))?;
        }
        Ok(tune)
    }
}

impl Tune {
    /// Changes to the leader, on top of each finalist's numbers and of those that were written.
    /// The nearest alone would not do: if it overshoots, only a change the other way could help.
    fn wider(&self) -> Result<Candidates, Error> {
        let scenario = &self.basis.scenario;
        let others = self.finalists.iter().filter(|it| *it.scenario != *scenario);
        let starts: Vec<&[PathValue]> =
            [&[][..]].into_iter().chain(others.map(|it| &it.settings[..])).collect();
        Ok(Candidates::new(scenario, &starts, knobs::profile(scenario), &NoFiles)?
            .one_way(scenario))
    }

    /// Races a field, and confirms its finalists on fresh fights beside any there are already.
    fn search(&mut self, field: Candidates, watch: &dyn Watch) -> Result<(), Cancelled> {
        let Basis { seed, fights, .. } = self.basis;
        watch.expect(fights * field.candidates.len().min(race::FINALISTS) as u64);
        let course = Tuning { tune: self, candidates: &field.candidates, watch };
        let (finalists, spent) =
            race::race(&course, field.candidates.len(), fights.div_ceil(2), watch)?;
        let confirm = |finalist: &Contestant| finalist.play(seed, 0..fights, watch);
        self.finalists.extend(finalists.par_iter().map(confirm).collect::<Result<Vec<_>, _>>()?);
        let miss = |variant: &Variant| self.target.miss(variant).value;
        self.finalists.sort_by(|a, b| miss(a).total_cmp(&miss(b)));
        self.finalists.dedup_by(|a, b| a.scenario == b.scenario);
        self.finalists.truncate(race::FINALISTS);
        self.search_fights += spent;
        self.candidates += field.candidates.len();
        self.impossible += field.impossible.len();
        self.knobs.extend(field.knobs);
        Ok(())
    }
}

struct Tuning<'a> {
    tune: &'a Tune,
    candidates: &'a [Variant],
    watch: &'a dyn Watch,
}

impl race::Course for Tuning<'_> {
    type Ready = Contestant;
    type Tally = Variant;

    fn ready(&self, candidate: usize) -> Contestant {
        Contestant::new(&self.candidates[candidate], &[self.tune.target.measure()])
    }

    fn play(&self, ready: &Contestant, fights: Range<u64>) -> Result<Variant, Cancelled> {
        let fights = SEARCH_FROM + fights.start..SEARCH_FROM + fights.end;
        ready.play(self.tune.basis.seed, fights, self.watch)
    }

    fn miss(&self, variant: &Variant) -> Estimate {
        self.tune.target.miss(variant)
    }
}

//! The search for a lineup that meets a target.

pub(super) mod knobs;
mod race;
mod target;

pub use target::{DEFAULT_TOLERANCE, Target, fraction};

use std::ops::Range;

use rayon::prelude::*;

use super::knob::{self, Knob};
use super::play::Contestant;
use super::setting::Setting;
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
    pub fn changes(&self) -> Vec<Setting> {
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
    field: Field,
}

impl TuneSetup {
    /// With no `knobs` it varies the adversaries' numbers and, failing that, their leader.
    pub fn new(
        scenario: Scenario,
        knobs: Vec<Knob>,
        wish: Wish,
        tolerance: f64,
        files: &dyn Files,
    ) -> Result<Self, Error> {
        let picked_knobs = knobs.is_empty();
        let field = if picked_knobs {
            Field::new(&scenario, &[], knobs::numbers(&scenario), files)?
        } else {
            Field::new(&scenario, &[], knobs, files)?.with_every_value()?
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
            let scenario = &tune.basis.scenario;
            let wider =
                Field::new(scenario, &tune.best().settings, knobs::profile(scenario), &NoFiles);
            wider.map_or(Ok(()), |field| tune.search(field, watch))?;
        }
        Ok(tune)
    }
}

/// The combinations of some knobs that make a scenario, those that change the least first.
struct Field {
    knobs: Vec<Knob>,
    candidates: Vec<Variant>,
    /// Each by its values' places, with its fault.
    impossible: Vec<(Vec<usize>, Error)>,
}

impl Field {
    /// Every candidate also has the settings that are `held`.
    fn new(
        scenario: &Scenario,
        held: &[Setting],
        knobs: Vec<Knob>,
        files: &dyn Files,
    ) -> Result<Self, Error> {
        let mut grid = knob::grid(&knobs)?;
        let present: Vec<_> = knobs.iter().map(|knob| knob.present(scenario)).collect();
        grid.sort_by_cached_key(|places| {
            let steps =
                places.iter().zip(&present).map(|(place, it)| place.abs_diff(it.unwrap_or(0)));
            steps.sum::<usize>()
        });
        let (mut candidates, mut impossible) = (Vec::new(), Vec::new());
        for places in grid {
            match Variant::new(scenario, [held, &knob::settings(&knobs, &places)].concat(), files) {
                Ok(candidate) => candidates.push(candidate),
                Err(error) => impossible.push((places, error)),
            }
        }
        if candidates.is_empty() {
            return Err(impossible.swap_remove(0).1);
        }
        Ok(Self { knobs, candidates, impossible })
    }

    /// Refuses a value that is possible in no combination, since it is most likely a slip.
    fn with_every_value(self) -> Result<Self, Error> {
        let combinations = self.candidates.len() + self.impossible.len();
        for (n, knob) in self.knobs.iter().enumerate() {
            let mut failures = vec![0; knob.values.len()];
            for (places, error) in &self.impossible {
                failures[places[n]] += 1;
                if failures[places[n]] == combinations / knob.values.len() {
                    return Err(error.clone());
                }
            }
        }
        Ok(self)
    }
}

impl Tune {
    /// Races a field, and confirms its finalists on fresh fights beside any there are already.
    fn search(&mut self, field: Field, watch: &dyn Watch) -> Result<(), Cancelled> {
        let Basis { seed, fights, .. } = self.basis;
        watch.expect(fights * field.candidates.len().min(race::FINALISTS) as u64);
        let course = Search { tune: self, candidates: &field.candidates, watch };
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

struct Search<'a> {
    tune: &'a Tune,
    candidates: &'a [Variant],
    watch: &'a dyn Watch,
}

impl race::Course for Search<'_> {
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

//! The search for a lineup that meets a target.

pub mod change;
mod field;
pub(super) mod offers;
mod own_choice;
mod race;
mod smallest;
mod target;

pub use own_choice::OwnChoice;
pub use target::{DEFAULT_TOLERANCE, Target, fraction};

use std::ops::Range;

use rayon::prelude::*;

use self::field::Candidates;
use super::knob::Knob;
use super::measure::name_advice;
use super::play::Contestant;
use super::setting::{PathValue, path, phrase};
use super::{Basis, Measure, Sampling, Variant};
use crate::diagnostic::{Error, Problem};
use crate::model::Scenario;
use crate::model::crew::craft;
use crate::scenario::{Files, NoFiles};
use crate::sim::{Cancelled, MOST_FIGHTS, Watch};
use crate::stats::Estimate;
use crate::text::same;

/// The fights that confirm each finalist, unless told otherwise.
const DEFAULT_FIGHTS: u64 = 50_000;
/// With no `--vary` they have only to show that it meets the target, and not which is nearest.
const OWN_CHOICE_FIGHTS: u64 = 10_000;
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
    /// The place of the one encounter of a day that is changed, and that the figures are of.
    pub encounter: Option<usize>,
    pub knobs: Vec<Knob>,
    /// Set if it was given no knobs.
    pub own_choice: Option<OwnChoice>,
    pub candidates: usize,
    /// Combinations that make no scenario, such as those with no one left on a side.
    pub impossible: usize,
    /// All told, before the finalists were confirmed.
    pub search_fights: u64,
    /// The scenario as written.
    pub before: Variant,
    /// The best first. There is at least one.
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
    encounter: Option<usize>,
    /// The same encounter in the scenario to be like, if that is a day too.
    like_encounter: Option<usize>,
    field: Option<Candidates>,
}

impl TuneSetup {
    /// With `knobs`, the combination nearest the target wins. With none, the smallest change that
    /// meets it does.
    pub fn new(
        scenario: Scenario,
        knobs: Vec<Knob>,
        wish: Wish,
        tolerance: f64,
        files: &dyn Files,
    ) -> Result<Self, Error> {
        let field = (!knobs.is_empty()).then(|| Candidates::new(&scenario, knobs, files));
        let field = field.transpose()?;
        Ok(Self { scenario, wish, tolerance, encounter: None, like_encounter: None, field })
    }

    /// Tunes only the encounter of a day that is called `name`, as the party arrives at it.
    pub fn within(mut self, name: &str) -> Result<Self, Error> {
        let at_flag = |problem: Problem| problem.at(&format!("--encounter {name}"), None);
        let at = encounter_called(name, &self.scenario).map_err(at_flag)?;
        self.encounter = Some(at).filter(|_| self.scenario.encounters.len() > 1);
        let encounter = &self.scenario.encounters[at];
        let measure = match &self.wish {
            Wish::Target(target) => Some(target.measure()),
            Wish::Like(other, measure) => {
                if other.encounters.len() > 1 {
                    self.like_encounter = Some(encounter_called(name, other).map_err(at_flag)?);
                }
                measure.clone()
            }
        };
        if let Some(measure) = measure.filter(|it| !it.applies_in(&self.scenario, at)) {
            let problem = format!("{measure} is of someone who is not in {}", encounter.name);
            return Err(at_flag(Problem::new(problem)).into());
        }
        for candidate in self.field.iter().flat_map(|field| &field.candidates) {
            if let Some(other) = changes_others(&self.scenario, candidate, self.encounter) {
                let problem = format!("{} changes {other} too", phrase(&candidate.settings));
                let help = format!(
                    "start the path with `{}.`, or vary a vehicle that only it has",
                    path(&[&encounter.name])
                );
                return Err(at_flag(Problem::new(problem).help(help)).into());
            }
        }
        Ok(self)
    }

    pub fn play(self, sampling: Sampling, watch: &dyn Watch) -> Result<Tune, Error> {
        let Self { scenario, wish, tolerance, encounter, like_encounter, field } = self;
        let usual = if field.is_some() { DEFAULT_FIGHTS } else { OWN_CHOICE_FIGHTS };
        let fights = sampling.fights.or(Some(usual));
        let basis = Basis::new(scenario, Sampling { fights, ..sampling }, 1);
        let confirm = |scenario: &Scenario, measures: &[Measure], only: Option<usize>| {
            watch.expect(basis.fights);
            let contestant = Contestant::new(&Variant::of(scenario.clone()), measures);
            let played = contestant.within(only).play(basis.seed, 0..basis.fights, watch)?;
            match only.filter(|_| played.summary.fights() == 0) {
                Some(at) => Err(never_reached(&scenario.encounters[at].name, basis.fights)),
                None => Ok(played),
            }
        };
        let (target, like) = match wish {
            Wish::Target(target) => (target, None),
            Wish::Like(other, measure) => {
                let played = confirm(&other, measure.as_slice(), like_encounter)?;
                let figure =
                    |measure| Target::Figure { value: played.estimate(&measure).value, measure };
                (measure.map_or(Target::Like(played.summary.clone().into()), figure), Some(played))
            }
        };
        let before = confirm(&basis.scenario, &[target.measure()], encounter)?;
        let mut tune = Tune {
            basis,
            target,
            like,
            tolerance,
            encounter,
            knobs: Vec::new(),
            own_choice: None,
            candidates: 0,
            impossible: 0,
            search_fights: 0,
            before,
            finalists: Vec::new(),
        };
        match field {
            Some(field) => tune.race(field, watch)?,
            None => tune.choose(watch)?,
        }
        Ok(tune)
    }
}

/// The place of the encounter that `typed` names, or numbers from 1.
fn encounter_called(typed: &str, scenario: &Scenario) -> Result<usize, Problem> {
    let names: Vec<String> = scenario.encounters.iter().map(|it| it.name.clone()).collect();
    let by_number = || typed.parse::<usize>().ok()?.checked_sub(1).filter(|&at| at < names.len());
    let by_name = names.iter().position(|name| !name.is_empty() && same(name, typed));
    by_name.or_else(by_number).ok_or_else(|| {
        let help = match names.len() {
            1 => "it is one fight and not a day, so leave out --encounter".into(),
            all if names.contains(&String::new()) => format!("give its number, from 1 to {all}"),
            _ => name_advice(typed, &names),
        };
        Problem::new(format!("{} has no encounter called \"{typed}\"", scenario.name)).help(help)
    })
}

fn never_reached(name: &str, days: u64) -> Error {
    let problem = Problem::new(format!("the party never got as far as \"{name}\" in {days} days"));
    problem.help("tune the encounters before it first").into()
}

/// The name of an encounter besides the `only` one that `variant` changes, if there is one.
fn changes_others<'a>(
    scenario: &'a Scenario,
    variant: &Variant,
    only: Option<usize>,
) -> Option<&'a str> {
    let (only, changed) = (only?, &*variant.scenario);
    let is_changed =
        |&at: &usize| all_that_bears_on(scenario, at) != all_that_bears_on(changed, at);
    let other = (0..scenario.encounters.len()).filter(|&at| at != only).find(is_changed)?;
    Some(&scenario.encounters[other].name)
}

/// What the encounter at that place is played with.
fn all_that_bears_on(scenario: &Scenario, at: usize) -> impl PartialEq {
    let Scenario { party, rules, tactics, play, talents, encounters, .. } = scenario;
    let vehicles: Vec<_> = craft(scenario, &encounters[at]).iter().map(|it| it.vehicle).collect();
    (&encounters[at], vehicles, party, rules, tactics, play, talents)
}

impl Tune {
    fn contestant(&self, variant: &Variant) -> Contestant {
        Contestant::new(variant, &[self.target.measure()]).within(self.encounter)
    }

    /// Races a field, and confirms its finalists on fresh fights.
    fn race(&mut self, field: Candidates, watch: &dyn Watch) -> Result<(), Cancelled> {
        let Basis { seed, fights, .. } = self.basis;
        watch.expect(fights * field.candidates.len().min(race::FINALISTS) as u64);
        let course = Tuning { tune: self, candidates: &field.candidates, watch };
        let (finalists, spent) =
            race::race(&course, field.candidates.len(), fights.div_ceil(2), watch)?;
        let confirm = |finalist: &Contestant| finalist.play(seed, 0..fights, watch);
        self.finalists = finalists.par_iter().map(confirm).collect::<Result<_, _>>()?;
        let miss = |variant: &Variant| self.target.miss(variant).value;
        self.finalists.sort_by(|a, b| miss(a).total_cmp(&miss(b)));
        self.finalists.dedup_by(|a, b| a.scenario == b.scenario);
        (self.candidates, self.impossible) = (field.candidates.len(), field.impossible.len());
        (self.search_fights, self.knobs) = (spent, field.knobs);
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
        self.tune.contestant(&self.candidates[candidate])
    }

    fn play(&self, ready: &Contestant, fights: Range<u64>) -> Result<Variant, Cancelled> {
        let fights = SEARCH_FROM + fights.start..SEARCH_FROM + fights.end;
        ready.play(self.tune.basis.seed, fights, self.watch)
    }

    fn miss(&self, variant: &Variant) -> Estimate {
        self.tune.target.miss(variant)
    }
}

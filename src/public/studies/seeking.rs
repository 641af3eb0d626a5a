//! The studies that look for adversaries to suit a party.

use super::measures;
use crate::diagnostic::{Error, Problem};
use crate::model::{Scenario, limits};
use crate::scenario::{Files, Shelf, read_libraries, stock};
use crate::stats::Difficulty;
use crate::study::build::{self, USUAL_LINEUPS};
use crate::study::rank::{Numbers, is_between_ships};
use crate::study::tune::{DEFAULT_TOLERANCE, Wish};
use crate::study::{BuildSetup, Knob, RankSetup, Target, TuneSetup};
use crate::text::Word;

/// The scenario's party against each profile of a library, in place of its own adversaries. Its
/// variants are the most dangerous first.
#[derive(Clone, Debug)]
#[must_use]
pub struct Rank(Numbers);

impl Default for Rank {
    fn default() -> Self {
        Self(Numbers::USUAL)
    }
}

impl Rank {
    /// One of each profile, with minions in a group of 4.
    pub fn new() -> Self {
        Self::default()
    }

    /// The members of a group of minions, or the starfighters of a squadron.
    pub fn size(self, size: u16) -> Self {
        Self(Numbers { size, ..self.0 })
    }

    /// The copies of each profile, or the groups of it.
    pub fn count(self, count: u16) -> Self {
        Self(Numbers { count, ..self.0 })
    }

    pub(crate) fn setup(&self, scenario: Scenario, files: &dyn Files) -> Result<RankSetup, Error> {
        let Numbers { size, count } = self.0;
        let most = [limits::GROUP_SIZE, limits::COMBATANTS as u16 - 1];
        for ((what, number), most) in [("size", size), ("count", count)].into_iter().zip(most) {
            if !(1..=most).contains(&number) {
                return Err(Problem::new(format!("the {what} must be from 1 to {most}")).into());
            }
        }
        let stock = if is_between_ships(&scenario) { stock::vehicles } else { stock::adversaries };
        RankSetup::new(scenario, library(files)?.unwrap_or_else(|| stock().clone()), self.0)
    }
}

/// A change to the scenario that meets a target. Its variants are the finalists, the best first.
#[derive(Clone, Debug)]
#[must_use]
pub struct Tune {
    goal: Goal,
    pub(crate) vary: Vec<String>,
    pub(crate) encounter: Option<String>,
    tolerance: f64,
}

#[derive(Clone, Debug)]
enum Goal {
    Target(String),
    Like(Box<Scenario>, Option<String>),
}

impl Tune {
    /// Aims at a difficulty, such as `hard`, or at a figure, such as `party_win=0.8`.
    pub fn new(target: &str) -> Self {
        Self::toward(Goal::Target(target.into()))
    }

    /// Aims to be as hard as `other` is for its own party: in one `figure`, or else in danger.
    pub fn like(other: &Scenario, figure: Option<&str>) -> Self {
        Self::toward(Goal::Like(other.clone().into(), figure.map(Into::into)))
    }

    fn toward(goal: Goal) -> Self {
        Self { goal, vary: Vec::new(), encounter: None, tolerance: DEFAULT_TOLERANCE }
    }

    /// Lets a value change, such as `Thugs.size=1..6`. With none, it makes the smallest change to
    /// the adversaries that meets the target.
    pub fn vary(mut self, values: &str) -> Self {
        self.vary.push(values.into());
        self
    }

    /// Changes only this encounter of a day. The variants' figures are then that encounter's.
    pub fn encounter(self, name: &str) -> Self {
        Self { encounter: Some(name.into()), ..self }
    }

    /// How near a figure must come to its target.
    pub fn tolerance(self, tolerance: f64) -> Self {
        Self { tolerance, ..self }
    }

    pub(crate) fn setup(&self, scenario: Scenario, files: &dyn Files) -> Result<TuneSetup, Error> {
        if !(0.0..f64::INFINITY).contains(&self.tolerance) {
            return Err(Problem::new("the tolerance must be a number that is not negative").into());
        }
        let knobs = Knob::parse_each(&self.vary)?;
        let wish = match &self.goal {
            Goal::Target(target) => Wish::Target(Target::parse(target, &scenario)?),
            Goal::Like(other, figure) => {
                measures(figure.as_slice(), other)?;
                Wish::Like(other.clone(), measures(figure.as_slice(), &scenario)?.pop())
            }
        };
        let setup = TuneSetup::new(scenario, knobs, wish, self.tolerance, files)?;
        self.encounter.iter().try_fold(setup, |setup, name| setup.within(name))
    }
}

/// Lineups of one difficulty for the scenario's party, in place of its own adversaries. Its variants
/// are those that were found, the best first. Each is confirmed on at least 2,000 fights.
#[derive(Clone, Debug)]
#[must_use]
pub struct Build(pub(crate) build::Request);

impl Build {
    /// Looks for three lineups.
    pub fn new(target: Difficulty) -> Self {
        Self(build::Request { target, tags: Vec::new(), with: Vec::new(), lineups: USUAL_LINEUPS })
    }

    /// Draws only profiles with this tag, such as `pirate`, and with any that were given before.
    pub fn tag(mut self, word: &str) -> Self {
        self.0.tags.push(word.into());
        self
    }

    /// Puts this profile or vehicle in every lineup.
    pub fn with(mut self, name: &str) -> Self {
        self.0.with.push(name.into());
        self
    }

    /// Looks for so many lineups, from 1 to 10.
    pub fn lineups(mut self, lineups: usize) -> Self {
        self.0.lineups = lineups;
        self
    }

    pub(crate) fn setup(&self, scenario: Scenario, files: &dyn Files) -> Result<BuildSetup, Error> {
        build::target(self.0.target.name())?;
        BuildSetup::new(scenario, library(files)?, self.0.clone())
    }
}

fn library(files: &dyn Files) -> Result<Option<Shelf>, Error> {
    (!files.libraries().is_empty()).then(|| read_libraries(files)).transpose()
}

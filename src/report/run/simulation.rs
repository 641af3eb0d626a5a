//! From a scenario to its report.

use std::ops::Range;

use super::{IfRuthless, Report, Warning};
use crate::diagnostic::{Error, Problem};
use crate::model::{Scenario, Tactics};
use crate::plan::Plan;
use crate::rules::BySide;
use crate::sim::{self, Cancelled, DEFAULT_FIGHTS, DEFAULT_SEED, MOST_FIGHTS, Watch};
use crate::stats::Merge;

const PAIRINGS: [[Tactics; 2]; 4] = {
    use Tactics::{Ruthless, Typical};
    [[Typical, Typical], [Typical, Ruthless], [Ruthless, Typical], [Ruthless, Ruthless]]
};

/// How to play a scenario: by default, a million fights of seed 1.
///
/// The fights are shared among the threads of the current rayon pool. Their number changes
/// nothing in the report.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Simulation {
    pub(crate) seed: u64,
    pub(crate) fights: Option<u64>,
    pub(crate) precision: Option<f64>,
    /// Whether to play it again under each pairing of typical and ruthless tactics.
    pub(crate) pairings: bool,
    /// Whether to make a short second run with ruthless adversaries.
    pub(crate) if_ruthless: bool,
}

impl Default for Simulation {
    fn default() -> Self {
        Self {
            seed: DEFAULT_SEED,
            fights: None,
            precision: None,
            pairings: false,
            if_ruthless: false,
        }
    }
}

impl Simulation {
    /// The default settings.
    pub fn new() -> Self {
        Self::default()
    }

    /// Picks the dice: the same seed gives the same fights.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Plays this many fights; with a precision, no more than this many.
    pub fn fights(self, fights: u64) -> Self {
        Self { fights: Some(fights), ..self }
    }

    /// Stops once the 95% interval of every probability is within ± `precision`.
    pub fn precision(self, precision: f64) -> Self {
        Self { precision: Some(precision), ..self }
    }

    /// Plays the fights.
    ///
    /// # Errors
    ///
    /// If the fights are not from 1 to 10¹², or the precision is not from 0.000001 to 0.5.
    pub fn run(&self, scenario: &Scenario) -> Result<Report, Error> {
        self.check()?;
        Ok(self.watched(scenario, &())?)
    }

    pub(crate) fn check(&self) -> Result<(), Problem> {
        if self.fights.is_some_and(|fights| !(1..=MOST_FIGHTS).contains(&fights)) {
            return Err(Problem::new(format!("the fights must number from 1 to {MOST_FIGHTS}")));
        }
        if self.precision.is_some_and(|precision| !(1e-6..=0.5).contains(&precision)) {
            return Err(Problem::new("the precision must be from 0.000001 to 0.5")
                .help("it is a fraction: 0.002 stops when every chance is within ±0.2%"));
        }
        Ok(())
    }

    /// The fights that were asked for, where `what` is played cannot stop at a precision.
    pub(crate) fn fixed_fights(&self, what: &str) -> Result<Option<u64>, Problem> {
        self.check()?;
        match self.precision {
            Some(_) => {
                Err(Problem::new(format!("{what} takes a number of fights, not a precision")))
            }
            None => Ok(self.fights),
        }
    }

    /// How many fights of a scenario are known beforehand. The watcher is told of any others.
    pub(crate) fn planned(&self) -> u64 {
        if self.precision.is_some() { 0 } else { self.fights.unwrap_or(DEFAULT_FIGHTS) }
    }

    /// Has `play` tally the fights that were asked for, or as many as bring `margin` within the precision.
    pub(crate) fn tally<T: Merge>(
        &self,
        watch: &dyn Watch,
        play: impl Fn(Range<u64>) -> Result<T, Cancelled>,
        margin: impl Fn(&T) -> f64,
    ) -> Result<T, Cancelled> {
        match self.precision {
            None => play(0..self.planned()),
            Some(precision) => {
                let most = self.fights.unwrap_or(MOST_FIGHTS);
                sim::until_precise(precision, most, watch, play, margin)
            }
        }
    }

    pub(crate) fn watched(
        &self,
        scenario: &Scenario,
        watch: &dyn Watch,
    ) -> Result<Report, Cancelled> {
        let plan = Plan::new(scenario);
        let play = |fights| sim::tally(&plan, self.seed, fights, watch);
        let read = |tally: &_| Report::new(scenario, &plan, self.seed, tally);
        let mut report = read(&self.tally(watch, play, |all| read(all).widest_margin())?);
        let reached = report.widest_margin();
        let missed = self.precision.filter(|&asked| reached > asked);
        report.warnings.extend(missed.map(|asked| Warning::Imprecise { asked, reached }));
        if self.pairings {
            add_pairings(&mut report, watch)?;
        } else if self.if_ruthless {
            report.if_ruthless = IfRuthless::after(report.fights(), scenario, self.seed, watch)?;
        }
        Ok(report)
    }
}

fn add_pairings(report: &mut Report, watch: &dyn Watch) -> Result<(), Cancelled> {
    let (fights, own) = (report.fights(), report.scenario.tactics);
    watch.expect(PAIRINGS.iter().filter(|&&tactics| tactics != own.0).map(|_| fights).sum());
    for tactics in PAIRINGS.map(BySide) {
        let summary = if tactics == own {
            report.summary.clone()
        } else {
            let plan = Plan::new(&Scenario { tactics, ..report.scenario.clone() });
            sim::summary(&plan, report.seed, 0..fights, watch)?
        };
        report.pairings.push((tactics, summary));
    }
    Ok(())
}

//! Many versions of a scenario, played on the same dice: the commands of the same names.
//!
//! Each method of a study is that command's flag, and takes what the flag takes.
//!
//! ```
//! use longodds::studies::{Build, Sweep};
//! use longodds::{Difficulty, Figure, Scenario, Simulation};
//!
//! let text = "range = 'medium'\nparty = 'starting'\nadversaries = ['Stormtrooper']";
//! let (scenario, simulation) = (Scenario::from_toml(text)?, Simulation::new().fights(500));
//!
//! let sizes = simulation.study(&Sweep::new("Stormtrooper.size=1..4"), &scenario)?;
//! for variant in sizes.variants() {
//!     let down = variant.figures().estimate(Figure::AnyPcDown);
//!     println!("{}: {:.2} ± {:.2}", variant.label(), down.value, down.margin());
//! }
//!
//! let built = simulation.study(&Build::new(Difficulty::Hard).tag("pirate").lineups(1), &scenario)?;
//! let lineup = &built.variants()[0];
//! assert_eq!(lineup.figures().verdict().difficulty, Difficulty::Hard);
//! println!("{}", lineup.scenario().unwrap().to_toml());
//! # Ok::<(), longodds::Error>(())
//! ```

mod findings;
mod seeking;
mod varying;

pub use findings::{Findings, Variant};
pub use seeking::{Build, Rank, Tune};
pub(crate) use varying::Change;
pub use varying::{Compare, Groups, Matters, Sweep};

use crate::diagnostic::{Error, Problem};
use crate::model::Scenario;
use crate::report::run::Simulation;
use crate::scenario::{Files, NoFiles};
use crate::study::{Measure, Sampling};

/// Any of this module's studies. No other type can be one.
pub trait Study: sealed::Playable {}

impl<S: sealed::Playable> Study for S {}

mod sealed {
    use super::*;

    pub trait Playable {
        fn play(&self, on: Scenario, files: &dyn Files, how: Sampling) -> Result<Findings, Error>;
    }
}

/// Makes studies of types whose `setup` gives something to `play`.
macro_rules! playable {
    ($($study:ty),+) => {$(
        impl sealed::Playable for $study {
            fn play(&self, on: Scenario, files: &dyn Files, how: Sampling) -> Result<Findings, Error> {
                Ok(Findings::of(self.setup(on, files)?.play(how, &())?))
            }
        }
    )+};
}

playable!(Sweep, Compare, Groups, Matters, Rank, Tune, Build);

impl Simulation {
    /// Plays a study. The [`fights`](Self::fights) are those of each variant; without them, the
    /// study picks as many as its command does.
    ///
    /// # Errors
    ///
    /// If the study does not fit the scenario, or this has a [`precision`](Self::precision).
    pub fn study(&self, study: &impl Study, scenario: &Scenario) -> Result<Findings, Error> {
        self.study_with(study, scenario, &NoFiles)
    }

    /// The same, where the study's values may name `files`. If those have
    /// [libraries](Files::libraries), [`Build`] and [`Rank`] draw on them and not on the catalogue.
    ///
    /// # Errors
    ///
    /// As for [`study`](Self::study), or if a file cannot be read.
    pub fn study_with(
        &self,
        study: &impl Study,
        scenario: &Scenario,
        files: &dyn Files,
    ) -> Result<Findings, Error> {
        let sampling = Sampling { seed: self.seed, fights: self.fixed_fights("a study")? };
        study.play(scenario.clone(), files, sampling)
    }
}

/// Reads each figure, once.
fn measures(typed: &[String], scenario: &Scenario) -> Result<Vec<Measure>, Problem> {
    let mut measures = Vec::new();
    for typed in typed {
        let at_flag = |problem: Problem| problem.at(&format!("--figure {typed}"), None);
        let measure = Measure::parse(typed, scenario).map_err(at_flag)?;
        if !measures.contains(&measure) {
            measures.push(measure);
        }
    }
    Ok(measures)
}

//! `longodds tune`.

mod saving;

use std::path::PathBuf;

use super::flags::Loading;
use super::study::Studying;
use super::{ExitStatus, console};
use crate::diagnostic::Error;
use crate::studies::Tune;
use crate::study::tune::{DEFAULT_TOLERANCE, fraction};
use saving::Saving;

const EXAMPLES: &str = "\
Without --vary it makes the smallest change that meets the target: the adversaries' numbers first,
and the leader's profile only if they are not enough. With --vary, the combination nearest the
target wins. The figures are from fresh fights. It exits 1 if the target is out of reach.

Examples:
  longodds tune ambush.toml --target hard --write ambush-hard.toml
  longodds tune ambush.toml --target party_win=0.8 --vary Thugs.size=1..6 --vary Boss.count=1..4
  longodds tune ambush.toml --set party=veteran --like ambush.toml
  longodds tune prison-break.toml --encounter Cells --target hard";

/// Find the lineup that makes a fight as hard as you want it
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The scenario file
    scenario: PathBuf,
    /// A difficulty from simple to formidable, or a figure: party_win=0.8, Boss.down=50%
    #[arg(long, required_unless_present = "like", conflicts_with = "like")]
    target: Option<String>,
    /// Make it as hard as this scenario is for its own party; --set does not change this one
    #[arg(long, value_name = "SCENARIO")]
    like: Option<PathBuf>,
    /// With --like, match this one figure
    #[arg(long, requires = "like", conflicts_with = "target")]
    figure: Option<String>,
    /// A value that may change and what to try: 1..6, 10..30:5, short..long, or a,b,c
    #[arg(long, value_name = "PATH=VALUES")]
    vary: Vec<String>,
    /// In a day, tune only this encounter, as the party arrives at it
    #[arg(long, value_name = "NAME")]
    encounter: Option<String>,
    /// How near a figure must come
    #[arg(long, value_name = "X", default_value_t = DEFAULT_TOLERANCE, value_parser = tolerance)]
    tolerance: f64,
    /// If the target is met, save the tuned scenario here with its comments intact
    #[arg(long, value_name = "FILE")]
    write: Option<PathBuf>,
    #[command(flatten)]
    studying: Studying,
}

pub fn run(args: Args) -> Result<ExitStatus, Error> {
    let Args { scenario: path, studying, .. } = &args;
    let scenario = studying.loading.load(path)?;
    let setup = args.tune()?.setup(scenario, &studying.files())?;
    let saving =
        args.write.as_deref().map(|to| Saving::prepare(path, to, &studying.loading)).transpose()?;
    let done = studying.play(path, |sampling, watch| setup.play(sampling, watch))?;
    let saved = saving.map(|saving| saving.save(&done.study));
    done.show()?;
    saved.transpose()?.iter().for_each(|note| console::note(note));
    Ok(if done.study.is_met() { ExitStatus::Done } else { ExitStatus::NotHeld })
}

impl Args {
    fn tune(&self) -> Result<Tune, Error> {
        let unchanged = Loading { set: Vec::new(), library: self.studying.loading.library.clone() };
        let mut tune = match &self.like {
            Some(like) => Tune::like(&unchanged.load(like)?, self.figure.as_deref()),
            None => Tune::new(self.target.as_deref().unwrap_or_default()),
        };
        (tune.vary, tune.encounter) = (self.vary.clone(), self.encounter.clone());
        Ok(tune.tolerance(self.tolerance))
    }
}

fn tolerance(typed: &str) -> Result<f64, &'static str> {
    fraction(typed).ok_or("use a number that is not negative, such as 0.02 or 2%")
}

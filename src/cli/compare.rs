//! `longodds compare`.

use std::path::PathBuf;

use super::ExitStatus;
use super::flags::Loading;
use super::study::Studying;
use crate::diagnostic::Error;
use crate::model::Scenario;
use crate::studies::{Change, Compare};
use crate::study::PathValue;

const EXAMPLES: &str = "\
Each is set against the first. --set changes them all, unless it is the only thing to compare.

Examples:
  longodds compare before.toml after.toml
  longodds compare ambush.toml --set Dorn.soak=6
  longodds compare ambush.toml --try Kessa.soak=5 --try \"Kessa.soak=4; Kessa.defense=1\"";

/// Play scenarios on the same dice, and say whether they really differ
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The scenario files
    #[arg(required = true, value_name = "SCENARIO")]
    scenarios: Vec<PathBuf>,
    /// The first scenario after this change; join changes that go together with semicolons
    #[arg(long = "try", value_name = "PATH=VALUE")]
    tries: Vec<String>,
    /// A figure to lead with, or one combatant's to add, such as Boss.down_in_round_one
    #[arg(long)]
    figure: Vec<String>,
    #[command(flatten)]
    studying: Studying,
}

pub fn run(args: Args) -> Result<ExitStatus, Error> {
    let (mut scenarios, changes) = args.load()?;
    let mut labels = args.labels(&scenarios);
    let (label, scenario) = (labels.remove(0), scenarios.remove(0));
    let others = labels.into_iter().zip(scenarios).collect();
    let compare = Compare { label: Some(label), others, changes, figures: args.figure.clone() };
    let setup = compare.setup(scenario, &args.studying.files())?;
    args.studying
        .play(&args.scenarios[0], |sampling, watch| setup.play(sampling, watch))?
        .show()?;
    Ok(ExitStatus::Done)
}

impl Args {
    /// The scenarios, and the changes to try on the first.
    fn load(&self) -> Result<(Vec<Scenario>, Vec<Change>), Error> {
        let loading = &self.studying.loading;
        if self.scenarios.len() > 1 || !self.tries.is_empty() || loading.set.is_empty() {
            let tries = self.tries.iter().map(|typed| PathValue::parse_all(typed));
            return Ok((self.load_all(loading)?, tries.collect()));
        }
        let change = loading.set.iter().map(|typed| PathValue::parse(typed)).collect();
        let unchanged = Loading { set: Vec::new(), library: loading.library.clone() };
        Ok((self.load_all(&unchanged)?, vec![change]))
    }

    fn load_all(&self, loading: &Loading) -> Result<Vec<Scenario>, Error> {
        self.scenarios.iter().map(|path| loading.load(path)).collect()
    }

    /// Their names, or their files where names are shared.
    fn labels(&self, scenarios: &[Scenario]) -> Vec<String> {
        let is_shared =
            |name: &str| scenarios.iter().filter(|other| other.name == name).count() > 1;
        let label = |(scenario, path): (&Scenario, &PathBuf)| match is_shared(&scenario.name) {
            true => path.display().to_string(),
            false => scenario.name.clone(),
        };
        scenarios.iter().zip(&self.scenarios).map(label).collect()
    }
}

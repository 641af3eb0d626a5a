//! `longodds compare`.

use std::path::PathBuf;

use super::ExitStatus;
use super::flags::Loading;
use super::study::{Studying, measures, tries};
use crate::diagnostic::{Error, Problem};
use crate::model::Scenario;
use crate::study::setting::phrase;
use crate::study::{CompareSetup, PathValue, Variant};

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
    let mut others: Vec<_> =
        labels.into_iter().zip(scenarios.into_iter().map(Variant::of)).collect();
    for (_, other) in &others {
        measures(&args.figure, &other.scenario)?;
    }
    for settings in changes {
        others
            .push((phrase(&settings), Variant::new(&scenario, settings, &args.studying.files())?));
    }
    let setup =
        CompareSetup { measures: measures(&args.figure, &scenario)?, label, scenario, others };
    args.studying
        .play(&args.scenarios[0], |sampling, watch| setup.play(sampling, watch))?
        .show()?;
    Ok(ExitStatus::Done)
}

impl Args {
    /// The scenarios, and the changes to try on the first.
    fn load(&self) -> Result<(Vec<Scenario>, Vec<Vec<PathValue>>), Error> {
        let loading = &self.studying.loading;
        if self.scenarios.len() > 1 || !self.tries.is_empty() {
            return Ok((self.load_all(loading)?, tries(&self.tries)?));
        }
        if loading.set.is_empty() {
            let problem = Problem::new("there is nothing to compare the scenario with");
            return Err(problem
                .help("give a second one, or a change with --try PATH=VALUE")
                .into());
        }
        let change =
            loading.set.iter().map(|typed| PathValue::parse(typed)).collect::<Result<_, _>>()?;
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

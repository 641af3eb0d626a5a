//! `longodds run`.

use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::files::Disk;
use super::flags::{JsonFlag, Loading, Simulating, fraction};
use super::progress::Progress;
use super::{ExitStatus, console};
use crate::diagnostic::{Error, Problem};
use crate::model::Scenario;
use crate::report::html::{self, FILE as HTML};
use crate::report::run::baseline::Baseline;
use crate::report::run::gate::Gate;
use crate::report::run::{Report, Simulation, files, text};
use crate::report::screen::Screen;
use crate::scenario::Files;
use crate::sim::Watch;
use crate::text::decode::decode;

const JSON: &str = "run.json";

const EXAMPLES: &str = "\
It plays 1,000,000 fights unless told otherwise.

Examples:
  longodds run ambush.toml
  longodds run ambush.toml --set Thugs.size=4 --set range=short
  longodds run *.toml --precision 0.002 --out before
  longodds run *.toml --against before";

/// Play a scenario many times and say how dangerous it is
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// One scenario file, or several
    #[arg(required = true, value_name = "SCENARIO")]
    scenarios: Vec<PathBuf>,
    #[command(flatten)]
    loading: Loading,
    #[command(flatten)]
    simulating: Simulating,
    /// Stop once every probability is known to within this, such as 0.002; --fights is then a limit
    #[arg(long, value_name = "P", value_parser = fraction)]
    precision: Option<f64>,
    /// Also give the verdict under each pairing of typical and ruthless tactics
    #[arg(long)]
    pairings: bool,
    /// Exit 1 if a figure has moved from this earlier output by more than chance explains
    #[arg(long, value_name = "DIR")]
    against: Option<PathBuf>,
    /// Also let a probability move by this much, and a mean by this fraction of itself
    #[arg(long, value_name = "P", value_parser = fraction, requires = "against")]
    tolerance: Option<f64>,
    #[command(flatten)]
    format: JsonFlag,
}

pub fn run(args: Args) -> Result<ExitStatus, Error> {
    let (seed, fights) = (args.simulating.seed(), args.simulating.fights);
    let simulation = Simulation {
        seed,
        fights,
        precision: args.precision,
        pairings: args.pairings,
        if_ruthless: true,
    };
    simulation.check()?;
    let scenarios = args.load()?;
    let baseline = args.against.as_ref().map(|path| args.baseline(path, &scenarios)).transpose()?;
    let (command, stem) = args.default_folder();
    let folder =
        args.simulating.begin(command, stem, &[&files::CSVS[..], &[HTML, JSON]].concat())?;

    let reports = play(&simulation, &scenarios)?;
    let tolerance = args.tolerance.unwrap_or(0.0);
    let gate = baseline.map(|baseline| Gate::new(&baseline, &reports, tolerance)).transpose()?;

    let mut set = files::csvs(&reports);
    set.push((HTML, html::run(&reports)));
    set.push((JSON, files::document(&reports, gate.as_ref())));
    folder.publish(&set)?;
    match set.pop() {
        Some((_, document)) if args.format.json => console::print(&document)?,
        _ => console::show(&args.screen(&reports, gate.as_ref(), folder.path()))?,
    }
    warn(&reports);
    Ok(if gate.is_none_or(|gate| gate.held) { ExitStatus::Done } else { ExitStatus::NotHeld })
}

fn play(simulation: &Simulation, scenarios: &[Scenario]) -> Result<Vec<Report>, Error> {
    let progress = Progress::start();
    progress.expect(simulation.planned().saturating_mul(scenarios.len() as u64));
    let reports = scenarios.par_iter().map(|scenario| simulation.watched(scenario, &progress));
    Ok(reports.collect::<Result<_, _>>()?)
}

fn warn(reports: &[Report]) {
    for report in reports {
        let name =
            if reports.len() > 1 { format!("{}: ", report.scenario.name) } else { "".into() };
        for warning in &report.warnings {
            console::warn(&format!("{name}{warning}"));
        }
    }
}

impl Args {
    /// Results go by name, so scenarios that share one are told apart by their files.
    fn load(&self) -> Result<Vec<Scenario>, Error> {
        let (mut scenarios, mut problems) = (Vec::new(), Vec::new());
        for path in &self.scenarios {
            match self.loading.load(path) {
                Ok(scenario) => scenarios.push(scenario),
                Err(error) => problems.extend_from_slice(error.problems()),
            }
        }
        Error::unless_empty(problems)?;
        let names: Vec<String> = scenarios.iter().map(|scenario| scenario.name.clone()).collect();
        for (n, (scenario, path)) in scenarios.iter_mut().zip(&self.scenarios).enumerate() {
            if self.scenarios[..n].contains(path) {
                return Err(Problem::new(format!("{} is listed twice", path.display())).into());
            }
            if names.iter().filter(|&name| *name == scenario.name).count() > 1 {
                scenario.name = format!("{} ({})", scenario.name, path.display());
            }
        }
        Ok(scenarios)
    }

    /// What names the folder when `--out` does not. A baseline may well be the last run's.
    fn default_folder(&self) -> (&str, &Path) {
        let stem =
            if self.scenarios.len() == 1 { &self.scenarios[0] } else { Path::new("several") };
        (if self.against.is_some() { "against" } else { "run" }, stem)
    }

    fn baseline(&self, path: &Path, scenarios: &[Scenario]) -> Result<Baseline, Error> {
        let file = if path.is_file() { path.into() } else { path.join(files::SUMMARY) };
        let name = file.display().to_string();
        let unreadable = |cause| Problem::new(format!("cannot read the baseline {name}: {cause}"));
        let bytes = Disk::new(&[]).read(&name).map_err(unreadable)?;
        let text = decode(&bytes).map_err(|problem| problem.at(&name, None))?;
        let (command, stem) = self.default_folder();
        let written = self.simulating.out(command, stem).join(files::SUMMARY);
        if super::inputs::is_one_file(&written, &file) {
            let problem = Problem::new(format!("this run would overwrite its baseline, {name}"));
            return Err(problem.help("give --out another folder").into());
        }
        let baseline = Baseline::read(&name, &text)?;
        scenarios.iter().try_for_each(|scenario| baseline.find(&scenario.name).map(drop))?;
        Ok(baseline)
    }

    fn screen(&self, reports: &[Report], gate: Option<&Gate>, folder: &Path) -> Screen {
        let mut screen = Screen::new();
        match reports {
            [report] => text::full(&mut screen, report, |fight| {
                self.loading.replay_command(&self.scenarios[0], self.simulating.seed(), fight)
            }),
            _ => text::overview(&mut screen, reports),
        }
        screen.line(&format!("Charts: {} (and CSV files beside it)", folder.join(HTML).display()));
        if let Some(gate) = gate {
            gate.show(screen.gap());
        }
        screen
    }
}

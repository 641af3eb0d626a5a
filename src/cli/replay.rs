//! `longodds replay`.

use std::path::{Path, PathBuf};

use super::flags::{JsonFlag, Loading, Seed, quoted};
use super::output::Folder;
use super::{ExitStatus, console};
use crate::diagnostic::{Error, Problem};
use crate::model::Scenario;
use crate::plan::{self, Plan};
use crate::report::number::list;
use crate::report::run::Simulation;
use crate::report::screen::Screen;
use crate::scenario::NoFiles;

/// Tell one fight of a run, blow by blow
///
/// Every roll is shown with its dice and symbols, what they bought, and the sum behind each hit.
/// With the same scenario, --set and --seed, fight K is the very fight that `run` counted.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  longodds replay ambush.toml --fight 7\n  longodds replay ambush.toml --fight 7 --until-turn 2 --save midfight.toml"
)]
pub struct Args {
    /// A scenario file
    scenario: PathBuf,
    /// Which fight of the run, counted from 0
    #[arg(long, value_name = "K", default_value_t = 0)]
    fight: u64,
    /// Stop after this many turns, to save the fight as it stands
    #[arg(long, value_name = "N", requires = "save")]
    until_turn: Option<u32>,
    /// Write it there, as a scenario that can be run, replayed and edited
    #[arg(long, value_name = "FILE", requires = "until_turn")]
    save: Option<PathBuf>,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    loading: Loading,
    #[command(flatten)]
    format: JsonFlag,
}

pub fn run(args: Args) -> Result<ExitStatus, Error> {
    let scenario = args.loading.load(&args.scenario)?;
    let unmodelled = scenario.unmodelled();
    if !unmodelled.is_empty() {
        console::warn(&format!("not played: {}", list(&unmodelled)));
    }
    if let Some((turns, file)) = args.until_turn.zip(args.save.as_deref()) {
        return save(&args, &scenario, turns, file);
    }
    let replay = Simulation::new().seed(args.seed.seed).replay(&scenario, args.fight);
    if args.format.json {
        replay.events().iter().try_for_each(|event| console::print(&(event.to_json() + "\n")))?;
    } else {
        console::show(&replay.screen())?;
    }
    Ok(ExitStatus::Done)
}

fn save(args: &Args, scenario: &Scenario, turns: u32, file: &Path) -> Result<ExitStatus, Error> {
    let (seed, fight, shown) = (args.seed.seed, args.fight, file.to_string_lossy());
    let name = file.file_name().and_then(|name| name.to_str());
    let name = name
        .ok_or_else(|| Problem::new(format!("--save needs the name of a file, not \"{shown}\"")))?;
    let refused = |cause| Problem::new(format!("cannot write {shown}: {cause}"));
    let within = file.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let folder = Folder::open(within.into(), &[name]).map_err(refused)?;
    if !is_free_for_a_save(file) {
        let problem = Problem::new(format!("{shown} is already there, and is not a saved fight"));
        return Err(problem.help("choose another name, or delete it first").into());
    }
    let Ok(mut saved) = plan::save_after(scenario, &Plan::new(scenario), (seed, fight), turns)
    else {
        console::warn(&format!(
            "fight {fight} is over by the end of turn {turns}, so nothing was saved"
        ));
        return Ok(ExitStatus::NotHeld);
    };
    saved.description = format!("Fight {fight} of seed {seed}, after turn {turns}.");
    let (text, round) = (saved.to_toml(), saved.now.as_ref().map_or(1, |now| now.round));
    // A fight so large that its file would pass a limit is refused now, and not when it is opened.
    Scenario::load(&shown, text.as_bytes(), &NoFiles)?;
    folder.put(&[(name, text)]).map_err(refused)?;
    if args.format.json {
        console::json_line(
            &serde_json::json!({ "event": "saved", "file": shown, "turns": turns, "round": round }),
        )?;
    } else {
        let mut screen = Screen::new();
        screen.paragraph(&format!(
            "Saved fight {fight} after turn {turns}, in round {round}. For the odds from there:"
        ));
        console::show(screen.paragraph(&format!("longodds run {}", quoted(&shown))))?;
    }
    Ok(ExitStatus::Done)
}

/// Only an earlier save is written over: it can be made again, and someone's own scenario cannot.
fn is_free_for_a_save(file: &Path) -> bool {
    let is_a_save =
        |line: &str| line.starts_with("description = \"Fight ") && line.contains(", after turn ");
    let Some(Ok(bytes)) = file.is_file().then(|| std::fs::read(file)) else { return true };
    bytes.is_empty() || String::from_utf8_lossy(&bytes).lines().any(is_a_save)
}

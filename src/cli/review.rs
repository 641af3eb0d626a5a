//! `longodds review`.

use std::path::PathBuf;

use super::flags::{JsonFlag, Loading, Simulating};
use super::progress::Progress;
use super::{ExitStatus, console};
use crate::diagnostic::Error;
use crate::plan::Plan;
use crate::report::{json, search};
use crate::rules::Side;
use crate::search::REVIEWED_FIGHTS;
use crate::text::Word;

const FILE: &str = "review.json";

/// Say how much chance of winning each side's tactics give away
///
/// Every turn of the first few fights of a run is set against the best way to play it that a search
/// finds. The worst turns are listed with the better play.
#[derive(clap::Args)]
#[command(after_help = "It reviews 60 fights unless told otherwise. Each takes up to a second.

Examples:
  longodds review ambush.toml
  longodds review ambush.toml --set tactics=ruthless --search adversaries")]
pub struct Args {
    /// A scenario file
    scenario: PathBuf,
    /// Have the party or the adversaries play the better way each turn, and say what that gains
    #[arg(long, value_name = "SIDE", value_parser = side)]
    search: Option<Side>,
    #[command(flatten)]
    loading: Loading,
    #[command(flatten)]
    simulating: Simulating,
    #[command(flatten)]
    format: JsonFlag,
}

fn side(typed: &str) -> Result<Side, String> {
    Side::parse(typed).ok_or_else(|| Side::advice(typed))
}

pub fn run(args: Args) -> Result<ExitStatus, Error> {
    let scenario = args.loading.load(&args.scenario)?;
    let folder = args.simulating.begin("review", &args.scenario, &[FILE])?;
    let (seed, fights) =
        (args.simulating.seed(), args.simulating.fights.unwrap_or(REVIEWED_FIGHTS));
    let review =
        crate::search::review(&Plan::new(&scenario), seed, fights, args.search, &Progress::start());
    let save = |fight, turn| {
        let replay = args.loading.replay_command(&args.scenario, seed, fight);
        format!("{replay} --until-turn {turn} --save turn.toml")
    };
    let document = json::document(&search::review_json(&scenario, &review, save));
    folder.publish(&[(FILE, document.clone())])?;
    if args.format.json {
        console::print(&document)?;
    } else {
        console::show(&search::review(&scenario, &review, fights, save))?;
    }
    Ok(ExitStatus::Done)
}

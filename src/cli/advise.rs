//! `longodds advise`.

use std::path::PathBuf;

use super::flags::{JsonFlag, Loading, Simulating};
use super::progress::Progress;
use super::{ExitStatus, console};
use crate::diagnostic::Error;
use crate::plan::Plan;
use crate::report::{json, search};

const FILE: &str = "advise.json";
const FIGHTS: u64 = 10_000;

/// Say how best to play the next turn
///
/// Each sensible way to play it is tried, by playing the rest of the fight out with the scenario's
/// tactics. Give it a fight under way, written by hand or saved by `replay`, or one that has not begun.
#[derive(clap::Args)]
#[command(after_help = "The best ways are each played out 10,000 times unless told otherwise.

Examples:
  longodds advise midfight.toml
  longodds advise ambush.toml --set initiative=adversaries-first")]
pub struct Args {
    /// A scenario file
    scenario: PathBuf,
    /// Take the initiative and the Destiny pool from this fight, where the scenario leaves them to the dice
    #[arg(long, value_name = "K", default_value_t = 0)]
    fight: u64,
    #[command(flatten)]
    loading: Loading,
    #[command(flatten)]
    simulating: Simulating,
    #[command(flatten)]
    format: JsonFlag,
}

pub fn run(args: Args) -> Result<ExitStatus, Error> {
    let scenario = args.loading.load(&args.scenario)?;
    let folder = args.simulating.begin("advise", &args.scenario, &[FILE])?;
    let (start, fights) =
        ((args.simulating.seed(), args.fight), args.simulating.fights.unwrap_or(FIGHTS));
    let advice = crate::search::advise(&Plan::new(&scenario), start, fights, &Progress::start());
    let Ok(advice) = advice else {
        console::warn("the fight is over before anyone has a turn");
        return Ok(ExitStatus::NotHeld);
    };
    let document = json::document(&search::advice_json(&scenario, &advice));
    folder.publish(&[(FILE, document.clone())])?;
    if args.format.json {
        console::print(&document)?;
    } else {
        let is_rolled = scenario.now.as_ref().is_none_or(|now| now.slots.is_empty());
        console::show(&search::advice(
            &scenario,
            &advice,
            is_rolled.then_some(args.fight),
            fights,
        ))?;
    }
    Ok(ExitStatus::Done)
}

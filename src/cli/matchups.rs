//! `longodds matchups`.

use std::path::PathBuf;

use super::flags::{JsonFlag, Loading};
use super::{ExitStatus, console};
use crate::diagnostic::Error;
use crate::plan::Plan;
use crate::report::matchups;

const EXAMPLES: &str = "\
Examples:
  longodds matchups ambush.toml
  longodds matchups ambush.toml --set range=engaged";

/// Give the exact odds of each weapon against each enemy
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A scenario file
    scenario: PathBuf,
    #[command(flatten)]
    loading: Loading,
    #[command(flatten)]
    format: JsonFlag,
}

pub fn run(args: Args) -> Result<ExitStatus, Error> {
    let scenario = args.loading.load(&args.scenario)?;
    let all = crate::game::matchups(&Plan::plain(&scenario).game);
    if args.format.json {
        console::json(&matchups::json(&scenario, &all))?;
        let unmodelled = scenario.unmodelled();
        if !unmodelled.is_empty() {
            console::warn(&format!("not played: {}", unmodelled.join(", ")));
        }
    } else {
        console::show(&matchups::screen(&scenario, &all))?;
    }
    Ok(ExitStatus::Done)
}

//! `longodds replay`.

use std::path::PathBuf;

use super::flags::{Format, Loading, Seed};
use super::{Status, console};
use crate::diagnostic::Error;
use crate::plan::Plan;
use crate::report::number::list;
use crate::report::replay;
use crate::story::{self, Story};

/// Tell one fight of a run, blow by blow
///
/// Every roll is shown with its dice and symbols, what they bought, and the sum behind each hit.
/// With the same scenario, --set and --seed, fight K is the very fight that `run` counted.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  longodds replay ambush.toml --fight 7")]
pub struct Args {
    /// A scenario file
    scenario: PathBuf,
    /// Which fight of the run, counted from 0
    #[arg(long, value_name = "K", default_value_t = 0)]
    fight: u64,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    loading: Loading,
    #[command(flatten)]
    format: Format,
}

pub fn run(args: Args) -> Result<Status, Error> {
    let scenario = args.loading.load(&args.scenario)?;
    let unmodelled = scenario.unmodelled();
    if !unmodelled.is_empty() {
        console::warn(&format!("not played: {}", list(&unmodelled)));
    }
    let (plan, seed) = (Plan::new(&scenario), args.seed.seed);
    if args.format.json {
        story::log(&scenario, &plan, seed, args.fight).iter().try_for_each(console::json_line)?;
    } else {
        let story = Story::new(&scenario, &plan, seed, args.fight);
        console::show(&replay::screen(&scenario.name, &story))?;
    }
    Ok(Status::Done)
}

//! `longodds rank`.

use std::path::{Path, PathBuf};

use super::ExitStatus;
use super::study::Studying;
use crate::diagnostic::Error;
use crate::model::Scenario;
use crate::scenario::{read_party, split_assignment};
use crate::studies::Rank;
use crate::study::rank::Numbers;

const EXAMPLES: &str = "\
Without --library it ranks the built-in adversaries. A scenario also gives its range, ground,
rules and tactics; a party alone starts at medium range. If the scenario is between ships, it
ranks vehicles.

Examples:
  longodds rank starting
  longodds rank ambush.toml --library bestiary/ --size 3 --count 2";

/// Play one party against every profile in a library, and rank them by danger
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A scenario, a party's file, or a stock party: starting, seasoned or veteran
    party: PathBuf,
    /// Members in a group of minions, or starfighters in a squadron
    #[arg(long, value_name = "N", default_value_t = Numbers::USUAL.size)]
    size: u16,
    /// Copies of each profile, or groups of it
    #[arg(long, value_name = "N", default_value_t = Numbers::USUAL.count)]
    count: u16,
    #[command(flatten)]
    studying: Studying,
}

pub fn run(Args { party, size, count, studying }: Args) -> Result<ExitStatus, Error> {
    let scenario = load(&party, &studying)?;
    let setup = Rank::new().size(size).count(count).setup(scenario, &studying.files())?;
    studying.play(&party, |sampling, watch| setup.play(sampling, watch))?.show()?;
    Ok(ExitStatus::Done)
}

/// A whole scenario, or else a party alone.
pub(super) fn load(path: &Path, studying: &Studying) -> Result<Scenario, Error> {
    let (name, files) = (path.to_string_lossy(), studying.files());
    let text = std::fs::metadata(path).is_ok_and(|about| about.is_file());
    let text = if text { files.scenario(&name)? } else { Vec::new() };
    let table =
        crate::text::decode::decode(&text).ok().and_then(|it| it.parse::<toml::Table>().ok());
    let has_foes =
        |key: &String| ["adversaries", "encounters"].iter().any(|it| crate::text::same(it, key));
    if name == "-" || table.is_some_and(|table| table.keys().any(has_foes)) {
        return studying.loading.load(path);
    }
    let mut scenario = read_party(&name, &files)?;
    scenario.name = path.file_stem().unwrap_or_default().to_string_lossy().into();
    // A change is checked with the whole scenario, which needs someone to fight.
    let stand_in = [("adversaries", "[\"Stormtrooper\"]")].map(Ok).into_iter();
    let changes = stand_in.chain(studying.loading.set.iter().map(|typed| split_assignment(typed)));
    scenario.set_all_with(changes.collect::<Result<Vec<_>, _>>()?, &files)?;
    Ok(scenario)
}

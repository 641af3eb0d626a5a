//! `longodds check`.

use std::path::PathBuf;

use serde_json::json;

use super::flags::{JsonFlag, Loading};
use super::{ExitStatus, console};
use crate::diagnostic::Error;
use crate::model::Scenario;
use crate::model::omission::Omission;
use crate::report::caveats::Caveats;
use crate::report::sheet::CsvRow;
use crate::report::{lineup, provenance};
use crate::scenario::Fullness;

/// Find the mistakes in a scenario, and name what in it is not played
#[derive(clap::Args)]
#[command(after_help = "Examples:
  longodds check ambush.toml
  longodds check ambush.toml --resolved > whole.toml")]
pub struct Args {
    /// The scenario file
    scenario: PathBuf,
    /// Print the scenario whole, with all that it takes from the catalogue and other files
    #[arg(long)]
    resolved: bool,
    #[command(flatten)]
    loading: Loading,
    #[command(flatten)]
    format: JsonFlag,
}

pub fn run(args: Args) -> Result<ExitStatus, Error> {
    let scenario = args.loading.load(&args.scenario)?;
    match (args.resolved, args.format.json) {
        (true, true) => console::json(&scenario.tables(Fullness::Minimal)),
        (true, false) => console::print(&scenario.to_toml()),
        (false, true) => console::json(&findings(&scenario)),
        (false, false) => console::show(&lineup::screen(&scenario)),
    }?;
    Ok(ExitStatus::Done)
}

fn findings(scenario: &Scenario) -> CsvRow {
    let omission = |it: &Omission| json!({ "owner": it.owner, "name": it.name, "favours": it.favours(), "meant": it.meant });
    CsvRow::new()
        .with("unmodelled", scenario.unmodelled())
        .with("notes", scenario.notes())
        .and(provenance::standing(&Caveats::of(scenario)))
        .with("not_played", scenario.omissions().iter().map(omission).collect::<Vec<_>>())
}

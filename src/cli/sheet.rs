//! `longodds sheet`.

use std::path::PathBuf;

use super::flags::{JsonFlag, Loading, Simulating};
use super::progress::Progress;
use super::{ExitStatus, console};
use crate::diagnostic::Error;
use crate::report::fight_sheet::FightSheet;
use crate::report::html::fight_sheet::{FILE, document};
use crate::study::Sampling;

const EXAMPLES: &str = "\
It writes sheet.html: open that in a browser and print it. A day gets a page for each encounter.
The odds are from 100,000 fights unless told otherwise.

Examples:
  longodds sheet ambush.toml
  longodds sheet ambush.toml --set Thugs.size=5 --out tonight";

/// Write a page to print and run the fight from
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The scenario file
    scenario: PathBuf,
    #[command(flatten)]
    loading: Loading,
    #[command(flatten)]
    simulating: Simulating,
    #[command(flatten)]
    format: JsonFlag,
}

pub fn run(
    Args { scenario: path, loading, simulating, format }: Args,
) -> Result<ExitStatus, Error> {
    let scenario = loading.load(&path)?;
    let folder = simulating.begin("sheet", &path, &[FILE])?;
    let sampling = Sampling { seed: simulating.seed(), fights: simulating.fights };
    let sheet = FightSheet::play(&scenario, sampling, &Progress::start())?;
    folder.publish(&[(FILE, document(&sheet))])?;
    if format.json {
        sheet.report.warnings().iter().for_each(|warning| console::warn(warning));
        console::print(&sheet.document())?;
    } else {
        console::show(
            sheet.screen().line(&format!("To print: {}", folder.path().join(FILE).display())),
        )?;
    }
    Ok(ExitStatus::Done)
}

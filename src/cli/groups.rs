//! `longodds groups`.

use std::path::PathBuf;

use super::ExitStatus;
use super::study::Studying;
use crate::diagnostic::Error;
use crate::studies::Groups;

const EXAMPLES: &str = "\
It tries each number of groups as even as they can be, and each size with a remainder.

Examples:
  longodds groups ambush.toml
  longodds groups ambush.toml --minions Thugs --total 12 --all";

/// Field one headcount of minions in different ways, and rank them by danger
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The scenario file
    scenario: PathBuf,
    /// The entry to regroup [default: the only minions there are]
    #[arg(long, value_name = "NAME")]
    minions: Option<String>,
    /// How many to field [default: as many as now]
    #[arg(long, value_name = "N")]
    total: Option<u16>,
    /// Try every split, however lopsided
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    studying: Studying,
}

pub fn run(
    Args { scenario: path, minions, total, all, studying }: Args,
) -> Result<ExitStatus, Error> {
    let scenario = studying.loading.load(&path)?;
    let setup = Groups { minions, total, all }.setup(scenario, &studying.files())?;
    studying.play(&path, |sampling, watch| setup.play(sampling, watch))?.show()?;
    Ok(ExitStatus::Done)
}

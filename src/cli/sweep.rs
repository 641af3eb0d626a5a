//! `longodds sweep`.

use std::path::PathBuf;

use super::ExitStatus;
use super::study::Studying;
use crate::diagnostic::Error;
use crate::studies::Sweep;

const EXAMPLES: &str = "\
Each combination plays 200,000 fights unless told otherwise, or fewer in a large grid.

Examples:
  longodds sweep ambush.toml --vary Thugs.size=1..6 --vary Thugs.count=1..3
  longodds sweep ambush.toml --vary range=short..long --vary rules.autofire=all
  longodds sweep ambush.toml --vary Boss.wounds=10..30:5 --figure Boss.down";

/// Play every combination of some values
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The scenario file
    scenario: PathBuf,
    /// A value and what to try: 1..6, 10..30:5, short..long, a,b,c, or all for a rule or tactics
    #[arg(long, required = true, value_name = "PATH=VALUES")]
    vary: Vec<String>,
    /// A figure to show, such as any_pc_down, or one combatant's, such as Boss.down_in_round_one
    #[arg(long)]
    figure: Vec<String>,
    #[command(flatten)]
    studying: Studying,
}

pub fn run(Args { scenario: path, vary, figure, studying }: Args) -> Result<ExitStatus, Error> {
    let scenario = studying.loading.load(&path)?;
    let files = studying.files();
    let setup = Sweep { vary, figures: figure }.setup(scenario, &files)?;
    studying.play(&path, |sampling, watch| setup.play(sampling, watch))?.show()?;
    Ok(ExitStatus::Done)
}

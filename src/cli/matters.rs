//! `longodds matters`.

use std::path::PathBuf;

use super::ExitStatus;
use super::study::Studying;
use crate::diagnostic::Error;
use crate::studies::Matters;

const EXAMPLES: &str = "\
It tries one more minion or group, a point of soak, defence or damage, a rank of Adversary or of a
skill, escorts and a second turn for a nemesis, cover, range, an ambush, and the like.

Examples:
  longodds matters ambush.toml
  longodds matters ambush.toml --only party
  longodds matters ambush.toml --only Boss --figure Boss.down_in_round_one --try Boss.wounds=30";

/// Rank single changes by how much they move the fight
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The scenario file
    scenario: PathBuf,
    /// Change only this: party, adversaries, setting, or an entry or vehicle by name
    #[arg(long, value_name = "NAME")]
    only: Vec<String>,
    /// A change of your own to rank too; join changes that go together with semicolons
    #[arg(long = "try", value_name = "PATH=VALUE")]
    tries: Vec<String>,
    /// What to rank by, such as any_pc_down or Boss.down [default: a figure with room to move]
    #[arg(long)]
    figure: Option<String>,
    #[command(flatten)]
    studying: Studying,
}

pub fn run(args: Args) -> Result<ExitStatus, Error> {
    let Args { scenario: path, only, tries, figure, studying } = args;
    let scenario = studying.loading.load(&path)?;
    let matters = Matters { only, figure, ..Matters::new() };
    let matters = tries.iter().fold(matters, |matters, change| matters.change(change));
    let setup = matters.setup(scenario, &studying.files())?;
    studying.play(&path, |sampling, watch| setup.play(sampling, watch))?.show()?;
    Ok(ExitStatus::Done)
}

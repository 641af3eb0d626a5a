//! `longodds odds`.

use super::flags::JsonFlag;
use super::{ExitStatus, console};
use crate::diagnostic::Error;
use crate::odds::Pool;

const EXAMPLES: &str = "\
Examples:
  longodds odds yygpp
  longodds odds 2y1g2p --upgrade-difficulty 1";

/// Give the exact odds of one roll
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Dice by colour, with or without counts: g Ability, y Proficiency, b Boost, p Difficulty,
    /// r Challenge, k Setback, w Force
    #[arg(required = true)]
    pool: Vec<String>,
    /// Upgrade the good dice this many times
    #[arg(long, value_name = "N", default_value_t = 0)]
    upgrade: u8,
    /// Downgrade them, after any upgrades
    #[arg(long, value_name = "N", default_value_t = 0)]
    downgrade: u8,
    /// Upgrade the difficulty this many times
    #[arg(long, value_name = "N", default_value_t = 0)]
    upgrade_difficulty: u8,
    /// Downgrade it, after any upgrades
    #[arg(long, value_name = "N", default_value_t = 0)]
    downgrade_difficulty: u8,
    #[command(flatten)]
    format: JsonFlag,
}

pub fn run(args: Args) -> Result<ExitStatus, Error> {
    let pool = (args.pool.join(" ").parse::<Pool>()?)
        .upgrade(args.upgrade)
        .upgrade_difficulty(args.upgrade_difficulty)
        .downgrade(args.downgrade)
        .downgrade_difficulty(args.downgrade_difficulty);
    let roll = pool.odds()?.report();
    if args.format.json { console::json(&roll) } else { console::show(&roll.screen()) }?;
    Ok(ExitStatus::Done)
}

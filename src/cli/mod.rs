//! The command line: one file for each command, and what they share.

mod advise;
mod build;
mod catalogue;
mod check;
mod compare;
mod completions;
mod console;
mod files;
mod flags;
mod groups;
mod import;
mod inputs;
mod matchups;
mod matters;
mod new;
mod odds;
mod output;
mod progress;
mod rank;
mod replay;
mod review;
mod run;
mod schema;
mod sheet;
mod study;
mod sweep;
mod tune;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::diagnostic::Error;

const GETTING_STARTED: &str = "\
Examples:
  longodds build starting --target hard    Get lineups for a party
  longodds new ambush.toml                 Start a scenario
  longodds run ambush.toml                 See how dangerous it is
  longodds help run                        Read more about a command

Exit status: 0 done; 1 a check that was asked for did not hold; 2 bad input or usage.";

/// How dangerous is this fight? An encounter simulator for Star Wars: Edge of the Empire and its
/// sister games. An unofficial fan tool.
#[derive(Parser)]
#[command(name = "longodds", version, after_help = GETTING_STARTED, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

/// Each command's help is the doc comment on its `Args`.
#[derive(Subcommand)]
enum Command {
    Build(build::Args),
    Run(run::Args),
    Replay(replay::Args),
    Advise(advise::Args),
    Review(review::Args),
    Sweep(sweep::Args),
    Groups(groups::Args),
    Compare(compare::Args),
    Tune(tune::Args),
    Matters(matters::Args),
    Rank(rank::Args),
    Sheet(sheet::Args),
    Odds(odds::Args),
    Matchups(matchups::Args),
    New(new::Args),
    Check(check::Args),
    Catalogue(catalogue::Args),
    Import(import::Args),
    Schema(schema::Args),
    Completions(completions::Args),
}

/// How a command that had good input ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum ExitStatus {
    Done,
    /// A check that was asked for did not hold: a regression, or a target out of reach.
    NotHeld,
}

impl Command {
    fn run(self) -> Result<ExitStatus, Error> {
        match self {
            Self::Build(args) => build::run(args),
            Self::Run(args) => run::run(args),
            Self::Replay(args) => replay::run(args),
            Self::Advise(args) => advise::run(args),
            Self::Review(args) => review::run(args),
            Self::Sweep(args) => sweep::run(args),
            Self::Groups(args) => groups::run(args),
            Self::Compare(args) => compare::run(args),
            Self::Tune(args) => tune::run(args),
            Self::Matters(args) => matters::run(args),
            Self::Rank(args) => rank::run(args),
            Self::Sheet(args) => sheet::run(args),
            Self::Odds(args) => odds::run(args),
            Self::Matchups(args) => matchups::run(args),
            Self::New(args) => new::run(args),
            Self::Check(args) => check::run(args),
            Self::Catalogue(args) => catalogue::run(args),
            Self::Import(args) => import::run(args),
            Self::Schema(args) => schema::run(args),
            Self::Completions(args) => completions::run(args),
        }
    }
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    match Cli::parse().command.run() {
        Ok(ExitStatus::Done) => ExitCode::SUCCESS,
        Ok(ExitStatus::NotHeld) => ExitCode::from(1),
        Err(error) => {
            console::error(&error);
            ExitCode::from(2)
        }
    }
}

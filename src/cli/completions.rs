//! `longodds completions`.

use clap::CommandFactory;
use clap_complete::Shell;

use super::flags::JsonFlag;
use super::{Cli, ExitStatus, console};
use crate::diagnostic::Error;

const EXAMPLES: &str = "\
Examples:
  longodds completions bash > ~/.local/share/bash-completion/completions/longodds
  longodds completions fish > ~/.config/fish/completions/longodds.fish";

/// Print a script that lets a shell complete commands and options
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The shell that it is for
    #[arg(ignore_case = true)]
    shell: Shell,
    #[command(flatten)]
    format: JsonFlag,
}

pub fn run(args: Args) -> Result<ExitStatus, Error> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "longodds", &mut script);
    let script = String::from_utf8_lossy(&script);
    if args.format.json {
        console::json(&serde_json::json!({ "shell": args.shell.to_string(), "script": script }))?;
    } else {
        console::print(&script)?;
    }
    Ok(ExitStatus::Done)
}

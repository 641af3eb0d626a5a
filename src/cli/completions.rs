//! `longodds completions`.

use super::Status;
use super::flags::Format;
use crate::diagnostic::{Error, Problem};

/// To be written
#[derive(clap::Args)]
#[command(after_help = "Example:\n  longodds completions")]
pub struct Args {
    #[command(flatten)]
    format: Format,
}

pub fn run(_args: Args) -> Result<Status, Error> {
    Err(Problem::new("`completions` is not written yet").into())
}

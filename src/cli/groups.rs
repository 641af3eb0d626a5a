//! `longodds groups`.

use super::Status;
use super::flags::Format;
use crate::diagnostic::{Error, Problem};

/// To be written
#[derive(clap::Args)]
#[command(after_help = "Example:\n  longodds groups")]
pub struct Args {
    #[command(flatten)]
    format: Format,
}

pub fn run(_args: Args) -> Result<Status, Error> {
    Err(Problem::new("`groups` is not written yet").into())
}

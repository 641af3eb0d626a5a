//! `longodds schema`.

use super::flags::JsonFlag;
use super::{ExitStatus, console};
use crate::diagnostic::Error;

/// Print the JSON Schema of scenarios, so that an editor can complete and check them
#[derive(clap::Args)]
#[command(after_help = "Example:
  longodds schema > scenario.schema.json

Then start a scenario with the line: #:schema ./scenario.schema.json")]
pub struct Args {
    // The schema is JSON either way.
    #[command(flatten)]
    _format: JsonFlag,
}

pub fn run(_: Args) -> Result<ExitStatus, Error> {
    console::json(&crate::scenario::schema())?;
    Ok(ExitStatus::Done)
}

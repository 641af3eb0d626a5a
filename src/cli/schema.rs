//! `longodds schema`.

use super::flags::Format;
use super::{Status, console};
use crate::diagnostic::Error;

/// Print the JSON Schema of scenarios, so that an editor can complete and check them
#[derive(clap::Args)]
#[command(after_help = "Example:
  longodds schema > scenario.schema.json

Then start a scenario with the line: #:schema ./scenario.schema.json")]
pub struct Args {
    // The schema is JSON either way.
    #[command(flatten)]
    _format: Format,
}

pub fn run(_: Args) -> Result<Status, Error> {
    console::json(&crate::scenario::schema())?;
    Ok(Status::Done)
}

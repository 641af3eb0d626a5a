//! Standard output and standard error. Nothing else in the program writes to either.

use std::io::{self, ErrorKind, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use serde::Serialize;

use super::progress;
use crate::diagnostic::{Error, Problem};
use crate::report::json;
use crate::report::printable::printable;
use crate::report::screen::Screen;

static PIPE_CLOSED: AtomicBool = AtomicBool::new(false);

/// Prints plain text, ending it with a new line if it has none.
pub fn print(text: &str) -> Result<(), Error> {
    let text = printable(text);
    let end = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
    write(io::stdout().lock(), &format!("{text}{end}"))
}

/// Prints a screen, in colour on a terminal unless `NO_COLOR` is set.
pub fn show(screen: &Screen) -> Result<(), Error> {
    write(anstream::stdout().lock(), screen.styled())
}

/// Prints one JSON document.
pub fn json(value: &impl Serialize) -> Result<(), Error> {
    print(&json::document(value))
}

/// Prints JSON on one line.
pub fn json_line(value: &impl Serialize) -> Result<(), Error> {
    print(&json::line(value))
}

/// A reader that has seen enough is no fault of the command's, whose status stands.
fn write(mut to: impl Write, text: &str) -> Result<(), Error> {
    if PIPE_CLOSED.load(Ordering::Relaxed) {
        return Ok(());
    }
    match to.write_all(text.as_bytes()).and_then(|()| to.flush()) {
        Ok(()) => Ok(()),
        Err(cause) if cause.kind() == ErrorKind::BrokenPipe => {
            PIPE_CLOSED.store(true, Ordering::Relaxed);
            note("standard output was closed, so the rest is not printed");
            Ok(())
        }
        Err(cause) => Err(Problem::new(format!("cannot print the result: {cause}")).into()),
    }
}

/// Says something on standard error that is no part of the result.
pub fn note(text: &str) {
    to_stderr(&format!("note: {text}"));
}

pub fn warn(text: &str) {
    to_stderr(&format!("warning: {text}"));
}

pub fn error(error: &Error) {
    to_stderr(&error.to_string());
}

fn to_stderr(text: &str) {
    // With standard error gone there is nowhere left to complain.
    progress::aside(|| _ = writeln!(io::stderr(), "{}", printable(text.trim_end())));
}

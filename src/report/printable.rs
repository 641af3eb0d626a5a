//! Users' text, made safe for a terminal.

use crate::diagnostic::is_unprintable;

/// `text` with nothing left that a terminal would obey, besides new lines and tabs.
pub fn printable(text: &str) -> String {
    text.replace("\r\n", "\n").replace(|c| is_unprintable(c) && c != '\n' && c != '\t', "\u{fffd}")
}

/// `text` made printable, on one line.
pub fn one_line(text: &str) -> String {
    printable(text).replace(['\n', '\t'], " ")
}

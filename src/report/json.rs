//! JSON that is safe to print.

use serde::Serialize;

use crate::diagnostic::is_unprintable;

/// One indented document, ending in a new line.
pub fn document(value: &impl Serialize) -> String {
    escaped(serde_json::to_string_pretty(value)) + "\n"
}

/// One line, without its ending.
pub fn line(value: &impl Serialize) -> String {
    escaped(serde_json::to_string(value))
}

/// serde_json leaves some characters as they are that a terminal would obey.
fn escaped(json: serde_json::Result<String>) -> String {
    let json = json.expect("results have only text for keys");
    let needs_escape = |c| c != '\n' && is_unprintable(c);
    if !json.contains(needs_escape) {
        return json;
    }
    let mut safe = String::with_capacity(json.len());
    for c in json.chars() {
        if needs_escape(c) {
            safe += &format!("\\u{:04x}", u32::from(c));
        } else {
            safe.push(c);
        }
    }
    safe
}

//! JSON as one value, a list or a record a line, saving what can be saved of a damaged file.

use serde_json::Value;

use super::{NESTING_LIMIT, on_line, too_deep};
use crate::diagnostic::Problem;

/// Past this many damaged records a file is given up.
const DAMAGE_LIMIT: usize = 100;

/// Whether `text` opens as JSON does, and not as "[Minion] Thug".
pub fn begins(text: &str) -> bool {
    let mut marks = text.chars().filter(|c| !c.is_whitespace());
    match marks.next() {
        Some('[') => matches!(marks.next(), None | Some('{' | '[' | ']' | '"')),
        first => first == Some('{'),
    }
}

pub fn parse(text: &str) -> Result<(Vec<Value>, Vec<Problem>), Problem> {
    // A pack's lines are balanced one by one, so that a line cut short spoils only itself.
    let is_pack = text.lines().filter(|line| line.starts_with("{\"")).nth(1).is_some();
    let is_pack = is_pack && text.trim_start().starts_with('{');
    let mut depth = 0_usize;
    for (_, byte) in structure(text) {
        match byte {
            b'{' | b'[' => depth += 1,
            b'\n' if is_pack => depth = 0,
            b'\n' => {}
            _ => depth = depth.saturating_sub(1),
        }
        if depth > NESTING_LIMIT {
            return Err(too_deep());
        }
    }
    let whole = match value(text, 1) {
        Ok(value) => return Ok((members(value), Vec::new())),
        Err(problem) => problem,
    };
    let lines = || (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()).collect();
    let (mut values, mut damaged) = (Vec::new(), Vec::new());
    for (line, piece) in if is_pack { lines() } else { objects(text) } {
        match value(piece, line) {
            Ok(value) => values.push(value),
            Err(_) if damaged.len() == DAMAGE_LIMIT => return Err(whole),
            Err(problem) => damaged.push(problem),
        }
    }
    // Between the records of a list, the fault may be that the rest of the file is gone.
    let in_list = text.trim_start().starts_with('[');
    if values.is_empty() || (damaged.is_empty() && in_list) {
        damaged = vec![whole];
    }
    Ok((values, damaged))
}

/// Parses `text`, which starts on `line`. Editing may have left a last comma or curled quotes.
fn value(text: &str, line: usize) -> Result<Value, Problem> {
    serde_json::from_str(text).or_else(|error| {
        let mended = |text: &str| serde_json::from_str(&without_last_commas(text)).ok();
        mended(text).or_else(|| mended(&text.replace(['“', '”'], "\""))).ok_or_else(|| {
            let cause = error.to_string();
            let cause = cause.split(" at line ").next().unwrap_or(&cause);
            let cause = if error.is_eof() { "it ends too soon" } else { cause };
            let problem = Problem::new(format!("the JSON is damaged: {cause}"));
            on_line(
                problem.help("export it again, or mend it there"),
                line + error.line().max(1) - 1,
            )
        })
    })
}

fn without_last_commas(text: &str) -> String {
    let (mut kept, mut start) = (String::with_capacity(text.len()), 0);
    for (at, _) in structure(text).filter(|(_, byte)| matches!(byte, b'}' | b']')) {
        let before = text[start..at].trim_end();
        kept.push_str(before.strip_suffix(',').unwrap_or(before));
        start = at;
    }
    kept + &text[start..]
}

/// The members of a list, even one that is wrapped in an object of its own.
fn members(value: Value) -> Vec<Value> {
    match value {
        Value::Array(values) => values,
        Value::Object(fields) if fields.len() == 1 && !fields.contains_key("adversary") => {
            fields.into_iter().flat_map(|(_, inner)| members(inner)).collect()
        }
        lone => vec![lone],
    }
}

/// About how many values `text` holds: each follows a comma or an opening bracket.
pub fn values(text: &str) -> usize {
    marks(text, b",[{").count()
}

/// The brackets and line ends.
fn structure(text: &str) -> impl Iterator<Item = (usize, u8)> {
    marks(text, b"{}[]\n")
}

/// The `wanted` bytes that are outside strings. No string runs past its line.
fn marks(text: &str, wanted: &[u8]) -> impl Iterator<Item = (usize, u8)> {
    let (mut in_string, mut escaped) = (false, false);
    text.bytes().enumerate().filter(move |&(_, byte)| {
        let was_escaped = std::mem::take(&mut escaped);
        match byte {
            b'\n' => in_string = false,
            b'\\' => escaped = !was_escaped,
            b'"' if !was_escaped => in_string = !in_string,
            _ => {}
        }
        !in_string && wanted.contains(&byte)
    })
}

/// The outermost objects, each with its first line. The last may be unfinished.
fn objects(text: &str) -> Vec<(usize, &str)> {
    let mut found = Vec::new();
    let (mut line, mut depth, mut start) = (1, 0_usize, (1, 0));
    for (at, byte) in structure(text) {
        match (byte, depth) {
            (b'\n', _) => line += 1,
            (b'{', 0) => (start, depth) = ((line, at), 1),
            (b'{', _) => depth += 1,
            (b'}', 1) => {
                found.push((start.0, &text[start.1..=at]));
                depth = 0;
            }
            (b'}', 2..) => depth -= 1,
            _ => {}
        }
    }
    if depth > 0 {
        found.push((start.0, &text[start.1..]));
    }
    found
}

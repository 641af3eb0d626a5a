//! JSON as one value, a list, or a pack with a record on each line.

use serde_json::Value;

use super::{NESTING_LIMIT, on_line, too_deep};
use crate::diagnostic::Problem;

/// Past this many damaged lines a pack is given up.
const DAMAGE_LIMIT: usize = 100;

/// Whether `text` opens as JSON does, and not as "[Minion] Thug".
pub fn begins(text: &str) -> bool {
    let mut marks = text.chars().filter(|c| !c.is_whitespace());
    match marks.next() {
        Some('[') => matches!(marks.next(), None | Some('{' | '[' | ']' | '"')),
        first => first == Some('{'),
    }
}

/// The records, and a problem for each line of a pack that is damaged.
pub fn parse(text: &str) -> Result<(Vec<Value>, Vec<Problem>), Problem> {
    let is_pack = text.trim_start().starts_with('{')
        && text.lines().filter(|line| line.starts_with("{\"")).nth(1).is_some();
    let whole = match read(text, 1) {
        Ok(values) if values.len() == 1 => {
            return Ok((values.into_iter().flat_map(members).collect(), Vec::new()));
        }
        Ok(values) => return Ok((values, Vec::new())),
        Err(problem) if is_pack => problem,
        Err(problem) => return Err(problem),
    };
    // Foundry adds a line at a time, so one that is cut short spoils only itself.
    let (mut values, mut damaged) = (Vec::new(), Vec::new());
    for (number, line) in (1..).zip(text.lines()) {
        match read(line, number) {
            Ok(more) => values.extend(more),
            Err(_) if damaged.len() == DAMAGE_LIMIT => return Err(whole),
            Err(problem) => damaged.push(problem),
        }
    }
    Ok((values, damaged))
}

/// The values in `text`, which starts on `line`. Editing may have left comments or last commas.
fn read(text: &str, line: usize) -> Result<Vec<Value>, Problem> {
    let read =
        serde_json_lenient::Deserializer::from_str(text).into_iter().collect::<Result<Vec<_>, _>>();
    let values = read.map_err(|error| {
        let cause = error.to_string();
        let cause = match cause.split(" at line ").next().unwrap_or(&cause) {
            "recursion limit exceeded" => return too_deep(),
            _ if error.is_eof() => "it ends too soon",
            cause => cause,
        };
        let problem = Problem::new(format!("the JSON is damaged: {cause}"));
        on_line(problem.help("export it again, or mend it there"), line + error.line().max(1) - 1)
    })?;
    if values.iter().any(|value| depth(value) > NESTING_LIMIT) {
        Err(too_deep())
    } else {
        Ok(values)
    }
}

fn depth(value: &Value) -> usize {
    match value {
        Value::Array(values) => 1 + values.iter().map(depth).max().unwrap_or(0),
        Value::Object(fields) => 1 + fields.values().map(depth).max().unwrap_or(0),
        _ => 0,
    }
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

/// About how many values `text` holds: each follows a comma or an opening bracket, as words in a
/// string may too.
pub fn values(text: &str) -> usize {
    let is_word = |after: &str| {
        after.starts_with(char::is_alphabetic)
            && !["true", "false", "null"].iter().any(|it| after.starts_with(it))
    };
    text.split([',', '[', '{']).skip(1).filter(|after| !is_word(after.trim_start())).count()
}

//! A file's syntax: JSON, XML or plain text, before anything is known of its meaning.

mod json;
mod node;
mod xml;

pub use node::{Marks, SourceNode, Treatment};

use serde_json::Value;

use crate::diagnostic::Problem;
use crate::text::decode::decode;

/// The deepest that JSON or XML may nest. The deepest real files reach about 15.
pub const NESTING_LIMIT: usize = 100;

/// Values, tags, cells or words in one file. Each takes far more room once read than as written.
/// Real files have one in about 22 bytes, so they meet the limit on size first.
const PART_LIMIT: usize = 2_000_000;

#[derive(Debug)]
pub enum Source {
    /// The members of a list, the lines of a pack, or one lone value.
    Json(Vec<Value>),
    /// The root element's name, and its content in the shape that JSON would give it.
    Xml(String, Value),
    Text(String),
}

impl Source {
    /// The records of a JSON file; none for any other.
    pub fn records(&self) -> impl Iterator<Item = SourceNode<'_>> {
        let values = if let Self::Json(values) = self { &values[..] } else { &[] };
        values.iter().map(SourceNode::new)
    }

    /// The text of a plain file; empty for any other.
    pub fn text(&self) -> &str {
        if let Self::Text(text) = self { text } else { "" }
    }
}

/// The file's content, and a problem for each record in it that is too damaged to parse.
pub fn parse(bytes: &[u8]) -> Result<(Source, Vec<Problem>), Problem> {
    let text = decode(bytes)?;
    let code = without_framing(&text);
    if json::begins(&code) {
        check_parts(json::values(&code), "values")?;
        json::parse(&code).map(|(values, damaged)| (Source::Json(values), damaged))
    } else if code.trim_start().starts_with('<') {
        check_parts(code.matches('<').count(), "tags")?;
        xml::parse(&code).map(|(root, content)| (Source::Xml(root, content), Vec::new()))
    } else {
        let cells = text.bytes().filter(|byte| b",;|\t\n".contains(byte)).count();
        check_parts(cells.max(text.split_whitespace().count()), "cells, lines or words")?;
        Ok((Source::Text(text), Vec::new()))
    }
}

/// `text` without comments above it or Markdown's fence around it. Its lines keep their numbers.
fn without_framing(text: &str) -> String {
    let frames = |line: &&str| {
        line.trim().is_empty() || ["```", "//", "#"].iter().any(|mark| line.starts_with(mark))
    };
    let above = text.split_inclusive('\n').take_while(frames);
    let (lines, bytes) = above.fold((0, 0), |(lines, bytes), line| (lines + 1, bytes + line.len()));
    "\n".repeat(lines) + text[bytes..].trim_end().trim_end_matches("```")
}

fn check_parts(count: usize, what: &str) -> Result<(), Problem> {
    if count <= PART_LIMIT {
        return Ok(());
    }
    let message = format!("the file holds more than the limit of {PART_LIMIT} {what}");
    Err(Problem::new(message).help("split it into smaller files"))
}

fn on_line(mut problem: Problem, line: usize) -> Problem {
    problem.line = Some(line);
    problem
}

fn too_deep() -> Problem {
    Problem::new(format!("the file nests deeper than the limit of {NESTING_LIMIT} levels"))
}

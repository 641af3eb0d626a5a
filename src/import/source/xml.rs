//! XML in the shape of JSON, so that one reader serves OggDude and the programs that follow it.

use std::collections::HashSet;

use serde_json::map::Entry;
use serde_json::{Map, Value};

use super::{NESTING_LIMIT, on_line, too_deep};
use crate::diagnostic::Problem;

/// The parser searches them all at each element that adds one. OggDude's files have two.
const NAMESPACE_LIMIT: usize = 20;

/// The root element's name and content.
pub fn parse(text: &str) -> Result<(String, Value), Problem> {
    let body = text.trim_start();
    let skipped = text[..text.len() - body.len()].matches('\n').count();
    let opening = body.get(..15).unwrap_or(body).to_lowercase();
    if opening.starts_with("<!doctype html") || opening.starts_with("<html") {
        return Ok(("html".into(), Value::Null));
    }
    check_depth(body)?;
    check_namespaces(body)?;
    let document = roxmltree::Document::parse(body).map_err(|error| match error {
        roxmltree::Error::DtdDetected => Problem::new(
            "the XML has a DOCTYPE, which is refused: its entities could expand without end",
        )
        .help("remove the <!DOCTYPE ...> part; OggDude's generator never writes one"),
        roxmltree::Error::UnclosedRootNode | roxmltree::Error::UnexpectedEndOfStream => {
            Problem::new("the XML is damaged: it ends too soon").help("export it again")
        }
        _ => {
            let problem = Problem::new(format!("the XML is damaged: {error}"));
            on_line(problem, skipped + error.pos().row as usize)
        }
    })?;
    let root = document.root_element();
    Ok((root.tag_name().name().into(), content(root, 1)?))
}

/// A quick count of tags, so that a file past the limit is not parsed at all.
fn check_depth(text: &str) -> Result<(), Problem> {
    let mut depth = 0_usize;
    for piece in text.split('<').skip(1) {
        let tag = piece.split('>').next().unwrap_or(piece);
        if tag.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if !tag.starts_with(['?', '!']) && !tag.ends_with('/') {
            depth += 1;
        }
        if depth > NESTING_LIMIT {
            return Err(too_deep());
        }
    }
    Ok(())
}

fn check_namespaces(text: &str) -> Result<(), Problem> {
    let mut prefixes = HashSet::new();
    for declared in text.split("xmlns:").skip(1) {
        prefixes.insert(declared.split('=').next());
        if prefixes.len() > NAMESPACE_LIMIT {
            let message =
                format!("the XML has more than the limit of {NAMESPACE_LIMIT} namespaces");
            return Err(Problem::new(message));
        }
    }
    Ok(())
}

/// An element's text, or its children by name, with those that repeat in a list.
fn content(element: roxmltree::Node, depth: usize) -> Result<Value, Problem> {
    if depth > NESTING_LIMIT {
        return Err(too_deep());
    }
    let mut fields = Map::new();
    let children = element.children().filter(roxmltree::Node::is_element);
    for child in children.filter(|child| !child.has_tag_name("Portrait")) {
        let value = content(child, depth + 1)?;
        match fields.entry(child.tag_name().name()) {
            Entry::Vacant(place) => {
                place.insert(value);
            }
            Entry::Occupied(mut place) => match place.get_mut() {
                Value::Array(earlier) => earlier.push(value),
                first => *first = Value::Array(vec![first.take(), value]),
            },
        }
    }
    if !fields.is_empty() {
        return Ok(Value::Object(fields));
    }
    let texts = element.children().filter(roxmltree::Node::is_text).filter_map(|node| node.text());
    Ok(texts.collect::<String>().trim().into())
}

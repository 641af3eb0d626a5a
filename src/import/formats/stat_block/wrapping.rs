//! The entries of a list, from lines that a page may have wrapped.

use super::headings::Heading;
use super::lines::{TextLine, open_brackets};
use super::typed::LineStyle;
use super::{equipment, lists};
use crate::import::log::Log;
use crate::import::prose;
use crate::import::record::NoteKind;

/// The running heads and feet of the books' pages.
const FOOTERS: [&str; 6] = [
    "edge of the empire",
    "age of rebellion",
    "force and destiny",
    "adversaries",
    "chapter",
    "genesys",
];

/// A line at least this long may have been wrapped by a page's column.
const COLUMN: usize = 35;

/// The entries in a section's text, each with its lines: those that were wrapped are joined, and
/// footers left out.
pub fn entries<'a>(
    section: &'a [TextLine],
    heading: Heading,
    log: &mut Log,
) -> Vec<(Vec<&'a TextLine>, String)> {
    let mut entries: Vec<(Vec<&TextLine>, String)> = Vec::new();
    let mut previous = "";
    for (line, text) in section.iter().filter_map(|line| Some((line, line.text()?))) {
        if is_footer(text, previous, heading) {
            let note = format!("\"{}\", taken for a page's footer", prose::shorten(text));
            log.harmless(NoteKind::Dropped, note);
            continue;
        }
        let joint = entries.last().and_then(|(_, entry)| joint(entry, previous, line, heading));
        match entries.last_mut().zip(joint) {
            Some(((lines, entry), joint)) => {
                // "Dam-age" is one word, and "Slow-Firing" keeps its hyphen.
                entry.truncate(
                    entry.len()
                        - usize::from(joint.is_empty() && text.starts_with(char::is_lowercase)),
                );
                *entry += &format!("{joint}{text}");
                lines.push(line);
            }
            None => entries.push((vec![line], text.into())),
        }
        previous = text;
    }
    entries
}

/// What joins `line` to `entry`, whose last line was `previous`, if it goes on with it.
fn joint(entry: &str, previous: &str, line: &TextLine, heading: Heading) -> Option<&'static str> {
    let text = line.text()?;
    let is_open = entry.ends_with([',', ';', ':']) || open_brackets(entry) > 0;
    let is_new = match heading {
        Heading::Talents | Heading::ForcePowers => lists::opens_with_talent(text),
        _ => heading.is_kit() && equipment::is_whole_entry(text),
    };
    if is_broken_word(entry) {
        Some("")
    } else if heading.is_kit() && !is_open && !is_new && equipment::goes_on(entry, text) {
        Some("; ")
    } else if matches!(line.style, LineStyle::Bulleted | LineStyle::Heading(_))
        || !is_open && (is_new || heading.is_kit() && equipment::ends_weapon(entry, text))
    {
        None
    } else {
        continues(entry, previous, text).then_some(" ")
    }
}

fn is_broken_word(text: &str) -> bool {
    text.strip_suffix('-').is_some_and(|word| word.ends_with(char::is_alphabetic))
}

fn is_footer(line: &str, previous: &str, heading: Heading) -> bool {
    let is_awaited = previous.to_lowercase().trim_end_matches(':').ends_with("damage")
        || heading.is_kit()
            && prose::mentions(previous, &["stimpa"])
            && !previous.contains([',', '.']);
    let page_number = prose::is_digits(line) && line.len() > 1 && !is_awaited;
    page_number
        || (!line.contains(char::is_lowercase)
            && !line.contains(';')
            && prose::mentions(line, &FOOTERS))
}

/// Whether `line` goes on with `entry`, whose last line was `previous`.
fn continues(entry: &str, previous: &str, line: &str) -> bool {
    let labelled = prose::find_outside(line, &[':']).is_some() && open_brackets(line) >= 0;
    if entry.ends_with([',', ';', ':']) || ends_an_entry(line) {
        return true;
    }
    if open_brackets(entry) > 0 {
        return !(labelled && previous.ends_with('.'));
    }
    if labelled || previous.ends_with(['.', ')']) {
        return false;
    }
    if line.starts_with(char::is_lowercase) {
        return previous.len() >= COLUMN / 2 || previous.contains(':');
    }
    let ranked = previous.ends_with(|c: char| c.is_ascii_digit());
    previous.len() >= COLUMN && !(ranked && line.starts_with(char::is_uppercase))
}

/// Whether a line opens with a bracket or a rank, which belong to the name before them.
fn ends_an_entry(line: &str) -> bool {
    let rest = line.trim_start_matches(|c: char| c.is_ascii_digit()).trim_start();
    rest.starts_with(['(', '[', ',', '.', ';']) || rest.is_empty()
}

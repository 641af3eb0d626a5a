//! Pasted text as tidy lines, each with one part to play, and wrapped lines joined again.

use super::labels;
use crate::import::log::Log;
use crate::import::prose;
use crate::rules::Kind;
use crate::text::Word;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heading {
    Skills,
    GroupSkills,
    Talents,
    ForcePowers,
    Spells,
    Equipment,
    Weapons,
    Other,
}

/// Longer headings come before those that they begin or end with.
const HEADINGS: [(&str, Heading); 24] = [
    ("skills (group only)", Heading::GroupSkills),
    ("skills [group only]", Heading::GroupSkills),
    ("skills (group)", Heading::GroupSkills),
    ("group skills", Heading::GroupSkills),
    ("skills", Heading::Skills),
    ("talents and abilities", Heading::Talents),
    ("talents & abilities", Heading::Talents),
    ("talents/abilities", Heading::Talents),
    ("talents", Heading::Talents),
    ("special abilities", Heading::Talents),
    ("abilities", Heading::Talents),
    ("additional rules", Heading::Talents),
    ("force powers", Heading::ForcePowers),
    ("spells", Heading::Spells),
    ("equipment", Heading::Equipment),
    ("gear", Heading::Equipment),
    ("weapons", Heading::Weapons),
    ("weapon", Heading::Weapons),
    ("attacks", Heading::Weapons),
    ("motivations", Heading::Other),
    ("motivation", Heading::Other),
    ("description", Heading::Other),
    ("tactics", Heading::Other),
    ("notes", Heading::Other),
];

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

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Line {
    /// A kind, with the name if that is on the same line.
    Title {
        name: String,
        kind: String,
    },
    Heading(Heading),
    Text(String),
}

/// Each line that is not blank, with its number. One that has several parts becomes several.
pub fn read(text: &str) -> Vec<(usize, Line)> {
    let mut lines = Vec::new();
    for (number, line) in (1..).zip(text.lines()) {
        let line = plain(line);
        let mut push = |line| lines.push((number, line));
        let mut rest = line.as_str();
        while !rest.is_empty() {
            let (before, heading, after) = next_heading(rest);
            opening(before.trim(), &mut push);
            heading.into_iter().for_each(|heading| push(Line::Heading(heading)));
            rest = after.trim_start();
        }
    }
    lines
}

/// Without the marks of Markdown and of lists.
fn plain(line: &str) -> String {
    let line = prose::tidy(&prose::straighten(line).replace(['*', '`'], "").replace("__", ""));
    let line = line.trim_start_matches(['#', '>', '•', '·', '●', ' ']);
    let line = line.strip_prefix("- ").unwrap_or(line);
    let is_rule = line.len() > 2 && !line.contains(char::is_alphanumeric);
    if is_rule { String::new() } else { line.into() }
}

/// A heading opens a line, or with its colon follows a full stop, a bracket or a number.
fn next_heading(line: &str) -> (&str, Option<Heading>, &str) {
    let ends = |c: char| matches!(c, '.' | ')' | ']' | ';' | '|') || c.is_ascii_digit();
    let spaces = line.match_indices(' ').filter(|&(at, _)| line[..at].ends_with(ends));
    for at in [0].into_iter().chain(spaces.map(|(at, _)| at + 1)) {
        for (name, heading) in HEADINGS {
            let Some(rest) = prose::after(&line[at..], name).map(str::trim_start) else { continue };
            let alone = at == 0 && rest.is_empty() && line.starts_with(char::is_uppercase);
            let dashed = rest.strip_prefix("- ").filter(|_| at == 0);
            if let Some(rest) = rest.strip_prefix(':').or(dashed).or(alone.then_some("")) {
                return (&line[..at], Some(heading), rest);
            }
        }
    }
    (line, None, "")
}

/// Text, or a title and any figures after it.
fn opening(text: &str, push: &mut impl FnMut(Line)) {
    let (title, rest) = title(text).map_or((None, text), |(title, rest)| (Some(title), rest));
    title.into_iter().for_each(&mut *push);
    if !rest.is_empty() {
        push(Line::Text(rest.into()));
    }
}

/// "Thug [Minion]", "[Rival] Thug", "Thug - Nemesis", "Type: Rival" or a kind by itself.
fn title(text: &str) -> Option<(Line, &str)> {
    let kind = |written: &str| {
        let word = written.trim().split([' ', ',']).next().filter(|_| written.len() < 20)?;
        let plain = prose::mentions(word, &["minion", "rival", "nemesis", "pc"]);
        let whole = written.trim() == word || prose::mentions(written, &[" group", " npc"]);
        (plain && whole).then(|| Kind::parse(word)).flatten().map(|kind| kind.name().to_owned())
    };
    let named = |name: &str, kind| Line::Title {
        name: name.trim_matches([' ', '-', ',', '|']).into(),
        kind,
    };
    for (open, _) in text.match_indices(['[', '(']).take(4) {
        let (_, inside, after) = prose::bracket(&text[open..])?;
        let Some(kind) = kind(inside) else { continue };
        let before = &text[..open];
        return if before.is_empty() && !labels::is_figures(after) {
            Some((named(after, kind), ""))
        } else {
            (before.is_empty() || is_name(before)).then(|| (named(before, kind), after))
        };
    }
    let (before, last) = text.rsplit_once([':', '-', ',', '|']).unwrap_or(("", text));
    let labelled =
        ["type", "npc type", "adversary type", "kind"].contains(&before.to_lowercase().as_str());
    let kind =
        kind(last).filter(|_| last.trim_start().starts_with(char::is_uppercase) || labelled)?;
    (before.is_empty() || is_name(before))
        .then(|| (named(if labelled { "" } else { before }, kind), ""))
}

/// Whether a line could be a name, and not a sentence or an entry in a list.
pub fn is_name(line: &str) -> bool {
    line.split(' ').count() <= 9 && !line.contains(';') && !line.trim_end().ends_with(['.', ':'])
}

pub fn open_brackets(text: &str) -> isize {
    text.matches(['(', '[']).count() as isize - text.matches([')', ']']).count() as isize
}

/// The entries of a section: its lines, with those that were wrapped joined and footers left out.
pub fn unwrap(lines: &[String], log: &mut Log) -> Vec<String> {
    let mut entries: Vec<String> = Vec::new();
    let mut previous = "";
    for line in lines {
        if is_footer(line, previous) {
            log.dropped(format!("\"{}\", taken for a page's footer", prose::shorten(line)));
            continue;
        }
        match entries.last_mut().filter(|entry| continues(entry, previous, line)) {
            Some(entry) if is_broken_word(entry) => {
                // "Dam-age" is one word, and "Slow-Firing" keeps its hyphen.
                entry.truncate(entry.len() - usize::from(line.starts_with(char::is_lowercase)));
                entry.push_str(line);
            }
            Some(entry) => *entry = format!("{entry} {line}"),
            None => entries.push(line.clone()),
        }
        previous = line;
    }
    entries
}

fn is_broken_word(text: &str) -> bool {
    text.strip_suffix('-').is_some_and(|word| word.ends_with(char::is_alphabetic))
}

fn is_footer(line: &str, previous: &str) -> bool {
    let page_number =
        prose::is_digits(line) && line.len() > 1 && !previous.to_lowercase().ends_with("damage");
    page_number
        || (!line.contains(char::is_lowercase)
            && !line.contains(';')
            && prose::mentions(line, &FOOTERS))
}

/// Whether `line` goes on with `entry`, whose last line was `previous`.
fn continues(entry: &str, previous: &str, line: &str) -> bool {
    let labelled = prose::find_outside(line, &[':']).is_some() && open_brackets(line) >= 0;
    if is_broken_word(entry) || entry.ends_with([',', ';', ':']) || ends_an_entry(line) {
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

//! One line as it was typed, before its part is known.

use super::details::{self, Detail};
use super::headings::{self, Heading};
use super::labels::{self, Label};
use crate::import::prose;
use crate::model::limits;
use crate::rules::Kind;
use crate::text::{Word, fold, rank, singular};

/// How a line is set off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineStyle {
    Plain,
    Bulleted,
    Italic,
    /// A heading in Markdown, with its depth.
    Heading(usize),
}

/// A line that is not blank, without the marks of Markdown and of lists.
pub struct Typed {
    pub number: usize,
    pub style: LineStyle,
    /// With the tabs and runs of spaces that may part its cells.
    pub spaced: String,
    /// With single spaces.
    pub plain: String,
}

impl Typed {
    pub fn new((number, line): (usize, &str)) -> Option<Self> {
        let line = prose::straighten(line);
        let unquoted = line.trim_start_matches(['>', ' ']);
        let depth = unquoted.len() - unquoted.trim_start_matches('#').len();
        let item = without_bullet(unquoted);
        let is_italic = |mark: char| {
            let inside = unquoted.trim().strip_prefix(mark).and_then(|it| it.strip_suffix(mark));
            inside.is_some_and(|it| !it.contains(mark))
        };
        // "#" also heads a column of counts.
        let (style, rest) = match item {
            _ if depth > 0 && !unquoted.starts_with("#\t") => {
                (LineStyle::Heading(depth), unquoted.trim_matches('#'))
            }
            Some(item) => (LineStyle::Bulleted, item),
            None if is_italic('*') || is_italic('_') => {
                (LineStyle::Italic, unquoted.trim().trim_matches('_'))
            }
            None => (LineStyle::Plain, unquoted),
        };
        let spaced = rest.replace(['*', '`'], "").replace("__", "");
        let mut plain = prose::tidy(&spaced);
        // A spreadsheet pads its short rows.
        if plain.ends_with(",,") || plain.ends_with(";;") {
            plain = plain.trim_matches([',', ';', '"']).into();
        }
        let is_rule = plain.len() > 2 && !plain.contains(char::is_alphanumeric);
        (!plain.is_empty() && !is_rule).then_some(Self { number, style, spaced, plain })
    }

    /// Whether it opens something other than a row of the table above it.
    pub fn ends_table(&self) -> bool {
        let text = self.plain.trim_matches(['|', ' ']);
        let has_figures = labels::in_line(text).any(Label::is_own_line);
        let has_details = || {
            let found = details::split(&self.spaced.replace('\t', " | "), Heading::Talents);
            let is_label = Detail::labelled(text).is_some_and(Detail::opens_sheet);
            is_label
                || found.is_some_and(|(details, _)| details.iter().any(|it| it.0.opens_sheet()))
        };
        matches!(self.style, LineStyle::Heading(_))
            || matches!(headings::next(text), ("", Some(_), _))
            || has_figures
            || title(text).is_some()
            || has_details()
    }
}

/// What follows a bullet, a dash or an item's number.
pub fn without_bullet(line: &str) -> Option<&str> {
    let line = line.trim_start();
    let numbered = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let numbered = numbered.strip_prefix(['.', ')']).filter(|_| line.len() - numbered.len() == 1);
    let dashed = line.strip_prefix(['-', '*', '+']).or(numbered);
    // "1. Abilities:" is the end of a wrapped line, and "- 3" a row of figures.
    let is_item = |rest: &&str| {
        rest.starts_with([' ', '\t'])
            && rest.contains(char::is_alphabetic)
            && (numbered.is_none() || headings::next(rest.trim()).1.is_none())
    };
    line.strip_prefix(['•', '·', '●', '◦', '▪']).or(dashed.filter(is_item)).map(str::trim_start)
}

/// A kind, with the name if that is on the same line.
pub struct Title {
    pub name: String,
    /// As it is written, which starts with the kind's own word: "Minion group of 4".
    pub kind: String,
}

/// "Thug [Minion]", "[Rival] Thug", "Thug - Nemesis", "Type: Rival" or a kind by itself.
pub fn title(text: &str) -> Option<(Title, &str)> {
    let kind = |written: &str| {
        let word = written.trim().split([' ', ',']).next().filter(|_| written.len() < 20)?;
        let plain = prose::mentions(word, &["minion", "rival", "nemesis", "pc"]);
        let whole = written.trim() == word || prose::mentions(written, &[" group", " npc"]);
        (plain && whole).then(|| Kind::parse(word)).flatten().map(|_| written.trim().to_owned())
    };
    let named =
        |name: &str, kind| Title { name: name.trim_matches([' ', '-', ',', '|']).into(), kind };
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

/// The kind of a [`Title`], in one word.
pub fn kind(written: &str) -> Option<Kind> {
    Kind::parse(written.split([' ', ',']).next()?)
}

/// The size of a group, from "Thugs [Minion group of 4]", "Thugs (4 minions)" or "Thugs (4) [Minion]".
pub fn group_size(name: &str, written_kind: &str) -> Option<i32> {
    let of_minions = |text: &str| {
        let is_of_group =
            |word: &&str| ["minion", "group", "of"].contains(&&*singular(&fold(word)));
        let rest: Vec<_> = text.split([' ', ',']).filter(|word| !is_of_group(word)).collect();
        let is_plain = prose::mentions(text, &["minion"]) && !prose::mentions(text, &["groups"]);
        rank::alone(&rest.join(" ")).filter(|_| is_plain).map(i32::from)
    };
    let in_bracket = || of_minions(prose::bracket(name)?.1);
    // "Droid X4" is a model's name.
    let (number, bare) = prose::quantity(name);
    let number = number.filter(|_| !name.strip_prefix(bare).is_some_and(|it| it.contains('X')));
    let size = match kind(written_kind) {
        Some(Kind::Minion) => of_minions(written_kind).or_else(in_bracket).or(number),
        Some(_) => None,
        None => in_bracket(),
    };
    size.filter(|size| (1..=limits::GROUP_SIZE.into()).contains(size))
}

/// Whether a line could be a name, and not a sentence or an entry in a list.
pub fn is_name(line: &str) -> bool {
    line.split(' ').count() <= 9 && !line.contains(';') && !line.trim_end().ends_with(['.', ':'])
}

//! Pasted text as tidy lines, each with one part to play.

use super::details::{self, Detail};
use super::headings::{self, Heading};
use super::labels::{self, Label};
use super::table::{self, TextRow, TextTable};
use super::typed::{LineStyle, Title, Typed, title};

#[derive(Clone, Debug)]
pub enum Content {
    /// A kind, with the name if that is on the same line.
    Title {
        name: String,
        kind: String,
    },
    Heading(Heading),
    Detail(Detail, String),
    Row(TextRow),
    Text(String),
}

#[derive(Clone, Debug)]
pub struct TextLine {
    pub number: usize,
    pub style: LineStyle,
    pub content: Content,
}

impl TextLine {
    pub fn text(&self) -> Option<&str> {
        match &self.content {
            Content::Text(text) => Some(text),
            _ => None,
        }
    }

    /// Its text, if that holds only labels and numbers.
    pub fn figures(&self) -> Option<&str> {
        self.text().filter(|text| labels::is_figures(text))
    }
}

/// Each line that is not blank. One that has several parts becomes several.
pub fn read(text: &str) -> Vec<TextLine> {
    let typed: Vec<Typed> = (1..).zip(text.lines()).filter_map(Typed::new).collect();
    let mut reader = LineReader {
        lines: Vec::new(),
        section: Heading::Story,
        depth: None,
        table: None,
        figure: None,
    };
    let mut at = 0;
    while at < typed.len() {
        at += reader.take(&typed[at..]);
    }
    reader.lines
}

struct LineReader {
    lines: Vec<TextLine>,
    section: Heading,
    /// Of the section's heading, in Markdown.
    depth: Option<usize>,
    /// The table that the next line may be a row of.
    table: Option<TextTable>,
    /// The last figure, which "Current" or "Melee" may name a part of.
    figure: Option<Label>,
}

impl LineReader {
    /// Reads from the start of `typed`, and says how many lines that took.
    fn take(&mut self, typed: &[Typed]) -> usize {
        let line = &typed[0];
        if let Some((table, length)) = TextTable::headed(typed, self.section) {
            let subject = table.subject();
            let is_under_it =
                subject == self.section || subject.is_skills() && self.section.is_skills();
            if !is_under_it {
                self.push(line, Content::Heading(subject));
            }
            self.table = Some(table);
            return length;
        }
        if let Some(pairs) = table::labels_above_values(typed) {
            self.table = None;
            pairs.iter().for_each(|pair| self.parts(line, pair));
            return 2;
        }
        let row = self.table.as_ref().and_then(|table| table.rows(typed));
        if let Some((rows, length)) = row {
            rows.into_iter().for_each(|row| self.row(line, row));
            return length;
        }
        if line.ends_table()
            && Heading::alone(line.plain.trim_matches(['|', ' '])) != Some(Heading::SomeSkills)
        {
            self.table = None;
        }
        let next = typed.get(1).map_or("", |next| &next.plain);
        let is_unheaded = self.table.is_none() && !line.ends_table();
        if let Some(rows) = table::unheaded(line, self.section).filter(|_| is_unheaded) {
            rows.into_iter().for_each(|row| self.row(line, row));
        } else if let Some(detail) = details::above(&line.plain, next, self.section)
            .filter(|_| Heading::alone(&line.plain).is_none())
        {
            self.push(line, Content::Detail(detail, next.into()));
            return 2;
        } else if self.is_vehicles_armour(&line.plain, next) {
            self.push(line, Content::Text(line.plain.clone()));
        } else {
            self.parts(line, &table::as_text(line));
        }
        1
    }

    /// "Armor" on a line of its own heads a list, or is among a vehicle's figures.
    fn is_vehicles_armour(&self, line: &str, next: &str) -> bool {
        let is_among_figures = || {
            labels::in_line(next).next().is_none()
                || self.lines.last().is_some_and(|last| last.figures().is_some())
        };
        Heading::alone(line) == Some(Heading::Armour)
            && labels::is_figures(next)
            && is_among_figures()
    }

    fn row(&mut self, line: &Typed, row: TextRow) {
        match row.as_text() {
            Some(text) => self.parts(line, &text),
            None => self.push(line, Content::Row(row)),
        }
    }

    fn parts(&mut self, line: &Typed, text: &str) {
        let mut rest = text;
        while !rest.is_empty() {
            let (before, heading, after) = headings::next(rest);
            self.opening(line, before.trim());
            heading.into_iter().for_each(|heading| self.push(line, Content::Heading(heading)));
            rest = after.trim_start();
        }
    }

    /// Text, or a title or details and any figures after them.
    fn opening(&mut self, line: &Typed, text: &str) {
        let (title, text) = title(text).map_or((None, text), |(Title { name, kind }, rest)| {
            (Some(Content::Title { name, kind }), rest)
        });
        title.into_iter().for_each(|title| self.push(line, title));
        let (details, text) =
            details::split(text, self.section).unwrap_or((Vec::new(), text.into()));
        let spelt_out = labels::spell_out(&text, &mut self.figure);
        let text = spelt_out.unwrap_or(text);
        let details = details.into_iter().map(|(detail, value)| Content::Detail(detail, value));
        let mut parts: Vec<Content> = details.collect();
        // A name goes before its details, and figures after them.
        if !text.is_empty() {
            parts.insert(
                if labels::is_figures(&text) { parts.len() } else { 0 },
                Content::Text(text),
            );
        }
        parts.into_iter().for_each(|part| self.push(line, part));
    }

    fn push(&mut self, line: &Typed, content: Content) {
        let depth = if let LineStyle::Heading(depth) = line.style { Some(depth) } else { None };
        match (&content, depth) {
            (Content::Heading(heading), _) => {
                self.section = *heading;
                // A table's own heading leaves it under the one above.
                self.depth = depth.or(self.depth.filter(|_| Heading::alone(&line.plain).is_none()));
            }
            (Content::Title { .. } | Content::Detail(Detail::Name | Detail::Species, _), _) => {
                self.section = Heading::Story
            }
            // A deeper heading is an entry of the list. Any other ends it.
            (Content::Text(_), Some(depth))
                if self.section.is_list() && self.depth.is_none_or(|own| depth <= own) =>
            {
                self.push(line, Content::Heading(Heading::Story));
            }
            _ => {}
        }
        self.lines.push(TextLine { number: line.number, style: line.style, content });
    }
}

pub fn open_brackets(text: &str) -> isize {
    text.matches(['(', '[']).count() as isize - text.matches([')', ']']).count() as isize
}

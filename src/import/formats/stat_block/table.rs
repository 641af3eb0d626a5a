//! Tables in pasted text: their headers, and their rows as cells, however the copy parted them.

use std::rc::Rc;

use super::columns::{Column, WeaponPart};
use super::details::Detail;
use super::headings::Heading;
use super::labels::{self, Label};
use super::lists;
use super::typed::Typed;
use crate::import::clean::skills;
use crate::import::prose;
use crate::model::Ranked;

/// The most columns in a table, and words in a row whose cells only spaces part.
const COLUMNS: usize = 30;
const WORDS: usize = 80;

/// The most words in a cell that is not free text, and in a column's name.
const LONGEST_CELL: usize = 6;
const LONGEST_HEADING: usize = 3;

/// What parts a row's cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Layout {
    /// A tab, a bar, a comma or a semicolon.
    Mark(u8),
    /// As a PDF or a terminal gives it. An empty cell leaves no trace.
    Spaces,
    /// A cell to a line, as a word processor gives it. An empty cell leaves no trace.
    Lines,
}

/// The columns about one kind of thing. A table may have several such side by side.
#[derive(Debug)]
pub struct Header {
    pub subject: Heading,
    pub columns: Vec<(Column, String)>,
    /// The line that it is on.
    pub line: usize,
    /// Whether cells were put in columns by what they hold.
    pub is_guessed: bool,
}

impl Header {
    pub fn has(&self, wanted: Column) -> bool {
        self.columns.iter().any(|(column, _)| *column == wanted)
    }
}

#[derive(Clone, Debug)]
pub struct TextRow {
    pub header: Rc<Header>,
    /// There are more than columns if the row is at fault.
    pub cells: Vec<String>,
}

impl TextRow {
    /// The cells that are not empty, each with its column and heading.
    pub fn filled(&self) -> impl Iterator<Item = (Column, &str, &str)> {
        let cells =
            self.header.columns.iter().zip(&self.cells).filter(|(_, cell)| !cell.is_empty());
        cells.map(|((column, heading), cell)| (*column, heading.as_str(), cell.as_str()))
    }

    pub fn cell(&self, wanted: Column) -> &str {
        self.filled().find(|&(column, ..)| column == wanted).map_or("", |(.., cell)| cell)
    }

    pub fn name(&self) -> &str {
        self.filled().find(|(column, ..)| matches!(column, Column::Name(_))).map_or("", |it| it.2)
    }

    /// The row as a line, if it is a figure with its label, or a name that is all on its line.
    pub fn as_text(&self) -> Option<String> {
        let (name, value) = (self.name(), self.cell(Column::Rank));
        if self.header.subject != Heading::Figures {
            let is_lone = self.header.is_guessed
                && self.filled().count() == 1
                && !self.header.subject.is_skills();
            return is_lone.then(|| self.cells.concat());
        }
        Some(match self.cell(Column::Current) {
            current if prose::is_none(current) => format!("{name}: {value}"),
            current => format!("{name}: {value} Current {current}"),
        })
    }
}

pub struct TextTable {
    layout: Layout,
    headers: Vec<Rc<Header>>,
    columns: Vec<Column>,
}

impl TextTable {
    /// The table whose header opens `typed`, and the number of lines in that.
    pub fn headed(typed: &[Typed], section: Heading) -> Option<(Self, usize)> {
        let line = &typed[0];
        let new =
            |layout, headings: Vec<String>| Self::new(layout, &headings, line.number, section);
        let marked = [b'\t', b'|', b',', b';']
            .into_iter()
            .find_map(|mark| new(Layout::Mark(mark), cells(line, mark)?));
        if let Some(table) = marked.or_else(|| new(Layout::Spaces, headings_in(&line.plain)?)) {
            return Some((table, 1));
        }
        let is_heading =
            |it: &&Typed| !it.plain.contains(':') && Column::headed(&it.plain) != Column::Unknown;
        let stacked: Vec<String> =
            typed.iter().take(COLUMNS).take_while(is_heading).map(|it| it.plain.clone()).collect();
        // The first may be the section's own heading, and a vehicle has "Armor" over "Defense".
        let names =
            stacked.iter().filter(|it| matches!(Column::headed(it), Column::Name(_))).count();
        let is_caption = stacked.get(1).is_some_and(|it| it.eq_ignore_ascii_case("skill"))
            && Heading::alone(&line.plain).is_some_and(Heading::is_skills);
        if names > 1 && Heading::alone(&line.plain).is_some()
            || is_caption
            || stacked.iter().all(|it| labels::is_figures(it))
        {
            return None;
        }
        let length = stacked.len();
        new(Layout::Lines, stacked).map(|table| (table, length))
    }

    fn new(layout: Layout, headings: &[String], line: usize, section: Heading) -> Option<Self> {
        if headings.len() > COLUMNS
            || headings.iter().any(|it| it.starts_with(|c: char| c.is_ascii_digit()))
        {
            return None;
        }
        let details = || headings.iter().filter(|it| !it.is_empty()).map(|it| Detail::labelled(it));
        if details().all(|it| it.is_some())
            && details().any(|it| matches!(it, Some(Detail::Species | Detail::OfPlayer)))
        {
            return None;
        }
        let mut columns: Vec<Column> = headings.iter().map(|it| Column::headed(it)).collect();
        let unknown =
            headings.iter().zip(&columns).filter(|it| *it.1 == Column::Unknown && !it.0.is_empty());
        let known = columns.iter().filter(|&&it| it != Column::Unknown).count();
        if known < 2
            || unknown.clone().count() > known
            || unknown.clone().any(|it| labels::is_figures(it.0))
        {
            return None;
        }
        name_columns(&mut columns, section);
        let is_name = |column: &Column| matches!(column, Column::Name(_));
        if columns.iter().all(|it| is_name(it) || *it == Column::Unknown) {
            return None;
        }
        let headers = side_by_side(&columns)?.into_iter().map(|span| {
            // The heading above is the first table's.
            let own = subject(&columns[span.clone()], Heading::Story).filter(|_| span.start > 0);
            let subject = own.or_else(|| subject(&columns[span.clone()], section))?;
            let columns = span.map(|at| (columns[at], headings[at].clone())).collect();
            Some(Rc::new(Header {
                subject,
                columns,
                line,
                is_guessed: !matches!(layout, Layout::Mark(_)),
            }))
        });
        Some(Self { layout, headers: headers.collect::<Option<_>>()?, columns })
    }

    pub fn subject(&self) -> Heading {
        self.headers[0].subject
    }

    /// The row that opens `typed`, as one for each header, and the number of lines in it.
    pub fn rows(&self, typed: &[Typed]) -> Option<(Vec<TextRow>, usize)> {
        let is_figure = self.subject() == Heading::Figures && self.layout != Layout::Lines;
        if typed[0].ends_table() && !(is_figure && labels::is_figures(&typed[0].plain)) {
            return None;
        }
        let (cells, length) = match self.layout {
            Layout::Mark(mark) => self.marked(typed, mark)?,
            Layout::Spaces => (self.spaced(&typed[0].plain)?, 1),
            Layout::Lines => self.stacked(typed)?,
        };
        Some((divide(&self.headers, cells), length))
    }

    /// A browser breaks a row at a picture or a line break in a cell, and leaves out the empty cells there.
    fn marked(&self, typed: &[Typed], mark: u8) -> Option<(Vec<String>, usize)> {
        let width = self.columns.len();
        let more = |at: usize| {
            typed.get(at).filter(|it| {
                mark == b'\t'
                    && !it.ends_table()
                    && Self::headed(&typed[at..=at], self.subject()).is_none()
            })
        };
        let (mut row, mut length) = match cells(&typed[0], mark) {
            Some(row) => (row, 1),
            None => {
                let mut row = cells(more(1).filter(|it| it.plain.starts_with('('))?, mark)?;
                row[0] = format!("{} {}", typed[0].plain, row[0]);
                (row, 2)
            }
        };
        while row.len() < width
            && row.last().is_some_and(String::is_empty)
            && let Some(next) = more(length)
        {
            let rest = cells(next, mark).unwrap_or_else(|| vec![next.plain.clone()]);
            if row.len() + rest.len() > width {
                break;
            }
            row.resize(width - rest.len(), String::new());
            row.extend(rest);
            length += 1;
        }
        let is_open = row.len() == width && self.columns[width - 1] == Column::Notes;
        while let Some(next) = more(length).filter(|it| {
            is_open
                && !it.spaced.contains('\t')
                && it.number == typed[length - 1].number + 1
                && lists::is_prose(&it.plain)
        }) {
            row[width - 1] += &format!(" {}", next.plain);
            length += 1;
        }
        Some((row, length))
    }

    /// Shares out a line's words among the columns, so that as many cells as can be are what their columns hold.
    fn spaced(&self, line: &str) -> Option<Vec<String>> {
        let words: Vec<&str> = line.splitn(WORDS, ' ').collect();
        // For each number of words, the best way to fill the columns so far with them.
        let mut best: Vec<Option<(usize, Vec<usize>)>> = vec![None; words.len() + 1];
        best[0] = Some((0, Vec::new()));
        for &column in &self.columns {
            let mut next = vec![None; best.len()];
            for (start, (score, ends)) in
                best.iter().enumerate().filter_map(|(at, it)| Some((at, it.as_ref()?)))
            {
                for end in start..=words.len() {
                    let Some(more) = worth(column, &words[start..end]) else { continue };
                    if next[end].as_ref().is_none_or(|(other, _)| score + more >= *other) {
                        next[end] = Some((score + more, [&ends[..], &[end]].concat()));
                    }
                }
            }
            best = next;
        }
        let (_, ends) = best.pop()?.filter(|(score, _)| *score > 0)?;
        let starts = [0].into_iter().chain(ends.iter().copied());
        Some(starts.zip(&ends).map(|(start, &end)| words[start..end].join(" ")).collect())
    }

    /// Puts each line in the next column that could hold it, until there is none.
    fn stacked(&self, typed: &[Typed]) -> Option<(Vec<String>, usize)> {
        let (mut row, mut length) = (Vec::new(), 0);
        for line in typed.iter().take_while(|it| !it.ends_table()) {
            let cell = line.plain.as_str();
            let holds = |column: &Column| match column {
                Column::Name(_) => true,
                Column::Notes | Column::Attachments => lists::is_prose(cell) || cell.ends_with('.'),
                _ => column.accepts(cell).unwrap_or_else(|| Ranked::known(cell).is_none()),
            };
            let Some(skipped) = self.columns[row.len()..].iter().position(holds) else { break };
            row.resize(row.len() + skipped, String::new());
            row.push(cell.to_owned());
            length += 1;
        }
        (length > 0).then_some((row, length))
    }
}

/// How well `words` suit `column`; nothing if they cannot be its cell.
fn worth(column: Column, words: &[&str]) -> Option<usize> {
    let is_name = matches!(column, Column::Name(_));
    let is_list = column == Column::Weapon(WeaponPart::Qualities);
    if words.is_empty() {
        return (!is_name).then_some(0);
    }
    if words.len() > LONGEST_CELL || is_list {
        return (is_list || column.accepts("").is_none()).then_some(0);
    }
    let cell = words.join(" ");
    match column.accepts(&cell) {
        Some(true) => Some(2),
        Some(false) => None,
        _ if is_name => Some(usize::from(
            skills::exact(&cell).is_some()
                || Ranked::known(&cell).is_some_and(|it| it.rank.is_none()),
        )),
        _ => Some(0),
    }
}

/// Settles the headings that mean one thing in one table and another in the next.
fn name_columns(columns: &mut [Column], section: Heading) {
    let skill = Column::Weapon(WeaponPart::Skill);
    let is_weapons = columns.iter().any(|it| {
        matches!(it, Column::Weapon(WeaponPart::Damage) | Column::Name(Some(Heading::Weapons)))
    });
    let is_named = |columns: &[Column]| {
        columns.iter().any(|it| matches!(it, Column::Name(name) if *name != Some(Heading::Figures)))
    };
    if !is_weapons && (section.is_skills() || !is_named(columns) || columns[0] == skill) {
        columns
            .iter_mut()
            .filter(|it| **it == skill)
            .for_each(|it| *it = Column::Name(Some(Heading::SomeSkills)));
    }
    if is_named(columns) {
        let linked = columns.iter_mut().filter(|it| **it == Column::Name(Some(Heading::Figures)));
        linked.for_each(|it| *it = Column::Characteristic);
    } else if columns[0] == Column::Unknown {
        columns[0] = Column::Name(columns.contains(&Column::Current).then_some(Heading::Figures));
    }
}

/// The columns of each table in a row of several, which begin alike.
fn side_by_side(columns: &[Column]) -> Option<Vec<std::ops::Range<usize>>> {
    let names: Vec<usize> =
        (0..columns.len()).filter(|&at| matches!(columns[at], Column::Name(_))).collect();
    let first = *names.first()?;
    let ends = names[1..].iter().map(|at| at - first).chain([columns.len()]);
    Some(names.iter().map(|at| at - first).zip(ends).map(|(start, end)| start..end).collect())
}

fn divide(headers: &[Rc<Header>], cells: Vec<String>) -> Vec<TextRow> {
    let mut cells = cells.into_iter();
    let rows = (1..).zip(headers).map(|(place, header)| {
        let width = if place == headers.len() { usize::MAX } else { header.columns.len() };
        TextRow { header: header.clone(), cells: cells.by_ref().take(width).collect() }
    });
    rows.filter(|row| row.cells.iter().any(|cell| !cell.is_empty())).collect()
}

/// What a table with these columns lists, under the heading `section`.
fn subject(columns: &[Column], section: Heading) -> Option<Heading> {
    let named =
        columns.iter().find_map(|it| if let Column::Name(named) = it { *named } else { None });
    match named {
        _ if columns.contains(&Column::Weapon(WeaponPart::Damage)) => Some(Heading::Weapons),
        _ if columns.iter().any(|it| matches!(it, Column::Soak | Column::Defence)) => {
            (named.is_some() || section.is_kit()).then_some(Heading::Armour)
        }
        Some(Heading::Equipment) if section.is_kit() => Some(section),
        Some(Heading::Talents) if section == Heading::ForcePowers => Some(section),
        Some(named) => Some(named),
        None => Some(section).filter(|&it| it != Heading::Story),
    }
}

/// A line's cells, if `mark` parts any.
fn cells(line: &Typed, mark: u8) -> Option<Vec<String>> {
    let mut text = line.spaced.as_str();
    if mark == b'|' {
        text = text.trim();
        text = text.strip_prefix('|').map_or(text, |rest| rest.strip_suffix('|').unwrap_or(rest));
    }
    if !line.spaced.contains(char::from(mark)) {
        return None;
    }
    let tidy = |cell: &str| prose::tidy(&cell.replace("<br>", ". "));
    if !matches!(mark, b',' | b';') || !text.contains('"') {
        return Some(text.split(char::from(mark)).map(tidy).collect());
    }
    let reader =
        csv::ReaderBuilder::new().delimiter(mark).has_headers(false).from_reader(text.as_bytes());
    Some(reader.into_records().next()?.ok()?.iter().map(tidy).collect())
}

/// The columns' names in a line that holds nothing else.
fn headings_in(line: &str) -> Option<Vec<String>> {
    if line.contains([':', ',', ';', '|'])
        || Heading::alone(line).is_some()
        || line.starts_with(char::is_lowercase)
    {
        return None;
    }
    let words: Vec<&str> = line.split(' ').take(COLUMNS).collect();
    let (mut headings, mut rest) = (Vec::new(), &words[..]);
    while !rest.is_empty() {
        let mut lengths = (1..=rest.len().min(LONGEST_HEADING)).rev();
        let length =
            lengths.find(|&length| Column::headed(&rest[..length].join(" ")) != Column::Unknown)?;
        headings.push(rest[..length].join(" "));
        rest = &rest[length..];
    }
    // Two such words are as likely a name: "Weapon Attachments".
    (headings.len() > 2
        || headings.len() == 2 && Column::headed(&headings[0]) == Column::Count
        || headings
            .last()
            .is_some_and(|it| matches!(Column::headed(it), Column::Rank | Column::Count)))
    .then_some(headings)
}

/// The cells of a line that has tabs or bars and no header above it.
fn loose_cells(line: &Typed) -> Option<Vec<String>> {
    // A lone bar may be a scanned 1.
    let has_bars =
        line.spaced.trim_start().starts_with('|') || line.spaced.matches('|').count() > 3;
    let mark = if has_bars { b'|' } else { b'\t' };
    let mut cells = cells(line, mark)?;
    cells.retain(|cell| !cell.is_empty());
    Some(cells)
}

/// A line that is no row, with its first cell as a label if it is one: "Skills", a tab, and a list.
pub fn as_text(line: &Typed) -> String {
    let Some(cells) = loose_cells(line) else { return line.plain.clone() };
    match &cells[..] {
        [first, rest @ ..]
            if !rest.is_empty()
                && Heading::named(first).is_some()
                && !labels::is_figures(&line.plain) =>
        {
            format!("{first}: {}", rest.join(", "))
        }
        _ if cells.iter().any(|cell| Detail::labelled(cell).is_some()) => cells.join(" | "),
        _ if cells.iter().any(|cell| cell.ends_with([',', ';', ':'])) => cells.join(" "),
        _ if prose::mentions(&line.plain, &["damage", "dmg", "crit"]) => cells.join("; "),
        _ => cells.join(" "),
    }
}

/// "Name", "Species" and "Soak" over their values, as a line for each.
pub fn labels_above_values(typed: &[Typed]) -> Option<Vec<String>> {
    [b'\t', b'|', b',', b';'].into_iter().find_map(|mark| {
        let row = |at: usize| cells(typed.get(at)?, mark);
        let labels = row(0)?;
        let is_detail = |it: &String| Detail::labelled(it).is_some();
        let is_label = |it: &String| {
            it.is_empty() || is_detail(it) || Label::spelt(&crate::text::fold(it)).is_some()
        };
        if !labels.iter().all(is_label)
            || !labels.iter().any(is_detail)
            || labels.iter().filter(|it| !it.is_empty()).count() < 2
        {
            return None;
        }
        // With more rows it is a roster.
        let is_values = |row: &Vec<String>| row.len() == labels.len() && !row.iter().all(is_label);
        let values = row(1)
            .filter(is_values)
            .filter(|_| row(2).is_none_or(|it| !is_values(&it) || typed[2].ends_table()))?;
        let pairs = labels.iter().zip(values).filter(|(_, value)| !value.is_empty());
        Some(
            pairs
                .map(|(label, value)| format!("{}: {value}", label.trim_end_matches(':')))
                .collect(),
        )
    })
}

/// The rows in a line of cells that is in a list and has no header, by what each cell holds.
pub fn unheaded(line: &Typed, section: Heading) -> Option<Vec<TextRow>> {
    use WeaponPart::*;
    let cells = loose_cells(line).filter(|cells| (2..=COLUMNS).contains(&cells.len()))?;
    let is_text = |cell: &String| {
        cell.ends_with([',', ';', ':'])
            || prose::after_word(cell, &["damage", "dam", "dmg"]).is_some()
    };
    let is_labelled = Heading::named(&cells[0]).is_some() || Detail::labelled(&cells[0]).is_some();
    if !section.is_list()
        || is_labelled
        || cells.iter().any(is_text)
        || labels::is_figures(&line.plain)
    {
        return None;
    }
    let is_weapon = section.is_kit() && cells.iter().any(|cell| skills::exact(cell).is_some());
    let typed: &[Column] = match section {
        _ if is_weapon => &[Skill, Damage, Crit, Range, Qualities].map(Column::Weapon),
        _ if section.is_skills() => {
            &[Column::Rank, Column::Characteristic, Column::Pool, Column::OtherTick]
        }
        Heading::Armour => &[Column::Soak, Column::Defence],
        _ if section.is_kit() => &[Column::Count],
        _ => &[Column::Rank, Column::Activation],
    };
    let (mut columns, mut left): (Vec<Column>, _) = (Vec::new(), typed.to_vec());
    let mut is_guessed = is_weapon;
    for cell in &cells {
        let place = left.iter().position(|it| it.accepts(cell) == Some(true));
        columns.push(match place {
            Some(at) if !columns.is_empty() || section.is_kit() && !is_weapon => left.remove(at),
            _ if !columns.is_empty() && Column::OtherNumber.accepts(cell) == Some(true) => {
                is_guessed = true;
                Column::OtherNumber
            }
            _ if !columns.is_empty()
                && (is_weapon || lists::is_prose(cell) || cell.ends_with('.')) =>
            {
                Column::Notes
            }
            _ => {
                if columns.iter().any(|it| matches!(it, Column::Name(_))) {
                    left = typed.to_vec();
                }
                Column::Name(None)
            }
        });
    }
    let subject = if is_weapon { Heading::Weapons } else { section };
    let headers = side_by_side(&columns)?.into_iter().map(|span| {
        let columns = columns[span].iter().map(|&column| (column, String::new())).collect();
        Rc::new(Header { subject, columns, line: line.number, is_guessed })
    });
    Some(divide(&headers.collect::<Vec<_>>(), cells))
}

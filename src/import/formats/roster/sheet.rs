//! A spreadsheet's text as a header and rows, whatever parts its cells and stands above them.

use super::columns::RosterColumn;
use crate::import::formats::stat_block::{Label, WeaponPart};
use crate::import::prose;

const SEPARATORS: [u8; 4] = [b',', b';', b'\t', b'|'];

/// The columns that are read. A row with anything further right is refused.
const COLUMNS: usize = 200;

/// How many rows that are not blank may stand above the header.
const TITLE_ROWS: usize = 30;

pub struct RosterRow {
    pub line: usize,
    pub cells: Vec<String>,
}

pub struct Roster {
    pub headings: Vec<String>,
    pub columns: Vec<Option<RosterColumn>>,
    pub rows: Vec<RosterRow>,
    /// The rows above its header.
    pub titles: Vec<RosterRow>,
}

impl Roster {
    /// The sheets in `text`: one for each header that names a roster's or a weapon table's columns.
    pub fn all(text: &str) -> Vec<Self> {
        let Some((at, separator)) = Self::first_header(text) else { return Vec::new() };
        let mut rows = rows(text, separator);
        let mut titles: Vec<RosterRow> = rows.by_ref().take(at).collect();
        let mut sheets: Vec<Self> = Vec::new();
        // Markdown rules a line under a header.
        for row in
            rows.filter(|row| row.cells.iter().any(|cell| cell.contains(char::is_alphanumeric)))
        {
            let has_number = || row.cells.iter().any(|cell| prose::is_digits(cell));
            match sheets.last_mut() {
                // A long sheet may repeat its header.
                Some(sheet) if row.cells == sheet.headings => {}
                Some(sheet) if has_number() || score(&row.cells).is_none() => sheet.rows.push(row),
                _ => sheets.push(Self::new(row.cells, std::mem::take(&mut titles))),
            }
        }
        sheets
    }

    fn new(mut headings: Vec<String>, titles: Vec<RosterRow>) -> Self {
        headings.truncate(COLUMNS);
        let mut columns: Vec<_> =
            headings.iter().map(|heading| RosterColumn::headed(heading)).collect();
        name_the_names(&mut columns);
        Self { headings, columns, rows: Vec::new(), titles }
    }

    /// How many rows stand above the first header, and what parts its cells.
    pub fn first_header(text: &str) -> Option<(usize, u8)> {
        let header = |separator| {
            let top = rows(text, separator).take(TITLE_ROWS + 1).enumerate();
            let mut scored = top.filter_map(|(at, row)| Some((score(&row.cells)?, at, separator)));
            scored.next()
        };
        let used = SEPARATORS.into_iter().filter(|&separator| text.contains(char::from(separator)));
        used.filter_map(header).max().map(|(_, at, separator)| (at, separator))
    }

    pub fn has(&self, column: RosterColumn) -> bool {
        self.columns.contains(&Some(column))
    }

    pub fn is_weapon_table(&self) -> bool {
        is_weapon_table(&self.columns)
    }

    /// A row's cells that are not empty, each with its column and heading.
    pub fn cells<'a>(
        &'a self,
        row: &'a RosterRow,
    ) -> impl Iterator<Item = (Option<RosterColumn>, &'a str, &'a str)> {
        let cells = self.columns.iter().zip(&self.headings).zip(&row.cells);
        cells
            .filter(|(_, cell)| !cell.is_empty())
            .map(|((&column, heading), cell)| (column, heading.as_str(), cell.as_str()))
    }

    pub fn cell<'a>(&'a self, row: &'a RosterRow, wanted: RosterColumn) -> &'a str {
        self.cells(row).find(|&(column, ..)| column == Some(wanted)).map_or("", |(.., cell)| cell)
    }
}

fn is_weapon_table(columns: &[Option<RosterColumn>]) -> bool {
    let has_figures = columns.iter().any(|column| matches!(column, Some(RosterColumn::Figure(_))));
    !has_figures && columns.contains(&Some(RosterColumn::Weapon(WeaponPart::Damage)))
}

/// Without a column called Name, the one called Weapon or Adversary holds the names.
fn name_the_names(columns: &mut [Option<RosterColumn>]) {
    let stand_in = if is_weapon_table(columns) {
        RosterColumn::Weapons
    } else {
        RosterColumn::Ranks("Adversary")
    };
    if !columns.contains(&Some(RosterColumn::Name))
        && let Some(column) = columns.iter_mut().find(|column| **column == Some(stand_in))
    {
        *column = Some(RosterColumn::Name);
    }
}

/// How many columns a row names, if it is a header.
fn score(cells: &[String]) -> Option<usize> {
    let mut columns: Vec<_> =
        cells.iter().take(COLUMNS).map(|cell| RosterColumn::headed(cell)).collect();
    name_the_names(&mut columns);
    let known = columns
        .iter()
        .flatten()
        .filter(|it| !matches!(it, RosterColumn::Notes | RosterColumn::Harmless))
        .count();
    let has_number = cells.iter().any(|cell| {
        cell.ends_with(|c: char| c.is_ascii_digit())
            && matches!(RosterColumn::headed(cell), Some(RosterColumn::Figure(_)))
    });
    let has_figures = columns
        .iter()
        .flatten()
        .any(|c| matches!(c, RosterColumn::Figure(label) if *label != Label::Armour));
    let named = columns.contains(&Some(RosterColumn::Name));
    (named && known >= 3 && !has_number && (has_figures || is_weapon_table(&columns)))
        .then_some(known)
}

/// The rows that are not blank. A cell's own lines are kept apart, as the entries of a list.
fn rows(text: &str, separator: u8) -> impl Iterator<Item = RosterRow> {
    let mut builder = csv::ReaderBuilder::new();
    let reader =
        builder.delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let rows = reader.into_records().map_while(Result::ok).map(move |record| {
        // The position is where the last record ended, before any blank lines.
        let (line, byte) =
            record.position().map_or((0, 0), |at| (at.line() as usize, at.byte() as usize));
        let blank = text.bytes().skip(byte).take_while(|&byte| byte == b'\n').count();
        let cell = |cell: &str| {
            cell.lines().map(prose::tidy).collect::<Vec<_>>().join("\n").trim().to_owned()
        };
        RosterRow { line: line + blank, cells: record.iter().map(cell).collect() }
    });
    rows.filter(|row| row.cells.iter().any(|cell| !cell.is_empty()))
}

//! Tables for a terminal.

use unicode_width::UnicodeWidthStr;

use super::printable::one_line;

/// Columns of text under a header.
#[derive(Clone, Debug, Default)]
pub struct Table {
    flush_right: Vec<bool>,
    header: Vec<String>,
    rows: Vec<Vec<String>>,
}

impl Table {
    /// Adds a column of words.
    pub fn left(self, title: &str) -> Self {
        self.column(title, false)
    }

    /// Adds a column of numbers.
    pub fn right(self, title: &str) -> Self {
        self.column(title, true)
    }

    fn column(mut self, title: &str, flush_right: bool) -> Self {
        self.header.push(one_line(title));
        self.flush_right.push(flush_right);
        self
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item = impl AsRef<str>>) {
        self.rows.push(cells.into_iter().map(|cell| one_line(cell.as_ref())).collect());
    }

    /// Each line, and whether it is the header. A header without titles is left out.
    pub(super) fn lines(&self) -> Vec<(bool, String)> {
        let titled = self.header.iter().any(|title| !title.is_empty());
        let rows = || titled.then_some(&self.header).into_iter().chain(&self.rows);
        let widest = |n: usize| rows().filter_map(|row| row.get(n)).map(|cell| cell.width()).max();
        let widths: Vec<usize> = (0..self.header.len()).map(|n| widest(n).unwrap_or(0)).collect();
        let line = |row: &Vec<String>| {
            let mut line = String::new();
            let columns = row.iter().zip(&widths).zip(&self.flush_right);
            for ((cell, width), &right) in columns.filter(|((_, width), _)| **width > 0) {
                let padding = " ".repeat(width - cell.width());
                let (first, second) = if right { (&padding, cell) } else { (cell, &padding) };
                line += &format!("  {first}{second}");
            }
            line.trim_end().to_owned()
        };
        rows().enumerate().map(|(n, row)| (titled && n == 0, line(row))).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::screen::Screen;

    #[test]
    fn columns_line_up_by_the_width_that_is_shown() {
        let mut table = Table::default().left("Name").right("Soak");
        table.row(["帝国軍", "12"]);
        table.row(["Vos", "3"]);
        let expected = "  Name    Soak\n  帝国軍    12\n  Vos        3\n";
        assert_eq!(Screen::new().table(&table).plain(), expected);
    }
}

//! Rows of named values. The same row is a line of CSV and a JSON object, so the two agree.

use serde::{Serialize, Serializer};
use serde_json::Value;

use super::printable::one_line;
use crate::stats::{Estimate, Figure, Summary};
use crate::text::Word;

/// What a spreadsheet would run as a formula.
const FORMULA_STARTS: [char; 4] = ['=', '+', '-', '@'];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct CsvRow(Vec<(String, Value)>);

impl CsvRow {
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a column. `None` is an empty cell, and in CSV a list is joined with semicolons.
    pub fn with(mut self, column: &str, value: impl Serialize) -> Self {
        let value = serde_json::to_value(value).expect("results have only text for keys");
        self.0.push((column.into(), rounded(value)));
        self
    }

    /// Adds `NAME`, `NAME_low` and `NAME_high`; empty, if nothing was measured.
    pub fn estimate(self, name: &str, estimate: impl Into<Option<Estimate>>) -> Self {
        let estimate = estimate.into();
        self.with(name, estimate.map(|estimate| estimate.value))
            .with(&format!("{name}_low"), estimate.map(|estimate| estimate.low))
            .with(&format!("{name}_high"), estimate.map(|estimate| estimate.high))
    }

    /// Adds the columns of summary.csv, from `scenario` to the last figure.
    pub fn summary(self, scenario: &str, seed: u64, summary: &Summary) -> Self {
        self.with("scenario", scenario).with("seed", seed).figures(summary)
    }

    /// Adds the columns of summary.csv from `fights` to the last figure.
    pub fn figures(self, summary: &Summary) -> Self {
        let played = (summary.fights() > 0).then_some(summary);
        let verdict = played.map(Summary::verdict);
        let row = self
            .with("fights", summary.fights())
            .with("difficulty", verdict.map(|verdict| verdict.difficulty))
            .with("borderline", verdict.and_then(|verdict| verdict.borderline));
        Figure::ALL.iter().fold(row, |row, &figure| {
            row.estimate(figure.name(), played.map(|summary| summary.estimate(figure)))
        })
    }

    /// Adds another row's columns.
    pub fn and(mut self, other: Self) -> Self {
        self.0.extend(other.0);
        self
    }
}

impl Serialize for CsvRow {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_map(self.0.iter().map(|(column, value)| (column, value)))
    }
}

/// Rows that are made as they are written, since a roster or a sweep may have thousands.
pub struct Streamed<F>(pub F);

impl<F: Fn() -> I, I: Iterator<Item = CsvRow>> Serialize for Streamed<F> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(self.0())
    }
}

/// Keeps ten significant digits of a fraction.
fn rounded(value: Value) -> Value {
    match value.as_f64() {
        Some(number) if value.is_f64() => format!("{number:.9e}").parse().unwrap_or(number).into(),
        _ => value,
    }
}

/// The rows under the first one's header.
pub fn csv(rows: impl IntoIterator<Item = impl std::borrow::Borrow<CsvRow>>) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    let mut write = |cells: Vec<String>| writer.write_record(cells).expect("the rows are alike");
    for (n, row) in rows.into_iter().enumerate() {
        let CsvRow(row) = row.borrow();
        if n == 0 {
            write(row.iter().map(|(column, _)| text_cell(column)).collect());
        }
        write(row.iter().map(|(_, value)| cell(value)).collect());
    }
    let bytes = writer.into_inner().expect("memory can be written to");
    let text = String::from_utf8(bytes).expect("every cell is text");
    // Without the mark, Excel takes UTF-8 for a local encoding and garbles accented names.
    if text.is_ascii() { text } else { format!("\u{feff}{text}") }
}

fn cell(value: &Value) -> String {
    match value {
        Value::Null | Value::Bool(_) | Value::Number(_) => plain(value),
        _ => text_cell(&plain(value)),
    }
}

fn plain(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        // Unlike JSON's, this form has no exponent.
        Value::Number(number) if number.is_f64() => number.as_f64().unwrap_or(0.0).to_string(),
        Value::Bool(_) | Value::Number(_) => value.to_string(),
        Value::Array(items) => items.iter().map(plain).collect::<Vec<_>>().join("; "),
        Value::Object(pairs) => {
            let pairs = pairs.iter().map(|(key, value)| format!("{key}={}", plain(value)));
            pairs.collect::<Vec<_>>().join("; ")
        }
    }
}

/// Text as a cell that a spreadsheet will not run.
pub fn text_cell(text: &str) -> String {
    let text = one_line(text);
    if text.trim_start().starts_with(FORMULA_STARTS) { format!("'{text}") } else { text }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text_and_numbers_stay_numbers() {
        let row = CsvRow::new().with("=a", "=1+1").with("b", " @x\x1b").with("c", ["-x", "y,z"]);
        let row = row.with("d", -0.000_000_1).with("e", 1.0 / 3.0).with("f", None::<u8>);
        let expected = "'=a,b,c,d,e,f\n'=1+1,' @x\u{fffd},\"'-x; y,z\",-0.0000001,0.3333333333,\n";
        assert_eq!(csv([&row]), format!("\u{feff}{expected}"));
        assert_eq!(serde_json::to_value(&row).unwrap()["=a"], "=1+1");
    }
}

//! An earlier summary.csv, as the program wrote it or as a spreadsheet saved it again.

use crate::diagnostic::Problem;
use crate::report::provenance::FORMAT;
use crate::report::sheet::text_cell;
use crate::sim::MOST_FIGHTS;
use crate::stats::drift::Measured;
use crate::stats::{Estimate, Figure};
use crate::text::{Word, nearest, same};

const SEPARATORS: [u8; 4] = *b",;\t|";
const REMAKE: &str = "make the baseline again with `longodds run SCENARIO --out DIR`";

#[derive(Debug)]
pub struct Baseline {
    file: String,
    pub rows: Vec<Earlier>,
}

/// One scenario's row.
#[derive(Debug, PartialEq)]
pub struct Earlier {
    pub scenario: String,
    /// A fault matters only in a row that is used, and not in a total that someone added.
    figures: Result<Figures, Problem>,
}

/// Those that a row has, each with the most that rounding can have moved it.
type Figures = Vec<(Figure, Measured, f64)>;

impl Baseline {
    pub fn read(file: &str, text: &str) -> Result<Self, Problem> {
        let at = |line, message: String| Problem::new(message).at(file, line).help(REMAKE);
        let (header, lines) =
            SEPARATORS.iter().find_map(|&separator| table(text, separator)).ok_or_else(|| {
                at(None, "this is no summary: it has no columns `scenario` and `fights`".into())
            })?;
        let mut rows: Vec<Earlier> = Vec::new();
        for (line, cells) in lines {
            let row = Cells { header: &header, cells: &cells };
            let scenario = row.get("scenario").unwrap_or_default().to_owned();
            match rows.iter_mut().find(|other| other.scenario == scenario) {
                Some(first) => {
                    first.figures = Err(at(Some(line), format!("\"{scenario}\" is here twice")))
                }
                None => {
                    let figures = figures(&row).map_err(|cause| at(Some(line), cause));
                    rows.push(Earlier { scenario, figures });
                }
            }
        }
        Ok(Self { file: file.into(), rows })
    }

    /// The name as the baseline spells it, and the figures, of the scenario called `name`.
    pub fn find(&self, name: &str) -> Result<(&str, &Figures), Problem> {
        let bare = |name: &str| text_cell(name).trim_start_matches('\'').trim().to_owned();
        let mut alike = self.rows.iter().filter(|row| same(&row.scenario, name));
        let only_alike = alike.next().filter(|_| alike.next().is_none());
        let exact = self.rows.iter().find(|row| bare(&row.scenario) == bare(name));
        let row = exact.or(only_alike).ok_or_else(|| {
            let advice = match nearest(name, self.rows.iter().map(|row| row.scenario.as_str())) {
                Some(near) => format!("it has \"{near}\"; if that is another scenario, {REMAKE}"),
                None => REMAKE.into(),
            };
            let message = format!("the baseline has no scenario called \"{name}\"");
            Problem::new(message).at(&self.file, None).help(advice)
        })?;
        Ok((&row.scenario, row.figures.as_ref().map_err(Problem::clone)?))
    }
}

type Line = (usize, csv::StringRecord);

/// The header, and the lines under it that are not blank, if `separator` finds a header.
fn table(text: &str, separator: u8) -> Option<(csv::StringRecord, Vec<Line>)> {
    let mut reader = csv::ReaderBuilder::new();
    reader.delimiter(separator).has_headers(false).flexible(true).trim(csv::Trim::All);
    let mut records = reader.from_reader(text.as_bytes()).into_records().flatten();
    let is_header = |record: &csv::StringRecord| {
        ["scenario", "fights"].iter().all(|name| record.iter().any(|cell| same(cell, name)))
    };
    let header = records.find(is_header)?;
    // A lone cell is a note, and a second header comes of joining two files.
    let is_row = |record: &csv::StringRecord| {
        record.iter().filter(|cell| !cell.is_empty()).count() > 1 && !is_header(record)
    };
    let line = |record: csv::StringRecord| {
        // A record's position is before any blank lines above it.
        let (line, byte) = record.position().map_or((0, 0), |at| (at.line(), at.byte()));
        let blank = text.as_bytes()[byte as usize..].iter().take_while(|&&byte| byte == b'\n');
        (line as usize + blank.count(), record)
    };
    Some((header, records.filter(is_row).map(line).collect()))
}

struct Cells<'a> {
    header: &'a csv::StringRecord,
    cells: &'a csv::StringRecord,
}

impl Cells<'_> {
    /// `None` if there is no such column.
    fn get(&self, column: &str) -> Option<&str> {
        let place = self.header.iter().position(|title| same(title, column))?;
        Some(self.cells.get(place).unwrap_or_default())
    }

    fn read<T>(&self, column: &str, read: fn(&str) -> Option<T>) -> Result<T, String> {
        let cell = self.get(column).ok_or_else(|| format!("there is no column `{column}`"))?;
        read(cell).ok_or_else(|| format!("`{column}` holds \"{cell}\", where a number belongs"))
    }
}

fn figures(row: &Cells) -> Result<Figures, String> {
    if row.cells.iter().skip(row.header.len()).any(|cell| !cell.is_empty()) {
        return Err("this row has more cells than the header".into());
    }
    if row.get("format").and_then(whole).is_some_and(|format| format > FORMAT.into()) {
        return Err("the baseline is in the format of a later version of longodds".into());
    }
    let fights = row.read("fights", whole)?;
    // Figures that a later version adds are missing from older baselines.
    let present =
        Figure::ALL.iter().filter(|&&f| f == Figure::PartyWin || row.get(f.name()).is_some());
    let figures = present.map(|&figure| {
        let [value, low, high] =
            ["", "_low", "_high"].map(|end| row.read(&format!("{figure}{end}"), decimal));
        let (value, low, high) = (value?, low?, high?);
        // The program drops trailing zeros, so the finest of the three tells how they were rounded.
        let rounding = value.1.min(low.1).min(high.1) / 2.0;
        let estimate = Estimate { value: value.0, low: low.0, high: high.0 };
        if !estimate.covers(estimate.value) || figure.is_chance() && estimate.high > 1.0 {
            return Err(format!("`{figure}` and its interval do not make sense together"));
        }
        Ok((figure, Measured { estimate, fights }, rounding))
    });
    figures.collect()
}

/// A count: 20000, 20,000, 20.000, 20 000, 20000.00 or 2.00E+04.
fn whole(cell: &str) -> Option<u64> {
    let groups: Vec<&str> = cell.split([',', '.', ' ', '\u{a0}', '\u{202f}', '\'', '’']).collect();
    let (first, rest) = groups.split_first()?;
    let rest = match rest.split_last() {
        Some((&("0" | "00"), rest)) => rest,
        _ => rest,
    };
    let grouped =
        rest.iter().all(|group| group.len() == 3) && (rest.is_empty() || first.len() <= 3);
    let joined = grouped.then(|| format!("{first}{}", rest.concat()).parse().ok()).flatten();
    let number = joined.or_else(|| decimal(cell).map(|(number, _)| number))?;
    (number.fract() == 0.0 && (1.0..=MOST_FIGHTS as f64).contains(&number)).then_some(number as u64)
}

/// A number that is not negative, and the worth of its last digit: 0.47, 0,47, 47% or 4.7E-01.
fn decimal(cell: &str) -> Option<(f64, f64)> {
    let mut text = cell.to_lowercase().replace(|c: char| c.is_whitespace() || c == '\'', "");
    // Of a comma and a point, the first groups thousands.
    if let (Some(comma), Some(point)) = (text.find(','), text.find('.')) {
        text = text.replace(if comma < point { ',' } else { '.' }, "");
    }
    let text = text.replace(',', ".");
    let (text, scale) = text.strip_suffix('%').map_or((text.as_str(), 0), |text| (text, -2));
    let (digits, exponent) = text.split_once('e').unwrap_or((text, "0"));
    let exponent = i64::from(exponent.parse::<i16>().ok()?) + scale;
    let decimals = digits.split_once('.').map_or(0, |(_, decimals)| decimals.len()) as i64;
    let number: f64 = format!("{digits}e{exponent}").parse().ok()?;
    let last_digit = format!("1e{}", exponent - decimals).parse().ok()?;
    (number.is_finite() && number >= 0.0).then_some((number, last_digit))
}

#[cfg(test)]
mod tests {
    use super::*;

    const HEADER: &str = "scenario,fights,party_win,party_win_low,party_win_high\n";

    #[test]
    fn a_spreadsheets_copy_reads_as_the_original() {
        let clean = format!("{HEADER}'=Cantina,20000,0.4737,0.4668,0.4806\n");
        let expected = Baseline::read("a", &clean).unwrap().rows.remove(0).figures.unwrap();
        assert_eq!((expected[0].1.estimate.low, expected[0].2), (0.4668, 0.00005));
        for saved in [
            "sep=;\nScenario;Fights;Party win;Party win low;Party win high\n\
             =Cantina;20.000;0,4737;0,4668;0,4806\n;;;;\n",
            "Before the patch\n\nfights\tscenario\tparty_win_high\tparty_win\tparty_win_low\n\
             2.00E+04\t=Cantina\t48.06%\t4.737E-01\t46,68 %\n",
            &format!(
                "{HEADER}\"=Cantina\",\"20,000.00\", 0.4737 ,.4668,0.4806,,\nTotal,20000,,,\n"
            ),
        ] {
            let baseline = Baseline::read("a", saved).unwrap();
            assert_eq!(baseline.find("=Cantina").unwrap().1, &expected, "{saved}");
        }
    }

    #[test]
    fn a_damaged_baseline_is_refused_with_its_line() {
        for (row, cause) in [
            ("A,100,0.5,0.4", "`party_win_high` holds \"\""),
            ("A,100,#REF!,0.4,0.6", "\"#REF!\""),
            ("A,0,0.5,0.4,0.6", "`fights`"),
            ("A,100,50,40,60", "do not make sense"),
            ("A,100,0,5,0,4,0,6", "more cells"),
        ] {
            let baseline = Baseline::read("a", &format!("{HEADER}\n{row}\n")).unwrap();
            let problem = baseline.find("A").unwrap_err();
            assert!(problem.message.contains(cause) && problem.line == Some(3), "{problem:?}");
        }
        assert!(Baseline::read("a", "name,soak\n").unwrap_err().message.contains("no summary"));
    }
}

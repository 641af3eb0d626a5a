//! Variants as the rows of a table.

use unicode_width::UnicodeWidthStr;

use super::wording::{reading, value, verdict};
use crate::report::run::MANY_DRAWS;
use crate::report::screen::{Screen, Tone, WIDTH, bar};
use crate::report::table::Table;
use crate::stats::Figure;
use crate::study::{Measure, Variant};

/// A long table shows so many rows from its start and its end. The CSV file has them all.
const FIRST: usize = 30;
const LAST: usize = 10;
const BAR: usize = 10;

/// Each variant, after the cells that say what it is. The first of `measures` gets its margin and
/// a bar; if it is alone, the usual figures follow, as far as there is room.
pub fn draw(
    screen: &mut Screen,
    titles: &[&str],
    rows: &[(Vec<String>, &Variant)],
    measures: &[Measure],
) {
    let (lead, rest) = measures.split_first().expect("a study has a measure");
    let largest = |measure: &Measure| {
        rows.iter().map(|(_, variant)| variant.estimate(measure).value).fold(0.0, f64::max)
    };
    let mut others = rest.to_vec();
    if rest.is_empty() {
        let draws = Some(Figure::Draw).filter(|&draw| largest(&draw.into()) >= MANY_DRAWS);
        let usual =
            [Figure::PartyWin, Figure::AnyPcDown, Figure::MeanRounds].into_iter().chain(draws);
        others.extend(usual.map(Measure::from).filter(|measure| measure != lead));
    }
    let full_bar = if lead.is_chance() { 1.0 } else { largest(lead).max(f64::MIN_POSITIVE) };
    let table = |(others, bar_width): (&[Measure], usize)| {
        let table = titles.iter().fold(Table::default(), |table, title| table.left(title));
        let table = table.left("Verdict").right(&lead.label()).left("").left("");
        let mut table = others.iter().fold(table, |table, measure| table.right(&measure.label()));
        for (cells, variant) in ends(rows) {
            let estimate = variant.estimate(lead);
            let margin = format!("±{}", value(lead, estimate.margin()).trim_end_matches('%'));
            let bar = if bar_width > 0 {
                bar(estimate.value / full_bar, bar_width)
            } else {
                String::new()
            };
            let own = [verdict(&variant.summary), reading(lead, variant), margin, bar];
            let others = others.iter().map(|measure| reading(measure, variant));
            table.row(cells.iter().cloned().chain(own).chain(others));
        }
        table
    };
    let (fewer, fewest) = (&others[..rest.len().max(1)], rest);
    let layouts = [(&others[..], BAR), (fewer, BAR), (fewest, BAR), (fewer, 0), (fewest, 0)];
    first_that_fits(screen, layouts.into_iter().map(table));
    let which = format!("between the first {FIRST} and the last {LAST}");
    left_out(screen, rows.len().saturating_sub(FIRST + LAST), &which);
}

/// Shows the first of `tables` that a terminal has room for, or else the last.
pub fn first_that_fits(screen: &mut Screen, tables: impl Iterator<Item = Table>) {
    let mut tables = tables.peekable();
    while let Some(table) = tables.next() {
        if tables.peek().is_none() || table.lines().iter().all(|(_, line)| line.width() <= WIDTH) {
            screen.table(&table);
            return;
        }
    }
}

/// All the rows of a short list, or the start and the end of a long one.
fn ends<T>(rows: &[T]) -> impl Iterator<Item = &T> {
    let (start, rest) = rows.split_at(rows.len().min(FIRST));
    start.iter().chain(&rest[rest.len().saturating_sub(LAST)..])
}

/// Says that the CSV file has so many more rows, and which.
pub fn left_out(screen: &mut Screen, rows: usize, which: &str) {
    if rows > 0 {
        screen.pieces(&[(Tone::Faint, &format!("  The CSV file has {rows} more, {which}."))]);
    }
}

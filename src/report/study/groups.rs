//! The ways to field some minions, reported.

use super::wording::{quoted, reading};
use super::{Study, figures, listing, with_settings};
use crate::report::number::counted;
use crate::report::screen::Screen;
use crate::report::sheet::CsvRow;
use crate::study::danger::danger;
use crate::study::groups::{Split, written};
use crate::study::{Basis, Groups, Variant};

impl Split {
    /// `6+6`, or for many groups `5 × 2 + 2 × 1`.
    pub fn label(&self) -> String {
        if self.sizes.len() <= 4 {
            return written(&self.sizes);
        }
        let runs = self.sizes.chunk_by(|a, b| a == b).map(|run| match run {
            [size] => size.to_string(),
            _ => format!("{}×{}", run.len(), run[0]),
        });
        runs.collect::<Vec<_>>().join(" + ")
    }

    fn phrase(&self) -> String {
        match self.sizes[..] {
            [size] => format!("one group of {size}"),
            [1, ..] => "each alone".into(),
            [size, .., last] if size == last => format!("{} groups of {size}", self.sizes.len()),
            _ => format!("as {}", written(&self.sizes)),
        }
    }

    fn row(&self, rest: CsvRow) -> CsvRow {
        let row = CsvRow::new().with("split", written(&self.sizes)).and(rest);
        row.with("total", self.sizes.iter().sum::<u16>()).with("groups", self.sizes.len())
    }
}

impl Study for Groups {
    const NAME: &'static str = "groups";

    fn basis(&self) -> &Basis {
        &self.basis
    }

    fn variants(&self) -> Vec<&Variant> {
        self.splits.iter().map(|split| &split.variant).collect()
    }

    fn title(&self) -> String {
        format!("{}: ways to field {} {}", self.basis.scenario.name, self.total, self.minions)
    }

    fn headline(&self) -> String {
        let (most, least) = (&self.splits[0], &self.splits[self.splits.len() - 1]);
        let told = |it: &Split| format!("{} ({})", it.phrase(), it.variant.summary.verdict());
        let [from, to] = [most, least].map(|split| reading(&self.measure, &split.variant));
        let [a, b] = [most, least].map(|split| split.variant.estimate(&self.measure));
        if self.splits.len() == 1 {
            format!("There is one way: {}.", told(most))
        } else if a.low <= b.high && b.low <= a.high && ties(most, least) {
            format!(
                "The grouping makes no clear difference: {} is about {from}.",
                quoted(&self.measure)
            )
        } else {
            format!(
                "Most dangerous: {}. Least: {}. {} goes from {from} to {to}.",
                told(most),
                told(least),
                quoted(&self.measure),
            )
        }
    }

    fn draw(&self, screen: &mut Screen) {
        let label = |it: &Split| it.label() + if it.as_written { " (now)" } else { "" };
        let rows: Vec<_> = self.splits.iter().map(|it| (vec![label(it)], &it.variant)).collect();
        listing::draw(screen, &["Groups×size"], &rows, std::slice::from_ref(&self.measure));
    }

    fn remarks(&self) -> Vec<String> {
        let tied = self.splits.iter().take_while(|split| ties(&self.splits[0], split)).count();
        let remark = format!("The first {tied} are too close in danger to put in order.");
        let is_crowded = |&guns: &u16| self.splits.iter().any(|it| it.sizes.len() > guns.into());
        let crowded = self.guns.filter(is_crowded).map(|guns| {
            let guns = counted(guns.into(), "gun");
            format!("Their vehicle has {guns} for them, and each fires once a round.")
        });
        (2..self.splits.len())
            .contains(&tied)
            .then_some(remark)
            .into_iter()
            .chain(crowded)
            .collect()
    }

    fn rows(&self) -> impl IntoIterator<Item = CsvRow> {
        self.splits.iter().map(|split| split.row(figures(&split.variant, &self.basis)))
    }

    fn fields(&self) -> impl serde::Serialize {
        let row = |split: &Split| {
            split
                .row(with_settings(&split.variant, &self.basis))
                .with("as_written", split.as_written)
        };
        let splits: Vec<CsvRow> = self.splits.iter().map(row).collect();
        CsvRow::new()
            .with("minions", &self.minions)
            .with("total", self.total)
            .with("splits", splits)
    }
}

/// Whether the intervals of their danger meet.
fn ties(higher: &Split, lower: &Split) -> bool {
    danger(&higher.variant.summary).low <= danger(&lower.variant.summary).high
}

//! A comparison, reported.

use super::wording::{evidence, is_it_real, signed, signed_interval, value};
use super::{Study, difference, with_settings};
use crate::report::provenance;
use crate::report::screen::Screen;
use crate::report::sheet::CsvRow;
use crate::report::table::Table;
use crate::study::{Basis, Compare, Contrast, Difference, Variant};

/// A, B, ... Z, and then numbers.
fn letter(place: usize) -> String {
    ('A'..='Z').nth(place).map_or_else(|| (place + 1).to_string(), String::from)
}

impl Compare {
    fn table(&self, place: usize, contrast: &Contrast) -> Table {
        let table = Table::default().left("").right("A").right(&letter(place));
        let mut table = table.right("Change").left("95% interval").left("");
        let is_asked = |it: &&Difference| self.measures.contains(&it.measure);
        let happens = |it: &&Difference| it.a.value > 0.0 || it.b.value > 0.0;
        let asked = self.measures.iter().map(|measure| contrast.difference(measure));
        let rest = contrast.differences.iter().filter(|it| !is_asked(it) && happens(it));
        for Difference { measure, a, b, change, evidence: weight } in asked.chain(rest) {
            table.row([
                measure.label(),
                value(measure, a.value),
                value(measure, b.value),
                signed(measure, change.value),
                signed_interval(measure, *change),
                evidence(*weight).into(),
            ]);
        }
        table
    }
}

impl Study for Compare {
    const NAME: &'static str = "compare";

    fn basis(&self) -> &Basis {
        &self.basis
    }

    fn variants(&self) -> Vec<&Variant> {
        [&self.base].into_iter().chain(self.others.iter().map(|other| &other.variant)).collect()
    }

    fn title(&self) -> String {
        match &self.others[..] {
            [other] => format!("{} against {}", self.label, other.label),
            others => format!("{} against {} others", self.label, others.len()),
        }
    }

    fn headline(&self) -> String {
        let sentence = |other| is_it_real(other, &self.measures[0]);
        match &self.others[..] {
            [other] => sentence(other),
            others => {
                let lettered =
                    (1..).zip(others).map(|(n, it)| format!("{}: {}", letter(n), sentence(it)));
                lettered.collect::<Vec<_>>().join(" ")
            }
        }
    }

    fn draw(&self, screen: &mut Screen) {
        let mut key = Table::default().left("").left("").left("");
        let labels = [&self.label].into_iter().chain(self.others.iter().map(|other| &other.label));
        for (place, (label, variant)) in labels.zip(self.variants()).enumerate() {
            key.row([letter(place), label.clone(), variant.summary.verdict().to_string()]);
        }
        screen.table(&key);
        for (place, other) in (1..).zip(&self.others) {
            screen.gap().table(&self.table(place, other));
        }
    }

    fn remarks(&self) -> Vec<String> {
        vec![
            "A change in a chance is in percentage points. All were played on the same dice."
                .into(),
        ]
    }

    fn rows(&self) -> impl IntoIterator<Item = CsvRow> {
        self.others.iter().flat_map(|other| {
            other.differences.iter().map(|it| {
                let row =
                    CsvRow::new().with("scenario_a", &self.label).with("scenario_b", &other.label);
                let row = row.with("figure", it.measure.to_string()).and(difference(it));
                row.with("seed", self.basis.seed).with("fights", self.basis.fights)
            })
        })
    }

    /// B against A stands at the top, and `scenarios` has each against A.
    fn fields(&self) -> impl serde::Serialize {
        let by_figure = |contrast: &Contrast| {
            let differences = contrast.differences.iter();
            differences
                .fold(CsvRow::new(), |row, it| row.with(&it.measure.to_string(), difference(it)))
        };
        let played = |label: &str, variant: &Variant| {
            let row = CsvRow::new().with("label", label).and(with_settings(variant, &self.basis));
            row.and(provenance::inputs(&variant.scenario))
        };
        let other = |it: &Contrast| played(&it.label, &it.variant).with("against_a", by_figure(it));
        let scenarios =
            [played(&self.label, &self.base)].into_iter().chain(self.others.iter().map(other));
        by_figure(&self.others[0]).with("scenarios", scenarios.collect::<Vec<_>>())
    }
}

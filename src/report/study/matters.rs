//! The ranking of single changes, reported.

use super::wording::{evidence, quoted, reading, signed, signed_interval, value, verdict};
use super::{Study, figures, listing, settings, with_settings};
use crate::report::screen::{Screen, bar};
use crate::report::sheet::CsvRow;
use crate::report::table::Table;
use crate::study::matters::Change;
use crate::study::{Basis, Evidence, Matters, Variant};

/// The most changes shown in each direction.
const MOST_ROWS: usize = 14;
const BAR: usize = 10;

impl Matters {
    /// The changes that stand out from the noise and go one way, the largest first.
    pub fn moving(&self, upward: bool) -> impl Iterator<Item = &Change> {
        self.changes.iter().filter(move |change| {
            let effect = self.effect(change);
            effect.evidence >= Evidence::Likely && (effect.change.value > 0.0) == upward
        })
    }

    fn table(&self, title: &str, changes: &[&Change], [bars, verdicts]: [bool; 2]) -> Table {
        let table = Table::default().left(title).right("To").right("Change").left("95% interval");
        let mut table = table.left("").left("").left(if verdicts { "Verdict" } else { "" });
        let largest = self.effect(&self.changes[0]).change.value.abs();
        for change in changes.iter().take(MOST_ROWS) {
            let (effect, measure) = (self.effect(change), &self.measure);
            table.row([
                change.contrast.label.clone(),
                value(measure, effect.b.value),
                signed(measure, effect.change.value),
                signed_interval(measure, effect.change),
                if effect.evidence == Evidence::Likely { "?" } else { "" }.into(),
                if bars { bar(effect.change.value.abs() / largest, BAR) } else { String::new() },
                if verdicts { verdict(&change.contrast.variant.summary) } else { String::new() },
            ]);
        }
        table
    }

    fn row(&self, change: &Change) -> CsvRow {
        let (effect, contrast) = (self.effect(change), &change.contrast);
        let row = CsvRow::new().with("change", &contrast.label).with("side", change.side);
        let row = row.with("set", settings(&contrast.variant.settings));
        let row = row.with("figure", self.measure.to_string()).and(super::difference(effect));
        row.and(figures(&contrast.variant, &self.basis))
    }
}

impl Study for Matters {
    const NAME: &'static str = "matters";

    fn basis(&self) -> &Basis {
        &self.basis
    }

    fn variants(&self) -> Vec<&Variant> {
        [&self.base].into_iter().chain(self.changes.iter().map(|it| &it.contrast.variant)).collect()
    }

    fn title(&self) -> String {
        format!("{}: what matters most", self.basis.scenario.name)
    }

    fn headline(&self) -> String {
        let measure = &self.measure;
        let (verdict, now) = (self.base.summary.verdict(), reading(measure, &self.base));
        let leader = |upward, verb| {
            let contrast = &self.moving(upward).next()?.contrast;
            let to = reading(measure, &contrast.variant);
            Some(format!(" What {verb} it most is \"{}\", to {to}.", contrast.label))
        };
        let leaders: String =
            [leader(false, "lowers"), leader(true, "raises")].into_iter().flatten().collect();
        let leaders =
            if leaders.is_empty() { " No single change clearly moves it." } else { &leaders };
        format!("As written it is {verdict}, and {} is {now}.{leaders}", quoted(measure))
    }

    fn draw(&self, screen: &mut Screen) {
        for (upward, verb) in [(false, "Lowers"), (true, "Raises")] {
            let changes: Vec<&Change> = self.moving(upward).collect();
            if !changes.is_empty() {
                let title = format!("{verb} {}", quoted(&self.measure));
                let layouts = [[true, true], [true, false], [false, false]].into_iter();
                listing::first_that_fits(
                    screen.gap(),
                    layouts.map(|it| self.table(&title, &changes, it)),
                );
                listing::left_out(screen, changes.len().saturating_sub(MOST_ROWS), "all smaller");
            }
        }
    }

    fn remarks(&self) -> Vec<String> {
        let named = |weight: Evidence| {
            let changes = self.changes.iter().filter(|it| self.effect(it).evidence == weight);
            let labels: Vec<&str> = changes.map(|change| change.contrast.label.as_str()).collect();
            let (first, rest) = evidence(weight).split_at(1);
            let more = match labels.len().saturating_sub(MOST_ROWS) {
                0 => String::new(),
                more => format!("; and {more} more"),
            };
            let shown = labels[..labels.len().min(MOST_ROWS)].join("; ");
            (!labels.is_empty()).then(|| format!("{}{rest}: {shown}{more}.", first.to_uppercase()))
        };
        let doubtful = self.changes.iter().any(|it| self.effect(it).evidence == Evidence::Likely);
        let key = doubtful.then(|| "A ? marks a change that may be noise, among so many.".into());
        key.into_iter()
            .chain([Evidence::Noise, Evidence::Same].into_iter().filter_map(named))
            .collect()
    }

    fn rows(&self) -> impl IntoIterator<Item = CsvRow> {
        self.changes.iter().map(|change| self.row(change))
    }

    fn fields(&self) -> impl serde::Serialize {
        let row = CsvRow::new().with("figure", self.measure.to_string());
        row.with("as_written", with_settings(&self.base, &self.basis))
            .with("changes", Vec::from_iter(self.rows()))
    }
}

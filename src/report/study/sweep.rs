//! A sweep, reported.

use super::wording::{quoted, reading, verdict};
use super::{Study, figures, listing, typed, with_settings};
use crate::report::number::{counted, list};
use crate::report::screen::Screen;
use crate::report::sheet::{CsvRow, Streamed};
use crate::report::table::Table;
use crate::study::setting::phrase;
use crate::study::{Basis, Knob, Sweep, Variant};

/// Up to this many variants are clearer as a list, which has room for more figures.
const LISTED: usize = 16;
/// The most columns of a matrix, and the most that leave room for a verdict in each.
const COLUMNS: usize = 12;
const WORDY_COLUMNS: usize = 4;

impl Study for Sweep {
    const NAME: &'static str = "sweep";

    fn basis(&self) -> &Basis {
        &self.basis
    }

    fn variants(&self) -> Vec<&Variant> {
        self.variants.iter().collect()
    }

    fn title(&self) -> String {
        format!("{}: {}", self.basis.scenario.name, counted(self.variants.len() as u64, "variant"))
    }

    fn headline(&self) -> String {
        let measure = &self.measures[0];
        let mut variants = self.variants();
        variants.sort_by(|a, b| a.estimate(measure).value.total_cmp(&b.estimate(measure).value));
        let (least, most) = (variants[0], variants[variants.len() - 1]);
        let at = |it: &Variant| format!("{} at {}", reading(measure, it), phrase(&it.settings));
        if variants.len() == 1 {
            format!("{} is {}.", quoted(measure), at(least))
        } else if least.estimate(measure).high < most.estimate(measure).low {
            format!("{} runs from {} to {}.", quoted(measure), at(least), at(most))
        } else {
            format!("{} is about {} throughout.", quoted(measure), reading(measure, most))
        }
    }

    fn draw(&self, screen: &mut Screen) {
        match &self.knobs[..] {
            [first, second]
                if self.variants.len() > LISTED
                    && first.values.len().min(second.values.len()) <= COLUMNS =>
            {
                matrices(screen, self, [first, second]);
            }
            knobs => {
                let titles: Vec<&str> = knobs.iter().map(|knob| knob.path.as_str()).collect();
                let values = |it: &Variant| it.settings.iter().map(|it| it.value.clone()).collect();
                let rows: Vec<_> = self.variants.iter().map(|it| (values(it), it)).collect();
                listing::draw(screen, &titles, &rows, &self.measures);
            }
        }
    }

    fn remarks(&self) -> Vec<String> {
        let idle: Vec<&str> = self.idle_knobs().map(|knob| knob.path.as_str()).collect();
        let remark = format!("Changing {} made no difference to any figure.", list(&idle));
        (!idle.is_empty()).then_some(remark).into_iter().collect()
    }

    fn rows(&self) -> impl IntoIterator<Item = CsvRow> {
        let row = |variant: &Variant| {
            let settings = variant.settings.iter();
            let row = settings.fold(CsvRow::new(), |row, it| row.with(&it.path, typed(&it.value)));
            row.and(figures(variant, &self.basis))
        };
        self.variants.iter().map(row)
    }

    fn fields(&self) -> impl serde::Serialize {
        #[derive(serde::Serialize)]
        struct Fields<'a, V> {
            vary: &'a [Knob],
            variants: V,
        }
        let rows = || self.variants.iter().map(|variant| with_settings(variant, &self.basis));
        Fields { vary: &self.knobs, variants: Streamed(rows) }
    }
}

/// Each measure over two knobs, with the shorter one across.
fn matrices(screen: &mut Screen, sweep: &Sweep, knobs: [&Knob; 2]) {
    let sizes = knobs.map(|knob| knob.values.len());
    let turned = sizes[0] < sizes[1];
    let (down, across) = if turned { (knobs[1], knobs[0]) } else { (knobs[0], knobs[1]) };
    let at = |row, column| {
        &sweep.variants[if turned { column * sizes[1] + row } else { row * sizes[1] + column }]
    };
    for (place, measure) in sweep.measures.iter().enumerate() {
        let wordy = place == 0 && across.values.len() <= WORDY_COLUMNS;
        let table = Table::default().left(&down.path);
        let mut table =
            across.values.iter().fold(table, |table, value| table.right(value).left(""));
        for (row, value) in down.values.iter().enumerate() {
            let cells = (0..across.values.len()).map(|column| at(row, column)).flat_map(|it| {
                [reading(measure, it), if wordy { verdict(&it.summary) } else { String::new() }]
            });
            table.row(std::iter::once(value.clone()).chain(cells));
        }
        screen
            .gap()
            .line(&format!("  {}, with {} across", measure.label(), across.path))
            .table(&table);
    }
}

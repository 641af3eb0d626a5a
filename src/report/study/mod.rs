//! Studies as text, CSV and JSON.

mod build;
mod compare;
mod groups;
mod listing;
mod matters;
mod rank;
mod sweep;
mod tune;
pub mod wording;

use std::collections::HashSet;

use serde::Serialize;
use serde_json::{Map, Value};

use super::caveats::Caveats;
use super::number::{counted, percent};
use super::run::MANY_DRAWS;
use super::screen::{Screen, Tone};
use super::sheet::{self, CsvRow};
use super::{json, provenance};
use crate::stats::Figure;
use crate::study::{Basis, Difference, PathValue, Variant, danger};

/// A study's result, as it is reported.
pub trait Study {
    /// Its command, and the stem of its files.
    const NAME: &'static str;

    fn basis(&self) -> &Basis;

    /// Everything that was played and is reported.
    fn variants(&self) -> Vec<&Variant>;

    fn title(&self) -> String;

    /// What it found, in a sentence or two.
    fn headline(&self) -> String;

    /// Its tables.
    fn draw(&self, screen: &mut Screen);

    /// How to read it, and what to bear in mind.
    fn remarks(&self) -> Vec<String>;

    /// The lines of its CSV file.
    fn rows(&self) -> impl IntoIterator<Item = CsvRow>;

    /// The fields of its JSON document, but for those that all studies have.
    fn fields(&self) -> impl Serialize;

    /// What could make the figures of any variant wrong.
    fn caveats(&self) -> Caveats {
        let (mut caveats, mut seen) = (Caveats::default(), HashSet::new());
        let left_out = self.variants().into_iter().map(|it| it.premises().left_out.clone());
        let left_out: Vec<_> = left_out.filter(|it| seen.insert(it.clone())).collect();
        caveats.add_omissions(left_out.iter().flat_map(|it| it.omissions.clone()));
        caveats.add_notes(left_out.iter().flat_map(|it| it.reading_notes.clone()));
        caveats.add_notes(self.basis().scenario.all_notes());
        caveats
    }

    /// Reasons not to take it at its word.
    fn warnings(&self) -> Vec<String> {
        draws(&self.variants()).into_iter().collect()
    }

    /// How many fights stand behind the figures, and how good that makes them.
    fn method(&self) -> String {
        let Basis { scenario, seed, fights } = self.basis();
        let variants = self.variants();
        let widest = variants.iter().map(|it| it.summary.widest_margin()).fold(0.0, f64::max);
        let tactics = match variants.iter().all(|it| it.premises().tactics == scenario.tactics) {
            true => format!(", {}", provenance::tactics(scenario)),
            false => String::new(),
        };
        format!(
            "{} each, seed {seed}{tactics}{}. Every chance is good to ±{}.",
            counted(*fights, if scenario.encounters.len() > 1 { "day" } else { "fight" }),
            provenance::taken_up(scenario),
            percent(widest),
        )
    }
}

/// A warning, if any of `variants` is often drawn.
fn draws(variants: &[&Variant]) -> Option<String> {
    let most =
        variants.iter().map(|it| it.summary.estimate(Figure::Draw).value).fold(0.0, f64::max);
    (most >= MANY_DRAWS).then(|| {
        format!(
            "Up to {} of a variant's fights are draws, which count as neither won nor lost. Raise \
             max_rounds, or check that each side can reach and hurt the other.",
            percent(most)
        )
    })
}

pub fn screen(study: &impl Study) -> Screen {
    let (mut screen, caveats) = (Screen::new(), study.caveats());
    caveats.first_line(&mut screen, "", &study.title());
    screen.paragraph(&study.headline()).gap();
    study.draw(&mut screen);
    screen.gap();
    for remark in study.remarks() {
        screen.paragraph(&remark);
    }
    for warning in study.warnings() {
        screen.labelled(Tone::Warning, "Warning: ", &warning);
    }
    caveats.show(&mut screen);
    provenance::house_rules(&mut screen, &study.basis().scenario);
    screen.paragraph(&study.method());
    screen
}

pub fn csv(study: &impl Study) -> String {
    sheet::csv(study.rows().into_iter().map(|row| row.and(provenance::program())))
}

/// What `--json` prints. `study` says how to make it again.
pub fn document<S: Study>(study: &S) -> String {
    #[derive(Serialize)]
    struct Document<F> {
        #[serde(flatten)]
        fields: F,
        study: CsvRow,
    }
    let Basis { scenario, seed, fights } = study.basis();
    let about = provenance::program()
        .with("command", S::NAME)
        .with("headline", study.headline())
        .and(provenance::standing(&study.caveats()))
        .with("warnings", study.warnings())
        .with("scenario", &scenario.name)
        .with("seed", seed)
        .with("fights", fights)
        .and(provenance::assumptions(scenario))
        .and(provenance::inputs(scenario));
    json::document(&Document { fields: study.fields(), study: about })
}

/// The columns of summary.csv, then the danger and any combatant's measures.
fn figures(variant: &Variant, basis: &Basis) -> CsvRow {
    let premises = variant.premises();
    let row = CsvRow::new().summary(&premises.name, basis.seed, &variant.summary);
    let row = row.estimate("danger", danger::danger(&variant.summary));
    let follow = |row: CsvRow, it| row.estimate(&format!("{it}"), variant.estimate(it));
    variant.followed().fold(row, follow).and(provenance::premises(&premises))
}

/// For JSON: a variant's settings and figures.
fn with_settings(variant: &Variant, basis: &Basis) -> CsvRow {
    let row = CsvRow::new().with("set", settings(&variant.settings)).and(figures(variant, basis));
    row.with("provisional", variant.premises().is_provisional())
}

fn settings(settings: &[PathValue]) -> Map<String, Value> {
    settings.iter().map(|setting| (setting.path.clone(), typed(&setting.value))).collect()
}

/// A setting's value as a number, where that loses nothing: "+2" is not 2.
fn typed(value: &str) -> Value {
    let number = value.parse::<i64>().ok().filter(|number| number.to_string() == value);
    number.map_or_else(|| value.into(), Value::from)
}

/// One measure in two variants.
fn difference(difference: &Difference) -> CsvRow {
    let Difference { a, b, change, evidence, .. } = *difference;
    let row = CsvRow::new().estimate("a", a).estimate("b", b).with("difference", change.value);
    row.with("low", change.low).with("high", change.high).with("evidence", evidence)
}

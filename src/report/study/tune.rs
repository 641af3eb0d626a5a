//! A search, reported.

use super::wording::{quoted, reading, value};
use super::{Study, figures, listing, typed, with_settings};
use crate::report::number::{counted, list};
use crate::report::provenance;
use crate::report::screen::Screen;
use crate::report::sheet::CsvRow;
use crate::stats::Figure;
use crate::study::setting::phrase;
use crate::study::{Basis, Knob, Measure, Target, Tune, Variant};

/// The two chances that make a verdict.
const LADDER_FIGURES: [Figure; 2] = [Figure::PartyLoss, Figure::AnyPcDown];

impl Tune {
    /// The target in words.
    pub fn goal(&self) -> String {
        match (&self.target, &self.like) {
            (Target::Figure { measure, value: aim }, like) => {
                let like = like.as_ref().map(|it| format!(", as in {}", it.scenario.name));
                format!(
                    "{} at {}{}",
                    quoted(measure),
                    value(measure, *aim),
                    like.unwrap_or_default()
                )
            }
            (Target::Difficulty(difficulty), _) => difficulty.to_string(),
            (Target::Like(other), like) => {
                let name = like.as_ref().map_or("the other", |it| &it.scenario.name);
                format!("as hard as {name} ({})", other.verdict())
            }
        }
    }

    /// A finalist's value of a knob. One that it leaves alone has the scenario's own.
    fn turned(&self, variant: &Variant, knob: &Knob) -> String {
        let setting = variant.settings.iter().find(|setting| setting.path == knob.path);
        let own = || variant.scenario.get(&knob.path).unwrap_or_default();
        setting.map_or_else(own, |setting| setting.value.clone())
    }

    fn finalist(&self, variant: &Variant) -> CsvRow {
        with_settings(variant, &self.basis).with("met", self.meets(variant))
    }

    fn target_fields(&self) -> CsvRow {
        let row = CsvRow::new().with("description", self.goal());
        let row = match &self.target {
            Target::Figure { measure, value } => {
                row.with("figure", measure.to_string()).with("value", value)
            }
            Target::Difficulty(difficulty) => row.with("difficulty", difficulty),
            Target::Like(_) => row,
        };
        let like = |it: &Variant| figures(it, &self.basis).and(provenance::inputs(&it.scenario));
        row.with("tolerance", self.tolerance).with("like", self.like.as_ref().map(like))
    }
}

impl Study for Tune {
    const NAME: &'static str = "tune";

    fn basis(&self) -> &Basis {
        &self.basis
    }

    fn variants(&self) -> Vec<&Variant> {
        self.finalists.iter().chain([&self.before]).chain(&self.like).collect()
    }

    fn title(&self) -> String {
        format!("{}: aiming for {}", self.basis.scenario.name, self.goal())
    }

    fn headline(&self) -> String {
        let (best, measure) = (self.best(), self.target.measure());
        let lineup = match &self.changes()[..] {
            [] => "the scenario as written".into(),
            changes => phrase(changes),
        };
        let verdict = best.summary.verdict();
        let result = if let Target::Difficulty(_) = self.target {
            let [loss, down] = LADDER_FIGURES.map(|figure| reading(&figure.into(), best));
            format!("That is {verdict}: the party loses {loss}, and a PC goes down in {down}.")
        } else {
            format!("That is {verdict}, and {} is {}.", quoted(&measure), reading(&measure, best))
        };
        match self.is_met() {
            true => format!("Use {lineup}. {result}"),
            false => format!("The target is out of reach. The nearest is {lineup}. {result}"),
        }
    }

    fn draw(&self, screen: &mut Screen) {
        let differs = |knob: &&Knob| {
            let now = self.turned(&self.before, knob);
            self.finalists.iter().any(|it| self.turned(it, knob) != now)
        };
        let knobs: Vec<&Knob> = self.knobs.iter().filter(differs).collect();
        let lineup = |start: &str, variant: &Variant| {
            let values = knobs.iter().map(|knob| self.turned(variant, knob));
            std::iter::once(start.to_owned()).chain(values).collect()
        };
        let standing = |place, variant| match (place, self.meets(variant)) {
            (0, true) => "Best",
            (0, false) => "Nearest",
            (_, true) => "Also",
            (_, false) => "Misses",
        };
        let finalists = self.finalists.iter().enumerate();
        let mut rows: Vec<_> =
            finalists.map(|(place, it)| (lineup(standing(place, it), it), it)).collect();
        rows.push((lineup("Now", &self.before), &self.before));
        let blank = || vec![String::new(); knobs.len()];
        rows.extend(self.like.iter().map(|it| ([vec!["Target".into()], blank()].concat(), it)));
        let titles: Vec<&str> =
            [""].into_iter().chain(knobs.iter().map(|it| it.path.as_str())).collect();
        let measures = match self.target {
            Target::Difficulty(_) => LADDER_FIGURES.map(Measure::from).into(),
            _ => vec![self.target.measure()],
        };
        listing::draw(screen, &titles, &rows, &measures);
    }

    fn remarks(&self) -> Vec<String> {
        let span = |knob: &Knob| match &knob.values[..] {
            [first, .., last] => format!("{} from {first} to {last}", knob.path),
            _ => knob.path.clone(),
        };
        let spans: Vec<String> = self.knobs.iter().map(span).collect();
        let picked = format!(
            "With no --vary, it varied {}, never adding in one place while taking from another.",
            list(&spans)
        );
        let searched = format!(
            "It tried {} in {}, and the figures above are from fresh ones.",
            counted(self.candidates as u64, "lineup"),
            counted(self.search_fights, "fight"),
        );
        let impossible = format!(
            "It passed over {} that no scenario can have, such as an empty side.",
            counted(self.impossible as u64, "combination"),
        );
        let advice = match self.picked_knobs {
            true => "Name what else may change with --vary; `longodds matters` shows what counts.",
            false => "Widen a range, or --vary something else as well.",
        };
        let remarks = [
            (self.picked_knobs && !spans.is_empty(), picked),
            (self.search_fights > 0, searched),
            (self.impossible > 0, impossible),
            (!self.is_met(), advice.into()),
        ];
        remarks.into_iter().filter_map(|(applies, remark)| applies.then_some(remark)).collect()
    }

    fn rows(&self) -> Vec<CsvRow> {
        let row = |variant: &Variant| {
            let with =
                |row: CsvRow, knob: &Knob| row.with(&knob.path, typed(&self.turned(variant, knob)));
            let row =
                self.knobs.iter().fold(CsvRow::new(), with).and(figures(variant, &self.basis));
            row.with("met", self.meets(variant))
        };
        self.finalists.iter().map(row).collect()
    }

    fn fields(&self) -> CsvRow {
        let runners_up: Vec<CsvRow> =
            self.finalists[1..].iter().map(|it| self.finalist(it)).collect();
        CsvRow::new()
            .with("met", self.is_met())
            .with("best", self.finalist(self.best()))
            .with("runners_up", runners_up)
            .with("as_written", self.finalist(&self.before))
            .with("target", self.target_fields())
            .with("vary", &self.knobs)
            .with("candidates", self.candidates)
            .with("impossible", self.impossible)
            .with("search_fights", self.search_fights)
    }
}

//! A search, reported.

use unicode_width::UnicodeWidthStr;

use super::wording::{quoted, reading, value};
use super::{Study, figures, listing, typed, with_settings};
use crate::report::number::{count, counted, list, percent};
use crate::report::provenance;
use crate::report::run::encounter_name;
use crate::report::screen::{Screen, Tone};
use crate::report::sheet::CsvRow;
use crate::stats::{Difficulty, Estimate, Figure};
use crate::study::setting::phrase;
use crate::study::tune::OwnChoice;
use crate::study::tune::change::{Aspect, Picks, picked};
use crate::study::{Basis, Knob, Measure, PathValue, Target, Tune, Variant};
use crate::text::capitalised;

/// The two chances that make a verdict.
const LADDER_FIGURES: [Figure; 2] = [Figure::PartyLoss, Figure::AnyPcDown];

/// Lineups whose columns would be wider than this are numbered, and told in words below.
const MOST_TITLES: usize = 26;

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
        let own = || variant.scenario.shown(&knob.path).unwrap_or_default();
        setting.map_or_else(own, |setting| setting.value.clone())
    }

    /// What the finalist at `place` changes, as a game master would be told, if the search chose it.
    pub fn instructions(&self, place: usize) -> Option<String> {
        let OwnChoice { offers, picks, .. } = self.own_choice.as_ref()?;
        let words: Vec<_> = picked(&offers.aspects, &picks[place]).map(|it| &it.words).collect();
        Some(if words.is_empty() { "leave it as it is".into() } else { list(&words) })
    }

    fn finalist(&self, variant: &Variant) -> CsvRow {
        with_settings(variant, &self.basis).with("met", self.meets(variant))
    }

    /// The titles of the columns that tell the lineups apart, then the cells of each finalist and
    /// of the scenario as written.
    fn lineups(&self) -> (Vec<&str>, Vec<Vec<String>>) {
        let mut columns: Vec<(&str, Vec<String>)> = match &self.own_choice {
            Some(choice) => {
                let cell = |at: usize, aspect: &Aspect, picks: &Picks| {
                    let pick = picks.iter().find(|pick| pick.0 == at);
                    pick.map_or(&aspect.now, |pick| &aspect.changes[pick.1].shown).clone()
                };
                let lineups = [&choice.picks[..], &[Picks::new()]].concat();
                let cells = |at, it| lineups.iter().map(|picks| cell(at, it, picks)).collect();
                choice.aspects().map(|(at, it)| (it.title.as_str(), cells(at, it))).collect()
            }
            None => {
                let variants = || self.finalists.iter().chain([&self.before]);
                let cells = |knob| variants().map(|it| self.turned(it, knob)).collect();
                self.knobs.iter().map(|knob| (knob.path.as_str(), cells(knob))).collect()
            }
        };
        columns.retain(|(_, cells)| cells.iter().any(|cell| *cell != cells[0]));
        let row = |place: usize| columns.iter().map(|(_, cells)| cells[place].clone()).collect();
        (columns.iter().map(|it| it.0).collect(), (0..=self.finalists.len()).map(row).collect())
    }

    /// Why no lineup of the search's own meets the target.
    fn shortfall(&self, choice: &OwnChoice) -> String {
        let (under, over) = match self.target {
            Target::Figure { .. } => ("below it", "above it"),
            _ => ("too easy", "too hard"),
        };
        let side = match (choice.under, choice.over) {
            _ if self.candidates == 1 => return "nothing here can change that way".into(),
            (true, false) => under.into(),
            (false, true) => over.into(),
            _ => format!("either {under} or {over}"),
        };
        let [loss, down] = LADDER_FIGURES.map(|figure| self.best().summary.estimate(figure));
        let cause = match self.target {
            _ if !(choice.under && choice.over) => "",
            Target::Difficulty(Difficulty::Easy | Difficulty::Average) if down.high < loss.low => {
                ". That verdict needs a PC to go down at times, and here the party loses without it"
            }
            Target::Difficulty(Difficulty::Average) if down.value == loss.value => {
                ". That verdict needs a PC to go down in fights that are won, and here none does"
            }
            _ => "",
        };
        let tried = counted(self.candidates as u64, "lineup");
        format!("each of the {tried} that it tried is {side}{cause}")
    }

    /// What the search was free to change, and what it held to.
    fn own_remarks(&self, choice: &OwnChoice) -> Vec<String> {
        let (offers, changes) = (&choice.offers, self.changes());
        let could_go = |it: &&Aspect| it.changes.iter().any(|it| choice.ways.contains(&it.way));
        let open = choice.aspects().map(|(_, aspect)| aspect).filter(could_go);
        let titles: Vec<&str> = open.map(|aspect| aspect.title.as_str()).collect();
        let keeping = match changes.iter().any(PathValue::is_table) {
            true => "--write FILE keeps it.".into(),
            false => {
                format!(
                    "--write FILE keeps it, and so does --set with each of: {}",
                    phrase(&changes)
                )
            }
        };
        let mut limits = vec!["kept to numbers that a table can run".to_owned()];
        let named = |what: &str, names: &[String]| {
            (!names.is_empty()).then(|| what.replace("NAMES", &list(names)))
        };
        limits.extend(named("made no copy of NAMES", &offers.characters));
        limits.extend(named("kept the crew of NAMES to its seats and guns", &offers.crewed));
        limits.push("changed three values of a profile at most".into());
        let searched = self.search_fights > 0;
        let remarks = [
            (self.is_met() && searched, keeping),
            (
                searched,
                format!("It looked for the smallest change among these: {}.", titles.join(", ")),
            ),
            (!self.is_met(), format!("It {}.", list(&limits))),
        ];
        remarks.into_iter().filter_map(|(applies, remark)| applies.then_some(remark)).collect()
    }

    /// How many days stand behind the figures of one encounter.
    fn arrival(&self) -> Option<String> {
        let name = encounter_name(&self.basis.scenario, self.encounter?);
        let (reached, days) = (self.best().summary.fights(), self.basis.fights);
        let share = Estimate::chance(reached, days);
        Some(format!(
            "The figures are of {name} alone, as the party arrives at it. It gets there on {} of \
             {}: {} ±{}.",
            count(reached),
            counted(days, "day"),
            percent(share.value),
            percent(share.margin()).trim_end_matches('%'),
        ))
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
        let scenario = &self.basis.scenario;
        let part = self.encounter.map(|at| format!(", {}", encounter_name(scenario, at)));
        format!("{}{}: aiming for {}", scenario.name, part.unwrap_or_default(), self.goal())
    }

    fn headline(&self) -> String {
        let (best, measure) = (self.best(), self.target.measure());
        let changes = self.changes();
        let verdict = best.summary.verdict();
        let result = if let Target::Difficulty(_) = self.target {
            let [loss, down] = LADDER_FIGURES.map(|figure| reading(&figure.into(), best));
            format!("That is {verdict}: the party loses {loss}, and a PC goes down in {down}.")
        } else {
            format!("That is {verdict}, and {} is {}.", quoted(&measure), reading(&measure, best))
        };
        let lineup = match self.instructions(0) {
            _ if changes.is_empty() => "the scenario as written".into(),
            Some(instructions) => format!("to {instructions}"),
            None => phrase(&changes),
        };
        match (self.is_met(), self.instructions(0)) {
            (true, Some(instructions)) => format!("{}. {result}", capitalised(&instructions)),
            (true, None) => format!("Use {lineup}. {result}"),
            (false, _) => {
                let why = self.own_choice.as_ref().map(|it| format!(": {}", self.shortfall(it)));
                let why = why.unwrap_or_default();
                format!("The target is out of reach{why}. The nearest is {lineup}. {result}")
            }
        }
    }

    fn draw(&self, screen: &mut Screen) {
        let (mut titles, mut lineups) = self.lineups();
        let width: usize = titles.iter().map(|title| title.width() + 2).sum();
        let is_numbered = self.own_choice.is_some() && width > MOST_TITLES;
        if is_numbered {
            let numbers = (1..=self.finalists.len()).map(|number| vec![number.to_string()]);
            (titles, lineups) = (vec![""], numbers.chain([vec![String::new()]]).collect());
        }
        let standing = |(place, variant)| match (place, self.meets(variant)) {
            (0, true) => ("Best", variant),
            (0, false) => ("Nearest", variant),
            (_, true) => ("Also", variant),
            (_, false) => ("Misses", variant),
        };
        let all = self.finalists.iter().enumerate().map(standing).chain([("Now", &self.before)]);
        let all = all.chain(self.like.iter().map(|like| ("Target", like)));
        let cells = lineups.into_iter().chain([vec![String::new(); titles.len()]]);
        let mut rows: Vec<_> = all
            .zip(cells)
            .map(|((start, variant), cells)| ([vec![start.to_owned()], cells].concat(), variant))
            .collect();
        if self.own_choice.is_some() {
            rows.retain(|(cells, variant)| cells[0] == "Now" || **variant != self.before);
        }
        let titles = [&[""], &titles[..]].concat();
        let measures = match self.target {
            Target::Difficulty(_) => LADDER_FIGURES.map(Measure::from).into(),
            _ => vec![self.target.measure()],
        };
        listing::draw(screen, &titles, &rows, &measures);
        if is_numbered {
            screen.gap();
            for (place, words) in
                (0..self.finalists.len()).filter_map(|at| Some((at, self.instructions(at)?)))
            {
                screen.labelled(
                    Tone::Plain,
                    &format!("  {}. ", place + 1),
                    &(capitalised(&words) + "."),
                );
            }
        }
    }

    fn remarks(&self) -> Vec<String> {
        let searched = format!(
            "It tried {} in {}, and the figures above are from fresh ones.",
            counted(self.candidates as u64, "lineup"),
            counted(self.search_fights, "fight"),
        );
        let impossible = format!(
            "It passed over {} that no scenario can have, such as an empty side.",
            counted(self.impossible as u64, "combination"),
        );
        let advice = match self.own_choice {
            Some(_) => {
                "Change the cast, or name what else may change with --vary; `longodds matters` \
                 shows what counts."
            }
            None => "Widen a range, or --vary something else as well.",
        };
        let remarks = [
            (self.search_fights > 0, searched),
            (self.impossible > 0 && self.own_choice.is_none(), impossible),
            (!self.is_met(), advice.into()),
        ];
        let remarks = remarks.into_iter().filter_map(|(applies, it)| applies.then_some(it));
        let own = self.own_choice.iter().flat_map(|choice| self.own_remarks(choice));
        self.arrival().into_iter().chain(own).chain(remarks).collect()
    }

    fn rows(&self) -> impl IntoIterator<Item = CsvRow> {
        let row = |(place, variant): (usize, &Variant)| {
            let with =
                |row: CsvRow, knob: &Knob| row.with(&knob.path, typed(&self.turned(variant, knob)));
            let row =
                self.knobs.iter().fold(CsvRow::new(), with).and(figures(variant, &self.basis));
            row.with("met", self.meets(variant)).with("change", self.instructions(place))
        };
        self.finalists.iter().enumerate().map(row)
    }

    fn fields(&self) -> impl serde::Serialize {
        let finalist = |place: usize| {
            self.finalist(&self.finalists[place]).with("change", self.instructions(place))
        };
        let runners_up: Vec<CsvRow> = (1..self.finalists.len()).map(finalist).collect();
        CsvRow::new()
            .with("met", self.is_met())
            .with("best", finalist(0))
            .with("runners_up", runners_up)
            .with("as_written", self.finalist(&self.before))
            .with("target", self.target_fields())
            .with("encounter", self.encounter.map(|at| encounter_name(&self.basis.scenario, at)))
            .with("vary", &self.knobs)
            .with("candidates", self.candidates)
            .with("impossible", self.impossible)
            .with("search_fights", self.search_fights)
    }
}

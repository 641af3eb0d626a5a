//! Lineups built for a party, reported.

use super::wording::verdict;
use super::{Study, draws};
use crate::model::Tactics;
use crate::report::caveats::Caveats;
use crate::report::number::{count, counted, figure, list, mean};
use crate::report::provenance;
use crate::report::screen::{Screen, Tone};
use crate::report::sheet::CsvRow;
use crate::rules::{Kind, Side};
use crate::stats::{Difficulty, Figure};
use crate::story::objective;
use crate::study::build::{Limits, Lineup, Part, Reach, Style};
use crate::study::rank::Numbers;
use crate::study::{Basis, Build, Variant, danger};
use crate::text::Word;

/// The most causes of a profile's being left out that the screen gives.
const MOST_NAMED: usize = 3;
/// A fight is Average only if a PC goes down over five times as often as the party loses. Up to
/// this many times, there is no room to be well inside the band.
const FALLS_TO_A_LOSS: f64 = 8.0;

/// "2 groups of 3", with a `group` that may be a squadron.
fn groups(Numbers { size, count }: Numbers, group: &str) -> String {
    match count {
        1 => format!("a {group} of {size}"),
        _ => format!("{count} {group}s of {size}"),
    }
}

impl Part {
    /// Who it is and how many: "Street tough: 2 groups of 3 minions".
    pub fn label(&self) -> String {
        let Self { name, kind, numbers, .. } = self;
        let copies =
            if numbers.count > 1 { format!(" ×{}", numbers.count) } else { String::new() };
        let guns = self.gunners.as_ref().map(|(gunners, numbers)| {
            format!(", with {gunners} at the guns ({})", groups(*numbers, "group"))
        });
        match &self.pilot {
            None if *kind == Kind::Minion => {
                format!("{name}: {} minions", groups(*numbers, "group"))
            }
            None => format!("{name}{copies}: {kind}"),
            Some(pilot) if numbers.size > 1 => {
                format!("{name}: {}, flown by {pilot} ({kind})", groups(*numbers, "squadron"))
            }
            Some(pilot) => {
                let helm = self.helm.map_or(kind.to_string(), |it| groups(it, "group"));
                format!("{name}{copies}: flown by {pilot} ({helm}){}", guns.unwrap_or_default())
            }
        }
    }

    fn row(&self) -> CsvRow {
        let kind = if self.pilot.is_some() { "vehicle" } else { self.kind.name() };
        let row = CsvRow::new().with("name", &self.name).with("kind", kind);
        let row = row.with("size", self.numbers.size).with("count", self.numbers.count);
        let row = row.with("pilot", &self.pilot);
        row.with("gunners", self.gunners.as_ref().map(|it| &it.0)).with("source", &self.source)
    }
}

impl Lineup {
    /// "A patrol with its leader (empire)".
    pub fn title(&self) -> String {
        match &self.theme[..] {
            [] => format!("A {}", self.shape),
            theme => format!("A {} ({})", self.shape, theme.join(", ")),
        }
    }

    pub fn labels(&self) -> Vec<String> {
        self.parts.iter().map(Part::label).collect()
    }

    /// What kind of fight it is.
    pub fn kind_of_fight(&self) -> String {
        let rounds = self.variant.summary.estimate(Figure::MeanRounds).value;
        let rounds = counted(rounds.round() as u64, "round");
        let fight = match self.style() {
            Style::Ranged => "firefight",
            Style::Melee => "melee",
            Style::Mixed => "firefight and melee",
            Style::Dogfight => "dogfight",
            Style::Starships => "space battle",
            Style::Planetary => "vehicle battle",
        };
        let called = |part: &Part| {
            let is_shared = self.parts.iter().filter(|it| it.name == part.name).count() > 1;
            part.pilot.clone().filter(|_| is_shared).unwrap_or_else(|| part.name.clone())
        };
        let sidelined = self.sidelined();
        let facts = [
            self.main_threat().map(|part| format!("most of the harm comes from {}", called(part))),
            self.most_at_risk().map(|name| format!("{name} is most at risk")),
            (!sidelined.is_empty()).then(|| format!("{} will do little damage", list(&sidelined))),
        ];
        let facts: Vec<String> = facts.into_iter().flatten().collect();
        format!(
            "A {fight} of about {rounds}{}{}.",
            if facts.is_empty() { "" } else { ": " },
            facts.join("; ")
        )
    }

    /// Its verdict and the figures behind it, each with its margin.
    pub fn odds(&self) -> String {
        let summary = &self.variant.summary;
        let [wins, down, rounds] =
            [Figure::PartyWin, Figure::AnyPcDown, Figure::MeanRounds].map(|it| {
                let estimate = summary.estimate(it);
                let margin = estimate.margin() * if it.is_chance() { 100.0 } else { 1.0 };
                format!("{} ±{}", figure(it, estimate.value), mean(margin))
            });
        let doubt = Caveats::of(&self.variant.scenario).doubt();
        let doubt = doubt.map(|doubt| format!(" Provisional: {doubt}.")).unwrap_or_default();
        format!("{}: won {wins}, a PC down {down}, {rounds} rounds.{doubt}", verdict(summary))
    }

    fn draw(&self, label: &str, screen: &mut Screen) {
        screen.gap().heading(&format!("{label}{}", self.title()));
        for part in self.labels() {
            screen.labelled(Tone::Plain, "   - ", &part);
        }
        screen.labelled(Tone::Plain, "   ", &self.kind_of_fight());
        screen.labelled(Tone::Plain, "   ", &self.odds());
    }

    /// All but its scenario and its parts, which the CSV and the JSON give differently.
    fn row(&self, basis: &Basis) -> CsvRow {
        let Variant { scenario, summary, .. } = &self.variant;
        let row = CsvRow::new().with("shape", self.shape).with("theme", &self.theme);
        let row = row.with("kind_of_fight", self.kind_of_fight()).with("seed", basis.seed);
        let row = row.figures(summary).estimate("danger", danger::danger(summary));
        row.with("provisional", scenario.is_provisional()).and(provenance::assumptions(scenario))
    }

    fn object(&self, basis: &Basis) -> CsvRow {
        let scenario = &self.variant.scenario;
        let parts: Vec<CsvRow> = self.parts.iter().map(Part::row).collect();
        let row = CsvRow::new().with("name", &scenario.name).with("adversaries", parts);
        row.and(self.row(basis)).with("scenario", scenario.to_toml())
    }
}

impl Build {
    /// What is offered, or else the nearest.
    pub fn shown(&self) -> impl Iterator<Item = &Lineup> {
        self.lineups.iter().chain(&self.nearest)
    }

    /// What to try, if there are fewer lineups than were asked for.
    fn advice(&self) -> Option<String> {
        let (request, scenario) = (&self.request, &self.basis.scenario);
        let is_too_easy = self.reach == Reach::AllEasier;
        let is_too_hard = self.reach == Reach::AllHarder;
        let loses_first = self.nearest.as_ref().is_some_and(|nearest| {
            let chance = |figure| nearest.variant.summary.estimate(figure).value;
            chance(Figure::AnyPcDown) <= FALLS_TO_A_LOSS * chance(Figure::PartyLoss)
        });
        if request.target == Difficulty::Average && self.reach == Reach::Between && loses_first {
            let why = "When one of this party goes down the fight is often lost, which leaves \
                       little or nothing between Easy and Hard. Try one of those.";
            return Some(why.into());
        }
        let is_drawn = self.nearest.is_some() && draws(&self.variants()).is_some();
        let is_ruthless = scenario.tactics[Side::Adversaries] == Tactics::Ruthless;
        let ways = [
            (is_drawn, "more rounds (--set max_rounds=40)"),
            (!request.tags.is_empty(), "a wider --tag, or none"),
            (!request.with.is_empty() && is_too_hard, "a weaker profile for --with"),
            (!request.with.is_empty() && !is_too_hard, "leaving out --with"),
            (is_too_easy && !is_ruthless, "better tactics (--set tactics.adversaries=ruthless)"),
            (is_too_easy, "letting them act first (--set initiative=adversaries-first)"),
            (is_too_easy, "a --library with stronger profiles"),
            (is_too_hard, "letting the party act first (--set initiative=party-first)"),
            (is_too_hard, "a --library with weaker profiles"),
            (!is_too_easy && !is_too_hard, "a --library with more profiles"),
            (!is_too_easy && !is_too_hard, "another --seed"),
        ];
        let ways: Vec<&str> = ways.into_iter().filter(|way| way.0).map(|way| way.1).collect();
        (self.lineups.len() < request.lineups).then(|| format!("Try {}.", ways.join("; or ")))
    }
}

impl Study for Build {
    const NAME: &'static str = "build";

    fn basis(&self) -> &Basis {
        &self.basis
    }

    fn variants(&self) -> Vec<&Variant> {
        self.shown().map(|lineup| &lineup.variant).collect()
    }

    fn title(&self) -> String {
        let (name, target) = (&self.basis.scenario.name, self.request.target);
        match self.lineups.len() as u64 {
            0 => format!("{name}: {target} is out of reach"),
            found => format!("{name}: {}", counted(found, &format!("{target} lineup"))),
        }
    }

    fn headline(&self) -> String {
        let first = &self.basis.scenario.encounters[0];
        let (wanted, casts) = (self.request.lineups, counted(self.casts as u64, "cast"));
        let Limits { turns, heads, .. } = self.limits;
        let sentence = match self.lineups.len() {
            0 => format!(
                "Of {casts}, none is surely {} in numbers that a table can run: up to {heads} \
                 adversaries, taking {turns} turns a round.",
                self.request.target,
            ),
            found if found < wanted => {
                format!("That is all that {casts} gave, of the {wanted} lineups asked for.")
            }
            _ => format!("Each starts at {} range.", first.range.word(first.scale)),
        };
        [sentence].into_iter().chain(self.advice()).collect::<Vec<_>>().join(" ")
    }

    fn draw(&self, screen: &mut Screen) {
        for (number, lineup) in (1..).zip(&self.lineups) {
            lineup.draw(&format!("{number}. "), screen);
        }
        self.nearest.iter().for_each(|lineup| lineup.draw("The nearest: ", screen));
    }

    fn remarks(&self) -> Vec<String> {
        let mut remarks = objective(&self.basis.scenario.encounters[0]);
        if self.is_cut_down {
            remarks.push("Each is a single fight, on the ground of the day's first.".into());
        }
        if self.has_stock_crews {
            remarks.push("The library has no pilots, so the crews are the catalogue's.".into());
        }
        remarks
    }

    fn warnings(&self) -> Vec<String> {
        let unthemed = (1..).zip(&self.lineups).filter(|(_, lineup)| lineup.is_unthemed());
        let unthemed: Vec<String> = unthemed.map(|(number, _)| number.to_string()).collect();
        let unthemed = (!unthemed.is_empty()).then(|| {
            let which = if unthemed.len() > 1 { "lineups" } else { "lineup" };
            format!(
                "No tag joins the members of {which} {}: see that they belong together. \
                 Profiles with `tags` are kept to one theme.",
                list(&unthemed)
            )
        });
        let named = self.left_out.iter().take(MOST_NAMED).map(|it| format!("Left out: {it}."));
        let more = self.left_out.len().checked_sub(MOST_NAMED).filter(|&more| more > 0);
        let more = more.map(|more| format!("The JSON file names {more} more left out."));
        draws(&self.variants()).into_iter().chain(unthemed).chain(named).chain(more).collect()
    }

    fn method(&self) -> String {
        let Basis { scenario, seed, fights } = &self.basis;
        format!(
            "Tried {} in {} fights. The figures are from {} fresh fights each, seed {seed}, {}.",
            counted(self.casts as u64, "cast"),
            count(self.search_fights),
            count(*fights),
            provenance::tactics(scenario),
        )
    }

    /// Only what is said of those who are fielded.
    fn caveats(&self) -> Caveats {
        let mut caveats = Caveats::default();
        for Variant { scenario, .. } in self.variants() {
            caveats.add_omissions(scenario.omissions());
            caveats.add_notes(scenario.all_notes());
        }
        caveats
    }

    fn rows(&self) -> impl IntoIterator<Item = CsvRow> {
        let row = |(number, lineup): (usize, &Lineup)| {
            let row = CsvRow::new().with("lineup", number).with("meets", self.nearest.is_none());
            let row = row.with("scenario", &lineup.variant.scenario.name);
            row.with("adversaries", lineup.labels()).and(lineup.row(&self.basis))
        };
        (1..).zip(self.shown()).map(row)
    }

    fn fields(&self) -> impl serde::Serialize {
        let object = |lineup: &Lineup| lineup.object(&self.basis);
        CsvRow::new()
            .with("target", self.request.target)
            .with("lineups", self.lineups.iter().map(object).collect::<Vec<_>>())
            .with("nearest", self.nearest.as_ref().map(object))
            .with("advice", self.advice())
            .with("tags", &self.request.tags)
            .with("with", &self.request.with)
            .with("casts", self.casts)
            .with("search_fights", self.search_fights)
            .with("left_out", &self.left_out)
    }
}

//! A run: its verdict, and the charts that explain it.

use maud::{Markup, Render, html};

use super::chart::{self, bar, bar_row};
use super::plot::{Curve, Plot};
use super::{assumptions, cast, dice, panel, story, wide_panel};
use crate::report::caveats::Caveats;
use crate::report::number::{self, mean, percent};
use crate::report::run::{ChaseResult, EncounterReport, KEY_FIGURES, Report, endings};
use crate::rules::Side;
use crate::stats::{Estimate, Figure, Summary};

/// Rounds that fewer fights than this reach are left off the chart.
const RARELY_REACHED: f64 = 0.005;

/// All that a report says of one scenario.
pub(super) fn whole(report: &Report) -> Markup {
    html! {
        section.panel.lead { (verdict(report)) }
        div.panels {
            (charts(report))
            (story::both(report))
            (assumptions::of_run(report))
        }
    }
}

/// The panels under the verdict on the web page, which plays the stories when asked.
pub fn live_panels(report: &Report) -> Markup {
    html! { (charts(report)) (assumptions::of_run(report)) }
}

/// The difficulty, one plain sentence, the key figures, and any reason to doubt them.
pub fn verdict(report: &Report) -> Markup {
    let caveats = Caveats::of(&report.scenario);
    html! {
        p.headline {
            (dice::verdict(report.verdict()))
            @if caveats.lean().is_some() { " " small.caution { "provisional" } }
        }
        p.sentence { (report.sentence()) }
        p.meaning.faint { (report.verdict().difficulty) " means that " (report.verdict().difficulty.meaning()) "." }
        @for remark in report.remarks_on_play() { p.play { (remark) } }
        (assumptions::provisional(&caveats))
        dl.keys {
            @for figure in KEY_FIGURES {
                @let (estimate, write) = (report.estimate(figure), |it| number::figure(figure, it));
                div {
                    dt { (figure.label()) }
                    dd { (chart::stacked(estimate, write)) }
                }
            }
        }
        @for warning in &report.warnings { p.caution { (warning) } }
    }
}

fn charts(report: &Report) -> Markup {
    let day = report.is_day();
    html! {
        @if day {
            (wide_panel("The day", encounters(report)))
            (outcomes(&report.summary))
            (cast::risk(&report.day))
            @for encounter in report.encounters.iter().filter(|it| it.summary.fights() > 0) {
                h2.wide.divider { (encounter.name) }
                (self::encounter(encounter))
            }
        } @else {
            (encounter(&report.encounters[0]))
        }
        @if !report.pairings.is_empty() { (wide_panel("How much of it is play", pairings(report))) }
    }
}

fn encounter(encounter: &EncounterReport) -> Markup {
    let cast = &encounter.combatants;
    html! {
        (outcomes(&encounter.summary))
        @if !encounter.chase.is_empty() { (chase(&encounter.chase)) }
        (standing(encounter))
        (cast::vehicles(cast))
        (cast::risk(cast))
        (cast::damage(cast))
        (cast::adversaries(cast))
    }
}

fn outcomes(summary: &Summary) -> Markup {
    let body = html! {
        table.bars {
            @for (figure, it) in endings(summary) {
                (bar_row(figure.label(), bar(it, 1.0, figure.into()), it, percent))
            }
        }
    };
    panel("How it ends", body)
}

fn chase(endings: &[ChaseResult]) -> Markup {
    let label = |it: &ChaseResult| match it.rounds {
        Some(rounds) => format!("{}, in {} rounds", it.label, mean(rounds.value)),
        None => it.label.into(),
    };
    let body = html! {
        table.bars {
            @for it in endings {
                (bar_row(label(it), bar(it.chance, 1.0, Figure::Draw.into()), it.chance, percent))
            }
        }
    };
    panel("How the chase ends", body)
}

fn standing(encounter: &EncounterReport) -> Markup {
    let common = encounter.rounds.iter().take_while(|it| 1.0 - it.ended.value > RARELY_REACHED);
    let rounds = &encounter.rounds[..(common.count() + 1).min(encounter.rounds.len())];
    let curve = |side: Side, name: &str| Curve {
        name: name.into(),
        hue: side.into(),
        points: rounds.iter().map(|round| round.standing[side]).collect(),
    };
    let plot = Plot {
        across: "end of round",
        steps: rounds.iter().map(|round| round.number.to_string()).collect(),
        curves: vec![curve(Side::Party, "Party"), curve(Side::Adversaries, "Adversaries")],
        chances: false,
        write: mean,
    };
    let over_by = |share| encounter.rounds.iter().find(|round| round.ended.value >= share);
    let body = html! {
        (plot.draw())
        @if let (Some(half), Some(most)) = (over_by(0.5), over_by(0.9)) {
            p.note {
                @if half.number < most.number {
                    "Half the fights are over by round " (half.number) ", and nine in ten"
                } @else {
                    "Nine fights in ten are over"
                }
                " by round " (most.number) "."
            }
        }
    };
    panel("How many still stand", body)
}

/// A table with a verdict and the key figures in each row, after columns with these `titles`.
pub(super) fn verdicts<'a>(
    titles: &[&str],
    rows: impl IntoIterator<Item = (Markup, &'a Summary)>,
) -> Markup {
    let rows = html! {
        @for (cells, summary) in rows {
            tr {
                (cells)
                @if summary.fights() > 0 {
                    td.text { (dice::verdict(summary.verdict())) }
                    @for figure in KEY_FIGURES {
                        td { (chart::figure(figure, summary.estimate(figure))) }
                    }
                }
            }
        }
    };
    chart::table(&[titles, &["Verdict"], &KEY_FIGURES.map(Figure::label)].concat(), rows)
}

/// The first cell of a row.
pub(super) fn heading(text: impl Render) -> Markup {
    html! { th scope="row" { (text) } }
}

fn chance_cell(chance: Estimate) -> Markup {
    html! { td { (chart::value(chance, percent)) } }
}

fn encounters(report: &Report) -> Markup {
    let rows = report.encounters.iter().map(|encounter| {
        (html! { (heading(&encounter.name)) (chance_cell(encounter.reached)) }, &encounter.summary)
    });
    verdicts(&["Encounter", "Reached"], rows)
}

fn pairings(report: &Report) -> Markup {
    let rows = report.pairings.iter().map(|(tactics, summary)| {
        (html! { @for side in tactics.0 { (heading(side.to_string())) } }, summary)
    });
    verdicts(&["Party", "Adversaries"], rows)
}

/// A row for each of several scenarios, which leads to its part of the report.
pub(super) fn overview(reports: &[Report]) -> Markup {
    let rows = reports.iter().enumerate().map(|(place, report)| {
        let link = html! {
            a href={ "#scenario-" (place) } { (report.scenario.name) }
            @if report.scenario.is_provisional() { " " small.caution { "provisional" } }
        };
        (heading(link), &report.summary)
    });
    wide_panel("At a glance", verdicts(&["Scenario"], rows))
}

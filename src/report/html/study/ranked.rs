//! Ranked bars: ways to split minions, a search's finalists, and a library's profiles.

use maud::{Markup, html};

use super::{MOST_ROWS, Pictured, Venue, action, rest};
use crate::model::Scenario;
use crate::report::html::chart::{self, Hue, bar};
use crate::report::html::{dice, wide_panel};
use crate::report::study::Study;
use crate::report::study::wording::value;
use crate::stats::Figure;
use crate::study::setting::phrase;
use crate::study::{Groups, Measure, PathValue, Rank, Tune, Variant};
use crate::text::capitalised;

pub struct RankedLine<'a> {
    pub label: String,
    /// A word or two under the label.
    pub aside: &'a str,
    pub variant: &'a Variant,
}

pub fn hue(measure: &Measure) -> Hue {
    match measure {
        Measure::Figure(figure) => (*figure).into(),
        _ => Hue::Neutral,
    }
}

/// A bar of `measure` for each line, with its verdict.
pub fn bars(title: &str, lines: &[RankedLine], measure: &Measure, venue: Venue) -> Markup {
    let estimates = lines.iter().map(|line| line.variant.estimate(measure));
    // Chances are drawn out of a whole, unless they are all too small to tell apart that way.
    let most = chart::scale(estimates);
    let most = if measure.is_chance() && most > 0.2 { 1.0 } else { most };
    let body = html! {
        table.figures.ranked {
            thead { tr { td {} th.text colspan="3" scope="col" { (measure.label()) } } }
            tbody {
                @for RankedLine { label, aside, variant } in lines.iter().take(MOST_ROWS) {
                    @let estimate = variant.estimate(measure);
                    tr {
                        th scope="row" { (label) @if !aside.is_empty() { small { (aside) } } }
                        td.grow { (bar(estimate, most, hue(measure))) }
                        td { (chart::stacked(estimate, |it| value(measure, it))) }
                        td.text { (dice::verdict(variant.summary.verdict())) }
                        (action(variant, label, venue))
                    }
                }
            }
        }
        (rest(lines.len()))
    };
    wide_panel(title, body)
}

impl Pictured for Groups {
    fn panels(&self, venue: Venue) -> Markup {
        let lines = self.splits.iter().map(|split| RankedLine {
            label: split.label(),
            aside: if split.as_written { "as written" } else { "" },
            variant: &split.variant,
        });
        let title = format!("{} {}, the most dangerous split first", self.total, self.minions);
        bars(&title, &lines.collect::<Vec<_>>(), &self.measure, venue)
    }
}

/// Those of `settings` that change `scenario`, as in "Troopers size 3 → 4".
fn in_words(settings: &[PathValue], scenario: &Scenario) -> String {
    let change = |PathValue { path, value }: &PathValue| {
        let what = path.replace(['.', '_'], " ").replace('"', "");
        match scenario.shown(path) {
            Ok(old) if old == *value => None,
            Ok(old) => Some(format!("{what} {old}\u{a0}→\u{a0}{value}")),
            Err(_) => Some(format!("{what} {value}")),
        }
    };
    let changes: Vec<String> = settings.iter().filter_map(change).collect();
    if changes.is_empty() { "No change".into() } else { changes.join(", ") }
}

impl Pictured for Tune {
    fn lead(&self) -> String {
        let changes = self.changes();
        match changes.is_empty() || self.own_choice.is_some() {
            true => self.headline(),
            false => self
                .headline()
                .replace(&phrase(&changes), &in_words(&changes, &self.basis.scenario)),
        }
    }

    fn panels(&self, venue: Venue) -> Markup {
        let finalists = self.finalists.iter().enumerate().map(|(place, variant)| RankedLine {
            label: match self.instructions(place) {
                Some(instructions) => capitalised(&instructions),
                None => in_words(&variant.settings, &self.basis.scenario),
            },
            aside: if self.meets(variant) { "meets the target" } else { "misses the target" },
            variant,
        });
        let before = RankedLine { label: "As written".into(), aside: "", variant: &self.before };
        let like = self.like.iter().map(|variant| RankedLine {
            label: variant.scenario.name.clone(),
            aside: "the target",
            variant,
        });
        let lines: Vec<RankedLine> = finalists.chain([before]).chain(like).collect();
        bars(&format!("Aiming for {}", self.goal()), &lines, &self.target.measure(), venue)
    }
}

impl Pictured for Rank {
    fn panels(&self, venue: Venue) -> Markup {
        let lines = self.foes.iter().map(|foe| RankedLine {
            label: foe.label(),
            aside: "",
            variant: &foe.variant,
        });
        let lines: Vec<RankedLine> = lines.collect();
        bars("The most dangerous first", &lines, &Figure::AnyPcDown.into(), venue)
    }
}

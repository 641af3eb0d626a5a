//! What the figures rest on.

use maud::{Markup, html};

use super::wide_panel;
use crate::model::Scenario;
use crate::report::number::{self, counted};
use crate::report::provenance::changed_rules;
use crate::report::run::Report;
use crate::rules::Side;
use crate::story::objective;
use crate::text::Word;

pub fn of_run(report: &Report) -> Markup {
    let sample = format!("{}, seed {}.", counted(report.fights(), report.unit()), report.seed);
    wide_panel("Assumptions", list(&report.scenario, &report.scenario.unmodelled(), &sample))
}

/// A warning of what is not played, if anything is not.
pub fn left_out(unmodelled: &[String]) -> Markup {
    html! {
        @if !unmodelled.is_empty() {
            p.caution { "The figures leave out " (number::list(unmodelled)) "." }
        }
    }
}

/// `sample` says which fights were played.
pub fn list(scenario: &Scenario, unmodelled: &[String], sample: &str) -> Markup {
    let notes = scenario.notes();
    let rules = changed_rules(scenario).into_iter().map(|(name, it)| format!("{name} = {it}"));
    let or_none = |items: Vec<String>, none: &str| match items.is_empty() {
        true => none.to_owned(),
        false => items.join(", "),
    };
    html! {
        dl.facts {
            @if !scenario.description.is_empty() { dt { "Scene" } dd { (scenario.description) } }
            dt { "Start" }
            dd {
                @for encounter in &scenario.encounters {
                    div {
                        @if scenario.encounters.len() > 1 { (encounter.name) ": " }
                        (encounter.range.word(encounter.scale)) " range, "
                        (encounter.initiative.name()) " initiative, a draw after "
                        (counted(encounter.max_rounds.into(), "round")) "."
                        @for sentence in objective(encounter) { " " (sentence) }
                    }
                }
            }
            dt { "Tactics" }
            dd {
                (scenario.tactics[Side::Party]) " party, "
                (scenario.tactics[Side::Adversaries]) " adversaries"
            }
            dt { "House rules" }
            dd { (or_none(rules.collect(), "none")) }
            dt { "Not played" }
            dd { (or_none(unmodelled.to_vec(), "nothing: every talent, quality and weapon is accounted for")) }
            @if !notes.is_empty() {
                dt { "Notes" }
                dd { @for note in &notes { div { (note) } } }
            }
            dt { "Sample" }
            dd { (sample) " Each range in small print is a 95% interval." }
        }
    }
}

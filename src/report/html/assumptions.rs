//! What the figures rest on.

use maud::{Markup, html};

use super::wide_panel;
use crate::model::Scenario;
use crate::report::account::{Remark, by_character};
use crate::report::caveats::Caveats;
use crate::report::number::counted;
use crate::report::provenance::changed_rules;
use crate::report::run::Report;
use crate::rules::Side;
use crate::story::objective;
use crate::text::Word;

/// How many a warning names. The assumptions have them all.
const OWNERS: usize = 6;
const NAMES_EACH: usize = 3;

pub fn of_run(report: &Report) -> Markup {
    let sample = format!("{}, seed {}.", counted(report.fights(), report.unit()), report.seed);
    wide_panel("Assumptions", list(&report.scenario, &sample))
}

/// Why the verdict is provisional, if it is.
pub fn provisional(caveats: &Caveats) -> Markup {
    html! {
        @if let Some(doubt) = caveats.doubt() {
            p.caution.provisional {
                b { "Provisional: " } (doubt) ". The figures leave out "
                (caveats.left_out(OWNERS, NAMES_EACH)) "."
            }
        }
    }
}

/// `sample` says which fights were played.
pub fn list(scenario: &Scenario, sample: &str) -> Markup {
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
                @if let Some(now) = &scenario.now {
                    div { "Under way, in round " (now.round) ". It began as follows." }
                }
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
            @if scenario.omissions().is_empty() {
                dt { "Not played" }
                dd { "nothing: every talent, quality and weapon is accounted for" }
            }
            @for (name, remarks) in by_character(scenario) {
                dt { (name.as_deref().unwrap_or("Notes")) }
                dd {
                    @for Remark { label, text, could_matter } in remarks {
                        div { span.caution[could_matter] { (label) } (text) }
                    }
                }
            }
            dt { "Sample" }
            dd { (sample) " Each range in small print is a 95% interval." }
        }
    }
}

//! What a study assumed.

use crate::model::Scenario;
use crate::report::provenance::changed_rules;
use crate::report::screen::{Screen, Tone};

pub const MANY_DRAWS: f64 = 0.05;

pub fn assumed(screen: &mut Screen, scenario: &Scenario, unmodelled: &[String]) {
    screen.labelled(Tone::Warning, "Not played: ", &unmodelled.join(", "));
    screen.labelled(Tone::Strong, "Note: ", &scenario.notes.join(" "));
    let rules = changed_rules(scenario).into_iter().map(|(name, value)| format!("{name}={value}"));
    screen.labelled(Tone::Strong, "Rules changed: ", &rules.collect::<Vec<_>>().join(", "));
}

pub fn tactics(scenario: &Scenario) -> String {
    format!("{} against {} tactics", scenario.tactics.0[0], scenario.tactics.0[1])
}

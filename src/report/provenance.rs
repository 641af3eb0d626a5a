//! What a result records so that it can be made again.

use serde_json::{Map, Value};

use super::caveats::Caveats;
use super::screen::{Screen, Tone};
use super::sheet::CsvRow;
use crate::model::Scenario;
use crate::rules::{Ruleset, Side, Switches};
use crate::study::Premises;

pub const VERSION: &str = env!("CARGO_PKG_VERSION");
/// Rises only if a column or field changes its meaning. Adding one does not raise it.
pub const FORMAT: u32 = 1;

/// The columns `version` and `format`.
pub fn program() -> CsvRow {
    CsvRow::new().with("version", VERSION).with("format", FORMAT)
}

/// The ruleset and each switch, where they are not at their defaults.
pub fn changed_rules(scenario: &Scenario) -> Vec<(&'static str, String)> {
    changed(scenario.ruleset, &scenario.rules)
}

fn changed(ruleset: Ruleset, rules: &Switches) -> Vec<(&'static str, String)> {
    let ruleset = Some(ruleset).filter(|&ruleset| ruleset != Ruleset::default());
    let ruleset = ruleset.map(|ruleset| ("ruleset", ruleset.to_string()));
    ruleset.into_iter().chain(rules.changed()).collect()
}

/// The columns that say how a scenario was played, and what of it was not.
pub fn assumptions(scenario: &Scenario) -> CsvRow {
    premises(&Premises::of(scenario))
}

/// The same, from what is kept of a scenario.
pub fn premises(premises: &Premises) -> CsvRow {
    let rules = changed(premises.ruleset, &premises.rules).into_iter();
    let rules: Map<_, _> = rules.map(|(name, value)| (name.into(), Value::from(value))).collect();
    CsvRow::new()
        .with("party_tactics", premises.tactics[Side::Party])
        .with("adversary_tactics", premises.tactics[Side::Adversaries])
        .with("rules", rules)
        .with("unmodelled", premises.unmodelled())
}

/// For JSON: whether the verdict is provisional, and which way it then leans.
pub fn standing(caveats: &Caveats) -> CsvRow {
    CsvRow::new().with("provisional", caveats.lean().is_some()).with("leans", caveats.lean())
}

/// For JSON: the notes from reading a scenario, and the whole of it as TOML that refers to nothing.
pub fn inputs(scenario: &Scenario) -> CsvRow {
    CsvRow::new().with("notes", scenario.notes()).with("resolved", scenario.to_toml())
}

/// Names the rules that are not at their defaults.
pub fn house_rules(screen: &mut Screen, scenario: &Scenario) {
    let rules = changed_rules(scenario).into_iter().map(|(name, value)| format!("{name}={value}"));
    screen.labelled(Tone::Strong, "Rules changed: ", &rules.collect::<Vec<_>>().join(", "));
}

/// How the sides play, as a phrase.
pub fn tactics(scenario: &Scenario) -> String {
    match scenario.tactics.0 {
        [party, adversaries] if party == adversaries => format!("{party} tactics"),
        [party, adversaries] => format!("a {party} party against {adversaries} adversaries"),
    }
}

/// For a fight under way, a phrase to follow others.
pub fn taken_up(scenario: &Scenario) -> String {
    scenario.now.as_ref().map_or_else(String::new, |now| format!(", from round {}", now.round))
}

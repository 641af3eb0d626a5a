//! The engine, on valid scenarios in which each choice is a byte of the input.

use super::choices::Choices;
use super::show;
use crate::game::invariants::{self, lineup::Lineups};
use crate::model::Scenario;
use crate::plan::{Arena, Plan, replay};
use crate::report::run::{Report, files};
use crate::sim;
use crate::story::{Story, log_of};

/// What the lineups leave out. A change that would make one invalid is skipped.
const CHANGES: &str = include_str!("changes.txt");

pub fn check(input: &[u8]) {
    let Some((&[seed, ref picks @ ..], choices)) = input.split_first_chunk::<9>() else { return };
    let Some(scenario) = lineup(Choices::new(choices, seed.into()), picks) else { return };
    show(|| scenario.to_toml());
    plays(&scenario);
}

/// A valid scenario, with the changes at the places `picks`.
pub fn lineup(choices: Choices, picks: &[u8]) -> Option<Scenario> {
    let mut scenario = Lineups(choices).scenario();
    scenario.name = "Lineup".into();
    scenario.check().ok()?;
    for line in picks.iter().filter_map(|&pick| CHANGES.lines().nth(pick.into())) {
        _ = scenario.set_all(line.split("; ").map(|change| change.split_once('=').unwrap()));
    }
    Some(scenario)
}

/// One fight, for the targets that are about reading.
pub fn fights(scenario: &Scenario) {
    assert!(!Arena::new(&Plan::plain(scenario)).play(1, 0).is_empty());
}

/// A few fights keep the invariants, and can be told and reported.
pub fn plays(scenario: &Scenario) {
    let plan = Plan::plain(scenario);
    invariants::check(&plan);
    invariants::check_random_play(&plan, 0);
    assert!(!Story::new(scenario, &plan, 2, 0).chapters.is_empty());
    assert!(!log_of(scenario, &plan, (2, 1), replay(&plan, 2, 1)).is_empty());
    let report = Report::new(scenario, &plan, 3, &sim::tally(&plan, 3, 0..2, &()).unwrap());
    let is_named_so = || ["NaN", "inf"].iter().any(|word| scenario.to_toml().contains(word));
    for (file, text) in files::csvs(&[report]) {
        let is_no_number = |cell| matches!(cell, "NaN" | "inf" | "-inf");
        assert!(
            !text.split([',', '\r', '\n']).any(is_no_number) || is_named_so(),
            "{file}\n{text}"
        );
    }
    scenario.notes();
}

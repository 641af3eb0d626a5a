//! The engine, on valid scenarios in which each choice is a byte of the input.

use crate::dice::{Dice, Pips, Roller, Seeded, Symbols};
use crate::game::invariants::{self, lineup::Lineups};
use crate::model::Scenario;
use crate::plan::Arena;
use crate::plan::Plan;
use crate::report::run::{Report, files};
use crate::sim;
use crate::story::{Story, log};

/// What the lineups leave out. A change that would make one invalid is skipped.
const CHANGES: &str = include_str!("changes.txt");

/// Takes choices from the input, and from a generator when that runs out.
struct Choices<'a>(std::slice::Iter<'a, u8>, Seeded);

impl Roller for Choices<'_> {
    fn die(&mut self, sides: u8) -> u8 {
        self.0.next().map_or_else(|| self.1.die(sides), |byte| 1 + byte % sides)
    }

    fn tiebreak(&mut self) -> u32 {
        self.0.next().map_or_else(|| self.1.tiebreak(), |&byte| byte.into())
    }

    fn roll(&mut self, dice: Dice) -> Symbols {
        self.1.roll(dice)
    }

    fn force(&mut self, dice: u8) -> Pips {
        self.1.force(dice)
    }
}

pub fn check(input: &[u8]) {
    let Some((&[seed, ref picks @ ..], choices)) = input.split_first_chunk::<9>() else { return };
    let mut scenario = Lineups(Choices(choices.iter(), Seeded::new(seed.into(), 0))).scenario();
    scenario.name = "Lineup".into();
    if scenario.check().is_err() {
        return;
    }
    for line in picks.iter().filter_map(|&pick| CHANGES.lines().nth(pick.into())) {
        _ = scenario.set_all(line.split("; ").map(|change| change.split_once('=').unwrap()));
    }
    if std::env::var_os("FUZZ_SHOW").is_some() {
        println!("{}", scenario.to_toml());
    }
    plays(&scenario);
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
    assert!(!log(scenario, &plan, 2, 1).is_empty());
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

//! Better tactics win: the reference party against itself, with the sides swapped.

use longodds::{Figure, Scenario, Simulation};

const REFERENCE: &str = include_str!("../benches/scenarios/reference.toml");
const FIGHTS: u64 = 6000;

/// The party of the reference fight on both sides. With `all_guns`, the Marauder has a carbine.
fn mirror(range: &str, all_guns: bool) -> Scenario {
    let party = &REFERENCE
        [REFERENCE.find("[[party]]").unwrap()..REFERENCE.find("[[adversaries]]").unwrap()];
    let axe = party.lines().find(|line| line.contains("Vibro-ax")).unwrap();
    let party = if all_guns {
        party.replace(axe, r#"weapons = ["Blaster carbine"]"#)
    } else {
        party.into()
    };
    let doubles =
        party.replace("[[party]]\nname = \"", "[[adversaries]]\nkind = \"pc\"\nname = \"Other ");
    Scenario::from_toml(&format!("range = \"{range}\"\n{party}{doubles}")).unwrap()
}

/// How often `better` beats `worse`, as the party and as the adversaries.
fn wins(scenario: &Scenario, better: &str, worse: &str) -> [f64; 2] {
    [(better, worse, Figure::PartyWin), (worse, better, Figure::PartyLoss)].map(
        |(party, adversaries, figure)| {
            let mut scenario = scenario.clone();
            scenario.set("tactics.party", party).unwrap();
            scenario.set("tactics.adversaries", adversaries).unwrap();
            Simulation::new().fights(FIGHTS).run(&scenario).unwrap().estimate(figure).value
        },
    )
}

fn assert_beats(better: &str, worse: &str, all_guns: bool) {
    for range in ["short", "medium"] {
        let wins = wins(&mirror(range, all_guns), better, worse);
        println!("{better} beats {worse} at {range} range (all guns: {all_guns}): {wins:.3?}");
        assert!(wins.iter().all(|&share| share >= 0.55), "{better} v {worse} at {range}: {wins:?}");
    }
}

#[test]
fn typical_beats_basic() {
    assert_beats("typical", "basic", false);
}

#[test]
fn typical_beats_basic_when_everyone_has_a_gun() {
    assert_beats("typical", "basic", true);
}

#[test]
fn ruthless_beats_typical() {
    assert_beats("ruthless", "typical", false);
}

#[test]
fn a_mirror_match_in_a_fair_order_is_even() {
    let [first, second] = ["party-first", "adversaries-first"].map(|order| {
        let mut scenario = mirror("medium", false);
        scenario.set("initiative", order).unwrap();
        scenario.set("destiny", "none").unwrap();
        let report = Simulation::new().fights(FIGHTS).run(&scenario).unwrap();
        report.estimate(Figure::PartyWin).value - report.estimate(Figure::PartyLoss).value
    });
    // Four standard errors of the sum of two leads.
    assert!((first + second).abs() < 4.0 * (2.0 / FIGHTS as f64).sqrt(), "{first} and {second}");
}

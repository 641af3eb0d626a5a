//! `advise` and `review`, on fights so small that the best play is known exactly.

mod common;

use common::{Desk, source};
use serde_json::Value;

/// The chance of a net success, from the successes and failures on each face.
fn hit(pool: &str) -> f64 {
    let faces = |die| match die {
        'b' => &[0, 0, 1, 1, 0, 0][..],
        'g' => &[0, 1, 1, 2, 0, 0, 1, 0],
        'p' => &[0, -1, -2, 0, 0, 0, 0, -1],
        _ => panic!("{die} is no die"),
    };
    let add = |sums: Vec<i32>, die| {
        sums.iter().flat_map(|sum| faces(die).iter().map(move |it| sum + it)).collect()
    };
    let sums = pool.chars().fold(vec![0], add);
    sums.iter().filter(|&&sum| sum > 0).count() as f64 / sums.len() as f64
}

/// One shot, and any hit wins.
const ONE_SHOT: &str = "
range = 'medium'
max_rounds = 1
initiative = 'party-first'
destiny = 'none'
environment.cover = 0
adversaries = [{ name = 'Mark', kind = 'rival', soak = 0, wounds = 1 }]

[[party]]
name = 'Hero'
brawn = 1
agility = 2
soak = 9
wounds = 12
strain = 12
weapons = [{ name = 'Gun', skill = 'Ranged (Light)', damage = 5, range = 'medium' }]
";

/// The hero cannot move or miss, and has to live through the shot of whichever enemy is left.
const TWO_GUNMEN: &str = "
range = 'short'
initiative = 'party-first'
destiny = 'none'
tactics = 'basic'
objective.hold_out = 1
environment.cover = 0

[[party]]
name = 'Hero'
agility = 10
soak = 0
wounds = 1
strain = 12
skills.'Ranged (Light)' = 10
start.immobilised = 3
weapons = [{ name = 'Gun', skill = 'Ranged (Light)', damage = 5, range = 'short' }]

[[adversaries]]
name = 'Novice'
kind = 'rival'
agility = 1
soak = 0
wounds = 1
weapons = [{ name = 'Gun', skill = 'Ranged (Light)', damage = 5, range = 'short' }]

[[adversaries]]
name = 'Expert'
kind = 'rival'
agility = 4
soak = 0
wounds = 1
weapons = [{ name = 'Gun', skill = 'Ranged (Light)', damage = 5, range = 'short' }]
";

fn ask(scenario: &str, line: &str) -> Value {
    let desk = Desk::new();
    desk.write("it.toml", scenario);
    desk.run(&format!("{line} it.toml --json")).json()
}

/// The whole interval is about four standard errors wide.
fn assert_near(estimate: &Value, key: &str, exact: f64) {
    let [value, low, high] = [key, "low", "high"].map(|key| estimate[key].as_f64().unwrap());
    assert!((value - exact).abs() <= high - low, "{estimate}, not {exact}");
}

#[test]
fn the_best_shot_is_from_nearer_and_aimed() {
    assert!(["ggp", "ggbbpp", "ggbpp"].into_iter().all(|other| hit(other) < hit("ggbp")));
    let best = &ask(ONE_SHOT, "advise")["choices"][0];
    assert_eq!(
        best["choice"],
        "Hero moves toward Mark, aims (for strain), then attacks Mark with Gun"
    );
    assert_near(best, "party_win", hit("ggbp"));
}

#[test]
fn the_better_shot_is_the_one_to_drop() {
    let advice = ask(TWO_GUNMEN, "advise");
    let choices = advice["choices"].as_array().unwrap();
    assert_eq!(choices[0]["choice"], "Hero attacks Expert with Gun");
    assert_near(&choices[0], "party_win", 1.0 - hit("gp"));
    let usual = choices.iter().find(|it| it["usual"] == true).unwrap();
    assert_near(usual, "party_win", 1.0 - hit("ggggp"));
}

#[test]
fn a_review_finds_what_the_wrong_target_costs() {
    let (review, exact) = (ask(TWO_GUNMEN, "review --fights 12"), hit("ggggp") - hit("gp"));
    assert_near(&review["party"], "lost", exact);
    let worst = &review["blunders"][0];
    assert_eq!(
        (&worst["turn"], &worst["better"]),
        (&0.into(), &"Hero attacks Expert with Gun".into())
    );
    assert_near(worst, "lost", exact);
    let searched = ask(TWO_GUNMEN, "review --fights 12 --search party");
    assert_near(&searched["party"], "lost", exact);
    assert!(searched["adversaries"].is_null());
}

#[test]
fn the_adversaries_are_advised_to_lower_the_odds() {
    let advice = ask(ONE_SHOT.replace("party-first", "adversaries-first").as_str(), "advise");
    let odds = advice["choices"].as_array().unwrap().iter().map(|it| it["party_win"].as_f64());
    assert_eq!(advice["side"], "adversaries");
    assert!(odds.is_sorted());
}

#[test]
fn a_blunder_can_be_saved_and_advised_on_with_any_number_of_threads() {
    let desk = Desk::new();
    let example = std::fs::read_to_string(source("scenarios/lightsaber-duel.toml")).unwrap();
    desk.write("duel.toml", &example);
    let [one, two] =
        [1, 2].map(|n| desk.run(&format!("review duel.toml --fights 3 --json --threads {n}")));
    assert_eq!(one.out, two.out);
    let worst = &one.json()["blunders"][0];
    desk.run(worst["command"].as_str().unwrap().trim_start_matches("longodds "));
    let [one, two] =
        [1, 2].map(|n| desk.run(&format!("advise turn.toml --fights 500 --json --threads {n}")));
    assert_eq!(one.out, two.out);
    assert_eq!(one.json()["side"], worst["side"]);
}

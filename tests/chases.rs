//! Chases with no shooting, solved here as Markov chains from the faces of the dice, and what skill
//! does for a chase.

mod common;

use std::cmp::Ordering;
use std::collections::BTreeMap;

use common::{Desk, Row, source};

const MAX_ROUNDS: u32 = 20;

/// The faces of a die: `s` success, `a` Advantage, `f` failure, `t` Threat, `!` Triumph.
fn faces(die: char) -> Vec<&'static str> {
    match die {
        'b' => "- - s sa aa a",
        'g' => "- s s ss a a sa aa",
        'y' => "- s s ss ss a sa sa sa aa aa s!",
        'k' => "- - f f t t",
        'p' => "- f ff t t t tt ft",
        _ => panic!("{die} is no die"),
    }
    .split(' ')
    .collect()
}

/// The chance of each of net successes, Triumphs and net Advantage.
fn rolls(pool: &str) -> BTreeMap<[i32; 3], f64> {
    let mut rolls = BTreeMap::from([([0; 3], 1.0)]);
    for faces in pool.chars().map(faces) {
        for ([s, triumphs, a], chance) in std::mem::take(&mut rolls) {
            for face in &faces {
                let n = |symbol| face.matches(symbol).count() as i32;
                let roll = [s + n('s') - n('f'), triumphs + n('!'), a + n('a') - n('t')];
                *rolls.entry(roll).or_default() += chance / faces.len() as f64;
            }
        }
    }
    rolls
}

/// A pool and a speed.
type Runner = (&'static str, i32);

/// The chance of each set of changes to the pursuers' gaps in a round.
fn changes(quarry: Runner, pursuers: &[Runner]) -> BTreeMap<Vec<i32>, f64> {
    let mut all = BTreeMap::new();
    for (ahead, chance) in rolls(quarry.0) {
        let mut joint = BTreeMap::from([(Vec::new(), chance)]);
        for &(pool, speed) in pursuers {
            let before = std::mem::take(&mut joint);
            for (behind, likely) in rolls(pool) {
                let change = match ahead.cmp(&behind) {
                    _ if ahead[0] < 1 && behind[0] < 1 => 0,
                    Ordering::Greater => 1 + (quarry.1 - speed).max(0),
                    Ordering::Equal => 0,
                    Ordering::Less => -1 - (speed - quarry.1).max(0),
                };
                for (others, chance) in &before {
                    *joint.entry([&others[..], &[change]].concat()).or_default() += chance * likely;
                }
            }
        }
        joint.into_iter().for_each(|(changes, chance)| *all.entry(changes).or_default() += chance);
    }
    all
}

/// The figures of encounters.csv for a chase that opens `gap` bands from the nearest.
fn solve(quarry: Runner, pursuers: &[Runner], gap: i32) -> [(&'static str, f64); 5] {
    const LOST: i32 = 5;
    let changes = changes(quarry, pursuers);
    let mut open = BTreeMap::from([(vec![gap; pursuers.len()], 1.0)]);
    let (mut chances, mut rounds) = ([0.0; 2], [0.0; 2]);
    for round in 1..=MAX_ROUNDS {
        for (gaps, chance) in std::mem::take(&mut open) {
            for (changes, likely) in &changes {
                let moved = |(&gap, by): (&i32, &i32)| if gap == LOST { gap } else { gap + by };
                let gaps: Vec<i32> =
                    gaps.iter().zip(changes).map(|it| moved(it).min(LOST)).collect();
                let ending = match gaps.iter().min() {
                    Some(&LOST) => 0,
                    Some(..=0) => 1,
                    _ => {
                        *open.entry(gaps).or_default() += chance * likely;
                        continue;
                    }
                };
                chances[ending] += chance * likely;
                rounds[ending] += chance * likely * f64::from(round);
            }
        }
    }
    [
        ("got_away", chances[0]),
        ("caught", chances[1]),
        ("draw", open.values().sum()),
        ("got_away_rounds", rounds[0] / chances[0]),
        ("caught_rounds", rounds[1] / chances[1]),
    ]
}

/// Plays `scenario` with no judgement, and so with no shot by anyone who lists no weapon.
fn agrees(scenario: &str, exact: [(&str, f64); 5]) -> Row {
    let desk = Desk::new();
    desk.write("chase.toml", &format!("tactics = 'basic'\n{scenario}"));
    desk.run("run chase.toml --fights 40000 --out o");
    let found = desk.rows("o/encounters.csv").remove(0);
    for (name, exact) in exact {
        let [value, low, high] =
            ["", "_low", "_high"].map(|it| found.number(&format!("{name}{it}")));
        println!("{name}: {value:.4}, and exactly {exact:.4}");
        // The whole interval is about four standard errors wide.
        assert!((value - exact).abs() <= high - low, "{name}: {value}, not {exact}");
    }
    assert_eq!(found.number("mean_attacks"), 0.0);
    found
}

#[test]
fn a_foot_chase_with_two_pursuers_matches_its_solution() {
    let scenario = "range = 'medium'
        chase.quarry = 'party'
        party = [{ name = 'Hare', brawn = 3, skills.Athletics = 2, soak = 2, wounds = 9, strain = 9 }]
        adversaries = [
          { name = 'Hound', kind = 'rival', brawn = 3, soak = 2, wounds = 9 },
          { name = 'Pack', kind = 'minion', size = 2, skills = ['Athletics'], soak = 2, wounds = 4 },
        ]";
    let found = agrees(scenario, solve(("yyg", 0), &[("ggg", 0), ("yg", 0)], 2));
    assert_eq!(found.number("party_win"), found.number("got_away"));
}

#[test]
fn so_does_one_through_obstacles_with_the_party_behind() {
    let scenario = "range = 'long'
        chase.quarry = 'adversaries'
        environment.hazard = 1
        party = [{ name = 'Hound', kind = 'rival', brawn = 4, soak = 2, wounds = 9, talents = ['Shortcut 1'] }]
        adversaries = [{ name = 'Hare', kind = 'rival', brawn = 3, soak = 2, wounds = 9 }]";
    let found = agrees(scenario, solve(("gggpk", 0), &[("ggggbpk", 0)], 3));
    assert_eq!(found.number("party_win"), found.number("caught"));
}

#[test]
fn so_does_one_between_ships_of_different_speeds() {
    let scenario = "scale = 'planetary'
        range = 'long'
        chase.quarry = 'party'
        party = [{ name = 'Hare', aboard = 'Slow', agility = 4, skills = { 'Piloting (Space)' = 2 }, soak = 2, wounds = 9, strain = 9 }]
        adversaries = [{ name = 'Hound', kind = 'rival', aboard = 'Fast', soak = 2, wounds = 9 }]
        vehicles = [
          { name = 'Slow', silhouette = 4, speed = 4, armor = 2, hull = 9, system_strain = 9 },
          { name = 'Fast', silhouette = 3, speed = 5, handling = 2, armor = 2, hull = 9, system_strain = 9 },
        ]";
    agrees(scenario, solve(("yygg", 4), &[("ggbb", 5)], 3));
}

/// The party's chance of winning a bundled scenario with 0 ranks of `skill` and with 5.
fn with_ranks(scenario: &str, skill: &str, changes: &[&str]) -> Vec<Row> {
    let desk = Desk::new();
    let mut command = desk.command("sweep --fights 2000 --out o");
    command.arg(source(scenario)).arg("--vary").arg(format!("party.skills.{skill}=0,5"));
    common::finish(0, command.args(changes.iter().flat_map(|change| ["--set", change])));
    desk.rows("o/sweep.csv")
}

fn gain(rows: &[Row]) -> f64 {
    rows[1].number("party_win") - rows[0].number("party_win")
}

#[test]
fn athletics_decides_a_foot_chase_and_draws_are_rare() {
    for quarry in ["chase.quarry=party", "chase.quarry=adversaries"] {
        let rows = with_ranks("scenarios/foot-chase.toml", "Athletics", &[quarry, "range=medium"]);
        assert!(gain(&rows) > 0.1, "{quarry}: {}", gain(&rows));
        assert!(rows.iter().all(|row| row.number("draw_high") < 0.03));
    }
}

#[test]
fn piloting_decides_a_chase_between_ships_of_equal_speed() {
    for hazard in ["environment.hazard=none", "environment.hazard=2"] {
        let changes = [hazard, "Headhunter.speed=3"];
        let rows = with_ranks("scenarios/asteroid-chase.toml", "Piloting (Space)", &changes);
        assert!(gain(&rows) > 0.1, "{hazard}: {}", gain(&rows));
    }
}

//! Three fights that have been solved as Markov chains, against what the program says of them.

mod common;

use common::{Desk, Row, rows, source};
use longodds::{Figure, Scenario, Simulation};

const FIGURES: [(&str, Figure); 7] = [
    ("party_win", Figure::PartyWin),
    ("party_loss", Figure::PartyLoss),
    ("draw", Figure::Draw),
    ("mean_rounds", Figure::MeanRounds),
    ("mean_attacks", Figure::MeanAttacks),
    ("any_pc_down", Figure::AnyPcDown),
    ("mean_pcs_down", Figure::MeanPcsDown),
];

fn solutions() -> Vec<Row> {
    let solutions = rows(&source("tests/exact/expected.csv"));
    assert_eq!(solutions.len(), 3);
    solutions
}

#[test]
fn each_fight_matches_its_solution() {
    let desk = Desk::new();
    for solution in solutions() {
        let file = solution.text("file");
        desk.run(&format!("run {file} --fights 100000 --out o"));
        let summary = &desk.rows("o/summary.csv")[0];
        for (name, _) in FIGURES {
            let (found, exact) = (summary.number(name), solution.number(name));
            // The whole interval is about four standard errors wide.
            let [low, high] = ["low", "high"].map(|end| summary.number(&format!("{name}_{end}")));
            assert!((found - exact).abs() <= high - low, "{file} {name}: {found}, not {exact}");
        }
    }
}

#[test]
fn intervals_cover_the_solution_for_95_seeds_in_100() {
    const SEEDS: u64 = 400;
    for solution in solutions() {
        let file = solution.text("file");
        let text = std::fs::read_to_string(source("tests/exact").join(file)).unwrap();
        let scenario = Scenario::from_toml(&text).unwrap();
        let run = |seed| Simulation::new().fights(250).seed(seed).run(&scenario).unwrap();
        let reports: Vec<_> = (0..SEEDS).map(run).collect();
        for (name, figure) in FIGURES {
            let exact = solution.number(name);
            let covering = reports.iter().filter(|report| report.estimate(figure).covers(exact));
            let coverage = covering.count() as f64 / SEEDS as f64;
            // An event too rare to be seen is always covered.
            let most = if exact < 0.001 { 1.0 } else { 0.985 };
            assert!((0.91..=most).contains(&coverage), "{file} {name}: {coverage}");
        }
    }
}

//! The odds from saved fights agree with the odds from the start, and with how those fights ended.

use crate::game::{Outcome, Record};
use crate::model::Scenario;
use crate::plan::{Arena, Plan, save_after};
use crate::scenario::example;

const SAVES: u64 = 400;
const FIGHTS_FROM_EACH: u64 = 40;
const FIGHTS_FROM_THE_START: u64 = 16_000;
/// In standard errors. The twelve comparisons then fail by chance once in 180 seeds.
const TOLERANCE: f64 = 3.5;

fn won(records: &[Record]) -> f64 {
    f64::from(records.iter().all(|it| it.outcome == Outcome::PartyWin))
}

fn odds(plan: &Plan, seed: u64, fights: u64) -> f64 {
    let mut arena = Arena::new(plan);
    (0..fights).map(|number| won(arena.play(seed, number))).sum::<f64>() / fights as f64
}

/// The mean, and its variance.
fn mean(values: impl Iterator<Item = f64> + Clone) -> (f64, f64) {
    let count = values.clone().count() as f64;
    let mean = values.clone().sum::<f64>() / count;
    (mean, values.map(|it| (it - mean).powi(2)).sum::<f64>() / (count - 1.0) / count)
}

struct Saved {
    odds: f64,
    /// A second estimate to sort by, since sorting by `odds` would sort by its errors too.
    odds_again: f64,
    won: f64,
}

/// `longest` is the last turn at which a fight is saved.
fn assert_agree(scenario: &Scenario, longest: u64) {
    let plan = Plan::new(scenario);
    let mut arena = Arena::new(&plan);
    let save = |number: u64| {
        let won = won(arena.play(1, number));
        let Ok(saved) = save_after(scenario, &plan, (1, number), (1 + number % longest) as u32)
        else {
            return Saved { odds: won, odds_again: won, won };
        };
        let loaded = Plan::new(&Scenario::from_toml(&saved.to_toml()).unwrap());
        let [odds, odds_again] =
            [100, 101].map(|seed| odds(&loaded, seed + 2 * number, FIGHTS_FROM_EACH));
        Saved { odds, odds_again, won }
    };
    let mut saves: Vec<Saved> = (0..SAVES).map(save).collect();

    let start = odds(&plan, 2, FIGHTS_FROM_THE_START);
    assert!((0.1..0.9).contains(&start), "a lopsided fight would show nothing: {start}");
    let (average, variance) = mean(saves.iter().map(|it| it.odds));
    let error = (variance + start * (1.0 - start) / FIGHTS_FROM_THE_START as f64).sqrt();
    println!("{}: {start:.3} from the start, {average:.3} ± {error:.3} saved", scenario.name);
    assert!((average - start).abs() <= TOLERANCE * error);

    saves.sort_by(|a, b| a.odds_again.total_cmp(&b.odds_again));
    let thirds = saves.chunks(saves.len().div_ceil(3)).map(|third| {
        let (expected, _) = mean(third.iter().map(|it| it.odds));
        let (gap, variance) = mean(third.iter().map(|it| it.won - it.odds));
        println!("  {expected:.3} expected, {:.3} ± {:.3} won", expected + gap, variance.sqrt());
        // One upset among near certainties is no evidence, however small their variance.
        assert!(gap.abs() <= TOLERANCE * variance.sqrt() + 1.0 / third.len() as f64);
        expected
    });
    let thirds: Vec<f64> = thirds.collect();
    assert!(thirds[2] - thirds[0] > 0.3, "the saved state should tell who is winning");
}

fn bundled(name: &str) -> Scenario {
    Scenario::from_toml(&example(name).unwrap().standalone()).unwrap()
}

#[test]
fn on_foot() {
    let mut scenario = bundled("docking-bay");
    scenario.set("Troopers.count", "3").unwrap();
    assert_agree(&scenario, 30);
}

#[test]
fn in_a_duel() {
    assert_agree(&bundled("lightsaber-duel"), 8);
}

#[test]
fn in_a_dogfight() {
    let mut scenario = bundled("dogfight");
    scenario.set("TIEs.count", "3").unwrap();
    assert_agree(&scenario, 10);
}

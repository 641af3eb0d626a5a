//! Is it wise for the party to finish off whoever is nearest to falling? This writes a player that
//! does, sets it beside the built-in tactics, and reviews it.
//!
//! `cargo run --release --example own_player`

use longodds::play::{Choice, Decision, Player};
use longodds::{Error, Estimate, Figure, Scenario, Side, Simulation};

const SCENARIO: &str = r#"
range = "medium"
party = "starting"
adversaries = [{ name = "Stormtrooper", size = 3, count = 2 }, "Stormtrooper sergeant"]
"#;

/// Aims, and then attacks the enemy with the fewest wounds left.
struct Finisher;

impl Player for Finisher {
    fn choose<'d>(&self, decision: &'d Decision<'d>) -> Option<&'d Choice<'d>> {
        // The tactics fill the slots, spend the symbols and use the talents.
        if decision.asked() != "turn" {
            return None;
        }
        let choices = || decision.choices().iter();
        let wounds_left = |choice: &&Choice| choice.target().map(|it| it.wounds_left());
        // With no one in reach, or no weapon in hand, the tactics take over the turn.
        let attack = choices().filter(|it| it.what() == "attack").min_by_key(wounds_left)?;
        choices().find(|it| it.what() == "aim" && it.how() == "free").or(Some(attack))
    }
}

fn points(estimate: Estimate) -> String {
    format!("{:.1} ± {:.1}", 100.0 * estimate.value, 100.0 * estimate.margin())
}

fn main() -> Result<(), Error> {
    let scenario = Scenario::from_toml(SCENARIO)?;
    let simulation = Simulation::new().fights(2_000);
    let wins = simulation.run(&scenario)?.estimate(Figure::PartyWin);
    println!("The tactics win {} fights in a hundred.", points(wins));
    let wins = simulation.run_with(&scenario, &Finisher)?.estimate(Figure::PartyWin);
    println!("The finisher wins {}.", points(wins));

    let review = simulation.fights(4).review_with(&scenario, &Finisher)?;
    println!("\nThe worst of its {} turns in 4 fights:", review.turns());
    for blunder in review.blunders().iter().take(3) {
        println!("Fight {}: {} points lost", blunder.fight, points(blunder.lost));
        println!("  Played: {}\n  Better: {}", blunder.played, blunder.better);
    }
    if let Some(lost) = review.lost(Side::Party) {
        println!("It gives away {} points a fight.", points(lost));
    }
    Ok(())
}

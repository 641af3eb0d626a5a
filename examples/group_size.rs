//! How much harder does each extra trooper make a fight? `cargo run --release --example group_size`

use longodds::{Error, Figure, Scenario, Simulation};

const SCENARIO: &str = r#"
range = "medium"
party = "starting"

[[adversaries]]
name = "Troopers"
from = "Stormtrooper"
count = 2
"#;

fn main() -> Result<(), Error> {
    let mut scenario = Scenario::from_toml(SCENARIO)?;
    let simulation = Simulation::new().precision(0.01);
    for size in 1..=6 {
        scenario.set("Troopers.size", &size.to_string())?;
        let report = simulation.run(&scenario)?;
        let down = report.estimate(Figure::AnyPcDown);
        let (chance, margin) = (down.value * 100.0, down.margin() * 100.0);
        let verdict = report.verdict();
        println!("2 groups of {size}: {verdict}; a PC goes down in {chance:.1}% ± {margin:.1}");
        report.warnings().iter().for_each(|warning| println!("  {warning}"));
    }
    Ok(())
}

use super::*;
use crate::model::Scenario;
use crate::report::run::{Simulation, files};

const EXACT: [(&str, &str); 3] = [
    (include_str!("../../../../tests/exact/duel.toml"), "Gunslinger.soak"),
    (include_str!("../../../../tests/exact/brawl.toml"), "Boss.soak"),
    (include_str!("../../../../tests/exact/squads.toml"), "Troopers.soak"),
];

fn run(scenario: &Scenario, fights: u64, seed: u64) -> [Report; 1] {
    [Simulation::new().fights(fights).seed(seed).run(scenario).unwrap()]
}

fn baseline(reports: &[Report]) -> Baseline {
    Baseline::read("summary.csv", &files::csvs(reports)[0].1).unwrap()
}

fn alarms(baseline: &Baseline, reports: &[Report]) -> bool {
    !Gate::new(baseline, reports, 0.0).unwrap().held
}

#[test]
fn chance_alone_raises_an_alarm_in_under_one_run_in_a_hundred() {
    const SEEDS: u64 = 100;
    for (text, _) in EXACT {
        let scenario = Scenario::from_toml(text).unwrap();
        // Short runs against long ones and against each other, in every pair.
        let runs: Vec<_> = (0..SEEDS).map(|n| run(&scenario, 100 << (n % 5), n)).collect();
        let mut alarmed = 0;
        for (n, earlier) in runs.iter().enumerate() {
            let earlier = baseline(earlier);
            alarmed += runs[n + 1..].iter().filter(|later| alarms(&earlier, &later[..])).count();
        }
        assert!((alarmed as u64) < SEEDS * (SEEDS - 1) / 2 / 100, "{}: {alarmed}", scenario.name);
    }
}

#[test]
fn one_point_of_soak_is_caught_on_every_seed() {
    for (text, soak) in EXACT {
        let mut scenario = Scenario::from_toml(text).unwrap();
        let earlier = baseline(&run(&scenario, 20_000, 0));
        let more = scenario.get(soak).unwrap().parse::<u8>().unwrap() + 1;
        scenario.set(soak, &more.to_string()).unwrap();
        assert!((1..=5).all(|seed| alarms(&earlier, &run(&scenario, 20_000, seed))), "{soak}");
    }
}

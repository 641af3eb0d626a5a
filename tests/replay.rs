//! `replay`, as a story and as JSON.

mod common;

use common::{Desk, source};
use serde_json::Value;

fn events(desk: &Desk, arguments: &str) -> Vec<Value> {
    let out = desk.run(&format!("replay {arguments} --json")).out;
    out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn count(events: &[Value], kind: &str) -> usize {
    events.iter().filter(|event| event["event"] == kind).count()
}

#[test]
fn replaying_each_fight_adds_up_to_the_run() {
    const FIGHTS: usize = 20;
    let desk = Desk::new();
    desk.run("new --example prison-break");
    desk.run("new --example dogfight");
    for scenario in ["brawl.toml --set tactics=typical", "prison-break.toml", "dogfight.toml"] {
        desk.run(&format!("run {scenario} --seed 9 --fights {FIGHTS} --out out"));
        let summary = &desk.rows("out/summary.csv")[0];
        let (mut wins, mut rounds, mut attacks) = (0, 0, 0);
        for fight in 0..FIGHTS {
            let events = events(&desk, &format!("{scenario} --seed 9 --fight {fight}"));
            let end = events.last().unwrap();
            assert_eq!(count(&events, "end"), 1);
            assert_eq!(end["rounds"], count(&events, "round"));
            wins += usize::from(end["outcome"] == "party_win");
            rounds += count(&events, "round");
            attacks += count(&events, "attack");
        }
        let totals = [("party_win", wins), ("mean_rounds", rounds), ("mean_attacks", attacks)];
        for (column, total) in totals {
            let counted = (summary.number(column) * FIGHTS as f64).round();
            assert_eq!(counted, total as f64, "{column} of {scenario}");
        }
    }
}

#[test]
fn the_last_line_has_three_fields_in_order() {
    let desk = Desk::new();
    let out = desk.run("replay duel.toml --set max_rounds=1 --set range=extreme --json").out;
    assert_eq!(out.lines().last(), Some(r#"{"event":"end","outcome":"draw","rounds":1}"#));
}

#[test]
fn a_hostile_name_stays_text() {
    let desk = Desk::new();
    let name = r#"=1+1 <b>{target}</b> "x":"#;
    let entry = format!("[[adversaries]]\nname = '{name}'\nfrom = 'Wampa'");
    desk.write("odd.toml", &format!("range = 'short'\nparty = 'starting'\n{entry}"));
    assert!(desk.run("replay odd.toml").words().contains(&format!("Hit on {name}:")));
    assert!(events(&desk, "odd.toml").iter().any(|event| event["target"] == name));
}

#[test]
fn the_manual_names_every_event_and_field() {
    let (desk, manual) = (Desk::new(), std::fs::read_to_string(source("docs/replay.md")).unwrap());
    for name in ["prison-break", "capital-run", "inquisitor", "hold-out"] {
        desk.run(&format!("new --example {name}"));
        for event in events(&desk, &format!("{name}.toml")) {
            let start = format!("| `{}` |", event["event"].as_str().unwrap());
            let row = manual.lines().find(|row| row.starts_with(&start)).expect(&start);
            for field in event.as_object().unwrap().keys().filter(|&field| field != "event") {
                assert!(row.contains(&format!("`{field}`")), "{start} lacks {field}");
            }
        }
    }
}

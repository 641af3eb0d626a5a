//! Fights that are written by hand in mid-round, or saved from a replay.

mod common;

use common::Desk;
use serde_json::Value;

const ROUND_THREE: &str = r#"
range = "medium"
tactics = "typical"

[now]
round = 3
slots = ["npc", "pc", "pc", "npc", "pc"]
acted = ["Troopers", "Kessa"]

[[party]]
name = "Kessa"
from = "Seasoned Smuggler"

[[party]]
name = "Ilo"
from = "Seasoned Medic"
start.prone = true

[[party]]
name = "Dorn"
from = "Seasoned Smuggler"
start.wounds = 19

[[adversaries]]
name = "Troopers"
from = "Stormtrooper"
size = 4
start.wounds = 6

[[adversaries]]
name = "Officer"
from = "Imperial officer"
wounds = 200
"#;

fn events(desk: &Desk, arguments: &str) -> Vec<Value> {
    let out = desk.run(&format!("replay {arguments} --json")).out;
    out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn play_goes_on_from_the_next_slot() {
    let desk = Desk::new();
    desk.write("now.toml", ROUND_THREE);
    let story = desk.run("replay now.toml").words();
    assert!(story.contains("Ilo: prone. Have acted: Troopers, Kessa."), "{story}");
    for fight in 0..5 {
        let events = events(&desk, &format!("now.toml --fight {fight}"));
        let told = events.iter().filter_map(|event| match event["event"].as_str()? {
            "round" => Some(event["round"].to_string()),
            "turn" => event["who"].as_str().map(String::from),
            _ => None,
        });
        // Dorn is down, so Ilo alone can take the party's next slot.
        assert_eq!(told.take(3).collect::<Vec<_>>(), ["3", "Ilo", "Officer"]);
        assert!(events.iter().all(|event| event["occasion"] != "initiative"));
    }
}

#[test]
fn results_count_what_has_already_happened() {
    let desk = Desk::new();
    desk.write("now.toml", ROUND_THREE);
    let printed = desk.run("run now.toml --fights 300 --out out");
    assert!(!printed.err.contains("never got to attack"), "{}", printed.err);
    assert!(printed.words().contains("from round 3."), "{}", printed.out);
    let summary = &desk.rows("out/summary.csv")[0];
    assert_eq!(summary.number("any_pc_down"), 1.0);
    assert!(summary.number("mean_rounds") >= 3.0);
}

#[test]
fn a_saved_fight_has_the_wounds_that_the_replay_told() {
    let desk = Desk::new();
    desk.run("new --example docking-bay");
    desk.run("replay docking-bay.toml --fight 3 --until-turn 6 --save saved.toml");
    let saved: toml::Table = toml::from_str(&desk.read("saved.toml")).unwrap();

    let events = events(&desk, "docking-bay.toml --fight 3");
    let turns = events.iter().enumerate().filter(|(_, event)| event["event"] == "turn");
    let seventh = turns.map(|(at, _)| at).nth(6).unwrap();
    let mut all = 0;
    for member in saved["party"].as_array().unwrap() {
        let own =
            events[..seventh].iter().filter(|it| it["who"] == member["name"].as_str().unwrap());
        let change = |event: &Value| match event["event"].as_str()? {
            "wounds" => event["amount"].as_i64(),
            "heals" => event["wounds"].as_i64().map(|healed| -healed),
            _ => None,
        };
        let told: i64 = own.filter_map(change).sum();
        let wounds = member["start"].get("wounds").map_or(0, |it| it.as_integer().unwrap());
        assert_eq!(wounds, told, "{}", member["name"]);
        all += told;
    }
    assert!(all > 0);
    for command in ["check", "replay", "run --fights 100 --out out", "matchups"] {
        desk.run(&format!("{command} saved.toml"));
    }
}

#[test]
fn a_fight_that_is_over_is_not_saved() {
    let desk = Desk::new();
    let printed = desk.exits(1, "replay duel.toml --until-turn 500 --save late.toml");
    assert!(printed.err.contains("is over"), "{}", printed.err);
    assert!(!desk.path("late.toml").exists());
}

#[test]
fn saving_writes_over_nothing_but_an_earlier_save() {
    let desk = Desk::new();
    let before = desk.read("squads.toml");
    desk.exits(2, "replay squads.toml --until-turn 1 --save squads.toml");
    desk.exits(2, "replay brawl.toml --until-turn 1 --save squads.toml");
    assert_eq!(desk.read("squads.toml"), before);
    for turns in [1, 2] {
        desk.run(&format!("replay squads.toml --until-turn {turns} --save saved.toml"));
        assert!(desk.read("saved.toml").contains(&format!("after turn {turns}.")));
    }
}

#[test]
fn a_study_neither_revives_the_fallen_nor_replaces_the_adversaries() {
    let desk = Desk::new();
    desk.write(
        "a.toml",
        r#"
        range = "short"
        party = "starting"
        now.round = 2
        [[adversaries]]
        name = "Boss"
        from = "Pirate captain"
        wounds = 15
        start.wounds = 16
        [[adversaries]]
        name = "Guard"
        from = "Stormtrooper sergeant"
        "#,
    );
    desk.run("matters a.toml --fights 20 --out o");
    let rows = desk.rows("o/matters.csv");
    let is_tried = |change| rows.iter().any(|row| row.text("change") == change);
    assert!(is_tried("Guard: +2 wound threshold") && !is_tried("Boss: +2 wound threshold"));
    let tuned = desk.command("tune a.toml --target daunting --fights 200").output().unwrap();
    let said = String::from_utf8(tuned.stdout).unwrap();
    assert!(!said.is_empty() && !said.contains("threshold of Boss"), "{said}");
    assert!(desk.exits(2, "rank a.toml").err.contains("under way"));
}

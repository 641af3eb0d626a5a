//! `build`. No lineup or figure is pinned, since both move with the tactics.
//!
//! `--fights 1` hurries the search. .ci/lineups.py holds the whole one to its promise.

mod common;

use std::collections::HashSet;

use common::{Desk, source};
use serde_json::Value;

fn lineups(found: &Value) -> &Vec<Value> {
    found["lineups"].as_array().unwrap()
}

fn adversaries(lineup: &Value) -> Vec<toml::Value> {
    let scenario: toml::Table = lineup["scenario"].as_str().unwrap().parse().unwrap();
    scenario["adversaries"].as_array().unwrap().clone()
}

fn names(lineup: &Value) -> Vec<&str> {
    let parts = lineup["adversaries"].as_array().unwrap();
    parts.iter().map(|part| part["name"].as_str().unwrap()).collect()
}

/// Plays a lineup's scenario in a folder that has nothing else, on dice that `build` never used.
#[track_caller]
fn assert_holds(lineup: &Value, target: &str) {
    let desk = Desk::new();
    desk.write("lineup.toml", lineup["scenario"].as_str().unwrap());
    desk.run("run lineup.toml --seed 99 --fights 2000 --out o");
    assert_eq!(lineup["difficulty"], target);
    assert_eq!(desk.rows("o/summary.csv")[0].text("difficulty"), target, "{:?}", names(lineup));
}

#[test]
fn three_unlike_lineups_are_saved_and_hold_on_other_dice() {
    let desk = Desk::new();
    let found = desk.run("build starting --target hard --fights 1 --write fight --json").json();
    let lineups = lineups(&found);
    let shapes: HashSet<_> = lineups.iter().map(|it| it["shape"].as_str().unwrap()).collect();
    let cast: Vec<&str> = lineups.iter().flat_map(names).collect();
    assert_eq!((shapes.len(), cast.iter().collect::<HashSet<_>>().len()), (3, cast.len()));
    for (number, lineup) in (1..).zip(lineups) {
        assert_eq!(lineup["scenario"], desk.read(&format!("fight-{number}.toml")));
        assert_eq!(lineup["provisional"], false);
        assert_holds(lineup, "Hard");
    }
    desk.run("run fight-1.toml --fights 2000 --out o");
    let (run, built) = (desk.rows("o/summary.csv"), desk.rows("results/starting-build/build.csv"));
    for column in ["scenario", "party_win", "any_pc_down_low", "mean_rounds"] {
        assert_eq!(run[0].text(column), built[0].text(column));
    }
}

#[test]
fn a_tag_narrows_and_only_the_seed_changes_the_lineups() {
    let desk = Desk::new();
    let build = |more: &str| {
        desk.run(&format!(
            "build starting --target daunting --tag underworld --lineups 2 --fights 1 --json {more}"
        ))
    };
    let (first, other) = (build("--threads 1"), build("--seed 2").json());
    assert_eq!(first.out, build("--threads 3").out);
    let first = first.json();
    assert_ne!(lineups(&first).iter().map(names).collect::<Vec<_>>(), {
        lineups(&other).iter().map(names).collect::<Vec<_>>()
    });
    for entry in lineups(&first).iter().flat_map(adversaries) {
        assert!(entry["tags"].as_array().unwrap().contains(&"underworld".into()), "{entry}");
    }
}

const ROSTER: &str = "\
Name,Kind,Brawn,Agility,Soak,Wounds,Skills,Weapons,Talents,Tags
=Dock guard,Minion,2,2,3,5,Ranged (Heavy),Blaster carbine,,dockers
<b>Dock boss</b>,Rival,3,3,4,13,Ranged (Light) 2,Heavy blaster pistol,,dockers
Soldier,Rival,3,3,4,12,Ranged (Heavy) 1,Blaster carbine,,dockers
Dock sniper,Rival,2,3,3,11,Ranged (Heavy) 2,Blaster rifle,Hexing Gaze,dockers
Ice lurker,Rival,4,2,5,14,Melee 2,Vibrosword,,creature
";

#[test]
fn a_library_is_drawn_from_alone_and_its_names_stay_text() {
    let desk = Desk::new();
    desk.write("docks.csv", ROSTER);
    let line = "build starting --target average --library docks.csv --fights 1 --out o --json";
    let found = desk.run(&format!("{line} --lineups 10")).json();
    assert!(lineups(&found).len() >= 3);
    assert_eq!(lineups(&found)[0]["provisional"], false);
    for lineup in lineups(&found) {
        let names = names(lineup);
        assert!(names.iter().all(|name| ROSTER.contains(&format!("\n{name},"))), "{names:?}");
        assert!(names.len() == 1 || !names.contains(&"Ice lurker"), "{names:?}");
        assert_eq!(lineup["provisional"], names.contains(&"Dock sniper"));
    }
    let report = desk.read("o/report.html");
    assert!(report.contains("&lt;b&gt;Dock boss") && !report.contains("<b>Dock boss"));
    assert!(
        desk.rows("o/build.csv").iter().flat_map(|it| it.0.values()).all(|it| !it.starts_with('='))
    );
}

#[test]
fn an_adversary_of_the_partys_own_scenario_can_be_pinned() {
    let desk = Desk::new();
    desk.run("new ambush.toml");
    let found = desk.run("build ambush.toml --target hard --with boss --tag law --fights 1 --json");
    let found = found.json();
    assert_eq!(lineups(&found).len(), 3);
    for lineup in lineups(&found) {
        let entries = adversaries(lineup);
        let boss = entries.iter().find(|it| it["name"].as_str() == Some("Boss")).unwrap();
        assert_eq!((boss["wounds"].as_integer(), boss.get("count")), (Some(12), None));
    }
}

#[test]
fn ships_meet_ships() {
    let desk = Desk::new();
    std::fs::copy(source("scenarios/dogfight.toml"), desk.path("dogfight.toml")).unwrap();
    let found = desk.run("build dogfight.toml --target daunting --tag empire --fights 1 --json");
    let found = found.json();
    assert_eq!(lineups(&found).len(), 3);
    for lineup in lineups(&found) {
        assert!(adversaries(lineup).iter().all(|entry| entry.get("aboard").is_some()));
        assert_holds(lineup, "Daunting");
    }
}

#[test]
fn a_target_out_of_reach_says_what_to_try_and_saves_nothing() {
    let desk = Desk::new();
    let weak = desk.exits(1, "build veteran --target formidable --tag tribe --fights 1 --write w");
    for words in ["Formidable is out of reach", "a wider --tag", "stronger", "The nearest:"] {
        assert!(weak.words().contains(words), "{}", weak.out);
    }
    assert!(!desk.path("w-1.toml").exists());
    let strong = desk.exits(1, "build starting --target simple --with Rancor --fights 1 --json");
    let strong = strong.json();
    assert!(lineups(&strong).is_empty() && names(&strong["nearest"]).contains(&"Rancor"));
    assert!(strong["advice"].as_str().unwrap().contains("a weaker profile for --with"));
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let desk = Desk::new();
    desk.write("mine-2.toml", "kept");
    desk.run("replay brawl.toml --fight 0 --until-turn 1 --save midway.toml");
    let cases = [
        ("starting --target hrad", "did you mean \"hard\"?"),
        ("starting --target stalemate", "not a difficulty to build for"),
        ("starting --target hard --tag pirat", "did you mean \"pirate\"?"),
        ("starting --target hard --tag pirate --tag ice", "has all of the tags"),
        ("starting --target hard --with Inqisitor", "did you mean \"Inquisitor\"?"),
        ("starting --target hard --with AT-ST", "this fight is on foot"),
        ("starting --target hard --with Pirate --with Stormtrooper", "one kind of minion"),
        ("starting --target hard --library nowhere", "cannot read nowhere"),
        ("starting --target hard --write mine", "mine-2.toml already exists"),
        ("midway.toml --target hard", "under way"),
    ];
    for (line, cause) in cases {
        let said = desk.exits(2, &format!("build {line}")).err;
        assert!(said.contains(cause), "{line}: {said}");
    }
    assert_eq!(desk.read("mine-2.toml"), "kept");
    assert!(!desk.path("mine-1.toml").exists() && !desk.path("results").exists());
}

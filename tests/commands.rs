//! `odds`, `matchups`, `completions`, and what every command's help must hold.

mod common;

use common::Desk;
use serde_json::{Value, json};

#[track_caller]
fn assert_near(found: &Value, expected: f64) {
    assert!((found.as_f64().unwrap() - expected).abs() < 1e-6, "{found}, not {expected}");
}

#[test]
fn odds_match_an_enumeration_of_the_faces() {
    let odds = Desk::new().run("odds 2y1g1r1p --json").json();
    assert_near(&odds["p_success"], 0.638202);
    assert_near(&odds["p_success_with_advantage_at_least"][1], 0.088415);
    assert_near(&odds["p_triumph"], 1.0 - (11.0 / 12.0) * (11.0 / 12.0));
    assert_near(&odds["p_despair"], 1.0 / 12.0);
    assert_near(&odds["mean_net_success"], 20.0 / 12.0 + 5.0 / 8.0 - 9.0 / 12.0 - 4.0 / 8.0);
    assert_near(&odds["mean_net_advantage"], 16.0 / 12.0 + 5.0 / 8.0 - 8.0 / 12.0 - 6.0 / 8.0);
}

#[test]
fn force_dice_are_counted_in_pips() {
    let odds = Desk::new().run("odds ww --json").json();
    assert_near(&odds["p_light_at_least"][0], 1.0 - 49.0 / 144.0);
    assert_near(&odds["p_dark_at_least"][3], 1.0 / 144.0);
    assert_near(&odds["p_success"], 0.0);
}

#[test]
fn every_upgrade_comes_before_any_downgrade() {
    let line = "odds gpp --downgrade 3 --upgrade 3 --upgrade-difficulty 3 --json";
    let pool = json!({
        "ability": 2, "proficiency": 0, "boost": 0,
        "difficulty": 1, "challenge": 2, "setback": 0, "force": 0,
    });
    assert_eq!(Desk::new().run(line).json()["pool"], pool);
    assert!(Desk::new().exits(2, "odds g --upgrade 255").err.contains("limit of 100 dice"));
}

#[test]
fn matchups_give_each_plain_attack() {
    let desk = Desk::new();
    let matchups = desk.run("matchups duel.toml --json").json();
    assert_eq!(matchups.as_array().unwrap().len(), 2);
    let troopers = &matchups[1];
    assert_eq!([&troopers["attacker"], &troopers["target"]], ["Troopers", "Gunslinger"]);
    // Agility 3 and two ranks from the group, at medium range: yygpp.
    assert_near(&troopers["p_hit"], 0.700412);
    assert_near(&troopers["p_crit"], 0.0);
    assert!(desk.run("matchups duel.toml").words().contains("Gunslinger yygpp 70.0%"));
    assert!(desk.run("matchups duel.toml --set range=extreme").out.contains("No weapon reaches"));
}

#[test]
fn every_command_has_json_an_example_and_completions() {
    let desk = Desk::new();
    let (help, completions) = (desk.run("--help").out, desk.run("completions fish").out);
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let listed = listed.take_while(|line| !line.is_empty()).filter(|line| !line.starts_with("   "));
    let commands: Vec<_> = listed.filter_map(|line| line.split_whitespace().next()).collect();
    assert!(commands.contains(&"run"));
    for command in commands.into_iter().filter(|&command| command != "help") {
        let help = desk.run(&format!("{command} --help")).out;
        assert!(help.contains("--json"), "{command}");
        assert!(help.contains(&format!("\n  longodds {command}")), "{command}");
        assert!(completions.contains(&format!("-a \"{command}\"")), "{command}");
    }
}

//! Left to itself, `tune` makes the smallest change that a game master would make.

mod common;

use common::{Desk, Printed, finish};
use serde_json::{Value, json};

/// A desk with a bundled scenario as a.toml.
fn desk_with(example: &str) -> Desk {
    let desk = Desk::new();
    desk.run(&format!("new a.toml --example {example}"));
    desk
}

fn tune(desk: &Desk, options: &str) -> Printed {
    desk.run(&format!("tune a.toml {options} --fights 1000 --out o"))
}

/// The path of each setting of the best and of every runner-up.
fn paths(tuned: &Value) -> Vec<&str> {
    let finalists = [&tuned["best"]].into_iter().chain(tuned["runners_up"].as_array().unwrap());
    finalists.flat_map(|it| it["set"].as_object().unwrap().keys()).map(String::as_str).collect()
}

fn is_a_number(path: &&str) -> bool {
    [".size", ".count", ".split"].iter().any(|key| path.ends_with(key))
}

#[track_caller]
fn assert_written_as_played(desk: &Desk, tuned: &Value) {
    desk.run("run t.toml --fights 1000 --out r");
    let run = &desk.rows("r/summary.csv")[0];
    for figure in ["party_loss", "any_pc_down", "mean_rounds"] {
        assert_eq!(tuned["best"][figure], run.number(figure), "{figure}");
    }
}

#[test]
fn a_crew_fits_its_vehicle_and_gets_company_instead() {
    let desk = desk_with("walker");
    let tuned = tune(&desk, "--target daunting --write t.toml --json").json();
    let is_added = |path: &&str| path.starts_with("adversaries.") || path.starts_with("vehicles.");
    assert!(!paths(&tuned).is_empty() && paths(&tuned).iter().all(is_added), "{tuned}");
    assert!(desk.read("t.toml").contains("# no one leaves the trees"));
    assert_written_as_played(&desk, &tuned);
}

#[test]
fn a_second_vehicle_has_a_crew_of_its_own() {
    let desk = desk_with("walker");
    // With no weapons of their own, the crew cannot serve as an escort.
    let unarmed = "--set adversaries.weapons=[] --set tactics=basic";
    let tuned = tune(&desk, &format!("{unarmed} --target formidable --write t.toml --json")).json();
    assert!(paths(&tuned).contains(&"vehicles.Second Walker"), "{tuned}");
    let lineup = desk.run("check t.toml").words();
    for seat in ["Second Walker, as pilot", "Second Walker, as gunner"] {
        assert_eq!(lineup.matches(seat).count(), 1, "{lineup}");
    }
    assert!(desk.read("t.toml").contains("[[vehicles]]\nname = \"Second Walker\"\n"));
    assert_written_as_played(&desk, &tuned);
}

#[test]
fn a_named_or_leading_character_stays_one() {
    let tuned = tune(&desk_with("cantina-brawl"), "--target daunting --json").json();
    assert_eq!(tuned["best"]["difficulty"], "Daunting");
    assert!(!paths(&tuned).contains(&"Card sharp.count"), "{tuned}");
}

#[test]
fn leaving_someone_out_comes_before_changing_a_profile() {
    let tuned = tune(&desk_with("docking-bay"), "--target easy --json").json();
    assert!(paths(&tuned).iter().all(is_a_number), "{tuned}");
    let may_change = tuned["vary"].as_array().unwrap();
    assert!(may_change.contains(&json!({ "path": "Sergeant.count", "values": ["0"] })));
}

#[test]
fn several_entries_change_together_and_groups_may_be_joined() {
    let tuned = tune(&desk_with("hold-out"), "--target easy --json").json();
    assert_eq!(tuned["best"]["difficulty"], "Easy");
    assert!(paths(&tuned).iter().all(is_a_number), "{tuned}");
}

#[test]
fn a_fight_that_is_on_target_is_left_alone() {
    let desk = desk_with("capital-run");
    desk.run("run a.toml --fights 1000 --out r");
    let verdict = desk.rows("r/summary.csv")[0].text("difficulty").to_owned();
    let tuned = tune(&desk, &format!("--target {verdict} --write t.toml --json")).json();
    assert_eq!((&tuned["best"]["set"], &tuned["search_fights"]), (&json!({}), &json!(0)));
    assert_eq!(desk.read("t.toml"), desk.read("a.toml"));
    assert!(tune(&desk, &format!("--target {verdict}")).words().contains("Leave it as it is."));
}

#[test]
fn uneven_groups_are_shown_as_they_are() {
    let (desk, options) = (desk_with("docking-bay"), "--set Troopers.split=3+3+2 --target average");
    let own = tune(&desk, options).words();
    assert!(own.contains("Now 3+3+2") && own.contains("3+3+2) to"), "{own}");
    let knobs = "--vary Troopers.size=1..4 --vary Troopers.count=1..3";
    assert!(tune(&desk, &format!("{options} {knobs}")).words().contains("Now 3+3+2 3 "));
    assert!(desk.read("o/report.html").contains("Troopers size 3+3+2\u{a0}→"));
}

#[test]
fn a_target_out_of_reach_says_why() {
    let desk = Desk::new();
    // Nothing that the troopers carry gets past this soak.
    let line =
        "tune duel.toml --set Gunslinger.soak=40 --set Gunslinger.weapons.Heavypistol.damage=99";
    let words = desk.exits(1, &format!("{line} --target hard --fights 200")).words();
    assert!(words.contains("lineups that it tried is too easy"), "{words}");
}

#[test]
fn one_encounter_of_a_day_is_tuned_as_the_party_arrives_at_it() {
    let desk = desk_with("prison-break");
    let options = "--set Gate.Guards.size=6 --encounter landing-pad --target daunting";
    let tuned = tune(&desk, &format!("{options} --write t.toml --json")).json();
    assert_eq!((&tuned["encounter"], &tuned["met"]), (&json!("Landing pad"), &json!(true)));
    assert!(paths(&tuned).iter().all(|path| path.starts_with("Troopers.")), "{tuned}");
    let day = desk.run("run t.toml --fights 1000 --json").json();
    let last = &day["scenarios"][0]["encounters"][2];
    for figure in ["fights", "difficulty", "party_loss", "any_pc_down", "mean_rounds"] {
        assert!(!last[figure].is_null() && tuned["best"][figure] == last[figure], "{figure}");
    }
}

#[test]
fn an_entry_that_a_day_has_twice_changes_in_the_named_encounter_alone() {
    let desk = Desk::new();
    let fight = |name| format!("{{ name = '{name}', adversaries = [{{ name = 'Pirate' }}] }}");
    let (first, second) = (fight("Hatch"), fight("Bridge"));
    desk.write(
        "a.toml",
        &format!("range = 'short'\nparty = 'starting'\nencounters = [{first}, {second}]"),
    );
    let tuned = tune(&desk, "--encounter 2 --target hard --json").json();
    assert!(paths(&tuned).iter().all(|path| path.starts_with("Bridge.Pirate.")), "{tuned}");
    for (options, advice) in [
        ("--encounter Brigde", "did you mean \"Bridge\""),
        ("--encounter Bridge --vary Pirate.size=1,2", "start the path with `Bridge.`"),
        ("--encounter Bridge --set Hatch.Pirate.soak=99", "never got as far as \"Bridge\""),
    ] {
        let line = format!("tune a.toml --target hard --fights 20 --set tactics=basic {options}");
        let printed = finish(2, &mut desk.command(&line));
        assert!(printed.err.contains(advice), "{options}\n{}", printed.err);
    }
    assert!(
        desk.exits(2, "tune duel.toml --target hard --encounter Gate").err.contains("not a day")
    );
}

#[test]
fn groups_puts_no_more_in_a_seat_than_it_holds() {
    let desk = desk_with("walker");
    let refusal = desk.exits(2, "groups a.toml --minions Driver --total 2").err;
    assert!(refusal.contains("Walker has one pilot's seat"), "{refusal}");
    let gunners = desk.run("groups a.toml --total 2 --fights 20").words();
    assert!(gunners.contains("Their vehicle has 1 gun for them"), "{gunners}");
    // A large ship may have a group at its helm.
    desk.run(
        "groups a.toml --set Walker.silhouette=5 --minions Driver --total 3 --fights 20 --out o",
    );
    let rows = desk.rows("o/groups.csv");
    assert_eq!(rows.iter().map(|row| row.text("split")).collect::<Vec<_>>(), ["3"]);
}

#[test]
fn one_encounter_is_not_tuned_through_what_it_shares_with_another() {
    let desk = Desk::new();
    desk.write(
        "a.toml",
        r#"
        party = "seasoned"
        vehicles = [{ name = "Ship", from = "YT-1300" }, { name = "TIE", from = "TIE fighter" }]
        scale = "planetary"
        range = "short"
        aboard = "Ship"
        encounters = [
            { name = "One", adversaries = [{ name = "A", from = "TIE pilot", aboard = "TIE" }] },
            { name = "Two", adversaries = [{ name = "B", from = "TIE pilot", aboard = "TIE" }] },
        ]
        "#,
    );
    for vary in ["TIE.armor=2..4", "party.agility=2,3", "tactics=typical,ruthless"] {
        let refused =
            desk.exits(2, &format!("tune a.toml --encounter Two --target hard --vary {vary}"));
        assert!(refused.err.contains("changes One too"), "{}", refused.err);
    }
}

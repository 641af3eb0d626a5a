//! The `import` command, and imported profiles followed on to the dice.

mod common;

use common::{Desk, finish, source};
use serde_json::{Value, json};

const TARGET: &str = "range = \"engaged\"\n[[party]]\nname = \"Target\"\nsoak = 0\nwounds = 30\nstrain = 30\nweapons = [\"Truncheon\"]\n";

/// A desk with a folder of the fixtures.
fn desk() -> Desk {
    let desk = Desk::new();
    std::fs::create_dir(desk.path("lib")).unwrap();
    for entry in std::fs::read_dir(source("src/import/tests/fixtures")).unwrap() {
        let entry = entry.unwrap();
        std::fs::copy(entry.path(), desk.path("lib").join(entry.file_name())).unwrap();
    }
    desk
}

#[test]
fn a_folder_is_printed_as_a_scenario_accepts_it() {
    let desk = desk();
    desk.write("lib/notes.txt", "Bring dice.");
    let printed = desk.run("import lib");
    assert!(printed.err.contains("notes.txt: skipped"), "{}", printed.err);
    assert!(printed.out.contains("# dropped: Rock cutter: not a standard weapon"));
    desk.write("all.toml", &format!("range = \"medium\"{}", printed.out));
    let unmodelled = desk.run("check all.toml --json").json()["unmodelled"].clone();
    assert!(unmodelled.as_array().unwrap().contains(&json!("Rock cutter")), "{unmodelled}");
}

#[test]
fn json_has_every_default_and_a_table_resolves_its_neighbours() {
    let json = desk().run("import lib/character.xml lib/weapons.xml lib/ship.xml --json").json();
    assert_eq!((&json[0]["kind"], &json[0]["cunning"]), (&json!("pc"), &json!(2)));
    assert_eq!(json[0]["weapons"][1]["name"], "Riveter");
    assert_eq!(json[0]["unmodelled"], json!([]));
    assert!(json[0]["notes"].to_string().contains("the NPCs on its sheet"));
    assert_eq!((&json[1]["kind"], &json[1]["hull"]), (&json!("vehicle"), &json!(7)));
}

#[test]
fn profiles_are_picked_by_name_and_put_on_a_side() {
    let desk = desk();
    let out = desk.run("import lib --name diggers --side party").out;
    assert!(
        out.contains("[[party]]\nname = \"Diggers\"") && out.matches("[[").count() == 1,
        "{out}"
    );
    assert!(desk.exits(2, "import lib --name digers").err.contains("did you mean \"Diggers\"?"));
}

#[test]
fn the_template_comes_back_through_standard_input() {
    let desk = desk();
    desk.write("roster.csv", &desk.run("import --template").out);
    let roster = std::fs::File::open(desk.path("roster.csv")).unwrap();
    let json = finish(0, desk.command("import --json").stdin(roster)).json();
    assert_eq!((&json[2]["size"], &json[2]["count"]), (&json!(3), &json!(2)));
}

#[test]
fn a_file_that_gives_nothing_is_an_error_and_a_bad_record_a_warning() {
    let desk = desk();
    desk.write("bare.txt", "Thug [Minion]\nSkills (group only): Brawl.");
    let printed = desk.exits(2, "import bare.txt");
    assert!(
        printed.out.is_empty() && printed.err.contains("it lacks Brawn, Agility"),
        "{printed:?}"
    );
    assert!(desk.exits(2, "import bare.txt lib/ship.xml").out.contains("Gnat"));
    desk.write("mixed.txt", &(desk.read("lib/blocks.txt") + &desk.read("bare.txt")));
    assert!(desk.run("import mixed.txt").err.contains("3 imported"));
    assert!(desk.exits(2, "import nowhere.xml").err.contains("no such file"));
}

/// The imported rival's attack on an unarmoured target, and the target's on it.
fn attacks(brawn: &str, more: &str) -> [Value; 2] {
    let desk = Desk::new();
    let rest = r#""Agility": 2, "Intellect": 2, "Cunning": 2, "Willpower": 2, "Presence": 2"#;
    let head = r#""name": "Foe", "type": "Rival", "derived": {"soak": 2, "wounds": 9}"#;
    desk.write(
        "foe.json",
        &format!(r#"{{{head}, "characteristics": {{"Brawn": {brawn}, {rest}}}, {more}}}"#),
    );
    desk.write("fight.toml", &(TARGET.to_owned() + &desk.run("import foe.json").out));
    let rows = desk.run("matchups fight.toml --json").json();
    let by =
        |name: &str| rows.as_array().unwrap().iter().find(|row| row["attacker"] == name).cloned();
    ["Foe", "Target"].map(|name| by(name).unwrap())
}

#[test]
fn brawn_is_added_once_and_only_where_a_plus_says_so() {
    // With the pool the same, mean damage moves by the chance to hit for each point of base damage.
    let attack = |damage: &str| {
        let weapon = r#""name": "Stick", "skill": "Melee", "critical": 5, "range": "Engaged""#;
        let [attack, _] = attacks("\"3\"", &format!(r#""weapons": [{{{weapon}, {damage}}}]"#));
        attack["mean_damage"].as_f64().unwrap() / attack["p_hit"].as_f64().unwrap()
    };
    let successes = attack(r#""damage": 0"#);
    let cases =
        [(r#""plus-damage": 0"#, 3.0), (r#""plus-damage": "2""#, 5.0), (r#""damage": 5"#, 5.0)];
    for (damage, base) in cases {
        assert!((attack(damage) - successes - base).abs() < 1e-3, "{damage}");
    }
}

#[test]
fn adversary_keeps_its_rank_and_defensive_counts_once() {
    let more = r#""talents": ["Adversary 2"], "weapons": ["Vibrosword"],
        "derived": {"soak": 2, "wounds": 9, "defence": [1, 0]}"#;
    let [_, against] = attacks("2", more);
    let dice = ["challenge", "difficulty", "setback"].map(|die| against["pool"][die].clone());
    assert_eq!(dice, [2, 0, 1].map(|count| json!(count)));
}

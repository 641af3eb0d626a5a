//! `new`, `check`, `catalogue` and `schema`, and scenarios that refer to files on disk.

mod common;

use common::{Desk, source};
use serde_json::json;

#[test]
fn a_new_scenario_is_sound_and_never_overwrites() {
    let desk = Desk::new();
    desk.run("new fights/ambush");
    assert!(desk.run("check fights/ambush.toml").out.starts_with("ambush is ready to run"));
    desk.write("mine.toml", "# mine");
    assert!(desk.exits(2, "new mine.toml").err.contains("already exists"));
    assert_eq!(desk.read("mine.toml"), "# mine");
}

#[test]
fn an_example_stands_alone_and_is_the_bundled_fight() {
    let desk = Desk::new();
    assert_eq!(desk.run("new --list --json").json()[0]["name"], "docking-bay");
    assert_eq!(
        desk.run("new --example docking-bay --json").json(),
        json!({ "file": "docking-bay.toml" })
    );
    let mut bundled = desk.command("check --resolved");
    let bundled = common::finish(0, bundled.arg(source("scenarios/docking-bay.toml")));
    assert_eq!(desk.run("check docking-bay.toml --resolved").out, bundled.out);
    assert!(desk.exits(2, "new --example dogfigt").err.contains("did you mean dogfight?"));
}

#[test]
fn check_names_what_is_not_played_and_places_what_is_wrong() {
    let desk = Desk::new();
    assert_eq!(desk.run("check duel.toml --json").json()["unmodelled"], json!([]));
    let odd = desk.run("check duel.toml --json --set Troopers.talents=Gloat").json();
    assert_eq!(odd["unmodelled"], json!(["Gloat"]));
    desk.write("bad.toml", "range = 'shrot'\nparty = 'starting'\nadversaries = ['Wampa']\n");
    let refused = desk.exits(2, "check bad.toml");
    assert!(refused.out.is_empty() && refused.err.contains("bad.toml:1:9"), "{}", refused.err);
    assert!(desk.exits(2, "check dual.toml").err.contains("did you mean duel.toml?"));
    desk.write("a.toml", "");
    assert!(desk.exits(2, "check a").err.contains("did you mean a.toml?"));
    assert!(desk.exits(2, "check duel.toml --set range").err.contains("PATH=VALUE"));
}

#[test]
fn a_library_is_found_by_flag_or_from_the_scenario() {
    let desk = Desk::new();
    std::fs::create_dir_all(desk.path("lib/ice")).unwrap();
    desk.write(
        "lib/ice/beasts.toml",
        "adversaries = [{ name = 'Yeti', from = 'Wampa', soak = 9 }]",
    );
    let fight = "range = 'short'\nparty = 'starting'\nadversaries = ['Yeti']\n";
    desk.write("hunt.toml", fight);
    desk.exits(2, "check hunt.toml");
    let by_flag = desk.run("check hunt.toml --library lib --resolved --json").json();
    assert_eq!(by_flag["adversaries"][0]["soak"], 9);
    desk.write("lib/hunt.toml", &format!("library = '.'\n{fight}"));
    assert_eq!(desk.run("check lib/hunt.toml --resolved --json").json(), by_flag);
    assert_eq!(desk.run("catalogue yeti --library lib --json").json()[0]["wounds"], 22);
}

#[test]
fn the_catalogue_lists_searches_and_shows_what_a_scenario_accepts() {
    let desk = Desk::new();
    assert!(desk.run("catalogue").words().contains("Stormtrooper minion 5 5"));
    let droids = desk.run("catalogue nemesis droid --json").json();
    assert_eq!(
        (droids.as_array().unwrap().len(), &droids[0]["name"], &droids[1]["name"]),
        (2, &json!("Assassin droid"), &json!("Bodyguard droid"))
    );
    let pasted =
        ["veteran", "rancor", "x-wing"].map(|name| desk.run(&format!("catalogue {name}")).out);
    desk.write("pasted.toml", &format!("range = 'long'\n{}", pasted.concat()));
    desk.run("check pasted.toml");
    assert!(desk.exits(2, "catalogue rancoor").err.contains("did you mean \"Rancor\"?"));
}

#[test]
fn the_schema_describes_entries() {
    let schema = Desk::new().run("schema").json();
    assert_eq!(schema["definitions"]["entry"]["properties"]["size"]["maximum"], 100);
}

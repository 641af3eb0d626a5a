//! What each release stored or accepted, in tests/released, works with today's program.
//!
//! Those files never change. No simulated figure is asserted, nor any value from the catalogue,
//! since a later version may correct either.

mod common;

use std::fs;
use std::path::{Path, PathBuf};

use common::{Desk, Printed, Row, finish, rows, source};
use longodds::unstable::Api;
use serde_json::{Value, json};

fn listing(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()).collect();
    paths.sort();
    assert!(!paths.is_empty());
    paths
}

fn releases() -> Vec<PathBuf> {
    listing(&source("tests/released"))
}

fn read(release: &Path, name: &str) -> String {
    fs::read_to_string(release.join(name)).unwrap()
}

/// Later versions may add fields, but keep each that was there.
#[track_caller]
fn assert_holds(now: &Value, then: &Value, place: &str) {
    match (now, then) {
        (_, Value::Object(fields)) => {
            for (key, then) in fields {
                assert_holds(&now[key], then, &format!("{place}.{key}"));
            }
        }
        (Value::Array(now), Value::Array(then)) if now.len() == then.len() => {
            now.iter().zip(then).for_each(|(now, then)| assert_holds(now, then, place));
        }
        _ => assert_eq!(now, then, "{place}"),
    }
}

/// Plays a few fights against a release's baseline, which may or may not still hold.
fn against(desk: &Desk, release: &Path, scenarios: &[PathBuf], options: &str) -> Printed {
    let mut command = desk.command(&format!("run --threads 1 --json --out o {options} --against"));
    let output = command.arg(release.join("baseline")).args(scenarios).output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    assert!(matches!(output.status.code(), Some(0 | 1)), "{err}");
    Printed { out, err }
}

#[test]
fn every_scenario_fields_whom_it_did_and_finds_its_baseline() {
    for release in releases() {
        let mut scenarios = listing(&release.join("scenarios"));
        scenarios.retain(|path| path.extension().is_some_and(|it| it == "toml"));
        scenarios.push(release.join("every-key.toml"));
        let desk = Desk::new();
        let gate = against(&desk, &release, &scenarios, "--fights 10").json()["against"].take();
        let stored = |name: &str| rows(&release.join("baseline").join(name));
        let summary = stored("summary.csv");
        let figures = summary[0].0.keys().filter(|column| column.ends_with("_low")).count();
        assert_eq!(gate["not_run"], json!([]));
        assert_eq!(gate["figures_tested"], figures * scenarios.len());

        for (now, then) in desk.rows("o/summary.csv").iter().zip(&summary) {
            assert_eq!(now.text("rules"), then.text("rules"));
            let mut unplayed = now.text("unmodelled").split("; ");
            assert!(unplayed.all(|name| then.text("unmodelled").contains(name)), "{now:?}");
        }
        // Ten days may never get as far as a day's later encounters.
        let cast = |rows: &[Row]| -> Vec<[String; 6]> {
            let columns = ["scenario", "name", "side", "kind", "size", "aboard"];
            let whole = rows.iter().filter(|row| row.text("encounter").is_empty());
            whole.map(|row| columns.map(|column| row.text(column).into())).collect()
        };
        assert_eq!(cast(&desk.rows("o/combatants.csv")), cast(&stored("combatants.csv")));

        for file in listing(&release.join("baseline")) {
            let now = rows(&desk.path("o").join(file.file_name().unwrap())).remove(0);
            let mut then = csv::Reader::from_path(&file).unwrap();
            for column in then.headers().unwrap() {
                assert!(now.0.contains_key(column), "{} has lost {column}", file.display());
            }
        }
    }
}

#[test]
fn a_baseline_is_read_with_its_figures() {
    for release in releases() {
        // No version will take one round over a fight that lasted four.
        let (scenario, options) = ("scenarios/docking-bay.toml", "--fights 100 --set max_rounds=1");
        let result = against(&Desk::new(), &release, &[release.join(scenario)], options).json();
        let moved = result["against"]["moved"].as_array().unwrap();
        assert!(moved.iter().any(|it| it["figure"] == "mean_rounds"));
        let stored = rows(&release.join("baseline/summary.csv"));
        let stored = stored.iter().find(|row| row.text("scenario") == "Docking bay").unwrap();
        for change in moved {
            let then = stored.number(change["figure"].as_str().unwrap());
            assert!((change["baseline"].as_f64().unwrap() - then).abs() < 1e-9, "{change}");
        }
    }
}

fn resolved(scenario: &Path) -> Value {
    finish(0, Desk::new().command("check --resolved --json").arg(scenario)).json()
}

#[test]
fn every_key_is_read_as_it_was() {
    for release in releases() {
        let then = serde_json::from_str(&read(&release, "every-key.json")).unwrap();
        assert_holds(&resolved(&release.join("every-key.toml")), &then, "every-key.toml");
    }
}

#[test]
fn a_party_file_and_a_roster_give_their_own_figures() {
    for release in releases() {
        let scenario = |name| resolved(&release.join("scenarios").join(name));
        let kessa = json!({
            "name": "Kessa", "agility": 4, "soak": 3, "wounds": 12, "strain": 13, "stimpacks": 1,
            "skills": { "Gunnery": 1, "Cool": 2 }, "talents": ["Quick Draw", "Dodge 1"],
            "weapons": [{ "name": "Pistol" }], "aboard": "Freighter", "seat": "pilot",
        });
        assert_holds(&scenario("freighter-escape.toml")["party"][0], &kessa, "crew.toml");
        let marrow = json!({
            "name": "Old Marrow", "brawn": 4, "soak": 6, "wounds": 16, "strain": 11,
            "melee_defense": 1, "ranged_defense": 1, "stimpacks": 1, "skills": { "Melee": 2 },
            "talents": ["Feral Strength 1"],
            "weapons": [{ "damage": "+3", "crit": 3, "qualities": ["Pierce 1", "Vicious 1"] }],
        });
        assert_holds(&scenario("from-roster.toml")["party"][1], &marrow, "roster.csv");
    }
}

#[test]
fn a_link_and_a_save_of_the_page_open() {
    let ask = |request: Value| {
        let answer = Api::default().answer(request.to_string().as_bytes(), &());
        serde_json::from_str::<Value>(&answer).unwrap()["ok"].take()
    };
    for release in releases() {
        let save: Value = serde_json::from_str(&read(&release, "page-save.json")).unwrap();
        let work =
            json!({ "source": save["source"], "seed": save["seed"], "fights": save["fights"] });
        let link = read(&release, "page-link.txt");
        assert_holds(&ask(json!({ "follow": { "fragment": link.trim() } })), &work, "the link");
        assert_eq!(ask(json!({ "read": { "source": save["source"] } }))["problems"], json!([]));
    }
}

#[test]
fn no_command_option_key_or_stock_name_has_gone() {
    let desk = Desk::new();
    for release in releases() {
        for line in read(&release, "commands.txt").lines() {
            let (command, options) = line.split_once(' ').unwrap();
            let help = desk.run(&format!("{command} -h")).words();
            for option in options.split(' ') {
                assert!(help.split(' ').any(|word| word == option), "{command} {option}");
            }
        }
        for (command, file) in [("schema", "keys.txt"), ("catalogue --json", "catalogue.txt")] {
            let now = desk.run(command).out;
            for name in read(&release, file).lines() {
                assert!(now.contains(&format!("\"{name}\"")), "{file}: {name}");
            }
        }
    }
}

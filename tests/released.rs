//! What each release stored or accepted, in tests/released, works with today's program.
//!
//! Those files never change. No simulated figure is asserted, nor any value from the catalogue,
//! since a later version may correct either.

mod common;

use std::collections::HashSet;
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

/// Release 0.1 had no fights under way and no campaign, and did not record its fields.
fn releases_since_0_2() -> Vec<PathBuf> {
    let mut all = releases();
    all.retain(|release| !release.ends_with("0.1"));
    assert!(all.iter().any(|release| release.ends_with("0.2")));
    all
}

fn toml_files(folder: &Path) -> Vec<PathBuf> {
    let mut paths = listing(folder);
    paths.retain(|path| path.extension().is_some_and(|it| it == "toml"));
    paths
}

fn read(release: &Path, name: &str) -> String {
    let path = release.join(name);
    fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

fn read_json(release: &Path, name: &str) -> Value {
    serde_json::from_str(&read(release, name)).unwrap()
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
fn no_file_has_gone() {
    for release in releases_since_0_2() {
        for name in read(&release, "contents.txt").lines() {
            assert!(release.join(name).is_file(), "{} has lost {name}", release.display());
        }
    }
}

#[test]
fn every_scenario_fields_whom_it_did_and_finds_its_baseline() {
    for release in releases() {
        let mut scenarios = toml_files(&release.join("scenarios"));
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
        let then = read_json(&release, "every-key.json");
        assert_holds(&resolved(&release.join("every-key.toml")), &then, "every-key.toml");
    }
}

/// The scenario is read as `then`, and is played with nothing left out.
fn assert_opens_whole(scenario: &Path, then: &Value) {
    let place = scenario.display().to_string();
    assert_holds(&resolved(scenario), then, &place);
    let desk = Desk::new();
    let run = finish(0, desk.command("run --fights 10 --threads 1 --json").arg(scenario)).json();
    assert_eq!(run["scenarios"][0]["unmodelled"], json!([]), "{place}");
}

#[test]
fn the_keys_that_need_a_file_of_their_own_are_read_as_they_were() {
    for release in releases_since_0_2() {
        for scenario in toml_files(&release.join("every-key")) {
            let then = fs::read_to_string(scenario.with_extension("json")).unwrap();
            assert_opens_whole(&scenario, &serde_json::from_str(&then).unwrap());
        }
    }
}

#[test]
fn a_saved_fight_is_taken_up_where_it_was() {
    for release in releases_since_0_2() {
        for fight in toml_files(&release.join("saved")) {
            // It was saved resolved, so it is its own record of what must be read.
            let then = toml::from_str(&fs::read_to_string(&fight).unwrap()).unwrap();
            assert_opens_whole(&fight, &then);
        }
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

/// What the page would be told.
#[track_caller]
fn ask(request: Value) -> Value {
    let answer = Api::default().answer(request.to_string().as_bytes(), &());
    let ok = serde_json::from_str::<Value>(&answer).unwrap()["ok"].take();
    assert!(!ok.is_null(), "{answer}");
    ok
}

#[test]
fn a_link_and_a_save_of_the_page_open() {
    for release in releases() {
        let save = read_json(&release, "page-save.json");
        let work =
            json!({ "source": save["source"], "seed": save["seed"], "fights": save["fights"] });
        let link = read(&release, "page-link.txt");
        assert_holds(&ask(json!({ "follow": { "fragment": link.trim() } })), &work, "the link");
        assert_eq!(ask(json!({ "read": { "source": save["source"] } }))["problems"], json!([]));
    }
}

fn view_at_end(log: &Value) -> Value {
    ask(json!({ "track": { "log": log, "ask": { "enter": { "entries": [] } } } }))["view"].take()
}

#[test]
fn a_log_comes_to_the_same_end() {
    for release in releases_since_0_2() {
        let log = read_json(&release, "page/log.json");
        let view = view_at_end(&log);
        assert_eq!(view["asks"]["outcome"], log["outcome"]);
        assert_holds(&view["board"]["members"], &read_json(&release, "page/log-end.json"), "log");

        let written = ask(json!({ "track": { "log": log, "ask": { "file": {} } } }));
        let written = serde_json::from_str(written.as_str().unwrap()).unwrap();
        let mut then = log;
        for step in then["steps"].as_array_mut().unwrap() {
            // The turns may be told in other words.
            step.as_object_mut().unwrap().remove("told");
        }
        assert_holds(&written, &then, "log");
    }
}

#[test]
fn the_encounters_and_fights_of_a_campaign_open() {
    for release in releases_since_0_2() {
        let campaign = read_json(&release, "page/campaign.json");
        let records = |table: &str| campaign[table].as_object().unwrap().values();
        for save in records("encounters") {
            assert_eq!(ask(json!({ "read": { "source": save["source"] } }))["problems"], json!([]));
        }
        for fight in records("fights") {
            let is_over = view_at_end(&fight["log"])["asks"]["kind"] == "nothing";
            assert_eq!(fight["isOver"], is_over, "{}", fight["name"]);
        }
    }
}

/// The names in what a command printed and wrote, as fields.txt has them.
#[derive(Default)]
struct Fields {
    /// Each as its place and its name, with a space between.
    found: HashSet<String>,
    /// Places with a null or an empty list, which the dice may have left so.
    empty: Vec<String>,
}

impl Fields {
    fn of(desk: &Desk, command: &str) -> Self {
        let output = desk.command(command).output().unwrap();
        let err = String::from_utf8_lossy(&output.stderr);
        assert!(matches!(output.status.code(), Some(0 | 1)), "{command}: {err}");
        let mut fields = Self::default();
        for printed in serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>() {
            let printed = printed.unwrap();
            let event = printed["event"].as_str().map(|event| format!("/{event}"));
            fields.add(&printed, &event.unwrap_or_default());
        }
        for file in fs::read_dir(desk.path("o")).into_iter().flatten().map(Result::unwrap) {
            let name = file.file_name().into_string().unwrap();
            if name.ends_with(".csv") {
                let mut table = csv::Reader::from_path(file.path()).unwrap();
                let columns = table.headers().unwrap().iter();
                fields.found.extend(columns.map(|column| format!("o/{name} {column}")));
            }
            fs::remove_file(file.path()).unwrap();
        }
        fields
    }

    fn add(&mut self, value: &Value, place: &str) {
        match value {
            Value::Object(fields) => {
                for (name, value) in fields {
                    let shown = if place.is_empty() { "/" } else { place };
                    self.found.insert(format!("{shown} {name}"));
                    self.add(value, &format!("{place}/{name}"));
                }
            }
            Value::Array(items) if !items.is_empty() => {
                items.iter().for_each(|item| self.add(item, &format!("{place}/[]")));
            }
            Value::Array(_) | Value::Null if !place.is_empty() => {
                self.empty.push(format!("{place}/"));
            }
            _ => {}
        }
    }

    /// A name that ends in `+` has an interval too.
    fn has(&self, place: &str, name: &str) -> bool {
        if let Some(name) = name.strip_suffix('+') {
            return ["", "_low", "_high"]
                .iter()
                .all(|end| self.has(place, &format!("{name}{end}")));
        }
        self.found.contains(&format!("{place} {name}")) || self.is_empty(place)
    }

    fn is_empty(&self, place: &str) -> bool {
        let has_any = self.found.iter().any(|it| it.starts_with(&format!("{place} ")));
        !has_any && self.empty.iter().any(|it| format!("{place}/").starts_with(it))
    }
}

#[test]
fn no_json_field_or_csv_column_has_gone() {
    for release in releases_since_0_2() {
        let desk = Desk::new();
        for input in
            ["study.toml", "every-key.toml", "scenarios/roster.csv", "every-key/chase.toml"]
        {
            desk.write(input.rsplit('/').next().unwrap(), &read(&release, input));
        }
        for record in read(&release, "fields.txt").split("$ ").skip(1) {
            let (command, lines) = record.split_once('\n').unwrap();
            let now = Fields::of(&desk, command);
            for (place, names) in lines.lines().map(|line| line.split_once(' ').unwrap()) {
                for name in names.split(' ') {
                    assert!(now.has(place, name), "{command}: {place} has lost {name}");
                }
            }
        }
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

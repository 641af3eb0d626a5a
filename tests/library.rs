//! The library gives what the program prints.

mod common;

use common::Desk;
use longodds::imports::Import;
use longodds::odds::Pool;
use longodds::studies::{Build, Compare, Findings, Groups, Matters, Rank, Study, Sweep, Tune};
use longodds::{Difficulty, Figure, Kind, MemoryFiles, Scenario, Side, Simulation};
use serde_json::Value;

const FOES: &str = "Name,Type,Soak,Wounds,Brawn\nOgre,rival,6,20,5\nRat,minion,0,1,1\n";

fn duel() -> Scenario {
    Scenario::from_toml(include_str!("exact/duel.toml")).unwrap()
}

fn few() -> Simulation {
    Simulation::new().seed(3).fights(300)
}

#[test]
fn odds_are_those_of_the_faces() {
    // An Ability die has 4 faces in 8 with a success, one of them with two. A Setback die has a
    // failure on 2 faces in 6.
    let odds = "gk".parse::<Pool>().unwrap().odds().unwrap();
    let success = 3.0 / 8.0 * 4.0 / 6.0 + 1.0 / 8.0;
    assert!((odds.chance(|roll| roll.success > 0) - success).abs() < 1e-12);
    assert!((odds.mean(|roll| roll.advantage.into()) - (5.0 / 8.0 - 2.0 / 6.0)).abs() < 1e-12);

    let pool = "ggp".parse::<Pool>().unwrap().upgrade(3).upgrade_difficulty(1).downgrade(1);
    assert_eq!([pool, pool.downgrade_difficulty(1)].map(|it| it.to_string()), ["yggr", "yggp"]);
    let odds = pool.odds().unwrap();
    assert!((odds.chance(|roll| roll.has_triumph && roll.has_despair) - 1.0 / 144.0).abs() < 1e-12);
    let desk = Desk::new();
    assert_eq!(odds.to_json(), desk.run("odds yggr --json").out);
    assert_eq!(odds.to_string(), desk.run("odds yggr").out);
    assert!("yx".parse::<Pool>().is_err() && pool.upgrade(255).odds().is_err());
}

#[test]
fn an_import_is_the_commands() {
    let import = Import::read([("foes.csv", FOES), ("more.csv", FOES), ("notes.txt", "Buy milk")]);
    let names: Vec<_> = import.profiles().iter().map(|it| (it.name(), it.file())).collect();
    let [first, second] = ["foes.csv", "more.csv"];
    assert_eq!(names, [("Ogre", first), ("Rat", first), ("Ogre (2)", second), ("Rat (2)", second)]);
    let failed: Vec<_> = import.failures().iter().map(|it| it.file.as_deref()).collect();
    assert_eq!(failed, [Some("notes.txt")]);

    let (desk, ogre) = (Desk::new(), &import.profiles()[0]);
    desk.write("foes.csv", FOES);
    assert_eq!(ogre.kind(), Some(Kind::Rival));
    let printed = desk.run("import foes.csv --name Ogre --side party");
    assert_eq!(ogre.to_toml(Side::Party).trim(), printed.out.trim());
    assert!(ogre.notes().iter().all(|note| printed.err.contains(&note[..12])));
    let json: Value = serde_json::from_str(&ogre.to_json()).unwrap();
    assert_eq!(json, desk.run("import foes.csv --json").json()[0]);
}

#[test]
fn replays_are_the_fights_that_a_run_counts() {
    let (scenario, simulation) = (duel(), few().fights(40));
    let ends = (0..40).map(|fight| simulation.replay(&scenario, fight).events().pop().unwrap());
    let rounds: i64 = ends.map(|end| end.number("rounds").unwrap()).sum();
    let report = simulation.run(&scenario).unwrap();
    assert_eq!(rounds as f64 / 40.0, report.estimate(Figure::MeanRounds).value);

    let (replay, desk) = (simulation.replay(&scenario, 5), Desk::new());
    assert_eq!(replay.to_string(), desk.run("replay duel.toml --seed 3 --fight 5").out);
    let events = replay.events();
    let first = |kind| events.iter().find(|event| event.kind() == kind).unwrap();
    assert_eq!(first("encounter").text("roster.1.name"), Some("Troopers"));
    let attack = first("attack");
    assert_eq!(attack.number("pool.difficulty"), Some(2));
    assert_eq!(attack.flag("again"), Some(false));
    assert_eq!([attack.number("who"), attack.number("pool.none"), attack.number("")], [None; 3]);
}

/// Plays `study` on the duel, and checks its reports against those of `command`.
#[track_caller]
fn as_the_command(study: &impl Study, command: &str, options: &str) -> Findings {
    let (desk, mut files) = (Desk::new(), MemoryFiles::default());
    if options.contains("--library") {
        desk.write("foes.csv", FOES);
        files.insert("foes.csv", FOES);
        files.add_library("foes.csv");
    }
    let found = few().study_with(study, &duel(), &files).unwrap();
    let line = format!("{command} duel.toml {options} --seed 3 --fights 300 --out o");
    let printed = desk.exits(i32::from(!found.is_met()), &line);
    assert!(printed.out.starts_with(&found.to_string()), "{found}\n{}", printed.out);
    assert_eq!(found.to_csv(), desk.read(&format!("o/{command}.csv")));
    assert_eq!(found.to_json(), desk.read(&format!("o/{command}.json")));
    assert_eq!(found.to_html(), desk.read("o/report.html"));
    assert!(found.to_json().contains(&Value::from(found.headline()).to_string()));
    // Each variant's figures are what a run of its scenario gives.
    for variant in found.variants() {
        let mut from_settings = duel();
        from_settings.set_all(variant.settings()).unwrap();
        let scenario = variant.scenario().unwrap_or(&from_settings);
        let report = few().fights(variant.figures().fights()).run(scenario).unwrap();
        assert_eq!(
            variant.figures().estimate(Figure::MeanRounds),
            report.estimate(Figure::MeanRounds)
        );
        assert_eq!(variant.is_provisional(), scenario.is_provisional());
    }
    found
}

fn labels(found: &Findings) -> Vec<String> {
    found.variants().iter().map(|variant| variant.label().into()).collect()
}

#[test]
fn a_sweep_and_groups_are_the_commands() {
    let sweep = Sweep::new("Troopers.size=1,4").vary("range=short").figure("Troopers.down");
    let options = "--vary Troopers.size=1,4 --vary range=short --figure Troopers.down";
    let found = as_the_command(&sweep, "sweep", options);
    assert_eq!(labels(&found), ["Troopers.size=1; range=short", "Troopers.size=4; range=short"]);
    let four = &found.variants()[1];
    assert_eq!(four.figure("Troopers.down"), Some(four.figures().estimate(Figure::PartyWin)));
    assert_eq!(four.figure("Gunslinger.down"), None);

    let groups = Groups::new().minions("Troopers").total(2).all();
    let mut splits =
        labels(&as_the_command(&groups, "groups", "--minions Troopers --total 2 --all"));
    splits.sort();
    assert_eq!(splits, ["1+1", "2"]);
}

#[test]
fn a_comparison_and_matters_are_the_commands() {
    let compare = Compare::new().change("Gunslinger.soak=9").figure("draw");
    let found = as_the_command(&compare, "compare", "--try Gunslinger.soak=9 --figure draw");
    let [before, after] = &found.variants()[..] else { panic!("{found}") };
    let [a, b] = [before, after].map(|it| it.figures().estimate(Figure::PartyWin).value);
    assert!((after.difference(Figure::PartyWin).unwrap().value - (b - a)).abs() < 1e-12 && b > a);
    assert_eq!(before.difference(Figure::PartyWin), None);
    let twin = few().study(&Compare::new().against("Twin", &duel()), &duel()).unwrap();
    assert_eq!(labels(&twin)[1], "Twin");

    let matters = Matters::new().only("setting").change("Gunslinger.soak=20").figure("party_win");
    let options = "--only setting --try Gunslinger.soak=20 --figure party_win";
    assert_eq!(labels(&as_the_command(&matters, "matters", options))[1], "Gunslinger.soak=20");
}

#[test]
fn rank_tune_and_build_are_the_commands() {
    let rank = Rank::new().size(2).count(2);
    let found = as_the_command(&rank, "rank", "--size 2 --count 2 --library foes.csv");
    assert_eq!(labels(&found), ["Ogre", "Rat"]);

    let tune = |target| Tune::new(target).vary("Troopers.size=1,6").tolerance(0.2);
    let options = |target| format!("--target {target} --vary Troopers.size=1,6 --tolerance 0.2");
    let found = as_the_command(&tune("party_win=0"), "tune", &options("party_win=0"));
    assert!(found.is_met() && labels(&found)[0] == "Troopers.size=6");
    assert!(!as_the_command(&tune("draw=1"), "tune", &options("draw=1")).is_met());

    let build = Build::new(Difficulty::Formidable).tag("empire").with("Stormtrooper").lineups(1);
    let options = "--target formidable --tag empire --with Stormtrooper --lineups 1";
    let found = as_the_command(&build, "build", options);
    assert!(found.is_met() && labels(&found)[0].contains("Stormtrooper"));
}

#[test]
fn what_a_flag_would_refuse_is_refused() {
    fn cause(simulation: Simulation, study: impl Study) -> String {
        simulation.study(&study, &duel()).unwrap_err().to_string()
    }
    for (cause, expected) in [
        (cause(few().precision(0.1), Matters::new()), "not a precision"),
        (cause(few().fights(0), Matters::new()), "from 1 to"),
        (cause(few(), Compare::new()), "nothing to compare"),
        (cause(few(), Compare::new().change("soak")), "PATH=VALUE"),
        (cause(few(), Sweep::new("Trooper.size=1..2")), "Troopers"),
        (cause(few(), Rank::new().size(0)), "size must be from 1 to 100"),
        (cause(few(), Rank::new().count(64)), "count must be from 1 to 63"),
        (cause(few(), Tune::new("hard").tolerance(f64::NAN)), "tolerance"),
        (cause(few(), Tune::new("hard").encounter("Cells")), "no encounter"),
        (cause(few(), Tune::like(&duel(), Some("Boss.down"))), "no one called"),
        (cause(few(), Build::new(Difficulty::Stalemate)), "not a difficulty to build for"),
        (cause(few(), Build::new(Difficulty::Hard).lineups(0)), "1 to 10"),
    ] {
        assert!(cause.contains(expected), "{cause}");
    }
}

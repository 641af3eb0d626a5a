//! Every command works on each bundled vehicle scenario, and speaks of its vehicles.

mod common;

use common::{Desk, Printed};

/// `foe` is the adversaries' vehicle, `crew` its minions, and `range` one at which guns reach.
fn every_command(example: &str, foe: &str, crew: &str, range: &str) -> Desk {
    let desk = Desk::new();
    desk.run(&format!("new a.toml --example {example}"));
    let play = |command: &str, options: &[&str]| -> Printed {
        let mut line = desk.command(&format!("{command} a.toml --fights 10 --threads 1"));
        common::finish(0, line.args(options))
    };
    let sheet = |command: &str| desk.rows(&format!("results/a-{command}/{command}.csv"));

    assert!(desk.run("check a.toml").words().contains("Vehicles Name Sil"));
    assert!(desk.run(&format!("matchups a.toml --set range={range}")).out.contains(foe));
    assert!(desk.run("replay a.toml").words().contains(&format!("aboard {foe}")));
    let screen = play("run", &[]).words();
    assert!(screen.contains("Hull trauma") && screen.contains(foe));
    assert!(desk.read("results/a-run/report.html").contains("<h2>Vehicles</h2>"));
    let again = play("run", &["--against", "results/a-run", "--json"]).json();
    assert_eq!(again["against"]["held"], true);

    let (hull, trauma) = (format!("{foe}.hull"), format!("{foe}.hull_trauma"));
    play("sweep", &["--vary", &format!("{hull}=1,500"), "--figure", &trauma]);
    let [frail, stout] =
        [0, 1].map(|row| sheet("sweep")[row].number(&format!("{foe}.mean_wounds")));
    assert!(frail < stout, "{frail} {stout}");
    assert!(play("compare", &["--set", &format!("{hull}=500")]).out.contains("Rounds"));
    assert!(play("groups", &["--total", "3"]).words().contains(&format!("3 {crew}")));
    assert_eq!(sheet("groups").len(), 3);
    play("matters", &["--only", foe]);
    assert!(sheet("matters").iter().any(|row| row.text("change") == format!("{foe}: +1 armour")));
    let tuned = play("tune", &["--target", "party_win=0.5", "--tolerance", "1", "--json"]).json();
    // A walker has room for no more gunners.
    assert_eq!(tuned["vary"][0]["path"] == format!("{crew}.size"), example != "walker", "{tuned}");
    play("rank", &[]);
    assert!(sheet("rank").len() > 10);
    desk
}

/// A profile's row of rank.csv, as its kind, size and count.
fn ranked(desk: &Desk, name: &str) -> [String; 3] {
    let rows = desk.rows("results/a-rank/rank.csv");
    let row = rows.iter().find(|row| row.text("profile") == name).unwrap();
    ["kind", "size", "count"].map(|column| row.text(column).into())
}

#[test]
fn a_dogfight() {
    let desk = every_command("dogfight", "TIE fighter", "TIEs", "close");
    assert!(desk.run("matchups a.toml").words().contains("--set range=close"));
    desk.run("rank a.toml --size 3 --count 2 --fights 1");
    assert_eq!(ranked(&desk, "TIE bomber"), ["vehicle", "3", "2"]);
    assert_eq!(ranked(&desk, "Escort frigate"), ["vehicle", "1", "2"]);
}

#[test]
fn a_freighter_escaping() {
    let desk = every_command("freighter-escape", "TIE fighter", "Patrol", "close");
    for command in ["check a.toml", "replay a.toml", "rank a.toml --fights 1"] {
        assert!(desk.run(command).words().contains("holding out for 4 rounds"), "{command}");
    }
    assert!(desk.run("run a.toml --fights 1").words().contains("counts as down, however unhurt"));
}

#[test]
fn a_run_on_a_capital_ship() {
    every_command("capital-run", "Corvette", "Gun crew", "short");
}

#[test]
fn infantry_against_a_walker() {
    let desk = every_command("walker", "Walker", "Gunner", "long");
    assert_eq!(ranked(&desk, "Stormtrooper"), ["minion", "4", "1"]);
}

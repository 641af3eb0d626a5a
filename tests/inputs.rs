//! No command writes over a file that it reads.

mod common;

use std::fs::{self, File};

use common::{Desk, finish};

const ROSTER: &str = "name,kind,soak,wounds,strain\nKessa,pc,3,12,12\n";
const PARTY: &str = "# Mine\n[[party]]\nname = 'Kessa'\nsoak = 3\nwounds = 12\nstrain = 12\n";
/// Any lineup meets this target, so the file is always written.
const TUNE: &str = "--target party_win=0.5 --tolerance 1 --vary Thugs.size=2,3 --fights 50";
/// More fights than could be played: only a command that stops before them ends.
const ENDLESS: &str = "--fights 1000000000000";

fn scenario(top: &str) -> String {
    format!(
        "# Mine\nrange = 'short'\n{top}\n[[adversaries]]\nname = 'Thugs'\nfrom = 'Stormtrooper'\nsize = 2\n"
    )
}

#[track_caller]
fn assert_spared(desk: &Desk, file: &str, line: &str) {
    let before = desk.read(file);
    let said = desk.exits(2, &format!("{line} {ENDLESS}")).err;
    assert!(said.contains("would overwrite") && said.contains("which is an input"), "{said}");
    assert_eq!(desk.read(file), before, "{line}");
}

#[test]
fn no_command_puts_its_results_over_a_roster() {
    for (file, command) in [
        ("rounds.csv", "run a.toml"),
        ("summary.csv", "run duel.toml a.toml"),
        ("sweep.csv", "sweep a.toml --vary Thugs.size=1..2"),
        ("groups.csv", "groups a.toml --minions Thugs --total 4"),
        ("compare.csv", "compare duel.toml a.toml"),
        ("tune.csv", "tune a.toml --target hard"),
        ("tune.csv", "tune squads.toml --like a.toml"),
        ("matters.csv", "matters a.toml"),
        ("rank.csv", "rank a.toml"),
        ("rank.csv", "rank rank.csv"),
    ] {
        let desk = Desk::new();
        desk.write(file, ROSTER);
        desk.write("a.toml", &scenario(&format!("party = '{file}'")));
        assert_spared(&desk, file, &format!("{command} --out ."));
    }
}

#[test]
fn a_file_is_spared_however_it_is_drawn_in() {
    let desk = Desk::new();
    fs::create_dir(desk.path("lib")).unwrap();
    desk.write("crew.toml", "party = 'lib/rounds.csv'");
    desk.write("plain.toml", &scenario("party = 'starting'"));
    desk.write("nested.toml", &scenario("party = 'crew.toml'"));
    desk.write("library.toml", &scenario("party = 'starting'\nlibrary = 'lib'"));
    for (file, command) in [
        ("rounds.csv", "run nested.toml"),
        ("rounds.csv", "run library.toml"),
        ("rounds.csv", "run plain.toml --library lib"),
        ("rounds.csv", "run plain.toml --set party=lib/rounds.csv"),
        ("sweep.csv", "sweep plain.toml --vary party=starting,lib/sweep.csv"),
        ("compare.csv", "compare plain.toml --try party=lib/compare.csv"),
        ("tune.csv", "tune plain.toml --target hard --vary party=starting,lib/tune.csv"),
    ] {
        desk.write(&format!("lib/{file}"), ROSTER);
        assert_spared(&desk, &format!("lib/{file}"), &format!("{command} --out lib"));
    }
    desk.write("report.html", &scenario("party = 'starting'"));
    assert_spared(&desk, "report.html", "run report.html --out .");
}

#[test]
fn earlier_results_in_a_library_are_still_replaced() {
    let desk = Desk::new();
    desk.write("a.toml", &scenario("party = 'starting'\nlibrary = '.'"));
    for command in [
        "run a.toml",
        "sweep a.toml --vary Thugs.soak=1..2 --vary Thugs.wounds=5",
        "groups a.toml --minions Thugs --total 2",
        "compare a.toml --try Thugs.soak=1",
        "tune a.toml --target party_win=1 --tolerance 1 --vary Thugs.soak=1..2",
        "matters a.toml",
        "rank a.toml",
    ] {
        for _ in 0..2 {
            desk.run(&format!("{command} --fights 10"));
        }
    }
}

#[test]
fn tune_writes_over_no_input_but_its_scenario() {
    let desk = Desk::new();
    desk.write("party.toml", PARTY);
    desk.write("a.toml", &scenario("party = 'party.toml'"));
    fs::hard_link(desk.path("party.toml"), desk.path("hard.toml")).unwrap();
    let whole = desk.path("party.toml").display().to_string();
    for spelling in ["party.toml", "./party.toml", "new/../party.toml", "hard.toml", &whole] {
        assert_spared(
            &desk,
            "party.toml",
            &format!("tune a.toml --target hard --write {spelling}"),
        );
    }
    assert!(!desk.path("new").exists() && !desk.path("results").exists());
    assert_spared(&desk, "duel.toml", "tune a.toml --like duel.toml --write duel.toml");

    // From standard input it would lose its comments.
    let mut piped = desk.command(&format!("tune - {TUNE} --write a.toml"));
    let said = finish(2, piped.stdin(File::open(desk.path("a.toml")).unwrap())).err;
    assert!(said.contains("would overwrite standard input"), "{said}");

    desk.run(&format!("tune a.toml {TUNE} --set range=long --write ./a.toml"));
    assert!(desk.read("a.toml").starts_with("# Mine\n") && desk.read("a.toml").contains("long"));
}

#[cfg(unix)]
#[test]
fn symbolic_links_are_followed() {
    let desk = Desk::new();
    let link = |to: &str, name: &str| std::os::unix::fs::symlink(to, desk.path(name)).unwrap();
    desk.write("rounds.csv", ROSTER);
    link("rounds.csv", "crew.csv");
    link(".", "here");
    link("a.toml", "b.toml");
    desk.write("a.toml", &scenario("party = 'crew.csv'"));
    assert_spared(&desk, "rounds.csv", "run a.toml --out here");
    assert_spared(&desk, "rounds.csv", "tune a.toml --target hard --write rounds.csv");
    assert_spared(&desk, "rounds.csv", "tune a.toml --target hard --write here/crew.csv");

    desk.run(&format!("tune b.toml {TUNE} --set range=long --write b.toml"));
    assert!(desk.path("b.toml").is_symlink() && desk.read("a.toml").contains("long"));
}

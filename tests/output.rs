//! Whatever goes wrong, a folder of results holds one whole set.
#![cfg(unix)]

mod common;

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

use common::{Desk, PROGRAM, finish};

const ENDLESS: &str = "run squads.toml --fights 1e12 --threads 1";

type Contents = BTreeMap<String, String>;

fn contents(desk: &Desk, folder: &str) -> Contents {
    let names = fs::read_dir(desk.path(folder)).unwrap().map(|entry| entry.unwrap().file_name());
    let names = names.map(|name| name.into_string().unwrap());
    names.map(|name| (name.clone(), desk.read(&format!("{folder}/{name}")))).collect()
}

/// A desk whose folder `o` holds a run's results and a file of the user's.
fn with_earlier_results() -> (Desk, Contents) {
    let desk = Desk::new();
    desk.run("run duel.toml --fights 50 --out o");
    desk.write("o/notes.txt", "mine");
    let earlier = contents(&desk, "o");
    (desk, earlier)
}

fn signal(name: &str, child: &Child) {
    finish(0, Command::new("sh").args(["-c", &format!("kill -s {name} {}", child.id())]));
}

/// Returns once the run is past its preparations: it then has a thread for signals and a worker.
#[cfg(target_os = "linux")]
fn started(desk: &Desk, line: &str) -> Child {
    let mut command = desk.command(line);
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    while fs::read_dir(format!("/proc/{}/task", child.id())).unwrap().count() < 3 {
        assert!(child.try_wait().unwrap().is_none(), "the run ended early");
        std::thread::sleep(std::time::Duration::from_millis(2));
    }
    child
}

#[test]
fn by_default_results_never_land_in_a_folder_that_is_kept() {
    let desk = Desk::new();
    desk.write("baselines.toml", &desk.read("duel.toml"));
    desk.run("run baselines.toml --fights 10");
    assert!(desk.path("results/baselines-run/summary.csv").exists());
    assert!(!desk.path("results/baselines").exists());
}

#[test]
fn a_new_set_replaces_the_old_and_nothing_else() {
    let (desk, _) = with_earlier_results();
    desk.run("run brawl.toml --fights 50 --out o");
    desk.run("run brawl.toml --fights 50 --out alone");
    desk.write("alone/notes.txt", "mine");
    assert!(contents(&desk, "o") == contents(&desk, "alone"));
}

#[test]
fn a_folder_that_holds_another_commands_results_is_remarked_on() {
    let (desk, earlier) = with_earlier_results();
    assert_eq!(desk.run("run duel.toml --fights 50 --out o").err, "");
    let printed = desk.run("groups duel.toml --fights 50 --out o");
    assert!(printed.err.contains("also holds run.json from `run`"), "{}", printed.err);
    assert_eq!(desk.read("o/summary.csv"), earlier["summary.csv"]);
}

#[test]
fn a_bad_path_fails_before_the_run() {
    let desk = Desk::new();
    fs::create_dir_all(desk.path("taken/rounds.csv")).unwrap();
    for (out, cause) in [
        ("duel.toml", "it is a file"),
        ("duel.toml/below", "Not a directory"),
        ("taken", "rounds.csv is a folder"),
    ] {
        assert!(desk.exits(2, &format!("{ENDLESS} --out {out}")).err.contains(cause), "{out}");
    }
}

#[test]
fn a_read_only_folder_fails_before_the_run() {
    let (desk, earlier) = with_earlier_results();
    let allow = |name, mode| fs::set_permissions(desk.path(name), fs::Permissions::from_mode(mode));
    allow("o", 0o555).unwrap();
    let mut command = desk.command(&format!("{ENDLESS} --out o"));
    // Nothing is read-only to root, so the program is then run as nobody.
    if fs::metadata(desk.path("o")).unwrap().uid() == 0 {
        finish(0, Command::new("cp").arg(PROGRAM).arg(desk.path("longodds")));
        allow(".", 0o755).unwrap();
        let mut copy = Command::new(desk.path("longodds"));
        copy.args(command.get_args()).current_dir(desk.path(".")).uid(65534);
        command = copy;
    }
    assert!(
        finish(2, &mut command).err.contains("cannot write results to \"o\": Permission denied")
    );
    assert!(contents(&desk, "o") == earlier);
    allow("o", 0o755).unwrap();
}

#[test]
fn running_out_of_room_leaves_the_earlier_set() {
    let (desk, earlier) = with_earlier_results();
    // With this limit on the size of a file, the first of the set fits and a later one does not.
    let script = "trap '' XFSZ; ulimit -f 8; exec \"$0\" run squads.toml --fights 50 --out o";
    let mut shell = Command::new("sh");
    let printed = finish(2, shell.args(["-c", script, PROGRAM]).current_dir(desk.path(".")));
    assert!(printed.err.contains("free some space"), "{}", printed.err);
    assert!(contents(&desk, "o") == earlier);
}

#[test]
#[cfg(target_os = "linux")]
fn an_interrupted_or_killed_run_leaves_the_earlier_set() {
    let (desk, earlier) = with_earlier_results();
    for name in ["INT", "TERM", "KILL"] {
        let child = started(&desk, &format!("{ENDLESS} --out o"));
        signal(name, &child);
        let output = child.wait_with_output().unwrap();
        if name != "KILL" {
            assert_eq!(output.status.code(), Some(130));
            assert!(String::from_utf8_lossy(&output.stderr).contains("nothing was written"));
        }
        assert!(contents(&desk, "o") == earlier, "{name}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn the_next_run_finishes_a_set_that_a_killed_one_was_putting_in_place() {
    let (desk, earlier) = with_earlier_results();
    for folder in ["ready", "old"] {
        fs::create_dir_all(desk.path("o/.longodds-staging").join(folder)).unwrap();
    }
    fs::rename(desk.path("o/rounds.csv"), desk.path("o/.longodds-staging/ready/rounds.csv"))
        .unwrap();
    let mut next = started(&desk, &format!("{ENDLESS} --out o"));
    next.kill().unwrap();
    next.wait().unwrap();
    assert!(contents(&desk, "o") == earlier);
}

#[test]
fn runs_into_one_folder_leave_the_whole_set_of_one() {
    let desk = Desk::new();
    let line = |seed, out: &str| format!("run duel.toml --fights 20 --seed {seed} --out {out}");
    let start = |seed| {
        desk.command(&line(seed, "o")).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
    };
    for mut child in [1, 2, 3, 4, 5, 6].map(start) {
        assert!(child.wait().unwrap().success());
    }
    desk.run(&line(desk.rows("o/summary.csv")[0].number("seed") as u8, "alone"));
    assert!(contents(&desk, "o") == contents(&desk, "alone"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_run_that_was_overtaken_says_so() {
    let desk = Desk::new();
    let slow = started(&desk, "run duel.toml --fights 300k --threads 1 --out o");
    signal("STOP", &slow);
    desk.run("run brawl.toml --fights 20 --out o");
    signal("CONT", &slow);
    let output = slow.wait_with_output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("another run wrote to o"));
    assert_eq!(desk.rows("o/summary.csv")[0].text("fights"), "300000");
}

#[test]
fn a_closed_pipe_costs_only_the_printing() {
    let desk = Desk::new();
    for line in ["run duel.toml --fights 50 --out o", "odds yygpp --json", "completions bash"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let printed = finish(0, desk.command(line).stdout(writer));
        assert!(
            printed.err.is_empty() || printed.err.starts_with("note: standard output was closed")
        );
    }
    assert_eq!(contents(&desk, "o").len(), 6);
}

#[test]
fn colour_is_for_a_terminal_that_wants_it() {
    let desk = Desk::new();
    let coloured = |variables: &[&str]| {
        let mut command = desk.command("run duel.toml --fights 50");
        let printed = finish(0, command.envs(variables.iter().map(|name| (name, "1"))));
        assert_eq!(printed.err, "");
        printed.out.contains('\x1b')
    };
    assert!(coloured(&["CLICOLOR_FORCE"]));
    assert!(!coloured(&[]) && !coloured(&["CLICOLOR_FORCE", "NO_COLOR"]));
}

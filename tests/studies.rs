//! sweep, groups, compare, tune, matters and rank, as a user runs them.

mod common;

use common::{Desk, Row, finish, rows, source};
use serde_json::json;

const KNOBS: &str = "--vary Troopers.size=1..4 --vary Gunslinger.soak=2..7";

fn exact(file: &str, figure: &str) -> f64 {
    let expected = rows(&source("tests/exact/expected.csv"));
    expected.iter().find(|row| row.text("file") == file).unwrap().number(figure)
}

fn column<'a>(rows: &'a [Row], name: &str) -> Vec<&'a str> {
    rows.iter().map(|row| row.text(name)).collect()
}

/// Asserts that `row` has the figures that `run` gives with these options.
#[track_caller]
fn assert_as_run(desk: &Desk, row: &Row, options: &str) {
    desk.run(&format!("run {options} --fights {} --out run", row.text("fights")));
    for (name, value) in &desk.rows("run/summary.csv")[0].0 {
        assert!(name.ends_with("_fight") || row.text(name) == value, "{name}");
    }
}

#[test]
fn a_sweep_has_a_row_for_each_combination_with_the_figures_of_its_run() {
    let desk = Desk::new();
    desk.run("sweep duel.toml --vary Troopers.size=2..4 --vary tactics=basic,typical --fights 2000 --out o");
    assert!(desk.read("o/sweep.csv").starts_with("Troopers.size,tactics,scenario,seed,fights,"));
    let rows = desk.rows("o/sweep.csv");
    assert_eq!(column(&rows, "Troopers.size"), ["2", "2", "3", "3", "4", "4"]);
    assert_eq!(column(&rows, "tactics"), ["basic", "typical"].repeat(3));
    assert!((rows[2].number("party_win") - exact("duel.toml", "party_win")).abs() < 0.04);
    assert_as_run(&desk, &rows[5], "duel.toml --set Troopers.size=4 --set tactics=typical");
}

#[test]
fn a_matrix_puts_each_figure_at_its_own_values_whichever_way_it_is_turned() {
    let desk = Desk::new();
    let matrix = |knobs: &str| {
        let screen = desk.run(&format!("sweep duel.toml {knobs} --fights 200")).out;
        screen.lines().filter(|line| line.starts_with("  ")).collect::<Vec<_>>().join("\n")
    };
    assert!(matrix(KNOBS).contains("with Troopers.size across"));
    assert_eq!(matrix(KNOBS), matrix("--vary Gunslinger.soak=2..7 --vary Troopers.size=1..4"));
}

#[test]
fn a_sweep_names_a_knob_that_does_nothing_and_a_talent_that_is_not_played() {
    let knobs = "--vary Gunslinger.cunning=1,5 --vary Gunslinger.talents=[],['Whistling'] --vary Troopers.size=2,3";
    let words = Desk::new().run(&format!("sweep duel.toml {knobs} --fights 200")).words();
    assert!(words.contains("Changing Gunslinger.cunning and Gunslinger.talents made no"));
    assert!(words.contains("Not played: Whistling"));
}

#[test]
fn a_party_can_be_swept_from_files() {
    let desk = Desk::new();
    desk.run("sweep duel.toml --vary party=starting,squads.toml --fights 200 --out o");
    assert_as_run(&desk, &desk.rows("o/sweep.csv")[1], "duel.toml --set party=squads.toml");
}

#[test]
fn groups_ranks_even_and_uneven_splits_by_danger() {
    let desk = Desk::new();
    let options = "duel.toml --set Gunslinger.wounds=40";
    desk.run(&format!("groups {options} --minions troopers --total 5 --fights 1000 --out o"));
    let rows = desk.rows("o/groups.csv");
    assert!(rows.is_sorted_by(|a, b| a.number("danger") >= b.number("danger")));
    let mut splits = column(&rows, "split");
    splits.sort_unstable();
    assert_eq!(splits, ["1+1+1+1+1", "2+1+1+1", "2+2+1", "3+2", "4+1", "5"]);
    let uneven = rows.iter().find(|row| row.text("split") == "3+2").unwrap();
    assert_as_run(&desk, uneven, &format!("{options} --set Troopers.split=3+2"));
}

#[test]
fn compare_gives_b_less_a_and_says_whether_it_is_real() {
    let desk = Desk::new();
    let rounds =
        &desk.run("compare duel.toml squads.toml --fights 5000 --json").json()["mean_rounds"];
    let [a, b, difference, low, high] =
        ["a", "b", "difference", "low", "high"].map(|key| rounds[key].as_f64().unwrap());
    let truth = exact("squads.toml", "mean_rounds") - exact("duel.toml", "mean_rounds");
    assert!((b - a - difference).abs() < 1e-6 && low < difference && difference < high);
    assert!((difference - truth).abs() < high - low);

    let said = |options: &str| desk.run(&format!("compare duel.toml {options}")).words();
    assert!(said("--set Gunslinger.soak=5 --fights 2000").contains("The difference is real."));
    assert!(said("duel.toml --fights 200").contains("There is no difference"));
    assert!(said("--try Gunslinger.soak=5 --fights 5").contains("within noise"));
}

#[test]
fn with_several_scenarios_set_changes_them_all() {
    let line = "compare duel.toml duel.toml --set Troopers.size=2 --try Troopers.size=3 --fights 500 --json";
    let scenarios = &Desk::new().run(line).json()["scenarios"];
    let evidence = |place: usize| &scenarios[place]["against_a"]["party_win"]["evidence"];
    assert_eq!([evidence(1), evidence(2)], ["same", "real"]);
}

#[test]
fn tune_finds_the_candidate_that_a_whole_sweep_finds_nearest() {
    let desk = Desk::new();
    desk.run(&format!("sweep duel.toml {KNOBS} --fights 4000 --out o"));
    let grid = desk.rows("o/sweep.csv");
    for target in [0.2, 0.5, 0.8] {
        let miss = |row: &&Row| (row.number("party_win") - target).abs();
        let nearest = grid.iter().min_by(|a, b| miss(a).total_cmp(&miss(b))).unwrap();
        let line = format!(
            "tune duel.toml {KNOBS} --target party_win={target} --tolerance 1 --fights 4000 --json"
        );
        let tune = desk.run(&line).json();
        for (path, value) in tune["best"]["set"].as_object().unwrap() {
            assert_eq!(value.to_string(), nearest.text(path), "{target}");
        }
        assert_eq!(tune["best"]["party_win"], nearest.number("party_win"));
        assert_eq!(tune["runners_up"].as_array().unwrap().len(), 3);
        assert!(tune["search_fights"].as_u64().unwrap() < 24 * 4000 / 4);
    }
}

#[test]
fn a_target_out_of_reach_exits_1_with_the_nearest_and_writes_no_scenario() {
    let desk = Desk::new();
    let line = "tune duel.toml --vary Troopers.size=3..5 --target party_win=90% --fights 1000";
    let tune = desk.exits(1, &format!("{line} --write t.toml --json")).json();
    assert_eq!((&tune["met"], &tune["best"]["set"]), (&json!(false), &json!({"Troopers.size": 3})));
    assert!(!desk.path("t.toml").exists());
    desk.run(&format!("{line} --tolerance 0.5"));
}

#[test]
fn tune_picks_its_own_knobs_for_a_word_or_another_scenario() {
    let desk = Desk::new();
    let tune =
        |options: &str| desk.run(&format!("tune duel.toml {options} --fights 1000 --json")).json();
    assert_eq!(tune("--target Daunting")["best"]["difficulty"], "Daunting");
    let like = tune("--set Gunslinger.wounds=30 --like duel.toml");
    let loss = like["best"]["party_loss"].as_f64().unwrap();
    assert!((loss - exact("duel.toml", "party_loss")).abs() < 0.1);
    // Even one trooper is too many, unless he is made weaker.
    let weakened = tune("--set Gunslinger.wounds=6 --target party_win=0.75 --tolerance 0.03");
    let changed = weakened["best"]["set"].as_object().unwrap();
    assert!(changed.keys().any(|path| !path.ends_with(".size") && !path.ends_with(".count")));
}

#[test]
fn left_to_itself_tune_never_adds_in_one_place_and_takes_from_another() {
    let desk = Desk::new();
    let foes = "[{ name = 'Stormtrooper', size = 2, count = 2 }, { name = 'Sniper', count = 2 }]";
    desk.write("a.toml", &format!("range = 'short'\nparty = 'duel.toml'\nadversaries = {foes}"));
    for target in ["2", "3", "4"] {
        let options =
            "--set tactics=basic --set party.wounds=40 --tolerance 0.5 --fights 100 --out o";
        desk.run(&format!("tune a.toml --target mean_rounds={target} {options}"));
        for row in desk.rows("o/tune.csv") {
            let [groups, snipers] = ["Stormtrooper.count", "Sniper.count"].map(|it| row.number(it));
            let sizes = row.text("Stormtrooper.split").split('+');
            let troopers: f64 = sizes.filter_map(|size| size.parse::<f64>().ok()).sum();
            let moves = [troopers - 4.0, groups - 2.0, snipers - 2.0];
            let one_way = moves.iter().all(|&it| it >= 0.0) || moves.iter().all(|&it| it <= 0.0);
            assert!(one_way, "{target}: {moves:?}");
        }
    }
}

#[test]
fn a_tuned_scenario_keeps_its_comments_and_its_party_file_in_another_folder() {
    let desk = Desk::new();
    let text = "# Act two\nrange = \"short\"\nparty = \"duel.toml\" # the hero\n\n\
                [[adversaries]]\nname = \"Stormtrooper\"\nsize = 9 # too many?\n";
    desk.write("a.toml", text);
    let line = "tune a.toml --vary Stormtrooper.size=1,9 --target party_win=1 --tolerance 0.4 --fights 500";
    desk.run(&format!("{line} --write new/a.toml --out o"));
    let expected = text.replace("size = 9", "size = 1");
    assert_eq!(desk.read("new/a.toml"), expected.replace("duel.toml", "../duel.toml"));
    assert_as_run(&desk, &desk.rows("o/tune.csv")[0], "new/a.toml");
    desk.run(&format!("{line} --write a.toml"));
    assert_eq!(desk.read("a.toml"), expected);
}

#[test]
fn tune_passes_over_an_impossible_combination() {
    let desk = Desk::new();
    desk.write("a.toml", "range = 'short'\nparty = 'starting'\nadversaries = ['Wampa', 'Sniper']");
    let knobs = "--vary Wampa.count=0,1 --vary Sniper.count=0,1";
    let tune =
        desk.run(&format!("tune a.toml {knobs} --target party_win=1 --fights 100 --json")).json();
    assert_eq!((&tune["candidates"], &tune["impossible"]), (&json!(3), &json!(1)));
}

#[test]
fn matters_ranks_changes_and_tells_effects_from_noise() {
    let desk = Desk::new();
    desk.run("matters duel.toml --try Troopers.soak=30 --fights 2000 --out o");
    let rows = desk.rows("o/matters.csv");
    assert!(rows.is_sorted_by(|a, b| a.number("difference").abs() >= b.number("difference").abs()));
    let row = |change| rows.iter().find(|row| row.text("change") == change).unwrap();
    let soak = row("Gunslinger: +1 soak");
    assert!(soak.number("low") > 0.0 && soak.text("evidence") == "real");
    assert_as_run(&desk, soak, &format!("duel.toml --set {}", soak.text("set")));
    assert!(row("Troopers: one more minion").number("high") < 0.0);
    assert!(row("Troopers.soak=30").number("high") < -0.4);
    // Under basic tactics no one heals.
    assert_eq!(row("Gunslinger: +1 stimpack").text("evidence"), "same");
}

#[test]
fn a_lone_nemesis_is_offered_escorts_and_a_second_turn() {
    let desk = Desk::new();
    desk.write("a.toml", "range = 'short'\nparty = 'starting'\nadversaries = ['Pirate captain']");
    desk.run("matters a.toml --only adversaries --figure PirateCaptain.down --fights 1000 --out o");
    let rows = desk.rows("o/matters.csv");
    assert!(column(&rows, "side").iter().all(|&side| side == "adversaries"));
    for fix in ["escort", "squad of 5", "second turn", "+1 Adversary", "+1 soak"] {
        let row = rows.iter().find(|row| row.text("change").contains(fix)).unwrap();
        assert!(row.number("difference") < 0.0, "{fix}");
    }
}

#[test]
fn rank_orders_a_library_and_names_what_it_could_not_play() {
    let desk = Desk::new();
    let foe = |name: &str, kind: &str, damage: u8, talents: &str| {
        format!(
            "[[adversaries]]\nname = '{name}'\nkind = '{kind}'\nsoak = 4\nwounds = 9\ntalents = [{talents}]\n\
             weapons = [{{ name = 'Gun', skill = 'Gunnery', damage = {damage}, range = 'long' }}]\n"
        )
    };
    std::fs::create_dir(desk.path("lib")).unwrap();
    desk.write(
        "lib/a.toml",
        &(foe("=1+1", "rival", 1, "") + &foe("Gunslinger", "rival", 9, "'Whistling'")),
    );
    desk.write("lib/b.toml", &foe("Mob", "minion", 20, ""));
    desk.write("lib/broken.toml", "[[adversaries]]\nname = 'Half done'");
    let words = desk.run("rank duel.toml --library lib --size 3 --fights 500 --out o").words();
    assert!(words.contains("Left out: lib/broken.toml"));
    let rows = desk.rows("o/rank.csv");
    assert_eq!(column(&rows, "profile"), ["Mob", "Gunslinger", "'=1+1"]);
    assert_eq!(column(&rows, "size"), ["3", "1", "1"]);
    assert_eq!(column(&rows, "unmodelled"), ["", "Whistling", ""]);
}

#[test]
fn every_study_gives_the_same_bytes_on_any_number_of_threads() {
    let desk = Desk::new();
    for line in [
        "sweep squads.toml --set tactics=typical --vary range=short..long",
        "groups duel.toml --total 6",
        "compare duel.toml brawl.toml squads.toml",
        "tune duel.toml --set tactics=typical --target daunting",
        "matters duel.toml --figure Troopers.lost",
        "rank starting",
    ] {
        let command = line.split(' ').next().unwrap();
        let [one, seven] = [1, 7].map(|threads| {
            let json =
                desk.run(&format!("{line} --fights 300 --threads {threads} --json --out o")).out;
            assert_eq!(json, desk.read(&format!("o/{command}.json")));
            json + &desk.read(&format!("o/{command}.csv"))
        });
        assert!(one == seven, "{line}");
    }
}

#[test]
fn a_result_holds_all_that_is_needed_to_make_it_again() {
    let desk = Desk::new();
    let knob = "--vary Troopers.size=2,3 --fights 300 --json";
    let first = desk.run(&format!("sweep duel.toml --set party=starting --seed 9 {knob}")).json();
    desk.write("again.toml", first["study"]["resolved"].as_str().unwrap());
    assert_eq!(first["study"]["version"], env!("CARGO_PKG_VERSION"));
    let again =
        desk.run(&format!("sweep again.toml --seed {} {knob}", first["study"]["seed"])).json();
    assert_eq!(first, again);
}

#[test]
fn bad_input_is_refused_before_any_fight_or_folder() {
    let desk = Desk::new();
    for (line, advice) in [
        ("sweep duel.toml --vary Trooprs.size=1..3", "did you mean `Troopers`"),
        ("sweep duel.toml --vary Troopers.size=1..101", "Troopers.size=101"),
        ("sweep duel.toml --vary Troopers.size=1..100 --vary Troopers.wounds=1..999", "100 x 999"),
        ("sweep duel.toml --vary range=short --figure party_wins", "did you mean \"party_win\""),
        (
            "sweep duel.toml --vary range=short --figure Gunsliner.down",
            "did you mean \"Gunslinger\"",
        ),
        ("groups duel.toml --minions Gunslinger", "only minions form groups"),
        ("groups duel.toml --minions Trooper", "did you mean \"Troopers\""),
        ("groups duel.toml --total 0", "from 1 to 6300"),
        ("groups duel.toml --total 60 --all", "leave out --all"),
        ("compare duel.toml", "nothing to compare"),
        ("compare duel.toml --try Gunslinger.sok=5", "did you mean `soak`"),
        ("tune duel.toml --target hrad", "did you mean \"hard\""),
        ("tune duel.toml --target party_win=80", "0.8 or 80%"),
        ("tune duel.toml --target hard --vary range=short,lnog", "did you mean \"long\""),
        ("tune duel.toml --target hard --write duel.toml/t.toml", "--write"),
        ("matters duel.toml --only Troopres", "did you mean \"Troopers\""),
        ("rank startin", "starting"),
        ("rank starting --library nowhere", "nowhere"),
    ] {
        // So many fights would never end.
        let printed = finish(2, desk.command(line).args(["--fights", "1e12", "--out", "o"]));
        assert!(printed.err.contains(advice) && printed.out.is_empty(), "{line}\n{}", printed.err);
        assert!(!desk.path("o").exists(), "{line}");
    }
}

#[test]
fn rank_keeps_someone_whom_the_party_must_protect() {
    let desk = Desk::new();
    let foe = "[{ name = 'Foe', from = 'Wampa' }]";
    let objective = "objective = { protect = ['Medic'], drop = ['Foe'] }";
    desk.write(
        "a.toml",
        &format!("party = 'starting'\nrange = 'short'\nadversaries = {foe}\n{objective}"),
    );
    let found = desk.run("rank a.toml --fights 1 --json").json();
    let resolved = found["study"]["resolved"].as_str().unwrap();
    assert!(resolved.contains(r#"protect = ["Medic"]"#) && !resolved.contains("Foe"), "{resolved}");
}

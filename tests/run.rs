//! `longodds run`, as its users call it.

mod common;

use common::{Desk, Row};

const FILES: [&str; 6] =
    ["summary.csv", "combatants.csv", "rounds.csv", "encounters.csv", "run.json", "report.html"];

/// The ace cannot miss for long and cannot be hurt; the guard's club cannot reach.
const WALKOVER: &str = r#"
name = "=1+1"
tactics = "basic"
range = "medium"
[[party]]
name = "@Ace"
agility = 6
soak = 20
wounds = 10
strain = 10
talents = ["Mystery Knack"]
weapons = [{ name = "Gun", skill = "Ranged (Light)", damage = 9, range = "medium" }]
[[adversaries]]
name = "Guard"
kind = "rival"
soak = 0
wounds = 5
weapons = [{ name = "Club", skill = "Melee", damage = 1, range = "engaged" }]
"#;

const DAY: &str = r#"
name = "A long day"
tactics = "basic"
[[party]]
name = "Kessa"
agility = 4
soak = 3
wounds = 12
strain = 12
weapons = [{ name = "Gun", skill = "Ranged (Light)", damage = 7, range = "medium" }]
[[encounters]]
name = "Gate"
range = "medium"
adversaries = [{ name = "Guards", kind = "minion", size = 2, soak = 3, wounds = 4, weapons = [{ name = "Gun", skill = "Ranged (Light)", damage = 6, range = "medium" }] }]
[[encounters]]
name = "Vault"
range = "short"
adversaries = [{ name = "Warden", kind = "rival", soak = 3, wounds = 10, weapons = [{ name = "Gun", skill = "Ranged (Light)", damage = 7, range = "medium" }] }]
"#;

#[track_caller]
fn assert_close(a: f64, b: f64) {
    assert!((a - b).abs() < 1e-7, "{a} and {b}");
}

fn estimates(row: &Row) -> impl Iterator<Item = [f64; 3]> {
    let names = row.0.keys().filter_map(|column| column.strip_suffix("_low"));
    let names = names.filter(|name| !row.text(name).is_empty());
    names.map(|name| ["_low", "", "_high"].map(|end| row.number(&format!("{name}{end}"))))
}

#[test]
fn every_file_is_the_same_on_any_number_of_threads() {
    let desk = Desk::new();
    desk.write("day.toml", DAY);
    desk.write("full.toml", include_str!("../benches/scenarios/reference.toml"));
    for how_many in ["--fights 3001", "--precision 0.02"] {
        let files = |options: &str| {
            desk.run(&format!("run squads.toml day.toml full.toml --out o {how_many} {options}"));
            FILES.map(|file| desk.read(&format!("o/{file}")))
        };
        let one = files("--threads 1");
        assert!(one == files("--threads 2") && one == files("--threads 7"));
        assert!(one[0] != files("--seed 2")[0]);
    }
}

#[test]
fn a_crowded_day_is_the_same_on_any_number_of_threads() {
    let desk = Desk::new();
    let again = DAY[DAY.find("[[encounters]]").unwrap()..].replace("Gate", "Hall");
    let day = format!("{DAY}{}", again.replace("Vault", "Roof").replace("Warden", "Pilot"));
    desk.write("day.toml", &day.replace("Guards", "Post").replacen("Post", "Guards", 1));
    let files = [1, 7].map(|threads| {
        desk.run(&format!("run day.toml --set Kessa.count=40 --fights 200 --threads {threads}"));
        desk.read("results/day-run/combatants.csv")
    });
    assert!(files[0] == files[1] && files[0].lines().count() == 1 + 40 + 4 * 41);
}

#[test]
fn the_files_agree_with_each_other() {
    let desk = Desk::new();
    let json = desk.run("run squads.toml --fights 2000 --out o --json").json();
    let [summary, combatants, rounds] = [0, 1, 2].map(|n| desk.rows(&format!("o/{}", FILES[n])));
    let all = summary.iter().chain(&combatants).chain(&rounds).flat_map(estimates);
    all.for_each(|estimate| assert!(estimate.is_sorted() && estimate[0] >= 0.0, "{estimate:?}"));

    let figure = |name| summary[0].number(name);
    assert_close(figure("party_win") + figure("party_loss") + figure("draw"), 1.0);
    let pcs = || combatants.iter().filter(|row| row.text("kind") == "pc");
    assert_close(pcs().map(|pc| pc.number("down")).sum(), figure("mean_pcs_down"));
    assert_close(pcs().map(|pc| pc.number("mean_wounds")).sum(), figure("mean_pc_wounds"));
    assert_close(pcs().map(|pc| pc.number("damage_share")).sum(), 1.0);
    let attacks = combatants.iter().map(|row| row.number("mean_attacks"));
    assert_close(attacks.sum(), figure("mean_attacks"));
    let still_going: f64 = rounds.iter().map(|round| 1.0 - round.number("ended")).sum();
    assert_close(1.0 + still_going, figure("mean_rounds"));
    assert_close(rounds.last().unwrap().number("party_win"), figure("party_win"));
    assert_eq!(json["scenarios"][0]["party_win"], figure("party_win"));
}

#[test]
fn a_result_holds_what_it_takes_to_make_it_again() {
    let desk = Desk::new();
    let set = "--set Troopers.size=2 --set rules.minion_falls=reach";
    let printed = desk.run(&format!("run duel.toml --fights 500 --seed 9 --out a {set}"));
    assert!(printed.words().contains("Rules changed: minion_falls=reach"));
    assert!(printed.words().contains(&format!("--seed 9 {set}")));
    let record: serde_json::Value = serde_json::from_str(&desk.read("a/run.json")).unwrap();
    assert_eq!(record["version"], env!("CARGO_PKG_VERSION"));
    let run = &record["scenarios"][0];
    desk.write("again.toml", run["resolved"].as_str().unwrap());
    desk.run(&format!("run again.toml --fights {} --seed {} --out b", run["fights"], run["seed"]));
    assert_eq!(desk.read("a/summary.csv"), desk.read("b/summary.csv"));
    assert_eq!(desk.rows("a/summary.csv")[0].text("rules"), "minion_falls=reach");
}

#[test]
fn a_day_is_won_only_if_every_encounter_is() {
    let desk = Desk::new();
    desk.write("day.toml", DAY);
    desk.run("run day.toml --fights 2000 --out o");
    let (day, parts) = (&desk.rows("o/summary.csv")[0], desk.rows("o/encounters.csv"));
    let [gate, vault] = &parts[..] else { panic!("{parts:?}") };
    assert_eq!([gate.text("encounter"), vault.text("encounter")], ["Gate", "Vault"]);
    assert!(gate.number("party_win") < 1.0 && day.number("party_win") > 0.0);
    assert_close(vault.number("reached"), gate.number("party_win"));
    assert_close(day.number("party_win"), gate.number("party_win") * vault.number("party_win"));
    let rounds = gate.number("mean_rounds") + vault.number("reached") * vault.number("mean_rounds");
    assert_close(day.number("mean_rounds"), rounds);
    let whole_day = &desk.rows("o/combatants.csv")[0];
    assert_eq!([whole_day.text("encounter"), whole_day.text("name")], ["", "Kessa"]);
    assert_close(whole_day.number("down"), day.number("any_pc_down"));
}

#[test]
fn what_could_mislead_is_said() {
    let desk = Desk::new();
    desk.write("easy.toml", WALKOVER);
    let easy = desk.run("run easy.toml --fights 2000 --out o");
    assert!(
        easy.out.starts_with("=1+1: Simple, provisional: probably easier (@Ace"),
        "{}",
        easy.out
    );
    assert!(easy.out.contains("Not played: Mystery Knack"));
    assert!(easy.err.contains("Guard never got to attack"));
    assert_eq!(desk.rows("o/summary.csv")[0].text("scenario"), "'=1+1");
    assert_eq!(desk.rows("o/combatants.csv")[0].text("name"), "'@Ace");

    let stuck = desk.run("run easy.toml --fights 200 --set range=engaged --set Guard.soak=50");
    assert!(stuck.out.starts_with("=1+1: Stalemate, "));
    assert!(stuck.err.contains("100% of fights are draws"));
    assert!(stuck.words().contains("100% of those on @Ace"));
}

#[test]
fn precision_bounds_every_chance_without_many_fights_to_spare() {
    let desk = Desk::new();
    desk.run("run duel.toml --precision 0.005 --out o");
    // Even odds need 1.96^2 / (4 * 0.005^2) fights.
    assert!((38_000.0..=40_000.0).contains(&desk.rows("o/summary.csv")[0].number("fights")));
    for row in desk.rows("o/combatants.csv") {
        assert!(row.number("down_high") - row.number("down") <= 0.005);
    }
    let capped = desk.run("run duel.toml --precision 0.5% --fights 1500 --out o");
    assert_eq!(desk.rows("o/summary.csv")[0].number("fights"), 1500.0);
    assert!(capped.err.contains("short of the ±0.5% asked for"));
    desk.exits(2, "run duel.toml --precision 0");
}

#[test]
fn each_pairing_is_the_run_with_those_tactics() {
    let desk = Desk::new();
    let first = |line| desk.run(line).json()["scenarios"][0].take();
    let pairings = first("run squads.toml --fights 300 --pairings --json")["pairings"].take();
    let alone = first(
        "run squads.toml --fights 300 --json --set tactics.party=typical \
         --set tactics.adversaries=ruthless",
    );
    assert_eq!(pairings.as_array().unwrap().len(), 4);
    assert_eq!(pairings[1]["adversary_tactics"], "ruthless");
    assert_eq!(pairings[1]["mean_attacks"], alone["mean_attacks"]);
}

#[test]
fn the_gate_names_what_moved_and_keeps_its_baseline() {
    let desk = Desk::new();
    desk.run("run duel.toml brawl.toml --fights 5000 --out base");
    let baseline = desk.read("base/summary.csv");
    desk.run("run brawl.toml duel.toml --fights 3000 --seed 2 --against base");

    let tougher = "run duel.toml --fights 5000 --against base --set Gunslinger.soak=5";
    let against = desk.exits(1, &format!("{tougher} --json")).json()["against"].take();
    assert_eq!(against["moved"][0]["figure"], "party_win");
    assert!(against["moved"][0]["difference"].as_f64().unwrap() > 0.02);
    assert_eq!(against["not_run"].as_array().unwrap().len(), 1);
    assert!(desk.exits(1, tougher).out.contains("party_win"));
    desk.run(&format!("{tougher} --tolerance 50%"));

    let refusal = |line: &str| desk.exits(2, line).err;
    assert!(refusal(&format!("{tougher} --out new/../base")).contains("overwrite its baseline"));
    assert!(refusal("run squads.toml --against base").contains("no scenario called"));
    assert!(refusal("run duel.toml --against nowhere").contains("no such file"));
    assert_eq!(desk.read("base/summary.csv"), baseline);
}

#[test]
fn scenarios_that_share_a_name_are_told_apart() {
    let desk = Desk::new();
    desk.write("copy.toml", &desk.read("duel.toml"));
    desk.run("run duel.toml copy.toml --fights 10 --out o");
    assert!(desk.rows("o/summary.csv")[1].text("scenario").ends_with(" (copy.toml)"));
}

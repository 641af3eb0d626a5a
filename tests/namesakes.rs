//! Studies of a day in which two encounters have adversaries of one name.

mod common;

use common::Desk;

const DAY: &str = r#"
party = "starting"
range = "medium"
[[encounters]]
name = "Gate"
adversaries = [{ name = "Troopers", from = "Stormtrooper", size = 2 }]
[[encounters]]
name = "Hangar"
adversaries = [{ name = "Troopers", from = "Stormtrooper", size = 4, count = 3, soak = 6 }]
"#;

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("day.toml", DAY);
    desk
}

#[test]
fn matters_changes_each_from_what_it_has() {
    let desk = desk();
    desk.run("matters day.toml --only Troopers --fights 20 --out o");
    let rows = desk.rows("o/matters.csv");
    for (change, set) in [
        ("Troopers (Gate): +1 soak", "Gate.Troopers.soak=6"),
        ("Troopers (Hangar): +1 soak", "Hangar.Troopers.soak=7"),
        ("Troopers (Hangar): one more minion", "Hangar.Troopers.split=5+4+4"),
    ] {
        assert_eq!(rows.iter().find(|row| row.text("change") == change).unwrap().text("set"), set);
    }
    desk.run("matters day.toml --only Gate.Troopers --fights 20 --out o");
    assert!(desk.rows("o/matters.csv").iter().all(|row| row.text("set").starts_with("Gate.")));
}

#[test]
fn groups_asks_which_unless_they_are_fielded_alike() {
    let desk = desk();
    let refusal = desk.exits(2, "groups day.toml").err;
    assert!(refusal.contains("Gate.Troopers, Hangar.Troopers"), "{refusal}");

    desk.run("groups day.toml --minions Hangar.Troopers --fights 200 --out o");
    desk.run("run day.toml --fights 200 --out run");
    let rows = desk.rows("o/groups.csv");
    let now = rows.iter().find(|row| row.text("split") == "4+4+4").unwrap();
    assert_eq!(now.text("mean_attacks"), desk.rows("run/summary.csv")[0].text("mean_attacks"));

    let alike = desk.run("groups day.toml --set Troopers.split=2+2 --fights 20 --json").json();
    assert!(alike["splits"].to_string().contains(r#""Troopers.size""#), "{alike}");
}

#[test]
fn their_losses_add_up_and_can_be_had_apart() {
    let desk = desk();
    let figures = ["Troopers", "Gate.Troopers", "Hangar.Troopers"];
    let options = figures.map(|it| format!("--figure {it}.lost")).join(" ");
    // A veteran party always wins these.
    let day = "day.toml --set party=veteran --vary Hangar.Troopers.count=1";
    desk.run(&format!("sweep {day} {options} --fights 50 --out o"));
    let row = &desk.rows("o/sweep.csv")[0];
    assert_eq!(row.number("party_win"), 1.0);
    assert_eq!(figures.map(|it| row.number(&format!("{it}.mean_lost"))), [6.0, 2.0, 4.0]);
}

#[test]
fn a_note_on_one_encounter_names_it() {
    let said = desk().run("check day.toml --set Hangar.environment.hazard=2").words();
    assert!(said.contains("without a vehicle or a chase (Hangar)"), "{said}");
}

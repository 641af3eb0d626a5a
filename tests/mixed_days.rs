//! Days in which the party is on foot in one encounter and aboard in another.

mod common;

use common::{Desk, source};
use serde_json::Value;

/// Its hero cannot lose. The foes, who act first, fall to one hit.
const DAY: &str = r#"
range = "short"
tactics = "basic"
initiative = "adversaries-first"
max_rounds = 200
recovery = { breather = false, first_aid = false }

[[party]]
name = "Hero"
agility = 5
soak = 0
wounds = 900
strain = 20
weapons = [
  { name = "Rocket", skill = "Gunnery", damage = 9, range = "long", qualities = ["Limited Ammo 1"] },
  { name = "Pistol", skill = "Ranged (Light)", damage = 9, range = "long" },
]

[[vehicles]]
name = "Ship"
silhouette = 3
speed = 3
armor = 0
hull = 900
system_strain = 20
start = { hull_trauma = 7 }
weapons = [{ name = "Turret", skill = "Gunnery", damage = 9, range = "long" }]

[[vehicles]]
name = "Raider"
silhouette = 3
speed = 3
armor = 0
hull = 1
system_strain = 20
weapons = [{ name = "Cannon", skill = "Gunnery", damage = 3, range = "long" }]
"#;

const STREET: &str = r#"adversaries = [{ name = "Thug", kind = "rival", agility = 5, soak = 0, wounds = 1, weapons = [
  { name = "Gun", skill = "Ranged (Light)", damage = 3, range = "long" }] }]"#;
const SPACE: &str = r#"scale = "planetary"
aboard = "Ship"
adversaries = [{ name = "Pirate", kind = "rival", agility = 5, soak = 0, wounds = 9, aboard = "Raider" }]"#;

fn desk_with(encounters: &[&str]) -> Desk {
    let desk = Desk::new();
    let tables: String = encounters.iter().map(|it| format!("[[encounters]]\n{it}\n")).collect();
    desk.write("day.toml", &format!("{DAY}{tables}"));
    desk
}

fn replay(desk: &Desk, file: &str, fight: u32) -> Vec<Value> {
    let told = desk.run(&format!("replay {file} --json --fight {fight}")).out;
    told.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The wounds that `who` has after `events`, in which each total must follow from the one before.
fn wounds_after(events: &[Value], who: &str, at_first: i64) -> i64 {
    let own = events.iter().filter(|it| it["event"] == "wounds" && it["who"] == who);
    own.fold(at_first, |before, event| {
        assert_eq!(event["total"], before + event["amount"].as_i64().unwrap(), "{who}");
        event["total"].as_i64().unwrap()
    })
}

fn weapons_fired(events: &[Value]) -> Vec<&str> {
    let own = events.iter().filter(|it| it["event"] == "attack" && it["who"] == "Hero");
    let mut fired: Vec<&str> = own.map(|it| it["weapon"].as_str().unwrap()).collect();
    fired.dedup();
    fired
}

#[test]
fn wounds_damage_and_spent_weapons_outlast_an_encounter_that_has_no_use_for_them() {
    let desk = desk_with(&[STREET, SPACE, STREET, SPACE]);
    let mut totals = (0, 0);
    for fight in 0..8 {
        let events = replay(&desk, "day.toml", fight);
        totals.0 += wounds_after(&events, "Hero", 0);
        totals.1 += wounds_after(&events, "Ship", 7) - 7;
        let fired = weapons_fired(&events);
        assert_eq!(fired[0], "Rocket");
        assert!(fired.ends_with(&["Turret", "Pistol", "Turret"]), "{fired:?}");
    }
    assert!(totals.0 > 0 && totals.1 > 0);
}

#[test]
fn a_saved_day_keeps_what_is_set_aside() {
    let desk = desk_with(&[STREET, SPACE, STREET, SPACE]);
    let events = replay(&desk, "day.toml", 0);
    let opens: Vec<usize> =
        (0..events.len()).filter(|&at| events[at]["event"] == "encounter").collect();
    let save_in = |encounter: usize| {
        let before = &events[..opens[encounter]];
        let turns = before.iter().filter(|it| it["event"] == "turn").count();
        desk.run(&format!("replay day.toml --until-turn {} --save {encounter}.toml", turns + 1));
        (before, replay(&desk, &format!("{encounter}.toml"), 0))
    };
    assert_eq!(weapons_fired(&save_in(1).1), ["Turret", "Pistol", "Turret"]);
    let (before, after) = save_in(2);
    let trauma = wounds_after(before, "Ship", 7);
    assert!(desk.read("2.toml").contains(&format!("hull_trauma = {trauma}")));
    assert!(wounds_after(&after, "Ship", trauma) >= trauma);
}

#[test]
fn an_encounter_can_take_a_crew_out_of_its_ship() {
    let day = DAY.replace("name = \"Hero\"", "name = \"Hero\"\naboard = \"Ship\"");
    let (desk, space) = (Desk::new(), SPACE.replace("aboard = \"Ship\"", ""));
    desk.write(
        "day.toml",
        &format!("{day}[[encounters]]\naboard = 'none'\n{STREET}\n[[encounters]]\n{space}"),
    );
    let events = replay(&desk, "day.toml", 0);
    let fired = weapons_fired(&events);
    assert_eq!((fired[0], fired[fired.len() - 1]), ("Rocket", "Turret"));
}

#[test]
fn each_encounter_has_its_own_seats() {
    let desk = Desk::new();
    let mut command = desk.command("check");
    command.arg(source("scenarios/street-to-orbit.toml"));
    command.args(["--set", "Jump point.seats={ Kessa = 'gunner', Dorn = 'pilot' }"]);
    let words = common::finish(0, &mut command).words();
    assert!(words.contains("Kessa as pilot") && words.contains("Dorn as pilot"), "{words}");
}

#[test]
fn what_cannot_be_is_refused_with_its_place() {
    let faults = [
        ("aboard = 'Shp'", "did you mean \"Ship\""),
        ("aboard = { Hro = 'Ship' }", "did you mean \"Hero\""),
        ("seats = { Hero = 'pilot' }", "has a seat but no vehicle"),
        ("seats = { Hero = 'plot' }", "did you mean \"pilot\""),
    ];
    for (keys, message) in faults {
        let said = desk_with(&[&format!("{keys}\n{STREET}")]).exits(2, "check day.toml").err;
        assert!(said.contains(message) && said.contains(keys), "{said}");
    }
    let stolen = SPACE.replace("aboard = \"Ship\"", "aboard = \"Raider\"");
    let said = desk_with(&[SPACE, &stolen]).exits(2, "check day.toml").err;
    assert!(said.contains("does not fly the same number of \"Raider\""), "{said}");
}

#[test]
fn each_kind_of_bundled_scene_is_saved_and_taken_up_again() {
    for (name, turns) in
        [("foot-chase", 3), ("asteroid-chase", 2), ("squad", 3), ("street-to-orbit", 20)]
    {
        let desk = Desk::new();
        let is_saved = (0..20).any(|fight| {
            let line = format!("replay --fight {fight} --until-turn {turns} --save mid.toml");
            let file = source(&format!("scenarios/{name}.toml"));
            desk.command(&line).arg(file).output().unwrap().status.success()
        });
        assert!(is_saved, "{name}");
        desk.run("run mid.toml --fights 200 --out o");
        assert_eq!(desk.rows("o/summary.csv")[0].number("fights"), 200.0);
    }
}

//! Squads, as a game master meets them.

mod common;

use common::Desk;
use longodds::Scenario;

const SQUAD: &str = "range = 'short'\nparty = 'veteran'\ntactics.party = 'ruthless'\n\
    adversaries = [{ name = 'Boss', from = 'Pirate captain', leads = 'Crew' }, \
                   { name = 'Crew', from = 'Pirate', size = 5 }]";

#[test]
fn a_squad_of_five_at_least_halves_its_leaders_chance_of_falling_in_round_one() {
    let desk = Desk::new();
    desk.write("a.toml", SQUAD);
    let falls = |setting: &str| {
        desk.run(&format!("run a.toml --fights 4000 --set {setting} --out o"));
        let rows = desk.rows("o/combatants.csv");
        let boss = rows.iter().find(|row| row.text("name") == "Boss").unwrap();
        ["down_in_round_one_low", "down_in_round_one_high"].map(|column| boss.number(column))
    };
    let ([alone, _], [_, led]) = (falls("Crew.count=0"), falls("Crew.count=1"));
    assert!(2.0 * led <= alone, "{led} with a squad, and {alone} alone");
}

#[test]
fn what_cannot_be_a_squad_is_refused_with_the_reason() {
    for (from, to, reason) in [
        ("leads = 'Crew'", "leads = 'Crow'", "did you mean \"Crew\"?"),
        ("size = 5", "size = 12", "11 minions at most"),
        ("leads = 'Crew'", "leads = 'Boss'", "only minions form a squad"),
        ("size = 5", "size = 5, arrives = 2", "comes with its leader"),
        ("size = 5", "size = 5, leads = 'Crew'", "minions lead no one"),
        ("leads = 'Crew'", "formation = 'close'", "a `formation` but no squad"),
        (
            "leads = 'Crew'",
            "leads = 'Crew', formation = 'screen'",
            "no formation for a squad on foot",
        ),
        ("leads = 'Crew'", "start.squad.out_of_position = 1", "has no squad"),
        (
            "leads = 'Crew'",
            "leads = 'Crew', start.squad.out_of_position = 6",
            "more minions out of",
        ),
    ] {
        let error = Scenario::from_toml(&SQUAD.replace(from, to)).unwrap_err().to_string();
        assert!(error.contains(reason), "{to}: {error}");
    }
}

#[test]
fn of_several_groups_the_first_is_led_and_that_is_said() {
    let scenario = Scenario::from_toml(&SQUAD.replace("size = 5", "size = 5, count = 2")).unwrap();
    assert!(scenario.notes().iter().any(|note| note.ends_with("and only Crew 1")));
}

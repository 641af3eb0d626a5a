//! Paths.

use super::*;
use crate::scenario::{quote_step, split_assignment};

fn changed(text: &str, changes: &[(&str, &str)]) -> Scenario {
    let mut scenario = read(text);
    ok(scenario.set_all(changes.iter().copied()));
    scenario
}

#[test]
fn setting_a_path_is_the_same_as_editing_the_file() {
    let cases = [
        ("range", "Short", with("\"medium\"", "'short'")),
        ("rules.autofire", "cost_3", format!("rules.autofire = 'cost_3'\n{FIGHT}")),
        ("tactics.party", "basic", format!("tactics = {{ party = 'basic' }}\n{FIGHT}")),
        ("troopers.SIZE", "2", with("size = 4", "size = 2")),
        ("Troopers.split", "5+3", with("size = 4\ncount = 2", "split = [5, 3]")),
        ("Troopers.skills.Melee", "1", with("[\"Ranged (Heavy)\"]", "['Melee', 'Ranged (Heavy)']")),
        ("Kessa.Pistol.damage", "+3", with("damage = 7", "damage = '+3'")),
        ("Kessa.weapons.Pistol.crit", "none", with("crit = 3,", "")),
        ("Kessa.Pistol.damaged", "Minor", with("crit = 3,", "crit = 3, damaged = 'minor',")),
        ("Kessa.Knife.Pierce", "3", with("Pierce 2", "Pierce 3")),
        ("Kessa.Knife.qualities.Sunder", "true", with("\"Pierce 2\"", "'Pierce 2', 'Sunder'")),
        ("Kessa.talents.dodge", "2", with("Dodge 1", "Dodge 2")),
        ("Kessa.talents.Dodge", "0", with("\"Dodge 1\"", "")),
        ("Kessa.talents", "Parry 2, Jump Up", with("\"Dodge 1\"", "'Parry 2', 'Jump Up'")),
        ("Kessa.skills.Ranged (Light)", "4", with("= 2 }", "= 4 }")),
        ("\"Lt. Vos\".soak", "6", format!("{FIGHT}soak = 6")),
        ("Lt. Vos.soak", "6", format!("{FIGHT}soak = 6")),
        ("Troopers.weapons.Bola", "true", with("\"Blaster rifle\"", "'Blaster rifle', 'Bola'")),
        ("Troopers.weapons.Blaster rifle", "false", with("\"Blaster rifle\"", "")),
        ("party.stimpacks", "2", with("brawn = 4", "brawn = 4\nstimpacks = 2")),
        (
            "adversaries.Pet",
            "{ from = 'Wampa' }",
            format!("{FIGHT}[[adversaries]]\nname = 'Pet'\nfrom = 'Wampa'"),
        ),
    ];
    for (path, value, text) in cases {
        assert_eq!(changed(FIGHT, &[(path, value)]), read(&text), "{path}={value}");
    }
    assert_eq!(changed(FIGHT, &[("party", "veteran")]).party[3].profile.name, "Medic");
}

#[test]
fn values_are_read_by_path() {
    let scenario = read(FIGHT);
    let values = [
        ("range", "medium"),
        ("tactics", "typical"),
        ("tactics.party", "typical"),
        ("rules.defense_cap", "4"),
        ("environment.ledge", "none"),
        ("fear.upgrades", "none"),
        ("Kessa.Knife.damage", "+1"),
        ("Kessa.Knife.crit", "none"),
        ("Kessa.Knife.Pierce", "2"),
        ("Kessa.Knife.Vicious", "0"),
        ("Kessa.talents.Dodge", "1"),
        ("Kessa.talents.Adversary", "0"),
        ("Kessa.skills.ranged-light", "2"),
        ("Kessa.defence", "0"),
        ("Troopers.skills.Ranged (Heavy)", "1"),
        ("Troopers.wound_threshold", "5"),
        ("Lt. Vos.talents", "[\"Tactical Direction\"]"),
    ];
    for (path, value) in values {
        assert_eq!(ok(scenario.get(path)), value, "{path}");
    }
}

#[test]
fn a_slip_in_a_path_is_refused_with_advice_and_changes_nothing() {
    let slips = [
        ("Trooper.size", "did you mean `Troopers`?"),
        ("Troopers 1.size", "copies change together"),
        ("Troopers.sise", "did you mean `size`?"),
        ("Troopers", "say which value"),
        ("Kessa.Pistl.damage", "did you mean `Pistol`?"),
        ("Kessa.weapons.Bola.damage", "has no weapon"),
        ("Kessa.Pistol.damge", "did you mean `damage`?"),
        ("Kessa.talents.Dodg", "did you mean \"Dodge\"?"),
        ("Kessa.Dodge", "did you mean `talents.Dodge`?"),
        ("Kessa.Knife.qualities.Peirce", "did you mean \"Pierce\"?"),
        ("autofire", "did you mean `rules.autofire`?"),
        ("rules.autofir", "did you mean `autofire`?"),
        ("", "no key"),
    ];
    let mut scenario = read(FIGHT);
    for (path, advice) in slips {
        assert_says(scenario.set_all([("range", "long"), (path, "2")]).unwrap_err(), advice);
        assert!(scenario.get(path).is_err(), "{path}");
    }
    assert_eq!(scenario, read(FIGHT));
}

#[test]
fn a_batch_is_checked_once_at_its_end() {
    assert!(read(FIGHT).set("Lt. Vos.kind", "nemesis").is_err());
    changed(FIGHT, &[("Lt. Vos.kind", "nemesis"), ("Lt. Vos.strain", "12")]);
    let uneven = changed(FIGHT, &[("Troopers.split", "5+3+1"), ("Troopers.size", "2")]);
    assert_eq!((foes(&uneven)[0].size, foes(&uneven)[0].count), (2, 3));
    assert_says(read(FIGHT).set("adversaries.count", "0").unwrap_err(), "no one in `adversaries`");
}

#[test]
fn in_a_day_a_path_names_one_encounter_or_all() {
    let day = bundled("prison-break");
    let day =
        changed(&day, &[("max_rounds", "9"), ("Cells.max_rounds", "4"), ("Gate.Guards.size", "5")]);
    assert_eq!(day.encounters.iter().map(|it| it.max_rounds).collect::<Vec<_>>(), [9, 4, 9]);
    assert_eq!(ok(day.get("Guards.size")), "5");
}

#[test]
fn a_talent_of_ones_own_has_paths_too() {
    let horror = bundled("cave-horror");
    let louder =
        changed(&horror, &[("talents.Shriek.gives.strain", "4"), ("Brood.talents.Shriek", "true")]);
    assert_eq!(louder.talents, read(&horror.replace("strain = 2,", "strain = 4,")).talents);
}

#[test]
fn any_name_can_stand_in_a_path() {
    for name in ["=1+1", "Lt. Vos", "O'Dell", "\"Ace\" A. Rimmer", "range", "???", "Гаррук"] {
        let mut scenario = changed(
            FIGHT,
            &[("Kessa.name", &crate::scenario::write::plain(&name.replace("Vos", "Voss").into()))],
        );
        let assignment = format!("{}.soak = 9", quote_step(&scenario.party[0].profile.name));
        let (path, value) = split_assignment(&assignment).unwrap();
        ok(scenario.set(path, value));
        assert_eq!(scenario.party[0].profile.soak, 9, "{name}");
    }
    assert!(split_assignment("range").is_err() && split_assignment("=3").is_err());
}

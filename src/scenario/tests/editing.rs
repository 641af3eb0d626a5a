//! Changes to the text.

use serde_json::json;

use super::*;
use crate::rules::Side;
use crate::scenario::NoFiles;
use crate::scenario::edit::{self, Revision};
use crate::scenario::{KeyOwner, read_tables};

fn set(text: &str, path: &str, value: &str) -> String {
    ok(edit::set("scenario.toml", text, &[(path, value)], &NoFiles))
}

#[test]
fn a_change_touches_only_its_own_value() {
    let cases = [
        ("range", "LONG", with("\"medium\"", "\"long\"")),
        ("kessa.SOAK", "5", with("soak = 3", "soak = 5")),
        ("Kessa.soak", "3", FIGHT.into()),
        ("Kessa.Pistol.damage", "+2", with("damage = 7", "damage = \"+2\"")),
        ("Kessa.Knife.crit", "2", with("2\"] }", "2\"], crit = 2 }")),
        ("Kessa.Knife.Pierce", "3", with("Pierce 2", "Pierce 3")),
        ("Kessa.talents.Dodge", "0", with("\"Dodge 1\"", "")),
        ("Kessa.talents.Parry", "2", with("\"Dodge 1\"", "\"Dodge 1\", \"Parry 2\"")),
        ("Kessa.skills.Melee", "1", with("= 2 }", "= 2, Melee = 1 }")),
        ("Kessa.weapons.Bola", "true", with("2\"] },\n", "2\"] },\n  \"Bola\",\n")),
        ("Troopers.skills.Melee", "1", with("(Heavy)\"]", "(Heavy)\", \"Melee\"]")),
        (
            "Troopers.Blaster rifle.damage",
            "8",
            with("\"Blaster rifle\"", "{ name = \"Blaster rifle\", damage = 8 }"),
        ),
        (
            "Troopers.split",
            "5+3",
            with("size = 4\ncount = 2\n", "").replace("rifle\"]\n", "rifle\"]\nsplit = [5, 3]\n"),
        ),
        ("Lt. Vos.talents.Adversary", "2", format!("{FIGHT}talents = {{ Adversary = 2 }}\n")),
        ("rules.autofire", "cost_3", format!("{FIGHT}\n[rules]\nautofire = \"cost_3\"\n")),
    ];
    for (path, value, text) in cases {
        assert_eq!(set(FIGHT, path, value), text, "{path}={value}");
    }
}

#[test]
fn a_name_that_stood_for_a_profile_is_kept_as_its_source() {
    let text = "range = 'short'\nparty = 'starting'\n\n[[adversaries]]\nname = 'Wampa'\n";
    assert_eq!(set(text, "Wampa.soak", "9"), format!("{text}from = \"Wampa\"\nsoak = 9\n"));
    assert_eq!(foes(&read(&set(text, "Wampa.name", "Yeti")))[0].profile.wounds, 22);
}

#[test]
fn a_party_from_elsewhere_is_overridden_and_still_followed() {
    let crew =
        "party = [{ name = 'Ana', from = 'Veteran Medic' }, { name = 'Bo', from = 'Wampa' }]";
    let text = "range = 'short'\nparty = 'crew.toml' # ours\nadversaries = ['Rancor']\n";
    let edited =
        ok(edit::set("it.toml", text, &[("Bo.soak", "9")], &files(&[("crew.toml", crew)])));
    assert_says(&edited, "# ours");
    let later = files(&[("crew.toml", &crew.replace("Veteran", "Starting"))]);
    let party = ok(Scenario::load("it.toml", edited.as_bytes(), &later)).party;
    assert_eq!((party[0].profile.soak, party[1].profile.soak), (3, 9));
}

#[test]
fn entries_come_and_go() {
    let added = add(FIGHT, Side::Party, 0, "Starting Medic");
    assert_eq!(read(&added).party.last().unwrap().profile.name, "Starting Medic");
    assert_eq!(remove(&added, KeyOwner::Party(read(FIGHT).party.len())), FIGHT);

    let stock = remove(&bundled("rancor-pit"), KeyOwner::Party(2));
    let names: Vec<String> = read(&stock).party.into_iter().map(|it| it.profile.name).collect();
    assert_eq!(names, ["Smuggler", "Soldier", "Medic"]);

    let day = add(&bundled("prison-break"), Side::Adversaries, 1, "Wampa");
    assert_eq!(
        read(&day).encounters.iter().map(|it| it.adversaries.len()).collect::<Vec<_>>(),
        [1, 3, 2]
    );
    assert_eq!(remove(&day, KeyOwner::Adversary(1, 2)), bundled("prison-break"));
    assert_eq!(read(&set(&bundled("docking-bay"), "party", "veteran")).party[0].profile.wounds, 16);
}

fn add(text: &str, side: Side, encounter: usize, from: &str) -> String {
    let mut revision = ok(Revision::of("it.toml", text));
    ok(revision.add(ok(read_tables("it.toml", &json!({ "party": [from] }))), side, encounter));
    ok(revision.finish())
}

fn remove(text: &str, owner: KeyOwner) -> String {
    let mut revision = ok(Revision::of("it.toml", text));
    ok(revision.remove(owner));
    ok(revision.finish())
}

#[test]
fn a_new_party_takes_over_what_was_set_for_the_whole_side() {
    let swapped = read(&set(&bundled("freighter-escape"), "party", "veteran"));
    assert!(swapped.party.iter().all(|it| it.aboard.as_deref() == Some("Freighter")));
    assert_eq!(swapped.party[0].profile.name, "Smuggler");
}

#[test]
fn a_scenario_can_be_built_up_from_nothing() {
    let text = set("", "range", "short");
    let text = add(&text, Side::Adversaries, 0, "Wampa");
    let text = set(&set(&text, "Wampa.kind", "nemesis"), "party", "seasoned");
    assert_says(Scenario::from_toml(&text).unwrap_err(), "missing `strain`");
    assert_eq!(read(&set(&text, "Wampa.strain", "12")).party.len(), 4);
    assert_says(
        edit::set("it.toml", &text, &[("Wampa.soak", "x")], &NoFiles).unwrap_err(),
        "whole number",
    );
}

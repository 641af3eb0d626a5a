//! Faults that other importers have had. tests/import.rs follows some of them on to the dice.

use super::foundry::actor;
use super::oggdude::with_mods;
use super::*;
use crate::rules::{Kind, Quality};

#[test]
fn merged_qualities_keep_their_ranks() {
    let rating = |key, mods, quality| with_mods(key, mods).profile().weapons[0].rating(quality);
    assert_eq!(rating("VIBKN", &[("PIERCE", 2)], Quality::Pierce), 4);
    assert_eq!(rating("BLASTPIS", &[("PIERCE", 1), ("PIERCE", 1)], Quality::Pierce), 2);
    assert_eq!(rating("BLASTPIS", &[("ACCURATE", 1)], Quality::Accurate), 1);
}

#[test]
fn listed_soak_is_not_replaced_by_one_from_brawn() {
    for soak in [5, 2] {
        let site = rival(&format!(r#""derived": {{"soak": {soak}, "wounds": 9}}"#));
        let foundry = actor(
            "rival",
            &format!(r#""soak": {{"value": {soak}}}, "wounds": {{"max": 9}}"#),
            "",
            "",
        );
        assert_eq!([site, foundry].map(|text| only(&[&text]).profile().soak), [soak; 2]);
    }
}

#[test]
fn armour_and_threshold_talents_are_not_added_again() {
    let items = r#"{"name": "Vest", "type": "armour", "data": {"soak": {"value": 1}, "defence": {"value": 1}, "equippable": {"equipped": true}}},
        {"name": "Grit", "type": "talent", "data": {"attributes": {"a": {"modtype": "Stat", "mod": "Strain", "value": 1}}}}"#;
    let stats = r#""soak": {"value": 4}, "wounds": {"max": 9}, "strain": {"max": 14}, "defence": {"melee": 1, "ranged": 1}"#;
    let own = r#""attributes": {"Strain": {"modtype": "Stat", "mod": "Strain", "value": 13}},"#;
    assert_eq!(only(&[&actor("nemesis", stats, own, items)]).figures(), [4, 9, 14, 1, 1]);
    let site = rival(r#""gear": ["Vest (+1 soak)"], "talents": ["Toughened 2", "Enduring 1"]"#);
    assert_eq!(only(&[&site]).figures(), [3, 10, 0, 0, 0]);
}

#[test]
fn a_rival_saved_as_a_character_is_a_rival() {
    let adversary = r#"{"name": "Adversary", "type": "talent", "data": {"ranks": {"ranked": true, "current": 2}}}"#;
    let it = only(&[&actor(
        "character",
        r#""soak": {"value": 3}, "wounds": {"max": 9}"#,
        "",
        adversary,
    )]);
    assert_eq!((it.profile().kind, &*it.talents()), (Kind::Rival, "Adversary 2"));
}

#[test]
fn defence_loses_what_a_weapon_adds_unless_armour_accounts_for_it() {
    let cases = [
        ("[1, 0]", "Vibrosword", "", [0, 0]),
        ("[0, 0]", "Vibrosword", "", [0, 0]),
        ("[1, 1]", "Vibrosword", "Plate (+2 soak, +1 defence)", [1, 1]),
        ("[2, 1]", "Vibrosword", "Plate (+2 soak, +1 defence)", [1, 1]),
        ("[1, 1]", "Vibrosword", "Armoured clothing", [1, 1]),
        ("[2, 2]", "Riot shield", "Vest (+1 soak)", [0, 0]),
    ];
    for (printed, weapon, gear, kept) in cases {
        let derived = format!(r#""derived": {{"soak": 3, "wounds": 9, "defence": {printed}}}"#);
        let it =
            only(&[&rival(&format!(r#"{derived}, "weapons": ["{weapon}"], "gear": "{gear}""#))]);
        assert_eq!(it.figures()[3..], kept, "{printed} {gear}");
        let said =
            it.notes.iter().any(|note| note.to_string().starts_with("corrected: melee defence"));
        assert_eq!(said, printed != format!("{kept:?}"));
    }
}

#[test]
fn damage_loses_a_talent_that_it_plainly_holds() {
    let damage = |name: &str, printed: u8| {
        let weapon = format!(
            r#"{{"name": "{name}", "skill": "Melee", "damage": {printed}, "critical": 2, "range": "Engaged"}}"#
        );
        let it =
            only(&[&rival(&format!(r#""talents": ["Feral Strength 2"], "weapons": [{weapon}]"#))]);
        it.profile().weapons[0].damage.base(3)
    };
    // A vibro-ax is Brawn + 3.
    assert_eq!(
        [damage("Old vibro-ax", 8), damage("Old vibro-ax", 6), damage("Old vibro-ax", 7)],
        [6, 6, 7]
    );
    assert_eq!([damage("Bone blade", 8), damage("Modified vibro-ax", 8)], [8, 8]);
}

//! The files in `cases`, each made from a program's source to show one way of going wrong.
//! Their right values are model-labelled.

use super::*;
use crate::model::{Damage, ItemDamage};

macro_rules! cases {
    ($($name:literal)*) => { [$(($name, include_str!(concat!("cases/", $name)))),*] };
}

pub const CASES: [(&str, &str); 30] = cases![
    "fvtt-ammo.json" "fvtt-armour-no-effect.json" "fvtt-crystal-with-mod.json" "fvtt-deadly.json"
    "fvtt-equal-damage-flat.json" "fvtt-equal-damage-mod.json" "fvtt-minion-fixed-rank.json"
    "fvtt-mod-boost.json" "fvtt-old-armour-attachment.json" "fvtt-quantity-zero.json"
    "fvtt-renamed-talents.json" "fvtt-swa-feral.json" "fvtt-talent-defence-with-defensive.json"
    "fvtt-transfer-false.json" "fvtt-tree-unranked.json" "fvtt-v13-effects-control.json"
    "fvtt-v14-effects.json" "fvtt-vehicle-damage-crew.json" "fvtt-vehicle-effects.json"
    "fvtt-weapon-own-boost.json" "fvtt-weapon-status.json" "hyp-species-option.json"
    "ogg-bayonet.xml" "ogg-bo-rifle.xml" "ogg-built-in.xml" "ogg-cortosis.xml" "ogg-launcher.xml"
    "ogg-shoto-hilt.xml" "ogg-sling.xml" "swa-feral-control.json"
];

pub fn text(name: &str) -> &'static str {
    CASES.iter().find(|(file, _)| file.split('.').next() == Some(name)).expect(name).1
}

/// A case of which everything is played.
#[track_caller]
fn case(name: &str) -> Reading {
    let it = with_tables(text(name));
    assert_eq!(it.unmodelled(), [""; 0], "{:#?}", it.notes);
    it
}

#[test]
fn effects_are_read_in_the_shapes_of_13_and_14() {
    for it in ["fvtt-v13-effects-control", "fvtt-v14-effects"].map(case) {
        assert_eq!((it.profile().characteristics[1], it.figures()), (3, [4, 14, 12, 1, 1]));
        assert_eq!(it.skills(), "Ranged (Light) 3");
        assert!(!it.warns(), "{:#?}", it.notes);
    }
}

#[test]
fn a_count_below_zero_lowers_a_rating() {
    let rifle = "Heavy blaster rifle: Ranged (Heavy) 10/3 long [Auto-fire, Cumbersome 2]";
    assert_eq!(case("ogg-sling").weapons(), [rifle]);
}

#[test]
fn base_mods_are_taken_from_a_description() {
    let hilt = "Hilt: Lightsaber 7/2 engaged [Breach 1, Sunder]";
    assert_eq!(case("fvtt-crystal-with-mod").weapons(), [hilt]);
}

#[test]
fn printed_damage_loses_feral_strength() {
    for it in ["fvtt-swa-feral", "swa-feral-control"].map(case) {
        assert_eq!(it.profile().weapons[0].damage, Damage::Final(7));
    }
}

#[test]
fn cortosis_on_armour_is_a_talent() {
    assert_eq!(case("ogg-cortosis").talents(), "Cortosis Armor");
}

#[test]
fn a_hilt_changes_its_crystals_damage() {
    let it = case("ogg-shoto-hilt");
    let damage: Vec<_> = it.profile().weapons.iter().map(|weapon| weapon.damage).collect();
    assert_eq!(damage, [5, 7, 5].map(Damage::Final));
}

#[test]
fn a_launchers_ammunition_is_not_its_hosts() {
    let it = with_tables(text("ogg-launcher"));
    let rifle = "Blaster rifle: Ranged (Heavy) 9/3 long [Stun Setting, Cumbersome 2]";
    assert_eq!((it.weapons(), it.unmodelled()), (vec![rifle.into()], vec!["Lobber".into()]));
    it.says("a weapon of its own, with Limited Ammo 1,");
}

#[test]
fn armour_weapons_and_attachments_bring_their_own_weapons() {
    assert_eq!(
        case("ogg-built-in").weapons(),
        [
            "Torpedo tube: Ranged (Heavy) 8/2 long [Limited Ammo 2]",
            "Dart rifle: Ranged (Heavy) 9/3 short []"
        ]
    );
    assert_eq!(case("ogg-bayonet").weapons()[1..], ["Spike: Melee 3/2 engaged [Pierce 2]"]);
    assert_eq!(case("ogg-bo-rifle").weapons()[1..], ["Staff: Melee 5/4 engaged [Stun 5]"]);
}

#[test]
fn a_weapon_keeps_its_state() {
    use ItemDamage::*;
    let states: Vec<_> =
        case("fvtt-weapon-status").profile().weapons.iter().map(|it| it.damaged).collect();
    assert_eq!(states, [Minor, Moderate, Major].map(Some));
    assert_eq!(case("fvtt-ammo").weapons(), ["Launcher: Gunnery 20/2 extreme [Limited Ammo 2]"]);
    assert_eq!(case("fvtt-quantity-zero").profile().weapons, []);
}

#[test]
fn a_boost_die_on_a_weapon_or_its_mod_is_accurate() {
    for it in ["fvtt-weapon-own-boost", "fvtt-mod-boost"].map(case) {
        assert_eq!(it.weapons(), ["Pistol: Ranged (Light) 6/3 medium [Accurate 1]"]);
    }
}

#[test]
fn effects_change_a_vehicle() {
    let it = case("fvtt-vehicle-effects");
    assert_eq!(
        (it.vehicle().armor, it.vehicle().handling, it.vehicle().defense),
        (4, 0, [2, 1, 0, 0])
    );
}

#[test]
fn a_vehicles_damage_and_crew_are_noted() {
    let it = case("fvtt-vehicle-damage-crew");
    for note in ["15 hull trauma", "critical hit, Engine Damaged", "its crew (Test)"] {
        it.says(note);
    }
    assert_eq!(it.vehicle().speed, 3);
}

#[test]
fn worn_armour_counts_with_its_attachments_and_without_effects() {
    assert_eq!(case("fvtt-old-armour-attachment").figures(), [5, 12, 12, 1, 1]);
    assert_eq!(case("fvtt-armour-no-effect").figures(), [4, 12, 12, 1, 1]);
}

#[test]
fn ranks_survive_a_new_name_and_a_lost_flag() {
    assert_eq!(case("fvtt-tree-unranked").talents(), "Dodge 2");
    assert!(case("fvtt-renamed-talents").talents().starts_with("Parry 2, Dedication"));
}

#[test]
fn a_minions_fixed_rank_is_named() {
    let it = with_tables(text("fvtt-minion-fixed-rank"));
    assert_eq!((it.skills(), it.unmodelled()), ("Melee 1".into(), vec!["Ranged (Light) 2".into()]));
}

#[test]
fn a_players_modifier_adds_to_damage_of_the_same_size() {
    let sword = case("fvtt-equal-damage-mod");
    assert_eq!(sword.profile().weapons[0].damage, Damage::PlusBrawn(2));
    sword.says("guessed: Sword");
    assert_eq!(case("fvtt-equal-damage-flat").profile().weapons[0].damage, Damage::Final(4));
}

#[test]
fn deadly_accuracy_says_which_skill_it_takes() {
    let it = case("fvtt-deadly");
    it.says("\"Deadly Accuracy\" leaves a choice open, so it is played as \"Deadly Accuracy (");
    assert!(it.warns());
}

#[test]
fn a_species_option_gives_a_rank() {
    assert_eq!(case("hyp-species-option").skills(), "Ranged (Light) 2");
}

#[test]
fn a_talents_defence_is_not_taken_for_a_weapons() {
    let it = case("fvtt-talent-defence-with-defensive");
    assert_eq!(it.figures()[3..], [1, 0]);
    assert!(it.notes.iter().all(|note| !note.text.contains("Defensive")), "{:#?}", it.notes);
}

#[test]
fn an_effect_that_does_not_transfer_stays_on_its_item() {
    assert_eq!(case("fvtt-transfer-false").profile().soak, 2);
}

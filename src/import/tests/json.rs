//! sw-adversaries, GenesysRef and Hyperdrive.

use super::*;
use crate::model::Arc;
use crate::rules::{Characteristic, Kind};

#[test]
fn a_minion_takes_standard_weapons_by_name_and_supplies_from_its_gear() {
    let guard = &records(&[ADVERSARIES])[0];
    assert_eq!(guard.profile().kind, Kind::Minion);
    assert_eq!(guard.profile().characteristics, [3, 2, 1, 2, 2, 0]);
    assert_eq!((guard.figures(), guard.profile().stimpacks), ([4, 5, 0, 0, 0], 3));
    assert_eq!(guard.skills(), "Melee 1, Ranged (Heavy) 1");
    assert_eq!(
        guard.weapons(),
        [
            "Blaster rifle: Ranged (Heavy) 9/3 long [Stun Setting]",
            "Frag grenade: Ranged (Light) 8/4 short x2 [Blast 6, Limited Ammo 1]",
        ]
    );
    assert_eq!(guard.unmodelled(), ["Rock cutter"]);
    guard.says("corrected: \"Ranged: Hleavy\"");
    guard.says("dropped: \"Juggling\"");
    guard.says("whistle");
}

#[test]
fn an_export_with_numbers_as_text_is_respelt() {
    let ash = &records(&[ADVERSARIES])[1];
    assert_eq!((ash.name(), ash.figures()), ("Sister \"Ash\"", [3, 15, 14, 1, 2]));
    assert_eq!(ash.skills(), "Lightsaber 3, Negotiation 1");
    assert_eq!(
        ash.talents().replace('’', "'"),
        "Adversary 2, Parry (Improved) 3, Nobody's Fool 1, Force Power: Move, Silhouette 0, Terrifying 3"
    );
    assert_eq!(ash.profile().weapons[0].characteristic, Some(Characteristic::Willpower));
    assert_eq!(
        ash.weapons()[1..],
        ["Claws: Brawl 2/0 engaged [Pierce 1, Inaccurate 2]", "Lightning: Discipline 4/4 short []"]
    );
    assert_eq!(ash.unmodelled(), ["Lightning's special rule", "Upgrades to Move"]);
}

#[test]
fn a_vehicle_does_not_mount_a_personal_weapon_at_ten_times_its_power() {
    let barge = &records(&[ADVERSARIES])[2];
    let it = barge.vehicle();
    assert_eq!((it.handling, it.defense, it.planetary), (-2, [1, 2, 0, 0], true));
    assert_eq!(barge.weapons(), ["Port and starboard ion guns: Gunnery 5/4 engaged x2 [Ion]"]);
    assert_eq!(it.weapons[0].arcs, [Arc::Fore, Arc::Aft]);
    assert_eq!(it.unresolved, ["Light repeating blaster"]);
}

#[test]
fn a_table_resolves_and_overrides_wherever_it_stands() {
    let table = r#"[
        {"name": "Rock cutter", "skill": "Melee", "plus-damage": 4, "critical": 2, "range": "Engaged"},
        {"name": "Blaster rifle", "skill": "Ranged: Heavy", "damage": 8, "critical": 3, "range": "Long"}]"#;
    for files in [[ADVERSARIES, table], [table, ADVERSARIES]] {
        let weapons = records(&files)[0].weapons();
        assert_eq!(weapons[0], "Blaster rifle: Ranged (Heavy) 8/3 long []");
        assert_eq!(weapons[2], "Rock cutter: Melee 7/2 engaged []");
    }
    assert_eq!(import(&[table]).tables, ["file0"]);
}

#[test]
fn a_missing_kind_or_strain_is_guessed_aloud() {
    let blank = only(&[&rival(r#""type": """#)]);
    assert_eq!(blank.profile().kind, Kind::Rival);
    blank.says("guessed: its kind");
    let nemesis = only(&[&rival(r#""type": "Nemesis""#)]);
    assert_eq!(nemesis.profile().strain, Some(12));
    nemesis.says("guessed: it has no strain");
}

#[test]
fn a_talent_is_corrected_by_one_slip_and_keeps_its_rank() {
    let it = only(&[&rival(
        r#""talents": ["Lehtal Blows 2", "Lethal Blow", "Adversary3", "Dodge (2)", "Swoop Attack"]"#,
    )]);
    assert_eq!(it.talents(), "Lethal Blows 2, Lethal Blow, Adversary 3, Dodge 2, Swoop Attack");
}

#[test]
fn genesysref_gives_adversaries_and_vehicles() {
    let [knight, punt] = &records(&[GENESYS])[..] else { panic!("two records") };
    assert_eq!((knight.figures(), &*knight.skills()), ([6, 14, 0, 1, 2], "Melee (Heavy) 2"));
    assert_eq!(knight.weapons(), ["Maul: Melee (Heavy) 8/4 engaged [Vicious 3, Disorient 2]"]);
    assert_eq!(knight.unmodelled(), ["Marsh Light"]);
    assert_eq!(punt.weapons(), ["Bolt thrower: Gunnery 2/3 long [Pierce 2]"]);
    assert_eq!(punt.unmodelled(), ["Genesys vehicle rules"]);
}

#[test]
fn hyperdrive_adds_free_ranks_and_leaves_out_talents_not_bought() {
    let it = only(&[HYPERDRIVE]);
    assert_eq!((it.name(), it.figures()), ("file0", [4, 15, 12, 0, 1]));
    assert_eq!((&*it.skills(), &*it.talents()), ("Brawl 3, Cool 1", "Side Step 2"));
    assert_eq!(
        it.weapons(),
        ["Zapper: Ranged (Light) 5/4 short [Stun Damage]", "Club: Melee 5/5 engaged [Disorient 2]"]
    );
}

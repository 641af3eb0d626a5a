//! A weapon's ammunition and quantity, and totals that a file stores beside their parts.

use super::*;

#[test]
fn a_weapon_of_which_there_are_none_is_left_out() {
    let oggdude = oggdude_pc(
        "<Weapons><CharWeapon><ItemKey>AB75BO</ItemKey><Count>0</Count></CharWeapon></Weapons>",
    );
    let hyperdrive = hyperdrive_pc(
        json!({"Weapons": [{"Name": "Bomb", "SkillKey": "RANGLT", "Damage": 8, "Range": "Short", "Quantity": 0}]}),
    );
    for it in [oggdude, hyperdrive].map(|text| with_tables(&text)) {
        assert_eq!(it.profile().weapons, []);
        it.says("its quantity is 0");
    }
}

#[test]
fn counted_shots_are_limited_ammo() {
    let counted = |on: bool, shots: u8, holds: u8| {
        let limited = json!([{"name": "Limited Ammo Quality", "system": {"rank": holds}}]);
        let mut weapon =
            pistol(json!({"ammo": {"value": shots, "max": 9}, "itemmodifier": limited}));
        weapon["flags"] = json!({"starwarsffg": {"config": {"enableAmmo": on}}});
        carrying(json!([weapon]))
            .weapons()
            .concat()
            .replace("Pistol: Ranged (Light) 6/3 medium ", "")
    };
    assert_eq!(counted(true, 2, 6), "[Limited Ammo 2]");
    assert_eq!(counted(true, 3, 1), "x3 [Limited Ammo 1]");
    assert_eq!(counted(true, 0, 6), "");
    assert_eq!(counted(false, 0, 6), "[Limited Ammo 6]");
}

#[test]
fn a_state_that_is_not_known_is_named() {
    let status = |status: &str| carrying(json!([pistol(json!({"status": status}))]));
    assert!(!status("None").warns());
    assert_eq!(status("Jammed").unmodelled(), ["Field items.status"]);
}

#[test]
fn a_stored_total_is_compared_with_ours() {
    let shown = |adjusted: u8| {
        carrying(json!([pistol(json!({"damage": {"value": 6, "adjusted": adjusted}}))]))
    };
    assert!(!shown(0).warns() && !shown(6).warns());
    shown(8).says("Pistol: damage is 6, worked out from its parts; the file stores 8");
    assert!(!only(&[&hyperdrive_pc(json!({}))]).warns());
    only(&[&hyperdrive_pc(json!({"Armor": [{"Name": "Coat", "Soak": 1}]}))])
        .says("saved 2; Brawn, armour and talents make 3");
    assert!(!only(&[&oggdude_pc("")]).warns());
    only(&[&oggdude_pc("").replace("<SoakValue><StartingRanks>2", "<SoakValue><StartingRanks>1")])
        .says("1 for Brawn, which is 2");
}

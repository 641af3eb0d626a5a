//! The same attachments as OggDude, Hyperdrive and Foundry each write them.

use super::*;
use crate::model::Arc;

/// An OggDude item with attachments, each a key and what else its element holds.
fn fitted(element: &str, key: &str, attachments: &[(&str, &str)]) -> String {
    let one = |(key, more): &(&str, &str)| {
        format!("<CharItemAttachment><AttachKey>{key}</AttachKey>{more}</CharItemAttachment>")
    };
    format!(
        "<{element}><ItemKey>{key}</ItemKey><Equipped>true</Equipped><PurchasedAttachments>{}\
         </PurchasedAttachments></{element}>",
        attachments.iter().map(one).collect::<String>()
    )
}

fn oggdude_weapon(key: &str, attachments: &[(&str, &str)]) -> Reading {
    with_tables(&oggdude_pc(&format!(
        "<Weapons>{}</Weapons>",
        fitted("CharWeapon", key, attachments)
    )))
}

/// An installed mod of Foundry's.
fn installed(name: &str, key: &str, rank: i32) -> Value {
    json!({"name": name, "flags": {"starwarsffg": {"ffgimportid": key}}, "system": {"rank": rank, "active": true}})
}

/// A Foundry attachment whose base mods are these lines of its description.
fn attachment(name: &str, base: &[&str], mods: Value) -> Value {
    let lines: String = base.iter().map(|line| format!("<div>{line}</div>")).collect();
    let description = format!("<p>Shiny.</p><h3>Base Mods</h3>{lines}");
    json!({"name": name, "system": {"description": description, "itemmodifier": mods}})
}

/// The same pistol as [`pistol`], as Hyperdrive saves it.
fn hyperdrive_pistol(more: Value) -> String {
    let pistol = json!({"Name": "Pistol", "Key": "BLASTPIS", "inventoryID": "P1", "SkillKey": "RANGLT",
        "Damage": 6, "Crit": 3, "Range": "Medium"});
    hyperdrive_pc(json!({"Weapons": [merged(pistol, more)]}))
}

/// The pistol in all three programs, with one attachment that has `mods` for its base mods.
fn in_each(mods: &[(&str, &str, i32)]) -> [Reading; 3] {
    let xml: String = mods
        .iter()
        .map(|(key, _, n)| format!("<Mod><Key>{key}</Key><Count>{n}</Count></Mod>"))
        .collect();
    let oggdude = oggdude_pc(&format!(
        "<Weapons><CharWeapon><CustomWeap><Name>Pistol</Name><SkillKey>RANGLT</SkillKey><Damage>6</Damage>\
         <Crit>3</Crit><RangeValue>wrMedium</RangeValue><Qualities><Quality><Key>CUMBERSOME</Key><Count>3</Count>\
         </Quality></Qualities></CustomWeap><PurchasedAttachments><CharItemAttachment><AttachKey>Part</AttachKey>\
         <AllMods>{xml}</AllMods></CharItemAttachment></PurchasedAttachments></CharWeapon></Weapons>"
    ));
    let base: Vec<_> = mods.iter().map(|(key, _, n)| json!({"Key": key, "Count": n})).collect();
    let hyperdrive = hyperdrive_pistol(json!({"Qualities": [{"Key": "CUMBERSOME", "Count": 3}],
        "Attachments": [{"Name": "Part", "BaseMods": base}]}));
    let mods: Vec<_> = mods.iter().map(|&(key, name, n)| installed(name, key, n)).collect();
    let foundry =
        carrying(json!([pistol(json!({"itemmodifier": [installed("Cumbersome Quality", "", 3)],
        "itemattachment": [attachment("Part", &[], mods.into())]}))]));
    [only(&[&oggdude]), only(&[&hyperdrive]), foundry]
}

#[test]
fn a_mod_does_the_same_to_a_weapon_in_every_program() {
    let cases: [(&[_], &str); 8] = [
        (&[("CUMBERSOME", "Cumbersome Quality", -2)], "6/3 medium [Cumbersome 1]"),
        (&[("CUMBERSOME", "Cumbersome Quality", -3)], "6/3 medium []"),
        (&[("PIERCE", "Pierce Quality", -1)], "6/3 medium [Cumbersome 3]"),
        (&[("SUBQUALCUMBERSOME", "", 1), ("ENCSUB", "", 2)], "6/3 medium [Cumbersome 2]"),
        (
            &[("BOOSTADD", "", 2), ("SETBACKADD", "", 1)],
            "6/3 medium [Cumbersome 3, Accurate 2, Inaccurate 1]",
        ),
        (&[("DAMADD", "", -1), ("CRITSUB", "", 5)], "5/1 medium [Cumbersome 3]"),
        (&[("DAMADD", "", 1), ("DAMSET", "", 9)], "10/3 medium [Cumbersome 3]"),
        (
            &[("RANGEREDMED", "", 1), ("RANGEADD", "", 2), ("REMQUALCUMBERSOME", "", 0)],
            "6/3 medium []",
        ),
    ];
    for (mods, result) in cases {
        for it in in_each(mods) {
            assert_eq!(it.weapons(), [format!("Pistol: Ranged (Light) {result}")], "{}", it.format);
            assert_eq!(it.unmodelled(), [""; 0]);
        }
    }
}

#[test]
fn a_talent_is_granted_and_a_die_that_is_not_played_is_named() {
    for it in in_each(&[("POINTBL", "", 2), ("SETBACKSUB", "", 1)]) {
        assert_eq!((it.talents(), it.unmodelled()), ("Point Blank 2".into(), vec!["Part".into()]));
        it.says("removed Setback 1 is not played");
    }
}

#[test]
fn installed_mods_add_to_a_tables_base_mods() {
    let bought = "<PurchasedMods><Mod><Key>DAMADD</Key><Count>2</Count></Mod></PurchasedMods>";
    let blade = "Short blade: Lightsaber 5/2 engaged [Breach 1]";
    assert_eq!(oggdude_weapon("SHORTBLADE", &[]).weapons(), [blade]);
    // The crystal's 6, less 1 for the blade, and its Breach in place of the old.
    let blade = "Short blade: Lightsaber 7/2 engaged [Breach 1, Sunder]";
    assert_eq!(oggdude_weapon("SHORTBLADE", &[("ILUM", bought)]).weapons(), [blade]);
    let rifle = "Blaster rifle: Ranged (Heavy) 9/3 medium [Stun Setting, Blast 5]";
    assert_eq!(oggdude_weapon("BLASTRIF", &[("SPLITTER", "")]).weapons(), [rifle]);
}

#[test]
fn foundrys_hilt_and_crystal_are_read_as_its_importer_writes_them() {
    let base = [
        "Base Damage Mod - Changes it. Count 6",
        "Base Critical Rating Mod - Changes it. Count 2",
        "Breach Quality - <p>Ignores soak, 10 for each of 1</p> ",
        "Increases Encumbrance Mod - Heavier. ",
    ];
    let hilt = |damage: u8, attachments: Value| {
        carrying(json!([pistol(
            json!({"skill": {"value": "Lightsaber"}, "damage": {"value": damage},
            "range": {"value": "Engaged"}, "itemmodifier": [installed("Reduced Damage Mod", "DAMSUB", 1)],
            "itemattachment": attachments})
        )]))
    };
    let crystal = attachment("Crystal", &base, json!([]));
    let it = hilt(0, json!([crystal]));
    assert_eq!(
        (it.weapons(), it.unmodelled()),
        (vec!["Pistol: Lightsaber 5/2 engaged [Breach 1]".into()], vec![])
    );
    assert_eq!(hilt(5, json!([])).weapons(), ["Pistol: Lightsaber 5/3 engaged []"]);
    assert_eq!(hilt(0, json!([])).unmodelled(), ["Pistol"]);
}

#[test]
fn an_attachment_that_is_only_described_is_named_though_a_mod_is_installed() {
    let mods = json!([installed("Additional Damage Mod", "DAMADD", 1)]);
    let barrel =
        json!({"name": "Barrel", "system": {"description": "Kicks harder.", "itemmodifier": mods}});
    let it = carrying(json!([pistol(json!({"itemattachment": [barrel]}))]));
    assert_eq!(
        (it.weapons(), it.unmodelled()),
        (vec!["Pistol: Ranged (Light) 7/3 medium []".into()], vec!["Barrel".into()])
    );
}

#[test]
fn a_bayonets_mod_goes_to_the_bayonet() {
    let bought = "<PurchasedMods><Mod><Key>DAMADD</Key><Count>1</Count></Mod></PurchasedMods>";
    let hyperdrive = hyperdrive_pistol(json!({
        "Attachments": [{"Key": "VIBBAY", "Name": "Spike mount",
            "AddedMods": [{"Key": "DAMADD", "Count": 2, "WeaponModifierIndex": 0}],
            "WeaponModifiers": [{"UnarmedName": "Spike", "SkillKey": "MELEE", "DamageAdd": 1, "Crit": 2,
                "Range": "Engaged", "Qualities": {"Key": "PIERCE", "Count": 2}}]}],
        "ModStates": {"P1-VIBBAY-DAMADD": {"installed": [true, true], "failed": [false, true]}}}));
    let mut bayonet =
        attachment("Bayonet", &[], json!([installed("Additional Damage Mod", "DAMADD", 1)]));
    bayonet["flags"] = json!({"starwarsffg": {"ffgimportid": "VIBBAY"}});
    let foundry =
        foundry_pc("2.0.3", json!([pistol(json!({"itemattachment": [bayonet]}))]), json!([]))
            .to_string();
    for it in [
        oggdude_weapon("BLASTPIS", &[("VIBBAY", bought)]),
        only(&[&hyperdrive]),
        with_tables(&foundry),
    ] {
        assert!(it.weapons()[0].contains(" 6/3 "), "{:?}", it.weapons());
        assert_eq!(it.weapons()[1..], ["Spike: Melee 4/2 engaged [Pierce 2]"]);
    }
    // Foundry does not keep the bayonet's numbers.
    let alone = only(&[&foundry]);
    assert_eq!(
        (alone.weapons(), alone.unmodelled()),
        (vec!["Pistol: Ranged (Light) 6/3 medium []".into()], vec!["Bayonet".into()])
    );
}

#[test]
fn hyperdrive_counts_once_what_it_has_copied_from_an_attachment() {
    let attachments = json!([{"Name": "Barrel", "BaseMods": [{"Key": "PIERCE", "Count": 1}, {"Key": "DAMADD", "Count": 1}]}]);
    let saved = |damage: u8| {
        only(&[&hyperdrive_pistol(json!({"Damage": damage, "Attachments": attachments,
            "Qualities": [{"Key": "PIERCE", "Count": 1, "FromAttachment": true}]}))])
    };
    for it in [6, 7].map(saved) {
        assert_eq!(it.weapons(), ["Pistol: Ranged (Light) 7/3 medium [Pierce 1]"]);
    }
    saved(9)
        .says("keeps its saved damage 9, crit 3 and range medium; its attachments give damage 7");
}

#[test]
fn armour_grants_talents_while_it_is_worn() {
    let oggdude = oggdude_pc(&format!(
        "<Armor>{}</Armor>",
        fitted("CharArmor", "LAM", &[("CW", ""), ("PLATES", "")])
    ));
    let hyperdrive = hyperdrive_pc(
        json!({"Soak": 5, "Armor": [{"Name": "Shell", "Soak": 3, "Equipped": true,
        "Attachments": [{"Name": "Weave", "BaseMods": [{"Key": "CORTOSIS"}, {"Key": "SOAKADD"}, {"Key": "DURA", "Count": 2}]}]}]}),
    );
    let weave = attachment(
        "Weave",
        &["Cortosis Quality - Tough.", "Increase Soak Mod - More."],
        json!([installed("Innate Talent (Durable) Mod", "", 2)]),
    );
    let suit = json!({"name": "Shell", "type": "armour", "system": {"soak": {"value": 2},
        "equippable": {"equipped": true}, "itemattachment": [weave]}});
    let foundry = foundry_pc("2.0.3", json!([suit]), json!([])).to_string();
    for (text, soak) in [(&oggdude, 2), (&hyperdrive, 5), (&foundry, 5)] {
        let it = with_tables(text);
        assert_eq!((&*it.talents(), it.profile().soak), ("Cortosis Armor, Durable 2", soak));
        assert_eq!(
            with_tables(
                &text.replace(">true<", ">false<").replace("ipped\":true", "ipped\":false")
            )
            .talents(),
            ""
        );
    }
    with_tables(&oggdude)
        .says("with soak 0 and defence 0/0 from items, though Shell gives soak 3 and defence 1/1");
    assert_eq!(only(&[&oggdude]).profile().unresolved, ["CW", "PLATES"]);
}

#[test]
fn an_adversary_without_totals_gains_its_armours_mods() {
    let sheet = oggdude_pc(&format!(
        "<Type>Rival</Type><Armor>{}</Armor>",
        fitted("CharArmor", "LAM", &[("PLATES", "")])
    ));
    let sheet = sheet
        .replace("Character>", "Adversary>")
        .replace("<SoakValue><StartingRanks>2</StartingRanks></SoakValue>", "");
    let figures = with_tables(&sheet).figures();
    assert_eq!((figures[0], &figures[3..]), (5, &[1, 1][..]));
}

#[test]
fn dice_on_a_skill_are_played_named_or_let_be() {
    let gear = |modifier: Value| {
        let mut save: Value = serde_json::from_str(&hyperdrive_pistol(json!({}))).unwrap();
        save["Gear"] = json!([{"Name": "Visor", "BaseMods": modifier}]);
        only(&[&save.to_string()])
    };
    let boost = |skill: &str| json!({"DieModifiers": [{"SkillKey": skill, "BoostCount": 1}]});
    assert_eq!(gear(boost("RANGLT")).weapons(), ["Pistol: Ranged (Light) 6/3 medium [Accurate 1]"]);
    assert_eq!(
        gear(merged(boost("RANGLT"), json!({"MiscDesc": "At night."}))).unmodelled(),
        ["Visor's special rule"]
    );
    assert_eq!(gear(boost("VIGIL")).unmodelled(), ["Visor's special rule"]);
    assert!(!gear(boost("CHARM")).warns());
}

#[test]
fn attachments_change_a_vehicle() {
    let bought = "<PurchasedMods><Mod><Key>DEFZONEADD</Key><Count>2</Count><DefZone>Aft</DefZone></Mod>\
                  <Mod><Key>SSTRAINSUB2</Key></Mod></PurchasedMods>";
    let owned = fitted("CharVehicle", "GNAT", &[("REFIT", bought)]);
    let it = &records(&[&owned, SHIP, TABLES[2]])[0];
    let ship = it.vehicle();
    assert_eq!(
        (ship.armor, ship.handling, ship.hull, ship.system_strain, ship.defense),
        (3, -1, 10, 4, [1, 2, 0, 0])
    );
    assert_eq!(
        (&*it.weapons()[1], &ship.weapons[1].arcs[..]),
        ("Tail gun: Gunnery 5/3 engaged x2 []", &[Arc::Aft][..])
    );
    assert_eq!(it.unmodelled(), [""; 0]);

    let mut actor: Value = serde_json::from_str(cases::text("fvtt-vehicle-effects")).unwrap();
    let base = ["Increase Armor Mod - Thicker. Count 2", "Decreases Handling Mod - Slower. "];
    let refit = attachment(
        "Refit",
        &base,
        json!([installed("", "HULLADD3", 1), installed("", "UPGUNN", 1)]),
    );
    (actor["items"], actor["effects"]) =
        (json!([merged(refit, json!({"type": "shipattachment"}))]), json!([]));
    let it = only(&[&actor.to_string()]);
    assert_eq!((it.vehicle().armor, it.vehicle().handling, it.vehicle().hull), (5, -2, 25));
    assert_eq!(it.unmodelled(), ["Refit"]);
}

#[test]
fn modifiers_change_a_vehicle_up_to_1_906() {
    let mut actor: Value = serde_json::from_str(cases::text("fvtt-vehicle-effects")).unwrap();
    let stat = |name: &str, value: Value| json!({"modtype": "Stat", "mod": name, "value": value});
    actor["_stats"]["systemVersion"] = "1.809".into();
    actor["system"]["attributes"] = json!({"Shields": stat("Shields", json!([2, 0, 0, 1])), "Armour": stat("Wounds", json!(3))});
    actor["items"] = json!([{"name": "Refit", "type": "shipattachment",
        "system": {"attributes": {"attr1": stat("Shields", json!(1)), "attr2": stat("Speed", json!(1))}}}]);
    let it = only(&[&actor.to_string()]);
    assert_eq!(
        (it.vehicle().defense, it.vehicle().speed, it.vehicle().armor),
        ([3, 2, 1, 1], 4, 3)
    );
    it.says("speed is 4, worked out as the sheet does; the file stores 3");
}

#[test]
fn rules_in_words_that_a_talent_plays_become_that_talent() {
    let words =
        |rules: &[&str]| -> Value { rules.iter().map(|it| json!({"MiscDesc": it})).collect() };
    let key = |key: &str| json!([{"Key": key, "Count": 1}]);
    for (name, mods, talents, unmodelled) in [
        ("Combat Tested", words(&["Add a Boost to Discipline checks."]), "Combat Tested", 0),
        ("Combat Tested", words(&["Double its damage."]), "", 1),
        (
            "Removed Safety Features",
            words(&["A Boost on the first combat check.", "It can misfire."]),
            "Removed Safety Features (Pistol)",
            0,
        ),
        ("Jury Rigged (Weapon)", key("DAMADD"), "Jury Rigged (counted)", 0),
        ("Jury Rigged (Weapon)", key("QUALADVSUB"), "Jury Rigged (Pistol: quality)", 0),
    ] {
        let it =
            only(&[&hyperdrive_pistol(json!({"Attachments": [{"Name": name, "BaseMods": mods}]}))]);
        assert_eq!((it.talents(), it.unmodelled().len()), (talents.into(), unmodelled), "{name}");
    }
}

#[test]
fn a_weapon_that_may_not_be_reloaded_is_played() {
    let rule = json!({"MiscDesc": "May not be reloaded."});
    let limited = json!({"BaseMods": rule, "Qualities": [{"Key": "LIMITEDAMMO", "Count": 2}]});
    assert_eq!(only(&[&hyperdrive_pistol(limited)]).unmodelled(), [""; 0]);
    let plain = only(&[&hyperdrive_pistol(json!({"BaseMods": rule}))]);
    assert_eq!(plain.unmodelled(), [""; 0]);
    assert!(format!("{plain:?}").contains("No Reload"));
}

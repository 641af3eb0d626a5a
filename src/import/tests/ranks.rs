//! Talents and ranks that a program or its user has obscured.

use super::*;

fn talent(name: &str, ranked: bool, ranks: u8) -> Value {
    json!({"name": name, "type": "talent", "system": {"ranks": {"ranked": ranked, "current": ranks}}})
}

#[test]
fn ranks_add_up_without_their_flag() {
    let foundry = carrying(json!([
        talent("Dodge", false, 1),
        talent("Dodge", true, 2),
        talent("Swift", false, 1),
        talent("Swift", false, 1)
    ]));
    let hyperdrive = hyperdrive_pc(json!({"BoughtTalents": [
        {"key": "DODGE", "data": {"Name": "Dodge"}, "count": 3}, {"key": "SWIFT", "data": {"Name": "Swift"}, "count": 1}]}));
    let bought =
        |key| format!("<CharTalent><Key>{key}</Key><Purchased>true</Purchased></CharTalent>");
    let oggdude = oggdude_pc(&format!(
        "<Specializations><CharSpecialization><Talents>{}</Talents></CharSpecialization></Specializations>",
        ["DODGE", "DODGE", "DODGE", "SWIFT"].map(bought).concat()
    ));
    let table = "<Talents><Talent><Key>DODGE</Key><Name>Dodge</Name></Talent></Talents>";
    for it in [foundry, only(&[&hyperdrive]), only(&[&oggdude, table])] {
        assert_eq!(it.talents(), "Dodge 3, Swift");
    }
}

#[test]
fn a_renamed_talent_is_known_by_its_key_or_by_how_its_name_begins() {
    let keyed = merged(
        talent("Esquive", true, 1),
        json!({"flags": {"starwarsffg": {"ffgimportid": "DODGE"}}}),
    );
    let it = carrying(json!([
        keyed,
        talent("Dodge - Scout", true, 1),
        talent("Dodge [2nd tree]", false, 1),
        talent("Dodge (Improved)", false, 1)
    ]));
    assert_eq!(it.talents(), "Dodge 3, Dodge (Improved)");
    it.says("\"Esquive\" is read as Dodge");
    let hyperdrive = hyperdrive_pc(
        json!({"BoughtTalents": [{"key": "DODGE", "data": {"Name": "Esquive"}, "count": 2}]}),
    );
    assert_eq!(only(&[&hyperdrive]).talents(), "Dodge 2");
    let table = "<Talents><Talent><Key>DODGE</Key><Name>Esquive</Name></Talent></Talents>";
    assert!(only(&[CHARACTER, table]).talents().starts_with("Dodge 2,"));
}

#[test]
fn a_free_rank_needs_no_entry_among_the_skills() {
    let species =
        json!({"Name": "Human", "OptionSelectedSkills": {"A": ["RANGLT", "COOL"], "B": ["Cool"]}});
    assert_eq!(
        only(&[&hyperdrive_pc(json!({"Species": species}))]).profile().skills.values().sum::<u8>(),
        4
    );
}

#[test]
fn a_talents_defence_is_kept_in_a_printed_total() {
    let defence = |melee: u8| {
        let derived = format!(r#""derived": {{"soak": 3, "wounds": 9, "defence": [{melee}, 0]}}"#);
        only(&[&rival(&format!(
            r#"{derived}, "talents": ["Superior Reflexes"], "weapons": ["Vibrosword"]"#
        ))])
        .figures()[3]
    };
    assert_eq!([1, 2].map(defence), [1, 1]);
}

#[test]
fn damage_loses_a_talent_only_where_it_was_copied_from_print() {
    let printed = cases::text("fvtt-swa-feral");
    let of_a_pc = printed.replace("\"rival\"", "\"character\"").replace("x.json", "");
    assert!(only(&[&of_a_pc]).weapons()[0].contains(" 9/2 "));
    let adversary = oggdude_pc(
        "<Type>Rival</Type><Talents><CharTalent><Key>FERSTR</Key><Ranks>2</Ranks></CharTalent></Talents>\
         <SpecialWeapons><AdvWeapon><Name>Vibro-ax</Name><SkillKey>MELEE</SkillKey><Damage>7</Damage>\
         <Crit>2</Crit><RangeValue>wrEngaged</RangeValue></AdvWeapon></SpecialWeapons>",
    );
    assert!(only(&[&adversary.replace("Character>", "Adversary>")]).weapons()[0].contains(" 5/2 "));
}

#[test]
fn bought_upgrades_to_a_power_are_named() {
    let power = |name, learned| {
        carrying(
            json!([{"name": name, "type": "forcepower", "system": {"upgrades": {"upgrade0": {"name": "Range", "islearned": learned}}}}]),
        )
    };
    assert_eq!(power("Move", true).talents(), "Force Power: Move, Move: Range");
    assert_eq!(power("Move", false).unmodelled(), [""; 0]);
    assert_eq!(power("Endure", true).unmodelled(), ["Endure: Range", "Force Power: Endure"]);
}

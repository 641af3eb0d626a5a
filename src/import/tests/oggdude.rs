use super::*;
use crate::model::Arc;

/// The character, with only this weapon and these mods on it.
pub fn with_mods(key: &str, mods: &[(&str, u8)]) -> Reading {
    let one =
        |(key, count): &(&str, u8)| format!("<Mod><Key>{key}</Key><Count>{count}</Count></Mod>");
    let attachment = format!(
        "<ItemKey>{key}</ItemKey><PurchasedAttachments><CharItemAttachment><AttachKey>X</AttachKey>\
         <AllMods>{}</AllMods></CharItemAttachment></PurchasedAttachments>",
        mods.iter().map(one).collect::<String>()
    );
    let sheet = CHARACTER.replace("<ItemKey>VIBSW</ItemKey><Rename>Splinter</Rename>", &attachment);
    only(&[&sheet, WEAPONS])
}

#[test]
fn a_character_is_the_sum_of_its_parts() {
    let it = only(&[CHARACTER, WEAPONS]);
    assert_eq!((it.name(), it.profile().characteristics), ("Rooka & Co", [3, 4, 2, 2, 2, 2]));
    assert_eq!((it.figures(), it.profile().stimpacks), ([5, 20, 10, 1, 1], 4));
    assert_eq!(it.skills(), "Melee 3");
    assert_eq!(
        it.talents(),
        "Dodge 2, Toughened 1, Quick Draw (Improved), Force Rating 1, Force Power: Move, Wookiee Rage"
    );
    assert_eq!(
        it.weapons(),
        [
            "Splinter: Melee 5/2 engaged [Defensive 1, Pierce 2, Vicious 1]",
            "Riveter: Ranged (Light) 4/0 short [Limited Ammo 3, Knockdown]",
        ]
    );
    it.says("melee defence leaves out 1");
    it.says("the NPCs on its sheet");
}

#[test]
fn a_key_that_no_table_has_is_named() {
    let it = only(&[CHARACTER]);
    assert_eq!(it.profile().unresolved, ["RIVETER"]);
    it.says("Weapons.xml");
}

#[test]
fn a_talent_table_names_keys_of_its_own() {
    let table = "<Talents><Talent><Key>MINE</Key><Name>Spelunker</Name><Ranked>true</Ranked></Talent></Talents>";
    let sheet = CHARACTER.replace("DODGE", "MINE");
    assert!(only(&[&sheet, table]).talents().starts_with("Spelunker 2,"));
}

#[test]
fn a_hilt_takes_its_numbers_from_its_crystal() {
    let crystal = [("DAMADD", 1), ("CRITSUB", 3), ("DAMSET", 6), ("CRITSET", 2), ("BREACH", 1)];
    assert_eq!(
        with_mods("HILT", &crystal).weapons()[0],
        "Plain Hilt: Lightsaber 7/1 engaged [Breach 1]"
    );
    assert_eq!(with_mods("HILT", &[("ENCSUB", 1)]).profile().unresolved, ["Plain Hilt"]);
    assert!(with_mods("BLASTPIS", &[("WHISTLES", 1)]).unmodelled().contains(&"WHISTLES".into()));
}

#[test]
fn an_adversary_from_a_data_set_has_its_figures_filled_in() {
    let (_, rest) = CHARACTER.split_once("<Characteristics>").unwrap();
    let (characteristics, _) = rest.split_once("<Attributes>").unwrap();
    let it = only(&[&format!(
        "<Adversary><Name>Hand</Name><Type>Minion</Type><Characteristics>{characteristics}\
         <Attributes><WoundThreshold><StartingRanks>2</StartingRanks></WoundThreshold></Attributes>\
         <Skills><CharSkill><Key>BRAWL</Key></CharSkill></Skills>\
         <Talents><CharTalent><Key>ADV</Key><Ranks>2</Ranks></CharTalent></Talents>\
         <SpecialArmor><AdvArmor><Name>Hide</Name><Soak>2</Soak><Defense>1</Defense></AdvArmor></SpecialArmor>\
         </Adversary>"
    )]);
    assert_eq!(
        (it.figures(), &*it.skills(), &*it.talents()),
        ([5, 5, 0, 1, 1], "Brawl 1", "Adversary 2")
    );
    it.says("guessed: its wound threshold");
}

#[test]
fn a_mount_replaces_the_rating_of_its_weapon() {
    let it = only(&[SHIP]);
    assert_eq!(
        it.weapons(),
        [
            "Proton torpedo launcher: Gunnery 8/2 short x2 [Blast 6, Breach 6, Guided 2, Slow-Firing 1, Limited Ammo 6]"
        ]
    );
    assert_eq!((it.vehicle().handling, &it.vehicle().weapons[0].arcs[..]), (0, &[Arc::Fore][..]));
}

#[test]
fn an_owned_vehicle_needs_its_entry() {
    let owned = "<CharVehicle><ItemKey>GNAT</ItemKey><Rename>Biter</Rename></CharVehicle>";
    assert!(failure(owned).contains("GNAT"));
    let both = records(&[owned, SHIP]);
    assert_eq!((both[0].name(), both[0].vehicle().hull), ("Biter", 7));
}

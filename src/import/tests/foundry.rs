use super::*;
use crate::model::Arc;

/// An old actor with Brawn 3, and these `stats`, other fields of its body and items.
pub fn actor(kind: &str, stats: &str, more: &str, items: &str) -> String {
    let rest = ["Agility", "Intellect", "Cunning", "Willpower", "Presence"];
    let rest = rest.map(|name| format!(r#""{name}": {{"value": 2}}"#)).join(", ");
    format!(
        r#"{{"name": "Test", "type": "{kind}", "items": [{items}], "data": {{{more}
        "characteristics": {{"Brawn": {{"value": 3}}, {rest}}}, "stats": {{{stats}}}}}}}"#
    )
}

#[test]
fn modifiers_make_the_totals_up_to_1_906() {
    let it = only(&[FOUNDRY]);
    assert_eq!(it.profile().characteristics, [3, 3, 2, 2, 2, 2]);
    // Wounds: 10 + Brawn 3. Strain: 11 + Willpower 2 + Grit.
    assert_eq!(it.figures(), [4, 13, 14, 1, 1]);
    assert_eq!((&*it.skills(), &*it.talents()), ("Melee 2", "Grit 1, Dodge 2"));
    it.says("the 4 wounds it has suffered");
}

#[test]
fn effects_make_them_from_1_907_and_modifiers_are_not_counted_too() {
    for version in ["1.907", "1.91", "2.0.1"] {
        let it = only(&[&FOUNDRY.replace("1.903", version)]);
        assert_eq!((it.profile().characteristics[0], it.figures()), (2, [3, 12, 13, 1, 1]));
        // The tree has a modifier for Grit, and no effect.
        assert!(it.profile().unresolved.contains(&"Brawler".into()));
    }
}

#[test]
fn a_bonus_or_quality_stored_twice_counts_once() {
    let shiv = "Shiv: Melee 4/3 engaged [Pierce 2, Vicious 1, Accurate 1]";
    assert_eq!(only(&[FOUNDRY]).weapons(), [shiv]);
}

#[test]
fn a_minion_has_the_wounds_of_one_and_the_size_of_its_group() {
    let more = r#""unit_wounds": {"value": 5}, "quantity": {"value": 2, "max": 4},
        "skills": {"Melee": {"rank": 3, "groupskill": false}, "Cool": {"rank": 0, "groupskill": true}},"#;
    let it = only(&[&actor("minion", r#""soak": {"value": 3}, "wounds": {"max": 15}"#, more, "")]);
    assert_eq!((it.profile().wounds, it.size, &*it.skills()), (5, Some(4), "Cool 1"));
    it.says("the group's wound threshold is 20, as on the sheet; the file stores 15");
}

#[test]
fn a_pack_keeps_the_last_of_each_id_and_survives_a_cut_line() {
    let ship = |id: u8, name: &str| {
        format!(
            r#"{{"_id":"{id}","name":"{name}","type":"vehicle","data":{{"stats":{{"silhouette":{{"value":3}},
            "speed":{{"value":0,"max":4}},"handling":{{"value":1}},"armour":{{"value":2}},"hullTrauma":{{"max":8}},
            "systemStrain":{{"max":7}},"shields":{{"aft":1}}}}}},"items":[{{"name":"Gun","type":"shipweapon","data":{{
            "damage":{{"value":6}},"crit":{{"value":0}},"range":{{"value":"Close"}},"firingarc":{{"aft":true}},
            "itemmodifier":[{{"name":"Linked Quality","data":{{"rank":1}}}},{{"name":"Linked Quality","data":{{"rank":3}}}}]}}}}]}}"#
        )
        .replace('\n', "")
    };
    let deleted = r#"{"$$deleted":true,"_id":"2"}"#.to_owned();
    let lines =
        [ship(1, "Old"), ship(2, "Gone"), ship(3, "Cut")[..90].into(), ship(1, "New"), deleted];
    let import = import(&[&lines.join("\n")]);
    let ([it], [cut]) = (&import.records[..], &import.failures[..]) else { panic!("{import:?}") };
    assert_eq!((it.name(), it.vehicle().speed, cut.problem.line), ("New", 4, Some(3)));
    assert_eq!(it.weapons(), ["Gun: Gunnery 6/0 engaged [Linked 3]"]);
    assert_eq!(it.vehicle().weapons[0].arcs, [Arc::Aft]);
}

#[test]
fn what_the_sheet_and_its_importers_write_for_themselves_raises_no_doubt() {
    let options = json!({"starwarsffg": {"config": {"enablePrice": true, "enableRarity": true, "enableAmmo": false},
        "ffgIsOwned": true, "ffgUuid": "Actor.a.Item.b", "loaded": false}, "core": {"sheetClass": "x"}});
    let body = json!({"status": "None", "ammo": {"max": 0, "value": 0}, "renderedDesc": "Old.",
        "price": {"value": 400, "type": "Number", "label": "Price", "adjusted": 400},
        "equippable": {"value": true, "type": "Boolean", "equipped": true}});
    let weapon = merged(pistol(body), json!({"_id": "b", "img": "gun.png", "flags": options}));
    let tree = json!({"name": "Scout", "type": "specialization", "system": {"universal": false,
        "careerSkills": {"careerSkill0": "Cool"},
        "talents": {"talent0": {"name": "Dodge", "islearned": true, "isRanked": true, "cost": 5, "links-right": true}}}});
    let debt = json!({"name": "Debt", "type": "obligation", "system": {"magnitude": 10}});
    let mut actor = foundry_pc("2.0.3", json!([weapon, tree, debt]), json!([]));
    actor["system"]["skills"] = json!({"Cool": {"rank": 1, "Key": "COOL", "careerskill": true, "groupskill": false,
        "type": "General", "max": 6, "ranksource": [{"key": "purchased", "value": 1}]}});
    actor["system"]["experience"] = json!({"total": 110, "available": 5});
    let it = only(&[&actor.to_string()]);
    assert_eq!((it.notes.clone(), it.unmodelled(), &*it.talents()), (vec![], vec![], "Dodge 1"));
}

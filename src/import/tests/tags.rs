//! What each format files a profile under becomes its tags.

use super::*;

#[test]
fn a_sites_tags_are_kept_once_each_and_in_order() {
    let listed = only(&[&rival(r#""tags": ["empire", " location:Hoth ", "", "?", "empire"]"#)]);
    assert_eq!(listed.profile().tags, ["empire", "location:Hoth"]);
    let typed = only(&[&rival(r#""tags": "pirate, underworld""#)]);
    assert_eq!(typed.profile().tags, ["pirate", "underworld"]);
}

#[test]
fn too_many_tags_are_cut_with_a_note() {
    let tags: Vec<String> = (0..1200).map(|n| format!("tag {n}")).collect();
    let it = only(&[&rival(&format!(r#""tags": {}"#, json!(tags)))]);
    assert_eq!(it.profile().tags, tags[..500]);
    it.says("its tags after the first 500");
    assert!(!it.warns());
}

#[test]
fn oggdudes_categories_are_tags() {
    let categories =
        "<Categories><Category>Walker</Category><Category>Navy</Category></Categories>";
    let ship = SHIP.replacen("<Silhouette>", &format!("{categories}<Silhouette>"), 1);
    assert_eq!(only(&[&ship]).vehicle().tags, ["Walker", "Navy"]);
    let adversary = CHARACTER
        .replace("</Character>", "<Type>Rival</Type><Category>Black Sun</Category></Adversary>")
        .replacen("<Character>", "<Adversary>", 1)
        .replacen("<Character ", "<Adversary ", 1);
    assert_eq!(only(&[&adversary]).profile().tags, ["Black Sun"]);
}

#[test]
fn foundrys_tags_are_kept() {
    let mut actor = foundry_pc("2.0.3", json!([]), json!([]));
    actor["system"]["metadata"] = json!({ "tags": ["smuggler"], "sources": ["Our campaign"] });
    assert_eq!(only(&[&actor.to_string()]).profile().tags, ["smuggler"]);
}

#[test]
fn a_roster_has_a_column_for_them() {
    let roster = "Name,Kind,Soak,Wounds,Tags\nDeckhand,Minion,3,5,\"pirate, location:ship\"\n";
    assert_eq!(only(&[roster]).profile().tags, ["pirate", "location:ship"]);
}

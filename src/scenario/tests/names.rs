//! Talents, qualities, skills and weapons as people type them.

use super::*;
use crate::rules::Quality;

#[test]
fn a_rank_or_a_list_may_be_typed_in_any_way() {
    let talents = ["\"Dodge 1\"", "\"Side Step 2\", \"Dodge 1\""];
    let qualities = ["\"Pierce 2\"", "\"Pierce 2\", \"Limited Ammo 3\""];
    let skills = ["{ \"Ranged (Light)\" = 2 }", "{ \"Ranged (Light)\" = 2, Cool = 1 }"];
    let weapons = ["\"Blaster rifle\"", "{ name = \"Frag grenade\", count = 2 }"];
    let cases = [
        (talents, "\"Side Step (2)\", \"Dodge x1\""),
        (talents, "\"Side Step II; Dodge (rank 1)\""),
        (qualities, "\"Pierce 2, Ammo 3\""),
        (qualities, "\"Pierce (2) and Ltd. Ammo (3)\""),
        (skills, "[\"Ranged (Light) (2), Cool x1\"]"),
        (skills, "\"Ranged (Light), 2 ranks; Cool (1)\""),
        (weapons, "\"Frag grenade x2\""),
        (weapons, "\"2 frag grenades\""),
    ];
    for ([old, clean], typed) in cases {
        assert_eq!(read(&with(old, typed)), read(&with(old, clean)), "{typed}");
    }
}

#[test]
fn a_setting_is_read_as_a_file_is() {
    let mut scenario = read(FIGHT);
    ok(scenario.set("Kessa.talents", "Side Step (2), Dodge x3"));
    ok(scenario.set("Kessa.Knife.qualities.Ammo", "4"));
    assert_eq!(ok(scenario.get("Kessa.talents.Side Step")), "2");
    assert_eq!(ok(scenario.get("Kessa.talents.Dodge")), "3");
    assert_eq!(ok(scenario.get("Kessa.Knife.qualities.Ammo")), "4");
    assert_eq!(scenario.party[0].profile.weapons[1].rating(Quality::LimitedAmmo), 4);
    assert_says(scenario.set("Kessa.talents.Dogde", "1").unwrap_err(), "did you mean \"Dodge\"?");
}

#[test]
fn a_misspelt_name_opens_and_is_said() {
    for typed in ["\"Dogde 1\"", "\"Dogde (1)\"", "\"Quick Draw, Dogde x1\""] {
        let scenario = read(&with("\"Dodge 1\"", typed));
        assert_eq!(scenario.unmodelled(), ["Dogde"]);
        assert_says(scenario.notes().concat(), "did you mean \"Dodge\"?");
    }
}

#[test]
fn a_talent_of_ones_own_keeps_its_name() {
    let defined = |name: &str, listed: &str| {
        let talent = format!("[[talents]]\nname = \"{name}\"\ngives = {{ durable = 1 }}\n");
        let scenario = read(&(with("[\"Dodge 1\"]", listed) + &talent));
        assert_eq!(scenario.unmodelled(), [""; 0], "{name}");
        assert_eq!(read(&scenario.to_toml()), scenario);
        scenario.party[0].profile.talents[0].to_string()
    };
    for name in ["Rage (2)", "Dodge, Duck and Dive", "Parry II"] {
        assert_eq!(defined(name, &format!("[\"{name}\"]")), name);
    }
    assert_eq!(defined("Burning", "[\"Burning (2)\"]"), "Burning 2");
}

#[test]
fn a_quality_without_its_rating_is_named_and_not_given_one() {
    for typed in ["Ammo", "Pierce, Vicious 1"] {
        assert_eq!(read(&with("Pierce 2", typed)).unmodelled().len(), 1, "{typed}");
    }
}

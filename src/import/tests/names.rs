//! Talents and qualities as people type them, which every format reads alike.

use super::*;

/// The same talents and qualities in sw-adversaries, a stat block and a roster.
fn in_each_format(talents: &str, qualities: &str) -> [Reading; 3] {
    let weapon = format!(
        r#"{{"name": "Gun", "skill": "Gunnery", "damage": 5, "critical": 3, "range": "Short",
        "qualities": ["{qualities}"]}}"#
    );
    let gun = format!("Gun (Gunnery; Damage 5; Crit 3; Short; {qualities})");
    [
        rival(&format!(r#""talents": ["{talents}"], "weapons": [{weapon}]"#)),
        format!(
            "Test [Rival]\nBr 3 Ag 2 Int 2 Cun 2 Wil 2 Pr 2 Soak 3 Wounds 10\n\
             Talents: {talents}\nWeapons: {gun}"
        ),
        format!("Name,Soak,Wounds,Talents,Weapons\nTest,3,10,\"{talents}\",\"{gun}\""),
    ]
    .map(|text| only(&[&text]))
}

#[test]
fn ranks_and_lists_are_read_however_they_are_typed() {
    let ways = [
        ("Side Step (2), Dodge x3", "Pierce 2, Ammo 3"),
        ("Side Step II; Dodge (Rank 3)", "Pierce (2) Ltd Ammo x3"),
        ("2x Side Step and Dodge 3", "Pierce +2 & Limited Ammunition 3"),
    ];
    for (talents, qualities) in ways {
        for it in in_each_format(talents, qualities) {
            assert_eq!(it.talents(), "Side Step 2, Dodge 3", "{talents}");
            assert_eq!(it.weapons(), ["Gun: Gunnery 5/3 short [Pierce 2, Limited Ammo 3]"]);
        }
    }
}

#[test]
fn a_short_misspelling_is_asked_about_and_a_long_one_corrected() {
    for it in in_each_format("Dogde 1, Lethal Blwos 2", "Bunr 1") {
        assert_eq!(it.talents(), "Dogde 1, Lethal Blows 2");
        it.says("\"Dogde\" is not known; did you mean \"Dodge\"?");
        it.says("\"Bunr\" is not known; did you mean \"Burn\"?");
    }
}

#[test]
fn one_name_may_stand_for_several_talents() {
    let cases = [
        ("Parry 5 (Improved/Supreme)", "Parry (Improved) 5, Parry (Supreme)"),
        ("Bodyguard 2 (Improved)", "Body Guard (Improved) 2"),
        ("Dodge 2 (Supreme)", "Dodge (Supreme) 2, Dodge 2"),
        ("Jury Rigged (already included)", "Jury Rigged (counted)"),
        ("Jury Rigged (Rifle: Auto-fire)", "Jury Rigged (Rifle: Auto-fire)"),
        ("Move (Force Power)", "Force Power: Move"),
        ("Move (Strength) 2", "Force Power: Move, Move: Strength 2"),
        (
            "Deadly Accuracy 2 (Gunnery, Melee)",
            "Deadly Accuracy (Gunnery), Deadly Accuracy (Melee)",
        ),
    ];
    for (typed, read) in cases {
        for it in in_each_format(typed, "None") {
            assert_eq!(it.talents(), read);
        }
    }
}

#[test]
fn a_remark_on_a_quality_is_said_and_a_condition_is_not_played() {
    for it in
        in_each_format("None", "Accurate 1 (adds a Boost die), Pierce 2 (only against droids)")
    {
        assert_eq!(it.weapons(), ["Gun: Gunnery 5/3 short [Accurate 1, Pierce 2]"]);
        assert_eq!(it.unmodelled(), ["Gun's Pierce 2 (only against droids)"]);
        it.says("adds a Boost die");
    }
}

#[test]
fn a_control_upgrade_is_read_by_what_it_does() {
    let cases = [
        ("Move (Strength 2, Range, Control: Hurl)", "Move: Strength 2, Move: Range, Move: Hurl"),
        ("Move (Control (Hurl), Strength 2)", "Move: Hurl, Move: Strength 2"),
        ("Move (Control: Hurl)", "Move: Hurl"),
        ("Enhance (Brawn & Agility)", "Enhance: Brawn, Enhance: Agility"),
        ("Move (Strength 2, Range, no Hurl, See page 298)", "Move: Strength 2, Move: Range"),
        ("Enhance (Range, Force Leap, Brawl)", "Enhance: Range, Enhance: Leap, Enhance: Brawl"),
        ("Move: Control (Hurl)", "Move: Hurl"),
        ("Move (basic, Strenght 2, Hurl)", "Move: Strength 2, Move: Hurl"),
        ("Sense (Control: Defense, Duration)", "Sense: Defence, Sense: Duration"),
        (
            "Enhance (Control: Brawn and Agility, Control: Force Leap)",
            "Enhance: Brawn, Enhance: Agility, Enhance: Leap",
        ),
    ];
    for (typed, upgrades) in cases {
        let power = typed.split([' ', ':']).next().unwrap();
        for it in in_each_format(&format!("Force Power: {typed}"), "None") {
            assert_eq!(it.talents(), format!("Force Power: {power}, {upgrades}"), "{typed}");
        }
    }
}

#[test]
fn a_listed_upgrade_that_is_not_known_is_named() {
    for it in in_each_format("Force Power: Move (Strength 2, Range, Control: Juggle)", "None") {
        assert_eq!(it.unmodelled(), ["Move: Juggle"]);
    }
}

#[test]
fn a_rank_may_be_a_repeat_or_open_a_bracket() {
    let cases = [
        ("Dodge, Quick Draw, Dodge, Quick Draw, Dodge", "Dodge 3, Quick Draw"),
        ("Parry 3, Parry", "Parry 3"),
        (
            "Force Power: Move (Range, Range, Strength, Strength)",
            "Force Power: Move, Move: Range 2, Move: Strength 2",
        ),
        (
            "Lethal Blows (2 ranks, +20 to crits), Parry (rank 3: less damage)",
            "Lethal Blows 2, Parry 3",
        ),
        ("Lethal Blows (+10, on a critical)", "Lethal Blows"),
    ];
    for (typed, read) in cases {
        for it in in_each_format(typed, "None") {
            assert_eq!(it.talents(), read, "{typed}");
        }
    }
}

//! Players' sheets, pasted from wherever they are kept.

use super::*;
use crate::rules::{Characteristic, Kind};

/// One character, in seven layouts.
pub const LAYOUTS: [&str; 7] = [
    include_str!("pasted/markdown.md"),
    include_str!("pasted/web-page.txt"),
    include_str!("pasted/typed.txt"),
    include_str!("pasted/pdf.txt"),
    include_str!("pasted/document.txt"),
    include_str!("pasted/spreadsheet.csv"),
    include_str!("pasted/no-headers.txt"),
];

const HEAD: &str = "Test [Nemesis]
Brawn 3 Agility 3 Intellect 2 Cunning 2 Willpower 2 Presence 1
Soak 4 Wounds 13 Strain 12 Defense 1/0\n";

fn sheet(lists: &str) -> Reading {
    only(&[&format!("{HEAD}{lists}")])
}

#[track_caller]
fn assert_is_ressa(it: &Reading, text: &str) {
    let profile = it.profile();
    assert_eq!((profile.kind, profile.characteristics), (Kind::Pc, [2, 4, 2, 3, 2, 2]), "{text}");
    assert_eq!((it.figures(), profile.stimpacks), ([3, 13, 12, 0, 1], 3), "{text}");
    assert_eq!(it.skills(), "Melee 1, Ranged (Light) 3, Cool 2, Piloting (Space) 2", "{text}");
    assert_eq!(it.talents(), "Dodge 2, Quick Draw, Side Step 1", "{text}");
    let weapons = [
        "Rivet gun: Ranged (Light) 6/3 medium [Pierce 1, Stun Setting]",
        "Boot spike: Melee 3/2 engaged [Vicious 1]",
    ];
    assert_eq!(it.weapons(), weapons, "{text}");
    assert_eq!(it.unmodelled(), [""; 0], "{text}");
}

#[test]
fn a_sheet_is_kept_whole_in_every_layout() {
    for text in LAYOUTS {
        let it = only(&[text]);
        assert_eq!(it.name(), "Ressa Tolm", "{text}");
        assert_is_ressa(&it, text);
    }
}

#[test]
fn any_sheet_may_follow_any_other() {
    for (first, second) in LAYOUTS.iter().flat_map(|first| LAYOUTS.map(|second| (first, second))) {
        let second = &second[second.find("Sessions\n").map_or(0, |at| at + 9)..];
        let text = format!("{first}\n{}", second.replace("Ressa Tolm", "Odo Tolm"));
        let both = records(&[&text]);
        assert_eq!(joined(both.iter().map(Reading::name)), "Ressa Tolm, Odo Tolm", "{text}");
        both.iter().for_each(|it| assert_is_ressa(it, &text));
    }
}

#[test]
fn a_tables_columns_may_be_in_any_order() {
    let columns = [
        ["Weapon", "Rivet gun"],
        ["Skill", "Ranged (Light)"],
        ["Damage", "5"],
        ["Crit", "4"],
        ["Range", "Short"],
        ["Special", "Pierce 1"],
    ];
    for order in (0..720_usize).step_by(7) {
        let (mut left, mut order) = (columns.to_vec(), order);
        let mut take = |size: usize| {
            let at = order % size;
            order /= size;
            left.remove(at)
        };
        let columns: Vec<_> = (1..=6).rev().map(&mut take).collect();
        for mark in ["\t", " | "] {
            let [header, row] =
                [0, 1].map(|at| columns.iter().map(|it| it[at]).collect::<Vec<_>>().join(mark));
            let it = sheet(&format!("{header}\n{row}"));
            assert_eq!(
                it.weapons(),
                ["Rivet gun: Ranged (Light) 5/4 short [Pierce 1]"],
                "{header}"
            );
        }
    }
}

#[test]
fn the_small_cases_have_their_right_values() {
    let supplies = only(&[include_str!("pasted/text-qty-column.txt")]);
    assert_eq!((supplies.profile().stimpacks, supplies.profile().repair_patches), (5, 6));
    assert_eq!(only(&[include_str!("pasted/text-name-heading.txt")]).name(), "Test Person");
    let talents = only(&[include_str!("pasted/text-talents-heading.txt")]).talents();
    assert_eq!(talents, "Dodge 2, True Aim 3");
    let armed = only(&[include_str!("pasted/text-weapon-table.txt")]);
    assert_eq!(armed.weapons(), ["Rivet gun: Ranged (Light) 5/4 short [Pierce 1]"]);
}

#[test]
fn supplies_are_counted_however_they_are_written() {
    let ways = [
        "Gear: Stimpacks: 4, comlink",
        "Gear: comlink, belt (4 stimpacks)",
        "Gear\nStimpack - 4",
        "Gear\nA long description of a coat that she wears\nStimpack x4",
        "Item\tQty\n4 Stimpacks\t1",
        "Item\t#\nStimpack\tx4",
        "Item\tQty\tCarried\nStimpack\t4\tyes\nStimpack\t9\t\nStimpack\t0\tyes",
        "Stimpacks\n4",
        "Gear: comlink, 4 Stimpack",
        "Gear\nQty Item\n1 Comlink\n4 Stimpack",
    ];
    for way in ways {
        assert_eq!(sheet(way).profile().stimpacks, 4, "{way}");
    }
}

#[test]
fn a_sheet_that_lacks_its_thresholds_is_not_taken_for_a_table_of_weapons() {
    let text = "Test\nBrawn 3 Agility 3 Intellect 2 Cunning 2 Willpower 2 Presence 1
Weapons\nWeapon\tSkill\tDamage\tCrit\tRange\nClub\tMelee\t5\t4\tEngaged";
    assert!(failure(text).contains("wound threshold"));
}

#[test]
fn a_talent_is_not_lost_in_the_description_above_it() {
    let ways = [
        "Quick Draw: has a weapon in hand without losing time\nDodge 2",
        "Quick Draw: has a weapon in hand at once. Dodge 2: is hard to hit.",
        "### Quick Draw\nShe has a weapon in hand at once.\n### Dodge 2",
        "1. Quick Draw - has a weapon in hand without losing time\n2. Dodge, 2 ranks",
    ];
    for way in ways {
        assert_eq!(sheet(&format!("## Talents\n{way}")).talents(), "Quick Draw, Dodge 2", "{way}");
    }
}

#[test]
fn a_weapon_is_not_lost_in_the_one_above_it() {
    let it = sheet(
        "Weapons
        Bow - Ranged (Heavy) - Damage 10 - Crit 3 - Medium - Cumbersome 3, Knockdown
        Sling: Ranged (Light); Damage 4; Critical 5; Range Short; Stun
        Setting
        Club | Melee | 5 | 4 | Engaged | Disorient 2",
    );
    let weapons = [
        "Bow: Ranged (Heavy) 10/3 medium [Cumbersome 3, Knockdown]",
        "Sling: Ranged (Light) 4/5 short [Stun Setting]",
        "Club: Melee 5/4 engaged [Disorient 2]",
    ];
    assert_eq!(it.weapons(), weapons);
}

#[test]
fn what_a_description_or_a_bracket_says_of_a_rule_is_played() {
    let parry = sheet("Talents: Parry (Improved): takes 3 strain to reduce the damage by 5.");
    assert_eq!(parry.talents(), "Parry (Improved) 3");
    assert_eq!(sheet("Gear: Plate (+2 soak, Cortosis)").talents(), "Cortosis Armor");
    assert_eq!(sheet("Skills: Cool 1\nForce Rating: 2").talents(), "Force Rating 2");
    for way in [
        "Power\tUpgrades\nMove\tStrength 2, Hurl",
        "Force Powers\n- Move\n  - Strength 2\n  - Hurl",
        "Force Powers: Move: basic, Strength x2, hurl",
        "Talents: Move (Strength 2, Hurl, and no more than that)",
    ] {
        assert_eq!(
            sheet(way).talents(),
            "Force Power: Move, Move: Strength 2, Move: Hurl",
            "{way}"
        );
    }
    let agile = sheet("Skills: Lightsaber (Ag) 2\nGear: Basic lightsaber");
    assert_eq!(agile.profile().weapons[0].characteristic, Some(Characteristic::Agility));
    let rifle = sheet("Gear: Blaster rifle (Accurate 1)").weapons();
    assert_eq!(rifle, ["Blaster rifle: Ranged (Heavy) 9/3 long [Stun Setting, Accurate 1]"]);
}

#[test]
fn what_could_change_a_fight_and_is_not_read_is_named() {
    let attacks = "Weapon\tSkill\tDamage\tCrit\tRange";
    let cases = [
        ("Notes: adds a Boost die to every check".into(), "Boost die"),
        ("## Gifts of the clan\nDodge 2".into(), "Dodge 2"),
        ("Item\tNotes\nSpare legs\tGives a free maneuver.".into(), "Spare legs"),
        ("Gear: Blaster pistol: +1 damage".into(), "Blaster pistol"),
        (format!("{attacks}\tState\nClub\tMelee\t5\t4\tEngaged\tBroken"), "Club: State Broken"),
        (format!("{attacks}\nClub\tMelee\t5\t4\tEngaged\tPierce 1"), "Club"),
        (format!("{attacks}\tNotes\nClub\tMelee\t5\t4\tEngaged\tDouble damage to droids"), "Club"),
        (
            format!("{attacks}\nClub\tMelee\t5\t4\tEngaged\nItem\tCarry\tDam\nMissile tube\t\t20"),
            "Missile tube",
        ),
    ];
    for (lists, name) in cases {
        let named = sheet(&lists).unmodelled();
        assert!(named.len() == 1 && named[0].contains(name), "{lists}: {named:?}");
    }
}

#[test]
fn whatever_else_is_left_out_is_said() {
    let story = sheet("Background\nShe was wounded in an attack on Ord Mantell.\nShe left.");
    assert_eq!(story.unmodelled(), [""; 0]);
    story.says("lines 5-6, taken for description");
    sheet("Critical Injuries\nCrippled").says("the critical injury \"Crippled\"");
    sheet("Talent\tRank\tLuck\nDodge\t1\t7").says("the column \"Luck\"");
    only(&[&format!("Parry 3\n\n{HEAD}")]).says("what reads as rules on line 1");
    only(&[&HEAD.replace("1/0", "1/0 (only in cover)")]).says("only in cover");
    for hurt in ["13/4", "4/13", "13 Current 4", "4/13 (current/max)", "Current 4 Threshold 13"] {
        let it = only(&[&HEAD.replace("13", hurt)]);
        assert_eq!(it.profile().wounds, 13, "{hurt}");
        it.says("its current wounds of 4");
    }
}

#[test]
fn the_manuals_examples_are_read_whole() {
    let examples = include_str!("../../../docs/pasting.md")
        .split("```")
        .filter_map(|it| it.strip_prefix("text"));
    let read: Vec<Reading> = examples.map(|text| only(&[text])).collect();
    assert_eq!(joined(read.iter().map(Reading::name)), "Pit Boss, Ressa Tolm");
    assert_eq!((read[1].figures(), &*read[1].talents()), ([3, 13, 12, 0, 1], "Dodge 2"));
    assert!(read.iter().all(|it| it.unmodelled().is_empty() && !it.weapons().is_empty()));
}

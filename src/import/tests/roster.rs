use super::*;
use crate::import::ROSTER_TEMPLATE;
use crate::rules::Kind;

const CLEAN: &str = "Name,Kind,Brawn,Soak,Wounds,Strain,Melee Defence,Ranged Defence,Skills,Weapons
Ila,PC,3,4,13,12,1,0,\"Melee 2, Cool 1\",\"Club (Melee; Damage +2; Crit 5; Engaged), Blaster pistol\"";

#[test]
fn the_template_imports_whole() {
    let rows = records(&[ROSTER_TEMPLATE]);
    assert_eq!(
        rows.iter().map(|row| row.profile().kind).collect::<Vec<_>>(),
        [Kind::Pc, Kind::Pc, Kind::Minion, Kind::Rival]
    );
    assert_eq!((rows[2].size, rows[2].count), (Some(3), Some(2)));
    assert_eq!(rows[1].weapons(), ["Boarding axe: Melee 7/3 engaged [Pierce 1, Vicious 1]"]);
    assert!(rows.iter().all(|row| row.notes.is_empty() && row.unmodelled().is_empty()), "{rows:?}");
}

#[test]
fn a_sheet_is_read_however_it_is_kept() {
    let sheets = [
        "Our party;;\n\nNAME;br;WT;ST;soak value;M/R Def;Melee;Cool;Gunnery;Weapon 1;Weapon 1 Skill;Weapon 1 Damage;Weapon 1 Crit;Weapon 2\n;;;\n Ila ;3,0;13;12;4;1/0;2;1;;Club;Melee;'+2;5;Blaster pistol\n",
        "sep=\t\nCharacter\tSkills\tBrawn\tSoak\tWound Threshold\tStrain\tMelee Def\tWeapon\tSkill\tDamage\tCritical\tRange\nIla\t\"Melee 2\nCool 1\"\t3\t4\t13\t12\t1\tClub\tMelee\tBrawn+2\t5\tEngaged\n\t\t\t\t\t\t\tBlaster pistol\nKept by the GM\n",
    ];
    for sheet in sheets {
        assert_eq!(only(&[sheet]).subject, only(&[CLEAN]).subject, "{sheet}");
    }
    assert_eq!(only(&[CLEAN]).weapons()[0], "Club: Melee 5/5 engaged []");
}

#[test]
fn what_is_unclear_is_said() {
    only(&[&CLEAN.replace("Kind", "Luck")]).says("the column \"Luck\"");
    only(&[&CLEAN.replace("+2", "2")]).says("write Brawn+2");
    only(&[CLEAN]).says("2 for each characteristic left blank: agility");
    assert!(failure(&CLEAN.replace('"', "")).contains("more cells than the header"));
    assert!(failure(&CLEAN.replace("Strain", "WT")).contains("disagree"));
    assert!(
        failure(&CLEAN.replace(",13,", ",1-Jan,"))
            .contains("\"1-Jan\", which is not a whole number")
    );
    assert!(failure(&CLEAN.replace(",PC,", ",Rivle,")).contains("did you mean \"rival\""));
}

#[test]
fn a_bad_row_is_placed_and_the_rest_are_kept() {
    let import = import(&[&format!("{CLEAN}\n\n\nOdo,PC,2,,10,10\nIla,Rival,2,2,9")]);
    assert_eq!(import.records.iter().map(Reading::name).collect::<Vec<_>>(), ["Ila", "Ila (2)"]);
    assert_eq!(import.failures[0].problem.line, Some(5));
    assert!(import.pick(None, Some("odo")).unwrap_err().message.ends_with("it lacks soak"));
}

#[test]
fn a_sheet_may_be_a_weapon_table_or_hold_vehicles() {
    let table = "Weapon,Skill,Damage,Crit,Range,Qualities\nRock cutter,Melee,+4,,Engaged,\"Sunder, Pierce 1\"";
    assert_eq!(
        records(&[ADVERSARIES, table])[0].weapons()[2],
        "Rock cutter: Melee 7/0 engaged [Sunder, Pierce 1]"
    );
    let ship = only(&[
        "Ship,Silhouette,Speed,Handling,Armour,Hull,System Strain,Fore,Weapons\nGnat,3,4,+1,2,7,6,1,Light laser cannon",
    ]);
    assert_eq!((ship.vehicle().handling, ship.vehicle().defense), (1, [1, 0, 0, 0]));
    assert_eq!(ship.weapons(), ["Light laser cannon: Gunnery 5/3 engaged []"]);
}

#[test]
fn a_column_may_be_named_after_a_talent_or_a_quality() {
    let it = only(&[
        "Name,Player,Soak,Wounds,Dodge,Quick Draw,Parry,Weapon,Pierce\nIla,Sam,3,9,2,x,0,Truncheon,1",
    ]);
    assert_eq!(it.talents(), "Dodge 2, Quick Draw");
    assert_eq!(it.profile().weapons[0].rating(crate::rules::Quality::Pierce), 1);
    assert!(it.notes.iter().all(|note| !note.text.contains("column")), "{:?}", it.notes);
}

#[test]
fn figures_for_an_unnamed_weapon_do_not_change_the_one_before() {
    let it =
        only(&["Name,Soak,Wounds,Weapon 1,Weapon 2,Weapon 2 Damage\nIla,3,9,Blaster pistol,,11"]);
    assert_eq!(it.weapons(), ["Blaster pistol: Ranged (Light) 6/3 medium [Stun Setting]"]);
    assert_eq!(it.unmodelled(), ["Weapon"]);
}

#[test]
fn one_file_may_hold_a_weapon_table_and_a_roster() {
    let it = only(&[
        "Name,Skill,Damage,Crit,Range,Heat\nPick,Melee,5,4,Engaged,2\n\nName,Soak,Wounds,Weapons\nIla,3,9,Pick",
    ]);
    assert_eq!(it.weapons(), ["Pick: Melee 5/4 engaged []"]);
    it.says("the column \"Heat\"");
}

#[test]
fn no_cell_that_could_change_a_fight_is_skipped_silently() {
    let ship = only(&[
        "Ship,Sil,Speed,Handling,Armour,Hull,SS,Count,Skills,Talents\nGnat,3,4,1,2,7,6,2,Gunnery 2,Massive 1",
    ]);
    assert_eq!(ship.unmodelled(), ["Massive 1"]);
    ship.says("its Count");
    ship.says("(Gunnery)");
    let person = only(&[
        "Everyone has Adversary: add 1 Setback\nName,Soak,Wounds,Current Wounds,Speed,Notes\nIla,3,9,4,2,+2 damage when hurt",
    ]);
    assert_eq!(person.unmodelled(), ["\"+2 damage when hurt\""]);
    ["rules on line 1", "its current wounds of 4", "its Speed"]
        .iter()
        .for_each(|it| person.says(it));
}

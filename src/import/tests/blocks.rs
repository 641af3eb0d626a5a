use super::*;
use crate::model::Arc;
use crate::rules::Kind;

const HEAD: &str = "Brawn 3 Agility 2 Intellect 2 Cunning 3 Willpower 2 Presence 1\nSoak 4 Wounds 13 M/R Defense 1/0";

/// The first block of the fixture.
fn boss() -> &'static str {
    BLOCKS.split("\n\n").nth(1).unwrap()
}

fn equipped(equipment: &str) -> Reading {
    only(&[&format!("Test [Rival]\n{HEAD}\nEquipment: {equipment}")])
}

#[test]
fn a_page_holds_several_blocks_in_different_layouts() {
    let [boss, diggers, tug] = &records(&[BLOCKS])[..] else { panic!("three records") };
    assert_eq!((boss.name(), boss.profile().characteristics), ("Pit Boss", [3, 2, 2, 3, 2, 1]));
    assert_eq!(
        (boss.figures(), &*boss.talents()),
        ([4, 13, 0, 1, 0], "Adversary 1, Lethal Blows 2")
    );
    assert_eq!(boss.skills(), "Melee 2, Ranged (Light) 1, Vigilance 1");
    assert_eq!(
        boss.weapons(),
        [
            "Rivet gun: Ranged (Light) 5/4 short [Pierce 1, Limited Ammo 6]",
            "Frag grenade: Ranged (Light) 8/4 short x2 [Blast 6, Limited Ammo 1]",
        ]
    );
    assert_eq!((diggers.name(), diggers.profile().kind), ("Diggers", Kind::Minion));
    assert_eq!(diggers.talents(), "Night Eyes, Silhouette 2");
    assert_eq!(diggers.weapons(), ["Pick: Melee 5/4 engaged [Vicious 1]"]);
    assert_eq!(
        (tug.name(), tug.vehicle().handling, tug.vehicle().defense),
        ("Ore Tug", -1, [1, 2, 0, 0])
    );
    assert_eq!(tug.weapons(), ["Two Cutting Lasers: Gunnery 4/3 engaged x2 [Linked 1]"]);
    assert_eq!(tug.vehicle().weapons[0].arcs, [Arc::Fore, Arc::Port, Arc::Starboard]);
}

#[test]
fn figures_are_read_however_they_are_laid_out() {
    let names = "BRAWN AGILITY INTELLECT CUNNING WILLPOWER PRESENCE";
    let layouts = [
        "Br: 3 Ag: 2 Int: 2 Cun: 3 Wil: 2 Pr: 1\nSoak: 4 W Thresh: 13 M/R Def: 1, 0".into(),
        format!("{names}\n3\t2\t2\t3\t2\t1\nSOAK VALUE W. THRESHOLD M/R DEFENSE\n4 13 1 | 0"),
        format!("3 2 2 3 2 1\n{names}\nSOAK VALUE\n4\nW. THRESHOLD\n13\nM/R DEFENSE\n1 0"),
        "3 Brawn, 2 Agility, 2 Intellect, 3 Cunning, 2 Willpower, 1 Presence, 4 Soak, 13 Wounds, 1 Melee Defence".into(),
        "| Brawn | Agility | Intellect | Cunning | Willpower | Presence |\n|---|---|\n| 3 | 2 | 2 | 3 | 2 | 1 |\n\n**Soak** 4 **Wound Threshold** 13\nRanged Defense: 0\nMelee Defense: 1".into(),
    ];
    for layout in layouts {
        assert_eq!(
            only(&[&boss().replace(HEAD, &layout)]).subject,
            only(&[boss()]).subject,
            "{layout}"
        );
    }
}

#[test]
fn titles_are_read_however_they_are_laid_out() {
    let titles = [
        "## Pit Boss (Rival)",
        "[Rival] Pit Boss",
        "Pit Boss – Rival",
        "Name: Pit Boss\nType: rival",
        "Pit Boss\nRIVAL",
        "Pit Boss | Human",
        "Pit Boss\nHe runs the pit, and he runs it hard.",
    ];
    for title in titles {
        assert_eq!(
            only(&[&boss().replace("Pit Boss [Rival]", title)]).subject,
            only(&[boss()]).subject,
            "{title}"
        );
    }
}

#[test]
fn wrapping_and_the_faults_of_a_pdf_change_nothing() {
    let clean = only(&[boss()]).subject;
    let from_a_book = boss()
        .replace("Damage 5;", "Dam-\nage 5:\n\n412\nEDGE OF THE EMPIRE\n")
        .replace("Adversary 1 (upgrade", "Adversary | (up-\ngrade")
        .replace("Ranged (Light) 1", "Ranged\n(Light)\n1")
        .replace("two frag", "two frag\n");
    assert_eq!(only(&[&from_a_book]).subject, clean);
    assert_eq!(only(&[&boss().replace('\n', " ")]).subject, clean);
    let (head, lists) = boss().split_at(boss().find("Skills").unwrap());
    for width in 45..75 {
        let mut wrapped = head.to_owned();
        for line in lists.lines() {
            let mut column = 0;
            for word in line.split(' ') {
                column += word.len() + 1;
                if column > width {
                    column = word.len() + 1;
                    wrapped.push('\n');
                }
                wrapped += &format!("{word} ");
            }
            wrapped.push('\n');
        }
        assert_eq!(only(&[&wrapped]).subject, clean, "{wrapped}");
    }
}

#[test]
fn a_block_without_its_numbers_lists_them() {
    assert_eq!(
        failure(&boss().replace(HEAD, "").replace("Rival", "Nemesis")),
        "\"Pit Boss\" was not imported: it lacks Brawn, Agility, Intellect, Cunning, Willpower, \
         Presence, soak, wound threshold, strain threshold"
    );
    assert!(failure(&boss().replace("Soak 4 ", "")).ends_with("it lacks soak"));
    assert_eq!(only(&[&boss().replace("Soak 4", "Soak 0")]).profile().soak, 0);
}

#[test]
fn of_two_numbers_the_second_is_used_and_said() {
    let it = only(&[&boss()
        .replace("Brawn 3", "Brawn: 4 3")
        .replace("Melee 2", "Melee: 1 (YGG) 2 (YYG)")]);
    assert_eq!(it.subject, only(&[boss()]).subject);
    it.says("both 4 and 3");
    it.says("two ranks");
}

#[test]
fn a_weapon_is_read_however_it_is_written() {
    let ways = [
        "Gun (Ranged: Light; Damage: 5; Critical: 4; Range: Short; Pierce 1; Auto-Fire)",
        "Gun - Ranged Light, Dmg 5, Crit 4, Short range, Pierce 1, Autofire",
        "Gun [Ranged (Light) Damage 5 Critical 4 Range (Short); pierce 1, auto-fire]",
        "comlink, Gun (Damage 5; Ranged-Light; Short; Crit. 4; Pierce1, Auto-fire), datapad",
    ];
    for way in ways {
        assert_eq!(
            equipped(way).weapons(),
            ["Gun: Ranged (Light) 5/4 short [Pierce 1, Auto-fire]"],
            "{way}"
        );
    }
}

#[test]
fn a_weapon_that_cannot_be_read_is_named() {
    for way in [
        "Odd pistol",
        "Odd pistol (Pistols; Damage 5; Crit 4; Short)",
        "Odd pistol (Melee; Damage lots; Crit 4)",
    ] {
        let it = equipped(way);
        assert!(it.weapons().is_empty() && it.unmodelled()[0].starts_with("Odd pistol"), "{it:?}");
    }
    equipped("Net gun (Gunnery; Damage 1; Range Short; Ensnare 43)").says("looks misread");
}

#[test]
fn a_force_power_with_numbers_is_a_weapon_too() {
    let power = "Abilities: Force Power: Unleash (Discipline; Damage 4; Critical 4; Range Short)";
    let it = only(&[&format!("Test [Rival]\n{HEAD}\n{power}")]);
    assert_eq!(it.talents(), "Force Power: Unleash");
    assert_eq!(it.weapons(), ["Unleash: Discipline 4/4 short []"]);
}

fn thug(title: &str, equipment: &str) -> Reading {
    let figures = "Br 3 Ag 2 Int 2 Cun 2 Wil 2 Pr 2 Soak 3 Wounds 5";
    only(&[&format!("{title}\n{figures}\nEquipment: {equipment}")])
}

#[test]
fn a_weapon_is_found_in_the_plural_and_beside_another_thing() {
    let cases: [(&str, &[&str], u8); 15] = [
        ("2 vibroknives", &["Melee x2"], 0),
        ("Two combat knives", &["Melee x2"], 0),
        ("Blaster pistol with stun setting", &["Ranged (Light)"], 0),
        ("Bowcaster and vibro-ax", &["Ranged (Heavy)", "Melee"], 0),
        ("Blaster pistol & 3 stimpacks", &["Ranged (Light)"], 3),
        ("Flint and steel", &[], 0),
        ("Blaster rifle. Padded armor (+2 soak).", &["Ranged (Heavy)"], 0),
        ("Blaster rifle. Vibroknife. 3 stimpacks.", &["Ranged (Heavy)", "Melee"], 3),
        ("Stimpacks: 3 each, blaster rifle", &["Ranged (Heavy)"], 3),
        ("3 stims", &[], 3),
        ("Stimpack with injector x3", &[], 3),
        ("Hvy. blaster pistol", &[], 0),
        ("Frag and stun grenades", &["Ranged (Light)", "Ranged (Light)"], 0),
        ("Knife (Melee; Damage 4; Critical 3; Engaged) 50", &["Melee"], 0),
        ("Knife (Melee; Damage 4; Critical 3; Engaged) x3, stimpack", &["Melee x3"], 1),
    ];
    for (equipment, weapons, stimpacks) in cases {
        let it = thug("Thug [Rival]", equipment);
        let read = it.profile().weapons.iter().map(|weapon| match weapon.count {
            1 => weapon.skill.to_string(),
            count => format!("{} x{count}", weapon.skill),
        });
        assert_eq!(read.collect::<Vec<_>>(), weapons, "{equipment}");
        assert_eq!(it.profile().stimpacks, stimpacks, "{equipment}");
    }
    assert!(thug("Thug [Rival]", "comlink and neural whip").warns());
}

#[test]
fn a_title_may_give_the_size_of_a_group() {
    for title in [
        "Thugs [Minion group of 4]",
        "Thugs (4) [Minion]",
        "Thugs (4 minions)",
        "Thugs [Minion x4]",
        "4 Thugs [Minion]",
    ] {
        let it = thug(title, "Blaster pistol");
        assert_eq!((it.profile().kind.to_string(), it.size), ("minion".into(), Some(4)), "{title}");
    }
    for title in [
        "Thugs [Minion]",
        "Guard (2) [Rival]",
        "B1 droid [Minion]",
        "Squad 4 [Minion]",
        "Droid X4 [Minion]",
        "Boss (leads 4 minions)",
        "Thugs [Minion, 3 groups]",
        "Thugs (501st minions)",
    ] {
        assert_eq!(thug(title, "Blaster pistol").size, None, "{title}");
    }
}

#[test]
fn qualities_may_follow_a_bracket_or_be_those_of_the_standard_weapon() {
    let gun = "Gun (Gunnery; Damage 9; Critical 3; Long) Auto-fire, Pierce 2, comlink";
    assert_eq!(
        thug("Thug [Rival]", gun).weapons(),
        ["Gun: Gunnery 9/3 long [Auto-fire, Pierce 2]"]
    );
    let gun = "Gun (Gunnery; Damage 9; Critical 3; Long), Ammo";
    assert_eq!(thug("Thug [Rival]", gun).weapons(), ["Gun: Gunnery 9/3 long []"]);
    let grenade = thug("Thug [Rival]", "Frag grenade (Damage 9, Crit 4)");
    assert_eq!(
        grenade.weapons(),
        ["Frag grenade: Ranged (Light) 9/4 short [Blast 6, Limited Ammo 1]"]
    );
    grenade.says("skill, range, qualities as on the standard weapon");
}

#[test]
fn a_description_ends_at_the_next_talent_or_heading() {
    let with = |lines: &str| thug("Thug [Rival]", &format!("Vibroknife\n{lines}"));
    for talents in [
        "Adversary 2: upgrade attacks twice, Lethal Blows 2: +20 to crits, Parry 3: reduce damage",
        "Adversary 2 - upgrade attacks, Lethal Blows 2, Parry 3",
    ] {
        let read = with(&format!("Talents: {talents}"));
        assert_eq!(read.talents(), "Adversary 2, Lethal Blows 2, Parry 3");
        read.says("\"Lethal Blows 2\" is its own");
    }
    let described = with("Talents: Dodge, Lethal Blows\nDodge: suffer strain to be missed");
    assert_eq!(described.talents(), "Dodge, Lethal Blows");
    let it =
        with("Talents: Adversary 1\nAbilities: Regenerates 3 wounds at the start of each turn");
    assert_eq!(it.unmodelled().len(), 1);
}

//! Files as people type and save them.

use super::*;
use crate::model::{Arrival, Damage, Destiny, Fear, Tactics};
use crate::rules::{Quality, RangeBand, Skill};
use crate::scenario::{NoFiles, STARTER, entry_json, entry_toml, schema};

#[test]
fn values_land_where_they_belong() {
    let scenario = read(FIGHT);
    let kessa = &scenario.party[0].profile;
    assert_eq!(kessa.characteristics, [4, 2, 2, 2, 2, 2]);
    assert_eq!((kessa.soak, kessa.wounds, kessa.strain), (3, 12, Some(12)));
    assert_eq!(kessa.skills[&Skill::RangedLight], 2);
    assert_eq!((kessa.weapons[0].damage, kessa.weapons[0].crit), (Damage::Final(7), Some(3)));
    assert_eq!((kessa.weapons[1].damage, kessa.weapons[1].crit), (Damage::PlusBrawn(1), None));
    assert_eq!(foes(&scenario)[0].copies(), [("Troopers 1".into(), 4), ("Troopers 2".into(), 4)]);
    assert_eq!(foes(&scenario)[0].profile.weapons[0].range, RangeBand::Long);
    assert_eq!(scenario.notes(), [""; 0]);
}

#[test]
fn an_unquoted_plus_adds_brawn() {
    for plus in ["+3", "\"+3\"", "\"Brawn + 3\"", "\"+ 3\""] {
        let kessa = read(&with("\"+1\"", plus)).party.remove(0).profile;
        assert_eq!(kessa.weapons[1].damage.base(kessa.characteristics[0]), 7, "{plus}");
    }
    assert_eq!(read(&with("\"+1\"", "5")).party[0].profile.weapons[1].damage.base(3), 5);
}

#[test]
fn listed_soak_is_final_and_repeated_qualities_add_up() {
    assert_eq!(read(&with("soak = 3", "soak = 2")).party[0].profile.soak, 2);
    assert_eq!(read(&with("soak = 3", "soak = 0")).party[0].profile.soak, 0);
    let twice = read(&with("\"Pierce 2\"", "\"Pierce 2\", \"pierce 2\""));
    assert_eq!(twice.party[0].profile.weapons[1].rating(Quality::Pierce), 4);
}

#[test]
fn saving_again_and_again_adds_nothing() {
    let first = read(&with("\"Dodge 1\"", "\"Grit 1\", \"Toughened 2\""));
    let third = (0..3).fold(first.clone(), |scenario, _| read(&scenario.to_toml()));
    assert_eq!((third.party[0].profile.wounds, &third), (12, &first));
}

#[test]
fn spelling_makes_no_difference() {
    let respelt = [
        ("brawn = 4", "Brawn = \"4\""),
        ("brawn = 4", "BRAWN = 4.0"),
        ("wounds = 12", "\"Wound Threshold\" = ' 12 '"),
        ("[[party]]", "[Party]"),
        ("range = \"medium\"", "Range = \"MEDIUM\"\nformat = 1"),
        ("{ \"Ranged (Light)\" = 2 }", "{ ranged-light = \"2\" }"),
        ("{ \"Ranged (Light)\" = 2 }", "[\"Ranged: Light 2\"]"),
        ("[\"Dodge 1\"]", "\"Dodge 1\""),
        ("[\"Dodge 1\"]", "{ Dodge = 1 }"),
        ("kind = \"minion\"", "Type = “Minions”"),
        ("name = \"Kessa\"", "name\u{a0}= ‘Kessa’"),
        ("name = \"Kessa\"", "name = \"Kessa”\nsecond-turn = FALSE"),
        ("soak = 5", "soak = 5\nmelee_defence = 0"),
    ];
    for (old, new) in respelt {
        assert_eq!(read(&with(old, new)), read(FIGHT), "{new}");
    }
    assert_eq!(read(&format!("```toml\n{FIGHT}```\n")), read(FIGHT));
    let nickname = read(&with("\"Kessa\"", "“Kessa “Ace” O’Dell”"));
    assert_eq!(nickname.party[0].profile.name, "Kessa “Ace” O’Dell");
}

#[test]
fn encoding_makes_no_difference() {
    let text = with("Kessa", "Kéßa");
    let utf16: Vec<u8> =
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let windows = encoding_rs::WINDOWS_1252.encode(&text.replace('"', "”")).0.into_owned();
    for bytes in
        [utf16, windows, text.replace('\n', "\r\n").into(), format!("\u{feff}{text}").into()]
    {
        assert_eq!(ok(Scenario::load("fight.toml", &bytes, &NoFiles)), read(&text));
    }
}

#[test]
fn the_friendly_forms_mean_what_they_say() {
    let top = "tactics = { adversaries = 'ruthless' }\nfear = 'hard'\ndestiny = { light = 3 }\n";
    let scenario =
        read(&format!("{top}{FIGHT}arrives = {{ when_falls = 'Troopers 2' }}\ndefense = 2"));
    assert_eq!(scenario.tactics.0, [Tactics::Typical, Tactics::Ruthless]);
    assert_eq!(scenario.encounters[0].fear, Some(Fear { difficulty: 3, upgrades: 0 }));
    assert_eq!(scenario.destiny, Destiny::Fixed { light: 3, dark: 0 });
    let vos = &foes(&scenario)[1];
    assert_eq!(vos.arrives, Arrival::WhenFalls("Troopers 2".into()));
    assert_eq!((vos.profile.melee_defense, vos.profile.ranged_defense), (2, 2));
    for share in ["0.5", "'50%'", "50", "'50 %'"] {
        let scenario = read(&format!("{FIGHT}play.heal_at = {share}"));
        assert_eq!(foes(&scenario)[1].play.heal_at, Some(50));
    }
}

#[test]
fn a_day_takes_its_defaults_from_the_top() {
    let day = read(&format!("max_rounds = 7\nenvironment.cover = 2\n{}", bundled("prison-break")));
    let seen: Vec<_> =
        day.encounters.iter().map(|it| (it.max_rounds, it.environment.cover, it.range)).collect();
    assert_eq!(
        seen,
        [(7, 2, RangeBand::Medium), (7, 2, RangeBand::Short), (7, 2, RangeBand::Long)]
    );
}

#[test]
fn a_nameless_scenario_is_called_after_its_file() {
    let text = with("name = \"Test\"", "");
    assert_eq!(ok(Scenario::load("fights/ambush.toml", text.as_bytes(), &NoFiles)).name, "ambush");
}

#[test]
fn unknown_names_are_unmodelled_and_slips_are_pointed_out() {
    let text = with("\"Dodge 1\"", "\"Dodeg 1\", \"Acid Spit\"").replace("Pierce 2", "Sticky 2");
    let scenario = read(&text);
    assert_eq!(scenario.unmodelled(), ["Acid Spit", "Dodeg", "Sticky"]);
    assert_eq!(scenario.notes(), ["\"Dodeg\" is not known; did you mean \"Dodge\"?"]);
}

#[test]
fn what_has_no_effect_is_noted() {
    let idle = [
        (with("size = 4", "strain = 9"), "`strain` has no effect"),
        (with("[\"Ranged (Heavy)\"]", "{ Melee = 3 }"), "size of its group"),
        (with("\"+1\"", "1"), "write \"+1\" to add Brawn"),
        (with("Pierce 2", "Auto-fire 2"), "has no rating"),
        (format!("{FIGHT}arrives = 30"), "never arrives"),
        (format!("{FIGHT}play.surrender = true"), "`surrender` has no effect"),
        (format!("tactics = 'basic'\n{FIGHT}play.target = 'weakest'"), "under basic tactics"),
        (format!("vehicles = ['X-wing']\n{FIGHT}"), "takes no part"),
        (format!("environment.hazard = 1\n{FIGHT}"), "without a vehicle"),
        (format!("recovery.nights = 1\n{FIGHT}"), "no encounter follows"),
        (format!("talents = [{{ name = 'Hide', gives.soak = 1 }}]\n{FIGHT}"), "no one has it"),
    ];
    for (text, note) in idle {
        assert_says(read(&text).notes().join("\n"), note);
    }
}

#[test]
fn everything_bundled_is_read_whole_and_played() {
    let crew =
        files(&[("parties/crew.toml", include_str!("../../../scenarios/parties/crew.toml"))]);
    for example in examples() {
        let scenario = ok(Scenario::load("it.toml", example.text.as_bytes(), &crew));
        assert_eq!((scenario.unmodelled(), scenario.notes()), (vec![], vec![]), "{}", example.name);
        assert_eq!(read(&example.standalone()), scenario);
        assert_eq!(read(&scenario.to_toml()), scenario);
    }
    assert_eq!(read(STARTER).notes(), [""; 0]);
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/scenarios")).unwrap();
    assert_eq!(folder.flatten().filter(|it| it.path().is_file()).count(), examples().len());
}

#[test]
fn an_entry_is_written_minimally_or_in_full() {
    let scenario = read(FIGHT);
    let text = entry_toml(&scenario.party[0], crate::rules::Side::Party);
    assert!(
        text.starts_with("[[party]]\nname = \"Kessa\"\nkind = \"pc\"\nbrawn = 4\nsoak = 3\n"),
        "{text}"
    );
    let json = entry_json(&scenario.party[0]);
    assert_eq!((&json["agility"], &json["weapons"][1]["damage"]), (&2.into(), &"+1".into()));
    let pasted = format!(
        "range = 'short'\nadversaries = ['Rancor']\nparty = [{}]",
        crate::scenario::write::inline(&json)
    );
    assert_eq!(read(&pasted).party, scenario.party);
}

#[test]
fn the_schema_has_every_key_that_is_read() {
    let schema = schema();
    let keys = |of: &serde_json::Value| {
        of["properties"].as_object().unwrap().keys().cloned().collect::<Vec<_>>()
    };
    let listed = |text: String| {
        let help = problems(&text).remove(0).help.unwrap();
        help.split_once(": ").unwrap().1.split(", ").map(str::to_owned).collect::<Vec<_>>()
    };
    let tables = [
        (&schema, format!("zzz = 1\n{FIGHT}")),
        (&schema["definitions"]["entry"], format!("{FIGHT}zzz = 1")),
        (
            &schema["definitions"]["vehicle"],
            format!("{FIGHT}[[vehicles]]\nname = 'X-wing'\nzzz = 1"),
        ),
        (&schema["properties"]["talents"]["items"], format!("{FIGHT}[[talents]]\nzzz = 1")),
    ];
    for (described, text) in tables {
        let (mut described, mut read) = (keys(described), listed(text));
        described.sort();
        read.sort();
        assert_eq!(described, read);
    }
}

#[test]
fn the_reference_names_every_key_and_its_examples_are_read() {
    fn assert_named(schema: &serde_json::Value, page: &str) {
        for (key, inner) in schema["properties"].as_object().into_iter().flatten() {
            let named = [format!("`{key}`"), format!("{key} = "), format!("[{key}]")];
            assert!(named.iter().any(|form| page.contains(form)), "{key}");
            // These have pages of their own.
            if !["rules", "talents"].contains(&key.as_str()) {
                assert_named(inner, page);
            }
        }
    }
    let pages = [
        include_str!("../../../docs/scenarios.md"),
        include_str!("../../../docs/under-way.md"),
        include_str!("../../../docs/squads.md"),
    ];
    let (schema, page) = (schema(), &pages.concat());
    let tables = schema["definitions"].as_object().unwrap().values().chain([&schema]);
    tables.for_each(|table| assert_named(table, page));
    let blocks = page.split("```toml").skip(1).filter_map(|rest| rest.split("```").next());
    let whole: Vec<&str> =
        blocks.filter(|block| block.trim_start().starts_with("name = ")).collect();
    assert!(whole.len() >= 4);
    whole.into_iter().for_each(|text| assert_eq!(read(text).notes(), [""; 0]));
}

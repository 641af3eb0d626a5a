//! Profiles from the catalogue, party files, exports and libraries.

use super::*;
use crate::model::Damage;
use crate::rules::{Kind, Skill};

const CREW: &str = "
[[talents]]
name = 'Hide'
gives = { soak = 1 }

[[vehicles]]
name = 'Ship'
from = 'YT-1300'

[[party]]
name = 'Ana'
soak = 3
wounds = 11
strain = 12
talents = ['Hide']
aboard = 'Ship'

[[party]]
name = 'Bo'
from = 'Starting Medic'
";

const EXPORT: &str = r#"[{
  "name": "Swamp stalker", "type": "Rival",
  "characteristics": { "Brawn": 4, "Agility": 2, "Intellect": 1, "Cunning": 3, "Willpower": 2, "Presence": 1 },
  "derived": { "soak": 6, "wounds": 17 }, "skills": { "Brawl": 2 }, "weapons": ["Mystery spear"]
}, {
  "name": "Stormtrooper", "type": "Minion",
  "characteristics": { "Brawn": 3, "Agility": 3, "Intellect": 2, "Cunning": 2, "Willpower": 3, "Presence": 1 },
  "derived": { "soak": 7, "wounds": 6 }, "skills": ["Melee"], "weapons": ["Vibroknife"]
}]"#;

fn load(text: &str, files: &MemoryFiles) -> Result<Scenario, Error> {
    Scenario::load("fights/one.toml", format!("range = 'short'\n{text}").as_bytes(), files)
}

fn foe(keys: &str) -> Entry {
    ok(load(&format!("party = 'starting'\n[[adversaries]]\n{keys}"), &files(&[])))
        .encounters
        .remove(0)
        .adversaries
        .remove(0)
}

#[test]
fn a_table_changes_a_stock_profile_and_a_list_replaces() {
    let keys =
        "from = 'stormtrooper-sergeant'\nsoak = 6\nskills.Melee = 4\ntalents.Adversary = 2\n";
    let sergeant = foe(&format!("{keys}weapons.Vibroknife.damage = +4")).profile;
    assert_eq!((sergeant.soak, sergeant.wounds, sergeant.kind), (6, 15, Kind::Rival));
    assert_eq!((sergeant.skills[&Skill::Melee], sergeant.skills[&Skill::RangedHeavy]), (4, 2));
    assert_eq!(
        (sergeant.talents.len(), sergeant.talents[0].to_string()),
        (2, "Adversary 2".into())
    );
    assert_eq!((sergeant.weapons.len(), sergeant.weapons[1].damage), (3, Damage::PlusBrawn(4)));
    let bare = foe("name = 'Stormtroopers'\nweapons = [{ name = 'Bola', damage = 3 }]").profile;
    assert_eq!((&*bare.name, bare.soak, bare.weapons.len()), ("Stormtroopers", 5, 1));
    assert_eq!((bare.weapons[0].damage, bare.weapons[0].qualities.len()), (Damage::Final(3), 3));
}

#[test]
fn what_is_written_out_takes_nothing_from_its_namesake() {
    let rifle = "{ name = 'Blaster rifle', skill = 'Gunnery', damage = 9, range = 'long' }";
    let own = foe(&format!(
        "name = 'Inquisitor'\nkind = 'rival'\nsoak = 1\nwounds = 9\nweapons = [{rifle}]"
    ))
    .profile;
    assert_eq!((own.talents.len(), own.characteristics, own.weapons[0].crit), (0, [2; 6], None));
    let half = load("party = 'starting'\n[[adversaries]]\nname = 'Wampa'\nsoak = 9", &files(&[]));
    assert_says(half.unwrap_err(), "add from = \"Wampa\"");
}

#[test]
fn a_party_file_brings_its_talents_and_its_ship() {
    let disk = files(&[("parties/crew.toml", CREW)]);
    let scenario =
        ok(load("party = '..\\parties\\crew.toml'\nadversaries = 'Wampa'\nset.Bo.soak = 8", &disk));
    assert_eq!((scenario.party.len(), scenario.party[1].profile.soak), (2, 8));
    assert_eq!((&*scenario.talents[0].name, scenario.vehicles[0].hull), ("Hide", 22));
    assert_eq!(read(&scenario.to_toml()), scenario);
    let one = ok(load(
        "party = [{ file = '../parties/crew.toml', name = 'bo' }]\nadversaries = 'Wampa'",
        &disk,
    ));
    assert_eq!((one.party.len(), one.talents.len(), one.vehicles.len()), (1, 0, 0));
}

#[test]
fn a_talent_comes_with_its_owner_whatever_is_chosen_in_its_brackets() {
    let crew = "talents = [
        { name = 'Tinkered', option = 'Edge', one_weapon = true, gives.base_damage = 1 },
        { name = 'Tinkered', option = 'Weight', one_weapon = true, gives.base_damage = 2 },
        { name = 'Knack', when = 'attacking', gives.boost = 1 },
        { name = 'Spare', gives.soak = 1 },
    ]
    party = [{ name = 'Bo', soak = 3, wounds = 9, strain = 9, weapons = ['Vibroknife'], talents = [
        'Tinkered (Vibroknife: Edge)', 'Knack (Melee)',
    ] }]";
    let disk = files(&[("fights/crew.toml", crew)]);
    let scenario = ok(load("party = 'crew.toml'\nadversaries = 'Wampa'", &disk));
    assert!(scenario.talents.iter().map(|it| &it.name).eq(["Tinkered", "Tinkered", "Knack"]));
    assert_eq!(scenario.unmodelled(), [""; 0]);
    assert!(scenario.notes().iter().all(|note| !note.contains("no one has it")));
}

#[test]
fn a_fault_in_another_file_is_placed_there() {
    for (old, new, line) in
        [("soak = 3", "soak = 'x'", 12), ("strain = 12", "", 10), ("wounds = 11", "wounds 11", 13)]
    {
        let disk = files(&[("fights/crew.toml", &CREW.replace(old, new))]);
        let error = load("party = 'crew.toml'\nadversaries = 'Wampa'", &disk).unwrap_err();
        let places: Vec<_> =
            error.problems().iter().map(|it| (it.file.as_deref(), it.line)).collect();
        assert_eq!(places, [(Some("fights/crew.toml"), Some(line))], "{error}");
    }
}

#[test]
fn missing_and_circular_files_are_refused() {
    let text = "party = 'a.toml'\nadversaries = 'Wampa'";
    assert_says(load(text, &files(&[])).unwrap_err(), "cannot read fights/a.toml");
    let circle =
        files(&[("fights/a.toml", "party = 'b.toml'"), ("fights/b.toml", "party = './a.toml'")]);
    assert_says(load(text, &circle).unwrap_err(), "refers back to itself");
    assert_says(
        load(&format!("library = 'nowhere'\n{text}"), &circle).unwrap_err(),
        "cannot read fights/nowhere",
    );
}

#[test]
fn an_entry_points_at_a_name_in_an_export() {
    let disk = files(&[("fights/beasts.json", EXPORT)]);
    let text = |name| {
        format!(
            "party = 'starting'\nadversaries = [{{ file = 'beasts.json', name = '{name}', soak = 2 }}]"
        )
    };
    let scenario = ok(load(&text("Swamp stalker"), &disk));
    assert_eq!((foes(&scenario)[0].profile.wounds, foes(&scenario)[0].profile.soak), (17, 2));
    assert_says(scenario.unmodelled().join(", "), "Mystery spear");
    assert_eq!(read(&scenario.to_toml()), scenario);
    assert_says(load(&text("Swamp stalkr"), &disk).unwrap_err(), "did you mean \"Swamp stalker\"?");
}

#[test]
fn a_library_comes_before_the_catalogue_and_survives_a_bad_file() {
    let mut disk = files(&[
        ("lib/deep/beasts.json", EXPORT),
        ("lib/crew.toml", CREW),
        ("lib/bad.toml", "[["),
        ("lib/readme.txt", "Hello"),
    ]);
    let text = "party = ['Ana']\nadversaries = ['Stormtrooper', 'Wampa']";
    let named = ok(load(&format!("library = '../lib'\n{text}"), &disk));
    assert_eq!(
        (foes(&named)[0].profile.soak, &named.party[0].aboard, named.talents.len()),
        (7, &None, 1)
    );
    assert_says(named.notes().join("\n"), "lib/bad.toml is left out of the library");
    disk.add_library("lib");
    assert_eq!(ok(load(text, &disk)), named);
    assert_says(
        load("party = ['Ana']\nadversaries = ['Yeti']", &disk).unwrap_err(),
        "lib/bad.toml",
    );
    disk.insert("lib/more.json", EXPORT.replace("\"soak\": 7", "\"soak\": 8"));
    assert_says(load(text, &disk).unwrap_err(), "is in both");
}

//! What happens to settings and notes when a side is replaced, and to a bench of spares.

use crate::model::Scenario;
use crate::scenario::{MemoryFiles, NoFiles, edit};

const PIT: &str = "range = 'short'\nparty = 'starting'\nadversaries = ['Rancor']\n\
                   [set]\nparty.start.criticals = 2\nRancor.soak = 9\n";

fn read(text: &str) -> Scenario {
    Scenario::from_toml(text).unwrap_or_else(|error| panic!("{error}"))
}

fn changed(text: &str, changes: &[(&str, &str)]) -> Scenario {
    let mut scenario = read(text);
    scenario.set_all(changes.iter().copied()).unwrap_or_else(|error| panic!("{error}"));
    scenario
}

#[test]
fn a_new_side_is_as_it_would_be_if_the_file_listed_it() {
    for (change, from, to) in [
        (("party", "veteran"), "'starting'", "'veteran'"),
        (("adversaries", "['Wampa', 'Rancor']"), "['Rancor']", "['Wampa', 'Rancor']"),
        (
            ("party.Pet", "{ from = 'Wampa' }"),
            "'starting'",
            "['starting', { name = 'Pet', from = 'Wampa' }]",
        ),
        (
            ("adversaries.Rancor", "{ from = 'Wampa' }"),
            "'Rancor'",
            "{ name = 'Rancor', from = 'Wampa' }",
        ),
    ] {
        let (scenario, wanted) = (changed(PIT, &[change]), read(&PIT.replace(from, to)));
        assert_eq!(scenario, wanted, "{change:?}");
        assert_eq!(scenario.notes(), [""; 0]);
        assert_eq!(read(&edit::set("scenario.toml", PIT, &[change], &NoFiles).unwrap()), wanted);
    }
}

#[test]
fn earlier_changes_outlive_it_too_and_the_last_has_its_way() {
    let changes = [("party.stimpacks", "7"), ("party.start.criticals", "1"), ("party", "veteran")];
    let party = changed(PIT, &changes).party;
    assert!(party.iter().all(|it| (it.profile.stimpacks, it.start.criticals[0]) == (7, 1)));
    // Neither of these is sound without the other.
    let changes = [
        ("adversaries.kind", "nemesis"),
        ("adversaries.strain", "9"),
        ("adversaries", "['Stormtrooper']"),
    ];
    assert_eq!(changed(PIT, &changes).get("Stormtrooper.strain").unwrap(), "9");
}

#[test]
fn one_that_no_longer_applies_is_named() {
    let change = ("adversaries", "['Wampa']");
    let scenario = changed(PIT, &[change]);
    assert_eq!(
        scenario.notes(),
        ["the setting Rancor.soak=9 does not apply to the new adversaries"]
    );
    let text = edit::set("scenario.toml", PIT, &[change], &NoFiles).unwrap();
    assert!(read(&text) == scenario && !text.contains("Rancor"), "{text}");
    let back = changed(PIT, &[change, ("adversaries", "['Rancor']")]);
    assert_eq!((back.get("Rancor.soak").unwrap(), back.notes()), ("9".into(), vec![]));

    // Only minions have a size, and the soak still applies.
    let squad = "range = 'short'\nparty = 'starting'\nadversaries = ['Stormtrooper']\n\
                 [set]\nadversaries.size = 4\nadversaries.soak = 1";
    let scenario = changed(squad, &[change]);
    assert_eq!(
        scenario.notes(),
        ["the setting adversaries.size=4 does not apply to the new adversaries"]
    );
    assert_eq!(scenario.get("Wampa.soak").unwrap(), "1");
}

#[test]
fn in_a_day_only_the_replaced_encounter_is_set_again() {
    let day = "range = 'short'\nparty = 'starting'\n[set]\nadversaries.soak = 1\n\
               [[encounters]]\nname = 'Gate'\nadversaries = ['Wampa']\n\
               [[encounters]]\nname = 'Pit'\nadversaries = ['Wampa']";
    let scenario = changed(day, &[("Gate.adversaries", "['Rancor']")]);
    assert_eq!(scenario, read(&day.replacen("Wampa", "Rancor", 1)));
    assert_eq!(scenario.notes(), [""; 0]);
}

#[test]
fn notes_leave_with_those_they_are_about() {
    let mut files = MemoryFiles::default();
    files.insert("crew.csv", "Name,Soak,Wounds,Strain,Gear\nKessa,3,12,12,comlink\n");
    let text = PIT.replace("'starting'", "[{ name = 'Vos', file = 'crew.csv' }]");
    let mut scenario = Scenario::load("pit.toml", text.as_bytes(), &files).unwrap();
    assert!(scenario.notes().contains(&"Vos: dropped: other gear (comlink)".into()));
    scenario.set("party", "veteran").unwrap();
    assert_eq!(scenario.notes(), [""; 0]);
}

#[test]
fn spares_do_not_count_against_the_limit() {
    let spare = |n| {
        format!(
            "{{ name = 'Spare no. {n}', from = 'Wampa', count = 0, play.flee_without = 'Spare no. 0' }},"
        )
    };
    let bench: String = (0..1000).map(spare).collect();
    let mut scenario = read(&format!(
        "range = 'short'\nparty = 'starting'\nadversaries = [{bench} {{ name = 'Stormtrooper', count = 60 }}]"
    ));
    let error = scenario.set("\"Spare no. 0\".count", "1").unwrap_err().to_string();
    assert!(error.contains("the fight has 65 combatants and groups; the limit is 64"), "{error}");
    scenario.set_all([("Stormtrooper.count", "59"), ("\"Spare no. 0\".count", "1")]).unwrap();
    assert_eq!(crate::Simulation::new().fights(1).run(&scenario).unwrap().fights(), 1);
}

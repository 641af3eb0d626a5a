//! Every limit, at it and just past it.

use super::*;
use crate::model::limits::*;
use crate::scenario::{MAX_SCENARIO_BYTES, NoFiles};

#[track_caller]
fn assert_limit(most: usize, text: impl Fn(usize) -> String) {
    read(&text(most));
    assert!(Scenario::from_toml(&text(most + 1)).is_err(), "{}", text(1));
}

fn repeat(times: usize, item: impl Fn(usize) -> String) -> String {
    (0..times).map(item).collect::<Vec<_>>().join(",")
}

#[test]
fn each_number_stops_at_its_limit() {
    let scenario = read(&format!("vehicles = ['X-wing']\nmax_rounds = 200\n{FIGHT}"));
    let limits: [(&str, u16); 45] = [
        ("Troopers.size", GROUP_SIZE),
        ("Troopers.count", COMBATANTS as u16 - 2),
        ("max_rounds", ROUNDS.into()),
        ("objective.hold_out", ROUNDS.into()),
        ("Troopers.arrives", ROUNDS.into()),
        ("Kessa.agility", CHARACTERISTIC.into()),
        ("Kessa.skills.Melee", SKILL_RANK.into()),
        ("Kessa.talents.Dodge", TALENT_RANK.into()),
        ("Kessa.soak", SOAK.into()),
        ("Kessa.wounds", THRESHOLD),
        ("Kessa.strain", THRESHOLD),
        ("Kessa.ranged_defense", DEFENSE.into()),
        ("Kessa.silhouette", SILHOUETTE.into()),
        ("Kessa.stimpacks", SUPPLIES.into()),
        ("Kessa.start.wounds", 12),
        ("Kessa.start.strain", 12),
        ("Kessa.start.criticals", OLD_CRITICALS.into()),
        ("Kessa.Pistol.damage", DAMAGE.into()),
        ("Kessa.Pistol.crit", CRIT_RATING.into()),
        ("Kessa.Pistol.count", SUPPLIES.into()),
        ("Kessa.Pistol.Pierce", QUALITY_RATING.into()),
        ("Kessa.Pistol.Accurate", 20),
        ("Kessa.repair_patches", SUPPLIES.into()),
        ("Kessa.reloads", SUPPLIES.into()),
        ("Kessa.melee_defense", DEFENSE.into()),
        ("Kessa.Pistol.Inaccurate", 20),
        ("Kessa.Pistol.Cumbersome", 20),
        ("Kessa.Pistol.Unwieldy", 20),
        ("Kessa.Pistol.Guided", 20),
        ("Kessa.Pistol.Tractor", 20),
        ("Kessa.Pistol.Prepare", 20),
        ("Kessa.Pistol.Linked", 20),
        ("environment.fire", DAMAGE.into()),
        ("environment.gravity", DICE.into()),
        ("X-wing.system_strain", THRESHOLD),
        ("destiny.dark", DESTINY.into()),
        ("fear", DICE.into()),
        ("environment.concealment", DICE.into()),
        ("X-wing.silhouette", SILHOUETTE.into()),
        ("X-wing.speed", SPEED.into()),
        ("X-wing.handling", HANDLING.into()),
        ("X-wing.armour", SOAK.into()),
        ("X-wing.hull", THRESHOLD),
        ("X-wing.defence.aft", DEFENSE.into()),
        ("X-wing.start_hull_trauma", 10),
    ];
    for (path, most) in limits {
        ok(scenario.clone().set(path, &most.to_string()));
        for past in [(most + 1).to_string(), "99999999999999999999".into(), "-11".into()] {
            assert!(scenario.clone().set(path, &past).is_err(), "{path}={past}");
        }
    }
}

#[test]
fn each_list_stops_at_its_limit() {
    assert_limit(WEAPONS, |n| with("\"Blaster rifle\"", &repeat(n, |_| "'Bola'".into())));
    assert_limit(TALENTS, |n| with("\"Dodge 1\"", &repeat(n, |n| format!("'Knack {n}a'"))));
    assert_limit(TALENT_RANK.into(), |n| with("\"Dodge 1\"", &repeat(n, |_| "'Dodge'".into())));
    assert_limit(200, |n| with("Kessa", &"é".repeat(n)));
    assert_limit(COMBATANTS - 2, |n| {
        with("size = 4\ncount = 2", &format!("split = [{}]", repeat(n, |_| "100".into())))
    });
    assert_limit(VEHICLES, |n| {
        format!(
            "vehicles = [{}]\n{FIGHT}",
            repeat(n, |n| format!("{{ name = 'V{n}', from = 'AT-ST' }}"))
        )
    });
    assert_limit(ENCOUNTERS, |n| {
        format!(
            "range = 'short'\nparty = 'starting'\nencounters = [{}]",
            repeat(n, |_| "{ adversaries = 'Wampa' }".into())
        )
    });
    let talent = |keys: String| format!("talents = [{{ gives.soak = 1, {keys} }}]\n{FIGHT}");
    assert_limit(200, |n| talent(format!("name = '{}'", "é".repeat(n))));
    assert_limit(10, |n| {
        talent(format!("name = 'A', also = [{}]", repeat(n, |n| format!("'B{n}'"))))
    });
    let set =
        |n, change: fn(usize) -> String| format!("set = {{ {} }}\n{FIGHT}", repeat(n, change));
    assert_limit(TALENTS, |n| set(n, |n| format!("'talents.Knack {n}a' = {{ gives.soak = 1 }}")));
    assert_limit(1000, |n| set(n, |n| format!("'Kessa{}.soak' = 1", "_".repeat(n))));
    assert_limit(1000, |n| format!("notes = [{}]\n{FIGHT}", repeat(n, |n| format!("'{n}'"))));
    assert_limit(MAX_SCENARIO_BYTES - FIGHT.len(), |n| format!("{FIGHT}{}", "#".repeat(n)));
}

#[test]
fn what_is_drawn_from_other_files_stops_at_its_limits() {
    struct Heap;
    impl crate::Files for Heap {
        fn read(&self, _: &str) -> Result<Vec<u8>, String> {
            Ok(vec![0; 32 << 20])
        }

        fn list(&self, _: &str) -> Result<Vec<String>, String> {
            Ok((0..9).map(|n| format!("heap/{n}.txt")).collect())
        }
    }
    let library = format!("library = 'heap'\n{FIGHT}");
    assert_says(Scenario::load("a.toml", library.as_bytes(), &Heap).unwrap_err(), "256 MiB");

    let wordy =
        format!("party = [{{ name = 'Wampa', description = '{}' }}]", "a".repeat(1_000_000));
    let named = |times| {
        let party = repeat(times, |n| format!("{{ name = 'W{n}', file = 'b.toml' }}"));
        let text = format!("range = 'short'\nadversaries = 'Wampa'\nparty = [{party}]");
        Scenario::load("a.toml", text.as_bytes(), &files(&[("b.toml", &wordy)]))
    };
    ok(named(33));
    assert_says(named(34).unwrap_err(), "more than 32 MiB");
}

#[test]
fn deep_nesting_and_floods_of_faults_are_cut_short() {
    for deep in
        ["[".repeat(100_000), "{a=".repeat(100_000), format!("{{{}a=1}}", "a.".repeat(100_000))]
    {
        assert!(Scenario::from_toml(&format!("name = {deep}")).is_err());
        assert!(read(FIGHT).set("name", &deep).is_err());
    }
    assert!(read(FIGHT).set(&"a.".repeat(100_000), "1").is_err());
    let long_key = Scenario::from_toml(&format!("{} = 1\n{FIGHT}", "a".repeat(100_000)));
    assert!(long_key.unwrap_err().to_string().len() < 5000);
    let strangers = format!("play.party.focus = [{}]\n{FIGHT}", repeat(1000, |n| format!("'{n}'")));
    assert_eq!(problems(&strangers).len(), 50);
    let flood: String = (0..20_000).map(|n| format!("key{n} = 1\n")).collect();
    assert_eq!(
        Scenario::load("flood.toml", flood.as_bytes(), &NoFiles).unwrap_err().problems().len(),
        50
    );
}

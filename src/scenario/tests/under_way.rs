//! A fight under way, as a game master writes it: what cannot arise is refused with its place.

use super::faults::assert_fault;
use super::*;

#[test]
fn a_round_that_cannot_be_is_placed_and_explained() {
    let cases = [
        ("round = 21", "round", "past the last, 20"),
        ("round = 2\nacted = ['Kesa']", "acted", "did you mean \"Kessa\"?"),
        ("round = 2\nacted_twice = ['Kessa']", "acted_twice", "has no second turn"),
        ("round = 2\nslots = ['pc', 'npc']", "slots", "have 1 for 3"),
        (
            "round = 2\nslots = ['npc', 'pc', 'npc', 'npc']\nacted = ['Kessa']",
            "acted",
            "slot 1 has gone by, yet Troopers 1 has not acted",
        ),
        (
            "round = 2\nengaged = [['Kessa', 'Lt. Vos'], ['Kessa', 'Troopers 1']]",
            "engaged",
            "Kessa is in two engagements",
        ),
        ("round = 2\neffects = [{ on = 'Kessa', gives = 'soak' }]", "effects", "missing `until`"),
        ("round = 2\nengaged = [['Kessa']]", "engaged", "only one in it"),
        (
            "round = 2\neffects = [{ on = 'Kessa', until = 'turn ends' }]",
            "effects",
            "is not something that lasts",
        ),
        (
            "round = 2\nmissiles = [{ by = 'Kessa', at = 'Lt. Vos', weapon = 'Pistol' }]",
            "missiles",
            "\"Pistol\" is not known",
        ),
    ];
    for (now, on, says) in cases {
        assert_fault(&format!("{FIGHT}\n[now]\n{now}\n"), on, says);
    }
}

#[test]
fn so_is_a_start_that_cannot_be() {
    let cases = [
        ("burning = 2", "burning for no damage"),
        ("conditions = ['ensnared']", "ensnared but not immobilised"),
        ("dies_in_round = 3", "without The End"),
        ("lowered = { brawn = 1 }", "without Horrific Injury"),
        ("lost = { brawn = 5 }", "more of a characteristic than it had"),
        ("weapons = [{ name = 'Pistl' }]", "did you mean \"Pistol\"?"),
        ("weapons = [{ name = 'Pistol', in_hand = true, dropped = true }]", "both in hand"),
        ("uses = [{ talent = 'Dodge', count = 1 }]", "\"Dodge\" is not known"),
        ("committed = [{ talent = 'Sense', count = 1 }]", "\"Sense\" is not known"),
        ("uses = [{ talent = 'Dodge' }]", "missing `count`"),
        ("weapons = [{ in_hand = true }]", "missing `name`"),
        ("arrived = true", "no latecomer"),
        ("members = 2", "more members than it began with"),
        ("members_removed = 1", "lost more members than it had"),
        ("so_far = { hits_soaked = 1 }", "soaked more hits than it took"),
        ("staggered = 'long'", "a number of turns"),
        ("dead = true", "it is already over"),
    ];
    for (start, says) in cases {
        let text = with("brawn = 4", &format!("brawn = 4\nstart = {{ {start} }}"));
        assert_fault(&format!("{text}\n[now]\nround = 2\n"), start, says);
    }
    assert_fault(&with("size = 4", "size = 4\nstarts = [{}]"), "starts", "1 `starts` for 2");
    assert_fault(&with("brawn = 4", "start.so_far.attacks = 1"), "so_far", "has not begun");
}

#[test]
fn a_fight_that_is_lost_is_put_down_to_whoever_the_objective_names() {
    let text = "range = 'short'
        objective.protect = 'Envoy'
        now.round = 2
        adversaries = ['Wampa']
        party = [
          { name = 'Guard', soak = 2, wounds = 10, strain = 10, start = { wounds = 11 } },
          { name = 'Envoy', soak = 2, wounds = 10, strain = 10, start = { wounds = 11 } },
          { name = 'Scout', soak = 2, wounds = 10, strain = 10 },
        ]";
    assert_fault(text, "Envoy", "it is already over");
}

#[test]
fn a_vehicles_weapon_is_not_held_dropped_or_prepared() {
    for state in ["in_hand = true", "dropped = true", "prepared = 1"] {
        let text = format!(
            "range = 'short'
            now.round = 2
            party = [{{ name = 'Ace', aboard = 'Ship', soak = 2, wounds = 10, strain = 10 }}]
            adversaries = ['Wampa']
            [[vehicles]]
            name = 'Ship'
            silhouette = 3
            speed = 3
            armor = 1
            hull = 10
            system_strain = 10
            weapons = [{{ name = 'Gun', skill = 'Gunnery', damage = 5, range = 'close', qualities = ['Prepare 1'] }}]
            start.weapons = [{{ name = 'Gun', {state} }}]"
        );
        assert_fault(&text, state, "cannot hold, drop or prepare");
    }
}

#[test]
fn a_setting_that_the_state_overrides_gets_a_note() {
    let state = "[now]\nround = 2\nslots = ['pc', 'npc', 'npc', 'npc']\n\
                 [set]\nparty.start.place = 0\nadversaries.start.place = 1\nKessa.start.stimpacks = 0";
    let [fresh, saved] =
        ["", state].map(|state| Scenario::from_toml(&format!("{FIGHT}\n{state}")).unwrap());
    let notes = |scenario: &Scenario, path, value| {
        let mut changed = scenario.clone();
        changed.set(path, value).unwrap();
        changed.notes().join("\n")
    };
    for (path, value, key) in [
        ("range", "extreme", "start.place"),
        ("Kessa.start.range", "long", "start.place"),
        ("party.stimpacks", "5", "start.stimpacks"),
        ("initiative", "party-ambush", "now.slots"),
    ] {
        let note = format!("{path} has no effect where `{key}` is given");
        assert!(notes(&saved, path, value).contains(&note), "{path}");
        assert!(!notes(&fresh, path, value).contains("no effect"), "{path}");
    }
    assert!(!notes(&saved, "Kessa.start.stimpacks", "5").contains("no effect"));
}

//! Foundry's Active Effects: their shapes, their order, and what switches them off.

use super::*;

const SOAK: &str = "system.stats.soak.value";

/// An effect with these changes, as Foundry 13 and Foundry 14 save it.
fn in_both_shapes(changes: &[(&str, &str, i32)]) -> [Value; 2] {
    let mode = |kind| {
        ["custom", "multiply", "add", "downgrade", "upgrade", "override"]
            .iter()
            .position(|&it| it == kind)
    };
    let old = changes.iter().map(|&(key, kind, n)| json!({"key": key, "mode": mode(kind), "value": n.to_string(), "priority": null}));
    let new = changes
        .iter()
        .map(|&(key, kind, n)| json!({"key": key, "type": kind, "value": n, "phase": "initial"}));
    [
        json!({"name": "e", "changes": old.collect::<Vec<_>>(), "duration": {"rounds": null, "startTime": 5}}),
        json!({"name": "e", "type": "base", "system": {"changes": new.collect::<Vec<_>>()},
            "duration": {"value": null, "units": "seconds", "expired": false}}),
    ]
}

fn with_effect(effect: Value) -> Reading {
    only(&[&foundry_pc("2.0.4", json!([pistol(json!({}))]), json!([effect])).to_string()])
}

#[test]
fn every_kind_of_change_is_made_in_order_of_priority() {
    let cases: [(&[_], u8); 6] = [
        (&[(SOAK, "add", 1), (SOAK, "multiply", 3)], 7),
        (&[(SOAK, "override", 5), (SOAK, "add", 1)], 5),
        (&[(SOAK, "upgrade", 4), (SOAK, "add", 1)], 4),
        (&[(SOAK, "downgrade", 3), (SOAK, "add", 4)], 3),
        (&[(SOAK, "add", -1)], 1),
        (
            &[
                ("data.stats.soak.value", "add", 1),
                ("system.stats.encumbrance.max", "add", 9),
                ("(none)", "add", 1),
                ("system.experience.available", "add", -5),
            ],
            3,
        ),
    ];
    for (changes, soak) in cases {
        for it in in_both_shapes(changes).map(with_effect) {
            assert_eq!((it.profile().soak, it.warns()), (soak, false), "{changes:?}");
        }
    }
    let soak = |changes: Value| with_effect(json!({"system": {"changes": changes}})).profile().soak;
    assert_eq!(soak(json!([{"key": SOAK, "type": "subtract", "value": 1}])), 1);
    for last in [json!({"priority": 60}), json!({"phase": "final"})] {
        let add = merged(json!({"key": SOAK, "type": "add", "value": 1}), last);
        assert_eq!(soak(json!([add, {"key": SOAK, "type": "override", "value": 5}])), 6);
    }
}

#[test]
fn an_items_effect_can_be_switched_off_in_five_ways() {
    for effect in in_both_shapes(&[(SOAK, "add", 1)]) {
        let soak = |version, flags: Value, body: Value| {
            let item = json!({"name": "Belt", "type": "gear", "system": body, "effects": [merged(effect.clone(), flags)]});
            only(&[&foundry_pc(version, json!([item]), json!([])).to_string()]).profile().soak
        };
        let put_away = json!({"equippable": {"equipped": false}});
        assert_eq!(soak("2.0.4", json!({"transfer": true, "disabled": false}), json!({})), 3);
        for flags in [
            json!({"disabled": true}),
            json!({"transfer": false}),
            json!({"duration": {"expired": true}}),
        ] {
            assert_eq!(soak("2.0.4", flags, json!({})), 2);
        }
        assert_eq!(soak("2.0.4", json!({}), json!({"stowed": true})), 2);
        assert_eq!(
            ["2.0.3", "2.0.4"].map(|version| soak(version, json!({}), put_away.clone())),
            [3, 2]
        );
        // The flag means nothing on an actor's own effect.
        assert_eq!(with_effect(merged(effect, json!({"transfer": false}))).profile().soak, 3);
    }
}

#[test]
fn a_ranked_talents_effect_counts_for_each_rank_from_2_0_4() {
    for (version, wounds, warns) in [("2.0.3", 14, true), ("2.0.4", 18, false)] {
        let [effect, _] = in_both_shapes(&[("system.stats.wounds.max", "add", 2)]);
        let talent = json!({"name": "Toughened", "type": "talent", "effects": [effect],
            "system": {"ranks": {"ranked": true, "current": 3}}});
        let it = only(&[&foundry_pc(version, json!([talent]), json!([])).to_string()]);
        assert_eq!((it.profile().wounds, it.warns()), (wounds, warns));
    }
}

#[test]
fn a_change_that_cannot_be_made_is_named() {
    let changes = [
        json!({"key": SOAK, "type": "custom", "value": 1}),
        json!({"key": SOAK, "mode": 0, "value": 1}),
        json!({"key": SOAK, "type": "add", "value": "@characteristics.Brawn.value"}),
        json!({"key": "system.stats.luck.value", "type": "add", "value": 1}),
        json!({"key": "system.stats.armour.value", "type": "add", "value": 1}),
        json!({"key": "system.skills.Ranged: Light.upgrades", "type": "add", "value": 1}),
        json!({"key": "system.characteristics.Agility.boost", "type": "add", "value": 1}),
    ];
    for change in changes {
        let it = with_effect(json!({"system": {"changes": [change]}}));
        assert_eq!((it.profile().soak, it.unmodelled()), (2, vec!["Effects".into()]), "{change}");
    }
}

#[test]
fn an_effect_gives_ranks_and_dice() {
    let changes = [
        ("system.skills.Cool.rank", "add", 2),
        ("system.skills.Ranged: Light.setback", "add", 1),
        ("system.skills.Charm.boost", "add", 1),
        ("system.stats.forcePool.max", "add", 1),
    ];
    for it in in_both_shapes(&changes).map(with_effect) {
        assert_eq!(
            (&*it.skills(), &*it.talents(), it.warns()),
            ("Cool 2", "Force Rating 1", false)
        );
        assert_eq!(it.weapons(), ["Pistol: Ranged (Light) 6/3 medium [Inaccurate 1]"]);
    }
}

#[test]
fn what_will_pass_is_noted() {
    let [effect, _] = in_both_shapes(&[(SOAK, "add", 1)]);
    with_effect(merged(effect.clone(), json!({"duration": {"rounds": 2}})))
        .says("taken to last the whole fight");
    with_effect(json!({"name": "Staggered", "statuses": ["staggered"]}))
        .says("its condition, Staggered");
    let once = with_effect(merged(effect.clone(), json!({"system": {"duration": "once"}})));
    once.says("lasts for one check");
    assert_eq!(once.profile().soak, 2);
    let injury =
        carrying(json!([{"name": "Winded", "type": "criticalinjury", "effects": [effect]}]));
    injury.says("its critical injury, Winded");
    assert_eq!(injury.profile().soak, 2);
}

#[test]
fn armour_is_not_added_to_a_total_that_holds_it() {
    let suit = json!({"name": "Suit", "type": "armour", "system": {"soak": {"value": 2}, "equippable": {"equipped": true}}});
    let mut actor = foundry_pc("2.0.3", json!([suit]), json!([]));
    actor["system"]["stats"]["soak"]["value"] = 4.into();
    let it = only(&[&actor.to_string()]);
    assert_eq!(it.profile().soak, 4);
    it.says("Suit gives soak 2, and its effects 0");
}

#[test]
fn a_packs_items_and_effects_are_found_by_their_ids() {
    let [effect, _] = in_both_shapes(&[(SOAK, "add", 1)]);
    let actor = foundry_pc("2.0.3", json!(["i1"]), json!(["e2"]));
    let belt =
        json!({"_id": "i1", "name": "Belt", "type": "gear", "system": {}, "effects": ["e1"]});
    let [first, second] = ["e1", "e2"].map(|id| merged(effect.clone(), json!({"_id": id})));
    assert_eq!(only(&[&json!([actor, belt, first, second]).to_string()]).profile().soak, 4);
    assert_eq!(
        only(&[&json!([actor, belt, first]).to_string()]).unmodelled(),
        ["Items kept outside the file"]
    );
}

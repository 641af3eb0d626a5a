//! The tracker against replays of the same fights, and against the rules' arithmetic.

use serde_json::{Value as Json, json};

use super::log::LogStep;
use super::*;
use crate::fuzz::choices::Choices;
use crate::fuzz::log::any_step;
use crate::game::only_encounter;
use crate::scenario::examples;

fn with(log: &Log, entries: Vec<LogEntry>) -> Log {
    let mut log = log.clone();
    log.steps.push(LogStep { entries, ..LogStep::default() });
    log
}

/// Each encounter of each bundled scenario.
fn bundled() -> impl Iterator<Item = Scenario> {
    examples().iter().flat_map(|example| {
        let day = Scenario::from_toml(&example.standalone()).unwrap();
        (0..day.encounters.len()).map(move |at| only_encounter(&day, at).unwrap())
    })
}

/// The log of what the tactics do on `dice`, with every choice and roll in it.
fn played(scenario: &Scenario, plan: &Plan, mut dice: Seeded) -> Log {
    let mut log = Log::new(scenario.to_toml());
    let mut tracker = Tracker::new(&log).unwrap();
    while !tracker.next().is_some_and(|next| next.is_break()) {
        let entries;
        (entries, dice) = tracker.play_on(plan, dice);
        tracker.unfinished = None;
        tracker.prompt = None;
        let from = if tracker.pause.is_none() {
            tracker.play(&entries, &mut 0)
        } else {
            tracker.play_from_pause(&entries, &mut 0)
        };
        from.unwrap_or_else(|error| panic!("{}: {error}\n{entries:#?}", scenario.name));
        log = with(&log, entries);
    }
    log
}

#[test]
fn a_replayed_fight_that_is_entered_ends_in_the_same_state() {
    for scenario in bundled() {
        let plan = Plan::plain(&scenario);
        for number in 0..4 {
            let mut replay = Box::new(plan.fight(Seeded::new(1, number), ()));
            replay.start();
            let outcome = replay.play_encounter();
            // Through its file, so that nothing is carried over but what that holds.
            let log = Log::read(&json!(played(&scenario, &plan, Seeded::new(1, number)))).unwrap();
            let (entered, place) =
                (Tracker::new(&log).unwrap(), format!("{} {number}", scenario.name));
            assert_eq!(entered.next(), Some(ControlFlow::Break(outcome)), "{place}");
            assert_eq!(entered.state, replay.field().state(), "{place}");
        }
    }
}

const FIGHT: &str = r#"
range = "short"
initiative = "party-first"
destiny = { light = 1, dark = 1 }
[[party]]
name = "Ann"
agility = 3
soak = 3
wounds = 12
strain = 12
stimpacks = 1
weapons = [{ name = "Gun", skill = "Ranged (Light)", damage = 7, crit = 3, range = "medium" }]
[[adversaries]]
name = "Thugs"
kind = "minion"
size = 3
agility = 3
soak = 2
wounds = 5
skills = ["Ranged (Light)"]
weapons = [{ name = "Pistol", skill = "Ranged (Light)", damage = 6, crit = 3, range = "medium" }]
"#;

fn log_of(entries: &[Json]) -> Log {
    let step =
        |log: Log, entry: &Json| with(&log, vec![serde_json::from_value(entry.clone()).unwrap()]);
    entries.iter().fold(Log::new(FIGHT.into()), step)
}

fn tracked(entries: &[Json]) -> Tracker {
    Tracker::new(&log_of(entries)).unwrap_or_else(|error| panic!("{error}"))
}

fn refusal(entries: &[Json]) -> String {
    Tracker::new(&log_of(entries)).err().expect("it is refused").to_string()
}

fn attack(who: &str, target: &str, weapon: &str) -> [Json; 2] {
    let choice = json!({ "asked": "turn", "who": who, "what": "attack", "target": target, "detail": weapon, "how": "plain" });
    [json!({ "claim": who }), json!({ "choice": choice })]
}

fn roll(success: i16, advantage: i16) -> Json {
    json!({ "roll": { "success": success, "advantage": advantage, "triumph": 0, "despair": 0, "by": "table" } })
}

fn end_turn(who: &str) -> Json {
    json!({ "choice": { "asked": "turn", "who": who, "what": "pass" } })
}

fn ruling(on: &str, mut what: Json) -> Json {
    what["on"] = on.into();
    json!({ "ruling": what })
}

fn pool(tracker: &Tracker) -> String {
    match tracker.prompt.as_ref().map(|it| &it.question) {
        Some(Question::Roll(pool)) => pool.to_string(),
        other => panic!("no roll is asked for: {other:?}"),
    }
}

#[test]
fn a_hit_is_soaked_and_a_group_that_loses_one_has_a_smaller_pool() {
    let shot = attack("Ann", "Thugs", "Gun");
    assert_eq!(pool(&tracked(&shot)), "gggp");
    // 7 + 2 less 2 soak is 7 wounds, which is past one share of 5.
    let turn = [&shot[..], &[roll(2, 0), end_turn("Ann")]].concat();
    let after = tracked(&turn);
    assert_eq!((after.totals[1].wounds, after.totals[1].members), (7, 2));
    assert_eq!(after.board().members[1].pool.unwrap().to_string(), "ygg");
    assert_eq!(pool(&tracked(&[&turn[..], &attack("Thugs", "Ann", "Pistol")].concat())), "yggp");
}

#[test]
fn damage_alone_stands_for_the_successes_that_it_takes() {
    let damages = tracked(&attack("Ann", "Thugs", "Gun")).damages();
    let pairs: Vec<_> = damages.iter().map(|it| (it.0, it.1.symbols().unwrap().success)).collect();
    assert_eq!(pairs[..3], [(None, 0), (Some(8), 1), (Some(9), 2)]);
}

#[test]
fn destiny_is_offered_beside_the_roll_in_either_order() {
    let shot = attack("Ann", "Thugs", "Gun");
    let offers: Vec<Json> =
        tracked(&shot).prompt.unwrap().in_passing.iter().map(|it| json!(it.1)).collect();
    assert_eq!(pool(&tracked(&[&shot[..], &offers[1..]].concat())), "gggr");
    assert_eq!(pool(&tracked(&[&shot[..], &offers[1..], &offers[..1]].concat())), "yggr");
}

#[test]
fn a_ruling_has_the_results_that_the_rules_give_it() {
    let hit = ruling("Ann", json!({ "what": "hit", "damage": 15, "pierce": 1, "stun": false }));
    let asked = tracked(std::slice::from_ref(&hit));
    assert_eq!(asked.totals[0].wounds, 13);
    assert_eq!(asked.prompt.unwrap().purpose, "A critical injury on Ann");
    let down = [hit, json!({ "die": { "sides": 100, "value": 58, "by": "table" } })];
    let lost = tracked(&down);
    assert_eq!(lost.next(), Some(ControlFlow::Break(Outcome::PartyLoss)));
    assert!(lost.field()[0].injuries.has(crate::rules::Critical::AgonizingWound));
    let healed = ruling("Ann", json!({ "what": "heal", "wounds": 5, "strain": 0 }));
    assert!(tracked(&[&down[..], &[healed]].concat()).next().unwrap().is_continue());
}

#[test]
fn someone_can_join_be_changed_and_leave() {
    let tables = json!({ "party": [{ "name": "Thugs", "kind": "rival", "soak": 1, "wounds": 9 }] });
    let join = json!({ "join": { "side": "adversaries", "tables": tables } });
    let set = json!({ "set": { "who": "Thugs B", "key": "start.wounds", "value": 4 } });
    let hurt = ruling("Thugs", json!({ "what": "wounds", "amount": 6 }));
    let grown = tracked(&[hurt.clone(), join.clone(), set]);
    assert_eq!(grown.totals.iter().map(|it| it.wounds).collect::<Vec<_>>(), [0, 6, 4]);
    assert_eq!(grown.field().slots.order.len(), 3);
    let leave = |name| ruling(name, json!({ "what": "leave" }));
    assert!(tracked(&[hurt, join, leave("Thugs")]).next().unwrap().is_continue());
    assert_eq!(tracked(&[leave("Thugs")]).next(), Some(ControlFlow::Break(Outcome::PartyWin)));
}

#[test]
fn slots_can_be_typed_in_and_skipped() {
    let waiting = |entries: &[Json]| {
        tracked(entries).next().unwrap().continue_value().unwrap().candidates().first()
    };
    assert_eq!(waiting(&[]), Some(0));
    assert_eq!(waiting(&[json!({ "order": ["npc", "pc"] })]), Some(1));
    assert_eq!(waiting(&[json!("skip_slot")]), Some(1));
    assert!(refusal(&[json!({ "order": ["pc", "pc"] })]).contains("1 PC and 1 NPC"));
}

#[test]
fn an_entry_that_does_not_fit_is_refused_with_its_step() {
    assert!(refusal(&[roll(1, 0)]).contains("must first take the slot"));
    assert!(refusal(&[json!({ "claim": "Bo" }), end_turn("Ann")]).contains("step 2 of the log"));
    let shot = attack("Ann", "Thugs", "Gun");
    assert!(refusal(&[&shot[..], &[roll(500, 0)]].concat()).contains("A roll"));
    assert!(refusal(&attack("Ann", "Ann", "Gun")).contains("The turn of Ann"));
}

#[test]
fn the_odds_from_a_pause_are_those_of_the_fight_saved_there() {
    let turn = [&attack("Ann", "Thugs", "Gun")[..], &[roll(0, 0), end_turn("Ann")]].concat();
    let tracker = tracked(&turn);
    let odds = tracker.odds(&tracker.plan, 1, 20_000).party_win;
    let run =
        crate::Simulation::new().seed(2).fights(20_000).run(&tracker.saved().unwrap()).unwrap();
    let run = run.estimate(crate::Figure::PartyWin);
    assert!(odds.low < run.high && run.low < odds.high, "{odds:?} {run:?}");
}

#[test]
fn the_odds_within_a_turn_count_what_has_been_rolled() {
    let odds = |rolled: &[Json]| {
        let tracker = tracked(&[&attack("Ann", "Thugs", "Gun")[..], rolled].concat());
        tracker.odds(&tracker.plan, 1, 4_000).party_win
    };
    let (miss, unrolled, hit) = (odds(&[roll(0, 0)]), odds(&[]), odds(&[roll(6, 0)]));
    assert!(miss.high < unrolled.low && unrolled.high < hit.low, "{miss:?} {unrolled:?} {hit:?}");
    // 7 + 11 less 2 soak is past three shares of 5.
    assert_eq!(odds(&[roll(11, 0)]).value, 1.0);
}

#[test]
fn the_party_is_carried_on_with_what_lasts() {
    let injury = |value| {
        [
            ruling("Ann", json!({ "what": "critical", "bonus": 0 })),
            json!({ "die": { "sides": 100, "value": value, "by": "table" } }),
        ]
    };
    let rest = [
        ruling("Ann", json!({ "what": "wounds", "amount": 4 })),
        ruling("Ann", json!({ "what": "prone", "is": true })),
        json!({ "ruling": { "what": "destiny", "light": 0, "dark": 2 } }),
        ruling("Thugs", json!({ "what": "leave" })),
    ];
    // Winded ends with the encounter, and Crippled does not.
    let won = tracked(&[&injury(83)[..], &injury(88), &rest].concat());
    let next = won.carry_into(Scenario::from_toml(FIGHT).unwrap()).unwrap();
    let start = &next.party[0].start;
    assert_eq!((start.wounds, start.prone, start.criticals), (4, false, [0, 1, 0, 0]));
    assert_eq!(start.injuries, [crate::rules::Critical::Crippled]);
    assert_eq!(next.get("destiny.dark").unwrap(), "2");
}

#[test]
fn an_injury_that_is_carried_lowers_the_same_characteristic_and_no_other() {
    let die = |sides, value| json!({ "die": { "sides": sides, "value": value, "by": "table" } });
    // 108 is a Horrific Injury and 128 a Gruesome one. A 5 on the d10 is Agility, of which Ann has 3.
    for bonus in [10, 30] {
        let won = tracked(&[
            ruling("Ann", json!({ "what": "critical", "bonus": bonus })),
            die(100, 98),
            die(10, 5),
            ruling("Thugs", json!({ "what": "leave" })),
        ]);
        let next = won.carry_into(Scenario::from_toml(FIGHT).unwrap()).unwrap();
        let plan = Plan::plain(&Scenario::from_toml(&next.to_toml()).unwrap());
        for number in 0..20 {
            let mut fight = Box::new(plan.fight(Seeded::new(1, number), ()));
            fight.start();
            let ann = &fight.field()[0];
            assert_eq!(ann.characteristics, [2, 2, 2, 2, 2, 2]);
            assert_eq!(ann.injuries.all.count, 1);
            assert_eq!(ann.injuries.has(crate::rules::Critical::HorrificInjury), bonus == 10);
        }
    }
}

#[test]
fn every_bundled_party_that_wins_can_be_carried_into_the_same_fight() {
    for scenario in bundled() {
        let log = played(&scenario, &Plan::plain(&scenario), Seeded::new(2, 0));
        let tracker = Tracker::new(&log).unwrap();
        if tracker.next() == Some(ControlFlow::Break(Outcome::PartyWin)) {
            let next = tracker
                .carry_into(scenario.clone())
                .unwrap_or_else(|error| panic!("{}: {error}", scenario.name));
            let begun = Tracker::new(&Log::new(next.to_toml())).unwrap();
            let party = tracker
                .plan
                .roster(0)
                .iter()
                .enumerate()
                .filter(|it| it.1.side == crate::rules::Side::Party);
            let start = Field::new(&begun.plan.game.setups[0], &begun.plan.game.starts[0]);
            party.for_each(|(id, it)| {
                assert_eq!(start.damage_taken(id), tracker.field().damage_taken(id), "{}", it.name)
            });
        }
    }
}

#[test]
fn whatever_is_offered_can_be_entered_and_no_ruling_leaves_a_fight_that_cannot_be_saved() {
    for (scenario, seed) in bundled().zip(0..) {
        let (mut log, mut choices) = (Log::new(scenario.to_toml()), Choices::new(&[], seed));
        let mut tracker = Tracker::new(&log).unwrap();
        for _ in 0..70 {
            let (entries, is_offered) = any_step(&tracker, &mut choices);
            let longer = with(&log, entries);
            match Tracker::new(&longer) {
                Ok(next) => (log, tracker) = (longer, next),
                Err(error) => assert!(!is_offered, "{error}\n{}", json!(longer.steps)),
            }
            assert_eq!(tracker.board().members.len(), tracker.plan.roster(0).len());
            tracker.odds(&tracker.plan, 1, 2);
            if tracker.next().is_some_and(|next| next.is_continue()) {
                let checked = tracker.saved().unwrap().check();
                checked.unwrap_or_else(|error| {
                    panic!("{}: {error}\n{}", scenario.name, json!(log.steps))
                });
            }
        }
    }
}

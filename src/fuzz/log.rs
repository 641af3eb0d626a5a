//! The tracker's log: as JSON, or as the input enters it a press at a time.

use std::ops::ControlFlow;

use serde_json::{Value as Json, json};

use super::choices::Choices;
use super::saved::BUNDLED;
use super::values::{SCHEMA, Values};
use super::{ask, count, engine, is_explained, show};
use crate::diagnostic::Error;
use crate::dice::{Roller, Seeded};
use crate::game::invariants::saving::check_saving;
use crate::game::only_encounter;
use crate::rules::Side;
use crate::tracker::log::{Log, LogEntry, LogStep, Source};
use crate::tracker::{Question, Tracker};

pub fn check(input: &[u8]) {
    if let Ok(json @ Json::Object(_)) = serde_json::from_slice(input) {
        return open("texts", &json);
    }
    let mut choices = Choices::of(input);
    let Some((log, entered)) = entered(&mut choices) else { return };
    let opened = Tracker::new(&log).unwrap_or_else(|error| panic!("does not open\n{error}"));
    assert_eq!(json!(opened.board()), json!(entered.board()), "it opens as another fight");
    let mut damaged = json!(log);
    holds(log, opened);
    damage(&mut damaged["steps"], &mut choices);
    show(|| &damaged);
    open("damaged logs", &damaged);
}

fn open(kind: &'static str, json: &Json) {
    let log = Log::read(json).map_err(Error::from);
    match count(kind, log.and_then(|log| Ok((Tracker::new(&log)?, log)))) {
        Ok((tracker, log)) => holds(log, tracker),
        Err(error) => is_explained(error),
    }
}

/// Drops, moves or replaces one thing somewhere within `value`.
fn damage(value: &mut Json, choices: &mut Choices) {
    match value {
        Json::Array(list) if !list.is_empty() => {
            let [at, other] = [(); 2].map(|()| choices.below(list.len()));
            match choices.below(12) {
                0 => _ = list.remove(at),
                1 => list.swap(at, other),
                2 => list.insert(at, list[other].clone()),
                3 => list.clear(),
                _ => damage(&mut list[at], choices),
            }
        }
        Json::Object(table) if !table.is_empty() => {
            let at = choices.below(table.len());
            damage(table.values_mut().nth(at).unwrap(), choices);
        }
        Json::Number(_) => *value = json!(choices.pick(&[-32768, -1, 0, 1, 2, 60, 255, 32767])),
        Json::Bool(is) => *is = !*is,
        _ => {
            *value =
                choices.pick(&[json!(""), json!("\u{1b}[2J"), json!("pass"), json!(null)]).clone()
        }
    }
}

/// What must be so of a log that opens.
fn holds(log: Log, mut tracker: Tracker) {
    let track = |log: &Log, request| ask(json!({ "track": { "log": log, "ask": request } }));
    let file = track(&log, json!({ "file": {} }));
    let again = Log::read(&serde_json::from_str(file.as_str().unwrap()).unwrap()).unwrap();
    assert!(
        again.scenario == log.scenario && again.entries().eq(log.entries()),
        "its file differs"
    );
    let view = track(&again, json!({ "enter": { "entries": [] } }));
    assert_eq!(view["view"]["board"], json!(tracker.board()), "the page shows another board");
    let odds = tracker.odds(&tracker.plan, 1, 2).party_win;
    assert!(0.0 <= odds.low && odds.low <= odds.value && odds.value <= odds.high, "{odds:?}");
    for turn in 0..2 {
        if tracker.next().is_some_and(|next| next.is_continue()) {
            check_saving(&tracker.scenario, &tracker.plan, tracker.snapshot().unwrap());
        }
        let (entries, _) = tracker.play_on(&tracker.plan, Seeded::new(turn, 0));
        tracker.enter(&entries).unwrap_or_else(|error| panic!("cannot play on\n{error}"));
        assert!(tracker.next().is_some(), "playing on does not end the turn");
    }
    if tracker.next().is_some_and(|next| next.is_break()) {
        let next = crate::Scenario::from_toml(&log.scenario).unwrap();
        tracker.carry_into(next).map_or_else(is_explained, |next| engine::fights(&next));
    }
}

/// A log of a bundled fight or a lineup, with the tracker that it was entered into.
fn entered(choices: &mut Choices) -> Option<(Log, Tracker)> {
    let day = if choices.one_in(2) {
        engine::lineup(Choices::new(&[], choices.below(1 << 16) as u64), &[])?
    } else {
        choices.pick(&BUNDLED).0.clone()
    };
    let scenario = only_encounter(&day, choices.below(day.encounters.len()))?;
    let mut log = Log::new(scenario.to_toml());
    let mut tracker = Tracker::new(&log).map_err(is_explained).ok()?;
    for _ in 0..choices.below(100) {
        if tracker.next().is_some_and(|next| next.is_break()) && choices.one_in(4) {
            break;
        }
        let (entries, is_offered) = any_step(&tracker, choices);
        let kind = match entries[..] {
            [LogEntry::Ruling(_)] => "rulings",
            [LogEntry::Set { .. }] => "sets",
            [LogEntry::Join { .. }] => "joins",
            _ => "other steps",
        };
        log.steps.push(LogStep { entries: entries.clone(), ..LogStep::default() });
        show(|| json!(log));
        if let Err(error) = count(kind, tracker.enter(&entries)) {
            assert!(!is_offered, "what was offered is refused\n{error}");
            is_explained(error);
            log.steps.pop();
        }
    }
    Some((log, tracker))
}

/// Something to enter next, and whether the page offers it. If not, it may be refused.
pub fn any_step(tracker: &Tracker, choices: &mut Choices) -> (Vec<LogEntry>, bool) {
    match (!choices.one_in(4)).then(|| offered(tracker, choices)).flatten() {
        Some(entries) => (entries, true),
        None => (vec![serde_json::from_value(unbidden(tracker, choices)).unwrap()], false),
    }
}

/// One of the answers that the page offers.
fn offered(tracker: &Tracker, choices: &mut Choices) -> Option<Vec<LogEntry>> {
    if choices.one_in(4) {
        return Some(tracker.play_on(&tracker.plan, Seeded::new(choices.byte().into(), 0)).0);
    }
    let Some(prompt) = &tracker.prompt else {
        let ControlFlow::Continue(next) = tracker.next()? else { return None };
        let who = next.candidates().pick(choices.tiebreak().rotate_right(8));
        return Some(vec![LogEntry::Claim(tracker.plan.roster(0)[who].name.clone())]);
    };
    let by = Source::Table;
    Some(vec![match &prompt.question {
        _ if !prompt.in_passing.is_empty() && choices.one_in(3) => {
            choices.pick(&prompt.in_passing).1.clone()
        }
        Question::Choice { options, .. } => {
            // By its group first, or the many manoeuvres would crowd out the rest.
            let mut groups: Vec<_> = options.iter().map(|it| it.group).collect();
            groups.dedup();
            let group = *choices.pick(&groups);
            let options: Vec<_> = options.iter().filter(|it| it.group == group).collect();
            choices.pick(&options).entry.clone()
        }
        // The tracker takes more than the pool could show.
        Question::Roll(pool) if choices.one_in(8) => {
            let [success, advantage] = [(); 2].map(|()| *choices.pick(&[-60, -5, 0, 5, 60]));
            let [triumph, despair] = [(); 2].map(|()| *choices.pick(&[0, 0, 1, 60]));
            LogEntry::Roll { success, advantage, triumph, despair, pool: pool.to_string(), by }
        }
        &Question::Roll(pool) => LogEntry::roll(choices.roll(pool.into()), pool.to_string(), by),
        &Question::Die(sides) => LogEntry::Die { sides, value: choices.die(sides), by },
        &Question::Force(dice) => {
            let pips = choices.force(dice);
            LogEntry::Force { light: pips.light, dark: pips.dark, by }
        }
    }])
}

/// What a game master may try at any time, and may be refused.
fn unbidden(tracker: &Tracker, choices: &mut Choices) -> Json {
    let field = tracker.field();
    let who = choices.below(field.setup.roster.len());
    match choices.below(if tracker.prompt.is_some() { 6 } else { 16 }) {
        0..6 => json!({ "ruling": ruling(tracker, who, choices) }),
        6..11 => json!({ "set": set(tracker, who, choices) }),
        11 => {
            let (other, _) = choices.pick(&BUNDLED);
            let mut tables = toml::from_str::<Json>(&other.to_toml()).unwrap();
            let newcomer = choices.pick(tables["party"].as_array().unwrap()).clone();
            let vehicles = tables.get_mut("vehicles").map_or(json!([]), Json::take);
            let tables = json!({ "party": [newcomer], "vehicles": vehicles });
            json!({ "join": { "side": choices.pick(&Side::BOTH), "tables": tables } })
        }
        12 => {
            let word = |owner| if field.sheet(owner).side == Side::Party { "pc" } else { "npc" };
            let slots: Vec<_> = field.slots.order.iter().map(|it| word(it.owner())).collect();
            json!({ "order": choices.some(slots.len(), &slots) })
        }
        13 => json!({ "claim": field.setup.name(who) }),
        14 => json!("skip_slot"),
        _ => json!("recover"),
    }
}

/// It has the fields of every ruling, and those that are not its own are not read.
fn ruling(tracker: &Tracker, who: usize, choices: &mut Choices) -> Json {
    const WHAT: &str = "hit wounds strain heal critical mend staggered immobilised disoriented \
        prone cover dice range leave die action manoeuvre destiny";
    const NUMBERS: &str = "damage pierce amount wounds strain bonus turns boost setback upgrades \
        difficulty_upgrades light dark";
    let roster = tracker.plan.roster(0);
    let mut ruling = json!({
        "what": choices.pick(&WHAT.split(' ').collect::<Vec<_>>()),
        "on": roster[who].name,
        "vehicle": roster[who].kind.is_none(),
        "from": choices.pick(roster).name,
        "band": choices.pick(&["engaged", "short", "medium", "long", "extreme"]),
        "stun": choices.one_in(3),
        "is": choices.one_in(2),
    });
    let numbers = [(); 2].map(|()| *choices.pick(&[0, 1, 1, 2, 3, 5, 10, 20, 120, 200, 255]));
    NUMBERS.split(' ').zip(numbers.iter().cycle()).for_each(|(key, it)| ruling[key] = json!(it));
    ruling
}

/// A key of the encounter, of the sheet of `who`, or of its state.
fn set(tracker: &Tracker, who: usize, choices: &mut Choices) -> Json {
    let setup = &tracker.plan.game.setups[0];
    let table = if who < setup.people { "entry" } else { "vehicle" };
    let own = &SCHEMA["definitions"][table];
    let (who, lead, schema) = match choices.below(5) {
        0 => (None, "", &SCHEMA["definitions"]["encounter"]),
        1 | 2 => (Some(setup.name(who)), "", own),
        _ => (Some(setup.name(who)), "start.", &own["properties"]["start"]),
    };
    let keys: Vec<_> = schema["properties"].as_object().unwrap().iter().collect();
    let &(key, schema) = choices.pick(&keys);
    let value = Values { choices, setup }.any(key, schema);
    json!({ "who": who, "key": format!("{lead}{key}"), "value": value })
}

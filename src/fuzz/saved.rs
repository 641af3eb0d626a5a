//! A saved fight: as text, or a bundled one that the input saves and then edits.

use std::sync::LazyLock;

use serde_json::{Value as Json, json};

use super::choices::Choices;
use super::scenario::reads_back;
use super::values::{SCHEMA, Values};
use super::{count, engine, is_placed, show};
use crate::diagnostic::Error;
use crate::dice::Seeded;
use crate::game::Setup;
use crate::game::invariants::saving::check_saving;
use crate::model::Scenario;
use crate::plan::Plan;
use crate::scenario::{NoFiles, examples};

pub static BUNDLED: LazyLock<Vec<(Scenario, Plan)>> = LazyLock::new(|| {
    let read = examples().iter().map(|it| Scenario::from_toml(&it.standalone()).unwrap());
    read.map(|scenario| (scenario.clone(), Plan::plain(&scenario))).collect()
});

pub fn check(input: &[u8]) {
    let is_save = toml::from_slice::<toml::Table>(input).is_ok_and(|it| it.contains_key("now"));
    let scenario = match is_save {
        true => count("texts", load(input)).map_err(is_placed).ok(),
        false => edited(Choices::of(input)),
    };
    let Some(scenario) = scenario else { return };
    let text = scenario.to_toml();
    show(|| &text);
    reads_back(&scenario, &text);
    let plan = Plan::plain(&scenario);
    let mut fight = Box::new(plan.fight(Seeded::new(1, 0), ()));
    fight.start();
    for turns in [0, 3] {
        let ended = (0..turns).find_map(|_| fight.play_next_turn());
        if ended.is_some() || fight.advance_in_day().is_break() {
            break;
        }
        check_saving(&scenario, &plan, &fight.snapshot());
    }
    engine::plays(&scenario);
}

fn load(text: &[u8]) -> Result<Scenario, Error> {
    Scenario::load("saved.toml", text, &NoFiles)
}

/// A save with those of a few edits that are accepted, if any is.
fn edited(mut choices: Choices) -> Option<Scenario> {
    let (scenario, plan) = choices.pick(&BUNDLED);
    let mut fight = Box::new(plan.fight(Seeded::new(choices.byte().into(), 0), ()));
    fight.start();
    let mut last = None;
    for _ in 0..=choices.below(40) {
        let Some(next) = fight.advance_in_day().continue_value() else { break };
        last = Some(fight.snapshot());
        fight.play_one_turn(next);
    }
    fight.take_up(&last?);
    let mut file: Json = toml::from_str(&fight.save(scenario).to_toml()).unwrap();
    let mut accepted = None;
    for _ in 0..=choices.below(8) {
        let changed = edit(file.clone(), fight.field().setup, &mut choices);
        let text = toml::to_string(&changed).unwrap();
        show(|| &text);
        match count("edits", load(text.as_bytes())) {
            Ok(scenario) => (file, accepted) = (changed, Some(scenario)),
            Err(error) => {
                assert!(error.problems().iter().all(|it| it.line.is_some()), "no line\n{error}");
                is_placed(error);
            }
        }
    }
    accepted
}

/// Changes `[now]`, or the state of one combatant or vehicle.
fn edit(mut file: Json, setup: &Setup, choices: &mut Choices) -> Json {
    let lists = ["/party", "/adversaries", "/encounters/0/adversaries", "/vehicles"];
    let size = |list| file.pointer(list).and_then(Json::as_array).map_or(0, Vec::len);
    let owners: Vec<_> =
        lists.into_iter().flat_map(|list| (0..size(list)).map(move |at| (list, at))).collect();
    let (value, schema) = if choices.one_in(3) {
        (&mut file["now"], &SCHEMA["properties"]["now"])
    } else {
        let &(list, at) = choices.pick(&owners);
        let owner = &mut file.pointer_mut(list).unwrap()[at];
        let start = match owner.get("starts").and_then(Json::as_array).map(Vec::len) {
            Some(copies) => &mut owner["starts"][choices.below(copies)],
            None => owner.as_object_mut().unwrap().entry("start").or_insert(json!({})),
        };
        let kind = if list == "/vehicles" { "vehicle" } else { "entry" };
        (start, &SCHEMA["definitions"][kind]["properties"]["start"])
    };
    Values { choices, setup }.change(value, "", schema);
    file
}

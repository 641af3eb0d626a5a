//! Active Effects, in the shapes of Foundry 13 and earlier and of Foundry 14.

use super::{embedded, modifiers};
use crate::import::log::Log;
use crate::import::mods::{Adjustment, Mod, Stat};
use crate::import::prose;
use crate::import::source::SourceNode;
use crate::text::fold;

/// Version 14's word for each kind of change, its earlier number, and its usual priority.
const MODES: [(&str, i32, Adjustment, i32); 6] = [
    ("multiply", 1, Adjustment::Multiply, 10),
    ("add", 2, Adjustment::Add, 20),
    ("subtract", -1, Adjustment::Add, 20),
    ("downgrade", 3, Adjustment::AtMost, 30),
    ("upgrade", 4, Adjustment::AtLeast, 40),
    ("override", 5, Adjustment::Set, 50),
];

/// One change that an effect makes.
pub struct ActiveEffect<'a> {
    pub entry: SourceNode<'a>,
    pub does: Mod,
    /// Changes are made in this order: by phase, then by priority.
    pub order: (bool, i32),
    /// It is not switched off.
    pub on: bool,
}

/// The changes of a document's effects. Only those that `transfer` reach an actor from an item.
pub fn listed<'a>(document: SourceNode<'a>, is_item: bool, log: &mut Log) -> Vec<ActiveEffect<'a>> {
    let mut all = Vec::new();
    for effect in embedded(document, "effects", log) {
        let (stays, expired) = (effect.get("transfer"), effect.at("duration.expired").is_true());
        let stays_on_item = stays.flag() == Some(false) && is_item;
        let on = !(effect.get("disabled").is_true() || stays_on_item || expired);
        if on && effect.at("system.duration").is("once") {
            log.dropped(format!("the effect {}, which lasts for one check", effect.name()));
            effect.reported();
            continue;
        }
        let changes = effect.any(&["system.changes", "changes"]).items();
        let before = all.len();
        all.extend(changes.filter_map(|entry| change(entry, on)));
        let statuses = effect.any(&["statuses", "flags.core.statusId"]);
        let name = effect.any(&["name", "label"]).text();
        if !on || (all.len() == before && statuses.items().next().is_none()) {
            effect.harmless();
        } else if all.len() == before {
            log.dropped(format!("its condition, {name}; it starts without"));
            effect.reported();
        } else if passes(effect) {
            log.guessed(format!("the effect {name} is taken to last the whole fight"));
        }
        [statuses, effect.get("duration"), effect.at("system.duration")]
            .into_iter()
            .for_each(SourceNode::harmless);
        if !is_item {
            stays.harmless();
        }
    }
    all
}

fn passes(effect: SourceNode) -> bool {
    let spans = ["value", "seconds", "rounds", "turns"].map(|it| effect.get("duration").get(it));
    spans.iter().any(|span| span.figure().or_zero() > 0)
        || !effect.at("system.duration").text().is_empty()
}

fn change(entry: SourceNode, on: bool) -> Option<ActiveEffect> {
    let (key, value) = (entry.get("key").text(), entry.get("value"));
    // The system writes the first two for what it does not apply.
    let is_idle = ["", "none", "undefined"].contains(&fold(&key).as_str())
        || prose::mentions(&fold(&key), &modifiers::IDLE)
        || key.starts_with("system.attributes.");
    let (word, number) = (entry.get("type").text().to_lowercase(), entry.get("mode").number());
    let is = |row: &&(&str, i32, Adjustment, i32)| {
        if word.is_empty() { row.1 == number.unwrap_or(2) } else { row.0 == word }
    };
    let mode = MODES.iter().find(is).filter(|row| word == row.0 || row.1 > 0);
    let amount = value.number().or_else(|| value.flag().map(i32::from));
    let amount = amount.map(|amount| if word == "subtract" { -amount } else { amount });
    if is_idle
        || (mode.is_some_and(|row| row.2 == Adjustment::Add)
            && (amount == Some(0) || value.figure().is_blank()))
    {
        entry.harmless();
        return None;
    }
    let does = mode.zip(amount).and_then(|(row, amount)| meaning(&key, row.2, amount));
    let does = does.unwrap_or_else(|| {
        let how =
            if word.is_empty() { format!("mode {}", number.unwrap_or(2)) } else { word.clone() };
        Mod::Unplayed(format!("its effect on {key} ({how}, {})", value.text()))
    });
    let (phase, priority) = (entry.get("phase"), entry.get("priority"));
    // These matter only beside a change of another kind.
    [phase, priority].into_iter().for_each(SourceNode::harmless);
    let order = (phase.is("final"), priority.number().or(mode.map(|row| row.3)).unwrap_or(0));
    Some(ActiveEffect { entry, does, order, on })
}

fn meaning(key: &str, change: Adjustment, amount: i32) -> Option<Mod> {
    let steps: Vec<String> = key.split('.').map(str::to_lowercase).collect();
    let steps: Vec<&str> = steps.iter().map(String::as_str).collect();
    let name = match steps[..] {
        ["system" | "data", "skills", name, "rank"] => name.into(),
        ["system" | "data", "skills", _, field] if change == Adjustment::Add => {
            return Some(Mod::dice(key.split('.').nth(2)?, &modifiers::die(field), amount));
        }
        ["system" | "data", "characteristics", name, "value"] => name.into(),
        ["system" | "data", "stats", group @ ("defence" | "shields"), side] => {
            format!("{group}{side}")
        }
        [
            "system" | "data",
            "stats",
            name @ ("soak" | "silhouette" | "handling" | "armour"),
            "value",
        ] => name.into(),
        ["system" | "data", "stats", name @ ("wounds" | "strain" | "forcepool"), "max"] => {
            name.into()
        }
        ["system" | "data", "stats", name @ ("speed" | "hulltrauma" | "systemstrain"), "max"] => {
            name.into()
        }
        _ => return None,
    };
    let name: String = name;
    let [stat]: [Stat; 1] = modifiers::stats(&name).try_into().ok()?;
    Some(Mod::Figure(stat, change, amount))
}

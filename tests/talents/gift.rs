//! The built-in talents and the helpful qualities, and what their definitions say of them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use toml::{Table, Value};

use crate::common::source;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Promise {
    /// It betters every attack or every defence, for nothing, and so must be shown to help.
    Plain,
    /// It has a price or a condition, or it is small.
    Conditional,
    /// It harms its own side whether its owner likes or not.
    Mixed,
}

pub struct Gift {
    pub name: String,
    pub is_quality: bool,
    pub promise: Promise,
    pub rank: i64,
    /// The talents that it builds on, which both sides have, with their ranks.
    pub needs: BTreeMap<String, i64>,
    /// The keys and values of its definition, also in pairs: `cost.triumph`, `when=action`.
    pub own_words: BTreeSet<String>,
    /// Those, and the words of what it builds on.
    pub words: BTreeSet<String>,
}

/// Each with the words that a talent of its effect would be written in.
const QUALITIES: [(&str, Promise, &[&str]); 20] = [
    ("Accurate", Promise::Plain, &[]),
    ("Auto-fire", Promise::Conditional, &[]),
    ("Breach", Promise::Plain, &[]),
    ("Burn", Promise::Conditional, &[]),
    ("Concussive", Promise::Conditional, &[]),
    ("Cortosis", Promise::Conditional, &["damage_weapon"]),
    ("Defensive", Promise::Plain, &["melee"]),
    ("Deflection", Promise::Plain, &["ranged"]),
    ("Disorient", Promise::Conditional, &[]),
    ("Disruptor", Promise::Conditional, &[]),
    ("Ensnare", Promise::Conditional, &[]),
    ("Guided", Promise::Conditional, &["ranged"]),
    ("Knockdown", Promise::Conditional, &["melee"]),
    ("Linked", Promise::Conditional, &[]),
    ("Pierce", Promise::Plain, &[]),
    ("Sniper Shot", Promise::Plain, &["long-or-more"]),
    ("Stun", Promise::Conditional, &[]),
    ("Sunder", Promise::Conditional, &["melee"]),
    ("Superior", Promise::Plain, &[]),
    ("Vicious", Promise::Conditional, &[]),
];

/// Of a talent whose definition gives none.
const RANK: i64 = 2;

type Talents = BTreeMap<String, Vec<Table>>;

fn read(folder: &Path, talents: &mut Talents) {
    for path in std::fs::read_dir(folder).unwrap().map(|file| file.unwrap().path()) {
        if path.is_dir() {
            read(&path, talents);
        } else if path.extension().is_some_and(|it| it == "toml") {
            let file: Table = std::fs::read_to_string(path).unwrap().parse().unwrap();
            for table in file["talents"].as_array().unwrap() {
                let tables = talents.entry(text(&table["name"]).into()).or_default();
                tables.push(table.as_table().unwrap().clone());
            }
        }
    }
}

pub fn all() -> Vec<Gift> {
    let mut talents = Talents::new();
    read(&source("src/rules/talent"), &mut talents);
    let qualities = QUALITIES.map(|(name, promise, words)| Gift {
        name: name.into(),
        is_quality: true,
        promise,
        rank: RANK,
        needs: BTreeMap::new(),
        own_words: BTreeSet::new(),
        words: words.iter().map(|&word| word.into()).collect(),
    });
    talents.keys().map(|name| talent(name, &talents)).chain(qualities).collect()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn word<'a>(table: &'a Table, key: &str) -> &'a str {
    table.get(key).map_or("", text)
}

fn gains(table: &Table) -> impl Iterator<Item = (&str, bool)> {
    let gives = table.get("gives").and_then(Value::as_table).into_iter().flatten();
    gives.map(|(gain, amount)| (&**gain, amount.to_string().trim_matches('"').starts_with('-')))
}

fn collect(key: &str, value: &Value, words: &mut BTreeSet<String>) {
    // Names and notes say nothing of when a talent works, and `unless` says when it does not.
    if ["name", "also", "note", "unless"].contains(&key) {
        return;
    }
    words.insert(key.into());
    match value {
        Value::Table(table) => {
            words.extend(table.keys().map(|inner| format!("{key}.{inner}")));
            table.iter().for_each(|(key, value)| collect(key, value, words));
        }
        Value::Array(list) => list.iter().for_each(|value| collect(key, value, words)),
        Value::String(sum) => {
            for term in sum.split(['+', '*']).flat_map(|it| it.split(" - ")) {
                let term = term.trim().trim_start_matches('-').trim_start_matches("half ");
                words.extend([term.into(), format!("{key}={term}")]);
            }
        }
        _ => {}
    }
}

fn words_of<'a>(tables: impl IntoIterator<Item = &'a Table>) -> BTreeSet<String> {
    let mut words = BTreeSet::new();
    tables.into_iter().flatten().for_each(|(key, value)| collect(key, value, &mut words));
    words
}

/// The talents that `name` is the next step from, or counts the ranks of.
fn built_on(name: &str, talents: &Talents) -> Vec<String> {
    let base = name.strip_suffix(" (Improved)").map(String::from);
    let steps = name.strip_suffix(" (Supreme)").map(|it| [it.into(), format!("{it} (Improved)")]);
    let mut names: Vec<String> = base.into_iter().chain(steps.into_iter().flatten()).collect();
    names.extend(name.split_once(": ").map(|(tree, _)| format!("Force Power: {tree}")));
    let own = talents.get(name).map_or(&[][..], Vec::as_slice);
    for table in own {
        names.push(word(table, "replaces").into());
        let force = table.get("force").and_then(Value::as_table).into_iter().flatten();
        let lists = force.filter(|(key, _)| *key == "improves");
        // The rest of such a list are other upgrades, which would be used in the power's place.
        names.extend(lists.map(|(_, list)| text(&list[0]).into()));
    }
    names.retain(|other| talents.contains_key(other));
    names.extend(
        words_of(own).iter().filter_map(|it| it.strip_prefix("rank of ")).map(String::from),
    );
    names
}

/// Whether `own` takes the place of the talent `other` and lacks one of its gains. By the rules that
/// may be a loss, so it is measured against having neither.
fn trades_away(own: &[Table], other: &str, talents: &Talents) -> bool {
    let is_kept = |gain| own.iter().flat_map(gains).any(|it| it.0 == gain);
    own.iter().any(|table| word(table, "replaces") == other)
        && !talents[other].iter().flat_map(gains).all(|it| is_kept(it.0))
}

fn rank(name: &str, talents: &Talents) -> i64 {
    let mut tables = talents.get(name).into_iter().flatten();
    tables.find_map(|table| table.get("rank")?.as_integer()).unwrap_or(RANK)
}

fn talent(name: &str, talents: &Talents) -> Gift {
    let (mut needs, mut open) = (BTreeSet::new(), built_on(name, talents));
    while let Some(other) = open.pop() {
        if other != name && needs.insert(other.clone()) {
            open.extend(built_on(&other, talents));
        }
    }
    let own = &talents[name];
    let included = own.iter().filter_map(|table| talents.get(word(table, "includes")));
    let words = words_of(
        needs.iter().filter_map(|it| talents.get(it)).chain(included).chain([own]).flatten(),
    );
    needs.retain(|other| !trades_away(own, other, talents));
    let promise = match () {
        _ if own.iter().any(is_drawback) => Promise::Mixed,
        _ if own.iter().any(is_plain) => Promise::Plain,
        _ => Promise::Conditional,
    };
    Gift {
        name: name.into(),
        is_quality: false,
        promise,
        rank: rank(name, talents),
        needs: needs.iter().map(|it| (it.clone(), rank(it, talents))).collect(),
        own_words: words_of(own),
        words,
    }
}

fn is_plain(table: &Table) -> bool {
    let is_free =
        table.keys().all(|key| ["name", "also", "note", "when", "gives"].contains(&&**key));
    let good: &[&str] = match word(table, "when") {
        "attacking" | "rolling" => &["boost", "upgrade", "success", "damage"],
        "attacked" => &["setback", "difficulty_upgrade"],
        "" | "always" => &["soak", "melee_guard", "ranged_guard"],
        _ => &[],
    };
    is_free && gains(table).any(|(gain, is_negative)| good.contains(&gain) && !is_negative)
}

fn is_drawback(table: &Table) -> bool {
    const BAD_DICE: [&str; 4] = ["setback", "difficulty_upgrade", "difficulty", "despair"];
    const GOOD_DICE: [&str; 6] =
        ["boost", "upgrade", "success", "advantage", "remove_setback", "ignore_defense"];
    const HARMS: [&str; 9] = [
        "wounds",
        "strain",
        "distract",
        "leave",
        "ponderous",
        "silhouette",
        "droid",
        "dark_side",
        "shield",
    ];
    let when = word(table, "when");
    // What its own Threat brings about is not for it to decline.
    let is_price = |cost: &Value| cost.get("threat").or(cost.get("despair")).is_none();
    let is_choice = table.get("cost").is_some_and(is_price)
        || ["per", "optional"].iter().any(|&key| table.contains_key(key))
        || ["incidental", "manoeuvre", "action"].contains(&when)
        || gains(table).any(|(gain, _)| gain == "hobble");
    let is_own =
        word(table, "whose") != "enemies" && ["", "self", "owner"].contains(&word(table, "who"));
    let is_bad = |(gain, is_negative): (&str, bool)| match gain {
        // The dice of this moment are the enemy's.
        _ if BAD_DICE.contains(&gain) => is_negative == (when == "attacked"),
        _ if GOOD_DICE.contains(&gain) => is_negative != (when == "attacked"),
        "lessen" => is_negative,
        _ => HARMS.contains(&gain),
    };
    let is_shared =
        word(table, "who") == "enemies" && gains(table).any(|it| it.0.ends_with("_pips"));
    !is_choice && (is_shared || is_own && gains(table).any(is_bad))
}

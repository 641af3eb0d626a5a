//! The modifiers that a document lists under `attributes`.

use crate::import::clean::skills;
use crate::import::figure::sum;
use crate::import::mods::{Adjustment, Mod, Rating, Stat};
use crate::import::prose;
use crate::import::source::SourceNode;
use crate::model::Arc;
use crate::rules::{Characteristic, Quality};
use crate::text::{Word, fold};

/// The order of a vehicle's shields where they are a list.
const SHIELDS: [Stat; 4] = [
    Stat::Zone(Arc::Fore),
    Stat::Zone(Arc::Port),
    Stat::Zone(Arc::Starboard),
    Stat::Zone(Arc::Aft),
];

/// Parts of the names of figures that have no bearing on a fight.
#[rustfmt::skip]
pub const IDLE: [&str; 15] = [
    "encumbrance", "hardpoints", "price", "rarity", "cost", "credits", "careerskill", "passenger",
    "hyperdrive", "sensor", "experience", "obligation", "duty", "morality", "conflict",
];

pub struct Modifier<'a> {
    /// Its key in the list. The data importer's are random, and a sheet's begin with "attr".
    pub key: &'a str,
    pub entry: SourceNode<'a>,
    pub does: Mod,
    /// It is for the actor's sheet, and not for the item's own figures or dice.
    pub on_sheet: bool,
}

/// The figures of an actor that a modifier calls `name`.
pub fn stats(name: &str) -> Vec<Stat> {
    vec![match fold(name).as_str() {
        "defense" => return Stat::DEFENCE.into(),
        "shields" => return SHIELDS.into(),
        "soak" => Stat::Soak,
        "wounds" => Stat::Wounds,
        "strain" => Stat::Strain,
        "defensemelee" => Stat::MeleeDefence,
        "defenseranged" => Stat::RangedDefence,
        "forcepool" => Stat::ForceRating,
        "silhouette" => Stat::Silhouette,
        "speed" => Stat::Speed,
        "handling" => Stat::Handling,
        "armor" => Stat::Armour,
        "hulltrauma" => Stat::Hull,
        "systemstrain" => Stat::SystemStrain,
        other => {
            let zone = other.strip_prefix("shields").and_then(Arc::parse).map(Stat::Zone);
            let characteristic = || Characteristic::parse(name).map(Stat::Characteristic);
            let rank = || skills::exact(name).map(|(skill, _)| Stat::Rank(skill));
            return zone.or_else(characteristic).or_else(rank).into_iter().collect();
        }
    }]
}

/// One number for each of `stats`, from a value that is a list or is one for them all.
pub fn values(stats: Vec<Stat>, value: SourceNode) -> impl Iterator<Item = (Stat, i32)> {
    let number = move |place| if value.is_list() { value.nth(place) } else { value }.number();
    stats.into_iter().enumerate().filter_map(move |(place, stat)| Some((stat, number(place)?)))
}

/// What a skill's field of this name, or a modifier of this kind, adds to its checks.
pub fn die(name: &str) -> String {
    let name = fold(name);
    let name = name.trim_start_matches("skill").trim_start_matches("add");
    match name {
        "boost" => "Boost".into(),
        "setback" => "Setback".into(),
        "remsetback" | "removesetback" => "removed Setback".into(),
        "force" | "forceboost" => "Force dice".into(),
        other => prose::shorten(other),
    }
}

/// The modifiers of a document's body or of a node of a tree, each `times` over.
pub fn listed(holder: SourceNode, times: i32) -> Vec<Modifier> {
    holder.get("attributes").fields().flat_map(|(key, entry)| one(key, entry, times)).collect()
}

pub fn one<'a>(key: &'a str, entry: SourceNode<'a>, times: i32) -> Vec<Modifier<'a>> {
    let (kind, name, value) =
        (entry.get("modtype").text(), entry.get("mod").text_or(key), entry.get("value"));
    let amount = value.number().or_else(|| value.flag().map(i32::from));
    let is_idle = prose::mentions(&fold(&format!("{kind}{name}")), &IDLE);
    if is_idle || amount == Some(0) || value.figure().is_blank() {
        entry.harmless();
        return Vec::new();
    }
    let scaled = |amount: i32| sum([amount.saturating_mul(times)]);
    let (by, folded) = (scaled(amount.unwrap_or(0)), fold(&kind));
    let figures = || {
        values(stats(&name), value)
            .map(|(stat, by)| Mod::Figure(stat, Adjustment::Add, scaled(by)))
            .collect()
    };
    let (mut mods, on_sheet): (Vec<Mod>, _) = match folded.as_str() {
        "characteristic" | "stat" | "statall" | "threshold" | "vehiclestat" | "skillrank" => {
            (figures(), true)
        }
        "armorstat" => (figures(), false),
        "weaponstat" | "rollmodifiers" => {
            (amount.and_then(|once| of_weapon(&name, once, by)).into_iter().collect(), false)
        }
        dice if dice.starts_with("skill") || dice == "forceboost" => {
            (vec![Mod::dice(&name, &die(dice), by)], true)
        }
        _ => (Vec::new(), false),
    };
    if mods.is_empty() {
        mods.push(Mod::Unplayed(format!("{name} {by} ({kind})")));
    }
    mods.into_iter().map(|does| Modifier { key, entry, does, on_sheet }).collect()
}

/// A figure is set to `once` however many ranks there are, and raised by them `all`.
fn of_weapon(name: &str, once: i32, all: i32) -> Option<Mod> {
    Some(match fold(name).as_str() {
        "damage" => Mod::Figure(Stat::Damage, Adjustment::Add, all),
        "critical" => Mod::Figure(Stat::Crit, Adjustment::Add, all),
        "range" => Mod::Figure(Stat::Range, Adjustment::Add, all),
        "damageset" => Mod::Figure(Stat::Damage, Adjustment::Set, once),
        "criticalset" => Mod::Figure(Stat::Crit, Adjustment::Set, once),
        "addboost" => Mod::Quality(Quality::Accurate, Rating::Add(all)),
        "addsetback" => Mod::Quality(Quality::Inaccurate, Rating::Add(all)),
        _ => return None,
    })
}

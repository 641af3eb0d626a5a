//! Weapon items, carried and mounted. Every `adjusted` field is stale, and none is read.

use super::{body, is_type, version};
use crate::import::clean::qualities;
use crate::import::draft::{CharacterDraft, QualityDraft, WeaponDraft};
use crate::import::figure::{Figure, sum};
use crate::import::formats::oggdude::mods;
use crate::import::prose;
use crate::import::source::Node;
use crate::rules::{Characteristic, Scale};
use crate::text::{Word, fold, same};

pub const TYPES: [&str; 2] = ["weapon", "shipweapon"];

/// The OggDude key of an item that came from a data set.
pub fn key(item: Node) -> String {
    item.any(&["flags.starwarsffg.ffgimportid", "flags.ffgimportid"]).text()
}

pub fn weapon(item: Node, wielder: Option<&CharacterDraft>) -> WeaponDraft {
    let fields = body(item);
    let mounted = is_type(item, &["shipweapon"]);
    let mut weapon = WeaponDraft {
        skill: fields.at("skill.value").text_or(if mounted { "Gunnery" } else { "" }),
        crit: fields.at("crit.value").figure(),
        range: fields.at("range.value").text(),
        count: fields.at("quantity.value").figure(),
        arcs: fields.get("firingarc").flagged(),
        scale: Some(if mounted { Scale::Planetary } else { Scale::Personal }),
        ..WeaponDraft::named(item.name())
    };
    set_damage(&mut weapon, item, wielder);
    mods::shift_crit(&mut weapon, stat(item, "critical").unwrap_or(0));
    for modifier in fields.get("itemmodifier").items() {
        // On a mount, a quality that is listed again is the mount's own rating.
        if let Some(quality) = qualities::exact(&modifier_name(modifier)).filter(|_| mounted) {
            mods::remove(&mut weapon, quality);
        }
        apply(&mut weapon, modifier);
    }
    add_special(&mut weapon, &prose::without_tags(&fields.at("special.value").text()));
    fields.get("itemattachment").items().for_each(|attachment| attach(&mut weapon, attachment));
    weapon
}

/// The sum of a document's modifiers to one of a weapon's figures, if it has any.
fn stat(document: Node, name: &str) -> Option<i32> {
    let entries = body(document).get("attributes").fields().map(|(_, entry)| entry);
    let entries = entries.filter(|e| e.get("modtype").is("Weapon Stat") && e.get("mod").is(name));
    entries.filter_map(|entry| entry.get("value").number()).reduce(|a, b| sum([a, b]))
}

/// A bonus to Brawn is often stored twice, as the damage and as a modifier, and counts once.
fn set_damage(weapon: &mut WeaponDraft, item: Node, wielder: Option<&CharacterDraft>) {
    let fields = body(item);
    let (stored, entry) = (fields.at("damage.value").figure(), stat(item, "damage"));
    let named = Characteristic::parse(&fields.at("characteristic.value").text());
    let stored_twice = entry.is_some() && entry == stored.value();
    let brawn = fields.at("skill.useBrawn").is_true() || stored_twice;
    let added_to = named.or(brawn.then_some(Characteristic::Brawn));
    let bonus = match entry {
        Some(entry) if stored_twice => entry,
        // Until version 2, a weapon with a characteristic ignored its damage field.
        Some(entry) if named.is_some() && version(item).is_none_or(|saved| saved < (2, 0)) => entry,
        _ => sum([stored.or_zero(), entry.unwrap_or(0)]),
    };
    weapon.damage = match (added_to, wielder) {
        _ if matches!(stored, Figure::Unreadable(_)) => stored,
        _ if bonus == 0 && same(&weapon.skill, "Lightsaber") => Figure::Dash,
        (None, _) if entry.is_none() => stored,
        (None, _) => Figure::Number(bonus),
        (Some(Characteristic::Brawn), _) => Figure::Plus(bonus),
        (Some(other), Some(wielder)) => Figure::Number(sum([wielder.characteristic(other), bonus])),
        (Some(other), None) => Figure::Unreadable(format!("{other} + {bonus}")),
    };
}

fn modifier_name(modifier: Node) -> String {
    mods::bare_name(&modifier.name()).into()
}

fn apply(weapon: &mut WeaponDraft, modifier: Node) {
    let (name, rank) = (modifier_name(modifier), body(modifier).get("rank").number());
    let rank = rank.filter(|&rank| rank > 0);
    if qualities::exact(&name).is_some() {
        weapon.qualities.push(QualityDraft::new(name, rank));
    } else if !mods::apply(weapon, &key(modifier), rank)
        && !apply_stats(weapon, modifier, rank.unwrap_or(1))
    {
        // A mod that is only words has them for its description, or for its name.
        let description = prose::without_tags(&body(modifier).get("description").text());
        if fold(&name).starts_with("uniquemod") {
            weapon.rules.push(description);
        } else {
            weapon.qualities.push(QualityDraft::new(name, rank.filter(|&rank| rank > 1)));
        }
    }
}

/// Applies what `document` does to the weapon's figures, and says whether it does anything.
fn apply_stats(weapon: &mut WeaponDraft, document: Node, times: i32) -> bool {
    let stats = ["damage-set", "critical-set", "damage", "critical", "range"]
        .map(|name| stat(document, name));
    let [set_damage, set_crit, damage, crit, range] = stats;
    let scaled = |by: Option<i32>| sum(by.map(|by| by.saturating_mul(times)));
    for (figure, set) in [(&mut weapon.damage, set_damage), (&mut weapon.crit, set_crit)] {
        if let Some(set) = set {
            *figure = Figure::Number(set);
        }
    }
    if damage.is_some() {
        weapon.damage.add(scaled(damage));
    }
    match crit {
        Some(crit @ 1..) if weapon.crit.or_zero() == 0 => weapon.crit = Figure::Number(crit),
        _ => mods::shift_crit(weapon, scaled(crit)),
    }
    mods::shift_range(weapon, scaled(range));
    stats.iter().any(Option::is_some)
}

/// Qualities that are given as text, unless they are there as modifiers too.
fn add_special(weapon: &mut WeaponDraft, text: &str) {
    let known: Vec<_> = weapon.qualities.iter().filter_map(|q| qualities::exact(&q.name)).collect();
    for piece in prose::split_outside(text, &[',', ';', '.']) {
        match qualities::exact(piece) {
            Some(quality) if known.contains(&quality) => {}
            None if piece.split(' ').count() > 3 => weapon.rules.push(piece.into()),
            _ => weapon.qualities.push(QualityDraft::new(piece, None)),
        }
    }
}

fn attach(weapon: &mut WeaponDraft, attachment: Node) {
    let all = body(attachment).get("itemmodifier").items();
    let active: Vec<_> = all.filter(|&modifier| body(modifier).get("active").is_true()).collect();
    if !apply_stats(weapon, attachment, 1) && active.is_empty() {
        let why = format!("an attachment on {} whose effect is not stored", weapon.name);
        weapon.log.unresolved(&attachment.name(), why);
    }
    active.into_iter().for_each(|modifier| apply(weapon, modifier));
}

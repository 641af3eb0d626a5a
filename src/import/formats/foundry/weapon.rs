//! Weapon items, carried and mounted.

use super::item::Item;
use super::{body, key, option};
use crate::import::clean::qualities;
use crate::import::draft::{CharacterDraft, WeaponDraft};
use crate::import::figure::{Stated, sum};
use crate::import::mods::{self, Mod, Rating, Stat};
use crate::import::prose;
use crate::import::source::SourceNode;
use crate::rules::{Characteristic, Quality, Scale};
use crate::text::same;

/// The length of the ids that Foundry makes up.
const ID_LENGTH: usize = 16;

pub fn weapon(item: &mut Item, wielder: Option<&CharacterDraft>) -> WeaponDraft {
    let (node, fields, mounted) = (item.node, body(item.node), item.is(&["shipweapon"]));
    let mut attachments = std::mem::take(&mut item.attachments);
    let changes_damage =
        attachments.iter().flat_map(|it| &it.mods).any(|it| it.stat() == Some(Stat::Damage));
    let mut weapon = WeaponDraft {
        skill: fields.at("skill.value").text_or(if mounted { "Gunnery" } else { "" }),
        crit: fields.at("crit.value").figure(),
        range: fields.at("range.value").text(),
        count: fields.at("quantity.value").figure(),
        arcs: fields.get("firingarc").arcs(),
        scale: Some(if mounted { Scale::Planetary } else { Scale::Personal }),
        damaged: fields.get("status").word(),
        own_damage: changes_damage || !key(node).is_empty(),
        ..WeaponDraft::named(node.name())
    };

    set_damage(&mut weapon, item, wielder);
    set_shots(&mut weapon, node);
    if let Some(own) = attachments.first_mut() {
        add_special(
            &mut own.mods,
            &prose::without_tags(&fields.at("special.value").text()),
            &mut weapon,
        );
    }
    mods::fit(&mut weapon, attachments);
    compare(&mut weapon, fields, wielder);
    weapon
}

/// The data importer stores a bonus to Brawn twice, as the damage and as a modifier. It counts once.
fn set_damage(weapon: &mut WeaponDraft, item: &Item, wielder: Option<&CharacterDraft>) {
    let fields = body(item.node);
    let stored = fields.at("damage.value").figure();
    let amounts = item
        .damage
        .iter()
        .filter_map(|it| if let Mod::Figure(.., by) = it.does { Some(by) } else { None });
    let entry = amounts.reduce(|a, b| sum([a, b]));
    let named: Option<Characteristic> = fields.at("characteristic.value").word();
    let is_id = |key: &str| key.len() == ID_LENGTH && !key.starts_with("attr");
    let imported = !key(item.node).is_empty() || item.damage.iter().any(|it| is_id(it.key));
    let alike = entry.is_some() && entry == stored.value();
    let stored_twice =
        alike && imported && item.damage.iter().all(|it| !it.key.starts_with("attr"));
    let uses_brawn = fields.at("skill.useBrawn");
    if named.is_some() || weapon.scale == Some(Scale::Planetary) {
        uses_brawn.harmless();
    }
    let added_to =
        named.or((uses_brawn.is_true() || stored_twice).then_some(Characteristic::Brawn));
    let bonus = match entry {
        Some(entry) if stored_twice => entry,
        // Until version 2, a weapon with a characteristic ignored its damage field.
        Some(entry) if named.is_some() && item.version < Some([2, 0, 0]) => {
            fields.at("damage.value").harmless();
            entry
        }
        _ => sum([stored.or_zero(), entry.unwrap_or(0)]),
    };
    if alike && named.is_some() && Some(bonus) != entry {
        let name = &weapon.name;
        weapon.log.guessed(format!(
            "{name}: its damage and a modifier of the same size both count, as on the sheet"
        ));
    }
    weapon.damage = match (added_to, wielder) {
        _ if matches!(stored, Stated::Unreadable(_)) => stored,
        _ if bonus == 0 && same(&weapon.skill, "Lightsaber") => Stated::Dash,
        (None, _) if entry.is_none() => stored,
        (None, _) => Stated::Number(bonus),
        (Some(Characteristic::Brawn), _) => Stated::Plus(bonus),
        (Some(other), Some(wielder)) => Stated::Number(sum([wielder.characteristic(other), bonus])),
        (Some(other), None) => Stated::Unreadable(format!("{other} + {bonus}")),
    };
}

/// The counter is in use if its option is on, or if nothing says and it has been filled in.
fn set_shots(weapon: &mut WeaponDraft, item: SourceNode) {
    let (ammo, counted) = (body(item).get("ammo"), option(item, "enableAmmo"));
    let shots = ammo.get("value").figure().or_zero().max(0);
    if counted.flag().unwrap_or(shots > 0 || ammo.get("max").figure().or_zero() > 0) {
        weapon.shots = Some(shots);
        // Nothing says that it has the ammunition to fill up again.
        ammo.get("max").harmless();
    } else {
        ammo.harmless();
    }
}

/// Qualities that are given as text, unless they are there as modifiers too.
fn add_special(own: &mut Vec<Mod>, text: &str, weapon: &mut WeaponDraft) {
    let rated = |one: &Mod| match *one {
        Mod::Quality(quality, Rating::Add(rating) | Rating::Set(rating)) => Some((quality, rating)),
        _ => None,
    };
    let known: std::collections::HashMap<Quality, i32> = own.iter().filter_map(rated).collect();
    for piece in prose::split_outside(text, &[',', ';', '.']) {
        let written = prose::trailing_number(piece).1;
        match qualities::exact(piece).and_then(|quality| Some((quality, *known.get(&quality)?))) {
            Some((quality, rating))
                if quality.is_rated() && written.is_some_and(|it| it != rating) =>
            {
                let name = &weapon.name;
                weapon.log.guessed(format!(
                    "{name} has {quality} {rating}, though its text says {piece}"
                ));
            }
            Some(_) => {}
            None if qualities::exact(piece).is_none() && piece.split(' ').count() > 3 => {
                own.push(Mod::Words(piece.into()));
            }
            None => own.push(Mod::Other(piece.into(), None)),
        }
    }
}

/// The `adjusted` figures are what the sheet showed when they were last saved, if they ever were.
fn compare(weapon: &mut WeaponDraft, fields: SourceNode, wielder: Option<&CharacterDraft>) {
    let damage = match (&weapon.damage, wielder) {
        (Stated::Plus(bonus), Some(it)) => Some(bonus + it.characteristic(Characteristic::Brawn)),
        (Stated::Plus(_), None) => None,
        (figure, _) => Some(figure.or_zero()),
    };
    for (what, ours) in [("damage", damage), ("crit", Some(weapon.crit.or_zero()))] {
        let shown = fields.get(what).get("adjusted");
        match shown.number().filter(|&shown| shown != 0).zip(ours) {
            Some((shown, ours)) if shown != ours => weapon.log.corrected(format!(
                "{}: {what} is {ours}, worked out from its parts; the file stores {shown}",
                weapon.name
            )),
            _ => shown.harmless(),
        }
    }
}

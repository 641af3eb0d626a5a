//! Weapons: entries of a data set, and those that a character owns.

use super::{items, keys};
use crate::import::clean::skills;
use crate::import::draft::WeaponDraft;
use crate::import::figure::Stated;
use crate::import::mods;
use crate::import::prose;
use crate::import::source::SourceNode;
use crate::import::tables::Tables;
use crate::rules::Quality;
use crate::rules::{Scale, Skill};

/// The program lists it on every sheet, and the engine has its own.
pub fn is_unarmed(weapon: SourceNode) -> bool {
    let unarmed = weapon.get("ItemKey").text().is_empty()
        && !weapon.get("PurchasedAttachments").is_object()
        && (weapon.get("Key").is("UNARMED") || weapon.get("Name").is("Unarmed"));
    if unarmed {
        weapon.harmless();
    }
    unarmed
}

/// A weapon that is written out with its numbers.
pub fn weapon(entry: SourceNode, tables: &Tables) -> WeaponDraft {
    let mut weapon = figures(entry, entry.name(), tables);
    let own = items::built_in(entry, &weapon.name, tables);
    mods::fit(&mut weapon, vec![own]);
    weapon
}

/// A weapon without its qualities and mods.
pub fn figures(entry: SourceNode, name: String, tables: &Tables) -> WeaponDraft {
    let skill = keys::any_skill(&entry.get("SkillKey").text(), tables);
    let range = entry.get("RangeValue").text_or(&entry.get("Range").text());
    if entry.has("RangeValue") {
        entry.get("Range").harmless();
    }
    let range = prose::after(&range, "wr").unwrap_or(&range);
    let mounted = entry.get("Type").items().any(|kind| kind.is("Vehicle"));
    WeaponDraft {
        damage: damage(entry, &skill),
        crit: Some(entry.get("Crit").figure())
            .filter(|crit| !crit.is_blank())
            .unwrap_or(Stated::Dash),
        range: if range.eq_ignore_ascii_case("NoRange") { "none" } else { range }.into(),
        count: entry.get("Quantity").figure(),
        scale: match entry.get("Scale") {
            scale if scale.is("wsPersonal") => Some(Scale::Personal),
            // The damage is a vehicle's all the same.
            scale if scale.is("wsPersonalRange") || mounted => Some(Scale::Planetary),
            _ => entry.has("Type").then_some(Scale::Personal),
        },
        skill,
        own_damage: true,
        ..WeaponDraft::named(name)
    }
}

fn damage(entry: SourceNode, skill: &str) -> Stated {
    let skill = skills::exact(skill).map(|(skill, _)| skill);
    match (entry.get("Damage").figure(), entry.get("DamageAdd").figure()) {
        (unreadable @ Stated::Unreadable(_), _) | (_, unreadable @ Stated::Unreadable(_)) => {
            unreadable
        }
        // With both, the second is what each further charge adds, and not a Brawn bonus.
        (damage, _) if damage.or_zero() != 0 => {
            entry.get("DamageAdd").harmless();
            damage
        }
        (_, bonus) if bonus.or_zero() != 0 => Stated::Plus(bonus.or_zero()),
        _ if skill == Some(Skill::Lightsaber) => Stated::Dash,
        _ if skill.is_some_and(Skill::is_melee) => Stated::Plus(0),
        _ => Stated::Number(0),
    }
}

/// The weapon that `key` stands for, or just the key, which is then reported as not found.
pub fn keyed(key: &str, tables: &Tables) -> WeaponDraft {
    let known = tables.weapon_keyed(key).unwrap_or_else(|| WeaponDraft::named(key));
    WeaponDraft { own_damage: true, ..known }
}

/// A character's weapon, with its attachments.
pub fn owned(item: SourceNode, tables: &Tables) -> WeaponDraft {
    let custom = item.get("CustomWeap");
    let mut owned = if custom.is_object() {
        item.get("ItemKey").harmless();
        weapon(custom, tables)
    } else {
        keyed(&item.get("ItemKey").text(), tables)
    };
    let rename = item.get("Rename").text();
    if owned.skill.is_empty() {
        // Mods would make up numbers for a weapon that has none.
        item.reported();
        return owned;
    }
    if !rename.is_empty() {
        // The engine knows some weapons, disruptors among them, by name.
        let would_lose = Quality::lost_in_renaming(&owned.name, &rename).next().is_some();
        owned.name = if would_lose { format!("{rename} ({})", owned.name) } else { rename };
    }
    owned.count = item.get("Count").figure();
    owned.innate = item.get("Innate").is_true();
    let attachments = items::purchased(item, &owned.name, tables, &mut owned.log);
    mods::fit(&mut owned, attachments);
    owned
}

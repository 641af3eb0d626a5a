//! Weapons: entries of a data set, and those that a character owns.

use super::items;
use super::weapon_figures::figures;
use crate::import::draft::WeaponDraft;
use crate::import::mods;
use crate::import::source::SourceNode;
use crate::import::tables::Tables;
use crate::rules::Quality;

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

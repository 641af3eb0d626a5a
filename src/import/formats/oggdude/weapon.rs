//! Weapons: entries of a data set, and those that a character owns.

use super::{keys, mods};
use crate::import::clean::{qualities, skills};
use crate::import::draft::{QualityDraft, WeaponDraft};
use crate::import::figure::Figure;
use crate::import::prose;
use crate::import::source::Node;
use crate::import::tables::{Part, Tables};
use crate::rules::Quality;
use crate::rules::{Scale, Skill};

/// The program lists it on every sheet, and the engine has its own.
pub fn is_unarmed(weapon: Node) -> bool {
    weapon.get("ItemKey").text().is_empty()
        && (weapon.get("Key").is("UNARMED") || weapon.get("Name").is("Unarmed"))
}

/// A weapon that is written out with its numbers.
pub fn weapon(entry: Node, tables: &Tables) -> WeaponDraft {
    let skill = keys::any_skill(&entry.get("SkillKey").text(), tables);
    let range = entry.get("RangeValue").text_or(&entry.get("Range").text());
    let range = prose::after(&range, "wr").unwrap_or(&range);
    let mounted = entry.get("Type").items().any(|kind| kind.is("Vehicle"));
    let mut weapon = WeaponDraft {
        damage: damage(entry, &skill),
        crit: Some(entry.get("Crit").figure())
            .filter(|crit| !crit.is_blank())
            .unwrap_or(Figure::Dash),
        range: if range.eq_ignore_ascii_case("NoRange") { "none" } else { range }.into(),
        count: entry.get("Quantity").figure(),
        scale: match entry.get("Scale") {
            scale if scale.is("wsPersonal") => Some(Scale::Personal),
            _ if mounted => Some(Scale::Planetary),
            _ => entry.has("Type").then_some(Scale::Personal),
        },
        skill,
        ..WeaponDraft::named(entry.name())
    };
    let listed = entry.list("Qualities", "Quality").chain(entry.list("Descriptors", "Descriptor"));
    apply_all(&mut weapon, listed, tables);
    // A catalogue's figures already hold what its own mods do to damage.
    let own = entry.list("BaseMods", "Mod").filter(|own| !own.get("Key").text().starts_with("DAM"));
    apply_all(&mut weapon, own, tables);
    weapon
}

fn damage(entry: Node, skill: &str) -> Figure {
    let skill = skills::exact(skill).map(|(skill, _)| skill);
    match (entry.get("Damage").figure(), entry.get("DamageAdd").figure()) {
        (unreadable @ Figure::Unreadable(_), _) | (_, unreadable @ Figure::Unreadable(_)) => {
            unreadable
        }
        // With both, the second is what each further charge adds, and not a Brawn bonus.
        (damage, _) if damage.or_zero() != 0 => damage,
        (_, bonus) if bonus.or_zero() != 0 => Figure::Plus(bonus.or_zero()),
        _ if skill == Some(Skill::Lightsaber) => Figure::Dash,
        _ if skill.is_some_and(Skill::is_melee) => Figure::Plus(0),
        _ => Figure::Number(0),
    }
}

/// The weapon that `key` stands for, or just the key, which is then reported as not found.
pub fn keyed(key: &str, tables: &Tables) -> WeaponDraft {
    tables.weapon_keyed(key).unwrap_or_else(|| WeaponDraft::named(key))
}

/// A character's weapon, with its attachments.
pub fn owned(item: Node, tables: &Tables) -> WeaponDraft {
    let custom = item.get("CustomWeap");
    let mut owned = if custom.is_object() {
        weapon(custom, tables)
    } else {
        keyed(&item.get("ItemKey").text(), tables)
    };
    let rename = item.get("Rename").text();
    if owned.skill.is_empty() {
        // Mods would make up numbers for a weapon that has none.
        return owned;
    }
    if !rename.is_empty() {
        // The engine knows some weapons, disruptors among them, by name.
        let would_lose = Quality::lost_in_renaming(&owned.name, &rename).next().is_some();
        owned.name = if would_lose { format!("{rename} ({})", owned.name) } else { rename };
    }
    owned.count = item.get("Count").figure();
    let attachments = item.list("PurchasedAttachments", "CharItemAttachment");
    let changes = attachments.flat_map(|attachment| mods_of(attachment, &mut owned, tables));
    let mut changes: Vec<Node> = changes.collect();
    // A crystal sets the figures that other mods then change.
    changes.sort_by_key(|change| !change.get("Key").text().to_uppercase().ends_with("SET"));
    apply_all(&mut owned, changes.into_iter(), tables);
    owned
}

/// An attachment's own mods and those installed on it.
fn mods_of<'a>(
    attachment: Node<'a>,
    weapon: &mut WeaponDraft,
    tables: &'a Tables,
) -> Vec<Node<'a>> {
    let key = attachment.get("AttachKey").text();
    let saved: Vec<_> = attachment.list("AllMods", "Mod").collect();
    let listed = tables.part(Part::Attachment, &key);
    if !saved.is_empty() {
        return saved;
    }
    if !listed.exists() {
        let why = format!("an attachment on {}; import ItemAttachments.xml with it", weapon.name);
        weapon.log.unresolved(&key, why);
    }
    listed.list("BaseMods", "Mod").chain(attachment.list("PurchasedMods", "Mod")).collect()
}

fn apply_all<'a>(
    weapon: &mut WeaponDraft,
    changes: impl Iterator<Item = Node<'a>>,
    tables: &Tables,
) {
    for change in changes {
        apply(weapon, change, change.get("QualSet").is_true(), tables);
    }
}

/// One quality or mod. If it `replaces`, a quality's rating does not add to the weapon's own.
pub fn apply(weapon: &mut WeaponDraft, change: Node, replaces: bool, tables: &Tables) {
    let (key, count) = (change.get("Key").text(), change.get("Count").number());
    if let Some(quality) = qualities::exact(&key).filter(|_| replaces) {
        mods::remove(weapon, quality);
    }
    if key.is_empty() {
        weapon.rules.push(change.get("MiscDesc").text());
    } else if !mods::apply(weapon, &key, count) {
        let name = tables.part_name(Part::Descriptor, &key);
        let name = mods::bare_name(&name);
        weapon.qualities.push(QualityDraft::new(name, count.filter(|&count| count > 1)));
    }
}

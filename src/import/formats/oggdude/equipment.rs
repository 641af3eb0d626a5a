//! A sheet's armour and gear, and what they give whoever has them.

use super::items;
use crate::import::audit;
use crate::import::clean::gear;
use crate::import::draft::CharacterDraft;
use crate::import::figure::{Stated, sum};
use crate::import::log::Log;
use crate::import::mods::{self, Attachment, Totals};
use crate::import::record::NoteKind;
use crate::import::source::SourceNode;
use crate::import::tables::{Part, Tables};

/// A suit of armour or a piece of gear.
struct Equipment {
    name: String,
    soak: i32,
    defence: i32,
    attachments: Vec<Attachment>,
}

pub fn put_on(
    character: &mut CharacterDraft,
    sheet: SourceNode,
    totals: Totals,
    tables: &Tables,
    log: &mut Log,
) {
    let mut attachments = wear(character, sheet, totals, tables, log);
    for saved in sheet.list("Gear", "CharGear") {
        let key = saved.get("ItemKey").text();
        let item = owned(saved, "CustomGear", Part::Gear, tables, log);
        let name = item.as_ref().map_or(key, |it| it.name.clone());
        let count = gear::quantity(&name, saved.get("Count"));
        character.carry(&name, &count);
        let bought = items::purchased(saved, &name, tables, log);
        if count != Stated::Number(0) {
            attachments.extend(
                item.filter(|_| !gear::is_played(&name)).into_iter().flat_map(|it| it.attachments),
            );
            attachments.extend(bought);
        }
    }
    for own in sheet.list("Items", "AdvItem") {
        character.gear.push(own.name());
        attachments.push(items::built_in(own, &own.name(), tables));
    }
    mods::equip(character, attachments, totals, log);
}

/// Settles soak and defence, and returns what else the armour does.
fn wear(
    character: &mut CharacterDraft,
    sheet: SourceNode,
    totals: Totals,
    tables: &Tables,
    log: &mut Log,
) -> Vec<Attachment> {
    let mut suits: Vec<_> =
        sheet.list("SpecialArmor", "AdvArmor").map(|it| read(it, tables)).collect();
    let mut attachments = Vec::new();
    for saved in sheet.list("Armor", "CharArmor") {
        let key = saved.get("ItemKey").text();
        // Data sets do not mark an adversary's armour as worn.
        if totals == Totals::Stored && !saved.get("Equipped").is_true() {
            let name = tables.part_name(Part::Armour, &key);
            log.harmless(NoteKind::Dropped, format!("{name}, which is not worn"));
            saved.harmless();
            continue;
        }
        ["Count", "Equipped"].iter().for_each(|field| saved.get(field).harmless());
        let suit = owned(saved, "CustomArmor", Part::Armour, tables, log);
        let mut bought =
            items::purchased(saved, suit.as_ref().map_or(&key, |it| &it.name), tables, log);
        match (suit, totals) {
            (Some(mut suit), _) => {
                suit.attachments.append(&mut bought);
                suits.push(suit);
            }
            (None, Totals::ToAdd) => {
                log.unresolved(&key, "armour that is not in its soak; import Armor.xml with it")
            }
            (None, Totals::Stored) => log.dropped(format!(
                "what its armour, {key}, does besides soak and defence; import Armor.xml with it"
            )),
        }
        attachments.append(&mut bought);
    }
    let figures = suits
        .iter_mut()
        .map(|it| (mods::armour(it.soak, it.defence, &mut it.attachments), &it.name));
    if let Some(([soak, melee, ranged], name)) = figures.max() {
        if totals == Totals::ToAdd {
            log.guessed(format!("{name} adds soak {soak} and gives defence {melee}/{ranged}"));
            character.soak.add(soak);
            for (side, given) in
                [(&mut character.melee_defence, melee), (&mut character.ranged_defence, ranged)]
            {
                side.add((given - side.or_zero()).max(0));
            }
        } else {
            compare(sheet, name, [soak, melee, ranged], log);
        }
    }
    attachments.extend(suits.into_iter().flat_map(|suit| suit.attachments));
    attachments
}

fn compare(sheet: SourceNode, name: &str, ours: [i32; 3], log: &mut Log) {
    let stored = ["SoakValue", "DefenseMelee", "DefenseRanged"].map(|block| {
        let block = sheet.get("Attributes").get(block);
        sum(["ItemRanks", "AttachRanks"].map(|part| block.get(part).figure().or_zero()))
    });
    if stored != ours {
        let [stored, ours] = [stored, ours]
            .map(|[soak, melee, ranged]| format!("soak {soak} and defence {melee}/{ranged}"));
        log.guessed(format!(
            "its totals are kept as stored, with {stored} from items, though {name} gives {ours}"
        ));
    }
}

/// The item that a sheet writes out under `custom`, or refers to in a table.
fn owned(
    saved: SourceNode,
    custom: &str,
    part: Part,
    tables: &Tables,
    log: &mut Log,
) -> Option<Equipment> {
    if saved.get(custom).is_object() {
        saved.get("ItemKey").harmless();
        return Some(read(saved.get(custom), tables));
    }
    let listed = Some(tables.part(part, &saved.get("ItemKey").text())).filter(|it| it.exists())?;
    let (item, left) = audit::entry(listed, &audit::OGGDUDE, |entry| {
        let mut item = read(entry, tables);
        for key in entry.list("BuiltInAttachments", "Key").map(SourceNode::text) {
            match items::listed(&key, tables, log) {
                Some(attachment) => item.attachments.push(attachment),
                None => log.unresolved(
                    &key,
                    format!("an attachment on {}; import ItemAttachments.xml with it", item.name),
                ),
            }
        }
        item
    });
    log.append(left);
    Some(item)
}

fn read(entry: SourceNode, tables: &Tables) -> Equipment {
    let name = entry.name();
    Equipment {
        soak: entry.get("Soak").figure().or_zero(),
        defence: entry.get("Defense").figure().or_zero(),
        attachments: vec![items::built_in(entry, &name, tables)],
        name,
    }
}

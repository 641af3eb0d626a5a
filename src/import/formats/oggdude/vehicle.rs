//! Vehicles: entries of a data set, and those that a character owns.

use super::{items, weapon};
use crate::import::audit;
use crate::import::draft::{Draft, VehicleDraft, WeaponDraft};
use crate::import::figure::Stated;
use crate::import::log::Log;
use crate::import::mods::{self, Attachment, Mod, Rating, Totals};
use crate::import::source::SourceNode;
use crate::import::tables::{Part, Tables};

pub fn listed(entry: SourceNode, tables: &Tables) -> Draft {
    fitted(entry, Vec::new(), Log::default(), tables)
}

fn fitted(
    entry: SourceNode,
    mut attachments: Vec<Attachment>,
    mut log: Log,
    tables: &Tables,
) -> Draft {
    // Recent versions leave zeros out.
    let figure = |key| match entry.get(key).figure() {
        Stated::Missing => Stated::Number(0),
        given => given,
    };
    let mut vehicle = VehicleDraft {
        silhouette: figure("Silhouette"),
        speed: figure("Speed"),
        handling: figure("Handling"),
        armour: figure("Armor"),
        hull: entry.get("HullTrauma").figure(),
        system_strain: figure("SystemStrain"),
        defence: ["DefFore", "DefAft", "DefPort", "DefStarboard"].map(figure),
        weapons: entry.list("VehicleWeapons", "VehicleWeapon").map(|m| mount(m, tables)).collect(),
        starship: Some(entry.get("Starship").is_true()),
        class: String::new(),
    };
    attachments.insert(0, items::built_in(entry, &entry.name(), tables));
    mods::equip(&mut vehicle, attachments, Totals::ToAdd, &mut log);
    let categories = entry.list("Categories", "Category").map(SourceNode::text);
    Draft::new(entry.name(), vehicle, log).tagged(categories)
}

pub fn owned(item: SourceNode, tables: &Tables) -> Draft {
    let key = item.get("ItemKey").text();
    let name = item.get("Rename").text_or(&item.name());
    let (custom, listed) = (item.get("CustomVehicle"), tables.part(Part::Vehicle, &key));
    if !custom.is_object() && !listed.exists() {
        let why =
            format!("it refers to the vehicle {key}; import that one's data set file with it");
        return Draft::unreadable(if name.is_empty() { key } else { name }, why);
    }
    let mut log = Log::default();
    let attachments = items::purchased(item, "it", tables, &mut log);
    if item.get("WeaponUpgrades").is_object() {
        log.unresolved("Weapon upgrades", "it has its stock weapons");
        item.get("WeaponUpgrades").reported();
    }
    // What is stowed aboard it does not fight.
    ["Count", "Equipped", "Weapons", "Armor", "Gear", "Vehicles"]
        .iter()
        .for_each(|it| item.get(it).harmless());
    let read = |entry: SourceNode| fitted(entry, attachments, log, tables);
    let mut draft = if custom.is_object() {
        read(custom)
    } else {
        audit::record(listed, &audit::OGGDUDE, read)
    };
    if !name.is_empty() {
        draft.name = name;
    }
    draft
}

fn mount(mount: SourceNode, tables: &Tables) -> WeaponDraft {
    let mut weapon = weapon::keyed(&mount.get("Key").text(), tables);
    let own = mount.list("Qualities", "Quality").flat_map(|it| items::mods(it, tables));
    // A mount's rating takes the place of its weapon's.
    let own = own.map(|one| match one {
        Mod::Quality(quality, Rating::Add(rating)) => Mod::Quality(quality, Rating::Set(rating)),
        other => other,
    });
    let own = Attachment { built_in: true, ..Attachment::new(&weapon.name, own.collect()) };
    mods::fit(&mut weapon, vec![own]);
    // The program writes 0 for a count that was never set.
    let count = Some(mount.get("Count").figure()).filter(|count| *count != Stated::Number(0));
    WeaponDraft { count: count.unwrap_or_default(), arcs: mount.get("FiringArcs").arcs(), ..weapon }
}

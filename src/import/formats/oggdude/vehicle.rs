//! Vehicles: entries of a data set, and those that a character owns.

use super::weapon;
use crate::import::draft::{Draft, VehicleDraft, WeaponDraft};
use crate::import::figure::Figure;
use crate::import::log::Log;
use crate::import::source::Node;
use crate::import::tables::{Part, Tables};

pub fn listed(entry: Node, tables: &Tables) -> Draft {
    // Recent versions leave zeros out.
    let figure = |key| match entry.get(key).figure() {
        Figure::Missing => Figure::Number(0),
        given => given,
    };
    let vehicle = VehicleDraft {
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
    let mut log = Log::default();
    for own in entry.list("BaseMods", "Mod") {
        let rule = own.get("MiscDesc").text_or(&own.get("Key").text());
        log.unresolved("Special rule", crate::import::prose::shorten(&rule));
    }
    Draft::new(entry.name(), vehicle, log)
}

pub fn owned(item: Node, tables: &Tables) -> Draft {
    let key = item.get("ItemKey").text();
    let name = item.get("Rename").text_or(&item.name());
    let entry = Some(item.get("CustomVehicle")).filter(|custom| custom.is_object());
    let entry = entry.unwrap_or_else(|| tables.part(Part::Vehicle, &key));
    if !entry.exists() {
        let why =
            format!("it refers to the vehicle {key}; import that one's data set file with it");
        return Draft::unreadable(if name.is_empty() { key } else { name }, why);
    }
    let mut draft = listed(entry, tables);
    if !name.is_empty() {
        draft.name = name;
    }
    for attachment in item.list("PurchasedAttachments", "CharItemAttachment") {
        let name = tables.part_name(Part::Attachment, &attachment.get("AttachKey").text());
        draft.log.unresolved(&name, "a vehicle's attachments are not applied");
    }
    if item.get("WeaponUpgrades").is_object() {
        draft.log.unresolved("Weapon upgrades", "it has its stock weapons");
    }
    draft
}

fn mount(mount: Node, tables: &Tables) -> WeaponDraft {
    let mut weapon = weapon::keyed(&mount.get("Key").text(), tables);
    for quality in mount.list("Qualities", "Quality") {
        weapon::apply(&mut weapon, quality, true, tables);
    }
    WeaponDraft {
        count: mount.get("Count").figure(),
        arcs: mount.get("FiringArcs").flagged(),
        ..weapon
    }
}

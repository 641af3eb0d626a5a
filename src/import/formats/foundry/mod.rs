//! Actors, items and `.db` packs of the StarWarsFFG system for Foundry VTT.

mod actor;
mod totals;
mod weapon;

use std::collections::HashMap;

use super::Reader;
use crate::import::draft::{Draft, VehicleDraft};
use crate::import::log::Log;
use crate::import::record::Format;
use crate::import::source::{Node, Source};
use crate::import::tables::Tables;

pub const READER: Reader = Reader { format: Format::Foundry, recognises, learn, drafts };

const PEOPLE: [&str; 4] = ["character", "minion", "rival", "nemesis"];

/// A document's own fields, under the key of Foundry 10 and later or that of earlier versions.
fn body(document: Node) -> Node {
    document.any(&["system", "data"])
}

fn is_type(document: Node, types: &[&str]) -> bool {
    types.iter().any(|name| document.get("type").is(name))
}

/// The version of the system that saved a document, with 1.907 as (1, 907) and 1.91 as (1, 910).
fn version(document: Node) -> Option<(u32, u32)> {
    let version =
        document.any(&["_stats.systemVersion", "flags.exportSource.systemVersion"]).text();
    let mut parts = version.trim_start_matches('v').split('.');
    Some((parts.next()?.parse().ok()?, format!("{:0<3}", parts.next()?).parse().ok()?))
}

fn recognises(source: &Source) -> bool {
    source.records().any(|document| {
        let own = |field| body(document).has(field);
        document.has("type") && (own("stats") || own("itemmodifier") || own("damage"))
    })
}

/// A pack is a journal: a later line replaces or deletes the document with its id.
fn documents(source: &Source) -> Vec<Node<'_>> {
    let id = |document: Node| document.get("_id").text();
    let last: HashMap<String, usize> =
        source.records().enumerate().map(|(at, d)| (id(d), at)).collect();
    let current =
        |&(at, document): &(usize, Node)| id(document).is_empty() || last[&id(document)] == at;
    let documents = source.records().enumerate().filter(current).map(|(_, document)| document);
    documents.filter(|document| !document.get("$$deleted").is_true()).collect()
}

fn learn(source: &Source, tables: &mut Tables) -> bool {
    let mut items = documents(source);
    items.retain(|&document| !body(document).has("stats"));
    for &item in items.iter().filter(|&&item| is_type(item, &weapon::TYPES)) {
        tables.add_weapon(Format::Foundry, &weapon::key(item), weapon::weapon(item, None));
    }
    !items.is_empty()
}

fn drafts(source: &Source, _: &Tables) -> Vec<Draft> {
    let documents = documents(source);
    let by_id: HashMap<_, _> = documents.iter().map(|&d| (d.get("_id").text(), d)).collect();
    let read = |&document: &_| {
        let mut log = Log::default();
        let items = items(document, &by_id, &mut log);
        if is_type(document, &PEOPLE) {
            Some(Draft::new(document.name(), actor::character(document, &items, &mut log), log))
        } else if is_type(document, &["vehicle"]) {
            Some(Draft::new(document.name(), vehicle(document, &items, &mut log), log))
        } else if body(document).has("stats") && !is_type(document, &["homestead"]) {
            Some(Draft::unreadable(document.name(), "its type is not a character's or a vehicle's"))
        } else {
            None
        }
    };
    documents.iter().filter_map(read).collect()
}

/// An actor's items. Packs from Foundry 11 on hold only their ids, and the items as other records.
fn items<'a>(actor: Node<'a>, by_id: &HashMap<String, Node<'a>>, log: &mut Log) -> Vec<Node<'a>> {
    let find = |item: Node<'a>| {
        let found = if item.is_object() { Some(item) } else { by_id.get(&item.text()).copied() };
        if found.is_none() {
            log.unresolved("Items kept outside the file", "export the actor from Foundry instead");
        }
        found
    };
    actor.get("items").items().filter_map(find).collect()
}

fn vehicle(document: Node, items: &[Node], log: &mut Log) -> VehicleDraft {
    let stats = body(document).get("stats");
    for attachment in items.iter().filter(|&&item| is_type(item, &["shipattachment"])) {
        log.unresolved(&attachment.name(), "a vehicle's attachments are not applied");
    }
    let mounts = items.iter().filter(|&&item| is_type(item, &weapon::TYPES));
    let vehicle = VehicleDraft {
        silhouette: stats.at("silhouette.value").figure(),
        speed: stats.at("speed.max").figure(),
        handling: stats.at("handling.value").figure(),
        armour: stats.at("armour.value").figure(),
        hull: stats.at("hullTrauma.max").figure(),
        system_strain: stats.at("systemStrain.max").figure(),
        defence: ["fore", "aft", "port", "starboard"]
            .map(|zone| stats.get("shields").get(zone).figure()),
        weapons: mounts.map(|&item| weapon::weapon(item, None)).collect(),
        starship: body(document).get("spaceShip").flag(),
        class: String::new(),
    };
    if vehicle.silhouette.or_zero() >= 5 && !vehicle.weapons.is_empty() {
        log.guessed(
            "each weapon is as many mounts as its quantity says; Foundry often loses battery sizes",
        );
    }
    vehicle
}

//! Actors, items and `.db` packs of the StarWarsFFG system for Foundry VTT.

mod actor;
mod effects;
mod item;
mod modifiers;
mod talents;
mod totals;
mod vehicle;
mod weapon;

use std::collections::{HashMap, HashSet};

use serde_json::Value;

use super::FormatReader;
use crate::import::audit;
use crate::import::draft::Draft;
use crate::import::log::Log;
use crate::import::record::Format;
use crate::import::source::{Source, SourceNode};
use crate::import::tables::Tables;
use item::{Holder, Item};

pub const READER: FormatReader =
    FormatReader { format: Format::Foundry, recognises, learn, drafts };

const PEOPLE: [&str; 4] = ["character", "minion", "rival", "nemesis"];

/// A document's own fields, under the key of Foundry 10 and later or that of earlier versions.
fn body(document: SourceNode) -> SourceNode {
    document.any(&["system", "data"])
}

fn is_type(document: SourceNode, types: &[&str]) -> bool {
    types.iter().any(|name| document.get("type").is(name))
}

/// The OggDude key of a document that came from a data set.
fn key(document: SourceNode) -> String {
    document.any(&["flags.starwarsffg.ffgimportid", "flags.ffgimportid"]).text()
}

/// One of the options of a document's sheet.
fn option<'a>(document: SourceNode<'a>, name: &str) -> SourceNode<'a> {
    document.any(&["flags.starwarsffg.config", "flags.config"]).get(name)
}

/// A version of the system, with 1.91 as [1, 910, 0] and 2.0.3 as [2, 0, 3].
type Version = [u32; 3];

/// The version that saved a document.
fn version(document: SourceNode) -> Option<Version> {
    let version =
        document.any(&["_stats.systemVersion", "flags.exportSource.systemVersion"]).text();
    let mut parts = version.trim_start_matches('v').split('.');
    let (major, minor) = (parts.next()?.parse().ok()?, format!("{:0<3}", parts.next()?));
    Some([major, minor.parse().ok()?, parts.next().and_then(|it| it.parse().ok()).unwrap_or(0)])
}

fn recognises(source: &Source) -> bool {
    source.records().any(|document| {
        let own = |field| body(document).has(field);
        document.has("type") && (own("stats") || own("itemmodifier") || own("damage"))
    })
}

/// A pack is a journal: a later line replaces or deletes the document with its id.
fn documents(source: &Source) -> Vec<SourceNode<'_>> {
    let id = |document: SourceNode| document.get("_id").text();
    let last: HashMap<String, usize> =
        source.records().enumerate().map(|(at, d)| (id(d), at)).collect();
    let current = |&(at, document): &(usize, SourceNode)| {
        id(document).is_empty() || last[&id(document)] == at
    };
    let documents = source.records().enumerate().filter(current).map(|(_, document)| document);
    documents.filter(|document| !document.get("$$deleted").is_true()).collect()
}

fn learn(source: &Source, tables: &mut Tables) -> bool {
    let mut items = documents(source);
    items.retain(|&document| !body(document).has("stats"));
    for &document in items.iter().filter(|&&item| is_type(item, &item::WEAPONS)) {
        let (mut weapon, left) = audit::entry(document, &audit::FOUNDRY, |document| {
            let mut log = Log::default();
            let holder = Holder { version: version(document), is_vehicle: false, tables };
            let mut weapon = weapon::weapon(&mut Item::new(document, &holder, &mut log), None);
            weapon.log.append(log);
            weapon
        });
        weapon.log.append(left);
        tables.add_weapon(Format::Foundry, &key(document), weapon);
    }
    !items.is_empty()
}

fn drafts(source: &Source, tables: &Tables) -> Vec<Draft> {
    let documents = documents(source);
    let by_id: HashMap<_, _> = documents.iter().map(|&d| (d.get("_id").text(), d)).collect();
    let read = |&document: &SourceNode| {
        if !is_type(document, &PEOPLE) && !is_type(document, &["vehicle"]) {
            let unknown = body(document).has("stats") && !is_type(document, &["homestead"]);
            let why = "its type is not a character's or a vehicle's";
            return unknown.then(|| Draft::unreadable(document.name(), why));
        }
        let whole = is_in_parts(document).then(|| joined(document, &by_id, 0));
        let document = whole.as_ref().map_or(document, SourceNode::new);
        Some(audit::record(document, &audit::FOUNDRY, |actor| draft(actor, tables)))
    };
    documents.iter().filter_map(read).collect()
}

fn draft(actor: SourceNode, tables: &Tables) -> Draft {
    let mut log = Log::default();
    let is_vehicle = is_type(actor, &["vehicle"]);
    let holder = Holder { version: version(actor), is_vehicle, tables };
    let listed = embedded(actor, "items", &mut log);
    let items = listed.into_iter().filter_map(|it| Item::held(it, &holder, &mut log)).collect();
    let draft = if is_vehicle {
        Draft::new(actor.name(), vehicle::vehicle(actor, items, &holder, &mut log), log)
    } else {
        Draft::new(actor.name(), actor::character(actor, items, &holder, &mut log), log)
    };
    draft.tagged(body(actor).at("metadata.tags").items().map(SourceNode::text))
}

/// The lists of other documents that a document holds.
const EMBEDDED: [&str; 2] = ["items", "effects"];

/// Packs from Foundry 11 on hold only the ids of items and effects, and those as other records.
fn is_in_parts(document: SourceNode) -> bool {
    EMBEDDED.iter().flat_map(|list| document.get(list).items()).any(|it| !it.is_object())
}

/// An actor with its items and effects in it, and its items with theirs.
fn joined(document: SourceNode, by_id: &HashMap<String, SourceNode>, depth: usize) -> Value {
    let mut whole = document.to_value();
    for &list in EMBEDDED.get(depth..).unwrap_or_default() {
        let Some(Value::Array(members)) = whole.get_mut(list) else { continue };
        let mut seen = HashSet::new();
        for member in members {
            let id = member.as_str().filter(|&id| seen.insert(id.to_owned()));
            if let Some(&found) = id.and_then(|id| by_id.get(id)) {
                *member = joined(found, by_id, depth + 1);
            }
        }
    }
    whole
}

/// The items or effects that a document holds.
fn embedded<'a>(document: SourceNode<'a>, list: &str, log: &mut Log) -> Vec<SourceNode<'a>> {
    let (held, elsewhere): (_, Vec<_>) = document.get(list).items().partition(|it| it.is_object());
    if !elsewhere.is_empty() {
        log.unresolved("Items kept outside the file", "export the actor from Foundry instead");
        elsewhere.into_iter().for_each(SourceNode::reported);
    }
    held
}

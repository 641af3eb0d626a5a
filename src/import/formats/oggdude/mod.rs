//! The XML of OggDude's Character Generator: characters, adversaries, vehicles and data sets.

mod character;
mod equipment;
pub mod items;
pub mod keys;
mod powers;
mod vehicle;
mod weapon;
mod weapon_figures;

pub use powers::{BoughtPower, MOST_NODES, force};
pub use weapon::{is_unarmed, weapon};

use super::FormatReader;
use crate::import::audit;
use crate::import::draft::Draft;
use crate::import::record::Format;
use crate::import::source::{Source, SourceNode};
use crate::import::tables::{Part, Tables};
use crate::text::fold;

pub const READER: FormatReader =
    FormatReader { format: Format::OggDude, recognises, learn, drafts };

/// What a file's entries are.
#[derive(Clone, Copy, PartialEq, Eq)]
enum EntryKind {
    Character,
    Adversary,
    Vehicle,
    OwnedVehicle,
    Weapon,
    Part(Part),
}

/// Each entry's element, and the root of a file that lists many.
const ELEMENTS: [(&str, &str, EntryKind); 11] = [
    ("character", "characters", EntryKind::Character),
    ("adversary", "adversaries", EntryKind::Adversary),
    ("vehicle", "vehicles", EntryKind::Vehicle),
    ("charvehicle", "charvehicles", EntryKind::OwnedVehicle),
    ("weapon", "weapons", EntryKind::Weapon),
    ("armor", "armors", EntryKind::Part(Part::Armour)),
    ("gear", "gears", EntryKind::Part(Part::Gear)),
    ("talent", "talents", EntryKind::Part(Part::Talent)),
    ("skill", "skills", EntryKind::Part(Part::Skill)),
    ("itemdescriptor", "itemdescriptors", EntryKind::Part(Part::Descriptor)),
    ("itemattachment", "itemattachments", EntryKind::Part(Part::Attachment)),
];

fn entries(source: &Source) -> Option<(EntryKind, Vec<SourceNode<'_>>)> {
    let Source::Xml(root, content) = source else { return None };
    let (root, content) = (fold(root), SourceNode::new(content));
    let &(one, _, entry) = ELEMENTS.iter().find(|(one, many, _)| root == *one || root == *many)?;
    Some((entry, if root == one { vec![content] } else { content.get(one).items().collect() }))
}

fn recognises(source: &Source) -> bool {
    entries(source).is_some()
}

fn learn(source: &Source, tables: &mut Tables) -> bool {
    let Some((entry, nodes)) = entries(source) else { return false };
    for node in nodes {
        match entry {
            EntryKind::Weapon => {
                let (mut weapon, left) =
                    audit::entry(node, &audit::OGGDUDE, |it| weapon(it, tables));
                weapon.log.append(left);
                tables.add_weapon(Format::OggDude, &node.get("Key").text(), weapon);
            }
            EntryKind::Vehicle => tables.add_part(Part::Vehicle, node),
            EntryKind::Part(part) => tables.add_part(part, node),
            EntryKind::Character | EntryKind::Adversary | EntryKind::OwnedVehicle => {}
        }
    }
    matches!(entry, EntryKind::Weapon | EntryKind::Part(_))
}

fn drafts(source: &Source, tables: &Tables) -> Vec<Draft> {
    let Some((entry, nodes)) = entries(source) else { return Vec::new() };
    let read = match entry {
        EntryKind::Character => character::player,
        EntryKind::Adversary => character::adversary,
        EntryKind::Vehicle => vehicle::listed,
        EntryKind::OwnedVehicle => vehicle::owned,
        EntryKind::Weapon | EntryKind::Part(_) => return Vec::new(),
    };
    nodes
        .into_iter()
        .map(|node| audit::record(node, &audit::OGGDUDE, |it| read(it, tables)))
        .collect()
}

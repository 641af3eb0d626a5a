//! The XML of OggDude's Character Generator: characters, adversaries, vehicles and data sets.

mod character;
mod equipment;
pub mod items;
pub mod keys;
mod powers;
mod vehicle;
mod weapon;

pub use powers::{Power, force};
pub use weapon::{is_unarmed, weapon};

use super::Reader;
use crate::import::audit;
use crate::import::draft::Draft;
use crate::import::record::Format;
use crate::import::source::{Node, Source};
use crate::import::tables::{Part, Tables};
use crate::text::fold;

pub const READER: Reader = Reader { format: Format::OggDude, recognises, learn, drafts };

/// What a file's entries are.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Entry {
    Character,
    Adversary,
    Vehicle,
    OwnedVehicle,
    Weapon,
    Part(Part),
}

/// Each entry's element, and the root of a file that lists many.
const ELEMENTS: [(&str, &str, Entry); 11] = [
    ("character", "characters", Entry::Character),
    ("adversary", "adversaries", Entry::Adversary),
    ("vehicle", "vehicles", Entry::Vehicle),
    ("charvehicle", "charvehicles", Entry::OwnedVehicle),
    ("weapon", "weapons", Entry::Weapon),
    ("armor", "armors", Entry::Part(Part::Armour)),
    ("gear", "gears", Entry::Part(Part::Gear)),
    ("talent", "talents", Entry::Part(Part::Talent)),
    ("skill", "skills", Entry::Part(Part::Skill)),
    ("itemdescriptor", "itemdescriptors", Entry::Part(Part::Descriptor)),
    ("itemattachment", "itemattachments", Entry::Part(Part::Attachment)),
];

fn entries(source: &Source) -> Option<(Entry, Vec<Node<'_>>)> {
    let Source::Xml(root, content) = source else { return None };
    let (root, content) = (fold(root), Node::new(content));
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
            Entry::Weapon => {
                let (mut weapon, left) =
                    audit::entry(node, &audit::OGGDUDE, |it| weapon(it, tables));
                weapon.log.append(left);
                tables.add_weapon(Format::OggDude, &node.get("Key").text(), weapon);
            }
            Entry::Vehicle => tables.add_part(Part::Vehicle, node),
            Entry::Part(part) => tables.add_part(part, node),
            Entry::Character | Entry::Adversary | Entry::OwnedVehicle => {}
        }
    }
    matches!(entry, Entry::Weapon | Entry::Part(_))
}

fn drafts(source: &Source, tables: &Tables) -> Vec<Draft> {
    let Some((entry, nodes)) = entries(source) else { return Vec::new() };
    let read = match entry {
        Entry::Character => character::player,
        Entry::Adversary => character::adversary,
        Entry::Vehicle => vehicle::listed,
        Entry::OwnedVehicle => vehicle::owned,
        Entry::Weapon | Entry::Part(_) => return Vec::new(),
    };
    nodes
        .into_iter()
        .map(|node| audit::record(node, &audit::OGGDUDE, |it| read(it, tables)))
        .collect()
}

//! What the tables among a set of files say, for the other files to refer to.

use std::collections::HashMap;

use serde_json::Value;

use super::draft::WeaponDraft;
use super::record::Format;
use super::source::SourceNode;
use crate::catalogue::weapons;
use crate::text::{fold, singular};

/// A kind of entry in an OggDude data set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    Talent,
    Armour,
    Gear,
    Attachment,
    Descriptor,
    Skill,
    Vehicle,
}

/// Where a name or key is given twice, the first stands.
#[derive(Debug, Default)]
pub struct Tables {
    weapons: Vec<WeaponDraft>,
    by_name: HashMap<String, Vec<(Format, usize)>>,
    by_key: HashMap<String, usize>,
    parts: HashMap<(Part, String), Value>,
}

impl Tables {
    pub fn add_weapon(&mut self, format: Format, key: &str, weapon: WeaponDraft) {
        let index = self.weapons.len();
        let named = self.by_name.entry(fold(&weapon.name)).or_default();
        if named.iter().all(|&(other, _)| other != format) {
            named.push((format, index));
        }
        if !key.is_empty() {
            self.by_key.entry(fold(key)).or_insert(index);
        }
        self.weapons.push(weapon);
    }

    /// The weapon that a file in `format` means by `name`. Another program's table comes after the
    /// built-in one, so that sharing a folder with it does not change a standard weapon.
    pub fn weapon_named(&self, name: &str, format: Format) -> Option<WeaponDraft> {
        let key = fold(name);
        let listed = self.by_name.get(&key).or_else(|| self.by_name.get(&singular(&key)));
        let from = |wanted: &dyn Fn(Format) -> bool| {
            let &(_, index) = listed?.iter().find(|&&(format, _)| wanted(format))?;
            Some(self.weapons[index].clone())
        };
        let built_in =
            || Some(WeaponDraft::standard(weapons::by_name(name)?, weapons::scale_of(name)));
        from(&|table| table == format)
            .or_else(|| from(&|table| table == Format::Roster))
            .or_else(built_in)
            .or_else(|| from(&|_| true))
    }

    /// The weapon with this OggDude key.
    pub fn weapon_keyed(&self, key: &str) -> Option<WeaponDraft> {
        let listed = self.by_key.get(&fold(key)).map(|&index| self.weapons[index].clone());
        listed.or_else(|| {
            weapons::by_key(key).map(|(scale, weapon)| WeaponDraft::standard(weapon, Some(scale)))
        })
    }

    pub fn add_part(&mut self, part: Part, entry: SourceNode) {
        self.parts
            .entry((part, fold(&entry.get("Key").text())))
            .or_insert_with(|| entry.to_value());
    }

    /// The entry under `key`, which may be absent.
    pub fn part(&self, part: Part, key: &str) -> SourceNode<'_> {
        self.parts.get(&(part, fold(key))).map(SourceNode::new).unwrap_or_default()
    }

    /// The name of the entry under `key`, or the key itself.
    pub fn part_name(&self, part: Part, key: &str) -> String {
        self.part(part, key).get("Name").text_or(key)
    }
}

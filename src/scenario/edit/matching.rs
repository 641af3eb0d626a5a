//! Bringing a document to say what a scenario does, with as little of its text changed as will do.

use serde_json::{Value as Json, json};
use toml_edit::{InlineTable, Item, TableLike};

use super::Editor;
use super::lists;
use super::tables::{insert, key_in, put, value};
use crate::catalogue::weapons;
use crate::model::Scenario;
use crate::scenario::Loaded;
use crate::scenario::keys::Fullness;
use crate::scenario::node::Node;
use crate::scenario::path::KeyOwner;

/// One value that is written may change how another is read, as a kind does its skills. So the
/// document is read again after each pass, and in the last few a list is written whole.
const GENTLE_PASSES: usize = 3;
const PASSES: usize = 6;

/// One value as it is read, and as it should be.
#[derive(Clone, Copy)]
struct Mismatch<'a> {
    read: &'a Json,
    wanted: &'a Json,
    /// `wanted` without its defaults.
    brief: &'a Json,
    is_gentle: bool,
}

impl Editor<'_> {
    /// The text, changed until it reads as `wanted`, with the faults that reading it then finds. It
    /// must list as many entries, vehicles and encounters already.
    pub(super) fn matching(mut self, wanted: &Scenario) -> Option<(String, usize)> {
        for pass in 0..PASSES {
            let text = self.document.to_string();
            let Loaded { scenario: read, misread, .. } =
                Scenario::load_in_parts(self.file_name, text.as_bytes(), self.files).ok()?;
            (read.owners() == wanted.owners()).then_some(())?;
            let mut is_matched = true;
            for owner in wanted.owners() {
                let [now, full] = [&read, wanted].map(|it| values(it, owner, Fullness::Everything));
                if now != full {
                    is_matched = false;
                    let brief = values(wanted, owner, Fullness::Minimal);
                    let is_gentle = pass < GENTLE_PASSES;
                    let mismatch = Mismatch { read: &now, wanted: &full, brief: &brief, is_gentle };
                    self.mend(owner, mismatch)?;
                }
            }
            if is_matched {
                return Some((text, misread.len()));
            }
        }
        None
    }

    fn mend(&mut self, owner: KeyOwner, mismatch: Mismatch) -> Option<()> {
        let is_top =
            owner == KeyOwner::Scenario || owner == KeyOwner::Encounter(0) && !self.is_day();
        let table = self.table(owner)?;
        match owner {
            KeyOwner::Vehicle(_) => mismatch.pin(table, &["silhouette", "hull"]),
            KeyOwner::Party(_) | KeyOwner::Adversary(..) => {
                mismatch.pin(table, &["soak", "wounds"])
            }
            KeyOwner::Scenario | KeyOwner::Encounter(_) => {}
        }
        mismatch.write_table(table, is_top)?;
        // An entry gives its numbers one way or the other.
        let unwanted = match mismatch.wanted["split"].as_array() {
            Some(split) if split.is_empty() => &["split"][..],
            Some(_) => &["size", "count"],
            None => &[],
        };
        unwanted.iter().for_each(|key| _ = table.remove(&key_in(table, key)));
        Some(())
    }
}

/// What is compared of one part of a scenario. Notes come from reading, and an entry's `defense` is
/// another way to give two of its keys.
fn values(scenario: &Scenario, owner: KeyOwner, detail: Fullness) -> Json {
    let mut values = scenario.table_of(owner, detail);
    let Some(table) = values.as_object_mut() else { return values };
    match owner {
        KeyOwner::Scenario => _ = table.shift_remove("notes"),
        KeyOwner::Party(_) | KeyOwner::Adversary(..) => _ = table.shift_remove("defense"),
        KeyOwner::Encounter(at) => {
            table.insert("name".into(), json!(scenario.encounters[at].name));
        }
        KeyOwner::Vehicle(_) => {}
    }
    values
}

impl<'a> Mismatch<'a> {
    fn under(self, step: impl serde_json::value::Index + Copy) -> Self {
        let wanted = &self.wanted[step];
        Self {
            read: &self.read[step],
            wanted,
            brief: self.brief.get(step).unwrap_or(wanted),
            ..self
        }
    }

    /// A table that has none of the keys `own` is taken from the catalogue by its name. Before that
    /// or one of them changes, it must say what it is `from`.
    fn pin(self, table: &mut dyn TableLike, own: &[&str]) {
        let has = |key: &&str| table.contains_key(&key_in(table, key));
        let changes = |key: &&str| self.read[key] != self.wanted[key];
        let name = table.get(&key_in(table, "name")).and_then(Item::as_str).map(Json::from);
        let is_by_name = !own.iter().chain(&["from", "file"]).any(has);
        if let Some(name) = name.filter(|_| is_by_name && own.iter().chain(&["name"]).any(changes))
        {
            put(table, "from", &name);
        }
    }

    fn write_table(self, table: &mut dyn TableLike, is_top: bool) -> Option<()> {
        let (read, wanted) = (self.read.as_object()?, self.wanted.as_object()?);
        for key in wanted.keys().chain(read.keys().filter(|key| !wanted.contains_key(*key))) {
            let (inner, spelt) = (self.under(key.as_str()), key_in(table, key));
            match inner.wanted {
                _ if inner.read == inner.wanted => {}
                Json::Null if table.remove(&spelt).is_some() => {}
                // It comes from the catalogue: a value that may be absent, or else a rank.
                Json::Null if wanted.contains_key(key) => put(table, key, &json!("none"))?,
                Json::Null => put(table, key, &json!(0))?,
                _ => inner.write_value(table, &spelt, is_top)?,
            }
        }
        Some(())
    }

    fn write_value(self, table: &mut dyn TableLike, key: &str, is_top: bool) -> Option<()> {
        let are_tables = self.read.is_object() && self.wanted.is_object();
        if are_tables && !table.contains_key(key) {
            let has_header = is_top && !["tactics", "destiny", "fear"].contains(&key);
            let inline = toml_edit::value(InlineTable::new());
            insert(table, key, if has_header { toml_edit::table() } else { inline });
        }
        match table.get_mut(key) {
            Some(inner) if are_tables && inner.is_table_like() => {
                return self.write_table(inner.as_table_like_mut()?, false);
            }
            Some(list) if self.is_gentle => {
                if let done @ Some(()) = self.write_list(list) {
                    return done;
                }
            }
            _ => {}
        }
        let items = self.brief.as_array().map(|items| items.iter().map(by_name).collect());
        put(table, key, items.as_ref().unwrap_or(self.brief))
    }

    /// Changes only the items that differ. It changes nothing if it cannot tell which those are.
    fn write_list(self, list: &mut Item) -> Option<()> {
        let (read, wanted) = (self.read.as_array()?, self.wanted.as_array()?);
        let written = lists::nodes(list)?;
        let first = read.iter().zip(wanted).take_while(|(a, b)| a == b).count();
        let rests = read[first..].iter().rev().zip(wanted[first..].iter().rev());
        let kept = rests.take_while(|(a, b)| a == b && wanted.len() <= read.len()).count();
        let (old, new) = (first..read.len() - kept, first..wanted.len() - kept);
        let places: Vec<usize> =
            old.map(|at| place_of(read, at, &written)).collect::<Option<_>>()?;
        for (&place, at) in places.iter().zip(new.clone()) {
            self.under(at).write_item(list, place)?;
        }
        places.iter().skip(new.len()).rev().try_for_each(|&place| lists::remove(list, place))?;
        new.skip(places.len()).try_for_each(|at| {
            let item = self.under(at).brief;
            lists::push(list, &if list.is_array() { by_name(item) } else { item.clone() })
        })
    }

    fn write_item(self, list: &mut Item, place: usize) -> Option<()> {
        let is_weapon = self.wanted.get("skill").is_some();
        let table: &mut dyn TableLike = match list {
            _ if self.read == self.wanted => return Some(()),
            Item::ArrayOfTables(tables) => tables.get_mut(place)?,
            list => {
                let items = list.as_array_mut()?;
                let are_tables = self.read.is_object() && self.wanted.is_object();
                if !(are_tables && items.get(place)?.is_inline_table()) {
                    items.replace(place, value(&by_name(self.brief))?);
                    return Some(());
                }
                items.get_mut(place)?.as_inline_table_mut()?
            }
        };
        let has = |key| table.contains_key(&key_in(table, key));
        if is_weapon && !has("skill") && !(has("damage") && has("range")) {
            self.pin_weapon(table);
        }
        self.write_table(table, false)
    }

    /// As [`Self::pin`], for a weapon that is not written out.
    fn pin_weapon(self, table: &mut dyn TableLike) {
        let changes = |key: &&str| self.read[key] != self.wanted[key];
        if !table.contains_key(&key_in(table, "from"))
            && ["name", "skill", "damage", "range"].iter().any(changes)
        {
            put(table, "from", &self.read["name"]);
        }
    }
}

/// Where the item `at` of a list that was `read` is `written`. One that could not be read, or that
/// names several, shifts the others.
fn place_of(read: &[Json], at: usize, written: &[Node]) -> Option<usize> {
    if read.len() == written.len() {
        return Some(at);
    }
    let text = read[at].get("name").unwrap_or(&read[at]).as_str()?;
    let name = crate::model::Ranked::parse(text).name;
    let earlier = read[..at].iter().filter(|it| Node::from(*it).is_named(&name)).count();
    (0..written.len()).filter(|&place| written[place].is_named(&name)).nth(earlier)
}

/// A weapon's name, if that says all of it. Anything else stays as it is.
fn by_name(item: &Json) -> Json {
    let name = item["name"].as_str().unwrap_or_default();
    let stock = weapons::by_name(name).zip(weapons::scale_of(name));
    let is_stock = stock.is_some_and(|(weapon, scale)| {
        crate::scenario::weapon_toml(&weapon, scale) == crate::scenario::write::inline(item)
    });
    if is_stock { json!(name) } else { item.clone() }
}

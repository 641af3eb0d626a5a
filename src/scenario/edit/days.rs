//! A document's list of encounters.

use serde_json::json;
use toml_edit::visit_mut::{VisitMut, visit_table_mut};
use toml_edit::{ArrayOfTables, Item, Table, Value};

use super::tables::{key_in, put};
use super::{Editor, lists};
use crate::model::Encounter;
use crate::scenario::keys::Keyed;

/// Leaves each table to be printed after the one before it, wherever it stood in the file.
struct Unplacer;

impl VisitMut for Unplacer {
    fn visit_table_mut(&mut self, table: &mut Table) {
        table.set_position(None);
        visit_table_mut(self, table);
    }
}

impl Editor<'_> {
    fn encounters(&mut self) -> Option<&mut Item> {
        let key = key_in(self.document.as_table(), "encounters");
        self.document.get_mut(&key)
    }

    /// Makes a day of a single fight, which becomes its first encounter.
    pub(super) fn make_day(&mut self, name: &str) -> Option<()> {
        let mut first = Table::new();
        put(&mut first, "name", &json!(name))?;
        for key in Encounter::names().into_iter().chain(["adversaries"]) {
            let spelt = key_in(self.document.as_table(), key);
            if let Some((key, item)) = self.document.remove_entry(&spelt) {
                first.insert_formatted(&key, item);
            }
        }
        Unplacer.visit_table_mut(&mut first);
        self.document.insert("encounters", ArrayOfTables::from_iter([first]).into());
        Some(())
    }

    pub(super) fn push_encounter(&mut self, name: &str) -> Option<()> {
        lists::push(self.encounters()?, &json!({ "name": name, "range": "medium" }))
    }

    pub(super) fn remove_encounter(&mut self, at: usize) -> Option<()> {
        lists::remove(self.encounters()?, at)
    }

    pub(super) fn move_encounter(&mut self, from: usize, to: usize) -> Option<()> {
        match self.encounters()? {
            Item::ArrayOfTables(tables) if from.max(to) < tables.len() => {
                let moved = tables.remove(from);
                tables.insert(to, moved);
                tables.iter_mut().for_each(|table| Unplacer.visit_table_mut(table));
            }
            Item::Value(Value::Array(items)) if from.max(to) < items.len() => {
                let moved = items.remove(from);
                items.insert_formatted(to, moved);
            }
            _ => return None,
        }
        Some(())
    }

    /// Takes out what gives values from afar: `[set]`, and the defaults at the top of a day.
    pub(super) fn drop_indirect_values(&mut self) {
        let defaults = if self.is_day() { Encounter::names() } else { Vec::new() };
        for key in defaults.into_iter().chain(["set"]) {
            let spelt = key_in(self.document.as_table(), key);
            self.document.remove(&spelt);
        }
        // It is required, and so must be there even where it has its default value.
        for table in self.encounters().into_iter().flat_map(lists::tables) {
            if !table.contains_key(&key_in(table, "range")) {
                put(table, "range", &json!("medium"));
            }
        }
    }
}

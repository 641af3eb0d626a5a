//! Writing one change into a document.

use serde_json::{Value as Json, json};
use toml_edit::{InlineTable, Item, TableLike};

use super::lists;
use super::tables::{insert, key_in, put, to_json, value};
use crate::scenario::node::{Node, is_key};
use crate::scenario::set::{is_ranked, value_at};

/// One change to the table of an entry, a vehicle, an encounter or the scenario.
pub struct TableChange<'a> {
    /// All of that table's values, as they must come out.
    pub result: &'a Json,
    pub pin: bool,
    /// Whether the table is the top of the file, where a new one gets a header.
    pub headed: bool,
}

impl TableChange<'_> {
    /// Writes `typed` at `keys`, of which the first `depth` have led to `table`.
    pub fn write(
        &self,
        table: &mut dyn TableLike,
        keys: &[String],
        depth: usize,
        typed: &Node,
    ) -> Option<()> {
        let last = depth + 1 == keys.len();
        let key = key_in(table, &keys[depth]);
        let replaces_whole = is_key(&key, "arrives") || typed.has("name") || typed.has("from");
        if last && typed.is_table() && !replaces_whole {
            return typed.fields().iter().try_for_each(|field| {
                self.write(
                    table,
                    &[keys, std::slice::from_ref(&field.key)].concat(),
                    depth,
                    &field.node,
                )
            });
        }
        self.make_room(table, &key, depth)?;
        if last {
            return put(table, &key, &self.leaf(keys, typed));
        }
        match table.get_mut(&key) {
            Some(list) if list.is_array() || list.is_array_of_tables() => {
                self.write_in_list(list, keys, depth + 1, typed)
            }
            Some(inner) if inner.is_table_like() => {
                self.write(inner.as_table_like_mut()?, keys, depth + 1, typed)
            }
            // One value stood for a whole table, as in `tactics = "basic"`.
            Some(_) => put(table, &key, &value_at(self.result, &keys[..=depth])?),
            None => {
                let header = self.headed
                    && depth == 0
                    && !["tactics", "destiny", "fear"].iter().any(|it| is_key(&key, it));
                insert(
                    table,
                    &key,
                    if header { toml_edit::table() } else { toml_edit::value(InlineTable::new()) },
                );
                self.write(table.get_mut(&key)?.as_table_like_mut()?, keys, depth + 1, typed)
            }
        }
    }

    /// The value in its usual spelling, unless that would say more than was typed.
    fn leaf(&self, keys: &[String], typed: &Node) -> Json {
        let (typed, plain) = (to_json(typed), |it: &Json| !it.is_object());
        let usual = value_at(self.result, keys)
            .filter(|it| it.as_array().map_or(plain(it), |all| all.iter().all(plain)));
        usual.filter(|it| !typed.is_boolean() || !it.is_number()).unwrap_or(typed)
    }

    /// Takes out the keys that `key` takes the place of.
    fn make_room(&self, table: &mut dyn TableLike, key: &str, depth: usize) -> Option<()> {
        let name = table.get(&key_in(table, "name")).and_then(Item::as_str).map(Json::from);
        let decides_source =
            ["name", "soak", "wounds", "silhouette", "hull", "skill", "damage", "range"]
                .iter()
                .any(|it| is_key(key, it));
        if let Some(name) = name
            .filter(|_| self.pin && decides_source && !table.contains_key(&key_in(table, "from")))
        {
            put(table, "from", &name)?;
        }
        let mut take = |other| table.remove(&key_in(table, other)).is_some();
        if depth > 0 {
            return Some(());
        }
        if is_key(key, "split") {
            _ = ["size", "count"].map(take);
        } else if is_key(key, "defense") {
            _ = ["melee_defense", "ranged_defense"].map(take);
        } else if (is_key(key, "size") || is_key(key, "count")) && take("split") {
            ["size", "count"].iter().try_for_each(|&key| put(table, key, &self.result[key]))?;
        }
        Some(())
    }

    /// Changes, adds or removes the item called `keys[depth]`.
    fn write_in_list(
        &self,
        list: &mut Item,
        keys: &[String],
        depth: usize,
        typed: &Node,
    ) -> Option<()> {
        let name = &keys[depth];
        let nodes = lists::nodes(list)?;
        let places: Vec<usize> = (0..nodes.len()).filter(|&at| nodes[at].is_named(name)).collect();
        if depth + 1 < keys.len() || typed.is_table() {
            if places.is_empty() {
                let new =
                    typed.clone().under(&keys[depth + 1..]).with("name", (&json!(name)).into());
                return lists::push(list, &to_json(&new));
            }
            return places
                .iter()
                .try_for_each(|&at| self.write(item_table(list, at)?, keys, depth + 1, typed));
        }
        let result = value_at(self.result, &keys[..depth])?;
        let item = match &result {
            Json::Object(ranks) => ranks
                .iter()
                .find(|it| is_key(it.0, name))
                .map(|(it, rank)| json!(format!("{it} {rank}"))),
            _ => result.as_array()?.iter().find(|it| Node::from(*it).is_named(name)).cloned(),
        };
        let kept = usize::from(item.is_some());
        places.iter().skip(kept).rev().try_for_each(|&at| lists::remove(list, at))?;
        match (item, places.first()) {
            (Some(item), Some(&at)) if is_ranked(&keys[depth - 1]) => {
                _ = list.as_array_mut()?.replace(at, value(&item)?)
            }
            (Some(Json::Object(weapon)), None) if list.is_array_of_tables() => {
                lists::push(list, &json!({ "name": weapon["name"] }))?
            }
            (Some(item), None) => {
                lists::append(list.as_array_mut()?, value(item.get("name").unwrap_or(&item))?)
            }
            _ => {}
        }
        Some(())
    }
}

/// The item at this place, as a table if it was a bare name.
fn item_table(list: &mut Item, at: usize) -> Option<&mut dyn TableLike> {
    if list.is_array_of_tables() {
        return lists::tables(list).into_iter().nth(at);
    }
    let items = list.as_array_mut()?;
    if let Some(name) = items.get(at)?.as_str().map(Json::from) {
        items.replace(at, value(&json!({ "name": name }))?);
    }
    Some(items.get_mut(at)?.as_inline_table_mut()?)
}

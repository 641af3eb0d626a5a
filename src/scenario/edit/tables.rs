//! Putting a value into a table of a document, with its spelling and comments kept.

use crate::scenario::node::{self, Node, is_key};
use crate::scenario::write;
use serde_json::{Value as Json, json};
use toml_edit::{Item, TableLike, Value};

/// `key` as `table` spells it.
pub fn key_in(table: &dyn TableLike, key: &str) -> String {
    table.iter().map(|(own, _)| own).find(|own| is_key(own, key)).unwrap_or(key).into()
}

/// A typed value, with whole numbers and booleans as such. A plus sign stays in a string.
pub fn to_json(node: &Node) -> Json {
    match &node.value {
        node::Value::Text(text) => match (text.parse::<i64>(), text.parse::<bool>()) {
            (Ok(number), _) if number.to_string() == *text => json!(number),
            (_, Ok(boolean)) => json!(boolean),
            _ => json!(text),
        },
        node::Value::List(items) => items.iter().map(to_json).collect(),
        node::Value::Table(fields) => {
            fields.iter().map(|it| (it.key.as_str(), to_json(&it.node))).collect()
        }
    }
}

pub fn value(json: &Json) -> Option<Value> {
    write::spread(json).parse().ok()
}

/// Sets `key`, and keeps the comments around what was there.
pub fn put(table: &mut dyn TableLike, key: &str, json: &Json) -> Option<()> {
    let (key, mut new) = (key_in(table, key), value(json)?);
    match table.get_mut(&key) {
        Some(Item::Value(old)) => {
            *new.decor_mut() = old.decor().clone();
            *old = new;
        }
        _ => insert(table, &key, new.into()),
    }
    Some(())
}

/// Adds a key. In an inline table, the space before the brace moves along.
pub fn insert(table: &mut dyn TableLike, key: &str, item: Item) {
    table.remove(key);
    let last = table.iter_mut().last().and_then(|(_, last)| last.as_value_mut());
    if let Some(last) =
        last.filter(|it| it.decor().suffix().and_then(|it| it.as_str()) == Some(" "))
    {
        last.decor_mut().set_suffix("");
    }
    table.insert(key, item);
}

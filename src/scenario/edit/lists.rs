//! Lists of tables in a document, in whichever way TOML lets them be written.

use serde_json::Value as Json;
use toml_edit::{Array, ArrayOfTables, InlineTable, Item, Table, TableLike, Value};

use super::tables::{put, value};
use crate::scenario::entries::as_table;
use crate::scenario::node::Node;

/// The tables of a list, or the one table that stands for a list.
pub fn tables(list: &mut Item) -> Vec<&mut dyn TableLike> {
    match list {
        Item::ArrayOfTables(tables) => {
            tables.iter_mut().map(|it| it as &mut dyn TableLike).collect()
        }
        Item::Value(Value::Array(items)) => items
            .iter_mut()
            .filter_map(Value::as_inline_table_mut)
            .map(|it| it as &mut dyn TableLike)
            .collect(),
        one => one.as_table_like_mut().into_iter().collect(),
    }
}

/// A value as the scenario's reader sees it.
pub fn node(value: &Value) -> Option<Node> {
    let bare = value.clone().decorated("", "");
    Node::typed(&bare.to_string()).ok()
}

pub fn table_node(table: &Table) -> Option<Node> {
    node(&table.clone().into_inline_table().into())
}

/// The items of a real list.
pub fn nodes(list: &Item) -> Option<Vec<Node>> {
    match list {
        Item::ArrayOfTables(tables) => tables.iter().map(table_node).collect(),
        _ => list.as_array()?.iter().map(node).collect(),
    }
}

/// Makes a real list of what stands for one.
fn listed(list: &mut Item) {
    match list {
        Item::Table(table) if table.is_dotted() => {
            *list = toml_edit::value(Array::from_iter([table.clone().into_inline_table()]))
        }
        Item::Table(table) => {
            *list = Item::ArrayOfTables(ArrayOfTables::from_iter([table.clone()]))
        }
        Item::Value(one) if !one.is_array() => {
            let mut items = Array::new();
            items.push_formatted(one.clone().decorated("\n  ", ""));
            items.set_trailing_comma(true);
            items.set_trailing("\n");
            *items.decor_mut() = one.decor().clone();
            *one = items.into();
        }
        _ => {}
    }
}

/// Makes each item of `list` a table, and copies it for each set of keys that `members` gives.
pub fn expand(list: &mut Item, mut members: impl FnMut(&Node) -> Vec<Json>) -> Option<()> {
    fn copies<T: TableLike + Clone>(table: &T, members: &[Json]) -> Vec<T> {
        let copy = |keys: &Json| {
            let mut copy = table.clone();
            keys.as_object()
                .into_iter()
                .flatten()
                .for_each(|(key, it)| _ = put(&mut copy, key, it));
            copy
        };
        if members.is_empty() { vec![table.clone()] } else { members.iter().map(copy).collect() }
    }
    listed(list);
    if let Item::ArrayOfTables(tables) = list {
        let mut expanded = ArrayOfTables::new();
        for table in tables.iter() {
            for (nth, mut copy) in
                copies(table, &members(&table_node(table)?)).into_iter().enumerate()
            {
                if nth > 0 {
                    copy.decor_mut().clear();
                }
                expanded.push(copy);
            }
        }
        *tables = expanded;
        return Some(());
    }
    let items = list.as_array_mut()?;
    let written: Vec<Value> = items.iter().cloned().collect();
    items.clear();
    for item in written {
        let read = as_table(&node(&item)?);
        let table: InlineTable = match &item {
            Value::InlineTable(table) => table.clone(),
            _ => value(&super::tables::to_json(&read))?.as_inline_table()?.clone(),
        };
        let all = copies(&table, &members(&read));
        let several = all.len() > 1;
        for (nth, mut copy) in all.into_iter().enumerate() {
            if several || !item.is_inline_table() {
                copy.fmt();
            }
            *copy.decor_mut() = item.decor().clone();
            if nth == 0 { items.push_formatted(copy.into()) } else { append(items, copy.into()) }
        }
    }
    Some(())
}

/// Adds `item` on a line of its own, if that is how the list is laid out.
pub fn append(items: &mut Array, item: Value) {
    let text = |raw: Option<&toml_edit::RawString>| {
        raw.and_then(|it| it.as_str()).unwrap_or_default().to_owned()
    };
    let before = items.iter().last().map(|last| text(last.decor().prefix()));
    let prefix = match before.as_deref().map(|it| it.rsplit_once('\n')) {
        Some(Some((_, indent))) => {
            // A comment after the last item stays on that item's line.
            let trailing = text(Some(items.trailing()));
            let (comment, close) = trailing.rsplit_once('\n').unwrap_or_default();
            items.set_trailing(if trailing.contains('\n') {
                format!("\n{close}")
            } else {
                trailing.clone()
            });
            format!("{comment}\n{indent}")
        }
        Some(None) => " ".into(),
        None => String::new(),
    };
    items.push_formatted(item.decorated(prefix, ""));
}

pub fn push(list: &mut Item, table: &Json) -> Option<()> {
    listed(list);
    match list {
        Item::ArrayOfTables(tables) => {
            let mut new = Table::new();
            let mut keys = table.as_object()?.iter().filter(|(_, it)| !it.is_null());
            keys.try_for_each(|(key, it)| put(&mut new, key, it))?;
            tables.push(new);
        }
        _ => append(list.as_array_mut()?, crate::scenario::write::inline(table).parse().ok()?),
    }
    Some(())
}

pub fn remove(list: &mut Item, at: usize) -> Option<()> {
    match list {
        Item::ArrayOfTables(tables) if at < tables.len() => _ = tables.remove(at),
        Item::Value(Value::Array(items)) if at < items.len() => {
            // What stands before an item is the comment on the one before it.
            let before = items.remove(at).decor().prefix().cloned().unwrap_or_default();
            match (items.get_mut(at), before.as_str().and_then(|it| it.rsplit_once('\n'))) {
                (Some(next), _) => next.decor_mut().set_prefix(before),
                (None, Some((comment, _))) => items.set_trailing(format!("{comment}\n")),
                (None, None) => {}
            }
        }
        _ => return None,
    }
    Some(())
}

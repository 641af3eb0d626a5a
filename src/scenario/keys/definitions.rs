//! A scenario's own talents. Their keys are those of [`Definition`], read through serde.

use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::forms::at_most;
use super::{Form, Read, Reader, Style};
use crate::model::limits;
use crate::rules::talent::Definition;
use crate::scenario::de;
use crate::scenario::node::{Field, Node, Value};
use crate::text::same;

/// A list of definitions, or a table of changes to them by name.
pub struct Definitions;

impl Definitions {
    fn one(node: &Node) -> Read<Definition> {
        let read = Definition::deserialize(de::Placed(node));
        let talent = read.map_err(|fault| node.place.mark(fault.0))?;
        match &talent.faults()[..] {
            [] => Ok(talent),
            faults => Err(node.problem(faults.join("; "))),
        }
    }

    fn change(field: &Field, held: &mut Vec<Definition>) -> Read<()> {
        let mut named = held.iter_mut().filter(|it| same(&it.name, &field.key)).peekable();
        if named.peek().is_none() {
            if !field.node.is_table() {
                return Err(field.node.not("a talent's definition"));
            }
            held.push(Self::one(&field.node.with("name", field.key_node()))?);
            return Ok(());
        }
        named.try_for_each(|it| {
            *it = Self::one(&merged(&Node::from(&json!(it)), &field.node))?;
            Ok(())
        })
    }
}

/// `old` with what `new` names put in its place.
fn merged(old: &Node, new: &Node) -> Node {
    if !old.is_table() || !new.is_table() {
        return new.clone();
    }
    let fields = new.fields().iter().map(|field| match old.get(&field.key) {
        Some(was) => Field { node: merged(was, &field.node), ..field.clone() },
        None => field.clone(),
    });
    let kept = old.fields().iter().filter(|field| !new.has(&field.key)).cloned();
    Node { value: Value::Table(kept.chain(fields).collect()), place: new.place.clone() }
}

impl Form for Definitions {
    type Value = Vec<Definition>;

    fn read(&self, node: &Node, old: Option<&Self::Value>, cx: &mut Reader) -> Read<Self::Value> {
        let items = at_most(limits::TALENTS, node, &[])?;
        if !node.is_table() || node.has("name") {
            return Ok(items.iter().filter_map(|item| cx.keep(Self::one(item))).collect());
        }
        let mut held = old.cloned().unwrap_or_default();
        node.fields().iter().try_for_each(|field| Self::change(field, &mut held))?;
        Ok(held)
    }

    fn write(&self, value: &Self::Value, _: Style) -> Json {
        json!(value)
    }

    fn schema(&self) -> Json {
        json!({ "type": "array", "items": { "type": "object", "required": ["name"] } })
    }
}

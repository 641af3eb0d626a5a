//! A key that gives the whole party one value, or its members one each.

use serde_json::{Value as Json, json};

use super::forms::at_most;
use super::{Form, Fullness, Read, Reader, Writing};
use crate::model::{ByMember, limits};
use crate::rules::Side;
use crate::scenario::node::Node;
use crate::text::{Word, same};

pub struct Members<F>(pub F);

impl<F: Form<Value: Clone>> Form for Members<F> {
    type Value = ByMember<F::Value>;

    fn read(&self, node: &Node, old: Option<&Self::Value>, cx: &mut Reader) -> Read<Self::Value> {
        let mut value = |it: &Node| (!it.is_none()).then(|| self.0.read(it, None, cx)).transpose();
        if !node.is_table() {
            return Ok(ByMember(vec![(Side::Party.name().into(), value(node)?)]));
        }
        at_most(limits::COMBATANTS, node, &[])?;
        let mut all = old.map_or_else(Vec::new, |old| old.0.clone());
        for field in node.fields() {
            all.retain(|it| !same(&it.0, &field.key));
            all.push((field.key.clone(), value(&field.node)?));
        }
        Ok(ByMember(all))
    }

    fn write(&self, members: &Self::Value, style: Writing) -> Json {
        let value =
            |it: &Option<F::Value>| it.as_ref().map_or(json!("none"), |it| self.0.write(it, style));
        match &members.0[..] {
            // Absent is typed as "none", which here would mean something.
            [] if style.detail == Fullness::Everything => json!({}),
            [] => Json::Null,
            [(name, all)] if name == Side::Party.name() => value(all),
            each => each.iter().map(|(name, it)| (name, value(it))).collect(),
        }
    }

    fn schema(&self) -> Json {
        let one = json!({ "anyOf": [self.0.schema(), { "const": "none" }] });
        json!({ "anyOf": [one, { "type": "object", "additionalProperties": one }] })
    }
}

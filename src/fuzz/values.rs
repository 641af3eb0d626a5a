//! Values that the scenario's schema allows, with the names of one fight in them.

use std::sync::LazyLock;

use serde_json::{Value as Json, json};

use super::choices::Choices;
use crate::game::Setup;

pub static SCHEMA: LazyLock<Json> = LazyLock::new(crate::scenario::schema);

pub struct Values<'a, 'c> {
    pub choices: &'a mut Choices<'c>,
    pub setup: &'a Setup,
}

impl Values<'_, '_> {
    /// Changes one thing somewhere within `value`, which stands under `key`.
    pub fn change(&mut self, value: &mut Json, key: &str, schema: &Json) {
        let kind = if value.is_array() { "array" } else { "object" };
        let Some(shape) = forms(schema).into_iter().find(|it| it["type"] == kind) else {
            return *value = self.any(key, schema);
        };
        match (value, shape["properties"].as_object()) {
            (Json::Object(table), Some(known)) if !known.is_empty() => {
                let given: Vec<_> = known.keys().filter(|it| table.contains_key(*it)).collect();
                let is_new = given.is_empty() || self.choices.one_in(2);
                let keys = if is_new { known.keys().collect() } else { given };
                let key = *self.choices.pick(&keys);
                if !is_new && self.choices.one_in(3) {
                    table.shift_remove(key);
                } else {
                    self.change(table.entry(key).or_insert(Json::Null), key, &known[key]);
                }
            }
            (Json::Array(list), _) if !list.is_empty() => {
                let [at, other] = [(); 2].map(|()| self.choices.below(list.len()));
                match self.choices.below(6) {
                    0 => _ = list.remove(at),
                    1 => list.swap(at, other),
                    2 => list.insert(at, list[other].clone()),
                    3 => list.insert(at, self.any(key, &shape["items"])),
                    _ => self.change(&mut list[at], key, &shape["items"]),
                }
            }
            (value, _) => *value = self.any(key, schema),
        }
    }

    pub fn any(&mut self, key: &str, schema: &Json) -> Json {
        let forms = forms(schema);
        let form = if self.choices.one_in(3) { *self.choices.pick(&forms) } else { forms[0] };
        if let Some(words) = form["enum"].as_array().or(form["examples"].as_array()) {
            return self.choices.pick(words).clone();
        }
        match form["type"].as_str() {
            Some("boolean") => json!(!self.choices.one_in(4)),
            Some("integer") => json!(self.number(form)),
            Some("string") => json!(self.name(key)),
            Some("array") => {
                (0..=self.choices.below(2)).map(|_| self.any(key, &form["items"])).collect()
            }
            Some("object") => self.table(form),
            _ => form.get("const").cloned().unwrap_or(json!("none")),
        }
    }

    fn table(&mut self, form: &Json) -> Json {
        const NEEDED: [&str; 9] =
            ["name", "talent", "count", "on", "effect", "until", "by", "at", "weapon"];
        let known = form["properties"].as_object().cloned().unwrap_or_default();
        let mut table = json!({});
        for (key, schema) in &known {
            let is_needed = NEEDED.contains(&key.as_str()) && !self.choices.one_in(8);
            if is_needed || self.choices.below(known.len()) == 0 {
                table[key] = self.any(key, schema);
            }
        }
        if table.get("gives").is_some() {
            table.as_object_mut().and_then(|it| it.shift_remove("effect"));
        }
        table
    }

    fn number(&mut self, form: &Json) -> i64 {
        let [least, most] = ["minimum", "maximum"].map(|end| form[end].as_i64().unwrap_or(0));
        match self.choices.below(8) {
            0 => least,
            1 | 2 => most,
            3 => (self.choices.below(30) as i64).clamp(least, most),
            _ => (self.choices.below(5) as i64).clamp(least, most),
        }
    }

    fn name(&mut self, key: &str) -> String {
        let (setup, roster) = (self.setup, 0..self.setup.roster.len());
        let weapons = roster.clone().flat_map(|id| setup.stats(id).weapons.iter());
        let effects = setup.sheets.iter().flat_map(|it| it.all_effects()).map(|it| &*it.name);
        let powers = setup.sheets.iter().flat_map(|it| it.force.commitments.iter());
        let mut names: Vec<&str> = match key {
            "name" | "weapon" => weapons.map(|it| &*it.name).collect(),
            "talent" => effects.chain(powers.map(|it| &*it.name)).collect(),
            "about" if self.choices.one_in(2) => effects.chain(["Brawn", "Agility"]).collect(),
            "about" | "rival" | "held_by" => setup.vehicle_ids().map(|id| setup.name(id)).collect(),
            _ => roster.map(|id| setup.name(id)).collect(),
        };
        if names.is_empty() {
            names.push("Nobody");
        }
        self.choices.pick(&names).to_string()
    }
}

/// Each way in which a value may be written.
fn forms(schema: &Json) -> Vec<&Json> {
    if let Some(path) = schema["$ref"].as_str() {
        return forms(SCHEMA.pointer(&path[1..]).unwrap());
    }
    schema["anyOf"].as_array().map_or(vec![schema], |all| all.iter().flat_map(forms).collect())
}

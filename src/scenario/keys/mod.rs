//! The one description of a scenario's keys. Reading, `--set`, writing and the schema all use it.

mod definitions;
mod entry;
pub mod forms;
mod members;
mod now;
mod profile;
mod ranks;
mod setting;
mod start;
mod weapon;

pub use definitions::used_by;
pub use entry::read_entry;
pub use profile::read_vehicle;
use std::collections::HashSet;

use serde_json::{Map, Value as Json, json};
pub use weapon::{Weapons, read_weapon};

use super::node::{KeyValue, Node, is_key, key_form};
use crate::diagnostic::Problem;
use crate::rules::Scale;
use crate::rules::talent::Definition;
use crate::text::{fold, nearest, same};

/// Faults past this many are not reported.
pub const MOST_PROBLEMS: usize = 50;

/// What reading a value needs to know, and the faults met so far.
#[derive(Default)]
pub struct Reader {
    pub problems: Vec<Problem>,
    /// The scale of the ranges being read.
    pub scale: Scale,
    /// While a path is being set, the scenario's own talents: a name in a path must be known.
    pub setting: Option<Vec<Definition>>,
    /// The folded names of the talents that the files define, which are read as they stand.
    defined: HashSet<String>,
}

impl Reader {
    /// Learns the names of the talents that `file` defines, before any entry lists them.
    pub fn expect_talents(&mut self, file: &Node) {
        let tables = file.get("talents").map_or(&[][..], Node::items);
        let names = tables.iter().flat_map(|it| [it.get("name"), it.get("also")]).flatten();
        self.defined.extend(names.flat_map(Node::items).filter_map(Node::text).map(fold));
    }

    /// Whether `name` is a talent of the scenario's own.
    fn is_defined(&self, name: &str) -> bool {
        self.defined.contains(&fold(name))
            || self.setting.iter().flatten().any(|talent| same(&talent.name, name))
    }

    pub fn report(&mut self, problem: Problem) {
        if !self.is_full() && !self.problems.contains(&problem) {
            self.problems.push(problem);
        }
    }

    /// Whether there are so many faults that looking for more is a waste.
    pub fn is_full(&self) -> bool {
        self.problems.len() >= MOST_PROBLEMS
    }

    /// The value of `result`, or nothing once its fault is reported.
    pub fn keep<T>(&mut self, result: Result<T, Problem>) -> Option<T> {
        result.map_err(|problem| self.report(problem)).ok()
    }

    /// Reports each key of the table `node` that is not among `known`, or is there twice.
    pub fn only(&mut self, node: &Node, what: &str, known: &[&str]) {
        let mut seen = Vec::new();
        for field in node.fields() {
            let exact = known.iter().find(|&&name| name == field.key);
            match exact.or_else(|| known.iter().find(|name| key_form(name) == field.form)) {
                _ if self.is_full() => return,
                None => self.report(unknown_key(field, what, known)),
                Some(name) if seen.contains(name) => {
                    self.report(field.place.mark(Problem::new(format!("`{name}` is given twice"))));
                }
                Some(name) => seen.push(name),
            }
        }
    }

    /// Reports the keys that a `T` needs and the table `node` lacks.
    pub fn require<T: Keyed>(&mut self, node: &Node, who: &str, advice: Option<String>) {
        let needed = T::KEYS.iter().filter(|key| key.role == Role::Required && !node.has(key.name));
        let missing: Vec<String> = needed.map(|key| format!("`{}`", key.name)).collect();
        if !missing.is_empty() {
            let mut problem = node.problem(format!("{who} is missing {}", missing.join(", ")));
            problem.help = advice;
            self.report(problem);
        }
    }
}

fn unknown_key(field: &KeyValue, what: &str, known: &[&str]) -> Problem {
    let typed = field.key.as_str();
    let among = |names: &[&str]| names.iter().any(|name| is_key(typed, name));
    let of_a_person = known.contains(&"soak");
    let help = if of_a_person && among(&["armor"]) {
        "count armour in `soak`, `melee_defense` and `ranged_defense`, as a sheet does".into()
    } else if of_a_person && among(&["abilities", "powers", "force_powers"]) {
        "abilities and Force powers go in `talents`".into()
    } else if of_a_person && among(&["range"]) {
        "the scenario's `range` goes above the first [table]; an entry's own is `start.range`"
            .into()
    } else if among(&super::document::scenario_keys())
        && !among(&["name", "talents", "description"])
    {
        format!("the scenario's `{typed}` goes at the top of the file, above the first [table]")
    } else {
        match nearest(typed, known.iter().copied()) {
            Some(near) => format!("did you mean `{near}`?"),
            None => format!("its keys are: {}", known.join(", ")),
        }
    };
    field.place.mark(Problem::new(format!("{what} has no key `{typed}`")).help(help))
}

/// How one kind of value is read, written and described.
pub trait Form {
    type Value;

    /// Reads `node`. A table changes only what it names of the `old` value.
    fn read(&self, node: &Node, old: Option<&Self::Value>, cx: &mut Reader) -> Read<Self::Value>;

    /// Null for a value that is absent.
    fn write(&self, value: &Self::Value, style: Writing) -> Json;

    fn schema(&self) -> Json;
}

pub type Read<T> = Result<T, Problem>;

/// How values are written.
#[derive(Clone, Copy, Debug)]
pub struct Writing {
    pub scale: Scale,
    pub detail: Fullness,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fullness {
    /// Only what differs from the default.
    Minimal,
    Defaults,
    /// Shorthands and absent values too: all that a path can name.
    Everything,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Required,
    Optional,
    /// Another way to give other keys' values.
    Shorthand,
}

/// One key of the table that describes a `T`.
pub struct Key<T> {
    pub name: &'static str,
    role: Role,
    about: &'static str,
    read: fn(&mut T, &Node, &mut Reader) -> Read<()>,
    write: fn(&T, Writing) -> Json,
    schema: fn(&T) -> Json,
}

/// Lists keys, each as `Role "name": field, form, "what it means";`.
macro_rules! keys {
    ($it:ident => $($role:ident $name:literal: $field:expr, $form:expr, $about:literal;)+) => {
        &[$($crate::scenario::keys::Key {
            name: $name,
            role: $crate::scenario::keys::Role::$role,
            about: $about,
            read: |$it, node, cx| {
                $field = $form.read(node, Some(&$field), cx)?;
                Ok(())
            },
            write: |$it, style| $form.write(&$field, style),
            schema: |$it| {
                let _ = $it;
                $form.schema()
            },
        }),+]
    };
}
use keys;

/// Something that is written as a table.
pub trait Keyed: Clone + 'static {
    /// What a message calls the table.
    const WHAT: &'static str;
    /// In the order they are read and written.
    const KEYS: &'static [Key<Self>];

    /// The value before any key is read.
    fn blank() -> Self;

    fn names() -> Vec<&'static str> {
        Self::KEYS.iter().map(|key| key.name).collect()
    }

    /// Takes from the table `node` the keys that are its own, and passes over the rest.
    fn take(&mut self, node: &Node, cx: &mut Reader) {
        for key in Self::KEYS {
            if let Some(Err(mut problem)) = node.get(key.name).map(|it| (key.read)(self, it, cx)) {
                problem.message = format!("`{}`: {}", key.name, problem.message);
                cx.report(problem);
            }
        }
    }

    /// Takes the table `node`, which may hold no other keys than its own and `also`.
    fn take_all(&mut self, node: &Node, also: &[&'static str], cx: &mut Reader) {
        cx.only(node, Self::WHAT, &[&Self::names(), also].concat());
        self.take(node, cx);
    }

    fn table(&self, style: Writing) -> Map<String, Json> {
        let blank = Self::blank();
        let written = Self::KEYS.iter().filter_map(|key| {
            let value = (key.write)(self, style);
            let wanted = match (style.detail, key.role) {
                (Fullness::Everything, _) | (_, Role::Required) => true,
                (_, Role::Shorthand) => false,
                (Fullness::Defaults, _) => !value.is_null(),
                (Fullness::Minimal, _) => value != (key.write)(&blank, style) && value != json!([]),
            };
            wanted.then(|| (key.name.to_owned(), value))
        });
        written.collect()
    }

    /// The JSON Schema of each key.
    fn properties() -> Map<String, Json> {
        let blank = Self::blank();
        let described = Self::KEYS.iter().map(|key| {
            let mut schema = (key.schema)(&blank);
            schema["description"] = key.about.into();
            (key.name.to_owned(), schema)
        });
        described.collect()
    }
}

/// The JSON Schema of a table with just these keys.
pub fn object(properties: Map<String, Json>) -> Json {
    json!({ "type": "object", "properties": properties, "additionalProperties": false })
}

//! A value as it was typed, with its place.

use std::ops::Range;
use std::sync::Arc;

use serde_json::Value as Json;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::syntax::{self, NamedText};
use crate::diagnostic::{Error, Problem};
use crate::model::Ranked;
use crate::rules::talent::builtin;
use crate::rules::{Quality, Skill};
use crate::text::{Word, fold, same};

/// A value on a command line is TOML if it starts with one of these.
pub const OPENS_TOML: [char; 6] = ['[', '{', '"', '\'', '“', '‘'];

/// Other names that keys go by, both folded.
const ALIASES: &[(&str, &str)] = &[
    ("arc", "arcs"),
    ("critical", "crit"),
    ("encounter", "encounters"),
    ("forward", "fore"),
    ("hulltrauma", "hull"),
    ("libraries", "library"),
    ("quality", "qualities"),
    ("strainthreshold", "strain"),
    ("type", "kind"),
    ("vehicle", "vehicles"),
    ("weapon", "weapons"),
    ("weapontable", "weapontables"),
    ("woundthreshold", "wounds"),
];

/// The form in which keys are compared.
pub fn key_form(typed: &str) -> String {
    let folded = fold(typed);
    match ALIASES.iter().find(|(alias, _)| *alias == folded) {
        Some((_, key)) => (*key).into(),
        None if folded.is_empty() => typed.into(),
        None => folded,
    }
}

/// Whether two spellings are one key.
pub fn is_key(a: &str, b: &str) -> bool {
    a == b || key_form(a) == key_form(b)
}

/// Whether two names are one talent, quality or skill, as "Improved Parry" and "Parry (Improved)" are.
pub fn same_ranked(a: &str, b: &str) -> bool {
    let key = builtin::key(a);
    a == b
        || !key.is_empty() && key == builtin::key(b)
        || Quality::typed(a).is_some_and(|it| Quality::typed(b) == Some(it))
        || Skill::parse(a).is_some_and(|it| Skill::parse(b) == Some(it))
}

/// Where something was written; nowhere, for a value that came from no file.
#[derive(Clone, Debug, Default)]
pub struct Place(Option<(Arc<NamedText>, Range<usize>)>);

impl Place {
    /// Puts `problem` here, unless it has a place already.
    pub fn mark(&self, problem: Problem) -> Problem {
        match self.0.as_ref().filter(|_| problem.file.is_none()) {
            // What the whole file lacks belongs at its top, where there is nothing to point at.
            Some((source, Range { end: 0, .. })) => problem.at(&source.name, Some(1)),
            Some((source, span)) => problem.quoting(&source.name, &source.text, span.clone()),
            None => problem,
        }
    }
}

#[derive(Clone, Debug)]
pub enum Value {
    /// Numbers and booleans too, as written: a sheet's "3" is 3, and +3 keeps its plus.
    Text(String),
    List(Vec<Node>),
    Table(Vec<KeyValue>),
}

#[derive(Clone, Debug)]
pub struct Node {
    pub value: Value,
    pub place: Place,
}

/// One key of a table, and its value.
#[derive(Clone, Debug)]
pub struct KeyValue {
    pub key: String,
    /// The key's [`key_form`].
    pub form: String,
    pub place: Place,
    pub node: Node,
}

impl From<Value> for Node {
    fn from(value: Value) -> Self {
        Self { value, place: Place::default() }
    }
}

impl From<&Json> for Node {
    fn from(json: &Json) -> Self {
        let field = |(key, value): (&String, &Json)| {
            (!value.is_null()).then(|| KeyValue::new(key, value.into()))
        };
        Self::from(match json {
            Json::String(text) => Value::Text(text.clone()),
            Json::Array(items) => Value::List(items.iter().map(Self::from).collect()),
            Json::Object(fields) => Value::Table(fields.iter().filter_map(field).collect()),
            other => Value::Text(other.to_string()),
        })
    }
}

impl KeyValue {
    fn new(key: &str, node: Node) -> Self {
        Self { key: key.into(), form: key_form(key), place: node.place.clone(), node }
    }

    /// The key, as a value in its own right.
    pub fn key_node(&self) -> Node {
        Node { value: Value::Text(self.key.clone()), place: self.place.clone() }
    }
}

impl Node {
    /// Reads a whole TOML file.
    pub fn parse(name: &str, text: &str) -> Result<Self, Error> {
        let source = Arc::new(NamedText { name: name.into(), text: syntax::mended(text).into() });
        let (table, errors) = DeTable::parse_recoverable(&source.text);
        Error::unless_empty(syntax::problems(&source, &errors))?;
        Ok(Self::convert(&Spanned::new(0..0, DeValue::Table(table.into_inner())), &source, true))
    }

    /// Reads a value typed on a command line: TOML if it opens like it, and otherwise plain text.
    pub fn typed(text: &str) -> Result<Self, Problem> {
        let text = text.trim();
        if !text.starts_with(OPENS_TOML) {
            return Ok(Value::Text(text.into()).into());
        }
        let source = Arc::new(NamedText { name: String::new(), text: syntax::mended(text).into() });
        match DeValue::parse(&source.text) {
            Ok(value) => Ok(Self::convert(&value, &source, false)),
            Err(error) => Err(Problem::new(format!("cannot read {text}: {}", error.message()))
                .help("write a list as [\"a\", \"b\"], or as a, b without brackets")),
        }
    }

    fn convert(value: &Spanned<DeValue<'_>>, source: &Arc<NamedText>, placed: bool) -> Self {
        let place = |span| Place(placed.then(|| (source.clone(), span)));
        let inner = |value| Self::convert(value, source, placed);
        let written = || source.text.get(value.span()).unwrap_or_default().replace('_', "");
        let converted = match value.get_ref() {
            DeValue::String(text) => Value::Text(text.to_string()),
            DeValue::Integer(number) if number.radix() != 10 => {
                let decimal = i64::from_str_radix(number.as_str(), number.radix());
                Value::Text(decimal.map_or_else(|_| written(), |number| number.to_string()))
            }
            DeValue::Array(items) => Value::List(items.iter().map(inner).collect()),
            DeValue::Table(table) => {
                let fields = table.iter().map(|(key, value)| KeyValue {
                    place: place(key.span()),
                    ..KeyValue::new(key.get_ref(), inner(value))
                });
                Value::Table(fields.collect())
            }
            _ => Value::Text(written()),
        };
        Self { value: converted, place: place(value.span()) }
    }

    /// This value as it would stand under the dotted `keys`.
    pub fn under(self, keys: &[impl AsRef<str>]) -> Self {
        keys.iter().rev().fold(self, |node, key| Self {
            place: node.place.clone(),
            value: Value::Table(vec![KeyValue::new(key.as_ref(), node)]),
        })
    }

    /// This table with `key` set to `value`, unless it has the key already.
    pub fn with(&self, key: &str, value: Self) -> Self {
        let mut fields = self.fields().to_vec();
        fields.extend((!self.has(key)).then(|| KeyValue::new(key, value)));
        Self { value: Value::Table(fields), place: self.place.clone() }
    }

    /// `text`, in this value's place.
    pub fn with_text(&self, text: &str) -> Self {
        Self { value: Value::Text(text.into()), place: self.place.clone() }
    }

    pub fn problem(&self, message: impl Into<String>) -> Problem {
        self.place.mark(Problem::new(message))
    }

    /// The fault of not being `wanted`.
    pub fn not(&self, wanted: &str) -> Problem {
        self.problem(match &self.value {
            Value::Text(text) => {
                format!("expected {wanted}, not \"{}\"", &text[..text.floor_char_boundary(60)])
            }
            Value::List(_) => format!("expected {wanted}, not a list"),
            Value::Table(_) => format!("expected {wanted}, not a table"),
        })
    }

    pub fn text(&self) -> Option<&str> {
        match &self.value {
            Value::Text(text) => Some(text.trim()),
            _ => None,
        }
    }

    pub fn is_table(&self) -> bool {
        matches!(self.value, Value::Table(_))
    }

    /// Whether this says that there is nothing.
    pub fn is_none(&self) -> bool {
        let dash = |text| ["", "-", "–", "—"].contains(&text);
        self.text().is_some_and(|text| dash(text) || same(text, "none"))
    }

    /// The fields of a table; none of anything else.
    pub fn fields(&self) -> &[KeyValue] {
        match &self.value {
            Value::Table(fields) => fields,
            _ => &[],
        }
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        let form = key_form(key);
        self.fields().iter().find(|field| field.form == form).map(|field| &field.node)
    }

    pub fn has(&self, key: &str) -> bool {
        self.get(key).is_some()
    }

    /// The items of a list. Anything else is a list of one.
    pub fn items(&self) -> &[Self] {
        match &self.value {
            Value::List(items) => items,
            _ => std::slice::from_ref(self),
        }
    }

    /// The items of a list, or the parts of a text between `separators`.
    pub fn parts(&self, separators: &[char]) -> Vec<Self> {
        let part = |text: &str| self.with_text(text);
        match self.text() {
            Some(_) if self.is_none() => Vec::new(),
            Some(text) => text.split(separators).map(part).filter(|it| !it.is_none()).collect(),
            None => self.items().to_vec(),
        }
    }

    /// Whether this item of a list is the talent, quality or weapon called `name`.
    pub fn is_named(&self, name: &str) -> bool {
        let own = self.get("name").or(self.get("from")).unwrap_or(self).text();
        own.is_some_and(|own| same(own, name) || same_ranked(&Ranked::parse(own).name, name))
    }

    /// What `step` leads to: a table's value by key, or a list's item by name.
    pub fn child(&self, step: &str) -> Option<&Self> {
        self.get(step).or_else(|| match &self.value {
            Value::List(items) => items.iter().find(|item| item.is_named(step)),
            _ => None,
        })
    }

    /// The last value on the way along `steps` that was written.
    pub fn deepest(&self, steps: &[String]) -> &Self {
        let next = steps.split_first().and_then(|(step, rest)| Some((self.child(step)?, rest)));
        next.map_or(self, |(child, rest)| child.deepest(rest))
    }
}

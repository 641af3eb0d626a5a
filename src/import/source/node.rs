//! Forgiving access to parsed data, where anything may be absent or of another type.

use std::cell::RefCell;
use std::collections::HashMap;

use serde_json::Value;

use crate::import::figure::Stated;
use crate::import::prose;
use crate::text::Word;

/// The fields of an object that are searched for another spelling. Real ones have far fewer.
const SEARCHED: usize = 200;

/// What a reader has made of a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Treatment {
    Read,
    /// Nothing that it holds can change a fight.
    Harmless,
    /// A note names it as left out, with all that it holds.
    Reported,
}

/// The marks on one record's values, by their addresses.
#[derive(Debug, Default)]
pub struct Marks(RefCell<HashMap<*const Value, Treatment>>);

impl Marks {
    pub fn of(&self, value: &Value) -> Option<Treatment> {
        self.0.borrow().get(&std::ptr::from_ref(value)).copied()
    }
}

/// A value, or the absence of one. It is marked as read once sense has been made of it.
#[derive(Clone, Copy, Debug, Default)]
pub struct SourceNode<'a>(Option<&'a Value>, Option<&'a Marks>);

impl<'a> SourceNode<'a> {
    pub fn new(value: &'a Value) -> Self {
        Self(Some(value), None)
    }

    /// The same value, which leaves its marks in `marks`.
    pub fn marking(self, marks: &'a Marks) -> Self {
        Self(self.0, Some(marks))
    }

    fn child(self, value: Option<&'a Value>) -> Self {
        Self(value, self.1)
    }

    fn mark(self, mark: Treatment) {
        if let Self(Some(value), Some(marks)) = self {
            let mut marks = marks.0.borrow_mut();
            let held = marks.entry(value).or_insert(mark);
            *held = mark.max(*held);
        }
    }

    fn read_if(self, understood: bool) -> bool {
        if understood {
            self.mark(Treatment::Read);
        }
        understood
    }

    /// Says that this, and all that it holds, cannot change a fight where it stands.
    pub fn harmless(self) {
        self.mark(Treatment::Harmless);
    }

    /// Says that a note names this as left out, with all that it holds.
    pub fn reported(self) {
        self.mark(Treatment::Reported);
    }

    pub fn value(self) -> Option<&'a Value> {
        self.0
    }

    pub fn to_value(self) -> Value {
        self.0.cloned().unwrap_or_default()
    }

    /// A field, whatever the letter case and punctuation of its name.
    pub fn get(self, key: &str) -> Self {
        let Some(Value::Object(fields)) = self.0 else { return Self::default() };
        let loosely = || {
            fields.iter().take(SEARCHED).find(|(name, _)| alike(name, key)).map(|(_, value)| value)
        };
        self.child(fields.get(key).or_else(loosely))
    }

    /// A field of a field: "stats.soak.value".
    pub fn at(self, path: &str) -> Self {
        path.split('.').fold(self, Self::get)
    }

    /// The first of several paths that leads to a value.
    pub fn any(self, paths: &[&str]) -> Self {
        let found = paths.iter().map(|path| self.at(path));
        found
            .reduce(|best, next| if best.exists() || next.0.is_none() { best } else { next })
            .unwrap_or_default()
    }

    pub fn exists(self) -> bool {
        self.0.is_some_and(|value| !value.is_null())
    }

    pub fn has(self, path: &str) -> bool {
        self.at(path).exists()
    }

    pub fn is_object(self) -> bool {
        self.0.is_some_and(Value::is_object)
    }

    pub fn is_list(self) -> bool {
        self.0.is_some_and(Value::is_array)
    }

    /// The members of a list, without nulls and empty text. A lone value is a list of one.
    pub fn items(self) -> impl Iterator<Item = SourceNode<'a>> {
        let values = match self.0 {
            Some(Value::Array(values)) => &values[..],
            lone => lone.map(std::slice::from_ref).unwrap_or_default(),
        };
        values
            .iter()
            .filter(|value| !value.is_null() && *value != "")
            .map(move |value| self.child(Some(value)))
    }

    /// A list that XML wraps in an element for each `member`, and JSON may not.
    pub fn list(self, key: &str, member: &str) -> impl Iterator<Item = SourceNode<'a>> + use<'a> {
        let list = self.get(key);
        if list.get(member).0.is_some() { list.get(member).items() } else { list.items() }
    }

    /// A member of a list by its place.
    pub fn nth(self, index: usize) -> Self {
        self.child(self.0.and_then(|value| value.get(index)))
    }

    pub fn fields(self) -> impl Iterator<Item = (&'a str, SourceNode<'a>)> {
        let fields = self.0.and_then(Value::as_object).into_iter().flatten();
        fields.map(move |(name, value)| (name.as_str(), self.child(Some(value))))
    }

    /// The members of a list, or of an object that numbers them.
    pub fn members(self) -> Vec<SourceNode<'a>> {
        if self.is_object() {
            self.fields().map(|(_, node)| node).collect()
        } else {
            self.items().collect()
        }
    }

    /// Text on one line, or a number as text; empty for anything else.
    pub fn text(self) -> String {
        self.read_if(matches!(self.0, Some(Value::String(_) | Value::Number(_))));
        match self.0 {
            Some(Value::String(text)) => prose::tidy(text),
            Some(Value::Number(number)) => number.to_string(),
            _ => String::new(),
        }
    }

    pub fn text_or(self, otherwise: &str) -> String {
        Some(self.text()).filter(|text| !text.is_empty()).unwrap_or_else(|| otherwise.into())
    }

    /// The text, or for an object its `name`.
    pub fn name(self) -> String {
        if self.is_object() { self.get("name").text() } else { self.text() }
    }

    pub fn is(self, word: &str) -> bool {
        self.read_if(self.0.and_then(Value::as_str).is_some_and(|text| alike(text, word)))
    }

    /// One of the game's words.
    pub fn word<W: Word>(self) -> Option<W> {
        W::parse(&Self(self.0, None).text()).filter(|_| self.read_if(true))
    }

    pub fn figure(self) -> Stated {
        let figure = match self.0 {
            None => Stated::Missing,
            Some(Value::Null) => Stated::Dash,
            Some(Value::String(text)) => Stated::parse(text),
            Some(other) => Stated::parse(&other.to_string()),
        };
        self.read_if(!matches!(figure, Stated::Unreadable(_)));
        figure
    }

    pub fn number(self) -> Option<i32> {
        self.figure().value()
    }

    pub fn flag(self) -> Option<bool> {
        match self.0? {
            Value::Bool(flag) => self.read_if(true).then_some(*flag),
            _ if self.is("true") || self.is("yes") => Some(true),
            _ if self.is("false") || self.is("no") => Some(false),
            _ => self.number().map(|number| number != 0),
        }
    }

    /// The fire arcs among the fields that are true, with spaces between.
    pub fn arcs(self) -> String {
        const ARCS: [&str; 6] = ["fore", "aft", "port", "starboard", "dorsal", "ventral"];
        let names = ARCS.into_iter().filter(|arc| self.get(arc).is_true());
        names.collect::<Vec<_>>().join(" ")
    }

    pub fn is_true(self) -> bool {
        self.flag() == Some(true)
    }
}

/// Like [`crate::text::same`] for the ASCII names of fields, without allocating.
fn alike(a: &str, b: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = u8> {
        name.bytes().filter(u8::is_ascii_alphanumeric).map(|byte| byte.to_ascii_lowercase())
    }
    letters(a).eq(letters(b))
}

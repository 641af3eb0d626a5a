//! Serde over a [`Node`], so that a derived type reads as forgivingly as the rest of a scenario
//! and its faults keep their places.

use serde::de::value::{MapAccessDeserializer, SeqDeserializer};
use serde::de::{self, DeserializeSeed, Deserializer, IntoDeserializer, Visitor};

use super::keys::forms::Flag;
use super::keys::{Form, Reader};
use super::node::{KeyValue, Node, Value, is_key};
use crate::diagnostic::Problem;
use crate::text::nearest;

#[derive(Debug)]
pub struct SerdeFault(pub Problem);

impl std::fmt::Display for SerdeFault {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0.message)
    }
}

impl std::error::Error for SerdeFault {}

impl de::Error for SerdeFault {
    fn custom<T: std::fmt::Display>(message: T) -> Self {
        Self(Problem::new(message.to_string()))
    }

    fn unknown_variant(typed: &str, known: &'static [&'static str]) -> Self {
        Self(Problem::new(format!("\"{typed}\" is not known here")).help(advice(typed, known)))
    }

    fn missing_field(key: &'static str) -> Self {
        Self(Problem::new(format!("this table is missing `{key}`")))
    }
}

fn advice(typed: &str, known: &[&str]) -> String {
    match nearest(typed, known.iter().copied()) {
        Some(near) => format!("did you mean `{near}`?"),
        None => format!("use one of: {}", known.join(", ")),
    }
}

#[derive(Clone, Copy)]
pub struct Placed<'a>(pub &'a Node);

impl<'a> Placed<'a> {
    fn here<T>(self, result: Result<T, SerdeFault>) -> Result<T, SerdeFault> {
        result.map_err(|fault| SerdeFault(self.0.place.mark(fault.0)))
    }

    /// The table's fields, with each key spelt as in `known` if it is there.
    fn fields(self, known: &'a [&'a str]) -> impl de::MapAccess<'a, Error = SerdeFault> {
        Fields { rest: self.0.fields(), known }
    }
}

/// A table's fields. A type that finds fault with a value after reading it still gets its place.
struct Fields<'a> {
    rest: &'a [KeyValue],
    known: &'a [&'a str],
}

impl<'a> de::MapAccess<'a> for Fields<'a> {
    type Error = SerdeFault;

    fn next_key_seed<K: DeserializeSeed<'a>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, SerdeFault> {
        let Some(field) = self.rest.first() else { return Ok(None) };
        let key = seed.deserialize(spelt(&field.key, self.known).into_deserializer());
        Placed(&field.key_node()).here(key).map(Some)
    }

    fn next_value_seed<V: DeserializeSeed<'a>>(&mut self, seed: V) -> Result<V::Value, SerdeFault> {
        let field = self.rest.split_off_first().ok_or_else(|| de::Error::custom("no value"));
        field.and_then(|field| Placed(&field.node).here(seed.deserialize(Placed(&field.node))))
    }
}

fn spelt<'a>(typed: &'a str, known: &[&'a str]) -> &'a str {
    known.iter().copied().find(|name| is_key(typed, name)).unwrap_or(typed)
}

impl<'a> IntoDeserializer<'a, SerdeFault> for Placed<'a> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl<'a> Deserializer<'a> for Placed<'a> {
    type Error = SerdeFault;

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, SerdeFault> {
        self.here(match &self.0.value {
            Value::Table(_) => visitor.visit_map(self.fields(&[])),
            Value::List(_) => self.deserialize_seq(visitor),
            Value::Text(text) => match (text.trim().parse(), text.parse(), text.parse::<f64>()) {
                (Ok(number), ..) => visitor.visit_i64(number),
                (_, Ok(boolean), _) => visitor.visit_bool(boolean),
                (.., Ok(number)) if number.is_finite() => visitor.visit_f64(number),
                _ => visitor.visit_str(text),
            },
        })
    }

    fn deserialize_bool<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, SerdeFault> {
        visitor.visit_bool(Flag.read(self.0, None, &mut Reader::default()).map_err(SerdeFault)?)
    }

    fn deserialize_str<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, SerdeFault> {
        self.here(visitor.visit_str(self.0.text().ok_or_else(|| SerdeFault(self.0.not("text")))?))
    }

    fn deserialize_string<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, SerdeFault> {
        self.deserialize_str(visitor)
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, SerdeFault> {
        self.here(visitor.visit_some(self))
    }

    fn deserialize_newtype_struct<V: Visitor<'a>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, SerdeFault> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, SerdeFault> {
        self.here(SeqDeserializer::new(self.0.items().iter().map(Placed)).deserialize_any(visitor))
    }

    fn deserialize_struct<V: Visitor<'a>>(
        self,
        _: &'static str,
        keys: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, SerdeFault> {
        if !self.0.is_table() {
            return Err(SerdeFault(self.0.not("a table")));
        }
        match self.0.fields().iter().find(|it| !keys.contains(&spelt(&it.key, keys))) {
            None => self.here(visitor.visit_map(self.fields(keys))),
            Some(field) => {
                let problem =
                    field.key_node().problem(format!("there is no key `{}` here", field.key));
                Err(SerdeFault(problem.help(advice(&field.key, keys))))
            }
        }
    }

    fn deserialize_enum<V: Visitor<'a>>(
        self,
        _: &'static str,
        words: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, SerdeFault> {
        self.here(match self.0.text() {
            Some(typed) => visitor.visit_enum(spelt(typed, words).into_deserializer()),
            None if self.0.fields().len() == 1 => {
                visitor.visit_enum(MapAccessDeserializer::new(self.fields(words)))
            }
            None => Err(SerdeFault(self.0.not("a word, or a table with one key"))),
        })
    }

    serde::forward_to_deserialize_any! {
        <W: Visitor<'a>>
        i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char bytes byte_buf unit unit_struct tuple
        tuple_struct map identifier ignored_any
    }
}

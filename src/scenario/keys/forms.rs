//! The kinds of value that many keys share.

use std::marker::PhantomData;

use serde_json::{Value as Json, json};

use super::{Form, Keyed, Read, Reader, Writing, object};
use crate::rules::switches::YesNo;
use crate::rules::{RangeBand, Scale};
use crate::scenario::node::{Node, Value};
use crate::text::{Word, same};

/// The longest name, in characters.
pub const NAME_LENGTH: usize = 200;
/// The most items in a list that has no limit of its own.
pub const LIST_LENGTH: usize = 1000;

/// A whole number between two limits, both allowed.
pub struct Whole<T>(pub T, pub T);

impl<T: Copy + Into<i64> + TryFrom<i64>> Form for Whole<T> {
    type Value = T;

    fn read(&self, node: &Node, _: Option<&T>, _: &mut Reader) -> Read<T> {
        let (low, high) = (self.0.into(), self.1.into());
        let digits = node.text().map(|text| text.strip_suffix(".0").unwrap_or(text));
        let number = digits.and_then(|digits| digits.replace(['−', '–'], "-").parse().ok());
        number
            .filter(|number| (low..=high).contains(number))
            .and_then(|number: i64| number.try_into().ok())
            .ok_or_else(|| node.not(&format!("a whole number from {low} to {high}")))
    }

    fn write(&self, value: &T, _: Writing) -> Json {
        Json::from((*value).into())
    }

    fn schema(&self) -> Json {
        json!({ "type": "integer", "minimum": self.0.into(), "maximum": self.1.into() })
    }
}

/// A percentage, typed as "50%", 0.5 or 50.
pub struct Share;

impl Form for Share {
    type Value = u8;

    fn read(&self, node: &Node, _: Option<&u8>, _: &mut Reader) -> Read<u8> {
        let percent = node.text().and_then(|text| match text.strip_suffix('%') {
            Some(percent) => percent.trim().parse::<f64>().ok(),
            None => match text.parse::<f64>().ok()? {
                fraction if fraction <= 1.0 => Some(fraction * 100.0),
                percent => (percent.fract() == 0.0).then_some(percent),
            },
        });
        let percent = percent.filter(|percent| (0.0..=100.0).contains(percent));
        let wanted = "a share from \"0%\" to \"100%\", such as \"50%\" or 0.5";
        percent.map(|percent| percent.round() as u8).ok_or_else(|| node.not(wanted))
    }

    fn write(&self, value: &u8, _: Writing) -> Json {
        format!("{value}%").into()
    }

    fn schema(&self) -> Json {
        json!({ "type": ["number", "string"], "minimum": 0, "maximum": 100, "pattern": "%$" })
    }
}

pub struct Flag;

impl Form for Flag {
    type Value = bool;

    fn read(&self, node: &Node, _: Option<&bool>, _: &mut Reader) -> Read<bool> {
        match node.text() {
            Some("1") => Some(true),
            Some("0") => Some(false),
            text => text.and_then(YesNo::parse).map(|answer| answer == YesNo::Yes),
        }
        .ok_or_else(|| node.not("true or false"))
    }

    fn write(&self, value: &bool, _: Writing) -> Json {
        (*value).into()
    }

    fn schema(&self) -> Json {
        json!({ "type": "boolean" })
    }
}

pub enum Text {
    Name,
    Prose,
}

impl Form for Text {
    type Value = String;

    fn read(&self, node: &Node, _: Option<&String>, _: &mut Reader) -> Read<String> {
        match (self, node.text()) {
            (Self::Name, Some(name)) if name.chars().count() > NAME_LENGTH => {
                Err(node.not(&format!("a name of {NAME_LENGTH} characters at most")))
            }
            (Self::Name, None | Some("")) => Err(node.not("a name")),
            (_, text) => text.map(str::to_owned).ok_or_else(|| node.not("text")),
        }
    }

    fn write(&self, value: &String, _: Writing) -> Json {
        value.as_str().into()
    }

    fn schema(&self) -> Json {
        json!({ "type": "string" })
    }
}

/// One word of a closed set.
pub struct OneOf<W>(PhantomData<W>);

pub fn choice<W: Word>() -> OneOf<W> {
    OneOf(PhantomData)
}

impl<W: Word> Form for OneOf<W> {
    type Value = W;

    fn read(&self, node: &Node, _: Option<&W>, _: &mut Reader) -> Read<W> {
        let typed = node.text().ok_or_else(|| node.not("a word").help(W::advice("")))?;
        W::parse(typed).ok_or_else(|| node.not("one of its words").help(W::advice(typed)))
    }

    fn write(&self, value: &W, _: Writing) -> Json {
        value.name().into()
    }

    fn schema(&self) -> Json {
        json!({ "enum": W::ALL.iter().map(|word| word.name()).collect::<Vec<_>>() })
    }
}

/// A range band, at the scale being read.
pub struct Band;

impl Form for Band {
    type Value = RangeBand;

    fn read(&self, node: &Node, _: Option<&RangeBand>, cx: &mut Reader) -> Read<RangeBand> {
        let bands = RangeBand::ALL.iter().map(|band| band.word(cx.scale));
        let typed = node.text().unwrap_or_default();
        let wrong = || node.not(&format!("a range band at {} scale", cx.scale));
        let Some(band) = RangeBand::parse(typed) else {
            return Err(wrong().help(match crate::text::nearest(typed, bands.clone()) {
                Some(near) => format!("did you mean \"{near}\"?"),
                None => format!("use one of: {}", bands.collect::<Vec<_>>().join(", ")),
            }));
        };
        match cx.scale {
            _ if same(typed, band.word(cx.scale)) => Ok(band),
            Scale::Personal => Err(wrong().help(
                "did you mean \"engaged\" or \"short\"? \"close\" is for vehicles' weapons and \
                 for scale = \"planetary\"",
            )),
            Scale::Planetary => Err(wrong().help("did you mean \"close\"?")),
        }
    }

    fn write(&self, value: &RangeBand, style: Writing) -> Json {
        value.word(style.scale).into()
    }

    fn schema(&self) -> Json {
        let mut schema = choice::<RangeBand>().schema();
        schema["enum"].as_array_mut().into_iter().for_each(|all| all.insert(1, "close".into()));
        schema
    }
}

/// A value that may be absent, which is typed as "none".
pub struct Maybe<F>(pub F);

impl<F: Form> Form for Maybe<F> {
    type Value = Option<F::Value>;

    fn read(&self, node: &Node, old: Option<&Self::Value>, cx: &mut Reader) -> Read<Self::Value> {
        (!node.is_none()).then(|| self.0.read(node, old.and_then(Option::as_ref), cx)).transpose()
    }

    fn write(&self, value: &Self::Value, style: Writing) -> Json {
        value.as_ref().map_or(Json::Null, |value| self.0.write(value, style))
    }

    fn schema(&self) -> Json {
        json!({ "anyOf": [self.0.schema(), { "const": "none" }] })
    }
}

/// A list, which may also be typed as one text with these separators.
pub struct List<F>(pub F, pub &'static [char]);

/// The items of a list that may hold `most`.
pub fn at_most(most: usize, node: &Node, separators: &[char]) -> Read<Vec<Node>> {
    let items = node.parts(separators);
    match items.len().max(node.fields().len()) {
        length if length > most => {
            Err(node.problem(format!("{length} are given; the limit is {most}")))
        }
        _ => Ok(items),
    }
}

impl<F: Form> Form for List<F> {
    type Value = Vec<F::Value>;

    fn read(&self, node: &Node, _: Option<&Self::Value>, cx: &mut Reader) -> Read<Self::Value> {
        at_most(LIST_LENGTH, node, self.1)?.iter().map(|it| self.0.read(it, None, cx)).collect()
    }

    fn write(&self, value: &Self::Value, style: Writing) -> Json {
        value.iter().map(|item| self.0.write(item, style)).collect()
    }

    fn schema(&self) -> Json {
        json!({ "anyOf": [{ "type": "array", "items": self.0.schema() }, self.0.schema()] })
    }
}

/// A table with keys of its own.
pub struct TableForm<T> {
    /// Whether it must have its required keys, since nothing else can give them.
    stands_alone: bool,
    keys: PhantomData<T>,
}

pub fn table<T: Keyed>() -> TableForm<T> {
    TableForm { stands_alone: false, keys: PhantomData }
}

/// A list of tables.
pub fn tables<T: Keyed>() -> List<TableForm<T>> {
    List(TableForm { stands_alone: true, keys: PhantomData }, &[])
}

impl<T: Keyed> Form for TableForm<T> {
    type Value = T;

    fn read(&self, node: &Node, old: Option<&T>, cx: &mut Reader) -> Read<T> {
        let Value::Table(_) = node.value else {
            return Err(node
                .not("a table")
                .help(format!("its keys are: {}", T::names().join(", "))));
        };
        if self.stands_alone {
            cx.require::<T>(node, T::WHAT, None);
        }
        let mut value = old.cloned().unwrap_or_else(T::blank);
        value.take_all(node, &[], cx);
        Ok(value)
    }

    fn write(&self, value: &T, style: Writing) -> Json {
        value.table(style).into()
    }

    fn schema(&self) -> Json {
        object(T::properties())
    }
}

/// A table with a value for each of `names`, or one value that stands for them all.
pub struct Each<F, const N: usize>(pub F, pub [&'static str; N]);

impl<F: Form<Value: Clone + Default>, const N: usize> Form for Each<F, N> {
    type Value = [F::Value; N];

    fn read(&self, node: &Node, old: Option<&Self::Value>, cx: &mut Reader) -> Read<Self::Value> {
        let mut values =
            old.cloned().unwrap_or_else(|| std::array::from_fn(|_| Default::default()));
        cx.only(node, "this table", &self.1);
        for (name, value) in self.1.iter().zip(&mut values) {
            if let Some(given) = if node.is_table() { node.get(name) } else { Some(node) } {
                *value = self.0.read(given, Some(value), cx)?;
            }
        }
        Ok(values)
    }

    fn write(&self, values: &Self::Value, style: Writing) -> Json {
        let blank = self.0.write(&Default::default(), style);
        let written = self.1.iter().zip(values).map(|(&name, it)| (name, self.0.write(it, style)));
        written.filter(|(_, it)| style.detail > super::Fullness::Minimal || *it != blank).collect()
    }

    fn schema(&self) -> Json {
        let each = object(self.1.iter().map(|&name| (name.into(), self.0.schema())).collect());
        match self.0.schema() {
            table if table["type"] == "object" => each,
            one => json!({ "anyOf": [one, each] }),
        }
    }
}

//! Names with ranks: talents and weapon qualities.

use super::forms::{Flag, Text, Whole, at_most};
use super::{Form, Read, Reader, Writing};
use crate::model::{Ranked, limits};
use crate::rules::Quality;
use crate::rules::talent::{self, Standing};
use crate::scenario::node::{KeyValue, Node, same_ranked};
use crate::text::{Word, nearest};
use serde_json::{Value as Json, json};

/// A rank given by name in a table, where true is a plain yes and 0 or false takes it away.
pub fn rank(node: &Node, most: u8, cx: &mut Reader) -> Read<Option<u8>> {
    Whole(0, most).read(node, None, cx).map(Some).or_else(|problem| {
        match Flag.read(node, None, cx) {
            Ok(true) => Ok(None),
            Ok(false) => Ok(Some(0)),
            Err(_) => Err(problem),
        }
    })
}

/// The items of a list of names with ranks, which may be typed as one text.
pub fn ranked_items(most: usize, node: &Node) -> Read<Vec<Node>> {
    let items = at_most(most, node, &[',', ';'])?;
    let Some(text) = node.text() else { return Ok(items) };
    let entries = Ranked::entries(text).into_iter().map(|entry| node.with_text(entry));
    Ok(entries.filter(|entry| !entry.is_none()).collect())
}

/// Names with ranks: a list such as `["Dodge 1"]`, or a table of changes such as `{ Dodge = 2 }`.
pub enum Ranks {
    Talents,
    Qualities,
}

impl Ranks {
    fn most(&self) -> u8 {
        match self {
            Self::Talents => limits::TALENT_RANK,
            Self::Qualities => limits::QUALITY_RATING,
        }
    }

    fn known(&self) -> Vec<&'static str> {
        match self {
            Self::Talents => talent::names(),
            Self::Qualities => Quality::ALL.iter().map(|quality| quality.name()).collect(),
        }
    }

    /// The names in one item of a list, which may hold several.
    fn listed(&self, item: &Node, cx: &mut Reader) -> Read<Vec<Ranked>> {
        let text = item.text().ok_or_else(|| item.not("a name"))?;
        let (plain, mut listed) = (Ranked::plain(text), Ranked::list(text));
        let lacks_rating = |it: &Ranked| {
            it.rank.is_none() && Quality::parse(&it.name).is_some_and(Quality::is_rated)
        };
        let stays_whole = match self {
            Self::Talents => cx.is_defined(&plain.name),
            // It is then named as not played, and the file still opens.
            Self::Qualities => listed.iter().any(lacks_rating),
        };
        if stays_whole {
            listed = vec![plain];
        }
        listed.into_iter().map(|it| self.checked(it, item, cx)).collect()
    }

    fn checked(&self, mut listed: Ranked, item: &Node, cx: &mut Reader) -> Read<Ranked> {
        // Its length is measured without the rank, which a change can add.
        Text::Name.read(&item.with_text(&listed.name), None, cx)?;
        if listed.ranks() > self.most() {
            return Err(item.not(&format!("a rank of {} at most", self.most())));
        }
        if let (Self::Qualities, Some(_), Some(quality)) =
            (self, listed.rank, Quality::shortened(&listed.name))
        {
            listed.name = quality.name().into();
        }
        Ok(listed)
    }

    /// Refuses a name in a path that means nothing: it is a slip, and would change no fight.
    fn vet(&self, name: &str, field: &KeyValue, held: &[Ranked], cx: &Reader) -> Read<()> {
        let Some(own) = &cx.setting else { return Ok(()) };
        let (unknown, what) = match self {
            Self::Talents => (talent::standing(name, own) == Standing::Unmodelled, "talent"),
            Self::Qualities => (Quality::is_unmodelled(name), "quality"),
        };
        if !unknown || held.iter().any(|it| same_ranked(&it.name, name)) {
            return Ok(());
        }
        let mut problem = field.node.problem(format!("no {what} called \"{name}\" is played"));
        let names = held.iter().map(|it| it.name.as_str()).chain(self.known());
        problem.help = nearest(name, names).map(|near| format!("did you mean \"{near}\"?"));
        Err(problem)
    }

    fn change(&self, field: &KeyValue, held: &mut Vec<Ranked>, cx: &mut Reader) -> Read<()> {
        let key = field.key_node();
        let Ranked { name, rank: None } = Ranked::plain(&field.key) else {
            return Err(key.not("a name without its rank"));
        };
        let given = match rank(&field.node, self.most(), cx)? {
            None if !cx.is_defined(&name) => Ranked::parse(&name),
            rank => Ranked { name, rank },
        };
        let Ranked { name, rank } = self.checked(given, &key, cx)?;
        self.vet(&name, field, held, cx)?;
        let place = held.iter().position(|it| same_ranked(&it.name, &name));
        let spelt = place.map_or(name, |place| held[place].name.clone());
        held.retain(|it| !same_ranked(&it.name, &spelt));
        if rank != Some(0) {
            held.insert(place.unwrap_or(held.len()), Ranked { name: spelt, rank });
        }
        Ok(())
    }
}

impl Form for Ranks {
    type Value = Vec<Ranked>;

    fn read(&self, node: &Node, old: Option<&Self::Value>, cx: &mut Reader) -> Read<Self::Value> {
        let items = ranked_items(limits::TALENTS, node)?;
        if !node.is_table() {
            let listed: Read<Vec<_>> = items.iter().map(|item| self.listed(item, cx)).collect();
            return Ok(listed?.concat());
        }
        let mut held = old.cloned().unwrap_or_default();
        node.fields().iter().try_for_each(|field| self.change(field, &mut held, cx))?;
        Ok(held)
    }

    fn write(&self, value: &Self::Value, _: Writing) -> Json {
        value.iter().map(Ranked::to_string).collect()
    }

    fn schema(&self) -> Json {
        let rank = json!({ "anyOf": [Whole(0, self.most()).schema(), Flag.schema()] });
        json!({ "anyOf": [
            { "type": "array", "items": { "type": "string", "examples": self.known() } },
            { "type": "object", "additionalProperties": rank },
        ] })
    }
}

//! What encounters share: a party's sheets, and the user's own talents.
//!
//! Each encounter's text is whole, with a copy of what it uses. These bring that copy up to date.

use serde::Deserialize;
use serde_json::{Value as Json, json};
use toml_edit::{DocumentMut, Item, Value};

use super::FILE;
use crate::diagnostic::{Error, Problem};
use crate::model::{Encounter, Entry, Scenario};
use crate::rules::talent::Definition;
use crate::scenario::edit::Revision;
use crate::scenario::{NoFiles, read_talents};
use crate::text::same;

const TALENTS: &str = "Your talents";

/// A party, and the names that its members last had in an encounter.
#[derive(Deserialize)]
pub struct PartyUpdate {
    source: String,
    /// For each member, if it was there.
    known: Vec<Option<String>>,
    gone: Vec<String>,
}

/// `source` with the sheets of `party`, and with those of `talents` that anyone has, but for any
/// that it has its `own` of.
pub fn refresh(
    source: &str,
    party: Option<PartyUpdate>,
    talents: &str,
    own: &[String],
) -> Result<String, Error> {
    let mut revision = Revision::of(FILE, source)?;
    if revision.is_misread() {
        return Err(Problem::new("this encounter's text has a fault").into());
    }
    let before = revision.scenario().clone();
    let is_shared = |talent: &Definition| !own.iter().any(|name| same(name, &talent.name));
    if let Some(PartyUpdate { source, known, gone }) = party {
        let (mut party, _) = Scenario::load_leniently(FILE, source.as_bytes(), &NoFiles)?;
        party.talents.retain(is_shared);
        revision.follow_party(&party, &known, &gone)?;
    }
    let mut talents = read_talents(TALENTS, talents)?;
    talents.retain(is_shared);
    revision.define(&talents);
    if *revision.scenario() == before { Ok(source.into()) } else { revision.finish() }
}

/// The sheets of those `members` of the party in `source`, as a party's text. None if it has a fault.
pub fn party_of(source: &str, members: &[usize]) -> Option<String> {
    let revision = Revision::of(FILE, source).ok().filter(|it| !it.is_misread())?;
    let all = revision.scenario();
    let sheet = |&at: &usize| all.party.get(at).map(Entry::travelling);
    let party: Vec<Entry> = members.iter().map(sheet).collect::<Option<_>>()?;
    let talents = Scenario::talents_of(party.iter(), &all.talents);
    Some(Scenario { party, talents, ..blank("Party") }.to_toml())
}

fn blank(name: &str) -> Scenario {
    Scenario { name: name.into(), encounters: vec![Encounter::default()], ..Scenario::default() }
}

/// The names in the user's own talents.
pub fn talent_names(source: &str) -> Result<Json, Error> {
    let mut names: Vec<String> =
        read_talents(TALENTS, source)?.into_iter().map(|it| it.name).collect();
    names.dedup();
    Ok(json!(names))
}

/// The user's own talents without the tables of that `name`. The others keep their comments.
pub fn remove_talent(source: &str, name: &str) -> Result<String, Error> {
    let talents = read_talents(TALENTS, source)?;
    let mut document: DocumentMut = source.parse().unwrap_or_default();
    let mut stays = talents.iter().map(|it| !same(&it.name, name));
    match document.get_mut("talents") {
        Some(Item::ArrayOfTables(tables)) => tables.retain(|_| stays.next() == Some(true)),
        Some(Item::Value(Value::Array(tables))) => tables.retain(|_| stays.next() == Some(true)),
        _ => return Ok(source.into()),
    }
    let text = document.to_string();
    read_talents(TALENTS, &text).map(|_| text)
}

/// The user's own talents with `more`. Where one is defined both ways, `more` wins if it `replaces`.
pub fn merge_talents(source: &str, more: &str, replaces: bool) -> Result<Json, Error> {
    let (old, new) = (read_talents(TALENTS, source)?, read_talents(TALENTS, more)?);
    fn named<'a>(all: &'a [Definition], name: &'a str) -> impl Iterator<Item = &'a Definition> {
        all.iter().filter(move |it| same(&it.name, name))
    }
    let is_in = |all: &[Definition], it: &Definition| named(all, &it.name).next().is_some();
    let differs =
        |it: &&Definition| is_in(&old, it) && !named(&old, &it.name).eq(named(&new, &it.name));
    let mut clashes: Vec<&str> = new.iter().filter(differs).map(|it| it.name.as_str()).collect();
    clashes.dedup();
    let gives_way = |it: &Definition| replaces && clashes.contains(&it.name.as_str());
    let kept = old.iter().filter(|it| !named(&new, &it.name).any(gives_way));
    let added = new.iter().filter(|it| !is_in(&old, it) || gives_way(it));
    let talents: Vec<Definition> = kept.chain(added).cloned().collect();
    // Their own words and comments, where those say the same.
    let texts = [source.into(), format!("{source}\n{more}").trim_start().to_owned()];
    let says_it = |text: &String| read_talents(TALENTS, text).is_ok_and(|read| read == talents);
    let text = texts.into_iter().find(says_it).unwrap_or_else(|| {
        let whole = Scenario { talents: talents.clone(), ..blank(TALENTS) }.to_toml();
        whole.find("[[talents]]").map_or_else(String::new, |at| whole[at..].into())
    });
    read_talents(TALENTS, &text)?;
    Ok(json!({ "source": text, "clashes": clashes }))
}

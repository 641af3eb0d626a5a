//! Names that mean one rule in Star Wars and another in Genesys.

use super::Definition;
use super::builtin::{PLAYED, key};

/// Follows the name of the Genesys rule, which then means that rule under either ruleset.
const MARK: &str = " (Genesys)";

/// Those whose Genesys rule the vocabulary cannot say.
const UNPLAYED: [&str; 1] = ["Ready for Anything"];

fn played() -> impl Iterator<Item = (&'static str, &'static Definition)> {
    PLAYED.iter().filter_map(|talent| Some((talent.name.strip_suffix(MARK)?, talent)))
}

/// The name of the Genesys rule, if `name` is one that the two games use differently.
pub fn namesake(name: &str) -> Option<String> {
    let wanted = key(name);
    let mut names = played().map(|(name, _)| name).chain(UNPLAYED);
    names.find(|name| key(name) == wanted).map(|name| format!("{name}{MARK}"))
}

/// The Genesys rules under their plain names, but for those that a scenario defines itself.
pub fn definitions(own: &[Definition]) -> impl Iterator<Item = Definition> {
    let played = played().map(|(name, talent)| Definition {
        name: name.into(),
        also: vec![talent.name.clone()],
        ..talent.clone()
    });
    // One that gives nothing keeps the Star Wars rule from being played in its place.
    let unplayed = UNPLAYED.map(|name| Definition { name: name.into(), ..Definition::default() });
    played.chain(unplayed).filter(|talent| !is_defined(&talent.name, own))
}

pub fn is_defined(name: &str, own: &[Definition]) -> bool {
    let wanted = key(name);
    own.iter().flat_map(|it| it.also.iter().chain([&it.name])).any(|it| key(it) == wanted)
}

//! Each format's list of the fields that cannot change a fight.
//!
//! A list has paths with spaces between them, under comments that say why. A path matches wherever
//! a field's own path ends so, or from the top of the record if it opens with `/`, and it covers all
//! that the field holds. A step is a name, `a|b` for either, `*` for any, or `!a|b` for any other.

use std::collections::HashMap;
use std::sync::LazyLock;

pub static OGGDUDE: LazyLock<Harmless> =
    LazyLock::new(|| Harmless::new(&[include_str!("oggdude.txt"), include_str!("items.txt")]));
pub static HYPERDRIVE: LazyLock<Harmless> =
    LazyLock::new(|| Harmless::new(&[include_str!("hyperdrive.txt"), include_str!("items.txt")]));
pub static FOUNDRY: LazyLock<Harmless> =
    LazyLock::new(|| Harmless::new(&[include_str!("foundry.txt")]));
/// sw-adversaries and GenesysRef, whose records have one shape.
pub static SITES: LazyLock<Harmless> =
    LazyLock::new(|| Harmless::new(&[include_str!("sites.txt")]));

#[derive(Default)]
pub struct Harmless {
    paths: Vec<Path>,
    /// The paths that end in each name, in lower case.
    by_name: HashMap<String, Vec<usize>>,
    /// The paths that end in no particular name.
    open: Vec<usize>,
}

struct Path {
    from_top: bool,
    steps: Vec<PathStep>,
}

struct PathStep {
    names: Vec<&'static str>,
    /// It matches what is not named.
    others: bool,
}

impl PathStep {
    fn new(written: &'static str) -> Self {
        let names = written.trim_start_matches(['!', '*']).split_terminator('|');
        Self { names: names.collect(), others: written.starts_with(['!', '*']) }
    }

    fn matches(&self, key: &str) -> bool {
        self.names.iter().any(|name| name.eq_ignore_ascii_case(key)) != self.others
    }
}

impl Harmless {
    fn new(lists: &[&'static str]) -> Self {
        let mut all = Self::default();
        let lines = lists.iter().flat_map(|list| list.lines()).filter(|it| !it.starts_with('#'));
        for (place, written) in lines.flat_map(str::split_whitespace).enumerate() {
            let steps: Vec<_> =
                written.trim_start_matches('/').split('.').map(PathStep::new).collect();
            match steps.last().filter(|last| !last.others) {
                Some(last) => last.names.iter().for_each(|name| {
                    all.by_name.entry(name.to_ascii_lowercase()).or_default().push(place);
                }),
                None => all.open.push(place),
            }
            all.paths.push(Path { from_top: written.starts_with('/'), steps });
        }
        all
    }

    /// Whether the field reached by `keys` is listed.
    pub fn covers(&self, keys: &[&str]) -> bool {
        let named = keys.last().and_then(|key| self.by_name.get(&key.to_ascii_lowercase()));
        named.into_iter().flatten().chain(&self.open).any(|&place| {
            let Path { from_top, steps } = &self.paths[place];
            (if *from_top { steps.len() == keys.len() } else { steps.len() <= keys.len() })
                && steps.iter().rev().zip(keys.iter().rev()).all(|(step, key)| step.matches(key))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_matches_the_end_of_a_fields_path() {
        let list = Harmless::new(&["# price\n/name cost|rarity.value skills.*.max flags.!own"]);
        let covers = |path: &str| list.covers(&path.split('.').collect::<Vec<_>>());
        for path in ["Name", "items.rarity.value", "skills.Cool.max", "flags.other"] {
            assert!(covers(path), "{path}");
        }
        for path in ["price", "items.name", "value", "soak.value", "skills.max", "flags.own"] {
            assert!(!covers(path), "{path}");
        }
    }
}

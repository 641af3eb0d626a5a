//! The Force's talents as data, and how a power's upgrades are named.

use crate::rules::talent::definition::Definition;
use crate::rules::talent::gain::Trait;

/// Comes before the name of a basic power.
pub const POWER: &str = "Force Power: ";

pub const FILES: [&str; 5] = [
    include_str!("powers.toml"),
    include_str!("talents.toml"),
    include_str!("forms.toml"),
    include_str!("signatures.toml"),
    include_str!("adversaries.toml"),
];

/// The trees that are bought as one and hold two powers.
pub const PAIRS: [[&str; 2]; 3] = [["Heal", "Harm"], ["Protect", "Unleash"], ["Ebb", "Flow"]];

/// Words that stand for built-in talents, which 0.1.0 had in their place.
pub const SHORTHANDS: [(Trait, &[&str]); 2] =
    [(Trait::Move, &["Move: Hurl", "Move: Strength"]), (Trait::Unleash, &["Force Power: Unleash"])];

/// Whether `table` is a Force power's, and not a talent's.
pub fn is_power(table: &Definition) -> bool {
    table.includes.iter().chain([&table.name]).any(|name| name.starts_with(POWER))
}

/// For each of `tables` that is of half a tree, a name for the whole: "Heal/Harm: Range".
pub fn whole_trees(tables: &[Definition]) -> Vec<Definition> {
    let mut wholes = Vec::new();
    for pair in PAIRS {
        let whole = pair.join("/");
        for (half, table) in tables.iter().flat_map(|table| pair.map(|half| (half, table))) {
            let name = match table.name.split_once(": ") {
                Some((tree, upgrade)) if tree == half => format!("{whole}: {upgrade}"),
                _ if table.name.strip_prefix(POWER) == Some(half) => format!("{POWER}{whole}"),
                _ => continue,
            };
            wholes.push((name, table.name.clone()));
        }
    }
    wholes.sort();
    wholes.dedup();
    let table = |(name, half)| Definition { name, includes: Some(half), ..Definition::default() };
    wholes.into_iter().map(table).collect()
}

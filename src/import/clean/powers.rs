//! Force powers and their upgrades, in one spelling: "Force Power: Move", "Move: Strength 2".

use std::sync::LazyLock;

use super::spelling;
use crate::import::prose;
use crate::rules::talent;
use crate::text::{fold, same};

pub const FORCE_POWER: &str = "Force Power";

const UPGRADES: [&str; 8] =
    ["Control", "Duration", "Hurl", "Leap", "Magnitude", "Mastery", "Range", "Strength"];

/// The built-in powers' names, folded.
static BUILT_IN: LazyLock<Vec<String>> = LazyLock::new(|| {
    talent::names()
        .into_iter()
        .filter_map(|name| name.strip_prefix(FORCE_POWER))
        .map(fold)
        .collect()
});

pub fn is_upgrade(name: &str) -> bool {
    UPGRADES.iter().any(|upgrade| same(upgrade, name))
}

/// "Force Power: Move" or "Move (Force Power)", and then each upgrade as "Move: Strength".
pub fn names(name: &str, qualifiers: &[&str]) -> Option<Vec<String>> {
    let marked = qualifiers.iter().any(|it| same(it, FORCE_POWER));
    let is_power = |name: &str| BUILT_IN.contains(&fold(name));
    let named = prose::after_word(name, &[FORCE_POWER]);
    let name = named.or((marked || is_power(name.split(':').next()?)).then_some(name))?;
    let parts = name.split(':').map(|part| part.trim_matches([' ', '-']));
    let parts = parts.chain(qualifiers.iter().copied());
    let mut parts = parts.filter(|part| !part.is_empty() && !same(part, FORCE_POWER));
    let power = parts.next()?;
    let upgrades =
        parts.filter(|it| !same(it, "Basic")).map(|upgrade| format!("{power}: {upgrade}"));
    Some([format!("{FORCE_POWER}: {power}")].into_iter().chain(upgrades).collect())
}

/// The upgrades of `power` that its description lists: "basic, Range 2, Strength 1".
pub fn listed_upgrades(power: &str, description: &str) -> Vec<(String, Option<i32>)> {
    let pieces = description.split([',', ';']).map(spelling::split_rank);
    pieces.filter_map(|(name, rank)| Some((upgrade_of(power, &name)?, rank))).collect()
}

/// The whole name of `name`, if it is an upgrade and `power` is a Force power.
pub fn upgrade_of(power: &str, name: &str) -> Option<String> {
    let bare = |name| Some(prose::after_word(name, &[FORCE_POWER])?.trim_start_matches([':', ' ']));
    let upgrade = UPGRADES.iter().find(|upgrade| same(upgrade, bare(name).unwrap_or(name)))?;
    Some(format!("{}: {upgrade}", bare(power)?))
}

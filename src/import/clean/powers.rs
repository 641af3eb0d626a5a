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

/// The built-in upgrades' names, folded and as they are.
static UPGRADE_NAMES: LazyLock<Vec<(String, &str)>> = LazyLock::new(|| {
    let names =
        talent::names().into_iter().filter(|it| it.contains(':') && !it.starts_with(FORCE_POWER));
    names.map(|name| (fold(name), name)).collect()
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
    // The brackets of "Enhance: Piloting (Space)" are a part of its name.
    let whole = format!("{name} {}", qualifiers.join(" "));
    if let Some(known) =
        UPGRADE_NAMES.iter().find(|it| !qualifiers.is_empty() && it.0 == fold(&whole))
    {
        return Some(vec![
            format!("{FORCE_POWER}: {}", known.1.split(':').next()?),
            known.1.into(),
        ]);
    }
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
    let (power, name) = (bare(power)?, bare(name).unwrap_or(name));
    // A talent of that name is meant before an upgrade that only this tree has.
    let is_talent = talent::standing(name, &[]) != talent::Standing::Unmodelled;
    let whole = fold(&format!("{power}: {name}"));
    let own = || UPGRADE_NAMES.iter().find(|it| !is_talent && it.0 == whole).map(|it| it.1);
    let common = UPGRADES.iter().find(|upgrade| same(upgrade, name));
    common.map(|upgrade| format!("{power}: {upgrade}")).or_else(|| own().map(Into::into))
}

//! Force powers and their upgrades, in one spelling: "Force Power: Move", "Move: Strength 2".

use std::sync::LazyLock;

use super::{spelling, upgrades};
use crate::import::prose;
use crate::model::limits;
use crate::rules::talent;
use crate::text::{fold, same};

pub const FORCE_POWER: &str = "Force Power";

const CONTROL: &str = "Control";

/// A piece of more words than this is a part of a sentence.
const LONGEST_UPGRADE: usize = 3;

const UPGRADES: [&str; 8] =
    [CONTROL, "Duration", "Hurl", "Leap", "Magnitude", "Mastery", "Range", "Strength"];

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
    let mut upgrades: Vec<String> = parts.filter(|it| !same(it, "Basic")).map(Into::into).collect();
    if let Some(what) = after_control(&upgrades.join(" ")) {
        upgrades = described(power, what).collect();
    }
    let upgrades = upgrades.iter().map(|upgrade| format!("{power}: {upgrade}"));
    Some([format!("{FORCE_POWER}: {power}")].into_iter().chain(upgrades).collect())
}

/// The words that say which Control upgrade is meant, as in "Control: Hurl" or "Control (Hurl)".
fn after_control(text: &str) -> Option<&str> {
    let what = prose::after_word(text, &[CONTROL])?;
    Some(what.trim_matches([' ', ':', '-', '(', ')', '[', ']'])).filter(|it| !it.is_empty())
}

/// The upgrades of the power called `power` that `words` name. One that is not known keeps its
/// words, and so is reported as not played.
fn described(power: &str, words: &str) -> impl Iterator<Item = String> {
    let each = words.split([',', '/', '&']).flat_map(|it| it.split(" and ")).map(str::trim);
    each.filter(|it| !prose::is_none(it)).filter_map(move |it| {
        let known = upgrades::by_node(power, it, "")?;
        Some(if known == CONTROL { prose::shorten(it) } else { known })
    })
}

/// The upgrades of `power` that its description lists: "basic, Range 2, Control: Hurl". Of a list
/// every item is taken, and of a sentence only what is an upgrade's name.
pub fn listed_upgrades(power: &str, description: &str) -> Vec<(String, Option<i32>)> {
    let Some(bare) = bare(power) else { return Vec::new() };
    let pieces = prose::split_outside(description, &[',', ';']).into_iter();
    let pieces: Vec<_> = pieces.flat_map(pair).map(spelling::split_rank).collect();
    let is_item =
        |name: &str| name.split(' ').count() <= LONGEST_UPGRADE || after_control(name).is_some();
    let names = || pieces.iter().map(|(name, _)| name.as_str());
    let is_list = names().any(|it| after_control(it).is_some() || upgrade_of(power, it).is_some())
        && 2 * names().filter(|it| is_item(it)).count() > pieces.len();
    let mut listed = Vec::new();
    for (name, rank) in &pieces {
        match upgrade_of(power, name) {
            Some(known) => listed.push((known, *rank)),
            None if is_list && is_item(name) => {
                let upgrades = match after_control(name) {
                    Some(what) => described(bare, what).collect(),
                    None => Vec::from_iter(as_upgrade(bare, name, *rank)),
                };
                listed.extend(upgrades.iter().map(|it| (format!("{bare}: {it}"), *rank)));
            }
            None => {}
        }
    }
    listed
}

/// "Brawn & Agility" as two pieces.
fn pair(piece: &str) -> Vec<&str> {
    match piece.splitn(4, ' ').collect::<Vec<_>>()[..] {
        [first, "&" | "and", second] => vec![first, second],
        _ => vec![piece],
    }
}

/// An item in a list of upgrades, unless it is a remark such as "no hurling" or "See page 298".
fn as_upgrade(power: &str, item: &str, rank: Option<i32>) -> Option<String> {
    let name = prose::after_word(item, &["Force"]).unwrap_or(item);
    let is_known = UPGRADE_NAMES.iter().any(|it| it.0 == fold(&format!("{power}: {name}")));
    let is_name = item.starts_with(char::is_uppercase)
        && !prose::mentions(item, &["basic", upgrades::AS_BOUGHT])
        && rank.is_none_or(|rank| rank <= limits::TALENT_RANK.into());
    (is_known || is_name).then(|| prose::shorten(name))
}

/// "Move", for "Force Power: Move".
fn bare(power: &str) -> Option<&str> {
    Some(prose::after_word(power, &[FORCE_POWER])?.trim_start_matches([':', ' ']))
}

/// The whole name of `name`, if it is an upgrade and `power` is a Force power.
pub fn upgrade_of(power: &str, name: &str) -> Option<String> {
    let (power, name) = (bare(power)?, bare(name).unwrap_or(name));
    // A talent of that name is meant before an upgrade that only this tree has.
    let is_talent = talent::standing(name, &[]) != talent::Standing::Unmodelled;
    let whole = fold(&format!("{power}: {name}"));
    let own = || UPGRADE_NAMES.iter().find(|it| !is_talent && it.0 == whole).map(|it| it.1);
    let common = UPGRADES.iter().find(|upgrade| same(upgrade, name));
    common.map(|upgrade| format!("{power}: {upgrade}")).or_else(|| own().map(Into::into))
}

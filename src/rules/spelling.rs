//! Telling a name that is misspelt from one that is real and not played.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use super::talent::builtin::{PLAYED, key};
use super::talent::{self, Definition};
use super::{Quality, Skill};
use crate::text::{Word, fold, rank};

/// No known name is longer, in bytes.
const LONGEST: usize = 250;

/// From this length, a name may have two slips. Offensive Driving is two from Defensive Driving.
const LONG: usize = 18;

/// Real names that are a slip away from a built-in one.
const LOOKALIKES: [&str; 2] = ["Commando", "Lethal Blow"];

/// The built-in talents' names, by each form in which they are compared.
static TALENTS: LazyLock<HashMap<String, &str>> = LazyLock::new(|| {
    let also = PLAYED.iter().flat_map(|talent| talent.also.iter().map(String::as_str));
    talent::names().into_iter().chain(also).map(|name| (key(name), name)).collect()
});

/// Whether `name` is, whole and exactly, a built-in talent, a quality or a skill.
pub fn is_known(name: &str) -> bool {
    static OTHERS: LazyLock<HashSet<String>> = LazyLock::new(|| {
        let skills =
            Skill::ALL.iter().flat_map(|it| it.aliases().iter().copied().chain([it.name()]));
        Quality::spellings().map(|(name, _)| name).chain(skills).map(key).collect()
    });
    let is_listed = |form: String| TALENTS.contains_key(&form) || OTHERS.contains(&form);
    let for_skill =
        |(talent, skill)| TALENTS.contains_key(&key(talent)) && Skill::parse(skill).is_some();
    name.len() <= LONGEST
        && (is_listed(key(name)) || name.split_once(['(', ':']).is_some_and(for_skill))
}

/// The talent or quality that `name` is a misspelling of.
pub fn meant_name<'a>(name: &str, own: &'a [Definition]) -> Option<&'a str> {
    meant_talent(name, own).or_else(|| meant_quality(name).map(Quality::name))
}

/// What is said of a misspelling, wherever it is met.
pub fn suggestion(name: &str, meant: &str) -> String {
    format!("\"{name}\" is not known; did you mean \"{meant}\"?")
}

/// The talent that `name` is a misspelling of, among the built-in ones and a scenario's `own`.
/// There is none for a name that is spelt rightly, or that is near no other.
pub fn meant_talent<'a>(name: &str, own: &'a [Definition]) -> Option<&'a str> {
    if name.len() > LONGEST || LOOKALIKES.iter().any(|real| key(real) == key(name)) {
        return None;
    }
    let own: Vec<(String, &str)> = own.iter().map(|it| (key(&it.name), it.name.as_str())).collect();
    let known = || {
        let built_in = TALENTS.iter().map(|(form, &name)| (form.as_str(), name));
        own.iter().map(|(form, name)| (form.as_str(), *name)).chain(built_in)
    };
    meant(name, |name| closest(&key(name), known()))
}

/// The quality that `name` is a misspelling of.
pub fn meant_quality(name: &str) -> Option<Quality> {
    static FORMS: LazyLock<Vec<(String, Quality)>> =
        LazyLock::new(|| Quality::spellings().map(|(name, it)| (fold(name), it)).collect());
    if name.len() > LONGEST || !Quality::is_unmodelled(name) {
        return None;
    }
    let known = || FORMS.iter().map(|(form, quality)| (form.as_str(), *quality));
    // A short form is read only with a rating.
    Quality::typed(name).or_else(|| meant(name, |name| closest(&fold(name), known())))
}

/// What `name` is near, or what it is but for words after its rank: "Dodge 2 (when attacked)".
fn meant<T>(name: &str, closest: impl Fn(&str) -> Option<(usize, T)>) -> Option<T> {
    match closest(name) {
        Some((slips, meaning)) => (slips > 0).then_some(meaning),
        None => {
            let head = name.split(['(', '[', ':']).next()?;
            closest(rank::after_name(head).next()?.0).map(|(_, meaning)| meaning)
        }
    }
}

/// The fewest slips that make `typed` one of `known`, if they are few enough, and which.
fn closest<'a, T: Ord>(
    typed: &str,
    known: impl Iterator<Item = (&'a str, T)>,
) -> Option<(usize, T)> {
    let most = if typed.len() < LONG { 1 } else { 2 };
    known
        .filter(|(form, _)| form.len().abs_diff(typed.len()) <= most)
        .map(|(form, meaning)| (strsim::osa_distance(typed, form), meaning))
        .filter(|&(slips, _)| slips <= most)
        .min()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slip_is_told_from_a_real_talent_that_is_not_played() {
        let slips = [
            ("Dogde", "Dodge"),
            ("Adversery", "Adversary"),
            ("Sied Step", "Side Step"),
            ("Improved Pary", "Parry (Improved)"),
            ("Toughend", "Toughened"),
            ("Dodge 2 (when attacked)", "Dodge"),
        ];
        for (typed, meant) in slips {
            assert_eq!(meant_talent(typed, &[]), Some(meant), "{typed}");
        }
        for real in [
            "Dodge",
            "side-step",
            "Saber Throw",
            "Parry (Supreme)",
            "Lethal Blow",
            "Offensive Driving",
        ] {
            assert_eq!(meant_talent(real, &[]), None, "{real}");
        }
    }

    #[test]
    fn a_quality_is_a_slip_only_for_a_quality() {
        assert_eq!(meant_quality("Peirce"), Some(Quality::Pierce));
        assert_eq!(meant_quality("Ammo"), Some(Quality::LimitedAmmo));
        assert_eq!(["Pierce", "Dogde", "Paired"].map(meant_quality), [None; 3]);
    }
}

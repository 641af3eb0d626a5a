//! What one entry's values must satisfy together.

use std::collections::HashMap;

use super::{Faults, name_form};
use crate::diagnostic::Problem;
use crate::model::{Entry, Profile, Ranked, Scenario, Start, Weapon, limits};
use crate::rules::{Critical, Kind, Quality};
use crate::scenario::path::KeyOwner;
use crate::text::{Word, nearest, same};

/// The highest rating of the qualities that count dice, hits or manoeuvres.
const MOST_DICE: u8 = 20;
const DICE_QUALITIES: [Quality; 8] = {
    use Quality::*;
    [Accurate, Inaccurate, Cumbersome, Unwieldy, Guided, Tractor, Prepare, Linked]
};

pub fn entry(scenario: &Scenario, owner: KeyOwner, entry: &Entry, faults: &mut Faults) {
    let Profile { name, kind, strain, talents, .. } = &entry.profile;
    let mut fault = |keys: &[&str], problem| faults.add(owner, keys, problem);
    if matches!(kind, Kind::Pc | Kind::Nemesis) && strain.is_none() {
        let problem = Problem::new(format!("\"{name}\" is missing `strain`"));
        fault(&["strain"], problem.help(format!("a {kind} has a strain threshold")));
    }
    if *kind != Kind::Minion && (entry.size > 1 || !entry.split.is_empty()) {
        let key = if entry.split.is_empty() { "size" } else { "split" };
        let problem =
            Problem::new(format!("\"{name}\" is a {kind}, and only minions have a `{key}`"));
        fault(&[key], problem.help("for several of them, use `count`"));
    }
    let boards = || scenario.boarded().any(|it| std::ptr::eq(it.0, entry));
    if entry.seat.is_some() && entry.aboard.is_none() && !boards() {
        let problem = Problem::new(format!("\"{name}\" has a `seat` but no vehicle"));
        fault(&["seat"], problem.help("name the vehicle with `aboard`"));
    }
    if let Some(problem) = too_many(name, talents, limits::TALENT_RANK) {
        fault(&["talents"], problem);
    }
    start(scenario, entry, &mut fault);
    two_weapons(&entry.profile, &mut fault);
    weapons(name, &entry.profile.weapons, &mut fault);
}

/// What can be told of a start without the sheet. The game checks the rest.
fn start(scenario: &Scenario, entry: &Entry, fault: &mut impl FnMut(&[&str], Problem)) {
    let (Profile { name, kind, .. }, copies) = (&entry.profile, entry.copies().len());
    if let Some(problem) =
        one_start_each(name, entry.starts.len(), copies, entry.start != Start::default())
    {
        fault(&["starts"], problem);
    }
    let key = if entry.starts.is_empty() { "start" } else { "starts" };
    for start in std::iter::once(&entry.start).chain(&entry.starts) {
        if start.strain > 0 && !entry.profile.tracks_strain(&scenario.rules) {
            let problem =
                Problem::new(format!("\"{name}\" is a {kind}, who takes strain as wounds"));
            fault(&[key, "strain"], problem.help("add it to `start.wounds`"));
        }
        if start.injuries.contains(&Critical::Dead) {
            let problem =
                Problem::new(format!("\"{name}\" cannot start the fight dead of an injury"));
            fault(&[key, "injuries"], problem.help("write `dead = true`"));
        }
        let criticals =
            start.criticals.map(usize::from).iter().sum::<usize>() + start.injuries.len();
        // In a fight under way they go on piling up.
        let most = if scenario.now.is_some() { u8::MAX } else { limits::OLD_CRITICALS };
        if criticals > most.into() {
            let message = format!(
                "\"{name}\" starts with {criticals} critical injuries; the limit is {most}"
            );
            fault(&[key, "injuries"], Problem::new(message));
        }
    }
}

/// What is wrong with giving `starts` for `copies`, beside a `start` or not.
pub fn one_start_each(
    name: &str,
    starts: usize,
    copies: usize,
    has_start: bool,
) -> Option<Problem> {
    match starts {
        0 => None,
        _ if has_start => Some(
            Problem::new(format!("\"{name}\" has both `start` and `starts`"))
                .help("`starts` has one table for each copy: change those"),
        ),
        _ => (starts != copies && copies > 0).then(|| {
            Problem::new(format!("\"{name}\" has {starts} `starts` for {copies} in the fight"))
                .help("give one table for each copy, in order")
        }),
    }
}

fn two_weapons(profile: &Profile, fault: &mut impl FnMut(&[&str], Problem)) {
    let held = || profile.weapons.iter().map(|weapon| weapon.name.as_str());
    for name in profile.two_weapons.iter().flatten().filter(|it| !held().any(|own| same(own, it))) {
        let help = match nearest(name, held()) {
            Some(near) => format!("did you mean \"{near}\"?"),
            None => "name two of its `weapons`, or one of them twice".into(),
        };
        let message = format!("\"{}\" has no weapon called \"{name}\"", profile.name);
        fault(&["two_weapons", name], Problem::new(message).help(help));
    }
}

pub fn weapons(who: &str, weapons: &[Weapon], fault: &mut impl FnMut(&[&str], Problem)) {
    if weapons.len() > limits::WEAPONS {
        let message =
            format!("\"{who}\" has {} weapons; the limit is {}", weapons.len(), limits::WEAPONS);
        fault(&["weapons"], Problem::new(message));
    }
    for weapon @ Weapon { name, qualities, .. } in weapons {
        if qualities.iter().map(|it| u32::from(it.ranks())).sum::<u32>() > MOST_DICE.into() {
            for quality in DICE_QUALITIES.into_iter().filter(|&it| weapon.rating(it) > MOST_DICE) {
                let message =
                    format!("{quality} on {who}'s \"{name}\" is above the limit of {MOST_DICE}");
                fault(&["weapons", name, "qualities", quality.name()], Problem::new(message));
            }
        }
        if let Some(problem) = too_many(name, qualities, limits::QUALITY_RATING) {
            fault(&["weapons", name, "qualities"], problem);
        }
        for listed in qualities.iter().filter(|listed| listed.rank.is_none()) {
            let Some(quality) = Quality::parse(&listed.name).filter(|it| it.is_rated()) else {
                continue;
            };
            let help = match quality {
                Quality::Stun => {
                    "write \"Stun 3\", or did you mean \"Stun Setting\" or \"Stun Damage\"?".into()
                }
                _ => format!("write it with its number, as in \"{quality} 1\""),
            };
            let problem = Problem::new(format!("{quality} on {who}'s \"{name}\" needs a rating"));
            fault(&["weapons", name, "qualities", &listed.name], problem.help(help));
        }
    }
}

/// Repeats add up, so a list can pass a limit that none of its items does.
fn too_many(who: &str, listed: &[Ranked], most: u8) -> Option<Problem> {
    if listed.len() > limits::TALENTS {
        let message =
            format!("\"{who}\" lists {} names; the limit is {}", listed.len(), limits::TALENTS);
        return Some(Problem::new(message));
    }
    let ranks = |it: &Ranked| u32::from(it.ranks());
    if listed.iter().map(ranks).sum::<u32>() <= most.into() {
        return None;
    }
    let mut totals = HashMap::new();
    let over = listed.iter().find(|it| {
        *totals.entry(name_form(&it.name)).and_modify(|sum| *sum += ranks(it)).or_insert(ranks(it))
            > most.into()
    })?;
    Some(Problem::new(format!(
        "{} on \"{who}\" adds up to more than the limit of {most}",
        over.name
    )))
}

//! The knobs that `tune` turns when it is given none.

use std::cmp::Reverse;

use crate::model::{Entry, Scenario, limits};
use crate::rules::Kind;
use crate::study::Knob;
use crate::study::setting::path;
use crate::text::same;

/// No knob is added that would take a grid past this.
const MOST_CANDIDATES: usize = 600;

/// How many minions and rivals there are. A nemesis is the point of its fight, and stays.
pub fn numbers(scenario: &Scenario) -> Vec<Knob> {
    let mut entries = adversaries(scenario);
    entries.retain(|entry| entry.can_multiply());
    entries.sort_by_key(|entry| Reverse(entry.sizes().iter().sum::<u16>()));
    let knobs = |entry: &Entry, kind| {
        let sizes = entry.sizes();
        let (size, count) = (sizes.iter().copied().max().unwrap_or(1), sizes.len() as u16);
        let knob = |key, most| Knob::new(path(&[&entry.profile.name, key]), one_to(most));
        match entry.profile.kind {
            other if other != kind => Vec::new(),
            Kind::Minion => {
                let size = (size + 2).clamp(6, limits::GROUP_SIZE);
                vec![knob("size", size), knob("count", (count + 2).max(4))]
            }
            _ => vec![knob("count", count + 3)],
        }
    };
    let of_kind = |kind| entries.iter().flat_map(move |entry| knobs(entry, kind));
    affordable(of_kind(Kind::Minion).chain(of_kind(Kind::Rival)))
}

/// How tough and how skilled the leading adversary is.
pub fn profile(scenario: &Scenario) -> Vec<Knob> {
    let standing = |entry: &&Entry| Reverse((entry.profile.kind, entry.profile.wounds));
    let Some(leader) = adversaries(scenario).into_iter().min_by_key(standing) else {
        return Vec::new();
    };
    let (profile, vehicle) = (&leader.profile, scenario.vehicle_of(leader));
    let (body, [(threshold, size), (armour, thickness)], weapons) = match vehicle {
        Some(it) => (&it.name, [("hull", it.hull), ("armor", it.armor.into())], &it.weapons),
        None => (
            &profile.name,
            [("wounds", profile.wounds), ("soak", profile.soak.into())],
            &profile.weapons,
        ),
    };
    let mut thresholds = [2, 3, 4, 5, 6, 8].map(|quarters| (size * quarters / 4).max(1)).to_vec();
    thresholds.dedup();
    let mut knobs = vec![
        Knob::new(path(&[body, threshold]), thresholds),
        Knob::new(path(&[body, armour]), thickness.saturating_sub(2)..=thickness + 2),
    ];
    if profile.kind != Kind::Minion {
        let ranks = profile.ranks_in("Adversary");
        let adversary = path(&[&profile.name, "talents", "Adversary"]);
        knobs.push(Knob::new(adversary, ranks.saturating_sub(2)..=ranks.max(3)));
        knobs.extend(weapons.first().map(|weapon| {
            let ranks = profile.skills.get(&weapon.skill).copied().unwrap_or(0);
            let skill = path(&[&profile.name, "skills", &weapon.skill.to_string()]);
            Knob::new(skill, ranks.saturating_sub(2)..=ranks.max(5.min(ranks + 2)))
        }));
    }
    affordable(knobs.into_iter())
}

/// Whether `after` only adds to the adversaries of `before`, or only takes from them. A game master
/// who asks for an easier fight does not expect to be told to bring a second boss.
pub fn goes_one_way(before: &Scenario, after: &Scenario) -> bool {
    let (before, after) = (strengths(before), strengths(after));
    let pairs = || before.iter().zip(&after);
    pairs().all(|(old, new)| old <= new) || pairs().all(|(old, new)| old >= new)
}

/// All that the knobs can change, as numbers of which more is stronger.
fn strengths(scenario: &Scenario) -> Vec<u16> {
    let of_entry = |entry: &Entry| {
        let (sizes, profile) = (entry.sizes(), &entry.profile);
        let ranks = profile.skills.values().map(|&ranks| u16::from(ranks)).sum();
        let (soak, adversary) = (profile.soak.into(), profile.ranks_in("Adversary").into());
        [sizes.iter().sum(), sizes.len() as u16, profile.wounds, soak, adversary, ranks]
    };
    let entries = scenario.encounters.iter().flat_map(|encounter| &encounter.adversaries);
    let vehicles = scenario.vehicles.iter().flat_map(|it| [it.hull, it.armor.into()]);
    entries.flat_map(of_entry).chain(vehicles).collect()
}

/// Each fielded entry once, though a day may have it in several encounters.
fn adversaries(scenario: &Scenario) -> Vec<&Entry> {
    let mut entries: Vec<&Entry> = Vec::new();
    for entry in scenario.encounters.iter().flat_map(|encounter| &encounter.adversaries) {
        let is_new = !entries.iter().any(|seen| same(&seen.profile.name, &entry.profile.name));
        entries.extend(Some(entry).filter(|_| is_new && !entry.copies().is_empty()));
    }
    entries
}

/// Every number up to eight, and then longer and longer steps.
fn one_to(most: u16) -> impl Iterator<Item = u16> {
    let next = move |&n: &u16| (n < most).then(|| most.min(n + (n / 4).max(1)));
    std::iter::successors(Some(1), next)
}

fn affordable(knobs: impl Iterator<Item = Knob>) -> Vec<Knob> {
    let mut candidates = 1;
    let fits = |knob: &Knob| {
        let fits = candidates * knob.values.len() <= MOST_CANDIDATES;
        candidates *= if fits { knob.values.len() } else { 1 };
        fits
    };
    knobs.filter(fits).collect()
}

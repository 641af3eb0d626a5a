//! A scenario as the page's forms show it.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use serde_json::{Value as Json, json};

use super::FILE;
use crate::diagnostic::Problem;
use crate::dice::Dice;
use crate::model::{Encounter, Entry, Initiative, Profile, Scenario, Vehicle, Weapon};
use crate::report::caveats::grouped;
use crate::rules::minion::group_ranks;
use crate::rules::talent::builtin;
use crate::rules::{Kind, Side, Skill, spelling};
use crate::scenario::{CLEARABLE, Fullness, KeyOwner, Loaded, NoFiles};

/// As much of `source` as can be read, with its faults. Those that are `misread` are in the text
/// alone, and the rest are also on the cards that they concern.
pub fn read(source: &str) -> Json {
    match Scenario::load_in_parts(FILE, source.as_bytes(), &NoFiles) {
        Ok(Loaded { scenario, problems, misread }) => {
            let outline = Outline::new(&scenario, &problems, misread.is_empty()).whole();
            json!({ "outline": outline, "problems": problems, "misread": misread })
        }
        Err(error) => {
            json!({ "outline": null, "problems": error.problems(), "misread": error.problems() })
        }
    }
}

struct Outline<'a> {
    scenario: &'a Scenario,
    faults: HashMap<KeyOwner, Vec<Json>>,
    unplayed: HashMap<String, Vec<String>>,
}

impl<'a> Outline<'a> {
    fn new(scenario: &'a Scenario, problems: &[Problem], is_whole: bool) -> Self {
        let mut faults: HashMap<_, Vec<_>> = HashMap::new();
        let all = if problems.is_empty() { Vec::new() } else { scenario.faults(is_whole) };
        // Loading leaves out those that a misreading could have caused.
        for fault in
            all.into_iter().filter(|it| problems.iter().any(|p| p.message == it.problem.message))
        {
            let key = fault.keys.first().map_or("", String::as_str);
            faults.entry(fault.owner).or_default().push(json!({
                "key": key,
                "message": fault.problem.message,
                "can_be_cleared": CLEARABLE.contains(&key),
            }));
        }
        let omissions = scenario.omissions();
        let unplayed = grouped(omissions.iter().map(|it| (&*it.owner, it.name.clone())));
        let unplayed = unplayed.into_iter().map(|(name, all)| (name.to_owned(), all)).collect();
        Self { scenario, faults, unplayed }
    }

    fn whole(&self) -> Json {
        let scenario = self.scenario;
        let vehicle = |(at, it): (usize, &Vehicle)| {
            self.card(KeyOwner::Vehicle(at), &it.name, craft(it), it.unmodelled())
        };
        let mut whole = self.card(KeyOwner::Scenario, &scenario.name, String::new(), Vec::new());
        whole["party"] = self.people(&scenario.party, KeyOwner::Party);
        whole["vehicles"] = scenario.vehicles.iter().enumerate().map(vehicle).collect();
        whole["encounters"] =
            scenario.encounters.iter().enumerate().map(|(at, it)| self.encounter(at, it)).collect();
        whole
    }

    fn encounter(&self, at: usize, encounter: &Encounter) -> Json {
        let mut card =
            self.card(KeyOwner::Encounter(at), &encounter.name, String::new(), Vec::new());
        let post = |entry: &Entry| {
            json!({
                "aboard": encounter.vehicle_of(Side::Party, entry),
                "seat": encounter.seat_of(Side::Party, entry),
            })
        };
        card["adversaries"] =
            self.people(&encounter.adversaries, |one| KeyOwner::Adversary(at, one));
        card["posts"] = self.scenario.party.iter().map(post).collect();
        card["poor_ambush"] = json!(poor_ambush(self.scenario, encounter));
        card
    }

    fn people(&self, entries: &[Entry], place: impl Fn(usize) -> KeyOwner) -> Json {
        let person = |(at, Entry { profile, .. }): (usize, &Entry)| {
            let own = self.unplayed.get(&profile.name).into_iter().flatten().cloned();
            let unplayed = BTreeSet::from_iter(own).into_iter().collect();
            let mut card = self.card(place(at), &profile.name, about(profile), unplayed);
            card["ranks"] = json!(ranks(profile));
            card
        };
        entries.iter().enumerate().map(person).collect()
    }

    fn card(&self, place: KeyOwner, name: &str, about: String, unmodelled: Vec<String>) -> Json {
        let asked = |name: String| match spelling::meant_name(&name, &[]) {
            Some(meant) => format!("{name} (did you mean {meant}?)"),
            None => name,
        };
        json!({
            "place": place,
            "name": name,
            "about": about,
            "values": self.scenario.table_of(place, Fullness::Everything),
            "unmodelled": unmodelled.into_iter().map(asked).collect::<Vec<_>>(),
            "faults": self.faults.get(&place).map_or(&[][..], Vec::as_slice),
        })
    }
}

/// The rank of each talent, under the form in which names are compared.
fn ranks(profile: &Profile) -> BTreeMap<String, u32> {
    let mut ranks = BTreeMap::new();
    for talent in &profile.talents {
        *ranks.entry(builtin::key(&talent.name)).or_default() += u32::from(talent.ranks());
    }
    ranks
}

/// Whether those who lie in wait have worse dice for that than if they were caught unready.
fn poor_ambush(scenario: &Scenario, encounter: &Encounter) -> bool {
    let side = match encounter.initiative {
        Initiative::PartyAmbush => Side::Party,
        Initiative::AdversariesAmbush => Side::Adversaries,
        _ => return false,
    };
    let strength = |skill: Skill| -> u32 {
        let of_copy = |profile: &Profile, size: u16| {
            let mut ranks = profile.skills.get(&skill).copied().unwrap_or(0);
            if profile.kind == Kind::Minion && ranks > 0 {
                ranks = group_ranks(size as u8, &scenario.rules);
            }
            let characteristic = profile.characteristic(skill.characteristic());
            u32::from(Dice::skill(characteristic, ranks).pool().strength())
        };
        let ambushers = scenario.entries(encounter).filter(|it| it.0 == side).map(|it| it.1);
        ambushers
            .flat_map(|it| it.copies().into_iter().map(|(_, size)| of_copy(&it.profile, size)))
            .sum()
    };
    strength(Skill::Cool) < strength(Skill::Vigilance)
}

/// A stat block in a line.
pub fn about(profile: &Profile) -> String {
    format!("Soak {} · Wounds {}{}", profile.soak, profile.wounds, arms(&profile.weapons))
}

/// A vehicle in a line.
pub fn craft(vehicle: &Vehicle) -> String {
    let Vehicle { silhouette, armor, hull, .. } = vehicle;
    format!("Silhouette {silhouette} · Armour {armor} · Hull {hull}{}", arms(&vehicle.weapons))
}

fn arms(weapons: &[Weapon]) -> String {
    let mut names: Vec<&str> = weapons.iter().map(|weapon| weapon.name.as_str()).collect();
    names.dedup();
    if names.is_empty() { String::new() } else { format!(" · {}", names.join(", ")) }
}

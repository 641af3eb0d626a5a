//! The changes that a game master can make between two turns.

use super::cue::{Going, Stopped};
use crate::game::{Fielded, Set};
use crate::model::{Arrival, Entry, Ranked, Scenario, Seat, Start, Vehicle};
use crate::rules::{Kind, Side};
use crate::study::role::{Cast, Role};
use crate::text::same;

/// Of each way, so that a fight of dozens of entries is done in time too.
const MOST: usize = 12;

pub struct Remedy {
    /// What to do: "have Sergeant withdraw".
    pub words: String,
    act: Act,
}

/// An entry is given by its place among the encounter's adversaries.
enum Act {
    /// So many of its copies as still stand, at most.
    Withdraw {
        entry: usize,
        copies: usize,
    },
    StayAway(usize),
    SecondTurn(usize, bool),
    /// One more rank of it, or none at all.
    Adversary(usize, bool),
    Recover(usize),
    Reinforce(Vec<Entry>, Option<Box<Vehicle>>),
}

pub fn all(scenario: &Scenario, encounter: usize, going: Going) -> Vec<Remedy> {
    let encounter = &scenario.encounters[encounter];
    let cast = Cast::new(scenario, encounter);
    let fielded = encounter.adversaries.iter().enumerate().filter(|it| !it.1.sizes().is_empty());
    let of_entry = |(at, entry)| match going {
        Going::Badly => easing(&cast, at, entry),
        Going::Well => stiffening(scenario, &cast, at, entry),
    };
    let mut all: Vec<(String, Act)> = fielded.flat_map(of_entry).collect();
    let theirs = cast.shared_craft().filter(|it| it.side == Side::Adversaries);
    for craft in theirs.filter(|_| going == Going::Well) {
        let crew = cast.crew(craft);
        if !crew.iter().any(|entry| cast.is_character(entry)) {
            let words = format!("bring in another {} with its crew next round", craft.name);
            all.push((words, reinforcing(&crew, Some(craft.vehicle))));
        }
    }
    all.into_iter().take(MOST).map(|(words, act)| Remedy { words, act }).collect()
}

fn easing(cast: &Cast, at: usize, entry: &Entry) -> Vec<(String, Act)> {
    let (name, copies) = (&entry.profile.name, entry.sizes().len());
    let withdraw = |copies| Act::Withdraw { entry: at, copies };
    let leaves = match cast.role(entry) {
        Role::Gunners { .. } => "leave the guns",
        _ => "withdraw",
    };
    let one = match entry.profile.kind {
        Kind::Minion => format!("one group of {name}"),
        _ => format!("one of {name}"),
    };
    let may_leave = !matches!(cast.role(entry), Role::Crew { seat, .. } if seat != Seat::Pilot);
    let all_leave = match (cast.role(entry), &entry.aboard) {
        (Role::Crew { .. }, Some(vehicle)) => format!("have {vehicle} withdraw"),
        _ => format!("have {name} {leaves}"),
    };
    let offers = [
        (copies > 1 && may_leave, format!("have {one} {leaves}"), withdraw(1)),
        (entry.arrives != Arrival::AtStart, format!("have {name} never arrive"), Act::StayAway(at)),
        (entry.second_turn, format!("stop the second turn of {name}"), Act::SecondTurn(at, false)),
        (
            entry.profile.ranks_in("Adversary") > 0,
            format!("stop applying the Adversary talent of {name}"),
            Act::Adversary(at, false),
        ),
        (may_leave, all_leave, withdraw(copies)),
    ];
    offers.into_iter().filter(|it| it.0).map(|(_, words, act)| (words, act)).collect()
}

fn stiffening(scenario: &Scenario, cast: &Cast, at: usize, entry: &Entry) -> Vec<(String, Act)> {
    let (name, mut offers) = (&entry.profile.name, Vec::new());
    if cast.role(entry) == Role::RankAndFile {
        let size = entry.sizes().into_iter().max().unwrap_or(1);
        let mut shapes = vec![(1, size.div_ceil(2)), (1, size), (2, size)];
        shapes.dedup();
        for (count, size) in shapes {
            let who = match (count, size) {
                (_, 1) => format!("{count} more of {name}"),
                (1, _) => format!("a fresh group of {size} {name}"),
                _ => format!("{count} fresh groups of {size} {name}"),
            };
            let more = Entry { count, size, split: Vec::new(), ..entry.clone() };
            let act = reinforcing(&[&more], scenario.vehicle_of(entry));
            offers.push((format!("bring in {who} next round"), act));
        }
    }
    if entry.profile.kind != Kind::Minion && cast.leader().is_some_and(|it| it == entry) {
        if !entry.second_turn {
            let words = format!("give {name} a second turn at the end of each round");
            offers.push((words, Act::SecondTurn(at, true)));
        }
        offers.push((format!("give {name} one more rank of Adversary"), Act::Adversary(at, true)));
        if entry.aboard.is_none() {
            offers.push((format!("have {name} shake off half of its wounds"), Act::Recover(at)));
        }
    }
    offers
}

/// Newcomers have a vehicle of their own, so that those already in the fight keep their names.
fn reinforcing(like: &[&Entry], vehicle: Option<&Vehicle>) -> Act {
    let fresh = |name: &str| format!("Fresh {name}");
    let vehicle = vehicle.map(|it| Vehicle { name: fresh(&it.name), ..it.clone().undamaged() });
    let copy = |entry: &&Entry| Entry {
        aboard: vehicle.as_ref().map(|it| it.name.clone()),
        ..entry.fresh_copy(fresh(&entry.profile.name))
    };
    Act::Reinforce(like.iter().map(copy).collect(), vehicle.map(Box::new))
}

impl Remedy {
    /// Nothing, where it cannot be done any more, as when whoever it is about has fallen.
    pub fn made_to(&self, fight: &Stopped) -> Option<Scenario> {
        let saved = &fight.saved;
        let people = Fielded::all(saved, &saved.encounters[0]);
        // Which of an entry's copies are among `those`.
        let among = |entry: usize, those: Set| -> Vec<bool> {
            let entry = &saved.encounters[0].adversaries[entry];
            let own = (0..people.len()).filter(|&id| std::ptr::eq(people[id].entry, entry));
            own.map(|id| those.has(id)).collect()
        };
        let mut changed = saved.clone();
        let entries = &mut changed.encounters[0].adversaries;
        match self.act {
            Act::Withdraw { entry, copies } => {
                let standing = among(entry, fight.standing);
                let starts = starts(&mut entries[entry]).iter_mut().zip(standing);
                starts.filter(|it| it.1).take(copies).for_each(|(start, _)| start.fleeing = true);
            }
            Act::StayAway(entry) => {
                among(entry, fight.awaited).into_iter().all(|is| is).then_some(())?;
                entries[entry] = Entry { count: 0, ..Entry::new(entries[entry].profile.clone()) };
            }
            Act::SecondTurn(entry, has_one) => entries[entry].second_turn = has_one,
            Act::Adversary(entry, true) => {
                entries[entry].profile.talents.push(Ranked::plain("Adversary 1"));
            }
            Act::Adversary(entry, false) => {
                entries[entry].profile.talents.retain(|it| !same(&it.name, "Adversary"));
            }
            Act::Recover(entry) => {
                let standing = among(entry, fight.standing);
                let starts = starts(&mut entries[entry]).iter_mut().zip(standing);
                starts.filter(|it| it.1).for_each(|(start, _)| start.wounds -= start.wounds / 2);
            }
            Act::Reinforce(ref newcomers, ref vehicle) => {
                let arrives = Arrival::Round(saved.now.as_ref()?.round.checked_add(1)?);
                let coming = |it: &Entry| Entry { arrives: arrives.clone(), ..it.clone() };
                entries.extend(newcomers.iter().map(coming));
                changed.vehicles.extend(vehicle.as_deref().cloned());
            }
        }
        changed.is_sound().then_some(changed)
    }
}

/// A start for each copy of `entry`.
fn starts(entry: &mut Entry) -> &mut [Start] {
    if entry.starts.is_empty() {
        entry.starts = vec![std::mem::take(&mut entry.start); entry.sizes().len()];
    }
    &mut entry.starts
}

//! Who leads whom.

use super::{Arrival, Encounter, Entry, Scenario, crew};
use crate::rules::squad::MOST_MEMBERS;
use crate::rules::{Formation, Kind};

/// A leader and its minions, by their places in the encounter (party first, copies counted).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Squad {
    pub leader: usize,
    pub minions: usize,
    /// Whether it is a squadron.
    pub flies: bool,
    /// The one that it begins in.
    pub formation: Option<Formation>,
}

/// Why those who are named make no squad in an encounter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    Absent,
    MinionLeads,
    NotMinions,
    TooMany,
    ArriveApart,
    /// One is on foot and the other is not, or the minions are a vehicle's crew.
    TravelApart,
    /// Another leads them, or leads from the same vehicle.
    Taken,
}

/// Each entry of an encounter that `leads`, with its squad. Of several copies, the first is meant.
pub fn squads<'a>(
    scenario: &'a Scenario,
    encounter: &'a Encounter,
) -> Vec<(&'a Entry, Result<Squad, Obstacle>)> {
    let mut found: Vec<(&Entry, Result<Squad, Obstacle>)> = Vec::new();
    if scenario.entries(encounter).all(|(_, entry)| entry.leads.is_none()) {
        return found;
    }
    let copies = |(side, entry): (_, &'a Entry)| {
        entry.copies().into_iter().map(move |(name, size)| (side, entry, name, size))
    };
    let people: Vec<_> = scenario.entries(encounter).flat_map(copies).collect();
    let craft = crew::craft(scenario, encounter);
    let aboard = |one| craft.iter().position(|it| it.crew.iter().any(|&(place, _)| place == one));
    for (leader, &(side, entry, ..)) in people.iter().enumerate() {
        let is_a_copy = found.last().is_some_and(|last| std::ptr::eq(last.0, entry));
        let Some(name) = entry.leads.as_ref().filter(|_| !is_a_copy) else { continue };
        let named = people.iter().position(|it| it.0 == side && it.1.answers_to(&it.2, name));
        let squad = named.ok_or(Obstacle::Absent).and_then(|minions| {
            let (_, group, _, size) = people[minions];
            let (own, theirs) = (aboard(leader), aboard(minions));
            let fly_one_each = |at: usize| craft[at].crew.len() == 1 && craft[at].ships == size;
            let clashes =
                |it: &Squad| it.minions == minions || (it.flies && aboard(it.leader) == own);
            Err(match () {
                _ if entry.profile.kind == Kind::Minion => Obstacle::MinionLeads,
                _ if group.profile.kind != Kind::Minion => Obstacle::NotMinions,
                _ if size > MOST_MEMBERS => Obstacle::TooMany,
                _ if ![&Arrival::AtStart, &entry.arrives].contains(&&group.arrives) => {
                    Obstacle::ArriveApart
                }
                _ if own.is_some() != theirs.is_some() || !theirs.is_none_or(fly_one_each) => {
                    Obstacle::TravelApart
                }
                _ if found.iter().flat_map(|it| &it.1).any(clashes) => Obstacle::Taken,
                _ => {
                    let flies = own.is_some();
                    let formation = entry.formation.filter(|it| it.is_for_craft() == flies);
                    return Ok(Squad { leader, minions, flies, formation });
                }
            })
        });
        found.push((entry, squad));
    }
    found
}

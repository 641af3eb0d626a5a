//! The part that an adversary has in its fight, which says how many of it there may be.

use crate::model::crew::{Craft, craft};
use crate::model::{Arrival, Encounter, Entry, Scenario, Seat};
use crate::rules::vehicle::SMALL_CRAFT;
use crate::rules::{Kind, Side, Skill};
use crate::scenario::stock;
use crate::text::same;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// On foot or flying a craft each, and there could as well be more or fewer.
    RankAndFile,
    /// Named or leading, and so one of a kind.
    Character,
    /// At the guns of a shared vehicle, which has so many mounts for this entry.
    Gunners { mounts: u16, is_small_craft: bool },
    /// In another seat of a shared vehicle.
    Crew { seat: Seat, is_small_craft: bool },
}

/// One encounter's entries, with their vehicles.
pub struct Cast<'a> {
    scenario: &'a Scenario,
    encounter: &'a Encounter,
    /// The entry of each combatant.
    people: Vec<&'a Entry>,
    craft: Vec<Craft<'a>>,
}

impl<'a> Cast<'a> {
    pub fn new(scenario: &'a Scenario, encounter: &'a Encounter) -> Self {
        let copies = |(_, entry): (_, &'a Entry)| std::iter::repeat_n(entry, entry.sizes().len());
        let people = scenario.entries(encounter).flat_map(copies).collect();
        Self { scenario, encounter, people, craft: craft(scenario, encounter) }
    }

    /// The adversaries' entries that are fielded.
    pub fn adversaries(&self) -> impl Iterator<Item = &'a Entry> + use<'a> {
        self.encounter.adversaries.iter().filter(|entry| !entry.sizes().is_empty())
    }

    /// The adversary of the highest kind, and of those the hardest to bring down.
    pub fn leader(&self) -> Option<&'a Entry> {
        self.adversaries().min_by_key(|entry| {
            let profile = &entry.profile;
            std::cmp::Reverse((profile.kind, self.gives_orders(entry), profile.wounds))
        })
    }

    /// The vehicles with a crew, as against those that are flown one each.
    pub fn shared_craft(&self) -> impl Iterator<Item = &Craft<'a>> {
        self.craft.iter().filter(|craft| {
            craft.vehicle.silhouette > SMALL_CRAFT
                || craft.crew.iter().any(|&(_, seat)| seat != Seat::Pilot)
        })
    }

    /// The entries aboard `craft`.
    pub fn crew(&self, craft: &Craft) -> Vec<&'a Entry> {
        let mut crew: Vec<&Entry> = craft.crew.iter().map(|&(at, _)| self.people[at]).collect();
        crew.dedup_by(|a, b| std::ptr::eq(*a, *b));
        crew
    }

    pub fn role(&self, entry: &Entry) -> Role {
        let is_it = |&&(at, _): &&(usize, Seat)| std::ptr::eq(self.people[at], entry);
        let seated = |craft: &'_ Craft| craft.crew.iter().rfind(is_it).map(|&(_, seat)| seat);
        let Some((craft, seat)) = self.shared_craft().find_map(|it| Some((it, seated(it)?))) else {
            return if self.is_character(entry) { Role::Character } else { Role::RankAndFile };
        };
        let is_small_craft = craft.vehicle.silhouette <= SMALL_CRAFT;
        if seat != Seat::Gunner {
            return Role::Crew { seat, is_small_craft };
        }
        let all: u16 = craft.vehicle.weapons.iter().map(|it| u16::from(it.count.max(1))).sum();
        let taken = craft.crew.iter().filter(|it| it.1 == Seat::Gunner && !is_it(it)).count();
        Role::Gunners { mounts: all.saturating_sub(taken as u16), is_small_craft }
    }

    /// A rival who is written alone is taken for a person, unless it goes by the name of a stock
    /// type and is in charge of no one.
    pub fn is_character(&self, entry: &Entry) -> bool {
        let profile = &entry.profile;
        if profile.kind == Kind::Minion || entry.count > 1 {
            return false;
        }
        let mut types = stock::adversaries().entries.iter();
        let is_type = types.any(|it| same(&it.it.profile.name, &profile.name));
        let has_followers = self.adversaries().nth(1).is_some();
        let is_first = self.leader().is_some_and(|leader| std::ptr::eq(leader, entry));
        profile.kind != Kind::Rival
            || !is_type
            || self.is_singled_out(&profile.name)
            || has_followers && (is_first || self.gives_orders(entry))
    }

    fn gives_orders(&self, entry: &Entry) -> bool {
        let leadership = entry.profile.skills.get(&Skill::Leadership);
        entry.leads.is_some() || leadership.is_some_and(|&ranks| ranks > 0)
    }

    /// Whether the objective, an arrival or an order turns on `name`.
    pub fn is_singled_out(&self, name: &str) -> bool {
        let entries = || self.scenario.entries(self.encounter).map(|(_, entry)| entry);
        let sides = Side::BOTH.map(|side| &self.scenario.play[side]);
        let orders = entries().map(|entry| &entry.play).chain(sides);
        let awaited = entries().filter_map(|entry| match &entry.arrives {
            Arrival::WhenFalls(name) => Some(name),
            Arrival::AtStart | Arrival::Round(_) => None,
        });
        let ordered = orders.flat_map(|play| play.focus.iter().chain(&play.flee_without));
        ordered.chain(awaited).chain(&self.encounter.objective.drop).any(|it| same(it, name))
    }
}

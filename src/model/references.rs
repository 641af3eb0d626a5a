//! The places where one part of a scenario names another, so that they can follow a change of name.

use super::{Arrival, ByMember, Entry, Now, Play, Scenario, WeaponStart};
use crate::text::same;

/// A name that is changed, or that is no longer anyone's.
#[derive(Clone)]
pub struct NameChange<'a> {
    old: &'a str,
    new: Option<&'a str>,
    /// The names that others still have. A reference to one of those stays as it is.
    others: Vec<String>,
}

impl<'a> NameChange<'a> {
    pub fn new(old: &'a str, new: Option<&'a str>) -> Self {
        Self { old, new, others: Vec::new() }
    }

    fn beside<'n>(&self, others: impl Iterator<Item = &'n String>) -> Self {
        Self { others: others.cloned().collect(), ..self.clone() }
    }

    /// Brings one reference up to date, and tells whether it still means anything.
    fn follow(&self, name: &mut String) -> bool {
        let copy = name.rsplit_once(' ').filter(|(stem, number)| {
            same(stem, self.old) && number.parse::<u8>().is_ok_and(|number| number > 0)
        });
        let ending = match copy {
            _ if self.others.iter().any(|other| same(other, name)) => return true,
            _ if same(name, self.old) => String::new(),
            Some((_, number)) => format!(" {number}"),
            None => return true,
        };
        self.new.map(|new| *name = format!("{new}{ending}")).is_some()
    }

    fn follow_one(&self, name: &mut Option<String>) {
        name.take_if(|name| !self.follow(name));
    }

    fn follow_all(&self, names: &mut Vec<String>) {
        names.retain_mut(|name| self.follow(name));
    }

    fn follow_in_orders(&self, play: &mut Play) {
        self.follow_all(&mut play.focus);
        self.follow_one(&mut play.flee_without);
    }

    fn follow_in_entry(&self, entry: &mut Entry) {
        self.follow_in_orders(&mut entry.play);
        if let Arrival::WhenFalls(name) = &mut entry.arrives
            && !self.follow(name)
        {
            entry.arrives = Arrival::AtStart;
        }
        if entry.leads.take_if(|name| !self.follow(name)).is_some() {
            entry.formation = None;
        }
        for start in std::iter::once(&mut entry.start).chain(&mut entry.starts) {
            self.follow_one(&mut start.target);
            self.follow_all(&mut start.open_to);
        }
    }

    fn follow_in_members<T>(&self, members: &mut ByMember<T>) {
        members.0.retain_mut(|(name, _)| self.follow(name));
    }

    fn follow_in_effects(&self, now: &mut Now) {
        now.effects.retain_mut(|effect| {
            let names = [Some(&mut effect.on), effect.by.as_mut(), effect.about.as_mut()];
            names.into_iter().flatten().all(|name| self.follow(name))
        });
    }

    fn follow_in_round(&self, now: &mut Now) {
        for names in [&mut now.acted, &mut now.acted_twice, &mut now.passed_by] {
            self.follow_all(names);
        }
        now.engaged.iter_mut().for_each(|names| self.follow_all(names));
        now.engaged.retain(|names| names.len() > 1);
        now.slots.retain_mut(|slot| slot.rolled_by.as_mut().is_none_or(|name| self.follow(name)));
        now.missiles.retain_mut(|it| self.follow(&mut it.by) && self.follow(&mut it.at));
        self.follow_in_effects(now);
    }

    /// For a weapon of `entry`, which has been changed already.
    pub fn follow_weapon(&self, entry: &mut Entry) {
        let change = self.beside(entry.profile.weapons.iter().map(|weapon| &weapon.name));
        entry.profile.two_weapons.take_if(|pair| !pair.iter_mut().all(|name| change.follow(name)));
        for start in std::iter::once(&mut entry.start).chain(&mut entry.starts) {
            change.follow_in_weapons(&mut start.weapons);
        }
    }

    pub fn follow_in_weapons(&self, states: &mut Vec<WeaponStart>) {
        states.retain_mut(|state| self.follow(&mut state.name));
    }
}

/// In each of these, what bore the name has been changed or taken out already.
impl Scenario {
    /// For one of the party, or else for an adversary `of` that encounter.
    pub(crate) fn follow_entry(&mut self, change: &NameChange, of: Option<usize>) {
        fn names(entries: &[Entry]) -> impl Iterator<Item = &String> {
            entries.iter().map(|entry| &entry.profile.name)
        }
        let foes = self.encounters.iter().flat_map(|encounter| names(&encounter.adversaries));
        let all_day = change.beside(names(&self.party).chain(foes));
        self.party.iter_mut().for_each(|entry| all_day.follow_in_entry(entry));
        self.play.0.iter_mut().for_each(|play| all_day.follow_in_orders(play));
        let encounters = self.encounters.iter_mut().enumerate();
        for (at, encounter) in encounters.filter(|it| of.is_none_or(|of| of == it.0)) {
            let here = change.beside(names(&self.party).chain(names(&encounter.adversaries)));
            encounter.adversaries.iter_mut().for_each(|entry| here.follow_in_entry(entry));
            here.follow_all(&mut encounter.objective.drop);
            here.follow_all(&mut encounter.objective.protect);
            here.follow_in_members(&mut encounter.aboard);
            here.follow_in_members(&mut encounter.seats);
            self.now.iter_mut().filter(|_| at == 0).for_each(|now| here.follow_in_round(now));
        }
    }

    pub(crate) fn follow_vehicle(&mut self, change: &NameChange) {
        let change = change.beside(self.vehicles.iter().map(|vehicle| &vehicle.name));
        self.party.iter_mut().for_each(|entry| change.follow_one(&mut entry.aboard));
        for encounter in &mut self.encounters {
            encounter.adversaries.iter_mut().for_each(|it| change.follow_one(&mut it.aboard));
            encounter.aboard.0.iter_mut().for_each(|(_, vehicle)| change.follow_one(vehicle));
        }
        for vehicle in &mut self.vehicles {
            for start in std::iter::once(&mut vehicle.start).chain(&mut vehicle.starts) {
                change.follow_one(&mut start.rival);
                change.follow_one(&mut start.held_by);
            }
        }
        self.now.iter_mut().for_each(|now| change.follow_in_effects(now));
    }

    /// Takes the seats from those who are aboard nothing in any encounter.
    pub(crate) fn unseat_those_on_foot(&mut self) {
        let boarded: Vec<String> = self.boarded().map(|it| it.0.profile.name.clone()).collect();
        let boards = |name: &str| boarded.iter().any(|it| same(it, name));
        self.party.iter_mut().filter(|it| !boards(&it.profile.name)).for_each(|it| it.seat = None);
        for encounter in &mut self.encounters {
            let on_foot = encounter.adversaries.iter_mut().filter(|it| it.aboard.is_none());
            on_foot.for_each(|entry| entry.seat = None);
            encounter.seats.0.retain(|(name, _)| boards(name) || same(name, "party"));
        }
    }
}

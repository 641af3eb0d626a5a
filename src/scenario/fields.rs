//! One value of one part of a scenario, changed by its place and not by a name.

use serde_json::Value as Json;

use super::check::{self, Fault};
use super::keys::forms::Text;
use super::keys::{Form, Reader, read_weapon};
use super::node::Node;
use super::path::{KeyOwner, Route};
use crate::diagnostic::{Error, Problem};
use crate::model::{Arrival, Entry, NameChange, Profile, Scenario, Start, Vehicle, Weapon};
use crate::rules::{Characteristic, Kind, Scale};
use crate::text::same;

/// With its Willpower, the strain threshold of a human who has bought no more.
const USUAL_STRAIN: u16 = 10;

/// The keys that [`Scenario::clear`] can put back to their defaults.
pub const CLEARABLE: [&str; 12] = [
    "start",
    "starts",
    "play",
    "arrives",
    "leads",
    "formation",
    "aboard",
    "seat",
    "seats",
    "objective",
    "now",
    "two_weapons",
];

impl Scenario {
    /// Every part that has keys.
    pub(crate) fn owners(&self) -> Vec<KeyOwner> {
        let encounters = (0..self.encounters.len()).map(KeyOwner::Encounter);
        let entries = self.owned_entries().map(|it| it.0);
        let vehicles = (0..self.vehicles.len()).map(KeyOwner::Vehicle);
        [KeyOwner::Scenario].into_iter().chain(encounters).chain(entries).chain(vehicles).collect()
    }

    /// What its values fail to satisfy together. Its state is judged only if it `is_whole`.
    pub(crate) fn faults(&self, is_whole: bool) -> Vec<Fault> {
        check::faults(self, is_whole)
    }

    pub(super) fn require(&self, owner: KeyOwner) -> Result<(), Problem> {
        let is_there = self.owners().contains(&owner);
        is_there.then_some(()).ok_or_else(|| Problem::new("that is no longer in the encounter"))
    }

    pub(super) fn entry_mut(&mut self, owner: KeyOwner) -> Option<&mut Entry> {
        match owner {
            KeyOwner::Party(at) => self.party.get_mut(at),
            KeyOwner::Adversary(fight, at) => {
                self.encounters.get_mut(fight)?.adversaries.get_mut(at)
            }
            _ => None,
        }
    }

    /// Sets the value under `keys`, where a weapon goes by its place. It refuses one that cannot be
    /// read or is itself at fault, and leaves the scenario as it was.
    pub(super) fn set_field(
        &mut self,
        owner: KeyOwner,
        keys: &[String],
        value: &Json,
        is_whole: bool,
    ) -> Result<(), Error> {
        self.require(owner)?;
        let (mut changed, node, mut cx) = (self.clone(), Node::from(value), Reader::default());
        match keys {
            [] => cx.report(Problem::new("no key is given")),
            [key] if key == "name" => {
                changed.rename(owner, &Text::Name.read(&node, None, &mut cx)?)?
            }
            [key, at, inner @ ..] if key == "weapons" && !inner.is_empty() => {
                changed.set_in_weapon(owner, at, &node.under(inner), &mut cx)
            }
            _ => changed.apply(&[Route { owner, keys: keys.to_vec() }], &node, &mut cx),
        }
        Error::unless_empty(cx.problems)?;
        changed.fit_to_change(owner, &keys[0], self);
        let known = self.faults(is_whole);
        let is_own = |it: &Fault| it.owner == owner && it.keys.first() == keys.first();
        let is_new = |it: &Fault| !known.iter().any(|old| old.problem == it.problem);
        let own = changed.faults(is_whole).into_iter().filter(|it| is_own(it) && is_new(it));
        // A fault that is blamed on a name, such as being on foot among starships, is not in the name.
        Error::unless_empty(own.filter(|_| keys[0] != "name").map(|it| it.problem).collect())?;
        *self = changed;
        Ok(())
    }

    fn weapons_mut(&mut self, owner: KeyOwner) -> Option<(&mut Vec<Weapon>, Scale)> {
        match owner {
            KeyOwner::Vehicle(at) => Some((&mut self.vehicles[at].weapons, Scale::Planetary)),
            _ => Some((&mut self.entry_mut(owner)?.profile.weapons, Scale::Personal)),
        }
    }

    fn set_in_weapon(&mut self, owner: KeyOwner, at: &str, keys: &Node, cx: &mut Reader) {
        let found = self.weapons_mut(owner).zip(at.parse::<usize>().ok());
        let found = found.and_then(|((all, scale), at)| Some((all.get_mut(at)?, scale)));
        let Some((weapon, scale)) = found else {
            return cx.report(Problem::new("that weapon is no longer there"));
        };
        let old = weapon.name.clone();
        cx.scale = scale;
        read_weapon(weapon, keys, &[], cx);
        let new = weapon.name.clone();
        self.follow_weapon(owner, &NameChange::new(&old, Some(&new)));
    }

    fn follow_weapon(&mut self, owner: KeyOwner, change: &NameChange) {
        if let KeyOwner::Vehicle(at) = owner {
            let Vehicle { start, starts, .. } = &mut self.vehicles[at];
            let all = std::iter::once(start).chain(starts);
            all.for_each(|start| change.follow_in_weapons(&mut start.weapons));
        } else if let Some(entry) = self.entry_mut(owner) {
            change.follow_weapon(entry);
        }
    }

    /// Drops what refers to those of the weapons that `owner` had `before` that it no longer has.
    fn forget_lost_weapons(&mut self, owner: KeyOwner, before: &[Weapon]) {
        let now = self.weapons_mut(owner).map(|it| it.0.clone()).unwrap_or_default();
        for lost in before.iter().filter(|old| !now.iter().any(|it| same(&it.name, &old.name))) {
            self.follow_weapon(owner, &NameChange::new(&lost.name, None));
        }
    }

    /// Changes what could not stay as it was `before`, now that `key` has changed.
    fn fit_to_change(&mut self, owner: KeyOwner, key: &str, before: &Self) {
        let rules = self.rules;
        let mut before = before.clone();
        match (key, self.entry_mut(owner), before.entry_mut(owner)) {
            ("kind", Some(entry), _) => entry.fit_to_kind(&rules),
            ("strain_track", Some(entry), _) => entry.fit_to_kind(&rules),
            ("leads", Some(entry), _) if entry.leads.is_none() => entry.formation = None,
            ("split", Some(entry), Some(old))
                if entry.split.is_empty() && !old.split.is_empty() =>
            {
                let largest = old.split.iter().copied().max().unwrap_or(1);
                (entry.size, entry.count) = (largest, old.split.len() as u16);
            }
            ("aboard", ..) => self.unseat_those_on_foot(),
            ("weapons", ..) => {
                let had = before.weapons_mut(owner).map(|it| it.0.clone()).unwrap_or_default();
                self.forget_lost_weapons(owner, &had);
            }
            _ => {}
        }
    }

    fn name_mut(&mut self, owner: KeyOwner) -> &mut String {
        match owner {
            KeyOwner::Scenario => &mut self.name,
            KeyOwner::Encounter(at) => &mut self.encounters[at].name,
            KeyOwner::Party(at) => &mut self.party[at].profile.name,
            KeyOwner::Adversary(fight, at) => {
                &mut self.encounters[fight].adversaries[at].profile.name
            }
            KeyOwner::Vehicle(at) => &mut self.vehicles[at].name,
        }
    }

    fn rename(&mut self, owner: KeyOwner, name: &str) -> Result<(), Problem> {
        use KeyOwner::*;
        if matches!(owner, Encounter(at) if self.encounters[at].name.is_empty()) {
            return Err(Problem::new("a single fight has the name of its scenario"));
        }
        let meets = |other: &KeyOwner| match (owner, *other) {
            (Adversary(ours, _), Adversary(theirs, _)) => ours == theirs,
            (Party(_) | Adversary(..), Party(_) | Adversary(..)) => true,
            (Vehicle(_), Vehicle(_)) | (Encounter(_), Encounter(_)) => true,
            _ => false,
        };
        for other in self.owners().into_iter().filter(|it| *it != owner && meets(it)) {
            if same(self.name_mut(other), name) {
                let problem = Problem::new(format!("another is already called \"{name}\""));
                return Err(problem.help("give each a name of its own"));
            }
        }
        let old = std::mem::replace(self.name_mut(owner), name.into());
        self.follow(owner, &NameChange::new(&old, Some(name)));
        Ok(())
    }

    fn follow(&mut self, owner: KeyOwner, change: &NameChange) {
        match owner {
            KeyOwner::Party(_) => self.follow_entry(change, None),
            KeyOwner::Adversary(fight, _) => self.follow_entry(change, Some(fight)),
            KeyOwner::Vehicle(_) => self.follow_vehicle(change),
            KeyOwner::Scenario | KeyOwner::Encounter(_) => {}
        }
    }

    /// Takes out an entry, a vehicle or an encounter, and all that refers to it.
    pub(super) fn remove(&mut self, owner: KeyOwner) {
        let name = self.name_mut(owner).clone();
        match owner {
            KeyOwner::Party(at) => _ = self.party.remove(at),
            KeyOwner::Adversary(fight, at) => _ = self.encounters[fight].adversaries.remove(at),
            KeyOwner::Vehicle(at) => _ = self.vehicles.remove(at),
            KeyOwner::Encounter(fight) => {
                let foes = 0..self.encounters[fight].adversaries.len();
                foes.rev().for_each(|at| self.remove(KeyOwner::Adversary(fight, at)));
                self.encounters.remove(fight);
            }
            KeyOwner::Scenario => {}
        }
        self.follow(owner, &NameChange::new(&name, None));
        self.unseat_those_on_foot();
    }

    pub(super) fn replace_profile(&mut self, owner: KeyOwner, profile: Profile) {
        let (rules, name) = (self.rules, profile.name.clone());
        let Some(entry) = self.entry_mut(owner) else { return };
        let old = std::mem::replace(&mut entry.profile, profile);
        entry.fit_to_kind(&rules);
        self.forget_lost_weapons(owner, &old.weapons);
        self.follow(owner, &NameChange::new(&old.name, Some(&name)));
    }

    /// Puts one of the [`CLEARABLE`] keys back to its default.
    pub(super) fn clear(&mut self, owner: KeyOwner, key: &str) {
        match (owner, key) {
            (KeyOwner::Scenario, "play") => self.play = Default::default(),
            (KeyOwner::Scenario, "now") => self.now = None,
            (KeyOwner::Encounter(at), "objective") => {
                self.encounters[at].objective = Default::default()
            }
            (KeyOwner::Encounter(at), "aboard") => self.encounters[at].aboard.0.clear(),
            (KeyOwner::Encounter(at), "seats") => self.encounters[at].seats.0.clear(),
            (KeyOwner::Vehicle(at), "start" | "starts") => {
                (self.vehicles[at].start, self.vehicles[at].starts) = Default::default()
            }
            _ => self.entry_mut(owner).into_iter().for_each(|entry| entry.clear(key)),
        }
        self.unseat_those_on_foot();
    }
}

impl Entry {
    fn fit_to_kind(&mut self, rules: &crate::rules::Switches) {
        let profile = &mut self.profile;
        match profile.kind {
            Kind::Minion => (self.leads, self.formation) = (None, None),
            _ if self.split.is_empty() => self.size = 1,
            _ => self.count = std::mem::take(&mut self.split).len() as u16,
        }
        if matches!(profile.kind, Kind::Pc | Kind::Nemesis) {
            let willpower = u16::from(profile.characteristic(Characteristic::Willpower));
            profile.strain.get_or_insert(USUAL_STRAIN + willpower);
        }
        if !profile.tracks_strain(rules) {
            std::iter::once(&mut self.start).chain(&mut self.starts).for_each(|it| it.strain = 0);
        }
    }

    fn clear(&mut self, key: &str) {
        match key {
            "start" | "starts" => (self.start, self.starts) = (Start::default(), Vec::new()),
            "play" => self.play = Default::default(),
            "arrives" => self.arrives = Arrival::AtStart,
            "leads" => (self.leads, self.formation) = (None, None),
            "formation" => self.formation = None,
            "aboard" => self.aboard = None,
            "seat" => self.seat = None,
            "two_weapons" => self.profile.two_weapons = None,
            _ => {}
        }
    }
}

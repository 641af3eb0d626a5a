//! The changes that a game master or a player might make, one at a time.

use std::collections::BTreeSet;

use super::Proposal;
use crate::model::{Arc, Damage, Encounter, Entry, Profile, Scenario, Seat, Vehicle, Weapon};
use crate::rules::{Kind, RangeBand, Scale, Side, Skill};
use crate::study::groups::fielding;
use crate::study::owner::Owner;
use crate::study::setting::{PathValue, path};
use crate::text::{Word, capitalised};

/// Who guards a nemesis that has no minions of its own.
const ESCORTS: &str = r#"{ from = "Stormtrooper", size = 3 }"#;
const SQUAD: &str = r#"{ from = "Stormtrooper", size = 5 }"#;

/// Some may be past a limit, or change nothing.
pub fn usual(scenario: &Scenario) -> Vec<Proposal<'_>> {
    let is_day = scenario.encounters.len() > 1;
    let mut list = Proposals { proposals: Vec::new(), side: None, subject: None, is_day };
    let mut seen = BTreeSet::new();
    for encounter in &scenario.encounters {
        for (side, entry) in scenario.entries(encounter) {
            if entry.copies().is_empty() {
                continue;
            }
            let owner = Owner::new(scenario, encounter, &entry.profile.name);
            (list.side, list.subject) = (Some(side), Some(owner));
            if seen.insert(owner.path(&[])) {
                list.numbers(entry, side, encounter);
            }
            // In a day it may be on foot, and then in one seat after another.
            let vehicle =
                encounter.vehicle_of(side, entry).and_then(|it| scenario.vehicle_named(it));
            let seat = encounter.seat_of(side, entry);
            match vehicle {
                None => list.on_foot(entry, side, encounter),
                Some(vehicle) => {
                    list.crew(entry, (side, seat), vehicle);
                    let owner = Owner::new(scenario, encounter, &vehicle.name);
                    if seen.insert(owner.path(&[])) {
                        list.subject = Some(owner);
                        list.vehicle(vehicle);
                    }
                }
            }
        }
    }
    (list.side, list.subject) = (None, None);
    list.setting(scenario);
    let mut proposed = std::collections::HashSet::new();
    list.proposals.retain(|it| proposed.insert(it.label.clone()));
    list.proposals
}

/// Proposals, and whom the next are about.
struct Proposals<'a> {
    proposals: Vec<Proposal<'a>>,
    side: Option<Side>,
    subject: Option<Owner<'a>>,
    is_day: bool,
}

impl Proposals<'_> {
    fn add(&mut self, change: &str, settings: Vec<PathValue>) {
        let label = self.subject.map_or(change.into(), |subject| format!("{subject}: {change}"));
        self.proposals.push(Proposal { side: self.side, subject: self.subject, label, settings });
    }

    /// The path of a value of the subject's own.
    fn own_path(&self, keys: &[&str]) -> String {
        self.subject.map_or_else(|| path(keys), |subject| subject.path(keys))
    }

    fn own(&self, keys: &[&str], value: impl ToString) -> PathValue {
        PathValue::new(self.own_path(keys), value)
    }

    /// A value of `encounter` alone.
    fn here(&self, encounter: &Encounter, keys: &[&str], value: impl ToString) -> PathValue {
        let name = self.is_day.then_some(&*encounter.name);
        PathValue::new(path(&[name.as_slice(), keys].concat()), value)
    }

    fn set(&mut self, change: &str, keys: &[&str], value: impl ToString) {
        self.add(change, vec![self.own(keys, value)]);
    }

    fn raise(&mut self, what: &str, keys: &[&str], from: impl Into<i32>, by: i32) {
        self.set(&format!("+{by} {what}"), keys, from.into() + by);
    }

    fn numbers(&mut self, entry: &Entry, side: Side, encounter: &Encounter) {
        let sizes = entry.sizes();
        match entry.profile.kind {
            Kind::Minion if entry.can_multiply() => {
                let (&last, rest) = sizes.split_last().expect("the entry is fielded");
                let with = |sizes: &[u16], more: &[u16]| [sizes, more].concat();
                let mut regroup = |change, sizes: Vec<u16>| {
                    if !sizes.is_empty() {
                        self.add(change, fielding(&self.own_path(&[]), &sizes));
                    }
                };
                regroup("one more minion", with(&[sizes[0] + 1], &sizes[1..]));
                regroup("one more group", with(&sizes, &[last]));
                if last > 1 {
                    regroup("one minion fewer", with(rest, &[last - 1]));
                }
                regroup("one group fewer", rest.to_vec());
            }
            Kind::Rival if entry.can_multiply() => {
                self.set("one more", &["count"], entry.count + 1);
                self.set("one fewer", &["count"], entry.count - 1);
            }
            Kind::Nemesis => {
                self.set("a second turn", &["second_turn"], true);
                let has_minions =
                    encounter.adversaries.iter().any(|it| it.profile.kind == Kind::Minion);
                if side == Side::Adversaries && entry.aboard.is_none() && !has_minions {
                    let escorts = self.here(encounter, &["adversaries", "Escorts"], ESCORTS);
                    self.add("an escort of 3 stormtroopers", vec![escorts]);
                    let squad = self.here(encounter, &["adversaries", "Squad"], SQUAD);
                    let leads = self.own(&["leads"], "Squad");
                    self.add("a squad of 5 stormtroopers to take its hits", vec![squad, leads]);
                }
                let groups =
                    encounter.adversaries.iter().filter(|it| it.profile.kind == Kind::Minion);
                for group in groups.filter(|_| side == Side::Adversaries && entry.leads.is_none()) {
                    let name = &group.profile.name;
                    self.set(&format!("leads {name} as a squad"), &["leads"], name);
                }
            }
            _ => {}
        }
    }

    fn on_foot(&mut self, entry: &Entry, side: Side, encounter: &Encounter) {
        let profile = &entry.profile;
        self.raise("soak", &["soak"], profile.soak, 1);
        let defence =
            [("melee_defense", profile.melee_defense), ("ranged_defense", profile.ranged_defense)];
        self.add("+1 defence", defence.map(|(key, from)| self.own(&[key], from + 1)).into());
        let wounds = if profile.kind == Kind::Minion { 1 } else { 2 };
        self.raise("wound threshold", &["wounds"], profile.wounds, wounds);
        self.adversary(profile, side);
        if let Some(weapon) = profile.weapons.first() {
            self.damage(weapon);
            self.training(profile, weapon.skill);
            let characteristic = weapon.characteristic.unwrap_or(weapon.skill.characteristic());
            let key = characteristic.name();
            self.raise(&capitalised(key), &[key], profile.characteristic(characteristic), 1);
        }
        if profile.kind == Kind::Pc {
            match entry.start.stimpacks {
                Some(left) => self.raise("stimpack", &["start", "stimpacks"], left, 1),
                None => self.raise("stimpack", &["stimpacks"], profile.stimpacks, 1),
            }
        }
        match encounter.chase {
            Some(_) => self.training(profile, Skill::Athletics),
            None => self.set("starts in cover", &["start", "in_cover"], true),
        }
    }

    fn crew(&mut self, entry: &Entry, (side, seat): (Side, Option<Seat>), vehicle: &Vehicle) {
        let sits = |wanted| seat.is_none_or(|own| own == wanted);
        if sits(Seat::Pilot) {
            self.training(&entry.profile, Skill::piloting(vehicle.planetary));
            self.adversary(&entry.profile, side);
        }
        if let Some(weapon) =
            vehicle.weapons.first().filter(|_| sits(Seat::Pilot) || sits(Seat::Gunner))
        {
            self.training(&entry.profile, weapon.skill);
        }
        if seat == Some(Seat::Engineer) {
            self.training(&entry.profile, Skill::Mechanics);
        }
    }

    fn vehicle(&mut self, vehicle: &Vehicle) {
        self.raise("armour", &["armor"], vehicle.armor, 1);
        self.raise("hull", &["hull"], vehicle.hull, 2);
        // Small craft have only fore and aft.
        let zones =
            Arc::ALL.iter().zip(vehicle.defense).take(if vehicle.silhouette < 5 { 2 } else { 4 });
        let shields = zones.map(|(zone, from)| self.own(&["defense", zone.name()], from + 1));
        self.add("+1 shields all round", shields.collect());
        self.raise("handling", &["handling"], vehicle.handling, 1);
        self.raise("speed", &["speed"], vehicle.speed, 1);
        if let Some(weapon) = vehicle.weapons.first() {
            self.damage(weapon);
        }
    }

    fn adversary(&mut self, profile: &Profile, side: Side) {
        if side == Side::Adversaries && matches!(profile.kind, Kind::Rival | Kind::Nemesis) {
            self.raise("Adversary", &["talents", "Adversary"], profile.ranks_in("Adversary"), 1);
        }
    }

    fn damage(&mut self, weapon: &Weapon) {
        let more = match weapon.damage {
            Damage::Final(damage) => format!("{}", damage + 1),
            Damage::PlusBrawn(bonus) => format!("+{}", bonus + 1),
        };
        self.set(&format!("+1 {} damage", weapon.name), &[&weapon.name, "damage"], more);
    }

    /// Minions have no ranks of their own.
    fn training(&mut self, profile: &Profile, skill: Skill) {
        if profile.kind != Kind::Minion {
            let ranks = profile.skills.get(&skill).copied().unwrap_or(0);
            self.raise(skill.name(), &["skills", skill.name()], ranks, 1);
        }
    }

    fn setting(&mut self, scenario: &Scenario) {
        for encounter in &scenario.encounters {
            self.ground(encounter);
        }
        let mut set = |change, key, value| self.add(change, vec![PathValue::new(key, value)]);
        set("The party plays ruthlessly", "tactics.party", "ruthless");
        set("The adversaries play ruthlessly", "tactics.adversaries", "ruthless");
    }

    fn ground(&mut self, encounter: &Encounter) {
        let place = if self.is_day { format!("{}: ", encounter.name) } else { String::new() };
        let mut set = |change: &str, keys: &[&str], value: &dyn ToString| {
            let setting = self.here(encounter, keys, value.to_string());
            self.add(&format!("{place}{change}"), vec![setting]);
        };
        let is_next = |band: &&RangeBand| (**band as u8).abs_diff(encounter.range as u8) == 1;
        for band in RangeBand::ALL.iter().filter(is_next).map(|band| band.word(encounter.scale)) {
            set(&format!("Start at {band} range"), &["range"], &band);
        }
        set("The party ambushes", &["initiative"], &"party-ambush");
        set("The adversaries ambush", &["initiative"], &"adversaries-ambush");
        let ground = &encounter.environment;
        if encounter.chase.is_some() {
            let worse = ground.hazard.map_or(0, |setback| setback + 1);
            let change = if worse == 0 { "Obstacles in the way" } else { "Worse obstacles" };
            set(change, &["environment", "hazard"], &worse);
            set("No obstacles", &["environment", "hazard"], &"none");
        } else if encounter.scale == Scale::Personal {
            set("No cover to take", &["environment", "cover"], &0);
            let better = if ground.cover == 0 { "Cover to take" } else { "Better cover to take" };
            set(better, &["environment", "cover"], &(ground.cover + 1));
            set("+1 concealment", &["environment", "concealment"], &(ground.concealment + 1));
        }
    }
}

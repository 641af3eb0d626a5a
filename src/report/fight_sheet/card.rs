//! One adversary, or one of their vehicles, with all that is needed to run it.

use serde::Serialize;

use super::{state, talents};
use crate::dice::Pool;
use crate::game::{Field, Fielded, Id, MELEE, Mode, Pools, RANGED, Setup, Stats, Style};
use crate::model::crew::craft;
use crate::model::{Arc, Encounter, Entry, Scenario, Seat, Vehicle, Weapon};
use crate::rules::{Characteristic, Kind, RangeBand, Scale, Side, Skill};
use crate::text::{Word, capitalised};

#[derive(Default, Serialize)]
pub struct Card {
    pub name: String,
    /// "minions, 4+4".
    pub kind: String,
    pub numbers: Vec<(String, String)>,
    /// When it comes, what it is aboard and what its orders are, a sentence each.
    pub notes: Vec<String>,
    pub attacks: Vec<Attack>,
    /// A group's are at its full size.
    pub skills: Vec<Labelled>,
    /// Each with a line on what it does.
    pub talents: Vec<(String, String)>,
    pub tracks: Vec<Track>,
}

#[derive(Serialize)]
pub struct Attack {
    pub weapon: String,
    pub skill: Skill,
    pub damage: i16,
    pub crit: Option<i16>,
    pub range: &'static str,
    pub qualities: Vec<String>,
    /// The attacker's own dice. A group has them for each number of members left, the most first.
    pub pools: Vec<Labelled>,
    /// The dice to add at each range, or against each target.
    pub difficulties: Vec<Labelled>,
}

#[derive(Serialize)]
pub struct Labelled {
    pub label: String,
    pub pool: Pool,
}

/// Boxes to cross off.
#[derive(Serialize)]
pub struct Track {
    pub label: String,
    /// The total at which each member falls, or at which one who is alone does.
    pub falls_at: Vec<i32>,
    /// What it starts with.
    pub taken: i32,
}

pub struct Cards<'a> {
    scenario: &'a Scenario,
    encounter: &'a Encounter,
    setup: &'a Setup,
    start: &'a Field<'a>,
    pools: &'a Pools<'a>,
}

impl<'a> Cards<'a> {
    pub fn new(
        scenario: &'a Scenario,
        encounter: &'a Encounter,
        start: &'a Field<'a>,
        pools: &'a Pools<'a>,
    ) -> Self {
        Self { scenario, encounter, setup: start.setup, start, pools }
    }

    /// Copies share a card. Vehicles come before their crews.
    pub fn all(&self) -> Vec<Card> {
        let craft = craft(self.scenario, self.encounter);
        let ships = self.scenario.vehicles.iter().filter_map(|vehicle| {
            let theirs = craft.iter().zip(self.setup.vehicle_ids()).filter(|(it, _)| {
                it.side == Side::Adversaries && std::ptr::eq(it.vehicle, vehicle)
            });
            self.vehicle(vehicle, &theirs.map(|(_, id)| id).collect::<Vec<_>>())
        });
        let people = Fielded::all(self.scenario, self.encounter);
        let entries = self.encounter.adversaries.iter().filter_map(|entry| {
            let copies = (0..people.len()).filter(|&id| std::ptr::eq(people[id].entry, entry));
            self.entry(entry, &copies.collect::<Vec<_>>())
        });
        ships.chain(entries).collect()
    }

    fn vehicle(&self, vehicle: &Vehicle, copies: &[Id]) -> Option<Card> {
        let sheet = self.setup.vehicle(*copies.first()?);
        let zones = Arc::ALL.iter().zip(vehicle.defense).filter(|&(_, defense)| defense > 0);
        let numbers = [
            ("Silhouette", vehicle.silhouette.to_string()),
            ("Speed", vehicle.speed.to_string()),
            ("Handling", format!("{:+}", vehicle.handling)),
            ("Armour", sheet.soak.to_string()),
            ("Hull", sheet.shares.each.to_string()),
            ("System strain", sheet.strain_threshold.to_string()),
        ];
        let numbers = numbers.into_iter().map(|(label, value)| (label.to_owned(), value));
        let massive = Some(vehicle.massive).filter(|&it| it > 0).map(|it| ("Massive".into(), it));
        let more = zones.map(|(zone, it)| (format!("Defence {zone}"), it)).chain(massive);
        let tracks = copies.iter().flat_map(|&id| {
            let (sheet, taken) = (self.setup.vehicle(id), |it: Option<_>| it.unwrap_or(0) as i32);
            let taken = [taken(sheet.start.hull_trauma), taken(sheet.start.system_strain)];
            self.tracks(sheet, copies, ["Hull trauma", "System strain"], taken)
        });
        let is_mixed = !(self.setup.sides[Side::Party] - self.setup.crew).is_empty();
        let scale = format!(
            "A point of its damage, armour or hull is worth {} on a person's scale.",
            self.setup.vehicle_scale
        );
        let state = state::notes(self.start, copies, |id| state::of_vehicle(self.start, id));
        Some(Card {
            name: vehicle.name.clone(),
            kind: self.kind("vehicle", copies),
            numbers: numbers.chain(more.map(|(label, it)| (label, it.to_string()))).collect(),
            notes: state.into_iter().chain(is_mixed.then_some(scale)).collect(),
            talents: talents::unplayed(&vehicle.unmodelled()).into_iter().collect(),
            tracks: tracks.collect(),
            ..Card::default()
        })
    }

    fn entry(&self, entry: &Entry, copies: &[Id]) -> Option<Card> {
        let id = copies.iter().copied().rev().max_by_key(|&id| self.setup.sheets[id].size)?;
        let (sheet, profile) = (&self.setup.sheets[id], &entry.profile);
        let characteristics = Characteristic::ALL.iter().zip(sheet.characteristics);
        let mut numbers: Vec<(String, String)> = characteristics
            .map(|(which, it)| (capitalised(which.name()), it.to_string()))
            .collect();
        let defense = self.pools.defense(id);
        let others = [
            (true, "Soak", sheet.soak.to_string()),
            (
                true,
                if sheet.size > 1 { "Wounds each" } else { "Wounds" },
                sheet.shares.each.to_string(),
            ),
            (sheet.tracks_strain(), "Strain", sheet.strain_threshold.to_string()),
            (defense[MELEE] > 0, "Melee defence", defense[MELEE].to_string()),
            (defense[RANGED] > 0, "Ranged defence", defense[RANGED].to_string()),
            (sheet.silhouette != 1, "Silhouette", sheet.silhouette.to_string()),
            (sheet.stimpacks > 0, "Stimpacks", sheet.stimpacks.to_string()),
        ];
        numbers.extend(others.into_iter().filter(|it| it.0).map(|it| (it.1.into(), it.2)));
        let attacks = self.attacks(entry, id, copies);
        let flies = self.setup.vehicles.iter().find(|it| it.pilot == Some(id));
        let mut skills: Vec<Skill> =
            profile.skills.keys().copied().chain(flies.map(|it| it.piloting)).collect();
        skills.sort_unstable();
        skills.dedup();
        skills.retain(|&skill| attacks.iter().all(|attack| attack.skill != skill));
        let skill = |skill: Skill| Labelled {
            label: skill.to_string(),
            pool: self.pools.check((id, sheet.size), skill),
        };
        // Those aboard are hit through their vehicle.
        let tracks = copies.iter().filter(|&&id| self.setup.body(id) == id).flat_map(|&id| {
            let sheet = &self.setup.sheets[id];
            let taken = [sheet.start.wounds as i32, sheet.start.strain.into()];
            self.tracks(sheet, copies, ["Wounds", "Strain"], taken)
        });
        let state = state::notes(self.start, copies, |id| state::of_person(self.start, entry, id));
        Some(Card {
            name: profile.name.clone(),
            kind: self.kind(profile.kind.name(), copies),
            numbers,
            notes: [state, self.notes(entry, id)].concat(),
            skills: skills.into_iter().map(skill).collect(),
            attacks,
            talents: talents::lines(profile, &self.scenario.definitions()),
            tracks: tracks.collect(),
        })
    }

    fn kind(&self, word: &str, copies: &[Id]) -> String {
        let sizes: Vec<u8> = copies.iter().map(|&id| self.setup.stats(id).size).collect();
        match sizes[..] {
            [1] => word.into(),
            _ if sizes.iter().all(|&size| size == 1) => format!("{word} ×{}", sizes.len()),
            _ => {
                let sizes: Vec<String> = sizes.iter().map(u8::to_string).collect();
                format!("{word}s, {}", sizes.join("+"))
            }
        }
    }

    fn tracks(
        &self,
        stats: &Stats,
        copies: &[Id],
        labels: [&str; 2],
        taken: [i32; 2],
    ) -> Vec<Track> {
        let track = |which: usize, each: &dyn Fn(i32) -> i32| Track {
            label: match copies {
                [_] => labels[which].into(),
                _ => format!("{}: {}", self.setup.name(stats.id), labels[which].to_lowercase()),
            },
            falls_at: (1..=stats.size.into()).map(each).collect(),
            taken: taken[which],
        };
        let wounds = track(0, &|members| stats.bearable(members as u8) + 1);
        let strain = |_| track(1, &|members| members * stats.strain_threshold + 1);
        [wounds].into_iter().chain(stats.tracks_strain().then_some(()).map(strain)).collect()
    }

    fn notes(&self, entry: &Entry, id: Id) -> Vec<String> {
        let (setup, sheet) = (self.setup, &self.setup.sheets[id]);
        let (own, side) = (&entry.play, &self.scenario.play[Side::Adversaries]);
        let gives_up = match own.surrender.or(side.surrender) {
            Some(true) => "Surrenders",
            _ => "Flees",
        };
        let focus = if own.focus.is_empty() { &side.focus } else { &own.focus };
        let leader = setup.squads.iter().find(|it| it.minions == id).map(|it| it.leader);
        let formation =
            entry.formation.map(|it| format!(", in {it} formation")).unwrap_or_default();
        let notes = [
            entry
                .aboard
                .as_ref()
                .zip(sheet.seat)
                .map(|(it, seat)| format!("Aboard {it}, as {seat}.")),
            entry.leads.as_ref().map(|squad| format!("Leads {squad} as a squad{formation}.")),
            leader.map(|it| format!("No turn while it is the squad of {}.", setup.name(it))),
            setup.second_turn.has(id).then(|| "Acts again at the end of each round.".into()),
            (!focus.is_empty()).then(|| format!("Goes for {} first.", focus.join(", then "))),
            (own.flee_at_wounds.or(side.flee_at_wounds))
                .map(|share| format!("{gives_up} at {share}% of its wound threshold.")),
            (own.flee_at_losses.or(side.flee_at_losses))
                .map(|share| format!("{gives_up} once {share}% of its side is out.")),
            (own.flee_without.as_ref().or(side.flee_without.as_ref()))
                .map(|name| format!("{gives_up} once {name} is out.")),
        ];
        notes.into_iter().flatten().collect()
    }

    /// A stun setting rolls the same dice, and a Force power is told of among the talents.
    fn attacks(&self, entry: &Entry, id: Id, copies: &[Id]) -> Vec<Attack> {
        let (setup, sheet) = (self.setup, &self.setup.sheets[id]);
        let is_gunner = |other: Id| setup.sheets[other].seat == Some(Seat::Gunner);
        let has_guns = is_gunner(id) || !sheet.company.into_iter().any(is_gunner);
        let is_listed = |mode: &Mode| setup.stats(mode.owner).weapons[mode.weapon].listed;
        let works = |mode: &&Mode| {
            let owner = |copy| if mode.owner == id { copy } else { setup.body(copy) };
            copies.iter().any(|&copy| mode.weapons & self.start.unusable(owner(copy)) == 0)
        };
        let is_armed = sheet.modes.iter().filter(works).any(is_listed);
        let shown = sheet.modes.iter().filter(works).filter(|mode| {
            (has_guns && mode.style != Style::Stun && mode.power.is_none())
                && (is_listed(mode) || !is_armed)
        });
        let vehicle = entry.aboard.as_ref().and_then(|name| self.scenario.vehicle_named(name));
        let weapons = vehicle.into_iter().flat_map(|it| &it.weapons).chain(&entry.profile.weapons);
        let weapons: Vec<&Weapon> = weapons.collect();
        shown.filter_map(|mode| self.attack(id, mode, &weapons)).collect()
    }

    fn attack(&self, id: Id, mode: &'a Mode, listed: &[&Weapon]) -> Option<Attack> {
        let (setup, size) = (self.setup, self.setup.sheets[id].size);
        let weapons = &setup.stats(mode.owner).weapons;
        let name = &weapons[mode.weapon].name;
        let shots = self.shots(id, mode);
        let pool = |members, &(_, target, band): &(String, Id, RangeBand)| {
            self.pools.attack((id, members), mode, target, band).unwrap_or_default()
        };
        // The Boost dice of only some shots are shown with those shots.
        let boost = shots.iter().map(|shot| pool(size, shot).boost).min()?;
        let own = |members| {
            let Pool { ability, proficiency, force, .. } = pool(members, &shots[shots.len() - 1]);
            (members, Pool { ability, proficiency, boost, force, ..Pool::default() })
        };
        let by_size: Vec<(u8, Pool)> = (1..=size).rev().map(own).collect();
        let pools = by_size.chunk_by(|a, b| a.1 == b.1).map(|run| Labelled {
            label: match run {
                _ if size == 1 => String::new(),
                [(most, _), .., (fewest, _)] => format!("{fewest}–{most}"),
                _ => run[0].0.to_string(),
            },
            pool: run[0].1,
        });
        let difficulty = |shot: &(String, Id, RangeBand)| {
            let all = pool(size, shot);
            let pool =
                Pool { ability: 0, proficiency: 0, force: 0, boost: all.boost - boost, ..all };
            Labelled { label: shot.0.clone(), pool }
        };
        let written = listed.iter().find(|weapon| weapon.name == *name);
        let mut qualities: Vec<String> =
            written.iter().flat_map(|it| &it.qualities).map(ToString::to_string).collect();
        let arcs = written.iter().flat_map(|it| &it.arcs).map(|arc| arc.name()).collect::<Vec<_>>();
        qualities.extend((!arcs.is_empty()).then(|| format!("fires {}", arcs.join(", "))));
        let count = Some(weapons[mode.weapon].count).filter(|&count| count > 1);
        let count = count.map(|count| format!(" ×{count}")).unwrap_or_default();
        Some(Attack {
            weapon: match (mode.second, mode.style) {
                (Some((second, _)), _) => format!("{name} with {}", weapons[second].name),
                (None, Style::Plain) => format!("{name}{count}"),
                (None, style) => format!("{name}, {style}"),
            },
            skill: mode.skill,
            damage: mode.strike.damage,
            crit: Some(mode.strike.crit).filter(|&crit| crit > 0),
            range: mode.reach.word(if mode.strike.mounted {
                Scale::Planetary
            } else {
                Scale::Personal
            }),
            qualities,
            pools: pools.collect(),
            difficulties: shots.iter().map(difficulty).collect(),
        })
    }

    /// Each range and target at which `mode` has dice of its own. Size changes them, so there is a
    /// target for each silhouette on foot and for each kind of vehicle.
    fn shots(&self, id: Id, mode: &'a Mode) -> Vec<(String, Id, RangeBand)> {
        let setup = self.setup;
        let kind = |&target: &Id| {
            let body = setup.stats(setup.body(target));
            (body.silhouette, body.is_vehicle.then(|| setup.vehicle(body.id).listed.0))
        };
        let mut targets: Vec<Id> = setup.sides[Side::Party].into_iter().collect();
        targets.sort_by_key(|target| (kind(target), setup.sheets[*target].kind != Kind::Pc));
        targets.dedup_by_key(|target| kind(target));
        let mut shots = Vec::new();
        for &target in &targets {
            let whom = match kind(&target) {
                (_, Some(listed)) => format!("at {}", self.scenario.vehicles[listed].name),
                (_, None) if targets.len() == 1 && mode.strike.mounted => "at people".into(),
                (_, None) if targets.len() == 1 => String::new(),
                (silhouette, None) => format!("at silhouette {silhouette}"),
            };
            let reaches =
                |&band: &RangeBand| self.pools.attack((id, 1), mode, target, band).is_some();
            let bands = RangeBand::ALL.iter().copied().filter(reaches);
            if mode.strike.mounted {
                // Range does not enter a vehicle's gunnery.
                shots.extend(bands.max().map(|band| (whom, target, band)));
            } else {
                let label = |band: RangeBand| format!("{} {whom}", band.word(setup.scale));
                shots.extend(bands.map(|band| (label(band).trim_end().into(), target, band)));
            }
        }
        shots
    }
}

//! Values that are allowed but do nothing, or that look like slips.

use std::collections::HashSet;

use super::is_fielded;
use crate::game::Fielded;
use crate::model::{
    Arrival, Chase, Damage, Encounter, Entry, Environment, Note, Play, Ranked, Recovery, Scenario,
    Seat, Tactics, Weapon, crew,
};
use crate::rules::talent::genesys;
use crate::rules::{Kind, Quality, RangeBand, Ruleset, Scale, Side, Skill, talent};
use crate::scenario::keys::used_by;
use crate::text::{Word, same};

/// Skills of Star Wars and of Genesys that are easily written for each other.
const NAMESAKES: [(Skill, Skill); 6] = [
    (Skill::RangedLight, Skill::Ranged),
    (Skill::RangedHeavy, Skill::Ranged),
    (Skill::Melee, Skill::MeleeLight),
    (Skill::Melee, Skill::MeleeHeavy),
    (Skill::PilotingPlanetary, Skill::Piloting),
    (Skill::PilotingSpace, Skill::Piloting),
];

/// Pushes the formatted note if the condition holds.
macro_rules! note {
    ($notes:ident, $when:expr, $($text:tt)+) => {
        if $when {
            $notes.push(format!($($text)+));
        }
    };
}

impl Scenario {
    /// What reading the scenario dropped, guessed or corrected, and then whatever in it has no
    /// effect or looks like a slip.
    pub fn notes(&self) -> Vec<String> {
        self.all_notes().iter().map(Note::to_string).collect()
    }

    /// The same, each with whom it is about and whether it could matter.
    pub(crate) fn all_notes(&self) -> Vec<Note> {
        let (mut notes, names) = (self.reading_notes(), self.names_in_it());
        notes.extend(self.slips().iter().map(|slip| Note::parse(slip, |it| names.contains(it))));
        let mut seen = HashSet::new();
        notes.retain(|note| seen.insert(note.clone()));
        notes
    }

    /// What reading it and changing it left out. What concerns only a spare is harmless.
    pub(crate) fn reading_notes(&self) -> Vec<Note> {
        let entries = || self.owned_entries().map(|(.., entry)| entry);
        let fielded = || entries().filter(|entry| is_fielded(entry));
        let mut spares: HashSet<&String> = entries().map(|it| &it.profile.name).collect();
        fielded().for_each(|entry| _ = spares.remove(&entry.profile.name));
        let is_flown = |name: &str| self.boarded().any(|it| is_fielded(it.0) && same(it.1, name));
        spares.extend(self.vehicles.iter().map(|it| &it.name).filter(|name| !is_flown(name)));
        let names = self.names_in_it();
        let read = self.notes.iter().map(|stored| {
            let note = Note::parse(stored, |name| names.contains(name));
            let is_spare = note.about.as_ref().is_some_and(|name| spares.contains(name));
            Note { harmless: note.harmless || is_spare, ..note }
        });
        self.lapsed_settings().chain(self.overridden_settings()).chain(read).collect()
    }

    fn names_in_it(&self) -> HashSet<&str> {
        let people = self.owned_entries().map(|(.., entry)| &*entry.profile.name);
        people.chain(self.vehicles.iter().map(|vehicle| &*vehicle.name)).collect()
    }

    fn slips(&self) -> Vec<String> {
        let mut notes = Vec::new();
        for (_, side, entry) in self.owned_entries().filter(|it| is_fielded(it.2)) {
            self.entry_notes(side, entry, &mut notes);
        }
        for encounter in &self.encounters {
            let first = notes.len();
            self.encounter_notes(encounter, &mut notes);
            self.chase_notes(encounter, &mut notes);
            if self.encounters.len() > 1 {
                notes[first..].iter_mut().for_each(|it| *it += &format!(" ({})", encounter.name));
            }
        }
        self.unused(&mut notes);
        for own in &self.talents {
            for other in own.refers_to() {
                note!(
                    notes,
                    talent::standing(other, &self.talents) == talent::Standing::Unmodelled,
                    "{}: it refers to \"{other}\", which is not a played talent",
                    own.name
                );
            }
        }
        self.misspelt(&mut notes);
        notes
    }

    fn entry_notes(&self, side: Side, entry: &Entry, notes: &mut Vec<String>) {
        let (profile, play, shared) = (&entry.profile, &entry.play, &self.play[side]);
        let (name, kind, minion) = (&profile.name, profile.kind, profile.kind == Kind::Minion);
        note!(
            notes,
            profile.strain.is_some() && !profile.tracks_strain(&self.rules),
            "{name}: `strain` has no effect, since a {kind} takes strain as wounds{}",
            if minion { "" } else { " unless it has `strain_track = true`" }
        );
        note!(
            notes,
            profile.strain_track && minion,
            "{name}: `strain_track` has no effect, since it is for a rival"
        );
        note!(
            notes,
            minion && profile.skills.values().any(|&rank| rank > 1),
            "{name}: a minion's skill ranks come from the size of its group, not from `skills`"
        );
        note!(
            notes,
            minion && (entry.start.criticals != [0; 4] || !entry.start.injuries.is_empty()),
            "{name}: old critical injuries have no effect on minions"
        );
        notes.extend(self.bare_powers(profile).map(|note| format!("{name}: {note}")));
        let basic = play.tactics.unwrap_or(self.tactics[side]) == Tactics::Basic;
        let orders = Play { tactics: None, ..play.clone() } != Play::default();
        note!(notes, basic && orders, "{name}: `play` has no effect under basic tactics");
        note!(
            notes,
            basic && *shared != Play::default(),
            "`play.{side}` has no effect under basic tactics"
        );
        note!(
            notes,
            play.surrender.or(shared.surrender) == Some(true)
                && !gives_up(play)
                && !gives_up(shared),
            "{name}: `surrender` has no effect until a `flee_` order says when"
        );
        notes.extend(
            profile.with_choices(&self.talents).1.iter().map(|guess| format!("{name}: {guess}")),
        );
        for weapon in &profile.weapons {
            let (what, brawn) = (&weapon.name, profile.characteristics[0]);
            let melee = weapon.skill.is_melee();
            if let Damage::Final(damage @ 1..) = weapon.damage {
                note!(
                    notes,
                    melee && damage < brawn,
                    "{name}: {what} does {damage} damage in all; write \"+{damage}\" to add Brawn"
                );
            }
            note!(
                notes,
                melee && weapon.range > RangeBand::Short,
                "{name}: {what} makes melee attacks at {} range",
                weapon.range
            );
            note!(
                notes,
                !weapon.arcs.is_empty(),
                "{name}: `arcs` has no effect on {what}, which is not mounted"
            );
            quality_notes(name, weapon, notes);
        }
        let flown = self.boarded().filter(|it| std::ptr::eq(it.0, entry));
        let flown = flown.filter_map(|it| self.vehicle_named(it.1));
        let flown = flown.map(|vehicle| Skill::piloting(vehicle.planetary));
        let used: Vec<_> = profile.weapons.iter().map(|it| it.skill).chain(flown).collect();
        for (has, needs) in NAMESAKES.into_iter().flat_map(|(a, b)| [(a, b), (b, a)]) {
            note!(
                notes,
                profile.skills.get(&has).is_some_and(|&ranks| ranks > 0 || minion)
                    && !profile.skills.contains_key(&needs)
                    && used.contains(&needs)
                    && !used.contains(&has),
                "{name}: it rolls {needs} untrained, since {has} is another skill"
            );
        }
        let is_genesys = profile.skills.keys().any(|&skill| skill > Skill::Warfare);
        for Ranked { name: talent, .. } in profile.talents.iter().filter(|_| is_genesys) {
            let Some(other) = genesys::namesake(talent) else { continue };
            note!(
                notes,
                self.ruleset != Ruleset::Genesys && !genesys::is_defined(talent, &self.talents),
                "{name}: it has Genesys skills, and its {talent} is played as in Star Wars; write \
                 \"{other}\" for the other rule"
            );
        }
    }

    fn encounter_notes(&self, encounter: &Encounter, notes: &mut Vec<String>) {
        for (entry, squad) in crate::model::squad::squads(self, encounter) {
            let Ok(squad) = squad else { continue };
            let people = Fielded::all(self, encounter);
            let (leader, minions) = (&people[squad.leader], &people[squad.minions]);
            let is_named = entry.leads.as_ref().is_some_and(|it| same(it, &minions.name));
            note!(
                notes,
                entry.copies().len() > 1 || !is_named,
                "{}: a squad is one leader and one group, so only {} leads, and only {}",
                entry.profile.name,
                leader.name,
                minions.name
            );
        }
        let Encounter { environment, max_rounds, .. } = encounter;
        note!(
            notes,
            self.encounters.len() == 1 && encounter.recovery != Recovery::default(),
            "`recovery` has no effect, since no encounter follows"
        );
        for (_, entry) in self.entries(encounter) {
            let name = &entry.profile.name;
            note!(
                notes,
                matches!(entry.arrives, Arrival::Round(round) if round > *max_rounds),
                "{name} never arrives, since the fight ends with round {max_rounds}"
            );
            note!(
                notes,
                entry.start.in_cover && environment.cover == 0,
                "{name}: `in_cover` has no effect, since there is no cover"
            );
        }
        let craft = crew::craft(self, encounter);
        note!(
            notes,
            environment.hazard.is_some() && craft.is_empty() && encounter.chase.is_none(),
            "`hazard` has no effect without a vehicle or a chase"
        );
        let Environment { concealment, hazard, .. } = *environment;
        note!(
            notes,
            encounter.scale == Scale::Planetary
                && *environment != Environment { concealment, hazard, ..Environment::default() },
            "at planetary scale, only `concealment` and `hazard` of the environment have an effect"
        );
        for craft in craft {
            note!(
                notes,
                craft.vehicle.speed > 0 && craft.crew.iter().all(|it| it.1 != Seat::Pilot),
                "{} has no pilot",
                craft.name
            );
        }
    }

    fn chase_notes(&self, encounter: &Encounter, notes: &mut Vec<String>) {
        let Some(Chase { quarry }) = encounter.chase else { return };
        let (ground, calm) = (&encounter.environment, Environment::default());
        note!(notes, ground.cover > calm.cover, "`cover` has no effect in a chase");
        note!(
            notes,
            (ground.terrain, ground.water) != (calm.terrain, calm.water),
            "`terrain` and `water` slow no one in a chase; write its obstacles as `hazard`"
        );
        // In a day, these are for its other encounters.
        for (side, entry) in self.entries(encounter).filter(|&(side, entry)| {
            is_fielded(entry) && (side == Side::Adversaries || self.encounters.len() == 1)
        }) {
            let (name, own, all) = (&entry.profile.name, &entry.play, &self.play[side]);
            note!(notes, entry.start.in_cover, "{name}: `in_cover` has no effect in a chase");
            note!(
                notes,
                own.range.or(all.range).is_some(),
                "{name}: `play.range` has no effect in a chase"
            );
            note!(
                notes,
                side == quarry
                    && (gives_up(own) || gives_up(all))
                    && own.surrender.or(all.surrender) != Some(true),
                "{name}: a `flee_` order has no effect on the quarry of a chase without `surrender`"
            );
        }
    }

    fn unused(&self, notes: &mut Vec<String>) {
        let entries = || self.owned_entries().map(|(.., entry)| entry);
        for vehicle in &self.vehicles {
            let (name, [fore, _, port, starboard]) = (&vehicle.name, vehicle.defense);
            note!(
                notes,
                !self.boarded().any(|(_, ship)| same(ship, name)),
                "{name} takes no part, since no one is `aboard` it"
            );
            note!(
                notes,
                vehicle.silhouette < 5 && port + starboard > 0 && [port, starboard] != [fore; 2],
                "{name}: port and starboard defence have no effect below silhouette 5"
            );
            vehicle.weapons.iter().for_each(|weapon| quality_notes(name, weapon, notes));
        }
        let used = used_by(&self.talents, entries().flat_map(|entry| &entry.profile.talents));
        for talent in &self.talents {
            note!(
                notes,
                !used.contains(&talent),
                "the talent {} is defined, but no one has it",
                talent.name
            );
        }
    }

    /// Names that are not played and are a slip away from one that is known.
    fn misspelt(&self, notes: &mut Vec<String>) {
        notes.extend(self.omissions().iter().filter_map(|it| it.suggestion()).take(100));
    }
}

fn gives_up(play: &Play) -> bool {
    play.flee_at_wounds.or(play.flee_at_losses).is_some() || play.flee_without.is_some()
}

fn quality_notes(who: &str, weapon: &Weapon, notes: &mut Vec<String>) {
    for listed in weapon.qualities.iter().filter(|listed| listed.ranks() > 1) {
        note!(
            notes,
            Quality::parse(&listed.name).is_some_and(|quality| !quality.is_rated()),
            "{who}: {} on {} has no rating, so its {} is not used",
            listed.name,
            weapon.name,
            listed.ranks()
        );
    }
}

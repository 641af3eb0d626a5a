//! Values that are allowed but do nothing, or that look like slips.

use super::entries::has_strain_track;
use super::is_fielded;
use crate::model::{
    Arrival, Damage, Encounter, Entry, Environment, Play, Recovery, Scenario, Seat, Tactics,
    Weapon, crew,
};
use crate::rules::{Kind, Quality, RangeBand, Scale, Side, talent};
use crate::scenario::keys::used_by;
use crate::text::{Word, fold, same};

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
        let mut notes = self.notes.clone();
        for (_, side, entry) in self.owned_entries().filter(|it| is_fielded(it.2)) {
            self.entry_notes(side, entry, &mut notes);
        }
        for encounter in &self.encounters {
            self.encounter_notes(encounter, &mut notes);
        }
        self.unused(&mut notes);
        for own in &self.talents {
            for other in own.refers_to() {
                note!(
                    notes,
                    talent::lookup(other, &self.talents).is_none(),
                    "{}: it refers to \"{other}\", which is not a played talent",
                    own.name
                );
            }
        }
        self.misspelt(&mut notes);
        let mut seen = std::collections::HashSet::new();
        notes.retain(|note| seen.insert(note.clone()));
        notes
    }

    fn entry_notes(&self, side: Side, entry: &Entry, notes: &mut Vec<String>) {
        let (profile, play, shared) = (&entry.profile, &entry.play, &self.play[side]);
        let (name, kind, minion) = (&profile.name, profile.kind, profile.kind == Kind::Minion);
        note!(
            notes,
            profile.strain.is_some() && !has_strain_track(self, kind),
            "{name}: `strain` has no effect, since a {kind} takes strain as wounds"
        );
        note!(
            notes,
            minion && profile.skills.values().any(|&rank| rank > 1),
            "{name}: a minion's skill ranks come from the size of its group, not from `skills`"
        );
        note!(
            notes,
            minion && (entry.start.criticals > 0 || !entry.start.injuries.is_empty()),
            "{name}: old critical injuries have no effect on minions"
        );
        let basic = play.tactics.unwrap_or(self.tactics[side]) == Tactics::Basic;
        let orders = Play { tactics: None, ..play.clone() } != Play::default();
        note!(notes, basic && orders, "{name}: `play` has no effect under basic tactics");
        note!(
            notes,
            basic && *shared != Play::default(),
            "`play.{side}` has no effect under basic tactics"
        );
        let gives_up = |it: &Play| {
            it.flee_at_wounds.or(it.flee_at_losses).is_some() || it.flee_without.is_some()
        };
        note!(
            notes,
            play.surrender.or(shared.surrender) == Some(true)
                && !gives_up(play)
                && !gives_up(shared),
            "{name}: `surrender` has no effect until a `flee_` order says when"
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
    }

    fn encounter_notes(&self, encounter: &Encounter, notes: &mut Vec<String>) {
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
            environment.hazard.is_some() && craft.is_empty(),
            "`hazard` has no effect without a vehicle"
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

    fn unused(&self, notes: &mut Vec<String>) {
        let entries = || self.owned_entries().map(|(.., entry)| entry);
        for vehicle in &self.vehicles {
            let (name, [fore, _, port, starboard]) = (&vehicle.name, vehicle.defense);
            note!(
                notes,
                !entries().filter_map(|it| it.aboard.as_ref()).any(|ship| same(ship, name)),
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
        let unmodelled = self.unmodelled();
        if unmodelled.is_empty() {
            return;
        }
        let built_in = talent::names().into_iter().chain(Quality::ALL.iter().map(|it| it.name()));
        let known = built_in.chain(self.talents.iter().map(|it| it.name.as_str()));
        let known: Vec<(String, &str)> = known.map(|name| (fold(name), name)).collect();
        for name in unmodelled.iter().take(100) {
            let typed = fold(name);
            let slips = |folded: &str| strsim::osa_distance(&typed, folded);
            let near = known
                .iter()
                .filter(|it| it.0.len().abs_diff(typed.len()) <= 2)
                .min_by_key(|it| slips(&it.0));
            if let Some((folded, near)) = near {
                note!(
                    notes,
                    (1..=1 + typed.len() / 9).contains(&slips(folded)),
                    "\"{name}\" is not known; did you mean \"{near}\"?"
                );
            }
        }
    }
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

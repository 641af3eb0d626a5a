//! What a scenario's values must satisfy together. Each value's own limits are in its key.

mod crews;
mod entries;
mod notes;
mod powers;
mod squads;
mod states;

use std::collections::HashMap;

use super::keys::MOST_PROBLEMS;
use super::path::KeyOwner;
use crate::diagnostic::Problem;
use crate::model::{Arrival, Encounter, Entry, Play, Scenario, limits};
use crate::rules::Side;
use crate::text::{Word, fold, nearest};

/// A fault, and the keys in its owner's table that are to blame.
pub struct Fault {
    pub owner: KeyOwner,
    pub keys: Vec<String>,
    pub problem: Problem,
    /// It rests on who else is in the scenario, so an entry that was not read could cause it.
    pub is_about_others: bool,
}

#[derive(Default)]
struct Faults(Vec<Fault>);

impl Faults {
    fn add(&mut self, owner: KeyOwner, keys: &[&str], problem: Problem) {
        let keys = keys.iter().map(|&key| key.into()).collect();
        if self.0.iter().all(|fault| fault.problem != problem || fault.owner != owner) {
            self.0.push(Fault { owner, keys, problem, is_about_others: false });
        }
    }

    /// Marks all that `check` finds as resting on who else is in the scenario.
    fn about_others(&mut self, check: impl FnOnce(&mut Self)) {
        let before = self.0.len();
        check(self);
        self.0[before..].iter_mut().for_each(|fault| fault.is_about_others = true);
    }

    /// Requires `name` to mean one of `entries`, which a message calls `among`.
    fn refer(
        &mut self,
        owner: KeyOwner,
        keys: &[&str],
        name: &str,
        among: &str,
        entries: &[&Entry],
    ) {
        if self.0.len() >= MOST_PROBLEMS || entries.iter().any(|entry| answers(entry, name)) {
            return;
        }
        let names = entries.iter().filter(|it| is_fielded(it)).map(|it| it.profile.name.as_str());
        let help = match nearest(name, names.clone()) {
            Some(near) => format!("did you mean \"{near}\"?"),
            None => format!("they are: {}", names.collect::<Vec<_>>().join(", ")),
        };
        let message = format!("`{}` names \"{name}\", who is not among {among}", keys.join("."));
        self.add(owner, &[keys, &[name]].concat(), Problem::new(message).help(help));
    }
}

fn is_fielded(entry: &Entry) -> bool {
    copies(entry) > 0
}

fn copies(entry: &Entry) -> usize {
    if entry.split.is_empty() { entry.count.into() } else { entry.split.len() }
}

/// Whether `name` means the entry or one of its copies.
fn answers(entry: &Entry, name: &str) -> bool {
    entry.copies().iter().any(|(copy, _)| entry.answers_to(copy, name))
}

/// The form in which names must differ.
fn name_form(name: &str) -> String {
    Some(fold(name)).filter(|folded| !folded.is_empty()).unwrap_or_else(|| name.into())
}

/// One encounter with everyone in it.
struct CheckedEncounter<'a> {
    scenario: &'a Scenario,
    at: usize,
    encounter: &'a Encounter,
    entries: Vec<(KeyOwner, Side, &'a Entry)>,
}

/// Everything that stops `scenario` from being played. Its state is judged only if it `is_whole`:
/// read with no fault.
pub fn faults(scenario: &Scenario, is_whole: bool) -> Vec<Fault> {
    let mut faults = Faults::default();
    let fights: Vec<CheckedEncounter<'_>> =
        (0..scenario.encounters.len()).map(|at| CheckedEncounter::new(scenario, at)).collect();
    // What follows takes longer than in proportion to the headcount.
    if !fights.iter().all(|fight| fight.fits(&mut faults)) {
        return faults.0;
    }
    for (owner, _, entry) in scenario.owned_entries() {
        entries::entry(scenario, owner, entry, &mut faults);
    }
    crews::vehicles(scenario, &mut faults);
    for fight in &fights {
        fight.unique_names(&mut faults);
        faults.about_others(|faults| {
            fight.sides(faults);
            fight.objective(faults);
            crews::crews(fight, faults);
        });
    }
    faults.about_others(|faults| crews::same_ships_all_day(scenario, faults));
    faults.about_others(|faults| orders(scenario, faults));
    faults.about_others(|faults| squads::squads(scenario, faults));
    let names = scenario
        .encounters
        .iter()
        .enumerate()
        .map(|(at, it)| (KeyOwner::Encounter(at), it.name.clone()));
    unique(names, "encounters", &mut faults);
    if faults.0.is_empty() && is_whole {
        faults.about_others(|faults| states::states(scenario, faults));
    }
    faults.0
}

fn unique(names: impl Iterator<Item = (KeyOwner, String)>, what: &str, faults: &mut Faults) {
    let mut seen = HashMap::new();
    for (owner, name) in names.filter(|(_, name)| !name.is_empty()) {
        if seen.insert(name_form(&name), owner).is_some_and(|earlier| earlier != owner) {
            let help = "give each its own `name`; case, spaces and punctuation make no difference";
            let problem = Problem::new(format!("two {what} are called \"{name}\"")).help(help);
            if !faults.0.last().is_some_and(|last| last.owner == owner && last.keys == ["name"]) {
                faults.add(owner, &["name"], problem);
            }
        }
    }
}

impl<'a> CheckedEncounter<'a> {
    fn new(scenario: &'a Scenario, at: usize) -> Self {
        let here =
            |owner: &KeyOwner| !matches!(*owner, KeyOwner::Adversary(fight, _) if fight != at);
        let entries = scenario.owned_entries().filter(|(owner, ..)| here(owner)).collect();
        Self { scenario, at, encounter: &scenario.encounters[at], entries }
    }

    fn side(&self, side: Side) -> Vec<&'a Entry> {
        self.entries.iter().filter(|it| it.1 == side).map(|it| it.2).collect()
    }

    /// Whether the headcount is within its limit. The entry that passes it is to blame.
    fn fits(&self, faults: &mut Faults) -> bool {
        let total: usize = self.entries.iter().map(|it| copies(it.2)).sum();
        let (most, mut so_far) = (limits::COMBATANTS, 0);
        let over = self.entries.iter().find(|it| {
            so_far += copies(it.2);
            so_far > most
        });
        if let Some(&(owner, ..)) = over {
            let message =
                format!("the fight has {total} combatants and groups; the limit is {most}");
            let help = "a minion group counts as one, whatever its `size`";
            faults.add(owner, &["count"], Problem::new(message).help(help));
        }
        over.is_none()
    }

    fn unique_names(&self, faults: &mut Faults) {
        let names = self.entries.iter().flat_map(|&(owner, _, entry)| {
            let copies = entry.copies().into_iter().map(|(name, _)| name);
            let own = &entry.profile.name;
            [own.clone()]
                .into_iter()
                .chain(copies.filter(|_| !own.is_empty()))
                .map(move |name| (owner, name))
        });
        unique(names, "combatants", faults);
    }

    /// Each side must be there at the start, and everyone else must be able to come.
    fn sides(&self, faults: &mut Faults) {
        let everyone: Vec<&Entry> =
            self.entries.iter().map(|it| it.2).filter(|it| is_fielded(it)).collect();
        for side in Side::BOTH {
            let owner =
                if side == Side::Party { KeyOwner::Scenario } else { KeyOwner::Encounter(self.at) };
            let mut fielded =
                self.side(side).into_iter().filter(|entry| is_fielded(entry)).peekable();
            let problem = if fielded.peek().is_none() {
                let help = match side {
                    Side::Party => "add a [[party]] table, or party = \"starting\" at the top",
                    Side::Adversaries => {
                        "add an [[adversaries]] table, such as one with name = \"Stormtrooper\""
                    }
                };
                Problem::new(format!("there is no one in `{side}`")).help(help)
            } else if fielded.all(|entry| entry.arrives != Arrival::AtStart) {
                Problem::new(format!("no one in `{side}` is there at the start"))
                    .help("take `arrives` off one entry")
            } else {
                continue;
            };
            faults.add(owner, &[side.name()], problem);
        }
        for &(owner, _, entry) in self.entries.iter().filter(|it| is_fielded(it.2)) {
            let Arrival::WhenFalls(name) = &entry.arrives else { continue };
            if is_waiting_on(entry, name, &everyone, &mut Vec::new()) {
                let message =
                    format!("{} can never arrive: it waits for its own fall", entry.profile.name);
                faults.add(owner, &["arrives"], Problem::new(message));
            }
            faults.refer(owner, &["arrives", "when_falls"], name, "the combatants", &everyone);
        }
    }

    fn objective(&self, faults: &mut Faults) {
        let (owner, Encounter { objective, max_rounds, .. }) =
            (KeyOwner::Encounter(self.at), self.encounter);
        for name in &objective.drop {
            faults.refer(
                owner,
                &["objective", "drop"],
                name,
                "the adversaries",
                &self.side(Side::Adversaries),
            );
        }
        for name in &objective.protect {
            faults.refer(
                owner,
                &["objective", "protect"],
                name,
                "the party",
                &self.side(Side::Party),
            );
        }
        let gives_chase = self.encounter.chase.is_some_and(|it| it.quarry == Side::Adversaries);
        let lasting =
            [("hold_out", objective.hold_out.is_some()), ("escape", objective.escape.is_some())];
        for (key, _) in lasting.into_iter().filter(|&(_, is_set)| is_set && gives_chase) {
            let problem = Problem::new(format!("a party that gives chase cannot win by `{key}`"));
            let help = "take it off, or write quarry = \"party\"";
            faults.add(owner, &["objective", key], problem.help(help));
        }
        if let Some(round) = objective.hold_out.filter(|round| round > max_rounds) {
            let message = format!("the party cannot hold out for {round} rounds of {max_rounds}");
            faults.add(
                owner,
                &["objective", "hold_out"],
                Problem::new(message).help("raise `max_rounds`"),
            );
        }
    }
}

/// Whether `name` cannot fall until `waiting` has.
fn is_waiting_on<'a>(
    waiting: &Entry,
    name: &'a str,
    everyone: &[&'a Entry],
    seen: &mut Vec<&'a str>,
) -> bool {
    if seen.contains(&name) {
        return false;
    }
    seen.push(name);
    answers(waiting, name)
        || everyone.iter().any(|entry| match &entry.arrives {
            Arrival::WhenFalls(next) => {
                answers(entry, name) && is_waiting_on(waiting, next, everyone, seen)
            }
            _ => false,
        })
}

/// Orders must name people who are in some encounter with whoever has them. A spare's are checked
/// when it is fielded.
fn orders(scenario: &Scenario, faults: &mut Faults) {
    let mut check = |owner: KeyOwner, side: Side, play: &Play, keys: &[&str]| {
        if play.focus.is_empty() && play.flee_without.is_none() {
            return;
        }
        let met = |other: KeyOwner| match (owner, other) {
            (KeyOwner::Adversary(ours, _), KeyOwner::Adversary(theirs, _)) => ours == theirs,
            _ => true,
        };
        let of = |side| -> Vec<&Entry> {
            let entries = scenario.owned_entries().filter(|it| it.1 == side && met(it.0));
            entries.map(|it| it.2).filter(|it| is_fielded(it)).collect()
        };
        let enemies = of(side.other());
        for name in &play.focus {
            faults.refer(owner, &[keys, &["focus"]].concat(), name, "its enemies", &enemies);
        }
        if let Some(name) = &play.flee_without {
            faults.refer(owner, &[keys, &["flee_without"]].concat(), name, "its side", &of(side));
        }
    };
    for side in Side::BOTH {
        check(KeyOwner::Scenario, side, &scenario.play[side], &["play", side.name()]);
    }
    for (owner, side, entry) in scenario.owned_entries().filter(|it| is_fielded(it.2)) {
        check(owner, side, &entry.play, &["play"]);
    }
    for side in Side::BOTH.into_iter().filter(|&side| scenario.play[side].tactics.is_some()) {
        let problem = Problem::new("a side's tactics are not among its orders");
        let help = format!("write tactics = {{ {side} = \"...\" }} at the top of the file");
        faults.add(KeyOwner::Scenario, &["play", side.name(), "tactics"], problem.help(help));
    }
}

//! One party against each of many profiles.

use std::mem::{replace, take};

use super::{Basis, MOST_VARIANTS, Sampling, Variant, danger, play};
use crate::diagnostic::{Error, Problem};
use crate::model::crew::craft;
use crate::model::omission::Omission;
use crate::model::{Encounter, Entry, Objective, Play, Scenario, Seat, Vehicle};
use crate::rules::{Kind, Scale, Side};
use crate::scenario::stock;
use crate::scenario::{Shelf, Sourced};
use crate::sim::{Cancelled, Watch};
use crate::text::same;

/// The stock minions who crew every ranked vehicle, so that only the vehicles differ.
pub const CREW: &str = "TIE pilot";
/// The largest craft that are ranked as squadrons.
const STARFIGHTER: u8 = 3;
/// What the foe is called in its scenario, since its own name might be a party member's too.
const RANKED: &str = "The ranked profile";

/// A library, played.
#[derive(Clone, Debug, PartialEq)]
pub struct Rank {
    /// Its scenario has the party and the setting, and no adversaries.
    pub basis: Basis,
    pub numbers: Numbers,
    /// The most dangerous first.
    pub foes: Vec<Foe>,
    /// The profiles that could not be fielded, each with the cause.
    pub left_out: Vec<String>,
}

/// How many of each profile are fielded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Numbers {
    /// Of a group, for minions.
    pub size: u16,
    /// Groups, or copies of anyone else.
    pub count: u16,
}

impl Numbers {
    pub const USUAL: Self = Self { size: 4, count: 1 };
}

/// A profile, and how the party fared against it.
#[derive(Clone, Debug, PartialEq)]
pub struct Foe {
    pub name: String,
    /// The file that it came from.
    pub source: String,
    /// What reading it dropped, guessed or corrected.
    pub notes: Vec<String>,
    pub variant: Variant,
}

impl Foe {
    /// As it was fielded; for a vehicle, its pilots.
    pub fn entry(&self) -> &Entry {
        &self.variant.scenario.encounters[0].adversaries[0]
    }

    /// The vehicle that it is, if it is one.
    pub fn vehicle(&self) -> Option<&Vehicle> {
        self.variant.scenario.vehicle_of(self.entry())
    }

    /// Its members and its groups: for a vehicle, the ships of a squadron and the squadrons.
    pub fn numbers(&self) -> Numbers {
        let entry = self.entry();
        if entry.seat.is_none() {
            return Numbers { size: entry.size, count: entry.count };
        }
        let crews = &self.variant.scenario.encounters[0].adversaries;
        Numbers { size: 1, count: crews.iter().filter(|it| it.seat == entry.seat).count() as u16 }
    }

    /// What the party or it has that is not played, with its own under its name.
    pub fn omissions(&self) -> Vec<Omission> {
        let mut omissions = self.variant.scenario.omissions();
        let own = omissions.iter_mut().filter(|it| it.owner.starts_with(RANKED));
        own.for_each(|omission| omission.owner.clone_from(&self.name));
        omissions
    }

    /// Whether it has something that is not played and could change its fight.
    pub fn is_provisional(&self) -> bool {
        let omissions = self.variant.scenario.omissions();
        omissions.iter().any(|it| it.owner.starts_with(RANKED) && it.favours().is_some())
    }
}

pub struct RankSetup {
    stage: Scenario,
    numbers: Numbers,
    foes: Vec<Foe>,
    left_out: Vec<String>,
}

impl RankSetup {
    /// Keeps the scenario's party, rules, tactics and first encounter's setting. Between ships it
    /// ranks the library's vehicles, and otherwise its characters.
    pub fn new(scenario: Scenario, library: Shelf, numbers: Numbers) -> Result<Self, Error> {
        let (stage, mut entries, mut vehicles) =
            (stage(scenario)?, library.entries, library.vehicles);
        let (count, others, why) = if is_between_ships(&stage) {
            (
                vehicles.len(),
                take(&mut entries).len(),
                "characters, since this fight is between ships",
            )
        } else {
            (entries.len(), take(&mut vehicles).len(), "vehicles, since this fight is on foot")
        };
        if count > MOST_VARIANTS {
            let cause = format!("there are {count} profiles, and the limit is {MOST_VARIANTS}");
            return Err(Problem::new(cause).help("rank one folder or file at a time").into());
        }
        let failures = library.failures.into_iter().filter(|failure| !failure.unrecognised);
        let mut faults: Vec<_> = failures.map(|failure| (failure.name, failure.problem)).collect();
        let mut foes = Vec::new();
        let people = entries.into_iter().map(|item| on_foot(&stage, item, numbers));
        for foe in people.chain(vehicles.into_iter().map(|item| crewed(&stage, item, numbers))) {
            match foe.variant.scenario.check() {
                Ok(()) => foes.push(foe),
                Err(error) => {
                    faults
                        .push((Some(foe.name), error.problems()[0].clone().at(&foe.source, None)));
                }
            }
        }
        let others = (others > 0).then(|| format!("{why}: {others}"));
        if foes.is_empty() {
            let mut none = Problem::new("the library has no profile that can be fielded");
            none.help = others.map(|others| format!("left out were {others}"));
            return Err(faults.into_iter().take(3).map(|fault| fault.1).chain([none]).collect());
        }
        let written = |(name, problem): (Option<String>, Problem)| {
            let parts = [problem.file, name, Some(problem.message)].into_iter().flatten();
            parts.collect::<Vec<_>>().join(": ")
        };
        let left_out = faults.into_iter().map(written).chain(others).collect();
        Ok(Self { stage, numbers, foes, left_out })
    }

    pub fn play(self, sampling: Sampling, watch: &dyn Watch) -> Result<Rank, Cancelled> {
        let Self { stage, numbers, mut foes, left_out } = self;
        let basis = Basis::new(stage, sampling, foes.len());
        let variants: Vec<_> = foes.iter().map(|foe| foe.variant.clone()).collect();
        let played = play::each(&variants, &[], &basis, watch)?;
        foes.iter_mut().zip(played).for_each(|(foe, played)| foe.variant = played);
        foes.sort_by(|a, b| danger::descending(&a.variant.summary, &b.variant.summary));
        Ok(Rank { basis, numbers, foes, left_out })
    }
}

/// Whether it is vehicles that the scenario's party is to be set against.
pub fn is_between_ships(scenario: &Scenario) -> bool {
    scenario.encounters.first().is_some_and(|first| first.scale == Scale::Planetary)
}

/// The scenario without its adversaries, or anything that names them.
pub(super) fn stage(mut scenario: Scenario) -> Result<Scenario, Problem> {
    if scenario.now.is_some() {
        let problem = Problem::new("this fight is under way, so it cannot get a new lineup");
        return Err(problem.help("give the scenario that it began from, or a party"));
    }
    let first = scenario.encounters.first().cloned().unwrap_or_default();
    let mut objective = Objective { drop: Vec::new(), ..first.objective.clone() };
    objective.protect.retain(|name| is_of_party(&scenario, &first, name));
    let adversaries = Vec::new();
    let alone = vec![Encounter { name: String::new(), adversaries, objective, ..first }];
    for encounter in replace(&mut scenario.encounters, alone) {
        scenario.forget_notes(&encounter.adversaries);
    }
    scenario.lapse_settings(Side::Adversaries);
    let boarded: Vec<String> = scenario.boarded().map(|it| it.1.into()).collect();
    scenario.vehicles.retain(|it| boarded.iter().any(|name| same(name, &it.name)));
    let party = &mut scenario.party;
    for play in party.iter_mut().map(|entry| &mut entry.play).chain(&mut scenario.play.0) {
        *play = Play { focus: Vec::new(), flee_without: None, ..play.clone() };
    }
    Ok(scenario)
}

/// Whether `name` is that of a party's entry or vehicle, or of one of their copies.
fn is_of_party(scenario: &Scenario, encounter: &Encounter, name: &str) -> bool {
    let is_member = |entry: &Entry| {
        same(&entry.profile.name, name) || entry.copies().iter().any(|copy| same(&copy.0, name))
    };
    let mut ships = craft(scenario, encounter).into_iter().filter(|it| it.side == Side::Party);
    scenario.party.iter().any(is_member)
        || ships.any(|it| same(&it.name, name) || same(&it.vehicle.name, name))
}

fn notes_of<T>(item: &Sourced<T>) -> Vec<String> {
    item.notes.iter().map(ToString::to_string).collect()
}

fn on_foot(stage: &Scenario, item: Sourced<Entry>, numbers: Numbers) -> Foe {
    let (source, notes, mut scenario) = (item.file.clone(), notes_of(&item), stage.clone());
    let mut profile = scenario.adopt(item).profile;
    let name = replace(&mut profile.name, RANKED.into());
    let size = if profile.kind == Kind::Minion { numbers.size } else { 1 };
    scenario.encounters[0].adversaries =
        vec![Entry { size, count: numbers.count, ..Entry::new(profile) }];
    Foe { name, source, notes, variant: Variant::of(scenario) }
}

/// Starfighters come in squadrons. A larger ship has a group at the helm and one at each weapon.
fn crewed(stage: &Scenario, item: Sourced<Vehicle>, numbers: Numbers) -> Foe {
    let (source, notes, mut scenario) = (item.file.clone(), notes_of(&item), stage.clone());
    let vehicle = scenario.adopt(item);
    let stock = stock::adversaries().entries.iter().find(|item| item.it.profile.name == CREW);
    let stock = &stock.expect("the catalogue has the crew").it;
    let gunners = vehicle.weapons.len() as u16;
    let (ships, posts) = match vehicle.silhouette {
        ..=STARFIGHTER => (1, vec![(None, numbers.count)]),
        _ => (numbers.count, vec![(Some(Seat::Pilot), 1), (Some(Seat::Gunner), gunners)]),
    };
    for ship in (1..=ships).map(|number| format!("{RANKED} no. {number}")) {
        for &(seat, count) in &posts {
            let aboard = Some(ship.clone());
            let mut crew = Entry { size: numbers.size, count, seat, aboard, ..stock.clone() };
            crew.profile.name = format!("{ship}'s {}s", seat.unwrap_or(Seat::Pilot));
            scenario.encounters[0].adversaries.push(crew);
        }
        scenario.vehicles.push(Vehicle { name: ship, ..vehicle.clone() });
    }
    Foe { name: vehicle.name, source, notes, variant: Variant::of(scenario) }
}

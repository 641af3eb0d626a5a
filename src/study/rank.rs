//! One party against each of many profiles.

use super::{Basis, MOST_VARIANTS, Sampling, Variant, danger, play};
use crate::diagnostic::{Error, Problem};
use crate::model::{Encounter, Entry, Objective, Play, Scenario};
use crate::rules::{Kind, Scale};
use crate::scenario::{Item, Shelf};
use crate::sim::{Cancelled, Watch};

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
    /// As it was fielded.
    pub fn entry(&self) -> &Entry {
        &self.variant.scenario.encounters[0].adversaries[0]
    }

    /// What it has that might matter and is not played.
    pub fn unmodelled(&self) -> Vec<String> {
        self.entry().profile.unmodelled(&self.variant.scenario.talents)
    }
}

pub struct RankSetup {
    stage: Scenario,
    numbers: Numbers,
    foes: Vec<Foe>,
    left_out: Vec<String>,
}

impl RankSetup {
    /// Keeps the scenario's party, rules, tactics and first encounter's setting.
    pub fn new(scenario: Scenario, library: Shelf, numbers: Numbers) -> Result<Self, Error> {
        if library.entries.len() > MOST_VARIANTS {
            let count = library.entries.len();
            let cause = format!("there are {count} profiles, and the limit is {MOST_VARIANTS}");
            return Err(Problem::new(cause).help("rank one folder or file at a time").into());
        }
        let stage = stage(scenario)?;
        let failures = library.failures.into_iter().filter(|failure| !failure.unrecognised);
        let mut faults: Vec<_> = failures.map(|failure| (failure.name, failure.problem)).collect();
        let mut foes = Vec::new();
        for foe in library.entries.into_iter().map(|item| fielded(&stage, item, numbers)) {
            match foe.variant.scenario.check() {
                Ok(()) => foes.push(foe),
                Err(error) => {
                    faults
                        .push((Some(foe.name), error.problems()[0].clone().at(&foe.source, None)));
                }
            }
        }
        if foes.is_empty() {
            let none = Problem::new("the library has no profile that can be fielded");
            return Err(faults.into_iter().take(3).map(|fault| fault.1).chain([none]).collect());
        }
        let written = |(name, problem): (Option<String>, Problem)| {
            let parts = [problem.file, name, Some(problem.message)].into_iter().flatten();
            parts.collect::<Vec<_>>().join(": ")
        };
        let vehicles = library.vehicles.len();
        let vehicles = (vehicles > 0).then(|| format!("vehicles, which need a crew: {vehicles}"));
        let left_out = faults.into_iter().map(written).chain(vehicles).collect();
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

/// The scenario without its adversaries, or anything that names them.
fn stage(mut scenario: Scenario) -> Result<Scenario, Problem> {
    let first = scenario.encounters.first().cloned().unwrap_or_default();
    if first.scale == Scale::Planetary {
        return Err(Problem::new(
            "profiles are ranked on foot, and this scenario is between ships",
        )
        .help("give a scenario on the personal scale, or a party"));
    }
    let (adversaries, objective) = (Vec::new(), Objective::default());
    scenario.encounters = vec![Encounter { name: String::new(), adversaries, objective, ..first }];
    let party = &mut scenario.party;
    scenario.vehicles.retain(|vehicle| {
        let names = party.iter().filter_map(|entry| entry.aboard.as_deref());
        names.into_iter().any(|name| crate::text::same(name, &vehicle.name))
    });
    for play in party.iter_mut().map(|entry| &mut entry.play).chain(&mut scenario.play.0) {
        *play = Play { focus: Vec::new(), flee_without: None, ..play.clone() };
    }
    Ok(scenario)
}

fn fielded(stage: &Scenario, item: Item<Entry>, numbers: Numbers) -> Foe {
    let (source, notes, mut scenario) = (item.file.clone(), item.notes.clone(), stage.clone());
    let mut profile = scenario.adopt(item).profile;
    // Its own name might be a party member's too.
    let name = std::mem::replace(&mut profile.name, "The ranked profile".into());
    let size = if profile.kind == Kind::Minion { numbers.size } else { 1 };
    scenario.encounters[0].adversaries =
        vec![Entry { size, count: numbers.count, ..Entry::new(profile) }];
    Foe { name, source, notes, variant: Variant::of(scenario) }
}

//! What a study can rank by, show or aim at: a figure of the whole fight, or of one combatant.

use std::fmt;

use super::owner::Owner;
use crate::diagnostic::Problem;
use crate::game::{Fate, Member, Record};
use crate::model::{Encounter, Scenario};
use crate::plan::Plan;
use crate::rules::Side;
use crate::stats::Figure;
use crate::text::{Word, nearest, same, words};

words! {
    /// What befalls one combatant or vehicle.
    pub enum Lot {
        Down = "down" | "disabled",
        Dead = "dead" | "destroyed",
        Dying = "dying",
        DownInRoundOne = "down_in_round_one" | "down_in_round_1",
        DownBeforeActing = "down_before_acting",
        GaveUp = "gave_up",
        Wounds = "mean_wounds" | "wounds" | "hull_trauma",
        Strain = "mean_strain" | "strain" | "system_strain",
        Criticals = "mean_criticals" | "criticals",
        Lost = "mean_lost" | "lost",
        DamageDealt = "mean_damage_dealt" | "damage_dealt",
        Attacks = "mean_attacks" | "attacks",
        HitsTaken = "mean_hits_taken" | "hits_taken",
        HitsSoaked = "mean_hits_soaked" | "hits_soaked",
    }
}

impl Lot {
    fn label(self) -> &'static str {
        match self {
            Self::Down => "goes down",
            Self::Dead => "dies",
            Self::Dying => "is left dying",
            Self::DownInRoundOne => "falls in round 1",
            Self::DownBeforeActing => "falls before acting",
            Self::GaveUp => "gives up",
            Self::Wounds => "wounds",
            Self::Strain => "strain",
            Self::Criticals => "criticals",
            Self::Lost => "losses",
            Self::DamageDealt => "damage",
            Self::Attacks => "attacks",
            Self::HitsTaken => "hits taken",
            Self::HitsSoaked => "hits soaked",
        }
    }

    fn is_chance(self) -> bool {
        self <= Self::GaveUp
    }

    /// Whether it is a state that a day carries on, and not something to add up.
    fn is_state(self) -> bool {
        matches!(self, Self::Wounds | Self::Strain | Self::Criticals | Self::Lost)
    }

    fn of(self, fate: &Fate) -> u32 {
        let marked = |mark| u32::from(fate.marks & mark != 0);
        match self {
            Self::Down => marked(Fate::DOWN),
            Self::Dead => marked(Fate::DEAD),
            Self::Dying => marked(Fate::DYING),
            Self::DownInRoundOne => marked(Fate::DOWN_IN_ROUND_ONE),
            Self::DownBeforeActing => marked(Fate::DOWN_BEFORE_ACTING),
            Self::GaveUp => marked(Fate::GAVE_UP),
            Self::Wounds => fate.wounds,
            Self::Strain => fate.strain.into(),
            Self::Criticals => fate.criticals.into(),
            Self::Lost => fate.lost.into(),
            Self::DamageDealt => fate.damage_dealt,
            Self::Attacks => fate.attacks,
            Self::HitsTaken => fate.hits_taken,
            Self::HitsSoaked => fate.hits_soaked,
        }
    }
}

/// A figure, written `party_win` or `Vos.down_in_round_one`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Measure {
    Figure(Figure),
    /// Where the name has several copies, a chance is that of any of them and a count is their sum.
    Of {
        name: String,
        /// The one encounter of a day that counts, by name.
        encounter: Option<String>,
        lot: Lot,
    },
}

impl Measure {
    /// Reads a measure, whose combatant must be in `scenario`.
    pub fn parse(typed: &str, scenario: &Scenario) -> Result<Self, Problem> {
        let unknown =
            |what, advice| Problem::new(format!("there is no figure `{what}`")).help(advice);
        let Some((name, lot)) = typed.rsplit_once('.') else {
            let figure = Figure::parse(typed).ok_or_else(|| unknown(typed, Figure::advice(typed)));
            return figure.map(Self::Figure);
        };
        let lot = Lot::parse(lot).ok_or_else(|| unknown(lot, Lot::advice(lot)))?;
        let (name, names) = (name.trim().trim_matches('"'), names(scenario));
        if let Some(known) = names.iter().find(|known| same(known, name)) {
            return Ok(Self::Of { name: known.clone(), encounter: None, lot });
        }
        let in_encounter = |(at, encounter): (usize, &Encounter)| {
            let mut owners = names.iter().map(|it| Owner::new(scenario, encounter, it));
            let name = owners.find(|it| it.is_called(name))?.name.into();
            let measure = Self::Of { name, encounter: Some(encounter.name.clone()), lot };
            measure.applies_in(scenario, at).then_some(measure)
        };
        scenario.encounters.iter().enumerate().find_map(in_encounter).ok_or_else(|| {
            Problem::new(format!("there is no one called \"{name}\" in the fight"))
                .help(name_advice(name, &names))
        })
    }

    pub fn is_chance(&self) -> bool {
        match self {
            Self::Figure(figure) => figure.is_chance(),
            Self::Of { lot, .. } => lot.is_chance(),
        }
    }

    /// Whether whoever it is of takes part in the encounter at that place.
    pub(super) fn applies_in(&self, scenario: &Scenario, encounter: usize) -> bool {
        Follower::new(self, scenario, &Plan::plain(scenario))
            .is_none_or(|follower| !follower.places[encounter].is_empty())
    }

    /// What to call it in a table or a chart.
    pub fn label(&self) -> String {
        match self {
            Self::Figure(figure) => figure.label().into(),
            Self::Of { name, encounter, lot } => {
                let place = encounter.as_ref().map(|it| format!(" ({it})")).unwrap_or_default();
                let joint = if lot.is_chance() { "" } else { ":" };
                format!("{name}{place}{joint} {}", lot.label())
            }
        }
    }
}

impl From<Figure> for Measure {
    fn from(figure: Figure) -> Self {
        Self::Figure(figure)
    }
}

/// As it is typed, and as its column is named.
impl fmt::Display for Measure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Figure(figure) => figure.fmt(f),
            Self::Of { name, encounter: None, lot } => write!(f, "{name}.{lot}"),
            Self::Of { name, encounter: Some(it), lot } => write!(f, "{it}.{name}.{lot}"),
        }
    }
}

/// Every entry, copy and vehicle.
fn names(scenario: &Scenario) -> Vec<String> {
    let entries = scenario.encounters.iter().flat_map(|encounter| scenario.entries(encounter));
    let mut names: Vec<String> = entries.map(|(_, entry)| entry.profile.name.clone()).collect();
    let plan = Plan::plain(scenario);
    let members = (0..plan.encounters()).flat_map(|encounter| plan.roster(encounter));
    names.extend(scenario.vehicles.iter().map(|vehicle| vehicle.name.clone()));
    names.extend(members.map(|member| member.name.clone()));
    let mut seen = std::collections::BTreeSet::new();
    names.retain(|name| seen.insert(name.clone()));
    names
}

/// What to tell someone whose `typed` is none of `names`.
pub(super) fn name_advice(typed: &str, names: &[String]) -> String {
    match nearest(typed, names.iter().map(String::as_str)) {
        Some(near) => format!("did you mean \"{near}\"?"),
        None => format!("use one of: {}", names.join(", ")),
    }
}

/// Reads one combatant's measure from a plan's records.
pub(super) struct Follower {
    lot: Lot,
    /// In each encounter's roster.
    places: Vec<Vec<usize>>,
    /// Whether each encounter finds it as the last left it. Adversaries are new each time.
    is_carried: bool,
}

impl Follower {
    /// Nothing, for a figure of the whole fight.
    pub fn new(measure: &Measure, scenario: &Scenario, plan: &Plan) -> Option<Self> {
        let Measure::Of { name, encounter, lot } = measure else { return None };
        let counts = |at: usize| {
            encounter.as_ref().is_none_or(|only| same(only, &scenario.encounters[at].name))
        };
        let places: Vec<_> = (0..plan.encounters())
            .map(|at| if counts(at) { places_of(name, plan.roster(at)) } else { Vec::new() })
            .collect();
        let is_carried = places.iter().enumerate().any(|(at, places)| {
            places.iter().any(|&place| plan.roster(at)[place].side == Side::Party)
        });
        Some(Self { lot: *lot, places, is_carried })
    }

    /// Makes it read the record of one encounter alone.
    pub fn keep_to(&mut self, encounter: usize) {
        self.places = vec![self.places.swap_remove(encounter)];
    }

    pub fn read(&self, records: &[Record]) -> u32 {
        let met = records.iter().zip(&self.places).filter(|(_, places)| !places.is_empty());
        let mut values = met.map(|(record, places)| {
            places
                .iter()
                .map(|&place| self.lot.of(&record.fates[place]))
                .fold(0, u32::saturating_add)
        });
        match self.lot {
            lot if lot.is_chance() => values.any(|value| value > 0).into(),
            lot if lot.is_state() && self.is_carried => values.next_back().unwrap_or(0),
            _ => values.fold(0, u32::saturating_add),
        }
    }
}

/// The member called `name`, or else its numbered copies.
fn places_of(name: &str, roster: &[Member]) -> Vec<usize> {
    let is_copy = |member: &Member| {
        let numbered = member.name.rsplit_once(' ');
        numbered.is_some_and(|(entry, number)| same(entry, name) && number.parse::<u8>().is_ok())
    };
    match roster.iter().position(|member| same(&member.name, name)) {
        Some(place) => vec![place],
        None => (0..roster.len()).filter(|&place| is_copy(&roster[place])).collect(),
    }
}

//! Reasons not to take a result at its word.

use super::{CombatantResult, EncounterReport, Report};
use crate::report::number::{counted, list, percent};
use crate::stats::Figure;

/// The share of draws that is worth a warning.
pub const MANY_DRAWS: f64 = 0.05;

#[derive(Clone, Debug, PartialEq)]
pub enum Warning {
    Draws {
        share: f64,
        max_rounds: u8,
    },
    NeverAttack {
        names: Vec<String>,
        encounter: String,
        basic: bool,
    },
    NeverReached {
        encounter: String,
    },
    NoPcs,
    /// `--fights` stopped the run short of `--precision`.
    Imprecise {
        asked: f64,
        reached: f64,
    },
}

pub(super) fn all(report: &Report) -> Vec<Warning> {
    let mut warnings = Vec::new();
    let share = report.estimate(Figure::Draw).value;
    if share >= MANY_DRAWS {
        let draws = |n: &usize| report.encounters[*n].summary.moments(Figure::Draw).sum;
        let most_drawn = (0..report.encounters.len()).max_by_key(draws).unwrap_or(0);
        let max_rounds = report.scenario.encounters[most_drawn].max_rounds;
        warnings.push(Warning::Draws { share, max_rounds });
    }
    let basic = report.scenario.tactics.0.contains(&crate::model::Tactics::Basic);
    warnings.extend(report.encounters.iter().filter_map(|encounter| idle(encounter, basic)));
    let unreached = report.encounters.iter().find(|encounter| encounter.summary.fights() == 0);
    warnings.extend(unreached.map(|first| Warning::NeverReached { encounter: first.name.clone() }));
    if !report.cast().iter().any(CombatantResult::is_pc) {
        warnings.push(Warning::NoPcs);
    }
    warnings
}

fn idle(encounter: &EncounterReport, basic: bool) -> Option<Warning> {
    let is_idle = |one: &&CombatantResult| one.member.meant_to_attack && one.attacks.value == 0.0;
    let idle = encounter.combatants.iter().filter(is_idle);
    let names: Vec<String> = idle.map(|one| one.member.name.clone()).collect();
    let encounter = encounter.name.clone();
    (!names.is_empty()).then_some(Warning::NeverAttack { names, encounter, basic })
}

impl std::fmt::Display for Warning {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Draws { share, max_rounds } => write!(
                f,
                "{} of fights are draws, with both sides still standing after {}. Raise \
                 max_rounds, or check that each side can reach and hurt the other.",
                percent(*share),
                counted((*max_rounds).into(), "round"),
            ),
            Self::NeverAttack { names, encounter, basic } => write!(
                f,
                "{} never got to attack{}{encounter}. Check that a weapon reaches and can hurt{}.",
                list(names),
                if encounter.is_empty() { "" } else { " in " },
                if *basic { ": under basic tactics no one moves" } else { ", and who acts first" },
            ),
            Self::NeverReached { encounter } => {
                write!(f, "The party never got as far as {encounter}, so it has no figures.")
            }
            Self::NoPcs => f.write_str(
                "No one in the party is of kind \"pc\", so the figures for PCs are all zero and \
                 the verdict rests on defeats alone.",
            ),
            Self::Imprecise { asked, reached } => write!(
                f,
                "The limit on fights stopped the run at ±{}, short of the ±{} asked for.",
                percent(*reached),
                percent(*asked),
            ),
        }
    }
}

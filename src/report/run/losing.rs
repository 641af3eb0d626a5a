//! How a fight is lost, where that is not by the whole party falling.

use super::{EncounterReport, Report};
use crate::game::ChaseEnding;
use crate::model::Encounter;
use crate::report::number::list;
use crate::rules::Side;
use crate::stats::Figure;
use crate::text::same;

/// From these shares of the losses, one way of losing is named as the usual one, or the only one.
const MOSTLY: f64 = 0.5;
const ALWAYS: f64 = 0.9995;

impl Report {
    /// A sentence on the commonest such way, if it is that of most losses.
    pub(super) fn how_it_is_lost(&self) -> Option<String> {
        let lost = self.estimate(Figure::PartyLoss).value;
        let encounters = self.scenario.encounters.iter().zip(&self.encounters);
        let ways = encounters.flat_map(|(setting, report)| {
            let place = if self.is_day() { format!(", in {}", report.name) } else { String::new() };
            let ways = self.ways_to_lose(setting, report).into_iter();
            ways.map(move |(chance, how)| (chance * report.reached.value, how + &place))
        });
        let (chance, how) = ways.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|it| it.0 > 0.0)?;
        let which = if chance >= ALWAYS * lost { "Every loss is" } else { "Most losses are" };
        (chance > MOSTLY * lost).then(|| format!("{which} because {how}."))
    }

    /// Each with its chance, in a fight that gets that far.
    fn ways_to_lose(&self, setting: &Encounter, report: &EncounterReport) -> Vec<(f64, String)> {
        let party = || report.combatants.iter().filter(|one| one.member.side == Side::Party);
        let is_protected = |name: &str| {
            let means = |wanted: &String| {
                let mut entries = self.scenario.party.iter();
                same(wanted, name)
                    || entries.any(|it| {
                        same(&it.profile.name, wanted)
                            && it.copies().iter().any(|copy| copy.0 == name)
                    })
            };
            setting.objective.protect.iter().any(means)
        };
        // The fight ends as the first of them falls, so their chances hardly overlap.
        let protected: Vec<_> = party().filter(|one| is_protected(&one.member.name)).collect();
        let names: Vec<&str> = protected.iter().map(|one| one.member.name.as_str()).collect();
        let falls = match &names[..] {
            [one] => format!("{one} goes down"),
            several => format!("one of {} goes down", list(several)),
        };
        let mut ways = vec![(protected.iter().map(|one| one.down.value).sum(), falls)];
        let chases =
            setting.chase.iter().flat_map(|chase| report.chase.iter().map(|it| (chase.quarry, it)));
        ways.extend(chases.filter_map(|(quarry, it)| match (quarry, it.ending) {
            (Side::Party, ChaseEnding::Caught) => {
                Some((it.chance.value, "the party is caught".into()))
            }
            (Side::Adversaries, ChaseEnding::GotAway) => {
                Some((it.chance.value, "the quarry gets away".into()))
            }
            _ => None,
        }));
        ways
    }
}

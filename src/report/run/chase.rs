//! How a chase ended, and when.

use crate::game::ChaseEnding;
use crate::report::sheet::CsvRow;
use crate::rules::Side;
use crate::stats::Estimate;
use crate::stats::moments::Moments;
use crate::stats::tally::RoundTally;
use crate::text::Word;

/// One way for a chase to end, over the fights that reached it.
#[derive(Clone, Debug)]
pub struct ChaseResult {
    pub ending: ChaseEnding,
    pub label: &'static str,
    pub chance: Estimate,
    /// The round in which it ends so, if it ever did.
    pub rounds: Option<Estimate>,
}

/// One for each ending. There are none without a `quarry`, or without `fights`.
pub(super) fn all(quarry: Option<Side>, tallies: &[RoundTally], fights: u64) -> Vec<ChaseResult> {
    let Some(quarry) = quarry.filter(|_| fights > 0) else { return Vec::new() };
    let result = |&ending: &ChaseEnding| {
        let mut rounds = Moments::default();
        (1..)
            .zip(tallies)
            .for_each(|(round, it)| rounds.add_many(round, it.chases[ending as usize]));
        ChaseResult {
            ending,
            label: label(ending, quarry),
            chance: Estimate::chance(rounds.count, fights),
            rounds: (rounds.count > 0).then(|| Estimate::mean(&rounds)),
        }
    };
    ChaseEnding::ALL.iter().map(result).collect()
}

fn label(ending: ChaseEnding, quarry: Side) -> &'static str {
    let labels = match ending {
        ChaseEnding::GotAway => ["Party gets away", "Quarry gets away"],
        ChaseEnding::Caught => ["Party is caught", "Quarry is caught"],
        ChaseEnding::ShotDown => ["Party is shot down", "Quarry is shot down"],
        ChaseEnding::PursuersDown => ["Pursuers all fall", "Party falls"],
    };
    labels[quarry as usize]
}

/// A chase's columns of encounters.csv. They are empty for an encounter with no `results`.
pub(super) fn row(results: &[ChaseResult]) -> CsvRow {
    ChaseEnding::ALL.iter().fold(CsvRow::new(), |row, &ending| {
        let result = results.iter().find(|it| it.ending == ending);
        row.estimate(ending.name(), result.map(|it| it.chance))
            .estimate(&format!("{ending}_rounds"), result.and_then(|it| it.rounds))
    })
}

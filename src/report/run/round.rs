//! How things stand at the end of each round.

use crate::game::Outcome;
use crate::report::sheet::CsvRow;
use crate::rules::{BySide, Side};
use crate::stats::moments::Moments;
use crate::stats::tally::RoundTally;
use crate::stats::{Estimate, Merge};
use crate::text::Word;

/// Over all fights. One that has already ended counts as it ended.
#[derive(Clone, Debug)]
pub struct RoundResult {
    /// From 1.
    pub number: usize,
    /// The chance that the fight is over by now.
    pub ended: Estimate,
    /// The chance that it has ended each way by now, indexed by [`Outcome`].
    pub outcomes: [Estimate; 3],
    /// How many are still in it. Minions count one each.
    pub standing: BySide<Estimate>,
}

/// The rounds before the `first` of a fight under way are not known, and are left out.
pub(super) fn all(tallies: &[RoundTally], fights: u64, first: u8) -> Vec<RoundResult> {
    let (mut outcomes, mut ended) = ([0u64; 3], [Moments::default(); 2]);
    let round = |(number, tally): (usize, &RoundTally)| {
        outcomes.merge(&tally.outcomes);
        ended.merge(&tally.ended.each_ref().map(|heads| heads.moments()));
        let mut standing = tally.going.each_ref().map(|heads| heads.moments());
        standing.merge(&ended);
        RoundResult {
            number,
            ended: Estimate::chance(outcomes.iter().sum(), fights),
            outcomes: outcomes.map(|times| Estimate::chance(times, fights)),
            standing: BySide(standing.each_ref().map(Estimate::mean)),
        }
    };
    (1..).zip(tallies).skip(usize::from(first) - 1).map(round).collect()
}

impl RoundResult {
    /// Its columns of rounds.csv.
    pub(super) fn row(&self) -> CsvRow {
        let row = CsvRow::new().with("round", self.number).estimate("ended", self.ended);
        let outcomes = Outcome::ALL.iter().zip(self.outcomes);
        outcomes
            .fold(row, |row, (outcome, chance)| row.estimate(outcome.name(), chance))
            .estimate("party_standing", self.standing[Side::Party])
            .estimate("adversaries_standing", self.standing[Side::Adversaries])
    }
}

//! A short second run, which shows how much of a verdict rests on how the adversaries are played.

use crate::model::{Scenario, Tactics};
use crate::plan::Plan;
use crate::report::number::{interval, percent};
use crate::rules::Side;
use crate::sim::{self, Cancelled, Watch};
use crate::stats::{Figure, Summary};

/// Its fights. A run that is itself shorter has no second one.
const FIGHTS: u64 = 4000;

#[derive(Clone, Debug)]
pub struct IfRuthless(pub Summary);

impl IfRuthless {
    /// The one that follows a run of so many `fights`. There is none unless the adversaries are `typical`.
    pub fn after(
        fights: u64,
        scenario: &Scenario,
        seed: u64,
        watch: &dyn Watch,
    ) -> Result<Option<Self>, Cancelled> {
        if scenario.tactics[Side::Adversaries] != Tactics::Typical || fights < FIGHTS {
            return Ok(None);
        }
        let mut scenario = scenario.clone();
        scenario.tactics[Side::Adversaries] = Tactics::Ruthless;
        watch.expect(FIGHTS);
        Ok(Some(Self(sim::summary(&Plan::new(&scenario), seed, 0..FIGHTS, watch)?)))
    }

    pub fn sentence(&self) -> String {
        let wins = self.0.estimate(Figure::PartyWin);
        let (difficulty, range) = (self.0.verdict().difficulty, interval(wins, percent));
        format!("With ruthless adversaries: {difficulty}, {} won ({range}).", percent(wins.value))
    }
}

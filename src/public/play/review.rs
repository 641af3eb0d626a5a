//! How much a player gives away.

use super::{Asked, Player, plan_for};
use crate::diagnostic::Error;
use crate::model::Scenario;
use crate::plan::Plan;
use crate::report::run::Simulation;
use crate::rules::Side;
use crate::search::{self, REVIEWED_FIGHTS};
use crate::stats::Estimate;

pub use crate::search::Blunder;

/// Each turn of some fights, set against the best way to play it that a search finds.
///
/// Both ways are judged by playing the rest of the fight out with the scenario's tactics. So choices
/// that a player makes in others' turns, such as to Dodge, are not judged.
#[derive(Clone, Debug)]
pub struct Review(search::Review);

impl Review {
    /// The chance of winning that `side` gives away in a fight, added up over its turns. `None` if
    /// the player does not play that side.
    pub fn lost(&self, side: Side) -> Option<Estimate> {
        self.0.lost[side]
    }

    /// How many turns were reviewed.
    pub fn turns(&self) -> u64 {
        self.0.turns
    }

    /// The worst few turns, worst first.
    pub fn blunders(&self) -> &[Blunder] {
        &self.0.blunders
    }
}

impl Simulation {
    /// Reviews the scenario's own tactics, as `longodds review` does: in 60 fights, unless this has
    /// its own number. Each takes up to a second.
    ///
    /// # Errors
    ///
    /// If the fights are not from 1 to 10¹², or this has a [`precision`](Self::precision).
    pub fn review(&self, scenario: &Scenario) -> Result<Review, Error> {
        let fights = self.fixed_fights("a review")?.unwrap_or(REVIEWED_FIGHTS);
        Ok(Review(search::review(&Plan::new(scenario), self.seed, fights, None, &())))
    }

    /// The same for `player`, in the fights of [`run_with`](Self::run_with).
    ///
    /// # Errors
    ///
    /// As for [`review`](Self::review), or if the player's side has anyone with `basic` tactics.
    pub fn review_with(&self, scenario: &Scenario, player: &dyn Player) -> Result<Review, Error> {
        let fights = self.fixed_fights("a review")?.unwrap_or(REVIEWED_FIGHTS);
        Ok(Review(search::review_own(
            &plan_for(scenario, player)?,
            self.seed,
            fights,
            &Asked(player),
        )))
    }
}

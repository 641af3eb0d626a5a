//! How a chase ends.

use crate::game::field::Field;
use crate::game::outcome::Outcome;
use crate::game::state::history::Mark;
use crate::rules::Side;
use crate::text::words;

words! {
    /// How a chase ended, for its quarry.
    pub enum ChaseEnding {
        GotAway = "got_away",
        /// Or it surrendered.
        Caught = "caught",
        ShotDown = "shot_down",
        /// No pursuer was left behind or gave up: they all fell.
        PursuersDown = "pursuers_down",
    }
}

impl Field<'_> {
    /// How the chase of `quarry` has ended, given the `outcome`. A draw is no ending.
    #[cold]
    pub fn chase_ending(&self, quarry: Side, outcome: Outcome) -> Option<ChaseEnding> {
        let has_left = |side: Side| {
            self.setup.sides[side].into_iter().any(|id| self[id].marks.contains(Mark::Gone))
        };
        let is_marked_down = self.has_failed_to_protect() || self.has_dropped_quarry();
        let pursuers = quarry.other();
        let pursuers_fell = !has_left(pursuers) && self.standing(pursuers).is_empty();
        Some(match (outcome, quarry) {
            (Outcome::Draw, _) => return None,
            (Outcome::PartyWin, Side::Party) | (Outcome::PartyLoss, Side::Adversaries) => {
                match pursuers_fell || is_marked_down {
                    true => ChaseEnding::PursuersDown,
                    false => ChaseEnding::GotAway,
                }
            }
            _ if has_left(quarry) => ChaseEnding::Caught,
            _ => ChaseEnding::ShotDown,
        })
    }
}

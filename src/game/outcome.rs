//! How a fight ends.

use crate::text::words;

words! {
    /// How a fight ended.
    #[non_exhaustive]
    pub enum Outcome {
        /// Every adversary is down, fled or surrendered, or the objective is met.
        PartyWin = "party_win",
        /// The party fell, retreated or failed its objective.
        PartyLoss = "party_loss",
        /// Both sides still stood after the last round.
        Draw = "draw",
    }
}

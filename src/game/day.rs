//! A scenario as the game plays it: its encounters in order, and how each starts.

use super::setup::Setup;
use super::state::State;
use crate::model::Destiny;

/// Everything about a scenario's fights that does not change from one to the next.
pub struct Game {
    pub setups: Vec<Setup>,
    /// The state of each before any die is rolled.
    pub starts: Vec<State>,
    pub destiny: Destiny,
}

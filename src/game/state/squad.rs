//! How things stand with the squad that someone leads.

use crate::rules::Formation;

/// All of it is blank while there is no squad. Its minions are then not among those `pending`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SquadState {
    pub formation: Option<Formation>,
    pub out_of_position: u8,
    /// Whether the next attack that hits cannot be passed on.
    pub leader_exposed: bool,
}

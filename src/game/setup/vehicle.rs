//! All that is fixed about one vehicle or squadron.

use crate::game::set::{Id, Set};
use crate::rules::Skill;

/// What a vehicle has besides its sheet.
#[derive(Clone, Debug)]
pub struct Hull {
    pub crew: Set,
    pub pilot: Option<Id>,
    pub top_speed: u8,
    pub start_speed: u8,
    pub handling: i8,
    pub defense: [u8; 4],
    pub piloting: Skill,
    /// In an atmosphere or on the ground.
    pub planetary: bool,
    /// A squadron that takes its damage ship by ship.
    pub per_ship: bool,
    /// Whether it drifts, and is not destroyed, past its hull threshold.
    pub important: bool,
}

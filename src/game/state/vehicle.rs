//! The state of one vehicle or squadron.

use crate::game::set::Set;
use crate::model::Arc;

/// What a vehicle has besides its unit.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ship {
    pub speed: u8,
    pub top_speed: u8,
    pub handling: i8,
    /// By zone, as angled and as damaged.
    pub defense: [u8; 4],
    /// The side that it turns to the enemy.
    pub facing: Arc,
    /// Pilot-only manoeuvres this round.
    pub pilot_manoeuvres: u8,
    /// Whether this round's pilot-only action has been taken.
    pub piloted: bool,
    /// The vehicle it last duelled for the advantage, and how often either has gained it.
    pub duel: (u8, u8),
    /// The vehicle whose tractor beam holds it, and the beam's rating.
    pub tractor: Option<(u8, u8)>,
    /// Downgrades from a copilot, and terrain Setback plotted away, for the next Piloting check.
    pub copiloted: u8,
    pub plotted: u8,
    /// The gunners still owed a Boost die by Fire Discipline.
    pub directed: u8,
    pub off_course: bool,
    /// The round from which its crew has no air.
    pub airless_from: u8,
    pub evaded_brilliantly: bool,
    /// Restarted after drifting: no weapons, and a critical hit with any more hull trauma.
    pub jury_rigged: bool,
    pub crewing: Crewing,
}

/// What follows from who aboard a vehicle still stands; kept by [`Field::note_crew`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Crewing {
    pub pilot: Set,
    /// What the pilot takes off its silhouette, and adds to its defence.
    pub tricky: u8,
    pub driven: u8,
    /// Upgrades on ranged and on melee attacks against it.
    pub upgrades: [u8; 2],
}

//! The state of one vehicle or squadron.

use enumset::EnumSet;

use super::history::{HitsTaken, Mark};
use super::injuries::CriticalHits;
use super::timed::LastingKind;
use crate::game::set::Set;
use crate::model::Arc;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(128))]
pub struct VehicleState {
    pub hull_trauma: i32,
    pub system_strain: i32,
    pub armour: i16,
    pub criticals: CriticalHits,
    /// Ships of the squadron, less any that a house rule took out of it.
    pub size: u8,
    /// Those still in the fight: 0 for a lone vehicle that is adrift or destroyed.
    pub ships: u8,
    /// Whether it has had this encounter's one try at its hull.
    pub hull_repaired: bool,
    /// A bit for each weapon that has no ammunition left.
    pub unusable: u32,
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
    pub marks: EnumSet<Mark>,
    pub hits: HitsTaken,

    // The rest follows from the above, and is kept because every attack reads it.
    /// A bit for each weapon that may no longer be as it began.
    pub used: u32,
    /// The kinds of timed effect on it.
    pub under: EnumSet<LastingKind>,
    pub crewing: Crewing,
}

/// What follows from who aboard a vehicle still stands; kept by `Field::note_crew`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Crewing {
    pub pilot: Set,
    /// What the pilot takes off its silhouette, and adds to its defence.
    pub tricky: u8,
    pub driven: u8,
    /// Upgrades on ranged and on melee attacks against it.
    pub upgrades: [u8; 2],
}

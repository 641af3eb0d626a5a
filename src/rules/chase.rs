//! The tables of a chase.

use std::cmp::Ordering;

/// The bands that the winner of a chase check moves the gap by.
pub fn bands_moved(winner_speed: u8, loser_speed: u8) -> u8 {
    1 + winner_speed.saturating_sub(loser_speed)
}

/// How one roll of a competitive check does against another. Each is its net successes, its Triumphs
/// and its net Advantage, which count in that order. Two failures are level.
pub fn compete(one: [i16; 3], other: [i16; 3]) -> Ordering {
    if one[0].max(other[0]) > 0 { one.cmp(&other) } else { Ordering::Equal }
}

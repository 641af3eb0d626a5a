//! Where everyone is. People have places along one line, and the band between two follows from the
//! gap between their places, so that every pair's band agrees with every other's.

use crate::game::set::{Id, Set};

pub const PLACES: usize = 24;

pub const LAST: i16 = PLACES as i16 - 1;

/// The furthest that anyone draws away.
pub const MOST_GAP: u8 = 12;
/// Where the party starts; Extreme range fits on either side.
pub const HOME: u8 = 9;

/// For each place, everyone at a lower one, so that any stretch is one subtraction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Line(pub [Set; PLACES + 1]);

impl Line {
    pub fn put(&mut self, id: Id, place: u8) {
        for (at, before) in self.0.iter_mut().enumerate() {
            *before = if at > place.into() { *before | Set::of(id) } else { *before - Set::of(id) };
        }
    }
}

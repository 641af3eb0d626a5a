//! What the table settles before a fight, because the sheets are worked out from it.

use crate::game::force::bought::ForceDice;
use crate::model::{Encounter, Entry};
use crate::rules::Side;

pub trait Agreements {
    /// How many dice `entry` commits, to its talents in the order that they are listed.
    fn dice_to_commit(&self, side: Side, entry: &Entry, dice: ForceDice) -> u8;

    /// Whether it needs a manoeuvre or a talent to change weapons.
    fn tracks_hands(&self, side: Side, entry: &Entry) -> bool;

    /// Whether Destiny Points are in play.
    fn uses_destiny(&self, encounter: &Encounter) -> bool;
}

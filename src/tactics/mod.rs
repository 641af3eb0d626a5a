//! How combatants play. Everything here reads the field and returns a choice; nothing changes it.

/// The first of the `wanted => choice` wishes that an attack's symbols can pay for, by
/// `field.bid(attack)` or `field.toll(attack)`.
macro_rules! first_of {
    ($field:ident.$price:ident($attack:ident); $($wanted:expr => $choice:expr),+ $(,)?) => {
        $(if $wanted && $field.$price($attack, $choice).is_some() { Some($choice) } else)+ { None }
    };
}

pub mod basic;
mod care;
pub mod crew;
mod deeds;
pub mod destiny;
mod errands;
pub mod mishaps;
mod qualities;
mod script;
pub mod spending;
pub mod talents;
mod targets;
mod worth;

pub use care::patients;
pub use deeds::{favourite, sets_off};
pub use errands::{errand, leftover_manoeuvre, lend_a_hand, spare_manoeuvre};
pub use script::{Script, script};
pub use targets::{fills_slot, snap_shot, target};

use crate::field::{Action, Field, Manoeuvre};
use crate::hint::either;
use crate::plan::Id;

/// One thing to do on a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// Keeping the action, so that a second is bought with strain.
    Manoeuvre(Manoeuvre),
    /// Giving up the action for it if need be.
    Rush(Manoeuvre),
    Action(Action),
    /// Uses one of its "incidental" talents, by its place.
    Incidental(usize),
    /// Fires a vehicle's weapon in the mode at that place, with so many mounts together.
    Fire {
        target: Id,
        mode: usize,
        mounts: u8,
    },
    GiveUp,
}

/// The strain that `id` is willing to spend.
#[inline]
fn spare_strain(field: &Field, id: Id) -> i32 {
    let spare = field.strain_left(id) - field.sheet(id).strain_reserve;
    either(field.may_strain(id), spare, 0)
}

/// Whether `id` would buy a second manoeuvre with strain.
#[inline]
fn would_strain(field: &Field, id: Id) -> bool {
    let spare = field.strain_left(id) - field.sheet(id).strain_reserve;
    !field.board.turn.strained & field.may_strain(id) & (spare >= 2)
}

/// The manoeuvres that `id` can still make this turn and keep its action.
#[inline]
fn budget(field: &Field, id: Id) -> u8 {
    let turn = &field.board.turn;
    turn.left.min(turn.free + u8::from(would_strain(field, id)))
}

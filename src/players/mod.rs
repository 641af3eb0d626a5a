//! How combatants play. Everything here reads the field and returns a choice; nothing changes it.

use crate::game::{Action, Field, Id, Manoeuvre};
use crate::hint::either;

/// The first of the `wanted => choice` wishes that an attack's symbols can pay for, by
/// `field.purchase_cost(attack)` or `field.mishap_cost(attack)`.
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
pub mod memo;
pub mod mishaps;
pub mod orders;
mod qualities;
mod script;
pub mod spending;
pub mod talents;
mod targets;
mod worth;

pub use care::patients;
pub use deeds::{best_recipient, when_triggered};
pub use errands::{assist, before_attacking, leftover_manoeuvre, spare_manoeuvre};
pub use script::{Script, script};
pub use targets::{fills_slot, free_attack, target};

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

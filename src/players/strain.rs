//! How much strain a combatant is willing to spend.

use super::view::View;
use crate::game::Id;

/// The strain that `id` is willing to spend.
#[inline]
pub fn spare_strain(field: View, id: Id) -> i32 {
    if field.may_strain(id) { field.strain_left(id) - field.habits(id).strain_reserve } else { 0 }
}

/// Whether `id` would buy a second manoeuvre with strain.
#[inline]
pub fn would_strain(field: View, id: Id) -> bool {
    spare_strain(field, id) >= 2 && !field.board.turn.strained
}

/// The manoeuvres that `id` can still make this turn and keep its action.
#[inline]
pub fn budget(field: View, id: Id) -> u8 {
    let turn = &field.board.turn;
    turn.left.min(turn.free + u8::from(would_strain(field, id)))
}

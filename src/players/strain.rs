//! How much strain a combatant is willing to spend.

use super::view::View;
use crate::game::Id;
use crate::hint::either;

/// The strain that `id` is willing to spend.
#[inline]
pub fn spare_strain(field: View, id: Id) -> i32 {
    let spare = field.strain_left(id) - field.habits(id).strain_reserve;
    either(field.may_strain(id), spare, 0)
}

/// Whether `id` would buy a second manoeuvre with strain.
#[inline]
pub fn would_strain(field: View, id: Id) -> bool {
    let spare = field.strain_left(id) - field.habits(id).strain_reserve;
    !field.board.turn.strained & field.may_strain(id) & (spare >= 2)
}

/// The manoeuvres that `id` can still make this turn and keep its action.
#[inline]
pub fn budget(field: View, id: Id) -> u8 {
    let turn = &field.board.turn;
    turn.left.min(turn.free + u8::from(would_strain(field, id)))
}

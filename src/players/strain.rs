//! How much strain a combatant is willing to spend.

use super::view::View;
use crate::game::Id;
use crate::rules::Critical;

/// The strain that `id` is willing to spend.
#[inline]
pub fn spare_strain(field: View, id: Id) -> i32 {
    if field.may_strain(id) { field.strain_left(id) - field.habits(id).strain_reserve } else { 0 }
}

/// Whether `id` would buy a second manoeuvre with strain.
#[inline]
pub fn would_strain(field: View, id: Id) -> bool {
    let (me, (strain, wounds)) = (&field[id], field.habits(id).strains_until);
    let would = (me.strain <= strain) & (me.wounds <= wounds) & !me.injuries.has(Critical::Winded);
    debug_assert_eq!(would, spare_strain(field, id) >= 2);
    would & !field.board.turn.strained
}

/// The manoeuvres that `id` can still make this turn and keep its action.
#[inline]
pub fn budget(field: View, id: Id) -> u8 {
    let turn = &field.board.turn;
    turn.left.min(turn.free + u8::from(would_strain(field, id)))
}

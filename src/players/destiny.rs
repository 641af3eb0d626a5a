//! When a Destiny Point is spent on an upgrade.

use super::view::View;
use crate::game::{Attack, Id};
use crate::hint::rarely;
use crate::rules::Side;

/// Whether `side` has a point, and would spend it for `id` now. A point spent goes to the other side,
/// so an ordinary table spends when it holds more, and about once a round.
#[cfg_attr(not(debug_assertions), inline(always))]
fn would_spend(field: View, id: Id, side: Side) -> bool {
    let (briefing, board) = (field.briefing(), &field.board);
    let (own, theirs) = (board.destiny[side], board.destiny[side.other()]);
    let is_due = match briefing.ruthless.has(id) {
        true => own > 0,
        false => own > theirs && board.destiny_spent[side] != board.round,
    };
    is_due && briefing.given_destiny.has(id)
}

/// Whether the target wants a point to upgrade the difficulty: it may not take another hit,
/// or it is `ruthless`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn upgrades_difficulty(field: View, attack: &Attack) -> bool {
    rarely(would_spend(field, attack.target, attack.sheet.side.other()))
        && (field.briefing().ruthless.has(attack.target)
            || 2 * field.damage_taken(attack.body) >= field.stats(attack.body).shares.each)
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn upgrades(field: View, attack: &Attack) -> bool {
    rarely(would_spend(field, attack.by, attack.sheet.side)) && upgrade_pays(field, attack)
}

/// Whether the attacker's point would do any good, and is not better kept.
#[cfg_attr(not(debug_assertions), inline(always))]
fn upgrade_pays(field: View, attack: &Attack) -> bool {
    let (sheet, board) = (attack.sheet, &field.board);
    // An ordinary table has one point a round to give, and holds it for a much better shot.
    let defers = field.habits(sheet.id).orders.is_typical()
        && field.habits(sheet.id).better_shots.meets(board.standing - board.acted_this_round);
    // A check has room for one point, and a power may need it for pips.
    attack.mode.power.is_none()
        && !field.habits(sheet.id).saves_destiny
        && !defers
        && attack.can_hurt(&field)
}

//! When a Destiny Point is spent on an upgrade.

use super::view::View;
use crate::game::{Attack, Set};
use crate::hint::{either, rarely};
use crate::rules::Side;

/// Those for whom a point would be spent now, if their side has one. A point spent goes to the other
/// side, so an ordinary table spends when it holds more, and about once a round.
#[cfg_attr(not(debug_assertions), inline(always))]
fn would_spend(field: View) -> Set {
    let (setup, board) = (field.setup, &field.board);
    let [light, dark] = board.destiny.0;
    let ahead = either(light > dark, Side::Party, Side::Adversaries);
    let flush = (light != dark) & (board.destiny_spent[ahead] != board.round);
    (setup.sides[ahead].when(flush) | field.briefing().ruthless) & field.briefing().given_destiny
}

/// Whether the target wants a point to upgrade the difficulty: it may not take another hit.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn upgrades_difficulty(field: View, attack: &Attack) -> bool {
    rarely(would_spend(field).has(attack.target))
        && field.board.destiny[attack.sheet.side.other()] > 0
        && 2 * field.damage_taken(attack.body) >= field.stats(attack.body).shares.each
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn upgrades(field: View, attack: &Attack) -> bool {
    rarely(would_spend(field).has(attack.by))
        && field.board.destiny[attack.sheet.side] > 0
        && upgrade_pays(field, attack)
}

/// Whether the attacker's point would do any good, and is not better kept.
#[inline]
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

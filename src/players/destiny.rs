//! When a Destiny Point is spent on an upgrade.

use crate::game::{Attack, Field, Set};
use crate::hint::either;
use crate::rules::Side;

/// Those for whom a point would be spent now, if their side has one. A point spent goes to the other
/// side, so an ordinary table spends when it holds more, and about once a round.
#[cfg_attr(not(debug_assertions), inline(always))]
fn would_spend(field: &Field) -> Set {
    let (setup, board) = (field.setup, &field.board);
    let [light, dark] = board.destiny.0;
    let ahead = either(light > dark, Side::Party, Side::Adversaries);
    let flush = (light != dark) & (board.destiny_spent[ahead] != board.round);
    (setup.sides[ahead].when(flush) | setup.ruthless) & setup.given_destiny
}

/// Which of the attacker and its target want a point: the one to upgrade its check, the other to
/// upgrade the difficulty if it may not take another hit.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn wanting_destiny(field: &Field, attack: &Attack) -> Set {
    let hurt = 2 * field.damage_taken(attack.body) >= field.stats(attack.body).shares.each;
    would_spend(field) & (Set::of(attack.by) | Set::of(attack.target).when(hurt))
}

/// Whether the attacker's point would do any good, and is not better kept.
#[inline]
pub fn upgrade_pays(field: &Field, attack: &Attack) -> bool {
    let (sheet, board) = (attack.sheet, &field.board);
    // An ordinary table has one point a round to give, and holds it for a much better shot.
    let defers = sheet.orders.is_typical()
        && sheet.better_shots.meets(board.standing - board.acted_this_round);
    !sheet.saves_destiny && !defers && attack.can_hurt(field)
}

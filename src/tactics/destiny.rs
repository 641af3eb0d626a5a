//! When a Destiny Point is spent on an upgrade.

use crate::field::{Attack, Field};
use crate::plan::{Id, Sheet};

/// Whether `sheet`'s side is in the mood to spend. A point spent goes to the other side, so an
/// ordinary table spends when it holds more, and about once a round.
#[cfg_attr(not(debug_assertions), inline(always))]
fn willing(field: &Field, sheet: &Sheet) -> bool {
    let (board, side) = (&field.board, sheet.side);
    let ahead = board.destiny[side] > board.destiny[side.other()]
        && board.destiny_spent[side] != board.round;
    let keen = sheet.orders.is_ruthless() && board.destiny[side] > 0;
    (ahead | keen) & !sheet.pooled & !sheet.orders.is_basic()
}

/// Whether the attacker upgrades its check.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn upgrades(field: &Field, attack: &Attack) -> bool {
    willing(field, attack.sheet) && !attack.sheet.saves_destiny && attack.can_hurt(field)
}

/// Whether the target's side upgrades the difficulty: for someone who may not take another hit.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn hinders(field: &Field, target: Id) -> bool {
    let sheet = field.sheet(target);
    willing(field, sheet) && 2 * field[sheet.body].wounds >= field.sheet(sheet.body).shares.each
}

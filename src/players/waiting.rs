//! When to let the enemy be the one who walks into reach.

use super::view::View;
use crate::game::Id;

/// Whether the one whose turn it is, having no attack to make, stays where it is: no one is in
/// anyone's reach yet, and the enemy has still to act and will have to come. The last to act in a
/// round never waits, so the sides do meet.
pub fn lets_them_come(field: View) -> bool {
    let id = Id::from(field.board.turn.who);
    let (sheet, goal) = (field.sheet(id), &field.setup.goal);
    let (friends, foes) = (field.friends(sheet), field.board.standing & sheet.enemies);
    let is_apart = |one: Id, other: Id| {
        !field[one].engaged.has(other)
            && field.band(one, other) > field.habits(one).main_reach.max(field.habits(other).reach)
    };
    let advances = |one: Id| {
        let orders = &field.habits(one).orders;
        !(orders.is_basic() || orders.holds_ground || orders.range.is_some())
    };
    let mut everyone = (friends | foes).into_iter();
    (foes - field.board.acted_this_round).len() * 2 > foes.len()
        && goal.hold_out.is_none()
        && (goal.escaping | field.board.fleeing | field.board.pending | field.setup.crew).is_empty()
        && !field.setup.hazardous
        && everyone.all(advances)
        && friends.into_iter().all(|one| foes.into_iter().all(|foe| is_apart(one, foe)))
}

//! What comes before attacking: running, healing, and talents that take a manoeuvre or an action.

use super::intent::Intent;
use super::script::Script;
use super::targets::target_and_script;
use super::view::View;
use super::{chase, force, healing, squads, talent_steps};
use crate::game::{Action, Id, Manoeuvre, Set};
use crate::rules::Status;
use crate::rules::talent::{Impact, When, Who};

/// The next thing that `id` does before it turns to attacking. If that was weighed against an attack,
/// `weighed` gets its target and script.
#[inline]
pub fn before_attacking(field: View, id: Id, weighed: &mut Option<(Id, Script)>) -> Option<Intent> {
    let (sheet, me) = (field.sheet(id), &field[id]);
    if field.board.fleeing.has(id) {
        if let Some(place) = way_out(field, id) {
            return Some(Intent::Action(Action::Talent(place)));
        }
        let nearest = field.nearest(id, field.targets(sheet)).first()?;
        return Some(Intent::Rush(if me.status.contains(Status::Prone) {
            Manoeuvre::Stand
        } else {
            Manoeuvre::Withdraw(nearest)
        }));
    }
    if field.habits(id).has_other_options && has_had_enough(field, id) {
        return Some(Intent::GiveUp);
    }
    if let Some(order) = chase::order(field, id) {
        return Some(order);
    }
    if let Some(order) = field.habits(id).healer.then(|| healing::order(field, id)).flatten() {
        return Some(order);
    }
    if !field.habits(id).has_other_options
        && me.burning == 0
        && !me.status.contains(Status::Ensnared)
    {
        return None;
    }
    *weighed = target_and_script(field, id, || 0);
    instead_of_attacking(field, id, weighed.as_ref()?.1)
}

/// The place of a talent that would take `id` out of the fight now.
#[cold]
fn way_out(field: View, id: Id) -> Option<usize> {
    let talents = field.sheet(id).effects(When::Action).iter();
    let mut escapes = talents.map(|it| it.who == Who::Owner && it.gives(Impact::Leave).is_some());
    let place = escapes.position(|escapes| escapes)?;
    (field.board.turn.action && field.allows_talent(id, When::Action, place)).then_some(place)
}

/// Putting out flames, breaking free and using talents, each if it beats its best attack.
#[inline(never)]
fn instead_of_attacking(field: View, id: Id, script: Script) -> Option<Intent> {
    let me = &field[id];
    if field.board.turn.action {
        let flames = i32::from(me.burn_damage - me.soak) * i32::from(me.burning.min(3));
        if flames as f32 * 0.4 > script.worth() {
            return Some(Intent::Action(Action::Douse));
        }
        if me.status.contains(Status::Ensnared) && me.immobilised > 0 && !script.attacks() {
            return Some(Intent::Action(Action::BreakFree));
        }
    }
    let (attack, needed) = (script.worth(), if script.attacks() { script.needs() } else { 2 });
    force::steps::order(field, id, attack, needed)
        .or_else(|| talent_steps::order(field, id, attack, needed))
        .or_else(|| (needed == 0).then(|| squads::order(field, id)).flatten())
}

/// Whether its orders say to run or surrender now.
pub(super) fn has_had_enough(field: View, id: Id) -> bool {
    let sheet = field.sheet(id);
    let (orders, body, side) =
        (&field.habits(id).orders, sheet.body, field.setup.sides[sheet.side]);
    if !orders.may_give_up() || (field.setup.is_quarry(id) && !orders.surrender) {
        return false;
    }
    let past = |lost: i32, of: i32, percent: Option<u8>| {
        percent.is_some_and(|percent| lost > 0 && 100 * lost >= i32::from(percent) * of)
    };
    let awaited = field.board.pending - field.on_the_field();
    let came: i32 = (side - awaited).into_iter().map(|one| i32::from(field.sheet(one).size)).sum();
    let leader = orders.flee_without - Set::of(id);
    past(field.damage_taken(body), field.stats(body).threshold, orders.flee_at_wounds)
        || past(came - i32::from(field.board.heads[sheet.side]), came, orders.flee_at_losses)
        || (!leader.is_empty() && !leader.meets(field.board.standing | field.board.pending))
}

//! What comes before attacking: running, healing, and talents that take a manoeuvre or an action.

use super::targets::FUTILE;
use super::worth::threat;
use super::{Order, care, deeds, script, target};
use crate::game::{Action, Field, Id, Lasting, Manoeuvre, Set};
use crate::rules::Status;

/// The next thing that `id` does before it turns to attacking.
pub fn before_attacking(field: &Field, id: Id) -> Option<Order> {
    let (sheet, me) = (field.sheet(id), &field[id]);
    if field.board.fleeing.has(id) {
        let nearest = field.nearest(id, field.targets(sheet)).first()?;
        return Some(Order::Rush(if me.status.contains(Status::Prone) {
            Manoeuvre::Stand
        } else {
            Manoeuvre::Withdraw(nearest)
        }));
    }
    if sheet.has_other_options && has_had_enough(field, id) {
        return Some(Order::GiveUp);
    }
    if let Some(order) = sheet.healer.then(|| care::order(field, id)).flatten() {
        return Some(order);
    }
    if !sheet.has_other_options && me.burning == 0 && !me.status.contains(Status::Ensnared) {
        return None;
    }
    instead_of_attacking(field, id)
}

/// Putting out flames, breaking free and using talents, each if it beats its best attack.
#[inline(never)]
fn instead_of_attacking(field: &Field, id: Id) -> Option<Order> {
    let (me, script) = (&field[id], script(field, id, target(field, id, || 0)?));
    if field.board.turn.action {
        let flames = i32::from(me.burn_damage - me.soak) * i32::from(me.burning.min(3));
        if flames as f32 * 0.4 > script.worth() {
            return Some(Order::Action(Action::Douse));
        }
        if me.status.contains(Status::Ensnared) && me.immobilised > 0 && !script.attacks() {
            return Some(Order::Action(Action::BreakFree));
        }
    }
    deeds::order(field, id, script.worth(), if script.attacks() { script.needs() } else { 2 })
}

/// Whether its orders say to run or surrender now.
pub(super) fn has_had_enough(field: &Field, id: Id) -> bool {
    let sheet = field.sheet(id);
    let (orders, body, side) = (&sheet.orders, sheet.body, field.setup.sides[sheet.side]);
    if !orders.may_give_up() {
        return false;
    }
    let past = |lost: i32, of: i32, percent: Option<u8>| {
        percent.is_some_and(|percent| lost > 0 && 100 * lost >= i32::from(percent) * of)
    };
    let came: i32 =
        (side - field.board.pending).into_iter().map(|one| i32::from(field.sheet(one).size)).sum();
    let leader = orders.flee_without - Set::of(id);
    past(field.damage_taken(body), field.stats(body).threshold, orders.flee_at_wounds)
        || past(came - i32::from(field.board.heads[sheet.side]), came, orders.flee_at_losses)
        || (!leader.is_empty() && !leader.meets(field.board.standing | field.board.pending))
}

/// The best use of a manoeuvre that `id` is given outside its plans.
pub fn spare_manoeuvre(field: &Field, id: Id) -> Option<Manoeuvre> {
    let (sheet, me) = (field.sheet(id), &field[id]);
    let nearest = field.nearest(id, field.targets(sheet)).first()?;
    let apart = field.foes_engaged(id).is_empty();
    Some(match () {
        _ if sheet.body != id => Manoeuvre::Aim,
        _ if me.status.contains(Status::Prone)
            && (sheet.brawler || !apart || field.band(id, nearest) > sheet.reach) =>
        {
            Manoeuvre::Stand
        }
        _ if apart
            && field.band(id, nearest) > sheet.reach
            && !sheet.orders.holds_ground
            && sheet.orders.range.is_none() =>
        {
            Manoeuvre::Close(nearest)
        }
        _ if !apart && !sheet.brawler => Manoeuvre::Withdraw(nearest),
        _ if apart && !me.status.contains(Status::InCover) && field.setup.environment.cover > 0 => {
            Manoeuvre::TakeCover
        }
        _ => Manoeuvre::Aim,
    })
}

/// A use for a free manoeuvre on a turn with no attack.
pub fn leftover_manoeuvre(field: &Field, id: Id) -> Option<Manoeuvre> {
    let (sheet, me) = (field.sheet(id), &field[id]);
    let friends = me.engaged & field.friends(sheet);
    if field.board.turn.free.min(field.board.turn.left) == 0 {
        None
    } else if let Some(friend) = friends.first() {
        Some(Manoeuvre::Assist(friend))
    } else if !field.foes_engaged(id).is_empty() {
        (me.staggered > 0 && !field.is_under(id, Lasting::GuardedStance))
            .then_some(Manoeuvre::GuardedStance)
    } else {
        (!me.status.contains(Status::InCover) && field.setup.environment.cover > 0)
            .then_some(Manoeuvre::TakeCover)
    }
}

/// The next manoeuvre of someone who can hurt no enemy: to a friend who can, into cover, and assist.
pub fn assist(field: &Field, id: Id) -> Option<Manoeuvre> {
    let (sheet, me, turn) = (field.sheet(id), &field[id], &field.board.turn);
    let foes = field.targets(sheet);
    let harm = |one: Id| foes.into_iter().map(|foe| threat(field, one, foe)).fold(0.0, f32::max);
    // Bunching up invites a grenade.
    let wary = || foes.into_iter().any(|foe| field.sheet(foe).blasts);
    let tied = me.engaged.meets(foes)
        || me.status.contains(Status::Prone)
        || field.setup.goal.protect.has(id);
    if !turn.action || tied || sheet.movement.climbs || harm(id) >= FUTILE || wary() {
        return None;
    }
    let near = (field.friends(sheet) & field.around(id, 0)) - field.setup.crew;
    let able = near.such_that(|one| field.foes_engaged(one).is_empty() && harm(one) >= FUTILE);
    let friend = able.preferring(me.engaged).preferring(able - field.board.engaged).best(harm)?;
    let bare = !me.status.contains(Status::InCover) && field.setup.environment.cover > 0;
    Some(match () {
        _ if !me.engaged.has(friend) => Manoeuvre::Close(friend),
        _ if bare && turn.left > 1 => Manoeuvre::TakeCover,
        _ => Manoeuvre::Assist(friend),
    })
}

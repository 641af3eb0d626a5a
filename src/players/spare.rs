//! What to do with a manoeuvre that no attack needs.

use super::view::View;
use super::worth::{AttackEstimate, FUTILE, threat};
use crate::game::{Id, Lasting, Manoeuvre, Set};
use crate::rules::Status;

/// The best use of a manoeuvre that `id` is given outside its plans.
pub fn spare_manoeuvre(field: View, id: Id) -> Option<Manoeuvre> {
    let (sheet, me) = (field.sheet(id), &field[id]);
    let nearest = field.nearest(id, field.targets(sheet)).first()?;
    let apart = field.foes_engaged(id).is_empty();
    Some(match () {
        _ if sheet.body != id => Manoeuvre::Aim,
        _ if field.setup.is_chase() && me.status.contains(Status::Prone) => Manoeuvre::Stand,
        _ if field.setup.is_chase() => Manoeuvre::Aim,
        _ if me.status.contains(Status::Prone)
            && (field.habits(sheet.id).brawler
                || !apart
                || field.band(id, nearest) > field.habits(sheet.id).reach) =>
        {
            Manoeuvre::Stand
        }
        _ if apart
            && field.band(id, nearest) > field.habits(sheet.id).reach
            && !field.habits(sheet.id).orders.holds_ground
            && field.habits(sheet.id).orders.range.is_none() =>
        {
            Manoeuvre::Close(nearest)
        }
        _ if !apart && !field.habits(sheet.id).brawler => Manoeuvre::Withdraw(nearest),
        _ if apart && !me.status.contains(Status::InCover) && field.setup.has_cover_for(sheet) => {
            Manoeuvre::TakeCover
        }
        _ => Manoeuvre::Aim,
    })
}

/// The same, for one that it can only move or take cover with.
pub fn spare_move(field: View, id: Id) -> Option<Manoeuvre> {
    let moves = |what: &Manoeuvre| {
        matches!(what, Manoeuvre::Close(_) | Manoeuvre::Withdraw(_) | Manoeuvre::TakeCover)
    };
    spare_manoeuvre(field, id).filter(|what| moves(what) && field.allows_manoeuvre(id, *what))
}

/// A use for a free manoeuvre on a turn with no attack.
pub fn leftover_manoeuvre(field: View, id: Id) -> Option<Manoeuvre> {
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
        (!me.status.contains(Status::InCover) && field.setup.has_cover_for(sheet))
            .then_some(Manoeuvre::TakeCover)
    }
}

pub fn can_hurt_anyone(field: View, id: Id) -> bool {
    field.targets(field.sheet(id)).into_iter().any(|foe| threat(field, id, foe) >= FUTILE)
}

/// Whether `id`, whose shot would be soaked, has a friend whose attacks would not. With none, or
/// with orders about whom to attack, it tries its luck.
#[cold]
pub fn leaves_it_to_friends(field: View, id: Id) -> bool {
    let (sheet, known) = (field.sheet(id), field.known());
    let gets_through = |friend: Id, foe: Id| {
        let (attacker, target) = (field.sheet(friend), field.stats(field.sheet(foe).body));
        let estimate = AttackEstimate { known, attacker, target, members: 1, bystanders: None };
        let mut modes = attacker.modes.iter().filter(|it| it.weapons & field[friend].unusable == 0);
        modes.any(|mode| !mode.thrown && !estimate.is_soaked(mode, mode.reach))
    };
    let mut friends = (field.friends(sheet) - Set::of(id)).into_iter();
    field.habits(id).orders.focus.is_empty()
        && friends.any(|one| field.targets(sheet).into_iter().any(|foe| gets_through(one, foe)))
}

/// The next manoeuvre of someone who can hurt no enemy: to a friend who can, into cover, and assist.
pub fn assist(field: View, id: Id) -> Option<Manoeuvre> {
    let (sheet, me, turn) = (field.sheet(id), &field[id], &field.board.turn);
    let foes = field.targets(sheet);
    let harm = |one: Id| foes.into_iter().map(|foe| threat(field, one, foe)).fold(0.0, f32::max);
    // Bunching up invites a grenade.
    let wary = || foes.into_iter().any(|foe| field.habits(foe).blasts);
    let tied = me.engaged.meets(foes)
        || me.status.contains(Status::Prone)
        || field.setup.goal.protect.has(id);
    if !turn.action || tied || sheet.movement.climbs || wary() {
        return None;
    }
    let near = (field.friends(sheet) & field.around(id, 0)) - field.setup.crew - Set::of(id);
    let able = near.such_that(|one| field.foes_engaged(one).is_empty() && harm(one) >= FUTILE);
    let friend = able.preferring(me.engaged).preferring(able - field.board.engaged).best(harm)?;
    let bare = !me.status.contains(Status::InCover) && field.setup.has_cover_for(sheet);
    Some(match () {
        _ if !me.engaged.has(friend) => Manoeuvre::Close(friend),
        _ if bare && turn.left > 1 => Manoeuvre::TakeCover,
        _ => Manoeuvre::Assist(friend),
    })
}

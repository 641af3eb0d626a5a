//! What one of a crew does first: see to itself, prepare, and then act.

use super::guns::{self, Gun, is_passenger};
use super::{helm, support};
use crate::game::{Action, Id, Manoeuvre};
use crate::players::intent::Intent;
use crate::players::preparing::has_had_enough;
use crate::players::strain::{budget, spare_strain};
use crate::players::view::View;
use crate::players::{chase, healing, squads, talent_steps};

/// Whether `id`'s orders say to take its vehicle out of the fight now.
#[inline]
pub fn gives_up(field: View, id: Id) -> bool {
    field.habits(id).has_other_options && !field.board.fleeing.has(id) && has_had_enough(field, id)
}

/// Whether [`before_attacking`] could find anything for `id` to do.
#[inline]
pub fn has_more_to_do(field: View, id: Id) -> bool {
    field.habits(id).thinks_before_firing || field[id].wounds > 0
}

/// Healing itself, and its talents.
#[inline(never)]
pub fn before_attacking(field: View, id: Id, target: Id, gun: Option<Gun>) -> Option<Intent> {
    let heal =
        || healing::order(field, id).filter(|_| field.habits(id).healer && field[id].wounds > 0);
    let deed = || talent_steps::order(field, id, gun.map_or(0.0, |gun| gun.worth), 0);
    let lead = || gun.and_then(|_| squads::order(field, id));
    heal()
        .or_else(|| chase::order(field, id))
        .or_else(deed)
        .or_else(lead)
        .or_else(|| master_pilot(field, id, target, gun))
}

/// Master Pilot: two weapons in one turn, or a pilot's action and then a shot.
fn master_pilot(field: View, id: Id, target: Id, gun: Option<Gun>) -> Option<Intent> {
    let turn = &field.board.turn;
    let price = if turn.free > 0 { 2 } else { 4 };
    if !field.may_use_master_pilot(id) || budget(field, id) == 0 || spare_strain(field, id) < price
    {
        return None;
    }
    if !turn.action {
        return guns::best(field, id, target).map(|_| Intent::Manoeuvre(Manoeuvre::MasterPilot));
    }
    let gun = gun?;
    if guns::has_another(field, id, gun) {
        return Some(gun.order());
    }
    field
        .is_pilot(id)
        .then(|| helm::action(field, id, target, 0.0))
        .flatten()
        .map(|what| Intent::Action(Action::Crew(what)))
}

/// A manoeuvre to make before acting. A pilot has no other use for strain, so it pays for shields
/// and a stance; only the ruthless pay to aim.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn preparation(field: View, id: Id, target: Id, gun: Option<Gun>) -> Option<Manoeuvre> {
    let (sheet, turn) = (field.sheet(id), &field.board.turn);
    let (aims, keen) = (field[id].aims, turn.free > 0 || field.habits(id).orders.is_ruthless());
    // To a rival strain is wounds, which none of this is worth.
    let affords = || sheet.tracks_strain() && budget(field, id) > 0;
    if !turn.action || turn.left == 0 || !(turn.free > 0 || affords()) {
        return None;
    }
    let aim = (gun.is_some() && aims < 2 && keen).then_some(Manoeuvre::Aim);
    // Any other manoeuvre would spoil an aim already taken.
    if aims > 0 && gun.is_some() {
        return aim;
    }
    let steers = || field.vehicle(sheet.body).pilot_manoeuvres == 0 && field.is_pilot(id);
    let stance = || helm::stance(field, id, target, gun).map(Manoeuvre::Pilot);
    support::angle_deflectors(field, id, gun.is_some())
        .or_else(|| steers().then(stance).flatten())
        .or(aim)
}

/// Whether `id` takes any shot that it has, as in most turns, with no need to [`weigh_actions`].
#[inline]
pub fn fires_at_once(field: View, id: Id) -> bool {
    field.habits(id).only_fires && field.vehicle(field.sheet(id).body).tractor.is_none()
}

/// The best use of its action.
#[inline(never)]
pub fn weigh_actions(field: View, id: Id, target: Id, gun: Option<Gun>) -> Option<Intent> {
    if let Some(repair) = support::emergency(field, id) {
        return Some(Intent::Action(Action::Crew(repair)));
    }
    let worth = gun.map_or(0.0, |gun| gun.worth);
    let outflank = || field.is_pilot(id).then(|| helm::action(field, id, target, worth)).flatten();
    match (outflank().or_else(|| support::blanket(field, id, gun?)), gun) {
        (Some(action), _) => Some(Intent::Action(Action::Crew(action))),
        (None, Some(gun)) => Some(gun.order()),
        (None, None) if is_passenger(field, id) => None,
        (None, None) => support::support_action(field, id, target)
            .map(|what| Intent::Action(Action::Crew(what))),
    }
}

//! What a vehicle's crew do with their turns.

mod guns;
mod helm;
mod support;

pub use guns::turn_worth;
pub use helm::{facing, spare_helm};

use super::errands::has_had_enough;
use super::{Order, budget, care, deeds};
use crate::field::{Field, Manoeuvre, Status};
use crate::model::Seat;
use crate::plan::Id;
use crate::rules::talent::Gain;

/// The next thing that `id` does aboard its vehicle, with `target` in mind.
pub fn order(field: &Field, id: Id, target: Id) -> Option<Order> {
    let (sheet, turn) = (field.sheet(id), &field.board.turn);
    if !field[id].status.has(Status::FLEEING) && has_had_enough(field, id) {
        return Some(Order::GiveUp);
    }
    let gun = turn.action.then(|| guns::best(field, id, target)).flatten();
    let piloting = field.is_pilot(id);
    if let Some(order) = piloting.then(|| helm::order(field, id, target)).flatten() {
        return Some(order);
    }
    if sheet.busy || sheet.healer {
        let own = || care::order(field, id).filter(|_| sheet.healer);
        if let Some(order) =
            own().or_else(|| deeds::order(field, id, gun.map_or(0.0, |gun| gun.worth), 0))
        {
            return Some(order);
        }
    }
    let spare = turn.free.min(turn.left) > 0;
    if let Some(angle) =
        spare.then(|| support::angle_deflectors(field, id, gun.is_some())).flatten()
    {
        return Some(Order::Manoeuvre(angle));
    }
    if !turn.action {
        let master = sheet.traits.has(Gain::MasterPilot)
            && field.may_hurry(id)
            && budget(field, id) > 0
            && super::spare_strain(field, id) >= 4;
        return (master && guns::best(field, id, target).is_some())
            .then_some(Order::Manoeuvre(Manoeuvre::Hurry));
    }
    if let Some(action) = support::emergency(field, id) {
        return Some(Order::Action(action));
    }
    let shoots = match sheet.seat {
        Some(Seat::Passenger) => false,
        Some(Seat::Gunner) => true,
        // Others take only a gun that no gunner will get to.
        _ => gun.is_some_and(|gun| guns::is_spare(field, id, gun.mode)),
    };
    let outflanks = piloting
        .then(|| {
            helm::action(field, id, target, gun.filter(|_| shoots).map_or(0.0, |gun| gun.worth))
        })
        .flatten();
    match (outflanks.or_else(|| support::blanket(field, id, gun?)), gun.filter(|_| shoots)) {
        (Some(action), _) => Some(Order::Action(action)),
        (None, Some(_)) if spare && field[id].aims < 2 && !sheet.traits.has(Gain::MasterPilot) => {
            Some(Order::Manoeuvre(Manoeuvre::Aim))
        }
        (None, Some(gun)) => {
            Some(Order::Fire { target: gun.target, mode: gun.mode, mounts: gun.mounts })
        }
        (None, None) => support::chore(field, id, target).map(Order::Action),
    }
}

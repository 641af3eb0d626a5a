//! Where a pilot takes its vehicle, and which way it points.

use super::{guns, hazards};
use crate::game::{Id, Manoeuvre, PilotManoeuvre};
use crate::model::Arc;
use crate::players::intent::Intent;
use crate::players::strain::budget;
use crate::players::view::View;
use crate::rules::vehicle::passage;
use crate::rules::{RangeBand, Scale, Side};

/// The system strain that a pilot keeps in hand, and what it adds to that for a hazard's Threat.
const SYSTEM_RESERVE: i32 = 3;
const HAZARD_RESERVE: i32 = 6;

/// Whether `id` is trying to get away.
#[inline]
pub fn is_running(field: View, id: Id) -> bool {
    (field.board.fleeing | field.setup.goal.escaping).has(id)
}

/// Whether `id` wins by being there when the time is up.
#[inline]
pub fn is_holding_out(field: View, id: Id) -> bool {
    field.setup.goal.hold_out.is_some() && field.sheet(id).side == Side::Party
}

/// The side of its vehicle that the pilot `id` turns to `target`.
#[inline]
pub fn facing(field: View, id: Id, target: Id) -> Arc {
    let vehicle = field.setup.vehicle(field.sheet(id).body);
    match () {
        _ if is_running(field, id) => Arc::Aft,
        _ if vehicle.bearing[Arc::Fore as usize] + 1 == 1 << vehicle.weapons.len() => Arc::Fore,
        _ => broadside(field, id, target),
    }
}

/// The arc with the most weight of fire.
#[inline(never)]
fn broadside(field: View, id: Id, target: Id) -> Arc {
    const ARCS: [Arc; 4] = [Arc::Fore, Arc::Port, Arc::Starboard, Arc::Aft];
    let mut weights = [0.0; 4];
    for (place, weapon) in field.stats(field.sheet(id).body).weapons.iter().enumerate() {
        let weight = guns::worth_of(field, id, target, 1 << place) * f32::from(weapon.count);
        for (total, arc) in weights.iter_mut().zip(ARCS) {
            *total += if weapon.bears(arc) { weight } else { 0.0 };
        }
    }
    ARCS[(1..4).fold(0, |best, next| if weights[next] > weights[best] { next } else { best })]
}

/// The gap to `target` that the pilot wants.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn wanted_gap(field: View, id: Id, target: Id) -> u8 {
    let (scale, gap) = (field.setup.scale, field.gap(id, target));
    let fleeing = field.board.fleeing.has(id).then_some(RangeBand::Extreme);
    match fleeing.or(field.habits(id).orders.range).map(|range| scale.gap(range)) {
        Some(ordered) if is_running(field, id) => ordered.max(gap),
        Some(ordered) => ordered,
        None if gap == 0 || scale == Scale::Personal => gap,
        None => gap_to_close_to(field, id, target, gap),
    }
}

/// The same for a pilot with no orders, who is `gap` away.
#[inline(never)]
fn gap_to_close_to(field: View, id: Id, target: Id, gap: u8) -> u8 {
    match () {
        // With time on its side it lets the enemy do the closing, unless it is outranged.
        _ if is_holding_out(field, id) && field.habits(target).reach < field.band(id, target) => {
            gap
        }
        _ if field.setup.environment.hazard.is_some() && hazards::stays(field, id, target) => gap,
        _ => guns::fighting_range(field, id, target).map_or(gap, |reach| gap.min(reach as u8)),
    }
}

pub fn spare_systems(field: View, vehicle: Id) -> i32 {
    let reserve = SYSTEM_RESERVE + field.setup.environment.hazard.map_or(0, |_| HAZARD_RESERVE);
    field.thresholds(vehicle).1 - field.vehicle(vehicle).system_strain - reserve
}

/// The pilot's next manoeuvre toward the range that it wants, if it has one to make.
#[inline]
pub fn travel(field: View, id: Id, target: Id) -> Option<Intent> {
    let wanted = wanted_gap(field, id, target);
    (wanted != field.gap(id, target)).then(|| set_out(field, id, target, wanted)).flatten()
}

#[inline(never)]
fn set_out(field: View, id: Id, target: Id, wanted: u8) -> Option<Intent> {
    let (vehicle, turn) = (field.sheet(id).body, &field.board.turn);
    let ship = field.vehicle(vehicle);
    let willing =
        u8::from(ship.pilot_manoeuvres == 0) + u8::from(spare_systems(field, vehicle) >= 2);
    let allowed = field.pilot_manoeuvres_left(vehicle).min(willing).min(turn.left);
    if allowed == 0 || ship.tractor.is_some() {
        return None;
    }
    // What it can do and still act, and what it can do by giving up the action.
    let kept = budget(field, id).min(allowed);
    let all = (turn.free + u8::from(turn.action)).max(kept).min(allowed);
    let arrives = manoeuvres_to(field, id, target, wanted).is_some_and(|needed| needed <= kept);
    // A shot that it has now is not given up to get a better one.
    let has_shot = || !is_running(field, id) && guns::best(field, id, target).is_some();
    let leg = |available| Manoeuvre::Pilot(next_leg(field, id, target, wanted, available));
    if arrives || has_shot() {
        (kept > 0).then(|| Intent::Manoeuvre(leg(kept)))
    } else {
        (all > 0).then(|| Intent::Rush(leg(all)))
    }
}

/// The manoeuvres that `id` still needs to be `to` from `target`, if one move gets it there.
#[inline]
fn manoeuvres_to(field: View, id: Id, target: Id, to: u8) -> Option<u8> {
    let gap = field.gap(id, target);
    let begun = if to < gap { field[id].stride > 0 } else { field[id].stride < 0 };
    Some((field.flight(field.sheet(id).body, gap, to)? - u8::from(begun)).max(1))
}

/// The manoeuvre that gets it furthest toward `wanted` with `available` of them.
fn next_leg(field: View, id: Id, target: Id, wanted: u8, available: u8) -> PilotManoeuvre {
    let gap = field.gap(id, target);
    let toward = |steps: u8| if wanted < gap { gap - steps } else { gap + steps };
    let mut stops = (1..=gap.abs_diff(wanted)).rev().map(toward);
    let within = |&to: &u8| manoeuvres_to(field, id, target, to).is_some_and(|n| n <= available);
    let stop = stops.find(within).unwrap_or(toward(1));
    let there = stop == wanted && within(&stop);
    let change = match field.setup.environment.hazard {
        Some(_) => hazards::speed_for_crossing(field, id, gap, wanted),
        None if there => None,
        None => more_speed(field, field.sheet(id).body, gap, wanted),
    };
    change.unwrap_or(PilotManoeuvre::Fly(target, stop))
}

/// The manoeuvre for more speed, if that makes the way from `gap` to `wanted` no longer.
#[inline(never)]
fn more_speed(field: View, vehicle: Id, gap: u8, wanted: u8) -> Option<PilotManoeuvre> {
    let (speed, top) = (field.vehicle(vehicle).speed, field.top_speed(vehicle));
    let takes = |speed| passage(speed, gap.min(wanted), gap.max(wanted)).unwrap_or(u8::MAX);
    let punches = field.can_steer(vehicle, PilotManoeuvre::PunchIt)
        && spare_systems(field, vehicle) >= i32::from(top.saturating_sub(speed));
    match () {
        _ if speed >= top => None,
        _ if punches && takes(top) < takes(speed + 1) => Some(PilotManoeuvre::PunchIt),
        _ => (takes(speed + 1) < takes(speed)).then_some(PilotManoeuvre::Accelerate),
    }
}

//! What a pilot does once it is where it wants to be: evade, stay on target, outfly the enemy.

use super::course::{is_holding_out, is_running, wanted_gap};
use super::guns::{self, Gun};
use super::hazards;
use crate::dice::Dice;
use crate::dice::outlook::Outlook;
use crate::game::{CrewAction, Id, Lasting, PilotManoeuvre, Set};
use crate::hint::rarely;
use crate::players::view::View;
use crate::players::worth::threat;
use crate::rules::switches::AdvantageScope;
use crate::rules::talent::Trait;
use crate::rules::vehicle::{EVASIVE_SPEED, SMALL_CRAFT, advantage_difficulty};

/// How many times more it must stand to lose than to gain, or the other way, to take a stance.
const LOPSIDED: f32 = 2.0;
/// The share of a shot that an aim adds, and that a stance adds or takes off.
const AIM: f32 = 0.17;
const STANCE: f32 = 0.12;

/// Whether `id` has more to gain by lasting than by hitting.
#[inline]
fn is_playing_safe(field: View, id: Id) -> bool {
    is_running(field, id) || is_holding_out(field, id)
}

/// The best pilot's manoeuvre for one that it is given.
pub fn spare_helm(field: View, id: Id, target: Id) -> Option<PilotManoeuvre> {
    let vehicle = field.sheet(id).body;
    // A stance that was taken this turn has two turn ends still to run.
    let taken = field.timed.iter().any(|timed| {
        let stance = matches!(timed.what, Lasting::Evasive | Lasting::OnTarget);
        stance && Id::from(timed.on) == vehicle && timed.left > 1
    });
    stance(field, id, target, None).filter(|_| !taken)
}

/// The pilot's manoeuvre when there is nowhere to go, with `gun` the shot that it is about to take.
#[inline(never)]
pub fn stance(field: View, id: Id, target: Id, gun: Option<Gun>) -> Option<PilotManoeuvre> {
    let vehicle = field.sheet(id).body;
    let (ship, throttled) = (
        field.vehicle(vehicle),
        field.sheet(id).traits.has(Trait::FullThrottle)
            || field.is_under(vehicle, Lasting::Throttle),
    );
    let nimble = field.stats(vehicle).silhouette <= SMALL_CRAFT;
    let helm = match () {
        _ if rarely(field.setup.environment.hazard.is_some()) && ship.speed > 0 => {
            in_a_hazard(field, id, target, gun)?
        }
        _ if (ship.speed < EVASIVE_SPEED || throttled)
            && wants_speed(field, vehicle, gun.is_some()) =>
        {
            PilotManoeuvre::Accelerate
        }
        _ if !nimble || ship.speed < EVASIVE_SPEED => return None,
        _ if is_playing_safe(field, id) => PilotManoeuvre::Evade,
        _ => trade_off(field, id, target, gun)?,
    };
    (field.pilot_manoeuvres_left(vehicle) > 0 && field.can_steer(vehicle, helm)).then_some(helm)
}

/// Each round's check makes speed dear, so a stance has to be worth the speed that it needs.
#[inline(never)]
fn in_a_hazard(field: View, id: Id, target: Id, gun: Option<Gun>) -> Option<PilotManoeuvre> {
    let (taken, dealt) = stakes(field, id, target, gun);
    let (stance, gain) = match is_playing_safe(field, id) {
        true => (Some(PilotManoeuvre::Evade), taken),
        false => (trade_off(field, id, target, gun), (taken - dealt).abs()),
    };
    let stance = stance.filter(|&helm| field.can_steer(field.sheet(id).body, helm));
    let aim = gun.map_or(0.0, |gun| AIM * gun.worth / hull_left(field, field.sheet(target).body));
    let is_in_reach = gun.is_some() || field.band(id, target) <= field.habits(target).reach;
    let gain = STANCE * gain * f32::from(stance.is_some() && is_in_reach);
    // In a chase its speed is already settled.
    let slows = !field.setup.is_chase() && hazards::slows_down(field, id, aim, gain);
    slows.then_some(PilotManoeuvre::Decelerate).or(stance)
}

/// At rest a ship cannot even turn, it needs some speed to evade, and Full Throttle is no use until
/// the speed is reached.
#[inline(never)]
fn wants_speed(field: View, vehicle: Id, firing: bool) -> bool {
    let (speed, top) = (field.vehicle(vehicle).speed, field.top_speed(vehicle));
    let could_evade = field.stats(vehicle).silhouette <= SMALL_CRAFT && top >= EVASIVE_SPEED;
    let sluggish = could_evade && speed < EVASIVE_SPEED && !firing;
    speed < top
        && !hazards::heaves_to(field, vehicle)
        && (speed == 0 || sluggish || field.is_under(vehicle, Lasting::Throttle))
}

#[inline]
fn hull_left(field: View, body: Id) -> f32 {
    (1 + field.wounds_left(body).max(0)) as f32
}

/// The share of what it has left that its ship stands to lose in a round, and that `target`'s does.
#[cfg_attr(not(debug_assertions), inline(always))]
fn stakes(field: View, id: Id, target: Id, gun: Option<Gun>) -> (f32, f32) {
    let (sheet, foe) = (field.sheet(id), field.sheet(target).body);
    let vehicle = sheet.body;
    let dealt = if field.stats(vehicle).company == Set::of(id) {
        gun.map_or(0.0, |gun| gun.worth)
    } else {
        let hands = guns::gunners(field, id).len() + usize::from(gun.is_some());
        guns::turn_worth(field, id, target) * hands.min(field.stats(vehicle).weapons.len()) as f32
    };
    let guns = field.sheet(target).company.len().min(field.stats(foe).weapons.len());
    let attacks = (guns * field.targets(sheet).len()) as f32
        / field.targets(field.sheet(target)).len() as f32;
    (attacks * threat(field, target, id) / hull_left(field, vehicle), dealt / hull_left(field, foe))
}

/// Both stances cut both ways, so what counts is who stands to lose more of what it has left.
#[cfg_attr(not(debug_assertions), inline(always))]
fn trade_off(field: View, id: Id, target: Id, gun: Option<Gun>) -> Option<PilotManoeuvre> {
    let alone = field.sheet(id).company == Set::of(id);
    if gun.is_none() && (alone || evades_for_nothing(field, id, target)) {
        return Some(PilotManoeuvre::Evade);
    }
    let (taken, dealt) = stakes(field, id, target, gun);
    match () {
        // An enemy who is running out the clock has to be hit, whatever the risk.
        _ if taken > LOPSIDED * dealt => {
            (!is_playing_safe(field, target)).then_some(PilotManoeuvre::Evade)
        }
        _ if dealt > LOPSIDED * taken && !alone => Some(PilotManoeuvre::StayOnTarget),
        _ => None,
    }
}

/// Whether evading will not hinder `id`'s gunners: it has the advantage over `target`, or an action
/// to spare that is likely to gain it.
#[inline(never)]
fn evades_for_nothing(field: View, id: Id, target: Id) -> bool {
    let (own, foe) = (field.sheet(id).body, field.sheet(target).body);
    if foe == target || !field.can_dogfight(own) {
        return false;
    }
    let is_likely = || {
        let difficulty = advantage_difficulty(field.vehicle(own).speed, field.vehicle(foe).speed);
        let dice = field.skill_dice(id, field.setup.vehicle(own).piloting)
            + Dice::signed(field.handling(own))
            + Dice::difficulty(difficulty);
        field.board.turn.action
            && field.allows_crew_action(id, CrewAction::GainAdvantage(foe))
            && Outlook::of(dice.pool()).pass() > 0.5
    };
    field.setup.rules.advantage_scope == AdvantageScope::Ship
        && (field.has_advantage(id, foe) || is_likely())
}

/// A pilot's action that is worth more than a shot of `gun_worth`.
pub fn action(field: View, id: Id, target: Id, gun_worth: f32) -> Option<CrewAction> {
    let (sheet, foe) = (field.sheet(id), field.sheet(target).body);
    let ship = field.vehicle(sheet.body);
    let dogfight =
        foe != target && field.board.targetable.has(target) && field.gap(id, target) <= 1;
    // It fails about every other time, and an enemy with another target merely turns to that.
    let margin = || if (field.friends(sheet) - sheet.company).is_empty() { 1.0 } else { 2.0 };
    let dodges = sheet.traits.has(Trait::BrilliantEvasion)
        && !ship.evaded_brilliantly
        && ship.speed > 0
        && threat(field, target, id) > margin() * gun_worth;
    match () {
        _ if ship.piloted => None,
        _ if ship.tractor.is_some() => {
            (gun_worth == 0.0 || is_running(field, id)).then_some(CrewAction::BreakTractor)
        }
        _ if dogfight && dodges => Some(CrewAction::BrilliantEvasion(foe)),
        _ if gun_worth > 0.0 => None,
        _ if dogfight && wants_advantage(field, id, foe) => Some(CrewAction::GainAdvantage(foe)),
        _ => wants_throttle(field, id, target).then_some(CrewAction::FullThrottle),
    }
}

/// Whether the advantage over `foe` would take a die off the ship's attacks, or shake `foe` off.
fn wants_advantage(field: View, id: Id, foe: Id) -> bool {
    let vehicle = field.sheet(id).body;
    let gains = field.is_under(foe, Lasting::Evasive)
        || field.is_under(vehicle, Lasting::Evasive)
        || field.weakest_zone(foe).1 < field.best_defense(foe)
        || field.is_under(foe, Lasting::Advantage(vehicle as u8));
    gains && field.can_dogfight(vehicle) && !field.has_advantage(id, foe)
}

/// Whether one more speed would lengthen its moves, or let it evade or gain the advantage.
fn wants_throttle(field: View, id: Id, target: Id) -> bool {
    let (sheet, vehicle) = (field.sheet(id), field.sheet(id).body);
    let helps = match field.top_speed(vehicle) {
        1 | 4 => wanted_gap(field, id, target) != field.gap(id, target),
        2 | 3 => field.stats(vehicle).silhouette <= SMALL_CRAFT,
        _ => false,
    };
    helps
        && !field.setup.is_chase()
        && sheet.traits.has(Trait::FullThrottle)
        && !field.is_under(vehicle, Lasting::Throttle)
}

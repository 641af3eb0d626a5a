//! What crew do when they are not flying or firing.

use super::course::spare_systems;
use super::guns::{Gun, gunners, is_passenger};
use crate::game::{CrewAction, Id, Lasting, Manoeuvre};
use crate::model::Seat;
use crate::players::view::View;
use crate::rules::talent::Trait;
use crate::rules::vehicle::{CriticalHit, MOST_DEFENSE, SMALL_CRAFT, gunnery_difficulty};
use crate::rules::{Quality, Skill};

/// The hull trauma that is worth the one try at repairing it.
const WORTH_PATCHING: i32 = 3;
/// The knack from which a Hard check passes about half the time.
const GOOD: u8 = 8;

/// Moves defence to where the hits will land. Someone who is `firing` has better things to do once
/// that zone has two.
#[inline]
pub fn angle_deflectors(field: View, id: Id, firing: bool) -> Option<Manoeuvre> {
    let vehicle = field.sheet(id).body;
    let (defense, to) = (field.vehicle(vehicle).defense, field.angled_zone(vehicle));
    if defense == [0; 4] || defense[to as usize] >= if firing { 2 } else { MOST_DEFENSE } {
        return None;
    }
    let mut zones = field.zones(vehicle).iter().copied();
    let from = zones.find(|&zone| zone != to && defense[zone as usize] > 0)?;
    (!is_passenger(field, id)).then_some(Manoeuvre::AngleDeflectors { from, to })
}

/// A repair that comes before anything else.
pub fn emergency(field: View, id: Id) -> Option<CrewAction> {
    use CriticalHit::{BreakingUp, EnginesDown, Fire, MajorHullBreach};
    let (sheet, vehicle) = (field.sheet(id), field.sheet(id).body);
    if field.is_ionised(vehicle) {
        return Some(CrewAction::RepairSystems);
    }
    if sheet.seat != Some(Seat::Engineer) {
        return None;
    }
    let grave = [BreakingUp, Fire, MajorHullBreach, EnginesDown];
    match () {
        _ if grave.into_iter().any(|hit| field.suffers(vehicle, hit)) => {
            Some(CrewAction::RepairCritical)
        }
        _ if field.vehicle(vehicle).system_strain > 0 && spare_systems(field, vehicle) <= 0 => {
            Some(CrewAction::RepairSystems)
        }
        _ => None,
    }
}

/// A blanket barrage, when a battery can barely hit the fighters that swarm its ship.
pub fn blanket(field: View, id: Id, gun: Gun) -> Option<CrewAction> {
    let (sheet, weapon) = (field.sheet(id), field.sheet(id).modes[gun.mode].weapon);
    if field.stats(sheet.body).silhouette <= SMALL_CRAFT {
        return None;
    }
    let is_fighter =
        |body: Id| field.stats(body).is_vehicle && field.stats(body).silhouette <= SMALL_CRAFT;
    let fighters = field.targets(sheet).such_that(|foe| is_fighter(field.sheet(foe).body));
    let wanted = field.mounts_ready(sheet.body, weapon) > 1
        && gun.worth < 0.6 * fighters.len() as f32
        && field.blanket(sheet.body).is_none();
    wanted.then_some(CrewAction::BlanketBarrage(weapon))
}

/// How good `id` is at `skill`, in half dice.
fn half_dice(field: View, id: Id, skill: Skill) -> u8 {
    let pool = field.skill_dice(id, skill).pool();
    2 * pool.ability + 3 * pool.proficiency
}

/// The most useful thing for someone with no gun to fire.
#[inline(never)]
pub fn support_action(field: View, id: Id, target: Id) -> Option<CrewAction> {
    let vehicle = field.sheet(id).body;
    if field.stats(vehicle).pooled {
        return None;
    }
    let strained = field.vehicle(vehicle).system_strain > 0;
    let mend = || (field.worst_repairable(vehicle).is_some()).then_some(CrewAction::RepairCritical);
    // The engineer looks to the ship first, and the others to the fight.
    let engineer = field.sheet(id).seat == Some(Seat::Engineer);
    (strained && 2 * field.vehicle(vehicle).system_strain >= field.thresholds(vehicle).1)
        .then_some(CrewAction::RepairSystems)
        .or_else(|| mend().filter(|_| engineer || field.guns_ready(vehicle) == 0))
        .or_else(|| patch_hull(field, id))
        .or_else(|| help_gunners(field, id, target))
        .or_else(|| help_pilot(field, id))
        .or_else(|| jam(field, id, target))
        .or_else(|| boost_shields(field, id))
        .or_else(mend)
        .or(strained.then_some(CrewAction::RepairSystems))
        .or_else(|| can_direct(field, id).then_some(CrewAction::FireDiscipline))
}

/// The one try at the hull is left to whoever aboard would do it best.
fn patch_hull(field: View, id: Id) -> Option<CrewAction> {
    let vehicle = field.sheet(id).body;
    if field.vehicle(vehicle).hull_trauma < WORTH_PATCHING || field.vehicle(vehicle).hull_repaired {
        return None;
    }
    let mechanic = |one| {
        half_dice(field, one, Skill::Mechanics)
            + 2 * field.sheet(one).traits[Trait::RepairHull].min(9)
    };
    // Manual Repairs is the harder check, and mends half as much.
    let athlete = |one| half_dice(field, one, Skill::Athletics).saturating_sub(4);
    let crew = field.stats(vehicle).company & field.board.standing;
    let free = crew.such_that(|one| field.can_patch_hull(one) && !is_passenger(field, one));
    let best = (free - gunners(field, id)).best(|one| mechanic(one).max(athlete(one)).into());
    let manual = athlete(id) > mechanic(id);
    (best == Some(id)).then_some(if manual {
        CrewAction::ManualRepairs
    } else {
        CrewAction::RepairHull
    })
}

fn can_direct(field: View, id: Id) -> bool {
    !gunners(field, id).is_empty() && field.vehicle(field.sheet(id).body).directed == 0
}

fn help_gunners(field: View, id: Id, target: Id) -> Option<CrewAction> {
    let (sheet, vehicle) = (field.sheet(id), field.sheet(id).body);
    let (own, seen) = (field.stats(vehicle).silhouette, field.profile(field.sheet(target).body));
    let controls = sheet.traits.has(Trait::FireControl)
        && !gunners(field, id).is_empty()
        && !field.is_under(vehicle, Lasting::FireControl)
        && gunnery_difficulty(own, seen + 1) < gunnery_difficulty(own, seen);
    let leads =
        half_dice(field, id, Skill::Leadership).max(half_dice(field, id, Skill::Discipline))
            >= GOOD;
    match () {
        _ if controls => Some(CrewAction::FireControl),
        _ => (leads && can_direct(field, id)).then_some(CrewAction::FireDiscipline),
    }
}

fn help_pilot(field: View, id: Id) -> Option<CrewAction> {
    let (sheet, ship) = (field.sheet(id), field.vehicle(field.sheet(id).body));
    let terrain = field.setup.environment.hazard.filter(|_| !field.is_pilot(id))?;
    match () {
        _ if sheet.seat == Some(Seat::Copilot) && ship.copiloted == 0 => Some(CrewAction::Copilot),
        _ => (terrain > 0 && ship.plotted == 0).then_some(CrewAction::PlotCourse),
    }
}

/// Spoofs the enemy's missiles, or slices its shields.
fn jam(field: View, id: Id, target: Id) -> Option<CrewAction> {
    let (vehicle, foe) = (field.sheet(id).body, field.sheet(target).body);
    if foe == target || !field.board.targetable.has(target) {
        return None;
    }
    let mut weapons = field.stats(foe).weapons.iter().enumerate();
    let guided = weapons.any(|(place, weapon)| {
        weapon.rating(Quality::Guided) > 0 && field.unusable(foe) >> place & 1 == 0
    });
    // A small ship with even shields would only turn its other side.
    let lopsided = field.stats(foe).silhouette > SMALL_CRAFT
        || field.weakest_zone(foe).1 < field.best_defense(foe);
    let slices = half_dice(field, id, Skill::Computers) >= GOOD && field.best_defense(foe) > 0;
    match () {
        _ if guided && !field.is_under(vehicle, Lasting::Spoofing) => {
            Some(CrewAction::SpoofMissiles)
        }
        _ => (slices && lopsided).then_some(CrewAction::SliceSystems(foe)),
    }
}

fn boost_shields(field: View, id: Id) -> Option<CrewAction> {
    let vehicle = field.sheet(id).body;
    let wanted = field.has_shields(vehicle)
        && field.best_defense(vehicle) < MOST_DEFENSE
        && spare_systems(field, vehicle) > 2
        && !field.is_under(vehicle, Lasting::ShieldsBoosted);
    wanted.then_some(CrewAction::BoostShields)
}

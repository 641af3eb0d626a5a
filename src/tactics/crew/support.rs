//! What crew do when they are not flying or firing.

use super::guns::{Gun, gunners_waiting};
use crate::field::{Action, Field, Lasting, Manoeuvre, Status};
use crate::model::{Arc, Seat};
use crate::plan::Id;
use crate::rules::talent::Gain;
use crate::rules::vehicle::{CriticalHit, SMALL_CRAFT};
use crate::rules::{Quality, Skill};

/// Moves defence to where the hits will land. A pilot who is `firing` has better things to do
/// once the best zone is twice as strong as it was.
pub fn angle_deflectors(field: &Field, id: Id, firing: bool) -> Option<Manoeuvre> {
    let craft = field.sheet(id).body;
    let (ship, small) = (field.ship(craft), field.sheet(craft).silhouette <= SMALL_CRAFT);
    let to = match ship.defense {
        [fore, aft, ..] if small && aft > fore => Arc::Aft,
        _ if small => Arc::Fore,
        _ => ship.facing,
    };
    let from = field
        .zones(craft)
        .iter()
        .copied()
        .find(|&zone| zone != to && ship.defense[zone as usize] > 0)?;
    let enough = if firing { 2 } else { 4 };
    (ship.defense[to as usize] < enough).then_some(Manoeuvre::AngleDeflectors { from, to })
}

/// A repair that comes before anything else.
pub fn emergency(field: &Field, id: Id) -> Option<Action> {
    let craft = field.sheet(id).body;
    let engineer = field.sheet(id).seat == Some(Seat::Engineer);
    let grave = [CriticalHit::Fire, CriticalHit::EnginesDown]
        .into_iter()
        .any(|hit| field.suffers(craft, hit));
    match () {
        _ if field.is_ionised(craft) => Some(Action::RepairSystems),
        _ if engineer && grave => Some(Action::RepairCritical),
        _ if engineer && field.thresholds(craft).1 - field[craft].strain <= 3 => {
            Some(Action::RepairSystems)
        }
        _ => None,
    }
}

/// A blanket barrage, when a battery can barely hit the fighters that swarm its ship.
pub fn blanket(field: &Field, id: Id, gun: Gun) -> Option<Action> {
    let sheet = field.sheet(id);
    let foes = field.targets(sheet.side);
    let fighters =
        foes.such_that(|foe| field.sheet(field.sheet(foe).body).silhouette <= SMALL_CRAFT);
    let wanted = gun.mounts > 1
        && gun.worth < 0.6 * fighters.len() as f32
        && field.blanket(sheet.body).is_none();
    wanted.then_some(Action::BlanketBarrage(sheet.modes[gun.mode].arm))
}

/// The most useful thing for someone with no gun to fire.
pub fn chore(field: &Field, id: Id, target: Id) -> Option<Action> {
    let sheet = field.sheet(id);
    let (craft, foe) = (sheet.body, field.sheet(target).body);
    let (unit, ship, hull) = (&field[craft], field.ship(craft), field.stage.hull(craft));
    if sheet.seat == Some(Seat::Passenger) || field.sheet(craft).pooled {
        return None;
    }
    let pool = |skill| field.skill_dice(id, skill).pool();
    let dice = |skill| pool(skill).ability + pool(skill).proficiency + pool(skill).proficiency / 2;
    let (good, gunners) = (|skill| dice(skill) >= 4, gunners_waiting(field, id).len());
    let patchable =
        field.can_patch_hull(id) && unit.wounds >= 2 && !unit.status.has(Status::TREATED);
    let hazard = field.stage.environment.hazard;
    let guided =
        foe != target && field.sheet(foe).arms.iter().any(|arm| arm.rating(Quality::Guided) > 0);
    let spare_systems = field.thresholds(craft).1 - unit.strain;
    let chores = [
        (unit.strain >= spare_systems, Action::RepairSystems),
        (patchable && dice(Skill::Athletics) > dice(Skill::Mechanics) + 1, Action::ManualRepairs),
        (patchable, Action::RepairHull),
        (
            sheet.traits.has(Gain::FireControl) && !field.is_under(craft, Lasting::FireControl),
            Action::FireControl,
        ),
        (
            gunners > 0 && (good(Skill::Leadership) || good(Skill::Discipline)),
            Action::FireDiscipline,
        ),
        (
            hazard.is_some() && sheet.seat == Some(Seat::Copilot) && ship.copiloted == 0,
            Action::Copilot,
        ),
        (hazard.is_some_and(|setback| setback > ship.plotted), Action::PlotCourse),
        (guided && !field.is_under(craft, Lasting::Spoofing), Action::SpoofMissiles),
        (
            good(Skill::Computers) && foe != target && field.best_defense(foe) > 0,
            Action::SliceSystems(foe),
        ),
        (unit.scars.count > 0, Action::RepairCritical),
        (
            hull.defense != [0; 4]
                && spare_systems > 5
                && !field.is_under(craft, Lasting::ShieldsBoosted),
            Action::BoostShields,
        ),
        (unit.strain > 0, Action::RepairSystems),
        (gunners > 0, Action::FireDiscipline),
    ];
    chores.into_iter().find(|&(wanted, _)| wanted).map(|(_, action)| action)
}

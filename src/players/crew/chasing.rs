//! What a pilot does for speed in a chase.

use super::course::spare_systems;
use super::guns;
use super::hazards::change_toward;
use crate::game::{Action, CrewAction, Id, Lasting, Manoeuvre, PilotManoeuvre};
use crate::players::chase::{best_speed, worth_of_speed};
use crate::players::intent::Intent;
use crate::players::strain::budget;
use crate::players::view::View;
use crate::rules::talent::Trait;

/// What Full Throttle must add to the odds of the chase: in place of a shot, and of nothing.
const OVER_A_SHOT: f32 = 0.08;
const OVER_NOTHING: f32 = 0.005;

/// The next thing that the pilot `id` does about its speed.
pub fn order(field: View, id: Id, target: Id) -> Option<Intent> {
    if wants_full_throttle(field, id, target) {
        return Some(Intent::Action(Action::Crew(CrewAction::FullThrottle)));
    }
    let vehicle = field.sheet(id).body;
    let (ship, spare) = (field.vehicle(vehicle), spare_systems(field, vehicle));
    let is_willing = ship.pilot_manoeuvres == 0 || spare >= 2;
    if !is_willing || budget(field, id) == 0 || field.pilot_manoeuvres_left(vehicle) == 0 {
        return None;
    }
    let top = field.top_speed(vehicle);
    let (wanted, _) = best_speed(field, id, top, Some(ship.speed));
    let punches = wanted == top
        && (2..=spare).contains(&top.saturating_sub(ship.speed).into())
        && field.can_steer(vehicle, PilotManoeuvre::PunchIt);
    let helm = if punches { PilotManoeuvre::PunchIt } else { change_toward(ship.speed, wanted)? };
    Some(Intent::Manoeuvre(Manoeuvre::Pilot(helm)))
}

fn wants_full_throttle(field: View, id: Id, target: Id) -> bool {
    let sheet = field.sheet(id);
    let needed =
        || if guns::best(field, id, target).is_some() { OVER_A_SHOT } else { OVER_NOTHING };
    field.board.turn.action
        && field.allows_crew_action(id, CrewAction::FullThrottle)
        && !field.is_under(sheet.body, Lasting::Throttle)
        && worth_of_speed(field, id, sheet.traits[Trait::FullThrottle].min(10) as i8) > needed()
}

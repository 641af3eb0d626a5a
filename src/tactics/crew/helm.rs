//! Flying: closing, running, evading and gaining the advantage.

use super::guns;
use crate::field::{Action, Field, Helm, Lasting, Manoeuvre, Status};
use crate::model::Arc;
use crate::plan::Id;
use crate::rules::talent::Gain;
use crate::rules::vehicle::{SMALL_CRAFT, flight};
use crate::rules::{RangeBand, Scale};
use crate::tactics::worth::threat;
use crate::tactics::{Order, budget};

/// The system strain that a pilot keeps in hand.
const SYSTEM_RESERVE: i32 = 3;

/// Whether `id` is trying to get away.
fn is_running(field: &Field, id: Id) -> bool {
    let side = field.sheet(id).side;
    field[id].status.has(Status::FLEEING)
        || (side == crate::rules::Side::Party && field.stage.goal.escape.is_some())
}

/// The side of its vehicle that the pilot `id` turns to `target`.
pub fn facing(field: &Field, id: Id, target: Id) -> Arc {
    let craft = field.sheet(id).body;
    if is_running(field, id) {
        return Arc::Aft;
    }
    let arms = &field.sheet(craft).arms;
    if arms.iter().all(|arm| arm.bears(Arc::Fore)) {
        return Arc::Fore;
    }
    let broadside = |arc: Arc| {
        let bearing =
            guns::choices(field, id, target).filter(|(_, mode, _)| arms[mode.arm].bears(arc));
        bearing.map(|(_, mode, worth)| worth * f32::from(arms[mode.arm].count)).sum::<f32>()
    };
    [Arc::Fore, Arc::Port, Arc::Starboard, Arc::Aft]
        .into_iter()
        .reduce(|best, arc| if broadside(arc) > broadside(best) { arc } else { best })
        .unwrap_or(Arc::Fore)
}

/// The gap to `target` that the pilot wants.
fn wanted_gap(field: &Field, id: Id, target: Id) -> u8 {
    let gap = field.gap(id, target);
    if field[id].status.has(Status::FLEEING) {
        return RangeBand::Extreme as u8;
    }
    if let Some(range) = field.sheet(id).orders.range {
        return range as u8;
    }
    // The weapons that it can keep firing set the range, so that it does not hang back between salvoes.
    let steady = guns::choices(field, id, target).map(|(_, mode, worth)| {
        (
            mode.reach as u8,
            if mode.strike.qualities.has(crate::rules::Quality::LimitedAmmo) {
                0.01 * worth
            } else {
                worth
            },
        )
    });
    steady
        .reduce(|best, next| if next.1 > best.1 { next } else { best })
        .map_or(gap, |(reach, _)| reach.min(gap))
}

fn spare_systems(field: &Field, craft: Id) -> i32 {
    field.thresholds(craft).1 - field[craft].strain - SYSTEM_RESERVE
}

/// The pilot's next manoeuvre, if it has one to make.
pub fn order(field: &Field, id: Id, target: Id) -> Option<Order> {
    let (craft, turn) = (field.sheet(id).body, &field.board.turn);
    let ship = field.ship(craft);
    let allowed = field
        .helm_left(craft)
        .min(1 - ship.helm_used.min(1) + u8::from(spare_systems(field, craft) >= 2));
    if allowed == 0 || turn.left == 0 {
        return None;
    }
    let (gap, wanted) = (
        field.gap(id, target),
        if field.stage.scale == Scale::Planetary {
            wanted_gap(field, id, target)
        } else {
            field.gap(id, target)
        },
    );
    if gap == wanted || ship.tractor.is_some() || (gap > wanted && is_running(field, id)) {
        let free = turn.free > 0 && ship.helm_used == 0;
        return free
            .then(|| spare_helm(field, id, target))
            .flatten()
            .map(|helm| Order::Manoeuvre(Manoeuvre::Helm(helm)));
    }
    // A shot that it has now is not given up to get a better one.
    let has_shot = turn.action
        && !field[id].status.has(Status::FLEEING)
        && guns::best(field, id, target).is_some();
    let kept = budget(field, id).min(allowed);
    let all = turn.left.min(turn.free + u8::from(turn.action)).max(kept).min(allowed);
    let helm = travel(field, id, target, wanted, if has_shot { kept } else { all });
    let arrives = matches!(helm, Helm::Fly(_, to) if to == wanted && manoeuvres_for(field, id, gap, to).is_some_and(|n| n <= kept));
    match () {
        _ if kept > 0 && (has_shot || arrives) => Some(Order::Manoeuvre(Manoeuvre::Helm(helm))),
        _ if all > 0 && !has_shot => Some(Order::Rush(Manoeuvre::Helm(helm))),
        _ => None,
    }
}

/// The manoeuvres that `id` still needs to go from `gap` to `to`.
fn manoeuvres_for(field: &Field, id: Id, gap: u8, to: u8) -> Option<u8> {
    let begun = if to < gap { field[id].stride > 0 } else { field[id].stride < 0 };
    Some(
        (flight(field.ship(field.sheet(id).body).speed, gap.min(to), gap.max(to))?
            - u8::from(begun))
        .max(1),
    )
}

/// The manoeuvre that gets it furthest toward `wanted` with `available` of them.
fn travel(field: &Field, id: Id, target: Id, wanted: u8, available: u8) -> Helm {
    let craft = field.sheet(id).body;
    let (speed, top, gap) =
        (field.ship(craft).speed, field.top_speed(craft), field.gap(id, target));
    let class = |speed: u8| [0, 1, 2, 2, 2].get(usize::from(speed)).copied().unwrap_or(3);
    if class(speed) < class(top) {
        let punches = field.sheet(craft).silhouette <= SMALL_CRAFT
            && top > speed + 1
            && spare_systems(field, craft) >= i32::from(top - speed);
        if punches || class(speed + 1) > class(speed) {
            return if punches { Helm::PunchIt } else { Helm::Accelerate };
        }
    }
    // In a hazard, speed beyond what the move needs is only danger.
    if field.stage.environment.hazard.is_some()
        && class(speed - 1) == class(speed)
        && speed > 3
        && available > 1
        && gap.abs_diff(wanted) == 1
    {
        return Helm::Decelerate;
    }
    let toward = |steps: u8| if wanted < gap { gap - steps } else { gap + steps };
    let reachable = (1..=gap.abs_diff(wanted))
        .rev()
        .map(toward)
        .find(|&to| manoeuvres_for(field, id, gap, to).is_some_and(|needed| needed <= available));
    Helm::Fly(target, reachable.unwrap_or(toward(1)))
}

/// The best pilot's manoeuvre when there is nowhere to go.
pub fn spare_helm(field: &Field, id: Id, target: Id) -> Option<Helm> {
    let craft = field.sheet(id).body;
    let (speed, top) = (field.ship(craft).speed, field.top_speed(craft));
    if field.sheet(craft).silhouette > SMALL_CRAFT
        || field.is_under(craft, Lasting::Evasive)
        || field.is_under(craft, Lasting::OnTarget)
    {
        return None;
    }
    if speed < 3 {
        return (top >= 3).then_some(Helm::Accelerate);
    }
    // Both manoeuvres cut both ways, so what counts is who stands to lose more of its hull.
    let (side, crew) = (field.sheet(id).side, field.stage.hull(craft).crew & field.board.standing);
    let share = |harm: f32, body: Id| harm / (1 + field.wounds_left(body).max(0)) as f32;
    let taken = share(threat(field.stage, target, field[target].ranks, id), craft)
        * field.standing(side.other()).len() as f32
        / field.standing(side).len() as f32;
    let dealt = share(guns::turn_worth(field, id, target), field.sheet(target).body)
        * crew.len().min(field.sheet(craft).arms.len()) as f32;
    match () {
        _ if taken > 1.5 * dealt || is_running(field, id) => Some(Helm::Evade),
        _ if dealt > 3.0 * taken && crew.len() > 1 => Some(Helm::StayOnTarget),
        _ => None,
    }
}

/// A pilot's action that is worth more than a shot of `gun_worth`.
pub fn action(field: &Field, id: Id, target: Id, gun_worth: f32) -> Option<Action> {
    let (sheet, foe) = (field.sheet(id), field.sheet(target).body);
    let (craft, ship) = (sheet.body, field.ship(sheet.body));
    if ship.piloted {
        return None;
    }
    if ship.tractor.is_some() && (gun_worth == 0.0 || is_running(field, id)) {
        return Some(Action::BreakTractor);
    }
    if foe == target {
        return None;
    }
    let danger = threat(field.stage, target, field[target].ranks, id);
    if sheet.traits.has(Gain::BrilliantEvasion)
        && !ship.evaded_brilliantly
        && danger > 0.8 * gun_worth
    {
        return Some(Action::BrilliantEvasion(foe));
    }
    if gun_worth > 0.0 {
        return None;
    }
    let faster =
        matches!(ship.top_speed, 1 | 2 | 3 | 4) && !field.is_under(craft, Lasting::Throttle);
    let dogfights = field.sheet(craft).silhouette <= SMALL_CRAFT
        && ship.speed >= 4
        && field.gap(id, target) <= 1;
    let weakest =
        field.zones(foe).iter().map(|&zone| field.zone_defense(foe, zone)).min().unwrap_or(0);
    let gains = field.is_under(foe, Lasting::Evasive)
        || field.is_under(craft, Lasting::Evasive)
        || weakest < field.best_defense(foe);
    let tailed = field.is_under(foe, Lasting::Advantage(craft as u8));
    match () {
        _ if dogfights && (gains || tailed) && !field.has_advantage(id, foe) => {
            Some(Action::GainAdvantage(foe))
        }
        _ if sheet.traits.has(Gain::FullThrottle) && faster => Some(Action::FullThrottle),
        _ => None,
    }
}

//! How a pilot weighs a hazard: the speed to take it at, and whether to let the enemy cross it.

use std::cmp::Ordering;

use super::course::{is_holding_out, is_running};
use super::guns;
use crate::dice::Dice;
use crate::dice::outlook::Outlook;
use crate::game::{Id, Modifiers, PilotManoeuvre, Set};
use crate::players::view::View;
use crate::rules::talent::{CheckGain, When};
use crate::rules::vehicle::{EVASIVE_SPEED, SMALL_CRAFT, passage};

/// The rounds for which a change of speed is expected to pay.
const ROUNDS_AHEAD: f32 = 2.5;
/// The share of a lone ship that one critical hit costs.
const COLLISION: f32 = 0.1;
/// And that all its system strain does. Being shut down loses a chase, and only hampers a fight.
const STRAIN: f32 = 0.25;
const STRAIN_IN_CHASE: f32 = 0.8;
/// The share of a ship that a round's delay is taken to cost.
const DELAY: f32 = 0.1;
/// How much more the hazard must cost the enemy, for it to be left to do the crossing.
const WORSE: f32 = 1.1;

/// The dice of a check by the pilot `id` at `speed`, with the talents that always apply.
pub fn piloting_dice(field: View, id: Id, speed: u8) -> Dice {
    let (sheet, vehicle) = (field.sheet(id), field.sheet(id).body);
    let skill = field.setup.vehicle(vehicle).piloting;
    let mut modifiers = Modifiers::of(
        field.skill_dice(id, skill)
            + Dice::signed(field.handling(vehicle))
            + field.hazard_dice(id, speed),
    );
    for effect in sheet.effects(When::Checking) {
        if !effect.chosen && effect.works_with(skill) && effect.needs == Default::default() {
            modifiers += effect.modifiers(0);
        }
    }
    modifiers.dice.without_setback(modifiers.count(CheckGain::RemoveSetback))
}

fn pass(field: View, id: Id, speed: u8) -> f32 {
    Outlook::of(piloting_dice(field, id, speed).pool()).pass()
}

/// The share of its vehicle that one check at `speed` is expected to cost the pilot `id`.
pub fn toll(field: View, id: Id, speed: u8) -> f32 {
    if speed == 0 {
        return 0.0;
    }
    let vehicle = field.sheet(id).body;
    let (ship, stats) = (field.vehicle(vehicle), field.stats(vehicle));
    let pool = piloting_dice(field, id, speed).pool();
    // The mean Threat of a roll whose net Advantage is spread about two either side of its mean.
    let mean = Outlook::of(pool).mean_advantage;
    let threat = ((mean * mean + 2.5).sqrt() - mean) / 2.0;
    let systems = i32::from(ship.size) * field.thresholds(vehicle).1 - ship.system_strain;
    // System strain takes ships from a squadron, and a lone ship can shed it.
    let (strain, collision) = match stats.pooled {
        true => (1.0, 1.0 / f32::from(ship.ships.max(1))),
        false => (
            if field.setup.is_chase() { STRAIN_IN_CHASE } else { STRAIN },
            COLLISION * (1.0 + f32::from(ship.criticals.all.count)),
        ),
    };
    strain * threat / (systems.max(0) + 1) as f32 + collision * f32::from(pool.challenge) / 12.0
}

/// Whether the pilot `id`, with nowhere to go, slows down. The manoeuvre would otherwise be worth
/// `aim` or `stance`, in shares of a ship. A small craft keeps the speed to turn with.
pub fn slows_down(field: View, id: Id, aim: f32, stance: f32) -> bool {
    let vehicle = field.sheet(id).body;
    let speed = field.vehicle(vehicle).speed;
    let now = toll(field, id, speed);
    (u8::from(!heaves_to(field, vehicle))..speed).any(|slower| {
        let stances_lost = if slower < EVASIVE_SPEED { stance } else { 0.0 };
        ROUNDS_AHEAD * (now - toll(field, id, slower) - stances_lost)
            > f32::from(speed - slower) * aim.max(stance)
    })
}

/// Whether `vehicle` is better off at rest in this encounter, being too large to evade.
pub fn heaves_to(field: View, vehicle: Id) -> bool {
    field.setup.environment.hazard.is_some() && field.stats(vehicle).silhouette > SMALL_CRAFT
}

/// The change of speed, if any, that gets the pilot `id` from `gap` to `wanted` at the least cost.
pub fn speed_for_crossing(field: View, id: Id, gap: u8, wanted: u8) -> Option<PilotManoeuvre> {
    let vehicle = field.sheet(id).body;
    let now = field.vehicle(vehicle).speed;
    let cost = |speed: u8| {
        let manoeuvres = passage(speed, gap.min(wanted), gap.max(wanted)).unwrap_or(u8::MAX);
        let failures = 1.0 / pass(field, id, speed).max(0.01) - 1.0;
        let rounds = f32::from(manoeuvres) + f32::from(manoeuvres.div_ceil(2)) * failures;
        let on_the_way = f32::from(speed.abs_diff(now)) * (DELAY + toll(field, id, now));
        on_the_way + rounds * (DELAY + toll(field, id, speed))
    };
    let speeds = (1..=field.top_speed(vehicle)).map(|speed| (speed, cost(speed)));
    change_toward(now, speeds.min_by(|a, b| a.1.total_cmp(&b.1))?.0)
}

pub fn change_toward(speed: u8, wanted: u8) -> Option<PilotManoeuvre> {
    match wanted.cmp(&speed) {
        Ordering::Less => Some(PilotManoeuvre::Decelerate),
        Ordering::Equal => None,
        Ordering::Greater => Some(PilotManoeuvre::Accelerate),
    }
}

/// Whether the pilot `id` leaves the hazard between it and `target` uncrossed.
#[inline(never)]
pub fn stays(field: View, id: Id, target: Id) -> bool {
    guns::reach(field, id, target) || holds_back(field, id, target)
}

/// Whether it waits for `target`'s side to come through: that costs them more, they have to come,
/// and no shot has yet been fired. A squadron does not wait, since any collision costs it a ship.
fn holds_back(field: View, id: Id, target: Id) -> bool {
    let (sheet, board) = (field.sheet(id), &field.board);
    let pilots = |side: Set| (side & board.standing).such_that(|one| field.is_pilot(one));
    let (ours, theirs) = (pilots(sheet.allies), pilots(sheet.enemies));
    let comes = |foe: Id| {
        let (orders, vehicle) = (&field.habits(foe).orders, field.sheet(foe).body);
        let waits = orders.is_basic() || orders.range.is_some() || is_holding_out(field, foe);
        !(waits || is_running(field, foe))
            && field.top_speed(vehicle) > 0
            && guns::fighting_range(field, foe, id).is_some()
            && !guns::reach(field, foe, id)
    };
    let cost = |pilots: Set| {
        let each = pilots.into_iter().map(|one| toll(field, one, EVASIVE_SPEED));
        each.sum::<f32>() / pilots.len().max(1) as f32
    };
    !sheet.pooled
        && field.combatants().iter().all(|one| one.attacks == 0)
        && 2 * u16::from(board.round) <= field.setup.max_rounds.into()
        && field.pilot(field.sheet(target).body).is_some_and(comes)
        && cost(theirs) > WORSE * cost(ours)
}

//! What a talent's changes to a vehicle are worth to its crew, in hull trauma.

use super::course::{is_running, wanted_gap};
use crate::game::{Id, Lasting};
use crate::players::chase::worth_of_speed;
use crate::players::view::View;
use crate::players::worth::{DIE, STRAIN, threat};
use crate::rules::talent::VehicleGain;
use crate::rules::vehicle::{EVASIVE_SPEED, SMALL_CRAFT};

/// What winning a chase is worth.
const CHASE: f32 = 40.0;

/// What `amount` of `gain` from `id` is worth to the vehicle that `to` is aboard.
pub fn worth_to(field: View, id: Id, to: Id, gain: VehicleGain, amount: f32) -> f32 {
    let (sheet, vehicle) = (field.sheet(to), field.sheet(to).body);
    if vehicle == to {
        return 0.0;
    }
    let (foes, top) = (field.targets(sheet), field.top_speed(vehicle));
    let fire = || {
        let all = foes.into_iter().map(|foe| threat(field, foe, to)).sum::<f32>();
        all / foes.first().map_or(1, |foe| field.targets(field.sheet(foe)).len()).max(1) as f32
    };
    let is_nimble = field.stats(vehicle).silhouette <= SMALL_CRAFT;
    let travels =
        || foes.first().is_some_and(|foe| wanted_gap(field, to, foe) != field.gap(to, foe));
    let is_new = |what| f32::from(!field.is_under(vehicle, what));
    let pursuers = || {
        foes.such_that(|foe| {
            field.is_under(field.sheet(foe).body, Lasting::Advantage(vehicle as u8))
        })
    };
    match gain {
        VehicleGain::Faster if field.setup.is_chase() => {
            CHASE * is_new(Lasting::Throttle) * worth_of_speed(field, to, amount.min(10.0) as i8)
        }
        // It is for about one check.
        VehicleGain::Slower if field.setup.is_chase() => {
            let change = -amount.min(10.0) as i8;
            0.5 * CHASE * is_new(Lasting::Slowed) * worth_of_speed(field, to, change)
        }
        VehicleGain::Faster => {
            let helps = (top < 5 && travels()) || (is_nimble && top < EVASIVE_SPEED);
            2.5 * DIE * is_new(Lasting::Throttle) * f32::from(helps)
        }
        VehicleGain::Slower => {
            let hinders = is_running(field, to) || travels() || (is_nimble && top == EVASIVE_SPEED);
            -1.5 * DIE * is_new(Lasting::Slowed) * f32::from(hinders)
        }
        VehicleGain::Handling => {
            let is_tested = field.setup.environment.hazard.is_some() || field.setup.is_chase();
            DIE * amount * is_new(Lasting::Nimble) * f32::from(is_tested)
        }
        VehicleGain::Smaller => 0.15 * amount * is_new(Lasting::Smaller) * fire(),
        // It tells only on the shots still to come this round.
        VehicleGain::LowerShields => {
            let shots = (field.friends(field.sheet(id)) - field.board.acted_this_round).len();
            -0.4 * DIE * shots.min(3) as f32 * amount.min(field.best_defense(vehicle).into())
        }
        VehicleGain::SystemStrain => {
            -amount
                * if field.any_strain_left(vehicle) as f32 - amount < 3.0 {
                    1.0
                } else {
                    1.5 * STRAIN
                }
        }
        // At rest it cannot hit the rocks, nor get out of the way.
        VehicleGain::Stop => {
            let is_reckless = field.vehicle(vehicle).off_course && field.vehicle(vehicle).speed > 2;
            if is_reckless { 3.0 } else { -DIE }
        }
        VehicleGain::Collide => {
            -2.0 - amount.min(2.0) - 2.0 * f32::from(field.stats(vehicle).pooled)
        }
        VehicleGain::ShakePursuit => {
            pursuers().into_iter().map(|foe| 0.3 * threat(field, foe, to)).sum()
        }
        VehicleGain::ShareAdvantage => {
            let outflown = foes.such_that(|foe| field.has_advantage(id, field.sheet(foe).body));
            DIE * outflown.len() as f32
        }
    }
}

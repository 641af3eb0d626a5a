//! What a gunner's symbols are spent on.

use super::course::is_running;
use crate::game::{Attack, Lasting, Mishap, Purchase};
use crate::players::view::View;
use crate::rules::Quality;
use crate::rules::vehicle::EVASIVE_SPEED;

/// What two Advantage or more, or a Triumph, buy against a vehicle once there are no more hits to get.
pub fn purchase(field: View, attack: &Attack) -> Option<Purchase> {
    attack.unspent.covers(3).then(|| costliest(field, attack)).flatten().or_else(|| {
        first_of!(field.purchase_cost(attack); true => Purchase::Boost(attack.by), true => Purchase::Setback)
    })
}

/// The vehicle rows that hurt a crew more than dice and system strain would.
pub fn mishap(field: View, attack: &Attack) -> Option<Mishap> {
    let (by, vehicle) = (attack.by, attack.sheet.body);
    let (speed, threat) = (field.vehicle(vehicle).speed, attack.unspent.threat);
    let needs_speed = speed == EVASIVE_SPEED
        || (speed > EVASIVE_SPEED && is_running(field, by))
        || field.setup.is_chase();

    // Flak and a Despair are worse than either.
    if attack.unspent.despair > 0 || field.blanket(attack.body).is_some() {
        return None;
    }
    first_of!(field.mishap_cost(attack); threat >= 3 => Mishap::LastSlot, needs_speed => Mishap::LoseSpeed)
}

/// What takes three Advantage, or a Triumph.
#[inline(never)]
fn costliest(field: View, attack: &Attack) -> Option<Purchase> {
    let (by, foe) = (attack.by, field.stats(attack.body));
    let blast = attack.rating(Quality::Blast).into();
    let bursts = field.setup.past_soak(&attack.mode.strike, foe, blast, field.soak(attack.body), 0);
    let aimed = || field.sheet(attack.target).company.into_iter().any(|one| field[one].aims > 1);
    let rough = field.setup.environment.hazard.is_some_and(|setback| setback >= 2);
    first_of!(field.purchase_cost(attack);
        // A near miss is sure, and a second pass is not.
        2 * bursts > attack.mode.strike.damage.into() => Purchase::Quality(Quality::Blast),
        true => Purchase::Quality(Quality::Guided),
        bursts > 0 => Purchase::Quality(Quality::Blast),
        true => Purchase::Upgrade(by),
        true => Purchase::Hinder,
        aimed() || field.is_under(attack.body, Lasting::OnTarget) => Purchase::Unsettle,
        rough && field.is_pilot(by) => Purchase::IgnoreEnvironment,
    )
}

//! What the other side makes of an attacker's Threat and Despair.

use crate::field::{Attack, Field, Mishap, Status};
use crate::plan::Set;
use crate::rules::Quality;

#[inline]
fn first_of<const N: usize>(
    field: &Field,
    attack: &Attack,
    wishes: [(bool, Mishap); N],
) -> Option<Mishap> {
    wishes
        .into_iter()
        .find(|&(wanted, mishap)| wanted && field.toll(attack, mishap).is_some())
        .map(|(_, mishap)| mishap)
}

/// The next mishap. `whim` is asked only for a Despair.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn mishap(field: &Field, attack: &Attack, whim: impl FnOnce() -> u32) -> Option<Mishap> {
    if attack.trouble.rare > 0 || attack.trouble.common >= 2 {
        let cruel = attack.trouble.rare > 0
            && (field.sheet(attack.target).orders.is_ruthless() || whim() >= 1 << 31);
        if let Some(mishap) = grave(field, attack, cruel) {
            return Some(mishap);
        }
    }
    // Strain wounds minions and rivals, so a game master looks for something else first.
    let wounding =
        attack.sheet.strain_threshold.is_none() && !field.sheet(attack.target).orders.is_ruthless();
    first_of(
        field,
        attack,
        [(wounding, Mishap::LoseFooting), (true, Mishap::Strain), (true, Mishap::LoseFooting)],
    )
}

/// What two Threat or more, or a Despair, can do. A game master is `cruel` with half of them.
#[inline(never)]
fn grave(field: &Field, attack: &Attack, cruel: bool) -> Option<Mishap> {
    let (by, sheet, threat) = (attack.by, attack.sheet, attack.trouble.common);
    let has = |quality| attack.mode.strike.qualities.has(quality);
    let ruthless = field.sheet(attack.target).orders.is_ruthless();
    let on_foot = sheet.body == by;
    // Strain that would drop it is the end of the matter.
    let finishing = on_foot
        && i32::from(threat) > field.strain_left(by)
        && (ruthless || sheet.strain_threshold.is_some());
    let friends = (attack.struck & field.standing(sheet.side)) - attack.ignited;
    let pressed = !field.foes_engaged(by).is_empty();
    let target = field.sheet(attack.target);
    let closing =
        target.brawler && field.foes_engaged(attack.target).is_empty() && !target.orders.is_basic();
    let dug_in = field[by].status.has(Status::IN_COVER) && !attack.mode.melee;
    first_of(
        field,
        attack,
        [
            (true, Mishap::Riposte),
            (true, Mishap::Flak),
            (true, Mishap::Detonate),
            (true, Mishap::OverTheLedge),
            (friends != Set::EMPTY, Mishap::BurnAlly(friends.first().unwrap_or(by))),
            (has(Quality::Improvised), Mishap::DamageWeapon),
            (finishing, Mishap::Strain),
            (cruel && field.stage.environment.hazard.is_some(), Mishap::Collision),
            (cruel, Mishap::ShieldFails),
            (cruel || (ruthless && threat >= 3), Mishap::OutOfAmmo),
            (cruel, Mishap::DamageWeapon),
            (true, Mishap::Upgrade),
            (pressed && threat >= 3, Mishap::Prone),
            (closing, Mishap::OpponentManoeuvres),
            (ruthless && dug_in, Mishap::LoseFooting),
            (ruthless && (sheet.strain_threshold.is_none() || !on_foot), Mishap::Strain),
            (true, Mishap::Setback),
            (sheet.strain_threshold.is_none(), Mishap::BoostTarget),
        ],
    )
}

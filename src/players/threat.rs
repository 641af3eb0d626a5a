//! What the other side makes of an attacker's Threat and Despair.

use super::view::View;
use crate::game::{Attack, Mishap};
use crate::hint::rarely;
use crate::rules::switches::ThreatStrain;
use crate::rules::{Quality, Status};

/// The next mishap. `tiebreak` is asked only for a Despair.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn mishap(field: View, attack: &Attack, tiebreak: impl FnOnce() -> u32) -> Option<Mishap> {
    if rarely(!field.setup.squads.is_empty())
        && let Some(mishap) = super::squads::mishap(field, attack)
    {
        return Some(mishap);
    }
    if attack.sheet.body != attack.by
        && let Some(mishap) = super::crew::spending::mishap(field, attack)
    {
        return Some(mishap);
    }
    let ruthless = field.habits(attack.target).orders.is_ruthless();
    if attack.unspent.despair > 0 || attack.unspent.threat >= 2 {
        let harsh = attack.unspent.despair > 0 && (ruthless || tiebreak() >= 1 << 31);
        if let Some(mishap) = costly_mishap(field, attack, harsh) {
            return Some(mishap);
        }
    }
    // Strain wounds minions and rivals, so a game master looks for something else first.
    let spared = !ruthless || field.setup.rules.minion_threat_strain == ThreatStrain::Skip;
    let footing = field[attack.by].status.contains(Status::InCover) || !field.timed.is_empty();
    let wounding = !attack.sheet.tracks_strain() && spared;
    first_of!(field.mishap_cost(attack); wounding && footing => Mishap::LoseFooting)
        .or_else(|| first_of!(field.mishap_cost(attack); true => Mishap::Strain))
}

/// What two Threat or more, or a Despair, can do. A game master is `harsh` with half of them.
#[inline(never)]
fn costly_mishap(field: View, attack: &Attack, harsh: bool) -> Option<Mishap> {
    let (by, sheet, target) = (attack.by, attack.sheet, field.sheet(attack.target));
    let (threat, despair) = (attack.unspent.threat, attack.unspent.despair > 0);
    let has = |quality| attack.mode.strike.qualities.has(quality);
    let (ruthless, on_foot) = (field.habits(target.id).orders.is_ruthless(), sheet.body == by);
    let tracked = sheet.tracks_strain();
    // Strain that would drop it is the end of the matter.
    let finishing =
        || (ruthless || tracked) && on_foot && i32::from(threat) > field.strain_left(by);
    let friend = || ((attack.struck & field.friends(sheet)) - attack.ignited).first();
    let closing =
        || field.habits(target.id).brawler && field.foes_engaged(attack.target).is_empty();
    let dug_in = || field[by].status.contains(Status::InCover) && !attack.mode.melee;
    first_of!(field.mishap_cost(attack);
        attack.deflected > 0 => Mishap::Riposte,
        !on_foot => Mishap::Flak,
        despair && has(Quality::Detonator) => Mishap::Detonate,
        despair && field.can_fall(by) => Mishap::OverTheLedge,
        has(Quality::Flame) && friend().is_some() => Mishap::BurnAlly(friend().unwrap_or(by)),
        has(Quality::Improvised) => Mishap::DamageWeapon,
        finishing() || (ruthless && tracked && on_foot && !despair) => Mishap::Strain,
        harsh && field.setup.environment.hazard.is_some() => Mishap::Collision,
        harsh => Mishap::ShieldFails,
        harsh || (ruthless && threat >= 3) => Mishap::OutOfAmmo,
        harsh => Mishap::DamageWeapon,
        despair => Mishap::Upgrade,
        threat >= 3 && !field.foes_engaged(by).is_empty() => Mishap::Prone,
        closing() => Mishap::OpponentManoeuvres,
        ruthless && dug_in() => Mishap::LoseFooting,
        ruthless && !(tracked && on_foot) => Mishap::Strain,
    )
    .or_else(|| match attack.has_suffered(Mishap::Setback) {
        false => first_of!(field.mishap_cost(attack); true => Mishap::Setback),
        true => first_of!(field.mishap_cost(attack); !tracked => Mishap::BoostTarget),
    })
}

//! Whether to use a talent that is set off by a check or a hit, and how much strain to pay for it.

use super::spare_strain;
use crate::game::{Attack, Effect, Field, Id, Manoeuvre};
use crate::rules::Status;
use crate::rules::talent::{Gain, When};

/// The most of `strain_up_to` that does any good against a target with `defense`.
pub fn worth_paying(effect: &Effect, defense: [u8; 2]) -> u8 {
    let only_ignores = effect.gives.iter().all(|&(gain, _)| gain == Gain::IgnoreDefense);
    if only_ignores {
        effect.strain_up_to.min(defense[0].max(defense[1]))
    } else {
        effect.strain_up_to
    }
}

/// The strain that `id` chooses for dice from `effect`, or `None` if it would rather keep it.
#[inline]
pub fn strain_to_pay(field: &Field, id: Id, effect: &Effect) -> Option<u8> {
    // No die is worth a wound, which is what strain is to a rival.
    let free = effect.strain.max(effect.strain_up_to) == 0;
    affordable(field, id, effect).filter(|_| free || field.sheet(id).tracks_strain())
}

/// The most that `id` would choose to pay for `effect`, or `None` if it cannot spare the least.
#[inline]
pub fn affordable(field: &Field, id: Id, effect: &Effect) -> Option<u8> {
    if effect.strain.max(effect.strain_up_to) == 0 {
        return Some(0);
    }
    let spare = spare_strain(field, id) - i32::from(effect.strain);
    let paid = spare.clamp(0, effect.strain_up_to.into()) as u8;
    (spare >= 0 && (paid > 0 || effect.strain_up_to == 0)).then_some(paid)
}

/// The same for a talent that the attacker uses before the roll.
#[inline]
pub fn attacking(field: &Field, attack: &Attack, effect: &Effect) -> Option<u8> {
    if effect.modifiers(0)[Gain::Hobble] > 0 && effect.gives(Gain::Difficulty).is_some() {
        // A harder roll pays only against someone with a long way to come and little strain to spare.
        let (target, sheet) = (attack.target, field.sheet(attack.target));
        let moves = 1 + i32::from(field.gap(attack.by, target));
        let coming = sheet.brawler
            && field.foes_engaged(target).is_empty()
            && !field[target].status.contains(Status::Hobbled);
        return (coming && moves >= 4 && field.strain_left(target) < 2 * moves).then_some(0);
    }
    for_damage(field, attack.by, effect)
}

/// As [`strain_to_pay`], but a rival too takes a wound to deal two.
#[inline]
fn for_damage(field: &Field, id: Id, effect: &Effect) -> Option<u8> {
    strain_to_pay(field, id, effect).or_else(|| {
        let paid = affordable(field, id, effect)?;
        (effect.modifiers(paid)[Gain::Damage] >= 2 * (i16::from(effect.strain) + i16::from(paid)))
            .then_some(paid)
    })
}

/// The same for a talent that the target uses before the roll.
#[inline]
pub fn attacked(field: &Field, attack: &Attack, effect: &Effect) -> Option<u8> {
    let strike = &attack.mode.strike;
    let dangerous = strike.mounted || strike.damage + strike.pierce + 2 > field.soak(attack.body);
    strain_to_pay(field, attack.target, effect).filter(|_| dangerous || !effect.chosen)
}

/// The same for a talent that adds to a hit which would do `wounds` without it.
pub fn hitting(field: &Field, attack: &Attack, effect: &Effect, wounds: i32) -> Option<u8> {
    if wounds > field.wounds_left(attack.body) {
        return None;
    }
    if effect.gives.iter().any(|&(gain, _)| gain.is_bestowed()) {
        return super::when_triggered(field, attack.by, effect, Some(attack.target));
    }
    let paid = for_damage(field, attack.by, effect)?;
    let (setup, strike, target) = (field.setup, &attack.mode.strike, field.stats(attack.body));
    let mut modifiers = attack.modifiers;
    modifiers += effect.modifiers(paid);
    let damage = setup.damage(strike, attack.rolled.success, modifiers[Gain::Damage]);
    let (damage, soak) = (setup.scaled(strike, target, damage), field.soak(attack.body));
    let gets_through = setup.past_soak(strike, target, damage, soak, modifiers[Gain::Pierce]) > 0;
    (gets_through || effect.check.is_some()).then_some(paid)
}

/// The same for a talent that would take `saved` off a hit of `wounds` on `id`.
pub fn struck(field: &Field, id: Id, effect: &Effect, wounds: i32, saved: i32) -> Option<u8> {
    // Strain is kept for a hit on which none of the reduction is wasted.
    let keenness = if saved <= wounds { 2 } else { 1 };
    let (cost, saved) = (i32::from(effect.strain), saved.min(wounds));
    let (wounds_left, strain_left) = (field.wounds_left(id), field.strain_left(id));
    let wards = effect.gives(Gain::Reduce).or(effect.gives(Gain::Halve)).is_some();
    let worth_it = match field.sheet(id).tracks_strain() {
        _ if !wards => strain_left > cost + 1 || cost == 0,
        _ if saved <= 0 => false,
        _ if cost == 0 => true,
        false => saved > cost,
        // It spends whichever track has the larger share left, and its last strain to stay up.
        true if wounds > wounds_left => strain_left >= cost && wounds - saved <= wounds_left,
        true => {
            strain_left > cost + 1
                && saved * (strain_left + 2) * keenness >= cost * (wounds_left + 1)
        }
    };
    let paid = (strain_left - cost - 2).clamp(0, effect.strain_up_to.into()) as u8;
    worth_it.then_some(paid)
}

/// Whether `id` gives a Destiny Point and `pips` strain to use pips of the side that is not its own.
pub fn uses_other_side(field: &Field, id: Id, pips: u8) -> bool {
    field.board.destiny[field.sheet(id).side] > 0 && spare_strain(field, id) >= pips.into()
}

/// Whether `id` gives a strain to follow a commander's order, for a manoeuvre unless it `attacks`.
pub fn obeys(field: &Field, id: Id, attacks: bool) -> bool {
    let sheet = field.sheet(id);
    let spends = |when| sheet.effects(when).iter().any(|it| it.strain.max(it.strain_up_to) > 0);
    // Whoever dodges or parries gives strain only to get into the fight.
    let idle = || {
        !matches!(super::spare_manoeuvre(field, id), Some(Manoeuvre::Close(_) | Manoeuvre::Stand))
    };
    let grudges = !attacks && (spends(When::Attacked) || spends(When::Struck)) && idle();
    field.board.standing.has(id)
        && !sheet.orders.is_basic()
        && spare_strain(field, id) >= 1
        && !grudges
}

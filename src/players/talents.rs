//! Whether to use a talent that is set off by a check or a hit, and how much strain to pay for it.

use super::strain::spare_strain;
use super::view::View;
use crate::game::{Attack, Effect, Id, Usage};
use crate::rules::Status;
use crate::rules::talent::{AttackGain, CheckGain, Impact, Reduction};

/// The most of `strain_up_to` that does any good against a target with `defense`.
pub fn worth_paying(effect: &Effect, defense: [u8; 2]) -> u8 {
    let only_ignores =
        effect.gives.iter().all(|&(gain, _)| gain == AttackGain::IgnoreDefense.into());
    if only_ignores {
        effect.strain_up_to.min(defense[0].max(defense[1]))
    } else {
        effect.strain_up_to
    }
}

/// The strain that `id` pays for a talent that it has chosen as a step of its turn.
pub fn for_step(field: View, id: Id, effect: &Effect) -> u8 {
    if !effect.manoeuvre {
        return affordable(field, id, effect).unwrap_or(0);
    }
    let target = field.sheet(field[id].target.first().unwrap_or(id)).body;
    let spare = (field.strain_left(id) - i32::from(effect.strain) - 1).clamp(0, 200) as u8;
    worth_paying(effect, field.personal_defense(target)).min(spare)
}

/// The strain that `id` chooses for dice from `effect`, or `None` if it would rather keep it.
#[inline]
pub fn strain_to_pay(field: View, id: Id, effect: &Effect) -> Option<u8> {
    // No die is worth a wound, which is what strain is to a rival.
    let free = effect.strain.max(effect.strain_up_to) == 0;
    affordable(field, id, effect).filter(|_| free || field.sheet(id).tracks_strain())
}

/// The most that `id` would choose to pay for `effect`, or `None` if it cannot spare the least.
#[inline]
pub fn affordable(field: View, id: Id, effect: &Effect) -> Option<u8> {
    if effect.strain.max(effect.strain_up_to) == 0 {
        return Some(0);
    }
    let spare = spare_strain(field, id) - i32::from(effect.strain);
    let paid = spare.clamp(0, effect.strain_up_to.into()) as u8;
    (spare >= 0 && (paid > 0 || effect.strain_up_to == 0)).then_some(paid)
}

/// The same for a talent that the attacker uses before the roll.
#[inline]
pub fn attacking(field: View, attack: &Attack, effect: &Effect) -> Option<u8> {
    if effect.modifiers(0)[Impact::Hobble] > 0 && effect.gives(CheckGain::Difficulty).is_some() {
        // A harder roll pays only against someone with a long way to come and little strain to spare.
        let (target, sheet) = (attack.target, field.sheet(attack.target));
        let moves = 1 + i32::from(field.gap(attack.by, target));
        let coming = field.habits(sheet.id).brawler
            && field.foes_engaged(target).is_empty()
            && !field[target].status.contains(Status::Hobbled);
        return (coming && moves >= 4 && field.strain_left(target) < 2 * moves).then_some(0);
    }
    for_damage(field, attack.by, effect)
}

/// As [`strain_to_pay`], but a rival too takes a wound to deal two.
#[inline]
fn for_damage(field: View, id: Id, effect: &Effect) -> Option<u8> {
    strain_to_pay(field, id, effect).or_else(|| {
        let paid = affordable(field, id, effect)?;
        (effect.modifiers(paid)[AttackGain::Damage]
            >= 2 * (i16::from(effect.strain) + i16::from(paid)))
        .then_some(paid)
    })
}

/// The same for a talent that the target uses before the roll.
#[inline]
pub fn attacked(field: View, attack: &Attack, effect: &Effect) -> Option<u8> {
    let strike = &attack.mode.strike;
    let dangerous = strike.mounted || strike.damage + strike.pierce + 2 > field.soak(attack.body);
    let is_free = effect.strain.max(effect.strain_up_to) == 0;
    let wanted = dangerous && (is_free || field.habits(attack.target).dodges);
    strain_to_pay(field, attack.target, effect).filter(|_| wanted || !effect.chosen)
}

/// The same for a talent that adds to a hit.
pub fn hitting(field: View, attack: &Attack, effect: &Effect) -> Option<u8> {
    let paid = for_damage(field, attack.by, effect)?;
    let (setup, strike, target) = (field.setup, &attack.mode.strike, field.stats(attack.body));
    let mut modifiers = attack.modifiers;
    modifiers += effect.modifiers(paid);
    let damage = setup.damage(strike, attack.rolled.success, modifiers[AttackGain::Damage]);
    let (damage, soak) = (setup.scaled(strike, target, damage), field.soak(attack.body));
    let gets_through =
        setup.past_soak(strike, target, damage, soak, modifiers[AttackGain::Pierce]) > 0;
    (gets_through || effect.check.is_some()).then_some(paid)
}

/// The same for a talent against a hit on `id` for `damage`, which would be `wounds`.
pub fn struck(field: View, id: Id, effect: &Effect, damage: i32, wounds: i32) -> Option<u8> {
    let hoped = Usage { paid: effect.strain_up_to, successes: 1, ..Usage::default() };
    let saved = damage - effect.reduced(damage, hoped);
    // Strain is kept for a hit on which none of the reduction is wasted.
    let keenness = if saved <= wounds { 2 } else { 1 };
    let (cost, saved) = (i32::from(effect.strain), saved.min(wounds));
    let (wounds_left, strain_left) = (field.wounds_left(id), field.strain_left(id));
    let wards = effect.gives(Reduction::Reduce).or(effect.gives(Reduction::Halve)).is_some();
    let worth_it = match field.sheet(id).tracks_strain() {
        _ if !wards && effect.destiny && effect.gives(Impact::FreeMove).is_some() => {
            super::talent_steps::when_triggered(field, id, effect, None).is_some()
        }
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

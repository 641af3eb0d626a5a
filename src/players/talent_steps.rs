//! Talents that are something to do on a turn: whether one is worth it, and on whom.

use super::intent::Intent;
use super::strain::{budget, spare_strain};
use super::talents::affordable;
use super::view::View;
use super::worth::{DIE, STRAIN, force_chance, threat};
use crate::dice::Dice;
use crate::dice::outlook::Outlook;
use crate::game::{Action, Effect, Facts, Id, Lasting, Manoeuvre, Set, Sum, Usage};
use crate::rules::talent::{DiceGain, Gain, Impact, Protection, Trait, When, Who};
use crate::rules::{Characteristic, Skill, Status};

/// Harm done now is surer than what a talent promises.
const SURER: f32 = 1.25;
/// What an Advantage would buy otherwise.
const SYMBOL: f32 = 0.35;
/// The share of an attack's worth that a die on it adds or takes away.
const DIE_SHARE: f32 = 0.13;
/// What each round of an effect counts for against the one before, since fights end.
const NEXT_ROUND: f32 = 0.45;

/// The talent that `id` should use now. Its attack is worth `attack`, and needs `needed` manoeuvres.
pub fn order(field: View, id: Id, attack: f32, needed: u8) -> Option<Intent> {
    let turn = &field.board.turn;
    let best = |when: When, beats: f32| {
        let worths = field.sheet(id).effects(when).iter().map(|effect| {
            if field.allows(id, effect, Facts::default()) {
                worth(field, id, effect, None)
            } else {
                0.0
            }
        });
        worths
            .enumerate()
            .filter(|&(_, worth)| worth > beats)
            .max_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(place, _)| place)
    };
    // A manoeuvre would otherwise go on aiming, or be bought with strain; and it spoils an aim.
    let aim = 0.17 * attack;
    let price = match () {
        _ if turn.free.min(turn.left) > needed => Some(aim),
        _ if budget(field, id) > needed => Some(2.0 * DIE + 2.0 * STRAIN),
        _ => None,
    }
    .map(|price| price + aim * f32::from(field[id].aims));
    let manoeuvre = || Some(Intent::Manoeuvre(Manoeuvre::Talent(best(When::Manoeuvre, price?)?)));
    // Whoever is staggered can still try to shake it off.
    let acts = |&place: &usize| {
        turn.action
            || (field[id].staggered > 0
                && field.sheet(id).effects(When::Action)[place].gives(Impact::ShakeOff).is_some())
    };
    // Even an attack that cannot hurt yields Advantage.
    let forgone = if turn.action { SURER * attack + 2.0 * SYMBOL } else { 0.1 };
    let action = || Some(Intent::Action(Action::Talent(best(When::Action, forgone).filter(acts)?)));
    best(When::Incidental, 0.1).map(Intent::Incidental).or_else(manoeuvre).or_else(action)
}

/// The strain that `id` pays for `effect` when its moment comes, or `None` if it lets that pass.
pub fn when_triggered(field: View, id: Id, effect: &Effect, opponent: Option<Id>) -> Option<u8> {
    affordable(field, id, effect)
        .filter(|_| !effect.chosen || worth(field, id, effect, opponent) > 0.0)
}

/// The odds of `id`'s check in `skill` at `difficulty`.
fn odds(field: View, id: Id, (skill, difficulty): (Skill, u8)) -> Outlook {
    Outlook::of((field.skill_dice(id, skill) + Dice::difficulty(difficulty)).pool())
}

/// What using `effect` now is worth, less what it costs.
fn worth(field: View, id: Id, effect: &Effect, opponent: Option<Id>) -> f32 {
    let Some(paid) = affordable(field, id, effect) else { return 0.0 };
    let mut usage = Usage { paid, threat: 1, ..Usage::default() };
    let mut chance = force_chance(field.known(), field.sheet(id), effect.force);
    if effect.force > 0 && field.sheet(id).traits.has(Trait::DarkSide) {
        usage.paid = field.sheet(id).force_dice.div_ceil(2);
    }
    if let Some(check) = effect.check {
        let outlook = odds(field, id, check);
        usage.advantage = outlook.mean_advantage.round().max(0.0) as i16;
        chance *= outlook.pass();
        usage.successes = (outlook.over_successes(|successes| successes as f32)
            / outlook.pass().max(0.01))
        .round() as i16;
    }
    let mut among = field.recipients(id, effect, opponent);
    let mut total = 0.0;
    for _ in 0..effect.count.map_or(i16::MAX, |count| count.of(usage)) {
        let Some(next) = best_recipient(field, id, effect, usage, among) else { break };
        among -= Set::of(next);
        let resisted = effect.resist.map_or(0.0, |check| odds(field, next, check).pass());
        total += (1.0 - resisted) * worth_to(field, id, effect, usage, next);
        usage.advantage = 0;
    }
    let strain = if field.sheet(id).tracks_strain() { STRAIN } else { 1.0 };
    chance * total
        - strain * (f32::from(effect.strain) + f32::from(paid))
        - SYMBOL * f32::from(effect.advantage)
        - if effect.destiny { DIE } else { 0.0 }
}

/// The one of `among` on whom `effect` is best used.
pub fn best_recipient(
    field: View,
    id: Id,
    effect: &Effect,
    usage: Usage,
    among: Set,
) -> Option<Id> {
    among.best(|to| worth_to(field, id, effect, usage, to))
}

/// The harm that enemies who fight in melee, or else at range, can be expected to do `to` in a round.
fn incoming(field: View, to: Id, melee: bool) -> f32 {
    let side = field.sheet(to).side;
    let attackers = field
        .standing(side.other())
        .such_that(|foe| field.habits(foe).brawler == melee && (!melee || field.gap(foe, to) <= 1));
    let share = |foe: Id| match field.foes_engaged(foe) {
        engaged if melee && !engaged.is_empty() => {
            f32::from(engaged.has(to)) / engaged.len() as f32
        }
        _ => 1.0 / field.standing(side).len().max(1) as f32,
    };
    attackers.into_iter().map(|foe| share(foe) * threat(field, foe, to)).sum()
}

fn worth_to(field: View, id: Id, effect: &Effect, usage: Usage, to: Id) -> f32 {
    let (combatant, sheet) = (&field[to], field.sheet(to));
    let friend = sheet.side == field.sheet(id).side;
    let rounds =
        (1..effect.lasts.unwrap_or(1).min(4)).fold(1.0, |later, _| 1.0 + NEXT_ROUND * later);
    let an_attack = || {
        let victims = field.targets(sheet);
        let all = victims.into_iter().map(|victim| threat(field, to, victim));
        all.sum::<f32>() / victims.len().max(1) as f32
    };
    let die = || DIE_SHARE * an_attack();
    let one = |&(gain, sum): &(Gain, _)| {
        let amount = f32::from(Sum::of(sum, usage));
        let has_given = |what, by_anyone: bool| {
            field.timed.iter().any(|it| {
                (Id::from(it.on), it.what) == (to, what) && (by_anyone || Id::from(it.owner) == id)
            })
        };
        let healing = |heals: f32| {
            let wakes = !field.board.standing.has(to) && heals >= field.wounds_to_wake(to) as f32;
            heals.min(combatant.wounds as f32)
                * f32::from(field.board.standing.has(to) && !sheet.pooled)
                + 8.0 * f32::from(wakes)
        };
        // Positive is good for whoever receives it.
        let good = match gain {
            Gain::Dice(gain) if has_given(Lasting::Dice(gain), false) => 0.0,
            // Defence from two who give it is not meant to stack.
            Gain::Protection(gain)
                if has_given(
                    Lasting::Protection(gain),
                    matches!(gain, Protection::MeleeDefense | Protection::RangedDefense),
                ) =>
            {
                0.0
            }
            Gain::Dice(DiceGain::Boost | DiceGain::Upgrade) => die() * amount * rounds,
            Gain::Dice(DiceGain::Advantage) => 0.5 * die() * amount * rounds,
            Gain::Dice(DiceGain::Setback | DiceGain::DifficultyUpgrade) => -die() * amount * rounds,
            Gain::Impact(Impact::Wounds) => -amount,
            Gain::Impact(Impact::Strain) => {
                -amount
                    * if !sheet.tracks_strain() || field.strain_left(to) as f32 - amount < 3.0 {
                        1.0
                    } else {
                        STRAIN
                    }
            }
            Gain::Impact(Impact::HealWounds) => healing(amount),
            Gain::Impact(Impact::Mend) => {
                healing(amount)
                    * f32::from(combatant.stimpacks_used < 5 && !sheet.traits.has(Trait::Droid))
            }
            Gain::Impact(Impact::HealStrain) => {
                let wasted = effect.per.is_some()
                    && (combatant.strain as f32) < amount
                    && field.strain_left(to) > 3;
                amount.min(combatant.strain as f32)
                    * if wasted {
                        0.0
                    } else if field.strain_left(to) <= 3 {
                        1.0
                    } else {
                        STRAIN
                    }
            }
            Gain::Impact(Impact::Stagger) => {
                -an_attack() * amount.min(2.0) * f32::from(combatant.staggered == 0)
            }
            Gain::Impact(Impact::Immobilise) if combatant.immobilised > 0 => 0.0,
            Gain::Impact(Impact::Immobilise)
                if field.habits(sheet.id).brawler && field.foes_engaged(to).is_empty() =>
            {
                -an_attack()
            }
            Gain::Impact(Impact::Immobilise | Impact::Prone | Impact::Hobble) => -DIE,
            Gain::Impact(Impact::Disorient) => {
                -die() * amount.min(2.5) * f32::from(combatant.disoriented == 0)
            }
            Gain::Impact(Impact::Fear) => {
                -0.6 * amount * f32::from(!combatant.status.contains(Status::Afraid))
            }
            Gain::Impact(Impact::FreeManoeuvre) => match super::spare::spare_manoeuvre(field, to) {
                // An aim is lost to a wound, and to any other manoeuvre before the shot.
                Some(Manoeuvre::Aim) => {
                    0.5 * die()
                        * f32::from(
                            combatant.aims == 0 && !field.habits(sheet.id).has_other_options,
                        )
                }
                Some(Manoeuvre::TakeCover) => die(),
                Some(_) => 1.3 * DIE,
                None => 0.0,
            },
            Gain::Impact(Impact::Order) => (DIE - STRAIN) * f32::from(obeys(field, to, false)),
            Gain::Impact(Impact::FreeAttack) => {
                an_attack() * f32::from(super::targets::free_attack(field, to, || 0).is_some())
            }
            Gain::Impact(Impact::ShakeOff) => {
                an_attack() * f32::from(combatant.staggered.saturating_sub(1).min(2))
                    + DIE * f32::from(combatant.disoriented.min(2))
            }
            Gain::Impact(Impact::Fortitude) => {
                4.0 * f32::from(field.injury_dice(to, Characteristic::Agility) != Dice::NONE)
            }
            Gain::Protection(Protection::MeleeGuard) => {
                0.08 * amount * rounds * incoming(field, to, true)
            }
            Gain::Protection(Protection::RangedGuard) => {
                0.1 * amount * rounds * incoming(field, to, false)
            }
            Gain::Protection(Protection::MeleeDefense) => {
                0.13 * amount * rounds * incoming(field, to, true)
            }
            Gain::Protection(Protection::RangedDefense) => {
                0.13 * amount * rounds * incoming(field, to, false)
            }
            Gain::Protection(Protection::Soak) => {
                0.12 * amount * rounds * (incoming(field, to, true) + incoming(field, to, false))
            }
            Gain::Protection(Protection::HumanShield) => {
                0.5 * incoming(field, to, false) * f32::from(field.human_shield(to).is_some())
            }
            Gain::Check(_) | Gain::Attack(_) | Gain::Reduction(_) | Gain::Trait(_) => 0.0,
        };
        if friend || effect.who == Who::Owner { good } else { -good }
    };
    effect.gives.iter().map(one).sum()
}

/// Whether `id` gives a strain to follow a commander's order, for a manoeuvre unless it `attacks`.
pub fn obeys(field: View, id: Id, attacks: bool) -> bool {
    let sheet = field.sheet(id);
    let spends = |when| sheet.effects(when).iter().any(|it| it.strain.max(it.strain_up_to) > 0);
    // Whoever dodges or parries gives strain only to get into the fight.
    let idle = || {
        !matches!(
            super::spare::spare_manoeuvre(field, id),
            Some(Manoeuvre::Close(_) | Manoeuvre::Stand)
        )
    };
    let grudges = !attacks && (spends(When::Attacked) || spends(When::Struck)) && idle();
    field.board.standing.has(id)
        && !field.habits(id).orders.is_basic()
        && spare_strain(field, id) >= 1
        && !grudges
}

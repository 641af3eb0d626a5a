//! What a talent's gifts are worth to whoever receives them, in wounds.

use super::crew::course::{is_holding_out, is_running, wanted_gap};
use super::force::gains::Gift;
use super::habits::goes_for_strain;
use super::strain::spare_strain;
use super::view::View;
use super::worth::{DIE, STRAIN, threat};
use crate::dice::Dice;
use crate::game::{Effect, Id, Lasting, Manoeuvre, RANGED, Set, Sum, Usage};
use crate::rules::talent::{DiceGain, Gain, Impact, Protection, Trait, VehicleGain, When};
use crate::rules::vehicle::EVASIVE_SPEED;
use crate::rules::{Characteristic, Kind, Status};

/// The share of an attack's worth that a die on it adds or takes away.
pub const DIE_SHARE: f32 = 0.13;
/// What each round of an effect counts for against the one before, since fights end.
const NEXT_ROUND: f32 = 0.45;

/// The harm that enemies who fight in melee, or else at range, can be expected to do `to` in a round.
pub fn incoming(field: View, to: Id, melee: bool) -> f32 {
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

/// What `id`'s attack comes to against an ordinary enemy.
pub fn an_attack(field: View, id: Id) -> f32 {
    let victims = field.targets(field.sheet(id));
    let all = victims.into_iter().map(|victim| threat(field, id, victim));
    all.sum::<f32>() / victims.len().max(1) as f32
}

/// Whether the vehicle that `id` is aboard has somewhere to go.
pub fn is_travelling(field: View, id: Id) -> bool {
    let foes = field.targets(field.sheet(id));
    let target = field.nearest(id, foes).preferring(field[id].target).first();
    is_running(field, id)
        || target.is_some_and(|foe| wanted_gap(field, id, foe) != field.gap(id, foe))
}

/// Those of `id`'s enemies who go for strain.
fn stunners(field: View, id: Id) -> Set {
    field.standing(field.sheet(id).side.other()).such_that(|foe| goes_for_strain(field.sheet(foe)))
}

/// What each point of `amount` strain on the enemy `to` is worth against a wound.
fn strain_rate(field: View, to: Id, amount: f32) -> f32 {
    let sheet = field.sheet(to);
    let spends = sheet.all_effects().any(|it| it.strain.max(it.strain_up_to) > 0);
    // A little strain is wasted on someone whom wounds will drop first.
    let tells = spends || 3.0 * amount > field.strain_left(to) as f32;
    let foes = field.standing(sheet.side.other()).len().max(1);
    // It tells in full once most of its enemies are doing the same.
    (1.7 * stunners(field, to).len() as f32 / foes as f32).min(1.25).max(if tells {
        STRAIN
    } else {
        0.5 * STRAIN
    })
}

/// The rounds that `effect` lasts, each counted for less than the one before.
pub fn rounds(effect: &Effect) -> f32 {
    (1..effect.lasts.unwrap_or(1).min(4)).fold(1.0, |later, _| 1.0 + NEXT_ROUND * later)
}

/// What it is worth to `id`'s side that `to` has what `effect` gives, marks aside.
pub fn worth_to(field: View, id: Id, effect: &Effect, usage: Usage, to: Id) -> f32 {
    let (combatant, sheet) = (&field[to], field.sheet(to));
    let friend = sheet.side == field.sheet(id).side;
    let (rounds, an_attack) = (rounds(effect), || an_attack(field, to));
    let harm = || incoming(field, to, true) + incoming(field, to, false);
    let (is_brawler, is_pinned) = (field.habits(to).brawler, !field.foes_engaged(to).is_empty());
    let die = || DIE_SHARE * an_attack();
    let fire = |melee| incoming(field, to, melee);
    let gift = |amount| Gift {
        field,
        effect,
        by: id,
        to,
        amount,
        rounds,
        an_attack: &an_attack,
        incoming: &fire,
    };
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
            Gain::Ongoing(gain) => gift(amount).ongoing(gain),
            Gain::Feat(gain) => gift(amount).feat(gain),
            Gain::Impact(Impact::Wounds) => -amount,
            Gain::Impact(Impact::Strain) => {
                -amount
                    * if !sheet.tracks_strain() || field.strain_left(to) as f32 - amount < 3.0 {
                        1.0
                    } else if friend {
                        STRAIN
                    } else {
                        strain_rate(field, to, amount)
                    }
            }
            Gain::Impact(Impact::HealWounds) => healing(amount),
            Gain::Impact(Impact::Mend) => {
                // It is one of the day's five, and each later stimpack heals one less.
                let has_stimpacks =
                    field.friends(sheet).into_iter().any(|it| field[it].stimpacks > 0);
                let price = f32::from(has_stimpacks) + 0.5 * f32::from(combatant.stimpacks_used);
                (healing(amount) - price)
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
            // Lying down hinders only in a melee, and is a shelter from shots.
            Gain::Impact(Impact::Prone) => {
                let tells = friend || is_brawler || is_pinned || field.habits(id).brawler;
                -DIE * f32::from(tells && !combatant.status.contains(Status::Prone))
            }
            Gain::Impact(Impact::Immobilise | Impact::Hobble) => -DIE,
            Gain::Impact(Impact::Disorient) => {
                -die() * amount.min(2.5) * f32::from(combatant.disoriented == 0)
            }
            Gain::Impact(Impact::Fear) => {
                // Each die fails about one check in six, which costs a die on three attacks.
                -0.5 * DIE * amount * f32::from(!combatant.status.contains(Status::Afraid))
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
                // It would get there on its own turn, so this buys it only an aim.
                Some(Manoeuvre::Close(foe)) if field.gap(to, foe) == 0 => 0.5 * die(),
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
                // A hit on an equal is no hit saved.
                let is_cheaper = |other: Id| {
                    !sheet.allies.has(other)
                        || field.sheet(other).pooled
                        || field.setup.goal.drop.has(to)
                        || (sheet.kind == Kind::Nemesis && field.sheet(other).kind == Kind::Rival)
                };
                0.5 * incoming(field, to, false)
                    * f32::from(field.human_shield(to).is_some_and(is_cheaper))
            }
            Gain::Protection(Protection::Cover) => {
                let is_bare =
                    !combatant.status.contains(Status::InCover) && sheet.provided[RANGED] == 0;
                let will_leave = is_brawler && !is_pinned && sheet.provided[RANGED] == 0;
                let is_wanted = (is_bare || will_leave) && !field.has_lasting_cover(to);
                0.13 * rounds * incoming(field, to, false) * f32::from(is_wanted)
            }
            Gain::Protection(Protection::LowerDefense) => {
                let defense = combatant.defense[0].max(combatant.defense[1]);
                -0.13 * amount.min(defense.into()) * rounds * harm()
            }
            Gain::Protection(Protection::StrainGuard) => {
                0.12 * amount * rounds * harm() * f32::from(!stunners(field, to).is_empty())
            }
            // Its allies take the fire instead, so that this helps only where lasting is what wins.
            Gain::Protection(Protection::Untargetable) => {
                let is_last = field.friends(sheet).len() == 1 && is_holding_out(field, to);
                0.9 * harm() * f32::from(is_last || field.setup.goal.protect.has(to))
            }
            Gain::Impact(Impact::Nerve | Impact::Focus) => {
                use Characteristic::*;
                let pair = if gain == Impact::Nerve.into() {
                    [Willpower, Presence]
                } else {
                    [Intellect, Cunning]
                };
                let checked = sheet.effects(When::Action).iter().filter_map(|it| it.check);
                let mut used = checked
                    .map(|(skill, _)| skill.characteristic())
                    .chain(sheet.modes.iter().map(|it| it.characteristic));
                4.0 * f32::from(
                    used.any(|it| pair.contains(&it) && field.injury_dice(to, it) != Dice::NONE),
                )
            }
            Gain::Impact(Impact::Hit) => -(amount - f32::from(field.soak(sheet.body)))
                .clamp(0.0, 1.0 + field.wounds_left(sheet.body).max(0) as f32),
            // Weighed with the hit in hand.
            Gain::Impact(Impact::TakeHit) => 0.0,
            Gain::Impact(Impact::Disengage) if !is_pinned => 0.0,
            // Whoever pushes its own target away has to go after it.
            Gain::Impact(Impact::Disengage)
                if effect.who.is_opponent() && field.habits(id).brawler =>
            {
                0.0
            }
            Gain::Impact(Impact::Disengage) if is_brawler => -1.3 * DIE,
            Gain::Impact(Impact::Disengage) => 2.0 * DIE,
            Gain::Impact(Impact::Engage) => {
                let is_free = field.habits(id).brawler && field.foes_engaged(id).is_empty();
                let own = field.sheet(id).movement;
                let moves = (1 + field.gap(id, to)) * own.manoeuvres + 2 * u8::from(own.climbs);
                // As a step of its turn it saves only the manoeuvres after the first.
                let saved = moves.saturating_sub(effect.when.is_step().into()).min(3);
                -0.4 * self::an_attack(field, id) * f32::from(saved) * f32::from(is_free)
            }
            Gain::Impact(Impact::FreeMove) => {
                // A brawler who is further off than two moves gains a turn by it.
                let is_far = is_brawler
                    && field.targets(sheet).into_iter().all(|foe| field.gap(to, foe) > 1);
                DIE * if is_far { 1.5 } else { 0.5 }
                    * f32::from(super::spare::spare_move(field, to).is_some())
            }
            Gain::Impact(Impact::TakeCover) => {
                let is_bare = !combatant.status.contains(Status::InCover) && !is_pinned;
                0.3 * f32::from(combatant.cover)
                    * incoming(field, to, false).max(2.0)
                    * f32::from(is_bare)
            }
            Gain::Impact(Impact::Distract) => {
                -DIE * f32::from(!combatant.status.contains(Status::Distracted))
            }
            Gain::Impact(Impact::Disarm) => {
                -1.3 * DIE * f32::from(field.weapon_in_hand(to).is_some())
            }
            Gain::Impact(Impact::DamageWeapon) => {
                -2.0 * die() * amount.min(3.0) * f32::from(field.weapon_in_hand(to).is_some())
            }
            Gain::Impact(Impact::EmptyWeapon) if combatant.reloads > 0 => -0.6 * DIE,
            Gain::Impact(Impact::EmptyWeapon) => -an_attack() * f32::from(!is_brawler),
            Gain::Impact(Impact::Reload) => {
                an_attack() * f32::from(field.emptied_weapon(to).is_some())
            }
            Gain::Impact(Impact::Stimpacks) => {
                let is_needed =
                    combatant.stimpacks == 0 && field.board.half_wounded.meets(sheet.allies);
                3.0 * amount.min(2.0) * f32::from(is_needed)
            }
            Gain::Impact(Impact::Destiny) => {
                1.2 * DIE * amount.min(field.board.destiny[sheet.side.other()].into())
            }
            Gain::Impact(Impact::TakeTurn) => {
                0.3 * an_attack() * f32::from(!field.board.acted_this_round.has(to))
            }
            Gain::Impact(Impact::Leave) => -3.0 * an_attack() - 0.5 * field.wounds_left(to) as f32,
            Gain::Impact(Impact::Revive) => {
                8.0 * f32::from(!field.board.standing.has(to) && !sheet.pooled)
            }
            Gain::Impact(Impact::HealCritical) => {
                2.0 * f32::from(!combatant.injuries.in_force.is_empty())
            }
            Gain::Impact(Impact::Raise) => {
                let is_used =
                    |which| sheet.modes.first().is_some_and(|it| it.characteristic == which);
                let raised = field.raisable(to, effect, amount as u8);
                raised
                    .map(|it| {
                        3.0 * die() * f32::from(is_used(it))
                            + 0.3 * harm() * f32::from(it == Characteristic::Brawn)
                    })
                    .sum()
            }
            Gain::Vehicle(VehicleGain::Faster)
                if sheet.body != to
                    && field.top_speed(sheet.body) >= EVASIVE_SPEED
                    && !is_travelling(field, to) =>
            {
                0.0
            }
            Gain::Vehicle(gain) => {
                super::crew::talents::worth_to(field, id, to, gain, amount) * rounds
            }
            Gain::Check(_)
            | Gain::Attack(_)
            | Gain::Reduction(_)
            | Gain::Trait(_)
            | Gain::Roll(_)
            | Gain::Weapon(_)
            | Gain::Injury(_)
            | Gain::Mark(_) => 0.0,
        };
        if friend { good } else { -good }
    };
    effect.gives.iter().filter(|(gain, _)| gain.is_given_away(effect.when)).map(one).sum()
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

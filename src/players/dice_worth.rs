//! What a talent's changes to a roll or a hit are worth, in wounds.

use super::gifts::{DIE_SHARE, an_attack};
use super::view::View;
use super::worth::{DIE, STRAIN, threat};
use crate::dice::outlook::Outlook;
use crate::dice::{Dice, Symbols};
use crate::game::{Context, Effect, Harm, Id, Set, Usage};
use crate::rules::talent::{
    AttackGain, CheckGain, DiceGain, Fact, Gain, Impact, InjuryGain, Reduction, RollGain,
    WeaponGain, When,
};
use crate::rules::{Quality, Skill};

// In successes, by the means of the dice's faces.
const ADVANTAGE: f32 = 0.35;
const BOOST: f32 = 0.55;
const SETBACK: f32 = 0.45;
const UPGRADE: f32 = 0.4;
const DIFFICULTY: f32 = 0.75;
const TRIUMPH: f32 = 0.9;
/// Passing at all, and each success of a roll that passes.
const PASSING: f32 = 3.0;
const MARGIN: f32 = 0.5;

/// What a success on the roll of `context` is worth to whoever rolls it.
pub fn stake(field: View, effect: &Effect, context: &Context) -> f32 {
    let (id, facts) = (context.subject, context.facts);
    let whole = match context.opponent.filter(|_| context.mode.is_some()) {
        Some(other) if effect.when == When::Attacked => threat(field, other, id),
        Some(other) => threat(field, id, other).max(1.0),
        // What is rationed is kept for a roll that settles more.
        None if facts.has(Fact::Initiative) || facts.has(Fact::Breather) => {
            let is_meant =
                effect.when == When::Initiative || effect.needs.iter().any(|it| facts.has(it));
            if is_meant || effect.per.is_none() { 2.5 } else { 0.0 }
        }
        None => an_attack(field, id).max(4.0),
    };
    whole * DIE_SHARE / BOOST
}

fn value(rolled: Symbols) -> f32 {
    f32::from(rolled.passed()) * (PASSING + MARGIN * f32::from(rolled.success))
        + ADVANTAGE * f32::from(rolled.advantage)
        + TRIUMPH * f32::from(rolled.triumph - rolled.despair)
}

/// What `amount` of `gain` adds to a roll yet to be made, in successes, where nothing else is known.
pub fn plain_worth(gain: Gain, amount: f32) -> f32 {
    use {AttackGain::*, CheckGain::*, DiceGain::*};
    amount
        * match gain {
            Gain::Dice(Boost) => BOOST,
            Gain::Dice(Setback) => -SETBACK,
            Gain::Dice(Upgrade) => UPGRADE,
            Gain::Dice(DifficultyUpgrade) => -UPGRADE,
            Gain::Dice(Advantage) => ADVANTAGE,
            Gain::Check(Difficulty) => -DIFFICULTY,
            Gain::Check(Success) => 0.9,
            Gain::Check(Reroll) => 1.2,
            Gain::Check(RemoveSetback) | Gain::Attack(IgnoreDefense | IgnoreEnvironment) => {
                0.4 * SETBACK
            }
            Gain::Attack(Damage) => 0.5,
            Gain::Attack(Pierce | Blast) => 0.3,
            Gain::Attack(Critical) => 0.012,
            Gain::Attack(Linked) => return 1.2 * amount.min(1.5),
            Gain::Attack(Reach | Sweep) => 0.5,
            Gain::Roll(RollGain::Triumph) => TRIUMPH + 0.9,
            Gain::Roll(RollGain::Despair) => -TRIUMPH - 0.9,
            Gain::Roll(RollGain::Downgrade) => 0.1,
            Gain::Roll(RollGain::ExtraRanks | RollGain::BestCharacteristic) => UPGRADE,
            Gain::Roll(RollGain::Ranks | RollGain::Characteristic) => 0.3 * UPGRADE,
            Gain::Weapon(WeaponGain::CritRating) => -ADVANTAGE,
            // As four more damage.
            Gain::Weapon(WeaponGain::Unsoaked) => 2.0,
            Gain::Weapon(WeaponGain::NoDamage) => -BOOST / DIE_SHARE,
            Gain::Injury(InjuryGain::Lessen) => 0.008,
            _ => 0.0,
        }
}

/// The same where the roll is in hand.
fn before(
    field: View,
    effect: &Effect,
    usage: Usage,
    context: &Context,
    (gain, amount): (Gain, f32),
) -> f32 {
    let pool = || context.all_dice().pool();
    match gain {
        Gain::Check(CheckGain::RemoveSetback) => SETBACK * amount.min(pool().setback.into()),
        Gain::Attack(AttackGain::IgnoreEnvironment) => {
            SETBACK * amount.min(context.mode.map_or(0, |it| it.environment).into())
        }
        Gain::Attack(AttackGain::Linked) => {
            let outlook = Outlook::of((context.all_dice() + Dice::difficulty(1)).pool());
            4.0 * outlook.over_advantage(|advantage| ((advantage / 2) as f32).min(amount))
        }
        Gain::Weapon(WeaponGain::IgnoreMassive) => {
            let vehicle =
                context.opponent.map(|it| field.sheet(it).body).filter(|&it| field.is_vehicle(it));
            ADVANTAGE * vehicle.map_or(0.0, |it| field.setup.vehicle(it).massive.into())
        }
        // A critical rating is never less than 1.
        Gain::Weapon(WeaponGain::CritRating) if amount < 0.0 => {
            let rating = context.mode.map_or(0, |it| context.altered.applied_to(it.strike).crit);
            plain_worth(gain, amount.max(1.0 - f32::from(rating.max(1))))
        }
        Gain::Roll(RollGain::Downgrade) => 0.3 * amount.min(pool().challenge.into()),
        Gain::Roll(RollGain::SureSuccess) => PASSING * (0.65 - Outlook::of(pool()).pass()) - 0.5,
        Gain::Roll(
            RollGain::Characteristic
            | RollGain::BestCharacteristic
            | RollGain::Ranks
            | RollGain::ExtraRanks,
        ) => {
            let strength = |[a, b]: [u8; 2]| f32::from(Dice::skill(a, b).pool().strength());
            let better = field.better_training(effect, usage, context).unwrap_or(context.training);
            0.17 * (strength(better) - strength(context.training))
        }
        _ => plain_worth(gain, amount),
    }
}

/// What `effect` makes of a roll that has been made, in successes.
fn after(effect: &Effect, usage: Usage, context: &Context) -> f32 {
    let (mut rolled, mut hoped) = (context.rolled, 0.0);
    // On any other check, Threat and Despair are not spent.
    let is_risky = context.mode.is_some()
        || [Fact::Fear, Fact::Poison].into_iter().any(|it| context.facts.has(it))
        || matches!(context.skill, Some(Skill::PilotingSpace | Skill::PilotingPlanetary));
    for &(gain, sum) in &effect.gives {
        let amount = sum.of(usage);
        match gain {
            Gain::Roll(RollGain::CancelThreat | RollGain::CancelDespair) if !is_risky => {}
            Gain::Dice(DiceGain::Advantage) => rolled.advantage += amount,
            Gain::Check(CheckGain::Success) => rolled.success += amount,
            Gain::Roll(RollGain::Triumph) => rolled.triumph += amount,
            Gain::Roll(RollGain::Despair) => rolled.despair += amount,
            Gain::Roll(RollGain::CancelThreat) => {
                rolled.advantage = (rolled.advantage + amount).min(0)
            }
            Gain::Roll(RollGain::CancelDespair) => {
                rolled.despair = (rolled.despair - amount).max(0)
            }
            Gain::Roll(RollGain::ExtraProficiency) => hoped += f32::from(amount),
            Gain::Roll(RollGain::ExtraChallenge) => hoped -= f32::from(amount),
            Gain::Roll(RollGain::RerollDice) => {
                let dice =
                    context.blanks.iter().flatten().count().min(amount.max(0) as usize) as i16;
                hoped += 0.4 * PASSING * f32::from(!rolled.passed() && dice + rolled.success > 0);
            }
            Gain::Check(CheckGain::Reroll) => {
                let outlook = Outlook::of(context.dice.pool());
                hoped += outlook.over_successes(|it| PASSING + MARGIN * it as f32)
                    + ADVANTAGE * outlook.mean_advantage
                    - value(rolled);
            }
            _ => {}
        }
    }
    value(rolled) - value(context.rolled) + hoped
}

/// What `effect` makes of a hit that `context`'s subject has just made, in wounds.
fn on_hit(field: View, effect: &Effect, usage: Usage, context: &Context) -> f32 {
    let (Some(mode), Some(target)) = (context.mode, context.opponent) else { return 0.0 };
    let (setup, body) = (field.setup, field.sheet(target).body);
    let (mut modifiers, mut altered, stats) =
        (context.modifiers, context.altered, field.stats(body));
    for &(gain, sum) in &effect.gives {
        match gain {
            Gain::Attack(_) => modifiers.give(gain, sum.of(usage)),
            Gain::Weapon(gain) => altered.give(gain, sum.of(usage)),
            _ => {}
        }
    }
    // Strain counts for as much as it brings the target nearer to falling, if every hit can do the same.
    let is_rare =
        effect.advantage.max(effect.triumph) > 0 || effect.destiny || effect.per.is_some();
    let progress = |modifiers: &crate::game::Modifiers, strike: crate::game::Strike| {
        let damage = setup.damage(&strike, context.rolled.success, modifiers[AttackGain::Damage]);
        let dealt = setup.past_soak(
            &strike,
            stats,
            setup.scaled(&strike, stats, damage),
            field.soak(body),
            modifiers[AttackGain::Pierce],
        );
        let wounds = 1 + field.wounds_left(body).max(0);
        let left = if strike.harm == Harm::Wounds {
            wounds
        } else {
            1 + field.any_strain_left(body).max(0)
        };
        let share = (dealt.min(left) * wounds) as f32 / left as f32;
        let is_astray =
            is_rare && strike.harm != mode.strike.harm && stats.tracks_strain() && dealt < left;
        if is_astray { STRAIN * share } else { share }
    };
    let then = progress(&modifiers, altered.applied_to(mode.strike))
        * f32::from(!altered.kinds.contains(WeaponGain::NoDamage));
    then - progress(&context.modifiers, context.altered.applied_to(mode.strike))
}

/// What a change to the Blast of the attack in hand is worth, with `left` to trigger it from.
fn on_blast(field: View, effect: &Effect, usage: Usage, context: &Context) -> f32 {
    let (Some(mode), Some(target)) = (context.mode, context.opponent) else { return 0.0 };
    let price = mode.strike.price(Quality::Blast, if context.rolled.passed() { 2 } else { 3 });
    let spent = i16::from(effect.advantage) * i16::from(effect.payments(usage.paid));
    let can_trigger = context.rolled.advantage - spent >= price || context.rolled.triumph > 0;
    let (own, rating) = (field.sheet(context.subject), mode.strike.qualities[Quality::Blast]);
    let engaged = (field[target].engaged | Set::of(target)) & field.board.standing;
    let near = (field.around(target, 0) & field.board.standing) - Set::of(context.subject);
    let harm = |those: Set| {
        those
            .into_iter()
            .map(|it| f32::from((i16::from(rating) + 1 - field[it].soak).max(0)))
            .sum::<f32>()
    };
    let one = |&(gain, sum): &(Gain, crate::game::Sum)| match gain {
        Gain::Weapon(WeaponGain::WiderBlast) if !near.meets(own.allies) => harm(near - engaged),
        Gain::Weapon(WeaponGain::SpareAllies)
            if (1..=sum.of(usage)).contains(&((engaged & own.allies).len() as i16)) =>
        {
            harm(
                (engaged & own.enemies)
                    - Set::of(target).when(context.rolled.passed() && field.members(target) < 2),
            )
        }
        _ => 0.0,
    };
    effect.gives.iter().map(one).sum::<f32>() * f32::from(can_trigger && rating > 0)
}

/// What `effect` spares `context`'s subject of a hit or an injury.
fn on_harm(field: View, owner: Id, effect: &Effect, usage: Usage, context: &Context) -> f32 {
    let body = field.sheet(context.subject).body;
    let is_strain = effect.when == When::VehicleStrained;
    let left = if is_strain { field.any_strain_left(body) } else { field.wounds_left(body) };
    let saving = |saved: i32| {
        let keeps_up = context.wounds > left && context.wounds - saved <= left;
        saved as f32 * if is_strain { 0.45 } else { 1.0 } + 6.0 * f32::from(keeps_up)
    };
    let total = context.injury_total().clamp(1, 160) as f32;
    let one = |&(gain, sum): &(Gain, crate::game::Sum)| match gain {
        Gain::Reduction(Reduction::Reduce) => saving(context.wounds.min(sum.of(usage).into())),
        Gain::Reduction(Reduction::Halve) => saving(context.wounds.min(context.damage / 2)),
        Gain::Weapon(WeaponGain::AsStrain) if context.wounds < field.any_strain_left(body) => {
            saving(context.wounds) - 0.6 * context.wounds as f32
        }
        // The hit is no smaller on another, so it is moved only off one who would fall.
        Gain::Impact(Impact::TakeHit) if effect.when == When::Struck => {
            let is_borne = owner == context.subject || context.wounds <= field.wounds_left(owner);
            f32::from(is_borne) * (saving(context.wounds) - context.wounds as f32)
        }
        Gain::Injury(InjuryGain::Lessen) => {
            0.06 * (total - 1.0).min(sum.of(usage).into()) * total / 90.0
        }
        Gain::Injury(InjuryGain::RollTwice) => {
            0.06 * f32::from(context.injury.0.saturating_sub(50)) * total / 90.0
        }
        Gain::Injury(InjuryGain::ShrugOff) => 0.06 * (total - 45.0),
        _ => 0.0,
    };
    effect.gives.iter().map(one).sum()
}

/// What `owner`'s `effect` does to what is in hand is worth to `context`'s subject.
pub fn in_hand(field: View, owner: Id, effect: &Effect, usage: Usage, context: &Context) -> f32 {
    let gains = || {
        effect
            .gives
            .iter()
            .filter(|it| !it.0.is_given_away(effect.when))
            .map(|&(gain, sum)| (gain, f32::from(sum.of(usage))))
    };
    match effect.when {
        when if when.is_before_a_roll() => {
            // A characteristic and ranks are weighed together, once.
            let twice = [RollGain::Characteristic, RollGain::Ranks]
                .iter()
                .all(|&it| effect.gives(it).is_some());
            let counted = gains().filter(|&(gain, _)| !(twice && gain == RollGain::Ranks.into()));
            let given_up =
                BOOST * f32::from(effect.scope.boost) * f32::from(effect.payments(usage.paid));
            let successes =
                counted.map(|it| before(field, effect, usage, context, it)).sum::<f32>() - given_up;
            stake(field, effect, context)
                * if when == When::Attacked { -successes } else { successes }
        }
        When::Rolled => stake(field, effect, context) * after(effect, usage, context),
        When::VehicleLost => 20.0 * DIE,
        When::Hitting => on_hit(field, effect, usage, context),
        When::AfterAttack => on_blast(field, effect, usage, context),
        // The pick must beat what the roll would give, which is 50 and its bonus.
        When::Injuring => {
            let severity = gains()
                .find(|it| it.0 == InjuryGain::PickInjury.into())
                .map_or(0, |it| it.1 as usize);
            [0.0, 3.0 * DIE, 5.0 * DIE, 12.0 * DIE, 20.0 * DIE][severity.min(4)]
                - 0.03 * (50 + context.injury.1) as f32
        }
        _ => on_harm(field, owner, effect, usage, context),
    }
}

//! What a power is worth before its roll, whom to aim it at, and what to spend the roll on.

use super::pips::{MOST_PIPS, own_pips};
use crate::dice::outlook::Outlook;
use crate::dice::{Dice, Pips, Symbols};
use crate::game::{Effect, ForceRoll, Id, Power, PowerUse, Resistance, Set, Usage};
use crate::players::reactions::worth_of_gains;
use crate::players::strain::spare_strain;
use crate::players::talents::affordable;
use crate::players::view::View;
use crate::players::worth::{DIE, STRAIN};
use crate::rules::talent::{CheckGain, DiceGain, Impact, Ongoing};

/// What a Force die is worth for the rest of a fight.
const COMMITTED_DIE: f32 = 0.5;
/// What an Advantage would buy otherwise.
pub const SYMBOL: f32 = 0.3;
/// A check that passes, against one that fails.
const A_PASS: f32 = 3.0;

/// What it costs to pay for `way` from `roll`, or `None` if that cannot be done or spared.
pub fn price(field: View, roll: &ForceRoll, way: &PowerUse) -> Option<f32> {
    let (crossed, sheet) = (roll.crossing(way)?, field.sheet(roll.who));
    let strain = if sheet.tracks_strain() { STRAIN } else { 1.0 };
    let crossing =
        DIE * f32::from(crossed > 0 && !roll.crosses_freely) + strain * f32::from(crossed);
    let kept = way.sustained_by.map_or(0, |at| sheet.force.commitments[usize::from(at)].least);
    // Whoever attacks with the Force misses each die every turn.
    let attacks = kept > 0 && sheet.force.powers.iter().any(|it| it.damage > 0);
    let kept = if attacks { 6 * kept.min(20) } else { kept };
    // Of two ways that do the same, the cheaper is told more plainly.
    (crossed == 0 || spare_strain(field, roll.who) >= crossed.into())
        .then_some(crossing + COMMITTED_DIE * f32::from(kept) + 0.001 * f32::from(way.points))
}

/// What `way` gives those of `roll.among` whom it reaches.
fn gains(field: View, roll: &ForceRoll, way: &PowerUse) -> f32 {
    let among = roll.among & field.recipients(roll.who, &way.effect, None, None);
    let reaches_no_more = |band| (among - field.within(roll.who, band)).is_empty();
    if way.lesser_reach.is_some_and(reaches_no_more)
        || way.lesser_count.is_some_and(|count| count >= among.len() as i16)
    {
        return 0.0;
    }
    let rolled = roll.rolled.unwrap_or_default();
    let usage = Usage {
        paid: roll.dark_pips(way, roll.crossing(way).unwrap_or(0)),
        successes: rolled.success + way.modifiers[CheckGain::Success],
        advantage: (rolled.advantage - i16::from(way.advantage)).max(0),
        threat: 1,
        ..Usage::default()
    };
    let to_one = |effect| {
        let each = among
            .into_iter()
            .map(|one| worth_of_gains(field, roll.who, effect, usage, Set::of(one)));
        each.fold(0.0, f32::max)
    };
    worth_of_gains(field, roll.who, &way.effect, usage, among)
        + way.for_the_first.as_ref().map_or(0.0, to_one)
}

/// What `way` adds to a check that is neither an attack nor the power's own.
fn on_a_check(field: View, roll: &ForceRoll, way: &PowerUse) -> f32 {
    let among = field.recipients(roll.who, &way.effect, None, None);
    A_PASS * f32::from(roll.passes(way))
        + 0.4 * f32::from(way.modifiers[CheckGain::Success])
        + SYMBOL * f32::from(way.modifiers[DiceGain::Advantage])
        + worth_of_gains(field, roll.who, &way.effect, Usage::default(), among)
}

/// The place of the way with the best `worth` less its price, if that beats `nothing`.
pub fn best_way(
    field: View,
    roll: &ForceRoll,
    nothing: f32,
    worth: impl Fn(&PowerUse) -> f32,
) -> Option<u16> {
    let mut best = (nothing, None);
    for (place, way) in (0..=u16::MAX).zip(&roll.power.ways) {
        if field.allows_way(roll, place.into())
            && let Some(price) = price(field, roll, way)
            && let net = worth(way) - price
            && net > best.0
        {
            best = (net, Some(place));
        }
    }
    best.1
}

/// How `roll`, which is no attack's, is spent.
pub fn spend(field: View, roll: &ForceRoll) -> Option<u16> {
    match roll.rolled {
        _ if roll.power.effect.when.is_step() => {
            best_way(field, roll, 0.0, |way| gains(field, roll, way))
        }
        Some(rolled) => {
            let nothing = A_PASS * f32::from(rolled.passed());
            best_way(field, roll, nothing, |way| on_a_check(field, roll, way))
        }
        // It was thought worth using before the dice were rolled.
        None => best_way(field, roll, 0.0, |_| A_PASS),
    }
}

/// What `power` can be expected to do to `among`, who resist it so.
fn expected(field: View, id: Id, power: &Power, among: Set, resistance: Resistance) -> f32 {
    let opposed = power.test.map(|test| test.skill).zip(resistance.dice);
    let check = power.effect.check.map(|(skill, difficulty)| (skill, Dice::difficulty(difficulty)));
    let outlook = check
        .or(opposed)
        .map(|(skill, dice)| Outlook::of((field.skill_dice(id, skill) + dice).pool()));
    let pass = outlook.as_ref().map_or(1.0, |it| it.pass() / f32::from(1 + resistance.failures));
    let rolled = outlook.map(|it| Symbols {
        success: (it.over_successes(|successes| successes as f32) / it.pass().max(0.01)).round()
            as i16,
        advantage: it.mean_advantage.round() as i16,
        ..Symbols::default()
    });
    let mut roll = field.force_roll(id, power);
    (roll.among, roll.rolled, roll.lost) = (among, rolled, resistance.fewer_points);
    let added = if power.is_power { field.added_pips(id) } else { Pips::default() };
    // A die that shows its own side shows 8 pips in 5 for the light, and 8 in 7 for the dark.
    let (dice, is_dark) = (roll.dice, roll.is_dark);
    let showing = |own: u8| {
        let other = dice.saturating_sub((own * if is_dark { 7 } else { 5 }).div_ceil(8));
        let (light, dark) = if is_dark { (other, own) } else { (own, other) };
        Pips { light: light + added.light, dark: dark + added.dark }
    };
    let most = (2 * dice).min(MOST_PIPS as u8);
    let mut best = [0f32; MOST_PIPS + 1];
    let within_reach =
        |&(_, way): &(usize, &PowerUse)| way.points <= most + added.light + added.dark;
    for (place, way) in power.ways.iter().enumerate().take_while(within_reach) {
        let mut worth = None;
        for own in 0..=most {
            roll.pips = showing(own);
            if field.allows_way(&roll, place)
                && let Some(price) = price(field, &roll, way)
            {
                let worth = *worth.get_or_insert_with(|| gains(field, &roll, way));
                best[usize::from(own)] = best[usize::from(own)].max(worth - price);
            }
        }
    }
    pass * own_pips(dice, is_dark)
        .into_iter()
        .zip(best)
        .map(|(chance, it)| chance * it)
        .sum::<f32>()
}

/// Which of `among` a hostile `power` is best aimed at, and what it is then worth.
pub fn aim(field: View, id: Id, power: &Power, among: Set) -> Option<(Id, f32)> {
    let (mut left, mut best) = (among, None::<(Id, f32)>);
    while let Some(target) = left.first() {
        let resistance = field.resistance(power, target);
        left = left.such_that(|other| field.resistance(power, other) != resistance);
        let worth =
            expected(field, id, power, field.no_harder_than(power, target, among), resistance);
        best = best.filter(|&(_, most)| most >= worth).or(Some((target, worth)));
    }
    best
}

/// What using the step `effect`, which is the power at that place, is worth, less what it costs.
pub fn worth(field: View, id: Id, effect: &Effect, power: u8) -> f32 {
    let power = field.sheet(id).force.power(power);
    let among = field.power_targets(id, power);
    let gains = match effect.who.is_hostile() {
        _ if among.is_empty() || affordable(field, id, effect).is_none() => return 0.0,
        true => aim(field, id, power, among).map_or(0.0, |(_, worth)| worth),
        false => expected(field, id, power, among, Resistance::default()),
    };
    gains - STRAIN * f32::from(effect.strain) - DIE * f32::from(effect.destiny)
}

/// Whether a "force-check" talent is used on `roll`.
pub fn helps(field: View, roll: &ForceRoll, effect: &Effect) -> bool {
    let ([own, other], wounds) = (roll.own_and_other(), effect.gives(Impact::Wounds));
    let least = roll.power.least_points().max(1);
    let has_failed = roll.rolled.is_some_and(|rolled| !rolled.passed());
    let wanted = match wounds {
        _ if effect.gives(Ongoing::ForceDice).is_some() => roll.power.is_power,
        // The other side's pips are the cheaper use of Destiny.
        _ if effect.gives(Ongoing::ForceReroll).is_some() && effect.destiny => {
            own < least
                && (own + other < least || spare_strain(field, roll.who) < (least - own).into())
        }
        _ if effect.gives(Ongoing::ForceReroll).is_some() => own < least.max(roll.dice / 2),
        // Wounds are given only for the pip that makes the power work.
        Some(wounds) => {
            roll.is_dark
                && own + 1 == least
                && field.wounds_left(roll.who) > 3 * i32::from(wounds.fixed)
        }
        None => effect.strain == 0 || own < least,
    };
    wanted && !has_failed && affordable(field, roll.who, effect).is_some()
}

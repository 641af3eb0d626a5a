//! Whether a talent is worth its cost now, what to pay for it, and on whom to use it.

use super::force::pips::chance_of;
use super::strain::spare_strain;
use super::view::View;
use super::worth::{DIE, STRAIN};
use super::{dice_worth, gifts, marks, talents};
use crate::dice::outlook::Outlook;
use crate::dice::{Dice, Symbols};
use crate::game::{Choice, Context, Effect, Id, Set, Style, Usage};
use crate::rules::talent::{Impact, Reduction, When};
use crate::rules::{Critical, Quality, Skill};

/// What an Advantage would buy otherwise.
pub const SYMBOL: f32 = 0.35;
const TRIUMPH: f32 = 1.0;
/// An enemy's Threat could always be a point of strain.
const THREAT: f32 = STRAIN;
/// Less than this is not worth the bother, nor a use that is rationed.
const TRIFLE: f32 = 0.05;

/// The odds of `id`'s `check` for `effect` (0), or against it (1).
fn odds(
    field: View,
    id: Id,
    opponent: Option<Id>,
    check: (Skill, u8),
    effect: &Effect,
    which: usize,
) -> Outlook {
    let (skill, dice) = field.talent_dice(id, opponent, check, effect, which);
    Outlook::of((field.skill_dice(id, skill) + dice).pool())
}

/// Counts in `usage` what a check with that `outlook` is likely to give if it passes.
fn expect(usage: &mut Usage, outlook: Outlook) {
    let success =
        (outlook.over_successes(|it| it as f32) / outlook.pass().max(0.01)).round() as i16;
    usage.note_roll(Symbols {
        success,
        advantage: outlook.mean_advantage.round().max(0.0) as i16,
        ..Symbols::default()
    });
}

fn worth_to(
    field: View,
    id: Id,
    effect: &Effect,
    usage: Usage,
    to: Id,
    roll: Option<Outlook>,
) -> f32 {
    let gift = gifts::worth_to(field, id, effect, usage, to);
    if effect.is_plain { gift } else { gift + marks::worth(field, id, effect, usage, to, roll) }
}

/// The one of `among` on whom `effect` is best used.
fn best_recipient(
    field: View,
    id: Id,
    effect: &Effect,
    mut usage: Usage,
    among: Set,
) -> Option<Id> {
    // An opposed check is yet to be rolled.
    if effect.scope.opposed[0].is_some() {
        usage.note_roll(Symbols { success: 1, ..Symbols::default() });
    }
    // Whoever is to take a hit for another should be the one who is missed least.
    let bears = |to| {
        if effect.gives(Impact::TakeHit).is_some() { gifts::an_attack(field, to) } else { 0.0 }
    };
    among.best(|to| worth_to(field, id, effect, usage, to, None) - bears(to))
}

/// The same, unless it may stop and would do better to.
#[inline(never)]
pub fn recipient(field: View, id: Id, effect: &Effect, usage: Usage, among: Set) -> Option<Id> {
    let can_be_wasted = !effect.is_plain || effect.gives(Impact::Mend).is_some();
    let may_stop = effect.chosen && can_be_wasted && effect.scope.opposed[0].is_none();
    best_recipient(field, id, effect, usage, among)
        .filter(|&to| !may_stop || worth_to(field, id, effect, usage, to, None) >= 0.0)
}

/// What `effect` gives the best of `among`, once it has been paid for.
pub fn worth_of_gains(
    field: View,
    id: Id,
    effect: &Effect,
    mut usage: Usage,
    mut among: Set,
) -> f32 {
    let worth = |to: Id, usage| {
        let lands = effect
            .resist
            .map_or(1.0, |check| 1.0 - odds(field, to, Some(id), check, effect, 1).pass());
        lands * worth_to(field, id, effect, usage, to, None)
    };
    let mut total = 0.0;
    for _ in 0..effect.count.map_or(i16::MAX, |count| count.of(usage)) {
        let worths = among.into_iter().map(|to| (to, worth(to, usage)));
        let Some((to, most)) = worths.max_by(|a, b| a.1.total_cmp(&b.1)) else { break };
        (among, total, usage.advantage) = (among - Set::of(to), total + most.max(0.0), 0);
    }
    total
}

/// What `advantage` from the roll in `context` would buy otherwise: on a hit, it may be another hit.
fn advantage_forgone(context: &Context, when: When, advantage: i16) -> f32 {
    let hits_lost = context.mode.filter(|_| when == When::AfterAttack).map_or(0, |mode| {
        let (quality, most) = match mode.style {
            Style::AutoFire => (Quality::AutoFire, i16::MAX),
            Style::TwoWeapons => (Quality::Linked, 1),
            _ => (Quality::Linked, mode.strike.qualities[Quality::Linked].into()),
        };
        let price = mode.strike.price(quality, 2).max(1);
        let hits = |left: i16| (left.max(0) / price + context.rolled.triumph).min(most);
        hits(context.rolled.advantage) - hits(context.rolled.advantage - advantage)
    });
    (SYMBOL * f32::from(advantage)).max(f32::from(hits_lost) * context.wounds as f32)
}

/// What using `effect` in `context` with `paid` is worth to `id`, less what it costs.
pub fn worth(field: View, id: Id, effect: &Effect, context: &Context, paid: u8) -> f32 {
    let (sheet, scope) = (field.sheet(id), &effect.scope);
    let mut usage = field.usage(id, effect, context, paid);
    usage.threat += i16::from(effect.resist.is_some());
    let (points, dice) =
        (effect.power.map(|at| sheet.force.power(at).least_points()), field.force_dice(id));
    let mut chance = points.map_or(1.0, |points| chance_of(sheet, dice, points));
    if sheet.force.is_dark {
        usage.paid = points.unwrap_or(usage.paid);
    }
    let (own, opposed) =
        if scope.opposed[0].is_some() { (None, effect.check) } else { (effect.check, None) };
    if let Some(outlook) = own.map(|check| odds(field, id, None, check, effect, 0)) {
        expect(&mut usage, outlook);
        chance *= outlook.pass();
    }
    let mut total = 0.0;
    if !effect.is_plain {
        let in_hand = dice_worth::in_hand(field, id, effect, usage, context);
        total = if field.sheet(context.subject).side == sheet.side { in_hand } else { -in_hand };
    }
    let roll = effect
        .when
        .is_before_own_roll()
        .then(|| Outlook::of((context.all_dice() + effect.modifiers(0).dice).pool()));
    let mut among = field.recipients(id, effect, usage.subject, context.opponent);
    for _ in 0..effect.count.map_or(i16::MAX, |count| count.of(usage)) {
        let Some(next) = best_recipient(field, id, effect, usage, among) else { break };
        among -= Set::of(next);
        let mut lands = 1.0
            - effect
                .resist
                .map_or(0.0, |check| odds(field, next, Some(id), check, effect, 1).pass());
        if let Some(outlook) = opposed.map(|check| odds(field, id, Some(next), check, effect, 0)) {
            expect(&mut usage, outlook);
            lands *= outlook.pass();
        }
        let worth = worth_to(field, id, effect, usage, next, roll);
        // It can stop short of those to whom it would do more harm than good.
        total +=
            lands * if effect.is_plain || effect.who.is_one() { worth } else { worth.max(0.0) };
        usage.advantage = 0;
    }
    let (strain, times) =
        (if sheet.tracks_strain() { STRAIN } else { 1.0 }, f32::from(effect.payments(paid)));
    let rest = TRIUMPH * f32::from(effect.triumph) * f32::from(!effect.is_plain)
        + THREAT * (f32::from(scope.threat) + 3.0 * f32::from(scope.despair))
        + f32::from(scope.wounds)
        + 1.5 * STRAIN * f32::from(scope.system_strain);
    let advantage = i16::from(effect.advantage) * i16::from(effect.payments(paid));
    // An upgrade is all that a point would buy otherwise, unless a plain talent is waiting for it.
    let destiny = if effect.is_plain { DIE } else { 0.6 * DIE };
    chance * total
        - strain * effect.strain_for(paid) as f32
        - advantage_forgone(context, effect.when, advantage)
        - if effect.destiny { destiny } else { 0.0 }
        - rest * times
}

/// The best to pay for `effect` from `least` to `most`, and its worth; `None` if `id` can spare none.
pub fn best_payment(
    field: View,
    id: Id,
    effect: &Effect,
    context: &Context,
    (least, most): (u8, u8),
) -> Option<(u8, f32)> {
    let (scope, body) = (&effect.scope, field.sheet(id).body);
    // To stay up, or to keep another up, it goes to its last point.
    let is_urgent = matches!(
        effect.when,
        When::Struck | When::Injured | When::VehicleHit | When::VehicleStrained
    );
    let spare = if is_urgent { field.strain_left(id) - 1 } else { spare_strain(field, id) };
    let can_spare = |&paid: &u8| {
        let of = |price: u8| i32::from(price) * i32::from(effect.payments(paid));
        effect.strain_for(paid) <= spare.max(0)
            && (scope.wounds == 0
                || 2 * (field[id].wounds + of(scope.wounds)) < field.sheet(id).threshold)
            && (scope.system_strain == 0
                || of(scope.system_strain) + 2 <= field.any_strain_left(body))
    };
    let ways = (least..=most)
        .filter(can_spare)
        .map(|paid| (paid, worth(field, id, effect, context, paid)));
    ways.reduce(|best, next| if next.1 > best.1 { next } else { best })
}

/// The answer to an offer of a talent that is not plain.
#[inline(never)]
pub fn choose(field: View, id: Id, effect: &Effect, context: &Context, ways: (u8, u8)) -> Choice {
    // Strain for wounds is the same trade whether or not the talent is plain.
    let parries = (effect.when, context.subject) == (When::Struck, id)
        && effect.gives(Reduction::Reduce).is_some()
        && effect.strain > 0
        && effect.scope.up_to.is_none();
    if parries && talents::struck(field, id, effect, context.damage, context.wounds).is_none() {
        return Choice::Pass;
    }
    match best_payment(field, id, effect, context, ways) {
        Some((paid, worth)) if worth > TRIFLE || effect.when.is_step() => Choice::Use(paid),
        None if effect.when.is_step() => Choice::Use(ways.0),
        _ => Choice::Pass,
    }
}

/// The injury of `severity` that does `victim` most harm in this fight.
pub fn injury(field: View, victim: Id, severity: u8) -> Critical {
    use Critical::*;
    let (injuries, is_staggered) = (field[victim].injuries, field[victim].staggered > 0);
    let hindered = field
        .sheet(victim)
        .modes
        .first()
        .is_some_and(|mode| field.injury_dice(victim, mode.characteristic) != Dice::NONE);
    match severity {
        ..=1 if is_staggered => Stinger,
        ..=1 => Stunned,
        2 if field.board.standing.has(victim) || hindered => Overpowered,
        2 => Compromised,
        3 if injuries.has(KnockedSenseless) => Blinded,
        3 => KnockedSenseless,
        _ => Dead,
    }
}

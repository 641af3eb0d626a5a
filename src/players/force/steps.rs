//! What a Force user does on its turn besides attacking: powers, and committing dice.

use super::pips::attack_worth;
use super::powers;
use crate::game::{Action, CommitmentKind, Effect, Id, Manoeuvre, Step};
use crate::players::intent::Intent;
use crate::players::strain::{budget, spare_strain};
use crate::players::talent_steps::{SURER, forgone};
use crate::players::talents::affordable;
use crate::players::view::View;
use crate::players::worth::{AttackEstimate, DIE, FUTILE, STRAIN};
use crate::rules::talent::{Fact, Feat, When};

/// The turns of upkeep that it wants the strain for before it commits.
const TURNS_OF_UPKEEP: i32 = 3;

/// The place and the worth of the best of `id`'s powers that work at `when` and are `wanted`.
fn best(field: View, id: Id, when: When, wanted: impl Fn(usize) -> bool) -> Option<(usize, f32)> {
    let effects = field.sheet(id).effects(when).iter().enumerate();
    let usable = effects.filter_map(|(place, effect)| {
        let power =
            effect.power.filter(|_| wanted(place) && field.allows_talent(id, when, place))?;
        Some((place, powers::worth(field, id, effect, power)))
    });
    usable.max_by(|a, b| a.1.total_cmp(&b.1))
}

/// What `id` should do with the Force now. Its attack is worth `attack`, and needs `needed` manoeuvres.
pub fn order(field: View, id: Id, attack: f32, needed: u8) -> Option<Intent> {
    let (sheet, turn) = (field.sheet(id), &field.board.turn);
    if sheet.force.powers.is_empty() && sheet.force.commitments.is_empty() {
        return None;
    }
    let beats = |least: f32| move |(place, worth): (usize, f32)| (worth > least).then_some(place);
    let incidental = || best(field, id, When::Incidental, |_| true).and_then(beats(0.1));
    // A leap takes the place of the moves that the attack needs.
    let can_spare = |place: usize| {
        let leaps = sheet.effects(When::Manoeuvre)[place].gives(Feat::Leap).is_some();
        budget(field, id) > if leaps { 0 } else { needed }
    };
    let price = 0.17 * attack + if turn.free > 0 { 0.1 } else { DIE + 2.0 * STRAIN };
    let manoeuvre = || best(field, id, When::Manoeuvre, can_spare).and_then(beats(price));
    let action = || best(field, id, When::Action, |_| turn.action).and_then(beats(forgone(attack)));
    (commitment(field, id, attack, needed))
        .or_else(|| incidental().map(Intent::Incidental))
        .or_else(|| Some(Intent::Manoeuvre(Manoeuvre::Talent(manoeuvre()?))))
        .or_else(|| Some(Intent::Manoeuvre(Manoeuvre::Talent(hastened(field, id, price, needed)?))))
        .or_else(|| Some(Intent::Action(Action::Talent(action()?))))
}

/// The place of a talent that uses a power as a manoeuvre, if one is worth that `price` and its own.
fn hastened(field: View, id: Id, price: f32, needed: u8) -> Option<usize> {
    let mut effects = field.sheet(id).effects(When::Manoeuvre).iter().enumerate();
    let (place, effect) = effects.find(|&(place, effect)| {
        effect.gives(Feat::UsePower).is_some()
            && field.allows_talent(id, When::Manoeuvre, place)
            && affordable(field, id, effect).is_some()
    })?;
    let price = price + STRAIN * f32::from(effect.strain) + DIE * f32::from(effect.destiny);
    let is_able = budget(field, id) > needed && field[id].staggered == 0;
    (is_able && free_power(field, id)?.1 > price).then_some(place)
}

/// Dice to commit or let go.
fn commitment(field: View, id: Id, attack: f32, needed: u8) -> Option<Intent> {
    let (force, turn) = (&field.sheet(id).force, &field.board.turn);
    let rolls = !field.habits(id).brawler && force.powers.iter().any(|it| it.is_worth_dice());
    let spare = field.force_dice(id).saturating_sub(2 * u8::from(rolls));
    (0..=u8::MAX).zip(&force.commitments).find_map(|(place, it)| match it.kind {
        CommitmentKind::Manoeuvre(strain) if field.committed(id, place.into()) > 0 => {
            (spare_strain(field, id) < strain.into()).then_some(Intent::Release(place))
        }
        CommitmentKind::Manoeuvre(strain) => {
            let dice = spare.min(it.most);
            let (sheet, is_its) =
                (field.sheet(id), |it: &&Effect| it.commitment.is_some_and(|it| it.0 == place));
            let needs_a_vehicle =
                sheet.reactions.iter().filter(is_its).any(|it| it.scope.against.has(Fact::Aboard));
            let is_worth_it = turn.free.min(turn.left) > needed
                && !(needs_a_vehicle && sheet.body == id)
                && field.sheet(id).tracks_strain()
                && spare_strain(field, id) >= TURNS_OF_UPKEEP * i32::from(strain);
            (is_worth_it && field.allows_commitment(id, place, dice, false))
                .then_some(Intent::Manoeuvre(Manoeuvre::Commit { place, dice }))
        }
        // What it came with and lost is taken up again when there is nothing better to do.
        CommitmentKind::Action => {
            let is_idle = turn.action && SURER * attack < FUTILE;
            (is_idle && field.allows_commitment(id, place, it.at_start, true))
                .then_some(Intent::Action(Action::Commit { place, dice: it.at_start }))
        }
        CommitmentKind::Sustaining | CommitmentKind::Settled => None,
    })
}

/// The power that `id` uses when it is given one for nothing, and its worth.
pub fn free_power(field: View, id: Id) -> Option<(Step, f32)> {
    let sheet = field.sheet(id);
    let step = |place| Step::Action(Action::Talent(place));
    let best = best(field, id, When::Action, |place| field.allows_power(id, step(place)));
    let mut best = best.map_or((None, 0.0), |(place, worth)| (Some(step(place)), worth));
    for mode in sheet.modes.iter().filter(|mode| mode.power.is_some() && field.force_dice(id) > 0) {
        for target in field.targets(sheet) {
            let step = Step::Attack { target, mode: mode.place, mounts: 1 };
            if !field.allows_power(id, step) {
                continue;
            }
            let attack = field.declare(id, target, mode);
            let estimate = AttackEstimate {
                known: field.known(),
                attacker: sheet,
                target: field.stats(attack.body),
                members: attack.members.max(1),
                bystanders: Some(0),
            };
            let plain = estimate.worth(mode, &attack.modifiers, field.dice(&attack).pool());
            let worth = attack_worth(sheet, mode, attack.band, plain);
            if worth > best.1 {
                best = (Some(step), worth);
            }
        }
    }
    best.0.filter(|_| best.1 > 0.0).map(|step| (step, best.1))
}

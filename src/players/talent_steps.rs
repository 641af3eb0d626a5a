//! Talents that are something to do on a turn: whether one is worth it.

use super::intent::Intent;
use super::reactions::{self, SYMBOL};
use super::strain::budget;
use super::talents::affordable;
use super::view::View;
use super::worth::{DIE, STRAIN};
use crate::game::{Action, Context, Effect, Id, Manoeuvre};
use crate::rules::talent::{Impact, When};

/// Harm done now is surer than what a talent promises.
pub const SURER: f32 = 1.25;

/// What an action must be worth to be taken in place of an `attack`. Even one that cannot hurt
/// yields Advantage.
pub fn forgone(attack: f32) -> f32 {
    SURER * attack + 2.0 * SYMBOL
}

/// The talent that `id` should use now. Its attack is worth `attack`, and needs `needed` manoeuvres.
pub fn order(field: View, id: Id, attack: f32, needed: u8) -> Option<Intent> {
    let turn = &field.board.turn;
    let best_of = |when: When, beats: f32, wanted: &dyn Fn(&Effect) -> bool| {
        let worths = field.sheet(id).effects(when).iter().map(|effect| {
            if effect.power.is_none() && wanted(effect) && field.allows_effect(id, effect) {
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
    let best = |when, beats| best_of(when, beats, &|_| true);
    // A manoeuvre would otherwise go on aiming, or be bought with strain; and it spoils an aim.
    let aim = 0.17 * attack;
    let price = match () {
        _ if turn.free.min(turn.left) > needed => Some(aim),
        _ if budget(field, id) > needed => Some(2.0 * DIE + 2.0 * STRAIN),
        _ => None,
    }
    .map(|price| price + aim * f32::from(field[id].aims));
    let manoeuvre = || Some(Intent::Manoeuvre(Manoeuvre::Talent(best(When::Manoeuvre, price?)?)));
    // What engages an enemy takes the place of moves that would have cost it the attack.
    let rush = || {
        let engages = |it: &Effect| it.gives(Impact::Engage).is_some() && is_stranded(field, id);
        Some(Intent::Manoeuvre(Manoeuvre::Talent(best_of(When::Manoeuvre, 0.0, &engages)?)))
    };
    // Whoever is staggered can still try to shake it off.
    let acts = |&place: &usize| {
        turn.action
            || (field[id].staggered > 0
                && field.sheet(id).effects(When::Action)[place].gives(Impact::ShakeOff).is_some())
    };
    let forgone = if turn.action { forgone(attack) } else { 0.1 };
    let action = || Some(Intent::Action(Action::Talent(best(When::Action, forgone).filter(acts)?)));
    best(When::Incidental, 0.1)
        .map(Intent::Incidental)
        .or_else(manoeuvre)
        .or_else(rush)
        .or_else(action)
}

/// Whether `id` has a manoeuvre and its action left, but too few manoeuvres to engage anyone.
fn is_stranded(field: View, id: Id) -> bool {
    let (sheet, budget) = (field.sheet(id), budget(field, id));
    let is_too_far = |foe| {
        sheet.movement.climbs || (1 + field.gap(id, foe)) * sheet.movement.manoeuvres > budget
    };
    field.board.turn.action && budget > 0 && field.targets(sheet).into_iter().all(is_too_far)
}

/// The strain that `id` pays for `effect` when its moment comes, or `None` if it lets that pass.
pub fn when_triggered(field: View, id: Id, effect: &Effect, opponent: Option<Id>) -> Option<u8> {
    affordable(field, id, effect)
        .filter(|_| !effect.chosen || worth(field, id, effect, opponent) > 0.0)
}

/// What using `effect` now is worth, less what it costs.
fn worth(field: View, id: Id, effect: &Effect, opponent: Option<Id>) -> f32 {
    let context = Context::between(id, opponent);
    let worth = match effect.is_plain {
        true => affordable(field, id, effect)
            .map(|paid| reactions::worth(field, id, effect, &context, paid)),
        false => (field.ways_to_pay(id, effect, &context))
            .and_then(|ways| {
                reactions::best_payment(field, id, effect, &context, ways.into_inner())
            })
            .map(|(_, worth)| worth),
    };
    worth.unwrap_or(0.0)
}

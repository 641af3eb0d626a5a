//! A turn on foot.

use super::healing::patients;
use super::intent::{carry_out, manoeuvre, pay_and_make};
use super::preparing::before_attacking;
use super::script::{Script, script};
use super::spare::{assist, can_hurt_anyone, leaves_it_to_friends, leftover_manoeuvre};
use super::targets::{nearer, softest, target};
use super::view::{Briefed, View};
use super::view::{view, view_with_tiebreak};
use super::waiting::lets_them_come;
use crate::game::{Id, Manoeuvre, OpenTurn, Player, Step};
use crate::hint::rarely;
use crate::rules::Status;

/// The most things that are done before turning to the attack.
const MOST_PREPARATIONS: u8 = 10;

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn play<'p, P: Briefed<'p>>(turn: &mut impl OpenTurn<P>) {
    let (id, field) = (turn.who(), view(turn));
    let habits = field.habits(id);
    let prepares = habits.has_other_options
        || field[id].needs_upkeep
        || (habits.healer && !patients(field, id).is_empty());
    if !rarely(prepares) || prepare(turn) {
        attack(turn);
    }
}

/// Does what comes before attacking, and tells whether the turn goes on to that.
#[inline(never)]
fn prepare<'p, P: Briefed<'p>>(turn: &mut impl OpenTurn<P>) -> bool {
    let id = turn.who();
    for _ in 0..MOST_PREPARATIONS {
        if !before_attacking(view(turn), id).is_some_and(|intent| carry_out(turn, intent)) {
            break;
        }
    }
    (turn.field().board.standing - turn.field().board.fleeing).has(id)
}

/// Picks a target, and makes the manoeuvres of a script and the attack that they lead to.
#[cfg_attr(not(debug_assertions), inline(always))]
fn attack<'p, P: Briefed<'p>>(turn: &mut impl OpenTurn<P>) {
    let (id, (field, tiebreak)) = (turn.who(), view_with_tiebreak(turn));
    let Some(mut target) = target(field, id, tiebreak) else { return };
    let mut script = script(field, id, target);
    if rarely(!script.attacks())
        && let Some(better) = nearer(field, id, target)
    {
        (target, script) = (better, script_again(field, id, better));
    }
    if rarely(script.is_futile()) {
        if let Some(better) = softest(field, id) {
            (target, script) = (better, script_again(field, id, better));
        }
        if script.is_soaked() && leaves_it_to_friends(field, id) {
            return hold_fire(turn, target);
        }
    }
    turn.take(Step::Target(target));
    let as_planned = match script.only_aims_or_takes_cover() {
        Some(what) if script.attacks() => pay_and_make(turn, what, true),
        _ => script.step(0).is_none() || follow(turn, script, target),
    };
    if rarely(!(script.attacks() && as_planned)) {
        return use_leftovers(turn);
    }
    if rarely(turn.field()[id].status.contains(Status::Prone)) {
        jump_up(turn);
    }
    turn.take(Step::Attack { target, mode: script.mode(), mounts: 1 });
}

#[cold]
fn script_again(field: View, id: Id, target: Id) -> Script {
    script(field, id, target)
}

/// Makes the manoeuvres of `script`, and tells whether all came off and `target` is still up: fright
/// at being engaged can fell it.
#[inline(never)]
fn follow<'p, P: Briefed<'p>>(turn: &mut impl OpenTurn<P>, script: Script, target: Id) -> bool {
    if !script.attacks() && lets_them_come(view(turn)) {
        return false;
    }
    let (id, keeping_action, mut as_planned) = (turn.who(), script.attacks(), true);
    for step in (0..2).map_while(|place| script.step(place)) {
        let field = turn.field();
        let what = step.manoeuvre(&field.sheet(id).modes[script.mode()], target);
        let is_allowed = field.board.standing.has(id) && field.allows_manoeuvre(id, what);
        as_planned &= is_allowed && pay_and_make(turn, what, keeping_action);
    }
    let field = turn.field();
    // A talent may have moved either of them meanwhile, or a power slowed it.
    let is_in_reach = || !keeping_action || field.allows_attack(id, target, script.mode());
    let is_foreseen = !(field.setup.has_events | field.setup.has_force);
    as_planned && field.board.targetable.has(target) && (is_foreseen || is_in_reach())
}

/// Whoever can stand for nothing does not lie at an enemy's feet.
#[cold]
fn jump_up<P: Player>(turn: &mut impl OpenTurn<P>) {
    let (id, field) = (turn.who(), turn.field());
    if field.allows_step(id, Step::JumpUp) && !field.foes_engaged(id).is_empty() {
        turn.take(Step::JumpUp);
    }
}

/// Gets out of the enemy's reach, and helps those who can hurt it.
#[cold]
fn hold_fire<'p, P: Briefed<'p>>(turn: &mut impl OpenTurn<P>, target: Id) {
    let id = turn.who();
    turn.take(Step::Target(target));
    if let Some(foe) = turn.field().foes_engaged(id).first() {
        manoeuvre(turn, Manoeuvre::Withdraw(foe), false);
    }
    help(turn, true);
}

#[inline(never)]
fn use_leftovers<'p, P: Briefed<'p>>(turn: &mut impl OpenTurn<P>) {
    let id = turn.who();
    let is_harmless = !can_hurt_anyone(view(turn), id);
    help(turn, is_harmless);
}

fn help<'p, P: Briefed<'p>>(turn: &mut impl OpenTurn<P>, assists: bool) {
    let id = turn.who();
    if !turn.field().board.standing.has(id) {
        return;
    }
    while assists && let Some(what) = assist(view(turn), id) {
        if !manoeuvre(turn, what, false) || matches!(what, Manoeuvre::Assist(_)) {
            return;
        }
    }
    if let Some(what) = leftover_manoeuvre(view(turn), id) {
        manoeuvre(turn, what, true);
    }
}

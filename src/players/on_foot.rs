//! A turn on foot.

use super::healing::patients;
use super::intent::{carry_out, make, manoeuvre, pay_and_make};
use super::preparing::before_attacking;
use super::script::{Script, ScriptStep, script};
use super::spare::{assist, can_hurt_anyone, leaves_it_to_friends, leftover_manoeuvre};
use super::targets::{nearer, softest, target_and_script};
use super::view::{Briefed, view, view_with_tiebreak};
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
    let mut weighed = None;
    if rarely(prepares) && !prepare(turn, &mut weighed) {
        return;
    }
    let picked = if weighed.is_some() {
        weighed
    } else {
        let (field, tiebreak) = view_with_tiebreak(turn);
        target_and_script(field, id, tiebreak)
    };
    if let Some((target, script)) = picked {
        attack(turn, target, script);
    }
}

/// Does what comes before attacking, and tells whether the turn goes on to that. Whoever has just
/// `weighed` every target for it, with no chance in the matter, need not do so again: 3% of a
/// `ruthless` fight's instructions.
#[inline(never)]
fn prepare<'p, P: Briefed<'p>>(
    turn: &mut impl OpenTurn<P>,
    weighed: &mut Option<(Id, Script)>,
) -> bool {
    let id = turn.who();
    for _ in 0..MOST_PREPARATIONS {
        let mut picked = None;
        let Some(intent) = before_attacking(view(turn), id, &mut picked) else {
            *weighed = picked.filter(|_| view(turn).habits(id).weighs_targets);
            break;
        };
        if !carry_out(turn, intent) {
            break;
        }
    }
    (turn.field().board.standing - turn.field().board.fleeing).has(id)
}

/// Makes the manoeuvres of `script` and the attack that they lead to, unless another target is better.
#[cfg_attr(not(debug_assertions), inline(always))]
fn attack<'p, P: Briefed<'p>>(turn: &mut impl OpenTurn<P>, mut target: Id, mut script: Script) {
    let (id, field) = (turn.who(), view(turn));
    if rarely(!script.attacks())
        && let Some(better) = nearer(field, id, target)
    {
        (target, script) = (better, self::script(field, id, better));
    }
    if rarely(script.is_futile()) {
        if let Some(better) = softest(field, id) {
            (target, script) = (better, self::script(field, id, better));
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

/// Makes the manoeuvres of `script`, and tells whether all came off and `target` is still up: fright
/// at being engaged can fell it.
#[cfg_attr(not(debug_assertions), inline(always))]
fn follow<'p, P: Briefed<'p>>(turn: &mut impl OpenTurn<P>, script: Script, target: Id) -> bool {
    if !script.attacks() && lets_them_come(view(turn)) {
        return false;
    }
    let (id, keeping_action, mut as_planned) = (turn.who(), script.attacks(), true);
    for step in (0..2).map_while(|place| script.step(place)) {
        as_planned &= turn.field().board.standing.has(id)
            && match step {
                // The commonest are compiled in, each with its own rule alone: 1% of an attack.
                ScriptStep::CLOSE => make(turn, Manoeuvre::Close(target), keeping_action),
                ScriptStep::AIM => make(turn, Manoeuvre::Aim, keeping_action),
                ScriptStep::COVER => make(turn, Manoeuvre::TakeCover, keeping_action),
                _ => {
                    let mode = &turn.field().sheet(id).modes[script.mode()];
                    manoeuvre(turn, step.manoeuvre(mode, target), keeping_action)
                }
            };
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

//! A turn aboard a vehicle: the pilot gets where it wants to be, and then everyone prepares and acts.

use super::chasing;
use super::course::{facing, travel};
use super::guns::{self, Gun};
use super::priorities::{
    before_attacking, fires_at_once, gives_up, has_more_to_do, preparation, weigh_actions,
};
use crate::game::{Id, Manoeuvre, OpenTurn, Step};
use crate::hint::rarely;
use crate::players::intent::Intent;
use crate::players::intent::{carry_out, pay_and_make};
use crate::players::targets::target;
use crate::players::view::Briefed;
use crate::players::view::{view, view_with_tiebreak};

/// The most things that are done once the vehicle is in place.
const MOST_INTENTS: u8 = 10;

#[inline(never)]
pub fn play<'p, P: Briefed<'p>>(turn: &mut impl OpenTurn<P>) {
    let (id, (field, tiebreak)) = (turn.who(), view_with_tiebreak(turn));
    let Some(target) = target(field, id, tiebreak) else { return };
    turn.take(Step::Target(target));
    if gives_up(view(turn), id) && !carry_out(turn, Intent::GiveUp) {
        return;
    }
    if turn.field().is_pilot(id) && !pilot(turn, target) {
        return;
    }
    let mut gun = guns::best_inline(view(turn), id, target);
    // The usual manoeuvre and shot are taken with no `Intent` between: 3% of a dogfight.
    for _ in 0..MOST_INTENTS {
        let field = view(turn);
        let goes_on = if has_more_to_do(field, id)
            && let Some(intent) = before_attacking(field, id, target, gun)
        {
            carry_out_aboard(turn, intent)
        } else if let Some(what) = preparation(field, id, target, gun) {
            // These are proposed only where they are allowed, and leave its shot as it was.
            let came_off = match what {
                Manoeuvre::Aim => pay_and_make(turn, Manoeuvre::Aim, true),
                _ => pay_and_make(turn, what, true),
            };
            if came_off { continue } else { break }
        } else if !field.board.turn.action {
            break;
        } else if let Some(Gun { target, mode, mounts, .. }) = gun
            && fires_at_once(field, id)
        {
            turn.take(Step::Attack { target, mode, mounts })
        } else {
            weigh_actions(field, id, target, gun).is_some_and(|it| carry_out_aboard(turn, it))
        };
        let field = view(turn);
        gun = match () {
            _ if !goes_on => break,
            _ if field.board.turn.action => guns::best(field, id, target),
            _ if field.may_use_master_pilot(id) && field.outcome().is_none() => None,
            _ => break,
        };
    }
}

/// As [`carry_out`], but a shot that ends the fight is not taken for a failure.
#[inline(never)]
fn carry_out_aboard<'p, P: Briefed<'p>>(turn: &mut impl OpenTurn<P>, intent: Intent) -> bool {
    match intent {
        Intent::Fire { target, mode, mounts } => turn.take(Step::Attack { target, mode, mounts }),
        _ => carry_out(turn, intent),
    }
}

/// The pilot turns its vehicle and gets where it wants to be. Tells whether its turn goes on.
#[inline]
fn pilot<'p, P: Briefed<'p>>(turn: &mut impl OpenTurn<P>, target: Id) -> bool {
    let (id, field) = (turn.who(), view(turn));
    let vehicle = field.vehicle(field.sheet(id).body);
    if vehicle.off_course {
        return turn.take(Step::RegainControl);
    }
    if rarely(field.setup.is_chase()) {
        return pilot_in_chase(turn, target);
    }
    if vehicle.speed > 0
        && let arc = facing(field, id, target)
        && arc != vehicle.facing
    {
        turn.take(Step::Face(arc));
    }
    while let Some(intent) = travel(view(turn), id, target) {
        if !carry_out(turn, intent) {
            return turn.field().board.standing.has(id) && turn.field().outcome().is_none();
        }
    }
    true
}

/// The same in a chase, where speed is all that there is to choose.
#[cold]
fn pilot_in_chase<'p, P: Briefed<'p>>(turn: &mut impl OpenTurn<P>, target: Id) -> bool {
    let id = turn.who();
    while chasing::order(view(turn), id, target).is_some_and(|intent| carry_out(turn, intent)) {}
    turn.field().board.standing.has(id) && turn.field().outcome().is_none()
}

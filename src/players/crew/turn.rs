//! A turn aboard a vehicle: the pilot gets where it wants to be, and then everyone prepares and acts.

use super::course::{facing, travel};
use super::priorities::{gives_up, next_intent};
use super::{chasing, guns};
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
    let mut gun = guns::best(view(turn), id, target);
    for _ in 0..MOST_INTENTS {
        let Some(intent) = next_intent(view(turn), id, target, gun) else { break };
        // The commonest are compiled in.
        let goes_on = match intent {
            Intent::Manoeuvre(Manoeuvre::Aim) => pay_and_make(turn, Manoeuvre::Aim, true),
            // The tactics propose these only where they are allowed.
            Intent::Manoeuvre(what @ (Manoeuvre::Pilot(_) | Manoeuvre::AngleDeflectors { .. })) => {
                pay_and_make(turn, what, true)
            }
            Intent::Fire { target, mode, mounts } => {
                turn.take(Step::Attack { target, mode, mounts })
            }
            _ => carry_out(turn, intent),
        };
        let field = view(turn);
        match intent {
            _ if !goes_on => break,
            // These leave its shot as it was.
            Intent::Manoeuvre(
                Manoeuvre::Aim | Manoeuvre::AngleDeflectors { .. } | Manoeuvre::Pilot(_),
            ) => {}
            _ if field.board.turn.action => gun = guns::best(field, id, target),
            _ if field.may_use_master_pilot(id) && field.outcome().is_none() => gun = None,
            _ => break,
        }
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

//! What the tactics want to do next on a turn, before it is known how that is paid for.

use super::view::Briefed;
use crate::game::{Action, Id, Manoeuvre, OpenTurn, Paid, Player, Step};

use super::view::view;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intent {
    /// Keeping the action, so that a second is bought with strain.
    Manoeuvre(Manoeuvre),
    /// Giving up the action for it if need be.
    Rush(Manoeuvre),
    Action(Action),
    /// Uses one of its "incidental" talents, by its place.
    Incidental(usize),
    /// Fires a vehicle's weapon in the mode at that place, with so many mounts together.
    Fire {
        target: Id,
        mode: usize,
        mounts: u8,
    },
    /// Lets go of committed Force dice.
    Release(u8),
    GiveUp,
    /// One that is known to be allowed.
    Step(Step),
}

/// Carries out `intent` if the rules allow it. Tells whether it came off and the turn goes on.
#[inline(never)]
pub fn carry_out<'p, P: Briefed<'p>>(turn: &mut impl OpenTurn<P>, intent: Intent) -> bool {
    let (id, field) = (turn.who(), view(turn));
    let step = match intent {
        Intent::Manoeuvre(what) => return manoeuvre(turn, what, true),
        Intent::Rush(what) => return manoeuvre(turn, what, false),
        Intent::Action(what) if field.has_action_for(id, what) && field.allows_action(id, what) => {
            Step::Action(what)
        }
        Intent::Action(_) => return false,
        Intent::Incidental(place) => Step::Incidental(place),
        Intent::Release(place) => Step::Release(place),
        Intent::Fire { target, mode, mounts } => Step::Attack { target, mode, mounts },
        Intent::GiveUp if field.habits(id).orders.surrender => Step::Surrender,
        Intent::GiveUp => Step::Flee,
        Intent::Step(step) => step,
    };
    turn.take(step) && turn.field().outcome().is_none()
}

/// Makes `what` if the rules allow it, and tells whether it came off and the turn goes on.
#[inline(never)]
pub fn manoeuvre<P: Player>(
    turn: &mut impl OpenTurn<P>,
    what: Manoeuvre,
    keeping_action: bool,
) -> bool {
    make(turn, what, keeping_action)
}

/// The same, compiled into a caller that names the manoeuvre outright.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn make<P: Player>(turn: &mut impl OpenTurn<P>, what: Manoeuvre, keeping_action: bool) -> bool {
    turn.field().allows_manoeuvre(turn.who(), what) && pay_and_make(turn, what, keeping_action)
}

/// The same for a manoeuvre that is known to be allowed. It is free if it can be, and is else paid
/// for with the action unless `keeping_action`, or with strain.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn pay_and_make<P: Player>(
    turn: &mut impl OpenTurn<P>,
    what: Manoeuvre,
    keeping_action: bool,
) -> bool {
    let can_pay = |paid| turn.field().can_pay_for_manoeuvre(turn.who(), what, paid);
    let paid = match () {
        _ if can_pay(Paid::Free) => Paid::Free,
        _ if !keeping_action && can_pay(Paid::Action) => Paid::Action,
        _ if can_pay(Paid::Strain) => Paid::Strain,
        _ => return false,
    };
    turn.take(Step::Manoeuvre(what, paid))
}

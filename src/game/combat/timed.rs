//! Putting on and counting down the effects that run out.

use enumset::EnumSet;

use crate::dice::{Dice, Roller};
use crate::game::field::Field;
use crate::game::fight::Fight;
use crate::game::observer::Observer;
use crate::game::player::Player;
use crate::game::set::{Id, Set};
use crate::game::state::timed::{Lasting, LastingKind, Timed};
use crate::hint::rarely;
use crate::rules::Moment;

impl Field<'_> {
    /// The total amount of `what` on `id`.
    #[inline]
    pub fn lasting(&self, id: Id, what: Lasting) -> u8 {
        let on_it =
            self.timed.iter().filter(|timed| Id::from(timed.on) == id && timed.what == what);
        on_it.fold(0u8, |sum, timed| sum.saturating_add(timed.amount)).min(Dice::MOST)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn is_under(&self, id: Id, what: Lasting) -> bool {
        rarely(self.kinds_in_play.contains(what.kind()))
            && self.under(id).contains(what.kind())
            && (!what.kind().has_details() || self.finds(id, what))
    }

    /// The kinds of timed effect on a combatant or a vehicle.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn under(&self, id: Id) -> EnumSet<LastingKind> {
        self.combatant(id).map_or_else(|| self.vehicle(id).under, |combatant| combatant.under)
    }

    #[cold]
    fn finds(&self, id: Id, what: Lasting) -> bool {
        self.timed.iter().any(|timed| Id::from(timed.on) == id && timed.what == what)
    }

    /// Puts `amount` of `what` on `id`, until `owner` has come to `moment` `left` times.
    pub fn add_timed(
        &mut self,
        id: Id,
        what: Lasting,
        amount: u8,
        (owner, moment, left): (Id, Moment, u8),
    ) {
        let new =
            Timed { on: id as u8, what, amount, owner: owner as u8, moment, left: left.max(1) };
        match self.timed.iter_mut().find(|t| (t.on, t.what, t.owner) == (new.on, what, new.owner)) {
            Some(old) => *old = new,
            None => self.timed.push(new),
        }
        self.board.timers |= Set::of(owner);
        self.refresh(id);
    }

    /// Ends the timed effects for which `over` holds; it may count them down first.
    pub fn end_timed(&mut self, mut over: impl FnMut(&mut Timed) -> bool) {
        let mut at = 0;
        self.board.timers = Set::EMPTY;
        while let Some(timed) = self.scene.timed.get_mut(at) {
            if over(timed) {
                let ended = self.timed.swap_remove(at);
                self.refresh(ended.on.into());
            } else {
                self.scene.board.timers |= Set::of(timed.owner.into());
                at += 1;
            }
        }
    }

    /// Ends the effects that are counted in `owner`'s turns.
    #[inline(never)]
    pub fn end_timed_of(&mut self, owner: Id) {
        self.end_timed(|timed| Id::from(timed.owner) == owner && timed.moment != Moment::RoundEnd);
    }

    /// Counts down what ends at `moment`: of `owner`'s turn, or of the round.
    pub fn tick(&mut self, moment: Moment, owner: Option<Id>) {
        self.end_timed(|timed| {
            let due =
                timed.moment == moment && owner.is_none_or(|owner| owner == Id::from(timed.owner));
            timed.left -= u8::from(due);
            timed.left == 0
        });
    }
}

impl<'p, P: Player, R: Roller, O: Observer<'p>> Fight<'p, P, R, O> {
    /// A span that ends with `id`'s next turn.
    pub(in crate::game) fn through_next_turn(&self, id: Id) -> (Id, Moment, u8) {
        let own_turn =
            Id::from(self.field.board.turn.who) == id && self.field.board.acted_this_round.has(id);
        (id, Moment::TurnEnd, 1 + u8::from(own_turn))
    }
}

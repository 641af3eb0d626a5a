//! The tactics, in a turn that someone else has begun.

use super::tactician::play_by_tactics;
use super::view::Briefed;
use crate::game::{Field, Id, OpenTurn, Player, Ruling, Step};

/// Plays what is left of `turn`, unless its action has been taken.
pub fn finish_by_tactics<'p, P: Briefed<'p>>(turn: &mut impl OpenTurn<P>) {
    if !turn.field().board.turn.has_acted {
        play_by_tactics(&mut Checked(turn));
    }
}

/// A turn that lets an illegal step go by. The tactics expect to begin a turn.
struct Checked<'a, T>(&'a mut T);

impl<P: Player, T: OpenTurn<P>> OpenTurn<P> for Checked<'_, T> {
    fn who(&self) -> Id {
        self.0.who()
    }

    fn field(&self) -> &Field<'_> {
        self.0.field()
    }

    fn parts(&mut self) -> (&Field<'_>, &mut P, impl FnMut() -> u32) {
        self.0.parts()
    }

    #[inline(never)]
    fn take(&mut self, step: Step) -> bool {
        self.field().allows_step(self.who(), step) && self.0.take(step)
    }

    fn overrule(&mut self, ruling: Ruling) {
        self.0.overrule(ruling);
    }
}

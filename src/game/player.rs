//! Those who make a fight's choices.

use super::attack::Attack;
use super::choice::{Choice, Step};
use super::decision::Decision;
use super::field::Field;
use super::overruling::Ruling;
use super::set::{Id, Set};

/// More steps than any turn has a use for; it stops a talent that costs nothing from looping.
pub const MOST_STEPS: u8 = 32;

/// Answers the game's decisions, for everyone in the fight.
pub trait Player: Sized {
    /// An encounter is about to begin, or to be taken up again.
    fn begin(&mut self, _field: &Field) {}

    /// One of the choices that [`Field::is_legal`] allows and [`Field::options`] lists. `tiebreak`
    /// gives a random word from the fight's seed, for a choice that is made without a reason.
    fn choose(
        &mut self,
        field: &Field,
        decision: Decision,
        tiebreak: impl FnMut() -> u32,
    ) -> Choice;

    /// Which of the attacker's friends `among` the target's melee a Despair sends `attack` into.
    #[inline]
    fn stray_victim(
        &mut self,
        _field: &Field,
        _attack: &Attack,
        among: Set,
        mut tiebreak: impl FnMut() -> u32,
    ) -> Id {
        among.pick(tiebreak())
    }

    /// Plays a turn, by choosing one step at a time. A player who plans whole turns can take its
    /// steps here directly, and is then not asked for them; that saves 14% of its instructions.
    fn play_turn(turn: &mut impl OpenTurn<Self>) {
        turn.play_step_by_step();
    }
}

/// A turn that is being played by `P`.
pub trait OpenTurn<P: Player> {
    fn who(&self) -> Id;

    fn field(&self) -> &Field<'_>;

    /// The fight, the player itself, and its source of tiebreaks.
    fn parts(&mut self) -> (&Field<'_>, &mut P, impl FnMut() -> u32);

    /// Takes `step`, which must be legal. Tells whether it came off and the combatant is still up.
    fn take(&mut self, step: Step) -> bool;

    /// Makes a game master's `ruling` between two steps. There must be no obstacle to it.
    fn overrule(&mut self, ruling: Ruling);

    #[inline(never)]
    fn play_step_by_step(&mut self) {
        let who = self.who();
        for _ in 0..MOST_STEPS {
            let (field, player, tiebreak) = self.parts();
            let is_up = field.board.standing.has(who);
            let Some(Choice::Step(step)) =
                is_up.then(|| player.choose(field, Decision::Turn { who }, tiebreak))
            else {
                break;
            };
            self.take(step);
        }
    }
}

/// Stands in where the game is only set up or measured, and so asks nothing.
#[derive(Clone)]
pub struct NoPlayer;

impl Player for NoPlayer {
    fn choose(&mut self, _: &Field, decision: Decision, _: impl FnMut() -> u32) -> Choice {
        unreachable!("{decision:?} comes up before the fight")
    }
}

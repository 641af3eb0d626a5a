//! A player from outside the crate, with the tactics for whatever it leaves to them.

use super::tactician::Tactician;
use super::taking_over::finish_by_tactics;
use super::view::OpenBriefing;
use crate::game::{Choice, Decision, Field, MOST_STEPS, OpenTurn, Player};
use crate::rules::Side;

pub trait Chooser: Sync {
    fn plays(&self, side: Side) -> bool;

    /// A legal choice, or none to leave it to the tactics.
    fn choose(&self, field: &Field, decision: Decision) -> Option<Choice>;
}

/// A chooser that is asked for one side only.
pub struct OneSide<'a> {
    pub chooser: &'a dyn Chooser,
    pub side: Side,
}

impl Chooser for OneSide<'_> {
    fn plays(&self, side: Side) -> bool {
        side == self.side
    }

    fn choose(&self, field: &Field, decision: Decision) -> Option<Choice> {
        self.chooser.choose(field, decision)
    }
}

pub struct OwnPlayer<'p> {
    pub chooser: &'p dyn Chooser,
    pub tactician: Tactician<'p>,
}

impl OwnPlayer<'_> {
    fn own_choice(&self, field: &Field, decision: Decision) -> Option<Choice> {
        let side = field.sheet(decision.who()).side;
        self.chooser.plays(side).then(|| self.chooser.choose(field, decision)).flatten()
    }

    /// One copy of the tactics' choosing serves every place that asks.
    #[inline(never)]
    fn any_choice(
        &mut self,
        field: &Field,
        decision: Decision,
        tiebreak: &mut dyn FnMut() -> u32,
    ) -> Choice {
        let own = self.own_choice(field, decision);
        own.unwrap_or_else(|| self.tactician.choose(field, decision, tiebreak))
    }
}

impl<'p> AsRef<OpenBriefing<'p>> for OwnPlayer<'p> {
    fn as_ref(&self) -> &OpenBriefing<'p> {
        self.tactician.as_ref()
    }
}

impl Player for OwnPlayer<'_> {
    fn begin(&mut self, field: &Field) {
        self.tactician.begin(field);
    }

    fn choose(
        &mut self,
        field: &Field,
        decision: Decision,
        tiebreak: impl FnMut() -> u32,
    ) -> Choice {
        self.any_choice(field, decision, &mut { tiebreak })
    }

    fn play_turn(turn: &mut impl OpenTurn<Self>) {
        let who = turn.who();
        for _ in 0..MOST_STEPS {
            let (field, player, _) = turn.parts();
            if !field.board.standing.has(who) {
                return;
            }
            match player.own_choice(field, Decision::Turn { who }) {
                Some(Choice::Step(step)) => _ = turn.take(step),
                Some(_) => return,
                None => return finish_by_tactics(turn),
            }
        }
    }
}

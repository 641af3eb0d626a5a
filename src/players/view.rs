//! What the tactics look at.

use std::ops::Deref;

use super::briefing::Briefing;
use super::habits::Habits;
use crate::game::{ById, Decision, Field, Id, OpenTurn, Player, Set, Setup};
use crate::hint::rarely;

/// All that is known before the fight. Estimates that are remembered may depend on nothing else.
#[derive(Clone, Copy)]
pub struct Known<'a> {
    pub setup: &'a Setup,
    pub briefing: &'a Briefing,
}

impl Deref for Known<'_> {
    type Target = Setup;

    fn deref(&self) -> &Setup {
        self.setup
    }
}

impl<'a> Known<'a> {
    pub fn habits(self, id: Id) -> &'a Habits {
        &self.briefing.habits[id]
    }
}

/// An encounter's briefing, laid out for one thread to read.
#[derive(Clone)]
pub struct OpenBriefing<'p> {
    pub briefing: &'p Briefing,
    habits: ById<'p, Habits>,
    basic: Set,
    set_in_advance: Set,
}

impl<'p> OpenBriefing<'p> {
    pub fn new(briefing: &'p Briefing) -> Self {
        Self {
            briefing,
            habits: ById::new(briefing.habits.iter()),
            basic: briefing.basic,
            set_in_advance: briefing.set_in_advance,
        }
    }

    #[inline]
    pub fn turn_to(&mut self, briefing: &'p Briefing) {
        if !std::ptr::eq(self.briefing, briefing) {
            (self.briefing, self.basic) = (briefing, briefing.basic);
            self.set_in_advance = briefing.set_in_advance;
            self.habits.replace(briefing.habits.iter());
        }
    }

    /// Whether `decision` is for someone played with `basic` tactics, as in most fights no one is.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn is_basic(&self, decision: Decision) -> bool {
        rarely(!self.basic.is_empty()) && self.basic.has(decision.who())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn is_set_in_advance(&self, who: Id) -> bool {
        rarely(!self.set_in_advance.is_empty()) && self.set_in_advance.has(who)
    }
}

/// The fight as it stands, with what is known about those in it.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub field: &'a Field<'a>,
    pub open: &'a OpenBriefing<'a>,
}

impl<'a> Deref for View<'a> {
    type Target = Field<'a>;

    #[inline]
    fn deref(&self) -> &Field<'a> {
        self.field
    }
}

impl<'a> View<'a> {
    #[inline]
    pub fn habits(self, id: Id) -> &'a Habits {
        self.open.habits.get(id)
    }

    #[inline]
    pub fn briefing(self) -> &'a Briefing {
        self.open.briefing
    }

    #[inline]
    pub fn known(self) -> Known<'a> {
        Known { setup: self.field.setup, briefing: self.open.briefing }
    }
}

/// A player that has the briefing of the encounter in hand.
pub trait Briefed<'p>: Player + AsRef<OpenBriefing<'p>> + 'p {}

impl<'p, P: Player + AsRef<OpenBriefing<'p>> + 'p> Briefed<'p> for P {}

/// The fight as it stands in `turn`, and a source of tiebreaks.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn view_with_tiebreak<'a, 'p: 'a, P: Briefed<'p>>(
    turn: &'a mut impl OpenTurn<P>,
) -> (View<'a>, impl FnMut() -> u32) {
    let (field, player, tiebreak) = turn.parts();
    (View { field, open: P::as_ref(player) }, tiebreak)
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn view<'a, 'p: 'a, P: Briefed<'p>>(turn: &'a mut impl OpenTurn<P>) -> View<'a> {
    view_with_tiebreak(turn).0
}

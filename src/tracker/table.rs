//! The people at a table as the game sees them: its player, its dice and its observer in one.

use std::cell::RefCell;
use std::rc::Rc;

use super::answers::{Answer, Answers, Beyond};
use crate::dice::{Dice, Pips, Roller, Symbols};
use crate::game::{
    Attack, Choice, Decision, Event, Field, Fight, Id, Observer, OpenTurn, Player, Set,
};
use crate::plan::Plan;
use crate::players::{OpenBriefing, Tactician, finish_by_tactics};

#[derive(Clone)]
pub struct Table<'p>(pub Rc<RefCell<Answers<'p>>>);

/// The table, with the tactics for what it leaves to them.
pub struct TablePlayer<'p> {
    table: Table<'p>,
    tactician: Tactician<'p>,
}

pub type TableFight<'p> = Fight<'p, TablePlayer<'p>, Table<'p>, Table<'p>>;

impl<'p> Table<'p> {
    pub fn new(answers: Answers<'p>) -> Self {
        Self(Rc::new(RefCell::new(answers)))
    }

    pub fn fight(&self, plan: &'p Plan) -> Box<TableFight<'p>> {
        let player =
            TablePlayer { table: self.clone(), tactician: Tactician::new(&plan.briefings) };
        Box::new(Fight::new(&plan.game, player, self.clone(), self.clone()))
    }

    fn decide(&self, field: &Field, decision: Decision) -> Option<Answer> {
        self.0.borrow_mut().decide(field, decision)
    }

    fn has_stopped(&self) -> bool {
        self.0.borrow().has_stopped()
    }
}

impl Roller for Table<'_> {
    fn roll(&mut self, dice: Dice) -> Symbols {
        self.0.borrow_mut().roll(dice)
    }

    fn die(&mut self, sides: u8) -> u8 {
        self.0.borrow_mut().die(sides)
    }

    fn force(&mut self, dice: u8) -> Pips {
        self.0.borrow_mut().force(dice)
    }

    fn tiebreak(&mut self) -> u32 {
        self.0.borrow_mut().dice.tiebreak()
    }
}

impl<'p> Observer<'p> for Table<'p> {
    fn see(&mut self, event: Event<'p>) {
        let mut answers = self.0.borrow_mut();
        if answers.beyond != Beyond::Rehearse {
            answers.events.push(event);
        }
    }

    fn see_choice(&mut self, field: &Field, decision: Decision, choice: Choice) {
        let mut answers = self.0.borrow_mut();
        if answers.is_recording() {
            answers.record(field, decision, choice);
        }
    }
}

impl<'p> AsRef<OpenBriefing<'p>> for TablePlayer<'p> {
    fn as_ref(&self) -> &OpenBriefing<'p> {
        self.tactician.as_ref()
    }
}

impl Player for TablePlayer<'_> {
    fn begin(&mut self, field: &Field) {
        self.tactician.begin(field);
    }

    #[inline(never)]
    fn choose(
        &mut self,
        field: &Field,
        decision: Decision,
        tiebreak: impl FnMut() -> u32,
    ) -> Choice {
        match self.table.decide(field, decision) {
            Some(Answer::Choice(choice)) => choice,
            _ => self.choose_unanswered(field, decision, &mut { tiebreak }),
        }
    }

    fn stray_victim(
        &mut self,
        field: &Field,
        attack: &Attack,
        among: Set,
        mut tiebreak: impl FnMut() -> u32,
    ) -> Id {
        let decision = Decision::Redirect { attack, among };
        // Drawn even for one, so that the page's dice fall as those of a run do.
        let drawn = among.pick(tiebreak());
        if let Some(Answer::Choice(Choice::Who(victim))) = self.table.decide(field, decision) {
            return victim;
        }
        self.table.see_choice(field, decision, Choice::Who(drawn));
        drawn
    }

    fn play_turn(turn: &mut impl OpenTurn<Self>) {
        let who = turn.who();
        while turn.field().board.standing.has(who) {
            let (field, player, _) = turn.parts();
            match player.table.decide(field, Decision::Turn { who }) {
                Some(Answer::Choice(Choice::Step(step))) => _ = turn.take(step),
                Some(Answer::Ruling(ruling)) => turn.overrule(ruling),
                None if !player.table.has_stopped() => return finish_by_tactics(turn),
                _ => return,
            }
        }
    }
}

impl TablePlayer<'_> {
    /// One copy of the tactics' choosing serves every place that asks.
    #[inline(never)]
    fn choose_unanswered(
        &mut self,
        field: &Field,
        decision: Decision,
        tiebreak: &mut dyn FnMut() -> u32,
    ) -> Choice {
        let asked_last =
            self.table.0.borrow().open.as_ref().is_some_and(|it| it.question.lacks_usual());
        if self.table.has_stopped() && !asked_last {
            return field.options(decision)[0];
        }
        let choice = self.tactician.choose(field, decision, tiebreak);
        if let Some(open) = &mut self.table.0.borrow_mut().open {
            open.question.mark_usual(choice);
        }
        choice
    }
}

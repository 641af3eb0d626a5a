//! A fight from one pause between turns to the next.

use std::ops::ControlFlow;

use super::answers::{Answers, Beyond, called};
use super::log::LogEntry;
use super::table::{Table, TableFight};
use crate::diagnostic::Problem;
use crate::dice::Seeded;
use crate::game::{Event, NextTurn, Outcome, Ruling, Snapshot};
use crate::plan::Plan;
use crate::rules::Side;

/// A fight where no turn is being taken.
#[derive(Clone, Debug)]
pub struct Pause {
    pub snapshot: Snapshot,
    pub next: ControlFlow<Outcome, NextTurn>,
    /// Whether it ended as a round did, or has been recovered from. Then no ruling takes it up again.
    pub is_settled: bool,
    pub is_recovered: bool,
}

/// What a passage begins with.
#[derive(Clone, Debug)]
pub enum Opening {
    /// Destiny, initiative and fear.
    Start,
    /// With no claim, the tactics give the slot.
    Turn(NextTurn),
    Ruling(Ruling),
    Order(Vec<Side>),
    Skip(NextTurn),
    Recovery,
}

impl Pause {
    /// What `entry` begins here.
    pub fn opening(&self, plan: &Plan, entry: &LogEntry) -> Result<Opening, Problem> {
        let field = crate::game::Field::new(&plan.game.setups[0], &self.snapshot.state);
        Ok(match (entry, self.next) {
            (LogEntry::Ruling(ruling), _) => Opening::Ruling(ruling.resolve(&field)?),
            (LogEntry::Recover, ControlFlow::Break(_)) if !self.is_recovered => Opening::Recovery,
            (_, ControlFlow::Break(_)) => return Err(Problem::new("the fight is over")),
            (LogEntry::Claim(name), ControlFlow::Continue(next)) => {
                // A game master may give a slot to anyone who is up.
                let turn = next.given_to(called(field.setup, name)?.min(field.setup.people - 1));
                let who = turn.candidates() & field.board.standing;
                if who.first().is_none_or(|id| field.setup.name(id) != name) {
                    return Err(Problem::new(format!("{name} cannot take this turn")));
                }
                Opening::Turn(turn)
            }
            (LogEntry::Order(order), _) => {
                let order: Vec<Side> = order.iter().map(|word| word.side()).collect();
                if !field.fits_slots(&order) {
                    let [pcs, npcs] = field.slots.sides.0.map(u64::count_ones);
                    return Err(Problem::new(format!(
                        "the order must have {pcs} PC and {npcs} NPC slots"
                    )));
                }
                Opening::Order(order)
            }
            (LogEntry::SkipSlot, ControlFlow::Continue(next)) => Opening::Skip(next),
            _ => return Err(Problem::new("someone must first take the slot")),
        })
    }
}

/// One passage, which can be played any number of times.
pub struct Passage<'p> {
    pub table: Table<'p>,
    pub fight: Box<TableFight<'p>>,
    from: Option<&'p Pause>,
    opening: &'p Opening,
}

impl<'p> Passage<'p> {
    /// `entries` are those after its opening's own.
    pub fn new(
        plan: &'p Plan,
        from: Option<&'p Pause>,
        opening: &'p Opening,
        entries: &'p [LogEntry],
        (beyond, dice): (Beyond, Seeded),
    ) -> Self {
        let table = Table::new(Answers::new(entries, beyond, dice));
        Self { fight: table.fight(plan), table, from, opening }
    }

    /// Plays to the next pause, unless a question is left open or an entry does not fit.
    pub fn play(&mut self) -> Option<Pause> {
        let fight = &mut *self.fight;
        self.from.into_iter().for_each(|pause| fight.take_up(&pause.snapshot));
        match self.opening {
            Opening::Start => fight.start(),
            Opening::Turn(next) => fight.play_one_turn(*next),
            Opening::Ruling(ruling) => fight.overrule(*ruling),
            Opening::Order(order) => fight.reorder_slots(order),
            Opening::Skip(next) => fight.pass_over(*next),
            Opening::Recovery => fight.recover(),
        }
        let is_recovery = matches!(self.opening, Opening::Recovery);
        let settled = self.from.filter(|pause| pause.is_settled || is_recovery);
        let next = settled.map_or_else(|| fight.advance(), |pause| pause.next);
        let mut answers = self.table.0.borrow_mut();
        if answers.has_stopped() {
            return None;
        }
        answers.close_stretch();
        let (field, was_over) = (fight.field(), self.from.is_some_and(|it| it.next == next));
        if let ControlFlow::Break(outcome) = next
            && !was_over
            && answers.beyond != Beyond::Rehearse
        {
            answers.events.push(Event::End { outcome, rounds: field.board.round });
        }
        Some(Pause {
            snapshot: fight.snapshot(),
            next,
            is_settled: settled.is_some() || next.is_break() && field.outcome().is_none(),
            is_recovered: is_recovery || self.from.is_some_and(|pause| pause.is_recovered),
        })
    }
}

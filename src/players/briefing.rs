//! What the built-in players know about an encounter before it starts.

use super::habits::Habits;
use super::memo::{Memo, Threats};
use super::orders::Orders;
use crate::game::{Agreements, Fielded, ForceDice, Id, Set, Setup, everyone_named};
use crate::model::{Encounter, Entry, Scenario, Tactics};
use crate::rules::{Side, Skill};

#[derive(Clone)]
pub struct Briefing {
    pub habits: Vec<Habits>,
    /// Who is played with each of the tactics.
    pub basic: Set,
    pub typical: Set,
    pub ruthless: Set,
    /// Those whose turns do not begin with their tactics' reasoning: the `basic`, and any with an opening.
    pub set_in_advance: Set,
    /// Those for whom their side would give a Destiny Point.
    pub given_destiny: Set,
    pub memo: Memo,
    pub threats: Threats,
}

impl Briefing {
    /// `setup` is that of `encounter`.
    pub fn new(scenario: &Scenario, encounter: &Encounter, setup: &Setup) -> Self {
        let (people, craft) =
            (Fielded::all(scenario, encounter), crate::model::crew::craft(scenario, encounter));
        let named = |name: &str| everyone_named(&people, &craft, name);
        let orders =
            people.iter().map(|one| Orders::new((scenario, encounter), one.side, one.entry, named));
        let orders: Vec<Orders> = orders.collect();
        let memo =
            memo_for(setup, orders.iter().any(Orders::is_ruthless), scenario.encounters.len());
        Self::of(setup, orders, memo, Threats::new(setup.people))
    }

    /// The same with orders changed, and the same memo.
    pub fn with(&self, setup: &Setup, change: impl Fn(Id, &mut Orders)) -> Self {
        let mut orders: Vec<Orders> = self.habits.iter().map(|it| it.orders.clone()).collect();
        orders.iter_mut().enumerate().for_each(|(id, orders)| change(id, orders));
        Self::of(setup, orders, self.memo.clone(), self.threats.clone())
    }

    /// The same with a memo of its own, that has all the room of one of so many `encounters`.
    pub fn with_large_memo(&self, encounters: usize) -> Self {
        Self { memo: Memo::new(usize::from(u16::MAX), true, encounters), ..self.clone() }
    }

    fn of(setup: &Setup, orders: Vec<Orders>, memo: Memo, threats: Threats) -> Self {
        let habits = orders
            .into_iter()
            .zip(&setup.sheets)
            .map(|(orders, sheet)| Habits::new(setup, sheet, orders));
        let mut habits: Vec<Habits> = habits.collect();
        let everyone: Set = (0..setup.people).collect();
        let [basic, typical, ruthless] = [Tactics::Basic, Tactics::Typical, Tactics::Ruthless]
            .map(|tactics| everyone.such_that(|id| habits[id].orders.tactics == tactics));
        let given_destiny = (everyone - basic)
            .such_that(|id| !setup.sheets[id].pooled && !habits[id].orders.keeps_destiny);
        for id in everyone - basic - setup.crew {
            let allies = (given_destiny & setup.sheets[id].allies) - setup.crew;
            habits[id].better_shots = allies.such_that(|ally| {
                !habits[ally].saves_destiny && 2 * habits[ally].strength > 3 * habits[id].strength
            });
        }
        let has_opening = |id: Id| habits[id].orders.stops || !habits[id].orders.opening.is_empty();
        let set_in_advance = basic | everyone.such_that(has_opening);
        Self { habits, basic, typical, ruthless, set_in_advance, given_destiny, memo, threats }
    }
}

fn memo_for(setup: &Setup, ruthless: bool, encounters: usize) -> Memo {
    let unlike =
        |side| setup.all_stats().filter(|it| it.side == side && it.id == Id::from(it.twin)).count();
    Memo::new(unlike(Side::Party) * unlike(Side::Adversaries), ruthless, encounters)
}

/// The tactics that a scenario names also settle what the table agrees beforehand.
impl Agreements for Scenario {
    fn dice_to_commit(&self, side: Side, entry: &Entry, dice: ForceDice) -> u8 {
        // Two dice are kept for powers that need them, unless a lightsaber is the better use of few.
        let saber = entry.profile.weapons.iter().any(|weapon| weapon.skill == Skill::Lightsaber);
        let kept = if dice.are_rolled && (!saber || dice.rating > 3) { 2 } else { 0 };
        if is_basic(self, side, entry) { 0 } else { dice.rating.saturating_sub(kept) }
    }

    fn tracks_hands(&self, side: Side, entry: &Entry) -> bool {
        !is_basic(self, side, entry)
    }

    fn uses_destiny(&self, encounter: &Encounter) -> bool {
        self.entries(encounter)
            .any(|(side, entry)| !entry.copies().is_empty() && !is_basic(self, side, entry))
    }
}

fn is_basic(scenario: &Scenario, side: Side, entry: &Entry) -> bool {
    entry.play.tactics.unwrap_or(scenario.tactics[side]) == Tactics::Basic
}

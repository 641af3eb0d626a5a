//! What the built-in players know about an encounter before it starts.

use super::habits::Habits;
use super::memo::Memo;
use super::orders::Orders;
use crate::game::{Agreements, Fielded, ForceDice, Id, Set, Setup, everyone_named};
use crate::model::{Encounter, Entry, Scenario, Tactics};
use crate::rules::{Side, Skill};

pub struct Briefing {
    pub habits: Vec<Habits>,
    /// Who is played with each of the tactics.
    pub basic: Set,
    pub typical: Set,
    pub ruthless: Set,
    /// Those for whom their side would give a Destiny Point.
    pub given_destiny: Set,
    pub memo: Memo,
}

impl Briefing {
    /// `setup` is that of `encounter`.
    pub fn new(scenario: &Scenario, encounter: &Encounter, setup: &Setup) -> Self {
        let (people, craft) =
            (Fielded::all(scenario, encounter), crate::model::crew::craft(scenario, encounter));
        let named = |name: &str| everyone_named(&people, &craft, name);
        let habits = people.iter().zip(&setup.sheets).map(|(one, sheet)| {
            Habits::new(
                setup,
                sheet,
                Orders::new((scenario, encounter), one.side, one.entry, named),
            )
        });
        let mut habits: Vec<Habits> = habits.collect();
        for (habits, sheet) in habits.iter_mut().zip(&setup.sheets) {
            habits.orders.particular |= sheet.force.may_be_barred;
        }
        let everyone: Set = (0..setup.people).collect();
        let [basic, typical, ruthless] = [Tactics::Basic, Tactics::Typical, Tactics::Ruthless]
            .map(|tactics| everyone.such_that(|id| habits[id].orders.tactics == tactics));
        let given_destiny = (everyone - basic).such_that(|id| !setup.sheets[id].pooled);
        for id in everyone - basic - setup.crew {
            let allies = (given_destiny & setup.sheets[id].allies) - setup.crew;
            habits[id].better_shots = allies.such_that(|ally| {
                !habits[ally].saves_destiny && 2 * habits[ally].strength > 3 * habits[id].strength
            });
        }
        let unlike = |side| {
            setup.all_stats().filter(|it| it.side == side && it.id == Id::from(it.twin)).count()
        };
        let pairs = unlike(Side::Party) * unlike(Side::Adversaries);
        let memo = Memo::new(pairs, !ruthless.is_empty(), scenario.encounters.len());
        Self { habits, basic, typical, ruthless, given_destiny, memo }
    }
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

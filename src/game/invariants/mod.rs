//! What must hold in every fight, checked on random lineups with overflow checks on.

pub mod lineup;
pub mod saving;

use super::event::{Cause, Exit, SquadNews};
use super::{Event, Fate, Field, Fight, Record};
use crate::dice::Seeded;
use crate::game::Manoeuvre;
use crate::game::Paid;
use crate::game::{Id, Set, Setup};
use crate::plan::Plan;
use crate::plan::{Arena, replay};
use crate::players::Random;
use crate::rules::talent::Feat;
use crate::rules::talent::Impact;

/// Follows one encounter's events, knowing only what they say.
struct Referee<'p> {
    setup: &'p Setup,
    out: Set,
    turns: Vec<u8>,
    acting: Option<Id>,
    manoeuvres: u8,
    actions: i8,
    attacks: u32,
}

impl<'p> Referee<'p> {
    fn new(setup: &'p Setup) -> Self {
        let turns = vec![0; setup.people];
        Self { setup, out: Set::EMPTY, turns, acting: None, manoeuvres: 0, actions: 0, attacks: 0 }
    }

    fn see(&mut self, event: Event) {
        let people = self.setup.people;
        match event {
            Event::Round(round) => {
                assert!(round <= self.setup.max_rounds, "the fight outlasts its rounds");
                self.turns.fill(0);
            }
            Event::Turn { who } => {
                self.turns[who] += 1;
                assert!(
                    self.turns[who] <= 1 + u8::from(self.setup.second_turn.has(who)),
                    "{who} acts twice"
                );
                assert!(!self.out.has(who), "{who} has a turn while down");
                (self.acting, self.manoeuvres, self.actions) = (Some(who), 0, 0);
            }
            Event::End { .. } => self.acting = None,
            Event::Squad { what: SquadNews::Incidental, .. } => self.manoeuvres -= 1,
            Event::Manoeuvre { who, what, paid } if self.acting == Some(who) => {
                self.manoeuvres += u8::from(paid != Paid::Granted);
                self.actions +=
                    i8::from(paid == Paid::Action) - i8::from(what == Manoeuvre::MasterPilot);
                assert!(self.manoeuvres <= 2, "{who} makes three manoeuvres");
                assert!(!self.out.has(who), "{who} manoeuvres while down");
            }
            // An attack that a talent gives is no action.
            Event::Talent { who, effect, .. } | Event::Affects { who, effect }
                if self.acting == Some(who) && effect.gives(Impact::FreeAttack).is_some() =>
            {
                self.actions -= 1;
            }
            Event::Talent { who, effect, .. }
                if self.acting == Some(who) && effect.gives(Feat::UsePower).is_some() =>
            {
                self.actions -= 1
            }
            Event::Attack { who, again, .. } => {
                self.attacks = self.attacks.saturating_add(1);
                self.actions += i8::from(self.acting == Some(who) && !again);
                assert!(self.actions <= 1, "{who} takes two actions");
            }
            Event::Wounds { who, cause: Cause::Choice, .. } => {
                assert!(!self.setup.stats(who).pooled, "minion {who} pays strain");
            }
            Event::Leaves { who, how }
                if who < people
                    || matches!(
                        how,
                        Exit::Fled | Exit::Surrendered | Exit::Outrun | Exit::Caught
                    ) =>
            {
                self.out |=
                    if who < people { Set::of(who) } else { self.setup.vehicle(who).company };
            }
            Event::Rises { who } if who < people => self.out -= Set::of(who),
            _ => {}
        }
    }

    fn agrees_with(&self, record: &Record) {
        assert_eq!(self.attacks, record.attacks);
        assert_eq!(record.standing.len(), usize::from(record.rounds));
        for (fate, member) in record.fates.iter().zip(&self.setup.roster) {
            assert!(
                fate.wounds <= member.most_wounds && fate.lost <= member.size,
                "{member:?} {fate:?}"
            );
            assert!(
                fate.marks & Fate::DEAD == 0 || fate.marks & Fate::DOWN != 0,
                "{member:?} died standing"
            );
        }
    }
}

/// Has a referee follow a day's `events`.
pub fn judge(plan: &Plan, events: &[Event], records: &[Record]) {
    let mut referees: Vec<Referee> = Vec::new();
    for &event in events {
        match event {
            Event::Encounter(index) => {
                let before = plan.game.starts[index].combatants.iter().map(|it| it.attacks);
                let attacks = before.fold(0, u32::saturating_add);
                referees.push(Referee { attacks, ..Referee::new(&plan.game.setups[index]) });
            }
            _ => referees.last_mut().unwrap().see(event),
        }
    }
    referees.iter().zip(records).for_each(|(referee, record)| referee.agrees_with(record));
}

/// What must be so between any two turns.
pub fn check_state(field: &Field) {
    for (id, it) in field.combatants().iter().enumerate() {
        if field.board.standing.has(id) {
            assert!(it.alive > 0 && !it.is_dead_or_gone(), "{id} stands and is out");
            assert!(!field.board.pending.has(id), "{id} stands and is awaited");
        }
        assert!(it.alive <= it.size, "{id} has members to spare");
        for other in it.engaged {
            let is_mutual = field[other].engaged | Set::of(other) == it.engaged | Set::of(id);
            assert!(is_mutual && other != id, "{id} is in half an engagement");
            assert!(field[other].place == it.place, "{id} is engaged from afar");
        }
    }
}

/// A few fights under the scenario's own tactics.
pub fn check(plan: &Plan) {
    let mut arena = Arena::new(plan);
    for number in 0..4 {
        let (events, records) = replay(plan, 1, number);
        assert_eq!(arena.play(1, number), records, "a fight depends on the one before");
        judge(plan, &events, &records);
    }
}

/// One fight in which everyone makes any legal choice.
pub fn check_random_play(plan: &Plan, number: u64) {
    let mut fight = Fight::new(&plan.game, Random, Seeded::new(1, number), Vec::new());
    let mut records: Vec<Record> = plan.game.setups.iter().map(Record::blank).collect();
    fight.start();
    let played = fight.play_day(&mut records);
    judge(plan, &fight.observer, &records[..played]);
}

/// Runs `check` on `usual` random lineups, and names those that fail. `LINEUPS` gives another
/// number, and `SEEDS` picks some, with commas between.
#[cfg(test)]
pub fn for_lineups(usual: u64, check: impl Fn(&crate::model::Scenario, u64) + Sync) {
    use rayon::prelude::*;
    use std::panic::{AssertUnwindSafe, catch_unwind};
    let lineups = std::env::var("LINEUPS").map_or(usual, |count| count.parse().unwrap());
    let listed = |list: String| list.split(',').map(|seed| seed.parse().unwrap()).collect();
    let seeds: Vec<u64> = std::env::var("SEEDS").map_or_else(|_| (0..lineups).collect(), listed);
    let broken = seeds.into_par_iter().filter(|&seed| {
        let scenario = lineup::Lineups(Seeded::new(seed, 0)).scenario();
        catch_unwind(AssertUnwindSafe(|| check(&scenario, seed))).is_err()
    });
    let broken: Vec<u64> = broken.take_any(40).collect();
    assert_eq!(broken, [0; 0], "the seeds of lineups that fail");
}

#[test]
fn the_tactics_keep_the_invariants() {
    for_lineups(600, |scenario, _| check(&Plan::plain(scenario)));
}

/// Each once went wrong: a move that a script could not foresee was barred, and a talent took the last
/// strain of someone who had yet to draw.
#[test]
fn so_do_some_rare_lineups() {
    let plan = |seed| Plan::plain(&lineup::Lineups(Seeded::new(seed, 0)).scenario());
    [9782, 12477, 14562].into_iter().for_each(|seed| check(&plan(seed)));
    check_random_play(&plan(78670), 78670);
}

#[test]
fn random_play_keeps_the_invariants() {
    for_lineups(600, |scenario, seed| check_random_play(&Plan::plain(scenario), seed));
}

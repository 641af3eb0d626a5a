//! A fight at a real table. The rules are the game's own; the choices and the dice come from a log.
//!
//! Nothing is kept but the log. To stop within a turn, its passage is played from the pause before
//! it, until the game asks something that no entry answers.

mod answers;
mod board;
pub mod log;
mod odds;
mod passage;
mod prompt;
mod table;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;

pub use prompt::Question;

use self::answers::Beyond;
use self::log::{Log, LogEntry, Source};
use self::passage::{Opening, Passage, Pause};
use crate::diagnostic::{Error, Problem};
use crate::dice::{Roller, Seeded, Symbols};
use crate::game::{Choice, Decision, Event, Field, Id, NextTurn, Outcome, Player, State};
use crate::model::Scenario;
use crate::plan::Plan;
use crate::players::Tactician;
use crate::scenario::{NoFiles, read_tables};
use crate::story::{self, MemberTotals, StoryRound};

/// The net successes for which an attack's damage is offered.
const SUCCESSES: std::ops::RangeInclusive<i16> = -4..=8;

/// A log, played as far as it goes.
pub struct Tracker {
    /// As it began, and as the last change to it left it.
    first: Scenario,
    pub scenario: Scenario,
    pub plan: Plan,
    /// None until the first turn is about to be taken.
    pause: Option<Pause>,
    /// The passage that is being played from there, with its entries so far.
    unfinished: Option<(Opening, Vec<LogEntry>)>,
    /// Each passage, with the place of its last entry.
    pub told: Vec<(usize, Vec<StoryRound>)>,
    pub prompt: Option<Prompt>,
    state: State,
    totals: Vec<MemberTotals>,
}

/// A question within a passage.
pub struct Prompt {
    pub question: Question,
    /// What a roll is for.
    pub purpose: String,
    /// What may still be chosen before it is answered.
    pub in_passing: Vec<(String, LogEntry)>,
    pub actor: Option<Id>,
}

/// Dice for what is thrown away, or for choices that the entries have all made.
fn spare_dice() -> (Beyond, Seeded) {
    (Beyond::Ask, Seeded::new(0, 0))
}

impl Tracker {
    pub fn new(log: &Log) -> Result<Self, Error> {
        let scenario = Scenario::load("fight.toml", log.scenario.as_bytes(), &NoFiles)?;
        if scenario.encounters.len() > 1 {
            return Err(Problem::new("a log is of one encounter, and this has a day").into());
        }
        let plan = Plan::plain(&scenario);
        let mut tracker = Self {
            first: scenario.clone(),
            state: plan.game.starts[0].clone(),
            scenario,
            plan,
            pause: None,
            unfinished: None,
            told: Vec::new(),
            prompt: None,
            totals: Vec::new(),
        };
        let (entries, mut at): (Vec<LogEntry>, _) = (log.entries().cloned().collect(), 0);
        let played = tracker.play(&entries, &mut at);
        // The last step is being tried, and its place says nothing.
        let is_last = log.step_of(at) + 1 == log.steps.len();
        let placed = |it: &Problem| {
            let step = log.step_of(at) + 1;
            Problem::new(format!("step {step} of the log: {}", it.message))
        };
        played.map_err(|error| {
            if is_last { error } else { error.problems().iter().map(placed).collect() }
        })?;
        Ok(tracker)
    }

    /// Plays `entries`, keeping `at` on the one in hand.
    fn play(&mut self, entries: &[LogEntry], at: &mut usize) -> Result<(), Error> {
        self.play_passage(Opening::Start, entries, at)?;
        self.play_from_pause(entries, at)
    }

    fn play_from_pause(&mut self, entries: &[LogEntry], at: &mut usize) -> Result<(), Error> {
        while let (Some(entry), None, Some(pause)) = (entries.get(*at), &self.prompt, &self.pause) {
            let opening = match entry {
                LogEntry::Set { .. } | LogEntry::Join { .. } => self.change(entry, *at)?,
                _ => pause.opening(&self.plan, entry)?,
            };
            *at += 1;
            self.play_passage(opening, entries, at)?;
        }
        Ok(())
    }

    fn play_passage(
        &mut self,
        opening: Opening,
        entries: &[LogEntry],
        at: &mut usize,
    ) -> Result<(), Error> {
        let (setup, rest) = (&self.plan.game.setups[0], &entries[*at..]);
        let before = self.pause.as_ref().map_or(&self.plan.game.starts[0], |it| &it.snapshot.state);
        let mut passage =
            Passage::new(&self.plan, self.pause.as_ref(), &opening, rest, spare_dice());
        let pause = passage.play();
        let mut answers = passage.table.0.borrow_mut();
        *at += answers.used;
        answers.fault.take().map_or(Ok(()), Err)?;
        let open = answers.open.take();
        let (events, after) =
            answers.events.split_at(open.as_ref().map_or(answers.events.len(), |it| it.events));
        let (mut told, totals) = story::tell_passage(setup, before, events, open.is_none());
        // Taking up a changed fight tells nothing new.
        told.retain(|_| self.told.is_empty() || !matches!(opening, Opening::Start));
        let actor = events.iter().rev().find_map(|event| match *event {
            Event::Turn { who } => Some(Some(who)),
            Event::Round(_) => Some(None),
            _ => None,
        });
        let purpose = open.as_ref().map(|it| prompt::purpose(setup, &it.question, after));
        let prompt = open.zip(purpose).map(|(open, purpose)| Prompt {
            question: open.question,
            purpose,
            in_passing: std::mem::take(&mut answers.in_passing),
            actor: actor.flatten(),
        });
        let state = pause.as_ref().map(|it| it.snapshot.state.clone()).or(answers.state.take());
        let state = state.unwrap_or_else(|| before.clone());
        drop(answers);
        drop(passage);
        self.told.push((at.saturating_sub(1), told));
        (self.state, self.totals, self.prompt) = (state, totals, prompt);
        match pause {
            Some(_) => self.pause = pause,
            None => self.unfinished = Some((opening, rest.to_vec())),
        }
        Ok(())
    }

    /// The fight as a scenario, as it stood at the last pause.
    pub fn saved(&self) -> Result<Scenario, Problem> {
        let pause = self.pause.as_ref().ok_or_else(|| Problem::new("the fight has not begun"))?;
        let mut fight = Box::new(self.plan.fight(Seeded::new(0, 0), ()));
        fight.take_up(&pause.snapshot);
        Ok(fight.save(&self.scenario))
    }

    /// Saves the fight, makes the change `entry`, and goes on with that scenario.
    fn change(&mut self, entry: &LogEntry, at: usize) -> Result<Opening, Error> {
        if self.pause.as_ref().is_some_and(|pause| pause.is_settled) {
            return Err(Problem::new("the fight is over").into());
        }
        let mut saved = self.saved()?;
        let words = match entry {
            LogEntry::Set { who, key, value } => {
                saved.set_for(who.as_deref(), key.split('.').map(Into::into).collect(), value)?;
                let what = key.trim_start_matches("start.").replace(['.', '_'], " ");
                let whose = who.as_ref().map(|who| format!(" of {who}")).unwrap_or_default();
                format!(
                    "The game master sets the {what}{whose} to {}.",
                    crate::scenario::plain(value)
                )
            }
            LogEntry::Join { side, tables } => {
                let before = saved.entries(&saved.encounters[0]).filter(|it| it.0 == *side).count();
                saved.join(read_tables("the log", tables)?, *side)?;
                let all = saved.entries(&saved.encounters[0]).filter(|it| it.0 == *side);
                let names: Vec<_> = all.skip(before).map(|it| it.1.profile.name.as_str()).collect();
                format!("Joining the fight: {}.", names.join(", "))
            }
            _ => String::new(),
        };
        self.told.push((at, vec![StoryRound::remark(words)]));
        (self.plan, self.scenario, self.pause) = (Plan::plain(&saved), saved, None);
        Ok(Opening::Start)
    }

    pub fn field(&self) -> Field<'_> {
        Field::new(&self.plan.game.setups[0], &self.state)
    }

    /// The turn that comes next or how it ended, unless a passage is being played.
    pub fn next(&self) -> Option<ControlFlow<Outcome, NextTurn>> {
        self.pause.as_ref().filter(|_| self.prompt.is_none()).map(|pause| pause.next)
    }

    pub fn is_recovered(&self) -> bool {
        self.pause.as_ref().is_some_and(|pause| pause.is_recovered)
    }

    /// Whom the tactics would give the turn `next`.
    pub fn usual_claimant(&self, next: NextTurn) -> Option<Id> {
        let NextTurn::Slot { slot, waiting } = next else { return next.candidates().first() };
        let (field, mut tactician) = (self.field(), Tactician::new(&self.plan.briefings));
        let decision = Decision::Slot { owner: field.slots.order[slot].owner(), waiting };
        if let Choice::Who(id) = tactician.choose(&field, decision, || 0) { Some(id) } else { None }
    }

    /// The roll that is asked for, made on `dice`.
    pub fn roll(&self, mut dice: Seeded) -> Option<LogEntry> {
        let by = Source::Page;
        Some(match self.prompt.as_ref()?.question {
            Question::Roll(pool) => LogEntry::roll(dice.roll(pool.into()), pool.to_string(), by),
            Question::Die(sides) => LogEntry::Die { sides, value: dice.die(sides), by },
            Question::Force(count) => {
                let pips = dice.force(count);
                LogEntry::Force { light: pips.light, dark: pips.dark, by }
            }
            Question::Choice { .. } => return None,
        })
    }

    /// The entries with which the tactics of `plan` would reach the next pause, on `dice`; and those
    /// dice afterwards. `plan` is for [`Self::scenario`].
    pub fn play_on(&self, plan: &Plan, dice: Seeded) -> (Vec<LogEntry>, Seeded) {
        let next = self.next().and_then(ControlFlow::continue_value);
        let fresh = next.map(|next| (Opening::Turn(next), Vec::new()));
        let Some((opening, entries)) = self.unfinished.as_ref().or(fresh.as_ref()) else {
            return (Vec::new(), dice);
        };
        let mut passage =
            Passage::new(plan, self.pause.as_ref(), opening, entries, (Beyond::Record, dice));
        if let Some(next) = next {
            let mut answers = passage.table.0.borrow_mut();
            answers.is_live = true;
            if let NextTurn::Second(id) = next {
                answers.recorded.push(LogEntry::Claim(self.plan.roster(0)[id].name.clone()));
            }
        }
        passage.play();
        let mut answers = passage.table.0.borrow_mut();
        (std::mem::take(&mut answers.recorded), answers.dice.clone())
    }

    /// For an attack that is about to be rolled: a miss, and each damage that it could do, with the
    /// roll that comes to that and has no other symbol.
    pub fn damages(&self) -> Vec<(Option<i32>, LogEntry)> {
        let (Some((opening, entries)), Some(Prompt { question: Question::Roll(pool), .. })) =
            (&self.unfinished, &self.prompt)
        else {
            return Vec::new();
        };
        let events_before = |entries: &[LogEntry], read: &mut dyn FnMut(&[Event])| {
            let mut passage =
                Passage::new(&self.plan, self.pause.as_ref(), opening, entries, spare_dice());
            passage.play();
            let answers = passage.table.0.borrow();
            read(&answers.events);
            answers.open.as_ref().map_or(0, |open| open.events)
        };
        let (from, mut found) = (events_before(entries, &mut |_| {}), Vec::new());
        for success in SUCCESSES {
            let entry = LogEntry::roll(
                Symbols { success, ..Symbols::default() },
                pool.to_string(),
                Source::Damage,
            );
            let mut damage = None;
            events_before(&[&entries[..], std::slice::from_ref(&entry)].concat(), &mut |events| {
                damage = first_hit(&events[from..], *pool);
            });
            match (damage, found.last_mut()) {
                (None, _) => return Vec::new(),
                (Some(None), Some(miss @ (None, _))) if success <= 0 => *miss = (None, entry),
                (Some(damage), last) if last.as_ref().is_none_or(|it| it.0 < damage) => {
                    found.push((damage, entry))
                }
                _ => {}
            }
        }
        found
    }

    /// `next`, of one encounter, with the party as this fight has left it.
    pub fn carry_into(&self, mut next: Scenario) -> Result<Scenario, Error> {
        let pause =
            self.pause.as_ref().filter(|pause| pause.next.is_break() && self.prompt.is_none());
        let pause = pause.ok_or_else(|| Problem::new("the fight is not over"))?;
        // A ship that was parked, and weapons that were put away, are as they were before it.
        let flown = crate::model::crew::craft(&self.first, &self.first.encounters[0]);
        let parked = self
            .first
            .vehicles
            .iter()
            .filter(|it| !flown.iter().any(|craft| std::ptr::eq(craft.vehicle, *it)));
        for old in parked.filter(|old| old.start != Default::default()) {
            let same =
                next.vehicles.iter_mut().filter(|it| it.name == old.name && it.starts.is_empty());
            same.for_each(|it| it.start = old.start.clone());
        }
        for old in self.first.party.iter().filter(|old| !old.start.weapons.is_empty()) {
            let same = next.party.iter_mut().filter(|it| it.profile.name == old.profile.name);
            same.for_each(|it| it.start.weapons.clone_from(&old.start.weapons));
        }
        let mut fight = Box::new(self.plan.fight(Seeded::new(0, 0), ()));
        fight.take_up(&pause.snapshot);
        fight.carry_into(&mut next);
        next.check().map(|()| next)
    }
}

#[cfg(any(test, fuzzing))]
impl Tracker {
    /// Takes one more step without playing the whole log again. A refusal changes nothing.
    pub fn enter(&mut self, entries: &[LogEntry]) -> Result<(), Error> {
        let Some((opening, before)) = self.unfinished.clone() else {
            return self.play_from_pause(entries, &mut 0);
        };
        let (entries, mut at) = ([&before, entries].concat(), 0);
        self.play_passage(opening, &entries, &mut at)?;
        self.unfinished.take_if(|_| self.prompt.is_none());
        self.play_from_pause(&entries, &mut at)
    }

    pub fn snapshot(&self) -> Option<&crate::game::Snapshot> {
        self.pause.as_ref().map(|pause| &pause.snapshot)
    }
}

/// The damage of the first hit, if any, of the attack with that `pool` that `events` begin with.
fn first_hit(events: &[Event], pool: crate::dice::Pool) -> Option<Option<i32>> {
    let [Event::Attack { pool: rolled, .. }, rest @ ..] = events else { return None };
    let is_own = |it: &&Event| {
        !matches!(
            it,
            Event::Attack { .. } | Event::Turn { .. } | Event::Round(_) | Event::Upkeep { .. }
        )
    };
    let hit =
        |event: &Event| if let Event::Hit { damage, .. } = *event { Some(damage) } else { None };
    (*rolled == pool).then(|| rest.iter().take_while(is_own).find_map(hit))
}

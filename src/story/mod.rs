//! One fight, told: as a [`Story`] for people, and as a [log](log_of) for programs.

mod board;
mod choices;
mod conditions;
mod dice;
mod effects;
mod hits;
mod log;
pub mod offers;
mod opening;
pub mod plays;
mod sentences;
mod teller;
#[cfg(test)]
mod tests;

pub use board::MemberTotals;
pub use choices::weapons_used;
pub use conditions::conditions;
pub use dice::Roll;
pub use log::{LogEntry, log_of};
pub use opening::objective;
use serde::Serialize;
pub use teller::tell_passage;

use crate::game::{Event, Outcome, Record};
use crate::model::Scenario;
use crate::plan::Plan;
use crate::plan::rollouts::Luck;
use crate::rules::Side;

/// The most turns of one fight that a page shows.
pub const MOST_STEPS: usize = 600;

/// A fight, or a day of them, blow by blow. All of its text is plain, and may hold any name.
#[derive(Clone, Debug, Serialize)]
pub struct Story {
    pub seed: u64,
    pub fight: u64,
    /// One for each encounter reached.
    pub chapters: Vec<StoryChapter>,
    pub outcome: Outcome,
    /// Of all the encounters together.
    pub rounds: u32,
}

/// One encounter.
#[derive(Clone, Debug, Serialize)]
pub struct StoryChapter {
    /// The encounter's place in the day, and so in [`Plan::roster`].
    pub encounter: usize,
    /// Empty unless the scenario is a day.
    pub title: String,
    pub rounds: Vec<StoryRound>,
}

/// A round, or what comes before the first or after the last.
#[derive(Clone, Debug, Serialize)]
pub struct StoryRound {
    pub title: String,
    pub turns: Vec<StoryTurn>,
}

/// Someone's turn, or what happens between turns.
#[derive(Clone, Debug, Serialize)]
pub struct StoryTurn {
    /// Who acts, and from which vehicle. Empty between turns.
    pub actor: String,
    pub side: Option<Side>,
    pub lines: Vec<StoryLine>,
    /// Everyone in the roster, once it is over. Empty past a chapter's first [`MOST_STEPS`].
    pub states: Vec<MemberTotals>,
}

#[derive(Clone, Debug, Serialize)]
pub struct StoryLine {
    pub weight: Emphasis,
    pub text: String,
    /// The check that the text introduces.
    pub roll: Option<Roll>,
}

/// How much a line stands out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Emphasis {
    /// What someone does.
    Deed,
    /// What comes of it.
    Result,
    /// A critical injury, a fall, the end.
    Grave,
}

impl Story {
    /// Fight `number` of `seed`. `plan` is that of `scenario`.
    pub fn new(scenario: &Scenario, plan: &Plan, seed: u64, number: u64) -> Self {
        Self::abridged(scenario, plan, seed, number, |_| true)
    }

    /// The same, for a fight that has been played.
    pub fn of<'p>(
        scenario: &Scenario,
        plan: &'p Plan,
        luck: Luck,
        (events, records): (Vec<Event<'p>>, Vec<Record>),
    ) -> Self {
        let chapters = teller::tell(scenario, plan, [events].into_iter(), &mut |_| true);
        Self::from_chapters(luck, chapters, &records)
    }

    /// Fight `number` of `seed`, with only the turns for which `keep` holds. It may shorten them first.
    pub fn abridged(
        scenario: &Scenario,
        plan: &Plan,
        seed: u64,
        number: u64,
        mut keep: impl FnMut(&mut StoryTurn) -> bool,
    ) -> Self {
        let mut replay = crate::plan::Replay::new(plan, seed, number);
        let chapters = teller::tell(scenario, plan, &mut replay, &mut keep);
        Self::from_chapters((seed, number), chapters, replay.records())
    }

    fn from_chapters((seed, fight): Luck, chapters: Vec<StoryChapter>, records: &[Record]) -> Self {
        let (outcome, rounds) = ending(records);
        Self { seed, fight, chapters, outcome, rounds }
    }
}

impl StoryRound {
    /// One line, between two turns of the round before.
    pub fn remark(text: String) -> Self {
        let lines = vec![StoryLine { weight: Emphasis::Deed, text, roll: None }];
        let turn = StoryTurn { actor: String::new(), side: None, lines, states: Vec::new() };
        Self { title: String::new(), turns: vec![turn] }
    }
}

/// How the whole day came out, and after how many rounds.
fn ending(records: &[Record]) -> (Outcome, u32) {
    let outcome = records.last().map_or(Outcome::Draw, |last| last.outcome);
    (outcome, records.iter().map(|record| u32::from(record.rounds)).sum())
}

/// "1 wound", "3 wounds".
fn some(count: impl Into<i64>, noun: &str) -> String {
    let count = count.into();
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

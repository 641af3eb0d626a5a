//! One fight of a run, event by event, as `longodds replay` tells it.
//!
//! ```
//! use longodds::{Scenario, Simulation};
//!
//! let scenario = Scenario::from_toml("range = 'short'\nparty = 'starting'\nadversaries = ['Wampa']")?;
//! let replay = Simulation::new().seed(7).replay(&scenario, 0);
//! let events = replay.events();
//! for attack in events.iter().filter(|event| event.kind() == "attack") {
//!     println!("{:?} rolls {:?}", attack.text("who"), attack.number("symbols.success"));
//! }
//! assert_eq!(events.last().map(|event| event.kind()), Some("end"));
//! println!("{replay}");
//! # Ok::<(), longodds::Error>(())
//! ```

use std::fmt;

use crate::game::{self, Record};
use crate::model::Scenario;
use crate::plan::rollouts::Luck;
use crate::plan::{self, Plan};
use crate::report::run::Simulation;
use crate::report::screen::Screen;
use crate::report::{self, json};
use crate::story::{self, LogEntry, Story};

/// Whoever makes a replay's choices.
pub(super) trait Playing: Send + Sync {
    /// All that happens, and a record for each encounter reached.
    fn play_day<'p>(&'p self, plan: &'p Plan, luck: Luck) -> (Vec<game::Event<'p>>, Vec<Record>);
}

struct ByTactics;

impl Playing for ByTactics {
    fn play_day<'p>(&self, plan: &'p Plan, luck: Luck) -> (Vec<game::Event<'p>>, Vec<Record>) {
        plan::replay(plan, luck.0, luck.1)
    }
}

/// One fight, or one day of encounters. It prints as the story that the command tells.
pub struct Replay<'a> {
    scenario: &'a Scenario,
    plan: Plan,
    luck: Luck,
    playing: Box<dyn Playing + 'a>,
}

impl Simulation {
    /// The very fight that [`run`](Self::run) counts under this number, from 0.
    pub fn replay<'a>(&self, scenario: &'a Scenario, fight: u64) -> Replay<'a> {
        Replay::new(scenario, Plan::new(scenario), (self.seed, fight), ByTactics)
    }
}

impl<'a> Replay<'a> {
    pub(super) fn new(
        scenario: &'a Scenario,
        plan: Plan,
        luck: Luck,
        playing: impl Playing + 'a,
    ) -> Self {
        Self { scenario, plan, luck, playing: Box::new(playing) }
    }

    /// All that happened, in order. The last event is `end`, which has the outcome.
    pub fn events(&self) -> Vec<Event> {
        let played = self.playing.play_day(&self.plan, self.luck);
        story::log_of(self.scenario, &self.plan, self.luck, played).into_iter().map(Event).collect()
    }

    pub(crate) fn screen(&self) -> Screen {
        let played = self.playing.play_day(&self.plan, self.luck);
        let story = Story::of(self.scenario, &self.plan, self.luck, played);
        report::replay::screen(&self.scenario.name, &story)
    }
}

impl fmt::Display for Replay<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.screen().plain())
    }
}

impl fmt::Debug for Replay<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (seed, fight) = self.luck;
        f.debug_struct("Replay").field("seed", &seed).field("fight", &fight).finish_non_exhaustive()
    }
}

/// One line of `longodds replay --json`. The manual's page on replays lists the kinds and their
/// fields, which keep their names. Later versions may add more of both.
///
/// A field within a field is named with a dot, as in `symbols.success` or `roster.0.name`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Event(LogEntry);

impl Event {
    /// Its `event` field, such as `attack` or `wounds`.
    pub fn kind(&self) -> &str {
        self.text("event").unwrap_or_default()
    }

    /// A field that holds a name or a word, if it has this one.
    pub fn text(&self, field: &str) -> Option<&str> {
        self.0.field(field)?.as_str()
    }

    /// A field that holds a number, if it has this one.
    pub fn number(&self, field: &str) -> Option<i64> {
        self.0.field(field)?.as_i64()
    }

    /// A field that is true or false, if it has this one.
    pub fn flag(&self, field: &str) -> Option<bool> {
        self.0.field(field)?.as_bool()
    }

    /// The line, without its ending.
    pub fn to_json(&self) -> String {
        json::line(&self.0)
    }
}

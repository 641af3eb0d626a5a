//! The log of a fight at a table: its scenario, and all that was entered. docs/tracker.md has the format.

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use crate::diagnostic::Problem;
use crate::dice::{Pips, Symbols};
use crate::game::{Outcome, Ruled};
use crate::rules::{Side, SlotWord};
use crate::stats::Estimate;
use crate::story::offers::ChoiceName;

/// What its `longodds` field says.
pub const KIND: &str = "fight log";
/// Logs of every earlier format must still open.
pub const FORMAT: u32 = 1;
/// Ten times what a long evening's fight takes. Each new one plays all the others again.
const MOST_ENTRIES: usize = 20_000;
/// Each change of the scenario has it read and checked again.
const MOST_CHANGES: usize = 500;
/// More of one symbol than any pool at a table shows.
const MOST_SYMBOLS: i16 = 60;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Log {
    pub longodds: String,
    pub format: u32,
    /// One encounter, as TOML that refers to no other file.
    pub scenario: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub outcome: Option<Outcome>,
    pub steps: Vec<LogStep>,
}

/// What one press entered, and the odds after it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LogStep {
    pub entries: Vec<LogEntry>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub odds: Option<Odds>,
    /// For people to read: the turns that it ended.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub told: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Odds {
    pub fights: u64,
    pub party_win: Chance,
    pub any_pc_down: Chance,
    pub any_pc_dead: Chance,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Chance {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl From<Estimate> for Chance {
    fn from(Estimate { value, low, high }: Estimate) -> Self {
        let rounded = |chance: f64| (chance * 1e5).round() / 1e5;
        Self { value: rounded(value), low: rounded(low), high: rounded(high) }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LogEntry {
    /// Who takes the next turn.
    Claim(String),
    Choice(Chosen),
    /// Net, with a Triumph's success and a Despair's failure among the successes.
    Roll {
        success: i16,
        advantage: i16,
        triumph: i16,
        despair: i16,
        #[serde(default)]
        pool: String,
        by: Source,
    },
    Die {
        sides: u8,
        value: u8,
        by: Source,
    },
    Force {
        light: u8,
        dark: u8,
        by: Source,
    },
    Ruling(NamedRuling),
    // The rest come only between turns.
    /// The slots, in a new order.
    Order(Vec<SlotWord>),
    SkipSlot,
    /// A key of a combatant or a vehicle, or else of the encounter, with dots between its steps.
    Set {
        who: Option<String>,
        key: String,
        value: Json,
    },
    /// A scenario's `party`, `vehicles` and `talents`.
    Join {
        side: Side,
        tables: Json,
    },
    Recover,
}

/// Where a roll came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    Table,
    /// Real dice, of which only the damage or the miss was entered.
    Damage,
    Page,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Chosen {
    pub asked: String,
    pub who: String,
    #[serde(flatten)]
    pub name: ChoiceName,
    /// How many options of the same name come before it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub nth: usize,
    /// It was offered beside another question, and not asked.
    #[serde(default, skip_serializing_if = "is_default")]
    pub in_passing: bool,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct NamedRuling {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub on: Option<String>,
    /// A vehicle may have the name of someone in the fight.
    #[serde(default, rename = "vehicle", skip_serializing_if = "is_default")]
    pub is_on_vehicle: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub from: Option<String>,
    #[serde(flatten)]
    pub what: Ruled,
}

impl LogEntry {
    pub fn roll(
        Symbols { success, advantage, triumph, despair }: Symbols,
        pool: String,
        by: Source,
    ) -> Self {
        Self::Roll { success, advantage, triumph, despair, pool, by }
    }

    /// Its symbols, if it is a roll that dice could show.
    pub fn symbols(&self) -> Option<Symbols> {
        let &Self::Roll { success, advantage, triumph, despair, .. } = self else { return None };
        let is_net = |count| (-MOST_SYMBOLS..=MOST_SYMBOLS).contains(&count);
        let is_count = |count| (0..=MOST_SYMBOLS).contains(&count);
        (is_net(success) && is_net(advantage) && is_count(triumph) && is_count(despair))
            .then_some(Symbols { success, advantage, triumph, despair })
    }

    /// Its pips, if it is a roll that so many Force `dice` could show.
    pub fn pips(&self, dice: u8) -> Option<Pips> {
        let &Self::Force { light, dark, .. } = self else { return None };
        (u16::from(light) + u16::from(dark) <= 2 * u16::from(dice)).then_some(Pips { light, dark })
    }
}

impl Log {
    pub fn new(scenario: String) -> Self {
        let steps = vec![LogStep::default()];
        Self { longodds: KIND.into(), format: FORMAT, scenario, outcome: None, steps }
    }

    /// Reads a log's JSON.
    pub fn read(json: &Json) -> Result<Self, Problem> {
        if json["format"].as_u64().is_some_and(|format| format > FORMAT.into()) {
            return Err(Problem::new("this fight's log is from a later version of Long Odds")
                .help("open it in a newer copy of the page"));
        }
        let log = Self::deserialize(json)
            .map_err(|error| Problem::new(format!("this fight's log is damaged: {error}")))?;
        log.check().map(|()| log)
    }

    /// Refuses a log that is past its limits.
    pub fn check(&self) -> Result<(), Problem> {
        let is_change = |it: &&LogEntry| matches!(it, LogEntry::Set { .. } | LogEntry::Join { .. });
        if self.entries().count() > MOST_ENTRIES
            || self.entries().filter(is_change).count() > MOST_CHANGES
        {
            let limits =
                format!("{MOST_ENTRIES} entries, of which {MOST_CHANGES} may change its scenario");
            return Err(Problem::new(format!("a fight's log holds {limits}")));
        }
        Ok(())
    }

    pub fn entries(&self) -> impl Iterator<Item = &LogEntry> {
        self.steps.iter().flat_map(|step| &step.entries)
    }

    /// The place of the step that holds the entry at that place.
    pub fn step_of(&self, entry: usize) -> usize {
        let mut counted = 0;
        let holds_it = |step: &LogStep| {
            counted += step.entries.len();
            counted > entry
        };
        self.steps.iter().position(holds_it).unwrap_or(self.steps.len().saturating_sub(1))
    }
}

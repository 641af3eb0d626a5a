//! A fight that is already under way: what is so of it as a whole.

use crate::rules::talent::Gain;
use crate::rules::{BySide, Moment, Side, TimedEffect};

/// In a day, it is of the first encounter listed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Now {
    pub round: u8,
    /// In order; rolled afresh if there are none.
    pub slots: Vec<ListedSlot>,
    pub acted: Vec<String>,
    /// Those whose second turn is behind them this round.
    pub acted_twice: Vec<String>,
    /// Each is one engagement.
    pub engaged: Vec<Vec<String>>,
    /// Boost dice for each side's next check.
    pub passed_boost: BySide<u8>,
    /// Who passed them.
    pub passed_by: Vec<String>,
    /// Whether each side has spent a Destiny Point this round.
    pub destiny_spent: BySide<bool>,
    /// Whether the quarry of a chase has passed Lose Them.
    pub hard_to_follow: bool,
    pub effects: Vec<ListedEffect>,
    pub missiles: Vec<ListedMissile>,
}

impl Default for Now {
    fn default() -> Self {
        Self {
            round: 1,
            slots: Vec::new(),
            acted: Vec::new(),
            acted_twice: Vec::new(),
            engaged: Vec::new(),
            passed_boost: BySide::default(),
            passed_by: Vec::new(),
            destiny_spent: BySide::default(),
            hard_to_follow: false,
            effects: Vec::new(),
            missiles: Vec::new(),
        }
    }
}

/// A slot, by its side or by who rolled it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ListedSlot {
    pub side: Option<Side>,
    pub rolled_by: Option<String>,
    pub successes: Option<i16>,
    pub advantage: i16,
    /// Whether it is behind us this round. If no slot says, that follows from who has acted.
    pub passed: Option<bool>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ListedEffect {
    pub on: String,
    /// One of these two.
    pub effect: Option<TimedEffect>,
    pub gives: Option<Gain>,
    pub amount: u8,
    /// The vehicle or the weapon that it is about.
    pub about: Option<String>,
    /// It ends the `times`th time that `by`'s turn, or the round, comes to `until`.
    pub by: Option<String>,
    pub until: Moment,
    pub times: u8,
}

impl Default for ListedEffect {
    fn default() -> Self {
        Self {
            on: String::new(),
            effect: None,
            gives: None,
            amount: 1,
            about: None,
            by: None,
            until: Moment::default(),
            times: 1,
        }
    }
}

/// A Guided weapon that comes round again as the round ends.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ListedMissile {
    pub by: String,
    pub at: String,
    pub weapon: String,
    /// If it was not fired in the plain way.
    pub style: Option<String>,
}

//! A profile as it is fielded: how many, in what state, and how it is played.

use super::{Profile, Seat, Start};
use crate::rules::{Formation, RangeBand};
use crate::text::words;

/// One `[[party]]` or `[[adversaries]]` table. Its name is its profile's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub profile: Profile,
    /// Members in a minion group.
    pub size: u16,
    /// Copies of the entry.
    pub count: u16,
    /// Minion groups of these sizes, in place of `size` and `count`.
    pub split: Vec<u16>,
    pub start: Start,
    /// One for each copy, in place of `start`.
    pub starts: Vec<Start>,
    pub arrives: Arrival,
    /// Takes another turn at the end of each round.
    pub second_turn: bool,
    pub play: Play,
    pub aboard: Option<String>,
    pub seat: Option<Seat>,
    /// The minions who form its squad.
    pub leads: Option<String>,
    /// The formation that they begin each encounter in.
    pub formation: Option<Formation>,
}

impl Entry {
    /// Its sheet and its numbers, without anything that it has only in this fight.
    pub fn travelling(&self) -> Self {
        let (size, count, split) = (self.size, self.count.max(1), self.split.clone());
        Self { size, count, split, ..Self::new(self.profile.clone()) }
    }

    pub fn new(profile: Profile) -> Self {
        Self {
            profile,
            size: 1,
            count: 1,
            split: Vec::new(),
            start: Start::default(),
            starts: Vec::new(),
            arrives: Arrival::AtStart,
            second_turn: false,
            play: Play::default(),
            aboard: None,
            seat: None,
            leads: None,
            formation: None,
        }
    }

    /// The name and size of each combatant that the entry fields.
    pub fn copies(&self) -> Vec<(String, u16)> {
        let even = vec![self.size; self.count.into()];
        let sizes = if self.split.is_empty() { &even } else { &self.split };
        let name = &self.profile.name;
        match sizes[..] {
            [size] => vec![(name.clone(), size)],
            _ => (1..).zip(sizes).map(|(n, &size)| (format!("{name} {n}"), size)).collect(),
        }
    }

    /// Whether `name` means the copy called `copy`: by its own name or by the entry's.
    pub fn answers_to(&self, copy: &str, name: &str) -> bool {
        crate::text::same(copy, name) || crate::text::same(&self.profile.name, name)
    }
}

/// When a combatant joins the fight.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Arrival {
    AtStart,
    Round(u8),
    /// Once everyone of this name is out of the fight.
    WhenFalls(String),
}

words! {
    /// How well a side or combatant plays.
    #[derive(Default)]
    pub enum Tactics {
        Basic = "basic",
        #[default]
        Typical = "typical",
        Ruthless = "ruthless",
    }
}

words! {
    /// A rule for picking among the enemies in reach.
    pub enum Targeting {
        Spread = "spread",
        First = "first",
        Nearest = "nearest",
        Weakest = "weakest",
        Toughest = "toughest",
        Deadliest = "deadliest",
        Random = "random",
    }
}

words! {
    /// Something that Advantage and Triumph can buy.
    pub enum Spend {
        Critical = "critical" | "crit" | "criticals",
        Hits = "hits" | "auto-fire" | "linked",
        Blast = "blast",
        Qualities = "qualities",
        Sunder = "sunder",
        Strain = "strain",
        Boost = "boost",
        Setback = "setback",
        Upgrade = "upgrade",
        Manoeuvre = "manoeuvre",
        Defence = "defence",
        Expose = "expose",
        IgnoreEnvironment = "ignore-environment",
        Disarm = "disarm",
        Disable = "disable",
        Destroy = "destroy",
    }
}

/// Orders that refine the tactics. What an entry leaves unset, its side's orders decide.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Play {
    /// On an entry only.
    pub tactics: Option<Tactics>,
    pub target: Option<Targeting>,
    /// Names to attack before anyone else, in order.
    pub focus: Vec<String>,
    /// What to buy first, in order.
    pub spend: Vec<Spend>,
    /// The distance to keep from the enemy.
    pub range: Option<RangeBand>,
    /// Heals at this percentage of the wound threshold.
    pub heal_at: Option<u8>,
    /// Gives up at this percentage of its own wound threshold.
    pub flee_at_wounds: Option<u8>,
    /// Gives up once this percentage of its side, by headcount, is out.
    pub flee_at_losses: Option<u8>,
    /// Gives up once everyone of this name is out.
    pub flee_without: Option<String>,
    /// Gives up by surrendering on the spot and not by running.
    pub surrender: Option<bool>,
    /// Pays for critical injuries that could kill a PC.
    pub lethal: Option<bool>,
}

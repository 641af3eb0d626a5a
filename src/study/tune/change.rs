//! What `tune` may change when it is given no `--vary`, and how large each change is.

use std::cmp::Ordering;

use crate::study::PathValue;

/// Whether a change adds to the adversaries or takes from them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Harder,
    Easier,
}

impl Way {
    /// For a value of which more is stronger.
    pub fn between<T: Ord>(from: T, to: T) -> Self {
        if to.cmp(&from) == Ordering::Greater { Self::Harder } else { Self::Easier }
    }
}

/// One thing about the adversaries, with all that it could become.
#[derive(Clone, Debug, PartialEq)]
pub struct Aspect {
    /// Heads its column: "Troopers", "Sergeant soak".
    pub title: String,
    /// Its cell as the scenario is written: "4+4".
    pub now: String,
    /// Whether it is a value of a stat block, which is the last thing to be touched.
    pub rewrites_profile: bool,
    pub changes: Vec<Change>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    pub way: Way,
    /// How much of a change a game master would feel it to be. One minion counts 1.
    pub size: u32,
    /// Its cell: "3+3".
    pub shown: String,
    /// What to do: "leave out Sergeant".
    pub words: String,
    pub settings: Vec<PathValue>,
}

/// Some changes that are made together: the place of each one's aspect and its place there, in
/// order.
pub type Picks = Vec<(usize, usize)>;

pub fn picked<'a>(aspects: &'a [Aspect], picks: &'a Picks) -> impl Iterator<Item = &'a Change> {
    picks.iter().map(|&(aspect, change)| &aspects[aspect].changes[change])
}

pub fn settings(aspects: &[Aspect], picks: &Picks) -> Vec<PathValue> {
    picked(aspects, picks).flat_map(|change| change.settings.clone()).collect()
}

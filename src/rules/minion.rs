//! The pooled threshold of a minion group or a squadron.

use super::Switches;
use super::switches::MinionFalls;

/// How a group's one total of wounds turns into fallen members.
#[derive(Clone, Copy, Debug)]
pub struct Shares {
    /// The threshold of one member.
    pub each: i32,
    /// How far past its share the total must go for a member to fall.
    margin: i32,
}

impl Shares {
    pub fn new(threshold: u16, rules: &Switches) -> Self {
        Self {
            each: threshold.max(1).into(),
            margin: (rules.minion_falls == MinionFalls::Exceed).into(),
        }
    }

    /// How many have fallen at `total`, were the group large enough.
    #[inline]
    pub fn fallen(self, total: i32) -> i32 {
        ((total - self.margin).max(0) as u32 / self.each as u32) as i32
    }

    /// The least total at which `members` have fallen.
    #[inline]
    pub fn felling(self, members: i32) -> i32 {
        members * self.each + self.margin
    }
}

/// A group's rank in its listed skills.
#[inline]
pub fn group_ranks(alive: u8, rules: &Switches) -> u8 {
    alive.saturating_sub(1).min(rules.minion_rank_cap.0.unwrap_or(u8::MAX))
}

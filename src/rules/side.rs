//! Who is on which side, and what kind of combatant they are.

use std::ops::{Index, IndexMut};

use crate::text::words;

words! {
    /// One of the two sides of a fight.
    pub enum Side {
        /// The player characters and their allies.
        Party = "party",
        /// Those against them.
        Adversaries = "adversaries",
    }
}

impl Side {
    pub(crate) const BOTH: [Self; 2] = [Self::Party, Self::Adversaries];

    /// The side that this one fights.
    #[must_use]
    pub fn other(self) -> Self {
        match self {
            Self::Party => Self::Adversaries,
            Self::Adversaries => Self::Party,
        }
    }
}

words! {
    /// A side, as the table calls its slots.
    pub enum SlotWord { Pc = "pc" | "party", Npc = "npc" | "adversaries" | "adversary" }
}

impl SlotWord {
    pub fn side(self) -> Side {
        Side::BOTH[self as usize]
    }
}

/// One value for each side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct BySide<T>(pub [T; 2]);

impl<T> Index<Side> for BySide<T> {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        &self.0[side as usize]
    }
}

impl<T> IndexMut<Side> for BySide<T> {
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self.0[side as usize]
    }
}

words! {
    /// Decides how a combatant takes wounds, strain and critical injuries.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Kind {
        /// A player character.
        #[default]
        Pc = "pc" | "player" | "player character",
        /// One of a group that pools its wounds, or such a group.
        Minion = "minion" | "minions",
        /// Takes strain as wounds.
        Rival = "rival" | "rivals",
        /// Takes wounds and strain as a player character does.
        Nemesis = "nemesis" | "nemeses",
    }
}

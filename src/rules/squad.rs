//! Squads and squadrons: minions who take hits for a leader.

use crate::text::words;

pub const MOST_MEMBERS: u16 = 11;

words! {
    /// The formations that bear on a fight.
    pub enum Formation {
        Close = "close",
        DugIn = "dug in",
        Skirmish = "skirmish",
        // The rest are a squadron's.
        Attack = "attack",
        Screen = "screen",
        Evasive = "evasive",
        SensorSweep = "sensor sweep",
    }
}

impl Formation {
    pub fn is_for_craft(self) -> bool {
        self >= Self::Attack
    }

    /// A Boost on the leader's attacks.
    pub fn helps_attacks(self) -> bool {
        matches!(self, Self::Close | Self::Attack)
    }

    /// Auto-fire and Blast cost one Advantage more against it.
    pub fn is_spread_out(self) -> bool {
        matches!(self, Self::Skirmish | Self::Evasive)
    }

    /// A Boost on Vigilance.
    pub fn is_watchful(self) -> bool {
        matches!(self, Self::Skirmish | Self::SensorSweep)
    }
}

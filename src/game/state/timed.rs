//! Effects that run out.

use crate::rules::talent::Gain;

/// An effect that runs out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lasting {
    Gain(Gain),
    GuardedStance,
    /// Its defence is cancelled.
    Exposed,
    /// It ignores the environment.
    IgnoresEnvironment,
    // The rest are a vehicle's.
    Evasive,
    OnTarget,
    Tailspin,
    /// It has the advantage over this vehicle.
    Advantage(u8),
    /// This vehicle cannot attack it.
    Evading(u8),
    ShieldsBoosted,
    ShieldsSliced,
    ShieldsOff,
    Spoofing,
    FireControl,
    /// Its hits also cause system strain.
    Disciplined,
    /// It lays a blanket barrage with this weapon; the amount is the upgrades.
    Blanket(u8),
    Throttle,
}

impl Lasting {
    /// Its bit in a unit's `under`, and whether it shares that with others of its kind.
    #[inline(always)]
    pub fn bit(self) -> (u32, bool) {
        let (place, shared) = match self {
            Self::Gain(gain) => (17 + gain as u32 % 15, true),
            Self::Advantage(_) => (1, true),
            Self::Evading(_) => (2, true),
            Self::Blanket(_) => (3, true),
            Self::GuardedStance => (4, false),
            Self::Exposed => (5, false),
            Self::IgnoresEnvironment => (6, false),
            Self::Evasive => (7, false),
            Self::OnTarget => (8, false),
            Self::Tailspin => (9, false),
            Self::ShieldsBoosted => (10, false),
            Self::ShieldsSliced => (11, false),
            Self::ShieldsOff => (12, false),
            Self::Spoofing => (13, false),
            Self::FireControl => (14, false),
            Self::Disciplined => (15, false),
            Self::Throttle => (16, false),
        };
        (1 << place, shared)
    }
}

/// When a timed effect counts down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Moment {
    TurnStart,
    TurnEnd,
    RoundEnd,
}

#[derive(Clone, Copy, Debug)]
pub struct Timed {
    pub on: u8,
    pub what: Lasting,
    pub amount: u8,
    /// Whose turns it is counted in. One owner's like effects on one target do not stack.
    pub owner: u8,
    pub moment: Moment,
    pub left: u8,
}

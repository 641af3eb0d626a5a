//! The manoeuvres that a script is made of.

use crate::game::{Id, Manoeuvre, Mode};

/// A manoeuvre of a script, in a byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScriptStep(pub u8);

impl ScriptStep {
    pub const NONE: Self = Self(0);
    pub const AIM: Self = Self(1);
    pub const COVER: Self = Self(2);
    pub const CLOSE: Self = Self(3);
    pub const WITHDRAW: Self = Self(4);
    pub const STAND: Self = Self(5);
    pub const PRONE: Self = Self(6);
    pub const PREPARE: Self = Self(7);
    /// Plus the weapon's place.
    pub const DRAW: u8 = 32;
    /// Plus the talent's place.
    pub const READY_TALENT: u8 = 128;

    /// What it comes to in a script for attacking `target` in `mode`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn manoeuvre(self, mode: &Mode, target: Id) -> Manoeuvre {
        match self {
            Self::NONE | Self::AIM => Manoeuvre::Aim,
            Self::COVER => Manoeuvre::TakeCover,
            Self::CLOSE => Manoeuvre::Close(target),
            Self::WITHDRAW => Manoeuvre::Withdraw(target),
            Self::STAND => Manoeuvre::Stand,
            Self::PRONE => Manoeuvre::DropProne,
            Self::PREPARE => Manoeuvre::Prepare(mode.weapon),
            Self(code @ Self::READY_TALENT..) => {
                Manoeuvre::ReadyTalent((code - Self::READY_TALENT).into())
            }
            Self(code) => {
                Manoeuvre::Draw { weapon: (code - Self::DRAW).into(), with: mode.kept_in_hand() }
            }
        }
    }
}

#[inline]
pub fn is_move(step: &ScriptStep) -> bool {
    matches!(*step, ScriptStep::CLOSE | ScriptStep::WITHDRAW)
}

/// Up to two manoeuvres, and then perhaps an attack.
#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    pub steps: [ScriptStep; 2],
    pub mode: u8,
    pub attacks: bool,
    pub worth: f32,
    /// Whether all but the rarest hits would be stopped by soak.
    pub is_soaked: bool,
}

//! The faces of the seven dice.

use std::ops::Add;

/// Symbols after cancelling. A Triumph's success and a Despair's failure are in `success`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
// Any smaller, it would be packed into one register and out again on every roll.
#[repr(align(16))]
pub struct Symbols {
    /// Net failures are negative.
    pub success: i16,
    /// Net Threat is negative.
    pub advantage: i16,
    pub triumph: i16,
    pub despair: i16,
}

impl Symbols {
    pub fn passed(self) -> bool {
        self.success > 0
    }
}

impl Add for Symbols {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            success: self.success + other.success,
            advantage: self.advantage + other.advantage,
            triumph: self.triumph + other.triumph,
            despair: self.despair + other.despair,
        }
    }
}

/// A die that shows symbols. The Force die shows [`Pips`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Die {
    Ability,
    Proficiency,
    Boost,
    Difficulty,
    Challenge,
    Setback,
}

const fn face(success: i16, advantage: i16) -> Symbols {
    Symbols { success, advantage, triumph: 0, despair: 0 }
}

const BLANK: Symbols = face(0, 0);
const S: Symbols = face(1, 0);
const SS: Symbols = face(2, 0);
const A: Symbols = face(0, 1);
const AA: Symbols = face(0, 2);
const SA: Symbols = face(1, 1);
const F: Symbols = face(-1, 0);
const FF: Symbols = face(-2, 0);
const T: Symbols = face(0, -1);
const TT: Symbols = face(0, -2);
const FT: Symbols = face(-1, -1);
pub const TRIUMPH: Symbols = Symbols { triumph: 1, ..S };
pub const DESPAIR: Symbols = Symbols { despair: 1, ..F };

impl Die {
    pub fn faces(self) -> &'static [Symbols] {
        match self {
            Self::Ability => &[BLANK, S, S, SS, A, A, SA, AA],
            Self::Proficiency => &[BLANK, S, S, SS, SS, A, SA, SA, SA, AA, AA, TRIUMPH],
            Self::Boost => &[BLANK, BLANK, S, SA, AA, A],
            Self::Difficulty => &[BLANK, F, FF, T, T, T, TT, FT],
            Self::Challenge => &[BLANK, F, F, FF, FF, T, T, FT, FT, TT, TT, DESPAIR],
            Self::Setback => &[BLANK, BLANK, F, F, T, T],
        }
    }
}

/// What Force dice show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Pips {
    pub light: u8,
    pub dark: u8,
}

/// The faces of the Force die.
pub const FORCE: [Pips; 12] = {
    const fn pips(light: u8, dark: u8) -> Pips {
        Pips { light, dark }
    }
    let (d, dd, l, ll) = (pips(0, 1), pips(0, 2), pips(1, 0), pips(2, 0));
    [d, d, d, d, d, d, dd, l, l, ll, ll, ll]
};

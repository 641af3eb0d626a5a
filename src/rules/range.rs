//! Range bands, on foot and between vehicles.

use crate::text::words;

words! {
    /// Which set of range bands an encounter is measured in.
    #[derive(Default)]
    pub enum Scale {
        #[default]
        Personal = "personal",
        Planetary = "planetary",
    }
}

words! {
    /// A distance. The nearest band is Engaged on foot and Close between vehicles.
    #[derive(Default)]
    pub enum RangeBand {
        Engaged = "engaged" | "close",
        Short = "short",
        #[default]
        Medium = "medium",
        Long = "long",
        Extreme = "extreme",
    }
}

impl RangeBand {
    /// The band's name at `scale`.
    pub(crate) fn word(self, scale: Scale) -> &'static str {
        match (self, scale) {
            (Self::Engaged, Scale::Planetary) => "close",
            _ => crate::text::Word::name(self),
        }
    }
}

impl Scale {
    /// How far apart two places are at `band`. On foot the unit is a manoeuvre and Short is no
    /// distance at all; between vehicles the unit is a band.
    pub fn gap(self, band: RangeBand) -> u8 {
        match self {
            Self::Personal => [0, 0, 1, 3, 5][band as usize],
            Self::Planetary => band as u8,
        }
    }

    /// The band between two who are `gap` apart and not engaged.
    #[inline]
    pub fn band(self, gap: u8) -> RangeBand {
        use RangeBand::*;
        const BANDS: [[RangeBand; 5]; 2] =
            [[Short, Medium, Long, Long, Extreme], [Engaged, Short, Medium, Long, Extreme]];
        BANDS[self as usize][usize::from(gap.min(4))]
    }
}

/// The manoeuvres that it takes on foot to widen `gap` to the next band, or by a further step.
pub fn widening(gap: u8) -> u8 {
    if matches!(gap, 1 | 3) { 2 } else { 1 }
}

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
    pub fn word(self, scale: Scale) -> &'static str {
        match (self, scale) {
            (Self::Engaged, Scale::Planetary) => "close",
            _ => crate::text::Word::name(self),
        }
    }
}

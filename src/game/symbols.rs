//! The symbols that a roll leaves to spend, and what they can pay.

/// Advantage and Triumphs, or Threat and Despairs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Purse {
    pub common: i16,
    pub rare: i16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Price {
    /// This much Advantage or Threat, or else one Triumph or Despair.
    Common(i16),
    Rare(i16),
}

impl Purse {
    #[inline]
    pub fn is_empty(self) -> bool {
        self.common | self.rare == 0
    }

    /// Whether it can pay `common`, one way or the other.
    #[inline]
    pub fn covers(self, common: i16) -> bool {
        (self.common >= common) | (self.rare > 0)
    }

    /// What would be handed over for `price`, if there is enough.
    #[inline]
    pub fn cost_of(self, price: Price) -> Option<Self> {
        match price {
            Price::Common(common) if common <= self.common => Some(Self { common, rare: 0 }),
            Price::Common(_) => (self.rare > 0).then_some(Self { common: 0, rare: 1 }),
            Price::Rare(rare) => (rare <= self.rare).then_some(Self { common: 0, rare }),
        }
    }

    #[inline]
    pub fn pay(&mut self, paid: Self) {
        self.common -= paid.common;
        self.rare -= paid.rare;
    }

    /// How many times `common` can be paid.
    #[inline]
    pub fn times(self, common: i16) -> i16 {
        (self.common as u16 / common as u16) as i16 + self.rare
    }
}

//! The symbols that a roll leaves to spend, and what they can pay.

use crate::dice::Symbols;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Spendable {
    pub advantage: i16,
    pub triumph: i16,
    pub threat: i16,
    pub despair: i16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Price {
    /// This much, or else one Triumph.
    Advantage(i16),
    Triumph(i16),
    /// This much, or else one Despair.
    Threat(i16),
    Despair(i16),
}

impl From<Symbols> for Spendable {
    #[inline]
    fn from(Symbols { advantage, triumph, despair, .. }: Symbols) -> Self {
        Self { advantage: advantage.max(0), triumph, threat: (-advantage).max(0), despair }
    }
}

impl Spendable {
    /// Whether there is any Advantage or Triumph.
    #[inline]
    pub fn has_advantage(self) -> bool {
        self.advantage | self.triumph != 0
    }

    /// Whether there is any Threat or Despair.
    #[inline]
    pub fn has_threat(self) -> bool {
        self.threat | self.despair != 0
    }

    /// Whether it can pay `advantage`, one way or the other.
    #[inline]
    pub fn covers(self, advantage: i16) -> bool {
        self.advantage >= advantage || self.triumph > 0
    }

    /// How many times it can.
    #[inline]
    pub fn times(self, advantage: i16) -> i16 {
        (self.advantage as u16 / advantage as u16) as i16 + self.triumph
    }

    /// What would be handed over for `price`, if there is enough.
    #[inline]
    pub fn cost_of(self, price: Price) -> Option<Self> {
        let none = Self::default();
        match price {
            Price::Advantage(advantage) if advantage <= self.advantage => {
                Some(Self { advantage, ..none })
            }
            Price::Advantage(_) => (self.triumph > 0).then_some(Self { triumph: 1, ..none }),
            Price::Triumph(triumph) => {
                (triumph <= self.triumph).then_some(Self { triumph, ..none })
            }
            Price::Threat(threat) if threat <= self.threat => Some(Self { threat, ..none }),
            Price::Threat(_) => (self.despair > 0).then_some(Self { despair: 1, ..none }),
            Price::Despair(despair) => {
                (despair <= self.despair).then_some(Self { despair, ..none })
            }
        }
    }

    #[inline]
    pub fn pay(&mut self, paid: Self) {
        self.advantage -= paid.advantage;
        self.triumph -= paid.triumph;
        self.threat -= paid.threat;
        self.despair -= paid.despair;
    }
}

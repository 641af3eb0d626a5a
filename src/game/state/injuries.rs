//! Unhealed critical injuries and critical hits.

use enumset::EnumSet;

use crate::rules::Critical;
use crate::rules::vehicle::CriticalHit;

/// How many criticals someone or something has, whether or not their effects still hold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Severities {
    by_severity: [u8; 4],
    /// How many of each severity have had their one check.
    pub tried: [u8; 4],
    pub count: u8,
}

impl Severities {
    pub fn add(&mut self, severity: u8) {
        let of_severity = &mut self.by_severity[usize::from(severity) - 1];
        *of_severity = of_severity.saturating_add(1);
        self.count = self.count.saturating_add(1);
    }

    pub fn remove(&mut self, severity: u8) {
        let of_severity = &mut self.by_severity[usize::from(severity) - 1];
        *of_severity = of_severity.saturating_sub(1);
        self.count = self.by_severity.into_iter().fold(0, u8::saturating_add);
    }

    pub fn of_severity(&self, severity: u8) -> u8 {
        self.by_severity[usize::from(severity) - 1]
    }

    /// The severity of the worst, if there are any.
    pub fn worst(&self) -> Option<u8> {
        (1..=4).rfind(|&severity| self.of_severity(severity) > 0)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CriticalInjuries {
    /// Those whose effect holds.
    pub in_force: EnumSet<Critical>,
    pub all: Severities,
    /// The round at whose end The End is Nigh kills.
    pub last_round: u8,
    /// What Horrific Injuries have taken from each characteristic.
    pub horrific: [u8; 6],
}

impl CriticalInjuries {
    /// Whether the effect of `injury` holds.
    #[inline]
    pub fn has(&self, injury: Critical) -> bool {
        self.in_force.contains(injury)
    }

    #[inline]
    pub fn are_mortal(&self) -> bool {
        !self.in_force.is_disjoint(Critical::BleedingOut | Critical::TheEndIsNigh)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CriticalHits {
    /// Those whose effect holds.
    pub in_force: EnumSet<CriticalHit>,
    pub all: Severities,
    /// The round at whose end Breaking Up destroys it.
    pub last_round: u8,
}

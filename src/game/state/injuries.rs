//! Unhealed critical injuries and critical hits.

use crate::rules::Critical;
use crate::text::Word;

/// Unhealed critical injuries, or a vehicle's critical hits.
#[derive(Clone, Copy, Debug, Default)]
pub struct CriticalInjuries {
    /// A bit for each whose effect is in force, by its place in the table.
    pub active: u32,
    /// How many there are of each severity.
    by_severity: [u8; 4],
    /// How many of those have had their one medical check.
    pub tried: [u8; 4],
    pub count: u8,
    /// The round at whose end it dies or breaks up.
    pub last_round: u8,
    /// What Horrific Injuries have taken from each characteristic.
    pub horrific: [u8; 6],
}

impl CriticalInjuries {
    pub fn add(&mut self, severity: u8) {
        let of_severity = &mut self.by_severity[usize::from(severity) - 1];
        *of_severity = of_severity.saturating_add(1);
        self.count = self.count.saturating_add(1);
    }

    pub fn remove(&mut self, severity: u8) {
        let of_severity = &mut self.by_severity[usize::from(severity) - 1];
        *of_severity = of_severity.saturating_sub(1);
        self.count = self.count.saturating_sub(1);
    }

    pub fn of_severity(&self, severity: u8) -> u8 {
        self.by_severity[usize::from(severity) - 1]
    }

    /// The severity of the worst, if there are any.
    pub fn worst(&self) -> Option<u8> {
        (1..=4).rfind(|&severity| self.of_severity(severity) > 0)
    }

    /// Whether the effect of `injury` is in force.
    #[inline]
    pub fn has(&self, injury: Critical) -> bool {
        self.active >> injury as u32 & 1 == 1
    }

    /// The injuries in force, mildest first.
    pub fn in_force(self) -> impl DoubleEndedIterator<Item = Critical> {
        Critical::ALL.iter().copied().filter(move |&injury| self.has(injury))
    }

    pub fn are_mortal(&self) -> bool {
        self.has(Critical::BleedingOut) || self.has(Critical::TheEndIsNigh)
    }
}

//! What the environment means for one combatant.

use super::{Sheet, Stage};
use crate::model::{Air, Terrain, Water};
use crate::rules::talent::Gain;

impl Stage {
    fn water_for(&self, sheet: &Sheet) -> Water {
        let water = self.environment.water;
        let above = sheet.traits.has(Gain::Flight) && water != Water::Under;
        if above || sheet.traits.has(Gain::Aquatic) { Water::None } else { water }
    }

    /// The manoeuvres that `sheet` spends on what would be one in the open.
    #[inline]
    pub fn going(&self, sheet: &Sheet) -> u8 {
        let sure = sheet.traits.has(Gain::Swift) || sheet.traits.has(Gain::Flight);
        let rough =
            self.environment.terrain == Terrain::Difficult || self.water_for(sheet) != Water::None;
        1 + u8::from(rough && !sure)
    }

    /// Whether moving also takes `sheet` its action and a check.
    #[inline]
    pub fn must_climb(&self, sheet: &Sheet) -> bool {
        (self.environment.terrain == Terrain::Impassable && !sheet.traits.has(Gain::Flight))
            || self.water_for(sheet) == Water::Rough
    }

    /// What `sheet` has to breathe in the open, and whether it can hold its breath at first.
    pub fn air_for(&self, sheet: &Sheet) -> (Air, bool) {
        match self.environment.air {
            Air::Breathable if self.water_for(sheet) == Water::Under => (Air::Suffocating, true),
            air => (air, air == Air::Vacuum),
        }
    }

    /// Whether the environment can do anyone harm by itself.
    pub fn is_hazardous(&self) -> bool {
        let environment = &self.environment;
        environment.fire > 0
            || environment.air != Air::Breathable
            || environment.water == Water::Under
    }
}

//! What the environment means for one combatant.

use super::{Sheet, Stage};
use crate::model::{Air, Environment, Terrain, Water};
use crate::rules::talent::Gain;

/// How hard it is for one combatant to get about.
#[derive(Clone, Copy, Debug, Default)]
pub struct Going {
    /// The manoeuvres that it spends on what would be one in the open.
    pub manoeuvres: u8,
    /// Whether moving also takes its action and a check.
    pub climbs: bool,
}

impl Stage {
    fn water_for(&self, sheet: &Sheet) -> Water {
        let water = self.environment.water;
        let above = sheet.traits.has(Gain::Flight) && water != Water::Under;
        if above || sheet.traits.has(Gain::Aquatic) { Water::None } else { water }
    }

    pub(super) fn going(&self, sheet: &Sheet) -> Going {
        let (terrain, water) = (self.environment.terrain, self.water_for(sheet));
        let flies = sheet.traits.has(Gain::Flight);
        let rough = terrain == Terrain::Difficult || water != Water::None;
        Going {
            manoeuvres: 1 + u8::from(rough && !flies && !sheet.traits.has(Gain::Swift)),
            climbs: (terrain == Terrain::Impassable && !flies) || water == Water::Rough,
        }
    }

    /// What `sheet` has to breathe in the open, and whether it can hold its breath at first.
    pub fn air_for(&self, sheet: &Sheet) -> (Air, bool) {
        match self.environment.air {
            Air::Breathable if self.water_for(sheet) == Water::Under => (Air::Suffocating, true),
            air => (air, air == Air::Vacuum),
        }
    }
}

pub(super) fn is_hazardous(environment: &Environment) -> bool {
    environment.fire > 0 || environment.air != Air::Breathable || environment.water == Water::Under
}

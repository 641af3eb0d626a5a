//! What one combatant's Force means for the others in an encounter.

use crate::game::setup::Setup;
use crate::game::setup::sheet::Sheet;
use crate::rules::talent::{Gain, Ongoing, When};

impl Sheet {
    /// Whether anything that it has gives an ongoing gain that is `wanted`.
    pub fn gives_ongoing(&self, wanted: impl Fn(Ongoing) -> bool) -> bool {
        let ways = self.force.powers.iter().flat_map(|power| &power.ways);
        let effects = self.all_effects().chain(ways.map(|way| &way.effect));
        let mut gains = effects.flat_map(|effect| &effect.gives);
        gains.any(|&(gain, _)| matches!(gain, Gain::Ongoing(gain) if wanted(gain)))
    }
}

impl Setup {
    pub(in crate::game) fn link_force(&mut self) {
        let uses_force = |sheet: &Sheet| {
            sheet.force.rating > 0 || !sheet.force.held.is_empty() || sheet.gives_ongoing(|_| true)
        };
        // A fight under way may list effects that no one in it could give.
        let is_listed = self
            .now
            .iter()
            .flat_map(|now| &now.effects)
            .any(|it| matches!(it.gives, Some(Gain::Ongoing(_))));
        self.has_force = is_listed || self.sheets.iter().any(uses_force);
        let wards = |sheet: &Sheet| sheet.gives_ongoing(|it| it == Ongoing::Ward);
        let bars = |sheet: &Sheet| sheet.gives_ongoing(Ongoing::bars_attacks);
        let (wards, bars) = (self.sheets.iter().any(wards), self.sheets.iter().any(bars));
        for sheet in &mut self.sheets {
            sheet.force.may_be_barred = bars || is_listed;
            if wards || is_listed {
                sheet.moments |= When::Struck;
            }
        }
    }
}

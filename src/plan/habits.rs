//! What the fight and the tactics ask about a combatant too often to work out each time.

use super::{Mode, Sheet};
use crate::model::MedicalKit;
use crate::rules::talent::When;
use crate::rules::{Quality, RangeBand, Scale, Skill};
use crate::text::Word;

impl Sheet {
    /// Crew are given the scale that they are `flying` at.
    pub(super) fn sum_up(&mut self, flying: Option<Scale>) {
        let deeds = When::ALL.iter().any(|&when| when.is_deed() && !self.effects(when).is_empty());
        self.busy = deeds || self.orders.may_give_up();
        self.scripted = flying.is_none() && !self.orders.is_basic();
        self.shielded = self
            .arms
            .iter()
            .any(|arm| arm.rating(Quality::Defensive).max(arm.rating(Quality::Deflection)) > 0);
        let punch = |mode: &&Mode| {
            let dice = self.characteristics[mode.characteristic as usize]
                + mode.ranks(self.size.min(6) - 1);
            i32::from(mode.strike.damage + mode.strike.pierce.min(5)) * i32::from(dice + 2)
        };
        let best = self.modes.iter().filter(|mode| !mode.thrown).max_by_key(punch);
        (self.punch, self.brawler) = best.map_or((0, false), |mode| (punch(&mode), mode.melee));
        self.reach = self
            .modes
            .iter()
            .filter(|mode| !mode.thrown)
            .map(|mode| mode.reach)
            .max()
            .unwrap_or(RangeBand::Engaged);
        let sight = match (flying, self.reach) {
            _ if self.brawler => None,
            (None, RangeBand::Engaged) => None,
            (None, RangeBand::Extreme) | (Some(Scale::Personal), _) => Some(u8::MAX),
            (scale, reach) => Some(scale.unwrap_or(Scale::Personal).gap(reach)),
        };
        (self.sight, self.shoots) = (sight.unwrap_or(0), sight.is_some());
        self.blasts = self.modes.iter().any(|mode| mode.strike.qualities.has(Quality::Blast));
        self.healer = self.stimpacks.max(self.repair_patches).max(self.ranks(Skill::Medicine, 0))
            > 0
            || (self.medical_kit != MedicalKit::None && !self.pooled);
        self.attentive = self.orders.is_ruthless() || self.orders.heal_at.is_some();
        self.saves_destiny = self.effects(When::Hitting).iter().any(|effect| effect.destiny);
        let parry =
            self.effects(When::Struck).iter().map(|effect| effect.strain).max().unwrap_or(0);
        self.strain_reserve = i32::from(parry)
            + match self.tracks_strain() {
                false => 6,
                true if self.orders.is_ruthless() => 2,
                true => 4,
            };
    }
}

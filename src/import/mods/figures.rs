//! The figures of a character or a vehicle, by what mods and effects call them.

use super::{Adjustment, Stat};
use crate::import::clean::LIST_LIMIT;
use crate::import::draft::{CharacterDraft, SkillDraft, TalentDraft, VehicleDraft, WeaponDraft};
use crate::import::figure::{Stated, sum};
use crate::model::Arc;
use crate::text::Word;

/// A character or a vehicle, as something that mods and effects change.
pub trait Modifiable {
    /// The figure, if it has one such.
    fn figure(&mut self, stat: Stat) -> Option<&mut Stated>;

    fn weapons(&mut self) -> &mut Vec<WeaponDraft>;

    fn talents(&mut self) -> Option<&mut Vec<TalentDraft>>;

    /// Changes a figure, and says whether it has one such.
    fn change(&mut self, stat: Stat, change: Adjustment, by: i32) -> bool {
        let silhouette = self.figure(Stat::Silhouette).map_or(0, |figure| figure.or_zero());
        let Some(figure) = self.figure(stat) else { return false };
        let now = figure.or_zero();
        figure.add(changed(now, change, by, silhouette) - now);
        true
    }
}

impl Modifiable for CharacterDraft {
    fn figure(&mut self, stat: Stat) -> Option<&mut Stated> {
        Some(match stat {
            Stat::Characteristic(which) => &mut self.characteristics[which as usize],
            Stat::Rank(skill) => {
                let mut listed = self.skills.iter().take(LIST_LIMIT);
                let place = listed.position(|it| it.name == skill.name()).unwrap_or_else(|| {
                    self.skills.push(SkillDraft::new(skill.name(), Stated::Number(0)));
                    self.skills.len() - 1
                });
                &mut self.skills[place].rank
            }
            Stat::Soak => &mut self.soak,
            Stat::Wounds => &mut self.wounds,
            Stat::Strain => &mut self.strain,
            Stat::MeleeDefence => &mut self.melee_defence,
            Stat::RangedDefence => &mut self.ranged_defence,
            Stat::ForceRating => &mut self.force_rating,
            _ => return None,
        })
    }

    fn weapons(&mut self) -> &mut Vec<WeaponDraft> {
        &mut self.weapons
    }

    fn talents(&mut self) -> Option<&mut Vec<TalentDraft>> {
        Some(&mut self.talents)
    }
}

impl Modifiable for VehicleDraft {
    fn figure(&mut self, stat: Stat) -> Option<&mut Stated> {
        Some(match stat {
            Stat::Silhouette => &mut self.silhouette,
            Stat::Speed => &mut self.speed,
            Stat::Handling => &mut self.handling,
            Stat::Armour => &mut self.armour,
            Stat::Hull => &mut self.hull,
            Stat::SystemStrain => &mut self.system_strain,
            Stat::Zone(zone) => &mut self.defence[zone as usize],
            Stat::AnyZone => &mut self.defence[Arc::Fore as usize],
            _ => return None,
        })
    }

    fn weapons(&mut self) -> &mut Vec<WeaponDraft> {
        &mut self.weapons
    }

    fn talents(&mut self) -> Option<&mut Vec<TalentDraft>> {
        None
    }
}

/// `now` after a change, on a vehicle of this `silhouette` where that counts.
pub fn changed(now: i32, change: Adjustment, by: i32, silhouette: i32) -> i32 {
    sum([match change {
        Adjustment::Add => now.saturating_add(by),
        Adjustment::Set => by,
        Adjustment::Multiply => now.saturating_mul(by),
        Adjustment::AtMost => now.min(by),
        Adjustment::AtLeast => now.max(by),
        Adjustment::AddSilhouettes => now.saturating_add(by.saturating_mul(silhouette)),
        Adjustment::SetSilhouettes => by.saturating_mul(silhouette),
    }])
}

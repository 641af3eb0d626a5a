//! The attacks that powers and lightsaber forms give.

use super::sheet::{ForceSheet, Power};
use crate::game::setup::weapon::{Powered, WeaponSheet};
use crate::rules::talent::PowerAttack;
use crate::rules::talent::force::names::POWER;
use crate::rules::{RangeBand, Skill};

impl ForceSheet {
    fn attacks(&self) -> impl Iterator<Item = (Powered, &Power, &PowerAttack)> {
        (0..=u8::MAX).zip(&self.powers).filter_map(|(power, it)| {
            let attack = it.attack.as_ref()?;
            let powered = Powered { power, difficulty: attack.difficulty, ranged: attack.ranged };
            let can_hit = it.ways.iter().any(|way| it.can_hit(way, RangeBand::Engaged, false));
            can_hit.then_some((powered, it, attack))
        })
    }

    /// The powers that are weapons in themselves, where objects up to `largest` lie about. A stat
    /// block's own numbers for a power come as a Discipline weapon among `listed`, and take its place.
    pub fn weapons(&self, listed: &[WeaponSheet], largest: u8) -> Vec<WeaponSheet> {
        let has_its_own = listed.iter().any(|weapon| weapon.skill == Skill::Discipline);
        let attacks = self.attacks().filter(|(.., attack)| {
            attack.damage.is_some() && attack.hurls.map_or(!has_its_own, |size| size <= largest)
        });
        let weapon = |(powered, power, attack): (Powered, &Power, &PowerAttack)| {
            let name = power.effect.name.replace(POWER, "Force ");
            let name =
                attack.hurls.map_or(name.clone(), |size| format!("{name} (silhouette {size})"));
            let several = attack.hurls.is_some() && power.ways.iter().any(|way| way.count() > 1);
            let weapon =
                WeaponSheet::power(&name, attack.skill, power.damage, attack.crit, several);
            used_for(&weapon, powered, power, attack)
        };
        attacks.map(weapon).collect()
    }

    /// Each of `weapons`, with its place, as each talent that attacks with it would use it.
    pub fn uses_of(&self, weapons: &[WeaponSheet]) -> Vec<(usize, WeaponSheet)> {
        let mut uses = Vec::new();
        for (powered, power, attack) in self.attacks().filter(|it| it.2.damage.is_none()) {
            let fit = weapons.iter().enumerate().filter(|(_, weapon)| {
                weapon.skill == attack.skill
                    && weapon.power.is_none()
                    && (weapon.is_held() || !attack.thrown)
            });
            uses.extend(fit.map(|(place, it)| (place, used_for(it, powered, power, attack))));
        }
        uses
    }
}

fn used_for(
    weapon: &WeaponSheet,
    powered: Powered,
    power: &Power,
    attack: &PowerAttack,
) -> WeaponSheet {
    WeaponSheet {
        characteristic: attack.characteristic.unwrap_or(weapon.characteristic),
        reach: power.effect.within,
        power: Some(powered),
        ..weapon.clone()
    }
}

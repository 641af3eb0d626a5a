//! Loading the state of a combatant's or a vehicle's weapons.

use super::loader::{Loader, with_repeats};
use crate::game::set::Id;
use crate::game::setup::weapon::WeaponSheet;
use crate::game::state::weapon::WeaponState;
use crate::model::WeaponStart;
use crate::rules::Quality;

impl Loader<'_> {
    pub fn load_weapons(&mut self, owner: Id, listed: &[WeaponStart]) {
        let names: Vec<&str> =
            self.field.stats(owner).weapons.iter().map(|it| it.name.as_str()).collect();
        for (start, nth) in with_repeats(listed, |it| &it.name) {
            if let Some(at) = self.find("weapons", &start.name, nth, &names) {
                self.load_weapon(owner, at, start);
            }
        }
    }

    fn load_weapon(&mut self, owner: Id, at: usize, start: &WeaponStart) {
        let (sheet, fresh) = (&self.field.stats(owner).weapons[at], *self.field.weapon(owner, at));
        let state = WeaponState {
            ammo: start.shots.unwrap_or(fresh.ammo),
            spares: start.spares.unwrap_or(fresh.spares),
            damage: match start.damaged {
                _ if start.destroyed => WeaponState::MAJOR + 1,
                Some(damage) => 1 + damage as u8,
                None => fresh.damage,
            },
            mounts: fresh.mounts,
            wrecked: start.mounts_wrecked,
            offline_until: start.offline_through_round,
            ready: start.ready_in_round,
            fired: start.fired.unwrap_or((start.ready_in_round > 0).into()),
        };
        *self.field.weapon_mut(owner, at) = state;
        let name = &sheet.name;
        for (key, has, most) in [
            ("shots", state.ammo, fresh.ammo),
            ("spares", state.spares.into(), fresh.spares.into()),
            ("mounts_wrecked", state.wrecked.into(), fresh.mounts.into()),
            ("prepared", start.prepared.into(), sheet.rating(Quality::Prepare).into()),
        ] {
            self.require(
                has <= most,
                "weapons",
                format_args!("has {has} for `{key}` on its {name}"),
                &format!("that weapon allows {most}"),
            );
        }
        let is_spent = start.spent.unwrap_or(state.is_spent(sheet));
        let with = |bits: u32, holds: bool| bits & !(1 << at) | u32::from(holds) << at;
        let is_unusable = is_spent || state.damage >= WeaponState::MAJOR;
        if self.field.is_vehicle(owner) {
            let is_carried = start.dropped || start.in_hand.is_some() || start.prepared > 0;
            self.require(
                !is_carried,
                "weapons",
                format_args!("cannot hold, drop or prepare its {name}"),
                "that is for weapons that people carry",
            );
            let vehicle = self.field.vehicle_mut(owner);
            vehicle.unusable = with(vehicle.unusable, is_unusable);
            return;
        }
        let is_to_hand = self.field[owner].held >> at & 1 == 1
            && !start.dropped
            && !is_unusable
            && !state.is_empty(sheet);
        let in_hand = start.in_hand.unwrap_or(is_to_hand);
        self.require(
            !(in_hand && start.dropped),
            "weapons",
            format_args!("has its {name} both in hand and dropped"),
            "say one of them",
        );
        self.require(
            !start.dropped || sheet.is_held(),
            "weapons",
            format_args!("cannot drop its {name}"),
            "only what is held in the hand can be dropped",
        );
        let combatant = &mut self.field[owner];
        combatant.held = with(combatant.held, in_hand);
        combatant.dropped = with(combatant.dropped, start.dropped);
        combatant.unusable = with(combatant.unusable, is_unusable);
        if start.prepared > 0 {
            (combatant.preparing, combatant.prepared) = (at as u8, start.prepared);
        }
    }
}

impl WeaponState {
    /// Whether it has fired all that it holds of Limited Ammo.
    pub fn is_empty(&self, sheet: &WeaponSheet) -> bool {
        sheet.rating(Quality::LimitedAmmo) > 0 && self.ammo == 0
    }

    /// Whether there is no load to put in its place either.
    pub fn is_spent(&self, sheet: &WeaponSheet) -> bool {
        self.is_empty(sheet) && self.spares == 0
    }
}

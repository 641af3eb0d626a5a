//! Squadrons: minions who fly one ship each, with one total of hull trauma.

use crate::dice::Roller;
use crate::game::event::{Cause, Event};
use crate::game::fight::Fight;
use crate::game::observer::Observer;
use crate::game::player::Player;
use crate::game::set::Id;
use crate::game::setup::stats::Stats;
use crate::game::state::injuries::CriticalHits;
use crate::game::state::vehicle::VehicleState;

impl<'p, P: Player, R: Roller, O: Observer<'p>> Fight<'p, P, R, O> {
    pub(in crate::game) fn damage_squadron(&mut self, id: Id, amount: i32, cause: Cause) {
        let (sheet, before) = (self.field.setup.vehicle(id), self.field.vehicle(id).hull_trauma);
        let total = sheet.pooled_total(before, amount, !sheet.per_ship);
        self.field.vehicle_mut(id).hull_trauma = total;
        self.see(Event::Wounds { who: id, amount: total - before, total, cause });
        self.recount_ships(id);
    }

    /// A critical hit, paid for `payments` times, takes a ship out of a squadron.
    pub(in crate::game) fn remove_ships(&mut self, id: Id, payments: i16) {
        let setup = self.field.setup;
        for _ in 0..setup.members_lost(payments) {
            match setup.minion_critical(setup.vehicle(id), self.field.vehicle(id).hull_trauma) {
                _ if self.field.vehicle(id).ships == 0 => break,
                Some(trauma) => self.damage_squadron(id, trauma, Cause::Injury),
                None => {
                    self.field.vehicle_mut(id).size -= 1;
                    self.recount_ships(id);
                }
            }
        }
    }

    /// Works out how many ships are left.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::game) fn recount_ships(&mut self, id: Id) {
        let (stats, squadron) = (self.field.stats(id), self.field.vehicle(id));
        let ships = squadron.ships_left(stats);
        if ships == squadron.ships {
            return;
        }
        self.see(Event::Members { who: id, alive: ships });
        stats.company.into_iter().for_each(|pilots| self.set_members(pilots, ships));
        self.field.vehicle_mut(id).ships = ships;
        if ships == 0 {
            self.wreck(id, true);
        } else {
            self.field.vehicle_mut(id).criticals = CriticalHits::default();
        }
    }

    /// A squadron that takes damage ship by ship is rid of what ailed the one that it has lost.
    pub(in crate::game) fn replace_lost_ship(&mut self, vehicle: Id) {
        let (sheet, hull) = (self.field.stats(vehicle), self.field.setup.vehicle(vehicle));
        let ship = self.field.vehicle_mut(vehicle);
        (ship.top_speed, ship.defense, ship.off_course) = (hull.top_speed, hull.defense, false);
        self.field.vehicle_mut(vehicle).armour = sheet.soak.into();
        for weapon in 0..sheet.weapons.len() {
            let state = self.field.weapon_mut(vehicle, weapon);
            (state.wrecked, state.offline_until) = (0, 0);
        }
    }
}

impl VehicleState {
    /// The ships of a squadron that its hull trauma and system strain leave.
    pub fn ships_left(&self, stats: &Stats) -> u8 {
        let ionised = (self.system_strain - 1).max(0) / stats.strain_threshold;
        (i32::from(self.size) - stats.shares.fallen(self.hull_trauma) - ionised).max(0) as u8
    }
}

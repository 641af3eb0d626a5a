//! Hull trauma and system strain.

use crate::dice::Roller;
use crate::game::combat::injuries::CriticalRoll;
use crate::game::event::{Cause, Event, Exit, Observer};
use crate::game::field::Field;
use crate::game::fight::Fight;
use crate::game::set::{Id, Set};
use crate::game::setup::weapon::Harm;
use crate::game::state::status::Status;
use crate::hint::rarely;
use crate::model::Arc;
use crate::rules::vehicle::CriticalHit;

impl Field<'_> {
    /// The hull and system strain thresholds of one ship.
    #[inline]
    pub fn thresholds(&self, vehicle: Id) -> (i32, i32) {
        let sheet = self.sheet(vehicle);
        let halved = i32::from(self.suffers(vehicle, CriticalHit::Destabilized));
        let left = |whole: i32| (whole + halved) >> halved;
        (left(sheet.shares.each), left(sheet.strain_threshold))
    }

    /// Whether system strain has shut it down.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn is_ionised(&self, vehicle: Id) -> bool {
        // No threshold is less than half of what the sheet says.
        let (sheet, strain) = (self.sheet(vehicle), self[vehicle].strain);
        rarely(2 * strain > sheet.strain_threshold)
            && strain > self.thresholds(vehicle).1
            && !sheet.pooled
    }
}

impl<'p, R: Roller, O: Observer<'p>> Fight<'p, R, O> {
    /// Deals `amount` past armour to `vehicle`, with the critical hit that `critical` paid for.
    pub(in crate::game) fn damage_vehicle(
        &mut self,
        vehicle: Id,
        amount: i32,
        harm: Harm,
        critical: CriticalRoll,
    ) {
        let (sheet, hull) = (self.field.sheet(vehicle), self.field.setup.hull(vehicle));
        let ships = self.field[vehicle].alive;
        match harm {
            Harm::Ion | Harm::Strain => self.strain_systems(vehicle, amount, Cause::Hit),
            Harm::Wounds if sheet.pooled => self.wound_group(vehicle, amount, Cause::Hit),
            Harm::Wounds => {
                let total = (self.field[vehicle].wounds + amount).min(sheet.wound_cap);
                self.field[vehicle].wounds = total;
                self.see(Event::Wounds { who: vehicle, amount, total, cause: Cause::Hit });
            }
        }
        self.field.board.wounded |= sheet.company.first().map_or(Set::EMPTY, Set::of);
        if sheet.pooled && !hull.per_ship {
            return if critical.payments > 0 {
                self.remove_members(vehicle, critical.payments)
            };
        }
        if self.field[vehicle].alive < ships {
            return self.replace_lost_ship(vehicle);
        }
        let fragile = harm == Harm::Wounds && self.field.ship(vehicle).jury_rigged;
        if critical.payments > 0 || fragile || self.is_past_hull_threshold(vehicle) {
            let zone = critical.by.map_or(Arc::Fore, |by| self.field.zone_hit(by, vehicle).0);
            if critical.payments > 0 {
                self.roll_critical_hit(
                    vehicle,
                    critical.bonus + 10 * i32::from(critical.payments - 1),
                    zone,
                );
            }
            if fragile {
                self.roll_critical_hit(vehicle, 30, zone);
            }
            self.check_hull(vehicle, zone);
        }
    }

    /// Whether a lone craft that is still in the fight is past its hull threshold.
    #[inline]
    fn is_past_hull_threshold(&self, vehicle: Id) -> bool {
        let combatant = &self.field[vehicle];
        combatant.wounds > self.field.thresholds(vehicle).0
            && combatant.alive > 0
            && !self.field.sheet(vehicle).pooled
    }

    /// A squadron that takes damage ship by ship is rid of what ailed the one that it has lost.
    pub(in crate::game) fn replace_lost_ship(&mut self, vehicle: Id) {
        let (sheet, hull) = (self.field.sheet(vehicle), self.field.setup.hull(vehicle));
        let ship = self.field.ship_mut(vehicle);
        (ship.top_speed, ship.defense, ship.off_course) = (hull.top_speed, hull.defense, false);
        self.field[vehicle].soak = sheet.soak.into();
        for weapon in 0..sheet.weapons.len() {
            let state = self.field.weapon_mut(vehicle, weapon);
            (state.wrecked, state.offline_until) = (0, 0);
        }
    }

    /// Past its hull threshold a craft is destroyed or, if it matters, takes a critical hit and drifts.
    pub(in crate::game) fn check_hull(&mut self, vehicle: Id, zone: Arc) {
        if !self.is_past_hull_threshold(vehicle) {
            return;
        }
        let important = self.field.setup.hull(vehicle).important;
        self.wreck(vehicle, !important);
        if important {
            self.roll_critical_hit(vehicle, 0, zone);
        }
    }

    pub(in crate::game) fn strain_systems(&mut self, vehicle: Id, amount: i32, cause: Cause) {
        let sheet = self.field.sheet(vehicle);
        let (before, each) = (self.field[vehicle].strain, sheet.strain_threshold);
        // Ship by ship, nothing carries over to the next.
        let shares = match self.field.setup.hull(vehicle).per_ship {
            true => (before - 1).max(0) / each + 1,
            false => i32::from(sheet.size) + 1,
        };
        let total = (before + amount).min(shares * each + 1);
        self.field[vehicle].strain = total;
        self.see(Event::Strain { who: vehicle, amount, total, cause });
        if sheet.pooled && self.field[vehicle].alive > 0 {
            self.recount(vehicle);
        }
    }

    /// Takes `vehicle` out of the fight, and its crew with it.
    pub(in crate::game) fn wreck(&mut self, vehicle: Id, destroyed: bool) {
        let status = self.field[vehicle].status;
        if status.has(Status::DEAD) || (status.has(Status::WENT_DOWN) && !destroyed) {
            return;
        }
        self.see(Event::Leaves {
            who: vehicle,
            how: if destroyed { Exit::Destroyed } else { Exit::Adrift },
        });
        self.incapacitate(vehicle);
        if destroyed {
            self.field[vehicle].status.set(Status::DEAD);
        }
        for crew in self.field.sheet(vehicle).company
            & (self.field.board.standing | self.field.board.pending)
        {
            self.see(Event::Leaves { who: crew, how: Exit::Stranded });
            self.incapacitate(crew);
        }
    }

    /// The end of one ship, and with `all_hands` of those aboard.
    pub(in crate::game) fn destroy(&mut self, vehicle: Id, all_hands: bool) {
        if self.field.sheet(vehicle).pooled {
            self.remove_members(vehicle, 1);
            return self.replace_lost_ship(vehicle);
        }
        self.wreck(vehicle, true);
        // Whoever got out has left its fire and its vacuum behind.
        self.field[vehicle].injuries.active &=
            !(CriticalHit::Fire.bit() | CriticalHit::BreakingUp.bit());
        self.field.ship_mut(vehicle).airless_from = u8::MAX;
        for one in self.field.sheet(vehicle).company {
            if all_hands || !self.field.is_conscious(one) {
                self.die(one);
            }
        }
    }
}

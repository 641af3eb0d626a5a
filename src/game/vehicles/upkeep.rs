//! Vehicles from round to round, and from one encounter to the next.

use crate::dice::{Dice, Roller};
use crate::game::choice::Action;
use crate::game::event::{Event, Observer, Occasion};
use crate::game::field::Field;
use crate::game::fight::Fight;
use crate::game::set::Id;
use crate::game::state::status::Status;
use crate::game::state::vehicle::Ship;
use crate::rules::vehicle::CriticalHit;
use crate::rules::{Side, Skill};

/// The tries at Damage Control on system strain that the pause after an encounter has time for.
const TRIES: usize = 5;

impl<'p, R: Roller, O: Observer<'p>> Fight<'p, R, O> {
    fn all_vehicles(&self) -> std::ops::Range<Id> {
        self.field.setup.people..self.field.setup.sheets.len()
    }

    pub(in crate::game) fn start_vehicles_round(&mut self) {
        for vehicle in self.all_vehicles() {
            let ship = self.field.ship_mut(vehicle);
            (ship.pilot_manoeuvres, ship.piloted) = (0, false);
            // Only a beam, system strain or more than its own engines can give need a second look.
            let (held, pushed) = (ship.tractor.is_some(), ship.speed > ship.top_speed);
            if held
                || pushed
                || self.field.is_ionised(vehicle)
                || self.field[vehicle].injuries.active != 0
            {
                self.limit_speed(vehicle);
            }
        }
    }

    /// A beam lets go once its ship is out, and speed falls to what `vehicle` can now make.
    #[inline(never)]
    fn limit_speed(&mut self, vehicle: Id) {
        let ship = *self.field.ship(vehicle);
        let holds = |by: Id| {
            let combatant = &self.field[by];
            combatant.alive > 0 && !combatant.status.has(Status::GONE) && !self.field.is_ionised(by)
        };
        self.field.ship_mut(vehicle).tractor = ship.tractor.filter(|&(by, _)| holds(by.into()));
        if self.field[vehicle].alive > 0 {
            self.set_speed(vehicle, ship.speed.min(self.field.top_speed(vehicle)));
        }
    }

    pub(in crate::game) fn end_vehicles_round(&mut self) {
        for vehicle in self.all_vehicles() {
            let breaking = self.field.suffers(vehicle, CriticalHit::BreakingUp);
            // Those who are conscious have had a round to reach the pods.
            if breaking && self.field.board.round >= self.field[vehicle].injuries.last_round {
                self.destroy(vehicle, false);
            }
        }
        for id in self.field.setup.crew & self.field.board.standing {
            if self.field[id].status.take(Status::LOSES_SLOT) {
                self.slots.demote(id);
                self.order_slots();
            }
        }
    }

    /// What the pause between encounters does for the party's vehicles.
    pub(in crate::game) fn patch_up_vehicles(&mut self) {
        let recovery = self.field.setup.recovery;
        for vehicle in self.all_vehicles() {
            let sheet = self.field.sheet(vehicle);
            if sheet.side != Side::Party || sheet.pooled {
                continue;
            }
            if self.field.suffers(vehicle, CriticalHit::BreakingUp) {
                self.destroy(vehicle, false);
            }
            self.field[vehicle].injuries.tried = [0; 4];
            let crew = self.field.sheet(vehicle).company;
            let skill = |one| self.field.skill_dice(one, Skill::Mechanics).pool();
            let mechanic = (crew.such_that(|one| self.field.is_conscious(one)))
                .best(|one| f32::from(skill(one).strength()));
            let afloat = !self.field[vehicle].status.has(Status::DEAD);
            if let Some(mechanic) = mechanic.filter(|_| afloat && recovery.first_aid) {
                self.overhaul(mechanic, vehicle);
            }
            self.heal(vehicle, 0, recovery.nights.into());
        }
    }

    /// A try for each critical hit, a few at system strain, and the hull's one try if it is left.
    fn overhaul(&mut self, mechanic: Id, vehicle: Id) {
        if self.field[vehicle].alive == 0 {
            self.restart(mechanic, vehicle);
        }
        for _ in 0..self.field[vehicle].injuries.count {
            self.work_on(mechanic, Action::RepairCritical);
        }
        for _ in 0..TRIES {
            if self.field[vehicle].strain > 0 {
                self.work_on(mechanic, Action::RepairSystems);
            }
        }
        let combatant = &self.field[vehicle];
        if combatant.wounds > 0 && !combatant.status.has(Status::TREATED | Status::WENT_DOWN) {
            self.work_on(mechanic, Action::RepairHull);
        }
    }

    fn work_on(&mut self, mechanic: Id, what: Action) {
        self.see(Event::Action { who: mechanic, what });
        self.repair(mechanic, what);
    }

    /// A Hard check gets a drifting hulk going again, barely.
    fn restart(&mut self, mechanic: Id, vehicle: Id) {
        if self.check(mechanic, Occasion::Repair, Skill::Mechanics, Dice::difficulty(3)).passed() {
            self.heal(
                vehicle,
                self.field[vehicle].wounds - (self.field.thresholds(vehicle).0 - 1),
                0,
            );
            self.field[vehicle].alive = 1;
            let ship = self.field.ship_mut(vehicle);
            (ship.top_speed, ship.handling, ship.jury_rigged) = (1, -3, true);
            self.see(Event::Rises { who: vehicle });
        }
    }

    /// Gives `vehicle` the damage that it had as `was` in the encounter `before`.
    pub(in crate::game) fn carry_vehicle(&mut self, vehicle: Id, before: &Field, was: Id) {
        self.carry(vehicle, before, was);
        let (old, ship) = (before.ship(was), self.field.ship_mut(vehicle));
        *ship = Ship {
            top_speed: old.top_speed,
            handling: old.handling,
            defense: old.defense,
            jury_rigged: old.jury_rigged,
            ..*ship
        };
        self.field[vehicle].soak = before[was].soak;
        self.field.sheet(vehicle).company.into_iter().for_each(|crew| self.note_upkeep(crew));
        if before[was].alive == 0 {
            let destroyed = self.field[vehicle].status.take(Status::DEAD);
            self.wreck(vehicle, destroyed);
        }
    }
}

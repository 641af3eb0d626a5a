//! Vehicles from round to round, and from one encounter to the next.

use enumset::EnumSet;

use crate::dice::{Dice, Roller};
use crate::game::choice::{Action, CrewAction};
use crate::game::event::{Event, Occasion};
use crate::game::fight::Fight;
use crate::game::observer::Observer;
use crate::game::player::Player;
use crate::game::set::Id;
use crate::game::state::history::Mark;
use crate::game::state::timed::LastingKind;
use crate::rules::vehicle::CriticalHit;
use crate::rules::{Side, Skill, Status};

/// The tries at Damage Control on system strain that the pause after an encounter has time for.
const TRIES: usize = 5;

impl<'p, P: Player, R: Roller, O: Observer<'p>> Fight<'p, P, R, O> {
    pub(in crate::game) fn start_vehicles_round(&mut self) {
        for vehicle in self.field.setup.vehicle_ids() {
            let ship = self.field.vehicle_mut(vehicle);
            (ship.pilot_manoeuvres, ship.piloted) = (0, false);
            // Only a beam, system strain or more than its own engines can give need a second look.
            let (held, pushed) = (ship.tractor.is_some(), ship.speed > ship.top_speed);
            if held
                || pushed
                || ship.under.contains(LastingKind::Slowed)
                || self.field.is_ionised(vehicle)
                || self.field.vehicle(vehicle).criticals.in_force != EnumSet::empty()
            {
                self.limit_speed(vehicle);
            }
        }
    }

    /// A beam lets go once its ship is out, and speed falls to what `vehicle` can now make.
    #[inline(never)]
    fn limit_speed(&mut self, vehicle: Id) {
        let ship = *self.field.vehicle(vehicle);
        let holds = |by: Id| {
            let state = self.field.vehicle(by);
            state.ships > 0 && !state.marks.contains(Mark::Gone) && !self.field.is_ionised(by)
        };
        self.field.vehicle_mut(vehicle).tractor = ship.tractor.filter(|&(by, _)| holds(by.into()));
        if self.field.vehicle(vehicle).ships > 0 {
            self.set_speed(vehicle, ship.speed.min(self.field.top_speed(vehicle)));
        }
    }

    pub(in crate::game) fn end_vehicles_round(&mut self) {
        for vehicle in self.field.setup.vehicle_ids() {
            let breaking = self.field.suffers(vehicle, CriticalHit::BreakingUp);
            // Those who are conscious have had a round to reach the pods.
            if breaking
                && self.field.board.round >= self.field.vehicle(vehicle).criticals.last_round
            {
                self.destroy(vehicle, false);
            }
        }
        for id in self.field.setup.crew & self.field.board.standing {
            if self.field[id].status.remove(Status::LosesSlot) {
                self.field.slots.demote(id);
                self.order_slots();
            }
        }
    }

    /// What the pause between encounters does for the party's vehicles.
    pub(in crate::game) fn patch_up_vehicles(&mut self) {
        let recovery = self.field.setup.recovery;
        for vehicle in self.field.setup.vehicle_ids() {
            let sheet = self.field.stats(vehicle);
            if sheet.side != Side::Party || sheet.pooled {
                continue;
            }
            if self.field.suffers(vehicle, CriticalHit::BreakingUp) {
                self.destroy(vehicle, false);
            }
            self.field.vehicle_mut(vehicle).criticals.all.tried = [0; 4];
            let crew = self.field.stats(vehicle).company;
            let skill = |one| self.field.skill_dice(one, Skill::Mechanics).pool();
            let mechanic = (crew.such_that(|one| self.field.is_conscious(one)))
                .best(|one| f32::from(skill(one).strength()));
            let afloat = !self.field.vehicle(vehicle).marks.contains(Mark::Dead);
            if let Some(mechanic) = mechanic.filter(|_| afloat && recovery.first_aid) {
                self.overhaul(mechanic, vehicle);
            }
            self.restore_vehicle(vehicle, 0, recovery.nights.into());
        }
    }

    /// A try for each critical hit, a few at system strain, and the hull's one try if it is left.
    fn overhaul(&mut self, mechanic: Id, vehicle: Id) {
        if self.field.vehicle(vehicle).ships == 0 {
            self.restart(mechanic, vehicle);
        }
        for _ in 0..self.field.vehicle(vehicle).criticals.all.count {
            self.work_on(mechanic, CrewAction::RepairCritical);
        }
        for _ in 0..TRIES {
            if self.field.vehicle(vehicle).system_strain > 0 {
                self.work_on(mechanic, CrewAction::RepairSystems);
            }
        }
        let state = self.field.vehicle(vehicle);
        if state.hull_trauma > 0 && !state.hull_repaired && !state.marks.contains(Mark::WentDown) {
            self.work_on(mechanic, CrewAction::RepairHull);
        }
    }

    fn work_on(&mut self, mechanic: Id, what: CrewAction) {
        self.see(Event::Action { who: mechanic, what: Action::Crew(what) });
        self.repair(mechanic, what);
    }

    /// A Hard check gets a drifting hulk going again, barely.
    fn restart(&mut self, mechanic: Id, vehicle: Id) {
        if self.check(mechanic, Occasion::Repair, Skill::Mechanics, Dice::difficulty(3)).passed() {
            self.restore_vehicle(
                vehicle,
                self.field.vehicle(vehicle).hull_trauma - (self.field.thresholds(vehicle).0 - 1),
                0,
            );
            self.field.vehicle_mut(vehicle).ships = 1;
            let ship = self.field.vehicle_mut(vehicle);
            (ship.top_speed, ship.handling, ship.jury_rigged) = (1, -3, true);
            self.see(Event::Rises { who: vehicle });
        }
    }
}

//! Vehicles from round to round, and from one encounter to the next.

use crate::dice::{Dice, Roller};
use crate::field::{Action, Field, Ship, Status};
use crate::fight::Fight;
use crate::fight::event::{Event, Observer, Occasion};
use crate::plan::Id;
use crate::rules::vehicle::CriticalHit;
use crate::rules::{Side, Skill};

/// The tries at Damage Control on system strain that the pause after an encounter has time for.
const TRIES: usize = 5;

impl<'p, R: Roller, O: Observer<'p>> Fight<'p, R, O> {
    fn all_craft(&self) -> std::ops::Range<Id> {
        self.field.stage.people..self.field.stage.sheets.len()
    }

    pub(in crate::fight) fn start_vehicles_round(&mut self) {
        for craft in self.all_craft() {
            let ship = self.field.ship_mut(craft);
            (ship.helm_used, ship.piloted) = (0, false);
            // Only a beam, system strain or more than its own engines can give need a second look.
            let (held, pushed) = (ship.tractor.is_some(), ship.speed > ship.top_speed);
            if held || pushed || self.field.is_ionised(craft) || self.field[craft].scars.active != 0
            {
                self.lose_way(craft);
            }
        }
    }

    /// A beam lets go once its ship is out, and speed falls to what `craft` can now make.
    #[inline(never)]
    fn lose_way(&mut self, craft: Id) {
        let ship = *self.field.ship(craft);
        let holds = |by: Id| {
            let unit = &self.field[by];
            unit.alive > 0 && !unit.status.has(Status::GONE) && !self.field.is_ionised(by)
        };
        self.field.ship_mut(craft).tractor = ship.tractor.filter(|&(by, _)| holds(by.into()));
        if self.field[craft].alive > 0 {
            self.set_speed(craft, ship.speed.min(self.field.top_speed(craft)));
        }
    }

    pub(in crate::fight) fn end_vehicles_round(&mut self) {
        for craft in self.all_craft() {
            let breaking = self.field.suffers(craft, CriticalHit::BreakingUp);
            // Those who are conscious have had a round to reach the pods.
            if breaking && self.field.board.round >= self.field[craft].scars.doom {
                self.destroy(craft, false);
            }
        }
        for id in self.field.stage.crew & self.field.board.standing {
            if self.field[id].status.take(Status::DEMOTED) {
                self.slots.demote(id);
                self.order_slots();
            }
        }
    }

    /// What the pause between encounters does for the party's vehicles.
    pub(in crate::fight) fn patch_up_vehicles(&mut self) {
        let recovery = self.field.stage.recovery;
        for craft in self.all_craft() {
            let sheet = self.field.sheet(craft);
            if sheet.side != Side::Party || sheet.pooled {
                continue;
            }
            if self.field.suffers(craft, CriticalHit::BreakingUp) {
                self.destroy(craft, false);
            }
            self.field[craft].scars.tried = [0; 4];
            let crew = self.field.sheet(craft).company;
            let skill = |one| self.field.skill_dice(one, Skill::Mechanics).pool();
            let mechanic = (crew.such_that(|one| self.field.is_conscious(one)))
                .best(|one| f32::from(skill(one).strength()));
            let afloat = !self.field[craft].status.has(Status::DEAD);
            if let Some(mechanic) = mechanic.filter(|_| afloat && recovery.first_aid) {
                self.overhaul(mechanic, craft);
            }
            self.heal(craft, 0, recovery.nights.into());
        }
    }

    /// A try for each critical hit, a few at system strain, and the hull's one try if it is left.
    fn overhaul(&mut self, mechanic: Id, craft: Id) {
        if self.field[craft].alive == 0 {
            self.restart(mechanic, craft);
        }
        for _ in 0..self.field[craft].scars.count {
            self.work_on(mechanic, Action::RepairCritical);
        }
        for _ in 0..TRIES {
            if self.field[craft].strain > 0 {
                self.work_on(mechanic, Action::RepairSystems);
            }
        }
        let unit = &self.field[craft];
        if unit.wounds > 0 && !unit.status.has(Status::TREATED | Status::WENT_DOWN) {
            self.work_on(mechanic, Action::RepairHull);
        }
    }

    fn work_on(&mut self, mechanic: Id, what: Action) {
        self.see(Event::Action { who: mechanic, what });
        self.repair(mechanic, what);
    }

    /// A Hard check gets a drifting hulk going again, barely.
    fn restart(&mut self, mechanic: Id, craft: Id) {
        if self.check(mechanic, Occasion::Repair, Skill::Mechanics, Dice::difficulty(3)).passed() {
            self.heal(craft, self.field[craft].wounds - (self.field.thresholds(craft).0 - 1), 0);
            self.field[craft].alive = 1;
            let ship = self.field.ship_mut(craft);
            (ship.top_speed, ship.handling, ship.jury_rigged) = (1, -3, true);
            self.see(Event::Rises { who: craft });
        }
    }

    /// Gives `craft` the damage that it had as `was` in the encounter `before`.
    pub(in crate::fight) fn carry_craft(&mut self, craft: Id, before: &Field, was: Id) {
        self.carry(craft, before, was);
        let (old, ship) = (before.ship(was), self.field.ship_mut(craft));
        *ship = Ship {
            top_speed: old.top_speed,
            handling: old.handling,
            defense: old.defense,
            jury_rigged: old.jury_rigged,
            ..*ship
        };
        self.field[craft].soak = before[was].soak;
        self.field.sheet(craft).company.into_iter().for_each(|crew| self.note_trouble(crew));
        if before[was].alive == 0 {
            let destroyed = self.field[craft].status.take(Status::DEAD);
            self.wreck(craft, destroyed);
        }
    }
}

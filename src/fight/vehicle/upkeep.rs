//! Vehicles from round to round, and from one encounter to the next.

use crate::dice::{Dice, Roller};
use crate::field::{Action, Field, Ship, Status};
use crate::fight::Fight;
use crate::fight::event::{Event, Observer, Occasion};
use crate::plan::Id;
use crate::rules::vehicle::CriticalHit;
use crate::rules::{Side, Skill};

impl<'p, R: Roller, O: Observer<'p>> Fight<'p, R, O> {
    fn all_craft(&self) -> std::ops::Range<Id> {
        self.field.stage.people..self.field.stage.sheets.len()
    }

    pub(in crate::fight) fn start_vehicles_round(&mut self) {
        for craft in self.all_craft() {
            let ship = *self.field.ship(craft);
            let held = ship.tractor.filter(|&(by, _)| {
                self.field[by.into()].alive > 0 && !self.field.is_ionised(by.into())
            });
            *self.field.ship_mut(craft) =
                Ship { helm_used: 0, piloted: false, tractor: held, ..ship };
            if self.field[craft].alive > 0 {
                self.set_speed(craft, ship.speed.min(self.field.top_speed(craft)));
            }
        }
    }

    pub(in crate::fight) fn end_vehicles_round(&mut self) {
        for craft in self.all_craft() {
            if self.field.suffers(craft, CriticalHit::BreakingUp)
                && self.field.board.round >= self.field[craft].scars.doom
            {
                self.field[craft].scars.active &= !(1 << CriticalHit::BreakingUp as u32);
                // Those who are conscious have had a round to reach the pods.
                self.destroy(craft, false);
                let crew = self.field.stage.hull(craft).crew;
                crew.such_that(|one| {
                    !self.field.sheet(one).pooled && !self.field.is_conscious(one)
                })
                .into_iter()
                .for_each(|one| self.die(one));
            }
        }
        for id in self.field.stage.crew {
            if self.field[id].status.take(Status::DEMOTED) {
                self.slots.demote(id);
                self.order_slots();
            }
        }
    }

    /// The party's repairs between encounters, by the best mechanic aboard each vehicle.
    pub(in crate::fight) fn patch_up_vehicles(&mut self) {
        let recovery = self.field.stage.recovery;
        for craft in self.all_craft() {
            let sheet = self.field.sheet(craft);
            if self.field.suffers(craft, CriticalHit::BreakingUp) {
                self.destroy(craft, false);
            }
            let crew =
                self.field.stage.hull(craft).crew.such_that(|one| self.field.is_conscious(one));
            let skill = |one| self.field.skill_dice(one, Skill::Mechanics).pool();
            let mechanic =
                crew.best(|one| f32::from(5 * skill(one).ability + 7 * skill(one).proficiency));
            let repairable = sheet.side == Side::Party
                && !sheet.pooled
                && !self.field[craft].status.has(Status::DEAD);
            let Some(mechanic) = mechanic.filter(|_| repairable && recovery.first_aid) else {
                continue;
            };
            if self.field[craft].alive == 0 {
                self.restart(mechanic, craft);
            }
            let wanted = [
                (self.field[craft].scars.count > 0, Action::RepairCritical),
                (self.field[craft].strain > 0, Action::RepairSystems),
                (
                    self.field[craft].wounds > 0
                        && !self.field[craft].status.has(Status::TREATED | Status::WENT_DOWN),
                    Action::RepairHull,
                ),
            ];
            for (_, what) in wanted.into_iter().filter(|&(wanted, _)| wanted) {
                self.see(Event::Action { who: mechanic, what });
                self.repair(mechanic, what);
            }
            self.heal(craft, 0, recovery.nights.into());
        }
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
        self.field.company(craft).into_iter().for_each(|crew| self.note_trouble(crew));
        if before[was].alive == 0 {
            let destroyed = self.field[craft].status.take(Status::DEAD);
            self.wreck(craft, destroyed);
        }
    }
}

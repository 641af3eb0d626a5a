//! Crew actions.

use crate::dice::{Dice, Roller, Symbols};
use crate::field::{Action, Lasting, Moment, Status};
use crate::fight::Fight;
use crate::fight::event::{Cause, Observer, Occasion};
use crate::plan::Id;
use crate::rules::switches::DamageControl;
use crate::rules::talent::Gain;
use crate::rules::vehicle::{advantage_difficulty, repair_difficulty};
use crate::rules::{Characteristic, Skill};

/// The net successes of a roll, as a count.
fn successes(rolled: Symbols) -> u8 {
    rolled.success.clamp(0, 30) as u8
}

/// One, and one more for each two Advantage.
fn upgrades(rolled: Symbols) -> u8 {
    1 + (rolled.advantage.clamp(0, 30) / 2) as u8
}

impl<'p, R: Roller, O: Observer<'p>> Fight<'p, R, O> {
    /// A check at a plain `difficulty`, if it passes.
    fn attempt(&mut self, id: Id, skill: Skill, difficulty: u8) -> Option<Symbols> {
        Some(self.check(id, Occasion::Action, skill, Dice::difficulty(difficulty)))
            .filter(|rolled| rolled.passed())
    }

    /// The same with the easier of an Average check in one skill and a Hard one in another.
    fn attempt_either(&mut self, id: Id, average: Skill, hard: Skill) -> Option<Symbols> {
        let size = |skill| self.field.skill_dice(id, skill).pool();
        let dice = |skill| size(skill).ability + size(skill).proficiency;
        if dice(hard) > dice(average) + 1 {
            self.attempt(id, hard, 3)
        } else {
            self.attempt(id, average, 2)
        }
    }

    /// `None` is a failed check.
    fn crew_action(&mut self, id: Id, what: Action) -> Option<()> {
        let craft = self.field.sheet(id).body;
        let until_next_turn = (id, Moment::TurnStart, 1);
        let rounds = |count: u8| (id, Moment::TurnStart, count);
        match what {
            Action::GainAdvantage(foe) => self.gain_advantage(id, foe),
            Action::BrilliantEvasion(foe) => {
                (
                    self.field.ship_mut(craft).piloted,
                    self.field.ship_mut(craft).evaded_brilliantly,
                ) = (true, true);
                let opposed = self
                    .field
                    .opposing_dice(self.field.pilot(foe)?, self.field.stage.hull(foe).piloting);
                self.pilot_check(id, Occasion::Action, opposed).passed().then_some(())?;
                let agility = self.field[id].characteristics[Characteristic::Agility as usize];
                self.field.add_timed(craft, Lasting::Evading(foe as u8), 1, rounds(agility));
            }
            Action::FullThrottle => {
                self.field.ship_mut(craft).piloted = true;
                self.pilot_check(id, Occasion::Action, Dice::difficulty(3))
                    .passed()
                    .then_some(())?;
                let cunning = self.field[id].characteristics[Characteristic::Cunning as usize];
                self.field.add_timed(craft, Lasting::Throttle, 1, rounds(cunning));
            }
            Action::BreakTractor => {
                self.field.ship_mut(craft).piloted = true;
                let (_, rating) = self.field.ship(craft).tractor?;
                self.pilot_check(id, Occasion::Action, Dice::difficulty(rating.min(20)))
                    .passed()
                    .then_some(())?;
                self.field.ship_mut(craft).tractor = None;
            }
            Action::RepairSystems
            | Action::RepairHull
            | Action::RepairCritical
            | Action::ManualRepairs => self.repair(id, what)?,
            Action::Copilot => {
                self.field.ship_mut(craft).copiloted =
                    successes(self.attempt(id, self.field.stage.hull(craft).piloting, 2)?)
            }
            Action::PlotCourse => {
                self.field.ship_mut(craft).plotted =
                    successes(self.attempt_either(id, Skill::Astrogation, Skill::Perception)?)
            }
            Action::BoostShields => {
                let rolled = self.attempt(id, Skill::Mechanics, 3)?;
                self.strain(craft, 1, Cause::Choice);
                self.field.add_timed(craft, Lasting::ShieldsBoosted, 1, rounds(successes(rolled)));
            }
            Action::FireDiscipline => {
                let rolled = self.attempt(
                    id,
                    self.field.better_skill(id, [Skill::Leadership, Skill::Discipline]),
                    3,
                )?;
                self.field.ship_mut(craft).directed = successes(rolled).div_ceil(2);
                if rolled.advantage >= 3 {
                    self.field.add_timed(craft, Lasting::Disciplined, 1, until_next_turn);
                }
            }
            Action::FireControl => {
                self.field.add_timed(craft, Lasting::FireControl, 1, until_next_turn)
            }
            Action::SliceSystems(foe) => {
                let rolled = self.attempt(id, Skill::Computers, 3)?;
                self.field.add_timed(foe, Lasting::ShieldsSliced, 1, rounds(successes(rolled)));
                self.strain(foe, (rolled.advantage >= 2).into(), Cause::Talent);
                if rolled.triumph > 0 {
                    self.knock_out_component(foe, false);
                }
            }
            Action::SpoofMissiles => {
                let rolled = self.attempt_either(id, Skill::Computers, Skill::Vigilance)?;
                self.field.add_timed(craft, Lasting::Spoofing, upgrades(rolled), until_next_turn);
            }
            Action::BlanketBarrage(arm) => {
                self.discharge(id, craft, arm, self.field.mounts_ready(craft, arm));
                let rolled = self.attempt(id, Skill::Gunnery, 2)?;
                self.field.add_timed(
                    craft,
                    Lasting::Blanket(arm as u8),
                    upgrades(rolled),
                    self.through_next_turn(id),
                );
            }
            Action::Treat(_)
            | Action::Operate(_)
            | Action::Douse
            | Action::BreakFree
            | Action::Talent(_) => {}
        }
        Some(())
    }

    pub(in crate::fight) fn take_crew_action(&mut self, id: Id, what: Action) {
        self.crew_action(id, what);
    }

    /// Gains the advantage over `foe`, or cancels the one that it has.
    fn gain_advantage(&mut self, id: Id, foe: Id) {
        let craft = self.field.sheet(id).body;
        let ship = *self.field.ship(craft);
        let gains = if Id::from(ship.duel.0) == foe { ship.duel.1 } else { 0 };
        self.field.ship_mut(craft).piloted = true;
        let tailed = self.field.is_under(foe, Lasting::Advantage(craft as u8));
        let difficulty = advantage_difficulty(ship.speed, self.field.ship(foe).speed)
            + if tailed { gains.min(20) } else { 0 };
        if self.pilot_check(id, Occasion::Action, Dice::difficulty(difficulty)).passed() {
            self.field.end_timed(|timed| {
                Id::from(timed.on) == foe && timed.what == Lasting::Advantage(craft as u8)
            });
            self.field.add_timed(
                craft,
                Lasting::Advantage(foe as u8),
                1,
                (id, Moment::RoundEnd, 2),
            );
            self.field.ship_mut(craft).duel = (foe as u8, gains.saturating_add(1));
            self.field.ship_mut(foe).duel = (craft as u8, gains.saturating_add(1));
        }
    }

    /// Damage Control, and Manual Repairs.
    pub(super) fn repair(&mut self, id: Id, what: Action) -> Option<()> {
        let (sheet, rules) = (self.field.sheet(id), &self.field.stage.rules);
        let (craft, (hull, systems)) = (sheet.body, self.field.thresholds(sheet.body));
        let unit = self.field[craft];
        if matches!(what, Action::RepairHull | Action::ManualRepairs) {
            self.field[craft].status.set(Status::TREATED);
        }
        match what {
            Action::RepairSystems => {
                let rolled =
                    self.attempt(id, Skill::Mechanics, repair_difficulty(unit.strain, systems))?;
                let removed = if rules.damage_control_strain == DamageControl::One {
                    1
                } else {
                    successes(rolled)
                };
                self.heal(
                    craft,
                    0,
                    i32::from(removed) + i32::from(sheet.traits[Gain::RepairSystems]),
                );
            }
            Action::RepairHull => {
                let rolled =
                    self.attempt(id, Skill::Mechanics, repair_difficulty(unit.wounds, hull))?;
                self.heal(
                    craft,
                    i32::from(rolled.success) + i32::from(sheet.traits[Gain::RepairHull]),
                    0,
                );
            }
            Action::ManualRepairs => {
                let rolled = self.attempt(id, Skill::Athletics, 3)?;
                self.heal(craft, successes(rolled).div_ceil(2).into(), 0);
            }
            _ => {
                let severity = (1..=4).rfind(|&severity| unit.scars.of_severity(severity) > 0)?;
                self.attempt(id, Skill::Mechanics, severity)?;
                self.repair_critical(craft, severity);
            }
        }
        Some(())
    }
}

//! Crew actions.

use crate::dice::{Dice, Roller, Symbols};
use crate::game::choice::{CrewAction, PilotManoeuvre};
use crate::game::event::{Cause, Occasion};
use crate::game::field::Field;
use crate::game::fight::Fight;
use crate::game::observer::Observer;
use crate::game::player::Player;
use crate::game::set::{Id, Set};
use crate::game::state::timed::Lasting;
use crate::game::talents::context::Context;
use crate::rules::talent::Trait;
use crate::rules::vehicle::{DOGFIGHT_SPEED, SMALL_CRAFT, advantage_difficulty};
use crate::rules::{Characteristic, Moment, Skill};

/// The net successes of a roll, as a count.
pub(super) fn successes(rolled: Symbols) -> u8 {
    rolled.success.clamp(0, 30) as u8
}

/// One, and one more for each two Advantage.
fn upgrades(rolled: Symbols) -> u8 {
    1 + (rolled.advantage.clamp(0, 30) / 2) as u8
}

impl Field<'_> {
    /// Whether `vehicle` can try to gain the advantage.
    pub fn can_dogfight(&self, vehicle: Id) -> bool {
        self.can_steer(vehicle, PilotManoeuvre::Evade)
            && self.vehicle(vehicle).speed >= DOGFIGHT_SPEED
    }

    /// Whether `id`, who is aboard a vehicle, can take `what`.
    pub fn allows_crew_action(&self, id: Id, what: CrewAction) -> bool {
        let (sheet, own) = (self.sheet(id), self.sheet(id).body);
        let (vehicle, has) = (self.vehicle(own), |talent| sheet.traits.has(talent));
        let pilots = self.is_pilot(id) && !vehicle.piloted;
        // The gap to an enemy vehicle that is still in the fight.
        let gap = |foe: Id| {
            let crew =
                self.targets(sheet).into_iter().find(|&it| it != foe && self.sheet(it).body == foe);
            crew.map(|it| self.gap(id, it))
        };
        let is_near = |foe| gap(foe).is_some_and(|gap| gap <= 1);
        match what {
            CrewAction::GainAdvantage(foe) => pilots && self.can_dogfight(own) && is_near(foe),
            CrewAction::BrilliantEvasion(foe) => {
                pilots
                    && has(Trait::BrilliantEvasion)
                    && !vehicle.evaded_brilliantly
                    && vehicle.speed > 0
                    && is_near(foe)
            }
            CrewAction::FullThrottle => pilots && has(Trait::FullThrottle),
            CrewAction::BreakTractor => pilots && vehicle.tractor.is_some(),
            CrewAction::RepairSystems => vehicle.system_strain > 0,
            CrewAction::RepairHull | CrewAction::ManualRepairs => {
                !vehicle.hull_repaired && self.can_patch_hull(id)
            }
            CrewAction::RepairCritical => self.worst_repairable(own).is_some(),
            CrewAction::Copilot => !self.is_pilot(id),
            CrewAction::BoostShields => self.has_shields(own),
            CrewAction::FireControl => has(Trait::FireControl),
            CrewAction::SliceSystems(foe) => gap(foe).is_some(),
            CrewAction::BlanketBarrage(weapon) => {
                let guns = Set::from_bits(self.guns_ready(own).into());
                self.stats(own).silhouette > SMALL_CRAFT
                    && guns.into_iter().any(|gun| gun == weapon)
            }
            CrewAction::PlotCourse | CrewAction::FireDiscipline | CrewAction::SpoofMissiles => true,
        }
    }
}

impl<'p, P: Player, R: Roller, O: Observer<'p>> Fight<'p, P, R, O> {
    /// A check at a plain `difficulty`, if it passes.
    pub(in crate::game) fn attempt(
        &mut self,
        id: Id,
        skill: Skill,
        difficulty: u8,
    ) -> Option<Symbols> {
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

    pub(in crate::game) fn take_crew_action(&mut self, id: Id, what: CrewAction) {
        use CrewAction::*;
        match what {
            GainAdvantage(_) | BrilliantEvasion(_) | FullThrottle | BreakTractor => {
                self.pilot_action(id, what)
            }
            RepairSystems | RepairHull | RepairCritical | ManualRepairs => self.repair(id, what),
            _ => self.support_action(id, what),
        };
    }

    /// A pilot-only action, of which a ship has one a round. `None` is one that failed.
    fn pilot_action(&mut self, id: Id, what: CrewAction) -> Option<()> {
        let vehicle = self.field.sheet(id).body;
        let first = !std::mem::replace(&mut self.field.vehicle_mut(vehicle).piloted, true);
        let values = self.field[id].characteristics;
        let rounds = |of: Characteristic| (id, Moment::TurnStart, values[of as usize]);
        match what {
            _ if !first => return None,
            CrewAction::GainAdvantage(foe) => self.gain_advantage(id, foe)?,
            CrewAction::BrilliantEvasion(foe) => {
                self.field.vehicle_mut(vehicle).evaded_brilliantly = true;
                let skill = self.field.setup.vehicle(foe).piloting;
                self.attempt_piloting(id, self.field.opposing_dice(self.field.pilot(foe)?, skill))?;
                let evading = Lasting::Evading(foe as u8);
                self.field.add_timed(vehicle, evading, 1, rounds(Characteristic::Agility));
            }
            CrewAction::FullThrottle => {
                self.attempt_piloting(id, Dice::difficulty(3))?;
                self.field.add_timed(
                    vehicle,
                    Lasting::Throttle,
                    self.field.sheet(id).traits[Trait::FullThrottle],
                    rounds(Characteristic::Cunning),
                );
            }
            _ => {
                let (_, rating) = self.field.vehicle(vehicle).tractor?;
                self.attempt_piloting(id, Dice::difficulty(rating.min(20)))?;
                self.field.vehicle_mut(vehicle).tractor = None;
            }
        }
        Some(())
    }

    /// The Piloting check of an action, if it passes.
    fn attempt_piloting(&mut self, id: Id, dice: Dice) -> Option<()> {
        self.pilot_check(id, Occasion::Action, dice).passed().then_some(())
    }

    /// An action that helps the ship or hinders its enemy. `None` is one that failed.
    fn support_action(&mut self, id: Id, what: CrewAction) -> Option<()> {
        let vehicle = self.field.sheet(id).body;
        let rounds = |count: u8| (id, Moment::TurnStart, count);
        match what {
            CrewAction::Copilot => {
                let dice = Dice::difficulty(2) + Dice::signed(self.field.handling(vehicle));
                let skill = self.field.setup.vehicle(vehicle).piloting;
                let rolled = self.check(id, Occasion::Action, skill, dice);
                self.field.vehicle_mut(vehicle).copiloted = successes(rolled);
            }
            CrewAction::PlotCourse => {
                let rolled = self.attempt_either(id, Skill::Astrogation, Skill::Perception)?;
                self.field.vehicle_mut(vehicle).plotted = successes(rolled);
            }
            CrewAction::BoostShields if self.field.has_shields(vehicle) => {
                let rolled = self.attempt(id, Skill::Mechanics, 3)?;
                self.strain_systems(vehicle, 1, Cause::Choice);
                self.field.add_timed(
                    vehicle,
                    Lasting::ShieldsBoosted,
                    1,
                    rounds(successes(rolled)),
                );
            }
            CrewAction::FireDiscipline => {
                let skill = self.field.better_skill(id, [Skill::Leadership, Skill::Discipline]);
                let rolled = self.attempt(id, skill, 3)?;
                self.field.vehicle_mut(vehicle).directed = successes(rolled).div_ceil(2);
                if rolled.advantage >= 3 {
                    self.field.add_timed(vehicle, Lasting::Disciplined, 1, rounds(1));
                }
            }
            CrewAction::FireControl => {
                self.field.add_timed(vehicle, Lasting::FireControl, 1, rounds(1))
            }
            CrewAction::SliceSystems(foe) => {
                let context = Context::between(id, self.field.pilot(foe));
                let rolled = self.check_in(
                    context,
                    Occasion::Action,
                    Skill::Computers,
                    Dice::difficulty(3),
                    0,
                );
                rolled.passed().then_some(())?;
                self.field.add_timed(foe, Lasting::ShieldsSliced, 1, rounds(successes(rolled)));
                self.strain_systems(foe, (rolled.advantage >= 2).into(), Cause::Talent);
                if let Some(weapon) = self.working_weapon(foe).filter(|_| rolled.triumph > 0) {
                    self.take_offline(foe, weapon, false);
                }
            }
            CrewAction::SpoofMissiles => {
                let rolled = self.attempt_either(id, Skill::Computers, Skill::Vigilance)?;
                self.field.add_timed(vehicle, Lasting::Spoofing, upgrades(rolled), rounds(1));
            }
            CrewAction::BlanketBarrage(weapon) => {
                self.discharge(id, vehicle, weapon, self.field.mounts_ready(vehicle, weapon));
                let rolled = self.attempt(id, Skill::Gunnery, 2)?;
                let span = self.through_next_turn(id);
                self.field.add_timed(
                    vehicle,
                    Lasting::Blanket(weapon as u8),
                    upgrades(rolled),
                    span,
                );
            }
            _ => {}
        }
        Some(())
    }

    /// Gains the advantage over `foe`, or cancels the one that it has.
    fn gain_advantage(&mut self, id: Id, foe: Id) -> Option<()> {
        let vehicle = self.field.sheet(id).body;
        self.field.can_dogfight(vehicle).then_some(())?;
        let (ship, theirs) = (*self.field.vehicle(vehicle), Lasting::Advantage(vehicle as u8));
        let gains = if Id::from(ship.duel.0) == foe { ship.duel.1.min(20) } else { 0 };
        let harder = if self.field.is_under(foe, theirs) { gains } else { 0 };
        let difficulty = advantage_difficulty(ship.speed, self.field.vehicle(foe).speed) + harder;
        let formations = self.field.formation_advantage(vehicle, foe);
        self.attempt_piloting(id, Dice::difficulty(difficulty) + formations)?;
        self.field.end_timed(|timed| Id::from(timed.on) == foe && timed.what == theirs);
        self.field.add_timed(vehicle, Lasting::Advantage(foe as u8), 1, (id, Moment::RoundEnd, 2));
        self.field.vehicle_mut(vehicle).duel = (foe as u8, gains + 1);
        self.field.vehicle_mut(foe).duel = (vehicle as u8, gains + 1);
        Some(())
    }
}

//! Critical hits and collisions, and putting them right.

use crate::dice::Roller;
use crate::field::{Lasting, Moment, Status};
use crate::fight::Fight;
use crate::fight::event::{Cause, Condition, Event, Observer, WeaponFate};
use crate::model::Arc;
use crate::plan::Id;
use crate::rules::vehicle::CriticalHit::{self, *};
use crate::rules::vehicle::SMALL_CRAFT;
use crate::text::Word;

const SHIELD_HITS: [CriticalHit; 4] = [LosingPower, ShieldsFailing, ShieldsDown, ShieldOverload];

impl<'p, R: Roller, O: Observer<'p>> Fight<'p, R, O> {
    /// A major collision is eased by half as much defence as a minor one.
    pub(in crate::fight) fn collide(&mut self, craft: Id, major: bool) {
        if self.field[craft].status.has(Status::DEAD) {
            return;
        }
        let eased = i32::from(self.field.best_defense(craft)) * if major { 5 } else { 10 };
        let (roll, bonus) = (self.roller.die(100), self.earlier_hits(craft) - eased);
        let pooled = self.field.sheet(craft).pooled && !self.field.stage.hull(craft).per_ship;
        match () {
            _ if !major && i32::from(roll) + bonus <= 0 => {}
            _ if pooled => self.cull(craft, 1),
            _ => self.take_critical_hit(craft, roll, bonus, self.field.angled_zone(craft)),
        }
    }

    fn earlier_hits(&self, craft: Id) -> i32 {
        10 * i32::from(self.field[craft].scars.count)
    }

    #[inline(never)]
    pub(in crate::fight) fn roll_critical_hit(&mut self, craft: Id, bonus: i32, zone: Arc) {
        if !self.field[craft].status.has(Status::DEAD) {
            let roll = self.roller.die(100);
            self.take_critical_hit(craft, roll, bonus + self.earlier_hits(craft), zone);
        }
    }

    fn take_critical_hit(&mut self, craft: Id, roll: u8, bonus: i32, zone: Arc) {
        let (hit, hull) =
            (CriticalHit::rolled(i32::from(roll) + bonus), self.field.stage.hull(craft));
        self.see(Event::CriticalHit { craft, roll, bonus, hit });
        let hit = if hit == MajorHullBreach && hull.planetary { Destabilized } else { hit };
        // A squadron's pilots are not tracked one by one, so nothing befalls one of them alone.
        let spared = self.field.sheet(craft).pooled && matches!(hit, Fire | MajorHullBreach);
        let again = self.field.suffers(craft, hit);
        let scars = &mut self.field[craft].scars;
        scars.add(hit.severity());
        scars.active |= if hit.lasts() && !spared { hit.bit() } else { 0 };
        match hit {
            MechanicalStress => self.strain(craft, 1, Cause::Injury),
            Jostled | Tailspin => self.shake_crew(craft, hit),
            LosingPower | ShieldsFailing | ShieldsDown | ShieldOverload => {
                self.hit_shields(craft, hit, zone)
            }
            KnockedOffCourse => self.field.ship_mut(craft).off_course = true,
            ComponentHit => self.knock_out_component(craft, false),
            MajorSystemFailure => self.knock_out_component(craft, true),
            EngineDamaged | EnginesDown => {
                let ship = self.field.ship_mut(craft);
                ship.top_speed -= u8::from(hit == EngineDamaged && ship.top_speed > 1);
                self.set_speed(
                    craft,
                    self.field.ship(craft).speed.min(self.field.top_speed(craft)),
                );
            }
            MajorHullBreach if !again && !spared => self.vent(craft),
            Destabilized => self.check_hull(craft, zone),
            Fire => {
                self.trouble_crew(craft);
                self.strain(craft, 2, Cause::Injury);
            }
            BreakingUp if !again => {
                self.field[craft].scars.doom = self.field.board.round.saturating_add(1)
            }
            Vaporized => self.destroy(craft, true),
            NavicomputerFailure | PowerFluctuations | MajorHullBreach | BreakingUp => {}
        }
    }

    /// Jostled, and Tailspin.
    fn shake_crew(&mut self, craft: Id, hit: CriticalHit) {
        if let Some(pilot) = self.field.pilot(craft).filter(|_| hit == Tailspin) {
            self.field.add_timed(craft, Lasting::Tailspin, 1, self.through_next_turn(pilot));
        }
        for one in self.field.sheet(craft).company & self.field.board.standing {
            if hit == Tailspin {
                self.afflict(one, Condition::Immobilised, 1);
            } else {
                self.strain(one, (!self.field.sheet(craft).pooled).into(), Cause::Injury);
                self.afflict(one, Condition::Disoriented, 1);
            }
        }
    }

    /// A small ship has as many rounds of air as its silhouette.
    fn vent(&mut self, craft: Id) {
        let silhouette = self.field.sheet(craft).silhouette;
        if silhouette <= SMALL_CRAFT {
            self.field.ship_mut(craft).airless_from =
                self.field.board.round.saturating_add(silhouette);
            self.trouble_crew(craft);
        }
    }

    fn trouble_crew(&mut self, craft: Id) {
        for one in self.field.sheet(craft).company {
            self.field[one].status.set(Status::TROUBLED);
        }
    }

    /// A ship with no defence to lose takes system strain, or loses armour.
    fn hit_shields(&mut self, craft: Id, hit: CriticalHit, zone: Arc) {
        let shielded = self.field.stage.hull(craft).defense != [0; 4];
        self.weaken_shields(craft, hit, zone);
        let strain = match hit {
            ShieldOverload => 2,
            _ if shielded => 0,
            LosingPower => 1,
            ShieldsFailing => 2,
            _ => 4,
        };
        if hit == ShieldOverload {
            let unit = &mut self.field[craft];
            unit.soak -= i16::from(!shielded && unit.soak > 0);
            // It counts as tried, which puts it past repair until the encounter is over.
            let tried = &mut unit.scars.tried[usize::from(hit.severity()) - 1];
            *tried = tried.saturating_add(1);
        }
        self.strain(craft, strain, Cause::Injury);
    }

    fn weaken_shields(&mut self, craft: Id, hit: CriticalHit, zone_hit: Arc) {
        for (&zone, defense) in Arc::ALL.iter().zip(&mut self.field.ship_mut(craft).defense) {
            *defense = match (hit, zone == zone_hit) {
                (ShieldOverload, _) | (ShieldsDown, true) => 0,
                (LosingPower, false) => *defense,
                _ => defense.saturating_sub(1),
            };
        }
    }

    /// Repairs one critical hit of `severity`: the worst that is in force.
    pub(super) fn repair_critical(&mut self, craft: Id, severity: u8) {
        self.see(Event::Mended { who: craft, severity });
        let too_soon = self.field[craft].scars.tried[usize::from(severity) - 1] > 0;
        let repairable = |&hit: &CriticalHit| {
            hit.severity() == severity
                && self.field.suffers(craft, hit)
                && !(hit == ShieldOverload && too_soon)
        };
        let repaired = CriticalHit::ALL.iter().copied().rfind(repairable);
        self.field[craft].scars.remove(severity);
        if let Some(hit) = repaired {
            self.field[craft].scars.active &= !hit.bit();
            let more = self.undo(craft, hit) && self.field[craft].scars.of_severity(severity) > 0;
            self.field[craft].scars.active |= if more { hit.bit() } else { 0 };
        }
    }

    /// Gives back what `hit` took, and tells whether another of its kind is still in force.
    fn undo(&mut self, craft: Id, hit: CriticalHit) -> bool {
        let (sheet, hull) = (self.field.sheet(craft), self.field.stage.hull(craft));
        let wrecked = |fight: &Self| {
            (0..sheet.arms.len()).find(|&arm| fight.field.arm(craft, arm).wrecked > 0)
        };
        match (hit, wrecked(self)) {
            (MajorSystemFailure, Some(arm)) => {
                self.field.arm_mut(craft, arm).wrecked -= 1;
                return wrecked(self).is_some();
            }
            (EngineDamaged, _) if !self.field.ship(craft).jury_rigged => {
                let ship = self.field.ship_mut(craft);
                ship.top_speed = (ship.top_speed + 1).min(hull.top_speed);
                return ship.top_speed < hull.top_speed;
            }
            (MajorHullBreach, _) => self.field.ship_mut(craft).airless_from = u8::MAX,
            (
                LosingPower | ShieldsFailing | ShieldsDown | ShieldOverload | MajorSystemFailure,
                _,
            ) => {
                self.field.ship_mut(craft).defense = hull.defense;
                if hit == ShieldOverload {
                    self.field[craft].soak = sheet.soak.into();
                }
                for other in SHIELD_HITS {
                    if self.field.suffers(craft, other) {
                        self.weaken_shields(craft, other, Arc::Fore);
                    }
                }
            }
            _ => {}
        }
        false
    }

    /// The first of `craft`'s weapons that is loaded and not already out of action.
    pub(super) fn working_weapon(&self, craft: Id) -> Option<usize> {
        let arms = &self.field.sheet(craft).arms;
        (0..arms.len()).find(|&arm| {
            let state = self.field.arm(craft, arm);
            self.field[craft].unusable >> arm & 1 == 0
                && state.wrecked < arms[arm].count
                && state.offline_until < self.field.board.round.max(1)
        })
    }

    /// The attacker's pick of a component: the first weapon that works, or else the shields.
    pub(in crate::fight) fn knock_out_component(&mut self, craft: Id, for_good: bool) {
        match self.working_weapon(craft) {
            Some(arm) => self.take_offline(craft, arm, for_good),
            None if for_good => self.field.ship_mut(craft).defense = [0; 4],
            None => {
                let crew = self.field.sheet(craft).company.first().unwrap_or(0);
                self.field.add_timed(craft, Lasting::ShieldsOff, 1, (crew, Moment::RoundEnd, 2));
            }
        }
    }

    /// One mount is out until the next round ends, or until it is repaired.
    pub(in crate::fight) fn take_offline(&mut self, craft: Id, arm: usize, for_good: bool) {
        let fate = if for_good { WeaponFate::Major } else { WeaponFate::Offline };
        self.see(Event::Weapon { owner: craft, arm, fate });
        let round = self.field.board.round;
        let state = self.field.arm_mut(craft, arm);
        if for_good {
            state.wrecked += 1;
        } else {
            state.offline_until = round.saturating_add(1);
        }
    }
}

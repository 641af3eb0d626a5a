//! Critical hits and collisions.

use crate::dice::Roller;
use crate::game::event::{Cause, Condition, Event, WeaponFate};
use crate::game::field::Field;
use crate::game::fight::Fight;
use crate::game::observer::Observer;
use crate::game::player::Player;
use crate::game::set::Id;
use crate::game::state::history::Mark;
use crate::game::state::timed::Lasting;
use crate::game::state::vehicle::VehicleState;
use crate::model::Arc;
use crate::rules::Moment;
use crate::rules::vehicle::CriticalHit::{self, *};
use crate::rules::vehicle::SMALL_CRAFT;
use crate::text::Word;

impl Field<'_> {
    #[inline]
    pub fn suffers(&self, vehicle: Id, hit: CriticalHit) -> bool {
        self.vehicle(vehicle).criticals.in_force.contains(hit)
    }
}

impl<'p, P: Player, R: Roller, O: Observer<'p>> Fight<'p, P, R, O> {
    /// A major collision is eased by half as much defence as a minor one.
    pub(in crate::game) fn collide(&mut self, vehicle: Id, major: bool) {
        if self.field.vehicle(vehicle).marks.contains(Mark::Dead) {
            return;
        }
        let eased = i32::from(self.field.best_defense(vehicle)) * if major { 5 } else { 10 };
        let (roll, bonus) = (self.roller.die(100), self.earlier_hits(vehicle) - eased);
        let pooled =
            self.field.stats(vehicle).pooled && !self.field.setup.vehicle(vehicle).per_ship;
        match () {
            _ if !major && i32::from(roll) + bonus <= 0 => {}
            _ if pooled => self.remove_ships(vehicle, 1),
            _ => self.take_critical_hit(vehicle, roll, bonus, self.field.angled_zone(vehicle)),
        }
    }

    fn earlier_hits(&self, vehicle: Id) -> i32 {
        10 * i32::from(self.field.vehicle(vehicle).criticals.all.count)
    }

    #[inline(never)]
    pub(in crate::game) fn roll_critical_hit(&mut self, vehicle: Id, bonus: i32, zone: Arc) {
        if !self.field.vehicle(vehicle).marks.contains(Mark::Dead) {
            let roll = self.roller.die(100);
            self.take_critical_hit(vehicle, roll, bonus + self.earlier_hits(vehicle), zone);
        }
    }

    fn take_critical_hit(&mut self, vehicle: Id, roll: u8, bonus: i32, zone: Arc) {
        let (hit, hull) =
            (CriticalHit::rolled(i32::from(roll) + bonus), self.field.setup.vehicle(vehicle));
        self.see(Event::CriticalHit { vehicle, roll, bonus, hit });
        let hit = if hit == MajorHullBreach && hull.planetary { Destabilized } else { hit };
        // A squadron's pilots are not tracked one by one, so nothing befalls one of them alone.
        let spared = self.field.stats(vehicle).pooled && matches!(hit, Fire | MajorHullBreach);
        let again = self.field.suffers(vehicle, hit);
        let criticals = &mut self.field.vehicle_mut(vehicle).criticals;
        criticals.all.add(hit.severity());
        if hit.lasts() && !spared {
            criticals.in_force |= hit;
        }
        match hit {
            MechanicalStress => self.strain_systems(vehicle, 1, Cause::Injury),
            Jostled | Tailspin => self.shake_crew(vehicle, hit),
            LosingPower | ShieldsFailing | ShieldsDown | ShieldOverload => {
                self.hit_shields(vehicle, hit, zone)
            }
            KnockedOffCourse => self.field.vehicle_mut(vehicle).off_course = true,
            ComponentHit => self.knock_out_component(vehicle, false),
            MajorSystemFailure => self.knock_out_component(vehicle, true),
            EngineDamaged | EnginesDown => {
                let ship = self.field.vehicle_mut(vehicle);
                ship.top_speed -= u8::from(hit == EngineDamaged && ship.top_speed > 1);
                self.set_speed(
                    vehicle,
                    self.field.vehicle(vehicle).speed.min(self.field.top_speed(vehicle)),
                );
            }
            MajorHullBreach if !again && !spared => self.vent(vehicle),
            Destabilized => self.check_hull(vehicle, zone),
            Fire => {
                self.note_crew_upkeep(vehicle);
                self.strain_systems(vehicle, 2, Cause::Injury);
            }
            BreakingUp if !again => {
                self.field.vehicle_mut(vehicle).criticals.last_round =
                    self.field.board.round.saturating_add(1)
            }
            Vaporized => self.destroy(vehicle, true),
            NavicomputerFailure | PowerFluctuations | MajorHullBreach | BreakingUp => {}
        }
    }

    /// Jostled, and Tailspin.
    fn shake_crew(&mut self, vehicle: Id, hit: CriticalHit) {
        if let Some(pilot) = self.field.pilot(vehicle).filter(|_| hit == Tailspin) {
            self.field.add_timed(vehicle, Lasting::Tailspin, 1, self.through_next_turn(pilot));
        }
        for one in self.field.stats(vehicle).company & self.field.board.standing {
            if hit == Tailspin {
                self.afflict(one, Condition::Immobilised, 1);
            } else {
                self.strain(one, (!self.field.stats(vehicle).pooled).into(), Cause::Injury);
                self.afflict(one, Condition::Disoriented, 1);
            }
        }
    }

    /// A small ship has as many rounds of air as its silhouette.
    fn vent(&mut self, vehicle: Id) {
        let silhouette = self.field.stats(vehicle).silhouette;
        if silhouette <= SMALL_CRAFT {
            self.field.vehicle_mut(vehicle).airless_from =
                self.field.board.round.saturating_add(silhouette);
            self.note_crew_upkeep(vehicle);
        }
    }

    fn note_crew_upkeep(&mut self, vehicle: Id) {
        for one in self.field.stats(vehicle).company {
            self.field[one].needs_upkeep = true;
        }
    }

    /// A ship with no defence to lose takes system strain, or loses armour.
    fn hit_shields(&mut self, vehicle: Id, hit: CriticalHit, zone: Arc) {
        let shielded = self.field.setup.vehicle(vehicle).defense != [0; 4];
        self.field.vehicle_mut(vehicle).weaken_shields(hit, zone);
        let strain = match hit {
            ShieldOverload => 2,
            _ if shielded => 0,
            LosingPower => 1,
            ShieldsFailing => 2,
            _ => 4,
        };
        if hit == ShieldOverload {
            let state = self.field.vehicle_mut(vehicle);
            state.armour -= i16::from(!shielded && state.armour > 0);
            // It counts as tried, which puts it past repair until the encounter is over.
            let tried = &mut state.criticals.all.tried[usize::from(hit.severity()) - 1];
            *tried = tried.saturating_add(1);
        }
        self.strain_systems(vehicle, strain, Cause::Injury);
    }

    /// The first of `vehicle`'s weapons that is loaded and not already out of action.
    pub(in crate::game) fn working_weapon(&self, vehicle: Id) -> Option<usize> {
        let weapons = &self.field.stats(vehicle).weapons;
        (0..weapons.len()).find(|&weapon| {
            let state = self.field.weapon(vehicle, weapon);
            self.field.vehicle(vehicle).unusable >> weapon & 1 == 0
                && state.wrecked < weapons[weapon].count
                && state.offline_until < self.field.board.round.max(1)
        })
    }

    /// The attacker's pick of a component: the first weapon that works, or else the shields.
    pub(in crate::game) fn knock_out_component(&mut self, vehicle: Id, for_good: bool) {
        match self.working_weapon(vehicle) {
            Some(weapon) => self.take_offline(vehicle, weapon, for_good),
            None if for_good => self.field.vehicle_mut(vehicle).defense = [0; 4],
            None => {
                let crew = self.field.stats(vehicle).company.first().unwrap_or(0);
                self.field.add_timed(vehicle, Lasting::ShieldsOff, 1, (crew, Moment::RoundEnd, 2));
            }
        }
    }

    /// One mount is out until the next round ends, or until it is repaired.
    pub(in crate::game) fn take_offline(&mut self, vehicle: Id, weapon: usize, for_good: bool) {
        let fate = if for_good { WeaponFate::Major } else { WeaponFate::Offline };
        self.see(Event::Weapon { owner: vehicle, weapon, fate });
        let round = self.field.board.round;
        let state = self.field.weapon_mut(vehicle, weapon);
        if for_good {
            state.wrecked += 1;
        } else {
            state.offline_until = round.saturating_add(1);
        }
    }
}

impl VehicleState {
    pub fn weaken_shields(&mut self, hit: CriticalHit, zone_hit: Arc) {
        for (&zone, defense) in Arc::ALL.iter().zip(&mut self.defense) {
            *defense = match (hit, zone == zone_hit) {
                (ShieldOverload, _) | (ShieldsDown, true) => 0,
                (LosingPower, false) => *defense,
                _ => defense.saturating_sub(1),
            };
        }
    }
}

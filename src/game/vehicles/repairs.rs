//! Damage Control, and repairing critical hits.

use super::actions::successes;
use crate::dice::Roller;
use crate::game::choice::CrewAction;
use crate::game::event::Event;
use crate::game::field::Field;
use crate::game::fight::Fight;
use crate::game::observer::Observer;
use crate::game::player::Player;
use crate::game::set::Id;
use crate::game::state::history::Mark;
use crate::model::Arc;
use crate::rules::Skill;
use crate::rules::switches::DamageControl;
use crate::rules::talent::Trait;
use crate::rules::vehicle::CriticalHit::{self, *};
use crate::rules::vehicle::{SMALL_CRAFT, repair_difficulty};
use crate::text::Word;

pub const SHIELD_HITS: [CriticalHit; 4] =
    [LosingPower, ShieldsFailing, ShieldsDown, ShieldOverload];

impl Field<'_> {
    /// Whether `id` can get at the hull, as the lone pilot of a fighter cannot.
    pub fn can_patch_hull(&self, id: Id) -> bool {
        !self.is_pilot(id) || self.stats(self.sheet(id).body).silhouette >= SMALL_CRAFT
    }

    /// The severity of the worst critical hit that can be repaired now.
    pub fn worst_repairable(&self, vehicle: Id) -> Option<u8> {
        let criticals = &self.vehicle(vehicle).criticals;
        (1..=4).rfind(|&severity| {
            criticals.all.of_severity(severity) > criticals.all.tried[usize::from(severity) - 1]
        })
    }
}

impl<'p, P: Player, R: Roller, O: Observer<'p>> Fight<'p, P, R, O> {
    /// Damage Control, and Manual Repairs.
    pub(in crate::game) fn repair(&mut self, id: Id, what: CrewAction) -> Option<()> {
        let (sheet, rules) = (self.field.sheet(id), &self.field.setup.rules);
        let (vehicle, (hull, systems)) = (sheet.body, self.field.thresholds(sheet.body));
        let state = *self.field.vehicle(vehicle);
        if matches!(what, CrewAction::RepairHull | CrewAction::ManualRepairs) {
            (!state.hull_repaired).then_some(())?;
            self.field.vehicle_mut(vehicle).hull_repaired = true;
        }
        match what {
            CrewAction::RepairSystems => {
                let rolled = self.attempt(
                    id,
                    Skill::Mechanics,
                    repair_difficulty(state.system_strain, systems),
                )?;
                let removed = if rules.damage_control_strain == DamageControl::One {
                    1
                } else {
                    successes(rolled)
                };
                self.restore_vehicle(
                    vehicle,
                    0,
                    i32::from(removed) + i32::from(sheet.traits[Trait::RepairSystems]),
                );
            }
            CrewAction::RepairHull => {
                let rolled =
                    self.attempt(id, Skill::Mechanics, repair_difficulty(state.hull_trauma, hull))?;
                self.restore_vehicle(
                    vehicle,
                    i32::from(rolled.success) + i32::from(sheet.traits[Trait::RepairHull]),
                    0,
                );
            }
            CrewAction::ManualRepairs => {
                let rolled = self.attempt(id, Skill::Athletics, 3)?;
                self.restore_vehicle(vehicle, successes(rolled).div_ceil(2).into(), 0);
            }
            _ => {
                let severity = self.field.worst_repairable(vehicle)?;
                self.attempt(id, Skill::Mechanics, severity)?;
                self.repair_critical(vehicle, severity);
            }
        }
        Some(())
    }

    /// Takes off `hull_trauma` and `system_strain`.
    pub(in crate::game) fn restore_vehicle(
        &mut self,
        vehicle: Id,
        hull_trauma: i32,
        system_strain: i32,
    ) {
        let (stats, state) = (self.field.stats(vehicle), self.field.vehicle(vehicle));
        let wounds = hull_trauma.clamp(0, self.field.setup.healable(stats, state.hull_trauma));
        let strain = system_strain.clamp(0, state.system_strain);
        if wounds + strain > 0 && !state.marks.contains(Mark::Dead) {
            let state = self.field.vehicle_mut(vehicle);
            (state.hull_trauma, state.system_strain) =
                (state.hull_trauma - wounds, state.system_strain - strain);
            self.see(Event::Heals { who: vehicle, wounds, strain });
        }
    }

    /// Repairs one critical hit of `severity`: the worst that is in force.
    pub(in crate::game) fn repair_critical(&mut self, vehicle: Id, severity: u8) {
        self.see(Event::Mended { who: vehicle, severity });
        let too_soon =
            self.field.vehicle(vehicle).criticals.all.tried[usize::from(severity) - 1] > 0;
        let repairable = |&hit: &CriticalHit| {
            hit.severity() == severity
                && self.field.suffers(vehicle, hit)
                && !(hit == ShieldOverload && too_soon)
        };
        let repaired = CriticalHit::ALL.iter().copied().rfind(repairable);
        self.field.vehicle_mut(vehicle).criticals.all.remove(severity);
        if let Some(hit) = repaired {
            self.field.vehicle_mut(vehicle).criticals.in_force -= hit;
            let more = self.undo(vehicle, hit)
                && self.field.vehicle(vehicle).criticals.all.of_severity(severity) > 0;
            if more {
                self.field.vehicle_mut(vehicle).criticals.in_force |= hit;
            }
        }
    }

    /// Gives back what `hit` took, and tells whether another of its kind is still in force.
    fn undo(&mut self, vehicle: Id, hit: CriticalHit) -> bool {
        let (sheet, hull) = (self.field.stats(vehicle), self.field.setup.vehicle(vehicle));
        let wrecked = |fight: &Self| {
            (0..sheet.weapons.len()).find(|&weapon| fight.field.weapon(vehicle, weapon).wrecked > 0)
        };
        match (hit, wrecked(self)) {
            (MajorSystemFailure, Some(weapon)) => {
                self.field.weapon_mut(vehicle, weapon).wrecked -= 1;
                return wrecked(self).is_some();
            }
            (EngineDamaged, _) if !self.field.vehicle(vehicle).jury_rigged => {
                let ship = self.field.vehicle_mut(vehicle);
                ship.top_speed = (ship.top_speed + 1).min(hull.top_speed);
                return ship.top_speed < hull.top_speed;
            }
            (MajorHullBreach, _) => self.field.vehicle_mut(vehicle).airless_from = u8::MAX,
            (
                LosingPower | ShieldsFailing | ShieldsDown | ShieldOverload | MajorSystemFailure,
                _,
            ) => {
                self.field.vehicle_mut(vehicle).defense = hull.defense;
                if hit == ShieldOverload {
                    self.field.vehicle_mut(vehicle).armour = sheet.soak.into();
                }
                for other in SHIELD_HITS {
                    if self.field.suffers(vehicle, other) {
                        self.field.vehicle_mut(vehicle).weaken_shields(other, Arc::Fore);
                    }
                }
            }
            _ => {}
        }
        false
    }
}

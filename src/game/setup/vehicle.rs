//! All that is fixed about one vehicle or squadron.

use std::ops::Deref;

use super::stats::Stats;
use super::weapon::WeaponSheet;
use crate::game::set::Id;
use crate::model::crew::Craft;
use crate::model::{Arc, Scenario, Seat};
use crate::rules::switches::SquadronDamage;
use crate::rules::vehicle::SMALL_CRAFT;
use crate::rules::{Kind, Skill};
use crate::text::Word;

#[derive(Clone, Debug)]
pub struct VehicleSheet {
    pub stats: Stats,
    pub pilot: Option<Id>,
    pub top_speed: u8,
    pub start_speed: u8,
    pub start_hull_trauma: u16,
    pub start_system_strain: u16,
    pub handling: i8,
    pub defense: [u8; 4],
    /// For each fire arc, a bit for each weapon that bears on it.
    pub bearing: [u32; 4],
    pub piloting: Skill,
    /// In an atmosphere or on the ground.
    pub planetary: bool,
    /// A squadron that takes its damage ship by ship.
    pub per_ship: bool,
    /// Whether it drifts, and is not destroyed, past its hull threshold.
    pub important: bool,
}

impl Deref for VehicleSheet {
    type Target = Stats;

    #[inline]
    fn deref(&self) -> &Stats {
        &self.stats
    }
}

impl VehicleSheet {
    /// `crew` gives the kind and the size of a member of the crew.
    pub fn new(
        id: Id,
        craft: &Craft,
        crew: impl Fn(Id) -> (Kind, u16),
        scenario: &Scenario,
    ) -> Self {
        let (vehicle, rules) = (craft.vehicle, &scenario.rules);
        // Minions fly small craft one each.
        let squadron = matches!(craft.crew[..], [(pilot, _)] if crew(pilot) == (Kind::Minion, craft.ships))
            && vehicle.silhouette <= SMALL_CRAFT;
        let mount = |weapon| WeaponSheet::new(weapon, 0, true, scenario.ruleset);
        let weapons: Vec<WeaponSheet> = vehicle.weapons.iter().map(mount).collect();
        let bearing = |arc: usize| {
            let places = weapons.iter().enumerate();
            places.fold(0, |bits, (at, weapon)| bits | u32::from(weapon.bears(Arc::ALL[arc])) << at)
        };
        let matters = |&(id, _): &(Id, Seat)| matches!(crew(id).0, Kind::Pc | Kind::Nemesis);
        Self {
            pilot: craft.crew.iter().find(|&&(_, seat)| seat == Seat::Pilot).map(|&(id, _)| id),
            top_speed: vehicle.speed,
            start_speed: vehicle.start_speed.unwrap_or(vehicle.speed),
            start_hull_trauma: vehicle.start_hull_trauma,
            start_system_strain: vehicle.start_system_strain,
            handling: vehicle.handling,
            defense: vehicle.defense,
            bearing: std::array::from_fn(bearing),
            piloting: if vehicle.planetary {
                Skill::PilotingPlanetary
            } else {
                Skill::PilotingSpace
            },
            planetary: vehicle.planetary,
            per_ship: squadron && rules.squadron_damage == SquadronDamage::PerShip,
            important: vehicle.silhouette > 3 || craft.crew.iter().any(matters),
            stats: Stats {
                is_vehicle: true,
                company: craft.crew.iter().map(|&(id, _)| id).collect(),
                strain_threshold: vehicle.system_strain.max(1).into(),
                soak: vehicle.armor,
                silhouette: vehicle.silhouette,
                weapons,
                ..Stats::new(id, craft.side, craft.ships, vehicle.hull, squadron, rules)
            },
        }
    }
}

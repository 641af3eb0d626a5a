//! All that is fixed about one vehicle or squadron.

use std::ops::Deref;

use super::stats::Stats;
use super::weapon::WeaponSheet;
use crate::game::set::Id;
use crate::model::crew::Craft;
use crate::model::{Arc, Scenario, Seat, VehicleStart};
use crate::rules::switches::SquadronDamage;
use crate::rules::vehicle::SMALL_CRAFT;
use crate::rules::{Kind, Skill};
use crate::text::Word;

#[derive(Clone, Debug)]
pub struct VehicleSheet {
    pub stats: Stats,
    /// Which it is, in any encounter of the day: its place in the scenario's list, and its copy.
    pub listed: (usize, usize),
    pub pilot: Option<Id>,
    pub top_speed: u8,
    pub start: VehicleStart,
    pub handling: i8,
    /// Added to the critical rating of hits on it.
    pub massive: u8,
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
    /// Whether a hit on it, or system strain, can set off talents of its crew.
    pub has_reactions: bool,
}

impl Deref for VehicleSheet {
    type Target = Stats;

    #[inline]
    fn deref(&self) -> &Stats {
        &self.stats
    }
}

impl VehicleSheet {
    /// `crew` gives the kind and the size of a member of the crew. `is_first` if its `start` is for this encounter.
    pub fn new(
        id: Id,
        craft: &Craft,
        crew: impl Fn(Id) -> (Kind, u16),
        is_first: bool,
        scenario: &Scenario,
    ) -> Self {
        let (vehicle, rules) = (craft.vehicle, &scenario.rules);
        // Minions fly small craft one each.
        let squadron = matches!(craft.crew[..], [(pilot, _)] if crew(pilot) == (Kind::Minion, craft.ships))
            && vehicle.silhouette <= SMALL_CRAFT;
        let start = vehicle.starts.get(craft.copy).unwrap_or(&vehicle.start);
        let start = if is_first { start.clone() } else { VehicleStart::default() };
        let mount = |weapon| WeaponSheet::new(weapon, 0, true, scenario.ruleset);
        let weapons: Vec<WeaponSheet> = vehicle.weapons.iter().map(mount).collect();
        let bearing = |arc: usize| {
            let places = weapons.iter().enumerate();
            places.fold(0, |bits, (at, weapon)| bits | u32::from(weapon.bears(Arc::ALL[arc])) << at)
        };
        let matters = |&(id, _): &(Id, Seat)| matches!(crew(id).0, Kind::Pc | Kind::Nemesis);
        Self {
            listed: (craft.listed, craft.copy),
            pilot: craft.crew.iter().find(|&&(_, seat)| seat == Seat::Pilot).map(|&(id, _)| id),
            top_speed: vehicle.speed,
            start: VehicleStart {
                hull_trauma: start.hull_trauma.or(Some(vehicle.start_hull_trauma.into())),
                system_strain: start.system_strain.or(Some(vehicle.start_system_strain.into())),
                speed: start.speed.or(vehicle.start_speed),
                ..start
            },
            handling: vehicle.handling,
            massive: vehicle.massive,
            defense: vehicle.defense,
            bearing: std::array::from_fn(bearing),
            piloting: Skill::piloting(vehicle.planetary),
            planetary: vehicle.planetary,
            per_ship: squadron && rules.squadron_damage == SquadronDamage::PerShip,
            important: vehicle.silhouette > 3 || craft.crew.iter().any(matters),
            has_reactions: false,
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

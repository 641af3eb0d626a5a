//! Loading the state of one vehicle or squadron.

use enumset::EnumSet;

use super::loader::{Blamed, Loader};
use crate::game::field::Field;
use crate::game::set::{Id, Set};
use crate::game::setup::vehicle::VehicleSheet;
use crate::game::state::injuries::CriticalHits;
use crate::game::state::vehicle::VehicleState;
use crate::game::vehicles::repairs::SHIELD_HITS;
use crate::model::{Arc, VehicleStart, limits};
use crate::rules::talent::VehicleGain;
use crate::rules::vehicle::{CriticalHit, SMALL_CRAFT};

impl Loader<'_> {
    pub fn load_vehicle(&mut self, id: Id) {
        let setup = self.field.setup;
        self.whose = Blamed::Vehicle(id - setup.people);
        let sheet = setup.vehicle(id);
        self.load_critical_hits(sheet, &sheet.start);
        self.load_damage(sheet, &sheet.start);
        self.load_flight(sheet, &sheet.start);
        self.load_weapons(id, &sheet.start.weapons);
    }

    /// What a critical hit takes off defence, armour and speed follows from it unless it is given.
    fn load_critical_hits(&mut self, sheet: &VehicleSheet, start: &VehicleStart) {
        let (round, named) = (self.field.board.round, start.critical_hits.iter().copied());
        let in_force: EnumSet<CriticalHit> = named.clone().filter(|hit| hit.lasts()).collect();
        let all = Self::severities(
            start.criticals,
            named.map(CriticalHit::severity),
            start.criticals_tried,
        );
        self.require(
            !in_force.contains(CriticalHit::Vaporized) || start.destroyed || sheet.pooled,
            "critical_hits",
            "is Vaporized, but not destroyed",
            "write `destroyed = true`",
        );
        let is_breaking_up = in_force.contains(CriticalHit::BreakingUp);
        self.require(
            is_breaking_up || start.breaks_up_in_round.is_none(),
            "breaks_up_in_round",
            "has `breaks_up_in_round` without Breaking Up",
            "add that to `critical_hits`",
        );
        let vehicle = self.field.vehicle_mut(sheet.id);
        vehicle.criticals = CriticalHits {
            in_force,
            all,
            last_round: start.breaks_up_in_round.unwrap_or(round + 1),
        };
        vehicle.take_lasting_losses(sheet, round);
        vehicle.armour = start.armor.map_or(vehicle.armour, i16::from);
        vehicle.top_speed = start.top_speed.unwrap_or(vehicle.top_speed);
        vehicle.handling = start.handling.unwrap_or(vehicle.handling);
        vehicle.defense = start.defense.unwrap_or(vehicle.defense);
        vehicle.airless_from = start.airless_from_round.unwrap_or(vehicle.airless_from);
        let total = |zones: [u8; 4]| zones.map(u16::from).iter().sum::<u16>();
        let (is_within, most) =
            (total(vehicle.defense) <= total(sheet.defense), total(sheet.defense));
        self.require(
            is_within,
            "defense",
            "has more defence than it began with",
            &format!("angling moves its {most} between zones"),
        );
    }

    fn load_damage(&mut self, sheet: &VehicleSheet, start: &VehicleStart) {
        let (trauma, strain) =
            (start.hull_trauma.unwrap_or(0) as i32, start.system_strain.unwrap_or(0) as i32);
        let most_strain = (i32::from(sheet.size) + 1) * sheet.strain_threshold + 1;
        self.require(
            trauma <= sheet.wound_cap,
            "hull_trauma",
            format_args!("has {trauma} hull trauma"),
            &format!("it stops being counted at {}", sheet.wound_cap),
        );
        self.require(
            strain <= most_strain,
            "system_strain",
            format_args!("has {strain} system strain"),
            &format!("it stops being counted at {most_strain}"),
        );
        let vehicle = self.field.vehicle_mut(sheet.id);
        (vehicle.hull_trauma, vehicle.system_strain) = (trauma, strain);
        vehicle.size = sheet.size.saturating_sub(start.ships_removed);
        (vehicle.jury_rigged, vehicle.hull_repaired) = (start.jury_rigged, start.hull_repaired);
        let by_damage = self.field.ships_by_damage(sheet.id);
        let ships =
            start.ships.unwrap_or(if start.adrift || start.destroyed { 0 } else { by_damage });
        self.require(
            ships <= self.field.vehicle(sheet.id).size,
            "ships",
            "has more ships than it began with, less any that were removed",
            "lower `ships` or `ships_removed`",
        );
        self.require(
            ships == 0 || !(start.adrift || start.destroyed),
            "ships",
            "has `ships` left, but is adrift or destroyed",
            "say one of them",
        );
        let is_destroyed =
            start.destroyed || (ships == 0 && !start.adrift && (sheet.pooled || !sheet.important));
        let (marks, hits) = self.history(&start.so_far, [ships == 0, is_destroyed, start.fled]);
        let vehicle = self.field.vehicle_mut(sheet.id);
        (vehicle.ships, vehicle.marks, vehicle.hits) = (ships, marks, hits);
        self.field.board.wounded |=
            sheet.company.first().into_iter().collect::<Set>().when(start.so_far.attacked);
    }

    fn load_flight(&mut self, sheet: &VehicleSheet, start: &VehicleStart) {
        let rival = start.rival.as_ref().and_then(|name| self.vehicle("rival", name));
        let beam = start.held_by.as_ref().and_then(|name| self.vehicle("held_by", name));
        self.require(
            start.held_by.is_some() == (start.tractor_rating > 0),
            "held_by",
            "needs both `held_by` and `tractor_rating`, or neither",
            "name the vehicle, and the rating of its beam",
        );
        self.require(
            start.rival.is_some() == (start.advantage_gained > 0),
            "rival",
            "needs both `rival` and `advantage_gained`, or neither",
            "name the vehicle, and how often either has gained the advantage",
        );
        let facing = self.field.setup.facing_in_chase(sheet.side).unwrap_or(start.facing);
        self.require(
            [facing, Arc::default()].contains(&start.facing),
            "facing",
            format_args!("cannot face {} in a chase", start.facing),
            "the quarry shows its aft, and pursuers their fore",
        );
        let vehicle = self.field.vehicle_mut(sheet.id);
        *vehicle = VehicleState {
            speed: start.speed.unwrap_or(vehicle.top_speed),
            facing,
            off_course: start.off_course,
            evaded_brilliantly: start.evaded_brilliantly,
            pilot_manoeuvres: start.pilot_manoeuvres,
            piloted: start.pilot_acted,
            duel: rival.map_or((0, 0), |id| (id as u8, start.advantage_gained)),
            tractor: beam.map(|id| (id as u8, start.tractor_rating)),
            copiloted: start.copiloted,
            plotted: start.course_plotted,
            directed: start.gunners_directed,
            ..*vehicle
        };
        let speed = vehicle.speed;
        // Full Throttle adds one, and other talents what they say.
        let mut effects =
            sheet.company.into_iter().flat_map(|it| self.field.sheet(it).all_effects());
        let added = match () {
            _ if self.field.setup.now.is_none() => 0,
            _ if effects.any(|it| it.gives(VehicleGain::Faster).is_some()) => limits::SPEED,
            _ => 1,
        };
        let most = sheet.top_speed.max(1) + added;
        self.require(
            speed <= most,
            "speed",
            format_args!("is at speed {speed}"),
            &format!("its top speed is {}", sheet.top_speed),
        );
    }
}

impl VehicleState {
    /// Takes from a fresh vehicle what its critical hits would have, were they to fore in `round`.
    pub fn take_lasting_losses(&mut self, sheet: &VehicleSheet, round: u8) {
        for hit in self.criticals.in_force {
            match hit {
                CriticalHit::EngineDamaged => self.top_speed -= u8::from(self.top_speed > 1),
                CriticalHit::MajorHullBreach if sheet.silhouette <= SMALL_CRAFT => {
                    self.airless_from = round.saturating_add(sheet.silhouette)
                }
                CriticalHit::ShieldOverload if sheet.defense == [0; 4] => {
                    self.armour -= i16::from(self.armour > 0)
                }
                _ if SHIELD_HITS.contains(&hit) => self.weaken_shields(hit, Arc::Fore),
                _ => {}
            }
        }
    }
}

impl Field<'_> {
    /// How many ships `vehicle`'s damage leaves in the fight.
    pub fn ships_by_damage(&self, vehicle: Id) -> u8 {
        let (stats, state) = (self.stats(vehicle), self.vehicle(vehicle));
        if stats.pooled {
            state.ships_left(stats)
        } else {
            (state.hull_trauma <= self.thresholds(vehicle).0).into()
        }
    }
}

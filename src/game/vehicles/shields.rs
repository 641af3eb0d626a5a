//! A vehicle's shields, and the zone that an attack hits.

use crate::dice::Roller;
use crate::game::field::Field;
use crate::game::fight::Fight;
use crate::game::observer::Observer;
use crate::game::player::Player;
use crate::game::set::Id;
use crate::game::state::timed::{Lasting, LastingKind};
use crate::model::Arc;
use crate::rules::switches::AdvantageScope;
use crate::rules::vehicle::{CriticalHit, MOST_DEFENSE, SMALL_CRAFT};
use crate::text::Word;

impl Field<'_> {
    pub fn zones(&self, vehicle: Id) -> &'static [Arc] {
        &Arc::ALL[..if self.stats(vehicle).silhouette <= SMALL_CRAFT { 2 } else { 4 }]
    }

    pub fn can_angle(&self, vehicle: Id, from: Arc, to: Arc) -> bool {
        from != to
            && [from, to].iter().all(|zone| self.zones(vehicle).contains(zone))
            && self.vehicle(vehicle).defense[from as usize] > 0
    }

    pub fn has_shields(&self, vehicle: Id) -> bool {
        self.setup.vehicle(vehicle).defense != [0; 4]
            && !self.suffers(vehicle, CriticalHit::ShieldOverload)
    }

    /// The zone that takes the hits with these `shields`: a small ship's pick, a large one's facing.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn turned_zone(&self, vehicle: Id, shields: [u8; 4]) -> Arc {
        match shields {
            _ if self.stats(vehicle).silhouette > SMALL_CRAFT => self.vehicle(vehicle).facing,
            [fore, aft, ..] if aft > fore => Arc::Aft,
            _ => Arc::Fore,
        }
    }

    /// The zone that its crew would strengthen, and an enemy weaken.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn angled_zone(&self, vehicle: Id) -> Arc {
        self.turned_zone(vehicle, self.vehicle(vehicle).defense)
    }

    /// Its shields by zone, as boosted, sliced or knocked out.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn shields(&self, vehicle: Id) -> [u8; 4] {
        let tampering =
            LastingKind::ShieldsBoosted | LastingKind::ShieldsSliced | LastingKind::ShieldsOff;
        if !self.vehicle(vehicle).under.is_disjoint(tampering) {
            self.tampered_shields(vehicle)
        } else {
            self.vehicle(vehicle).defense
        }
    }

    #[cold]
    fn tampered_shields(&self, vehicle: Id) -> [u8; 4] {
        let mut shields = self.vehicle(vehicle).defense;
        let angled = self.angled_zone(vehicle) as usize;
        let (mut boosted, mut sliced) = (0, 0u8);
        for timed in self.timed.iter().filter(|timed| Id::from(timed.on) == vehicle) {
            match timed.what {
                Lasting::ShieldsBoosted => boosted += 1,
                Lasting::ShieldsSliced => sliced = sliced.saturating_add(timed.amount),
                Lasting::ShieldsOff => return [0; 4],
                _ => {}
            }
        }
        shields[angled] = shields[angled].saturating_add(boosted).saturating_sub(sliced);
        shields
    }

    /// The defence that `shields` in a zone come to.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn defense_from(&self, vehicle: Id, shields: u8) -> u8 {
        let driven = self.vehicle(vehicle).crewing.driven;
        if self.is_ionised(vehicle) { 0 } else { shields.saturating_add(driven).min(MOST_DEFENSE) }
    }

    /// The zone that the defender has an attack hit, and its defence.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn defended_zone(&self, vehicle: Id) -> (Arc, u8) {
        let shields = self.shields(vehicle);
        let zone = self.turned_zone(vehicle, shields);
        (zone, self.defense_from(vehicle, shields[zone as usize]))
    }

    /// The zone that an attacker with the advantage picks, and its defence.
    #[inline(never)]
    pub fn weakest_zone(&self, vehicle: Id) -> (Arc, u8) {
        let shields = self.shields(vehicle);
        let zones = self.zones(vehicle).iter().copied();
        let zone = zones.min_by_key(|&zone| shields[zone as usize]).unwrap_or(Arc::Fore);
        (zone, self.defense_from(vehicle, shields[zone as usize]))
    }

    pub fn best_defense(&self, vehicle: Id) -> u8 {
        self.defended_zone(vehicle).1
    }

    /// Whether `by` has the advantage over `vehicle`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn has_advantage(&self, by: Id, vehicle: Id) -> bool {
        self.is_under(self.sheet(by).body, Lasting::Advantage(vehicle as u8))
            && (self.setup.rules.advantage_scope == AdvantageScope::Ship || self.is_pilot(by))
    }

    /// The zone of `vehicle` that `by` hits, and its defence.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn zone_hit(&self, by: Id, vehicle: Id) -> (Arc, u8) {
        if self.has_advantage(by, vehicle) {
            self.weakest_zone(vehicle)
        } else {
            self.defended_zone(vehicle)
        }
    }
}

impl<'p, P: Player, R: Roller, O: Observer<'p>> Fight<'p, P, R, O> {
    pub(in crate::game) fn angle_deflectors(&mut self, vehicle: Id, from: Arc, to: Arc) {
        let defense = &mut self.field.vehicle_mut(vehicle).defense;
        defense[from as usize] -= 1;
        defense[to as usize] += 1;
    }
}

//! A vehicle's shields, and the zone that an attack hits.

use super::{Field, Lasting};
use crate::model::Arc;
use crate::plan::Id;
use crate::rules::switches::AdvantageScope;
use crate::rules::vehicle::{CriticalHit, MOST_DEFENSE, SMALL_CRAFT};
use crate::text::Word;

impl Field<'_> {
    pub fn zones(&self, craft: Id) -> &'static [Arc] {
        &Arc::ALL[..if self.sheet(craft).silhouette <= SMALL_CRAFT { 2 } else { 4 }]
    }

    pub fn has_shields(&self, craft: Id) -> bool {
        self.stage.hull(craft).defense != [0; 4]
            && !self.suffers(craft, CriticalHit::ShieldOverload)
    }

    /// The zone that takes the hits with these `shields`: a small ship's pick, a large one's facing.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn turned_zone(&self, craft: Id, shields: [u8; 4]) -> Arc {
        match shields {
            _ if self.sheet(craft).silhouette > SMALL_CRAFT => self.ship(craft).facing,
            [fore, aft, ..] if aft > fore => Arc::Aft,
            _ => Arc::Fore,
        }
    }

    /// The zone that its crew would strengthen, and an enemy weaken.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn angled_zone(&self, craft: Id) -> Arc {
        self.turned_zone(craft, self.ship(craft).defense)
    }

    /// Its shields by zone, as boosted, sliced or knocked out.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn shields(&self, craft: Id) -> [u8; 4] {
        let tampering = [Lasting::ShieldsBoosted, Lasting::ShieldsSliced, Lasting::ShieldsOff];
        if self.is_under_any(craft, tampering) {
            self.tampered_shields(craft)
        } else {
            self.ship(craft).defense
        }
    }

    #[cold]
    fn tampered_shields(&self, craft: Id) -> [u8; 4] {
        let mut shields = self.ship(craft).defense;
        let angled = self.angled_zone(craft) as usize;
        let (mut boosted, mut sliced) = (0, 0);
        for timed in self.timed.iter().filter(|timed| Id::from(timed.on) == craft) {
            match timed.what {
                Lasting::ShieldsBoosted => boosted += 1,
                Lasting::ShieldsSliced => sliced += 1,
                Lasting::ShieldsOff => return [0; 4],
                _ => {}
            }
        }
        shields[angled] = shields[angled].saturating_add(boosted).saturating_sub(sliced);
        shields
    }

    /// The defence that `shields` in a zone come to.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn defense_from(&self, craft: Id, shields: u8) -> u8 {
        let driven = self.ship(craft).crewing.driven;
        if self.is_ionised(craft) { 0 } else { shields.saturating_add(driven).min(MOST_DEFENSE) }
    }

    /// The zone that the defender has an attack hit, and its defence.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn defended_zone(&self, craft: Id) -> (Arc, u8) {
        let shields = self.shields(craft);
        let zone = self.turned_zone(craft, shields);
        (zone, self.defense_from(craft, shields[zone as usize]))
    }

    /// The zone that an attacker with the advantage picks, and its defence.
    #[inline(never)]
    pub fn weakest_zone(&self, craft: Id) -> (Arc, u8) {
        let shields = self.shields(craft);
        let zones = self.zones(craft).iter().copied();
        let zone = zones.min_by_key(|&zone| shields[zone as usize]).unwrap_or(Arc::Fore);
        (zone, self.defense_from(craft, shields[zone as usize]))
    }

    pub fn best_defense(&self, craft: Id) -> u8 {
        self.defended_zone(craft).1
    }

    /// Whether `by` has the advantage over `craft`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn has_advantage(&self, by: Id, craft: Id) -> bool {
        self.is_under(self.sheet(by).body, Lasting::Advantage(craft as u8))
            && (self.stage.rules.advantage_scope == AdvantageScope::Ship || self.is_pilot(by))
    }

    /// The zone of `craft` that `by` hits, and its defence.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn zone_hit(&self, by: Id, craft: Id) -> (Arc, u8) {
        if self.has_advantage(by, craft) {
            self.weakest_zone(craft)
        } else {
            self.defended_zone(craft)
        }
    }
}

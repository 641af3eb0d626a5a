//! Who works a vehicle, and what it has from them.

use crate::dice::Dice;
use crate::game::field::Field;
use crate::game::set::{Id, Set};
use crate::game::state::timed::Lasting;
use crate::game::state::vehicle::Crewing;
use crate::rules::Formation;
use crate::rules::switches::YesNo;
use crate::rules::talent::{Protection, Trait};
use crate::rules::vehicle::CriticalHit;

impl Field<'_> {
    /// Whether those aboard have a fire or a hull breach to suffer.
    pub fn endangers_crew(&self, vehicle: Id) -> bool {
        self.suffers(vehicle, CriticalHit::Fire)
            || self.suffers(vehicle, CriticalHit::MajorHullBreach)
    }

    /// Works out again what `vehicle` has from its crew. Call it when one of them enters or leaves.
    #[inline(never)]
    pub fn note_crew(&mut self, vehicle: Id) {
        let crew = self.stats(vehicle).company & self.board.standing;
        // With the pilot down, the first who stands takes the controls.
        let seated = self.setup.vehicle(vehicle).pilot.map_or(Set::EMPTY, Set::of);
        let Some(pilot) = crew.preferring(seated).first() else {
            self.vehicle_mut(vehicle).crewing = Crewing::default();
            return;
        };
        let commanded =
            crew.into_iter().map(|one| self.sheet(one).traits[Trait::VehicleGuard]).max();
        let (traits, counts) =
            (&self.sheet(pilot).traits, self.setup.rules.adversary_in_vehicle == YesNo::Yes);
        let upgrades =
            |own| commanded.unwrap_or(0).max(traits[own] * u8::from(counts)).min(Dice::MOST);
        self.vehicle_mut(vehicle).crewing = Crewing {
            pilot: Set::of(pilot),
            tricky: traits[Trait::TrickyTarget]
                .saturating_add(self.lasting(vehicle, Lasting::Smaller)),
            driven: traits[Trait::VehicleDefense]
                .saturating_add((self.formation(vehicle) == Some(Formation::Screen)).into()),
            upgrades: [Protection::RangedGuard, Protection::MeleeGuard].map(upgrades),
        };
    }

    /// Who is at the controls.
    #[inline]
    pub fn pilot(&self, vehicle: Id) -> Option<Id> {
        self.vehicle(vehicle).crewing.pilot.first()
    }

    #[inline]
    pub fn is_pilot(&self, id: Id) -> bool {
        let body = self.sheet(id).body;
        body != id && self.vehicle(body).crewing.pilot.has(id)
    }

    /// Whether `id` has Master Pilot, and can still use it this round.
    #[inline]
    pub fn may_use_master_pilot(&self, id: Id) -> bool {
        let sheet = self.sheet(id);
        let has = |talent, planetary| {
            sheet.traits.has(talent) && self.setup.vehicle(sheet.body).planetary == planetary
        };
        (has(Trait::MasterPilot, false) || has(Trait::MasterDriver, true))
            && self.may_strain(id)
            && !self.board.turn.used_master_pilot
    }
}

//! The state of a vehicle, and what its crew can make it do.

use super::{Field, Helm, Lasting};
use crate::dice::Dice;
use crate::hint::rarely;
use crate::model::Arc;
use crate::plan::{Id, Set};
use crate::rules::Scale;
use crate::rules::switches::YesNo;
use crate::rules::talent::Gain;
use crate::rules::vehicle::{CriticalHit, DOGFIGHT_SPEED, EVASIVE_SPEED, SMALL_CRAFT, flight};

/// What a vehicle has besides its unit.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ship {
    pub speed: u8,
    pub top_speed: u8,
    pub handling: i8,
    /// By zone, as angled and as damaged.
    pub defense: [u8; 4],
    /// The side that it turns to the enemy.
    pub facing: Arc,
    /// Pilot-only manoeuvres this round.
    pub helm_used: u8,
    /// Whether this round's pilot-only action has been taken.
    pub piloted: bool,
    /// The vehicle it last duelled for the advantage, and how often either has gained it.
    pub duel: (u8, u8),
    /// The vehicle whose tractor beam holds it, and the beam's rating.
    pub tractor: Option<(u8, u8)>,
    /// Downgrades from a copilot, and terrain Setback plotted away, for the next Piloting check.
    pub copiloted: u8,
    pub plotted: u8,
    /// The gunners still owed a Boost die by Fire Discipline.
    pub directed: u8,
    pub off_course: bool,
    /// The round from which its crew has no air.
    pub airless_from: u8,
    pub evaded_brilliantly: bool,
    /// Restarted after drifting: no weapons, and a critical hit with any more hull trauma.
    pub jury_rigged: bool,
    pub crewing: Crewing,
}

/// What follows from who aboard a vehicle still stands; kept by [`Field::note_crew`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Crewing {
    pilot: Set,
    /// What the pilot takes off its silhouette, and adds to its defence.
    pub(super) tricky: u8,
    pub(super) driven: u8,
    /// Upgrades on ranged and on melee attacks against it.
    pub(super) upgrades: [u8; 2],
}

impl Field<'_> {
    #[inline]
    pub fn ship(&self, craft: Id) -> &Ship {
        &self[craft].ship
    }

    #[inline]
    pub fn ship_mut(&mut self, craft: Id) -> &mut Ship {
        &mut self[craft].ship
    }

    #[inline]
    pub fn suffers(&self, craft: Id, hit: CriticalHit) -> bool {
        self[craft].scars.active & hit.bit() != 0
    }

    /// Whether those aboard have a fire or a hull breach to suffer.
    pub fn endangers_crew(&self, craft: Id) -> bool {
        self.suffers(craft, CriticalHit::Fire) || self.suffers(craft, CriticalHit::MajorHullBreach)
    }

    /// Works out again what `craft` has from its crew. Call it when one of them enters or leaves.
    #[inline(never)]
    pub fn note_crew(&mut self, craft: Id) {
        let crew = self.sheet(craft).company & self.board.standing;
        // With the pilot down, the first who stands takes the controls.
        let seated = self.stage.hull(craft).pilot.map_or(Set::EMPTY, Set::of);
        let Some(pilot) = crew.preferring(seated).first() else {
            self.ship_mut(craft).crewing = Crewing::default();
            return;
        };
        let commanded =
            crew.into_iter().map(|one| self.sheet(one).traits[Gain::VehicleGuard]).max();
        let (traits, counts) =
            (&self.sheet(pilot).traits, self.stage.rules.adversary_in_vehicle == YesNo::Yes);
        let upgrades =
            |own| commanded.unwrap_or(0).max(traits[own] * u8::from(counts)).min(Dice::MOST);
        self.ship_mut(craft).crewing = Crewing {
            pilot: Set::of(pilot),
            tricky: traits[Gain::TrickyTarget],
            driven: traits[Gain::VehicleDefense],
            upgrades: [Gain::RangedGuard, Gain::MeleeGuard].map(upgrades),
        };
    }

    /// Who is at the controls.
    #[inline]
    pub fn pilot(&self, craft: Id) -> Option<Id> {
        self.ship(craft).crewing.pilot.first()
    }

    #[inline]
    pub fn is_pilot(&self, id: Id) -> bool {
        self.ship(self.sheet(id).body).crewing.pilot.has(id)
    }

    /// The hull and system strain thresholds of one ship.
    #[inline]
    pub fn thresholds(&self, craft: Id) -> (i32, i32) {
        let sheet = self.sheet(craft);
        let halved = i32::from(self.suffers(craft, CriticalHit::Destabilized));
        let left = |whole: i32| (whole + halved) >> halved;
        (left(sheet.shares.each), left(sheet.strain_threshold))
    }

    /// Whether system strain has shut it down.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn is_ionised(&self, craft: Id) -> bool {
        // No threshold is less than half of what the sheet says.
        let (sheet, strain) = (self.sheet(craft), self[craft].strain);
        rarely(2 * strain > sheet.strain_threshold)
            && strain > self.thresholds(craft).1
            && !sheet.pooled
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn top_speed(&self, craft: Id) -> u8 {
        if self.is_ionised(craft) || self.suffers(craft, CriticalHit::EnginesDown) {
            return 0;
        }
        self.ship(craft).top_speed + u8::from(self.is_under(craft, Lasting::Throttle))
    }

    /// Whether its pilot can choose to give it system strain.
    #[inline]
    fn can_be_pushed(&self, craft: Id) -> bool {
        self.sheet(craft).silhouette <= SMALL_CRAFT
            && !self.suffers(craft, CriticalHit::PowerFluctuations)
    }

    /// The pilot-only manoeuvres that `craft` can still make this round.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn helm_left(&self, craft: Id) -> u8 {
        let most =
            if self.top_speed(craft) == 0 { 0 } else { 1 + u8::from(self.can_be_pushed(craft)) };
        most.saturating_sub(self.ship(craft).helm_used)
    }

    /// Whether `craft` has the size, the speed and the freedom for `helm`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn can_steer(&self, craft: Id, helm: Helm) -> bool {
        let ship = self.ship(craft);
        let under_way = |speed| ship.speed >= speed && ship.tractor.is_none();
        match helm {
            Helm::Accelerate | Helm::Decelerate => true,
            Helm::PunchIt => self.can_be_pushed(craft),
            Helm::Evade | Helm::StayOnTarget => {
                self.sheet(craft).silhouette <= SMALL_CRAFT && under_way(EVASIVE_SPEED)
            }
            Helm::Fly(..) => under_way(1),
        }
    }

    /// Whether `craft` can try to gain the advantage.
    pub fn can_dogfight(&self, craft: Id) -> bool {
        self.can_steer(craft, Helm::Evade) && self.ship(craft).speed >= DOGFIGHT_SPEED
    }

    /// The manoeuvres of one move by `craft` between two gaps. Among people on foot, every move is
    /// within Close range.
    #[inline]
    pub fn flight(&self, craft: Id, from: u8, to: u8) -> Option<u8> {
        let speed = self.ship(craft).speed;
        match self.stage.scale {
            Scale::Personal => flight(speed, 0, 0),
            Scale::Planetary => flight(speed, from.min(to), from.max(to)),
        }
    }

    /// Whether `id` can get at the hull, as the lone pilot of a fighter cannot.
    pub fn can_patch_hull(&self, id: Id) -> bool {
        !self.is_pilot(id) || self.sheet(self.sheet(id).body).silhouette >= SMALL_CRAFT
    }

    /// The severity of the worst critical hit that can be repaired now.
    pub fn worst_repairable(&self, craft: Id) -> Option<u8> {
        let scars = &self[craft].scars;
        (1..=4)
            .rfind(|&severity| scars.of_severity(severity) > scars.tried[usize::from(severity) - 1])
    }

    /// Whether `id` has Master Pilot, and can still use it this round.
    #[inline]
    pub fn may_hurry(&self, id: Id) -> bool {
        let sheet = self.sheet(id);
        sheet.traits.has(Gain::MasterPilot)
            && !self.stage.hull(sheet.body).planetary
            && self.may_strain(id)
            && !self.board.turn.hurried
    }
}

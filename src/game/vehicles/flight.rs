//! A pilot's manoeuvres.

use crate::dice::{Dice, Roller, Symbols};
use crate::game::choice::PilotManoeuvre;
use crate::game::event::{Cause, Event, Occasion};
use crate::game::field::Field;
use crate::game::fight::Fight;
use crate::game::observer::Observer;
use crate::game::player::Player;
use crate::game::set::Id;
use crate::game::state::line::MOST_GAP;
use crate::game::state::timed::{Lasting, LastingKind};
use crate::game::state::vehicle::VehicleState;
use crate::model::Arc;
use crate::rules::Scale;
use crate::rules::talent::When;
use crate::rules::vehicle::{CriticalHit, EVASIVE_SPEED, SMALL_CRAFT, flight};

impl Field<'_> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn top_speed(&self, vehicle: Id) -> u8 {
        if self.is_ionised(vehicle) || self.suffers(vehicle, CriticalHit::EnginesDown) {
            return 0;
        }
        let ship = self.vehicle(vehicle);
        match ship.under.is_disjoint(LastingKind::Throttle | LastingKind::Slowed) {
            true => ship.top_speed,
            false => self.changed_top_speed(vehicle),
        }
    }

    #[cold]
    fn changed_top_speed(&self, vehicle: Id) -> u8 {
        let throttles = self
            .timed
            .iter()
            .filter(|it| (Id::from(it.on), it.what) == (vehicle, Lasting::Throttle));
        let faster = throttles.map(|it| it.amount.min(10)).max().unwrap_or(0);
        (self.vehicle(vehicle).top_speed + faster)
            .saturating_sub(self.lasting(vehicle, Lasting::Slowed))
    }

    /// Its handling, which no talent raises past 4.
    pub fn handling(&self, vehicle: Id) -> i8 {
        let own = self.vehicle(vehicle).handling;
        (own + self.lasting(vehicle, Lasting::Nimble) as i8).min(own.max(4))
    }

    /// Whether its pilot can choose to give it system strain.
    #[inline]
    fn can_be_pushed(&self, vehicle: Id) -> bool {
        self.stats(vehicle).silhouette <= SMALL_CRAFT
            && !self.suffers(vehicle, CriticalHit::PowerFluctuations)
    }

    /// The pilot-only manoeuvres that `vehicle` can still make this round.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn pilot_manoeuvres_left(&self, vehicle: Id) -> u8 {
        let most = if self.top_speed(vehicle) == 0 {
            0
        } else {
            1 + u8::from(self.can_be_pushed(vehicle))
        };
        most.saturating_sub(self.vehicle(vehicle).pilot_manoeuvres)
    }

    /// Whether `vehicle` has the size, the speed and the freedom for `helm`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn can_steer(&self, vehicle: Id, helm: PilotManoeuvre) -> bool {
        let ship = self.vehicle(vehicle);
        let under_way = |speed| ship.speed >= speed && ship.tractor.is_none();
        match helm {
            PilotManoeuvre::Accelerate | PilotManoeuvre::Decelerate => true,
            PilotManoeuvre::PunchIt => self.can_be_pushed(vehicle),
            PilotManoeuvre::Evade | PilotManoeuvre::StayOnTarget => {
                self.stats(vehicle).silhouette <= SMALL_CRAFT && under_way(EVASIVE_SPEED)
            }
            PilotManoeuvre::Fly(..) => under_way(1) && !self.setup.is_chase(),
        }
    }

    #[inline]
    pub fn allows_pilot_manoeuvre(&self, id: Id, what: PilotManoeuvre) -> bool {
        let vehicle = self.sheet(id).body;
        let has_a_course = || match what {
            PilotManoeuvre::Fly(other, to) => {
                to <= MOST_GAP
                    && self.targets(self.sheet(id)).into_iter().any(|foe| foe == other)
                    && to != self.gap(id, other)
                    && self.flight(vehicle, self.gap(id, other), to).is_some()
            }
            _ => true,
        };
        self.is_pilot(id)
            && self.pilot_manoeuvres_left(vehicle) > 0
            && self.can_steer(vehicle, what)
            && has_a_course()
    }

    /// Whether `id` can turn its vehicle: once a turn, under way and under control.
    pub fn can_face(&self, id: Id) -> bool {
        let is_free = |vehicle: &VehicleState| vehicle.speed > 0 && !vehicle.off_course;
        self.is_pilot(id)
            && is_free(self.vehicle(self.sheet(id).body))
            && !self.board.turn.has_faced
            && !self.setup.is_chase()
    }

    /// The manoeuvres of one move by `vehicle` between two gaps. Among people on foot, every move is
    /// within Close range.
    #[inline]
    pub fn flight(&self, vehicle: Id, from: u8, to: u8) -> Option<u8> {
        let speed = self.vehicle(vehicle).speed;
        match self.setup.scale {
            Scale::Personal => flight(speed, 0, 0),
            Scale::Planetary => flight(speed, from.min(to), from.max(to)),
        }
    }
}

impl<'p, P: Player, R: Roller, O: Observer<'p>> Fight<'p, P, R, O> {
    /// A pilot-only manoeuvre. The round's second is `straining` unless Advantage bought it.
    pub(in crate::game) fn steer(&mut self, id: Id, helm: PilotManoeuvre, straining: bool) -> bool {
        let vehicle = self.field.sheet(id).body;
        let (speed, top) = (self.field.vehicle(vehicle).speed, self.field.top_speed(vehicle));
        self.field.vehicle_mut(vehicle).pilot_manoeuvres += 1;
        if straining && self.field.vehicle(vehicle).pilot_manoeuvres > 1 {
            self.strain_systems(vehicle, 2, Cause::Choice);
        }
        match helm {
            PilotManoeuvre::Accelerate => self.set_speed(vehicle, (speed + 1).min(top)),
            PilotManoeuvre::Decelerate => self.set_speed(vehicle, speed.saturating_sub(1)),
            PilotManoeuvre::PunchIt => {
                self.set_speed(vehicle, top);
                self.strain_systems(vehicle, top.saturating_sub(speed).into(), Cause::Choice);
            }
            PilotManoeuvre::Evade => self.take_stance(id, Lasting::Evasive),
            PilotManoeuvre::StayOnTarget => self.take_stance(id, Lasting::OnTarget),
            PilotManoeuvre::Fly(other, gap) => return self.fly(id, other, gap),
        }
        true
    }

    fn take_stance(&mut self, id: Id, stance: Lasting) {
        let vehicle = self.field.sheet(id).body;
        self.field.add_timed(vehicle, stance, 1, self.through_next_turn(id));
    }

    pub(in crate::game) fn face(&mut self, id: Id, arc: Arc) {
        let vehicle = self.field.sheet(id).body;
        self.field.vehicle_mut(vehicle).facing = arc;
        self.field.board.turn.has_faced = true;
    }

    #[inline]
    pub(in crate::game) fn set_speed(&mut self, vehicle: Id, speed: u8) {
        if std::mem::replace(&mut self.field.vehicle_mut(vehicle).speed, speed) != speed {
            self.see(Event::Speed { vehicle, speed });
        }
    }

    /// One manoeuvre toward being `to` bands from `other`.
    fn fly(&mut self, id: Id, other: Id, to: u8) -> bool {
        let (vehicle, from) = (self.field.sheet(id).body, self.field.gap(id, other));
        let direction = if to < from { 1 } else { -1 };
        let Some(needed) = self.field.flight(vehicle, from, to) else { return false };
        let begun = (self.field[id].stride * direction).max(0) + 1;
        if (begun as u8) < needed {
            self.field[id].stride = begun * direction;
            return true;
        }
        if !self.get_through_hazard(id) {
            return false;
        }
        self.field[id].stride = 0;
        if !self.field.board.engaged.is_empty() {
            self.field.sheet(id).company.into_iter().for_each(|one| self.field.disengage(one));
        }
        self.field.set_gap(id, other, to);
        self.see(Event::Range {
            who: vehicle,
            to: self.field.sheet(other).body,
            band: self.field.band(id, other),
        });
        self.react_to(When::Moving, id, None);
        true
    }

    /// A Piloting check, with the vehicle's handling and any help from a copilot.
    pub(in crate::game) fn pilot_check(
        &mut self,
        id: Id,
        occasion: Occasion,
        dice: Dice,
    ) -> Symbols {
        let vehicle = self.field.sheet(id).body;
        let copiloted = std::mem::take(&mut self.field.vehicle_mut(vehicle).copiloted);
        let dice = dice + Dice::signed(self.field.handling(vehicle));
        self.check_with(id, occasion, self.field.setup.vehicle(vehicle).piloting, dice, copiloted)
    }

    /// Knocked Off Course: no manoeuvres, and a check to be rid of it.
    pub(in crate::game) fn regain_control(&mut self, id: Id) {
        let vehicle = self.field.sheet(id).body;
        (self.field.board.turn.left, self.field.board.turn.free) = (0, 0);
        self.field.board.turn.has_faced = true;
        let dice = Dice::difficulty(self.field.vehicle(vehicle).speed);
        self.field.vehicle_mut(vehicle).off_course =
            !self.pilot_check(id, Occasion::Control, dice).passed();
    }
}

//! A pilot's manoeuvres, and flying through hazards.

use crate::dice::{Dice, Roller, Symbols};
use crate::field::{Helm, Lasting};
use crate::fight::Fight;
use crate::fight::event::{Cause, Event, Observer, Occasion};
use crate::model::Arc;
use crate::plan::Id;
use crate::rules::vehicle::hazard_difficulty;

impl<'p, R: Roller, O: Observer<'p>> Fight<'p, R, O> {
    /// A pilot-only manoeuvre. The round's second is `straining` unless Advantage bought it.
    pub(in crate::fight) fn steer(&mut self, id: Id, helm: Helm, straining: bool) -> bool {
        let craft = self.field.sheet(id).body;
        let (speed, top) = (self.field.ship(craft).speed, self.field.top_speed(craft));
        if !self.field.can_steer(craft, helm) || self.field.helm_left(craft) == 0 {
            return false;
        }
        self.field.ship_mut(craft).helm_used += 1;
        if straining && self.field.ship(craft).helm_used > 1 {
            self.strain(craft, 2, Cause::Choice);
        }
        match helm {
            Helm::Accelerate => self.set_speed(craft, (speed + 1).min(top)),
            Helm::Decelerate => self.set_speed(craft, speed.saturating_sub(1)),
            Helm::PunchIt => {
                self.set_speed(craft, top);
                self.strain(craft, top.saturating_sub(speed).into(), Cause::Choice);
            }
            Helm::Evade => self.take_stance(id, Lasting::Evasive),
            Helm::StayOnTarget => self.take_stance(id, Lasting::OnTarget),
            Helm::Fly(other, gap) => return self.fly(id, other, gap),
        }
        true
    }

    fn take_stance(&mut self, id: Id, stance: Lasting) {
        let craft = self.field.sheet(id).body;
        self.field.add_timed(craft, stance, 1, self.through_next_turn(id));
    }

    #[inline]
    pub(in crate::fight) fn set_speed(&mut self, craft: Id, speed: u8) {
        if std::mem::replace(&mut self.field.ship_mut(craft).speed, speed) != speed {
            self.see(Event::Speed { craft, speed });
        }
    }

    /// One manoeuvre toward being `to` bands from `other`.
    fn fly(&mut self, id: Id, other: Id, to: u8) -> bool {
        let (craft, from) = (self.field.sheet(id).body, self.field.gap(id, other));
        let direction = if to < from { 1 } else { -1 };
        let Some(needed) = self.field.flight(craft, from, to) else { return false };
        let begun = (self.field[id].stride * direction).max(0) + 1;
        if (begun as u8) < needed {
            self.field[id].stride = begun * direction;
            return true;
        }
        if !self.get_through_hazard(id) {
            return false;
        }
        self.field[id].stride = 0;
        if !self.field.board.tangled.is_empty() {
            self.field.sheet(id).company.into_iter().for_each(|one| self.field.disengage(one));
        }
        self.field.set_gap(id, other, to);
        self.see(Event::Range {
            who: craft,
            to: self.field.sheet(other).body,
            band: self.field.band(id, other),
        });
        true
    }

    /// The check that a move through hazardous terrain calls for. A failure gets nowhere, Threat
    /// strains the ship, and a Despair is a collision.
    fn get_through_hazard(&mut self, id: Id) -> bool {
        let craft = self.field.sheet(id).body;
        let Some(terrain) = self.field.stage.environment.hazard else { return true };
        let (difficulty, upgrades) =
            hazard_difficulty(self.field.ship(craft).speed, self.field.sheet(craft).silhouette);
        let plotted = std::mem::take(&mut self.field.ship_mut(craft).plotted);
        let terrain = if self.field.is_under(id, Lasting::Inured) {
            0
        } else {
            terrain.saturating_sub(plotted)
        };
        let dice = Dice::difficulty(difficulty)
            + Dice::difficulty_upgrades(upgrades)
            + Dice::setback(terrain);
        let rolled = self.pilot_check(id, Occasion::Terrain, dice);
        self.strain(craft, (-rolled.advantage).into(), Cause::Threat);
        if rolled.despair > 0 {
            self.collide(craft, !rolled.passed());
        }
        rolled.passed() && self.field.board.standing.has(id)
    }

    /// A Piloting check, with the vehicle's handling and any help from a copilot.
    pub(super) fn pilot_check(&mut self, id: Id, occasion: Occasion, dice: Dice) -> Symbols {
        let craft = self.field.sheet(id).body;
        let copiloted = std::mem::take(&mut self.field.ship_mut(craft).copiloted);
        let dice = dice + Dice::signed(self.field.ship(craft).handling);
        self.check_with(id, occasion, self.field.stage.hull(craft).piloting, dice, copiloted)
    }

    /// Knocked Off Course: no manoeuvres, and a check to be rid of it.
    pub(super) fn regain_control(&mut self, id: Id) {
        let craft = self.field.sheet(id).body;
        (self.field.board.turn.left, self.field.board.turn.free) = (0, 0);
        let dice = Dice::difficulty(self.field.ship(craft).speed);
        self.field.ship_mut(craft).off_course =
            !self.pilot_check(id, Occasion::Control, dice).passed();
    }

    pub(in crate::fight) fn angle_deflectors(&mut self, craft: Id, from: Arc, to: Arc) {
        let defense = &mut self.field.ship_mut(craft).defense;
        if defense[from as usize] > 0 {
            defense[from as usize] -= 1;
            defense[to as usize] += 1;
        }
    }
}

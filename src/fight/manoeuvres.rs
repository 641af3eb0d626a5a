//! What each manoeuvre does.

use super::Fight;
use super::event::{Cause, Condition, Event, Observer, Occasion};
use crate::dice::{Dice, Roller};
use crate::field::{Lasting, Manoeuvre, Moment, Status};
use crate::plan::Id;
use crate::rules::range::widening;
use crate::rules::talent::{Gain, When};
use crate::rules::{Quality, Skill};
use crate::tactics;

impl<'p, R: Roller, O: Observer<'p>> Fight<'p, R, O> {
    /// Makes a manoeuvre that has been paid for, and tells whether it came off and `id` is still up.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn perform(&mut self, id: Id, what: Manoeuvre) -> bool {
        if let Manoeuvre::Aim | Manoeuvre::TakeCover = what {
            self.settle(id, what == Manoeuvre::Aim);
            return true;
        }
        self.field[id].aims = 0;
        self.perform_other(id, what) && self.field.board.standing.has(id)
    }

    /// As [`Fight::perform`], for a step toward `other`, or away if `direction` is negative.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn walk(&mut self, id: Id, other: Id, direction: i8) -> bool {
        self.field[id].aims = 0;
        self.step(id, other, direction) && self.field.board.standing.has(id)
    }

    /// Aims, or else takes cover.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn settle(&mut self, id: Id, aiming: bool) {
        let unit = &mut self.field[id];
        unit.aims = (unit.aims + 1).min(2) * u8::from(aiming);
        let covered = !aiming | unit.status.has(Status::IN_COVER);
        self.field.set_cover(id, covered);
    }

    #[inline(never)]
    fn perform_other(&mut self, id: Id, what: Manoeuvre) -> bool {
        let sheet = self.field.sheet(id);
        match what {
            Manoeuvre::Aim | Manoeuvre::TakeCover => {}
            Manoeuvre::Close(other) => return self.step(id, other, 1),
            Manoeuvre::Withdraw(other) => return self.step(id, other, -1),
            Manoeuvre::DropProne => self.set_posture(id, Status::PRONE, true),
            Manoeuvre::Stand => self.set_posture(id, Status::PRONE, false),
            Manoeuvre::GuardedStance => {
                self.field[id].status.set(Status::HINDERED);
                self.field.add_timed(id, Lasting::GuardedStance, 1, self.through_next_turn(id));
            }
            Manoeuvre::Assist(ally) => self.add_to_next(ally, Dice::boost(1)),

            Manoeuvre::Draw { arm, with } => self.draw(id, arm, with),
            Manoeuvre::Prepare(arm) => {
                let unit = &mut self.field[id];
                let so_far = if usize::from(unit.preparing) == arm { unit.prepared } else { 0 };
                (unit.preparing, unit.prepared) =
                    (arm as u8, (so_far + 1).min(sheet.arms[arm].rating(Quality::Prepare)));
            }
            Manoeuvre::ReadyStimpack => self.field[id].status.set(Status::STIMPACK_READY),
            Manoeuvre::Stimpack(patient) => self.use_stimpack(id, patient),
            Manoeuvre::Prime(place) => self.prime(id, place),
            Manoeuvre::Talent(place) => self.use_deed(id, &sheet.effects(When::Manoeuvre)[place]),
            Manoeuvre::AngleDeflectors { from, to } => self.angle_deflectors(sheet.body, from, to),
            Manoeuvre::Helm(helm) => return self.steer(id, helm, true),
            Manoeuvre::Hurry => {
                (self.field.board.turn.hurried, self.field.board.turn.action) = (true, true);
                self.strain(id, 2, Cause::Choice);
            }
        }
        true
    }

    /// A span that ends with `id`'s next turn.
    pub(super) fn through_next_turn(&self, id: Id) -> (Id, Moment, u8) {
        let own_turn =
            Id::from(self.field.board.turn.who) == id && self.field.board.acted_this_round.has(id);
        (id, Moment::TurnEnd, 1 + u8::from(own_turn))
    }

    #[inline]
    pub(super) fn add_to_next(&mut self, id: Id, dice: Dice) {
        self.field[id].next = (self.field[id].next + dice).capped();
    }

    pub(super) fn set_posture(&mut self, id: Id, posture: Status, on: bool) {
        let status = &mut self.field[id].status;
        if on {
            status.set(posture)
        } else {
            status.clear(posture)
        }
        self.field.refresh(id);
    }

    pub(super) fn knock_down(&mut self, id: Id) {
        self.see(Event::Condition { who: id, what: Condition::Prone, turns: 0 });
        self.field[id].prepared = 0;
        self.set_posture(id, Status::PRONE, true);
    }

    /// Readies a talent for this turn's attack.
    fn prime(&mut self, id: Id, place: usize) {
        let effect = &self.field.sheet(id).effects(When::Attacking)[place];
        let target = self.field.sheet(self.field[id].target.first().unwrap_or(id)).body;
        let wanted = tactics::talents::worth_paying(effect, self.field[target].defense);
        let paid = wanted
            .min((self.field.strain_left(id) - i32::from(effect.strain) - 1).clamp(0, 200) as u8);
        if self.field.can_pay(id, effect) && self.field.strain_left(id) >= effect.strain.into() {
            self.pay(id, effect, paid);
            let primed = &mut self.field.board.turn.primed;
            primed[usize::from(primed[0].0 != 0)] = (place as u8 + 1, paid);
        }
    }

    /// One manoeuvre of moving toward `other`, or away if `direction` is negative.
    #[inline(never)]
    fn step(&mut self, id: Id, other: Id, direction: i8) -> bool {
        let sheet = self.field.sheet(id);
        let own_turn = Id::from(self.field.board.turn.who) == id;
        let moves = if own_turn { self.field.board.turn.moves } else { 0 };
        if (sheet.traits.has(Gain::Ponderous) && moves > 0)
            || (sheet.going.climbs && moves == 0 && !self.climb(id, own_turn))
        {
            return false;
        }
        self.field.board.turn.moves += u8::from(own_turn);
        self.field[id].prepared = 0;
        // Someone who can jump up does so on the way; anyone else has stood first.
        if self.field[id].status.take(Status::PRONE) {
            self.field.refresh(id);
        }
        self.field.set_cover(id, false);
        let (gap, pinned) = (self.field.gap(id, other), !self.field.foes_engaged(id).is_empty());
        let beside = self.field[id].engaged.has(other);
        let length = if direction < 0 && !pinned { widening(gap) } else { 1 };
        let begun = (self.field[id].stride * direction).max(0) + 1;
        if (begun as u8) < length * sheet.going.manoeuvres {
            self.field[id].stride = begun * direction;
        } else {
            self.field[id].stride = 0;
            match direction {
                1 if beside => {}
                _ if pinned => self.field.disengage(id),
                1 if gap == 0 => self.close_with(id, other),
                _ => {
                    self.field.disengage(id);
                    self.field.set_gap(
                        id,
                        other,
                        gap.saturating_add_signed(-direction * length as i8).min(12),
                    );
                }
            }
            self.see(Event::Range { who: id, to: other, band: self.field.band(id, other) });
        }
        if self.field[id].status.has(Status::HOBBLED) {
            self.strain(id, 1, Cause::Talent);
        }
        true
    }

    /// The action and the check that impassable ground asks for.
    #[cold]
    fn climb(&mut self, id: Id, own_turn: bool) -> bool {
        let skill = self.field.better_skill(id, [Skill::Athletics, Skill::Coordination]);
        let swimming = self.field.stage.environment.water == crate::model::Water::Rough;
        own_turn
            && std::mem::take(&mut self.field.board.turn.action)
            && self
                .check(
                    id,
                    Occasion::Terrain,
                    if swimming { Skill::Athletics } else { skill },
                    Dice::difficulty(2),
                )
                .passed()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn close_with(&mut self, id: Id, other: Id) {
        self.field.engage(id, other);
        if self.field.stage.eventful {
            self.face_off(id);
        }
    }

    #[inline(never)]
    fn face_off(&mut self, id: Id) {
        for foe in self.field.foes_engaged(id) {
            self.trigger(foe, When::Engaged, Some(id));
            self.trigger(id, When::Engaged, Some(foe));
        }
    }
}

//! Manoeuvres: when each is allowed, what it costs and what it does.

use crate::dice::{Dice, Roller};
use crate::game::choice::Manoeuvre;
use crate::game::event::{Cause, Condition, Event, Observer, Paid};
use crate::game::fight::Fight;
use crate::game::set::Id;
use crate::game::state::timed::Lasting;
use crate::rules::talent::When;
use crate::rules::{Quality, Status};

impl<'p, R: Roller, O: Observer<'p>> Fight<'p, R, O> {
    /// Pays for and makes a manoeuvre on `id`'s own turn, and tells whether it did and is still up.
    /// A second is bought with strain if `keeping_action`, and otherwise with the action if it can be.
    #[inline(never)]
    pub(in crate::game) fn manoeuvre(
        &mut self,
        id: Id,
        what: Manoeuvre,
        keeping_action: bool,
    ) -> bool {
        self.pay_for_manoeuvre(id, what, keeping_action) && self.perform(id, what)
    }

    /// As [`Fight::manoeuvre`], for aiming or else taking cover.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::game) fn aim_or_hide(&mut self, id: Id, aiming: bool) -> bool {
        let what = if aiming { Manoeuvre::Aim } else { Manoeuvre::TakeCover };
        let paid = self.pay_for_manoeuvre(id, what, true);
        if paid {
            self.settle(id, aiming);
        }
        paid
    }

    /// Tells whether `id` was up to pay, did, and is still up.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::game) fn pay_for_manoeuvre(
        &mut self,
        id: Id,
        what: Manoeuvre,
        keeping_action: bool,
    ) -> bool {
        if !self.field.board.standing.has(id) {
            return false;
        }
        let turn = &mut self.field.board.turn;
        if turn.free == 0 || turn.left == 0 {
            return self.buy_manoeuvre(id, what, keeping_action)
                && self.field.board.standing.has(id);
        }
        (turn.free, turn.left) = (turn.free - 1, turn.left - 1);
        self.see(Event::Manoeuvre { who: id, what, paid: Paid::Free });
        true
    }

    #[inline(never)]
    fn buy_manoeuvre(&mut self, id: Id, what: Manoeuvre, keeping_action: bool) -> bool {
        // Nobody knocks itself out for a step.
        let can_strain = self.field.may_strain(id) && self.field.strain_left(id) >= 2;
        let climbing = matches!(what, Manoeuvre::Close(_) | Manoeuvre::Withdraw(_))
            && self.field.sheet(id).movement.climbs;
        let turn = &mut self.field.board.turn;
        let paid = match () {
            _ if turn.left == 0 => return false,
            _ if !keeping_action && turn.action && !climbing => Paid::Action,
            _ if can_strain && !turn.strained => Paid::Strain,
            _ => return false,
        };
        turn.left -= 1;
        turn.action &= paid != Paid::Action;
        turn.strained |= paid == Paid::Strain;
        self.see(Event::Manoeuvre { who: id, what, paid });
        if paid == Paid::Strain {
            self.strain(id, 2, Cause::Choice);
        }
        true
    }

    /// A manoeuvre that `id` is given, which costs it nothing.
    pub(in crate::game) fn grant_manoeuvre(&mut self, id: Id) {
        let able = self.field.board.standing.has(id)
            && self.field[id].immobilised == 0
            && !self.field.sheet(id).orders.is_basic();
        if let Some(what) = crate::players::spare_manoeuvre(&self.field, id).filter(|_| able) {
            self.see(Event::Manoeuvre { who: id, what, paid: Paid::Granted });
            self.perform(id, what);
        }
    }

    /// Makes a manoeuvre that has been paid for, and tells whether it came off and `id` is still up.
    pub(in crate::game) fn perform(&mut self, id: Id, what: Manoeuvre) -> bool {
        let (sheet, mut came_off) = (self.field.sheet(id), true);
        if what != Manoeuvre::Aim {
            self.field[id].aims = 0;
        }
        match what {
            Manoeuvre::Aim | Manoeuvre::TakeCover => self.settle(id, what == Manoeuvre::Aim),
            Manoeuvre::Close(other) => came_off = self.step(id, other, 1),
            Manoeuvre::Withdraw(other) => came_off = self.step(id, other, -1),
            Manoeuvre::DropProne => self.set_posture(id, Status::Prone, true),
            Manoeuvre::Stand => self.set_posture(id, Status::Prone, false),
            Manoeuvre::GuardedStance => {
                self.field[id].needs_extra_dice = true;
                self.field.add_timed(id, Lasting::GuardedStance, 1, self.through_next_turn(id));
            }
            Manoeuvre::Assist(ally) => self.add_to_next(ally, Dice::boost(1)),
            Manoeuvre::Draw { weapon, with } => self.draw(id, weapon, with),
            Manoeuvre::Prepare(weapon) => {
                let combatant = &mut self.field[id];
                let so_far =
                    if usize::from(combatant.preparing) == weapon { combatant.prepared } else { 0 };
                (combatant.preparing, combatant.prepared) = (
                    weapon as u8,
                    (so_far + 1).min(sheet.weapons[weapon].rating(Quality::Prepare)),
                );
            }
            Manoeuvre::ReadyStimpack => self.field[id].status |= Status::StimpackReady,
            Manoeuvre::Stimpack(patient) => self.use_stimpack(id, patient),
            Manoeuvre::ReadyTalent(place) => self.ready_talent(id, place),
            Manoeuvre::Talent(place) => self.use_talent(id, &sheet.effects(When::Manoeuvre)[place]),
            Manoeuvre::AngleDeflectors { from, to } => self.angle_deflectors(sheet.body, from, to),
            Manoeuvre::Pilot(helm) => came_off = self.steer(id, helm, true),
            Manoeuvre::MasterPilot => {
                (self.field.board.turn.used_master_pilot, self.field.board.turn.action) =
                    (true, true);
                self.strain(id, 2, Cause::Choice);
            }
        }
        came_off && self.field.board.standing.has(id)
    }

    /// Aims, or else takes cover.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn settle(&mut self, id: Id, aiming: bool) {
        let combatant = &mut self.field[id];
        combatant.aims = (combatant.aims + 1).min(2) * u8::from(aiming);
        let covered = !aiming | combatant.status.contains(Status::InCover);
        self.field.set_cover(id, covered);
    }

    #[inline]
    pub(in crate::game) fn add_to_next(&mut self, id: Id, dice: Dice) {
        self.field[id].next = (self.field[id].next + dice).capped();
    }

    pub(in crate::game) fn set_posture(&mut self, id: Id, posture: Status, on: bool) {
        let status = &mut self.field[id].status;
        if on {
            *status |= posture
        } else {
            *status -= posture
        }
        self.field.refresh(id);
    }

    pub(in crate::game) fn knock_down(&mut self, id: Id) {
        self.see(Event::Condition { who: id, what: Condition::Prone, turns: 0 });
        self.field[id].prepared = 0;
        self.set_posture(id, Status::Prone, true);
    }
}

//! Manoeuvres: when each is allowed, what it costs and what it does.

use crate::dice::{Dice, Roller};
use crate::game::choice::{Choice, Manoeuvre, Paid, Step};
use crate::game::decision::Decision;
use crate::game::event::{Cause, Condition, Event};
use crate::game::field::Field;
use crate::game::fight::Fight;
use crate::game::observer::Observer;
use crate::game::player::Player;
use crate::game::set::Id;
use crate::game::state::timed::Lasting;
use crate::rules::talent::{Trait, When};
use crate::rules::{Quality, Status};

/// The price of a second manoeuvre.
const MANOEUVRE_STRAIN: i32 = 2;

impl Field<'_> {
    /// Whether `id` can pay in this way for `what`, on its own turn.
    #[inline]
    pub fn can_pay_for_manoeuvre(&self, id: Id, what: Manoeuvre, paid: Paid) -> bool {
        let turn = &self.board.turn;
        let climbs = || {
            matches!(what, Manoeuvre::Close(_) | Manoeuvre::Withdraw(_))
                && self.sheet(id).movement.climbs
        };
        turn.left > 0
            && match paid {
                Paid::Free => turn.free > 0,
                Paid::Action => turn.free == 0 && turn.action && !climbs(),
                // Nobody knocks itself out for a step.
                Paid::Strain => {
                    turn.free == 0
                        && !turn.strained
                        && self.may_strain(id)
                        && self.strain_left(id) >= MANOEUVRE_STRAIN
                }
                Paid::Granted => false,
            }
    }

    /// Whether `id` can make `what`, given a manoeuvre.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn allows_manoeuvre(&self, id: Id, what: Manoeuvre) -> bool {
        let (sheet, me) = (self.sheet(id), &self[id]);
        let (on_foot, prone) = (sheet.body == id, me.status.contains(Status::Prone));
        let off_course = self.is_pilot(id) && self.vehicle(sheet.body).off_course;
        match what {
            Manoeuvre::Aim => true,
            Manoeuvre::TakeCover => on_foot && self.setup.has_cover_for(sheet),
            Manoeuvre::GuardedStance => on_foot,
            Manoeuvre::Assist(ally) => {
                ally != id && self.is_beside(id, ally) && self.board.standing.has(ally)
            }
            Manoeuvre::DropProne => on_foot && !prone,
            Manoeuvre::Stand => prone,
            Manoeuvre::Close(other) if self.setup.is_chase() => {
                self.allows_move(id, other) && self.is_alongside(id, other)
            }
            Manoeuvre::Withdraw(_) if self.setup.is_chase() => false,
            Manoeuvre::Close(other) | Manoeuvre::Withdraw(other) => self.allows_move(id, other),
            Manoeuvre::Draw { weapon, with } => self.allows_draw(id, weapon, with),
            Manoeuvre::Prepare(weapon) => {
                sheet.weapons.get(weapon).is_some_and(|it| it.rating(Quality::Prepare) > 0)
            }
            Manoeuvre::ReadyStimpack => {
                self.must_ready_stimpack(id) && me.stimpacks | me.repair_patches > 0
            }
            Manoeuvre::Stimpack(patient) => self.allows_stimpack(id, patient),
            Manoeuvre::ReadyTalent(place) => {
                sheet.effects(When::Attacking).get(place).is_some_and(|it| it.manoeuvre)
            }
            Manoeuvre::Talent(place) => self.allows_talent(id, When::Manoeuvre, place),
            Manoeuvre::Commit { place, dice } => self.allows_commitment(id, place, dice, false),
            Manoeuvre::AngleDeflectors { from, to } => {
                !on_foot && self.can_angle(sheet.body, from, to)
            }
            Manoeuvre::Pilot(what) => !off_course && self.allows_pilot_manoeuvre(id, what),
            Manoeuvre::FormSquad => self.can_form_squad(id),
            Manoeuvre::Formation(formation) => self.allows_formation(id, formation),
            Manoeuvre::MasterPilot => {
                !on_foot && !self.board.turn.action && self.may_use_master_pilot(id)
            }
        }
    }

    /// Doing anything else spoils an aim.
    #[inline]
    pub fn lose_aim(&mut self, id: Id) {
        self[id].aims *= u8::from(self.sheet(id).traits.has(Trait::SteadyAim));
    }

    /// Some manoeuvres make sense only as part of a turn.
    pub fn allows_free_manoeuvre(&self, id: Id, what: Manoeuvre) -> bool {
        !matches!(what, Manoeuvre::ReadyTalent(_) | Manoeuvre::Pilot(_) | Manoeuvre::MasterPilot)
            && !matches!(what, Manoeuvre::FormSquad | Manoeuvre::Formation(_))
            && self.allows_manoeuvre(id, what)
    }
}

impl<'p, P: Player, R: Roller, O: Observer<'p>> Fight<'p, P, R, O> {
    /// Pays for and makes a manoeuvre on `id`'s own turn, and tells whether it came off.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::game) fn manoeuvre(&mut self, id: Id, what: Manoeuvre, paid: Paid) -> bool {
        let turn = &mut self.field.board.turn;
        turn.left -= 1;
        match paid {
            Paid::Free => turn.free -= 1,
            Paid::Action => turn.action = false,
            Paid::Strain => turn.strained = true,
            Paid::Granted => {}
        }
        self.see(Event::Manoeuvre { who: id, what, paid });
        if paid == Paid::Strain {
            self.strain(id, MANOEUVRE_STRAIN, Cause::Choice);
        }
        self.perform(id, what)
    }

    /// A manoeuvre that `who` is given, which costs it nothing.
    #[inline(never)]
    pub(in crate::game) fn grant_manoeuvre(&mut self, who: Id) {
        if self.field.board.standing.has(who)
            && self.field[who].immobilised == 0
            && !self.field.is_held_fast(who)
            && let Choice::Step(Step::Manoeuvre(what, paid)) =
                self.ask(Decision::FreeManoeuvre { who })
        {
            self.see(Event::Manoeuvre { who, what, paid });
            self.perform(who, what);
        }
    }

    /// Makes a manoeuvre that has been paid for, and tells whether it came off.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::game) fn perform(&mut self, id: Id, what: Manoeuvre) -> bool {
        let sheet = self.field.sheet(id);
        let aims = self.field[id].aims;
        self.field.lose_aim(id);
        match what {
            Manoeuvre::Aim => self.field[id].aims = (aims + 1).min(2),
            Manoeuvre::TakeCover => self.field.set_cover(id, true),
            Manoeuvre::Close(other) => return self.walk(id, other, 1),
            Manoeuvre::Withdraw(other) => return self.walk(id, other, -1),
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
            Manoeuvre::Commit { place, dice } => self.commit(id, place.into(), dice),
            Manoeuvre::AngleDeflectors { from, to } => self.angle_deflectors(sheet.body, from, to),
            Manoeuvre::Pilot(helm) => return self.steer(id, helm, true),
            Manoeuvre::FormSquad => self.form_squad(id),
            Manoeuvre::Formation(formation) => self.order_formation(id, formation, true),
            Manoeuvre::MasterPilot => {
                (self.field.board.turn.used_master_pilot, self.field.board.turn.action) =
                    (true, true);
                self.strain(id, 2, Cause::Choice);
            }
        }
        true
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

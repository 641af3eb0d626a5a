//! The steps of a turn: which are allowed, and taking one.

use crate::dice::Roller;
use crate::game::choice::{Choice, Step};
use crate::game::decision::Decision;
use crate::game::event::{Cause, Exit};
use crate::game::field::Field;
use crate::game::fight::Fight;
use crate::game::observer::Observer;
use crate::game::overruling::Ruling;
use crate::game::player::{OpenTurn, Player};
use crate::game::set::{Id, Set};
use crate::hint::rarely;
use crate::rules::talent::{Trait, When};
use crate::rules::{Critical, Ruleset, Status};

impl Field<'_> {
    /// Whether `id`, whose turn it is, can take `step`.
    pub fn allows_step(&self, id: Id, step: Step) -> bool {
        let sheet = self.sheet(id);
        match step {
            Step::Target(foe) => self.targets(sheet).into_iter().any(|it| it == foe),
            Step::Manoeuvre(what, paid) => {
                self.can_pay_for_manoeuvre(id, what, paid) && self.allows_manoeuvre(id, what)
            }
            Step::Action(what) => self.has_action_for(id, what) && self.allows_action(id, what),
            Step::Attack { target, mode, mounts } => {
                self.board.turn.action
                    && self.allows_attack(id, target, mode)
                    && (1..=self.most_mounts(&sheet.modes[mode])).contains(&mounts)
            }
            Step::Incidental(place) => self.allows_talent(id, When::Incidental, place),
            Step::Release(place) => self.allows_release(id, place),
            Step::JumpUp => {
                sheet.traits.has(Trait::JumpUp) && self[id].status.contains(Status::Prone)
            }
            Step::Face(arc) => self.can_face(id) && self.vehicle(sheet.body).facing != arc,
            Step::RegainControl => {
                self.is_pilot(id)
                    && self.vehicle(sheet.body).off_course
                    && !self.board.turn.has_faced
            }
            Step::EndSquad => self.squad_led_by(id).is_some(),
            Step::Flee => !self.board.fleeing.has(id) && !self.setup.is_quarry(id),
            Step::Surrender => true,
        }
    }
}

impl<'p, P: Player, R: Roller, O: Observer<'p>> Fight<'p, P, R, O> {
    /// Has the player take `who`'s steps.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::game) fn act(&mut self, who: Id) {
        P::play_turn(&mut Acting { fight: self, who });
        if self.field.board.standing.has(who) {
            self.note_choice(Decision::Turn { who }, Choice::Pass);
        }
    }

    /// Tells whether it came off, as a move over bad ground may not.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::game) fn take_step(&mut self, id: Id, step: Step) -> bool {
        match step {
            Step::Target(foe) => self.field[id].target = Set::of(foe),
            Step::Manoeuvre(what, paid) => return self.manoeuvre(id, what, paid),
            Step::Attack { target, mode, mounts } => {
                self.use_action();
                self.attack(id, target, &self.field.sheet(id).modes[mode], mounts);
                self.after_action(id);
            }
            Step::Action(what) => {
                self.use_action();
                self.take_action(id, what);
                self.after_action(id);
            }
            Step::Incidental(place) => {
                self.use_talent(id, &self.field.sheet(id).effects(When::Incidental)[place])
            }
            Step::Release(place) => self.commit(id, place.into(), 0),
            Step::JumpUp => self.set_posture(id, Status::Prone, false),
            Step::Face(arc) => self.face(id, arc),
            Step::RegainControl => self.regain_control(id),
            Step::EndSquad => self.end_squad(id),
            Step::Flee => self.flee(id),
            Step::Surrender => self.depart(id, Exit::Surrendered),
        }
        true
    }

    #[inline]
    fn use_action(&mut self) {
        let turn = &mut self.field.board.turn;
        (turn.action, turn.has_acted) = (false, true);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn after_action(&mut self, id: Id) {
        if rarely(self.field[id].injuries.has(Critical::AtTheBrink)) {
            self.strain(
                id,
                if self.field.setup.ruleset == Ruleset::Genesys { 2 } else { 1 },
                Cause::Injury,
            );
        }
    }
}

struct Acting<'a, 'p, P, R, O> {
    fight: &'a mut Fight<'p, P, R, O>,
    who: Id,
}

impl<'p, P: Player, R: Roller, O: Observer<'p>> OpenTurn<P> for Acting<'_, 'p, P, R, O> {
    #[inline]
    fn who(&self) -> Id {
        self.who
    }

    #[inline]
    fn field(&self) -> &Field<'_> {
        &self.fight.field
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn parts(&mut self) -> (&Field<'_>, &mut P, impl FnMut() -> u32) {
        let Fight { field, player, roller, .. } = self.fight;
        (field, player, || roller.tiebreak())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn take(&mut self, step: Step) -> bool {
        let (fight, who) = (&mut *self.fight, self.who);
        fight.note_choice(Decision::Turn { who }, Choice::Step(step));
        fight.take_step(who, step) && fight.field.board.standing.has(who)
    }

    fn overrule(&mut self, ruling: Ruling) {
        self.fight.overrule(ruling);
    }
}

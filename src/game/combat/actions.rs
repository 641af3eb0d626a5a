//! Actions other than attacking.

use crate::dice::{Dice, Roller};
use crate::game::choice::Action;
use crate::game::event::{Event, Occasion};
use crate::game::field::Field;
use crate::game::fight::Fight;
use crate::game::observer::Observer;
use crate::game::player::Player;
use crate::game::set::Id;
use crate::rules::talent::{Impact, When};
use crate::rules::{Skill, Status};

impl Field<'_> {
    /// Whether `id` has an action for `what`. Someone staggered can still try to shake it off.
    #[inline]
    pub fn has_action_for(&self, id: Id, what: Action) -> bool {
        let shakes_off = |place: usize| {
            let effect = self.sheet(id).effects(When::Action).get(place);
            self[id].staggered > 0 && effect.is_some_and(|it| it.gives(Impact::ShakeOff).is_some())
        };
        self.board.turn.action
            || (!self.board.turn.has_acted
                && matches!(what, Action::Talent(place) if shakes_off(place)))
    }

    /// Whether `id` can take `what`, given an action.
    pub fn allows_action(&self, id: Id, what: Action) -> bool {
        let untried = |patient: Id, check| {
            self.is_beside(id, patient) && !self[patient].status.contains(check)
        };
        match what {
            Action::Treat(patient) => untried(patient, Status::Treated),
            Action::Operate(patient) => {
                untried(patient, Status::Operated) && self[patient].injuries.all.count > 0
            }
            Action::Douse => self[id].burning > 0,
            Action::BreakFree => {
                self[id].status.contains(Status::Ensnared) && self[id].immobilised > 0
            }
            Action::LoseThem => self.allows_losing_them(id),
            Action::Talent(place) => self.allows_talent(id, When::Action, place),
            Action::Commit { place, dice } => self.allows_commitment(id, place, dice, true),
            Action::Crew(what) => self.sheet(id).body != id && self.allows_crew_action(id, what),
        }
    }
}

impl<'p, P: Player, R: Roller, O: Observer<'p>> Fight<'p, P, R, O> {
    pub(in crate::game) fn take_action(&mut self, id: Id, what: Action) {
        self.see(Event::Action { who: id, what });
        self.field.lose_aim(id);
        match what {
            Action::Treat(patient) => self.treat(id, patient, Occasion::Action),
            Action::Operate(patient) => {
                self.field[patient].status |= Status::Operated;
                let worst = self.field[patient].injuries.all.worst();
                worst
                    .into_iter()
                    .for_each(|severity| self.operate(id, patient, severity, Occasion::Action));
            }
            Action::Douse => {
                let difficulty = if self.field.setup.environment.soft_ground { 1 } else { 2 };
                if self.passes(id, Skill::Coordination, difficulty) {
                    self.field[id].burning = 0;
                }
            }
            Action::BreakFree => {
                if self.passes(id, Skill::Athletics, 3) {
                    self.field[id].immobilised = 0;
                }
            }
            Action::LoseThem => self.lose_them(id),
            Action::Talent(place) => {
                self.use_talent(id, &self.field.sheet(id).effects(When::Action)[place])
            }
            Action::Commit { place, dice } => self.commit(id, place.into(), dice),
            Action::Crew(what) => self.take_crew_action(id, what),
        }
    }

    fn passes(&mut self, id: Id, skill: Skill, difficulty: u8) -> bool {
        self.check(id, Occasion::Action, skill, Dice::difficulty(difficulty)).passed()
    }
}

//! Actions other than attacking.

use crate::dice::{Dice, Roller};
use crate::game::choice::Action;
use crate::game::event::{Event, Observer, Occasion};
use crate::game::fight::Fight;
use crate::game::set::Id;
use crate::rules::talent::When;
use crate::rules::{Skill, Status};

impl<'p, R: Roller, O: Observer<'p>> Fight<'p, R, O> {
    pub(in crate::game) fn take_action(&mut self, id: Id, what: Action) {
        self.see(Event::Action { who: id, what });
        self.field[id].aims = 0;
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
            Action::Talent(place) => {
                self.use_talent(id, &self.field.sheet(id).effects(When::Action)[place])
            }
            _ => self.take_crew_action(id, what),
        }
    }

    fn passes(&mut self, id: Id, skill: Skill, difficulty: u8) -> bool {
        self.check(id, Occasion::Action, skill, Dice::difficulty(difficulty)).passed()
    }
}

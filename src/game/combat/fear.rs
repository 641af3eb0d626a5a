//! Fear checks.

use crate::dice::{Dice, Roller};
use crate::game::event::{Cause, Condition, Event, Observer, Occasion};
use crate::game::fight::Fight;
use crate::game::set::{Id, Set};
use crate::game::state::status::Status;
use crate::rules::Skill;
use crate::rules::talent::Gain;

impl<'p, R: Roller, O: Observer<'p>> Fight<'p, R, O> {
    pub(in crate::game) fn fear(&mut self, id: Id, difficulty: u8, upgrades: u8) {
        let sheet = self.field.sheet(id);
        let difficulty = difficulty.saturating_sub(sheet.traits[Gain::Confidence]).min(Dice::MOST);
        if difficulty == 0
            || self.field[id].status.has(Status::FEARLESS)
            || !self.field.board.standing.has(id)
        {
            return;
        }
        let dice = Dice::difficulty(difficulty) + Dice::difficulty_upgrades(upgrades);
        let rolled = self.check(id, Occasion::Fear, Skill::Discipline, dice);
        if rolled.triumph > 0 {
            self.field[id].status.clear(Status::AFRAID | Status::TERRIFIED);
            self.field[id].status.set(Status::FEARLESS);
        }
        for (holds, status, what) in [
            (!rolled.passed(), Status::AFRAID, Condition::Afraid),
            (rolled.despair > 0, Status::TERRIFIED, Condition::Terrified),
        ] {
            if holds && rolled.triumph == 0 {
                self.field[id].status.set(status);
                self.see(Event::Condition { who: id, what, turns: 0 });
            }
        }
        self.field.refresh(id);
        match rolled.advantage {
            ..=-3 => self.afflict(id, Condition::Staggered, 1),
            threat @ ..0 => self.strain(id, (-threat).into(), Cause::Fear),
            0 => {}
            advantage => {
                let allies = self.field.friends(sheet) - Set::of(id);
                let heartened = std::iter::once(id).chain(allies).take(advantage as usize);
                heartened.for_each(|one| self.add_to_next(one, Dice::boost(1)));
            }
        }
    }
}

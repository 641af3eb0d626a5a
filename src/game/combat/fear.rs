//! Fear checks.

use crate::dice::{Dice, Roller};
use crate::game::event::{Cause, Condition, Event, Occasion};
use crate::game::fight::Fight;
use crate::game::observer::Observer;
use crate::game::player::Player;
use crate::game::set::{Id, Set};
use crate::rules::talent::Trait;
use crate::rules::{Skill, Status};

impl<'p, P: Player, R: Roller, O: Observer<'p>> Fight<'p, P, R, O> {
    pub(in crate::game) fn fear(&mut self, id: Id, difficulty: u8, upgrades: u8) {
        let sheet = self.field.sheet(id);
        let difficulty = difficulty.saturating_sub(sheet.traits[Trait::Confidence]).min(Dice::MOST);
        if difficulty == 0
            || self.field[id].status.contains(Status::Fearless)
            || !self.field.board.standing.has(id)
        {
            return;
        }
        let dice = Dice::difficulty(difficulty) + Dice::difficulty_upgrades(upgrades);
        let rolled = self.check(id, Occasion::Fear, Skill::Discipline, dice);
        if rolled.triumph > 0 {
            self.field[id].status -= Status::Afraid | Status::Terrified;
            self.field[id].status |= Status::Fearless;
        }
        for (holds, status, what) in [
            (!rolled.passed(), Status::Afraid, Condition::Afraid),
            (rolled.despair > 0, Status::Terrified, Condition::Terrified),
        ] {
            if holds && rolled.triumph == 0 {
                self.field[id].status |= status;
                self.see(Event::Condition { who: id, what, turns: 0 });
            }
        }
        self.field.refresh(id);
        if !rolled.passed() {
            self.end_squad(id);
        }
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

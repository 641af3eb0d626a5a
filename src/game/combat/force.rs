//! The Force die.

use crate::dice::Roller;
use crate::game::decision::Decision;
use crate::game::event::{Cause, Event};
use crate::game::fight::Fight;
use crate::game::observer::Observer;
use crate::game::player::Player;
use crate::game::set::Id;
use crate::rules::talent::Trait;

impl<'p, P: Player, R: Roller, O: Observer<'p>> Fight<'p, P, R, O> {
    /// Rolls for `points` Force points. Gives the dark pips used, or `None` if there were too few.
    pub(in crate::game) fn roll_force(&mut self, id: Id, points: u8) -> Option<u8> {
        let sheet = self.field.sheet(id);
        let (pips, dark) = (self.roller.force(sheet.force_dice), sheet.traits.has(Trait::DarkSide));
        let (own, other) = if dark { (pips.dark, pips.light) } else { (pips.light, pips.dark) };
        let short = points.saturating_sub(own);
        let crosses = (1..=other).contains(&short)
            && self.field.board.destiny[sheet.side] > 0
            && self.field.may_strain(id)
            && self.accepts(Decision::OtherPips { who: id, pips: short });
        let enough = short == 0 || crosses;
        self.see(Event::Force { who: id, dice: sheet.force_dice, pips, enough });
        if crosses {
            self.flip_destiny(sheet.side, id);
            self.strain(id, short.into(), Cause::Choice);
        }
        enough.then_some(if dark { own } else { short })
    }
}

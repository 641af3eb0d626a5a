//! Destiny Points.

use crate::dice::{Dice, Roller};
use crate::game::attack::Attack;
use crate::game::event::{Event, Observer};
use crate::game::fight::Fight;
use crate::game::set::{Id, Set};
use crate::model::Destiny;
use crate::rules::{BySide, Ruleset, Side};

impl<'p, R: Roller, O: Observer<'p>> Fight<'p, R, O> {
    pub(in crate::game) fn first_destiny(&mut self, destiny: Destiny) -> BySide<u8> {
        let setup = self.field.setup;
        BySide(match destiny {
            _ if setup.all_basic => [0, 0],
            Destiny::Fixed { light, dark } => [light, dark],
            Destiny::Rolled if setup.ruleset == Ruleset::Genesys => [setup.players, 1],
            Destiny::Rolled => {
                let pips = self.roller.force(setup.players);
                [pips.light, pips.dark]
            }
        })
    }

    /// One of `side`'s Destiny Points goes over to the other side, if it has one.
    #[inline]
    pub(in crate::game) fn flip_destiny(&mut self, side: Side, who: Id) {
        let board = &mut self.field.board;
        if board.destiny[side] > 0 {
            board.destiny[side] -= 1;
            board.destiny[side.other()] = board.destiny[side.other()].saturating_add(1);
            board.destiny_spent[side] = board.round;
            self.see(Event::DestinySpent { side, who, pool: self.field.board.destiny });
        }
    }

    /// Both sides decide before either point turns over.
    #[inline(never)]
    pub(in crate::game) fn declare_destiny(&mut self, attack: &mut Attack, wanting_destiny: Set) {
        let (side, points) = (attack.sheet.side, self.field.board.destiny);
        if wanting_destiny.has(attack.by)
            && points[side] > 0
            && crate::players::destiny::upgrade_pays(&self.field, attack)
        {
            attack.dice += Dice::upgrades(1);
            self.flip_destiny(side, attack.by);
        }
        if wanting_destiny.has(attack.target) && points[side.other()] > 0 {
            attack.dice += Dice::difficulty_upgrades(1);
            self.flip_destiny(side.other(), attack.target);
        }
    }
}

//! Destiny Points.

use crate::dice::{Dice, Roller};
use crate::game::attack::{Attack, Row};
use crate::game::decision::Decision;
use crate::game::event::Event;
use crate::game::fight::Fight;
use crate::game::observer::Observer;
use crate::game::player::Player;
use crate::game::set::Id;
use crate::hint::rarely;
use crate::model::{Destiny, limits};
use crate::rules::{BySide, Ruleset, Side};

impl<'p, P: Player, R: Roller, O: Observer<'p>> Fight<'p, P, R, O> {
    pub(in crate::game) fn first_destiny(&mut self, destiny: Destiny) -> BySide<u8> {
        let setup = self.field.setup;
        BySide(match destiny {
            _ if !setup.uses_destiny && setup.now.is_none() => [0, 0],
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
            board.destiny[side.other()] = (board.destiny[side.other()] + 1).min(limits::DESTINY);
            board.destiny_spent[side] = board.round;
            self.see(Event::DestinySpent { side, who, pool: self.field.board.destiny });
        }
    }

    /// Either side may spend a point on an attack. Both decide before either point turns over.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::game) fn declare_destiny(&mut self, attack: &mut Attack) {
        let side = attack.sheet.side;
        let upgrades = self.accepts(Decision::Upgrade { attack });
        let resists = self.accepts(Decision::UpgradeDifficulty { attack });
        if rarely(upgrades) {
            attack.dice += Dice::upgrades(1);
            attack.spent_on |= Row::Destiny;
            self.flip_destiny(side, attack.by);
        }
        if rarely(resists) {
            attack.dice += Dice::difficulty_upgrades(1);
            self.flip_destiny(side.other(), attack.target);
        }
    }
}

//! Dice that fall as a test says.

use std::collections::VecDeque;

use super::faces::{DESPAIR, TRIUMPH};
use super::{Dice, Pips, Pool, Roller, Symbols};

/// Rolls in the order they are wanted, separated by spaces.
///
/// A check is letters: `s` success, `a` Advantage, `f` failure, `t` Threat, `!` Triumph,
/// `x` Despair, or `-` for nothing. A numbered die is its number. Force dice are `w`, then `l`
/// for each light pip and `d` for each dark. Dropping a script with rolls left fails the test.
#[derive(Default)]
pub struct Scripted {
    rolls: VecDeque<String>,
    /// What every tiebreak comes out as.
    pub tiebreak: u32,
    /// What has been rolled since the last [`Scripted::push`].
    pub pools: Vec<Pool>,
}

impl Scripted {
    pub fn push(&mut self, rolls: &str) {
        self.pools.clear();
        self.rolls.extend(rolls.split_whitespace().map(String::from));
    }

    fn next(&mut self, wanted: &str) -> String {
        self.rolls.pop_front().unwrap_or_else(|| panic!("the script has no roll left for {wanted}"))
    }
}

impl Roller for Scripted {
    fn roll(&mut self, dice: Dice) -> Symbols {
        let (pool, none) = (dice.pool(), Symbols::default());
        self.pools.push(pool);
        let symbol = |letter| match letter {
            's' => Symbols { success: 1, ..none },
            'f' => Symbols { success: -1, ..none },
            'a' => Symbols { advantage: 1, ..none },
            't' => Symbols { advantage: -1, ..none },
            '!' => TRIUMPH,
            'x' => DESPAIR,
            '-' => none,
            _ => panic!("the pool {pool} is rolled, but the script has '{letter}'"),
        };
        self.next(&format!("the pool {pool}")).chars().map(symbol).fold(none, |sum, one| sum + one)
    }

    fn die(&mut self, sides: u8) -> u8 {
        let roll = self.next(&format!("a d{sides}"));
        let number = roll.parse().ok().filter(|number| (1..=sides).contains(number));
        number.unwrap_or_else(|| panic!("a d{sides} is rolled, but the script has '{roll}'"))
    }

    fn force(&mut self, dice: u8) -> Pips {
        let roll = self.next(&format!("{dice} Force dice"));
        assert!(roll.starts_with('w'), "Force dice are rolled, but the script has '{roll}'");
        Pips { light: roll.matches('l').count() as u8, dark: roll.matches('d').count() as u8 }
    }

    fn tiebreak(&mut self) -> u32 {
        self.tiebreak
    }
}

impl Drop for Scripted {
    fn drop(&mut self) {
        assert!(
            std::thread::panicking() || self.rolls.is_empty(),
            "rolls left over: {:?}",
            self.rolls
        );
    }
}

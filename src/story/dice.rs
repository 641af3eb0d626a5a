//! Dice and symbols in words.

use serde::Serialize;

use crate::dice::{Pool, Symbols};
use crate::game::Spendable;

/// A check: its dice, and what is left of their symbols after cancelling.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Roll {
    pub pool: Pool,
    pub symbols: Symbols,
}

impl Roll {
    /// "2 Success, 1 Threat, 1 Triumph".
    pub fn result(&self) -> String {
        let Symbols { success, advantage, triumph, despair } = self.symbols;
        let rest = [
            (-success, "Failure"),
            (advantage, "Advantage"),
            (-advantage, "Threat"),
            (triumph, "Triumph"),
            (despair, "Despair"),
        ];
        let first = (success >= 0).then(|| format!("{success} Success"));
        first.into_iter().chain(counted(&rest)).collect::<Vec<_>>().join(", ")
    }
}

/// "2 Advantage".
pub fn price(paid: Spendable) -> String {
    let Spendable { advantage, triumph, threat, despair } = paid;
    let all =
        [(advantage, "Advantage"), (triumph, "Triumph"), (threat, "Threat"), (despair, "Despair")];
    let symbols: Vec<String> = counted(&all).collect();
    if symbols.is_empty() { "At no cost".into() } else { symbols.join(" and ") }
}

fn counted<'a>(symbols: &'a [(i16, &str)]) -> impl Iterator<Item = String> + 'a {
    symbols.iter().filter(|(count, _)| *count > 0).map(|(count, name)| format!("{count} {name}"))
}

/// "d100 47 + 20 = 67".
pub fn percentile(roll: u8, bonus: i32) -> String {
    match bonus {
        0 => format!("d100 {roll}"),
        _ => format!("d100 {roll}{} = {}", added(bonus), i32::from(roll) + bonus),
    }
}

/// " + 2", " - 1".
pub fn added(amount: i32) -> String {
    format!(" {} {}", if amount < 0 { '-' } else { '+' }, amount.abs())
}

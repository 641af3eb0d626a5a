//! The exact odds of one roll.

use serde::Serialize;

use super::number::{list, mean, percent};
use super::screen::{Screen, Tone, bar};
use super::table::Table;
use crate::dice::Pool;
use crate::dice::exact::Odds;
use crate::dice::faces::FORCE;

/// A row of the table is left out if it is less likely than this.
const WORTH_SHOWING: f64 = 0.0005;

#[derive(Serialize)]
pub struct RollOdds {
    pool: Pool,
    p_success: f64,
    mean_net_success: f64,
    mean_net_advantage: f64,
    p_triumph: f64,
    p_despair: f64,
    /// These lists hold the chance of at least 1, at least 2, and so on.
    p_net_success_at_least: Vec<f64>,
    p_net_advantage_at_least: Vec<f64>,
    p_net_threat_at_least: Vec<f64>,
    p_success_with_advantage_at_least: Vec<f64>,
    p_light_at_least: Vec<f64>,
    p_dark_at_least: Vec<f64>,
}

impl RollOdds {
    pub fn of(pool: Pool, odds: &Odds) -> Self {
        let at_least = |count: fn(crate::dice::Symbols) -> i16| {
            let chances = (1..).map(|least| odds.chance(|symbols| count(symbols) >= least));
            chances.take_while(|&chance| chance > 0.0).collect()
        };
        Self {
            pool,
            p_success: odds.chance(|symbols| symbols.passed()),
            mean_net_success: tidy(odds.mean(|symbols| symbols.success.into())),
            mean_net_advantage: tidy(odds.mean(|symbols| symbols.advantage.into())),
            p_triumph: odds.chance(|symbols| symbols.triumph > 0),
            p_despair: odds.chance(|symbols| symbols.despair > 0),
            p_net_success_at_least: at_least(|symbols| symbols.success),
            p_net_advantage_at_least: at_least(|symbols| symbols.advantage),
            p_net_threat_at_least: at_least(|symbols| -symbols.advantage),
            p_success_with_advantage_at_least: at_least(|s| s.advantage * i16::from(s.passed())),
            p_light_at_least: pips_at_least(pool.force, FORCE.map(|face| face.light)),
            p_dark_at_least: pips_at_least(pool.force, FORCE.map(|face| face.dark)),
        }
    }

    pub fn screen(&self) -> Screen {
        let mut screen = Screen::new();
        let (letters, words) = (self.pool.to_string(), format!(": {}", in_words(self.pool)));
        screen.pieces(&[(Tone::Strong, &letters), (Tone::Plain, &words)]).gap();
        let only_force = Pool { force: self.pool.force, ..Pool::default() };
        if self.pool != only_force {
            screen.table(&self.headlines()).gap();
        }
        let columns = [
            ("Successes", &self.p_net_success_at_least),
            ("Advantage", &self.p_net_advantage_at_least),
            ("Advantage and a success", &self.p_success_with_advantage_at_least),
            ("Threat", &self.p_net_threat_at_least),
            ("Light", &self.p_light_at_least),
            ("Dark", &self.p_dark_at_least),
        ];
        screen.table(&spread(columns.into_iter().filter(|(_, all)| !all.is_empty()).collect()));
        screen
    }

    fn headlines(&self) -> Table {
        let mut table = Table::default().left("").right("").left("");
        let chances =
            [("Success", self.p_success), ("Triumph", self.p_triumph), ("Despair", self.p_despair)];
        for (label, chance) in chances {
            table.row([label, &percent(chance), &bar(chance, 20)]);
        }
        table.row(["Mean net successes", &mean(self.mean_net_success)]);
        table.row(["Mean net Advantage", &mean(self.mean_net_advantage)]);
        table
    }
}

/// Drops the rounding error of a sum that cancels.
fn tidy(mean: f64) -> f64 {
    if mean.abs() < 1e-12 { 0.0 } else { mean }
}

fn pips_at_least(dice: u8, faces: [u8; 12]) -> Vec<f64> {
    let mut exactly = vec![1.0];
    for _ in 0..dice {
        let mut next = vec![0.0; exactly.len() + 2];
        for (pips, chance) in exactly.into_iter().enumerate() {
            faces.iter().for_each(|&face| next[pips + usize::from(face)] += chance / 12.0);
        }
        exactly = next;
    }
    (1..exactly.len()).map(|least| exactly[least..].iter().sum::<f64>().min(1.0)).collect()
}

fn spread(columns: Vec<(&str, &Vec<f64>)>) -> Table {
    let start = Table::default().right("At least");
    let mut table = columns.iter().fold(start, |table, (title, _)| table.right(title));
    for place in 0.. {
        let chances = columns.iter().map(|(_, chances)| chances.get(place).copied().unwrap_or(0.0));
        if chances.clone().all(|chance| chance < WORTH_SHOWING) {
            break;
        }
        let cell = |chance: f64| match chance {
            0.0 => "-".into(),
            ..WORTH_SHOWING => "<0.1%".into(),
            _ => percent(chance),
        };
        table.row([(place + 1).to_string()].into_iter().chain(chances.map(cell)));
    }
    table
}

fn in_words(pool: Pool) -> String {
    let kinds = [
        (pool.proficiency, "Proficiency"),
        (pool.ability, "Ability"),
        (pool.boost, "Boost"),
        (pool.challenge, "Challenge"),
        (pool.difficulty, "Difficulty"),
        (pool.setback, "Setback"),
        (pool.force, "Force"),
    ];
    let rolled = kinds.into_iter().filter(|&(count, _)| count > 0);
    list(&rolled.map(|(count, die)| format!("{count} {die}")).collect::<Vec<_>>())
}

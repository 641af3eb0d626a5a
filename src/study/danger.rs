//! The ladder of difficulty as a continuous scale, to order fights that share a word.
//!
//! Simple runs from 0 to 1, Easy from 1 to 2, and so on up to 6, where the party always loses.
//! The fraction is how far the fight has got towards the next rung, by whichever of the party's
//! losing and a PC's going down has got further.

use std::cmp::Ordering;

use crate::stats::verdict::{LADDER, Rung};
use crate::stats::{Difficulty, Estimate, Figure, Summary};

/// The top of the scale.
pub const MOST: f64 = LADDER.len() as f64;

/// The danger of some fights, with the interval that those of its two chances give.
pub fn danger(summary: &Summary) -> Estimate {
    between(summary.estimate(Figure::PartyLoss), summary.estimate(Figure::AnyPcDown))
}

pub(super) fn between(loss: Estimate, down: Estimate) -> Estimate {
    let value = level(loss.value, down.value);
    Estimate { value, low: level(loss.low, down.low), high: level(loss.high, down.high) }
}

fn level(loss: f64, down: f64) -> f64 {
    let difficulty = Difficulty::of(loss, down, 0.0);
    let towards_next = |chance: f64, threshold: fn(&Rung) -> Option<f64>| {
        let rungs = || LADDER.iter().filter_map(|rung| Some((rung.difficulty, threshold(rung)?)));
        let from = rungs().find(|&(rung, _)| rung <= difficulty).map_or(0.0, |(_, from)| from);
        let to = rungs().rfind(|&(rung, _)| rung > difficulty).map_or(1.0, |(_, to)| to);
        (chance - from) / (to - from)
    };
    let by_loss = towards_next(loss, |rung| rung.party_loss);
    let by_down = towards_next(down, |rung| rung.any_pc_down);
    let fraction = match difficulty {
        // Going down, however surely, never makes a fight Daunting: it counts for a quarter rung.
        Difficulty::Hard => by_loss.max(by_down / 4.0),
        Difficulty::Daunting | Difficulty::Formidable => by_loss,
        _ => by_loss.max(by_down),
    };
    f64::from(difficulty as u8) + fraction
}

/// The more dangerous first. Past both ends of the scale, wounds and a quick defeat decide.
pub(super) fn descending(a: &Summary, b: &Summary) -> Ordering {
    let key = |summary: &Summary| {
        let (danger, mean) = (danger(summary).value, |figure| summary.estimate(figure).value);
        (danger, if danger < MOST { mean(Figure::MeanPcWounds) } else { -mean(Figure::MeanRounds) })
    };
    let (a, b) = (key(a), key(b));
    b.0.total_cmp(&a.0).then(b.1.total_cmp(&a.1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_middle_of_each_rung_is_a_half() {
        let cases = [
            (0.0, 0.0, 0.0),
            (0.0, 0.005, 0.5),
            (0.0, 0.08, 1.5),
            (0.0, 0.325, 2.5),
            (0.015, 0.2, 2.5),
            (0.0, 1.0, 3.25),
            (0.09, 0.9, 3.5),
            (0.325, 1.0, 4.5),
            (0.75, 1.0, 5.5),
            (1.0, 1.0, MOST),
        ];
        for (loss, down, expected) in cases {
            assert!((level(loss, down) - expected).abs() < 1e-9, "{loss} {down}");
        }
    }

    #[test]
    fn neither_chance_can_rise_and_lower_the_danger() {
        let chances = || (0..200).map(|n| (f64::from(n) / 200.0, f64::from(n + 1) / 200.0));
        for ((loss, more_loss), (down, more_down)) in
            chances().flat_map(|a| chances().map(move |b| (a, b)))
        {
            assert!(level(more_loss, down) >= level(loss, down), "{loss} {down}");
            assert!(level(loss, more_down) >= level(loss, down), "{loss} {down}");
        }
    }
}

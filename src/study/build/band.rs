//! Where some fights stand against the band of a difficulty.

use crate::stats::{Difficulty, Estimate, Figure, Summary};
use crate::study::danger::danger;

/// A lineup that is drawn this often is no fight to offer.
const DRAWS: f64 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    TooEasy,
    Inside,
    TooHard,
    Drawn,
}

/// The part of a difficulty's band that is well inside it.
#[derive(Clone, Copy, Debug)]
pub struct Band {
    pub target: Difficulty,
    /// The verdict must hold with the odds of a loss and of a PC's fall moved by this factor.
    margin: f64,
}

impl Band {
    /// What the search aims at. It has few fights to go by, so it keeps far from the edges.
    pub fn sought(target: Difficulty) -> Self {
        Self { target, margin: 1.3 }
    }

    /// What a lineup must be surely inside to be offered.
    pub fn required(self) -> Self {
        Self { margin: 1.1, ..self }
    }

    fn of_chances(self, loss: f64, down: f64) -> Standing {
        let moved = |by: f64| {
            let move_odds = |chance: f64| chance * by / (1.0 - chance + chance * by);
            Difficulty::of(move_odds(loss), move_odds(down), 0.0)
        };
        if moved(self.margin) > self.target {
            Standing::TooHard
        } else if moved(1.0 / self.margin) < self.target {
            Standing::TooEasy
        } else {
            Standing::Inside
        }
    }

    fn at(self, summary: &Summary, end: fn(Estimate) -> f64) -> Standing {
        let [loss, down, draw] = [Figure::PartyLoss, Figure::AnyPcDown, Figure::Draw]
            .map(|figure| end(summary.estimate(figure)));
        if draw >= DRAWS { Standing::Drawn } else { self.of_chances(loss, down) }
    }

    /// By the estimates themselves.
    pub fn standing(self, summary: &Summary) -> Standing {
        self.at(summary, |estimate| estimate.value)
    }

    /// The same, if both ends of their intervals agree on it.
    pub fn sure_standing(self, summary: &Summary) -> Option<Standing> {
        let low = self.at(summary, |estimate| estimate.low);
        (low == self.at(summary, |estimate| estimate.high)).then_some(low)
    }

    /// How far above the middle of the band the fights are, in bands.
    pub fn offset(self, summary: &Summary) -> f64 {
        danger(summary).value - (f64::from(self.target as u8) + 0.5)
    }
}

#[cfg(test)]
mod tests {
    use super::Standing::*;
    use super::*;

    #[test]
    fn the_edges_of_a_band_are_not_inside_it() {
        // With a margin of 1.5, odds of 15 to 85 become 10 to 85 and 22.5 to 85: 10.5% and 20.9%.
        let cases = [
            (Difficulty::Easy, 0.0, 0.104, Inside),
            (Difficulty::Easy, 0.0, 0.106, TooHard),
            (Difficulty::Average, 0.0, 0.208, TooEasy),
            (Difficulty::Average, 0.0, 0.210, Inside),
            (Difficulty::Average, 0.021, 0.3, TooHard),
            (Difficulty::Hard, 0.0, 0.59, TooEasy),
            (Difficulty::Hard, 0.0, 0.61, Inside),
            (Difficulty::Hard, 0.05, 0.3, Inside),
            (Difficulty::Daunting, 0.41, 1.0, TooHard),
            (Difficulty::Simple, 0.0, 0.0, Inside),
            (Difficulty::Formidable, 1.0, 1.0, Inside),
        ];
        for (target, loss, down, expected) in cases {
            let found = Band { target, margin: 1.5 }.of_chances(loss, down);
            assert_eq!(found, expected, "{target} {loss} {down}");
        }
    }
}

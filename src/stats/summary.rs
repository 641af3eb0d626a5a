//! The tally behind one row of summary.csv. It is all that a study keeps of a variant.

use serde::{Deserialize, Serialize};

use super::figure::FIGURES;
use super::moments::Moments;
use super::{Estimate, Figure, Merge, Sample, Verdict};
use crate::text::Word;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Summary {
    fights: u64,
    /// No figure reaches 2^24 in one fight, nor a run 2^40 fights.
    sums: [u64; FIGURES],
    /// Not kept for a chance, whose squares are its sum.
    squares: [u128; FIGURES],
}

impl Summary {
    #[inline]
    pub fn add(&mut self, sample: &Sample) {
        self.fights += 1;
        for (place, figure) in Figure::ALL.iter().enumerate() {
            let value = u64::from(sample.0[place]);
            self.sums[place] += value;
            if !figure.is_chance() {
                self.squares[place] += u128::from(value * value);
            }
        }
    }

    pub fn fights(&self) -> u64 {
        self.fights
    }

    pub fn moments(&self, figure: Figure) -> Moments {
        let sum = self.sums[figure as usize].into();
        let squares = if figure.is_chance() { sum } else { self.squares[figure as usize] };
        Moments { count: self.fights, sum, squares }
    }

    pub fn estimate(&self, figure: Figure) -> Estimate {
        if figure.is_chance() {
            Estimate::chance(self.sums[figure as usize], self.fights)
        } else {
            Estimate::mean(&self.moments(figure))
        }
    }

    /// The margin of the least certain chance.
    pub fn widest_margin(&self) -> f64 {
        let chances = Figure::ALL.iter().filter(|figure| figure.is_chance());
        chances.map(|&figure| self.estimate(figure).margin()).fold(0.0, f64::max)
    }

    pub fn verdict(&self) -> Verdict {
        let [loss, down, draw] = [Figure::PartyLoss, Figure::AnyPcDown, Figure::Draw]
            .map(|figure| self.estimate(figure));
        Verdict::new(loss, down, draw)
    }
}

impl Merge for Summary {
    fn merge(&mut self, other: &Self) {
        self.fights += other.fights;
        self.sums.merge(&other.sums);
        self.squares.iter_mut().zip(other.squares).for_each(|(mine, theirs)| *mine += theirs);
    }
}

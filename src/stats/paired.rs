//! Two variants played on the same fight numbers.

use serde::{Deserialize, Serialize};

use super::figure::FIGURES;
use super::{Estimate, Figure, Merge, Sample, Summary};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Paired {
    pub a: Summary,
    pub b: Summary,
    /// Of the difference in each fight.
    squares: [u128; FIGURES],
}

impl Paired {
    pub fn add(&mut self, a: &Sample, b: &Sample) {
        self.a.add(a);
        self.b.add(b);
        for (squares, (a, b)) in self.squares.iter_mut().zip(a.0.iter().zip(b.0)) {
            let gap = u64::from(a.abs_diff(b));
            *squares += u128::from(gap * gap);
        }
    }

    /// `b` less `a`.
    pub fn difference(&self, figure: Figure) -> Estimate {
        let sum = self.b.moments(figure).sum as i128 - self.a.moments(figure).sum as i128;
        let squares = self.squares[figure as usize];
        Estimate::difference(sum, squares, self.a.fights(), figure.is_chance())
    }
}

impl Merge for Paired {
    fn merge(&mut self, other: &Self) {
        self.a.merge(&other.a);
        self.b.merge(&other.b);
        self.squares.iter_mut().zip(other.squares).for_each(|(mine, theirs)| *mine += theirs);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Of so many fights with each pair of results.
    fn paired(table: &[(u32, u32, usize)]) -> Paired {
        let sample = |win| Sample(std::array::from_fn(|place| if place == 0 { win } else { 0 }));
        let mut paired = Paired::default();
        for &(a, b, times) in table {
            (0..times).for_each(|_| paired.add(&sample(a), &sample(b)));
        }
        paired
    }

    fn wins(table: [(u32, u32, usize); 4]) -> Estimate {
        paired(&table).difference(Figure::PartyWin)
    }

    #[test]
    fn shares_merge_to_the_whole() {
        let table = [(1, 1, 5), (0, 1, 3), (1, 0, 2), (0, 1, 4)];
        let mut merged = paired(&table[..2]);
        merged.merge(&paired(&table[2..]));
        assert_eq!(merged, paired(&table));
    }

    #[test]
    fn only_the_fights_that_differ_widen_the_interval() {
        // By hand: (31 - 11) / 1002, give or take 1.96 * sqrt((42 / 1002 - 0.01996^2) / 1002).
        let difference = wins([(1, 1, 500), (0, 1, 30), (1, 0, 10), (0, 0, 460)]);
        assert_eq!(difference.value, 0.02);
        assert!(
            (difference.low - 0.00734).abs() < 1e-5 && (difference.high - 0.03258).abs() < 1e-5
        );
    }

    #[test]
    fn equal_variants_are_not_claimed_to_be_exactly_equal() {
        let difference = wins([(1, 1, 500), (0, 1, 0), (1, 0, 0), (0, 0, 500)]);
        assert!(difference.value == 0.0 && difference.low < 0.0 && difference.high < 0.003);
    }
}

//! How hard a fight is, in the game's own words.

use super::Estimate;
use crate::text::words;

words! {
    /// A rung of the game's ladder of difficulty.
    #[non_exhaustive]
    pub enum Difficulty {
        /// A PC goes down in under 1% of fights.
        Simple = "Simple",
        /// A PC goes down in 1% of fights or more.
        Easy = "Easy",
        /// A PC goes down in 15%.
        Average = "Average",
        /// The party loses 3%, or a PC goes down in half.
        Hard = "Hard",
        /// The party loses 15%.
        Daunting = "Daunting",
        /// The party loses half.
        Formidable = "Formidable",
        /// Half the fights are draws, so the others say little.
        Stalemate = "Stalemate",
    }
}

/// Where a difficulty begins: at either chance, where both are given.
#[derive(Clone, Copy, Debug)]
pub struct Rung {
    pub difficulty: Difficulty,
    pub party_loss: Option<f64>,
    pub any_pc_down: Option<f64>,
}

/// From the top. The first rung that applies is the verdict.
pub const LADDER: [Rung; 6] = [
    Rung { difficulty: Difficulty::Formidable, party_loss: Some(0.5), any_pc_down: None },
    Rung { difficulty: Difficulty::Daunting, party_loss: Some(0.15), any_pc_down: None },
    Rung { difficulty: Difficulty::Hard, party_loss: Some(0.03), any_pc_down: Some(0.5) },
    Rung { difficulty: Difficulty::Average, party_loss: None, any_pc_down: Some(0.15) },
    Rung { difficulty: Difficulty::Easy, party_loss: None, any_pc_down: Some(0.01) },
    Rung { difficulty: Difficulty::Simple, party_loss: None, any_pc_down: Some(0.0) },
];

/// The share of draws from which the verdict is Stalemate.
pub const STALEMATE: f64 = 0.5;

impl Difficulty {
    /// What the word says of a fight.
    pub(crate) fn meaning(self) -> String {
        let share = |chance: f64| format!("{}%", (chance * 100.0).round());
        let rung = LADDER.iter().find(|rung| rung.difficulty == self);
        match rung.map(|rung| (rung.party_loss.map(share), rung.any_pc_down.map(share))) {
            _ if self == Self::Simple => "a PC hardly ever goes down".into(),
            Some((Some(loss), Some(down))) => {
                format!("the party loses at least {loss} of fights, or a PC goes down in {down}")
            }
            Some((Some(loss), None)) => format!("the party loses at least {loss} of fights"),
            Some((None, Some(down))) => {
                format!("a PC goes down in at least {down} of fights, and the party seldom loses")
            }
            _ => format!("at least {} of fights are draws", share(STALEMATE)),
        }
    }

    pub(crate) fn of(party_loss: f64, any_pc_down: f64, draw: f64) -> Self {
        if draw >= STALEMATE {
            return Self::Stalemate;
        }
        let applies = |rung: &&Rung| {
            rung.party_loss.is_some_and(|from| party_loss >= from)
                || rung.any_pc_down.is_some_and(|from| any_pc_down >= from)
        };
        LADDER.iter().find(applies).map_or(Self::Simple, |rung| rung.difficulty)
    }
}

/// A difficulty, and whether more fights might change it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// By the estimates themselves.
    pub difficulty: Difficulty,
    /// Another difficulty that their intervals allow.
    pub borderline: Option<Difficulty>,
}

impl Verdict {
    pub(crate) fn new(loss: Estimate, down: Estimate, draw: Estimate) -> Self {
        let difficulty = Difficulty::of(loss.value, down.value, draw.value);
        let others = [
            Difficulty::of(loss.high, down.high, draw.value),
            Difficulty::of(loss.low, down.low, draw.value),
            Difficulty::of(loss.value, down.value, draw.high),
            Difficulty::of(loss.value, down.value, draw.low),
        ];
        Self { difficulty, borderline: others.into_iter().find(|&other| other != difficulty) }
    }
}

impl std::fmt::Display for Verdict {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.borderline {
            Some(other) => write!(f, "{} (borderline {other})", self.difficulty),
            None => self.difficulty.fmt(f),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Difficulty::*;
    use super::*;

    #[test]
    fn each_rung_begins_at_its_threshold() {
        let cases = [
            (0.0, 0.0099, 0.0, Simple),
            (0.0, 0.01, 0.0, Easy),
            (0.029, 0.149, 0.0, Easy),
            (0.0, 0.15, 0.0, Average),
            (0.029, 0.499, 0.0, Average),
            (0.03, 0.0, 0.0, Hard),
            (0.0, 0.5, 0.0, Hard),
            (0.149, 1.0, 0.0, Hard),
            (0.15, 0.2, 0.0, Daunting),
            (0.499, 1.0, 0.499, Daunting),
            (0.5, 0.5, 0.0, Formidable),
            (0.2, 0.9, 0.5, Stalemate),
        ];
        for (loss, down, draw, expected) in cases {
            assert_eq!(Difficulty::of(loss, down, draw), expected, "{loss} {down} {draw}");
        }
    }

    #[test]
    fn only_a_threshold_that_would_change_the_verdict_is_a_borderline() {
        let verdict = |counts: [u64; 3]| {
            let [loss, down, draw] = counts.map(|times| Estimate::chance(times, 1000));
            Verdict::new(loss, down, draw).to_string()
        };
        assert_eq!(verdict([145, 800, 0]), "Hard (borderline Daunting)");
        assert_eq!(verdict([0, 155, 0]), "Average (borderline Easy)");
        assert_eq!(verdict([80, 500, 0]), "Hard");
        assert_eq!(verdict([0, 0, 505]), "Stalemate (borderline Simple)");
    }
}

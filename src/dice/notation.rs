//! A pool as people type it: `yygpp`, `2y1g2p`, `2Y + 1G + 2P`.

use super::Pool;
use crate::diagnostic::Problem;

/// The most dice in a typed pool.
pub const MOST_DICE: u32 = 100;

const LETTERS: &str = "use g for Ability (green), y Proficiency (yellow), b Boost (blue), \
    p Difficulty (purple), r Challenge (red), k Setback (black) and w Force (white), \
    as in yygpp or 2y1g2p";

impl Pool {
    /// Reads letters in any case and order, each after its count if it has one.
    pub fn parse(typed: &str) -> Result<Self, Problem> {
        let wrong = |cause: String| Problem::new(format!("cannot read the pool: {cause}"));
        let is_gap = |c: char| c.is_whitespace() || c == '+' || c == ',';
        let (mut pool, mut rest) = (Self::default(), typed.trim_start_matches(is_gap));
        while !rest.is_empty() {
            let after_digits = rest.trim_start_matches(|c: char| c.is_ascii_digit());
            let digits = &rest[..rest.len() - after_digits.len()];
            let mut after = after_digits.trim_start().chars();
            let Some(letter) = after.next() else {
                let advice = "a count comes before its letter, as in 2y1g2p";
                return Err(wrong(format!("no die follows the {digits}")).help(advice));
            };
            let count = if digits.is_empty() { 1 } else { digits.parse().unwrap_or(u8::MAX) };
            let dice = pool.lettered(letter.to_ascii_lowercase());
            let dice =
                dice.ok_or_else(|| wrong(format!("\"{letter}\" is no die")).help(LETTERS))?;
            *dice = dice.saturating_add(count);
            rest = after.as_str().trim_start_matches(is_gap);
        }
        if pool.dice() == 0 {
            return Err(wrong("it has no dice".into()).help(LETTERS));
        }
        pool.within_limit()
    }

    /// Refuses a pool of more than [`MOST_DICE`].
    pub fn within_limit(self) -> Result<Self, Problem> {
        if self.dice() > MOST_DICE {
            return Err(Problem::new(format!("the pool is past the limit of {MOST_DICE} dice")));
        }
        Ok(self)
    }

    fn dice(self) -> u32 {
        let counts = self.good().into_iter().chain(self.bad()).map(|(_, count)| count);
        counts.chain([self.force]).map(u32::from).sum()
    }

    fn lettered(&mut self, letter: char) -> Option<&mut u8> {
        Some(match letter {
            'g' => &mut self.ability,
            'y' => &mut self.proficiency,
            'b' => &mut self.boost,
            'p' => &mut self.difficulty,
            'r' => &mut self.challenge,
            'k' => &mut self.setback,
            'w' => &mut self.force,
            _ => return None,
        })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn every_spelling_is_the_same_pool() {
        let expected = Pool { proficiency: 2, ability: 1, difficulty: 2, ..Pool::default() };
        for typed in ["yygpp", "2y1g2p", "PYGYP", " 2Y + g, 2 p ", "y0k1y01gpp"] {
            assert_eq!(Pool::parse(typed), Ok(expected), "{typed}");
        }
    }

    #[test]
    fn a_bad_pool_is_told_why() {
        assert!(Pool::parse("50y49pw").is_ok());
        for (typed, cause) in [
            ("yygx", "\"x\" is no die"),
            ("y2g1", "no die follows the 1"),
            ("-2y", "\"-\" is no die"),
            ("", "no dice"),
            ("50y50pw", "limit of 100"),
            ("99999999999999999999y", "limit of 100"),
        ] {
            assert!(Pool::parse(typed).unwrap_err().message.contains(cause), "{typed}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn whatever_is_read_can_be_written_and_read_again(typed in "[0-9gybprkwYé +]{0,12}") {
            if let Ok(pool) = Pool::parse(&typed) {
                prop_assert_eq!(Pool::parse(&pool.to_string()), Ok(pool));
            }
        }
    }
}

//! The exact odds of one roll, as `longodds odds` gives them.
//!
//! ```
//! use longodds::odds::Pool;
//!
//! let pool = "ggpp".parse::<Pool>()?.upgrade(1);
//! assert_eq!(pool.to_string(), "ygpp");
//! let odds = pool.odds()?;
//! assert!((odds.chance(|roll| roll.has_triumph) - 1.0 / 12.0).abs() < 1e-12);
//! let critical = odds.chance(|roll| roll.success > 0 && (roll.advantage >= 3 || roll.has_triumph));
//! assert!(critical < odds.chance(|roll| roll.success > 0));
//! # Ok::<(), longodds::Error>(())
//! ```

use std::fmt;
use std::str::FromStr;

use crate::diagnostic::Error;
use crate::dice::{self, Symbols, exact};
use crate::report::json;
use crate::report::odds::RollOdds;

/// The dice of one roll. It is read from letters and prints as letters, such as `yygpp` or
/// `2y1g2p`: g Ability, y Proficiency, b Boost, p Difficulty, r Challenge, k Setback, w Force.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pool(pub(crate) dice::Pool);

impl FromStr for Pool {
    type Err = Error;

    fn from_str(letters: &str) -> Result<Self, Error> {
        Ok(Self(dice::Pool::parse(letters)?))
    }
}

impl fmt::Display for Pool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Pool {
    /// Upgrades the dice that help. The rules have all upgrades made before any downgrade.
    #[must_use]
    pub fn upgrade(self, times: u8) -> Self {
        Self(self.0.upgrade(times))
    }

    /// Upgrades the difficulty.
    #[must_use]
    pub fn upgrade_difficulty(self, times: u8) -> Self {
        Self(self.0.upgrade_difficulty(times))
    }

    /// Downgrades the dice that help.
    #[must_use]
    pub fn downgrade(self, times: u8) -> Self {
        Self(self.0.downgrade(times))
    }

    /// Downgrades the difficulty.
    #[must_use]
    pub fn downgrade_difficulty(self, times: u8) -> Self {
        Self(self.0.downgrade_difficulty(times))
    }

    /// Works out the chance of every result.
    ///
    /// # Errors
    ///
    /// If there are more than 100 dice.
    pub fn odds(self) -> Result<Odds, Error> {
        let pool = self.0.within_limit()?;
        Ok(Odds { pool, results: exact::Odds::of(pool) })
    }
}

/// What is left of a roll's symbols after cancelling.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Roll {
    /// Net Failure is negative. It counts a Triumph's success and a Despair's failure.
    pub success: i32,
    /// Net Threat is negative.
    pub advantage: i32,
    /// Whether there is at least one.
    pub has_triumph: bool,
    /// Whether there is at least one.
    pub has_despair: bool,
}

fn roll(Symbols { success, advantage, triumph, despair }: Symbols) -> Roll {
    let (success, advantage) = (success.into(), advantage.into());
    Roll { success, advantage, has_triumph: triumph > 0, has_despair: despair > 0 }
}

/// Every result of a pool, with its chance. It prints as the command's table.
#[derive(Clone, Debug)]
pub struct Odds {
    pool: dice::Pool,
    results: exact::Odds,
}

impl Odds {
    /// The chance of a roll of which something `holds`.
    pub fn chance(&self, holds: impl Fn(Roll) -> bool) -> f64 {
        self.results.chance(|symbols| holds(roll(symbols)))
    }

    /// The mean of a `value`, such as damage, over all rolls.
    pub fn mean(&self, value: impl Fn(Roll) -> f64) -> f64 {
        self.results.mean(|symbols| value(roll(symbols)))
    }

    /// What `longodds odds --json` prints, which has the odds of the Force dice too.
    pub fn to_json(&self) -> String {
        json::document(&self.report())
    }

    pub(crate) fn report(&self) -> RollOdds {
        RollOdds::of(self.pool, &self.results)
    }
}

impl fmt::Display for Odds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.report().screen().plain())
    }
}

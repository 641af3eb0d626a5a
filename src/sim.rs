//! Plays ranges of fights in parallel.

/// The seed of a run that names none.
pub const DEFAULT_SEED: u64 = 1;
/// The most fights in one run. The tallies' integers are sized for it.
pub const MOST_FIGHTS: u64 = 1_000_000_000_000;

/// Follows a run from any of its threads, and may stop it. `()` does neither.
pub trait Watch: Sync {
    /// This many more fights are going to be played.
    fn expect(&self, _fights: u64) {}

    /// This many more have been.
    fn played(&self, _fights: u64) {}

    /// Asked every few thousand fights.
    fn cancelled(&self) -> bool {
        false
    }
}

impl Watch for () {}

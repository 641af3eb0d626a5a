//! The player who searches: it tries each sensible way to play a turn, by playing the rest of the
//! fight out many times with the scenario's tactics. It never sees the dice of the real fight.

mod advice;
mod review;
mod turn;
mod ways;

pub use advice::{Advice, advise, advise_on};
pub use review::{Blunder, REVIEWED_FIGHTS, Review, review, review_own};

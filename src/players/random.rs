//! A player who makes any legal choice, to try the rules where no sensible player goes.

use crate::game::{Choice, Decision, Field, Player, Step};

#[derive(Clone, Copy)]
pub struct Random;

impl Player for Random {
    fn choose(
        &mut self,
        field: &Field,
        decision: Decision,
        mut tiebreak: impl FnMut() -> u32,
    ) -> Choice {
        let options = field.options(decision);
        let total: u32 = options.iter().copied().map(weight).sum();
        let mut left = ((u64::from(tiebreak()) * u64::from(total)) >> 32) as u32;
        let drawn = options
            .into_iter()
            .find(|&choice| left.checked_sub(weight(choice)).map(|rest| left = rest).is_none());
        drawn.unwrap_or(Choice::Pass)
    }
}

/// With even odds most fights would end in a surrender before anyone was hit.
fn weight(choice: Choice) -> u32 {
    match choice {
        Choice::Step(Step::Flee | Step::Surrender) => 1,
        Choice::Step(Step::Target(_) | Step::EndSquad) => 10,
        Choice::Step(Step::Attack { .. }) => 400,
        _ => 100,
    }
}

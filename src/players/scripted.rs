//! A player who makes the choices that it is given.

use std::collections::VecDeque;

use crate::game::{Choice, Decision, Field, Player};

/// Makes its choices in order, and then does the least that it can.
#[derive(Clone, Default)]
pub struct ScriptedPlayer {
    pub choices: VecDeque<Choice>,
    /// The first choice that was not legal when its turn came. No more are made after it.
    pub refused: Option<Choice>,
}

impl Player for ScriptedPlayer {
    fn choose(&mut self, field: &Field, decision: Decision, _: impl FnMut() -> u32) -> Choice {
        if self.refused.is_none()
            && let Some(choice) = self.choices.pop_front()
        {
            if field.is_legal(decision, choice) {
                return choice;
            }
            self.refused = Some(choice);
        }
        field.options(decision)[0]
    }
}

//! Those who watch a fight.

use super::choice::Choice;
use super::decision::Decision;
use super::event::Event;
use super::field::Field;

/// Watches a fight. Bulk runs use `()`, which compiles to nothing.
pub trait Observer<'p> {
    fn see(&mut self, event: Event<'p>);

    /// A choice is about to be applied.
    #[inline(always)]
    fn see_choice(&mut self, _field: &Field, _decision: Decision, _choice: Choice) {}
}

impl<'p> Observer<'p> for () {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn see(&mut self, _: Event<'p>) {}
}

impl<'p> Observer<'p> for Vec<Event<'p>> {
    fn see(&mut self, event: Event<'p>) {
        self.push(event);
    }
}

/// Keeps the choices, from which a scripted player can play the fight again.
impl Observer<'_> for Vec<Choice> {
    fn see(&mut self, _: Event) {}

    fn see_choice(&mut self, _: &Field, _: Decision, choice: Choice) {
        self.push(choice);
    }
}

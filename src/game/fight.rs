//! A fight in progress, with its dice and whoever watches.

use super::event::{Event, Observer};
use super::field::Field;
use super::set::Id;
use super::setup::mode::Mode;
use super::state::slots::Slots;
use crate::dice::Roller;
use crate::plan::Plan;

/// A fight in progress, with its dice and whoever watches.
pub struct Fight<'p, R, O> {
    pub field: Field<'p>,
    pub roller: R,
    pub observer: O,
    pub slots: Slots,
    /// Missiles that come round again at the end of the round: who fired, at whom, with what.
    pub guided: Vec<(Id, Id, &'p Mode)>,
    /// How deep talents have set off talents.
    pub depth: u8,
}

impl<'p, R: Roller, O: Observer<'p>> Fight<'p, R, O> {
    pub fn new(plan: &'p Plan, roller: R, observer: O) -> Self {
        let guided = Vec::with_capacity(4 * crate::model::limits::COMBATANTS);
        Self {
            field: Field::new(&plan.setups),
            roller,
            observer,
            slots: Slots::default(),
            guided,
            depth: 0,
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn see(&mut self, event: Event<'p>) {
        self.observer.see(event);
    }
}

//! A list that is read by a place in the roster.

use super::set::Id;
use crate::model::limits::{COMBATANTS, VEHICLES};

const PLACES: usize = 1 << u8::BITS;
const _: () = assert!(COMBATANTS + VEHICLES <= PLACES);

/// It has a place for any byte, so that a look-up needs no check of its index.
#[derive(Clone)]
pub struct ById<'a, T> {
    items: [&'a T; PLACES],
    len: usize,
}

impl<'a, T> ById<'a, T> {
    /// There must be at least one item.
    pub fn new(items: impl Iterator<Item = &'a T> + Clone) -> Self {
        let first = items.clone().next().expect("a fight has someone in it");
        let mut all = Self { items: [first; _], len: 0 };
        all.replace(items);
        all
    }

    pub fn replace(&mut self, items: impl Iterator<Item = &'a T>) {
        self.len = self.items.iter_mut().zip(items).map(|(place, item)| *place = item).count();
    }

    #[inline]
    pub fn get(&self, id: Id) -> &'a T {
        debug_assert!(id < self.len, "there is no {id} here");
        self.items[id % PLACES]
    }
}

//! The initiative order.

use crate::game::set::{Id, Set};
use crate::model::limits::{COMBATANTS, SLOT_ADVANTAGE};
use crate::rules::BySide;

/// One slot. A higher one goes first, and a tie goes to whoever is listed first: the party.
///
/// Successes, Advantage and the owner's place counted down lie one above the other in one number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Slot(i32);

const OWNERS: i32 = COMBATANTS as i32;
/// More than twice the Advantage that any check can roll.
const ADVANTAGES: i32 = 1024;

impl Slot {
    #[inline]
    pub fn new(owner: Id, successes: i16, advantage: i16) -> Self {
        let result = i32::from(successes) * ADVANTAGES + i32::from(advantage);
        Self(result * OWNERS + (OWNERS - 1 - owner as i32))
    }

    /// Who rolled it.
    #[inline]
    pub fn owner(self) -> Id {
        (OWNERS - 1 - self.0.rem_euclid(OWNERS)) as Id
    }

    /// Its successes and its Advantage.
    pub fn result(self) -> (i16, i16) {
        let result = self.0.div_euclid(OWNERS);
        let successes = (result + ADVANTAGES / 2).div_euclid(ADVANTAGES);
        (successes as i16, (result - successes * ADVANTAGES) as i16)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Slots {
    pub order: Vec<Slot>,
    /// A bit for each side's slots, once they are in order.
    pub sides: BySide<u64>,
}

impl Slots {
    #[inline]
    pub fn copy_from(&mut self, other: &Self) {
        self.order.clone_from(&other.order);
        self.sides = other.sides;
    }

    /// Puts them in order, given who is in the `party`.
    #[inline]
    pub fn sort(&mut self, party: Set) {
        self.order.sort_unstable_by(|a, b| b.cmp(a));
        let places = self.order.iter().enumerate();
        let ours =
            places.fold(0, |bits, (at, slot)| bits | u64::from(party.has(slot.owner())) << at);
        let all = u64::MAX.unbounded_shr((COMBATANTS - self.order.len()) as u32);
        self.sides = BySide([ours, all - ours]);
    }

    /// Gives `owner`'s slot the worst result of all.
    pub fn demote(&mut self, owner: Id) {
        let Some((successes, advantage)) = self.order.last().map(|last| last.result()) else {
            return;
        };
        if let Some(slot) = self.order.iter_mut().find(|slot| slot.owner() == owner) {
            *slot = Slot::new(owner, successes, (advantage - 1).max(-SLOT_ADVANTAGE));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slot_loses_nothing_and_sorts_by_successes_then_advantage_then_place() {
        let best_first = [(63, 3, -9), (5, 2, 40), (0, 2, 0), (1, 2, 0), (0, 0, -1), (7, -100, 0)];
        let slots =
            best_first.map(|(owner, successes, advantage)| Slot::new(owner, successes, advantage));
        assert!(slots.is_sorted_by(|a, b| a > b));
        assert_eq!(slots.map(|slot| (slot.owner(), slot.result().0, slot.result().1)), best_first);
    }
}

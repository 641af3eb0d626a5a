//! The initiative order.

use crate::game::set::Id;
use crate::model::limits::COMBATANTS;
use crate::rules::BySide;

/// Up to this many slots are sorted a quicker way, padded with the lowest result.
const FEW: usize = 8;

/// The slots in order. Each is its result above its owner's place, counted down, so that a higher
/// number goes first and ties go to whoever is listed first: the party.
pub struct Slots {
    pub results: [i32; COMBATANTS],
    pub len: usize,
    /// A bit for each side's slots, once they are in order.
    pub sides: BySide<u64>,
}

/// A sorting network, highest first: it has no branch to mispredict.
#[inline]
fn sort_few(results: &mut [i32; FEW]) {
    let mut order = |[a, b]: [usize; 2]| {
        (results[a], results[b]) = (results[a].max(results[b]), results[a].min(results[b]))
    };
    [[0, 2], [1, 3], [4, 6], [5, 7]].into_iter().for_each(&mut order);
    [[0, 4], [1, 5], [2, 6], [3, 7]].into_iter().for_each(&mut order);
    [[0, 1], [2, 3], [4, 5], [6, 7]].into_iter().for_each(&mut order);
    [[2, 4], [3, 5], [1, 4], [3, 6]].into_iter().for_each(&mut order);
    [[1, 2], [3, 4], [5, 6]].into_iter().for_each(&mut order);
}

impl Default for Slots {
    fn default() -> Self {
        Self { results: [i32::MIN; _], len: 0, sides: BySide::default() }
    }
}

impl Slots {
    #[inline]
    pub fn owner(&self, slot: usize) -> Id {
        !self.results[slot % COMBATANTS] as Id % COMBATANTS
    }

    #[inline]
    pub fn add(&mut self, owner: Id, successes: i16, advantage: i16) {
        let result = (i32::from(successes) * 1024 + i32::from(advantage)) * COMBATANTS as i32;
        self.results[self.len % COMBATANTS] = result | (!owner % COMBATANTS) as i32;
        self.len += 1;
    }

    #[inline]
    pub fn sort(&mut self) {
        match self.results.first_chunk_mut().filter(|_| self.len <= FEW) {
            Some(few) => sort_few(few),
            None => self.results[..self.len].sort_unstable_by(|a, b| b.cmp(a)),
        }
    }

    #[inline]
    pub fn clear(&mut self) {
        self.results[..FEW].fill(i32::MIN);
        self.len = 0;
    }

    /// Moves `owner`'s slot to the end.
    pub fn demote(&mut self, owner: Id) {
        if let Some(slot) = (0..self.len).find(|&slot| self.owner(slot) == owner) {
            let last = self.results[self.len - 1].div_euclid(COMBATANTS as i32) - 1;
            self.results[slot] = (last * COMBATANTS as i32) | (!owner % COMBATANTS) as i32;
            self.sort();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A network that sorts every row of noughts and ones sorts anything.
    #[test]
    fn the_network_sorts() {
        for bits in 0..1 << FEW {
            let mut results = std::array::from_fn(|place| bits >> place & 1);
            sort_few(&mut results);
            assert!(results.is_sorted_by(|a, b| a >= b), "{bits:b}");
        }
    }
}

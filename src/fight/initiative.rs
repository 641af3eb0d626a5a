//! Initiative, and the slots that it makes.

use std::num::NonZero;

use super::Fight;
use super::event::{Event, Observer, Occasion};
use crate::dice::{Dice, Roller};
use crate::field::Status;
use crate::hint::{either, rarely};

use crate::model::limits::COMBATANTS;
use crate::plan::{Id, Opening, Set};
use crate::rules::switches::DeadSlots;

use crate::rules::{BySide, Side, Skill};
use crate::tactics;

/// Up to this many slots are sorted a quicker way, padded with the lowest result.
const FEW: usize = 8;

/// The slots in order. Each is its result above its owner's place, counted down, so that a higher
/// number goes first and ties go to whoever is listed first: the party.
pub struct Slots {
    results: [i32; COMBATANTS],
    len: usize,
    /// A bit for each side's slots, once they are in order.
    sides: BySide<u64>,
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
    fn owner(&self, slot: usize) -> Id {
        !self.results[slot % COMBATANTS] as Id % COMBATANTS
    }

    #[inline]
    fn add(&mut self, owner: Id, successes: i16, advantage: i16) {
        let result = (i32::from(successes) * 1024 + i32::from(advantage)) * COMBATANTS as i32;
        self.results[self.len % COMBATANTS] = result | (!owner % COMBATANTS) as i32;
        self.len += 1;
    }

    #[inline]
    fn sort(&mut self) {
        match self.results.first_chunk_mut().filter(|_| self.len <= FEW) {
            Some(few) => sort_few(few),
            None => self.results[..self.len].sort_unstable_by(|a, b| b.cmp(a)),
        }
    }

    #[inline]
    fn clear(&mut self) {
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

impl<'p, R: Roller, O: Observer<'p>> Fight<'p, R, O> {
    #[inline]
    pub(super) fn roll_initiative(&mut self) {
        self.slots.clear();
        // Those who start the encounter down may yet be brought round, and so have slots too.
        let stage = self.field.stage;
        for id in
            (stage.sides[Side::Party] | stage.sides[Side::Adversaries]) - self.field.board.pending
        {
            self.roll_slot(id);
        }
        self.order_slots();
    }

    pub(super) fn add_slot(&mut self, id: Id) {
        self.roll_slot(id);
        self.order_slots();
    }

    #[inline]
    pub(super) fn order_slots(&mut self) {
        self.slots.sort();
        let (party, mut theirs) = (self.field.stage.sides[Side::Party], 0);
        for slot in 0..self.slots.len {
            let owner = self.slots.owner(slot);
            theirs |= u64::from(party.has(owner)) << slot;
            self.see(Event::Slot { owner });
        }
        let all = u64::MAX.unbounded_shr((COMBATANTS - self.slots.len) as u32);
        self.slots.sides = BySide([theirs, all - theirs]);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn roll_slot(&mut self, id: Id) {
        let (sheet, unit) = (self.field.sheet(id), &self.field[id]);
        let fresh =
            self.field.board.round == 0 && unit.status.bits() == 0 && unit.alive == sheet.size;
        let (skill, rolled) = match sheet.opening {
            Opening::Placed(successes) => return self.slots.add(id, successes, 0),
            Opening::Bare(skill, dice) if fresh => {
                let (pool, rolled) = (dice.pool(), self.roller.roll_simple(dice));
                self.see(Event::Check {
                    who: id,
                    occasion: Occasion::Initiative,
                    skill,
                    pool,
                    rolled,
                });
                (skill, rolled)
            }
            _ if !self.field.board.standing.has(id) => return self.slots.add(id, -100, 0),
            Opening::Bare(skill, _) | Opening::Aided(skill) => {
                (skill, self.check(id, Occasion::Initiative, skill, Dice::NONE))
            }
        };
        if rolled.triumph > 0 && skill == Skill::Vigilance && !sheet.orders.is_basic() {
            self.field[id].status.set(Status::EAGER | Status::TROUBLED);
        }
        self.slots.add(id, rolled.success, rolled.advantage);
    }

    /// Who fills the first of the slots `ahead` that anyone can, which is then passed.
    /// `at_start` stood as the round began.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn next_to_act(&self, ahead: &mut u64, at_start: Set) -> Option<Id> {
        let (stage, board, slots) = (self.field.stage, &self.field.board, self.slots.sides);
        let ready = |side| self.field.standing(side) - board.acted_this_round;
        let open = |side| either(ready(side).is_empty(), 0, slots[side]);
        loop {
            let slot = NonZero::new(*ahead & (open(Side::Party) | open(Side::Adversaries)))?;
            let slot = slot.trailing_zeros() as usize;
            *ahead = !1 << slot;
            let (owner, ours) = (self.slots.owner(slot), slots[Side::Party] >> slot & 1 == 1);
            let mut waiting = either(ours, ready(Side::Party), ready(Side::Adversaries));
            if rarely(stage.rules.dead_slots != DeadSlots::Keep || !board.slowed.is_empty()) {
                waiting = self.allowed_in(slot, self.field.sheet(owner).allies, at_start, waiting);
            }
            if !waiting.is_empty() {
                return Some(tactics::fills_slot(&self.field, owner, waiting));
            }
        }
    }

    /// Those of `waiting` who may fill `slot`, once slots are dropped and the slowed held back.
    #[cold]
    fn allowed_in(&self, slot: usize, side: Set, at_start: Set, waiting: Set) -> Set {
        let own = (0..self.slots.len).filter(|&slot| side.has(self.slots.owner(slot)));
        let kept = own.enumerate().filter(|&(nth, slot)| match self.field.stage.rules.dead_slots {
            DeadSlots::Keep => true,
            DeadSlots::DropOwn => at_start.has(self.slots.owner(slot)),
            DeadSlots::DropLast => nth < (at_start & side).len(),
        });
        let mut to_come = kept.map(|(_, slot)| slot).skip_while(|&kept| kept < slot);
        let prompt = waiting - self.field.board.slowed;
        match to_come.next() {
            Some(next) if next != slot => Set::EMPTY,
            Some(_) if prompt.is_empty() && to_come.count() < waiting.len() => waiting,
            Some(_) => prompt,
            None => Set::EMPTY,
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

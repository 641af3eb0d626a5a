//! Initiative, and the slots that it makes.

use super::Fight;
use super::event::{Event, Observer, Occasion};
use crate::dice::{Dice, Roller};
use crate::field::Status;
use crate::model::Initiative;
use crate::model::limits::COMBATANTS;
use crate::plan::{Id, Set};
use crate::rules::switches::DeadSlots;
use crate::rules::talent::When;
use crate::rules::{Side, Skill};

/// The slots in order. Each is its result above its owner's place, counted down, so that a higher
/// number goes first and ties go to whoever is listed first: the party.
pub struct Slots {
    results: [i32; COMBATANTS],
    len: usize,
}

impl Default for Slots {
    fn default() -> Self {
        Self { results: [0; _], len: 0 }
    }
}

impl Slots {
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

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
        const FEW: usize = 8;
        if self.len > FEW {
            return self.results[..self.len].sort_unstable_by(|a, b| b.cmp(a));
        }
        // Counting who is ahead has no branch to mispredict, which a sort of random rolls does.
        let rolled: [i32; FEW] =
            std::array::from_fn(|at| if at < self.len { self.results[at] } else { i32::MIN });
        for &result in &rolled[..self.len] {
            self.results[rolled.iter().map(|&other| u32::from(other > result)).sum::<u32>()
                as usize
                % FEW] = result;
        }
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
        self.slots.len = 0;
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
        for slot in 0..self.slots.len {
            self.see(Event::Slot { owner: self.slots.owner(slot) });
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn roll_slot(&mut self, id: Id) {
        let sheet = self.field.sheet(id);
        let skill = match (self.field.stage.initiative, sheet.side) {
            (Initiative::PartyFirst, Side::Party)
            | (Initiative::AdversariesFirst, Side::Adversaries) => return self.slots.add(id, 1, 0),
            (Initiative::PartyFirst | Initiative::AdversariesFirst, _) => {
                return self.slots.add(id, 0, 0);
            }
            (Initiative::Cool, _)
            | (Initiative::PartyAmbush, Side::Party)
            | (Initiative::AdversariesAmbush, Side::Adversaries) => Skill::Cool,
            _ => Skill::Vigilance,
        };
        let unaided =
            sheet.effects(When::Initiative).is_empty() && sheet.effects(When::Checking).is_empty();
        let rolled = if unaided && self.field.board.round == 0 && self.field[id].status.bits() == 0
        {
            let pool = self.field.skill_dice(id, skill).pool();
            let rolled = self.roller.roll(pool);
            self.see(Event::Check { who: id, occasion: Occasion::Initiative, skill, pool, rolled });
            rolled
        } else if self.field.board.standing.has(id) {
            self.check(id, Occasion::Initiative, skill, Dice::NONE)
        } else {
            return self.slots.add(id, -100, 0);
        };
        if rolled.triumph > 0 && skill == Skill::Vigilance && !sheet.orders.is_basic() {
            self.field[id].status.set(Status::EAGER | Status::TROUBLED);
        }
        self.slots.add(id, rolled.success, rolled.advantage);
    }

    /// Who rolled `slot`, and who may fill it. `at_start` stood as the round began.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn waiting_for(&self, slot: usize, at_start: Set) -> (Id, Set) {
        let (stage, board, owner) = (self.field.stage, &self.field.board, self.slots.owner(slot));
        let party = stage.sides[Side::Party];
        let side = std::hint::select_unpredictable(
            party.has(owner),
            party,
            stage.sides[Side::Adversaries],
        );
        let waiting = (board.standing - board.acted_this_round) & side;
        if stage.rules.dead_slots == DeadSlots::Keep && board.slowed.is_empty() {
            return (owner, waiting);
        }
        (owner, self.allowed_in(slot, side, at_start, waiting))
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

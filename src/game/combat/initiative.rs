//! Initiative, and who may fill the slots that it makes.

use std::num::NonZero;

use crate::dice::{Dice, Roller};
use crate::game::event::{Event, Observer, Occasion};
use crate::game::fight::Fight;
use crate::game::set::{Id, Set};
use crate::game::setup::Setup;
use crate::game::setup::sheet::{InitiativeRoll, Sheet};
use crate::game::state::status::Status;
use crate::hint::{either, rarely};
use crate::model::Initiative;
use crate::model::limits::COMBATANTS;
use crate::rules::minion::group_ranks;
use crate::rules::switches::DeadSlots;
use crate::rules::talent::When;
use crate::rules::{BySide, Side, Skill};

impl Setup {
    pub fn initiative_roll(&self, sheet: &Sheet) -> InitiativeRoll {
        use Initiative::*;
        let skill = match (self.initiative, sheet.side) {
            (PartyFirst, Side::Party) | (AdversariesFirst, Side::Adversaries) => {
                return InitiativeRoll::Placed(1);
            }
            (PartyFirst | AdversariesFirst, _) => return InitiativeRoll::Placed(0),
            (Cool, _) | (PartyAmbush, Side::Party) | (AdversariesAmbush, Side::Adversaries) => {
                Skill::Cool
            }
            _ => Skill::Vigilance,
        };
        if [When::Initiative, When::Checking].iter().any(|&when| !sheet.effects(when).is_empty()) {
            return InitiativeRoll::WithTalents(skill);
        }
        let ranks = sheet.ranks(skill, group_ranks(sheet.size, &self.rules));
        InitiativeRoll::Plain(
            skill,
            Dice::skill(sheet.characteristics[skill.characteristic() as usize], ranks),
        )
    }
}

impl<'p, R: Roller, O: Observer<'p>> Fight<'p, R, O> {
    #[inline]
    pub(in crate::game) fn roll_initiative(&mut self) {
        self.slots.clear();
        // Those who start the encounter down may yet be brought round, and so have slots too.
        let setup = self.field.setup;
        for id in
            (setup.sides[Side::Party] | setup.sides[Side::Adversaries]) - self.field.board.pending
        {
            self.roll_slot(id);
        }
        self.order_slots();
    }

    pub(in crate::game) fn add_slot(&mut self, id: Id) {
        self.roll_slot(id);
        self.order_slots();
    }

    #[inline]
    pub(in crate::game) fn order_slots(&mut self) {
        self.slots.sort();
        let (party, mut theirs) = (self.field.setup.sides[Side::Party], 0);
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
        let (sheet, combatant) = (self.field.sheet(id), &self.field[id]);
        let fresh = self.field.board.round == 0
            && combatant.status.bits() == 0
            && combatant.alive == sheet.size;
        let (skill, rolled) = match sheet.initiative {
            InitiativeRoll::Placed(successes) => return self.slots.add(id, successes, 0),
            InitiativeRoll::Plain(skill, dice) if fresh => {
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
            InitiativeRoll::Plain(skill, _) | InitiativeRoll::WithTalents(skill) => {
                (skill, self.check(id, Occasion::Initiative, skill, Dice::NONE))
            }
        };
        if rolled.triumph > 0 && skill == Skill::Vigilance && !sheet.orders.is_basic() {
            self.field[id].status.set(Status::EXTRA_MANOEUVRE | Status::NEEDS_UPKEEP);
        }
        self.slots.add(id, rolled.success, rolled.advantage);
    }

    /// Who fills the first of the slots `ahead` that anyone can, which is then passed.
    /// `at_start` stood as the round began.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::game) fn next_to_act(&self, ahead: &mut u64, at_start: Set) -> Option<Id> {
        let (setup, board, slots) = (self.field.setup, &self.field.board, self.slots.sides);
        let ready = |side| self.field.standing(side) - board.acted_this_round;
        let open = |side| either(ready(side).is_empty(), 0, slots[side]);
        loop {
            let slot = NonZero::new(*ahead & (open(Side::Party) | open(Side::Adversaries)))?;
            let slot = slot.trailing_zeros() as usize;
            *ahead = !1 << slot;
            let (owner, ours) = (self.slots.owner(slot), slots[Side::Party] >> slot & 1 == 1);
            let mut waiting = either(ours, ready(Side::Party), ready(Side::Adversaries));
            if rarely(setup.rules.dead_slots != DeadSlots::Keep || !board.slowed.is_empty()) {
                waiting = self.allowed_in(slot, self.field.sheet(owner).allies, at_start, waiting);
            }
            if !waiting.is_empty() {
                return Some(crate::players::fills_slot(&self.field, owner, waiting));
            }
        }
    }

    /// Those of `waiting` who may fill `slot`, once slots are dropped and the slowed held back.
    #[cold]
    fn allowed_in(&self, slot: usize, side: Set, at_start: Set, waiting: Set) -> Set {
        let own = (0..self.slots.len).filter(|&slot| side.has(self.slots.owner(slot)));
        let kept = own.enumerate().filter(|&(nth, slot)| match self.field.setup.rules.dead_slots {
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

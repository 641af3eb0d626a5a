//! Initiative, and who may fill the slots that it makes.

use std::num::NonZero;

use crate::dice::{Dice, Roller};
use crate::game::event::{Event, Occasion};
use crate::game::field::Field;
use crate::game::fight::Fight;
use crate::game::observer::Observer;
use crate::game::player::Player;
use crate::game::set::{Id, Set};
use crate::game::setup::Setup;
use crate::game::setup::sheet::{InitiativeRoll, Sheet};
use crate::game::state::slots::Slot;
use crate::game::talents::modifiers::{Facts, Modifiers};
use crate::hint::{either, rarely};
use crate::model::Initiative;
use crate::rules::minion::group_ranks;
use crate::rules::switches::DeadSlots;
use crate::rules::talent::When;
use crate::rules::{Side, Skill, Status};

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
        if !sheet
            .moments
            .is_disjoint(When::Initiative | When::Checking | When::Rolling | When::Rolled)
        {
            return InitiativeRoll::WithTalents(skill);
        }
        InitiativeRoll::Plain(skill, self.unhurt_dice(sheet, skill))
    }

    fn unhurt_dice(&self, sheet: &Sheet, skill: Skill) -> Dice {
        let ranks = sheet.ranks(skill, group_ranks(sheet.size, &self.rules));
        Dice::skill(sheet.characteristics[skill.characteristic() as usize], ranks)
    }
}

impl Sheet {
    /// Adds to a check the talents that always apply to it and need no choice.
    pub fn add_sure_talents(&self, modifiers: &mut Modifiers, skill: Skill, at_initiative: bool) {
        let more = if at_initiative { self.effects(When::Initiative) } else { &[] };
        (self.effects(When::Checking).iter().chain(more))
            .filter(|it| !it.chosen && it.works_with(skill) && it.needs == Facts::default())
            .for_each(|it| *modifiers += it.modifiers(0));
    }
}

/// The bits below `place`, and the rest.
fn split_bits(bits: u64, place: usize) -> (u64, u64) {
    let after = bits & u64::MAX << place;
    (bits - after, after)
}

impl Field<'_> {
    /// The first slot still to come this round that anyone can fill, and who can.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn next_slot(&self) -> Option<(usize, Set)> {
        let (board, slots) = (&self.board, self.slots.sides);
        let ready = |side| self.standing(side) - board.acted_this_round;
        let open = |side| either(ready(side).is_empty(), 0, slots[side]);
        let mut ahead = board.slots_ahead & (open(Side::Party) | open(Side::Adversaries));
        loop {
            let slot = NonZero::new(ahead)?.trailing_zeros() as usize;
            let ours = slots[Side::Party] >> slot & 1 == 1;
            let mut waiting = either(ours, ready(Side::Party), ready(Side::Adversaries));
            if rarely(self.setup.rules.dead_slots != DeadSlots::Keep || !board.slowed.is_empty()) {
                waiting = self.allowed_in(slot, waiting);
            }
            if !waiting.is_empty() {
                return Some((slot, waiting));
            }
            ahead &= ahead - 1;
        }
    }

    /// A bit for as many of each side's first slots as it has among `acted`.
    pub fn first_slots_of(&self, acted: Set) -> u64 {
        let used = |side: Side| {
            let slots = Set::from_bits(self.slots.sides[side]).into_iter();
            slots
                .take((acted & self.setup.sides[side]).len())
                .fold(0, |bits, slot| bits | 1 << slot)
        };
        used(Side::Party) | used(Side::Adversaries)
    }

    /// Gives `id` a slot with the result of `other`'s, in the middle of a round if need be. It has a
    /// turn in this one only if that slot is still to come, or is being used.
    pub(in crate::game) fn add_slot_after(&mut self, id: Id, other: Id) {
        let Some(last) = self.slots.order.len().checked_sub(1) else { return };
        let at = self.slots.order.iter().position(|slot| slot.owner() == other).unwrap_or(last);
        let (successes, advantage) = self.slots.order[at].result();
        let (slot, party) = (Slot::new(id, successes, advantage), self.setup.sides[Side::Party]);
        let place = self.slots.order.partition_point(|&earlier| earlier > slot);
        self.slots.order.insert(place, slot);
        self.slots.sort(party);
        let board = &mut self.board;
        let is_in_time = board.slots_ahead >> at & 1 == 1 || Id::from(board.turn.who) == other;
        let (before, after) = split_bits(board.slots_ahead, place);
        board.slots_ahead = before | u64::from(is_in_time) << place | after << 1;
        board.acted_this_round |= Set::of(id).when(!is_in_time);
        board.at_round_start |= Set::of(id);
    }

    /// Takes away the slot that `id` rolled.
    pub(in crate::game) fn remove_slot(&mut self, id: Id) {
        let Some(place) = self.slots.order.iter().position(|slot| slot.owner() == id) else {
            return;
        };
        let party = self.setup.sides[Side::Party];
        self.slots.order.remove(place);
        self.slots.sort(party);
        let (before, after) = split_bits(self.board.slots_ahead & !(1 << place), place);
        self.board.slots_ahead = before | after >> 1 | 1 << 63;
    }

    /// Those of `waiting` who may fill `slot`, once slots are dropped and the slowed held back.
    #[cold]
    fn allowed_in(&self, slot: usize, waiting: Set) -> Set {
        let owner = |slot: usize| self.slots.order[slot].owner();
        let (side, at_start) = (self.sheet(owner(slot)).allies, self.board.at_round_start);
        let own = (0..self.slots.order.len()).filter(|&slot| side.has(owner(slot)));
        let kept = own.enumerate().filter(|&(nth, slot)| match self.setup.rules.dead_slots {
            DeadSlots::Keep => true,
            DeadSlots::DropOwn => at_start.has(owner(slot)),
            DeadSlots::DropLast => nth < (at_start & side).len(),
        });
        let mut to_come = kept.map(|(_, slot)| slot).skip_while(|&kept| kept < slot);
        let prompt = waiting - self.board.slowed;
        match to_come.next() {
            Some(next) if next != slot => Set::EMPTY,
            Some(_) if prompt.is_empty() && to_come.count() < waiting.len() => waiting,
            Some(_) => prompt,
            None => Set::EMPTY,
        }
    }
}

impl<'p, P: Player, R: Roller, O: Observer<'p>> Fight<'p, P, R, O> {
    #[inline]
    pub(in crate::game) fn roll_initiative(&mut self) {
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

    /// The slots of a fight under way: as they would have been rolled before anyone was hurt, with no
    /// talent that must be paid for. Those who have acted have used their side's first.
    pub(in crate::game) fn roll_initiative_in_hindsight(&mut self) {
        let setup = self.field.setup;
        for id in (0..setup.people).collect::<Set>() - self.field.board.pending {
            let sheet = self.field.sheet(id);
            let skill = match sheet.initiative {
                InitiativeRoll::Placed(successes) => {
                    self.field.slots.order.push(Slot::new(id, successes, 0));
                    continue;
                }
                InitiativeRoll::Plain(skill, _) | InitiativeRoll::WithTalents(skill) => skill,
            };
            let mut modifiers = Modifiers::of(setup.unhurt_dice(sheet, skill));
            sheet.add_sure_talents(&mut modifiers, skill, true);
            let rolled = self.roller.roll(modifiers.dice) + modifiers.symbols();
            self.see(Event::Check {
                who: id,
                occasion: Occasion::Initiative,
                skill,
                pool: modifiers.dice.pool(),
                rolled,
            });
            self.field.slots.order.push(Slot::new(id, rolled.success, rolled.advantage));
        }
        self.order_slots();
        self.field.board.slots_ahead =
            !self.field.first_slots_of(self.field.board.acted_this_round);
    }

    #[inline]
    pub(in crate::game) fn order_slots(&mut self) {
        let party = self.field.setup.sides[Side::Party];
        self.field.slots.sort(party);
        for at in 0..self.field.slots.order.len() {
            self.observer.see(Event::Slot { owner: self.field.slots.order[at].owner() });
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn roll_slot(&mut self, id: Id) {
        let (sheet, combatant) = (self.field.sheet(id), &self.field[id]);
        let fresh = self.field.board.round == 0
            && !(combatant.needs_upkeep | combatant.needs_extra_dice)
            && combatant.alive == sheet.size
            && combatant.next == Dice::NONE
            && combatant.lasting == Dice::NONE
            && combatant.aims == 0;
        let (skill, rolled) = match sheet.initiative {
            InitiativeRoll::Placed(successes) => {
                return self.field.slots.order.push(Slot::new(id, successes, 0));
            }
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
            _ if !self.field.board.standing.has(id) => {
                return self.field.slots.order.push(Slot::new(id, -100, 0));
            }
            InitiativeRoll::Plain(skill, _) | InitiativeRoll::WithTalents(skill) => {
                (skill, self.check(id, Occasion::Initiative, skill, Dice::NONE))
            }
        };
        if rolled.triumph > 0 && skill == Skill::Vigilance {
            self.field[id].status |= Status::ExtraManoeuvre;
            self.field[id].needs_upkeep = true;
        }
        self.field.slots.order.push(Slot::new(id, rolled.success, rolled.advantage));
    }
}

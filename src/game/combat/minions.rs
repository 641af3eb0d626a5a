//! The one total of wounds that a minion group has, and the members it costs. Squadrons pool their
//! hull trauma in the same way.

use crate::dice::Roller;
use crate::game::event::{Cause, Event};
use crate::game::fight::Fight;
use crate::game::observer::Observer;
use crate::game::player::Player;
use crate::game::set::Id;
use crate::game::setup::Setup;
use crate::game::setup::stats::Stats;
use crate::game::state::combatant::Combatant;
use crate::hint::rarely;
use crate::rules::Ruleset;
use crate::rules::minion::group_ranks;
use crate::rules::switches::{MinionCrit, MinionHealing, MinionMultiCrit, OnOff};

impl Stats {
    /// The total once `amount` is added to `before`. Unless it `spills`, what is more than the next
    /// member can take is lost.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn pooled_total(&self, before: i32, amount: i32, spills: bool) -> i32 {
        let total = (before + amount).min(self.wound_cap);
        if rarely(!spills) { total.min(self.next_fall(before)) } else { total }
    }

    fn next_fall(&self, total: i32) -> i32 {
        self.shares.felling(self.shares.fallen(total) + 1)
    }
}

impl Setup {
    /// The members that a critical paid for `payments` times takes out of a group.
    pub fn members_lost(&self, payments: i16) -> i16 {
        if self.rules.minion_multi_crit == MinionMultiCrit::EachPayment {
            payments
        } else {
            payments.min(1)
        }
    }

    /// What one of them adds to the group's `total`; `None` if the member is simply removed.
    pub fn minion_critical(&self, group: &Stats, total: i32) -> Option<i32> {
        let to_next = group.next_fall(total) - total;
        let share = group.shares.each + i32::from(self.ruleset == Ruleset::Genesys);
        match self.rules.minion_crit {
            MinionCrit::AddWounds => Some(share.max(to_next)),
            MinionCrit::FinishWounded => Some(to_next),
            MinionCrit::RemoveMember => None,
        }
    }

    /// How much of `total` wounds or hull trauma can be healed or repaired.
    pub fn healable(&self, stats: &Stats, total: i32) -> i32 {
        if !stats.pooled {
            return total;
        }
        let fallen = stats.shares.fallen(total);
        match self.rules.minion_healing {
            MinionHealing::None => 0,
            MinionHealing::Survivors if fallen > 0 => total - stats.shares.felling(fallen),
            MinionHealing::Survivors | MinionHealing::Revive => total,
        }
    }
}

impl<'p, P: Player, R: Roller, O: Observer<'p>> Fight<'p, P, R, O> {
    #[inline(never)]
    pub(in crate::game) fn wound_group(&mut self, id: Id, amount: i32, cause: Cause) {
        self.wound_minions(id, amount, cause);
    }

    /// As [`Fight::wound_group`], compiled into each hit.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::game) fn wound_minions(&mut self, id: Id, amount: i32, cause: Cause) {
        let (before, spills) =
            (self.field[id].wounds, self.field.setup.rules.minion_spillover == OnOff::On);
        let total = self.field.sheet(id).pooled_total(before, amount, spills);
        self.field[id].wounds = total;
        self.see(Event::Wounds { who: id, amount: total - before, total, cause });
        self.field.note_wounds(id);
        self.recount(id);
    }

    /// A critical injury, paid for `payments` times, takes a member out of a group.
    pub(in crate::game) fn remove_members(&mut self, id: Id, payments: i16) {
        let (setup, sheet) = (self.field.setup, self.field.sheet(id));
        for _ in 0..setup.members_lost(payments) {
            match setup.minion_critical(sheet, self.field[id].wounds) {
                _ if self.field[id].alive == 0 => break,
                Some(wounds) => self.wound_group(id, wounds, Cause::Injury),
                None => {
                    let group = &mut self.field[id];
                    group.size -= 1;
                    group.bearable = sheet.bearable(group.size);
                    self.recount(id);
                }
            }
        }
    }

    /// Works out how many of a group are left.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::game) fn recount(&mut self, id: Id) {
        let Combatant { size, wounds, alive: were, .. } = self.field[id];
        let alive = (i32::from(size) - self.field.sheet(id).shares.fallen(wounds)).max(0) as u8;
        if alive != were {
            self.see(Event::Members { who: id, alive });
        }
        self.set_members(id, alive);
        if alive == 0 && were > 0 {
            self.go_down(id);
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::game) fn set_members(&mut self, id: Id, alive: u8) {
        if self.field.board.standing.has(id) {
            let (side, were) = (self.field.sheet(id).side, u16::from(self.field[id].alive));
            let heads = &mut self.field.board.heads[side];
            *heads = *heads + u16::from(alive) - were;
        }
        (self.field[id].alive, self.field[id].ranks) =
            (alive, group_ranks(alive, &self.field.setup.rules));
    }
}

//! The one total of wounds that a minion group has, and the members it costs.

use crate::dice::Roller;
use crate::game::event::{Cause, Event, Observer};
use crate::game::fight::Fight;
use crate::game::set::Id;
use crate::hint::rarely;
use crate::rules::minion::group_ranks;
use crate::rules::switches::{MinionCrit, MinionMultiCrit, OnOff};

impl<'p, R: Roller, O: Observer<'p>> Fight<'p, R, O> {
    /// Adds to a group's or a squadron's one total.
    #[inline(never)]
    pub(in crate::game) fn wound_group(&mut self, id: Id, amount: i32, cause: Cause) {
        if self.field.sheet(id).is_vehicle {
            self.add_to_total(id, amount, cause, !self.field.setup.hull(id).per_ship);
            self.recount(id);
        } else {
            self.wound_minions(id, amount, cause);
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::game) fn wound_minions(&mut self, id: Id, amount: i32, cause: Cause) {
        self.add_to_total(id, amount, cause, self.field.setup.rules.minion_spillover == OnOff::On);
        self.field.note_wounds(id);
        self.recount_minions(id);
    }

    /// Unless it `spills`, what is more than the next member can take is lost.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn add_to_total(&mut self, id: Id, amount: i32, cause: Cause, spills: bool) {
        let (sheet, before) = (self.field.sheet(id), self.field[id].wounds);
        let mut total = (before + amount).min(sheet.wound_cap);
        if rarely(!spills) {
            total = total.min(sheet.shares.felling(sheet.shares.fallen(before) + 1));
        }
        self.field[id].wounds = total;
        self.see(Event::Wounds { who: id, amount: total - before, total, cause });
    }

    /// A critical injury, paid for `payments` times, takes a member out of a group.
    pub(in crate::game) fn remove_members(&mut self, id: Id, payments: i16) {
        let (rules, shares) = (&self.field.setup.rules, self.field.sheet(id).shares);
        let each = rules.minion_multi_crit == MinionMultiCrit::EachPayment;
        let genesys = self.field.setup.ruleset == crate::rules::Ruleset::Genesys;
        for _ in 0..if each { payments } else { payments.min(1) } {
            let wounds = self.field[id].wounds;
            let to_next = shares.felling(shares.fallen(wounds) + 1) - wounds;
            match rules.minion_crit {
                _ if self.field[id].alive == 0 => break,
                MinionCrit::AddWounds => self.wound_group(
                    id,
                    (shares.each + i32::from(genesys)).max(to_next),
                    Cause::Injury,
                ),
                MinionCrit::FinishWounded => self.wound_group(id, to_next, Cause::Injury),
                MinionCrit::RemoveMember => {
                    self.field[id].size -= 1;
                    self.field[id].bearable -= shares.each;
                    self.recount(id);
                }
            }
        }
    }

    /// Works out how many of a group or a squadron are left.
    pub(in crate::game) fn recount(&mut self, id: Id) {
        let sheet = self.field.sheet(id);
        if !sheet.is_vehicle {
            return self.recount_minions(id);
        }
        let strain = self.field[id].strain;
        let ionised =
            if strain > sheet.strain_threshold { (strain - 1) / sheet.strain_threshold } else { 0 };
        let alive = (self.members_left(id) - ionised).max(0) as u8;
        if alive == self.field[id].alive {
            return;
        }
        self.see(Event::Members { who: id, alive });
        self.set_members(sheet.company.first().unwrap_or(id), alive);
        self.field[id].alive = alive;
        if alive == 0 { self.wreck(id, true) } else { self.field[id].injuries = Default::default() }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn recount_minions(&mut self, id: Id) {
        let (were, alive) = (self.field[id].alive, self.members_left(id).max(0) as u8);
        if alive != were {
            self.see(Event::Members { who: id, alive });
        }
        self.set_members(id, alive);
        if alive == 0 && were > 0 {
            self.go_down(id);
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn members_left(&self, id: Id) -> i32 {
        i32::from(self.field[id].size) - self.field.sheet(id).shares.fallen(self.field[id].wounds)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn set_members(&mut self, id: Id, alive: u8) {
        if self.field.board.standing.has(id) {
            let (side, were) = (self.field.sheet(id).side, u16::from(self.field[id].alive));
            let heads = &mut self.field.board.heads[side];
            *heads = *heads + u16::from(alive) - were;
        }
        (self.field[id].alive, self.field[id].ranks) =
            (alive, group_ranks(alive, &self.field.setup.rules));
    }
}

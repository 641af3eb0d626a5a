//! Wounds, strain and conditions; going down and getting up.

use super::Fight;
use super::event::{Cause, Condition, Event, Exit, Observer};
use super::injuries::Blow;
use crate::dice::Roller;
use crate::field::{Status, Unit};
use crate::hint::rarely;
use crate::plan::{Harm, Id, Set};
use crate::rules::switches::YesNo;
use crate::rules::talent::Gain;
use crate::rules::{Critical, Kind};

impl<'p, R: Roller, O: Observer<'p>> Fight<'p, R, O> {
    /// Deals a person or a group `amount` past soak. Tells whether that earns the critical injury
    /// for being past the threshold.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn deal(&mut self, id: Id, amount: i32, harm: Harm) -> bool {
        let sheet = self.field.sheet(id);
        if rarely(harm != Harm::Wounds) {
            return self.stun(id, amount) && sheet.kind != Kind::Rival;
        }
        if sheet.pooled {
            self.wound_minions(id, amount, Cause::Hit);
            return false;
        }
        let crossed = self.add_wounds(id, amount, Cause::Hit);
        let again =
            self.field.stage.rules.downed_hit_crit == YesNo::Yes && self.field.wounds_left(id) < 0;
        (crossed || again) && sheet.kind != Kind::Rival
    }

    /// Tells whether it took a rival past its wound threshold.
    #[inline(never)]
    fn stun(&mut self, id: Id, amount: i32) -> bool {
        if self.field.sheet(id).pooled {
            self.wound_group(id, self.after_resolve(id, amount, true), Cause::Hit);
            return false;
        }
        self.add_strain(id, amount, Cause::Hit)
    }

    /// Wounds that are suffered, and so not soaked.
    pub(super) fn wound(&mut self, id: Id, amount: i32, cause: Cause) {
        if self.field.sheet(id).pooled {
            self.wound_group(id, amount, cause);
        } else if self.add_wounds(id, amount, cause) && self.field.sheet(id).kind != Kind::Rival {
            self.roll_injuries(id, Blow::default(), true);
        }
    }

    /// Tells whether they took `id` past its threshold.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn add_wounds(&mut self, id: Id, amount: i32, cause: Cause) -> bool {
        let (sheet, unit) = (self.field.sheet(id), &mut self.field[id]);
        let before = unit.wounds;
        unit.wounds = (before + amount).min(sheet.wound_cap);
        let total = unit.wounds;
        self.field.note_wounds(id);
        self.see(Event::Wounds { who: id, amount, total, cause });
        total > sheet.shares.each && self.suffer_past_threshold(id, before)
    }

    /// Tells whether `id` was within its threshold `before`.
    #[inline(never)]
    fn suffer_past_threshold(&mut self, id: Id, before: i32) -> bool {
        let (sheet, total) = (self.field.sheet(id), self.field[id].wounds);
        let crossed = before <= sheet.shares.each;
        if crossed {
            self.field[id].status.set(Status::FELLED);
            self.go_down(id);
            if self.field.stage.rules.rival_death == YesNo::Yes && sheet.kind == Kind::Rival {
                self.die(id);
            }
        }
        if rarely(self.field[id].scars.hinder(Critical::BleedingOut)) {
            let fives = |wounds: i32| (wounds - sheet.shares.each).max(0) / 5;
            for _ in fives(before)..fives(total) {
                self.roll_injury(id, 0, false, true);
            }
        }
        crossed
    }

    /// Strain, or system strain; wounds for those without a strain track.
    #[inline]
    pub(super) fn strain(&mut self, id: Id, amount: i32, cause: Cause) {
        let sheet = self.field.sheet(id);
        if amount <= 0 {
            return;
        }
        if sheet.is_craft {
            self.strain_systems(id, amount, cause);
        } else if sheet.pooled {
            self.wound_group(id, self.after_resolve(id, amount, true), cause);
        } else {
            self.add_strain(id, amount, cause);
        }
    }

    #[inline]
    fn after_resolve(&self, id: Id, strain: i32, unchosen: bool) -> i32 {
        (strain - i32::from(self.field.sheet(id).traits[Gain::Resolve]) * i32::from(unchosen))
            .max(1)
    }

    /// Tells whether it took a rival past its wound threshold.
    #[inline]
    fn add_strain(&mut self, id: Id, amount: i32, cause: Cause) -> bool {
        let amount = self.after_resolve(id, amount, cause != Cause::Choice);
        if !self.field.sheet(id).tracks_strain() {
            return self.add_wounds(id, amount, cause);
        }
        let threshold = self.field.sheet(id).strain_threshold;
        let total = (self.field[id].strain + amount).min(2 * threshold + 1);
        self.field[id].strain = total;
        self.see(Event::Strain { who: id, amount, total, cause });
        if total > threshold {
            self.go_down(id);
        }
        false
    }

    /// Puts `id` on the field.
    pub(super) fn enter(&mut self, id: Id) {
        let (sheet, alive) = (self.field.sheet(id), self.field[id].alive);
        let stands_for = self.field.sheet(id).company.first().unwrap_or(id);
        let board = &mut self.field.board;
        board.pending -= Set::of(id);
        board.standing |= Set::of(id);
        board.exposed |= Set::of(stands_for);
        board.heads[sheet.side] += u16::from(alive);
        if sheet.body != id {
            self.field.note_crew(sheet.body);
        }
    }

    /// Takes `id` out of the fighting. A vehicle with no one left to work it is no target.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn withdraw(&mut self, id: Id) {
        let (sheet, alive, company) =
            (self.field.sheet(id), self.field[id].alive, self.field.sheet(id).company);
        let board = &mut self.field.board;
        board.heads[sheet.side] -= if board.standing.has(id) { alive.into() } else { 0 };
        board.standing -= Set::of(id);
        board.pending -= Set::of(id);
        board.exposed -= company.when(!company.meets(board.standing));
        if rarely(board.timers.has(id)) {
            self.field.end_timed_of(id);
        }
        if rarely(sheet.body != id) {
            self.field.note_crew(sheet.body);
        }
    }

    #[inline]
    pub(super) fn go_down(&mut self, id: Id) {
        if self.field.board.standing.has(id) {
            self.see(Event::Leaves { who: id, how: Exit::Down });
            self.put_out(id);
        }
    }

    /// Incapacitates `id`, or a vehicle, and marks the record.
    #[inline(never)]
    pub(super) fn put_out(&mut self, id: Id) {
        let (board, sheet) = (&self.field.board, self.field.sheet(id));
        let early = Status::DOWN_IN_ROUND_ONE.when(board.round <= 1);
        let acting = (Id::from(board.turn.who) == id) & board.acted_this_round.has(id);
        let acted = board.acted.meets(if sheet.is_craft { sheet.company } else { Set::of(id) });
        let unready = Status::DOWN_BEFORE_ACTING.when(!(acted | acting));
        if !sheet.is_craft {
            self.withdraw(id);
        }
        let unit = &mut self.field[id];
        unit.status.set(Status::WENT_DOWN | early | unready);
        unit.status.clear(Status::FLEEING);
        (unit.alive, unit.aims) = (0, 0);
    }

    pub(super) fn die(&mut self, id: Id) {
        if self.field[id].status.has(Status::DEAD) {
            return;
        }
        if self.field.board.standing.has(id) || !self.field[id].status.has(Status::WENT_DOWN) {
            self.put_out(id);
        }
        self.see(Event::Leaves { who: id, how: Exit::Dead });
        self.field[id].status.set(Status::DEAD);
        self.field.board.failing -= Set::of(id);
        self.field.disengage(id);
    }

    /// Adds `turns` of a condition that runs out. A repeat adds length, not strength.
    pub(super) fn afflict(&mut self, id: Id, what: Condition, turns: u8) {
        let unit = &mut self.field[id];
        let left = match what {
            Condition::Staggered => &mut unit.staggered,
            Condition::Immobilised => &mut unit.immobilised,
            Condition::Burning => &mut unit.burning,
            _ => &mut unit.disoriented,
        };
        *left = left.saturating_add(turns);
        unit.status.set(Status::TROUBLED);
        self.see(Event::Condition {
            who: id,
            what,
            turns: if turns == Unit::ENCOUNTER { 0 } else { turns },
        });
        if what == Condition::Disoriented {
            self.field.refresh(id);
        }
    }
}

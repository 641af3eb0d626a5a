//! Wounds, strain and conditions; going down and getting up.

use super::Fight;
use super::event::{Cause, Condition, Event, Exit, Observer};
use super::injuries::Blow;
use crate::dice::Roller;
use crate::field::{Moment, Status, Unit};
use crate::plan::{Harm, Id, Set};
use crate::rules::minion::group_ranks;
use crate::rules::switches::{MinionCrit, MinionMultiCrit, OnOff, YesNo};
use crate::rules::talent::Gain;
use crate::rules::{Critical, Kind};

impl<'p, R: Roller, O: Observer<'p>> Fight<'p, R, O> {
    /// Deals `amount` past soak to `body`, with the critical injuries that `blow` brings. Tells
    /// whether one of them was Overpowered.
    #[inline]
    pub(super) fn injure(&mut self, body: Id, amount: i32, harm: Harm, blow: Blow) -> bool {
        let sheet = self.field.sheet(body);
        if sheet.is_craft {
            self.damage_craft(body, amount, harm, blow);
            return false;
        }
        if sheet.pooled {
            self.wound_group(
                body,
                self.after_resolve(body, amount, harm != Harm::Wounds),
                Cause::Hit,
            );
            self.cull(body, blow.payments);
            return false;
        }
        let crossed = match harm {
            Harm::Wounds => self.add_wounds(body, amount, Cause::Hit),
            Harm::Strain | Harm::Ion => self.add_strain(body, amount, Cause::Hit),
        };
        let stricken = crossed
            || (harm == Harm::Wounds
                && self.field.stage.rules.downed_hit_crit == YesNo::Yes
                && self.field.wounds_left(body) < 0);
        (stricken || blow.payments > 0)
            && self.roll_injuries(body, blow, stricken && sheet.kind != Kind::Rival)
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
    #[inline]
    pub(super) fn add_wounds(&mut self, id: Id, amount: i32, cause: Cause) -> bool {
        let (sheet, unit) = (self.field.sheet(id), &mut self.field[id]);
        let before = unit.wounds;
        unit.wounds = (before + amount).min(sheet.wound_cap);
        let total = unit.wounds;
        self.field.note_wounds(id);
        self.see(Event::Wounds { who: id, amount, total, cause });
        let crossed = before <= sheet.shares.each && total > sheet.shares.each;
        if crossed {
            self.field[id].status.set(Status::FELLED);
            self.go_down(id);
            if sheet.kind == Kind::Rival && self.field.stage.rules.rival_death == YesNo::Yes {
                self.die(id);
            }
        }
        if self.field[id].scars.hinder(Critical::BleedingOut) {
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
        let Some(threshold) = self.field.sheet(id).strain_threshold.map(i32::from) else {
            return self.add_wounds(id, amount, cause);
        };
        let total = (self.field[id].strain + amount).min(2 * threshold + 1);
        self.field[id].strain = total;
        self.see(Event::Strain { who: id, amount, total, cause });
        if total > threshold {
            self.go_down(id);
        }
        false
    }

    /// Adds to a group's or a squadron's one total.
    #[inline]
    pub(super) fn wound_group(&mut self, id: Id, amount: i32, cause: Cause) {
        let (stage, sheet) = (self.field.stage, self.field.sheet(id));
        let before = self.field[id].wounds;
        let spills = if sheet.is_craft {
            !stage.hull(id).per_ship
        } else {
            stage.rules.minion_spillover == OnOff::On
        };
        let most = if spills {
            sheet.wound_cap
        } else {
            sheet.shares.felling(sheet.shares.fallen(before) + 1).min(sheet.wound_cap)
        };
        let total = (before + amount).min(most);
        self.field[id].wounds = total;
        if !sheet.is_craft {
            self.field.note_wounds(id);
        }
        self.see(Event::Wounds { who: id, amount: total - before, total, cause });
        self.recount(id);
    }

    /// A critical injury, paid for `payments` times, takes a member out of a group.
    pub(super) fn cull(&mut self, id: Id, payments: i16) {
        let (rules, shares) = (&self.field.stage.rules, self.field.sheet(id).shares);
        let each = rules.minion_multi_crit == MinionMultiCrit::EachPayment;
        let genesys = self.field.stage.ruleset == crate::rules::Ruleset::Genesys;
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
                    self.recount(id);
                }
            }
        }
    }

    /// Works out how many of a group or a squadron are left.
    #[inline]
    pub(super) fn recount(&mut self, id: Id) {
        let (sheet, unit) = (self.field.sheet(id), &self.field[id]);
        let ionised = sheet
            .strain_threshold
            .map_or(0, |threshold| (unit.strain - 1).max(0) / i32::from(threshold));
        let alive =
            (i32::from(unit.size) - sheet.shares.fallen(unit.wounds) - ionised).max(0) as u8;
        if alive == unit.alive {
            return;
        }
        self.see(Event::Members { who: id, alive });
        let people =
            if sheet.is_craft { self.field.stage.hull(id).crew.first().unwrap_or(id) } else { id };
        if self.field.board.standing.has(people) {
            let were = u16::from(self.field[people].alive);
            let heads = &mut self.field.board.heads[sheet.side];
            *heads = *heads + u16::from(alive) - were;
        }
        let ranks = group_ranks(alive, &self.field.stage.rules);
        (self.field[people].alive, self.field[people].ranks) = (alive, ranks);
        self.field[id].alive = alive;
        match (alive, sheet.is_craft) {
            (0, true) => self.wreck(id, true),
            (0, false) => self.go_down(id),
            (_, true) => self.field[id].scars = Default::default(),
            _ => {}
        }
    }

    /// Puts `id` on the field.
    pub(super) fn enter(&mut self, id: Id) {
        let (sheet, alive) = (self.field.sheet(id), self.field[id].alive);
        let stands_for = self.field.company(id).first().unwrap_or(id);
        let board = &mut self.field.board;
        board.pending -= Set::of(id);
        board.standing |= Set::of(id);
        board.exposed |= Set::of(stands_for);
        board.heads[sheet.side] += u16::from(alive);
    }

    /// Takes `id` out of the fighting. A vehicle with no one left to work it is no target.
    pub(super) fn withdraw(&mut self, id: Id) {
        let (sheet, alive, company) =
            (self.field.sheet(id), self.field[id].alive, self.field.company(id));
        let board = &mut self.field.board;
        board.heads[sheet.side] -= if board.standing.has(id) { alive.into() } else { 0 };
        board.standing -= Set::of(id);
        board.pending -= Set::of(id);
        if !company.meets(board.standing) {
            board.exposed -= company;
        }
        if board.timers.has(id) {
            self.field
                .end_timed(|timed| Id::from(timed.owner) == id && timed.moment != Moment::RoundEnd);
        }
    }

    pub(super) fn go_down(&mut self, id: Id) {
        if self.field.board.standing.has(id) {
            self.see(Event::Leaves { who: id, how: Exit::Down });
            self.put_out(id);
        }
    }

    /// Incapacitates `id`, or a vehicle, and marks the record.
    pub(super) fn put_out(&mut self, id: Id) {
        let (board, company) = (&self.field.board, self.field.company(id));
        let early = if board.round <= 1 { Status::DOWN_IN_ROUND_ONE } else { Status::default() };
        let acting =
            board.round > 0 && Id::from(board.turn.who) == id && board.acted_this_round.has(id);
        let acted =
            board.acted.meets(if id < self.field.stage.people { Set::of(id) } else { company })
                || acting;
        let unready = if acted { Status::default() } else { Status::DOWN_BEFORE_ACTING };
        if id < self.field.stage.people {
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
        if self.field.board.standing.has(id) {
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

//! Wounds, strain and conditions; going down.

use enumset::EnumSet;

use super::injuries::CriticalRoll;
use crate::dice::Roller;
use crate::game::event::{Cause, Condition, Event, Exit};
use crate::game::field::Field;
use crate::game::fight::Fight;
use crate::game::observer::Observer;
use crate::game::player::Player;
use crate::game::set::{Id, Set};
use crate::game::setup::weapon::Harm;
use crate::game::state::combatant::Combatant;
use crate::game::state::history::Mark;
use crate::game::state::timed::Lasting;
use crate::hint::rarely;
use crate::rules::switches::YesNo;
use crate::rules::talent::{Protection, Trait, When};
use crate::rules::{Critical, Kind, Status};

impl Field<'_> {
    /// Brings the sets of the wounded up to date, once `id`'s wounds have risen.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn note_wounds(&mut self, id: Id) {
        let (wounds, threshold, one) = (self[id].wounds, self.sheet(id).threshold, Set::of(id));
        self.board.wounded |= one.when(wounds > 0);
        self.board.half_wounded |= one.when(2 * wounds >= threshold);
    }

    /// The same, when they may have fallen.
    #[inline]
    pub fn note_healing(&mut self, id: Id) {
        self.board.wounded -= Set::of(id);
        self.board.half_wounded -= Set::of(id);
        self.note_wounds(id);
    }

    /// Whether `id` is allowed to choose to suffer strain.
    #[inline]
    pub fn may_strain(&self, id: Id) -> bool {
        !self.sheet(id).pooled && !self[id].injuries.has(Critical::Winded)
    }

    /// The wounds, or hull trauma, that `id` can still take and stay in the fight.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn wounds_left(&self, id: Id) -> i32 {
        match self.combatant(id) {
            Some(combatant) => combatant.bearable - combatant.wounds,
            None => self.hull_left(id),
        }
    }

    /// The strain that a combatant can still take and stay up.
    #[inline]
    pub fn strain_left(&self, id: Id) -> i32 {
        let (sheet, it) = (self.sheet(id), &self[id]);
        if sheet.tracks_strain() {
            sheet.strain_threshold - it.strain
        } else {
            it.bearable - it.wounds
        }
    }

    /// The same, or the system strain that a vehicle can.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn any_strain_left(&self, id: Id) -> i32 {
        match self.is_vehicle(id) {
            true => self.stats(id).strain_threshold - self.vehicle(id).system_strain,
            false => self.strain_left(id),
        }
    }

    /// The marks of an incapacitation now, for a combatant or a vehicle's `crew`.
    pub fn marks_of_going_down(&self, crew: Set, is_acting: bool) -> EnumSet<Mark> {
        let mut marks = EnumSet::only(Mark::WentDown);
        if self.board.round <= 1 {
            marks |= Mark::DownInRoundOne;
        }
        if !(self.board.acted.meets(crew) || is_acting) {
            marks |= Mark::DownBeforeActing;
        }
        marks
    }
}

impl<'p, P: Player, R: Roller, O: Observer<'p>> Fight<'p, P, R, O> {
    /// Deals a person or a group `amount` past soak. Tells whether that earns the critical injury
    /// for being past the threshold.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::game) fn deal(&mut self, id: Id, amount: i32, harm: Harm) -> bool {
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
            self.field.setup.rules.downed_hit_crit == YesNo::Yes && self.field.wounds_left(id) < 0;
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
    pub(in crate::game) fn wound(&mut self, id: Id, amount: i32, cause: Cause) {
        if self.field.sheet(id).pooled {
            self.wound_group(id, amount, cause);
        } else if self.add_wounds(id, amount, cause) && self.field.sheet(id).kind != Kind::Rival {
            self.roll_injuries(id, CriticalRoll::default(), true);
        }
    }

    /// Tells whether they took `id` past its threshold.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::game) fn add_wounds(&mut self, id: Id, amount: i32, cause: Cause) -> bool {
        let (sheet, combatant) = (self.field.sheet(id), &mut self.field[id]);
        let before = combatant.wounds;
        combatant.wounds = (before + amount).min(sheet.wound_cap);
        let total = combatant.wounds;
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
            self.field[id].status |= Status::Felled;
            self.go_down(id);
            if self.field.setup.rules.rival_death == YesNo::Yes && sheet.kind == Kind::Rival {
                self.die(id);
            }
        }
        if rarely(self.field[id].injuries.has(Critical::BleedingOut)) {
            let fives = |wounds: i32| (wounds - sheet.shares.each).max(0) / 5;
            for _ in fives(before)..fives(total) {
                self.roll_injury(id, 0, false, true);
            }
        }
        crossed
    }

    /// Strain; wounds for those without a strain track.
    #[inline]
    pub(in crate::game) fn strain(&mut self, id: Id, amount: i32, cause: Cause) {
        let sheet = self.field.sheet(id);
        if amount <= 0 {
            return;
        }
        if sheet.pooled {
            self.wound_group(id, self.after_resolve(id, amount, true), cause);
        } else {
            self.add_strain(id, amount, cause);
        }
    }

    #[inline]
    fn after_resolve(&self, id: Id, strain: i32, unchosen: bool) -> i32 {
        let mut less = self.field.sheet(id).traits[Trait::Resolve];
        if rarely(!self.field[id].under.is_empty()) {
            less = less.saturating_add(
                self.field.lasting(id, Lasting::Protection(Protection::StrainGuard)),
            );
        }
        (strain - i32::from(less) * i32::from(unchosen)).max(1)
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

    /// Takes `id` out of the fighting. A vehicle with no one left to work it is no target.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::game) fn withdraw(&mut self, id: Id) {
        let (sheet, alive, company) =
            (self.field.sheet(id), self.field[id].alive, self.field.sheet(id).company);
        let board = &mut self.field.board;
        board.heads[sheet.side] -= if board.standing.has(id) { alive.into() } else { 0 };
        board.standing -= Set::of(id);
        board.pending -= Set::of(id);
        board.targetable -= company.when(!company.meets(board.standing));
        if rarely(board.timers.has(id)) {
            self.field.end_timed_of(id);
        }
        if rarely(sheet.body != id) {
            self.field.note_crew(sheet.body);
        }
    }

    #[inline]
    pub(in crate::game) fn go_down(&mut self, id: Id) {
        if self.field.board.standing.has(id) {
            self.see(Event::Leaves { who: id, how: Exit::Down });
            self.incapacitate(id);
            self.react_to(When::Falling, id, None);
        }
    }

    /// Takes `id` out of the fighting, and marks the record.
    #[inline(never)]
    pub(in crate::game) fn incapacitate(&mut self, id: Id) {
        if rarely(!self.field.setup.squads.is_empty()) {
            self.squad_loses(id);
        }
        let board = &self.field.board;
        let is_acting = (Id::from(board.turn.who) == id) & board.acted_this_round.has(id);
        let marks = self.field.marks_of_going_down(Set::of(id), is_acting);
        self.withdraw(id);
        if rarely(self.field.setup.has_force) {
            self.field.release_all(id);
        }
        self.field.board.fleeing -= Set::of(id);
        let combatant = &mut self.field[id];
        combatant.marks |= marks;
        (combatant.alive, combatant.ranks, combatant.aims) = (0, 0, 0);
    }

    pub(in crate::game) fn die(&mut self, id: Id) {
        if self.field[id].marks.contains(Mark::Dead) {
            return;
        }
        if self.field.board.standing.has(id) || !self.field[id].marks.contains(Mark::WentDown) {
            self.incapacitate(id);
        }
        self.see(Event::Leaves { who: id, how: Exit::Dead });
        self.field[id].marks |= Mark::Dead;
        self.field.board.dying -= Set::of(id);
        self.field.disengage(id);
    }

    /// Adds `turns` of a condition that runs out. A repeat adds length, not strength.
    pub(in crate::game) fn afflict(&mut self, id: Id, what: Condition, turns: u8) {
        let combatant = &mut self.field[id];
        let left = match what {
            Condition::Staggered => &mut combatant.staggered,
            Condition::Immobilised => &mut combatant.immobilised,
            Condition::Burning => &mut combatant.burning,
            _ => &mut combatant.disoriented,
        };
        *left = left.saturating_add(turns);
        combatant.needs_upkeep = true;
        self.see(Event::Condition {
            who: id,
            what,
            turns: if turns == Combatant::ENCOUNTER { 0 } else { turns },
        });
        if what == Condition::Disoriented {
            self.field.refresh(id);
        }
    }
}

//! The field as an encounter begins.

use super::line::HOME;
use super::{ArmState, Board, Counter, Field, Ship, Status, Unit};

use crate::plan::{Hull, Id, Set, Sheet, Stage};
use crate::rules::minion::group_ranks;
use crate::rules::talent::Uses;
use crate::rules::{Quality, RangeBand, Scale, Side};

/// A field before any die is rolled, kept to start each fight from.
pub struct Setup<'p> {
    pub stage: &'p Stage,
    board: Board,
    units: Vec<Unit>,
    arms: Vec<ArmState>,
}

fn fresh_unit(sheet: &Sheet, stage: &Stage) -> Unit {
    // A grenade has to be taken out, unless it is what the profile leads with.
    let out = sheet
        .arms
        .iter()
        .enumerate()
        .filter(|(place, arm)| arm.is_held() && (*place == 0 || !arm.is_thrown()));
    let mut unit = Unit {
        held: out.fold(0, |bits, (place, _)| bits | 1 << place),
        bearable: if sheet.pooled {
            sheet.shares.felling(sheet.size.into()) - 1
        } else {
            sheet.shares.each
        },
        soak: sheet.soak.into(),
        characteristics: sheet.characteristics,
        size: sheet.size,
        alive: sheet.size,
        ranks: group_ranks(sheet.size, &stage.rules),
        stimpacks: sheet.stimpacks,
        repair_patches: sheet.repair_patches,
        stimpacks_used: sheet.start.stimpacks_used,
        reloads: sheet.reloads,
        ..Unit::default()
    };
    if sheet.start.in_cover {
        unit.status.set(Status::IN_COVER);
    }
    unit
}

fn fresh_arms(sheet: &Sheet) -> impl Iterator<Item = ArmState> {
    sheet.arms.iter().map(|arm| {
        let ammo = u16::from(arm.rating(Quality::LimitedAmmo));
        match sheet.is_craft {
            // Every mount has its load, and there is no reloading in flight.
            true => ArmState {
                ammo: ammo * u16::from(arm.count),
                mounts: arm.count,
                ..ArmState::default()
            },
            false => ArmState { ammo, spares: arm.count - 1, mounts: 1, ..ArmState::default() },
        }
    })
}

fn fresh_ship(hull: &Hull) -> Ship {
    Ship {
        speed: hull.start_speed.min(hull.top_speed),
        top_speed: hull.top_speed,
        handling: hull.handling,
        defense: hull.defense,
        airless_from: u8::MAX,
        ..Ship::default()
    }
}

impl<'p> Field<'p> {
    /// An empty field with room for any of `stages`.
    pub fn new(stages: &'p [Stage]) -> Self {
        let most = |of: fn(&Stage) -> usize| stages.iter().map(of).max().unwrap_or(0);
        let mut field = Self {
            stage: &stages[0],
            board: Board::default(),
            units: [Unit::default(); _],
            sheets: [&stages[0].sheets[0]; _],
            arms: Vec::with_capacity(most(|stage| stage.arms)),
            counters: Vec::with_capacity(most(|stage| stage.counters)),
            worn: true,
            timed: Vec::with_capacity(most(|stage| {
                stage.people * stage.people + 16 * stage.sheets.len()
            })),
        };
        field.take_stage(&stages[0]);
        field
    }

    fn take_stage(&mut self, stage: &'p Stage) {
        self.stage = stage;
        self.sheets.iter_mut().zip(&stage.sheets).for_each(|(place, sheet)| *place = sheet);
    }

    /// Lays out `stage` with everyone fresh, and no one yet on the field.
    pub fn lay_out(&mut self, stage: &'p Stage) {
        self.take_stage(stage);
        (self.board, self.worn) = (Board::default(), true);
        self.timed.clear();
        self.arms = stage.sheets.iter().flat_map(fresh_arms).collect();
        self.counters = vec![Counter::default(); stage.counters];
        for (id, sheet) in stage.sheets.iter().enumerate() {
            self[id] = fresh_unit(sheet, stage);
            if sheet.is_craft {
                self[id].ship = fresh_ship(stage.hull(id));
            }
            self.refresh(id);
        }
        self.board.pending = (0..stage.people).collect();
        for id in 0..stage.people {
            self.board.line.put(id, 0);
        }
    }

    /// The band at which `id` starts from the other side.
    pub fn starting_range(&self, id: Id) -> RangeBand {
        self.sheet(id)
            .company
            .into_iter()
            .find_map(|member| self.sheet(member).start.range)
            .unwrap_or(self.stage.range)
    }

    /// Puts everyone in `present` at their starting places.
    pub fn deploy(&mut self, present: Set) {
        let (stage, scale) = (self.stage, self.stage.scale);
        let front = HOME + scale.gap(stage.range);
        for id in present {
            let gap = scale.gap(self.starting_range(id));
            self.put(id, if self.sheet(id).side == Side::Party { front - gap } else { HOME + gap });
        }
        let engaged = present.such_that(|id| {
            scale == Scale::Personal && self.starting_range(id) == RangeBand::Engaged
        });
        for id in engaged {
            let foes = present & stage.sides[self.sheet(id).side.other()];
            let Some(foe) = self.nearest(id, foes.preferring(engaged)).first() else { continue };
            // With the encounter itself engaged, all join one engagement.
            let hub = engaged.first().filter(|_| stage.range == RangeBand::Engaged).unwrap_or(foe);
            if hub != id && self[id].engaged.is_empty() {
                self.put(id, self[hub].place);
                self.engage(id, hub);
            }
        }
    }

    pub fn save(&self) -> Setup<'p> {
        let units = self.units[..self.stage.sheets.len()].to_vec();
        Setup { stage: self.stage, board: self.board, units, arms: self.arms.clone() }
    }

    #[inline]
    pub fn restore(&mut self, setup: &Setup<'p>) {
        if self.worn || !std::ptr::eq(self.stage, setup.stage) {
            if !std::ptr::eq(self.stage, setup.stage) {
                self.take_stage(setup.stage);
            }
            self.arms.clone_from(&setup.arms);
            self.counters.clear();
            self.counters.resize(setup.stage.counters, Counter::default());
        }
        (self.board, self.worn) = (setup.board, false);
        self.units[..setup.units.len()].copy_from_slice(&setup.units);
        self.timed.clear();
    }

    /// Keeps of `other` what the next encounter carries over.
    pub fn copy(&mut self, other: &Self) {
        self.take_stage(other.stage);
        let used = ..other.stage.sheets.len();
        self.units[used].copy_from_slice(&other.units[used]);
        self.board = other.board;
        self.arms.clone_from(&other.arms);
        self.counters.clone_from(&other.counters);
    }

    /// Takes from `before` what `id` brings along of its weapons and talents; it was `was` there.
    pub fn carry_gear(&mut self, id: Id, before: &Field, was: Id, new_day: bool) {
        let sheet = self.sheet(id);
        for (place, arm) in sheet.arms.iter().enumerate() {
            let old = *before.arm(was, place);
            *self.arm_mut(id, place) = ArmState { ready: 0, fired: 0, offline_until: 0, ..old };
            // A power pack that ran dry is easily replaced. Grenades and broken blades are not.
            let empty = arm.rating(Quality::LimitedAmmo) > 0 && old.ammo == 0;
            let lost = (empty && old.spares == 0) || old.wear >= ArmState::MAJOR;
            self[id].unusable |= u32::from(lost) << place;
            self[id].held &= !(u32::from(empty || lost) << place);
        }
        for effect in
            sheet.all_effects().filter(|effect| effect.per == Some(Uses::Session) && !new_day)
        {
            self.counters[effect.counter] = before.counters[effect.counter];
        }
    }
}

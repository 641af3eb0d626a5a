//! The state of a fight in progress, and the questions that can be asked of it.
//!
//! Tactics read a [`Field`]; only the fight changes one.

mod attack;
mod checks;
mod choices;
mod gunnery;
mod lasting;
mod line;
mod prices;
mod recipients;
mod setup;
mod shields;
mod ship;
mod unit;

pub use attack::Attack;
pub use choices::{Action, Helm, Manoeuvre, Mishap, Purchase};
pub use lasting::{Lasting, Moment, Timed};
pub use prices::{Price, Purse};
pub use setup::Setup;
pub use ship::Ship;
pub use unit::{ArmState, Status, Unit};

use crate::dice::Dice;
use crate::hint::either;
use crate::model::limits::{COMBATANTS, VEHICLES};
use crate::plan::{Effect, Facts, Id, Mode, Set, Sheet, Stage};
use crate::rules::talent::{Fact, Gain, Uses};
use crate::rules::{BySide, Critical, Quality, Side, Skill};
use line::Line;

/// With a place for any byte, an id needs no check.
const UNITS: usize = 1 << u8::BITS;
const _: () = assert!(COMBATANTS + VEHICLES <= UNITS);

/// What is left of the turn in progress.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct Turn {
    pub action: bool,
    /// Manoeuvres that cost nothing.
    pub free: u8,
    /// Manoeuvres that may still be taken, at any price.
    pub left: u8,
    pub moves: u8,
    pub who: u8,
    /// Whether a second manoeuvre has been bought with strain.
    pub strained: bool,
    pub hurried: bool,
    /// Talents made ready for the attack: each one's place from 1, and the strain paid.
    pub primed: [(u8, u8); 2],
}

/// What is true of the fight as a whole.
#[derive(Clone, Copy, Debug, Default)]
pub struct Board {
    pub round: u8,
    /// On the field and able to fight.
    pub standing: Set,
    /// Those who can be aimed at: the standing on foot, and one of each crew for its vehicle.
    pub exposed: Set,
    /// Yet to arrive.
    pub pending: Set,
    pub acted_this_round: Set,
    pub acted: Set,
    /// Bound to their side's last slot.
    pub slowed: Set,
    pub wounded: Set,
    /// Has been at half its wound threshold or worse, and not healed below that.
    pub bloodied: Set,
    /// Running away.
    pub fleeing: Set,
    /// Engaged with anyone.
    pub tangled: Set,
    /// Attacked since everyone on their side last was.
    pub shot_at: Set,
    /// The owners of timed effects.
    pub timers: Set,
    /// Those who bleed or are doomed, and so need attention at the end of a round.
    pub failing: Set,
    /// Dice for each side's next check.
    pub passed: BySide<Dice>,
    pub heads: BySide<u16>,
    /// Light points for the party, dark for its adversaries.
    pub destiny: BySide<u8>,
    /// The round in which each side last spent a point.
    pub destiny_spent: BySide<u8>,
    pub turn: Turn,
    line: Line,
}

/// How often a talent has been used.
#[derive(Clone, Copy, Debug, Default)]
pub struct Counter {
    pub round: u8,
    pub uses: u8,
}

pub struct Field<'p> {
    pub stage: &'p Stage,
    pub board: Board,
    units: [Unit; UNITS],
    /// The stage's, where they can be had with no check of the index.
    sheets: [&'p Sheet; UNITS],
    arms: Vec<ArmState>,
    counters: Vec<Counter>,
    /// Whether `arms` or `counters` differ from their setup.
    worn: bool,
    pub timed: Vec<Timed>,
}

impl std::ops::Index<Id> for Field<'_> {
    type Output = Unit;

    #[inline]
    fn index(&self, id: Id) -> &Unit {
        &self.units[id % UNITS]
    }
}

impl std::ops::IndexMut<Id> for Field<'_> {
    #[inline]
    fn index_mut(&mut self, id: Id) -> &mut Unit {
        &mut self.units[id % UNITS]
    }
}

impl<'p> Field<'p> {
    #[inline]
    pub fn sheet(&self, id: Id) -> &'p Sheet {
        self.sheets[id % UNITS]
    }

    /// Who stands on `side`.
    #[inline]
    pub fn standing(&self, side: Side) -> Set {
        self.board.standing & self.stage.sides[side]
    }

    /// Who stands on `sheet`'s side, itself included.
    #[inline]
    pub fn friends(&self, sheet: &Sheet) -> Set {
        self.board.standing & sheet.allies
    }

    /// Whom `sheet` can aim at.
    #[inline]
    pub fn targets(&self, sheet: &Sheet) -> Set {
        self.board.exposed & sheet.enemies
    }

    /// The enemies that `id` is engaged with.
    #[inline]
    pub fn foes_engaged(&self, id: Id) -> Set {
        self[id].engaged & self.targets(self.sheet(id))
    }

    /// Brings the sets of the wounded up to date, once `id`'s wounds have risen.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn note_wounds(&mut self, id: Id) {
        let (wounds, threshold, one) = (self[id].wounds, self.sheet(id).threshold, Set::of(id));
        self.board.wounded |= one.when(wounds > 0);
        self.board.bloodied |= one.when(2 * wounds >= threshold);
    }

    /// The same, when they may have fallen.
    #[inline]
    pub fn note_healing(&mut self, id: Id) {
        self.board.wounded -= Set::of(id);
        self.board.bloodied -= Set::of(id);
        self.note_wounds(id);
    }

    #[inline]
    pub fn arm(&self, owner: Id, arm: usize) -> &ArmState {
        &self.arms[self.sheet(owner).first_arm + arm]
    }

    #[inline]
    pub fn arm_mut(&mut self, owner: Id, arm: usize) -> &mut ArmState {
        self.worn = true;
        self[owner].taxed |= 1 << arm;
        let first = self.sheet(owner).first_arm;
        &mut self.arms[first + arm]
    }

    /// How many mounts of a weapon can fire now; at most one for a weapon that is carried.
    #[inline]
    pub fn mounts_ready(&self, owner: Id, arm: usize) -> u8 {
        let working = self[owner].unusable >> arm & 1 == 0;
        self.arm(owner, arm).mounts_ready(self.board.round) * u8::from(working)
    }

    /// A bit for each of `id`'s own weapons that cannot be used now.
    #[inline(never)]
    pub fn unready(&self, id: Id) -> u32 {
        let arms = 0..self.sheet(id).arms.len();
        arms.fold(0, |bits, arm| bits | u32::from(self.mounts_ready(id, arm) == 0) << arm)
    }

    /// Whether `mode`'s weapon has had its Prepare manoeuvres.
    pub fn is_prepared(&self, id: Id, mode: &Mode) -> bool {
        let (needed, unit) = (mode.strike.qualities[Quality::Prepare], &self[id]);
        needed == 0 || (usize::from(unit.preparing) == mode.arm && unit.prepared >= needed)
    }

    /// Whether `id` is allowed to choose to suffer strain.
    #[inline]
    pub fn may_strain(&self, id: Id) -> bool {
        !self.sheet(id).pooled & !self[id].scars.hinder(Critical::Winded)
    }

    /// The wounds that `id` can still take and stay up; for a group, before the last falls.
    #[inline]
    pub fn wounds_left(&self, id: Id) -> i32 {
        self[id].bearable - self[id].wounds
    }

    /// The strain that `id` can still take and stay up.
    #[inline]
    pub fn strain_left(&self, id: Id) -> i32 {
        let sheet = self.sheet(id);
        let strain_left = sheet.strain_threshold - self[id].strain;
        either(sheet.tracks_strain(), strain_left, self.wounds_left(id))
    }

    /// `facts`, with what is so of a talent's owner.
    #[inline(never)]
    fn with_owner(&self, facts: Facts, id: Id) -> Facts {
        let (unit, arms) = (&self[id], &self.sheet(id).arms);
        // A rifle in both hands leaves none for a blade; beside a pistol, one is taken to be out.
        let in_hand = |place: usize| unit.held >> place & 1 == 1;
        let both_hands = (0..arms.len()).all(|place| {
            !in_hand(place) || (arms[place].is_two_handed() && !arms[place].skill.is_melee())
        });
        let ready = |wanted: &dyn Fn(Skill) -> bool| {
            let kept = arms
                .iter()
                .enumerate()
                .filter(|(place, _)| (unit.unusable | unit.dropped) >> place & 1 == 0);
            !both_hands && kept.into_iter().any(|(_, arm)| wanted(arm.skill))
        };
        let blade = ready(&|skill| skill.is_melee() && skill != Skill::Brawl);
        facts
            .with(Fact::Wounded, unit.wounds > 0)
            .with(Fact::Injured, unit.scars.count > 0)
            .with(Fact::Uninjured, unit.scars.count == 0)
            .with(Fact::Blade, blade)
            .with(Fact::NoBlade, !blade)
            .with(Fact::Saber, ready(&|skill| skill == Skill::Lightsaber))
    }

    /// Whether the rules let `owner` use `effect` now, where `facts` hold.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn allows(&self, owner: Id, effect: &Effect, facts: Facts) -> bool {
        let facts =
            if effect.needs.concern_owner() { self.with_owner(facts, owner) } else { facts };
        facts.cover(effect.needs) && (!effect.chosen || self.can_pay(owner, effect))
    }

    #[inline]
    pub fn can_pay(&self, owner: Id, effect: &Effect) -> bool {
        let sheet = self.sheet(owner);
        (effect.strain.max(effect.strain_up_to) == 0 || self.may_strain(owner))
            && (!effect.destiny || self.board.destiny[sheet.side] > 0)
            && (effect.force == 0 || sheet.force_dice > 0)
            && effect.per.is_none_or(|per| self.uses(effect, per) < effect.times)
    }

    fn uses(&self, effect: &Effect, per: Uses) -> u8 {
        let counter = self.counters[effect.counter];
        if per == Uses::Round && counter.round != self.board.round { 0 } else { counter.uses }
    }

    pub fn count_use(&mut self, effect: &Effect, per: Uses) {
        self.worn = true;
        self.counters[effect.counter] =
            Counter { round: self.board.round, uses: self.uses(effect, per) + 1 };
    }

    /// The wounds that the next stimpack or repair patch from `giver` would heal on `patient`.
    pub fn stimpack_heals(&self, giver: Id, patient: Id) -> i32 {
        const A_DAY: u8 = 5;
        let left = i32::from(A_DAY.saturating_sub(self[patient].stimpacks_used));
        match (self.sheet(patient).traits.has(Gain::Droid), left) {
            (_, 0) => 0,
            (true, _) => 3 * i32::from(self[giver].repair_patches > 0),
            (false, _) => {
                (left + i32::from(self.sheet(giver).traits[Gain::Stimpack]))
                    * i32::from(self[giver].stimpacks > 0)
            }
        }
    }

    pub fn is_conscious(&self, id: Id) -> bool {
        !self[id].status.has(Status::DEAD)
            && self.wounds_to_wake(id) == 0
            && self.strain_left(id) >= 0
    }

    /// Whether anything wears `id` down round by round: blood loss, flames, or where it is.
    #[inline]
    pub fn is_beset(&self, id: Id) -> bool {
        let (unit, body) = (&self[id], self.sheet(id).body);
        unit.scars.hinder(Critical::BleedingOut)
            || unit.burning > 0
            || self.stage.hazardous
            || (body != id && self.endangers_crew(body))
    }

    /// The wounds that must be healed for `id` to be within its threshold.
    pub fn wounds_to_wake(&self, id: Id) -> i32 {
        let below = self.stage.rules.wake_threshold == crate::rules::switches::WakeThreshold::Below;
        let margin =
            i32::from(below && self[id].status.has(Status::FELLED) && !self.sheet(id).pooled);
        (margin - self.wounds_left(id)).max(0)
    }
}

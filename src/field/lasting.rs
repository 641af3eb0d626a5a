//! Effects that last a while, and the defence and dice that follow from a combatant's state.

use super::{Field, Status};
use crate::dice::Dice;
use crate::hint::either;
use crate::plan::{Id, MELEE, RANGED, Set, dice_of};
use crate::rules::switches::YesNo;
use crate::rules::talent::Gain;
use crate::rules::{Characteristic, Critical};

/// An effect that runs out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lasting {
    Gain(Gain),
    GuardedStance,
    /// Its defence is cancelled.
    Exposed,
    /// It ignores the environment.
    Inured,
    // The rest are a vehicle's.
    Evasive,
    OnTarget,
    Tailspin,
    /// It has the advantage over this vehicle.
    Advantage(u8),
    /// This vehicle cannot attack it.
    Evading(u8),
    ShieldsBoosted,
    ShieldsSliced,
    ShieldsOff,
    Spoofing,
    FireControl,
    /// Its hits also cause system strain.
    Disciplined,
    /// It lays a blanket barrage with this weapon; the amount is the upgrades.
    Blanket(u8),
    Throttle,
}

impl Lasting {
    /// Its bit in a unit's `under`, and whether it shares that with others of its kind.
    #[inline(always)]
    fn bit(self) -> (u32, bool) {
        let (place, shared) = match self {
            Self::Gain(gain) => (17 + gain as u32 % 15, true),
            Self::Advantage(_) => (1, true),
            Self::Evading(_) => (2, true),
            Self::Blanket(_) => (3, true),
            Self::GuardedStance => (4, false),
            Self::Exposed => (5, false),
            Self::Inured => (6, false),
            Self::Evasive => (7, false),
            Self::OnTarget => (8, false),
            Self::Tailspin => (9, false),
            Self::ShieldsBoosted => (10, false),
            Self::ShieldsSliced => (11, false),
            Self::ShieldsOff => (12, false),
            Self::Spoofing => (13, false),
            Self::FireControl => (14, false),
            Self::Disciplined => (15, false),
            Self::Throttle => (16, false),
        };
        (1 << place, shared)
    }
}

/// When a timed effect counts down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Moment {
    TurnStart,
    TurnEnd,
    RoundEnd,
}

#[derive(Clone, Copy, Debug)]
pub struct Timed {
    pub on: u8,
    pub what: Lasting,
    pub amount: u8,
    /// Whose turns it is counted in. One owner's like effects on one target do not stack.
    pub owner: u8,
    pub moment: Moment,
    pub left: u8,
}

impl Field<'_> {
    /// The total amount of `what` on `id`.
    #[inline]
    pub fn lasting(&self, id: Id, what: Lasting) -> u8 {
        let on_it =
            self.timed.iter().filter(|timed| Id::from(timed.on) == id && timed.what == what);
        on_it.fold(0u8, |sum, timed| sum.saturating_add(timed.amount)).min(Dice::MOST)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn is_under(&self, id: Id, what: Lasting) -> bool {
        let (bit, shared) = what.bit();
        self[id].under & bit != 0 && (!shared || self.finds(id, what))
    }

    /// Whether `id` may be under one of `kinds`; it is sure only for those with no details.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn is_under_any<const N: usize>(&self, id: Id, kinds: [Lasting; N]) -> bool {
        self[id].under & kinds.into_iter().fold(0, |bits, kind| bits | kind.bit().0) != 0
    }

    #[cold]
    fn finds(&self, id: Id, what: Lasting) -> bool {
        self.timed.iter().any(|timed| Id::from(timed.on) == id && timed.what == what)
    }

    /// Puts `amount` of `what` on `id`, until `owner` has come to `moment` `left` times.
    pub fn add_timed(
        &mut self,
        id: Id,
        what: Lasting,
        amount: u8,
        (owner, moment, left): (Id, Moment, u8),
    ) {
        let new =
            Timed { on: id as u8, what, amount, owner: owner as u8, moment, left: left.max(1) };
        match self.timed.iter_mut().find(|t| (t.on, t.what, t.owner) == (new.on, what, new.owner)) {
            Some(old) => *old = new,
            None => self.timed.push(new),
        }
        self.board.timers |= Set::of(owner);
        self.refresh(id);
    }

    /// Ends the timed effects for which `over` holds; it may count them down first.
    pub fn end_timed(&mut self, mut over: impl FnMut(&mut Timed) -> bool) {
        let mut at = 0;
        self.board.timers = Set::EMPTY;
        while let Some(timed) = self.timed.get_mut(at) {
            if over(timed) {
                let ended = self.timed.swap_remove(at);
                self.refresh(ended.on.into());
            } else {
                self.board.timers |= Set::of(timed.owner.into());
                at += 1;
            }
        }
    }

    /// Ends the effects that are counted in `owner`'s turns.
    #[inline(never)]
    pub fn end_timed_of(&mut self, owner: Id) {
        self.end_timed(|timed| Id::from(timed.owner) == owner && timed.moment != Moment::RoundEnd);
    }

    /// Counts down what ends at `moment`: of `owner`'s turn, or of the round.
    pub fn tick(&mut self, moment: Moment, owner: Option<Id>) {
        self.end_timed(|timed| {
            let due =
                timed.moment == moment && owner.is_none_or(|owner| owner == Id::from(timed.owner));
            timed.left -= u8::from(due);
            timed.left == 0
        });
    }

    /// Works out again what follows from `id`'s conditions. Call it whenever one changes.
    pub fn refresh(&mut self, id: Id) {
        let on_it = self.timed.iter().filter(|timed| Id::from(timed.on) == id);
        self[id].under = on_it.fold(0, |bits, timed| bits | timed.what.bit().0);
        if !self.sheet(id).is_craft {
            self.refresh_person(id);
        }
    }

    #[inline(never)]
    fn refresh_person(&mut self, id: Id) {
        let (sheet, unit) = (self.sheet(id), &self[id]);
        let mut increase = sheet.increase;
        let mut upgrades = [sheet.traits[Gain::RangedGuard], sheet.traits[Gain::MeleeGuard]];
        let mut stance = 0;
        let (mut lasting, mut soak, mut edge) = (self.burdens(id), i16::from(sheet.soak), 0u8);
        let mut exposed = false;
        let add = |total: &mut u8, amount: u8| *total = total.saturating_add(amount);
        for timed in self.timed.iter().filter(|timed| Id::from(timed.on) == id) {
            match timed.what {
                Lasting::GuardedStance => stance = 1,
                Lasting::Exposed => exposed = true,
                Lasting::Gain(Gain::MeleeDefense) => add(&mut increase[MELEE], timed.amount),
                Lasting::Gain(Gain::RangedDefense) => add(&mut increase[RANGED], timed.amount),
                Lasting::Gain(Gain::MeleeGuard) => add(&mut upgrades[MELEE], timed.amount),
                Lasting::Gain(Gain::RangedGuard) => add(&mut upgrades[RANGED], timed.amount),
                Lasting::Gain(Gain::Advantage) => add(&mut edge, timed.amount),
                Lasting::Gain(Gain::Soak) => soak = soak.saturating_add(timed.amount.into()),
                Lasting::Gain(gain) => {
                    lasting =
                        (lasting + dice_of(gain, timed.amount.into()).unwrap_or_default()).capped();
                }
                _ => {}
            }
        }
        if sheet.shielded {
            let weapons = sheet.weapon_defense(unit.dropped | unit.unusable, &self.stage.rules);
            [RANGED, MELEE].into_iter().for_each(|kind| add(&mut increase[kind], weapons[kind]));
        }
        let defense = |kind: usize, posture| {
            if exposed { 0 } else { self.defense(id, kind, posture, increase[kind]) }
        };
        let open = defense(RANGED, 0);
        let cover = defense(RANGED, self.stage.environment.cover) - open;
        let defense =
            [open + cover * u8::from(unit.status.has(Status::IN_COVER)), defense(MELEE, stance)];
        let prone = u8::from(unit.status.has(Status::PRONE));
        let lying = [Dice::setback(prone), Dice::boost(prone)];
        let guard = [RANGED, MELEE].map(|kind| {
            Dice::setback(defense[kind])
                + Dice::difficulty_upgrades(upgrades[kind].min(Dice::MOST))
                + lying[kind]
        });
        let brawn = Characteristic::Brawn as usize;
        let weakened =
            i16::from(sheet.characteristics[brawn]) - i16::from(unit.characteristics[brawn]);
        let unit = &mut self[id];
        (unit.defense, unit.cover, unit.guard) = (defense, cover, guard);
        (unit.lasting, unit.edge) = (lasting, edge);
        (unit.weakened, unit.soak) = (weakened, (soak - weakened).max(0));
    }

    /// Puts `id` in cover or out of it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn set_cover(&mut self, id: Id, covered: bool) {
        let unit = &mut self[id];
        let cover = |covered| either(covered, unit.cover, 0);
        let (before, now) = (cover(unit.status.take(Status::IN_COVER)), cover(covered));
        unit.status.set(Status::IN_COVER.when(covered));
        unit.guard[RANGED] = unit.guard[RANGED] - Dice::setback(before) + Dice::setback(now);
        unit.defense[RANGED] = unit.defense[RANGED] - before + now;
    }

    /// Only the best source that provides defence counts; increases add on top, up to the cap.
    #[inline]
    fn defense(&self, id: Id, kind: usize, posture: u8, increase: u8) -> u8 {
        let (sheet, rules) = (self.sheet(id), &self.stage.rules);
        let shield_lost =
            sheet.traits[Gain::Shield] * u8::from(self[id].status.has(Status::SHIELD_OFF));
        let worn = sheet.provided[kind].saturating_sub(shield_lost);
        let provided =
            if rules.cover_stacks == YesNo::Yes { worn + posture } else { worn.max(posture) };
        provided
            .saturating_add(increase)
            .min(rules.defence_cap.0.unwrap_or(u8::MAX))
            .min(Dice::MOST)
    }

    /// The dice that conditions and injuries put on every check.
    #[inline]
    fn burdens(&self, id: Id) -> Dice {
        let unit = &self[id];
        let count = |holds: bool| u8::from(holds);
        Dice::setback(count(unit.disoriented > 0) + count(unit.status.has(Status::AFRAID)))
            + Dice::difficulty(count(unit.status.has(Status::TERRIFIED)))
            + Dice::difficulty_upgrades(2 * count(unit.scars.hinder(Critical::Blinded)))
    }
}

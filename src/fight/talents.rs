//! Using a talent: paying for it, passing its checks, and giving what it gives.

use super::Fight;
use super::event::{Cause, Condition, Event, Observer, Occasion};
use crate::dice::{Dice, Roller};
use crate::field::{Attack, Lasting, Moment, Status};
use crate::plan::{Effect, Facts, Id, Set, Usage, dice_of};
use crate::rules::talent::{Gain, When};
use crate::tactics;

/// Talents may set off talents only so deep.
const MOST_DEPTH: u8 = 3;

impl<'p, R: Roller, O: Observer<'p>> Fight<'p, R, O> {
    /// Pays for `effect`, with `paid` chosen strain.
    #[inline]
    pub(super) fn pay(&mut self, id: Id, effect: &'p Effect, paid: u8) {
        self.see(Event::Talent { who: id, effect, paid });
        if !effect.chosen {
            return;
        }
        if let Some(per) = effect.per {
            self.field.count_use(effect, per);
        }
        if effect.destiny {
            self.flip_destiny(self.field.sheet(id).side, id);
        }
        self.strain(id, i32::from(effect.strain) + i32::from(paid), Cause::Choice);
    }

    /// Pays for `effect` and rolls what it calls for. `None` if that fails.
    pub(super) fn invoke(&mut self, id: Id, effect: &'p Effect, paid: u8) -> Option<Usage> {
        self.pay(id, effect, paid);
        let mut usage = Usage { paid, ..Usage::default() };
        if let Some((skill, difficulty)) = effect.check {
            let rolled = self.check(id, Occasion::Talent, skill, Dice::difficulty(difficulty));
            (usage.successes, usage.advantage, usage.triumph) =
                (rolled.success, rolled.advantage.max(0), rolled.triumph > 0);
            if !rolled.passed() {
                return None;
            }
        }
        if effect.force > 0 {
            usage.paid = self.channel(id, effect.force)?;
        }
        Some(usage)
    }

    /// Uses an incidental, manoeuvre or action talent.
    pub(super) fn use_deed(&mut self, id: Id, effect: &'p Effect) {
        let paid = tactics::talents::affordable(&self.field, id, effect).unwrap_or(0);
        if let Some(usage) = self.invoke(id, effect, paid) {
            self.bestow(id, effect, usage, None);
        }
    }

    /// Sets off those of `id`'s talents that work at `when`.
    pub(super) fn trigger(&mut self, id: Id, when: When, opponent: Option<Id>) {
        for effect in self.field.sheet(id).effects(when) {
            let usable = self.field.board.standing.has(id)
                && self.field.allows(id, effect, Facts::default());
            let paid =
                usable.then(|| tactics::sets_off(&self.field, id, effect, opponent)).flatten();
            let daunted = |foe: Id| {
                effect.gives(Gain::Fear).is_some() && self.field[foe].status.has(Status::DAUNTED)
            };
            let anyone = !self.field.recipients(id, effect, opponent).is_empty()
                && !opponent.is_some_and(daunted);
            if let Some(usage) =
                paid.filter(|_| anyone).and_then(|paid| self.invoke(id, effect, paid))
            {
                if let Some(foe) = opponent.filter(|_| effect.gives(Gain::Fear).is_some()) {
                    self.field[foe].status.set(Status::DAUNTED);
                }
                self.bestow(id, effect, usage, opponent);
            }
        }
    }

    /// Uses a "hitting" talent on `attack`.
    pub(super) fn use_on_hit(&mut self, attack: &mut Attack<'p>, effect: &'p Effect, paid: u8) {
        let Some(usage) = self.invoke(attack.by, effect, paid) else { return };
        let landed = !attack.struck.is_empty();
        for &(gain, sum) in &effect.gives {
            match gain {
                Gain::Sweep if landed => self.sweep(attack),
                Gain::Damage | Gain::Pierce | Gain::Critical | Gain::Sweep => {
                    attack.edge.give(gain, sum.of(usage))
                }
                _ => {}
            }
        }
        self.bestow(attack.by, effect, usage, Some(attack.target));
    }

    /// Gives what `effect` gives to those that its owner picks.
    pub(super) fn bestow(
        &mut self,
        owner: Id,
        effect: &'p Effect,
        mut usage: Usage,
        opponent: Option<Id>,
    ) {
        if self.depth >= MOST_DEPTH || !effect.gives.iter().any(|&(gain, _)| gain.is_bestowed()) {
            return;
        }
        self.depth += 1;
        let mut among = self.field.recipients(owner, effect, opponent);
        for _ in 0..effect.count.map_or(i16::MAX, |count| count.of(usage)) {
            let Some(to) = tactics::favourite(&self.field, owner, effect, usage, among) else {
                break;
            };
            among -= Set::of(to);
            if to != owner {
                self.see(Event::Affects { who: to, effect });
            }
            if let Some((skill, difficulty)) = effect.resist {
                let rolled = self.check(to, Occasion::Talent, skill, Dice::difficulty(difficulty));
                if rolled.passed() {
                    continue;
                }
                usage.threat = (-rolled.advantage).max(0);
            }
            for &(gain, sum) in effect.gives.iter().filter(|&&(gain, _)| gain.is_bestowed()) {
                self.give(owner, effect, to, gain, sum.of(usage), usage.triumph);
            }
            (usage.advantage, usage.triumph) = (0, false);
        }
        self.depth -= 1;
    }

    fn give(&mut self, owner: Id, effect: &Effect, to: Id, gain: Gain, amount: i16, triumph: bool) {
        if amount <= 0 {
            return;
        }
        let (points, turns) = (i32::from(amount), amount.min(200) as u8);
        if matches!(gain, Gain::Wounds | Gain::Strain)
            && self.field.sheet(to).side != self.field.sheet(owner).side
        {
            self.field[owner].note_damage(points);
        }
        match gain {
            Gain::Wounds => self.wound(to, points, Cause::Talent),
            Gain::Strain => self.strain(to, points, Cause::Talent),
            Gain::HealWounds => self.heal(to, points, 0),
            Gain::HealStrain => self.heal(to, 0, points),
            Gain::Mend
                if self.field[to].stimpacks_used < 5
                    && !self.field.sheet(to).traits.has(Gain::Droid) =>
            {
                self.field[to].stimpacks_used += 1;
                self.heal(to, points, 0);
            }
            Gain::Mend => {}
            Gain::Stagger => self.afflict(to, Condition::Staggered, turns),
            Gain::Immobilise => self.afflict(to, Condition::Immobilised, turns),
            Gain::Disorient => self.afflict(to, Condition::Disoriented, turns),
            Gain::Prone => self.topple(to),
            Gain::Hobble => self.field[to].status.set(Status::HOBBLED),
            Gain::Fear => self.fear(to, turns, 0),
            Gain::FreeManoeuvre => self.grant_manoeuvre(to),
            Gain::FreeAttack => self.free_attack(to),
            Gain::Order => self.command(to, triumph && amount >= 2),
            Gain::ShakeOff => {
                (self.field[to].staggered, self.field[to].disoriented) = (0, 0);
                self.field.refresh(to);
            }
            Gain::Fortitude => self.field[to].status.set(Status::FORTITUDE),
            _ => match (dice_of(gain, amount), effect.lasts) {
                (Some(dice), None) => self.add_to_next(to, dice),
                (_, rounds) => {
                    let span = self.span(owner, to, gain, rounds.unwrap_or(1));
                    self.field.add_timed(to, Lasting::Gain(gain), turns, span)
                }
            },
        }
    }

    /// When `rounds` of `gain` end: as a turn of its owner starts, unless that would take away
    /// the owner's own dice just before it could roll them.
    fn span(&self, owner: Id, to: Id, gain: Gain, rounds: u8) -> (Id, Moment, u8) {
        if to != owner || gain.is_done() {
            return (owner, Moment::TurnStart, rounds);
        }
        let (.., turn_ends) = self.through_next_turn(owner);
        let spent = turn_ends > 1 && !self.field.board.turn.action;
        (owner, Moment::TurnEnd, rounds.saturating_add(spent.into()))
    }

    /// An ally pays one strain for a manoeuvre, or with `attacks` for an attack.
    fn command(&mut self, to: Id, attacks: bool) {
        if tactics::talents::obeys(&self.field, to, attacks) {
            self.strain(to, 1, Cause::Choice);
            if attacks { self.free_attack(to) } else { self.grant_manoeuvre(to) }
        }
    }

    fn free_attack(&mut self, id: Id) {
        let able = self.field.board.standing.has(id)
            && self.field[id].staggered == 0
            && !self.field.sheet(id).orders.is_basic();
        if let Some((target, mode)) =
            tactics::snap_shot(&self.field, id, || self.roller.whim()).filter(|_| able)
        {
            self.attack(id, target, mode, 0);
        }
    }
}

//! Using a talent: when it is allowed, its price and its checks.

use super::context::Context;
use super::effect::{Effect, Usage};
use super::modifiers::{Facts, Modifiers};
use crate::dice::{Dice, Roller, Symbols};
use crate::game::attack::Attack;
use crate::game::choice::Choice;
use crate::game::decision::{Decision, Trigger};
use crate::game::event::{Cause, Event, Occasion};
use crate::game::field::Field;
use crate::game::fight::Fight;
use crate::game::observer::Observer;
use crate::game::player::Player;
use crate::game::set::Id;
use crate::game::state::Counter;
use crate::rules::talent::{AttackGain, Fact, Gain, Impact, Uses, When, Who};
use crate::rules::{Skill, Status};

impl Field<'_> {
    /// Whether the rules let `owner` use `effect` now, where `facts` hold.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn allows(&self, owner: Id, effect: &Effect, facts: Facts) -> bool {
        let applies = facts.cover(effect.needs)
            || (effect.asks_about_owner
                && effect.needs.iter().all(|fact| self.holds(fact, owner, facts, (owner, effect))));
        applies && (!effect.chosen || self.can_pay(owner, effect))
    }

    /// The same for its talent at `place` among those that work at `when`, outside any attack.
    pub fn allows_talent(&self, owner: Id, when: When, place: usize) -> bool {
        let effect = self.sheet(owner).effects(when).get(place);
        effect.is_some_and(|effect| self.allows_effect(owner, effect))
    }

    #[inline]
    pub fn can_pay(&self, owner: Id, effect: &Effect) -> bool {
        let sheet = self.sheet(owner);
        (effect.strain.max(effect.strain_up_to) == 0 || self.may_strain(owner))
            && (!effect.destiny || self.board.destiny[sheet.side] > 0)
            && (!(effect.power.is_some() | effect.commitment.is_some() | effect.destiny)
                || self.has_force_for(owner, effect))
            && effect.per.is_none_or(|per| self.uses(effect, per) < effect.times)
    }

    fn uses(&self, effect: &Effect, per: Uses) -> u8 {
        let counter = self.counters[effect.counter];
        if per == Uses::Round && counter.round != self.board.round { 0 } else { counter.uses }
    }

    /// What the talents that `id` has made ready this turn add to its attack.
    pub fn readied_talents(&self, id: Id) -> impl Iterator<Item = &Modifiers> {
        let (turn, effects) = (&self.board.turn, self.sheet(id).effects(When::Attacking));
        let [first, second] =
            turn.readied.map(|readied| readied.filter(|_| Id::from(turn.who) == id));
        // Readying one talent twice adds nothing.
        let second = second.filter(|&(place, _)| first.is_none_or(|(other, _)| other != place));
        first
            .into_iter()
            .chain(second)
            .map(|(place, paid)| effects[usize::from(place)].modifiers(paid))
    }

    /// The skill that `id` rolls for `effect`'s `check` (0) or to resist it (1), and the dice that
    /// the occasion adds. "Piloting" is whichever its vehicle takes, with that vehicle's handling.
    pub fn talent_dice(
        &self,
        id: Id,
        opponent: Option<Id>,
        (skill, difficulty): (Skill, u8),
        effect: &Effect,
        which: usize,
    ) -> (Skill, Dice) {
        let others = effect.scope.other_skills[which].into_iter();
        let skill = others.fold(skill, |best, other| self.better_skill(id, [best, other]));
        let opposing = opponent
            .zip(effect.scope.opposed[which])
            .map(|(it, skill)| self.opposing_dice(it, skill));
        let (dice, vehicle) =
            (opposing.unwrap_or(Dice::difficulty(difficulty)), self.sheet(id).body);
        match skill {
            Skill::Piloting if vehicle != id => {
                (self.setup.vehicle(vehicle).piloting, dice + Dice::signed(self.handling(vehicle)))
            }
            _ => (skill, dice),
        }
    }

    pub fn count_use(&mut self, effect: &Effect, per: Uses) {
        let round = if per == Uses::Round { self.board.round } else { 0 };
        let uses = self.uses(effect, per) + 1;
        self.counters[effect.counter] = Counter { round, uses };
    }
}

impl<'p, P: Player, R: Roller, O: Observer<'p>> Fight<'p, P, R, O> {
    /// The strain that `who` chooses to pay for `effect`, or `None` if it lets the moment pass. A
    /// talent that needs no choice simply works.
    #[inline]
    pub(in crate::game) fn offer(
        &mut self,
        who: Id,
        effect: &Effect,
        trigger: Trigger,
    ) -> Option<u8> {
        if !effect.chosen {
            return Some(0);
        }
        if let Choice::Use(paid) = self.ask(Decision::Talent { who, effect, trigger }) {
            Some(paid)
        } else {
            None
        }
    }

    /// Pays for `effect`, with `paid` chosen strain.
    #[inline]
    pub(in crate::game) fn pay(&mut self, id: Id, effect: &'p Effect, paid: u8) {
        self.see(Event::Talent { who: id, effect, paid });
        if !effect.chosen {
            return;
        }
        if let Some(per) = effect.per {
            self.field.count_use(effect, per);
        }
        if effect.destiny {
            self.pay_destiny(id, effect);
        }
        self.strain(id, i32::from(effect.strain) + i32::from(paid), Cause::Choice);
    }

    pub(super) fn pay_destiny(&mut self, id: Id, effect: &Effect) {
        for _ in 0..=u8::from(effect.scope.second_destiny) {
            self.flip_destiny(self.field.sheet(id).side, id);
        }
    }

    /// Pays for `effect` and rolls what it calls for. `None` if that fails.
    pub(in crate::game) fn invoke(
        &mut self,
        id: Id,
        effect: &'p Effect,
        paid: u8,
    ) -> Option<Usage> {
        self.pay(id, effect, paid);
        let mut usage = Usage { paid, ..Usage::default() };
        self.roll_for(id, effect, &mut usage).then_some(usage)
    }

    /// Rolls what `effect` calls for, but for an opposed check. Tells whether it came off.
    pub(super) fn roll_for(&mut self, id: Id, effect: &'p Effect, usage: &mut Usage) -> bool {
        if let Some(check) = effect.check.filter(|_| effect.scope.opposed[0].is_none()) {
            let rolled = self.talent_check(Context::of(id), check, effect, 0);
            usage.note_roll(rolled);
            if !rolled.passed() {
                return false;
            }
        }
        if let Some(power) = effect.power {
            let Some(paid) = self.roll_force(id, effect, power) else { return false };
            usage.paid = paid;
        }
        true
    }

    /// Rolls an opposed check against `to`, and its check to resist. Tells whether it is affected.
    pub(super) fn overcomes(
        &mut self,
        owner: Id,
        effect: &Effect,
        to: Id,
        usage: &mut Usage,
    ) -> bool {
        if let Some(check) = effect.check.filter(|_| effect.scope.opposed[0].is_some()) {
            let rolled = self.talent_check(Context::between(owner, Some(to)), check, effect, 0);
            usage.note_roll(rolled);
            if !rolled.passed() {
                return false;
            }
        }
        let Some(check) = effect.resist else { return true };
        let is_poison = matches!(effect.who, Who::LivingOpponent | Who::Living);
        let facts = Facts::default().with(Fact::Poison, is_poison);
        let rolled = self.talent_check(
            Context { facts, ..Context::between(to, Some(owner)) },
            check,
            effect,
            1,
        );
        if !rolled.passed() {
            usage.threat = (-rolled.advantage).max(0);
        }
        !rolled.passed()
    }

    /// The check that `effect` calls for (0), or the one to resist it (1).
    fn talent_check(
        &mut self,
        context: Context<'p>,
        check: (Skill, u8),
        effect: &Effect,
        which: usize,
    ) -> Symbols {
        let (skill, dice) =
            self.field.talent_dice(context.subject, context.opponent, check, effect, which);
        self.check_in(context, Occasion::Talent, skill, dice, 0)
    }

    /// Uses an incidental, manoeuvre or action talent.
    pub(in crate::game) fn use_talent(&mut self, id: Id, effect: &'p Effect) {
        if let Some(power) = effect.power {
            return self.use_power(id, effect, power);
        }
        if !effect.is_plain {
            self.set_off(id, effect, &mut Context::of(id));
            return;
        }
        let paid = self.offer(id, effect, Trigger::Step).unwrap_or(0);
        if let Some(usage) = self.invoke(id, effect, paid) {
            self.give_to_recipients(id, effect, usage, None);
        }
    }

    /// Sets off those of `id`'s talents that work at `when`.
    pub(in crate::game) fn trigger(&mut self, id: Id, when: When, opponent: Option<Id>) {
        for effect in self.field.sheet(id).effects(when) {
            let usable = self.field.board.standing.has(id)
                && self.field.allows(id, effect, Facts::default());
            let has_faced_it = |foe: Id| {
                effect.gives(Impact::Fear).is_some()
                    && self.field[foe].status.contains(Status::FacedFear)
            };
            let anyone = !self.field.recipients(id, effect, None, opponent).is_empty()
                && !opponent.is_some_and(has_faced_it);
            if usable
                && anyone
                && let Some(paid) = self.offer(id, effect, Trigger::Moment { opponent })
                && let Some(usage) = self.invoke(id, effect, paid)
            {
                if let Some(foe) = opponent.filter(|_| effect.gives(Impact::Fear).is_some()) {
                    self.field[foe].status |= Status::FacedFear;
                }
                self.give_to_recipients(id, effect, usage, opponent);
            }
        }
        if self.field.board.standing.has(id) {
            self.react_to(when, id, opponent);
        }
    }

    /// Uses a "hitting" talent on `attack`.
    pub(in crate::game) fn use_on_hit(
        &mut self,
        attack: &mut Attack<'p>,
        effect: &'p Effect,
        paid: u8,
    ) {
        let Some(usage) = self.invoke(attack.by, effect, paid) else { return };
        let landed = !attack.struck.is_empty();
        for &(gain, sum) in &effect.gives {
            match gain {
                Gain::Attack(AttackGain::Sweep) if landed => self.sweep(attack),
                Gain::Attack(_) => attack.modifiers.give(gain, sum.of(usage)),
                _ => {}
            }
        }
        self.give_to_recipients(attack.by, effect, usage, Some(attack.target));
    }

    /// Readies a talent for this turn's attack, if it can still be paid for.
    pub(in crate::game) fn ready_talent(&mut self, id: Id, place: usize) {
        let effect = &self.field.sheet(id).effects(When::Attacking)[place];
        if self.field.can_pay(id, effect) && self.field.strain_left(id) >= effect.strain.into() {
            let paid = self.offer(id, effect, Trigger::Step).unwrap_or(0);
            self.pay(id, effect, paid);
            let readied = &mut self.field.board.turn.readied;
            readied[usize::from(readied[0].is_some())] = Some((place as u8, paid));
        }
    }
}

//! Using a talent that is not plain: when it is allowed, its price and its check.

use std::ops::RangeInclusive;

use super::context::Context;
use super::effect::Effect;
use super::modifiers::Facts;
use crate::dice::{Dice, Roller, Symbols};
use crate::game::choice::Choice;
use crate::game::decision::Decision;
use crate::game::event::{Cause, Event};
use crate::game::field::Field;
use crate::game::fight::Fight;
use crate::game::observer::Observer;
use crate::game::player::Player;
use crate::game::set::{Id, Set};
use crate::game::symbols::{Price, Spendable};
use crate::rules::talent::{Impact, When};

/// Talents may set off talents only so deep.
pub const MOST_DEPTH: u8 = 3;
/// The most times that a cost is paid at once.
const MOST_PAYMENTS: i16 = 30;

/// What is left of `rolled` once `effect`'s symbols have been paid `times`, if there are enough.
pub fn after_paying(effect: &Effect, rolled: Symbols, times: u8) -> Option<Symbols> {
    let price = match [effect.advantage, effect.triumph, effect.scope.threat, effect.scope.despair]
        .map(i16::from)
    {
        [0, 0, 0, 0] => return Some(rolled),
        [advantage, 0, 0, 0] => Price::Advantage(advantage),
        [_, triumph, 0, 0] => Price::Triumph(triumph),
        [.., threat, 0] => Price::Threat(threat),
        [.., despair] => Price::Despair(despair),
    };
    let mut left = Spendable::from(rolled);
    for _ in 0..times {
        left.pay(left.cost_of(price)?);
    }
    let Spendable { advantage, triumph, threat, despair } = left;
    Some(Symbols { advantage: advantage - threat, triumph, despair, ..rolled })
}

impl Effect {
    /// How often its fixed costs are paid, when its owner chooses `paid`.
    pub fn payments(&self, paid: u8) -> u8 {
        if self.scope.up_to.is_some() { paid } else { 1 }
    }

    pub(super) fn draws_attack(&self) -> bool {
        self.when == When::Attacking && self.gives(Impact::TakeHit).is_some()
    }

    /// The strain that this comes to.
    pub fn strain_for(&self, paid: u8) -> i32 {
        let chosen = if self.scope.up_to.is_some() { 0 } else { paid };
        i32::from(self.strain) * i32::from(self.payments(paid)) + i32::from(chosen)
    }
}

impl Field<'_> {
    /// What `owner` may choose to pay for `effect` in `context`; `None` if it cannot use it.
    pub fn ways_to_pay(
        &self,
        owner: Id,
        effect: &Effect,
        context: &Context,
    ) -> Option<RangeInclusive<u8>> {
        let (scope, sheet) = (&effect.scope, self.sheet(owner));
        let allowed = self.suits(owner, effect, context)
            && (!effect.chosen || self.can_pay(owner, effect))
            && !(effect.destiny && context.destiny_spent[sheet.side as usize]);
        if !allowed {
            return None;
        }
        let affords = |times: u8| {
            let of = |price: u8| i32::from(price) * i32::from(times);
            after_paying(effect, context.rolled, times).is_some()
                && of(scope.boost) <= context.all_dice().pool().boost.into()
                && (scope.wounds == 0
                    || (!sheet.pooled && of(scope.wounds) <= self.wounds_left(owner)))
                && (scope.system_strain == 0
                    || (sheet.body != owner
                        && of(scope.system_strain) <= self.any_strain_left(sheet.body)))
        };
        let usage = self.usage(owner, effect, context, 0);
        let ways = match scope.up_to {
            Some(most) => {
                1..=(1..=most.of(usage).clamp(0, MOST_PAYMENTS) as u8).rfind(|&it| affords(it))?
            }
            None if affords(1) => 0..=effect.strain_up_to,
            None => return None,
        };
        let gives_away = effect.gives.iter().any(|(gain, _)| gain.is_given_away(effect.when));
        let only_gives_away = effect.gives.iter().all(|(gain, _)| gain.is_given_away(effect.when));
        let has_anyone =
            || !self.recipients(owner, effect, usage.subject, context.opponent).is_empty();
        let lacks_anyone = gives_away && (only_gives_away || effect.chosen) && !has_anyone();
        (!lacks_anyone && self.can_change(effect, usage, context)).then_some(ways)
    }

    /// Whether `owner` can use `effect` as a step of its turn, or outside any attack.
    pub fn allows_effect(&self, owner: Id, effect: &Effect) -> bool {
        match effect.is_plain {
            _ if self.setup.is_chase() && self.turns_back(owner, effect) => false,
            true => self.allows(owner, effect, Facts::default()),
            false => self.ways_to_pay(owner, effect, &Context::of(owner)).is_some(),
        }
    }
}

impl<'p, P: Player, R: Roller, O: Observer<'p>> Fight<'p, P, R, O> {
    /// Sets off everyone's talents that are not plain and work at this moment of `context`'s subject.
    #[inline(never)]
    pub(in crate::game) fn react(&mut self, when: When, context: &mut Context<'p>) {
        let (setup, mut last) = (self.field.setup, None);
        for &(owner, place) in &setup.sheets[context.subject].set_off {
            let effect = &setup.sheets[owner].reactions[place];
            let table = (&effect.name, effect.scope.table);
            let is_anothers = last.is_some_and(|(its, used)| used == table && its != owner);
            // An attack is drawn to someone else before anything is added to it.
            let is_due =
                effect.when == when && !effect.draws_attack() && context.diverted.is_none();
            if is_due && !is_anothers && self.set_off(owner, effect, context) {
                last = Some((owner, table));
            }
        }
    }

    /// The same where there is nothing in hand, if `id` has any.
    #[inline]
    pub(in crate::game) fn react_to(&mut self, when: When, id: Id, opponent: Option<Id>) {
        if self.field.sheet(id).reacts_at.contains(when) {
            self.react(when, &mut Context::between(id, opponent));
        }
    }

    /// Uses `owner`'s `effect` if the rules allow it and `owner` wants to. Tells whether it did.
    pub(in crate::game) fn set_off(
        &mut self,
        owner: Id,
        effect: &'p Effect,
        context: &mut Context<'p>,
    ) -> bool {
        // Only its own fall, and what is not up to it, comes to someone who is down.
        let is_able = self.field.board.standing.has(owner)
            || !effect.chosen
            || matches!(effect.when, When::Falling | When::Injured | When::VehicleLost);
        let ways = (is_able && self.depth < MOST_DEPTH)
            .then(|| self.field.ways_to_pay(owner, effect, context));
        let Some(ways) = ways.flatten() else { return false };
        let (least, most) = ways.into_inner();
        let decision = Decision::Reaction { who: owner, effect, context, least, most };
        let Choice::Use(paid) =
            (if effect.chosen { self.ask(decision) } else { Choice::Use(most) })
        else {
            return false;
        };
        let mut usage = self.field.usage(owner, effect, context, paid);
        self.depth += 1;
        self.pay_in(context, owner, effect, paid);
        let usage = self.roll_for(owner, effect, &mut usage).then_some(usage);
        self.depth -= 1;
        if let Some(usage) = usage {
            self.change_in_hand(effect, usage, context);
            let affected = self.give_to_recipients(owner, effect, usage, context.opponent);
            let others = affected - Set::of(context.subject);
            context.diverted = others.first().filter(|_| effect.gives(Impact::TakeHit).is_some());
        }
        true
    }

    fn pay_in(&mut self, context: &mut Context, owner: Id, effect: &'p Effect, paid: u8) {
        let (scope, sheet, times) = (&effect.scope, self.field.sheet(owner), effect.payments(paid));
        let of = |price: u8| i32::from(price) * i32::from(times);
        // Keeping count of marks is nothing to tell of.
        if effect.chosen || effect.gives.iter().any(|(gain, _)| gain.is_worth_telling()) {
            self.see(Event::Talent { who: owner, effect, paid });
        }
        if let Some(rolled) =
            after_paying(effect, context.rolled, times).filter(|&it| it != context.rolled)
        {
            context.rolled = rolled;
            self.see(Event::Result { who: context.subject, rolled });
        }
        let dice = context.all_dice() - Dice::boost(of(scope.boost) as u8);
        if scope.boost > 0 {
            (context.dice, context.modifiers.dice) = (dice, Dice::NONE);
        }
        if let Some(per) = effect.per {
            self.field.count_use(effect, per);
        }
        if effect.destiny {
            context.destiny_spent[sheet.side as usize] = true;
            self.pay_destiny(owner, effect);
        }
        self.strain(owner, effect.strain_for(paid), Cause::Choice);
        if scope.wounds > 0 {
            self.wound(owner, of(scope.wounds), Cause::Choice);
        }
        self.strain_systems(sheet.body, of(scope.system_strain), Cause::Choice);
    }
}

//! The moments of being hit and injured, for talents that are not plain.

use super::context::Context;
use crate::dice::Roller;
use crate::game::attack::Attack;
use crate::game::choice::Choice;
use crate::game::decision::Decision;
use crate::game::event::Event;
use crate::game::fight::Fight;
use crate::game::observer::Observer;
use crate::game::player::Player;
use crate::game::set::Id;
use crate::game::setup::weapon::Strike;
use crate::rules::Critical;
use crate::rules::talent::{AttackGain, When};

impl<'p, P: Player, R: Roller, O: Observer<'p>> Fight<'p, P, R, O> {
    /// The moment of a hit on `victim` for `damage`, as scaled.
    pub(in crate::game) fn react_to_hit(
        &mut self,
        attack: &Attack<'p>,
        victim: Id,
        strike: &Strike,
        damage: i32,
    ) -> Context<'p> {
        let (body, pierce) = (self.field.sheet(victim).body, attack.modifiers[AttackGain::Pierce]);
        let wounds = self.field.setup.past_soak(
            strike,
            self.field.stats(body),
            damage,
            self.field.soak(body),
            pierce,
        );
        let mut context = Context {
            damage,
            wounds,
            altered: Default::default(),
            ..self.field.context(attack, Some(victim))
        };
        if body == victim {
            self.react(When::Struck, &mut context);
        } else {
            self.react_aboard(When::VehicleHit, body, &mut context);
        }
        context
    }

    /// A moment that comes to each of `vehicle`'s crew.
    pub(in crate::game) fn react_aboard(
        &mut self,
        when: When,
        vehicle: Id,
        context: &mut Context<'p>,
    ) {
        for one in self.field.stats(vehicle).company & self.field.board.standing {
            context.subject = one;
            self.react(when, context);
        }
    }

    /// What is left of `amount` of system strain once `vehicle`'s crew have had their moment.
    #[inline(never)]
    pub(in crate::game) fn ease_system_strain(&mut self, vehicle: Id, amount: i32) -> i32 {
        let mut context = Context { damage: amount, wounds: amount, ..Context::default() };
        self.react_aboard(When::VehicleStrained, vehicle, &mut context);
        context.damage
    }

    /// Whether one of its crew, stranded or not, saves `vehicle` from being destroyed.
    #[inline(never)]
    pub(in crate::game) fn is_saved(&mut self, vehicle: Id) -> bool {
        let mut context = Context::default();
        for one in self.field.stats(vehicle).company - self.field.board.pending {
            if self.field.is_conscious(one) {
                context.subject = one;
                self.react(When::VehicleLost, &mut context);
            }
        }
        context.shrugged_off
    }

    /// The moment after a hit has `dealt` something to `victim`.
    pub(in crate::game) fn react_to_damage(&mut self, attack: &Attack<'p>, victim: Id, dealt: i32) {
        let mut context = Context { wounds: dealt, ..self.field.context(attack, Some(victim)) };
        self.react(When::Damaged, &mut context);
    }

    /// The injury that the attacker picks for `victim` in place of a roll with `bonus`, once suffered.
    #[inline(never)]
    pub(in crate::game) fn pick_injury(
        &mut self,
        attack: &Attack<'p>,
        victim: Id,
        bonus: i32,
    ) -> Option<Critical> {
        let bonus = bonus + 10 * i32::from(self.field[victim].injuries.all.count);
        let mut context = Context {
            opponent: Some(victim),
            injury: (0, bonus),
            ..self.field.context(attack, None)
        };
        self.react(When::Injuring, &mut context);
        let decision = Decision::Injury { who: attack.by, victim, severity: context.picked };
        let Choice::Injury(injury) = (context.picked > 0).then(|| self.ask(decision))? else {
            return None;
        };
        let roll = (1..=u8::MAX).find(|&roll| Critical::rolled(roll.into()) == injury)?;
        self.see(Event::Injury {
            who: victim,
            roll: roll.min(100),
            bonus: roll.saturating_sub(100).into(),
            injury,
            free: false,
        });
        self.field[victim].injuries.all.add(injury.severity());
        self.suffer(victim, injury);
        Some(injury)
    }

    /// The d100 and the bonus of an injury on `id` as talents leave them; `None` if they avert it.
    #[inline(never)]
    pub(in crate::game) fn react_to_injury(
        &mut self,
        id: Id,
        roll: u8,
        bonus: i32,
    ) -> Option<(u8, i32)> {
        let mut context = Context { injury: (roll, bonus), ..Context::of(id) };
        self.react(When::Injured, &mut context);
        (!context.shrugged_off).then_some(context.injury)
    }
}

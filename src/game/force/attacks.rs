//! An attack that is rolled with Force dice.

use super::dice::with_way;
use super::powers::Resistance;
use super::roll::ForceRoll;
use super::sheet::PowerUse;
use crate::dice::Roller;
use crate::game::attack::{Attack, Row};
use crate::game::decision::{Decision, Trigger};
use crate::game::event::{Event, WeaponFate};
use crate::game::field::Field;
use crate::game::fight::Fight;
use crate::game::observer::Observer;
use crate::game::player::Player;
use crate::game::set::Set;
use crate::game::setup::mode::Style;
use crate::game::talents::effect::{Effect, Usage};
use crate::rules::talent::{AttackGain, Feat, Gain};

impl<'p> Attack<'p> {
    /// As it would stand with `way` paid for.
    pub fn with_way(&self, way: &PowerUse) -> Self {
        let mut attack = Self { rolled: with_way(self.rolled, way), ..*self };
        attack.unspent = attack.rolled.into();
        attack.modifiers += &way.modifiers;
        for &(gain, amount) in &way.added {
            if let Gain::Weapon(gain) = gain {
                attack.altered.give(gain, amount);
            }
        }
        attack
    }

    /// Whether it hits, with `way` or none paid for. A power's own attack needs one that reaches.
    pub fn hits_with(&self, way: Option<&PowerUse>) -> bool {
        let auto_fire = self.mode.style == Style::AutoFire;
        let reaches = |place| {
            let power = self.sheet.force.power(place);
            way.is_some_and(|way| power.can_hit(way, self.band, auto_fire))
        };
        way.map_or(self.rolled, |way| with_way(self.rolled, way)).passed()
            && self.mode.power.is_none_or(reaches)
    }
}

impl Field<'_> {
    /// The other enemies that `way` lets `attack` hit. Its target's group counts, if it has more members.
    pub fn further_targets(&self, attack: &Attack, way: &PowerUse) -> Set {
        let kind = usize::from(attack.mode.melee);
        let near = self.within(attack.by, way.effect.within) & self.targets(attack.sheet);
        let open = (near - self.barred(attack.by) - self.setup.crew)
            .such_that(|foe| self.guard(foe)[kind].within(self.guard(attack.body)[kind]));
        open - Set::of(attack.target).when(attack.members < 2)
    }
}

impl<'p, P: Player, R: Roller, O: Observer<'p>> Fight<'p, P, R, O> {
    /// Offers a talent that adds Force dice to `attack`. One attack has only one roll of them.
    pub(in crate::game) fn declare_force_dice(
        &mut self,
        attack: &mut Attack<'p>,
        effect: &'p Effect,
    ) {
        if attack.power.is_none()
            && self.offer(attack.by, effect, Trigger::Attacking(attack)).is_some()
        {
            self.pay(attack.by, effect, 0);
            attack.power = effect.power;
            attack.dice += effect.modifiers(0).dice;
        }
    }

    /// Does what the dice of `attack` say, once the Force dice of the power at that place are in.
    #[cold]
    pub(in crate::game) fn conclude_with_force(
        &mut self,
        attack: &mut Attack<'p>,
        power: u8,
        reacts: bool,
    ) {
        let (by, target, power) = (attack.by, attack.target, attack.sheet.force.power(power));
        let is_aimed_power = power.is_power && power.attack.is_some();
        let resistance = if is_aimed_power {
            self.field.resistance(power, target)
        } else {
            Resistance::default()
        };
        attack.rolled.success -= i16::from(resistance.failures);
        let roll = self.field.force_roll(by, power);
        let spent = self.spend_force(ForceRoll {
            may_cross: roll.may_cross && !attack.spent_on.contains(Row::Destiny),
            lost: resistance.fewer_points,
            rolled: Some(attack.rolled),
            attack: Some(attack),
            ..roll
        });
        let way = spent.map(|(way, _)| way);
        let hits = attack.hits_with(way);
        if let Some(way) = way {
            let reached = attack.band <= way.effect.within;
            *attack = attack.with_way(way);
            if attack.mode.style == Style::AutoFire && attack.mode.power.is_some() {
                attack.most_extra_hits = (way.count() - 1).clamp(0, 200) as u8;
            }
            if reached && way.amount(Feat::Leap) > 0 {
                self.bring_to(by, target);
            } else if reached && way.amount(Feat::Pull) > 0 {
                self.bring_to(target, by);
            }
        }
        self.conclude(attack, hits, reacts);
        if let Some((way, dark)) = spent {
            if attack.hit && power.attack.as_ref().is_none_or(|it| it.hurls.is_none()) {
                self.hit_further_targets(attack, way);
            }
            if way.gives_after(attack.hit) {
                let among = self.field.recipients(by, &way.effect, None, Some(target));
                self.give_way(by, way, Usage { paid: dark, ..Usage::default() }, among);
            }
            if dark > 0 && is_aimed_power {
                self.suffer_backlash(by, target);
            }
        }
        if power.loses_weapon(way) {
            let (weapon, combatant) = (attack.mode.weapon, &mut self.field[by]);
            combatant.held &= !(1 << weapon);
            combatant.dropped |= 1 << weapon;
            self.see(Event::Weapon { owner: by, weapon, fate: WeaponFate::Dropped });
            self.field.refresh(by);
        }
    }

    fn hit_further_targets(&mut self, attack: &mut Attack<'p>, way: &'p PowerUse) {
        let (strike, mut among) = (&attack.mode.strike, self.field.further_targets(attack, way));
        let damage = self.field.damage_of(attack, strike, way.modifiers[AttackGain::Damage]);
        for _ in 1..way.count() {
            among = among & self.field.board.targetable;
            let decision = Decision::FurtherTarget { attack, among };
            let Some(victim) = (!among.is_empty()).then(|| self.pick(decision)).flatten() else {
                return;
            };
            let members = self.field.members(victim);
            self.land_other(attack, victim, strike, damage);
            among -= Set::of(victim).when(members < 2);
        }
    }
}

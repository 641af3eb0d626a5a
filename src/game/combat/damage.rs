//! A hit: damage, Parry and Reflect, soak, and paying for a critical injury.

use super::injuries::CriticalRoll;
use crate::dice::Roller;
use crate::game::attack::Attack;
use crate::game::choice::{Choice, Purchase};
use crate::game::decision::{Decision, Trigger};
use crate::game::event::{Condition, Event};
use crate::game::field::Field;
use crate::game::fight::Fight;
use crate::game::observer::Observer;
use crate::game::player::Player;
use crate::game::set::{Id, Set};
use crate::game::setup::Setup;
use crate::game::setup::stats::Stats;
use crate::game::setup::weapon::{Harm, Strike};
use crate::game::squads::hits::Blow;
use crate::game::symbols::Price;
use crate::hint::rarely;
use crate::rules::switches::YesNo;
use crate::rules::talent::{AttackGain, Fact, Impact, Trait, WeaponGain, When};
use crate::rules::vehicle::SMALL_CRAFT;
use crate::rules::{Critical, Quality, Status};

impl Setup {
    /// The damage of a hit with `successes` and a `bonus`, on the weapon's own scale.
    #[inline]
    pub fn damage(&self, strike: &Strike, successes: i16, bonus: i16) -> i32 {
        i32::from(strike.damage + successes + bonus + self.first_success)
    }

    /// `damage` as it strikes `target`: a vehicle's weapon hits a person many times as hard.
    #[inline]
    pub fn scaled(&self, strike: &Strike, target: &Stats, damage: i32) -> i32 {
        match rarely(strike.mounted) {
            false => damage,
            // A tractor beam has no damage for successes to add to.
            true if strike.damage == 0 && strike.qualities.has(Quality::Tractor) => 0,
            true if target.is_vehicle => damage,
            true => damage * self.vehicle_scale,
        }
    }

    /// What is left of scaled `damage` past `soak` or armour, with `pierce` more ignored.
    #[inline]
    pub fn past_soak(
        &self,
        strike: &Strike,
        target: &Stats,
        damage: i32,
        soak: i16,
        pierce: i16,
    ) -> i32 {
        if rarely(target.is_vehicle) {
            let armour = i32::from(soak - i16::from(strike.qualities[Quality::Breach])).max(0);
            let damage = if strike.mounted { damage } else { damage / self.vehicle_scale };
            return if strike.harm == Harm::Strain { 0 } else { (damage - armour).max(0) };
        }
        if rarely(strike.harm == Harm::Ion) && !target.is_droid {
            return 0;
        }
        let ignored = if rarely(target.cortosis) { 0 } else { strike.pierce + pierce };
        (damage - i32::from((soak - ignored).max(0))).max(0)
    }

    /// What a weapon adds to critical rolls against `target`, with `talents` from its wielder.
    #[inline]
    pub fn critical_bonus(&self, strike: &Strike, target: &Stats, talents: i16) -> i32 {
        let vicious = 10 * i32::from(strike.qualities[Quality::Vicious]);
        if target.is_vehicle {
            return if self.rules.vicious_vs_vehicles == YesNo::Yes { vicious } else { 0 };
        }
        vicious + i32::from(talents) + if strike.mounted { 50 } else { 0 }
    }
}

impl Attack<'_> {
    /// Whether an ordinary hit would get past the target's soak.
    #[inline]
    pub fn can_hurt(&self, field: &Field) -> bool {
        let strike = &self.mode.strike;
        strike.mounted | (strike.damage + strike.pierce + 1 > field.soak(self.body))
    }
}

impl Field<'_> {
    /// The damage of a hit of `attack` with `strike`, and `bonus` from talents.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn damage_of(&self, attack: &Attack, strike: &Strike, bonus: i16) -> i32 {
        let weakened = self[attack.by].weakened * i16::from(strike.adds_brawn);
        self.setup.damage(strike, attack.rolled.success, bonus - weakened)
    }

    /// What the first hit of `attack` would do past soak, as it stands.
    pub fn first_hit_wounds(&self, attack: &Attack) -> i32 {
        let (strike, target) = (&attack.mode.strike, self.stats(attack.body));
        let damage = self.damage_of(attack, strike, attack.modifiers[AttackGain::Damage]);
        let damage = self.setup.scaled(strike, target, damage);
        self.setup.past_soak(
            strike,
            target,
            damage,
            self.soak(attack.body),
            attack.modifiers[AttackGain::Pierce],
        )
    }
}

impl<'p, P: Player, R: Roller, O: Observer<'p>> Fight<'p, P, R, O> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::game) fn land_first_hit(&mut self, attack: &mut Attack<'p>) {
        attack.hit = true;
        if attack.unspent.covers(3)
            && let Choice::Buy(instead) = self.ask(Decision::InPlaceOfDamage { attack })
            && self.buy(attack, instead)
        {
            return;
        }
        if rarely(attack.mode.has_hitting_talents || attack.barrage > 1) {
            // What talents add to a hit is lost with it.
            if self.passes_first_hit(attack) {
                return;
            }
            self.before_damage(attack);
            if !attack.altered.kinds.is_empty() {
                return self.land_altered(attack);
            }
        }
        let strike = &attack.mode.strike;
        let damage = self.field.damage_of(attack, strike, attack.modifiers[AttackGain::Damage]);
        attack.wounds = self.land(attack, attack.target, strike, damage);
        if rarely(attack.modifiers.has_rare_gains || self.has_after_effects(attack)) {
            self.after_damage(attack);
        }
    }

    #[inline(never)]
    fn passes_first_hit(&mut self, attack: &mut Attack<'p>) -> bool {
        let (field, strike) = (&self.field, &attack.mode.strike);
        !field.setup.squads.is_empty() && {
            let damage = field.damage_of(attack, strike, attack.modifiers[AttackGain::Damage]);
            let damage = field.setup.scaled(strike, field.stats(attack.body), damage);
            self.passes_hit(attack, attack.target, strike, damage)
        }
    }

    /// The first hit, of a weapon that talents have changed for this attack.
    #[inline(never)]
    fn land_altered(&mut self, attack: &mut Attack<'p>) {
        let strike = &attack.mode.strike;
        let damage = self.field.damage_of(attack, strike, attack.modifiers[AttackGain::Damage]);
        attack.wounds = self.land_other(attack, attack.target, strike, damage);
        self.after_damage(attack);
    }

    /// Talents and a barrage that add to the hit.
    #[inline(never)]
    fn before_damage(&mut self, attack: &mut Attack<'p>) {
        let (by, wounds) = (attack.by, self.field.first_hit_wounds(attack));
        let mut destiny_left = 1 + attack.sheet.traits[Trait::ExtraDestiny];
        for effect in attack
            .sheet
            .effects(When::Hitting)
            .iter()
            .filter(|effect| effect.advantage.max(effect.triumph) == 0)
        {
            let facts = self.field.facts(attack).with(Fact::Wounding, wounds > 0);
            let usable = effect.works_with(attack.mode.skill)
                && self.field.allows(by, effect, facts)
                && (destiny_left > 0 || !effect.destiny);
            if let Some(paid) = usable
                .then(|| self.offer(by, effect, Trigger::Hitting { attack, wounds }))
                .flatten()
            {
                destiny_left -= u8::from(effect.destiny);
                self.use_on_hit(attack, effect, paid);
            }
        }
        if attack.sheet.reacts_at.contains(When::Hitting) && !attack.unmanned {
            self.react_after(When::Hitting, attack, destiny_left == 0);
        }
        if self.field.stats(attack.body).silhouette > SMALL_CRAFT
            && self.field.allows_purchase(attack, Purchase::Barrage)
            && self.accepts(Decision::Concentrate { attack })
            && self.buy(attack, Purchase::Barrage)
        {
            attack.modifiers.give(AttackGain::Damage, attack.barrage.into());
        }
    }

    /// What a hit does besides its damage, without being paid for.
    #[inline(never)]
    fn after_damage(&mut self, attack: &mut Attack<'p>) {
        let target = attack.target;
        if attack.modifiers[Impact::Hobble] > 0 && attack.wounds > 0 && attack.body == target {
            self.field[target].status |= Status::Hobbled;
            self.see(Event::Condition { who: target, what: Condition::Hobbled, turns: 0 });
        }
        if attack.modifiers[AttackGain::Sweep] > 0 {
            self.sweep(attack);
        }
        if attack.mode.strike.mounted && attack.body != target && !attack.was_passed_on() {
            self.after_ship_hit(attack);
        }
    }

    /// The hit also lands on every enemy engaged with the target, and on the rest of its group.
    pub(in crate::game) fn sweep(&mut self, attack: &mut Attack<'p>) {
        let (strike, damage) =
            (&attack.mode.strike, self.field.damage_of(attack, &attack.mode.strike, 0));
        let others = self.field[attack.target].engaged & self.field.targets(attack.sheet);
        self.splash(attack, others | Set::of(attack.target), strike, damage);
    }

    #[cold]
    pub(in crate::game) fn land_stray(&mut self, attack: &mut Attack<'p>, victim: Id) {
        self.see(Event::Stray { victim });
        let (strike, unspent) = (&attack.mode.strike, std::mem::take(&mut attack.unspent));
        self.land_other(
            attack,
            victim,
            strike,
            self.field.damage_of(attack, strike, attack.modifiers[AttackGain::Damage]),
        );
        attack.unspent = unspent;
    }

    #[inline(never)]
    pub(in crate::game) fn land_other(
        &mut self,
        attack: &mut Attack<'p>,
        victim: Id,
        strike: &Strike,
        damage: i32,
    ) -> i32 {
        if attack.altered.kinds.contains(WeaponGain::NoDamage) {
            return 0;
        }
        let altered =
            (!attack.altered.kinds.is_empty()).then(|| attack.altered.applied_to(*strike));
        self.land(attack, victim, altered.as_ref().unwrap_or(strike), damage)
    }

    /// One hit for `damage` on `victim` or its vehicle. Gives what got past soak.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn land(&mut self, attack: &mut Attack<'p>, victim: Id, strike: &Strike, damage: i32) -> i32 {
        let (setup, sheet) = (self.field.setup, self.field.sheet(victim));
        if sheet.body != victim {
            return self.land_on_vehicle(attack, victim, strike, damage);
        }
        if rarely(!sheet.moments.is_disjoint(When::Struck | When::Damaged)) {
            return self.land_against_talents(attack, victim, strike, damage);
        }
        self.soak_hit(attack, victim, strike, setup.scaled(strike, sheet, damage), 0)
    }

    /// The same on a person whose being hit may set off talents.
    #[inline(never)]
    fn land_against_talents(
        &mut self,
        attack: &mut Attack<'p>,
        victim: Id,
        strike: &Strike,
        unscaled: i32,
    ) -> i32 {
        let sheet = self.field.sheet(victim);
        let damage = self.field.setup.scaled(strike, sheet, unscaled);
        if !self.field.setup.squads.is_empty() && self.passes_hit(attack, victim, strike, damage) {
            return 0;
        }
        let mut left = damage;
        if sheet.reacts_at.contains(When::Struck) {
            let context = self.react_to_hit(attack, victim, strike, damage);
            if let Some(other) = context.diverted {
                self.see(Event::Stray { victim: other });
                self.depth += 1;
                self.land_anew(attack, other, strike, unscaled);
                self.depth -= 1;
                return 0;
            }
            left = context.damage;
            if left < damage && victim == attack.target {
                attack.deflected = damage;
            }
        }
        if self.field.setup.has_force {
            left = self.after_ward(attack, victim, strike, left);
        }
        let reduced = damage - left + self.reduce_damage(attack, victim, strike, left);
        let dealt = self.soak_hit(attack, victim, strike, damage, reduced);
        if dealt > 0 && sheet.reacts_at.contains(When::Damaged) {
            self.react_to_damage(attack, victim, dealt);
        }
        dealt
    }

    #[cold]
    fn land_anew(&mut self, attack: &mut Attack<'p>, victim: Id, strike: &Strike, damage: i32) {
        self.land(attack, victim, strike, damage);
    }

    /// A hit on a person for `damage`, as scaled, of which talents have `reduced` some.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn soak_hit(
        &mut self,
        attack: &mut Attack<'p>,
        victim: Id,
        strike: &Strike,
        damage: i32,
        reduced: i32,
    ) -> i32 {
        let (setup, sheet, soak) =
            (self.field.setup, self.field.sheet(victim), self.field[victim].soak);
        let dealt = setup.past_soak(
            strike,
            sheet,
            damage - reduced,
            soak,
            attack.modifiers[AttackGain::Pierce],
        );
        self.see(Event::Hit { victim, damage, reduced, soak, dealt, harm: strike.harm });
        attack.struck |= Set::of(victim);
        self.field[victim].note_hit(dealt);
        if rarely(dealt == 0) {
            return 0;
        }
        let payments = self.claim_hit(attack, strike, sheet, dealt);
        let past_threshold = self.deal(victim, dealt, strike.harm);
        if past_threshold || payments > 0 {
            self.apply_criticals(attack, victim, strike, payments, past_threshold);
        }
        dealt
    }

    /// Credits the attacker with what it `dealt`, and gives how often it pays the critical rating.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::game) fn claim_hit(
        &mut self,
        attack: &mut Attack<'p>,
        strike: &Strike,
        victim: &Stats,
        dealt: i32,
    ) -> i16 {
        if !rarely(victim.side == attack.sheet.side) {
            self.field[attack.by].note_damage(dealt);
        }
        let can_crit = attack.unspent.covers(strike.crit) && strike.crit > 0;
        if can_crit { self.pay_for_criticals(attack, strike, victim.id, dealt) } else { 0 }
    }

    #[inline(never)]
    fn apply_criticals(
        &mut self,
        attack: &mut Attack<'p>,
        victim: Id,
        strike: &Strike,
        payments: i16,
        past_threshold: bool,
    ) {
        let sheet = self.field.sheet(victim);
        if sheet.pooled {
            return self.remove_members(victim, payments);
        }
        let mut critical = CriticalRoll {
            payments,
            bonus: self.field.setup.critical_bonus(
                strike,
                sheet,
                attack.modifiers[AttackGain::Critical],
            ),
            maims: strike.qualities.has(Quality::Disruptor),
        };
        if payments > 0
            && attack.sheet.reacts_at.contains(When::Injuring)
            && !self.field[victim].is_dead_or_gone()
            && let Some(injury) =
                self.pick_injury(attack, victim, critical.bonus + 10 * i32::from(payments - 1))
        {
            critical.payments = 0;
            attack.overpowered |= injury == Critical::Overpowered && victim == attack.target;
        }
        attack.overpowered |=
            self.roll_injuries(victim, critical, past_threshold) && victim == attack.target;
    }

    #[inline(never)]
    fn pay_for_criticals(
        &mut self,
        attack: &mut Attack<'p>,
        strike: &Strike,
        body: Id,
        dealt: i32,
    ) -> i16 {
        let decision = Decision::Criticals { attack, strike, victim: body, wounds: dealt };
        let Choice::Criticals(payments) = self.ask(decision) else { return 0 };
        for _ in 0..payments {
            let paid = attack.unspent.cost_of(Price::Advantage(strike.crit)).unwrap_or_default();
            attack.note(Purchase::Critical, paid);
            self.see(Event::Bought { who: attack.by, what: Purchase::Critical, paid });
        }
        payments
    }

    /// The talents of someone who is hit. Gives what they take off `damage`.
    #[inline(never)]
    fn reduce_damage(
        &mut self,
        attack: &mut Attack<'p>,
        victim: Id,
        strike: &Strike,
        damage: i32,
    ) -> i32 {
        let (setup, sheet, mut left) = (self.field.setup, self.field.sheet(victim), damage);
        for effect in sheet.effects(When::Struck) {
            let able = self.field.board.standing.has(victim) || !effect.chosen;
            if !(able
                && effect.works_with(attack.mode.skill)
                && self.field.allows(victim, effect, self.field.facts(attack)))
            {
                continue;
            }
            let wounds = setup.past_soak(
                strike,
                sheet,
                left,
                self.field[victim].soak,
                attack.modifiers[AttackGain::Pierce],
            );
            let wanted = self.offer(victim, effect, Trigger::Struck { damage: left, wounds });
            if let Some(usage) = wanted.and_then(|paid| self.invoke(victim, effect, paid)) {
                left = effect.reduced(left, usage);
                if effect.chosen && victim == attack.target && left < damage {
                    attack.deflected = damage;
                }
                self.give_to_recipients(victim, effect, usage, Some(attack.by));
            }
        }
        damage - left
    }

    /// A hit that no check made, such as a riposte or a burn. `by` is who gets the credit.
    pub(in crate::game) fn strike_flat(&mut self, by: Id, body: Id, strike: &Strike, damage: i32) {
        let (setup, sheet, soak) =
            (self.field.setup, self.field.stats(body), self.field.soak(body));
        let dealt = setup.past_soak(strike, sheet, damage, soak, 0);
        let blow = Blow { amount: dealt, harm: strike.harm, could_crit: false };
        if self.field.squad_around(body).is_some_and(|squad| self.passes_blow(squad, by, blow)) {
            return;
        }
        self.see(Event::Hit { victim: body, damage, reduced: 0, soak, dealt, harm: strike.harm });
        if sheet.is_vehicle {
            self.field.vehicle_mut(body).hits.add(dealt);
        } else {
            self.field[body].note_hit(dealt);
        }
        if sheet.side != self.field.sheet(by).side {
            self.field[by].note_damage(dealt);
        }
        let critical = CriticalRoll {
            bonus: setup.critical_bonus(strike, sheet, 0),
            ..CriticalRoll::default()
        };
        if dealt > 0 && sheet.is_vehicle {
            self.damage_vehicle(body, dealt, strike.harm, critical, None);
        } else if dealt > 0 && self.deal(body, dealt, strike.harm) {
            self.roll_injuries(body, critical, true);
        }
    }
}

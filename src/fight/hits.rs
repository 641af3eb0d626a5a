//! A hit: damage, Parry and Reflect, soak, and paying for a critical injury.

use super::Fight;
use super::event::{Condition, Event, Observer};
use super::injuries::Blow;
use crate::dice::Roller;
use crate::field::{Attack, Price, Purchase, Status};
use crate::hint::rarely;
use crate::plan::{Id, Set, Strike, Usage};
use crate::rules::Quality;
use crate::rules::talent::{Fact, Gain, When};
use crate::tactics;

impl<'p, R: Roller, O: Observer<'p>> Fight<'p, R, O> {
    /// The damage of a hit of `attack` with `strike`, and `bonus` from talents.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn damage_of(&self, attack: &Attack, strike: &Strike, bonus: i16) -> i32 {
        let weakened = self.field[attack.by].weakened * i16::from(strike.adds_brawn);
        self.field.stage.damage(strike, attack.rolled.success, bonus - weakened)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn land_first_hit(&mut self, attack: &mut Attack<'p>) {
        attack.hit = true;
        let special = attack.mode.elaborate;
        if rarely(special || attack.barrage > 1) && self.before_damage(attack) {
            return;
        }
        let strike = &attack.mode.strike;
        let damage = self.damage_of(attack, strike, attack.edge[Gain::Damage]);
        attack.wounds = self.land(attack, attack.target, strike, damage);
        if rarely(special || attack.edge.unusual || self.has_after_effects(attack)) {
            self.after_damage(attack);
        }
    }

    /// Talents that add to the hit. Tells whether something is bought in place of the damage.
    #[inline(never)]
    fn before_damage(&mut self, attack: &mut Attack<'p>) -> bool {
        let (by, stage, strike) = (attack.by, self.field.stage, &attack.mode.strike);
        let target = self.field.sheet(attack.body);
        let damage =
            stage.scaled(strike, target, self.damage_of(attack, strike, attack.edge[Gain::Damage]));
        let soak = self.field[attack.body].soak;
        let wounds = stage.past_soak(strike, target, damage, soak, attack.edge[Gain::Pierce]);
        if let Some(instead) =
            tactics::spending::instead_of_damage(&self.field, attack).filter(|_| wounds > 0)
        {
            return self.buy(attack, instead);
        }
        let mut destiny_left = true;
        for effect in attack
            .sheet
            .effects(When::Hitting)
            .iter()
            .filter(|effect| effect.advantage.max(effect.triumph) == 0)
        {
            let facts = self.field.facts(attack).with(Fact::Wounding, wounds > 0);
            let usable = effect.works_with(attack.mode.skill)
                && self.field.allows(by, effect, facts)
                && (destiny_left || !effect.destiny);
            let wanted = || {
                if effect.chosen {
                    tactics::talents::hitting(&self.field, attack, effect, wounds)
                } else {
                    Some(0)
                }
            };
            if let Some(paid) = usable.then(wanted).flatten() {
                destiny_left &= !effect.destiny;
                self.use_on_hit(attack, effect, paid);
            }
        }
        if target.silhouette > crate::rules::vehicle::SMALL_CRAFT
            && self.buy(attack, Purchase::Barrage)
        {
            attack.edge.give(Gain::Damage, attack.barrage.into());
        }
        false
    }

    /// What a hit does besides its damage, without being paid for.
    #[inline(never)]
    fn after_damage(&mut self, attack: &mut Attack<'p>) {
        let target = attack.target;
        if attack.edge[Gain::Hobble] > 0 && attack.wounds > 0 && attack.body == target {
            self.field[target].status.set(Status::HOBBLED);
            self.see(Event::Condition { who: target, what: Condition::Hobbled, turns: 0 });
        }
        if attack.edge[Gain::Sweep] > 0 {
            self.sweep(attack);
        }
        if attack.mode.strike.mounted && attack.body != target {
            self.after_ship_hit(attack);
        }
    }

    /// The hit also lands on every enemy engaged with the target, and on the rest of its group.
    pub(super) fn sweep(&mut self, attack: &mut Attack<'p>) {
        let (strike, damage) =
            (&attack.mode.strike, self.damage_of(attack, &attack.mode.strike, 0));
        let others = self.field[attack.target].engaged & self.field.targets(attack.sheet);
        self.splash(attack, others | Set::of(attack.target), strike, damage);
    }

    /// Hits everyone `caught` for `damage`, with no critical injuries to be bought. A group takes a
    /// hit for each member but one who has had the direct hit.
    pub(super) fn splash(
        &mut self,
        attack: &mut Attack<'p>,
        caught: Set,
        strike: &Strike,
        damage: i32,
    ) {
        let luck = std::mem::take(&mut attack.luck);
        for victim in caught {
            let direct = attack.hit && victim == attack.target;
            let hits = match (self.field.sheet(victim).pooled, direct) {
                (true, true) => self.field.stage.blast_hits(attack.members - 1),
                (true, false) => self.field.stage.blast_hits(self.field[victim].alive).max(1),
                (false, _) => u8::from(!direct),
            };
            for _ in 0..hits {
                if self.field[victim].alive > 0 || !self.field.sheet(victim).pooled {
                    self.land_other(attack, victim, strike, damage);
                }
            }
        }
        attack.luck = luck;
    }

    #[cold]
    pub(super) fn land_stray(&mut self, attack: &mut Attack<'p>, victim: Id) {
        self.see(Event::Stray { victim });
        let (strike, luck) = (&attack.mode.strike, std::mem::take(&mut attack.luck));
        self.land_other(
            attack,
            victim,
            strike,
            self.damage_of(attack, strike, attack.edge[Gain::Damage]),
        );
        attack.luck = luck;
    }

    #[inline(never)]
    pub(super) fn land_other(
        &mut self,
        attack: &mut Attack<'p>,
        victim: Id,
        strike: &Strike,
        damage: i32,
    ) -> i32 {
        self.land(attack, victim, strike, damage)
    }

    /// One hit for `damage` on `victim` or its vehicle. Gives what got past soak.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn land(&mut self, attack: &mut Attack<'p>, victim: Id, strike: &Strike, damage: i32) -> i32 {
        let (stage, body) = (self.field.stage, self.field.sheet(victim).body);
        let (sheet, soak, pierce) =
            (self.field.sheet(body), self.field[body].soak, attack.edge[Gain::Pierce]);
        let damage = stage.scaled(strike, sheet, damage);
        let reduced = if rarely(!sheet.effects(When::Struck).is_empty()) {
            self.ward_off(attack, victim, strike, damage)
        } else {
            0
        };
        let dealt = stage.past_soak(strike, sheet, damage - reduced, soak, pierce);
        self.see(Event::Hit { victim: body, damage, reduced, soak, dealt, harm: strike.harm });
        attack.struck |= Set::of(victim);
        self.field[body].note_hit(dealt);
        if rarely(dealt == 0) {
            return 0;
        }
        if !rarely(sheet.side == attack.sheet.side) {
            self.field[attack.by].note_damage(dealt);
        }
        let can_crit = attack.luck.covers(strike.crit) && strike.crit > 0;
        let payments =
            if can_crit { self.pay_for_criticals(attack, strike, body, dealt) } else { 0 };
        let stricken = !sheet.is_craft && self.deal(body, dealt, strike.harm);
        if stricken || payments > 0 || sheet.is_craft {
            self.drive_home(attack, (victim, strike), dealt, (payments, stricken));
        }
        dealt
    }

    /// The rest of a hit that `dealt` so much: critical injuries, or all that it does to a vehicle.
    #[inline(never)]
    fn drive_home(
        &mut self,
        attack: &mut Attack,
        (victim, strike): (Id, &Strike),
        dealt: i32,
        (payments, stricken): (i16, bool),
    ) {
        let body = self.field.sheet(victim).body;
        let sheet = self.field.sheet(body);
        let blow = Blow {
            payments,
            bonus: self.field.stage.critical_bonus(strike, sheet, attack.edge[Gain::Critical]),
            maims: strike.qualities.has(Quality::Disruptor),
            by: Some(attack.by),
        };
        if sheet.is_craft {
            self.damage_craft(body, dealt, strike.harm, blow);
        } else if sheet.pooled {
            self.cull(body, payments);
        } else {
            attack.overpowered |=
                self.roll_injuries(body, blow, stricken) && victim == attack.target;
        }
    }

    #[inline(never)]
    fn pay_for_criticals(
        &mut self,
        attack: &mut Attack<'p>,
        strike: &Strike,
        body: Id,
        dealt: i32,
    ) -> i16 {
        let payments = tactics::spending::criticals(&self.field, attack, strike, body, dealt);
        for _ in 0..payments {
            let paid = attack.luck.tender(Price::Common(strike.crit)).unwrap_or_default();
            attack.note(Purchase::Critical, paid);
            self.see(Event::Bought { who: attack.by, what: Purchase::Critical, paid });
        }
        payments
    }

    /// The talents of someone who is hit. Gives what they take off `damage`.
    #[inline(never)]
    fn ward_off(
        &mut self,
        attack: &mut Attack<'p>,
        victim: Id,
        strike: &Strike,
        damage: i32,
    ) -> i32 {
        let (stage, sheet, mut left) = (self.field.stage, self.field.sheet(victim), damage);
        for effect in sheet.effects(When::Struck) {
            let able = self.field.board.standing.has(victim) || !effect.chosen;
            if !(able
                && effect.works_with(attack.mode.skill)
                && self.field.allows(victim, effect, self.field.facts(attack)))
            {
                continue;
            }
            let wounds = stage.past_soak(
                strike,
                sheet,
                left,
                self.field[victim].soak,
                attack.edge[Gain::Pierce],
            );
            let hoped = left
                - effect.ward(
                    left,
                    Usage { paid: effect.strain_up_to, successes: 1, ..Usage::default() },
                );
            let wanted = if effect.chosen {
                tactics::talents::struck(&self.field, victim, effect, wounds, hoped)
            } else {
                Some(0)
            };
            if let Some(usage) = wanted.and_then(|paid| self.invoke(victim, effect, paid)) {
                left = effect.ward(left, usage);
                if effect.chosen && victim == attack.target && left < damage {
                    attack.deflected = damage;
                }
                self.bestow(victim, effect, usage, Some(attack.by));
            }
        }
        damage - left
    }

    /// A hit that no check made, such as a riposte or a burn. `by` is who gets the credit.
    pub(super) fn strike_flat(&mut self, by: Id, body: Id, strike: &Strike, damage: i32) {
        let (stage, sheet, soak) =
            (self.field.stage, self.field.sheet(body), self.field[body].soak);
        let dealt = stage.past_soak(strike, sheet, damage, soak, 0);
        self.see(Event::Hit { victim: body, damage, reduced: 0, soak, dealt, harm: strike.harm });
        self.field[body].note_hit(dealt);
        if sheet.side != self.field.sheet(by).side {
            self.field[by].note_damage(dealt);
        }
        let blow = Blow { bonus: stage.critical_bonus(strike, sheet, 0), ..Blow::default() };
        if dealt > 0 && sheet.is_craft {
            self.damage_craft(body, dealt, strike.harm, blow);
        } else if dealt > 0 && self.deal(body, dealt, strike.harm) {
            self.roll_injuries(body, blow, true);
        }
    }
}

//! Spending Advantage and Triumph: each row's price and effect.

use crate::dice::{Dice, Roller};
use crate::game::attack::Attack;
use crate::game::choice::{Choice, Manoeuvre, Purchase, Step};
use crate::game::decision::Decision;
use crate::game::event::{Condition, Event};
use crate::game::field::Field;
use crate::game::fight::Fight;
use crate::game::observer::Observer;
use crate::game::player::Player;
use crate::game::set::{Id, Set};
use crate::game::state::timed::Lasting;
use crate::game::state::weapon::WeaponState;
use crate::game::symbols::{Price, Spendable};
use crate::rules::switches::BoostPassing;
use crate::rules::talent::{Fact, Impact, Protection, When};
use crate::rules::{Moment, Quality};

impl Field<'_> {
    pub fn allows_purchase(&self, attack: &Attack, purchase: Purchase) -> bool {
        let among = |those: Set, one: Id| one < self.setup.people && those.has(one);
        let is_there = match purchase {
            Purchase::Boost(ally) | Purchase::Upgrade(ally) => {
                among(self.friends(attack.sheet) | Set::of(attack.by), ally)
            }
            Purchase::Hit(foe) => among(self.targets(attack.sheet) | Set::of(attack.target), foe),
            Purchase::Ignite(victim) => among(attack.struck, victim),
            Purchase::Talent(place) => place < attack.sheet.effects(When::Hitting).len(),
            _ => true,
        };
        is_there && self.purchase_cost(attack, purchase).is_some()
    }

    /// What `attack` would hand over for `purchase`, if the rules allow it and it can pay. Callers
    /// name the purchase outright, so only its row is compiled in.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn purchase_cost(&self, attack: &Attack, purchase: Purchase) -> Option<Spendable> {
        let again = matches!(purchase, Purchase::BoostNextAlly)
            && self.setup.rules.boost_passing == BoostPassing::Repeatable;
        let personal = !matches!(purchase, Purchase::Critical | Purchase::Quality(_));
        if (attack.has(purchase) && !again) || (attack.unmanned && personal) {
            return None;
        }
        let (allowed, price) = self.price(attack, purchase)?;
        attack.unspent.cost_of(price).filter(|_| allowed)
    }

    /// Whether `purchase` can be had now, and its price.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn price(&self, attack: &Attack, purchase: Purchase) -> Option<(bool, Price)> {
        use Price::{Advantage, Triumph};
        let (by, target) = (attack.by, attack.target);
        let (on_foot, person) = (attack.sheet.body == by, attack.body == target);
        let target_up = self.board.targetable.has(target);
        let own_turn = Id::from(self.board.turn.who) == by && self.board.turn.left > 0;
        Some(match purchase {
            // It is paid for as the hit lands, and not later.
            Purchase::Critical => return None,
            Purchase::Hit(victim) => (true, Advantage(self.hit_price(attack, victim)?)),
            Purchase::SecondWeapon => (attack.hit && attack.mode.second.is_some(), Advantage(2)),
            Purchase::Quality(quality) => (true, Advantage(self.quality_price(attack, quality)?)),
            Purchase::Ignite(victim) => {
                let caught = attack.struck - attack.ignited - Set::of(target);
                (attack.rating(Quality::Flame) > 0 && caught.has(victim), Advantage(2))
            }
            Purchase::Talent(place) => (true, self.talent_price(attack, place)?),
            Purchase::RecoverStrain => (on_foot && self[by].strain > 0, Advantage(1)),
            Purchase::BoostNextAlly => {
                (!(self.friends(attack.sheet) - Set::of(by)).is_empty(), Advantage(1))
            }
            Purchase::Boost(_) => (true, Advantage(2)),
            Purchase::Setback => (target_up, Advantage(2)),
            Purchase::Manoeuvre => (own_turn, Advantage(2)),
            Purchase::Expose => (target_up && person, Advantage(3)),
            Purchase::IgnoreEnvironment => (true, Advantage(3)),
            Purchase::Defend(_) => (on_foot, Advantage(3)),
            Purchase::Disarm => {
                (target_up && person && self.weapon_in_hand(target).is_some(), Advantage(3))
            }
            Purchase::Hinder => (target_up, Triumph(1)),
            Purchase::Upgrade(_) => (true, Triumph(1)),
            Purchase::Disable => (attack.hit && attack.struck.is_empty(), Advantage(3)),
            Purchase::Destroy => (
                attack.hit
                    && attack.struck.is_empty()
                    && self.weapon_in_hand(attack.body).is_some(),
                Triumph(2),
            ),
            Purchase::Unsettle => (target_up && !person, Advantage(3)),
            Purchase::PilotManoeuvre => (own_turn && !on_foot && self.is_pilot(by), Advantage(3)),
            Purchase::Barrage => (attack.hit && attack.barrage > 1, Advantage(1)),
            Purchase::Squad(what) => self.squad_price(attack, what),
        })
    }

    fn talent_price(&self, attack: &Attack, place: usize) -> Option<Price> {
        let effect = &attack.sheet.effects(When::Hitting)[place];
        let facts = self.facts(attack).with(Fact::Wounding, attack.wounds > 0);
        let fresh = place < 64 && attack.talents_bought >> place & 1 == 0;
        let usable = attack.hit
            && !attack.was_passed_on()
            && fresh
            && effect.works_with(attack.mode.skill)
            && self.allows(attack.by, effect, facts);
        // Knocking something larger off its feet takes more.
        let bulk = self.stats(attack.body).silhouette.saturating_sub(attack.sheet.silhouette);
        let extra = i16::from(bulk) * i16::from(effect.gives(Impact::Prone).is_some());
        match (effect.triumph, effect.advantage) {
            _ if !usable => None,
            (0, 0) => None,
            (0, advantage) => Some(Price::Advantage(i16::from(advantage) + extra)),
            (triumph, _) => Some(Price::Triumph(i16::from(triumph) + extra)),
        }
    }
}

impl<'p, P: Player, R: Roller, O: Observer<'p>> Fight<'p, P, R, O> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::game) fn spend_advantage(&mut self, attack: &mut Attack<'p>) {
        while let Choice::Buy(what) = self.ask(Decision::Advantage { attack }) {
            // The commonest are compiled in, each with its own row alone.
            let bought = match what {
                Purchase::BoostNextAlly => self.buy_inline(attack, Purchase::BoostNextAlly),
                Purchase::RecoverStrain => self.buy_inline(attack, Purchase::RecoverStrain),
                Purchase::Boost(ally) => self.buy_inline(attack, Purchase::Boost(ally)),
                Purchase::Setback => self.buy_inline(attack, Purchase::Setback),
                Purchase::Upgrade(ally) => self.buy_inline(attack, Purchase::Upgrade(ally)),
                _ => self.buy(attack, what),
            };
            if !(bought && attack.unspent.has_advantage()) {
                break;
            }
        }
    }

    /// Buys `what`, which the rules must allow, and tells whether there was enough.
    #[inline(never)]
    pub(in crate::game) fn buy(&mut self, attack: &mut Attack<'p>, what: Purchase) -> bool {
        self.buy_inline(attack, what)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn buy_inline(&mut self, attack: &mut Attack<'p>, what: Purchase) -> bool {
        let Some(paid) =
            self.field.price(attack, what).and_then(|(_, price)| attack.unspent.cost_of(price))
        else {
            return false;
        };
        attack.note(what, paid);
        self.see(Event::Bought { who: attack.by, what, paid });
        let (by, target) = (attack.by, attack.target);
        match what {
            // Paid for as the hit lands.
            Purchase::Critical => {}
            Purchase::Hit(victim) => self.hit_again(attack, victim),
            Purchase::SecondWeapon => {
                if let Some((_, strike)) = &attack.mode.second {
                    self.land_other(
                        attack,
                        target,
                        strike,
                        self.field.damage_of(attack, strike, 0),
                    );
                }
            }
            Purchase::Quality(quality) => self.trigger_quality(attack, quality),
            Purchase::Ignite(victim) => self.ignite(attack, victim),
            Purchase::Talent(place) => {
                self.use_on_hit(attack, &attack.sheet.effects(When::Hitting)[place], 0)
            }
            Purchase::RecoverStrain => self.heal(by, 0, 1),
            Purchase::BoostNextAlly => {
                let passed = &mut self.field.board.passed[attack.sheet.side];
                *passed = (*passed + Dice::boost(1)).capped();
                let passers = &mut self.field.board.passers;
                *passers = (*passers - attack.sheet.allies) | Set::of(by);
            }
            Purchase::Boost(ally) => self.add_to_next(ally, Dice::boost(1)),
            Purchase::Upgrade(ally) => self.add_to_next(ally, Dice::upgrades(1)),
            Purchase::Setback => self.add_to_next(target, Dice::setback(1)),
            Purchase::Hinder => self.add_to_next(target, Dice::difficulty_upgrades(1)),
            Purchase::Manoeuvre => {
                self.field.board.turn.left -= 1;
                self.grant_manoeuvre(by);
            }
            Purchase::Expose => {
                self.field.add_timed(target, Lasting::Exposed, 1, (target, Moment::RoundEnd, 1))
            }
            Purchase::IgnoreEnvironment => {
                self.field[by].needs_extra_dice = true;
                self.field.add_timed(
                    by,
                    Lasting::IgnoresEnvironment,
                    1,
                    self.through_next_turn(by),
                );
            }
            Purchase::Defend(melee) => {
                let gain = if melee { Protection::MeleeDefense } else { Protection::RangedDefense };
                self.field.add_timed(by, Lasting::Protection(gain), 1, self.through_next_turn(by));
            }
            Purchase::Disarm => self.drop_weapons(target, false),
            Purchase::Disable if attack.body == target => {
                self.afflict(target, Condition::Staggered, 1)
            }
            Purchase::Disable => self.knock_out_component(attack.body, false),
            Purchase::Destroy if attack.body == target => {
                self.field
                    .weapon_in_hand(target)
                    .into_iter()
                    .for_each(|weapon| self.damage_weapon(target, weapon, WeaponState::MAJOR + 1));
            }
            Purchase::Destroy => self.knock_out_component(attack.body, true),
            Purchase::Unsettle => {
                self.field
                    .sheet(target)
                    .company
                    .into_iter()
                    .for_each(|crew| self.field[crew].aims = 0);
                self.field.end_timed(|timed| {
                    Id::from(timed.on) == attack.body && timed.what == Lasting::OnTarget
                });
            }
            Purchase::PilotManoeuvre => self.grant_pilot_manoeuvre(attack),
            Purchase::Barrage => self.overwhelm(attack),
            Purchase::Squad(what) => self.buy_for_squad(attack, what),
        }
        true
    }

    fn grant_pilot_manoeuvre(&mut self, attack: &Attack) {
        if let Choice::Step(Step::Manoeuvre(what @ Manoeuvre::Pilot(piloting), paid)) =
            self.ask(Decision::FreePilotManoeuvre { attack })
        {
            self.field.board.turn.left -= 1;
            self.see(Event::Manoeuvre { who: attack.by, what, paid });
            self.steer(attack.by, piloting, false);
        }
    }
}

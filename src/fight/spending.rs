//! What Advantage and Triumph do once spent.

use super::Fight;
use super::event::{Cause, Condition, Event, Observer, Paid, WeaponFate};
use crate::dice::{Dice, Roller};
use crate::field::{ArmState, Attack, Field, Lasting, Manoeuvre, Moment, Purchase, Status};
use crate::plan::{Id, Set};
use crate::rules::Quality;
use crate::rules::switches::Soaking;
use crate::rules::talent::{Gain, When};
use crate::tactics::{self, spending::Till};

/// An attack whose symbols are being spent.
struct Spending<'a, 'p, R, O>(&'a mut Fight<'p, R, O>, &'a mut Attack<'p>);

impl<'p, R: Roller, O: Observer<'p>> Till<'p> for Spending<'_, 'p, R, O> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn view(&self) -> (&Field<'p>, &Attack<'p>) {
        (&self.0.field, self.1)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn buy(&mut self, what: Purchase) -> bool {
        self.0.buy(self.1, what)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn buy_this(&mut self, what: Purchase) -> bool {
        self.0.buy_this(self.1, what)
    }
}

impl<'p, R: Roller, O: Observer<'p>> Fight<'p, R, O> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn spend_luck(&mut self, attack: &mut Attack<'p>) {
        while tactics::spending::buy_next(&mut Spending(self, attack)) && !attack.luck.is_empty() {}
    }

    /// Buys `what` if the rules allow it, and tells whether they did.
    #[inline(never)]
    pub(super) fn buy(&mut self, attack: &mut Attack<'p>, what: Purchase) -> bool {
        self.buy_this(attack, what)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn buy_this(&mut self, attack: &mut Attack<'p>, what: Purchase) -> bool {
        let Some(paid) = self.field.bid(attack, what) else { return false };
        attack.note(what, paid);
        self.see(Event::Bought { who: attack.by, what, paid });
        let (by, target) = (attack.by, attack.target);
        match what {
            // Paid for as the hit lands.
            Purchase::Critical => {}
            Purchase::Hit(victim) => self.hit_again(attack, victim),
            Purchase::SecondWeapon => {
                if let Some((_, strike)) = &attack.mode.second {
                    self.land_other(attack, target, strike, self.damage_of(attack, strike, 0));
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
                self.field[by].status.set(Status::HINDERED);
                self.field.add_timed(by, Lasting::Inured, 1, self.through_next_turn(by));
            }
            Purchase::Defend(melee) => {
                let gain = if melee { Gain::MeleeDefense } else { Gain::RangedDefense };
                self.field.add_timed(by, Lasting::Gain(gain), 1, self.through_next_turn(by));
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
                    .for_each(|arm| self.damage_weapon(target, arm, ArmState::MAJOR + 1));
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
            Purchase::Helm => self.free_helm(by, target),
            Purchase::Barrage => self.overwhelm(attack),
        }
        true
    }

    fn hit_again(&mut self, attack: &mut Attack<'p>, victim: Id) {
        let mode = attack.mode;
        if self.field.linked_uses_ammo(mode) {
            self.spend_ammo(mode.owner, mode.arm, 1);
            if self.field.arm(mode.owner, mode.arm).ammo == 0 {
                self.see(Event::Weapon {
                    owner: mode.owner,
                    arm: mode.arm,
                    fate: WeaponFate::Empty,
                });
            }
        }
        self.land_other(attack, victim, &mode.strike, self.damage_of(attack, &mode.strike, 0));
    }

    fn free_helm(&mut self, by: Id, target: Id) {
        let able = self.field.helm_left(self.field.sheet(by).body) > 0;
        if let Some(helm) = tactics::crew::spare_helm(&self.field, by, target).filter(|_| able) {
            self.field.board.turn.left -= 1;
            self.see(Event::Manoeuvre {
                who: by,
                what: Manoeuvre::Helm(helm),
                paid: Paid::Granted,
            });
            self.steer(by, helm, false);
        }
    }

    fn trigger_quality(&mut self, attack: &mut Attack<'p>, quality: Quality) {
        let (target, rating, strike) = (attack.target, attack.rating(quality), &attack.mode.strike);
        match quality {
            Quality::Blast if attack.body != target => {
                self.strike_flat(attack.by, attack.body, strike, rating.into())
            }
            Quality::Blast => {
                let successes = if attack.hit { attack.rolled.success } else { 0 };
                self.splash(
                    attack,
                    self.field.caught_in_blast(attack),
                    strike,
                    self.field.stage.blast_damage(rating, successes),
                );
            }
            Quality::Burn => self.ignite(attack, target),
            Quality::Concussive => self.afflict(target, Condition::Staggered, rating),
            Quality::Disorient => self.afflict(target, Condition::Disoriented, rating),
            Quality::Ensnare => {
                self.afflict(target, Condition::Immobilised, rating);
                self.field[target].status.set(Status::ENSNARED);
            }
            Quality::Guided => self.guided.push((attack.by, target, attack.mode)),
            Quality::Knockdown => self.topple(target),
            Quality::Stun => {
                let soak = if self.field.stage.rules.stun_quality_soak == Soaking::Soaked {
                    self.field[target].soak
                } else {
                    0
                };
                let strain = (i32::from(rating) - i32::from(soak)).max(0);
                self.field[attack.by].note_damage(strain);
                self.strain(target, strain, Cause::Stun);
            }
            Quality::Sunder => self
                .field
                .weapon_in_hand(target)
                .into_iter()
                .for_each(|arm| self.damage_weapon(target, arm, 1)),
            _ => {}
        }
    }

    /// Knocks `id` prone, and over the ledge if there is one.
    pub(super) fn topple(&mut self, id: Id) {
        if self.field.can_fall(id) { self.fall_from_ledge(id) } else { self.knock_down(id) }
    }

    pub(super) fn ignite(&mut self, attack: &mut Attack, victim: Id) {
        let (stage, strike) = (self.field.stage, &attack.mode.strike);
        attack.ignited |= Set::of(victim);
        // Water puts it out at once.
        if stage.environment.water == crate::model::Water::None {
            let damage = stage.scaled(strike, self.field.sheet(victim), strike.damage.into());
            self.field[victim].burn_damage = damage.min(i16::MAX.into()) as i16;
            self.afflict(victim, Condition::Burning, attack.rating(Quality::Burn));
        }
    }
}

//! Spending Threat and Despair: each row's price and effect.

use crate::dice::{Dice, Roller};
use crate::game::attack::Attack;
use crate::game::choice::{Choice, Mishap};
use crate::game::decision::Decision;
use crate::game::event::{Cause, Event};
use crate::game::field::Field;
use crate::game::fight::Fight;
use crate::game::observer::Observer;
use crate::game::player::Player;
use crate::game::set::Id;
use crate::game::state::timed::Lasting;
use crate::game::state::weapon::WeaponState;
use crate::game::symbols::{Price, Spendable};
use crate::rules::switches::ThreatStrain;
use crate::rules::talent::Trait;
use crate::rules::vehicle::SMALL_CRAFT;
use crate::rules::{Quality, RangeBand, Skill, Status};

impl Field<'_> {
    pub fn allows_mishap(&self, attack: &Attack, mishap: Mishap) -> bool {
        let is_friend = |ally| self.friends(attack.sheet).into_iter().any(|one| one == ally);
        !matches!(mishap, Mishap::BurnAlly(ally) if !is_friend(ally))
            && self.mishap_cost(attack, mishap).is_some()
    }

    /// What `attack`'s Threat would hand over for `mishap`, if the rules allow it and it can pay.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn mishap_cost(&self, attack: &Attack, mishap: Mishap) -> Option<Spendable> {
        let (allowed, price) = self.mishap_price(attack, mishap);
        attack
            .unspent
            .cost_of(price)
            .filter(|_| allowed && !attack.unmanned && !attack.has_suffered(mishap))
    }

    /// Whether `mishap` can happen now, and its price.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn mishap_price(&self, attack: &Attack, mishap: Mishap) -> (bool, Price) {
        use Price::{Despair, Threat};
        let (by, sheet, mode) = (attack.by, attack.sheet, attack.mode);
        let (status, on_foot) = (self[by].status, sheet.body == by);
        let target_up = self.board.targetable.has(attack.target);
        let has = |quality| mode.strike.qualities.has(quality);
        match mishap {
            Mishap::Strain => {
                let spared = self.setup.rules.minion_threat_strain == ThreatStrain::Skip;
                (!(spared && on_foot && !sheet.tracks_strain()), Threat(1))
            }
            Mishap::LoseFooting if on_foot => (
                status.contains(Status::InCover) || self.is_under(by, Lasting::GuardedStance),
                Threat(1),
            ),
            Mishap::LoseFooting => (
                self.is_under(sheet.body, Lasting::Evasive)
                    || self.is_under(sheet.body, Lasting::OnTarget),
                Threat(1),
            ),
            Mishap::OpponentManoeuvres | Mishap::BoostTarget => (target_up, Threat(2)),
            Mishap::Setback => (true, Threat(2)),
            Mishap::Prone => (on_foot && !status.contains(Status::Prone), Threat(3)),
            Mishap::OutOfAmmo => {
                let empties = !mode.melee && mode.hands != 0 && !has(Quality::LimitedAmmo);
                (
                    empties && !sheet.traits.has(Trait::SpareClip),
                    if has(Quality::Hungry) { Threat(3) } else { Despair(1) },
                )
            }
            Mishap::Upgrade => (true, Despair(1)),
            Mishap::DamageWeapon if has(Quality::Improvised) => (true, Threat(2)),
            Mishap::DamageWeapon => (!on_foot || (mode.melee && mode.hands != 0), Despair(1)),
            Mishap::Riposte => {
                let half_dice = if mode.melee { Trait::Riposte } else { Trait::Redirect };
                (
                    attack.deflected > 0
                        && target_up
                        && self.sheet(attack.target).traits.has(half_dice),
                    Threat(3),
                )
            }
            Mishap::OverTheLedge => (on_foot && self.can_fall(by), Despair(1)),
            Mishap::ShieldFails => {
                (sheet.traits.has(Trait::Shield) && !status.contains(Status::ShieldOff), Despair(1))
            }
            Mishap::Detonate => (has(Quality::Detonator), Despair(1)),
            Mishap::BurnAlly(ally) => {
                (has(Quality::Flame) && (attack.struck - attack.ignited).has(ally), Threat(2))
            }
            Mishap::LoseSpeed => {
                (!on_foot && self.is_pilot(by) && self.vehicle(sheet.body).speed > 0, Threat(1))
            }
            Mishap::LastSlot => (!on_foot && !status.contains(Status::LosesSlot), Threat(3)),
            Mishap::Squad(what) => self.squad_mishap_price(attack, what),
            Mishap::Collision => {
                let near = attack.body != attack.target && attack.band == RangeBand::Engaged;
                (
                    !on_foot
                        && self.vehicle(sheet.body).speed > 0
                        && (near || self.setup.environment.hazard.is_some()),
                    Despair(1),
                )
            }
            Mishap::Flak => {
                let small = !on_foot && self.stats(sheet.body).silhouette <= SMALL_CRAFT;
                (
                    small && target_up && self.blanket(attack.body).is_some(),
                    if attack.unspent.despair > 0 { Despair(1) } else { Threat(2) },
                )
            }
        }
    }
}

impl<'p, P: Player, R: Roller, O: Observer<'p>> Fight<'p, P, R, O> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::game) fn spend_threat(&mut self, attack: &mut Attack<'p>) {
        while self.field.board.standing.has(attack.by) {
            let Choice::Inflict(mishap) = self.ask(Decision::Threat { attack }) else { break };
            // The two commonest are worth a copy each of the code that pays for them.
            let happened = match mishap {
                Mishap::Strain => self.pay_for_mishap(attack, Mishap::Strain),
                Mishap::Setback => self.pay_for_mishap(attack, Mishap::Setback),
                _ => self.suffer_mishap(attack, mishap),
            };
            if !happened || !attack.unspent.has_threat() {
                break;
            }
        }
    }

    /// Pays for `what`, and does it if it is only strain or a Setback die.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn pay_for_mishap(&mut self, attack: &mut Attack<'p>, what: Mishap) -> bool {
        let Some(paid) = attack.unspent.cost_of(self.field.mishap_price(attack, what).1) else {
            return false;
        };
        attack.note_mishap(what, paid);
        self.see(Event::Mishap { who: attack.by, what, paid });
        match what {
            Mishap::Strain if attack.sheet.body == attack.by => {
                self.strain(attack.by, 1, Cause::Threat)
            }
            Mishap::Strain => self.strain_systems(attack.sheet.body, 1, Cause::Threat),
            Mishap::Setback => self.add_to_next(attack.by, Dice::setback(1)),
            _ => {}
        }
        true
    }

    /// Makes `what` happen to the attacker and tells whether there was enough. The rules must allow it.
    #[inline(never)]
    pub(in crate::game) fn suffer_mishap(&mut self, attack: &mut Attack<'p>, what: Mishap) -> bool {
        let despairs = attack.unspent.despair;
        if !self.pay_for_mishap(attack, what) {
            return false;
        }
        let (by, body, mode) = (attack.by, attack.sheet.body, attack.mode);
        match what {
            Mishap::Strain | Mishap::Setback => {}
            Mishap::LoseFooting if self.field[by].status.contains(Status::InCover) => {
                self.field.set_cover(by, false)
            }
            Mishap::LoseFooting => self.field.end_timed(|timed| {
                Id::from(timed.on) == body
                    && matches!(
                        timed.what,
                        Lasting::GuardedStance | Lasting::Evasive | Lasting::OnTarget
                    )
            }),
            Mishap::OpponentManoeuvres => self.grant_manoeuvre(attack.target),
            Mishap::BoostTarget => self.add_to_next(attack.target, Dice::boost(1)),

            Mishap::Upgrade => self.add_to_next(by, Dice::difficulty_upgrades(1)),
            Mishap::Prone => self.knock_down(by),
            Mishap::OutOfAmmo => self.run_out_of_ammo(by, mode.weapon),
            Mishap::DamageWeapon if body != by => self.take_offline(body, mode.weapon, false),
            Mishap::DamageWeapon => {
                let breaks = mode.strike.qualities.has(Quality::Improvised);
                self.damage_weapon(
                    by,
                    mode.weapon,
                    if breaks { WeaponState::MAJOR + 1 } else { 1 },
                );
            }
            Mishap::Riposte => self.riposte(attack),
            Mishap::OverTheLedge => self.fall_from_ledge(by),
            Mishap::ShieldFails => self.set_posture(by, Status::ShieldOff, true),
            Mishap::Detonate => {
                // With a manoeuvre left, the thrower gets as far as the edge of the blast.
                let dives = self.field.board.turn.left > 0 && self.field.board.turn.free > 0;
                let damage = if dives {
                    mode.strike.qualities[Quality::Blast].into()
                } else {
                    mode.strike.damage
                };
                self.strike_flat(by, by, &mode.strike, damage.into());
            }
            Mishap::BurnAlly(ally) => self.ignite(attack, ally),
            Mishap::LoseSpeed => self.set_speed(body, self.field.vehicle(body).speed - 1),
            Mishap::LastSlot => self.field[by].status |= Status::LosesSlot,
            Mishap::Collision => {
                let rammed = (self.field.setup.environment.hazard.is_none()).then_some(attack.body);
                std::iter::once(body)
                    .chain(rammed)
                    .for_each(|vehicle| self.collide(vehicle, !attack.rolled.passed()));
            }
            Mishap::Squad(what) => self.suffer_in_squad(by, what),
            Mishap::Flak => self.fly_into_flak(attack, attack.unspent.despair < despairs),
        }
        true
    }

    /// Improved Parry strikes back with the blade; Improved Reflect sends the shot itself back.
    fn riposte(&mut self, attack: &Attack<'p>) {
        let (defender, sheet) = (attack.target, self.field.sheet(attack.target));
        if attack.mode.melee {
            let blades =
                sheet.modes.iter().filter(|mode| mode.melee && self.field.is_ready(defender, mode));
            if let Some(blade) = blades.min_by_key(|mode| mode.skill == Skill::Brawl) {
                self.strike_flat(defender, attack.by, &blade.strike, blade.strike.damage.into());
            }
        } else {
            let near = self.field.within(defender, RangeBand::Medium) & self.field.targets(sheet);
            if let Some(victim) = (!near.is_empty())
                .then(|| self.pick(Decision::Redirect { attack, among: near }))
                .flatten()
            {
                let (body, strike) = (self.field.sheet(victim).body, &attack.mode.strike);
                let unscaled = attack.deflected
                    / if strike.mounted && body != victim {
                        self.field.setup.vehicle_scale
                    } else {
                        1
                    };
                self.strike_flat(defender, body, strike, unscaled);
            }
        }
    }
}

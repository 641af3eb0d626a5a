//! What Threat and Despair do once spent.

use super::Fight;
use super::event::{Cause, Event, Observer};
use crate::dice::{Dice, Roller};
use crate::field::{ArmState, Attack, Lasting, Mishap, Status};
use crate::plan::{Id, Set};
use crate::rules::{Quality, RangeBand, Skill};
use crate::tactics;

impl<'p, R: Roller, O: Observer<'p>> Fight<'p, R, O> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn spend_trouble(&mut self, attack: &mut Attack<'p>) {
        while self.field.board.standing.has(attack.by) {
            let Some(mishap) = tactics::mishaps::mishap(&self.field, attack, || self.roller.whim())
            else {
                break;
            };
            // The two commonest are worth a copy each of the code that pays for them.
            let happened = match mishap {
                Mishap::Strain => self.befall_small(attack, Mishap::Strain),
                Mishap::Setback => self.befall_small(attack, Mishap::Setback),
                _ => self.befall(attack, mishap),
            };
            if !happened || attack.trouble.is_empty() {
                break;
            }
        }
    }

    /// Pays for `what` if the rules allow it, and does it if it is only strain or a Setback die.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn befall_small(&mut self, attack: &mut Attack<'p>, what: Mishap) -> bool {
        let Some(paid) = self.field.toll(attack, what) else { return false };
        attack.trouble.pay(paid);
        attack.bought |= what.bit();
        self.see(Event::Mishap { who: attack.by, what, paid });
        match what {
            Mishap::Strain => self.strain(attack.sheet.body, 1, Cause::Threat),
            Mishap::Setback => self.add_to_next(attack.by, Dice::setback(1)),
            _ => {}
        }
        true
    }

    /// Makes `what` happen to the attacker if the rules allow it, and tells whether they did.
    #[inline(never)]
    pub(super) fn befall(&mut self, attack: &mut Attack<'p>, what: Mishap) -> bool {
        let despairs = attack.trouble.rare;
        if !self.befall_small(attack, what) {
            return false;
        }
        let (by, body, mode) = (attack.by, attack.sheet.body, attack.mode);
        match what {
            Mishap::Strain | Mishap::Setback => {}
            Mishap::LoseFooting if self.field[by].status.has(Status::IN_COVER) => {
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
            Mishap::OutOfAmmo => self.run_dry(by, mode.arm),
            Mishap::DamageWeapon if body != by => self.take_offline(body, mode.arm, false),
            Mishap::DamageWeapon => {
                let breaks = mode.strike.qualities.has(Quality::Improvised);
                self.damage_weapon(by, mode.arm, if breaks { ArmState::MAJOR + 1 } else { 1 });
            }
            Mishap::Riposte => self.riposte(attack),
            Mishap::OverTheLedge => self.fall_from_ledge(by),
            Mishap::ShieldFails => self.set_posture(by, Status::SHIELD_OFF, true),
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
            Mishap::LoseSpeed => self.set_speed(body, self.field.ship(body).speed - 1),
            Mishap::LastSlot => self.field[by].status.set(Status::DEMOTED),
            Mishap::Collision => {
                let rammed = (self.field.stage.environment.hazard.is_none()).then_some(attack.body);
                std::iter::once(body)
                    .chain(rammed)
                    .for_each(|craft| self.collide(craft, !attack.rolled.passed()));
            }
            Mishap::Flak => self.fly_into_flak(attack, attack.trouble.rare < despairs),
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
            if let Some(victim) = near.preferring(Set::of(attack.by)).first() {
                let (body, strike) = (self.field.sheet(victim).body, &attack.mode.strike);
                let unscaled = attack.deflected
                    / if strike.mounted && body != victim {
                        self.field.stage.vehicle_scale
                    } else {
                        1
                    };
                self.strike_flat(defender, body, strike, unscaled);
            }
        }
    }
}

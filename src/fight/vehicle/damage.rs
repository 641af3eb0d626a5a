//! Hull trauma and system strain, and what else a vehicle's hits do.

use crate::dice::Roller;
use crate::field::{Attack, Lasting, Purchase, Status};
use crate::fight::Fight;
use crate::fight::event::{Cause, Condition, Event, Exit, Observer};
use crate::fight::injuries::Blow;
use crate::model::Arc;
use crate::plan::{Harm, Id, Set};
use crate::rules::Quality;
use crate::rules::vehicle::CriticalHit;

impl<'p, R: Roller, O: Observer<'p>> Fight<'p, R, O> {
    /// Deals `amount` past armour to `craft`, with the critical hit that `blow` paid for.
    pub(in crate::fight) fn damage_craft(
        &mut self,
        craft: Id,
        amount: i32,
        harm: Harm,
        blow: Blow,
    ) {
        let (sheet, hull) = (self.field.sheet(craft), self.field.stage.hull(craft));
        let ships = self.field[craft].alive;
        match harm {
            Harm::Ion | Harm::Strain => self.strain_systems(craft, amount, Cause::Hit),
            Harm::Wounds if sheet.pooled => self.wound_group(craft, amount, Cause::Hit),
            Harm::Wounds => {
                let total = (self.field[craft].wounds + amount).min(sheet.wound_cap);
                self.field[craft].wounds = total;
                self.see(Event::Wounds { who: craft, amount, total, cause: Cause::Hit });
            }
        }
        self.field.board.wounded |= sheet.company.first().map_or(Set::EMPTY, Set::of);
        if sheet.pooled && !hull.per_ship {
            return if blow.payments > 0 {
                self.cull(craft, blow.payments)
            };
        }
        if self.field[craft].alive < ships {
            return self.close_ranks(craft);
        }
        let fragile = harm == Harm::Wounds && self.field.ship(craft).jury_rigged;
        if blow.payments > 0 || fragile || self.is_holed(craft) {
            let zone = blow.by.map_or(Arc::Fore, |by| self.field.zone_hit(by, craft).0);
            if blow.payments > 0 {
                self.roll_critical_hit(craft, blow.bonus + 10 * i32::from(blow.payments - 1), zone);
            }
            if fragile {
                self.roll_critical_hit(craft, 30, zone);
            }
            self.check_hull(craft, zone);
        }
    }

    /// Whether a lone craft that is still in the fight is past its hull threshold.
    #[inline]
    fn is_holed(&self, craft: Id) -> bool {
        let unit = &self.field[craft];
        unit.wounds > self.field.thresholds(craft).0
            && unit.alive > 0
            && !self.field.sheet(craft).pooled
    }

    /// A squadron that takes damage ship by ship is rid of what ailed the one that it has lost.
    pub(super) fn close_ranks(&mut self, craft: Id) {
        let (sheet, hull) = (self.field.sheet(craft), self.field.stage.hull(craft));
        let ship = self.field.ship_mut(craft);
        (ship.top_speed, ship.defense, ship.off_course) = (hull.top_speed, hull.defense, false);
        self.field[craft].soak = sheet.soak.into();
        for arm in 0..sheet.arms.len() {
            let state = self.field.arm_mut(craft, arm);
            (state.wrecked, state.offline_until) = (0, 0);
        }
    }

    /// Past its hull threshold a craft is destroyed or, if it matters, takes a critical hit and drifts.
    pub(super) fn check_hull(&mut self, craft: Id, zone: Arc) {
        if !self.is_holed(craft) {
            return;
        }
        let important = self.field.stage.hull(craft).important;
        self.wreck(craft, !important);
        if important {
            self.roll_critical_hit(craft, 0, zone);
        }
    }

    pub(in crate::fight) fn strain_systems(&mut self, craft: Id, amount: i32, cause: Cause) {
        let sheet = self.field.sheet(craft);
        let (before, each) = (self.field[craft].strain, sheet.strain_threshold);
        // Ship by ship, nothing carries over to the next.
        let shares = match self.field.stage.hull(craft).per_ship {
            true => (before - 1).max(0) / each + 1,
            false => i32::from(sheet.size) + 1,
        };
        let total = (before + amount).min(shares * each + 1);
        self.field[craft].strain = total;
        self.see(Event::Strain { who: craft, amount, total, cause });
        if sheet.pooled && self.field[craft].alive > 0 {
            self.recount(craft);
        }
    }

    /// Takes `craft` out of the fight, and its crew with it.
    pub(in crate::fight) fn wreck(&mut self, craft: Id, destroyed: bool) {
        let status = self.field[craft].status;
        if status.has(Status::DEAD) || (status.has(Status::WENT_DOWN) && !destroyed) {
            return;
        }
        self.see(Event::Leaves {
            who: craft,
            how: if destroyed { Exit::Destroyed } else { Exit::Adrift },
        });
        self.put_out(craft);
        if destroyed {
            self.field[craft].status.set(Status::DEAD);
        }
        for crew in
            self.field.sheet(craft).company & (self.field.board.standing | self.field.board.pending)
        {
            self.see(Event::Leaves { who: crew, how: Exit::Stranded });
            self.put_out(crew);
        }
    }

    /// The end of one ship, and with `all_hands` of those aboard.
    pub(super) fn destroy(&mut self, craft: Id, all_hands: bool) {
        if self.field.sheet(craft).pooled {
            self.cull(craft, 1);
            return self.close_ranks(craft);
        }
        self.wreck(craft, true);
        // Whoever got out has left its fire and its vacuum behind.
        self.field[craft].scars.active &=
            !(CriticalHit::Fire.bit() | CriticalHit::BreakingUp.bit());
        self.field.ship_mut(craft).airless_from = u8::MAX;
        for one in self.field.sheet(craft).company {
            if all_hands || !self.field.is_conscious(one) {
                self.die(one);
            }
        }
    }

    /// Whether [`Fight::after_ship_hit`] has anything to do.
    #[inline]
    pub(in crate::fight) fn has_after_effects(&self, attack: &Attack) -> bool {
        let mode = attack.mode;
        mode.strike.mounted
            && (mode.strike.qualities.has(Quality::Tractor)
                || self.field.is_under(mode.owner, Lasting::Disciplined))
    }

    /// What a vehicle's hit does besides damage: a tractor beam holds, and disciplined fire strains.
    pub(in crate::fight) fn after_ship_hit(&mut self, attack: &Attack) {
        let (own, rating) = (attack.mode.owner, attack.mode.strike.qualities[Quality::Tractor]);
        if rating > 0 {
            self.field.ship_mut(attack.body).tractor = Some((own as u8, rating));
            self.see(Event::Condition { who: attack.body, what: Condition::Tractored, turns: 0 });
        }
        if self.field.is_under(own, Lasting::Disciplined) {
            self.strain(attack.body, 1, Cause::Hit);
        }
    }

    /// An overwhelming barrage: each Advantage hits more ships near the target and no smaller.
    pub(in crate::fight) fn overwhelm(&mut self, attack: &mut Attack<'p>) {
        let strike = &attack.mode.strike;
        if attack.struck.is_empty() {
            return;
        }
        let mut hits = 1 + attack.barrage / 10;
        for victim in self.field.beside(attack.target, attack.sheet) {
            let body = self.field.sheet(victim).body;
            // Each ship is hit once: of the target's squadron, those besides the ones already hit.
            let unhit = match () {
                _ if victim == attack.target => {
                    attack.members.saturating_sub(1 + attack.extra_hits)
                }
                _ if attack.struck.has(victim) => 0,
                _ => self.field[body].alive,
            };
            for _ in 0..unhit.min(hits) {
                if self.field[body].alive > 0 {
                    attack.extra_hits += u8::from(victim == attack.target);
                    self.land_other(attack, victim, strike, self.damage_of(attack, strike, 0));
                    hits -= 1;
                }
            }
        }
        if hits == 0 {
            attack.bought &= !Purchase::Barrage.bit();
        }
    }

    /// Threat against a blanket barrage: a hit at half base damage, or with `despair` at full.
    pub(in crate::fight) fn fly_into_flak(&mut self, attack: &Attack, despair: bool) {
        if let Some((arm, _)) = self.field.blanket(attack.body) {
            let strike = &self.field.sheet(attack.body).arms[arm].strike;
            let damage = i32::from(strike.damage);
            self.strike_flat(
                attack.target,
                attack.sheet.body,
                strike,
                if despair { damage } else { (damage + 1) / 2 },
            );
        }
    }
}

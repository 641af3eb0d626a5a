//! Hull trauma, system strain and critical hits.

use crate::dice::Roller;
use crate::field::{Attack, Lasting, Moment, Purchase, Status};
use crate::fight::Fight;
use crate::fight::event::{Cause, Condition, Event, Exit, Observer, WeaponFate};
use crate::fight::injuries::Blow;
use crate::model::Arc;
use crate::plan::{Harm, Id};
use crate::rules::vehicle::{CriticalHit, SMALL_CRAFT};
use crate::rules::{Quality, RangeBand};
use crate::text::Word;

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
        let zone = blow.by.map_or(Arc::Fore, |by| self.field.zone_hit(by, craft));
        let ships = self.field[craft].alive;
        hull.crew.into_iter().for_each(|crew| self.field[crew].aims = 0);
        match harm {
            Harm::Ion | Harm::Strain => self.strain_systems(craft, amount, Cause::Hit),
            Harm::Wounds if sheet.pooled => self.wound_group(craft, amount, Cause::Hit),
            Harm::Wounds => {
                let total = (self.field[craft].wounds + amount).min(sheet.wound_cap);
                self.field[craft].wounds = total;
                self.see(Event::Wounds { who: craft, amount, total, cause: Cause::Hit });
            }
        }
        self.field.board.wounded |=
            hull.crew.first().map_or_else(Default::default, crate::plan::Set::of);
        if sheet.pooled && !hull.per_ship {
            return self.cull(craft, blow.payments);
        }
        if blow.payments > 0 && self.field[craft].alive == ships {
            self.roll_critical_hit(craft, blow.bonus + 10 * i32::from(blow.payments - 1), zone);
        }
        if harm == Harm::Wounds && self.field.ship(craft).jury_rigged {
            self.roll_critical_hit(craft, 30, zone);
        }
        self.check_hull(craft, zone);
    }

    /// Past its hull threshold a craft is destroyed or, if it matters, takes a critical hit and drifts.
    fn check_hull(&mut self, craft: Id, zone: Arc) {
        let unit = &self.field[craft];
        if self.field.sheet(craft).pooled
            || unit.alive == 0
            || unit.wounds <= self.field.thresholds(craft).0
        {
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
        let most = (i32::from(sheet.size) + 1) * i32::from(sheet.strain_threshold.unwrap_or(0)) + 1;
        let total = (self.field[craft].strain + amount).min(most);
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
        for crew in self.field.stage.hull(craft).crew
            & (self.field.board.standing | self.field.board.pending)
        {
            self.see(Event::Leaves { who: crew, how: Exit::Stranded });
            self.put_out(crew);
        }
    }

    /// A major collision is eased by half as much defence as a minor one.
    pub(in crate::fight) fn collide(&mut self, craft: Id, major: bool) {
        let (sheet, eased) = (
            self.field.sheet(craft),
            i32::from(self.field.best_defense(craft)) * if major { 5 } else { 10 },
        );
        if sheet.pooled && !self.field.stage.hull(craft).per_ship {
            return self.cull(craft, 1);
        }
        let (roll, bonus) =
            (self.roller.die(100), 10 * i32::from(self.field[craft].scars.count) - eased);
        if major || i32::from(roll) + bonus > 0 {
            self.take_critical_hit(craft, roll, bonus, Arc::Fore);
        }
    }

    pub(in crate::fight) fn roll_critical_hit(&mut self, craft: Id, bonus: i32, zone: Arc) {
        if !self.field[craft].status.has(Status::DEAD) {
            let roll = self.roller.die(100);
            self.take_critical_hit(
                craft,
                roll,
                bonus + 10 * i32::from(self.field[craft].scars.count),
                zone,
            );
        }
    }

    fn take_critical_hit(&mut self, craft: Id, roll: u8, bonus: i32, zone: Arc) {
        use CriticalHit::*;
        let (hit, hull, round) = (
            CriticalHit::rolled(i32::from(roll) + bonus),
            self.field.stage.hull(craft),
            self.field.board.round,
        );
        self.see(Event::CriticalHit { craft, roll, bonus, hit });
        let hit = if hit == MajorHullBreach && hull.planetary { Destabilized } else { hit };
        let (crew, again) = (hull.crew & self.field.board.standing, self.field.suffers(craft, hit));
        let scars = &mut self.field[craft].scars;
        scars.add(hit.severity());
        scars.active |= 1 << hit as u32;
        crew.into_iter().for_each(|one| self.field[one].status.set(Status::TROUBLED));
        let shielded = hull.defense != [0; 4];
        match hit {
            MechanicalStress => self.strain(craft, 1, Cause::Injury),
            Jostled => crew.into_iter().for_each(|one| {
                self.strain(one, 1, Cause::Injury);
                self.afflict(one, Condition::Disoriented, 1);
            }),
            LosingPower | ShieldsFailing | ShieldsDown if shielded => {
                self.weaken_shields(craft, hit, zone)
            }
            LosingPower => self.strain(craft, 1, Cause::Injury),
            ShieldsFailing => self.strain(craft, 2, Cause::Injury),
            ShieldsDown => self.strain(craft, 4, Cause::Injury),
            KnockedOffCourse => self.field.ship_mut(craft).off_course = true,
            Tailspin => {
                if let Some(pilot) = self.field.pilot(craft) {
                    self.field.add_timed(
                        craft,
                        Lasting::Tailspin,
                        1,
                        self.through_next_turn(pilot),
                    );
                }
                crew.into_iter().for_each(|one| self.afflict(one, Condition::Immobilised, 1));
            }
            ComponentHit | MajorSystemFailure => {
                self.knock_out_component(craft, hit == MajorSystemFailure)
            }
            EngineDamaged | EnginesDown => {
                self.set_speed(craft, self.field.ship(craft).speed.min(self.field.top_speed(craft)))
            }
            ShieldOverload => {
                self.weaken_shields(craft, hit, zone);
                self.field[craft].soak -= i16::from(!shielded && self.field[craft].soak > 0);
                self.strain(craft, 2, Cause::Injury);
            }
            MajorHullBreach if !again && self.field.sheet(craft).silhouette <= SMALL_CRAFT => {
                self.field.ship_mut(craft).airless_from =
                    round.saturating_add(self.field.sheet(craft).silhouette);
            }
            Destabilized => self.check_hull(craft, zone),
            Fire => self.strain(craft, 2, Cause::Injury),
            BreakingUp if !again => self.field[craft].scars.doom = round + 1,
            Vaporized => self.destroy(craft, true),
            NavicomputerFailure | PowerFluctuations | MajorHullBreach | BreakingUp => {}
        }
    }

    /// The end of one ship, and with `all_hands` of those aboard.
    pub(super) fn destroy(&mut self, craft: Id, all_hands: bool) {
        if self.field.sheet(craft).pooled {
            return self.cull(craft, 1);
        }
        self.wreck(craft, true);
        self.field
            .stage
            .hull(craft)
            .crew
            .into_iter()
            .filter(|_| all_hands)
            .for_each(|crew| self.die(crew));
    }

    fn weaken_shields(&mut self, craft: Id, hit: CriticalHit, zone_hit: Arc) {
        for (&zone, defense) in Arc::ALL.iter().zip(&mut self.field.ship_mut(craft).defense) {
            *defense = match (hit, zone == zone_hit) {
                (CriticalHit::ShieldOverload, _) | (CriticalHit::ShieldsDown, true) => 0,
                (CriticalHit::LosingPower, false) => *defense,
                _ => defense.saturating_sub(1),
            };
        }
    }

    /// Repairs one critical hit of `severity`: the worst that is in force.
    pub(super) fn repair_critical(&mut self, craft: Id, severity: u8) {
        use CriticalHit::*;
        self.see(Event::Mended { who: craft, severity });
        let repairable = |hit: &&CriticalHit| {
            hit.severity() == severity
                && **hit != ShieldOverload
                && self.field.suffers(craft, **hit)
        };
        let repaired = CriticalHit::ALL.iter().rfind(repairable).copied();
        let scars = &mut self.field[craft].scars;
        scars.remove(severity);
        scars.active &= !repaired.map_or(0, |hit| 1 << hit as u32);
        match repaired {
            Some(LosingPower | ShieldsFailing | ShieldsDown) => {
                self.field.ship_mut(craft).defense = self.field.stage.hull(craft).defense;
                for hit in [LosingPower, ShieldsFailing, ShieldsDown, ShieldOverload] {
                    if self.field.suffers(craft, hit) {
                        self.weaken_shields(craft, hit, Arc::Fore);
                    }
                }
            }
            Some(MajorSystemFailure) => {
                let arms = 0..self.field.sheet(craft).arms.len();
                if let Some(arm) =
                    arms.into_iter().find(|&arm| self.field.arm(craft, arm).wrecked > 0)
                {
                    self.field.arm_mut(craft, arm).wrecked -= 1;
                }
            }
            Some(MajorHullBreach) => self.field.ship_mut(craft).airless_from = u8::MAX,
            _ => {}
        }
    }

    /// The attacker's pick of a component: the first weapon that works, or else the shields.
    pub(in crate::fight) fn knock_out_component(&mut self, craft: Id, for_good: bool) {
        let arms = &self.field.sheet(craft).arms;
        let works = |&arm: &usize| {
            self.field[craft].unusable >> arm & 1 == 0
                && self.field.arm(craft, arm).wrecked < arms[arm].count
        };
        match (0..arms.len()).find(works) {
            Some(arm) => self.take_offline(craft, arm, for_good),
            None if for_good => self.field.ship_mut(craft).defense = [0; 4],
            None => {
                let crew = self.field.stage.hull(craft).crew.first().unwrap_or(0);
                self.field.add_timed(craft, Lasting::ShieldsOff, 1, (crew, Moment::RoundEnd, 2));
            }
        }
    }

    /// One mount is out until the next round ends, or until it is repaired.
    pub(in crate::fight) fn take_offline(&mut self, craft: Id, arm: usize, for_good: bool) {
        self.see(Event::Weapon {
            owner: craft,
            arm,
            fate: if for_good { WeaponFate::Major } else { WeaponFate::Offline },
        });
        let round = self.field.board.round;
        let state = self.field.arm_mut(craft, arm);
        if for_good {
            state.wrecked += 1;
        } else {
            state.offline_until = round + 1;
        }
    }

    /// What a vehicle's hit does besides damage: a tractor beam holds, and disciplined fire strains.
    pub(in crate::fight) fn after_ship_hit(&mut self, attack: &Attack) {
        let (own, rating) = (attack.mode.owner, attack.mode.strike.qualities[Quality::Tractor]);
        if rating > 0 {
            self.field.ship_mut(attack.body).tractor = Some((own as u8, rating));
            self.see(Event::Condition { who: attack.body, what: Condition::Tractored, turns: 0 });
        }
        self.strain(attack.body, self.field.is_under(own, Lasting::Disciplined).into(), Cause::Hit);
    }

    /// An overwhelming barrage: each Advantage hits more ships near the target and no smaller.
    pub(in crate::fight) fn overwhelm(&mut self, attack: &mut Attack<'p>) {
        let (strike, size) = (&attack.mode.strike, self.field.sheet(attack.body).silhouette);
        if attack.struck.is_empty() {
            return;
        }
        let mut hits = 1 + attack.barrage / 10;
        let near = self.field.around(attack.target, RangeBand::Short as u8)
            & self.field.targets(attack.sheet.side);
        for victim in
            near.such_that(|one| self.field.sheet(self.field.sheet(one).body).silhouette >= size)
        {
            let body = self.field.sheet(victim).body;
            // Each ship is hit once: of a squadron, those besides the ones already hit.
            while hits > 0
                && self.field[body].alive > 0
                && (!attack.struck.has(victim)
                    || (self.field.sheet(body).pooled && attack.extra_hits + 1 < attack.members))
            {
                attack.extra_hits += u8::from(attack.struck.has(victim));
                self.land_other(attack, victim, strike, self.damage_of(attack, strike, 0));
                hits -= 1;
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

//! Hull trauma and system strain.

use crate::dice::Roller;
use crate::game::attack::Attack;
use crate::game::combat::injuries::CriticalRoll;
use crate::game::event::{Cause, Event, Exit};
use crate::game::field::Field;
use crate::game::fight::Fight;
use crate::game::observer::Observer;
use crate::game::player::Player;
use crate::game::set::{Id, Set};
use crate::game::setup::weapon::{Harm, Strike};
use crate::game::state::history::Mark;
use crate::hint::rarely;
use crate::model::Arc;
use crate::rules::talent::WeaponGain;
use crate::rules::vehicle::CriticalHit;

impl Field<'_> {
    /// The hull and system strain thresholds of one ship.
    #[inline]
    pub fn thresholds(&self, vehicle: Id) -> (i32, i32) {
        let sheet = self.stats(vehicle);
        let halved = i32::from(self.suffers(vehicle, CriticalHit::Destabilized));
        let left = |whole: i32| (whole + halved) >> halved;
        (left(sheet.shares.each), left(sheet.strain_threshold))
    }

    /// The hull trauma that `vehicle` can still take, by its sheet.
    #[inline]
    pub fn hull_left(&self, vehicle: Id) -> i32 {
        let state = self.vehicle(vehicle);
        self.stats(vehicle).bearable(state.size) - state.hull_trauma
    }

    /// Whether system strain has shut it down.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn is_ionised(&self, vehicle: Id) -> bool {
        // No threshold is less than half of what the sheet says.
        let (sheet, strain) = (self.stats(vehicle), self.vehicle(vehicle).system_strain);
        rarely(2 * strain > sheet.strain_threshold)
            && strain > self.thresholds(vehicle).1
            && !sheet.pooled
    }
}

impl<'p, P: Player, R: Roller, O: Observer<'p>> Fight<'p, P, R, O> {
    /// One hit for `damage` on the vehicle that `victim` is aboard. Gives what got past armour.
    #[inline(never)]
    pub(in crate::game) fn land_on_vehicle(
        &mut self,
        attack: &mut Attack<'p>,
        victim: Id,
        strike: &Strike,
        damage: i32,
    ) -> i32 {
        let (setup, vehicle) = (self.field.setup, self.field.sheet(victim).body);
        let (stats, soak) = (self.field.stats(vehicle), self.field.vehicle(vehicle).armour);
        let damage = setup.scaled(strike, stats, damage);
        let (mut reduced, mut harm) = (0, strike.harm);
        if rarely(setup.vehicle(vehicle).has_reactions) {
            if self.passes_hit(attack, victim, strike, damage) {
                return 0;
            }
            let context = self.react_to_hit(attack, victim, strike, damage);
            reduced = damage - context.damage;
            harm =
                if context.altered.kinds.contains(WeaponGain::AsStrain) { Harm::Ion } else { harm };
        }
        let dealt = setup.past_soak(strike, stats, damage - reduced, soak, 0);
        self.see(Event::Hit { victim: vehicle, damage, reduced, soak, dealt, harm });
        attack.struck |= Set::of(victim);
        self.field.vehicle_mut(vehicle).hits.add(dealt);
        if dealt > 0 {
            let massive = setup.vehicle(vehicle).massive;
            let payments = if rarely(massive > 0)
                && !attack.altered.kinds.contains(WeaponGain::IgnoreMassive)
            {
                let mut strike = *strike;
                strike.change_crit(massive.into());
                self.claim_hit(attack, &strike, stats, dealt)
            } else {
                self.claim_hit(attack, strike, stats, dealt)
            };
            let critical = CriticalRoll {
                payments,
                bonus: setup.critical_bonus(strike, stats, 0),
                maims: false,
            };
            self.damage_vehicle(vehicle, dealt, harm, critical, Some(attack.by));
        }
        dealt
    }

    /// Deals `amount` past armour to `vehicle`, with the critical hit that `critical` paid for.
    /// It hits the zone that faces `by`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::game) fn damage_vehicle(
        &mut self,
        vehicle: Id,
        amount: i32,
        harm: Harm,
        critical: CriticalRoll,
        by: Option<Id>,
    ) {
        let (sheet, hull) = (self.field.stats(vehicle), self.field.setup.vehicle(vehicle));
        let ships = self.field.vehicle(vehicle).ships;
        match harm {
            Harm::Ion | Harm::Strain => self.strain_systems(vehicle, amount, Cause::Hit),
            Harm::Wounds if sheet.pooled => self.damage_squadron(vehicle, amount, Cause::Hit),
            Harm::Wounds => {
                let total = (self.field.vehicle(vehicle).hull_trauma + amount).min(sheet.wound_cap);
                self.field.vehicle_mut(vehicle).hull_trauma = total;
                self.see(Event::Wounds { who: vehicle, amount, total, cause: Cause::Hit });
            }
        }
        self.field.board.wounded |= sheet.company.first().map_or(Set::EMPTY, Set::of);
        if sheet.pooled && !hull.per_ship {
            return if critical.payments > 0 {
                self.remove_ships(vehicle, critical.payments)
            };
        }
        if self.field.vehicle(vehicle).ships < ships {
            return self.replace_lost_ship(vehicle);
        }
        let fragile = harm == Harm::Wounds && self.field.vehicle(vehicle).jury_rigged;
        if critical.payments > 0 || fragile || self.is_past_hull_threshold(vehicle) {
            let zone = by.map_or(Arc::Fore, |by| self.field.zone_hit(by, vehicle).0);
            if critical.payments > 0 {
                self.roll_critical_hit(
                    vehicle,
                    critical.bonus + 10 * i32::from(critical.payments - 1),
                    zone,
                );
            }
            if fragile {
                self.roll_critical_hit(vehicle, 30, zone);
            }
            self.check_hull(vehicle, zone);
        }
    }

    /// Whether a lone craft that is still in the fight is past its hull threshold.
    #[inline]
    fn is_past_hull_threshold(&self, vehicle: Id) -> bool {
        let state = self.field.vehicle(vehicle);
        state.hull_trauma > self.field.thresholds(vehicle).0
            && state.ships > 0
            && !self.field.stats(vehicle).pooled
    }

    /// Past its hull threshold a craft is destroyed or, if it matters, takes a critical hit and drifts.
    pub(in crate::game) fn check_hull(&mut self, vehicle: Id, zone: Arc) {
        if !self.is_past_hull_threshold(vehicle) {
            return;
        }
        let important = self.field.setup.vehicle(vehicle).important;
        self.wreck(vehicle, !important);
        if important {
            self.roll_critical_hit(vehicle, 0, zone);
        }
    }

    pub(in crate::game) fn strain_systems(&mut self, vehicle: Id, mut amount: i32, cause: Cause) {
        if amount > 0 && self.field.setup.vehicle(vehicle).has_reactions {
            amount = self.ease_system_strain(vehicle, amount);
        }
        if amount <= 0 {
            return;
        }
        let sheet = self.field.stats(vehicle);
        let (before, each) = (self.field.vehicle(vehicle).system_strain, sheet.strain_threshold);
        // Ship by ship, nothing carries over to the next.
        let shares = match self.field.setup.vehicle(vehicle).per_ship {
            true => (before - 1).max(0) / each + 1,
            false => i32::from(sheet.size) + 1,
        };
        let total = (before + amount).min(shares * each + 1);
        self.field.vehicle_mut(vehicle).system_strain = total;
        self.see(Event::Strain { who: vehicle, amount, total, cause });
        if sheet.pooled && self.field.vehicle(vehicle).ships > 0 {
            self.recount_ships(vehicle);
        }
    }

    /// Takes `vehicle` out of the fight, and its crew with it.
    pub(in crate::game) fn wreck(&mut self, vehicle: Id, destroyed: bool) {
        let marks = self.field.vehicle(vehicle).marks;
        if marks.contains(Mark::Dead) || (marks.contains(Mark::WentDown) && !destroyed) {
            return;
        }
        self.see(Event::Leaves {
            who: vehicle,
            how: if destroyed { Exit::Destroyed } else { Exit::Adrift },
        });
        let marks = self.field.marks_of_going_down(self.field.stats(vehicle).company, false);
        let state = self.field.vehicle_mut(vehicle);
        (state.marks, state.ships) = (state.marks | marks, 0);
        if destroyed {
            self.field.vehicle_mut(vehicle).marks |= Mark::Dead;
        }
        for crew in self.field.stats(vehicle).company
            & (self.field.board.standing | self.field.board.pending)
        {
            self.see(Event::Leaves { who: crew, how: Exit::Stranded });
            self.incapacitate(crew);
        }
    }

    /// The end of one ship, and with `all_hands` of those aboard.
    pub(in crate::game) fn destroy(&mut self, vehicle: Id, all_hands: bool) {
        if self.field.stats(vehicle).pooled {
            self.remove_ships(vehicle, 1);
            return self.replace_lost_ship(vehicle);
        }
        let is_whole = !self.field.vehicle(vehicle).marks.contains(Mark::Dead);
        if is_whole && self.field.setup.vehicle(vehicle).has_reactions && self.is_saved(vehicle) {
            self.field.vehicle_mut(vehicle).criticals.in_force -= CriticalHit::BreakingUp;
            return self.wreck(vehicle, false);
        }
        self.wreck(vehicle, true);
        // Whoever got out has left its fire and its vacuum behind.
        self.field.vehicle_mut(vehicle).criticals.in_force -=
            CriticalHit::Fire | CriticalHit::BreakingUp;
        self.field.vehicle_mut(vehicle).airless_from = u8::MAX;
        for one in self.field.stats(vehicle).company {
            if all_hands || !self.field.is_conscious(one) {
                self.die(one);
            }
        }
    }
}

//! Which of a vehicle's weapons can fire, and what vehicles add to an attack.

use crate::dice::{Dice, Roller};
use crate::game::attack::{Attack, Row};
use crate::game::combat::pool::for_size;
use crate::game::event::{Cause, Condition, Event};
use crate::game::field::Field;
use crate::game::fight::Fight;
use crate::game::observer::Observer;
use crate::game::player::Player;
use crate::game::set::{Id, Set};
use crate::game::setup::mode::Mode;
use crate::game::setup::sheet::Sheet;
use crate::game::state::timed::{Lasting, LastingKind};
use crate::hint::rarely;
use crate::model::Arc;
use crate::rules::switches::LinkedAmmo;
use crate::rules::vehicle::{SMALL_CRAFT, gunnery_difficulty};
use crate::rules::{Quality, RangeBand, Scale};

impl Field<'_> {
    /// The weapon with which `vehicle` lays a blanket barrage, and the upgrades that it imposes.
    #[inline]
    pub fn blanket(&self, vehicle: Id) -> Option<(usize, u8)> {
        if !self.under(vehicle).contains(LastingKind::Blanket) {
            return None;
        }
        self.timed.iter().find_map(|timed| match timed.what {
            Lasting::Blanket(weapon) if Id::from(timed.on) == vehicle => {
                Some((weapon.into(), timed.amount))
            }
            _ => None,
        })
    }

    /// Those of `gunner`'s targets that an overwhelming barrage at `target` can catch.
    pub fn beside(&self, target: Id, gunner: &Sheet) -> Set {
        let size = |one: Id| self.stats(self.sheet(one).body).silhouette;
        let near = self.around(target, RangeBand::Short as u8) & self.targets(gunner);
        near.such_that(|one| size(one) >= size(target))
    }

    /// A bit for each of `vehicle`'s weapons that has a mount ready and bears on the enemy.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn guns_ready(&self, vehicle: Id) -> u32 {
        let ship = self.vehicle(vehicle);
        if ship.jury_rigged || self.is_ionised(vehicle) {
            return 0;
        }
        let bearing = self.setup.vehicle(vehicle).bearing[ship.facing as usize]
            & !self.vehicle(vehicle).unusable;
        let used = Set::from_bits((bearing & self.vehicle(vehicle).used).into()).into_iter();
        used.fold(bearing, |ready, weapon| {
            let mounts = self.weapon(vehicle, weapon).mounts_ready(self.board.round);
            ready & !(u32::from(mounts == 0) << weapon)
        })
    }

    pub fn can_fire(&self, mode: &Mode) -> bool {
        self.guns_ready(mode.owner) & mode.weapons != 0
    }

    /// Whether Brilliant Evasion keeps `vehicle` from attacking `target`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn is_shaken_off(&self, vehicle: Id, target: Id) -> bool {
        self.is_under(self.sheet(target).body, Lasting::Evading(vehicle as u8))
    }

    /// All the personal bands lie within Close, which every vehicle weapon reaches.
    pub fn in_gun_range(&self, by: Id, target: Id, mode: &Mode) -> bool {
        (self.setup.scale == Scale::Personal || self.band(by, target) <= mode.reach)
            && !self.is_shaken_off(mode.owner, target)
    }

    pub fn has_round_for_linked(&self, attack: &Attack) -> bool {
        !self.linked_uses_ammo(attack.mode)
            || self.weapon(attack.mode.owner, attack.mode.weapon).ammo > 0
    }

    pub fn linked_uses_ammo(&self, mode: &Mode) -> bool {
        mode.strike.qualities.has(Quality::LimitedAmmo)
            && self.setup.rules.linked_ammo == LinkedAmmo::PerHit
    }

    /// The silhouette that `body` has for those who attack it.
    #[inline]
    pub fn profile(&self, body: Id) -> u8 {
        let tricky = if self.is_vehicle(body) { self.vehicle(body).crewing.tricky } else { 0 };
        match rarely(!self.setup.squads.is_empty()) {
            true => self.silhouette_with_squad(body),
            false => self.stats(body).silhouette,
        }
        .saturating_sub(tricky)
    }

    /// Adds what silhouettes, the attacker's vehicle and the target's bring to an attack.
    #[inline(never)]
    pub fn add_sizes(&self, attack: &mut Attack) {
        let (mode, body) = (attack.mode, attack.body);
        let seen = self.profile(body) + u8::from(self.is_under(mode.owner, Lasting::FireControl));
        let is_affected = |id| self.is_vehicle(id) && !self.vehicle(id).under.is_empty();
        if (is_affected(attack.sheet.body) || is_affected(body))
            && (body != attack.target || mode.strike.mounted)
        {
            attack.dice += self.lasting_dice(attack);
        }
        if mode.strike.mounted {
            attack.dice +=
                Dice::difficulty(gunnery_difficulty(self.stats(mode.owner).silhouette, seen))
                    + Dice::boost((self.vehicle(mode.owner).directed > 0).into());
        } else {
            attack.modifiers.dice =
                for_size(attack.modifiers.dice, mode, attack.sheet.silhouette, seen);
        }
        if body != attack.target {
            attack.dice += self.vehicle_guard(body, self.zone_hit(attack.by, body), mode.melee);
        }
    }

    /// The dice from what either vehicle has been doing.
    fn lasting_dice(&self, attack: &Attack) -> Dice {
        let (own, foe) = (attack.sheet.body, attack.body);
        let outflown = self.has_advantage(attack.by, foe);
        let fighter = own != attack.by && self.stats(own).silhouette <= SMALL_CRAFT;
        let guided = attack.mode.strike.qualities.has(Quality::Guided);
        self.timed.iter().fold(Dice::NONE, |dice, timed| {
            let (mine, theirs) = (Id::from(timed.on) == own, Id::from(timed.on) == foe);
            let more = match timed.what {
                _ if !(mine || theirs) => return dice,
                Lasting::Evasive if !outflown => Dice::difficulty_upgrades(1),
                Lasting::OnTarget => Dice::upgrades(1),
                Lasting::Tailspin if mine => Dice::setback(2),
                Lasting::Blanket(_) if theirs && fighter => Dice::difficulty_upgrades(timed.amount),
                Lasting::Spoofing if theirs && guided => Dice::difficulty_upgrades(timed.amount),
                _ => return dice,
            };
            (dice + more).capped()
        })
    }

    /// The dice that the zone hit and its crew's talents put on an attack against `vehicle`.
    #[inline]
    pub fn vehicle_guard(&self, vehicle: Id, (_, defense): (Arc, u8), melee: bool) -> Dice {
        Dice::setback(defense)
            + Dice::difficulty_upgrades(self.vehicle(vehicle).crewing.upgrades[usize::from(melee)])
    }
}

impl<'p, P: Player, R: Roller, O: Observer<'p>> Fight<'p, P, R, O> {
    /// Whether [`Fight::after_ship_hit`] has anything to do.
    #[inline]
    pub(in crate::game) fn has_after_effects(&self, attack: &Attack) -> bool {
        let mode = attack.mode;
        mode.strike.mounted
            && (mode.strike.qualities.has(Quality::Tractor)
                || self.field.is_under(mode.owner, Lasting::Disciplined))
    }

    /// What a vehicle's hit does besides damage: a tractor beam holds, and disciplined fire strains.
    pub(in crate::game) fn after_ship_hit(&mut self, attack: &Attack) {
        let (own, rating) = (attack.mode.owner, attack.mode.strike.qualities[Quality::Tractor]);
        if rating > 0 {
            self.field.vehicle_mut(attack.body).tractor = Some((own as u8, rating));
            self.see(Event::Condition { who: attack.body, what: Condition::Tractored, turns: 0 });
        }
        if self.field.is_under(own, Lasting::Disciplined) {
            self.strain_systems(attack.body, 1, Cause::Hit);
        }
    }

    /// An overwhelming barrage: each Advantage hits more ships near the target and no smaller.
    pub(in crate::game) fn overwhelm(&mut self, attack: &mut Attack<'p>) {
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
                _ => self.field.members(body),
            };
            for _ in 0..unhit.min(hits) {
                if self.field.members(body) > 0 {
                    attack.extra_hits += u8::from(victim == attack.target);
                    self.land_other(
                        attack,
                        victim,
                        strike,
                        self.field.damage_of(attack, strike, 0),
                    );
                    hits -= 1;
                }
            }
        }
        if hits == 0 {
            attack.spent_on -= Row::Barrage;
        }
    }

    /// Threat against a blanket barrage: a hit at half base damage, or with `despair` at full.
    pub(in crate::game) fn fly_into_flak(&mut self, attack: &Attack, despair: bool) {
        if let Some((weapon, _)) = self.field.blanket(attack.body) {
            let strike = &self.field.stats(attack.body).weapons[weapon].strike;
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

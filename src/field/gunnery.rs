//! Which of a vehicle's weapons can fire, and what vehicles add to an attack.

use super::{Attack, Field, Lasting};
use crate::dice::Dice;
use crate::model::Arc;
use crate::plan::{Id, Mode, Set, Sheet, for_size};
use crate::rules::switches::LinkedAmmo;
use crate::rules::vehicle::{SMALL_CRAFT, gunnery_difficulty};
use crate::rules::{Quality, RangeBand, Scale};

impl Field<'_> {
    /// The weapon with which `craft` lays a blanket barrage, and the upgrades that it imposes.
    #[inline]
    pub fn blanket(&self, craft: Id) -> Option<(usize, u8)> {
        if !self.is_under_any(craft, [Lasting::Blanket(0)]) {
            return None;
        }
        self.timed.iter().find_map(|timed| match timed.what {
            Lasting::Blanket(arm) if Id::from(timed.on) == craft => {
                Some((arm.into(), timed.amount))
            }
            _ => None,
        })
    }

    /// Those of `gunner`'s targets that an overwhelming barrage at `target` can catch.
    pub fn beside(&self, target: Id, gunner: &Sheet) -> Set {
        let size = |one: Id| self.sheet(self.sheet(one).body).silhouette;
        let near = self.around(target, RangeBand::Short as u8) & self.targets(gunner);
        near.such_that(|one| size(one) >= size(target))
    }

    /// A bit for each of `craft`'s weapons that has a mount ready and bears on the enemy.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn guns_ready(&self, craft: Id) -> u32 {
        let ship = self.ship(craft);
        if ship.jury_rigged || self.is_ionised(craft) {
            return 0;
        }
        let bearing = self.sheet(craft).bearing[ship.facing as usize] & !self[craft].unusable;
        let taxed = Set::from_bits((bearing & self[craft].taxed).into()).into_iter();
        taxed.fold(bearing, |ready, arm| {
            ready & !(u32::from(self.mounts_ready(craft, arm) == 0) << arm)
        })
    }

    pub fn can_fire(&self, mode: &Mode) -> bool {
        self.guns_ready(mode.owner) & mode.arms != 0
    }

    /// Whether Brilliant Evasion keeps `craft` from attacking `target`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn is_shaken_off(&self, craft: Id, target: Id) -> bool {
        self.is_under(self.sheet(target).body, Lasting::Evading(craft as u8))
    }

    /// All the personal bands lie within Close, which every vehicle weapon reaches.
    pub(super) fn in_gun_range(&self, by: Id, target: Id, mode: &Mode) -> bool {
        (self.stage.scale == Scale::Personal || self.band(by, target) <= mode.reach)
            && !self.is_shaken_off(mode.owner, target)
    }

    pub(super) fn has_round_for_linked(&self, attack: &Attack) -> bool {
        !self.linked_uses_ammo(attack.mode) || self.arm(attack.mode.owner, attack.mode.arm).ammo > 0
    }

    pub fn linked_uses_ammo(&self, mode: &Mode) -> bool {
        mode.strike.qualities.has(Quality::LimitedAmmo)
            && self.stage.rules.linked_ammo == LinkedAmmo::PerHit
    }

    /// The silhouette that `body` has for those who attack it.
    #[inline]
    pub fn profile(&self, body: Id) -> u8 {
        self.sheet(body).silhouette.saturating_sub(self.ship(body).crewing.tricky)
    }

    /// Adds what silhouettes, the attacker's vehicle and the target's bring to an attack.
    #[inline(never)]
    pub(super) fn add_sizes(&self, attack: &mut Attack) {
        let (mode, body) = (attack.mode, attack.body);
        let seen = self.profile(body) + u8::from(self.is_under(mode.owner, Lasting::FireControl));
        if self[attack.sheet.body].under | self[body].under != 0
            && (body != attack.target || mode.strike.mounted)
        {
            attack.dice += self.lasting_dice(attack);
        }
        if mode.strike.mounted {
            attack.dice +=
                Dice::difficulty(gunnery_difficulty(self.sheet(mode.owner).silhouette, seen))
                    + Dice::boost((self.ship(mode.owner).directed > 0).into());
        } else {
            attack.edge.dice = for_size(attack.edge.dice, mode, attack.sheet.silhouette, seen);
        }
        if body != attack.target {
            attack.dice += self.craft_guard(body, self.zone_hit(attack.by, body), mode.melee);
        }
    }

    /// The dice from what either vehicle has been doing.
    fn lasting_dice(&self, attack: &Attack) -> Dice {
        let (own, foe) = (attack.sheet.body, attack.body);
        let outflown = self.has_advantage(attack.by, foe);
        let fighter = own != attack.by && self.sheet(own).silhouette <= SMALL_CRAFT;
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

    /// The dice that the zone hit and its crew's talents put on an attack against `craft`.
    #[inline]
    pub fn craft_guard(&self, craft: Id, (_, defense): (Arc, u8), melee: bool) -> Dice {
        Dice::setback(defense)
            + Dice::difficulty_upgrades(self.ship(craft).crewing.upgrades[usize::from(melee)])
    }
}

//! Drawing, firing, emptying, dropping and breaking weapons.

use crate::dice::Roller;
use crate::game::choice::{Manoeuvre, Paid};
use crate::game::event::{Event, WeaponFate};
use crate::game::field::Field;
use crate::game::fight::Fight;
use crate::game::observer::Observer;
use crate::game::player::Player;
use crate::game::set::{Id, Set};
use crate::game::setup::mode::Mode;
use crate::game::state::weapon::WeaponState;
use crate::hint::rarely;
use crate::rules::talent::Trait;
use crate::rules::vehicle::SMALL_CRAFT;
use crate::rules::{Critical, Quality};

/// The places of the bits of `weapons`.
fn each(weapons: u32) -> impl Iterator<Item = usize> {
    Set::from_bits(weapons.into()).into_iter()
}

impl Field<'_> {
    /// How many mounts of a weapon can fire now; at most one for a weapon that is carried.
    #[inline]
    pub fn mounts_ready(&self, owner: Id, weapon: usize) -> u8 {
        let working = self.unusable(owner) >> weapon & 1 == 0;
        self.weapon(owner, weapon).mounts_ready(self.board.round) * u8::from(working)
    }

    /// A bit for each of `id`'s own weapons that cannot be used now.
    #[inline(never)]
    pub fn unready(&self, id: Id) -> u32 {
        let weapons = 0..self.sheet(id).weapons.len();
        weapons
            .fold(0, |bits, weapon| bits | u32::from(self.mounts_ready(id, weapon) == 0) << weapon)
    }

    /// Whether `mode`'s weapon has had its Prepare manoeuvres.
    pub fn is_prepared(&self, id: Id, mode: &Mode) -> bool {
        let (needed, combatant) = (mode.strike.qualities[Quality::Prepare], &self[id]);
        needed == 0
            || (usize::from(combatant.preparing) == mode.weapon && combatant.prepared >= needed)
    }

    /// Whether `by` could attack in `mode` without drawing, reloading or preparing anything.
    pub fn is_ready(&self, by: Id, mode: &Mode) -> bool {
        if mode.strike.mounted {
            return self.can_fire(mode);
        }
        self.is_in_working_order(by, mode)
            && (!mode.is_limited
                || mode.strike.qualities[Quality::LimitedAmmo] == 0
                || self.weapon(by, mode.weapon).ammo > 0)
    }

    /// Whether `by` could attack in `mode` now, drawing what it can draw with no manoeuvre.
    pub fn can_bring_to_bear(&self, by: Id, mode: &Mode) -> bool {
        let (sheet, missing) = (self.sheet(by), mode.hands & !self[by].held);
        let draws_quickly =
            !sheet.tracks_hands || missing.count_ones() <= sheet.traits[Trait::QuickDraw].into();
        // Drawing a weapon loads it.
        draws_quickly
            && if missing >> mode.weapon & 1 == 1 {
                self.is_in_working_order(by, mode)
            } else {
                self.is_ready(by, mode)
            }
    }

    fn is_in_working_order(&self, by: Id, mode: &Mode) -> bool {
        let combatant = &self[by];
        let unready =
            if combatant.has_fired_slowly { self.unready(by) } else { combatant.unusable };
        mode.weapons & (unready | combatant.dropped) == 0
            && self.is_prepared(by, mode)
            && !(mode.two_handed && combatant.injuries.has(Critical::Maimed))
    }

    /// Whether `id` can take `weapon` in hand, keeping there those of `with`.
    pub fn allows_draw(&self, id: Id, weapon: usize, with: u32) -> bool {
        let wants = |mode: &Mode| {
            Set::from_bits(mode.hands.into()).into_iter().any(|it| it == weapon)
                && mode.kept_in_hand() == with
        };
        self.sheet(id).modes.iter().any(wants)
            && (self[id].unusable | self[id].held) >> weapon & 1 == 0
    }

    /// How many mounts can fire together in `mode`: only a large ship fires a barrage.
    pub fn most_mounts(&self, mode: &Mode) -> u8 {
        let is_large = mode.strike.mounted && self.stats(mode.owner).silhouette > SMALL_CRAFT;
        if is_large { self.mounts_ready(mode.owner, mode.weapon) } else { 1 }
    }

    /// The weapon that a combatant or a vehicle can be made to lose: the first that it is using.
    pub fn weapon_in_hand(&self, id: Id) -> Option<usize> {
        let (stats, held) = (self.stats(id), self.combatant(id).map_or(u32::MAX, |it| it.held));
        let in_use = held & !self.unusable(id);
        (0..stats.weapons.len())
            .find(|&at| in_use >> at & 1 == 1 && (stats.is_vehicle || stats.weapons[at].is_held()))
    }
}

impl<'p, P: Player, R: Roller, O: Observer<'p>> Fight<'p, P, R, O> {
    /// Takes a weapon in hand, loaded, putting away all but those of `with`.
    pub(in crate::game) fn draw(&mut self, id: Id, weapon: usize, with: u32) {
        let full = self.field.sheet(id).weapons[weapon].rating(Quality::LimitedAmmo);
        if full > 0 && self.field.weapon(id, weapon).ammo == 0 {
            let state = self.field.weapon_mut(id, weapon);
            (state.ammo, state.spares) = (full.into(), state.spares.saturating_sub(1));
        }
        let combatant = &mut self.field[id];
        combatant.held = combatant.held & with | 1 << weapon;
        if combatant.dropped >> weapon & 1 == 1 {
            combatant.dropped &= !(1 << weapon);
            self.field.refresh(id);
        }
    }

    /// What attacking in `mode` does to the attacker's hands and weapons.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::game) fn use_weapon(&mut self, id: Id, mode: &Mode, mounts: u8) {
        self.take_in_hand(id, mode);
        if mode.swaps {
            self.field[id].held = mode.hands;
        }
        if rarely(mode.is_limited) {
            self.discharge(id, mode.owner, mode.weapon, mounts);
            if let Some((second, _)) = mode.second {
                self.discharge(id, mode.owner, second, mounts);
            }
        }
    }

    /// Draws whatever `mode` needs that `id` does not hold.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn take_in_hand(&mut self, id: Id, mode: &Mode) {
        if rarely(mode.hands & !self.field[id].held != 0) {
            self.draw_quickly(id, mode);
        }
    }

    #[cold]
    fn draw_quickly(&mut self, id: Id, mode: &Mode) {
        for weapon in each(mode.hands & !self.field[id].held) {
            if self.field.sheet(id).tracks_hands {
                let what = Manoeuvre::Draw { weapon, with: u32::MAX };
                self.see(Event::Manoeuvre { who: id, what, paid: Paid::Granted });
            }
            self.draw(id, weapon, u32::MAX);
        }
    }

    /// Uses up the time and ammunition of firing `mounts` of a weapon.
    pub(in crate::game) fn discharge(&mut self, id: Id, owner: Id, place: usize, mounts: u8) {
        let (weapon, round) = (&self.field.stats(owner).weapons[place], self.field.board.round);
        // A crew of minions works as many like mounts as it has members.
        let gunners = if self.field.stats(owner).pooled { 1 } else { self.field[id].alive };
        let mounts = if owner == id || mounts.max(gunners) <= 1 {
            1
        } else {
            mounts.max(gunners).min(self.field.mounts_ready(owner, place)).max(1)
        };
        if owner != id {
            let ship = self.field.vehicle_mut(owner);
            ship.directed = ship.directed.saturating_sub(1);
        }
        if owner != id || weapon.rating(Quality::SlowFiring) > 0 {
            self.field[id].has_fired_slowly |= owner == id;
            let state = self.field.weapon_mut(owner, place);
            state.fired =
                if round >= state.ready { mounts } else { state.fired.saturating_add(mounts) };
            state.ready =
                round.saturating_add(1).saturating_add(weapon.rating(Quality::SlowFiring));
        }
        if weapon.rating(Quality::Cocked) > 0 {
            self.field[id].prepared = 0;
        }
        if weapon.rating(Quality::LimitedAmmo) > 0 {
            self.spend_ammo(owner, place, mounts);
        }
    }

    pub(in crate::game) fn spend_ammo(&mut self, owner: Id, place: usize, rounds: u8) {
        let state = self.field.weapon_mut(owner, place);
        state.ammo = state.ammo.saturating_sub(rounds.into());
        let WeaponState { ammo: 0, spares, .. } = *state else { return };
        if self.field.is_vehicle(owner) {
            self.field.vehicle_mut(owner).unusable |= 1 << place;
        } else if spares > 0 && !self.field.sheet(owner).weapons[place].is_held() {
            // What takes no hand to hold is reloaded as it goes.
            self.draw(owner, place, u32::MAX);
        } else {
            self.field[owner].held &= !(1 << place);
            self.field[owner].unusable |= u32::from(spares == 0) << place;
            self.field.refresh(owner);
        }
    }

    /// A Despair empties a weapon. With a spare reload, taking it in hand again puts that right.
    pub(in crate::game) fn run_out_of_ammo(&mut self, id: Id, weapon: usize) {
        self.see(Event::Weapon { owner: id, weapon, fate: WeaponFate::Empty });
        let fits = self.field.sheet(id).weapons[weapon].rating(Quality::NoReload) == 0;
        let combatant = &mut self.field[id];
        let reloads = fits && combatant.reloads > 0;
        combatant.held &= !(1 << weapon);
        combatant.unusable |= u32::from(!reloads) << weapon;
        combatant.reloads -= u8::from(reloads);
        self.field.refresh(id);
    }

    /// `id` drops the weapon it is using, or with `all` whatever it has in its hands.
    pub(in crate::game) fn drop_weapons(&mut self, id: Id, all: bool) {
        let Some(first) = self.field.weapon_in_hand(id) else { return };
        let (combatant, pair) = (&self.field[id], self.holds_pair(id));
        let dropped = if all && pair { combatant.held } else { 1 << first };
        let kept = if pair { combatant.held & !dropped } else { 0 };
        each(dropped).for_each(|weapon| {
            self.see(Event::Weapon { owner: id, weapon, fate: WeaponFate::Dropped })
        });
        let combatant = &mut self.field[id];
        (combatant.held, combatant.dropped, combatant.prepared) =
            (kept, combatant.dropped | dropped, 0);
        self.field.refresh(id);
    }

    /// Before its first attack `held` is all that `id` might have chosen; only one is really out.
    fn holds_pair(&self, id: Id) -> bool {
        let held = self.field[id].held;
        self.field.sheet(id).modes.iter().any(|mode| mode.second.is_some() && mode.hands == held)
    }

    /// Damages one of `owner`'s weapons by `steps`.
    pub(in crate::game) fn damage_weapon(&mut self, owner: Id, weapon: usize, steps: u8) {
        let state = self.field.weapon_mut(owner, weapon);
        state.damage = (state.damage + steps).min(WeaponState::MAJOR + 1);
        let damage = state.damage;
        let fate =
            [WeaponFate::Minor, WeaponFate::Moderate, WeaponFate::Major, WeaponFate::Destroyed]
                [usize::from(damage) - 1];
        self.see(Event::Weapon { owner, weapon, fate });
        let kept = if self.holds_pair(owner) { !(1 << weapon) } else { 0 };
        let combatant = &mut self.field[owner];
        combatant.needs_extra_dice = true;
        if damage >= WeaponState::MAJOR {
            (combatant.unusable, combatant.held) =
                (combatant.unusable | 1 << weapon, combatant.held & kept);
            self.field.refresh(owner);
        }
    }
}

//! Drawing, firing, emptying, dropping and breaking weapons.

use super::Fight;
use super::event::{Event, Observer, WeaponFate};
use crate::dice::Roller;
use crate::field::{ArmState, Status};
use crate::hint::{either, rarely};
use crate::plan::{Id, Mode, Set};
use crate::rules::Quality;

/// The places of the bits of `arms`.
fn each(arms: u32) -> impl Iterator<Item = usize> {
    Set::from_bits(arms.into()).into_iter()
}

impl<'p, R: Roller, O: Observer<'p>> Fight<'p, R, O> {
    /// Takes a weapon in hand, loaded, putting away all but those of `with`.
    pub(super) fn draw(&mut self, id: Id, arm: usize, with: u32) {
        let full = self.field.sheet(id).arms[arm].rating(Quality::LimitedAmmo);
        if full > 0 && self.field.arm(id, arm).ammo == 0 {
            let state = self.field.arm_mut(id, arm);
            (state.ammo, state.spares) = (full.into(), state.spares.saturating_sub(1));
        }
        let unit = &mut self.field[id];
        unit.held = unit.held & with | 1 << arm;
        if unit.dropped >> arm & 1 == 1 {
            unit.dropped &= !(1 << arm);
            self.field.refresh(id);
        }
    }

    /// What attacking in `mode` does to the attacker's hands and weapons.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn wield(&mut self, id: Id, mode: &Mode, mounts: u8) {
        if rarely(mode.hands & !self.field[id].held != 0) {
            // Quick Draw, or `basic` tactics, which take no account of drawing.
            self.draw_quickly(id, mode);
        }
        let unit = &mut self.field[id];
        unit.held = either(mode.swaps, mode.hands, unit.held);
        if rarely(mode.fussy) {
            self.discharge(id, mode.owner, mode.arm, mounts);
            if let Some((second, _)) = mode.second {
                self.discharge(id, mode.owner, second, mounts);
            }
        }
    }

    #[cold]
    fn draw_quickly(&mut self, id: Id, mode: &Mode) {
        for arm in each(mode.hands & !self.field[id].held) {
            if !self.field.sheet(id).orders.is_basic() {
                let what = crate::field::Manoeuvre::Draw { arm, with: u32::MAX };
                self.see(Event::Manoeuvre { who: id, what, paid: super::event::Paid::Granted });
            }
            self.draw(id, arm, u32::MAX);
        }
    }

    /// Uses up the time and ammunition of firing `mounts` of a weapon.
    pub(super) fn discharge(&mut self, id: Id, owner: Id, place: usize, mounts: u8) {
        let (arm, round) = (&self.field.sheet(owner).arms[place], self.field.board.round);
        // A crew of minions works as many like mounts as it has members.
        let gunners = if self.field.sheet(owner).pooled { 1 } else { self.field[id].alive };
        let mounts = if owner == id || mounts.max(gunners) <= 1 {
            1
        } else {
            mounts.max(gunners).min(self.field.mounts_ready(owner, place)).max(1)
        };
        if owner != id {
            let ship = self.field.ship_mut(owner);
            ship.directed = ship.directed.saturating_sub(1);
        }
        if owner != id || arm.rating(Quality::SlowFiring) > 0 {
            self.field[owner].status.set(Status::COOLING);
            let state = self.field.arm_mut(owner, place);
            state.fired =
                if round >= state.ready { mounts } else { state.fired.saturating_add(mounts) };
            state.ready = round.saturating_add(1).saturating_add(arm.rating(Quality::SlowFiring));
        }
        if arm.rating(Quality::Cocked) > 0 {
            self.field[id].prepared = 0;
        }
        if arm.rating(Quality::LimitedAmmo) > 0 {
            self.spend_ammo(owner, place, mounts);
        }
    }

    pub(super) fn spend_ammo(&mut self, owner: Id, place: usize, rounds: u8) {
        let state = self.field.arm_mut(owner, place);
        state.ammo = state.ammo.saturating_sub(rounds.into());
        if let ArmState { ammo: 0, spares, .. } = *state {
            // What takes no hand to hold is reloaded as it goes.
            if spares > 0 && !self.field.sheet(owner).arms[place].is_held() {
                return self.draw(owner, place, u32::MAX);
            }
            self.field[owner].held &= !(1 << place);
            self.field[owner].unusable |= u32::from(spares == 0) << place;
            self.field.refresh(owner);
        }
    }

    /// A Despair empties a weapon. With a spare reload, taking it in hand again puts that right.
    pub(super) fn run_dry(&mut self, id: Id, arm: usize) {
        self.see(Event::Weapon { owner: id, arm, fate: WeaponFate::Empty });
        let unit = &mut self.field[id];
        unit.held &= !(1 << arm);
        unit.unusable |= u32::from(unit.reloads == 0) << arm;
        unit.reloads = unit.reloads.saturating_sub(1);
        self.field.refresh(id);
    }

    /// `id` drops the weapon it is using, or with `all` whatever it has in its hands.
    pub(super) fn drop_weapons(&mut self, id: Id, all: bool) {
        let Some(first) = self.field.weapon_in_hand(id) else { return };
        let (unit, pair) = (&self.field[id], self.holds_pair(id));
        let dropped = if all && pair { unit.held } else { 1 << first };
        let kept = if pair { unit.held & !dropped } else { 0 };
        each(dropped)
            .for_each(|arm| self.see(Event::Weapon { owner: id, arm, fate: WeaponFate::Dropped }));
        let unit = &mut self.field[id];
        (unit.held, unit.dropped, unit.prepared) = (kept, unit.dropped | dropped, 0);
        self.field.refresh(id);
    }

    /// Before its first attack `held` is all that `id` might have chosen; only one is really out.
    fn holds_pair(&self, id: Id) -> bool {
        let held = self.field[id].held;
        self.field.sheet(id).modes.iter().any(|mode| mode.second.is_some() && mode.hands == held)
    }

    /// Damages one of `owner`'s weapons by `steps`.
    pub(super) fn damage_weapon(&mut self, owner: Id, arm: usize, steps: u8) {
        let state = self.field.arm_mut(owner, arm);
        state.wear = (state.wear + steps).min(ArmState::MAJOR + 1);
        let wear = state.wear;
        let fate =
            [WeaponFate::Minor, WeaponFate::Moderate, WeaponFate::Major, WeaponFate::Destroyed]
                [usize::from(wear) - 1];
        self.see(Event::Weapon { owner, arm, fate });
        let kept = if self.holds_pair(owner) { !(1 << arm) } else { 0 };
        let unit = &mut self.field[owner];
        unit.status.set(Status::HINDERED);
        if wear >= ArmState::MAJOR {
            (unit.unusable, unit.held) = (unit.unusable | 1 << arm, unit.held & kept);
            self.field.refresh(owner);
        }
    }

    /// A shot gives an opening to each enemy engaged with `id`, and a blow uses the one it was given.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn trade_openings(&mut self, id: Id, target: Id, mode: &Mode) {
        let foes = self.field.foes_engaged(id).when(!mode.melee);
        self.field[id].openings |= foes;
        self.field[target].openings -= Set::of(id).when(mode.melee);
    }
}

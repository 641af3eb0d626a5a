//! What talents do at once to those that they work on, and to their vehicles.

use super::effect::Effect;
use crate::dice::Roller;
use crate::game::choice::{Choice, Step};
use crate::game::decision::Decision;
use crate::game::event::{Cause, Condition, Event, Exit};
use crate::game::field::Field;
use crate::game::fight::Fight;
use crate::game::observer::Observer;
use crate::game::player::Player;
use crate::game::set::Id;
use crate::game::setup::weapon::Strike;
use crate::game::state::timed::Lasting;
use crate::game::state::weapon::WeaponState;
use crate::rules::talent::{Impact, Trait, VehicleGain};
use crate::rules::{Characteristic, Moment, Quality, Status};

/// No talent raises a characteristic past this.
const HIGHEST: u8 = 6;

impl Field<'_> {
    /// A weapon of `id`'s that is out of use only because a Despair emptied it.
    pub fn emptied_weapon(&self, id: Id) -> Option<usize> {
        let weapons = &self.sheet(id).weapons;
        (0..weapons.len()).find(|&at| {
            self[id].unusable >> at & 1 == 1
                && weapons[at].rating(Quality::LimitedAmmo) == 0
                && weapons[at].rating(Quality::NoReload) == 0
                && self.weapon(id, at).damage < WeaponState::MAJOR
        })
    }

    /// What `effect` can raise on `id`: the characteristic that it names, or else that of `id`'s
    /// first weapon, and then Brawn or Agility. None is raised twice.
    pub fn raisable(
        &self,
        id: Id,
        effect: &Effect,
        count: u8,
    ) -> impl Iterator<Item = Characteristic> {
        use Characteristic::{Agility, Brawn};
        let main = self.sheet(id).modes.first().map_or(Brawn, |mode| mode.characteristic);
        let first = effect.scope.characteristic.unwrap_or(main);
        let both = [first, if first == Brawn { Agility } else { Brawn }];
        both.into_iter().take(count.into()).filter(move |&which| {
            self[id].characteristics[which as usize] < HIGHEST
                && !self.is_under(id, Lasting::Raised(which))
        })
    }

    /// Takes back what talents have added to characteristics.
    pub fn lower_characteristics(&mut self) {
        for at in 0..self.timed.len() {
            if let (on, Lasting::Raised(which)) = (self.timed[at].on, self.timed[at].what) {
                let value = &mut self[Id::from(on)].characteristics[which as usize];
                *value = value.saturating_sub(1);
            }
        }
    }
}

impl<'p, P: Player, R: Roller, O: Observer<'p>> Fight<'p, P, R, O> {
    pub(super) fn apply_impact(
        &mut self,
        (owner, effect): (Id, &Effect),
        to: Id,
        impact: Impact,
        amount: i16,
        triumph: bool,
    ) {
        let (points, turns) = (i32::from(amount), amount.min(200) as u8);
        let sheet = self.field.sheet(to);
        let can_move = |one: Id| {
            self.field.sheet(one).body == one
                && self.field.board.standing.has(one)
                && self.field[one].immobilised == 0
        };
        let in_hand = self.field.weapon_in_hand(to);
        let (may_move, may_be_reached) =
            (can_move(to), can_move(owner) && sheet.body == to && to != owner);
        if matches!(impact, Impact::Wounds | Impact::Strain)
            && self.field.sheet(to).side != self.field.sheet(owner).side
        {
            self.field[owner].note_damage(points);
        }
        match impact {
            Impact::Wounds => self.wound(to, points, Cause::Talent),
            Impact::Strain => self.strain(to, points, Cause::Talent),
            Impact::HealWounds => self.heal(to, points, 0),
            Impact::HealStrain => self.heal(to, 0, points),
            Impact::Mend
                if self.field[to].stimpacks_used < 5
                    && !self.field.sheet(to).traits.has(Trait::Droid) =>
            {
                self.field[to].stimpacks_used += 1;
                self.heal(to, points, 0);
            }
            Impact::Mend => {}
            Impact::Stagger => self.afflict(to, Condition::Staggered, turns),
            Impact::Immobilise => self.afflict(to, Condition::Immobilised, turns),
            Impact::Disorient => self.afflict(to, Condition::Disoriented, turns),
            Impact::Prone => self.knock_over(to),
            Impact::Hobble => self.field[to].status |= Status::Hobbled,
            Impact::Fear => self.fear(to, turns, 0),
            Impact::FreeManoeuvre => self.grant_manoeuvre(to),
            Impact::FreeAttack => self.free_attack(to),
            Impact::Order => self.command(to, triumph && amount >= 2),
            Impact::ShakeOff => {
                (self.field[to].staggered, self.field[to].disoriented) = (0, 0);
                self.field.refresh(to);
            }
            Impact::Fortitude => self.field[to].status |= Status::Fortitude,
            Impact::Nerve => self.field[to].status |= Status::Nerve,
            Impact::Focus => self.field[to].status |= Status::Focus,
            Impact::Hit => {
                self.strike_flat(owner, sheet.body, &Strike::plain(sheet.body != to), points)
            }
            // Whoever holds the attack or the hit sends it on.
            Impact::TakeHit => {}
            Impact::Disengage if may_move || sheet.side != self.field.sheet(owner).side => {
                let from = self.field.foes_engaged(to).first();
                self.field.disengage(to);
                if let Some(from) = from {
                    self.see(Event::Range { who: to, to: from, band: self.field.band(to, from) });
                }
            }
            Impact::Engage if may_be_reached && !self.field[owner].engaged.has(to) => {
                self.rush(owner, to)
            }
            Impact::FreeMove if may_move => {
                if let Choice::Step(Step::Manoeuvre(what, paid)) =
                    self.ask(Decision::FreeMove { who: to })
                {
                    self.see(Event::Manoeuvre { who: to, what, paid });
                    self.perform(to, what);
                }
            }
            Impact::TakeCover if may_move && self.field.setup.environment.cover > 0 => {
                self.field.set_cover(to, true)
            }
            Impact::Disengage | Impact::Engage | Impact::FreeMove | Impact::TakeCover => {}
            Impact::Distract => {
                self.field[to].status |= Status::Distracted;
                self.field[to].needs_upkeep = true;
            }
            Impact::Disarm => self.drop_weapons(to, false),
            Impact::DamageWeapon => {
                in_hand.into_iter().for_each(|it| self.damage_weapon(to, it, turns.min(4)))
            }
            Impact::EmptyWeapon => {
                let guns = in_hand.filter(|&it| !sheet.weapons[it].skill.is_melee());
                guns.into_iter().for_each(|it| self.run_out_of_ammo(to, it));
            }
            Impact::Reload => {
                if let Some(weapon) = self.field.emptied_weapon(to) {
                    self.field[to].unusable &= !(1 << weapon);
                    self.draw(to, weapon, u32::MAX);
                }
            }
            Impact::Stimpacks => {
                self.field[to].stimpacks = self.field[to].stimpacks.saturating_add(turns)
            }
            Impact::Destiny => {
                (0..turns.min(20)).for_each(|_| self.flip_destiny(sheet.side.other(), to))
            }
            Impact::TakeTurn => {
                if self.goes_on(to) && !self.field.board.acted_this_round.has(to) {
                    self.take_turn(to);
                }
            }
            Impact::Leave if self.field.board.standing.has(to) => self.depart(to, Exit::Fled),
            Impact::Revive if !sheet.pooled => {
                let strain = 1 - self.field.strain_left(to);
                self.heal(to, self.field.wounds_to_wake(to), if strain > 1 { strain } else { 0 });
            }
            Impact::Leave | Impact::Revive => {}
            Impact::HealCritical => {
                let injuries = self.field[to].injuries.all;
                let worst =
                    (1..=turns.min(4)).rfind(|&severity| injuries.of_severity(severity) > 0);
                worst.into_iter().for_each(|severity| self.mend(to, severity));
            }
            Impact::Raise => self.raise(to, effect, turns),
        }
    }

    fn raise(&mut self, id: Id, effect: &Effect, count: u8) {
        let mut raised = [None; 2];
        self.field
            .raisable(id, effect, count)
            .zip(&mut raised)
            .for_each(|(it, place)| *place = Some(it));
        for which in raised.into_iter().flatten() {
            self.field[id].characteristics[which as usize] += 1;
            self.field[id].needs_extra_dice = true;
            self.field.add_timed(id, Lasting::Raised(which), 1, (id, Moment::RoundEnd, u8::MAX));
        }
    }

    /// `id` goes straight into an engagement with `other`.
    fn rush(&mut self, id: Id, other: Id) {
        self.field.set_cover(id, false);
        self.set_posture(id, Status::Prone, false);
        self.field.put(id, self.field[other].place);
        self.field[id].stride = 0;
        self.engage_with(id, other);
        self.see(Event::Range { who: id, to: other, band: self.field.band(id, other) });
    }

    /// Gives how `gain` lasts on `vehicle`, or else does it at once.
    pub(super) fn change_vehicle(
        &mut self,
        owner: Id,
        vehicle: Id,
        gain: VehicleGain,
        amount: i16,
    ) -> Option<Lasting> {
        let own = self.field.sheet(owner).body;
        match gain {
            VehicleGain::Faster => return Some(Lasting::Throttle),
            VehicleGain::LowerShields => return Some(Lasting::ShieldsSliced),
            VehicleGain::Slower => return Some(Lasting::Slowed),
            VehicleGain::Handling => return Some(Lasting::Nimble),
            VehicleGain::Smaller => return Some(Lasting::Smaller),
            VehicleGain::SystemStrain => self.strain_systems(vehicle, amount.into(), Cause::Talent),
            VehicleGain::Stop => self.set_speed(vehicle, 0),
            VehicleGain::Collide => self.collide(vehicle, amount > 1),
            VehicleGain::ShakePursuit => {
                self.field.end_timed(|timed| timed.what == Lasting::Advantage(vehicle as u8))
            }
            VehicleGain::ShareAdvantage => {
                for at in 0..self.field.timed.len() {
                    let it = self.field.timed[at];
                    if Id::from(it.on) == own && matches!(it.what, Lasting::Advantage(_)) {
                        self.field.add_timed(
                            vehicle,
                            it.what,
                            1,
                            (it.owner.into(), it.moment, it.left),
                        );
                    }
                }
            }
        }
        None
    }

    /// An ally pays one strain for a manoeuvre, or with `attacks` for an attack.
    fn command(&mut self, to: Id, attacks: bool) {
        let able = self.field.board.standing.has(to) && self.field.may_strain(to);
        if able && self.accepts(Decision::FollowOrder { who: to, attacks }) {
            self.strain(to, 1, Cause::Choice);
            if attacks { self.free_attack(to) } else { self.grant_manoeuvre(to) }
        }
    }

    pub(in crate::game) fn free_attack(&mut self, who: Id) {
        if self.field.board.standing.has(who)
            && self.field[who].staggered == 0
            && let Choice::Step(Step::Attack { target, mode, mounts }) =
                self.ask(Decision::FreeAttack { who })
        {
            self.attack(who, target, &self.field.sheet(who).modes[mode], mounts);
        }
    }
}

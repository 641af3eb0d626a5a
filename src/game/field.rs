//! A fight's state beside its setup: what players look at, and what the rules change.

use std::ops::{Deref, DerefMut, Index, IndexMut};

use super::by_id::ById;
use super::set::{Id, Set};
use super::setup::Setup;
use super::setup::sheet::Sheet;
use super::setup::stats::Stats;
use super::state::State;
use super::state::combatant::Combatant;
use super::state::vehicle::VehicleState;
use super::state::weapon::WeaponState;
use crate::dice::Dice;
use crate::rules::Side;

#[derive(Clone)]
pub struct Field<'p> {
    pub setup: &'p Setup,
    pub state: State,
    sheets: ById<'p, Sheet>,
    stats: ById<'p, Stats>,
}

impl Deref for Field<'_> {
    type Target = State;

    #[inline]
    fn deref(&self) -> &State {
        &self.state
    }
}

impl DerefMut for Field<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut State {
        &mut self.state
    }
}

impl Index<Id> for Field<'_> {
    type Output = Combatant;

    #[inline]
    fn index(&self, id: Id) -> &Combatant {
        &self.state.combatants[id]
    }
}

impl IndexMut<Id> for Field<'_> {
    #[inline]
    fn index_mut(&mut self, id: Id) -> &mut Combatant {
        &mut self.state.combatants[id]
    }
}

impl<'p> Field<'p> {
    pub fn new(setup: &'p Setup, state: State) -> Self {
        Self {
            setup,
            state,
            sheets: ById::new(setup.sheets.iter()),
            stats: ById::new(setup.all_stats()),
        }
    }

    /// Becomes `state`, which is of `setup`.
    #[inline]
    pub fn restore(&mut self, setup: &'p Setup, state: &State) {
        if !std::ptr::eq(self.setup, setup) {
            self.setup = setup;
            self.sheets.replace(setup.sheets.iter());
            self.stats.replace(setup.all_stats());
        }
        self.state.copy_from(state);
    }

    /// A combatant's sheet.
    #[inline]
    pub fn sheet(&self, id: Id) -> &'p Sheet {
        self.sheets.get(id)
    }

    /// A combatant's or a vehicle's.
    #[inline]
    pub fn stats(&self, id: Id) -> &'p Stats {
        self.stats.get(id)
    }

    #[inline]
    pub fn is_vehicle(&self, id: Id) -> bool {
        id >= self.combatants.len()
    }

    #[inline]
    pub fn vehicle(&self, id: Id) -> &VehicleState {
        &self.state.vehicles[id - self.state.combatants.len()]
    }

    #[inline]
    pub fn vehicle_mut(&mut self, id: Id) -> &mut VehicleState {
        &mut self.state.vehicles[id - self.state.combatants.len()]
    }

    /// Soak, or a vehicle's armour.
    #[inline]
    pub fn soak(&self, id: Id) -> i16 {
        self.combatants.get(id).map_or_else(|| self.vehicle(id).armour, |combatant| combatant.soak)
    }

    /// Wounds, or a vehicle's hull trauma.
    #[inline]
    pub fn damage_taken(&self, id: Id) -> i32 {
        self.combatants.get(id).map_or_else(|| self.vehicle(id).hull_trauma, |it| it.wounds)
    }

    /// Those left of a group or a squadron; otherwise 1, or 0 for one that is down.
    #[inline]
    pub fn members(&self, id: Id) -> u8 {
        self.combatants.get(id).map_or_else(|| self.vehicle(id).ships, |combatant| combatant.alive)
    }

    /// The dice that a combatant puts on attacks against it. A vehicle's depend on the zone hit.
    #[inline]
    pub fn guard(&self, id: Id) -> [Dice; 2] {
        self.combatants.get(id).map_or([Dice::NONE; 2], |combatant| combatant.guard)
    }

    /// The same for its defence.
    #[inline]
    pub fn personal_defense(&self, id: Id) -> [u8; 2] {
        self.combatants.get(id).map_or([0; 2], |combatant| combatant.defense)
    }

    /// A bit for each of `owner`'s weapons that is spent or broken.
    #[inline]
    pub fn unusable(&self, owner: Id) -> u32 {
        self.combatants.get(owner).map_or_else(|| self.vehicle(owner).unusable, |it| it.unusable)
    }

    #[inline]
    pub fn weapon(&self, owner: Id, weapon: usize) -> &WeaponState {
        &self.weapons[self.stats(owner).first_weapon + weapon]
    }

    #[inline]
    pub fn weapon_mut(&mut self, owner: Id, weapon: usize) -> &mut WeaponState {
        if self.is_vehicle(owner) {
            self.vehicle_mut(owner).used |= 1 << weapon;
        }
        let first = self.stats(owner).first_weapon;
        &mut self.weapons[first + weapon]
    }

    /// Who stands on `side`.
    #[inline]
    pub fn standing(&self, side: Side) -> Set {
        self.board.standing & self.setup.sides[side]
    }

    /// Who stands on `sheet`'s side, itself included.
    #[inline]
    pub fn friends(&self, sheet: &Sheet) -> Set {
        self.board.standing & sheet.allies
    }

    /// Whom `sheet` can aim at.
    #[inline]
    pub fn targets(&self, sheet: &Sheet) -> Set {
        self.board.targetable & sheet.enemies
    }

    /// The enemies that `id` is engaged with.
    #[inline]
    pub fn foes_engaged(&self, id: Id) -> Set {
        self[id].engaged & self.targets(self.sheet(id))
    }
}

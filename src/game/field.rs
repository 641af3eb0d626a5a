//! A fight's state laid out beside its setup: what players look at, and what the rules change.

use std::ops::{Deref, DerefMut, Index, IndexMut};

use enumset::EnumSet;

use super::by_id::ById;
use super::set::{Id, Set};
use super::setup::Setup;
use super::setup::sheet::Sheet;
use super::setup::stats::Stats;
use super::state::combatant::Combatant;
use super::state::timed::LastingKind;
use super::state::vehicle::VehicleState;
use super::state::weapon::WeaponState;
use super::state::{Scene, State};
use crate::dice::Dice;
use crate::hint::rarely;
use crate::model::limits::{COMBATANTS, VEHICLES};
use crate::rules::Side;

#[derive(Clone)]
pub struct Field<'p> {
    pub setup: &'p Setup,
    pub scene: Scene,
    /// The state's, each at its id modulo the length. These, and the tables of sheets, are read with
    /// no check of the index, which saves at most 8% of an attack's instructions.
    combatants: [Combatant; COMBATANTS],
    vehicles: [VehicleState; VEHICLES],
    people: usize,
    /// Holds every kind of timed effect that anyone is under, so that a rare one is soon ruled out.
    pub(super) kinds_in_play: EnumSet<LastingKind>,
    sheets: ById<'p, Sheet>,
    stats: ById<'p, Stats>,
}

impl Deref for Field<'_> {
    type Target = Scene;

    #[inline]
    fn deref(&self) -> &Scene {
        &self.scene
    }
}

impl DerefMut for Field<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Scene {
        &mut self.scene
    }
}

impl Index<Id> for Field<'_> {
    type Output = Combatant;

    #[inline]
    fn index(&self, id: Id) -> &Combatant {
        debug_assert!(id < self.people, "{id} is no combatant");
        &self.combatants[id % COMBATANTS]
    }
}

impl IndexMut<Id> for Field<'_> {
    #[inline]
    fn index_mut(&mut self, id: Id) -> &mut Combatant {
        debug_assert!(id < self.people, "{id} is no combatant");
        &mut self.combatants[id % COMBATANTS]
    }
}

impl<'p> Field<'p> {
    pub fn new(setup: &'p Setup, state: &State) -> Self {
        let mut field = Self {
            setup,
            scene: Scene::default(),
            combatants: [Combatant::default(); _],
            vehicles: [VehicleState::default(); _],
            people: 0,
            kinds_in_play: EnumSet::new(),
            sheets: ById::new(setup.sheets.iter()),
            stats: ById::new(setup.all_stats()),
        };
        field.restore(setup, state);
        field
    }

    /// The fight as it stands, in a value that is no larger than the fight.
    pub fn state(&self) -> State {
        let mut state = State::default();
        self.copy_into(&mut state);
        state
    }

    /// The same, in the room that `state` has.
    pub fn copy_into(&self, state: &mut State) {
        self.combatants().clone_into(&mut state.combatants);
        state.vehicles.clear();
        state.vehicles.extend(self.setup.vehicle_ids().map(|id| *self.vehicle(id)));
        state.scene.copy_from(&self.scene);
    }

    #[inline]
    pub fn combatants(&self) -> &[Combatant] {
        &self.combatants[..self.people]
    }

    /// `None` for a vehicle.
    #[inline]
    pub fn combatant(&self, id: Id) -> Option<&Combatant> {
        if rarely(id >= self.people) { None } else { Some(&self[id]) }
    }

    /// Becomes `state`, which is of `setup`.
    #[inline]
    pub fn restore(&mut self, setup: &'p Setup, state: &State) {
        if !std::ptr::eq(self.setup, setup) {
            self.setup = setup;
            self.sheets.replace(setup.sheets.iter());
            self.stats.replace(setup.all_stats());
        }
        self.people = state.combatants.len();
        self.combatants[..self.people].copy_from_slice(&state.combatants);
        for (id, vehicle) in (self.people..).zip(&state.vehicles) {
            *self.vehicle_mut(id) = *vehicle;
        }
        self.kinds_in_play = state.scene.timed.iter().map(|timed| timed.what.kind()).collect();
        self.scene.copy_from(&state.scene);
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
        id >= self.people
    }

    #[inline]
    pub fn vehicle(&self, id: Id) -> &VehicleState {
        debug_assert!(self.setup.vehicle_ids().contains(&id), "{id} is no vehicle");
        &self.vehicles[id % VEHICLES]
    }

    #[inline]
    pub fn vehicle_mut(&mut self, id: Id) -> &mut VehicleState {
        debug_assert!(self.setup.vehicle_ids().contains(&id), "{id} is no vehicle");
        &mut self.vehicles[id % VEHICLES]
    }

    /// Soak, or a vehicle's armour.
    #[inline]
    pub fn soak(&self, id: Id) -> i16 {
        self.combatant(id).map_or_else(|| self.vehicle(id).armour, |combatant| combatant.soak)
    }

    /// Wounds, or a vehicle's hull trauma.
    #[inline]
    pub fn damage_taken(&self, id: Id) -> i32 {
        self.combatant(id).map_or_else(|| self.vehicle(id).hull_trauma, |it| it.wounds)
    }

    /// Those left of a group or a squadron; otherwise 1, or 0 for one that is down.
    #[inline]
    pub fn members(&self, id: Id) -> u8 {
        self.combatant(id).map_or_else(|| self.vehicle(id).ships, |combatant| combatant.alive)
    }

    /// The dice that a combatant puts on attacks against it. A vehicle's depend on the zone hit.
    #[inline]
    pub fn guard(&self, id: Id) -> [Dice; 2] {
        self.combatant(id).map_or([Dice::NONE; 2], |combatant| combatant.guard)
    }

    /// The same for its defence.
    #[inline]
    pub fn personal_defense(&self, id: Id) -> [u8; 2] {
        self.combatant(id).map_or([0; 2], |combatant| combatant.defense)
    }

    /// A bit for each of `owner`'s weapons that is spent or broken.
    #[inline]
    pub fn unusable(&self, owner: Id) -> u32 {
        self.combatant(owner).map_or_else(|| self.vehicle(owner).unusable, |it| it.unusable)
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

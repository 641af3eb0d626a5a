//! A fight's state beside its setup: what players look at, and what the rules change.

use super::set::{Id, Set};
use super::setup::Setup;
use super::setup::sheet::Sheet;
use super::state::combatant::Combatant;
use super::state::timed::Timed;
use super::state::vehicle::Ship;
use super::state::weapon::WeaponState;
use super::state::{Board, Counter};
use crate::model::limits::{COMBATANTS, VEHICLES};
use crate::rules::Side;

/// With a place for any byte, an id needs no check.
const UNITS: usize = 1 << u8::BITS;

const _: () = assert!(COMBATANTS + VEHICLES <= UNITS);

pub struct Field<'p> {
    pub setup: &'p Setup,
    pub board: Board,
    pub combatants: [Combatant; UNITS],
    /// The stage's, where they can be had with no check of the index.
    pub sheets: [&'p Sheet; UNITS],
    pub weapons: Vec<WeaponState>,
    pub counters: Vec<Counter>,
    /// Whether `weapons` or `counters` differ from their setup.
    pub worn: bool,
    pub timed: Vec<Timed>,
}

impl std::ops::Index<Id> for Field<'_> {
    type Output = Combatant;

    #[inline]
    fn index(&self, id: Id) -> &Combatant {
        &self.combatants[id % UNITS]
    }
}

impl std::ops::IndexMut<Id> for Field<'_> {
    #[inline]
    fn index_mut(&mut self, id: Id) -> &mut Combatant {
        &mut self.combatants[id % UNITS]
    }
}

impl<'p> Field<'p> {
    #[inline]
    pub fn sheet(&self, id: Id) -> &'p Sheet {
        self.sheets[id % UNITS]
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

    #[inline]
    pub fn weapon(&self, owner: Id, weapon: usize) -> &WeaponState {
        &self.weapons[self.sheet(owner).first_weapon + weapon]
    }

    #[inline]
    pub fn weapon_mut(&mut self, owner: Id, weapon: usize) -> &mut WeaponState {
        self.worn = true;
        self[owner].used |= 1 << weapon;
        let first = self.sheet(owner).first_weapon;
        &mut self.weapons[first + weapon]
    }

    #[inline]
    pub fn ship(&self, vehicle: Id) -> &Ship {
        &self[vehicle].ship
    }

    #[inline]
    pub fn ship_mut(&mut self, vehicle: Id) -> &mut Ship {
        &mut self[vehicle].ship
    }

    /// An empty field with room for any of `setups`.
    pub fn new(setups: &'p [Setup]) -> Self {
        let most = |of: fn(&Setup) -> usize| setups.iter().map(of).max().unwrap_or(0);
        let mut field = Self {
            setup: &setups[0],
            board: Board::default(),
            combatants: [Combatant::default(); _],
            sheets: [&setups[0].sheets[0]; _],
            weapons: Vec::with_capacity(most(|setup| setup.weapons)),
            counters: Vec::with_capacity(most(|setup| setup.counters)),
            worn: true,
            timed: Vec::with_capacity(most(|setup| {
                setup.people * setup.people + 16 * setup.sheets.len()
            })),
        };
        field.take_setup(&setups[0]);
        field
    }

    pub fn take_setup(&mut self, setup: &'p Setup) {
        self.setup = setup;
        self.sheets.iter_mut().zip(&setup.sheets).for_each(|(place, sheet)| *place = sheet);
    }

    pub fn save(&self) -> Opened<'p> {
        let combatants = self.combatants[..self.setup.sheets.len()].to_vec();
        Opened { setup: self.setup, board: self.board, combatants, weapons: self.weapons.clone() }
    }

    #[inline]
    pub fn restore(&mut self, opened: &Opened<'p>) {
        if self.worn || !std::ptr::eq(self.setup, opened.setup) {
            if !std::ptr::eq(self.setup, opened.setup) {
                self.take_setup(opened.setup);
            }
            self.weapons.clone_from(&opened.weapons);
            self.counters.clear();
            self.counters.resize(opened.setup.counters, Counter::default());
        }
        (self.board, self.worn) = (opened.board, false);
        self.combatants[..opened.combatants.len()].copy_from_slice(&opened.combatants);
        self.timed.clear();
    }

    /// Keeps of `other` what the next encounter carries over.
    pub fn copy(&mut self, other: &Self) {
        self.take_setup(other.setup);
        let used = ..other.setup.sheets.len();
        self.combatants[used].copy_from_slice(&other.combatants[used]);
        self.board = other.board;
        self.weapons.clone_from(&other.weapons);
        self.counters.clone_from(&other.counters);
    }
}

/// A field before any die is rolled, kept to start each fight from.
pub struct Opened<'p> {
    pub setup: &'p Setup,
    pub board: Board,
    pub combatants: Vec<Combatant>,
    pub weapons: Vec<WeaponState>,
}

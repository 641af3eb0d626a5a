//! A fight as a player sees it.

use std::fmt;

use crate::game::{Field, Id, Member};
use crate::rules::{Kind, RangeBand, Side};
use crate::story::conditions;

/// The encounter that is being fought, as it stands.
#[derive(Clone, Copy)]
pub struct State<'a>(pub(super) &'a Field<'a>);

impl<'a> State<'a> {
    /// From 1. It is 0 before the first round.
    pub fn round(self) -> u32 {
        self.0.board.round.into()
    }

    /// The Destiny Points that `side` can spend.
    pub fn destiny(self, side: Side) -> u32 {
        self.0.board.destiny[side].into()
    }

    /// The party, the adversaries, then the vehicles, with the fallen and those yet to arrive.
    pub fn combatants(self) -> impl Iterator<Item = Combatant<'a>> {
        (0..self.0.setup.roster.len()).map(move |id| Combatant::new(self.0, id))
    }

    /// The first that has exactly this name.
    pub fn combatant(self, name: &str) -> Option<Combatant<'a>> {
        self.combatants().find(|it| it.name() == name)
    }
}

impl fmt::Debug for State<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("State").field("round", &self.round()).finish_non_exhaustive()
    }
}

/// A character, a group of minions, a vehicle or a squadron. For a vehicle, wounds are hull trauma,
/// strain is system strain and soak is armour.
#[derive(Clone, Copy)]
pub struct Combatant<'a> {
    field: &'a Field<'a>,
    id: Id,
}

impl<'a> Combatant<'a> {
    pub(super) fn new(field: &'a Field<'a>, id: Id) -> Self {
        Self { field, id }
    }

    fn member(self) -> &'a Member {
        &self.field.setup.roster[self.id]
    }

    /// As results name it.
    pub fn name(self) -> &'a str {
        &self.member().name
    }

    /// The side that it fights on.
    pub fn side(self) -> Side {
        self.member().side
    }

    /// `None` for a vehicle.
    pub fn kind(self) -> Option<Kind> {
        self.member().kind
    }

    /// The vehicle that it is aboard.
    pub fn aboard(self) -> Option<Self> {
        self.member().aboard.map(|id| Self { id, ..self })
    }

    /// Whether it has arrived and is still in the fight. A vehicle is while any of its crew is.
    pub fn is_standing(self) -> bool {
        let standing = self.field.on_the_field();
        match self.kind() {
            Some(_) => standing.has(self.id),
            None => !(standing & self.field.stats(self.id).company).is_empty(),
        }
    }

    /// Those left of a group or a squadron; otherwise 1, or 0 for one that is down.
    pub fn members(self) -> u32 {
        self.field.members(self.id).into()
    }

    /// The wounds that it has taken. A group pools them.
    pub fn wounds(self) -> i32 {
        self.field.damage_taken(self.id)
    }

    /// As on its sheet. A group's is that of all the members that it began with.
    pub fn wound_threshold(self) -> i32 {
        self.member().wound_threshold as i32
    }

    /// The wounds that it can still take and stay up. It is negative once it has taken more.
    pub fn wounds_left(self) -> i32 {
        self.field.wounds_left(self.id)
    }

    /// The strain that it has taken. A squadron pools it.
    pub fn strain(self) -> i32 {
        let of_vehicle = || self.field.vehicle(self.id).system_strain;
        self.field.combatant(self.id).map_or_else(of_vehicle, |it| it.strain)
    }

    /// As on its sheet; a squadron's is that of all its ships. `None` for minions and rivals, who
    /// take strain as wounds.
    pub fn strain_threshold(self) -> Option<i32> {
        let Member { strain_threshold, size, .. } = *self.member();
        strain_threshold.map(|each| i32::from(each) * i32::from(size))
    }

    /// As it is now.
    pub fn soak(self) -> i32 {
        self.field.soak(self.id).into()
    }

    /// How far off `other` is, if both are standing. Between vehicles, [`RangeBand::Engaged`] stands for close range.
    pub fn range_to(self, other: Self) -> RangeBand {
        self.field.band(self.placed(), other.placed())
    }

    /// Whose place it is at: a vehicle goes with its crew, and a squad with its leader.
    fn placed(self) -> Id {
        let id = self.field.stand_in(self.id);
        self.field.squads().find(|squad| squad.minions == id).map_or(id, |squad| squad.leader)
    }

    /// Its critical injuries or hits, and all else that affects it for now, in words for people.
    pub fn conditions(self) -> Vec<String> {
        conditions(self.field, self.id)
    }
}

/// Whether they are the same one of a fight's roster.
impl PartialEq for Combatant<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Eq for Combatant<'_> {}

impl fmt::Debug for Combatant<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name().fmt(f)
    }
}

//! What a game master may decide, whatever the dice said. The rules work out what comes of it.

use serde::{Deserialize, Serialize};

use super::combat::injuries::CriticalRoll;
use super::combat::rounds::NextTurn;
use super::event::{Cause, Condition, Event, Exit};
use super::field::Field;
use super::fight::Fight;
use super::observer::Observer;
use super::player::Player;
use super::set::{Id, Set};
use super::setup::weapon::{Harm, Strike};
use super::state::history::Mark;
use super::state::slots::Slot;
use crate::dice::{Dice, Roller};
use crate::model::{Arc, limits};
use crate::rules::{BySide, RangeBand, Scale, Side, Status};

/// The most dice of one kind that a ruling adds.
const MOST_DICE: u8 = 10;
/// What stands for the result of the first slot of an order that is given outright.
const FIRST_RESULT: i16 = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ruling {
    pub on: Id,
    /// Whom a range is from.
    pub other: Id,
    pub what: Ruled,
}

/// A fight's log holds these, so their names never change. On a vehicle, wounds are hull trauma,
/// strain is system strain, and damage is on its own scale.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "what", rename_all = "snake_case")]
pub enum Ruled {
    /// Damage that is soaked.
    Hit {
        damage: u8,
        pierce: u8,
        stun: bool,
    },
    Wounds {
        amount: u8,
    },
    Strain {
        amount: u8,
    },
    Heal {
        wounds: u8,
        strain: u8,
    },
    Critical {
        bonus: i16,
    },
    /// Its worst critical is healed or repaired.
    Mend,
    /// For so many turns from now. None ends it.
    Staggered {
        turns: u8,
    },
    Immobilised {
        turns: u8,
    },
    Disoriented {
        turns: u8,
    },
    Prone {
        is: bool,
    },
    Cover {
        is: bool,
    },
    /// For its next check.
    Dice {
        boost: u8,
        setback: u8,
        upgrades: u8,
        difficulty_upgrades: u8,
    },
    Range {
        band: RangeBand,
    },
    Leave,
    Die,
    /// One more, in the turn that is being taken.
    Action,
    Manoeuvre,
    Destiny {
        light: u8,
        dark: u8,
    },
}

impl Field<'_> {
    /// `id`, or for a vehicle the first of its crew.
    pub fn stand_in(&self, id: Id) -> Id {
        if self.is_vehicle(id) { self.stats(id).company.first().unwrap_or(0) } else { id }
    }

    /// Why `ruling` cannot be made now, if it cannot.
    pub fn obstacle_to(&self, Ruling { on, other, what }: Ruling) -> Option<&'static str> {
        use Ruled::*;
        let (one, is_vehicle) = (self.stand_in(on), self.is_vehicle(on));
        let body = self.sheet(one).body;
        let marks = if is_vehicle { self.vehicle(on).marks } else { self[on].marks };
        let is_in_squadron = !is_vehicle && body != on && self.stats(body).pooled;
        let crew = self.sheet(one).company;
        Some(match what {
            Destiny { light, dark } if light.max(dark) > limits::DESTINY => {
                "that is too many points"
            }
            Destiny { .. } | Action | Manoeuvre => return None,
            _ if !marks.is_disjoint(Mark::Dead | Mark::Gone) => "it is out of the fight for good",
            _ if self.squad_minions_in_place().has(one) => {
                "they are in a squad: rule on its leader"
            }
            Leave if crew.meets(self.board.standing | self.board.pending) => return None,
            Leave => "it is out of the fight already",
            _ if self.board.pending.has(one) => "it has yet to arrive",
            Hit { .. } | Wounds { .. } | Strain { .. } | Heal { .. } | Critical { .. } | Die
                if is_in_squadron =>
            {
                "a squadron's pilots share the fate of their ships"
            }
            Staggered { .. } | Immobilised { .. } | Disoriented { .. } | Dice { .. }
                if is_vehicle =>
            {
                "that is for its crew"
            }
            Prone { .. } | Cover { .. } if body != on => "that is for someone on foot",
            Dice { boost, setback, upgrades, difficulty_upgrades }
                if boost.max(setback).max(upgrades).max(difficulty_upgrades) > MOST_DICE =>
            {
                "that is too many dice"
            }
            Range { .. } if crew.has(self.stand_in(other)) => "they are in one place",
            Range { .. } if !self.is_present(self.stand_in(other)) => "the other is not there",
            _ => return None,
        })
    }

    fn squad_minions_in_place(&self) -> Set {
        self.setup.squad_minions() & self.board.pending
    }

    /// Whether `order` has each side as often as it has slots.
    pub fn fits_slots(&self, order: &[Side]) -> bool {
        let count = |side| order.iter().filter(|&&it| it == side).count() as u32;
        Side::BOTH.into_iter().all(|side| count(side) == self.slots.sides[side].count_ones())
    }
}

impl<'p, P: Player, R: Roller, O: Observer<'p>> Fight<'p, P, R, O> {
    /// Makes `ruling`, to which there must be no obstacle, between two steps or two turns.
    pub fn overrule(&mut self, ruling: Ruling) {
        let Ruling { on, other, what } = ruling;
        let one = self.field.stand_in(on);
        self.see(Event::Ruling(ruling));
        match what {
            Ruled::Hit { damage, pierce, stun } => {
                let is_vehicle = self.field.is_vehicle(on);
                let harm = match (stun, is_vehicle) {
                    (false, _) => Harm::Wounds,
                    (true, false) => Harm::Strain,
                    (true, true) => Harm::Ion,
                };
                let strike = Strike { pierce: pierce.into(), harm, ..Strike::plain(is_vehicle) };
                self.strike_flat(one, on, &strike, damage.into());
            }
            Ruled::Range { band } => self.set_range(one, self.field.stand_in(other), band),
            Ruled::Leave => self.depart(one, Exit::Fled),
            Ruled::Action => self.field.board.turn.action = true,
            Ruled::Manoeuvre => {
                let turn = &mut self.field.board.turn;
                (turn.free, turn.left) = (turn.free.max(1), turn.left.max(1));
            }
            Ruled::Destiny { light, dark } => self.field.board.destiny = BySide([light, dark]),
            _ if self.field.is_vehicle(on) => self.rule_on_vehicle(on, what),
            _ => self.rule_on_person(on, what),
        }
    }

    fn rule_on_person(&mut self, id: Id, what: Ruled) {
        match what {
            Ruled::Wounds { amount: amount @ 1.. } => self.wound(id, amount.into(), Cause::Hit),
            Ruled::Strain { amount } => self.strain(id, amount.into(), Cause::Hit),
            Ruled::Heal { wounds, strain } => self.heal(id, wounds.into(), strain.into()),
            Ruled::Critical { .. } if self.field.sheet(id).pooled => self.remove_members(id, 1),
            Ruled::Critical { bonus } => _ = self.roll_injury(id, bonus.into(), false, false),
            Ruled::Mend => {
                self.field[id].injuries.all.worst().into_iter().for_each(|it| self.mend(id, it))
            }
            Ruled::Staggered { turns } => {
                self.field[id].staggered = 0;
                self.impose(id, Condition::Staggered, turns);
            }
            Ruled::Immobilised { turns } => {
                self.field[id].immobilised = 0;
                self.impose(id, Condition::Immobilised, turns);
            }
            Ruled::Disoriented { turns } => {
                self.field[id].disoriented = 0;
                self.impose(id, Condition::Disoriented, turns);
            }
            Ruled::Prone { is } => self.set_posture(id, Status::Prone, is),
            Ruled::Cover { is } => self.field.set_cover(id, is),
            Ruled::Dice { boost, setback, upgrades, difficulty_upgrades } => self.add_to_next(
                id,
                Dice::boost(boost)
                    + Dice::setback(setback)
                    + Dice::upgrades(upgrades)
                    + Dice::difficulty_upgrades(difficulty_upgrades),
            ),
            Ruled::Die => self.die(id),
            _ => {}
        }
    }

    fn impose(&mut self, id: Id, what: Condition, turns: u8) {
        if turns > 0 {
            self.afflict(id, what, turns);
        }
        self.field.refresh(id);
        self.field.note_upkeep(id);
    }

    fn rule_on_vehicle(&mut self, id: Id, what: Ruled) {
        let sheet = self.field.setup.vehicle(id);
        match what {
            Ruled::Wounds { amount: amount @ 1.. } => {
                self.damage_vehicle(id, amount.into(), Harm::Wounds, CriticalRoll::default(), None)
            }
            Ruled::Strain { amount } => self.strain_systems(id, amount.into(), Cause::Hit),
            Ruled::Heal { wounds, strain } => {
                self.restore_vehicle(id, wounds.into(), strain.into())
            }
            Ruled::Critical { .. } if sheet.pooled && !sheet.per_ship => self.remove_ships(id, 1),
            Ruled::Critical { bonus } => self.roll_critical_hit(id, bonus.into(), Arc::Fore),
            Ruled::Mend => {
                let worst = self.field.vehicle(id).criticals.all.worst();
                worst.into_iter().for_each(|severity| self.repair_critical(id, severity));
            }
            Ruled::Die => self.destroy(id, false),
            _ => {}
        }
    }

    fn set_range(&mut self, id: Id, other: Id, band: RangeBand) {
        let (scale, field) = (self.field.setup.scale, &mut self.field);
        let is_on_foot = |one| field.sheet(one).body == one;
        let engages = band == RangeBand::Engaged && scale == Scale::Personal && is_on_foot(id);
        field.sheet(id).company.into_iter().for_each(|one| field.disengage(one));
        field.set_gap(id, other, scale.gap(band));
        field[id].stride = 0;
        if engages {
            field.engage(id, other);
        }
    }

    /// Lets the turn `next` go by with no one taking it.
    pub fn pass_over(&mut self, next: NextTurn) {
        let board = &mut self.field.board;
        match next {
            NextTurn::Slot { slot, .. } => board.slots_ahead &= !1 << slot,
            NextTurn::Second(id) => board.second_turns -= Set::of(id),
        }
    }

    /// Puts the slots in `order`, which must fit them. Those who have acted have used their side's first.
    pub fn reorder_slots(&mut self, order: &[Side]) {
        let (setup, old) = (self.field.setup, std::mem::take(&mut self.field.slots.order));
        let mut owners = BySide(Side::BOTH.map(|side| {
            old.iter().map(|slot| slot.owner()).filter(move |&owner| setup.sides[side].has(owner))
        }));
        for (&side, before) in order.iter().zip(0..) {
            let slot = owners[side].next().map(|owner| Slot::new(owner, FIRST_RESULT - before, 0));
            self.field.slots.order.extend(slot);
        }
        self.order_slots();
        self.field.board.slots_ahead =
            !self.field.first_slots_of(self.field.board.acted_this_round);
    }
}

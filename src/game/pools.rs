//! The dice that a fresh combatant rolls, as the rules of a fight would gather them.

use super::day::Game;
use super::field::Field;
use super::matchups::fresh_field;
use super::set::Id;
use super::setup::mode::Mode;
use super::setup::sheet::InitiativeRoll;
use super::state::line::HOME;
use super::talents::modifiers::Modifiers;
use crate::dice::{Dice, Pool};
use crate::rules::minion::group_ranks;
use crate::rules::talent::When;
use crate::rules::{RangeBand, Scale, Skill};

/// Each pool has what needs no choice, and nothing that must be paid for.
pub struct Pools<'p>(Field<'p>);

/// Who rolls, and how many of its group are left.
type Rolling = (Id, u8);

impl<'p> Pools<'p> {
    pub fn new(game: &'p Game, encounter: usize) -> Self {
        let mut field = fresh_field(game, &game.setups[encounter]);
        let start = Field::new(field.setup, &game.starts[encounter]);
        for id in field.setup.vehicle_ids() {
            let (fresh, it) = (field.vehicle_mut(id), start.vehicle(id));
            (fresh.defense, fresh.facing) = (it.defense, it.facing);
        }
        // So that no talent counts that is only for a target who has yet to act.
        field.board.acted = (0..field.setup.people).collect();
        Self(field)
    }

    fn with_members(&self, (id, members): Rolling) -> Field<'p> {
        let mut field = self.0.clone();
        field[id].ranks = group_ranks(members, &field.setup.rules);
        field
    }

    /// An attack at `band`, if it can be made there. A vehicle's shields are in it, but a person's
    /// defence is not, since that differs from one target to the next.
    pub fn attack(&self, by: Rolling, mode: &'p Mode, target: Id, band: RangeBand) -> Option<Pool> {
        let (mut field, by) = (self.with_members(by), by.0);
        let scale = field.setup.scale;
        field.put(by, HOME);
        field.put(target, HOME + scale.gap(band));
        if scale == Scale::Personal && band == RangeBand::Engaged {
            field.engage(by, target);
        }
        (field[target].guard, field[target].defense) = ([Dice::NONE; 2], [0; 2]);
        let mut attack =
            field.reaches(by, target, mode).then(|| field.declare(by, target, mode))?;
        field.add_sure_talents(&mut attack, by, When::Attacking);
        Some(field.dice(&attack).pool())
    }

    pub fn check(&self, by: Rolling, skill: Skill) -> Pool {
        self.rolled(by, skill, false)
    }

    /// Nothing, if the scenario says which side goes first.
    pub fn initiative(&self, by: Rolling) -> Option<(Skill, Pool)> {
        match self.0.sheet(by.0).initiative {
            InitiativeRoll::Placed(_) => None,
            InitiativeRoll::Plain(skill, _) | InitiativeRoll::WithTalents(skill) => {
                Some((skill, self.rolled(by, skill, true)))
            }
        }
    }

    fn rolled(&self, by: Rolling, skill: Skill, at_initiative: bool) -> Pool {
        let field = self.with_members(by);
        let mut modifiers = Modifiers::of(field.check_dice(by.0, skill));
        field.sheet(by.0).add_sure_talents(&mut modifiers, skill, at_initiative);
        modifiers.dice.pool()
    }

    /// Ranged, then melee, out of cover.
    pub fn defense(&self, id: Id) -> [u8; 2] {
        self.0.personal_defense(id)
    }
}

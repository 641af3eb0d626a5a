//! Saving and loading squads.

use super::loader::Loader;
use crate::game::field::Field;
use crate::game::set::Id;
use crate::game::state::squad::SquadState;
use crate::model::SquadStart;
use crate::model::squad::Squad;

impl Field<'_> {
    pub fn save_squad(&self, leader: Id) -> SquadStart {
        let Some(squad) = self.setup.squad_of(leader) else { return SquadStart::default() };
        if !self.board.pending.has(squad.minions) {
            return SquadStart { ended: true, ..SquadStart::default() };
        }
        let SquadState { formation, out_of_position, leader_exposed } = self[leader].squad;
        SquadStart {
            ended: false,
            formation: formation.filter(|_| formation != squad.formation),
            formation_lost: formation.is_none() && squad.formation.is_some(),
            out_of_position,
            leader_exposed,
        }
    }
}

impl Loader<'_> {
    /// Whether `id` is in a squad, if it has any members. Its leader must have been loaded.
    pub fn is_led(&self, id: Id) -> bool {
        let (field, board) = (&self.field, &self.field.board);
        field.setup.squads.iter().any(|&Squad { leader, minions, .. }| {
            minions == id
                && (board.standing | board.pending).has(leader)
                && !field.sheet(leader).start.squad.ended
        })
    }

    /// Everyone must have been loaded.
    pub fn load_squad(&mut self, leader: Id) {
        let (start, squad) =
            (self.field.sheet(leader).start.squad, self.field.setup.squad_of(leader));
        let Some(squad) = squad.filter(|it| self.field.board.pending.has(it.minions)) else {
            return self.require(
                start == SquadStart { ended: start.ended, ..SquadStart::default() },
                "squad",
                "has no squad for `squad` to describe",
                "it needs `leads`, minions who are up, and no `ended`",
            );
        };
        self.require(
            start.formation.is_none_or(|it| it.is_for_craft() == squad.flies && !start.formation_lost),
            "squad",
            "has a `formation` that its squad cannot be in",
            "close, dug in and skirmish are for a squad on foot, and none goes with `formation_lost`",
        );
        self.require(
            start.out_of_position <= self.field[squad.minions].alive,
            "squad",
            "has more minions out of position than it has",
            "lower `out_of_position`",
        );
        self.field[leader].squad = SquadState {
            formation: start.formation.or(squad.formation).filter(|_| !start.formation_lost),
            out_of_position: start.out_of_position,
            leader_exposed: start.leader_exposed,
        };
    }
}

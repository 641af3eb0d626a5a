//! Whom a talent can work on.

use super::{Field, Status};
use crate::plan::{Effect, Id, Set};
use crate::rules::talent::{Gain, Who};

impl Field<'_> {
    /// Everyone whom `owner` could use `effect` on, with `opponent` the other party if there is one.
    pub fn recipients(&self, owner: Id, effect: &Effect, opponent: Option<Id>) -> Set {
        let side = self.sheet(owner).side;
        let heals = [Gain::HealWounds, Gain::Mend, Gain::HealStrain]
            .into_iter()
            .any(|gain| effect.gives(gain).is_some());
        let fallen = self.stage.sides[side] - self.board.standing - self.board.pending;
        let wakeable =
            fallen.such_that(|one| heals && !self[one].status.has(Status::DEAD | Status::GONE));
        let (near, friends) = (self.within(owner, effect.within), self.standing(side) | wakeable);
        let foes = self.standing(side.other()) - self.stage.crew;
        let living = |foes: Set| foes.such_that(|one| !self.sheet(one).traits.has(Gain::Droid));
        let opponent = opponent.map_or(Set::EMPTY, Set::of) & foes;
        match effect.who {
            Who::Owner => Set::of(owner),
            Who::Opponent => opponent,
            Who::LivingOpponent => living(opponent),
            Who::Allies => (friends & near) - Set::of(owner),
            Who::Friends => friends & near,
            Who::Minions => {
                ((friends & near) - Set::of(owner)).such_that(|one| self.sheet(one).pooled)
            }
            Who::Enemies => foes & near,
            Who::Living => living(foes & near),
        }
    }

    /// The engaged ally or helpless enemy that `id` could put in the way of a shot.
    pub fn human_shield(&self, id: Id) -> Option<Id> {
        let side = self.sheet(id).side;
        let helpless = self.stage.sides[side.other()] - self.board.standing;
        (self[id].engaged & (self.standing(side) | helpless)).preferring(helpless).first()
    }
}

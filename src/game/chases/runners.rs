//! Who is in a chase, how fast each goes, and what that leaves them free to do.

use crate::game::field::Field;
use crate::game::set::{Id, Set};
use crate::game::setup::Setup;
use crate::game::talents::effect::Effect;
use crate::model::Arc;
use crate::rules::switches::ChasePace;
use crate::rules::talent::{Feat, Impact, Trait};
use crate::rules::{Side, Skill, Status};

impl Setup {
    #[inline]
    pub fn is_chase(&self) -> bool {
        self.goal.quarry.is_some()
    }

    pub fn is_quarry(&self, id: Id) -> bool {
        self.goal.quarry.is_some_and(|side| self.sides[side].has(id))
    }

    /// The side that a vehicle of `side` has to the enemy, if this is a chase.
    pub fn facing_in_chase(&self, side: Side) -> Option<Arc> {
        self.goal.quarry.map(|quarry| if side == quarry { Arc::Aft } else { Arc::Fore })
    }
}

impl Field<'_> {
    /// Those of `side` who run or steer, and have not given up.
    pub fn runners(&self, side: Side) -> Set {
        (self.standing(side) - self.board.fleeing)
            .such_that(|id| self.sheet(id).body == id || self.is_pilot(id))
    }

    pub fn chase_skill(&self, id: Id) -> Skill {
        let body = self.sheet(id).body;
        if body == id { Skill::Athletics } else { self.setup.vehicle(body).piloting }
    }

    /// Its vehicle's speed. On foot there is none.
    pub fn chase_speed(&self, id: Id) -> u8 {
        let body = self.sheet(id).body;
        if body == id { 0 } else { self.vehicle(body).speed }
    }

    /// Whether `id` is going anywhere. One who is not fails the check without a roll.
    pub fn is_moving(&self, id: Id) -> bool {
        let body = self.sheet(id).body;
        if body == id {
            self[id].immobilised == 0
                && !self[id].status.contains(Status::Prone)
                && !self.is_held_fast(id)
        } else {
            self.vehicle(body).speed > 0 && self.vehicle(body).tractor.is_none()
        }
    }

    /// The one who makes the quarry's check, by speed and then by dice.
    pub fn pacesetter(&self) -> Option<Id> {
        let pace = |&id: &Id| {
            let dice = self.skill_dice(id, self.chase_skill(id)).pool().strength();
            (self.is_moving(id), self.chase_speed(id), dice)
        };
        let quarry = self.runners(self.setup.goal.quarry?).into_iter();
        match self.setup.rules.chase_pace {
            ChasePace::Slowest => quarry.min_by_key(pace),
            ChasePace::Fastest => quarry.min_by_key(|id| std::cmp::Reverse(pace(id))),
        }
    }

    /// The one of the quarry from whom `pursuer`'s gap is measured.
    pub fn hindmost(&self, pursuer: Id) -> Option<Id> {
        let quarry = self.board.standing & self.sheet(pursuer).enemies;
        self.nearest(pursuer, quarry).preferring(self[pursuer].engaged).first()
    }

    /// Whether `id` can step toward `other` without changing a gap, as any move in a chase must.
    #[cold]
    pub fn is_alongside(&self, id: Id, other: Id) -> bool {
        self.sheet(id).allies.has(other) && self.gap(id, other) == 0
    }

    /// Whether `effect` would take `id` back to its pursuers, which no quarry does.
    #[cold]
    pub fn turns_back(&self, id: Id, effect: &Effect) -> bool {
        self.setup.is_quarry(id)
            && effect.gives(Feat::Leap).or(effect.gives(Impact::Engage)).is_some()
    }

    pub fn allows_losing_them(&self, id: Id) -> bool {
        let sheet = self.sheet(id);
        sheet.traits.has(Trait::LoseThem)
            && self.setup.is_quarry(id)
            && (sheet.body == id || self.is_pilot(id))
            && !self.board.hard_to_follow
    }
}

//! Whether what a talent asks for is so.

use super::context::Context;
use super::effect::Effect;
use super::modifiers::Facts;
use crate::game::field::Field;
use crate::game::set::{Id, Set};
use crate::game::state::timed::Lasting;
use crate::model::Water;
use crate::rules::talent::{Fact, Subject, Trait, Whose};
use crate::rules::{Characteristic, Kind, RangeBand, Skill, Status};

impl Field<'_> {
    /// The amount of the mark that `owner` has put on `id` with the talent of `effect`.
    pub fn mark(&self, id: Id, owner: Id, effect: &Effect) -> u8 {
        let wanted = (id as u8, owner as u8, Lasting::Mark(effect.scope.family));
        self.timed.iter().find(|it| (it.on, it.owner, it.what) == wanted).map_or(0, |it| it.amount)
    }

    /// Whether `id` has a Melee or Lightsaber weapon of a skill that is `wanted` ready.
    fn has_ready(&self, id: Id, wanted: impl Fn(Skill) -> bool) -> bool {
        let (combatant, weapons) = (&self[id], &self.sheet(id).weapons);
        // A rifle in both hands leaves none for a blade; beside a pistol, one is taken to be out.
        let in_hand = |place: usize| combatant.held >> place & 1 == 1;
        let both_hands = (0..weapons.len()).all(|place| {
            !in_hand(place) || (weapons[place].is_two_handed() && !weapons[place].skill.is_melee())
        });
        let is_kept = |place: usize| (combatant.unusable | combatant.dropped) >> place & 1 == 0;
        !both_hands && weapons.iter().enumerate().any(|(at, it)| is_kept(at) && wanted(it.skill))
    }

    /// Few sheets say so: a living NPC with Intellect 1 and only natural weapons is taken for one.
    fn is_beast(&self, id: Id) -> bool {
        let sheet = self.sheet(id);
        sheet.traits.has(Trait::Beast)
            || (sheet.kind != Kind::Pc
                && !sheet.is_droid
                && sheet.body == id
                && sheet.characteristics[Characteristic::Intellect as usize] <= 1
                && sheet.weapons.iter().any(|weapon| weapon.listed)
                && sheet.weapons.iter().all(|weapon| weapon.skill == Skill::Brawl))
    }

    /// Whether `fact` is so of `id`, or else among the `known`, for `owner`'s `effect`.
    #[inline(never)]
    pub fn holds(&self, fact: Fact, id: Id, known: Facts, (owner, effect): (Id, &Effect)) -> bool {
        use Fact::*;
        let (it, sheet) = (&self[id], self.sheet(id));
        let blade = || self.has_ready(id, |skill| skill.is_melee() && skill != Skill::Brawl);
        let allies = |band| (self.within(id, band) & self.friends(sheet)) - Set::of(id);
        let aboard = sheet.body != id;
        match fact {
            Wounded => it.wounds > 0,
            Injured => it.injuries.all.count > 0,
            Uninjured => it.injuries.all.count == 0,
            Blade => blade(),
            NoBlade => !blade(),
            Saber => self.has_ready(id, |skill| skill == Skill::Lightsaber),
            Marked => self.mark(id, owner, effect) > 0,
            OwnerMarked => self.mark(owner, owner, effect) > 0,
            InCover => it.status.contains(Status::InCover) || self.has_lasting_cover(id),
            Prone => it.status.contains(Status::Prone),
            Engaged => !self.foes_engaged(id).is_empty(),
            Outnumbered => self.heads(self.foes_engaged(id)) > 1,
            AllyEngaged => !allies(RangeBand::Engaged).is_empty(),
            AllyNear => !allies(RangeBand::Short).is_empty(),
            Aimed => it.aims > 0,
            Acted => self.board.acted_this_round.has(id),
            Disoriented => it.disoriented > 0,
            Staggered => it.staggered > 0,
            Immobilised => it.immobilised > 0,
            Afraid => it.status.contains(Status::Afraid),
            Concealed => self.setup.environment.concealment > 0,
            Underwater => self.setup.environment.water == Water::Under,
            Down => !self.board.standing.has(id),
            PastStrain => self.strain_left(id) < 0 && self.wounds_left(id) >= 0,
            Droid => sheet.is_droid,
            Living => !sheet.is_droid,
            Breathing => {
                !(sheet.is_droid
                    || sheet.traits.has(Trait::Sealed)
                    || sheet.traits.has(Trait::GasProof))
            }
            Beast => self.is_beast(id),
            Minion => sheet.kind == Kind::Minion,
            MinionOrRival => matches!(sheet.kind, Kind::Minion | Kind::Rival),
            Npc => sheet.kind != Kind::Pc,
            Small => sheet.silhouette <= 1,
            Flying => sheet.traits.has(Trait::Flight),
            ForceUser => sheet.traits.has(Trait::ForceRating) || sheet.force.rating > 0,
            Aboard => aboard,
            Piloting => self.is_pilot(id),
            SmallCraft => aboard && self.stats(sheet.body).silhouette <= 3,
            Melee | Ranged | Personal | Mounted | NotThrown | AutoFire | TwoWeapons | Pinpoint
            | Near | Far | Unready | Wounding | Unarmed | Improvised | Thrown | Blast
            | Scattering | AtEngaged | WithinMedium | ForStrain | FirstHit | Attack
            | Initiative | Fear | Breather | Chase | Poison | Passed | Failed | NoThreat
            | Despair | Unskilled | LessSkilled | SkillSeen | AtOwner | LeavingOwner
            | Deflected | DarkPips => known.has(fact),
        }
    }

    /// How many they are, counting each member of a group.
    pub fn heads(&self, those: Set) -> i16 {
        those.into_iter().map(|one| i16::from(self[one].alive)).sum()
    }

    /// The same in `context`, of the one whose moment it is.
    fn holds_in(&self, fact: Fact, context: &Context, (owner, effect): (Id, &Effect)) -> bool {
        let (id, rolled) = (context.subject, context.rolled);
        let ranks = |one: Id| context.skill.map(|it| self.sheet(one).ranks(it, self[one].ranks));
        let has_used = |one: Id| {
            self[one].attacks > 0
                && self.sheet(one).modes.first().map(|it| it.skill) == context.skill
        };
        match fact {
            Fact::Attack => context.mode.is_some(),
            Fact::Passed => rolled.passed(),
            Fact::Failed => !rolled.passed(),
            Fact::NoThreat => rolled.advantage >= 0,
            Fact::Despair => rolled.despair > 0,
            Fact::Wounding => context.wounds > 0,
            Fact::Unskilled => ranks(id) == Some(0),
            Fact::LessSkilled => ranks(id) < ranks(owner),
            Fact::SkillSeen => (0..self.setup.people).any(|one| one != id && has_used(one)),
            Fact::AtOwner => context.opponent.is_some_and(|it| self.sheet(it).company.has(owner)),
            Fact::LeavingOwner => context.left.has(owner),
            _ => self.holds(fact, id, context.facts, (owner, effect)),
        }
    }

    /// Whether all of `facts` are so of `id`.
    pub fn is_like(&self, id: Id, facts: Facts, talent: (Id, &Effect)) -> bool {
        facts.iter().all(|it| it.subject() == Subject::Owner && self.holds(it, id, facts, talent))
    }

    /// Whether `owner`'s `effect` reaches `subject`, at whose moment it would work.
    pub fn is_shared_with(&self, owner: Id, effect: &Effect, subject: Id) -> bool {
        let is_near = |band| self.within(owner, band).has(subject);
        owner == subject
            || (self.board.standing.has(owner)
                && effect.scope.whose != Whose::Owner
                && effect.scope.near.is_none_or(is_near))
    }

    /// Whether all that `owner`'s `effect` asks for is so in `context`.
    pub fn suits(&self, owner: Id, effect: &Effect, context: &Context) -> bool {
        let (scope, talent) = (&effect.scope, (owner, effect));
        let described = |it| self.is_like(it, scope.against, talent);
        context.skill.is_none_or(|skill| effect.works_with(skill))
            && scope.weapon.is_none_or(|it| {
                context.mode.is_some_and(|mode| (mode.owner, mode.weapon) == (owner, it))
            })
            && self.is_shared_with(owner, effect, context.subject)
            && effect.needs.iter().all(|fact| self.holds_in(fact, context, talent))
            && !scope.unless.iter().any(|fact| self.holds_in(fact, context, talent))
            && (scope.against == Facts::default() || context.opponent.is_some_and(described))
    }
}

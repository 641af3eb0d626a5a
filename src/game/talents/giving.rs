//! Whom a talent works on, and what it does to them.

use super::effect::{Effect, Usage};
use super::modifiers::dice_of;
use crate::dice::{Dice, Roller};
use crate::game::choice::{Choice, Step};
use crate::game::decision::Decision;
use crate::game::event::{Cause, Condition, Event, Occasion};
use crate::game::field::Field;
use crate::game::fight::Fight;
use crate::game::observer::Observer;
use crate::game::player::Player;
use crate::game::set::{Id, Set};
use crate::game::state::timed::Lasting;
use crate::rules::talent::{Gain, Impact, Trait, Who};
use crate::rules::{Moment, Status};

/// Talents may set off talents only so deep.
const MOST_DEPTH: u8 = 3;

impl Field<'_> {
    /// Everyone whom `owner` could use `effect` on, with `opponent` the other party if there is one.
    pub fn recipients(&self, owner: Id, effect: &Effect, opponent: Option<Id>) -> Set {
        let side = self.sheet(owner).side;
        let heals = [Impact::HealWounds, Impact::Mend, Impact::HealStrain]
            .into_iter()
            .any(|gain| effect.gives(gain).is_some());
        let fallen = self.setup.sides[side] - self.board.standing - self.board.pending;
        let wakeable = fallen.such_that(|one| heals && !self[one].is_dead_or_gone());
        let (near, friends) = (self.within(owner, effect.within), self.standing(side) | wakeable);
        let foes = self.standing(side.other()) - self.setup.crew;
        let living = |foes: Set| foes.such_that(|one| !self.sheet(one).traits.has(Trait::Droid));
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
        let helpless = self.setup.sides[side.other()] - self.board.standing;
        (self[id].engaged & (self.standing(side) | helpless)).preferring(helpless).first()
    }
}

impl<'p, P: Player, R: Roller, O: Observer<'p>> Fight<'p, P, R, O> {
    /// Gives what `effect` gives to those that its owner picks.
    pub(in crate::game) fn give_to_recipients(
        &mut self,
        owner: Id,
        effect: &'p Effect,
        mut usage: Usage,
        opponent: Option<Id>,
    ) {
        if self.depth >= MOST_DEPTH
            || !effect.gives.iter().any(|&(gain, _)| gain.goes_to_recipients())
        {
            return;
        }
        self.depth += 1;
        let mut among = self.field.recipients(owner, effect, opponent);
        for _ in 0..effect.count.map_or(i16::MAX, |count| count.of(usage)) {
            let decision = Decision::Recipient { who: owner, effect, usage, among };
            let Some(to) = (!among.is_empty()).then(|| self.pick(decision)).flatten() else {
                break;
            };
            among -= Set::of(to);
            if to != owner {
                self.see(Event::Affects { who: to, effect });
            }
            if let Some((skill, difficulty)) = effect.resist {
                let rolled = self.check(to, Occasion::Talent, skill, Dice::difficulty(difficulty));
                if rolled.passed() {
                    continue;
                }
                usage.threat = (-rolled.advantage).max(0);
            }
            for &(gain, sum) in &effect.gives {
                self.give(owner, effect, to, gain, sum.of(usage), usage.triumph);
            }
            (usage.advantage, usage.triumph) = (0, false);
        }
        self.depth -= 1;
    }

    fn give(&mut self, owner: Id, effect: &Effect, to: Id, gain: Gain, amount: i16, triumph: bool) {
        let lasting = match gain {
            _ if amount <= 0 => return,
            Gain::Impact(impact) => return self.apply_impact(owner, to, impact, amount, triumph),
            Gain::Dice(gain) => match dice_of(gain, amount).filter(|_| effect.lasts.is_none()) {
                Some(dice) => return self.add_to_next(to, dice),
                None => Lasting::Dice(gain),
            },
            Gain::Protection(gain) => Lasting::Protection(gain),
            // These go into the roll or the hit in hand, or hold all the time.
            Gain::Check(_) | Gain::Attack(_) | Gain::Reduction(_) | Gain::Trait(_) => return,
        };
        let span = self.span(owner, to, lasting, effect.lasts.unwrap_or(1));
        self.field.add_timed(to, lasting, amount.min(200) as u8, span);
    }

    fn apply_impact(&mut self, owner: Id, to: Id, impact: Impact, amount: i16, triumph: bool) {
        let (points, turns) = (i32::from(amount), amount.min(200) as u8);
        if matches!(impact, Impact::Wounds | Impact::Strain)
            && self.field.sheet(to).side != self.field.sheet(owner).side
        {
            self.field[owner].note_damage(points);
        }
        match impact {
            Impact::Wounds => self.wound(to, points, Cause::Talent),
            Impact::Strain => self.strain(to, points, Cause::Talent),
            Impact::HealWounds => self.heal(to, points, 0),
            Impact::HealStrain => self.heal(to, 0, points),
            Impact::Mend
                if self.field[to].stimpacks_used < 5
                    && !self.field.sheet(to).traits.has(Trait::Droid) =>
            {
                self.field[to].stimpacks_used += 1;
                self.heal(to, points, 0);
            }
            Impact::Mend => {}
            Impact::Stagger => self.afflict(to, Condition::Staggered, turns),
            Impact::Immobilise => self.afflict(to, Condition::Immobilised, turns),
            Impact::Disorient => self.afflict(to, Condition::Disoriented, turns),
            Impact::Prone => self.knock_over(to),
            Impact::Hobble => self.field[to].status |= Status::Hobbled,
            Impact::Fear => self.fear(to, turns, 0),
            Impact::FreeManoeuvre => self.grant_manoeuvre(to),
            Impact::FreeAttack => self.free_attack(to),
            Impact::Order => self.command(to, triumph && amount >= 2),
            Impact::ShakeOff => {
                (self.field[to].staggered, self.field[to].disoriented) = (0, 0);
                self.field.refresh(to);
            }
            Impact::Fortitude => self.field[to].status |= Status::Fortitude,
        }
    }

    /// When `rounds` of `what` end: as a turn of its owner starts, unless that would take away
    /// the owner's own dice just before it could roll them.
    fn span(&self, owner: Id, to: Id, what: Lasting, rounds: u8) -> (Id, Moment, u8) {
        if to != owner || matches!(what, Lasting::Protection(_)) {
            return (owner, Moment::TurnStart, rounds);
        }
        let (.., turn_ends) = self.through_next_turn(owner);
        let spent = turn_ends > 1 && !self.field.board.turn.action;
        (owner, Moment::TurnEnd, rounds.saturating_add(spent.into()))
    }

    /// An ally pays one strain for a manoeuvre, or with `attacks` for an attack.
    fn command(&mut self, to: Id, attacks: bool) {
        let able = self.field.board.standing.has(to) && self.field.may_strain(to);
        if able && self.accepts(Decision::FollowOrder { who: to, attacks }) {
            self.strain(to, 1, Cause::Choice);
            if attacks { self.free_attack(to) } else { self.grant_manoeuvre(to) }
        }
    }

    fn free_attack(&mut self, who: Id) {
        if self.field.board.standing.has(who)
            && self.field[who].staggered == 0
            && let Choice::Step(Step::Attack { target, mode, mounts }) =
                self.ask(Decision::FreeAttack { who })
        {
            self.attack(who, target, &self.field.sheet(who).modes[mode], mounts);
        }
    }
}

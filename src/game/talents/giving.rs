//! Whom a talent works on, and for how long.

use super::effect::{Effect, Usage};
use super::modifiers::dice_of;
use super::reacting::MOST_DEPTH;
use crate::dice::Roller;
use crate::game::decision::Decision;
use crate::game::event::Event;
use crate::game::field::Field;
use crate::game::fight::Fight;
use crate::game::observer::Observer;
use crate::game::player::Player;
use crate::game::set::{Id, Set};
use crate::game::state::timed::Lasting;
use crate::rules::talent::{Gain, Impact, MarkGain, Span, Trait, VehicleGain, Who};
use crate::rules::{Moment, Scale, Side};

impl Field<'_> {
    /// Everyone whom `owner` could use `effect` on, at its own moment or the `subject`'s, with
    /// `opponent` the other party if there is one.
    pub fn recipients(
        &self,
        owner: Id,
        effect: &Effect,
        subject: Option<Id>,
        opponent: Option<Id>,
    ) -> Set {
        let (side, subject) = (self.sheet(owner).side, subject.unwrap_or(owner));
        let heals = || {
            let healing = [Impact::HealWounds, Impact::Mend, Impact::HealStrain, Impact::Revive];
            healing.into_iter().any(|gain| effect.gives(gain).is_some())
        };
        let fallen = self.setup.sides[side] - self.board.standing - self.board.pending;
        let wakeable = fallen.such_that(|one| !self[one].is_dead_or_gone() && heals());
        let (near, friends) = (self.within(subject, effect.within), self.standing(side) | wakeable);
        let on_foot = self.board.standing - self.setup.crew;
        let foes = on_foot & self.setup.sides[side.other()];
        let living = |foes: Set| foes.such_that(|one| !self.sheet(one).traits.has(Trait::Droid));
        let other = opponent.map_or(Set::EMPTY, Set::of);
        let opponent = other & on_foot & self.sheet(subject).enemies;
        let pilots = |side: Side| {
            let is_near = |one| {
                self.setup.scale == Scale::Personal || self.band(subject, one) <= effect.within
            };
            (self.standing(side) & self.setup.crew)
                .such_that(|one| self.is_pilot(one) && is_near(one))
        };
        let those = match effect.who {
            Who::Owner => Set::of(subject),
            Who::Giver => Set::of(owner),
            Who::Patient => other,
            Who::Opponent => opponent,
            Who::LivingOpponent => living(opponent),
            Who::Allies => (friends & near) - Set::of(owner),
            Who::Friends => friends & near,
            Who::Minions => {
                ((friends & near) - Set::of(owner)).such_that(|one| self.sheet(one).pooled)
            }
            Who::Enemies => foes & near,
            Who::Living => living(foes & near),
            Who::OpponentVehicle => {
                let crew = other.first().map_or(Set::EMPTY, |it| self.sheet(it).company);
                crew.such_that(|one| self.is_pilot(one))
            }
            Who::EnemyVehicles => pilots(side.other()),
            Who::AlliedVehicles => pilots(side) - self.sheet(owner).company,
        };
        match effect.is_plain {
            true => those,
            false => those.such_that(|one| self.is_like(one, effect.scope.among, (owner, effect))),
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
    /// Gives what `effect` gives to those that its owner picks, and tells who had it.
    pub(in crate::game) fn give_to_recipients(
        &mut self,
        owner: Id,
        effect: &'p Effect,
        usage: Usage,
        opponent: Option<Id>,
    ) -> Set {
        if !effect.gives.iter().any(|(gain, _)| gain.is_given_away(effect.when)) {
            return Set::EMPTY;
        }
        let among = self.field.recipients(owner, effect, usage.subject, opponent);
        self.give_to_some_of(owner, effect, usage, among)
    }

    /// The same for those that it picks from `among`.
    pub(in crate::game) fn give_to_some_of(
        &mut self,
        owner: Id,
        effect: &'p Effect,
        mut usage: Usage,
        mut among: Set,
    ) -> Set {
        let given = || effect.gives.iter().filter(|(gain, _)| gain.is_given_away(effect.when));
        let mut affected = Set::EMPTY;
        if self.depth >= MOST_DEPTH || given().next().is_none() {
            return affected;
        }
        self.depth += 1;
        for _ in 0..effect.count.map_or(i16::MAX, |count| count.of(usage)) {
            let decision = Decision::Recipient { who: owner, effect, usage, among };
            let picked = match among.first() {
                Some(_) if effect.is_plain || !effect.who.is_one() => self.pick(decision),
                only => only,
            };
            let Some(to) = picked else { break };
            among -= Set::of(to);
            if to != owner && (effect.chosen || given().any(|(gain, _)| gain.is_worth_telling())) {
                self.see(Event::Affects { who: to, effect });
            }
            if !self.overcomes(owner, effect, to, &mut usage) {
                continue;
            }
            for &(gain, sum) in given() {
                self.give(owner, effect, to, gain, sum.of(usage), usage.triumph);
            }
            affected |= Set::of(to);
            usage.spend_symbols();
        }
        self.depth -= 1;
        affected
    }

    fn give(
        &mut self,
        owner: Id,
        effect: &Effect,
        mut to: Id,
        gain: Gain,
        amount: i16,
        triumph: bool,
    ) {
        let (count, mark) = (amount.clamp(0, 200) as u8, Lasting::Mark(effect.scope.family));
        let lasting = match gain {
            _ if amount <= 0 => return,
            Gain::Impact(impact) => {
                return self.apply_impact((owner, effect), to, impact, amount, triumph);
            }
            Gain::Dice(gain) => match dice_of(gain, amount).filter(|_| effect.lasts.is_none()) {
                Some(dice) => return self.add_to_next(to, dice),
                None => Lasting::Dice(gain),
            },
            Gain::Protection(gain) => Lasting::Protection(gain),
            Gain::Ongoing(gain) => return self.give_ongoing((owner, effect), to, gain, amount),
            Gain::Feat(feat) => return self.apply_feat(owner, effect, to, feat, amount),
            Gain::Mark(MarkGain::Mark) => mark,
            Gain::Mark(MarkGain::Unmark) => {
                return self.field.end_timed(|timed| {
                    let is_it =
                        (timed.on, timed.owner, timed.what) == (to as u8, owner as u8, mark);
                    timed.amount = timed.amount.saturating_sub(count * u8::from(is_it));
                    is_it && timed.amount == 0
                });
            }
            Gain::Vehicle(_) if self.field.sheet(to).body == to => return,
            Gain::Vehicle(gain) => {
                to = self.field.sheet(to).body;
                let Some(lasting) = self.change_vehicle(owner, to, gain, amount) else { return };
                lasting
            }
            // These go into the roll or the hit in hand, or hold all the time.
            Gain::Check(_)
            | Gain::Attack(_)
            | Gain::Reduction(_)
            | Gain::Trait(_)
            | Gain::Roll(_)
            | Gain::Weapon(_)
            | Gain::Injury(_) => return,
        };
        let span = match effect.scope.span {
            Some(Span::Round) => (owner, Moment::RoundEnd, 1),
            Some(Span::NextTurn) => self.through_next_turn(owner),
            Some(Span::Encounter) => (owner, Moment::RoundEnd, u8::MAX),
            None => self.span(owner, to, lasting, effect.lasts.unwrap_or(1)),
        };
        self.field.add_timed(to, lasting, count, span);
        if gain == VehicleGain::Slower.into() {
            self.set_speed(to, self.field.vehicle(to).speed.min(self.field.top_speed(to)));
        }
    }

    /// When `rounds` of `what` end: as a turn of its owner starts, unless that would take away
    /// the owner's own dice just before it could roll them.
    fn span(&self, owner: Id, to: Id, what: Lasting, rounds: u8) -> (Id, Moment, u8) {
        if to != owner || !matches!(what, Lasting::Dice(_)) {
            return (owner, Moment::TurnStart, rounds);
        }
        let (.., turn_ends) = self.through_next_turn(owner);
        let spent = turn_ends > 1 && !self.field.board.turn.action;
        (owner, Moment::TurnEnd, rounds.saturating_add(spent.into()))
    }
}

//! Using a power as a step of a turn: whom it is aimed at, resisting, and what it gives.

use super::dice::with_way;
use super::roll::ForceRoll;
use super::sheet::{Power, PowerUse};
use crate::dice::{Dice, Roller, Symbols};
use crate::game::choice::{Action, Choice, Step};
use crate::game::decision::Decision;
use crate::game::event::{Cause, Occasion};
use crate::game::field::Field;
use crate::game::fight::Fight;
use crate::game::observer::Observer;
use crate::game::player::Player;
use crate::game::set::{Id, Set};
use crate::game::talents::context::Context;
use crate::game::talents::effect::{Effect, Usage};
use crate::rules::Kind;
use crate::rules::talent::Trait;
use crate::rules::talent::{Feat, Ongoing, When};

/// How hard someone is to use a power on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Resistance {
    /// The dice of the opposed check, if there is one.
    pub dice: Option<Dice>,
    pub failures: u8,
    pub fewer_points: u8,
}

impl Resistance {
    fn is_within(self, other: Self) -> bool {
        self.dice.is_none_or(|own| other.dice.is_some_and(|dice| own.within(dice)))
            && self.failures <= other.failures
            && self.fewer_points <= other.fewer_points
    }
}

impl Field<'_> {
    pub fn resistance(&self, power: &Power, target: Id) -> Resistance {
        let has_a_say = matches!(self.sheet(target).kind, Kind::Pc | Kind::Nemesis);
        let test = power.test.filter(|test| test.by_anyone || has_a_say);
        let against_powers = |what| self.ongoing(target, what) * u8::from(power.is_power);
        Resistance {
            dice: test.map(|test| {
                let (sheet, skill) = (self.sheet(target), test.against);
                let least = sheet.traits[Trait::ResistsPowers] * u8::from(power.is_power);
                let ranks = sheet.ranks(skill, self[target].ranks).max(least.min(6));
                Dice::opposed(self[target].characteristics[skill.characteristic() as usize], ranks)
            }),
            failures: against_powers(Ongoing::Suppress),
            fewer_points: against_powers(Ongoing::FewerPoints),
        }
    }

    /// Everyone whom some way of `power` could reach.
    pub fn power_targets(&self, id: Id, power: &Power) -> Set {
        self.recipients(id, &power.effect, None, None) - self.barred(id)
    }

    /// Those of `among` that one roll against `target` is good for: it and all who resist no more.
    pub fn no_harder_than(&self, power: &Power, target: Id, among: Set) -> Set {
        let hardest = self.resistance(power, target);
        among.such_that(|other| self.resistance(power, other).is_within(hardest))
    }

    /// Whether `step` is a use of a Force power that `id` can make, given an action.
    pub fn allows_power(&self, id: Id, step: Step) -> bool {
        let sheet = self.sheet(id);
        let is_power = |place: Option<u8>| place.is_some_and(|at| sheet.force.power(at).is_power);
        match step {
            Step::Attack { target, mode, mounts: 1 } => {
                self.allows_attack(id, target, mode) && is_power(sheet.modes[mode].power)
            }
            Step::Action(Action::Talent(place)) => {
                self.allows_talent(id, When::Action, place)
                    && is_power(sheet.effects(When::Action)[place].power)
            }
            _ => false,
        }
    }
}

impl<'p, P: Player, R: Roller, O: Observer<'p>> Fight<'p, P, R, O> {
    /// Uses the step `effect`, which is the power at that place.
    #[inline(never)]
    pub(in crate::game) fn use_power(&mut self, id: Id, effect: &'p Effect, power: u8) {
        let power = self.field.sheet(id).force.power(power);
        self.pay(id, effect, 0);
        let (mut among, mut resistance) =
            (self.field.power_targets(id, power), Resistance::default());
        let mut target = None;
        if effect.who.is_hostile() {
            let decision = Decision::PowerTarget { who: id, power, among };
            let Some(aimed_at) = (!among.is_empty()).then(|| self.pick(decision)).flatten() else {
                return;
            };
            (among, target) = (self.field.no_harder_than(power, aimed_at, among), Some(aimed_at));
            resistance = self.field.resistance(power, aimed_at);
        }
        let opposed = power.test.map(|test| test.skill).zip(resistance.dice);
        let check = effect.check.map(|(skill, difficulty)| (skill, Dice::difficulty(difficulty)));
        let failures = Symbols { success: -i16::from(resistance.failures), ..Symbols::default() };
        let context =
            Context { has_force_dice: power.rolls_force_dice(), ..Context::between(id, target) };
        let rolled = (check.or(opposed)).map(|(skill, dice)| {
            self.check_in(context, Occasion::Talent, skill, dice, 0) + failures
        });
        let roll = self.field.force_roll(id, power);
        let may_cross = roll.may_cross && !effect.destiny;
        let roll = ForceRoll { may_cross, lost: resistance.fewer_points, rolled, among, ..roll };
        let Some((way, dark)) = self.spend_force(roll) else { return };
        let rolled = with_way(rolled.unwrap_or_default(), way);
        let usage = Usage {
            paid: dark,
            successes: rolled.success,
            advantage: rolled.advantage.max(0),
            triumph: rolled.triumph > 0,
            ..Usage::default()
        };
        if let Some(place) = way.sustained_by.map(usize::from) {
            self.commit(id, place, self.field.sheet(id).force.commitments[place].least);
        }
        let among = among & self.field.recipients(id, &way.effect, None, None);
        self.give_way(id, way, usage, among);
        if let Some(target) = target.filter(|_| dark > 0 && power.is_power) {
            self.suffer_backlash(id, target);
        }
        // Whoever fell to the price of its own power keeps nothing up.
        if !self.field.board.standing.has(id) {
            self.field.end_timed_of(id);
            self.field.release_all(id);
        }
    }

    /// Gives what `way` gives to those of `among` that `id` picks.
    pub(in crate::game) fn give_way(
        &mut self,
        id: Id,
        way: &'p PowerUse,
        usage: Usage,
        among: Set,
    ) {
        let affected = self.give_to_some_of(id, &way.effect, usage, among);
        if let Some(effect) = &way.for_the_first
            && let decision = (Decision::Recipient { who: id, effect, usage, among: affected })
            && let Some(first) = (!affected.is_empty()).then(|| self.pick(decision)).flatten()
        {
            self.give_to_some_of(id, effect, usage, Set::of(first));
        }
        self.strain(id, way.amount(Feat::UserStrain).into(), Cause::Talent);
    }

    pub(in crate::game) fn suffer_backlash(&mut self, id: Id, target: Id) {
        self.strain(id, self.field.ongoing(target, Ongoing::Backlash).into(), Cause::Talent);
    }

    /// `id` uses a Force power that costs it no action.
    pub(in crate::game) fn use_free_power(&mut self, id: Id) {
        if !self.field.board.standing.has(id) || self.field[id].staggered > 0 {
            return;
        }
        let sheet = self.field.sheet(id);
        match self.ask(Decision::FreePower { who: id }) {
            Choice::Step(Step::Attack { target, mode, .. }) => {
                self.attack(id, target, &sheet.modes[mode], 1)
            }
            Choice::Step(Step::Action(Action::Talent(place))) => {
                self.use_talent(id, &sheet.effects(When::Action)[place])
            }
            _ => {}
        }
    }
}

//! Rolling Force dice, and spending their pips.

use super::roll::ForceRoll;
use super::sheet::{Power, PowerUse};
use crate::dice::{Pips, Roller, Symbols};
use crate::game::choice::Choice;
use crate::game::decision::{Decision, Trigger};
use crate::game::event::{Cause, Event};
use crate::game::field::Field;
use crate::game::fight::Fight;
use crate::game::observer::Observer;
use crate::game::player::Player;
use crate::game::set::{Id, Set};
use crate::game::talents::context::Context;
use crate::game::talents::effect::{Effect, Usage};
use crate::game::talents::modifiers::Facts;
use crate::rules::talent::{CheckGain, DiceGain, Fact, Impact, Ongoing, RollGain, Trait, When};

/// The most Force dice in one roll.
const MOST_DICE: u8 = 20;

impl<'p> Field<'p> {
    /// The dice that `id` has to roll: its rating, less what is committed.
    pub fn force_dice(&self, id: Id) -> u8 {
        let force = &self.sheet(id).force;
        let rating = force.rating.saturating_add(self.ongoing(id, Ongoing::ForceDice));
        let committed = (0..force.commitments.len()).map(|place| self.committed(id, place));
        committed.fold(rating.min(MOST_DICE), u8::saturating_sub)
    }

    /// Whether `id` has the dice that `effect` needs: committed to it, or free to roll.
    #[inline(never)]
    pub fn has_force_for(&self, id: Id, effect: &Effect) -> bool {
        let can_roll = |power: &Power| {
            self.force_dice(id) > 0 || (power.least_points() == 0 && effect.when.is_step())
        };
        (!effect.scope.second_destiny || self.board.destiny[self.sheet(id).side] > 1)
            && effect
                .commitment
                .is_none_or(|(place, dice)| self.committed(id, place.into()) >= dice)
            && effect.power.is_none_or(|place| can_roll(self.sheet(id).force.power(place)))
    }

    /// A roll of `power` by `id` before any die is thrown.
    pub fn force_roll(&self, id: Id, power: &'p Power) -> ForceRoll<'p> {
        let sheet = self.sheet(id);
        ForceRoll {
            who: id,
            power,
            is_dark: sheet.force.is_dark,
            dice: self.force_dice(id),
            pips: Pips { light: 0, dark: 0 },
            lost: 0,
            may_cross: self.board.destiny[sheet.side] > 0 && self.may_strain(id),
            crosses_freely: sheet.traits.has(Trait::EitherSide) && self.may_strain(id),
            rolled: None,
            among: Set::EMPTY,
            attack: None,
        }
    }

    /// The pips that talents and allies add to each of `id`'s rolls for a power.
    pub fn added_pips(&self, id: Id) -> Pips {
        let (own, dark) = (self.ongoing(id, Ongoing::OwnPips), self.sheet(id).force.is_dark);
        Pips {
            light: self.ongoing(id, Ongoing::LightPips) + own * u8::from(!dark),
            dark: self.ongoing(id, Ongoing::DarkPips) + own * u8::from(dark),
        }
    }

    /// Whether `roll` can be spent in its way at that place.
    pub fn allows_way(&self, roll: &ForceRoll, place: usize) -> bool {
        let can_sustain = |place: u8| {
            let commitment = &self.sheet(roll.who).force.commitments[usize::from(place)];
            self.committed(roll.who, place.into()) == 0
                && self.force_dice(roll.who) >= commitment.least
        };
        let way = roll.power.ways.get(place);
        way.is_some_and(|way| roll.covers(way) && way.sustained_by.is_none_or(can_sustain))
    }
}

impl<'p, P: Player, R: Roller, O: Observer<'p>> Fight<'p, P, R, O> {
    /// Throws the dice of `roll`, and has its user spend them. Gives the way that it chose, and the
    /// dark pips that went into it.
    pub(in crate::game) fn spend_force(&mut self, roll: ForceRoll) -> Option<(&'p PowerUse, u8)> {
        let spent = self.throw_and_spend(roll);
        if roll.power.is_power && self.field.sheet(roll.who).reacts_at.contains(When::AfterPower) {
            let facts = Facts::default().with(Fact::DarkPips, spent.is_some_and(|it| it.1 > 0));
            self.react(When::AfterPower, &mut Context { facts, ..Context::of(roll.who) });
        }
        spent
    }

    fn throw_and_spend(&mut self, mut roll: ForceRoll) -> Option<(&'p PowerUse, u8)> {
        let (id, sheet) = (roll.who, self.field.sheet(roll.who));
        let power = sheet.force.powers.iter().find(|&it| std::ptr::eq(it, roll.power))?;
        if power.rolls_force_dice() && roll.dice > 0 {
            self.throw_force_dice(&mut roll);
            let enough = power.ways.iter().any(|way| roll.crossing(way).is_some());
            self.see(Event::Force { who: id, dice: roll.dice, pips: roll.pips, enough });
        }
        let is_open = (0..power.ways.len()).any(|place| self.field.allows_way(&roll, place));
        if !is_open || !self.field.board.standing.has(id) {
            return None;
        }
        let Choice::Spend(place) = self.ask(Decision::ForcePoints { roll: &roll }) else {
            return None;
        };
        let way = &power.ways[usize::from(place)];
        let crossed = roll.crossing(way)?;
        if way.points.max(way.advantage).max(way.triumph) > 0 {
            self.see(Event::ForceSpent { who: id, way, crossed });
        }
        if crossed > 0 && !roll.crosses_freely {
            self.flip_destiny(sheet.side, id);
        }
        self.strain(id, crossed.into(), Cause::Choice);
        Some((way, roll.dark_pips(way, crossed)))
    }

    fn throw_force_dice(&mut self, roll: &mut ForceRoll) {
        let id = roll.who;
        let talents = self.field.sheet(id).effects(When::ForceCheck);
        let amount = |effect: &Effect, gain: Ongoing| {
            effect.gives(gain).map_or(0, |sum| sum.fixed.clamp(0, MOST_DICE.into()) as u8)
        };
        let gives_dice = |effect: &&Effect| effect.gives(Ongoing::ForceDice).is_some();
        for effect in talents.iter().filter(gives_dice) {
            if self.use_on_force_roll(roll, effect) {
                roll.dice = (roll.dice + amount(effect, Ongoing::ForceDice)).min(MOST_DICE);
            }
        }
        let talents = talents.iter().filter(|it| roll.power.is_power && !gives_dice(it));
        let talents: arrayvec::ArrayVec<_, 8> = talents.take(8).collect();
        // Dice are told apart only for a talent that rolls some of them again.
        let singly =
            talents.iter().any(|it| (1..roll.dice).contains(&amount(it, Ongoing::ForceReroll)));
        let (throws, each) = if singly { (roll.dice, 1) } else { (1, roll.dice) };
        let mut thrown: arrayvec::ArrayVec<Pips, { MOST_DICE as usize }> =
            (0..throws).map(|_| self.roller.force(each)).collect();
        let mut added = Pips { light: 0, dark: 0 };
        if roll.power.is_power {
            added = self.field.added_pips(id);
        }
        let total = |thrown: &[Pips], added: Pips| thrown.iter().fold(added, |a, &b| plus(a, b));
        roll.pips = total(&thrown, added);
        for effect in talents {
            for _ in 0..effect.times {
                if !self.use_on_force_roll(roll, effect) {
                    break;
                }
                let again = amount(effect, Ongoing::ForceReroll);
                thrown.sort_by_key(|pips| if roll.is_dark { pips.dark } else { pips.light });
                for pips in thrown.iter_mut().take(again.into()) {
                    *pips = self.roller.force(each);
                }
                let own = amount(effect, Ongoing::OwnPips);
                let light = amount(effect, Ongoing::LightPips) + own * u8::from(!roll.is_dark);
                let dark = amount(effect, Ongoing::DarkPips) + own * u8::from(roll.is_dark);
                added = plus(added, Pips { light, dark });
                roll.pips = total(&thrown, added);
            }
        }
    }

    /// Offers a "force-check" talent, and tells whether it was used.
    fn use_on_force_roll(&mut self, roll: &mut ForceRoll, effect: &'p Effect) -> bool {
        let id = roll.who;
        let usable =
            self.field.board.standing.has(id) && self.field.allows(id, effect, Facts::default());
        if !usable || self.offer(id, effect, Trigger::Force(roll)).is_none() {
            return false;
        }
        self.pay(id, effect, 0);
        if let Some(wounds) = effect.gives(Impact::Wounds).filter(|sum| sum.fixed > 0) {
            self.wound(id, wounds.fixed.into(), Cause::Talent);
        }
        roll.may_cross &= !effect.destiny;
        true
    }

    /// Rolls for a talent that is set off by something else. Gives the dark pips used, or `None` if
    /// it is not paid for.
    pub(in crate::game) fn roll_force(&mut self, id: Id, effect: &Effect, power: u8) -> Option<u8> {
        let mut roll = self.field.force_roll(id, self.field.sheet(id).force.power(power));
        roll.may_cross &= !effect.destiny;
        self.spend_force(roll).map(|(_, dark)| dark)
    }

    /// Adds the Force dice of `power` to a check that is not an attack.
    #[cold]
    pub(in crate::game) fn add_force_to_check(
        &mut self,
        id: Id,
        power: u8,
        rolled: Symbols,
    ) -> Symbols {
        let roll = self.field.force_roll(id, self.field.sheet(id).force.power(power));
        let Some((way, paid)) = self.spend_force(ForceRoll { rolled: Some(rolled), ..roll }) else {
            return rolled;
        };
        self.give_way(
            id,
            way,
            Usage { paid, ..Usage::default() },
            self.field.recipients(id, &way.effect, None, None),
        );
        with_way(rolled, way)
    }
}

fn plus(a: Pips, b: Pips) -> Pips {
    Pips { light: a.light.saturating_add(b.light), dark: a.dark.saturating_add(b.dark) }
}

/// `rolled` with the symbols that `way` adds, and without those that it costs.
pub fn with_way(rolled: Symbols, way: &PowerUse) -> Symbols {
    let triumphs = way.adds(RollGain::Triumph);
    Symbols {
        success: rolled.success + triumphs + way.modifiers[CheckGain::Success],
        advantage: rolled.advantage + way.modifiers[DiceGain::Advantage] - i16::from(way.advantage),
        triumph: rolled.triumph + triumphs - i16::from(way.triumph),
        ..rolled
    }
}

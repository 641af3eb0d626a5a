//! What powers keep in force: raised characteristics, holds, wards, and who may be attacked.

use super::sheet::Held;
use crate::dice::Roller;
use crate::game::attack::Attack;
use crate::game::event::Cause;
use crate::game::field::Field;
use crate::game::fight::Fight;
use crate::game::observer::Observer;
use crate::game::player::Player;
use crate::game::set::{Id, Set};
use crate::game::setup::weapon::Strike;
use crate::game::state::timed::{Lasting, LastingKind};
use crate::game::talents::effect::Effect;
use crate::game::talents::modifiers::Modifiers;
use crate::rules::talent::{CheckGain, DiceGain, Gain, Ongoing, Span};
use crate::rules::{Characteristic, Moment, Skill};

/// The Force raises a characteristic no higher, unless it adds two or more.
const HIGHEST: u8 = 6;

impl Field<'_> {
    /// What `id` has with no timer, as its dice are now committed.
    pub fn held(&self, id: Id) -> impl Iterator<Item = (Gain, u8)> {
        let holds = move |held: &&Held| {
            held.commitment.is_none_or(|(place, dice)| self.committed(id, place.into()) >= dice)
        };
        self.sheet(id).force.held.iter().filter(holds).map(|held| (held.gain, held.amount))
    }

    /// How much of `what` `id` has, of its own and from others.
    pub fn ongoing(&self, id: Id, what: Ongoing) -> u8 {
        let own = self.held(id).filter(|&(gain, _)| gain == what.into()).map(|(_, amount)| amount);
        let given = self
            .timed
            .iter()
            .filter(|timed| (Id::from(timed.on), timed.what) == (id, Lasting::Ongoing(what)));
        own.chain(given.map(|timed| timed.amount)).fold(0, u8::saturating_add).min(100)
    }

    /// Whether the Force may have anything to do with `id`'s state.
    #[inline]
    pub fn is_touched_by_the_force(&self, id: Id) -> bool {
        self.setup.has_force
            && (self[id].under.contains(LastingKind::Ongoing)
                || self[id].raised != [0; 6]
                || !self.sheet(id).force.commitments.is_empty()
                || !self.sheet(id).force.held.is_empty())
    }

    /// Brings `id`'s characteristics into line with what raises them.
    #[cold]
    pub fn refresh_characteristics(&mut self, id: Id) {
        let sheet = self.sheet(id);
        let main = sheet.modes.first().map_or(Characteristic::Brawn, |mode| mode.characteristic);
        let mut raised = [0u8; 6];
        raised[Characteristic::Brawn as usize] = self.ongoing(id, Ongoing::RaiseBrawn);
        raised[Characteristic::Agility as usize] = self.ongoing(id, Ongoing::RaiseAgility);
        raised[Characteristic::Willpower as usize] = self.ongoing(id, Ongoing::RaiseWillpower);
        let imbued = self.ongoing(id, Ongoing::RaiseMain);
        raised[main as usize] += imbued;
        let combatant = &mut self[id];
        combatant.needs_extra_dice |= combatant.under.contains(LastingKind::Ongoing);
        for (at, raised) in raised.into_iter().enumerate() {
            let highest = HIGHEST + u8::from(at == main as usize && imbued > 1);
            let raised = raised.min(highest.saturating_sub(sheet.characteristics[at]));
            let value = &mut combatant.characteristics[at];
            *value = (*value + raised).saturating_sub(combatant.raised[at]);
            combatant.raised[at] = raised;
        }
    }

    /// Adds the symbols that powers put on `id`'s check, which may be an attack.
    #[cold]
    pub fn add_ongoing_symbols(&self, id: Id, is_attack: bool, modifiers: &mut Modifiers) {
        let amount = |what| i16::from(self.ongoing(id, what));
        let failures =
            amount(Ongoing::Failures) + amount(Ongoing::Disrupted) * i16::from(is_attack);
        modifiers.give(CheckGain::Success, amount(Ongoing::Successes) - failures);
        modifiers.give(DiceGain::Advantage, amount(Ongoing::Advantages) - amount(Ongoing::Threats));
    }

    /// The enemies whom `id` may not attack.
    #[inline]
    pub fn barred(&self, id: Id) -> Set {
        let sheet = self.sheet(id);
        if sheet.force.may_be_barred && sheet.body == id {
            self.find_barred(id)
        } else {
            Set::EMPTY
        }
    }

    #[inline(never)]
    fn find_barred(&self, id: Id) -> Set {
        let sheet = self.sheet(id);
        let (mut barred, mut bound_to) = (Set::EMPTY, Set::EMPTY);
        for timed in &self.timed {
            let (on, owner) = (Id::from(timed.on), Id::from(timed.owner));
            match timed.what {
                Lasting::Ongoing(Ongoing::Misled) if on == id => barred |= Set::of(owner),
                Lasting::Ongoing(Ongoing::Compelled) if on == id => bound_to |= Set::of(owner),
                Lasting::Ongoing(Ongoing::Duel) if self.board.standing.has(on) => {
                    let pair = Set::of(on) | Set::of(owner);
                    if pair.has(id) { bound_to |= pair } else { barred |= pair }
                }
                _ => {}
            }
        }
        (barred | (sheet.enemies - bound_to).when(!bound_to.is_empty())) & sheet.enemies
    }

    pub fn is_held_fast(&self, id: Id) -> bool {
        self.is_under(id, Lasting::Ongoing(Ongoing::Held))
    }
}

impl<'p, P: Player, R: Roller, O: Observer<'p>> Fight<'p, P, R, O> {
    /// Puts `amount` of `what` on `to`, for as long as `owner`'s `effect` lasts.
    pub(in crate::game) fn give_ongoing(
        &mut self,
        (owner, effect): (Id, &Effect),
        to: Id,
        what: Ongoing,
        amount: i16,
    ) {
        use Ongoing::*;
        let rounds = effect.lasts.unwrap_or(1);
        let span = match what {
            _ if effect.scope.span == Some(Span::Round) => (owner, Moment::RoundEnd, 1),
            Ward | WardAny | WardAll | WardReturns => (owner, Moment::TurnStart, rounds),
            // Most attack once a turn.
            Disrupted => self.through_next_turn(to),
            _ => {
                let (owner, moment, turns) = self.through_next_turn(owner);
                (owner, moment, turns.saturating_add(rounds.saturating_sub(1)))
            }
        };
        self.field.add_timed(to, Lasting::Ongoing(what), amount.min(200) as u8, span);
        self.field[to].needs_upkeep = true;
    }

    /// What the Force does as `id`'s turn begins.
    #[cold]
    pub(in crate::game) fn force_before_turn(&mut self, id: Id) {
        if self.field.is_held_fast(id) {
            (self.field.board.turn.left, self.field.board.turn.free) = (0, 0);
        }
        self.keep_up_commitments(id);
    }

    #[cold]
    pub(in crate::game) fn force_after_turn(&mut self, id: Id) {
        if self.field.board.turn.has_acted && self.field.board.standing.has(id) {
            self.strain(id, self.field.ongoing(id, Ongoing::ActionStrain).into(), Cause::Talent);
        }
    }

    /// What is left of a hit on `victim` for `damage` once any ward has met it.
    pub(in crate::game) fn after_ward(
        &mut self,
        attack: &Attack,
        victim: Id,
        strike: &Strike,
        damage: i32,
    ) -> i32 {
        let has = |what| self.field.is_under(victim, Lasting::Ongoing(what));
        let is_energy = !attack.mode.melee || attack.mode.skill == Skill::Lightsaber;
        if !has(Ongoing::Ward) || !(is_energy || has(Ongoing::WardAny)) {
            return damage;
        }
        let left = (damage - i32::from(self.field.ongoing(victim, Ongoing::Ward))).max(0);
        let returns = left == 0 && has(Ongoing::WardReturns) && attack.sheet.body == attack.by;
        if !has(Ongoing::WardAll) {
            let ward = (victim, Lasting::Ongoing(Ongoing::Ward));
            self.field.end_timed(|timed| (Id::from(timed.on), timed.what) == ward);
        }
        if returns && self.field.board.standing.has(attack.by) {
            self.strike_flat(victim, attack.by, strike, damage);
        }
        left
    }
}

//! Using a talent: when it is allowed, its price and its checks.

use super::effect::{Effect, Usage};
use super::modifiers::{Facts, Modifiers};
use crate::dice::{Dice, Roller};
use crate::game::attack::Attack;
use crate::game::choice::Choice;
use crate::game::decision::{Decision, Trigger};
use crate::game::event::{Cause, Event, Occasion};
use crate::game::field::Field;
use crate::game::fight::Fight;
use crate::game::observer::Observer;
use crate::game::player::Player;
use crate::game::set::Id;
use crate::game::state::Counter;
use crate::rules::talent::{AttackGain, Fact, Gain, Impact, Uses, When};
use crate::rules::{Skill, Status};

impl Field<'_> {
    /// Whether `fact` is so of a talent's owner `id`, or else among the `known`.
    #[inline(never)]
    fn holds(&self, fact: Fact, id: Id, known: Facts) -> bool {
        let (combatant, weapons) = (&self[id], &self.sheet(id).weapons);
        // A rifle in both hands leaves none for a blade; beside a pistol, one is taken to be out.
        let in_hand = |place: usize| combatant.held >> place & 1 == 1;
        let both_hands = (0..weapons.len()).all(|place| {
            !in_hand(place) || (weapons[place].is_two_handed() && !weapons[place].skill.is_melee())
        });
        let ready = |wanted: &dyn Fn(Skill) -> bool| {
            let kept = weapons
                .iter()
                .enumerate()
                .filter(|(place, _)| (combatant.unusable | combatant.dropped) >> place & 1 == 0);
            !both_hands && kept.into_iter().any(|(_, weapon)| wanted(weapon.skill))
        };
        let blade = || ready(&|skill| skill.is_melee() && skill != Skill::Brawl);
        use Fact::*;
        match fact {
            Wounded => combatant.wounds > 0,
            Injured => combatant.injuries.all.count > 0,
            Uninjured => combatant.injuries.all.count == 0,
            Blade => blade(),
            NoBlade => !blade(),
            Saber => ready(&|skill| skill == Skill::Lightsaber),
            Melee | Ranged | Personal | Mounted | NotThrown | AutoFire | TwoWeapons | Pinpoint
            | Near | Far | Unready | Wounding => known.has(fact),
        }
    }

    /// Whether the rules let `owner` use `effect` now, where `facts` hold.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn allows(&self, owner: Id, effect: &Effect, facts: Facts) -> bool {
        let applies = facts.cover(effect.needs)
            || (effect.asks_about_owner
                && effect.needs.iter().all(|fact| self.holds(fact, owner, facts)));
        applies && (!effect.chosen || self.can_pay(owner, effect))
    }

    /// The same for its talent at `place` among those that work at `when`, outside any attack.
    pub fn allows_talent(&self, owner: Id, when: When, place: usize) -> bool {
        let effect = self.sheet(owner).effects(when).get(place);
        effect.is_some_and(|effect| self.allows(owner, effect, Facts::default()))
    }

    #[inline]
    pub fn can_pay(&self, owner: Id, effect: &Effect) -> bool {
        let sheet = self.sheet(owner);
        (effect.strain.max(effect.strain_up_to) == 0 || self.may_strain(owner))
            && (!effect.destiny || self.board.destiny[sheet.side] > 0)
            && (effect.force == 0 || sheet.force_dice > 0)
            && effect.per.is_none_or(|per| self.uses(effect, per) < effect.times)
    }

    fn uses(&self, effect: &Effect, per: Uses) -> u8 {
        let counter = self.counters[effect.counter];
        if per == Uses::Round && counter.round != self.board.round { 0 } else { counter.uses }
    }

    /// What the talents that `id` has made ready this turn add to its attack.
    pub fn readied_talents(&self, id: Id) -> impl Iterator<Item = &Modifiers> {
        let (turn, effects) = (&self.board.turn, self.sheet(id).effects(When::Attacking));
        let [first, second] =
            turn.readied.map(|readied| readied.filter(|_| Id::from(turn.who) == id));
        // Readying one talent twice adds nothing.
        let second = second.filter(|&(place, _)| first.is_none_or(|(other, _)| other != place));
        first
            .into_iter()
            .chain(second)
            .map(|(place, paid)| effects[usize::from(place)].modifiers(paid))
    }

    pub fn count_use(&mut self, effect: &Effect, per: Uses) {
        let round = if per == Uses::Round { self.board.round } else { 0 };
        let uses = self.uses(effect, per) + 1;
        self.counters[effect.counter] = Counter { round, uses };
    }
}

impl<'p, P: Player, R: Roller, O: Observer<'p>> Fight<'p, P, R, O> {
    /// The strain that `who` chooses to pay for `effect`, or `None` if it lets the moment pass. A
    /// talent that needs no choice simply works.
    #[inline]
    pub(in crate::game) fn offer(
        &mut self,
        who: Id,
        effect: &Effect,
        trigger: Trigger,
    ) -> Option<u8> {
        if !effect.chosen {
            return Some(0);
        }
        if let Choice::Use(paid) = self.ask(Decision::Talent { who, effect, trigger }) {
            Some(paid)
        } else {
            None
        }
    }

    /// Pays for `effect`, with `paid` chosen strain.
    #[inline]
    pub(in crate::game) fn pay(&mut self, id: Id, effect: &'p Effect, paid: u8) {
        self.see(Event::Talent { who: id, effect, paid });
        if !effect.chosen {
            return;
        }
        if let Some(per) = effect.per {
            self.field.count_use(effect, per);
        }
        if effect.destiny {
            self.flip_destiny(self.field.sheet(id).side, id);
        }
        self.strain(id, i32::from(effect.strain) + i32::from(paid), Cause::Choice);
    }

    /// Pays for `effect` and rolls what it calls for. `None` if that fails.
    pub(in crate::game) fn invoke(
        &mut self,
        id: Id,
        effect: &'p Effect,
        paid: u8,
    ) -> Option<Usage> {
        self.pay(id, effect, paid);
        let mut usage = Usage { paid, ..Usage::default() };
        if let Some((skill, difficulty)) = effect.check {
            let rolled = self.check(id, Occasion::Talent, skill, Dice::difficulty(difficulty));
            (usage.successes, usage.advantage, usage.triumph) =
                (rolled.success, rolled.advantage.max(0), rolled.triumph > 0);
            if !rolled.passed() {
                return None;
            }
        }
        if effect.force > 0 {
            usage.paid = self.roll_force(id, effect.force)?;
        }
        Some(usage)
    }

    /// Uses an incidental, manoeuvre or action talent.
    pub(in crate::game) fn use_talent(&mut self, id: Id, effect: &'p Effect) {
        let paid = self.offer(id, effect, Trigger::Step).unwrap_or(0);
        if let Some(usage) = self.invoke(id, effect, paid) {
            self.give_to_recipients(id, effect, usage, None);
        }
    }

    /// Sets off those of `id`'s talents that work at `when`.
    pub(in crate::game) fn trigger(&mut self, id: Id, when: When, opponent: Option<Id>) {
        for effect in self.field.sheet(id).effects(when) {
            let usable = self.field.board.standing.has(id)
                && self.field.allows(id, effect, Facts::default());
            let has_faced_it = |foe: Id| {
                effect.gives(Impact::Fear).is_some()
                    && self.field[foe].status.contains(Status::FacedFear)
            };
            let anyone = !self.field.recipients(id, effect, opponent).is_empty()
                && !opponent.is_some_and(has_faced_it);
            if usable
                && anyone
                && let Some(paid) = self.offer(id, effect, Trigger::Moment { opponent })
                && let Some(usage) = self.invoke(id, effect, paid)
            {
                if let Some(foe) = opponent.filter(|_| effect.gives(Impact::Fear).is_some()) {
                    self.field[foe].status |= Status::FacedFear;
                }
                self.give_to_recipients(id, effect, usage, opponent);
            }
        }
    }

    /// Uses a "hitting" talent on `attack`.
    pub(in crate::game) fn use_on_hit(
        &mut self,
        attack: &mut Attack<'p>,
        effect: &'p Effect,
        paid: u8,
    ) {
        let Some(usage) = self.invoke(attack.by, effect, paid) else { return };
        let landed = !attack.struck.is_empty();
        for &(gain, sum) in &effect.gives {
            match gain {
                Gain::Attack(AttackGain::Sweep) if landed => self.sweep(attack),
                Gain::Attack(_) => attack.modifiers.give(gain, sum.of(usage)),
                _ => {}
            }
        }
        self.give_to_recipients(attack.by, effect, usage, Some(attack.target));
    }

    /// Readies a talent for this turn's attack, if it can still be paid for.
    pub(in crate::game) fn ready_talent(&mut self, id: Id, place: usize) {
        let effect = &self.field.sheet(id).effects(When::Attacking)[place];
        if self.field.can_pay(id, effect) && self.field.strain_left(id) >= effect.strain.into() {
            let paid = self.offer(id, effect, Trigger::Step).unwrap_or(0);
            self.pay(id, effect, paid);
            let readied = &mut self.field.board.turn.readied;
            readied[usize::from(readied[0].is_some())] = Some((place as u8, paid));
        }
    }
}

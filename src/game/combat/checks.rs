//! Skill checks other than attacks.

use crate::dice::{Dice, Roller, Symbols};
use crate::game::decision::Trigger;
use crate::game::event::{Event, Occasion};
use crate::game::field::Field;
use crate::game::fight::Fight;
use crate::game::observer::Observer;
use crate::game::player::Player;
use crate::game::set::Id;
use crate::game::state::timed::LastingKind;
use crate::game::talents::context::Context;
use crate::game::talents::effect::Effect;
use crate::game::talents::modifiers::{Facts, Modifiers};
use crate::rules::talent::{CheckGain, Fact, When};
use crate::rules::{Characteristic, Critical, Formation, Side, Skill};

impl Field<'_> {
    /// The good dice that `id` has for `skill`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn skill_dice(&self, id: Id, skill: Skill) -> Dice {
        let characteristic =
            self[id].characteristics[self.sheet(id).characteristic_for(skill) as usize];
        Dice::skill(characteristic, self.sheet(id).ranks(skill, self[id].ranks))
    }

    /// The bad dice of a check that `id` opposes with `skill`.
    pub fn opposing_dice(&self, id: Id, skill: Skill) -> Dice {
        let characteristic = self[id].characteristics[skill.characteristic() as usize];
        Dice::opposed(characteristic, self.sheet(id).ranks(skill, self[id].ranks))
    }

    /// Whichever of `skills` gives `id` the better dice.
    pub fn better_skill(&self, id: Id, skills: [Skill; 2]) -> Skill {
        let strength = |skill: Skill| self.skill_dice(id, skill).pool().strength();
        if strength(skills[1]) > strength(skills[0]) { skills[1] } else { skills[0] }
    }

    /// The dice that an ally has left for the next of `side` to roll, if that is `id`.
    #[inline]
    pub fn passed_to(&self, id: Id, side: Side) -> Dice {
        if self.board.passers.has(id) { Dice::NONE } else { self.board.passed[side] }
    }

    /// All the dice of a check in `skill` but those that the occasion and talents add.
    pub fn check_dice(&self, id: Id, skill: Skill) -> Dice {
        let (combatant, characteristic) = (&self[id], skill.characteristic());
        let heavy = characteristic == Characteristic::Brawn || skill == Skill::Coordination;
        let blind = combatant.injuries.has(Critical::Blinded)
            && matches!(skill, Skill::Perception | Skill::Vigilance);
        let is_watchful = combatant.squad.formation.is_some_and(Formation::is_watchful);
        self.skill_dice(id, skill)
            + Dice::boost((is_watchful && skill == Skill::Vigilance).into())
            + combatant.next
            + combatant.lasting
            + self.passed_to(id, self.sheet(id).side)
            + self.injury_dice(id, characteristic)
            + Dice::signed(-self.setup.environment.gravity * i8::from(heavy))
            + Dice::difficulty_upgrades(blind.into())
    }
}

impl<'p, P: Player, R: Roller, O: Observer<'p>> Fight<'p, P, R, O> {
    /// Rolls `skill` with `dice` for the occasion.
    pub(in crate::game) fn check(
        &mut self,
        id: Id,
        occasion: Occasion,
        skill: Skill,
        dice: Dice,
    ) -> Symbols {
        self.check_with(id, occasion, skill, dice, 0)
    }

    /// The same, with `downgrades` of the difficulty.
    pub(in crate::game) fn check_with(
        &mut self,
        id: Id,
        occasion: Occasion,
        skill: Skill,
        dice: Dice,
        downgrades: u8,
    ) -> Symbols {
        self.check_in(Context::of(id), occasion, skill, dice, downgrades)
    }

    /// The same for `context`'s subject, where talents may ask about the rest of it.
    pub(in crate::game) fn check_in(
        &mut self,
        mut context: Context<'p>,
        occasion: Occasion,
        skill: Skill,
        dice: Dice,
        downgrades: u8,
    ) -> Symbols {
        let id = context.subject;
        let sheet = self.field.sheet(id);
        let (mut modifiers, mut reroll) = (Modifiers::of(dice.capped()), None);
        let mut power = None;
        if self.field[id].under.contains(LastingKind::Ongoing) {
            self.field.add_ongoing_symbols(id, false, &mut modifiers);
        }
        let at_initiative =
            if occasion == Occasion::Initiative { sheet.effects(When::Initiative) } else { &[] };
        for effect in sheet.effects(When::Checking).iter().chain(at_initiative) {
            let facts = (Facts::default().with(Fact::Fear, occasion == Occasion::Fear))
                .with(Fact::Breather, occasion == Occasion::Breather);
            if !(effect.works_with(skill) && self.field.allows(id, effect, facts)) {
                continue;
            }
            if effect.power.is_some() {
                // One check has one roll of Force dice, and a power's own check has the power's.
                if power.is_none()
                    && !context.has_force_dice
                    && self.offer(id, effect, Trigger::Check).is_some()
                {
                    self.pay(id, effect, 0);
                    power = effect.power;
                }
            } else if effect.gives(CheckGain::Reroll).is_some() {
                reroll = Some(effect);
            } else if let Some(paid) = self.offer(id, effect, Trigger::Check) {
                self.pay(id, effect, paid);
                modifiers += effect.modifiers(paid);
            }
        }
        context = Context {
            facts: (context.facts)
                .with(Fact::Initiative, occasion == Occasion::Initiative)
                .with(Fact::Fear, occasion == Occasion::Fear)
                .with(Fact::Breather, occasion == Occasion::Breather)
                .with(Fact::Chase, occasion == Occasion::Chase),
            skill: Some(skill),
            training: [
                self.field[id].characteristics[skill.characteristic() as usize],
                sheet.ranks(skill, self.field[id].ranks),
            ],
            dice: self.field.check_dice(id, skill),
            modifiers,
            downgrades,
            ..context
        };
        let moments = (occasion == Occasion::Initiative).then_some(When::Initiative).into_iter();
        for when in moments
            .chain([When::Checking, When::Rolling])
            .filter(|&it| sheet.reacts_at.contains(it))
        {
            self.react(when, &mut context);
        }
        let modifiers = context.modifiers;
        let dice = context.all_dice().easier(modifiers.count(CheckGain::Difficulty));
        let dice = self
            .field
            .after_removals(id, dice.without_setback(modifiers.count(CheckGain::RemoveSetback)));
        self.use_up_dice(id, sheet.side);
        let pool = self.roll_in(&mut context, dice.pool(), modifiers.symbols());
        let rolled = context.rolled;
        self.see(Event::Check { who: id, occasion, skill, pool, rolled });
        let reroll = reroll
            .filter(|effect| !rolled.passed() && self.offer(id, effect, Trigger::Check).is_some());
        if let Some(effect) = reroll {
            (context.rolled, context.blanks) =
                (self.reroll(id, effect, pool.into(), context.automatic), Default::default());
        }
        if sheet.reacts_at.contains(When::Rolled) {
            self.react(When::Rolled, &mut context);
        }
        power.map_or(context.rolled, |power| self.add_force_to_check(id, power, context.rolled))
    }

    /// Uses `effect` to roll a failed check again.
    #[cold]
    pub(in crate::game) fn reroll(
        &mut self,
        id: Id,
        effect: &'p Effect,
        dice: Dice,
        automatic: Symbols,
    ) -> Symbols {
        self.pay(id, effect, 0);
        let rolled = self.roller.roll(dice) + automatic;
        self.see(Event::Reroll { who: id, rolled });
        rolled
    }

    /// Whatever was waiting for `id`'s next check has gone into one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::game) fn use_up_dice(&mut self, id: Id, side: Side) {
        (self.field[id].next, self.field[id].aims) = (Dice::NONE, 0);
        let board = &mut self.field.board;
        if !board.passers.has(id) {
            board.passed[side] = Dice::NONE;
        }
    }
}

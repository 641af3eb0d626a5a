//! The moments of an attack or a check, for talents that are not plain.

use super::context::{Context, MOST_REROLLED};
use super::modifiers::Modifiers;
use crate::dice::{Dice, Pool, Roller, Symbols};
use crate::game::attack::Attack;
use crate::game::field::Field;
use crate::game::fight::Fight;
use crate::game::observer::Observer;
use crate::game::player::Player;
use crate::game::set::Id;
use crate::game::setup::weapon::Harm;
use crate::game::state::timed::Lasting;
use crate::rules::talent::{Fact, Protection, RollGain, WeaponGain, When};

impl<'p> Field<'p> {
    /// `attack` as a moment of the attacker, or else of the `defender`.
    pub fn context(&self, attack: &Attack<'p>, defender: Option<Id>) -> Context<'p> {
        let (by, mode, unspent) = (attack.by, attack.mode, attack.unspent);
        let for_strain = attack.altered.applied_to(mode.strike).harm == Harm::Strain;
        Context {
            facts: self
                .facts(attack)
                .with(Fact::ForStrain, for_strain)
                .with(Fact::FirstHit, attack.struck.is_empty())
                .with(Fact::Deflected, attack.deflected > 0),
            skill: Some(mode.skill),
            mode: Some(mode),
            training: [
                self[by].characteristics[mode.characteristic as usize],
                mode.ranks(self[by].ranks),
            ],
            dice: attack.dice,
            modifiers: attack.modifiers,
            rolled: Symbols {
                success: attack.rolled.success,
                advantage: unspent.advantage - unspent.threat,
                triumph: unspent.triumph,
                despair: unspent.despair,
            },
            altered: attack.altered,
            wounds: attack.wounds,
            ..defender.map_or(Context::between(by, Some(attack.target)), |it| {
                Context::between(it, Some(by))
            })
        }
    }

    /// Whether `id` has a talent left that needs to know each die's face.
    fn rolls_singly(&self, id: Id) -> bool {
        self.sheet(id).set_off.iter().any(|&(owner, place)| {
            let effect = &self.sheet(owner).reactions[place];
            effect.gives(RollGain::RerollDice).is_some() && self.can_pay(owner, effect)
        })
    }
}

impl Attack<'_> {
    /// Takes over what talents have made of it in `context`.
    pub(in crate::game) fn follow(&mut self, context: &Context) {
        (self.dice, self.modifiers, self.altered) =
            (context.dice, context.modifiers, context.altered);
        self.unspent = context.rolled.into();
        self.risky &= !self.altered.kinds.contains(WeaponGain::SafeShot);
    }
}

impl<'p, P: Player, R: Roller, O: Observer<'p>> Fight<'p, P, R, O> {
    /// Talents before `attack` is rolled, at these `moments` of the attacker or the `defender`.
    #[inline(never)]
    pub(in crate::game) fn react_before(
        &mut self,
        moments: &[When],
        attack: &mut Attack<'p>,
        defender: Option<Id>,
    ) -> Context<'p> {
        let kind = usize::from(attack.mode.melee);
        let (guard, mut context) =
            (self.field.guard(attack.body)[kind], self.field.context(attack, defender));
        moments.iter().for_each(|&when| self.react(when, &mut context));
        // The target may have got into cover meanwhile. Boost dice given up may have been its.
        let now = self.field.guard(attack.body)[kind];
        if now != guard && guard.within(context.dice) {
            context.dice = context.dice + now - guard;
        }
        attack.follow(&context);
        context
    }

    /// The attacker's moments before the roll. `None` if they leave it unable to go on.
    pub(in crate::game) fn open_attack(&mut self, attack: &mut Attack<'p>) -> Option<Context<'p>> {
        let (by, mode) = (attack.by, attack.mode);
        let hidden = Lasting::Protection(Protection::Untargetable);
        if self.field.is_under(by, hidden) {
            self.field.end_timed(|timed| Id::from(timed.on) == by && timed.what == hidden);
        }
        for &(owner, place) in &attack.sheet.set_off {
            let effect = &self.field.sheet(owner).reactions[place];
            let mut context = self.field.context(attack, None);
            let victim = (effect.draws_attack() && self.set_off(owner, effect, &mut context))
                .then_some(context.diverted);
            let can_be_hit = |&it: &Id| {
                self.field.targets(attack.sheet).has(it) && self.field.reaches(by, it, mode)
            };
            if let Some(victim) = victim.flatten().filter(can_be_hit) {
                *attack =
                    Attack { barrage: attack.barrage, ..self.field.declare(by, victim, mode) };
            }
        }
        let context = self.react_before(&[When::Attacking, When::Rolling], attack, None);
        self.field.board.standing.has(by).then_some(context)
    }

    /// Rolls `pool` as `context` has prepared it, and keeps the roll there.
    pub(in crate::game) fn roll_in(
        &mut self,
        context: &mut Context<'p>,
        pool: Pool,
        automatic: Symbols,
    ) -> Pool {
        let pool = if context.is_sure {
            Pool::default()
        } else {
            pool.downgrade_difficulty(context.downgrades)
        };
        (context.dice, context.modifiers) = (pool.into(), Modifiers::default());
        context.automatic = context.automatic + automatic;
        context.rolled = match () {
            _ if context.is_sure => Symbols { success: 1, ..Symbols::default() },
            _ if self.field.rolls_singly(context.subject) => {
                self.roll_singly(context, pool) + context.automatic
            }
            _ => self.roller.roll(context.dice) + context.automatic,
        };
        pool
    }

    /// Rolls the good dice one by one, the best first, and then the bad together.
    fn roll_singly(&mut self, context: &mut Context, pool: Pool) -> Symbols {
        let kinds = [
            (Dice::skill(1, 1), pool.proficiency),
            (Dice::skill(1, 0), pool.ability),
            (Dice::boost(1), pool.boost),
        ];
        let (mut total, mut blanks) = (Symbols::default(), 0);
        for die in kinds.into_iter().flat_map(|(die, count)| std::iter::repeat_n(die, count.into()))
        {
            let face = self.roller.roll(die);
            total = total + face;
            if face.success == 0 && blanks < MOST_REROLLED {
                context.blanks[blanks] = Some((die, face.advantage));
                blanks += 1;
            }
        }
        context.blanks[..blanks].sort_by_key(|blank| blank.map(|(_, advantage)| advantage));
        total + self.roller.roll(Pool { ability: 0, proficiency: 0, boost: 0, ..pool }.into())
    }

    /// Talents that work once `attack` has hit, or has been dealt with.
    #[inline(never)]
    pub(in crate::game) fn react_after(
        &mut self,
        when: When,
        attack: &mut Attack<'p>,
        destiny_spent: bool,
    ) {
        let mut context = self.field.context(attack, None);
        context.destiny_spent[attack.sheet.side as usize] = destiny_spent;
        if when == When::Hitting {
            context.wounds = self.field.first_hit_wounds(attack);
        }
        self.react(when, &mut context);
        attack.follow(&context);
    }
}

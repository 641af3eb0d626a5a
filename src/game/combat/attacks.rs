//! A combat check, step by step.

use enumset::{EnumSet, enum_set};

use crate::dice::{Roller, Symbols};
use crate::game::attack::{Attack, Row};
use crate::game::decision::{Decision, Trigger};
use crate::game::event::Event;
use crate::game::field::Field;
use crate::game::fight::Fight;
use crate::game::observer::Observer;
use crate::game::player::Player;
use crate::game::set::{Id, Set};
use crate::game::setup::mode::Mode;
use crate::game::setup::sheet::Sheet;
use crate::game::state::timed::LastingKind;
use crate::game::talents::context::Context;
use crate::hint::rarely;
use crate::rules::talent::{AttackGain, CheckGain, DiceGain, When};

/// The attacker's moments, but for those of a hit.
const OWN_MOMENTS: EnumSet<When> =
    enum_set!(When::Attacking | When::Rolling | When::Rolled | When::AfterAttack);

impl Field<'_> {
    /// Whether `by` can attack `target` in its mode at that place, given an action.
    pub fn allows_attack(&self, by: Id, target: Id, mode: usize) -> bool {
        let sheet = self.sheet(by);
        sheet.modes.get(mode).is_some_and(|mode| {
            self.targets(sheet).into_iter().any(|foe| foe == target)
                && !self.barred(by).has(target)
                && self.can_bring_to_bear(by, mode)
                && (self.reaches(by, target, mode) || self.overreaches(by, target, mode))
        })
    }

    /// An attack out of turn is made with what is in hand.
    pub fn allows_free_attack(&self, by: Id, target: Id, mode: usize) -> bool {
        self.allows_attack(by, target, mode)
            && self.sheet(by).modes[mode].hands & !self[by].held == 0
    }

    /// Whether a talent carries a shot past its weapon's range.
    fn overreaches(&self, by: Id, target: Id, mode: &Mode) -> bool {
        let band = self.band(by, target);
        let mut modifiers = mode.at[band as usize];
        self.readied_talents(by).for_each(|readied| modifiers += readied);
        !mode.strike.mounted
            && (mode.engaged.is_some() || self.foes_engaged(by).is_empty())
            && band as u8 <= (mode.reach as u8).saturating_add(modifiers.count(AttackGain::Reach))
    }
}

impl<'p, P: Player, R: Roller, O: Observer<'p>> Fight<'p, P, R, O> {
    /// `by` attacks `target`, with `mounts` weapons together in a barrage.
    #[inline(never)]
    pub(in crate::game) fn attack(&mut self, by: Id, target: Id, mode: &'p Mode, mounts: u8) {
        let mut attack = self.field.begin_attack(by, target, mode);
        attack.barrage = mounts;
        if self.field.is_in_melee(by, target) {
            self.field.add_engagement(&mut attack);
            self.note_openings(by, target, mode);
        }
        let sheet = attack.sheet;
        if rarely(self.field.needs_extra_dice(by)) {
            self.field.add_extra_dice(&mut attack);
        }
        if rarely(!sheet.moments.is_disjoint(OWN_MOMENTS)) {
            // First, since a talent may take its last strain.
            self.take_in_hand(by, mode);
            if !sheet.reacts_at.is_disjoint(OWN_MOMENTS) {
                return self.attack_with_reactions(&mut attack);
            }
            self.declare_own_talents(&mut attack);
        }
        self.make_attack(&mut attack, None);
    }

    #[inline(never)]
    fn attack_with_reactions(&mut self, attack: &mut Attack<'p>) {
        if let Some(mut context) = self.open_attack(attack) {
            self.declare_own_talents(attack);
            self.make_attack(attack, Some(&mut context));
        }
    }

    /// All that follows the attacker's own declarations. Only talents that are not plain need a `context`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn make_attack(&mut self, attack: &mut Attack<'p>, context: Option<&mut Context<'p>>) {
        let (by, target, sheet, mode) = (attack.by, attack.target, attack.sheet, attack.mode);
        if rarely(self.field.sheet(target).has_moment(When::Attacked)) {
            self.declare_defensive_talents(attack);
        }
        self.declare_destiny(attack);
        attack.dice = self.field.dice(attack);

        self.use_up_dice(by, sheet.side);
        self.use_weapon(by, mode, attack.barrage);
        self.note_shot(sheet, target);
        self.resolve(attack, false, context);
        if rarely(attack.overpowered) {
            self.attack_again(attack);
        }
    }

    #[inline(never)]
    fn declare_own_talents(&mut self, attack: &mut Attack<'p>) {
        let by = attack.by;
        self.field.readied_talents(by).for_each(|readied| attack.modifiers += readied);
        for effect in attack.sheet.effects(When::Attacking) {
            if effect.manoeuvre
                || !effect.works_with(attack.mode.skill)
                || !self.field.allows(by, effect, self.field.facts(attack))
            {
                continue;
            } else if effect.power.is_some() {
                self.declare_force_dice(attack, effect);
            } else if effect.modifiers(0)[CheckGain::Reroll] > 0 {
                attack.reroll = Some(effect);
            } else if let Some(paid) = self.offer(by, effect, Trigger::Attacking(attack)) {
                self.pay(by, effect, paid);
                attack.spent_on.extend(effect.destiny.then_some(Row::Destiny));
                attack.modifiers += effect.modifiers(paid);
            }
        }
    }

    #[inline(never)]
    fn declare_defensive_talents(&mut self, attack: &mut Attack<'p>) {
        // No one dodges for a whole vehicle.
        let target = attack.target;
        let effects = if attack.body == target {
            self.field.sheet(target).effects(When::Attacked)
        } else {
            &[]
        };
        for effect in effects {
            let usable = effect.works_with(attack.mode.skill)
                && self.field.allows(target, effect, self.field.facts(attack));
            if let Some(paid) =
                usable.then(|| self.offer(target, effect, Trigger::Attacked(attack))).flatten()
            {
                self.pay(target, effect, paid);
                attack.modifiers += effect.modifiers(paid);
            }
        }
        if attack.body == target && self.field.sheet(target).reacts_at.contains(When::Attacked) {
            self.react_before(&[When::Attacked], attack, Some(target));
        }
    }

    /// Keeps track of who has had a share of the fire.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn note_shot(&mut self, sheet: &Sheet, target: Id) {
        let foes = self.field.targets(sheet);
        let shot_at = &mut self.field.board.shot_at;
        *shot_at |= Set::of(target);
        if (foes - *shot_at).is_empty() {
            *shot_at -= foes;
        }
    }

    /// Rolls `attack`'s pool and does what the dice say.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn resolve(
        &mut self,
        attack: &mut Attack<'p>,
        again: bool,
        mut context: Option<&mut Context<'p>>,
    ) {
        let (by, mode, mut dice) = (attack.by, attack.mode, attack.dice);
        let mut automatic = Symbols {
            success: attack.modifiers[CheckGain::Success],
            advantage: attack.modifiers[DiceGain::Advantage]
                + i16::from(self.field[by].automatic_advantage),
            ..Symbols::default()
        };
        let mut rolled = match &mut context {
            None => self.roller.roll(dice) + automatic,
            Some(context) => {
                dice = self.roll_in(context, dice.pool(), automatic).into();
                automatic = context.automatic;
                context.rolled
            }
        };
        self.field[by].attacks = self.field[by].attacks.saturating_add(1);
        self.see(Event::Attack {
            who: by,
            target: attack.body,
            mode,
            band: attack.band,
            pool: dice.pool(),
            rolled,
            again,
        });
        if let Some(effect) = attack.reroll
            && rarely(!rolled.passed())
            && self.offer(by, effect, Trigger::Missed).is_some()
        {
            rolled = self.reroll(by, effect, dice, automatic);
        }
        if let Some(context) = &mut context {
            if rolled != context.rolled {
                (context.rolled, context.blanks) = (rolled, Default::default());
            }
            self.react(When::Rolled, context);
            rolled = context.rolled;
        }
        attack.rolled = rolled;
        attack.unspent = rolled.into();
        match attack.power {
            None => self.conclude(attack, rolled.passed(), context.is_some()),
            Some(power) => self.conclude_with_force(attack, power, context.is_some()),
        }
    }

    /// The hit, if it `hits`, and the spending of its symbols. The attacker's talents may `react`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::game) fn conclude(&mut self, attack: &mut Attack<'p>, hits: bool, reacts: bool) {
        if hits {
            match self.stray_victim(attack) {
                None => self.land_first_hit(attack),
                Some(victim) => self.land_stray(attack, victim),
            }
        }
        if reacts {
            self.react_after(When::AfterAttack, attack, false);
        }
        if attack.unspent.has_advantage() {
            self.spend_advantage(attack);
        }
        if attack.unspent.has_threat() {
            self.spend_threat(attack);
        }
    }

    #[inline(never)]
    pub(in crate::game) fn resolve_again(&mut self, attack: &mut Attack<'p>) {
        let reacts = !attack.unmanned && !attack.sheet.reacts_at.is_disjoint(OWN_MOMENTS);
        let mut context = reacts.then(|| self.field.context(attack, None));
        self.resolve(attack, true, context.as_mut());
    }

    /// Who takes a ranged hit in the target's place: a friend in its melee, or its human shield.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn stray_victim(&mut self, attack: &mut Attack) -> Option<Id> {
        if rarely(attack.unspent.despair > 0 && attack.risky) {
            attack.unspent.despair -= 1;
            let friends = self.field[attack.target].engaged
                & (self.field.friends(attack.sheet) - Set::of(attack.by));
            let tiebreak = || self.roller.tiebreak();
            return (!friends.is_empty())
                .then(|| self.player.stray_victim(&self.field, attack, friends, tiebreak));
        }
        let shielded = rarely(self.field[attack.target].under.contains(LastingKind::HumanShield))
            && !attack.mode.melee;
        shielded.then(|| self.field.human_shield(attack.target)).flatten()
    }

    /// Overpowered: the same pool again, for as long as it goes on happening.
    #[cold]
    fn attack_again(&mut self, last: &mut Attack<'p>) {
        let (by, target, mode) = (last.by, last.target, last.mode);
        while last.overpowered
            && self.field.board.standing.has(by)
            && self.field.board.targetable.has(target)
            && self.field.is_ready(by, mode)
            && self.accepts(Decision::AttackAgain { attack: last })
        {
            *last = Attack {
                dice: last.dice,
                modifiers: last.modifiers,
                ..self.field.declare(by, target, mode)
            };
            self.use_weapon(by, mode, 1);
            self.note_openings(by, target, mode);
            self.resolve_again(last);
        }
    }
}

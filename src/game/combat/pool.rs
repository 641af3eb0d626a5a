//! The dice of an attack.

use crate::game::state::timed::LastingKind;
use enumset::EnumSet;

use crate::dice::{Dice, Roller, Symbols};
use crate::game::attack::Attack;
use crate::game::field::Field;
use crate::game::fight::Fight;
use crate::game::observer::Observer;
use crate::game::player::Player;
use crate::game::set::{Id, Set};
use crate::game::setup::mode::Mode;
use crate::game::state::timed::Lasting;
use crate::game::symbols::Spendable;
use crate::game::talents::modifiers::Facts;
use crate::hint::rarely;
use crate::rules::Formation;
use crate::rules::switches::EngagedPenalty;
use crate::rules::talent::{AttackGain, Fact};

/// `dice`, adjusted for a target much larger or smaller than an attacker on foot.
#[inline]
pub fn for_size(dice: Dice, mode: &Mode, attacker: u8, target: u8) -> Dice {
    if attacker.abs_diff(target) < 2 || mode.strike.mounted {
        dice
    } else if target > attacker {
        dice.easier(1)
    } else {
        dice + Dice::difficulty(1)
    }
}

impl<'p> Field<'p> {
    /// An attack with the dice that need no choice.
    pub fn declare(&self, by: Id, target: Id, mode: &'p Mode) -> Attack<'p> {
        let mut attack = self.begin_attack(by, target, mode);
        if self.is_in_melee(by, target) {
            self.add_engagement(&mut attack);
        }
        self.add_extra_dice(&mut attack);
        attack
    }

    /// The same, but for what engagements and [`Field::add_extra_dice`] add.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn begin_attack(&self, by: Id, target: Id, mode: &'p Mode) -> Attack<'p> {
        let (sheet, body) = (self.sheet(by), self.sheet(target).body);
        let (me, band) = (&self[by], self.band(by, target));
        let (guard, members) = self.combatant(body).map_or_else(
            || (Dice::NONE, self.members(body)),
            |it| (it.guard[usize::from(mode.melee)], it.alive),
        );
        let skill =
            Dice::skill(me.characteristics[mode.characteristic as usize], mode.ranks(me.ranks));
        let own = me.next + me.lasting + Dice::boost(me.aims) + self.passed_to(by, sheet.side);
        Attack {
            by,
            sheet,
            target,
            body,
            mode,
            band,
            modifiers: mode.at[band as usize],
            dice: skill + own + guard,
            risky: false,
            barrage: 0,
            reroll: None,
            unmanned: false,
            rolled: Symbols::default(),
            hit: false,
            unspent: Spendable::default(),
            spent_on: EnumSet::new(),
            triggered: EnumSet::new(),
            talents_bought: 0,
            extra_hits: 0,
            most_extra_hits: 0,
            power: mode.power,
            struck: Set::EMPTY,
            ignited: Set::EMPTY,
            members,
            wounds: 0,
            deflected: 0,
            overpowered: false,
            altered: Default::default(),
        }
    }

    /// What is so of `attack`, for the talents that ask.
    #[inline]
    pub fn facts(&self, attack: &Attack) -> Facts {
        attack.mode.facts(attack.band).with(Fact::Unready, !self.board.acted.has(attack.target))
    }

    /// Whether either is engaged with anyone.
    #[inline]
    pub fn is_in_melee(&self, a: Id, b: Id) -> bool {
        !(self[a].engaged | self[b].engaged).is_empty()
    }

    /// Whether [`Field::add_extra_dice`] could add anything to an attack by `id`.
    #[inline]
    pub fn needs_extra_dice(&self, id: Id) -> bool {
        self[id].needs_extra_dice || self.setup.scaled
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn add_extra_dice(&self, attack: &mut Attack) {
        if self[attack.by].needs_extra_dice {
            self.add_impairments(attack);
        }
        if self.setup.scaled {
            self.add_sizes(attack);
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn add_engagement(&self, attack: &mut Attack) {
        let (by, target, mode) = (attack.by, attack.target, attack.mode);
        let pressing =
            match rarely(self.setup.rules.engaged_penalty == EngagedPenalty::EngagedTarget) {
                true => Set::of(target),
                false => self.targets(attack.sheet),
            };
        let pressed = self[by].engaged.meets(pressing);
        let crowded = self[target].engaged.meets(self.friends(attack.sheet) - Set::of(by));
        attack.risky = crowded & !mode.melee;
        attack.dice += mode.pressed.when(pressed)
            + Dice::difficulty_upgrades(attack.risky.into())
            + Dice::boost((self[target].openings.has(by) & mode.melee).into());
    }

    /// Injuries, a guarded stance, a damaged weapon and a formation.
    #[inline(never)]
    fn add_impairments(&self, attack: &mut Attack) {
        let (by, sheet, mode) = (attack.by, attack.sheet, attack.mode);
        let damage = self.weapon(mode.owner, mode.weapon).damage;
        let weapon = &self.stats(mode.owner).weapons[mode.weapon];
        let (now, before) = (&self[by].characteristics, &sheet.characteristics);
        let weakened = match now == before {
            true => 0,
            false => sheet.handling(weapon, now).saturating_sub(sheet.handling(weapon, before)),
        };
        attack.dice += self.injury_dice(by, mode.characteristic)
            + Dice::setback(
                u8::from(damage == 1) + u8::from(self.is_under(by, Lasting::GuardedStance)),
            )
            + Dice::difficulty(u8::from(damage == 2) + weakened)
            + Dice::boost(self[by].squad.formation.is_some_and(Formation::helps_attacks).into());
        if self[by].under.contains(LastingKind::Ongoing) {
            self.add_ongoing_symbols(by, true, &mut attack.modifiers);
        }
        if self.is_under(by, Lasting::IgnoresEnvironment) {
            attack.modifiers.give(AttackGain::IgnoreEnvironment, mode.environment.into());
        }
    }

    /// The dice that are rolled, once everything has been declared.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn dice(&self, attack: &Attack) -> Dice {
        let mut dice = attack.dice + attack.modifiers.dice;
        if rarely(attack.modifiers.has_rare_gains) {
            let defense = self.personal_defense(attack.body)[usize::from(attack.mode.melee)];
            dice = attack.mode.eased(dice, &attack.modifiers, attack.band, defense);
        }
        self.after_removals(attack.by, dice)
    }

    /// Whether `mode`'s weapon reaches `target` and may be used from where `by` stands.
    #[inline]
    pub fn reaches(&self, by: Id, target: Id, mode: &Mode) -> bool {
        if mode.strike.mounted {
            return self.in_gun_range(by, target, mode);
        }
        let barred = mode.engaged.is_none() && !self.foes_engaged(by).is_empty();
        self.band(by, target) <= mode.reach && !barred
    }
}

impl<'p, P: Player, R: Roller, O: Observer<'p>> Fight<'p, P, R, O> {
    /// A shot gives an opening to each enemy engaged with `id`, and a blow uses the one it was given.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::game) fn note_openings(&mut self, id: Id, target: Id, mode: &Mode) {
        let foes = self.field.foes_engaged(id).when(!mode.melee);
        self.field[id].openings |= foes;
        self.field[target].openings -= Set::of(id).when(mode.melee);
    }
}

//! The exact odds of one plain attack, for every weapon against every enemy.

use super::attack::Attack;
use super::day::Game;
use super::field::Field;
use super::fight::Fight;
use super::player::NoPlayer;
use super::set::{Id, Set};
use super::setup::Setup;
use super::setup::mode::{Mode, Style};
use super::talents::effect::Effect;
use crate::dice::exact::Odds;
use crate::dice::{Pool, Seeded, Symbols};
use crate::rules::talent::{AttackGain, CheckGain, DiceGain, When};
use crate::rules::{RangeBand, Scale};

/// One plain attack between fresh combatants at their starting range, with no one else near.
#[derive(Clone, Debug, PartialEq)]
pub struct Matchup {
    pub encounter: usize,
    pub attacker: String,
    pub weapon: String,
    /// A crewed vehicle by its own name.
    pub target: String,
    pub pool: Pool,
    pub p_hit: f64,
    /// Past soak or armour, on the target's scale, misses included.
    pub mean_damage: f64,
    /// That it gets past soak with the symbols for a critical.
    pub p_crit: f64,
}

/// `setup` with everyone in it and unhurt, latecomers too.
pub(super) fn fresh_field<'p>(game: &'p Game, setup: &'p Setup) -> Field<'p> {
    let mut fight = Fight::on(game, Field::lay_out(setup), NoPlayer, Seeded::new(0, 0), ());
    (0..setup.people).for_each(|id| fight.enter(id));
    fight.field
}

impl<'p> Field<'p> {
    /// The talents of `owner` that apply to `attack` at that moment and need no choice.
    fn sure_talents(
        &self,
        owner: Id,
        when: When,
        attack: &Attack<'p>,
    ) -> impl Iterator<Item = &'p Effect> + use<'p, '_> {
        let (skill, facts) = (attack.mode.skill, self.facts(attack));
        let effects = self.setup.sheets.get(owner).into_iter().flat_map(move |it| it.effects(when));
        effects
            .filter(move |it| !it.chosen && it.works_with(skill) && self.allows(owner, it, facts))
    }

    /// An attack as it is declared, with those of both sides.
    fn sure_attack(&self, by: Id, target: Id, mode: &'p Mode) -> Attack<'p> {
        let mut attack = self.declare(by, target, mode);
        let body = attack.body;
        self.add_sure_talents(&mut attack, by, When::Attacking);
        self.add_sure_talents(&mut attack, body, When::Attacked);
        attack
    }

    /// The dice of an attack that `by` could make now, if no one chooses to add to them. They cannot
    /// be told beforehand where a talent that is not plain may be set off.
    pub fn foreseen_pool(&self, by: Id, target: Id, mode: &'p Mode) -> Option<Pool> {
        let is_plain = self.sheet(by).reacts_at.is_disjoint(When::Attacking | When::Rolling)
            && !self.sheet(target).reacts_at.contains(When::Attacked);
        is_plain.then(|| {
            let mut attack = self.sure_attack(by, target, mode);
            self.readied_talents(by).for_each(|readied| attack.modifiers += readied);
            self.dice(&attack).pool()
        })
    }

    /// Adds those of `owner`, who makes the attack or takes it.
    pub(super) fn add_sure_talents(&self, attack: &mut Attack<'p>, owner: Id, when: When) {
        for effect in self.sure_talents(owner, when, attack) {
            attack.modifiers += effect.modifiers(0);
        }
    }
}

pub fn matchups(game: &Game) -> Vec<Matchup> {
    let mut odds: Vec<(Pool, Odds)> = Vec::new();
    let mut matchups = Vec::new();
    for (encounter, setup) in game.setups.iter().enumerate() {
        let field = &mut fresh_field(game, setup);
        for (id, sheet) in setup.sheets.iter().enumerate() {
            field.set_cover(id, sheet.start.in_cover);
        }
        field.deploy((0..setup.people).collect());
        let engaged: Vec<Set> = (0..setup.people).map(|id| field[id].engaged).collect();
        (0..setup.people).for_each(|id| field.disengage(id));
        for (by, sheet) in setup.sheets.iter().enumerate() {
            let listed = |mode: &&Mode| {
                mode.style == Style::Plain
                    && mode.weapons & setup.stats(mode.owner).broken_weapons() == 0
                    && setup.stats(mode.owner).weapons[mode.weapon].listed
            };
            for (mode, target) in sheet
                .modes
                .iter()
                .filter(listed)
                .flat_map(|mode| field.targets(sheet).into_iter().map(move |t| (mode, t)))
                .collect::<Vec<_>>()
            {
                let closed = [by, target]
                    .into_iter()
                    .any(|id| field.starting_range(id) == RangeBand::Engaged)
                    && field.gap(by, target) == 0;
                if setup.scale == Scale::Personal && (engaged[by].has(target) || closed) {
                    field.engage(by, target);
                }
                matchups.extend(
                    field
                        .reaches(by, target, mode)
                        .then(|| matchup(field, encounter, (by, target, mode), &mut odds)),
                );
                field.disengage(by);
            }
        }
    }
    matchups
}

/// `known` holds the odds of the pools met so far.
fn matchup<'p>(
    field: &Field<'p>,
    encounter: usize,
    (by, target, mode): (Id, Id, &'p Mode),
    known: &mut Vec<(Pool, Odds)>,
) -> Matchup {
    let (setup, mut attack) = (field.setup, field.sure_attack(by, target, mode));
    let (body, strike) = (attack.body, &mode.strike);
    let foe = field.stats(body);
    for effect in field.sure_talents(by, When::Hitting, &attack) {
        [AttackGain::Damage, AttackGain::Pierce]
            .into_iter()
            .for_each(|gain| attack.modifiers.give(gain, effect.modifiers(0)[gain]));
    }
    let (pool, modifiers) = (field.dice(&attack).pool(), attack.modifiers);
    let place = known.iter().position(|&(other, _)| other == pool).unwrap_or_else(|| {
        known.push((pool, Odds::of(pool)));
        known.len() - 1
    });
    let successes = |rolled: Symbols| rolled.success + modifiers[CheckGain::Success];
    let dealt = |rolled: Symbols| {
        let damage = setup.scaled(
            strike,
            foe,
            setup.damage(strike, successes(rolled), modifiers[AttackGain::Damage]),
        );
        let damage = field
            .sure_talents(body, When::Struck, &attack)
            .fold(damage, |left, effect| effect.reduced(left, Default::default()));
        if successes(rolled) > 0 {
            setup.past_soak(
                strike,
                foe,
                damage,
                field.soak(attack.body),
                modifiers[AttackGain::Pierce],
            )
        } else {
            0
        }
    };
    let pays = |rolled: Symbols| {
        strike.crit > 0
            && (rolled.triumph > 0
                || rolled.advantage + modifiers[DiceGain::Advantage] >= strike.crit)
    };
    let odds = &known[place].1;
    Matchup {
        encounter,
        attacker: setup.name(by).into(),
        weapon: field.stats(mode.owner).weapons[mode.weapon].name.clone(),
        target: setup.name(attack.body).into(),
        pool,
        p_hit: odds.chance(|rolled| successes(rolled) > 0),
        mean_damage: odds.mean(|rolled| dealt(rolled).into()),
        p_crit: odds.chance(|rolled| pays(rolled) && dealt(rolled) > 0),
    }
}

//! The ways in which a combatant can attack, with all that is fixed about each.

use super::{Arm, Edge, Effect, Facts, Harm, Id, Qualities, Sheet, Strike};
use crate::dice::Dice;
use crate::hint::either;
use crate::model::Environment;
use crate::rules::talent::{Fact, Gain, When};
use crate::rules::{Characteristic, Quality, RangeBand, Ruleset, Skill};
use crate::text::{Word, words};

words! {
    /// What is chosen before the roll, besides the weapon.
    pub enum Style { Plain = "plain", AutoFire = "auto-fire", Stun = "stun", TwoWeapons = "two weapons" }
}

/// A weapon used in one style by one combatant.
#[derive(Clone, Debug)]
pub struct Mode {
    /// Who has the weapon: the attacker, or its vehicle.
    pub owner: Id,
    /// The weapon's place among its owner's.
    pub arm: usize,
    /// The second of two weapons, and its hit.
    pub second: Option<(usize, Strike)>,
    /// A bit for each weapon that it uses.
    pub arms: u32,
    /// Those of them that must be in hand.
    pub hands: u32,
    /// Whether all else is put away to use them.
    pub swaps: bool,
    pub style: Style,
    pub melee: bool,
    pub thrown: bool,
    pub two_handed: bool,
    pub skill: Skill,
    pub characteristic: Characteristic,
    pub ranks: u8,
    /// Whether a minion group's ranks apply.
    pub grouped: bool,
    pub reach: RangeBand,
    /// The difficulty added while engaged with an enemy; `None` if it cannot be fired then.
    pub engaged: Option<u8>,
    /// That difficulty, for a shot.
    pub pressed: Dice,
    pub force_points: u8,
    /// Whether firing it uses up ammunition, readiness or time.
    pub fussy: bool,
    /// The least Advantage that can buy more than anyone's can, on a miss and on a hit.
    pub tempting: [i16; 2],
    /// Whether there is more to its hit than damage: talents, or orders.
    pub elaborate: bool,
    /// The Setback dice in `at` that come from the environment.
    pub environment: u8,
    pub strike: Strike,
    facts: Facts,
    /// Difficulty, qualities and fixed talents, by range band.
    pub at: [Edge; 5],
}

impl Mode {
    /// What is so of an attack in this mode at `band`.
    #[inline]
    pub fn facts(&self, band: RangeBand) -> Facts {
        self.facts
            .with(Fact::Near, band <= RangeBand::Short)
            .with(Fact::Far, band >= RangeBand::Long)
    }

    /// `dice` after the decreases, removals and extra reach of `edge`, against `defense`.
    #[inline(never)]
    pub fn eased(&self, dice: Dice, edge: &Edge, band: RangeBand, defense: u8) -> Dice {
        let ignored = edge.count(Gain::IgnoreDefense).min(defense)
            + edge.count(Gain::IgnoreEnvironment).min(self.environment);
        let overreach = (band as u8).saturating_sub(self.reach as u8).min(edge.count(Gain::Reach));
        let dice = dice.easier(edge.count(Gain::Difficulty)) + Dice::difficulty_upgrades(overreach);
        dice.without_setback(ignored).without_setback(edge.count(Gain::RemoveSetback))
    }

    /// The attacker's ranks, given its group's.
    #[inline]
    pub fn ranks(&self, group_ranks: u8) -> u8 {
        either(self.grouped, group_ranks, self.ranks)
    }
}

/// Makes the modes of one combatant.
pub struct Wielder<'a> {
    pub sheet: &'a Sheet,
    pub fixed: &'a [Effect],
    pub environment: &'a Environment,
    pub ruleset: Ruleset,
}

/// The difficulty of an attack on foot, before anything but range.
fn range_difficulty(arm: &Arm, band: RangeBand) -> u8 {
    match arm.power {
        Some((_, difficulty)) => difficulty,
        // A vehicle's weapon goes by silhouette, which depends on the target.
        None if arm.strike.mounted => 0,
        None if arm.skill.is_melee() => 2,
        None => (band as u8).max(1),
    }
}

fn engaged_difficulty(arm: &Arm) -> Option<u8> {
    match arm.skill {
        _ if arm.strike.mounted || arm.skill.is_melee() || arm.power.is_some() => Some(0),
        Skill::Gunnery => None,
        Skill::RangedHeavy => Some(2),
        _ => Some(1),
    }
}

impl Wielder<'_> {
    /// Each style of each of `owner`'s weapons, in the order that the weapons are listed.
    pub fn modes(&self, owner: Id, arms: &[Arm]) -> Vec<Mode> {
        let mut modes = Vec::new();
        for (place, arm) in arms.iter().enumerate() {
            let has = |quality| arm.strike.qualities.has(quality);
            let stuns = has(Quality::StunSetting) && arm.strike.harm == Harm::Wounds;
            let styles = [
                (Style::Plain, true),
                (Style::AutoFire, has(Quality::AutoFire)),
                (Style::Stun, stuns),
            ];
            let styles = styles.into_iter().filter(|&(_, offered)| offered);
            modes.extend(
                styles
                    .map(|(style, _)| self.finish(self.mode(owner, place, arm, style), arm, None)),
            );
        }
        modes
    }

    /// The attack with two weapons at once.
    pub fn pair(&self, owner: Id, arms: &[Arm], [first, second]: [usize; 2]) -> Mode {
        let other = self.mode(owner, second, &arms[second], Style::Plain);
        let one = self.mode(owner, first, &arms[first], Style::TwoWeapons);
        let value = |which: &Characteristic| self.sheet.characteristics[*which as usize];
        let pair = Mode {
            second: Some((second, other.strike)),
            arms: one.arms | other.arms,
            hands: one.hands | other.hands,
            two_handed: true,
            characteristic: std::cmp::min_by_key(one.characteristic, other.characteristic, value),
            ranks: one.ranks.min(other.ranks),
            grouped: one.grouped && other.grouped,
            reach: one.reach.min(other.reach),
            // A blade's difficulty is already as high as an engaged pistol's.
            engaged: if other.melee { other.engaged } else { one.engaged },
            fussy: one.fussy || other.fussy,
            ..one
        };
        self.finish(pair, &arms[first], Some(&arms[second]))
    }

    fn mode(&self, owner: Id, place: usize, arm: &Arm, style: Style) -> Mode {
        use Quality::{Blast, BluntOnStun, Burn, LimitedAmmo, Pierce, Prepare, SlowFiring};
        let (mut strike, mut reach, melee) = (arm.strike, arm.reach, arm.skill.is_melee());
        if style == Style::Stun {
            (strike.harm, reach) = (Harm::Strain, reach.min(RangeBand::Short));
            strike.pierce -=
                i16::from(arm.rating(Pierce)) * i16::from(arm.rating(BluntOnStun).min(1));
        }
        let facts = [
            (Fact::Melee, melee),
            (Fact::Ranged, !melee),
            (Fact::Personal, !strike.mounted),
            (Fact::Mounted, strike.mounted),
            (Fact::NotThrown, !arm.is_thrown()),
            (Fact::AutoFire, style == Style::AutoFire),
            (Fact::TwoWeapons, style == Style::TwoWeapons),
            (Fact::Pinpoint, !strike.qualities.any(Qualities::mask([Blast, Burn]))),
        ];
        Mode {
            owner,
            arm: place,
            second: None,
            arms: 1 << place,
            hands: u32::from(arm.is_held()) << place,
            swaps: false,
            style,
            melee,
            thrown: arm.is_thrown(),
            two_handed: arm.is_two_handed(),
            skill: arm.skill,
            characteristic: arm.characteristic,
            ranks: self.sheet.ranks(arm.skill, 0),
            grouped: self.sheet.is_group_skill(arm.skill),
            reach,
            engaged: engaged_difficulty(arm),
            pressed: Dice::NONE,
            force_points: arm.power.map_or(0, |(points, _)| points),
            fussy: strike.mounted
                || strike.qualities.any(Qualities::mask([LimitedAmmo, Prepare, SlowFiring])),
            tempting: [0; 2],
            elaborate: false,
            environment: 0,
            strike,
            facts: facts
                .into_iter()
                .fold(Facts::default(), |facts, (fact, holds)| facts.with(fact, holds)),
            at: Default::default(),
        }
    }

    /// Fills in the dice at each range.
    fn finish(&self, mut mode: Mode, arm: &Arm, second: Option<&Arm>) -> Mode {
        let gravity =
            self.environment.gravity * i8::from(mode.characteristic == Characteristic::Brawn);
        let concealment = if mode.melee { 0 } else { self.environment.concealment };
        let environment = Dice::setback(concealment) + Dice::signed(-gravity);
        mode.environment = environment.setbacks();
        mode.swaps = mode.hands != 0 && !mode.thrown;
        mode.pressed = Dice::difficulty(mode.engaged.unwrap_or(0)).when(!mode.melee);
        mode.elaborate =
            !self.sheet.effects(When::Hitting).is_empty() || !self.sheet.orders.spend.is_empty();
        mode.tempting = [false, true].map(|hit| self.least_tempting(&mode, hit));
        let mixed = second.is_some_and(|second| second.skill != arm.skill)
            && self.ruleset == Ruleset::StarWars;
        let style =
            u8::from(matches!(mode.style, Style::AutoFire | Style::TwoWeapons)) + u8::from(mixed);
        let has = |quality| i16::from(arm.strike.qualities.has(quality));
        for &band in RangeBand::ALL {
            let of = |arm| {
                range_difficulty(arm, band) + self.sheet.handling(arm, &self.sheet.characteristics)
            };
            let mut edge = Edge::of(environment);
            edge.give(Gain::Difficulty, (of(arm).max(second.map_or(0, of)) + style).into());
            edge.give(Gain::Boost, arm.rating(Quality::Accurate).into());
            edge.give(Gain::Setback, arm.rating(Quality::Inaccurate).into());
            edge.give(
                Gain::Advantage,
                has(Quality::Superior) - has(Quality::Inferior) - has(Quality::Improvised),
            );
            if band >= RangeBand::Long {
                edge.give(Gain::Difficulty, -has(Quality::SniperShot));
            }
            let applies = |effect: &&Effect| {
                effect.works_with(mode.skill) && mode.facts(band).cover(effect.needs)
            };
            self.fixed.iter().filter(applies).for_each(|effect| edge += effect.edge(0));
            mode.at[band as usize] = edge;
        }
        mode
    }

    fn least_tempting(&self, mode: &Mode, hit: bool) -> i16 {
        use Quality::{Blast, Guided, Sunder};
        let qualities = &mode.strike.qualities;
        let several = matches!(mode.style, Style::AutoFire | Style::TwoWeapons);
        match () {
            _ if mode.elaborate => 0,
            _ if mode.strike.mounted => 2 - i16::from(qualities.has(Sunder)),
            _ if qualities.has(Sunder) && (hit || self.ruleset == Ruleset::Genesys) => 1,
            _ if hit && (several || qualities.any(Qualities::ACTIVE)) => 2,
            _ if qualities.any(Qualities::mask([Blast, Guided])) => 2,
            _ => i16::MAX,
        }
    }
}

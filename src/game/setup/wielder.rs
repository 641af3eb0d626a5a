//! Working out the ways in which a combatant can attack.

use super::mode::{Mode, Style};
use super::sheet::Sheet;
use super::weapon::{Harm, Qualities, WeaponSheet};
use crate::dice::Dice;
use crate::game::set::Id;
use crate::game::talents::effect::Effect;
use crate::game::talents::modifiers::Modifiers;
use crate::model::Environment;
use crate::rules::talent::{CheckGain, DiceGain, Fact, When};
use crate::rules::{Characteristic, Quality, RangeBand, Ruleset, Skill};
use crate::text::Word;

/// Makes the modes of one combatant.
pub struct Wielder<'a> {
    pub sheet: &'a Sheet,
    pub fixed: &'a [Effect],
    pub environment: &'a Environment,
    pub ruleset: Ruleset,
}

/// The difficulty of an attack on foot, before anything but range.
fn range_difficulty(weapon: &WeaponSheet, band: RangeBand) -> u8 {
    match weapon.power.and_then(|it| it.difficulty) {
        Some(difficulty) => difficulty,
        // A vehicle's weapon goes by silhouette, which depends on the target.
        None if weapon.strike.mounted => 0,
        None if weapon.is_melee() => 2,
        None => (band as u8).max(1),
    }
}

fn engaged_difficulty(weapon: &WeaponSheet) -> Option<u8> {
    match weapon.skill {
        _ if weapon.strike.mounted || weapon.is_melee() => Some(0),
        _ if weapon.power.is_some_and(|it| it.difficulty.is_some()) => Some(0),
        Skill::Gunnery => None,
        Skill::RangedHeavy if weapon.rating(Quality::ForearmGrip) == 0 => Some(2),
        _ => Some(1),
    }
}

impl Wielder<'_> {
    /// Each style of each of `owner`'s weapons, in the order that the weapons are listed.
    pub fn modes(&self, owner: Id, weapons: &[WeaponSheet]) -> Vec<Mode> {
        let mut modes = Vec::new();
        for (place, weapon) in weapons.iter().enumerate() {
            let has = |quality| weapon.strike.qualities.has(quality);
            let stuns = has(Quality::StunSetting) && weapon.strike.harm == Harm::Wounds;
            let styles = [
                (Style::Plain, true),
                (Style::AutoFire, has(Quality::AutoFire)),
                (Style::Stun, stuns),
            ];
            let styles = styles.into_iter().filter(|&(_, offered)| offered);
            modes.extend(styles.map(|(style, _)| {
                self.finish(self.mode(owner, place, weapon, style), weapon, None)
            }));
        }
        modes
    }

    /// The attack that a talent makes with the weapon at `place`, which it uses as `weapon`.
    pub fn form(&self, owner: Id, place: usize, weapon: &WeaponSheet) -> Mode {
        self.finish(self.mode(owner, place, weapon, Style::Form), weapon, None)
    }

    /// The attack with two weapons at once.
    pub fn pair(&self, owner: Id, weapons: &[WeaponSheet], [first, second]: [usize; 2]) -> Mode {
        let other = self.mode(owner, second, &weapons[second], Style::Plain);
        let one = self.mode(owner, first, &weapons[first], Style::TwoWeapons);
        let value = |which: &Characteristic| self.sheet.characteristics[*which as usize];
        let pair = Mode {
            second: Some((second, other.strike)),
            weapons: one.weapons | other.weapons,
            hands: one.hands | other.hands,
            two_handed: true,
            characteristic: std::cmp::min_by_key(one.characteristic, other.characteristic, value),
            ranks: one.ranks.min(other.ranks),
            grouped: one.grouped && other.grouped,
            reach: one.reach.min(other.reach),
            // A blade's difficulty is already as high as an engaged pistol's.
            engaged: if other.melee { other.engaged } else { one.engaged },
            is_limited: one.is_limited || other.is_limited,
            ..one
        };
        self.finish(pair, &weapons[first], Some(&weapons[second]))
    }

    fn mode(&self, owner: Id, place: usize, weapon: &WeaponSheet, style: Style) -> Mode {
        use Quality::{BluntOnStun, LimitedAmmo, Pierce, Prepare, SlowFiring};
        let mut reach = RangeBand::ALL[usize::from(weapon.reach as u8 + weapon.further).min(4)];
        let (mut strike, melee) = (weapon.strike, weapon.is_melee());
        if style == Style::Stun {
            (strike.harm, reach) = (Harm::Strain, reach.min(RangeBand::Short));
            strike.pierce -=
                i16::from(weapon.rating(Pierce)) * i16::from(weapon.rating(BluntOnStun).min(1));
        }
        Mode {
            place: 0,
            owner,
            weapon: place,
            second: None,
            weapons: 1 << place,
            hands: u32::from(weapon.is_held()) << place,
            swaps: false,
            style,
            melee,
            thrown: weapon.is_thrown(),
            two_handed: weapon.is_two_handed(),
            skill: weapon.skill,
            characteristic: weapon.characteristic,
            ranks: self.sheet.ranks(weapon.skill, 0),
            grouped: self.sheet.is_group_skill(weapon.skill),
            reach,
            engaged: engaged_difficulty(weapon),
            pressed: Dice::NONE,
            power: weapon.power.map(|it| it.power),
            is_limited: strike.mounted || strike.qualities.any(LimitedAmmo | Prepare | SlowFiring),
            cheapest_own_option: [0; 2],
            has_hitting_talents: false,
            environment: 0,
            strike,
            facts: (weapon.facts())
                .with(Fact::AutoFire, style == Style::AutoFire)
                .with(Fact::TwoWeapons, style == Style::TwoWeapons),
            at: Default::default(),
        }
    }

    /// Fills in the dice at each range.
    fn finish(&self, mut mode: Mode, weapon: &WeaponSheet, second: Option<&WeaponSheet>) -> Mode {
        let gravity =
            self.environment.gravity * i8::from(mode.characteristic == Characteristic::Brawn);
        let concealment = if mode.melee { 0 } else { self.environment.concealment };
        let seen_through = 2 * u8::from(weapon.strike.qualities.has(Quality::MultiOptic));
        let concealment = concealment.saturating_sub(seen_through);
        let environment = Dice::setback(concealment) + Dice::signed(-gravity);
        mode.environment = environment.setbacks();
        mode.swaps = mode.hands != 0 && !mode.thrown;
        mode.pressed = Dice::difficulty(mode.engaged.unwrap_or(0)).when(!mode.melee);
        mode.has_hitting_talents =
            self.sheet.force.alters_weapons() || !self.sheet.effects(When::Hitting).is_empty();
        mode.cheapest_own_option = [false, true].map(|hit| self.cheapest_own_option(&mode, hit));
        let mixed = second.is_some_and(|second| second.skill != weapon.skill)
            && self.ruleset == Ruleset::StarWars;
        let style =
            u8::from(matches!(mode.style, Style::AutoFire | Style::TwoWeapons)) + u8::from(mixed);
        let has = |quality| i16::from(weapon.strike.qualities.has(quality));
        for &band in RangeBand::ALL {
            let of = |weapon| {
                range_difficulty(weapon, band)
                    + self.sheet.handling(weapon, &self.sheet.characteristics)
            };
            let mut modifiers = Modifiers::of(environment);
            modifiers
                .give(CheckGain::Difficulty, (of(weapon).max(second.map_or(0, of)) + style).into());
            modifiers.give(DiceGain::Boost, weapon.rating(Quality::Accurate).into());
            modifiers.give(DiceGain::Setback, weapon.rating(Quality::Inaccurate).into());
            modifiers.give(
                DiceGain::Advantage,
                has(Quality::Superior) - has(Quality::Inferior) - has(Quality::Improvised),
            );
            if band >= RangeBand::Long {
                modifiers.give(CheckGain::Difficulty, -has(Quality::SniperShot));
            }
            let applies = |effect: &&Effect| {
                effect.works_with(mode.skill) && mode.facts(band).cover(effect.needs)
            };
            self.fixed.iter().filter(applies).for_each(|effect| modifiers += effect.modifiers(0));
            mode.at[band as usize] = modifiers;
        }
        mode
    }

    fn cheapest_own_option(&self, mode: &Mode, hit: bool) -> i16 {
        use Quality::{Blast, Guided, Sunder};
        let qualities = &mode.strike.qualities;
        let several = matches!(mode.style, Style::AutoFire | Style::TwoWeapons);
        match () {
            _ if mode.has_hitting_talents => 0,
            _ if mode.strike.mounted => 2 - i16::from(qualities.has(Sunder)),
            _ if qualities.has(Sunder) && (hit || self.ruleset == Ruleset::Genesys) => 1,
            _ if hit && (several || qualities.any(Qualities::ACTIVE)) => mode.strike.least_price(),
            _ if qualities.any(Blast | Guided) => 2,
            _ => i16::MAX,
        }
    }
}

//! A weapon in numbers, and what one hit of it does.

use std::ops::Index;

use enumset::{EnumSet, enum_set};

use crate::game::talents::modifiers::Facts;
use crate::model::{Arc, Damage, Ranked, Weapon};
use crate::rules::talent::Fact;
use crate::rules::{Characteristic, Quality, RangeBand, Ruleset, Skill};
use crate::text::{Word, same, words};

/// A weapon's qualities, with their ratings.
#[derive(Clone, Copy, Debug)]
pub struct Qualities {
    ratings: [u8; Quality::ALL.len()],
    present: EnumSet<Quality>,
}

impl Qualities {
    /// Those that Advantage triggers, whatever the style of attack.
    pub const ACTIVE: EnumSet<Quality> = {
        use Quality::*;
        enum_set!(
            Blast
                | Burn
                | Concussive
                | Disorient
                | Ensnare
                | Guided
                | Knockdown
                | Linked
                | Stun
                | Sunder
        )
    };

    #[inline]
    pub fn has(&self, quality: Quality) -> bool {
        self.present.contains(quality)
    }

    #[inline]
    pub fn any(&self, qualities: EnumSet<Quality>) -> bool {
        !self.present.is_disjoint(qualities)
    }

    pub fn raise(&mut self, quality: Quality, rating: u8) {
        let held = &mut self.ratings[quality as usize];
        *held = rating.max(*held);
        if rating > 0 {
            self.present |= quality;
        }
    }

    fn of(listed: &Weapon) -> Self {
        let mut qualities = Self { ratings: [0; _], present: EnumSet::new() };
        for quality in listed.qualities.iter().filter_map(|listed| Quality::parse(&listed.name)) {
            qualities.raise(quality, listed.rating(quality));
        }
        Quality::implied_by(&listed.name).for_each(|quality| qualities.raise(quality, 1));
        qualities.raise(Quality::Prepare, qualities[Quality::Cocked]);
        // A lightsaber cannot be sundered, which is all that Cortosis does for a weapon.
        qualities.raise(Quality::Cortosis, (listed.skill == Skill::Lightsaber).into());
        qualities
    }
}

impl Index<Quality> for Qualities {
    type Output = u8;

    #[inline]
    fn index(&self, quality: Quality) -> &u8 {
        &self.ratings[quality as usize]
    }
}

words! {
    /// What damage past soak becomes.
    pub enum Harm { Wounds = "wounds", Strain = "strain", Ion = "ion" }
}

/// What one hit does.
#[derive(Clone, Copy, Debug)]
pub struct Strike {
    /// Base damage, with Brawn in it if it adds.
    pub damage: i16,
    pub adds_brawn: bool,
    /// The soak that it ignores: Pierce, and ten for each Breach.
    pub pierce: i16,
    /// The Advantage that a critical injury costs; 0 if it cannot cause one.
    pub crit: i16,
    pub harm: Harm,
    /// On the vehicle scale.
    pub mounted: bool,
    pub qualities: Qualities,
    /// Those that take one Advantage less to trigger.
    pub cheaper: EnumSet<Quality>,
}

impl Strike {
    /// Of no weapon in particular: its damage is given apart.
    pub fn plain(mounted: bool) -> Self {
        let qualities = Qualities { ratings: [0; _], present: EnumSet::new() };
        Self {
            damage: 1,
            adds_brawn: false,
            pierce: 0,
            crit: 0,
            harm: Harm::Wounds,
            mounted,
            qualities,
            cheaper: EnumSet::new(),
        }
    }

    /// The Advantage that triggers `quality`, where that is `usual`.
    #[inline]
    pub fn price(&self, quality: Quality, usual: i16) -> i16 {
        (usual - i16::from(self.cheaper.contains(quality))).max(1)
    }

    /// The least that an extra hit, or a quality other than Sunder, can cost.
    #[inline]
    pub fn least_price(&self) -> i16 {
        1 + i16::from(self.cheaper.is_empty())
    }
}

/// A weapon that someone carries or a vehicle mounts.
#[derive(Clone, Debug)]
pub struct WeaponSheet {
    pub name: String,
    pub skill: Skill,
    pub characteristic: Characteristic,
    pub reach: RangeBand,
    /// Bands that talents add to that.
    pub further: u8,
    pub strike: Strike,
    /// Grenades or loads; on a vehicle, like mounts.
    pub count: u8,
    /// The steps of damage that it starts with.
    pub damaged: u8,
    pub arcs: EnumSet<Arc>,
    /// Written in the profile, and not a fist, a Force power or the second of a pair.
    pub listed: bool,
    pub power: Option<Powered>,
}

/// How a Force power makes an attack.
#[derive(Clone, Copy, Debug)]
pub struct Powered {
    /// Its place among its owner's powers.
    pub power: u8,
    /// At any range.
    pub difficulty: Option<u8>,
    /// Whether a melee weapon attacks at range.
    pub ranged: bool,
}

impl WeaponSheet {
    pub fn new(listed: &Weapon, brawn: u8, mounted: bool, ruleset: Ruleset) -> Self {
        let mut qualities = Qualities::of(listed);
        let mut crit = listed.crit.unwrap_or(0);
        let adds_brawn = matches!(listed.damage, Damage::PlusBrawn(_));
        // Knuckles and gloves add to a punch; a claw with final damage is whole as it is written.
        if listed.skill == Skill::Brawl && adds_brawn {
            qualities.raise(Quality::Knockdown, 1);
            qualities.raise(Quality::Disorient, (ruleset == Ruleset::StarWars).into());
            qualities.raise(Quality::StunSetting, 1);
            crit = crit.min(5);
        }
        let quality_of_make = i16::from(qualities.has(Quality::Superior))
            - i16::from(qualities.has(Quality::Inferior));
        let harm = match (qualities.has(Quality::Ion), qualities.has(Quality::StunDamage)) {
            (true, _) => Harm::Ion,
            (_, true) => Harm::Strain,
            _ => Harm::Wounds,
        };
        let strike = Strike {
            damage: i16::from(listed.damage.base(brawn))
                + quality_of_make * i16::from(ruleset == Ruleset::StarWars),
            adds_brawn,
            pierce: i16::from(qualities[Quality::Pierce])
                + 10 * i16::from(qualities[Quality::Breach]),
            crit: crit.into(),
            harm,
            mounted,
            qualities,
            cheaper: EnumSet::new(),
        };
        let arcs = if listed.arcs.is_empty() { Arc::ALL } else { &listed.arcs };
        Self {
            name: listed.name.clone(),
            skill: listed.skill,
            characteristic: listed.characteristic.unwrap_or(listed.skill.characteristic()),
            reach: listed.range,
            further: 0,
            strike,
            count: listed.count.max(1),
            damaged: listed.damaged.map_or(0, |damage| 1 + damage as u8),
            arcs: arcs.iter().copied().collect(),
            listed: true,
            power: None,
        }
    }

    fn innate(
        name: &str,
        skill: Skill,
        damage: Damage,
        crit: Option<u8>,
        range: RangeBand,
    ) -> Weapon {
        let (qualities, arcs): (Vec<Ranked>, _) = (Vec::new(), Vec::new());
        Weapon {
            name: name.into(),
            skill,
            characteristic: None,
            damage,
            crit,
            range,
            qualities,
            count: 1,
            arcs,
            damaged: None,
        }
    }

    pub fn unarmed(brawn: u8, ruleset: Ruleset) -> Self {
        let fists = Self::innate(
            "Unarmed",
            Skill::Brawl,
            Damage::PlusBrawn(0),
            Some(5),
            RangeBand::Engaged,
        );
        Self { listed: false, ..Self::new(&fists, brawn, false, ruleset) }
    }

    /// A Force power that is a weapon in itself. Hurling `several` objects goes by Auto-fire's rules.
    pub fn power(name: &str, skill: Skill, damage: u8, crit: Option<u8>, several: bool) -> Self {
        let listed = Self::innate(name, skill, Damage::Final(damage), crit, RangeBand::Short);
        let mut weapon = Self { listed: false, ..Self::new(&listed, 0, false, Ruleset::StarWars) };
        weapon.strike.qualities.raise(Quality::AutoFire, several.into());
        weapon
    }

    #[inline]
    pub fn rating(&self, quality: Quality) -> u8 {
        self.strike.qualities[quality]
    }

    pub fn is_melee(&self) -> bool {
        self.skill.is_melee() && self.power.is_none_or(|it| !it.ranged)
    }

    /// Whether it is a thing in the hand, to be drawn, dropped or broken.
    pub fn is_held(&self) -> bool {
        (self.listed || self.power.is_none())
            && !self.strike.mounted
            && !matches!(self.skill, Skill::Brawl | Skill::Discipline)
    }

    /// A grenade or the like, thrown with the off hand.
    pub fn is_thrown(&self) -> bool {
        self.is_held() && self.rating(Quality::LimitedAmmo) == 1 && self.reach <= RangeBand::Short
    }

    /// What is so of it however it is used.
    pub fn facts(&self) -> Facts {
        use Quality::{AutoFire, Blast, Burn, Guided, Improvised};
        let (melee, strike) = (self.skill.is_melee(), &self.strike);
        let facts = [
            (Fact::Melee, melee),
            (Fact::Ranged, !melee),
            (Fact::Personal, !strike.mounted),
            (Fact::Mounted, strike.mounted),
            (Fact::Thrown, self.is_thrown()),
            (Fact::NotThrown, !self.is_thrown()),
            (Fact::Pinpoint, !strike.qualities.any(Blast | Burn)),
            (Fact::Blast, strike.qualities.has(Blast)),
            (Fact::Scattering, strike.qualities.any(AutoFire | Blast | Guided)),
            (Fact::Improvised, strike.qualities.has(Improvised)),
            (
                Fact::Unarmed,
                self.skill == Skill::Brawl && (!self.listed || same(&self.name, "Unarmed")),
            ),
        ];
        facts.into_iter().filter_map(|(fact, holds)| holds.then_some(fact)).collect()
    }

    pub fn is_two_handed(&self) -> bool {
        !self.strike.mounted
            && matches!(self.skill, Skill::RangedHeavy | Skill::Gunnery | Skill::MeleeHeavy)
    }

    pub fn bears(&self, arc: Arc) -> bool {
        self.arcs.contains(arc)
    }
}

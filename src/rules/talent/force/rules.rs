//! The `force` key of a `[[talents]]` table: upgrades, Force dice, resisting and committing.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::words::Alignment;
use crate::rules::talent::amount::Amount;
use crate::rules::talent::gain::Gain;
use crate::rules::talent::vocabulary::Who;
use crate::rules::{Characteristic, Skill};

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ForceRules {
    /// It is an upgrade, which adds to those of these talents' tables that have its `when`.
    #[serde(skip_serializing_if = "is_default")]
    pub improves: Vec<String>,
    /// It can be paid for more than once on one roll.
    #[serde(skip_serializing_if = "is_default")]
    pub repeats: bool,
    /// Only if no dark pip is used, or only if one is.
    #[serde(skip_serializing_if = "is_default")]
    pub pips: Option<Alignment>,
    /// Only for a user of that side.
    #[serde(skip_serializing_if = "is_default")]
    pub user: Option<Alignment>,
    /// Its `cost.force` is rolled for with the check or the attack.
    #[serde(skip_serializing_if = "is_default")]
    pub dice: bool,
    /// An upgrade's `count` is had once for each rank.
    #[serde(skip_serializing_if = "is_default")]
    pub per_rank: bool,
    /// `cost.destiny` takes two points.
    #[serde(skip_serializing_if = "is_default")]
    pub second_destiny: bool,
    /// What else the roll's points and symbols can buy.
    #[serde(skip_serializing_if = "is_default")]
    pub spend: Vec<ForceSpend>,
    /// Given for each Force point that is spent on the roll.
    #[serde(skip_serializing_if = "is_default")]
    pub per_point: BTreeMap<Gain, Amount>,
    /// A PC or a nemesis opposes it with Discipline.
    #[serde(skip_serializing_if = "is_default")]
    pub resisted: bool,
    /// Anyone opposes it: the user's skill, and the target's.
    #[serde(skip_serializing_if = "is_default")]
    pub opposed: Option<[Skill; 2]>,
    #[serde(skip_serializing_if = "is_default")]
    pub attack: Option<PowerAttack>,
    /// The dice that `cost.commit` takes, if not one.
    #[serde(skip_serializing_if = "is_default")]
    pub commits: Option<u8>,
    /// Its owner commits up to so many, and has the effect once for each.
    #[serde(skip_serializing_if = "is_default")]
    pub commits_up_to: Option<Amount>,
    /// Strain as each turn begins with the dice committed. They are then committed with a
    /// manoeuvre, and not before the fight.
    #[serde(skip_serializing_if = "is_default")]
    pub upkeep: u8,
    /// The power is of next to no use in a fight without one of these.
    #[serde(skip_serializing_if = "is_default")]
    pub wants: Vec<String>,
}

/// An upgrade that comes with the talent itself. It can be bought any number of times.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ForceSpend {
    #[serde(skip_serializing_if = "is_default")]
    pub points: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub advantage: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub triumph: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub once: bool,
    /// Only the first that the talent works on has it.
    #[serde(skip_serializing_if = "is_default")]
    pub first: bool,
    /// On a roll, who has what it gives in place of the roll.
    #[serde(skip_serializing_if = "is_default")]
    pub who: Who,
    #[serde(skip_serializing_if = "is_default")]
    pub further: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub count: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub lasts: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub gives: BTreeMap<Gain, Amount>,
}

/// An attack that a talent gives its owner.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PowerAttack {
    pub skill: Skill,
    #[serde(default, skip_serializing_if = "is_default")]
    pub characteristic: Option<Characteristic>,
    /// If not given, it is made with its owner's weapons of that skill.
    #[serde(default, skip_serializing_if = "is_default")]
    pub damage: Option<Amount>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub crit: Option<u8>,
    /// At any range.
    #[serde(default, skip_serializing_if = "is_default")]
    pub difficulty: Option<u8>,
    /// It hurls an object of this silhouette, and `count` is of objects.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hurls: Option<u8>,
    /// A melee weapon makes a ranged attack.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ranged: bool,
    /// The weapon leaves the hand.
    #[serde(default, skip_serializing_if = "is_default")]
    pub thrown: bool,
}

impl ForceRules {
    pub fn is_upgrade(&self) -> bool {
        !self.improves.is_empty()
    }

    /// Whether a roll decides what it gives, whatever its cost.
    pub fn is_rolled_for(&self) -> bool {
        self.dice
            || !self.spend.is_empty()
            || self.attack.is_some()
            || self.resisted
            || self.opposed.is_some()
    }

    /// What its own upgrades give.
    pub fn gains(&self) -> impl Iterator<Item = Gain> {
        self.spend.iter().flat_map(|it| it.gives.keys()).chain(self.per_point.keys()).copied()
    }
}

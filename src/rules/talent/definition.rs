//! One `[[talents]]` table, built in or a user's.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Amount, CheckGain, Fact, ForceRules, Gain, Impact, Term, Uses, When, Who, Whose};
use crate::rules::{Characteristic, Quality, RangeBand, Skill};

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// One effect of a talent. Several tables of one name make one talent.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Definition {
    pub name: String,
    /// Other spellings of the name.
    #[serde(default, skip_serializing_if = "is_default")]
    pub also: Vec<String>,
    /// A talent that comes with this one, at the same rank.
    #[serde(default, skip_serializing_if = "is_default")]
    pub includes: Option<String>,
    /// A talent that this one takes the place of.
    #[serde(default, skip_serializing_if = "is_default")]
    pub replaces: Option<String>,
    /// Its rank where a sheet gives none; 1 if not given.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rank: Option<u8>,
    /// Tables that have one are alternatives: its owner has only those of the one that it chose.
    #[serde(default, skip_serializing_if = "is_default")]
    pub option: Option<String>,
    /// It works with one weapon, which its owner chose.
    #[serde(default, skip_serializing_if = "is_default")]
    pub one_weapon: bool,
    #[serde(default)]
    pub when: When,
    #[serde(default, skip_serializing_if = "is_default")]
    pub whose: Whose,
    /// How near its owner they must be; anywhere if not given.
    #[serde(default, skip_serializing_if = "is_default")]
    pub near: Option<RangeBand>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub only: Vec<Fact>,
    /// None of these may be so.
    #[serde(default, skip_serializing_if = "is_default")]
    pub unless: Vec<Fact>,
    /// What must be so of the other party.
    #[serde(default, skip_serializing_if = "is_default")]
    pub against: Vec<Fact>,
    /// The check or attack must use one of these.
    #[serde(default, skip_serializing_if = "is_default")]
    pub skills: Vec<Skill>,
    /// Those skills may be rolled with this; or else, the one that it raises.
    #[serde(default, skip_serializing_if = "is_default")]
    pub characteristic: Option<Characteristic>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub cost: Cost,
    /// Its owner may decline it, though it costs nothing.
    #[serde(default, skip_serializing_if = "is_default")]
    pub optional: bool,
    /// Usable `times` times in this span.
    #[serde(default, skip_serializing_if = "is_default")]
    pub per: Option<Uses>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub times: Option<Amount>,
    /// Its uses are counted together with those of the table before.
    #[serde(default, skip_serializing_if = "is_default")]
    pub shares_uses: bool,
    /// Must be passed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub check: Option<Check>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub who: Who,
    /// What must be so of each of them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub among: Vec<Fact>,
    /// Short if not given.
    #[serde(default, skip_serializing_if = "is_default")]
    pub within: Option<RangeBand>,
    /// Bands beyond `within` that it reaches.
    #[serde(default, skip_serializing_if = "is_default")]
    pub further: Option<Amount>,
    /// Each one that it works on may pass this to be spared.
    #[serde(default, skip_serializing_if = "is_default")]
    pub resist: Option<Check>,
    /// How many it works on; all of them if not given.
    #[serde(default, skip_serializing_if = "is_default")]
    pub count: Option<Amount>,
    /// Rounds that dice and defences last. If not given, dice last for one check and defences
    /// until the owner's next turn.
    #[serde(default, skip_serializing_if = "is_default")]
    pub lasts: Option<Amount>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub gives: BTreeMap<Gain, Amount>,
    /// Its owner's weapons have at least these ratings.
    #[serde(default, skip_serializing_if = "is_default")]
    pub qualities: BTreeMap<Quality, Amount>,
    /// Qualities that take one Advantage less to trigger.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cheaper: Vec<Quality>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub force: ForceRules,
    /// The defence that it gives is already in a sheet's figure.
    #[serde(default, skip_serializing_if = "is_default")]
    pub on_sheet: bool,
    /// For the docs: what it does, and what is approximated.
    #[serde(default, skip_serializing_if = "is_default")]
    pub note: String,
}

/// What using a talent costs.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Cost {
    #[serde(skip_serializing_if = "is_default")]
    pub strain: u8,
    /// The user chooses how much; "paid" is that choice.
    #[serde(skip_serializing_if = "is_default")]
    pub strain_up_to: Option<Amount>,
    /// For a talent used when attacking: a manoeuvre beforehand.
    #[serde(alias = "maneuver", skip_serializing_if = "is_default")]
    pub manoeuvre: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub destiny: bool,
    /// For a talent used when hitting, as is the next. A Triumph can pay it.
    #[serde(skip_serializing_if = "is_default")]
    pub advantage: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub triumph: u8,
    /// From the roll, as is the next. A Despair can pay it.
    #[serde(skip_serializing_if = "is_default")]
    pub threat: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub despair: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub wounds: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub system_strain: u8,
    /// Boost dice given up from the roll.
    #[serde(skip_serializing_if = "is_default")]
    pub boost: u8,
    /// The cost may be paid up to this many times; "paid" is how many.
    #[serde(skip_serializing_if = "is_default")]
    pub up_to: Option<Amount>,
    /// Force points, rolled for.
    #[serde(skip_serializing_if = "is_default")]
    pub force: u8,
    /// One Force die is committed to it while it works.
    #[serde(skip_serializing_if = "is_default")]
    pub commit: bool,
}

/// A skill check that a talent calls for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Check {
    pub skill: Skill,
    /// Other skills that will do; the best is rolled.
    #[serde(default, skip_serializing_if = "is_default")]
    pub or: Vec<Skill>,
    /// At least Easy.
    #[serde(default, skip_serializing_if = "is_default")]
    pub difficulty: Option<Amount>,
    /// In place of a difficulty: the other party's skill.
    #[serde(default, skip_serializing_if = "is_default")]
    pub opposed: Option<Skill>,
}

impl Definition {
    /// Whether its owner decides to use it.
    pub fn is_chosen(&self) -> bool {
        let gamble = [Gain::from(Impact::Hobble), CheckGain::Difficulty.into()]
            .iter()
            .all(|it| self.gives.contains_key(it));
        // What its own side's Threat brings about is not for it to decline.
        let imposed = self.cost.threat.max(self.cost.despair) > 0 && self.whose != Whose::Enemies;
        let costs = self.cost != Cost::default() && !imposed;
        costs
            || self.force.is_rolled_for()
            || self.optional
            || self.when.is_step()
            || self.per.is_some()
            || gamble
    }

    /// Whether it changes its owner's weapons for good.
    pub fn changes_weapons(&self) -> bool {
        let changes = self.gives.keys().any(|gain| matches!(gain, Gain::Weapon(_)));
        self.when == When::Always
            && (changes || !self.qualities.is_empty() || !self.cheaper.is_empty())
    }

    /// Whether another rank changes what it does.
    pub fn is_ranked(&self) -> bool {
        let amounts = self.amounts().chain(self.force.per_point.values());
        self.force.per_rank || amounts.flat_map(Amount::terms).any(|term| *term == Term::Rank)
    }

    /// Its amounts, but for those under `force`.
    pub(super) fn amounts(&self) -> impl Iterator<Item = &Amount> {
        self.settled_amounts().chain(self.amounts_in_use())
    }

    /// The amounts that are settled before any fight.
    pub(super) fn settled_amounts(&self) -> impl Iterator<Item = &Amount> {
        let checks = self.check.iter().chain(&self.resist).flat_map(|check| &check.difficulty);
        let others = [&self.cost.strain_up_to, &self.times, &self.lasts, &self.further];
        checks.chain(others.into_iter().flatten()).chain(self.qualities.values())
    }

    /// The amounts that are worked out as it is used.
    fn amounts_in_use(&self) -> impl Iterator<Item = &Amount> {
        self.gives.values().chain(&self.count).chain(&self.cost.up_to)
    }

    pub(super) fn terms_in_use(&self) -> impl Iterator<Item = &Term> {
        self.amounts_in_use().flat_map(Amount::terms)
    }

    /// The other talents that it names.
    pub fn refers_to(&self) -> impl Iterator<Item = &str> {
        let ranks = self.amounts().flat_map(Amount::terms).filter_map(|term| match term {
            Term::RankOf(name) => Some(name),
            _ => None,
        });
        self.includes
            .iter()
            .chain(&self.replaces)
            .chain(&self.force.improves)
            .chain(ranks)
            .map(String::as_str)
    }
}

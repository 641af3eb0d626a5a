//! One `[[talents]]` table, built in or a user's.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Amount, Fact, Gain, Uses, When, Who};
use crate::rules::{Characteristic, RangeBand, Skill};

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
    #[serde(default)]
    pub when: When,
    #[serde(default, skip_serializing_if = "is_default")]
    pub only: Vec<Fact>,
    /// The check or attack must use one of these.
    #[serde(default, skip_serializing_if = "is_default")]
    pub skills: Vec<Skill>,
    /// Those skills may be rolled with this.
    #[serde(default, skip_serializing_if = "is_default")]
    pub characteristic: Option<Characteristic>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub cost: Cost,
    /// Usable `times` times in this span.
    #[serde(default, skip_serializing_if = "is_default")]
    pub per: Option<Uses>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub times: Option<Amount>,
    /// Must be passed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub check: Option<Check>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub who: Who,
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
    /// Force points, rolled for.
    #[serde(skip_serializing_if = "is_default")]
    pub force: u8,
    /// One Force die is committed to it for the whole fight.
    #[serde(skip_serializing_if = "is_default")]
    pub commit: bool,
}

/// A skill check that a talent calls for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Check {
    pub skill: Skill,
    /// At least Easy.
    pub difficulty: Amount,
}

impl Definition {
    /// Why the engine could not play this as written.
    pub fn faults(&self) -> Vec<String> {
        let (when, cost) = (self.when, &self.cost);
        let misfits = self.gives.keys().filter(|gain| !gain.fits(when));
        let mut faults: Vec<String> =
            misfits.map(|gain| format!("`{gain}` cannot be given when \"{when}\"")).collect();
        let mut refuse = |wrong: bool, why: &str| faults.extend(wrong.then(|| why.to_string()));
        let in_attack =
            matches!(when, When::Attacking | When::Attacked | When::Hitting | When::Struck);
        let on_a_roll =
            matches!(when, When::Attacking | When::Attacked | When::Checking | When::Initiative);
        let passive = when == When::Always;
        refuse(
            self.gives.is_empty() && self.includes.is_none() && self.characteristic.is_none(),
            "it gives nothing; add `gives`, such as `gives = { damage = 1 }`",
        );
        refuse(
            passive
                && (*cost != Cost { commit: cost.commit, ..Cost::default() }
                    || self.per.is_some()
                    || !self.only.is_empty()),
            "a talent that works always has no `cost`, `per` or `only`; say `when` it works",
        );
        refuse(
            (passive || on_a_roll)
                && (self.who != Who::Owner
                    || self.check.is_some()
                    || self.lasts.is_some()
                    || cost.force > 0),
            "`who`, `check`, `lasts` and a Force cost do not apply at that moment",
        );
        refuse(
            cost.manoeuvre && when != When::Attacking,
            "only an \"attacking\" talent can cost a manoeuvre; use `when = \"manoeuvre\"`",
        );
        refuse(
            cost.advantage.max(cost.triumph) > 0 && when != When::Hitting,
            "only a \"hitting\" talent can cost Advantage or Triumph",
        );
        refuse(
            cost.advantage.max(cost.triumph) > 0
                && [Gain::Damage, Gain::Pierce, Gain::Critical]
                    .iter()
                    .any(|gain| self.gives.contains_key(gain)),
            "Advantage and Triumph are spent after damage; give `wounds` instead",
        );
        refuse(
            self.who == Who::Opponent && !in_attack && when != When::Engaged,
            "there is no \"opponent\" at that moment; use \"enemies\"",
        );
        refuse(
            !in_attack && self.only.iter().any(|&fact| fact < Fact::Wounded),
            "`only` describes an attack, and there is none at that moment",
        );
        refuse(
            when != When::Hitting && self.only.contains(&Fact::Wounding),
            "only a \"hitting\" talent can ask for \"wounding\"",
        );
        refuse(
            !self.skills.is_empty() && !in_attack && !on_a_roll && self.characteristic.is_none(),
            "`skills` limits a talent to certain checks, and there is none at that moment",
        );
        refuse(
            self.characteristic.is_some() && self.skills.is_empty(),
            "`characteristic` needs the `skills` that it is for",
        );
        refuse(self.times.is_some() && self.per.is_none(), "`times` needs `per`");
        faults
    }
}

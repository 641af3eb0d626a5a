//! Filling in the part of an effect that plain ones do without.

use super::effect::{Scope, Sum};
use crate::rules::talent::{Amount, Check, Definition};

impl Scope {
    /// For the table at `place` in its talent, which was taken for `weapon`. `sum` works out an amount for the talent's owner.
    pub fn of(
        definition: &Definition,
        place: usize,
        weapon: Option<usize>,
        sum: impl Fn(&Amount) -> Sum,
    ) -> Self {
        let (cost, checks) = (&definition.cost, [&definition.check, &definition.resist]);
        let other_skills =
            |check: &Option<Check>| check.iter().flat_map(|it| it.or.clone()).collect();
        let rating = |amount| sum(amount).fixed.clamp(0, 20) as u8;
        Self {
            whose: definition.whose,
            near: definition.near,
            unless: definition.unless.iter().copied().collect(),
            against: definition.against.iter().copied().collect(),
            among: definition.among.iter().copied().collect(),
            family: 0,
            table: place,
            weapon: definition.one_weapon.then_some(weapon.unwrap_or(usize::MAX)),
            shares_uses: definition.shares_uses,
            second_destiny: definition.force.second_destiny,
            threat: cost.threat,
            despair: cost.despair,
            wounds: cost.wounds,
            system_strain: cost.system_strain,
            boost: cost.boost,
            up_to: cost.up_to.as_ref().map(&sum),
            other_skills: checks.map(other_skills),
            opposed: checks.map(|check| check.as_ref()?.opposed),
            span: definition.lasts.as_ref().and_then(Amount::span),
            characteristic: definition.characteristic,
            qualities: definition.qualities.iter().map(|(&it, n)| (it, rating(n))).collect(),
            cheaper: definition.cheaper.iter().copied().collect(),
        }
    }
}

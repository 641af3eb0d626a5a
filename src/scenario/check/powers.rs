//! Force powers that are listed without the upgrades that they need in a fight.

use crate::model::{Profile, Scenario};
use crate::rules::talent::builtin::key;
use crate::rules::talent::lookup;

impl Scenario {
    /// A note for each of `profile`'s powers that has no upgrade, and is of no use without one.
    pub(super) fn bare_powers(&self, profile: &Profile) -> impl Iterator<Item = String> {
        let listed = profile.talents.iter().filter(|talent| talent.rank != Some(0));
        let tables = listed.filter_map(|it| lookup(&it.name, &self.talents)).flat_map(|it| it.0);
        let tables: Vec<_> = tables.collect();
        let upgraded: Vec<_> =
            tables.iter().filter_map(|it| it.includes.as_deref().map(key)).collect();
        let bare = tables
            .into_iter()
            .filter(move |it| !it.force.wants.is_empty() && !upgraded.contains(&key(&it.name)));
        bare.map(|power| {
            let wants: Vec<_> = power.force.wants.iter().map(|it| format!("\"{it}\"")).collect();
            format!(
                "{} is only the basic power, which is of no use in a fight; add the upgrades that it has, such as {}",
                power.name,
                wants.join(" or ")
            )
        })
    }
}

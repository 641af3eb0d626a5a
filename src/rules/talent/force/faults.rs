//! What makes a table's `force` unplayable.

use super::rules::{ForceRules, PowerAttack};
use super::words::Ongoing;

use crate::rules::talent::definition::{Cost, Definition};
use crate::rules::talent::gain::Gain;
use crate::rules::talent::vocabulary::{When, Who, Whose};
use crate::text::Word;

/// The most things that one table's roll can be spent on.
const MOST_SPENDS: usize = 6;

/// Whether the rules for other tables say nothing about this one: it is no whole effect, or it is
/// settled after a roll.
pub fn stands_apart(table: &Definition) -> bool {
    let force = &table.force;
    table.when == When::ForceCheck
        || force.is_upgrade()
        || !force.wants.is_empty()
        || (force.is_rolled_for() && !table.when.is_step())
}

/// Whether an upgrade or a spend can give `gain` at `when`.
fn can_be_bought(gain: Gain, when: When) -> bool {
    match gain {
        Gain::Trait(_) | Gain::Reduction(_) => gain.fits(when),
        Gain::Weapon(_) => when == When::Attacking && gain.fits(when),
        Gain::Roll(_) => gain.name() == "triumph" && !when.is_step(),
        Gain::Feat(feat) if feat.is_only_for_attacks() => when == When::Attacking,
        Gain::Check(_) if when.is_step() => gain.name() == "success",
        _ => gain.fits(when) || (when != When::Always && gain.goes_to_recipients()),
    }
}

pub fn faults(table: &Definition) -> Vec<String> {
    let (force, when, cost) = (&table.force, table.when, &table.cost);
    let own = table.gives.keys().copied().filter(|_| stands_apart(table));
    let misfits = own.chain(force.gains()).filter(|&gain| match gain {
        Gain::Ongoing(gain) if when == When::ForceCheck => !gain.is_for_force_dice(),
        _ if when == When::ForceCheck => gain.name() != "wounds",
        _ => gain == Ongoing::ForceReroll.into() || !can_be_bought(gain, when),
    });
    let mut faults: Vec<_> =
        misfits.map(|gain| format!("`{gain}` cannot be given when \"{when}\"")).collect();
    let can_spend =
        when.is_step() || matches!(when, When::Attacking | When::Checking | When::Initiative);
    let is_bought = cost.force.max(cost.advantage).max(cost.triumph) > 0;
    let rolls = cost.force > 0 || force.is_rolled_for() || force.is_upgrade();
    let only_force = Cost { force: cost.force, ..Cost::default() };
    let upgrades = Cost {
        advantage: cost.advantage,
        triumph: cost.triumph,
        commit: cost.commit,
        ..only_force.clone()
    };
    let ForceRules { commits, commits_up_to, upkeep, attack, .. } = force;
    let is_tested = force.resisted || force.opposed.is_some();
    let attack_is = |wrong: fn(&PowerAttack) -> bool| attack.as_ref().is_some_and(wrong);
    let rules = [
        (
            !can_spend && (force.is_rolled_for() || (force.is_upgrade() && is_bought)),
            "points can be spent only on an attack, a check, an incidental, a manoeuvre or an action",
        ),
        (
            force.is_upgrade()
                && (*cost != upgrades
                    || table.per.is_some()
                    || table.check.is_some()
                    || table.resist.is_some()
                    || !table.only.is_empty()
                    || force.is_rolled_for()),
            "an upgrade costs only Force points, symbols or committed dice, and has no check or limit",
        ),
        (
            force.is_upgrade() && cost.commit && (!when.is_step() || commits_up_to.is_some()),
            "an upgrade commits a set number of dice, to keep up what a step has given",
        ),
        (force.second_destiny && !cost.destiny, "`second_destiny` needs `cost.destiny`"),
        (force.dice && cost.force == 0, "`dice` needs `cost.force`"),
        (
            force.per_rank && !(force.is_upgrade() && table.count.is_some()),
            "`per_rank` is for an upgrade's `count`",
        ),
        (
            (force.is_rolled_for() || force.is_upgrade() || when == When::ForceCheck)
                && (table.whose != Whose::Owner
                    || !table.unless.is_empty()
                    || !table.against.is_empty()),
            "`whose`, `unless` and `against` do not go with a roll of Force dice",
        ),
        (force.repeats && !is_bought, "`repeats` needs a cost in Force points or symbols"),
        (
            !rolls && (force.pips.is_some() || !force.per_point.is_empty()),
            "`pips` and `per_point` need Force points to be spent",
        ),
        (
            force.spend.len() > MOST_SPENDS
                || force.spend.iter().any(|it| it.points.max(it.advantage).max(it.triumph) == 0),
            "`spend` is up to six things, each with a price in `points`, `advantage` or `triumph`",
        ),
        (
            is_tested && (!when.is_step() || !table.who.is_hostile() || table.check.is_some()),
            "`resisted` and `opposed` are for a step against enemies that has no `check`",
        ),
        (
            force.is_rolled_for() && (cost.strain_up_to.is_some() || cost.manoeuvre),
            "what is settled by a roll cannot cost `strain_up_to` or a manoeuvre",
        ),
        (
            attack.is_some()
                && (when != When::Attacking
                    || *cost != only_force
                    || table.per.is_some()
                    || !table.only.is_empty()
                    || table.who != Who::Owner),
            "`attack` needs `when = \"attacking\"`, costs only Force points, and has no limit",
        ),
        (
            attack_is(|it| it.damage.is_some() && (it.ranged || it.thrown))
                || attack_is(|it| it.damage.is_none() && (it.crit.is_some() || it.hurls.is_some())),
            "`crit` and `hurls` need `damage`; `ranged` and `thrown` are for a weapon, which has its own",
        ),
        (
            attack_is(|it| it.difficulty > Some(5) || it.crit > Some(20)),
            "an attack's difficulty is 5 at most, and its critical rating 20",
        ),
        (
            (commits.is_some() || commits_up_to.is_some() || *upkeep > 0) && !cost.commit,
            "`commits`, `commits_up_to` and `upkeep` need `cost.commit`",
        ),
        (
            *commits == Some(0) || (commits.is_some() && commits_up_to.is_some()),
            "give one of `commits` and `commits_up_to`, of at least 1",
        ),
        (
            !force.wants.is_empty() && (!table.gives.is_empty() || *cost != Cost::default()),
            "`wants` needs a table to itself",
        ),
        (
            when == When::ForceCheck && (table.gives.is_empty() || cost.force > 0 || cost.commit),
            "a \"force-check\" talent gives dice or pips, and costs no Force points",
        ),
    ];
    faults.extend(rules.into_iter().filter(|&(wrong, _)| wrong).map(|(_, why)| why.to_string()));
    faults
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_would_do_nothing_is_refused() {
        let upgrade = "force.improves = ['Move']";
        let spend = "force.spend = [{ points = 1, gives.success = 1 }]";
        for (keys, why) in [
            (format!("when = 'struck'; {upgrade}; cost.force = 1; gives.reduce = 1"), "spent only"),
            (format!("when = 'action'; {upgrade}; cost.strain = 1; further = 1"), "costs only"),
            (format!("when = 'action'; {upgrade}; gives.damage = 1"), "cannot be given"),
            (format!("when = 'action'; {upgrade}; force.repeats = true; count = 1"), "`repeats`"),
            (format!("when = 'attacking'; {spend}; cost.manoeuvre = true"), "cannot cost"),
            ("when = 'attacking'; force.spend = [{ gives.damage = 1 }]".into(), "a price"),
            ("when = 'action'; gives.soak = 1; force.pips = 'dark'".into(), "`pips`"),
            ("when = 'action'; gives.soak = 1; force.resisted = true".into(), "against enemies"),
            ("when = 'checking'; force.attack.skill = 'Brawl'".into(), "`attack` needs"),
            ("when = 'attacking'; force.attack = { skill = 'Brawl', crit = 2 }".into(), "`damage`"),
            ("gives.soak = 1; force.upkeep = 1".into(), "`cost.commit`"),
            ("when = 'force-check'; gives.soak = 1".into(), "cannot be given"),
        ] {
            let text = format!("name = 'Mine'\n{}", keys.replace("; ", "\n"));
            let faults = faults(&toml::from_str(&text).expect(&keys));
            assert!(faults.len() == 1 && faults[0].contains(why), "{keys}: {faults:?}");
        }
    }
}

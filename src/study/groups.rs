//! One headcount of minions, fielded in different ways.

use std::collections::BTreeSet;

use super::measure::name_advice;
use super::owner::Owner;
use super::role::{Cast, Role};
use super::setting::PathValue;
use super::{Basis, MOST_VARIANTS, Measure, Sampling, Variant, danger, play, telling_figure};
use crate::diagnostic::{Error, Problem};
use crate::model::{Encounter, Entry, Scenario, Seat, limits};
use crate::rules::{Kind, Side, squad};
use crate::scenario::NoFiles;
use crate::sim::{Cancelled, Watch};
use crate::text::{fold, same};

/// The ways to field some minions, played.
#[derive(Clone, Debug, PartialEq)]
pub struct Groups {
    pub basis: Basis,
    /// The entry's name, and its encounter's if another has that name too.
    pub minions: String,
    pub total: u16,
    /// How many there are for them, if they are a vehicle's gunners.
    pub guns: Option<u16>,
    /// The figure that tells the splits apart best.
    pub measure: Measure,
    /// The most dangerous first.
    pub splits: Vec<Split>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Split {
    /// The largest first.
    pub sizes: Vec<u16>,
    /// Whether the scenario fields them so already.
    pub as_written: bool,
    pub variant: Variant,
}

/// `6+6`.
pub fn written(sizes: &[u16]) -> String {
    sizes.iter().map(u16::to_string).collect::<Vec<_>>().join("+")
}

/// The splits to play, each of which makes a scenario.
pub struct GroupsSetup {
    scenario: Scenario,
    minions: String,
    total: u16,
    guns: Option<u16>,
    present: Vec<u16>,
    ways: Vec<Vec<u16>>,
    variants: Vec<Variant>,
}

impl GroupsSetup {
    /// Without a name, takes the only minions there are; without a total, their present number.
    /// `every` asks for all splits, and not only the sensible ones.
    pub fn new(
        scenario: Scenario,
        name: Option<&str>,
        total: Option<u16>,
        every: bool,
    ) -> Result<Self, Error> {
        let Minions { entry, owner, encounters } = minions(&scenario, name)?;
        let (minions, mut present) = (owner.to_string(), entry.sizes());
        present.sort_by(|a, b| b.cmp(a));
        let total = total.unwrap_or(present.iter().sum());
        let seat = seat_of(entry, &scenario);
        let room = match seat {
            Some((vehicle, Role::Crew { seat: Seat::Pilot, is_small_craft: true }))
                if total > present.iter().sum::<u16>().max(1) =>
            {
                return Err(one_seat(&minions, vehicle, total).into());
            }
            // A large ship may have a group at its helm, but only one.
            Some((_, Role::Crew { seat: Seat::Pilot, .. })) => 1,
            _ => room_for(entry, &scenario, &encounters),
        };
        let guns = match seat {
            Some((_, Role::Gunners { mounts, .. })) => Some(mounts),
            _ => None,
        };
        let leads_them = |it: &Entry| it.leads.as_ref().is_some_and(|led| same(led, owner.name));
        let is_led =
            encounters.iter().flat_map(|it| scenario.entries(it)).any(|(_, it)| leads_them(it));
        let largest = if is_led { squad::MOST_MEMBERS } else { limits::GROUP_SIZE };
        let mut ways = if every { all_splits(total, room)? } else { sensible_splits(total) };
        ways.extend((present.iter().sum::<u16>() == total).then(|| present.clone()));
        ways.retain(|sizes| (1..=room).contains(&sizes.len()) && sizes[0] <= largest);
        if ways.is_empty() {
            let most = room * usize::from(largest);
            let problem = Problem::new(format!("{total} minions cannot be fielded here"));
            return Err(problem.help(format!("give a --total from 1 to {most}")).into());
        }
        let ways: Vec<_> = ways.into_iter().rev().collect();
        let owner = owner.path(&[]);
        let check = |sizes: &Vec<u16>| Variant::new(&scenario, fielding(&owner, sizes), &NoFiles);
        let variants = ways.iter().map(check).collect::<Result<_, _>>()?;
        Ok(Self { scenario, minions, total, guns, present, ways, variants })
    }

    pub fn play(self, sampling: Sampling, watch: &dyn Watch) -> Result<Groups, Cancelled> {
        let Self { scenario, minions, total, guns, present, ways, variants } = self;
        let basis = Basis::new(scenario, sampling, variants.len());
        let variants = play::each(&variants, &[], &basis, watch)?;
        let measure = telling_figure(variants.iter().map(|variant| &variant.summary)).into();
        let split = |(sizes, variant)| Split { as_written: sizes == present, sizes, variant };
        let mut splits: Vec<Split> = ways.into_iter().zip(variants).map(split).collect();
        splits.sort_by(|a, b| danger::descending(&a.variant.summary, &b.variant.summary));
        Ok(Groups { basis, minions, total, guns, measure, splits })
    }
}

/// The settings that field the minions at the path `owner` in groups of these sizes.
pub(super) fn fielding(owner: &str, sizes: &[u16]) -> Vec<PathValue> {
    let setting = |key, value: String| PathValue::new(format!("{owner}.{key}"), value);
    match sizes {
        [size, rest @ ..] if rest.iter().all(|other| other == size) => {
            vec![setting("size", size.to_string()), setting("count", sizes.len().to_string())]
        }
        _ => vec![setting("split", written(sizes))],
    }
}

/// Those who are to be regrouped.
struct Minions<'a> {
    entry: &'a Entry,
    owner: Owner<'a>,
    /// All that have them.
    encounters: Vec<&'a Encounter>,
}

/// Namesakes in a day are regrouped together, but only if they are fielded alike.
fn minions<'a>(scenario: &'a Scenario, name: Option<&str>) -> Result<Minions<'a>, Problem> {
    let mut all: Vec<(Side, &Entry, Owner, &Encounter)> = Vec::new();
    for encounter in &scenario.encounters {
        let owner = |entry: &'a Entry| Owner::new(scenario, encounter, &entry.profile.name);
        all.extend(scenario.entries(encounter).map(|(side, it)| (side, it, owner(it), encounter)));
    }
    all.sort_by_key(|it| it.0 == Side::Party);
    let minions = || all.iter().filter(|it| it.1.profile.kind == Kind::Minion);
    let distinct = |mut names: Vec<String>| {
        let mut seen = BTreeSet::new();
        names.retain(|name| seen.insert(fold(name)));
        names
    };
    let paths = distinct(minions().map(|it| it.2.path(&[])).collect());
    let names = distinct(minions().map(|it| it.2.name.into()).collect());
    let likely =
        distinct(minions().filter(|it| it.1.can_multiply()).map(|it| it.2.name.into()).collect());
    let name_one = |cause: String, paths: &[String]| {
        Problem::new(cause).help(format!("name one with --minions: {}", paths.join(", ")))
    };
    let name = match (name, &names[..], &likely[..]) {
        (_, [], _) => return Err(Problem::new("this scenario has no minions to put in groups")),
        (Some(name), ..) => name.trim_matches('"'),
        (None, [only], _) | (None, _, [only]) => only,
        (None, ..) => {
            return Err(name_one("this scenario has several kinds of minion".into(), &paths));
        }
    };
    let called: Vec<_> = all.iter().filter(|it| it.2.is_called(name)).collect();
    let Some(&&(side, entry, owner, _)) =
        called.iter().find(|it| it.1.profile.kind == Kind::Minion)
    else {
        let cause = match called.first().map(|it| it.1.profile.kind) {
            Some(kind) => format!("\"{name}\" is a {kind}, and only minions form groups"),
            None => format!("there are no minions called \"{name}\""),
        };
        return Err(Problem::new(cause).help(name_advice(name, &paths)));
    };
    if called.iter().any(|it| it.1.profile.kind != Kind::Minion || it.1.sizes() != entry.sizes()) {
        let paths: Vec<_> = called.iter().map(|it| it.2.path(&[])).collect();
        let cause = format!("the encounters have different numbers of \"{name}\"");
        return Err(name_one(cause, &paths));
    }
    Ok(Minions {
        entry,
        owner: if called.len() > 1 { owner.with_namesakes() } else { owner },
        encounters: match side {
            Side::Party => scenario.encounters.iter().collect(),
            Side::Adversaries => called.iter().map(|it| it.3).collect(),
        },
    })
}

/// The vehicle that `entry` is aboard, and its part there.
fn seat_of<'a>(entry: &'a Entry, scenario: &'a Scenario) -> Option<(&'a str, Role)> {
    scenario.encounters.iter().find_map(|encounter| {
        let (side, _) = scenario.entries(encounter).find(|it| std::ptr::eq(it.1, entry))?;
        Some((encounter.vehicle_of(side, entry)?, Cast::new(scenario, encounter).role(entry)))
    })
}

fn one_seat(name: &str, vehicle: &str, total: u16) -> Problem {
    let cause =
        format!("{vehicle} has one pilot's seat, so {total} of \"{name}\" cannot be fielded");
    Problem::new(cause)
        .help("name other minions with --minions, or let `tune` add a second vehicle")
}

/// How many groups the entry can have beside everyone else in its encounters.
fn room_for(entry: &Entry, scenario: &Scenario, encounters: &[&Encounter]) -> usize {
    let others = encounters.iter().map(|encounter| {
        let entries = scenario.entries(encounter).map(|(_, entry)| entry);
        let others = entries.filter(|other| !same(&other.profile.name, &entry.profile.name));
        others.map(|other| other.copies().len()).sum::<usize>()
    });
    limits::COMBATANTS.saturating_sub(others.max().unwrap_or(0))
}

/// So many `groups`, as even as they can be and the largest first.
pub(super) fn even_split(total: u16, groups: u16) -> Vec<u16> {
    (0..groups).map(|n| total / groups + u16::from(n < total % groups)).collect()
}

/// What a game master might field: any number of groups as even as they can be, equal groups and
/// a remainder, or any two groups.
fn sensible_splits(total: u16) -> BTreeSet<Vec<u16>> {
    let even = (1..=total.min(limits::COMBATANTS as u16)).map(|groups| even_split(total, groups));
    let with_remainder = (1..=total.min(limits::GROUP_SIZE)).map(|size| {
        let full = std::iter::repeat_n(size, (total / size).into());
        full.chain(Some(total % size).filter(|&left| left > 0)).collect()
    });
    even.chain(with_remainder).collect()
}

/// Every split into `room` groups or fewer.
fn all_splits(total: u16, room: usize) -> Result<BTreeSet<Vec<u16>>, Problem> {
    let (mut whole, mut begun) = (BTreeSet::new(), vec![(Vec::new(), total)]);
    while let Some((sizes, left)) = begun.pop() {
        if left == 0 {
            whole.insert(sizes);
        } else if let Some(groups @ 1..) = room.checked_sub(sizes.len()) {
            // Starting no lower than this leaves room for the rest, so every start is finished.
            let least = left.div_ceil(groups as u16);
            let most = left.min(sizes.last().copied().unwrap_or(limits::GROUP_SIZE));
            begun.extend((least..=most).map(|size| ([&sizes[..], &[size]].concat(), left - size)));
        }
        if whole.len() > MOST_VARIANTS {
            let cause = format!("{total} minions can be split in over {MOST_VARIANTS} ways");
            return Err(Problem::new(cause).help("leave out --all, or give a smaller --total"));
        }
    }
    Ok(whole)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn eight_minions_have_eleven_sensible_splits() {
        let splits: Vec<String> = sensible_splits(8).iter().rev().map(|it| written(it)).collect();
        let expected = "8 7+1 6+2 5+3 4+4 3+3+2 2+2+2+2 2+2+2+1+1 2+2+1+1+1+1 2+1+1+1+1+1+1 \
                        1+1+1+1+1+1+1+1";
        assert_eq!(splits.join(" "), expected);
    }

    #[test]
    fn all_splits_are_counted_by_the_partition_numbers() {
        let counts: Vec<usize> = (1..=12).map(|n| all_splits(n, 64).unwrap().len()).collect();
        assert_eq!(counts, [1, 2, 3, 5, 7, 11, 15, 22, 30, 42, 56, 77]);
        assert_eq!(all_splits(12, 2).unwrap().len(), 7);
        assert!(all_splits(32, 64).is_ok() && all_splits(33, 64).is_err());
        assert!(all_splits(3000, 60).is_err() && all_splits(u16::MAX, 60).unwrap().is_empty());
    }
}

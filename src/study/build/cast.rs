//! Draws casts: who is in a lineup, before it is known how many of each.

use std::cmp::Reverse;

use super::pool::Pool;
use super::theme::Theme;
use super::unit::Unit;
use crate::dice::{Roller, Seeded};
use crate::rules::Kind;
use crate::stats::Difficulty;

/// A place in a cast.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// One nemesis.
    Boss,
    /// One rival, a leader if there is one.
    Leader,
    /// One rival or nemesis.
    Fighter,
    /// The same, if it is a beast.
    Beast,
    /// One or more of a rival, or of a nemesis that comes in twos.
    Copies,
    /// Groups of a minion.
    Minions,
}

impl Place {
    fn takes(self, unit: &Unit) -> bool {
        match self {
            Self::Boss => unit.kind == Kind::Nemesis,
            Self::Leader => unit.kind == Kind::Rival,
            Self::Fighter => unit.kind != Kind::Minion,
            Self::Beast => unit.kind != Kind::Minion && unit.is_beast,
            Self::Copies => unit.kind != Kind::Minion && unit.most > 1,
            Self::Minions => unit.kind == Kind::Minion,
        }
    }
}

/// The sets of places that casts are drawn for, in turn.
const PATTERNS: [&[Place]; 13] = {
    use Place::*;
    [
        &[Boss, Minions],
        &[Leader, Minions],
        &[Minions],
        &[Fighter, Fighter],
        &[Copies],
        &[Beast],
        &[Boss, Copies],
        &[Leader, Copies, Minions],
        &[Fighter],
        &[Leader, Minions],
        &[Leader, Copies, Copies],
        &[Boss, Copies, Minions],
        &[Boss, Minions],
    ]
};

/// A draw that fails, or repeats an earlier one, is made again this many times for each cast.
const TRIES: usize = 10;
/// Added to the oddness of a cast that nothing in its tags holds together.
const UNTHEMED: u32 = 3;
/// The same, for one that mixes outfits.
const MIXED: u32 = 2;

#[derive(Clone, Debug, PartialEq)]
pub struct Cast {
    /// The leader first.
    pub parts: Vec<(Place, Unit)>,
    /// Its members have no tags to go by, or those of a pinned one fit no one else's.
    pub is_unthemed: bool,
    is_mixed: bool,
    /// From 0 to 1, at random. It settles the choice among lineups that are as good.
    pub luck: f64,
}

impl Cast {
    pub fn units(&self) -> impl Iterator<Item = &Unit> + Clone {
        self.parts.iter().map(|(_, unit)| unit)
    }

    pub fn oddness(&self) -> u32 {
        self.units().map(|unit| unit.oddness).sum::<u32>()
            + UNTHEMED * u32::from(self.is_unthemed)
            + MIXED * u32::from(self.is_mixed)
    }
}

/// Gives casts that it has not given before.
pub struct Casting<'a> {
    pool: &'a Pool,
    dice: Seeded,
    draws: usize,
    given: Vec<Cast>,
}

impl<'a> Casting<'a> {
    /// Each `target` has its own draws, so that an easy and a hard fight need not share a cast.
    pub fn new(pool: &'a Pool, seed: u64, target: Difficulty) -> Self {
        // No fight has such a number.
        Self {
            pool,
            dice: Seeded::new(seed, u64::MAX - target as u64),
            draws: 0,
            given: Vec::new(),
        }
    }

    /// Fewer than `count`, if the pool has few more to give.
    pub fn next(&mut self, count: usize) -> Vec<Cast> {
        let before = self.given.len();
        for _ in 0..count * TRIES {
            if self.given.len() == before + count {
                break;
            }
            self.draws += 1;
            let cast = self.draw(PATTERNS[(self.draws - 1) % PATTERNS.len()]);
            let is_new = |cast: &Cast| {
                let has_all = |other: &Cast| cast.parts.iter().all(|it| other.parts.contains(it));
                !self.given.iter().any(|it| it.parts.len() == cast.parts.len() && has_all(it))
            };
            self.given.extend(cast.filter(is_new));
        }
        self.given[before..].to_vec()
    }

    fn draw(&mut self, pattern: &[Place]) -> Option<Cast> {
        let pool = self.pool;
        let mut filled: Vec<Option<Unit>> = vec![None; pattern.len()];
        let pinned = self.place_pins(pattern, &mut filled)?;
        let (company, mut is_unthemed) = company(pool, &pinned);
        let mut drawn: Vec<Unit> = Vec::new();
        for (&place, unit) in pattern.iter().zip(&mut filled).filter(|(_, unit)| unit.is_none()) {
            let others = || pinned.iter().chain(&drawn);
            let fits = |unit: &&Unit| {
                let belongs = |other: &Unit| {
                    unit.person == other.person || pool.theme(unit).goes_with(pool.theme(other))
                };
                place.takes(unit)
                    && drawn.iter().all(belongs)
                    && !others().any(|other| pool.are_the_same(unit, other))
            };
            let weighed = company.iter().copied().filter(fits);
            let weighed = weighed.map(|unit| (*unit, weight(pool, place, unit, others())));
            let chosen = self.pick(&weighed.collect::<Vec<_>>())?;
            drawn.push(*unit.insert(chosen));
        }
        let mut parts: Vec<_> = pattern.iter().copied().zip(filled.into_iter().flatten()).collect();
        parts.sort_by_key(|(place, unit)| {
            (Reverse(unit.kind), *place == Place::Copies, !pool.person(unit).leads())
        });
        let themes = || parts.iter().map(|(_, unit)| pool.theme(unit));
        is_unthemed |= themes().all(Theme::is_untagged);
        Some(Cast {
            is_unthemed: is_unthemed && parts.len() > 1 && !drawn.is_empty(),
            is_mixed: themes().any(|a| themes().any(|b| a.is_of_another_outfit(b))),
            luck: f64::from(self.dice.tiebreak()) / f64::from(u32::MAX),
            parts,
        })
    }

    /// Gives each pin a place, and says which units they became.
    fn place_pins(&mut self, pattern: &[Place], filled: &mut [Option<Unit>]) -> Option<Vec<Unit>> {
        let mut pinned = Vec::new();
        for pin in &self.pool.pins {
            let free = (0..pattern.len()).filter(|&at| filled[at].is_none());
            let ways = free.flat_map(|at| pin.iter().map(move |unit| (at, *unit)));
            let ways = ways.filter(|(at, unit)| pattern[*at].takes(unit));
            let weighed: Vec<_> = ways.map(|way| (way, usualness(&way.1))).collect();
            let (at, unit) = self.pick(&weighed)?;
            pinned.push(*filled[at].insert(unit));
        }
        Some(pinned)
    }

    fn pick<T: Copy>(&mut self, weighed: &[(T, u64)]) -> Option<T> {
        let total: u64 = weighed.iter().map(|it| it.1).sum();
        let mut left = ((u128::from(self.dice.tiebreak()) * u128::from(total)) >> 32) as u64;
        for &(item, weight) in weighed {
            if left < weight {
                return Some(item);
            }
            left -= weight;
        }
        None
    }
}

/// The units that may join the `pinned`, and whether their tags give no reason to.
fn company<'a>(pool: &'a Pool, pinned: &[Unit]) -> (Vec<&'a Unit>, bool) {
    let others = || {
        let is_other = |unit: &&Unit| !pinned.iter().any(|pin| pool.are_the_same(unit, pin));
        pool.units.iter().filter(is_other)
    };
    let themes = || pinned.iter().map(|pin| pool.theme(pin));
    let belongs = |unit: &&Unit| themes().any(|pin| pin.goes_with(pool.theme(unit)));
    let themed: Vec<_> = others().filter(|unit| pinned.is_empty() || belongs(unit)).collect();
    if !themed.is_empty() {
        return (themed, false);
    }
    let is_alike = |unit: &&Unit| {
        let theme = pool.theme(unit);
        themes().any(|pin| pin.is_beast == theme.is_beast && pin.could_meet(theme))
    };
    let alike: Vec<_> = others().filter(is_alike).collect();
    (if alike.is_empty() { others().collect() } else { alike }, true)
}

/// Each point of oddness halves the chance of being drawn.
fn usualness(unit: &Unit) -> u64 {
    256 >> unit.oddness.min(8)
}

fn weight<'a>(
    pool: &Pool,
    place: Place,
    unit: &Unit,
    others: impl Iterator<Item = &'a Unit>,
) -> u64 {
    let likeness = others.map(|other| pool.theme(unit).likeness(pool.theme(other))).min();
    let leads = matches!(place, Place::Boss | Place::Leader) && pool.person(unit).leads();
    usualness(unit) * 6_u64.pow(likeness.unwrap_or(0).min(3) as u32) * if leads { 4 } else { 1 }
}

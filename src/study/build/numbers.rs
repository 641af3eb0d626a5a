//! How many of a cast a table can run, from the fewest to the most.

use super::cast::{Cast, Place};
use super::unit::Unit;
use crate::study::rank::Numbers;

/// Groups and their sizes, in about the order of their danger.
#[rustfmt::skip]
const GROUPS: [(u16, u16); 16] = [
    (1, 2), (1, 3), (1, 4), (2, 2), (1, 5), (2, 3), (2, 4), (3, 3), (2, 5), (3, 4), (3, 5), (4, 4),
    (4, 5), (5, 5), (5, 6), (6, 6),
];
/// The most fighters in one squadron.
const SQUADRON: u16 = 4;
const ONE: Numbers = Numbers { size: 1, count: 1 };

/// The most that a game master is asked to run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// Groups and single adversaries. A ship counts once, whatever its crew.
    pub turns: u16,
    /// With each minion counted.
    pub heads: u16,
    /// Of one rival.
    copies: u16,
}

impl Limits {
    pub fn against(party: usize) -> Self {
        let party = party.clamp(2, 8) as u16;
        Self { turns: party + 2, heads: 5 * party, copies: party.max(3) }
    }

    fn allow(self, numbers: &[Numbers]) -> bool {
        turns(numbers) <= self.turns && heads(numbers) <= self.heads
    }
}

pub fn turns(numbers: &[Numbers]) -> u16 {
    numbers.iter().map(|it| it.count).sum()
}

pub fn heads(numbers: &[Numbers]) -> u16 {
    numbers.iter().map(|it| it.count * it.size).sum()
}

fn options(place: Place, unit: &Unit, limits: Limits) -> Vec<Numbers> {
    match place {
        Place::Boss | Place::Leader | Place::Fighter | Place::Beast => vec![ONE],
        Place::Copies => {
            (1..=unit.most.min(limits.copies)).map(|count| Numbers { count, ..ONE }).collect()
        }
        Place::Minions => {
            let all = GROUPS.into_iter().map(|(count, size)| Numbers { size, count });
            all.filter(|it| unit.craft.is_none() || it.size <= SQUADRON).collect()
        }
    }
}

/// The numbers of each part, for each step. From one step to the next, one part grows.
pub fn steps(cast: &Cast, limits: Limits) -> Vec<Vec<Numbers>> {
    let options: Vec<_> = cast.parts.iter().map(|(at, unit)| options(*at, unit, limits)).collect();
    let numbers = |reached: &[usize]| -> Vec<Numbers> {
        options.iter().zip(reached).map(|(options, &at)| options[at]).collect()
    };
    let (mut steps, mut next) = (Vec::new(), Some(vec![0; options.len()]));
    while let Some(reached) = next {
        steps.push(numbers(&reached));
        let grown = |part: usize| {
            let mut grown = reached.clone();
            (reached[part] + 1..options[part].len()).find(|&at| {
                grown[part] = at;
                limits.allow(&numbers(&grown))
            })?;
            Some(grown)
        };
        // The part that has come the least of its way.
        let mut parts: Vec<usize> = (0..options.len()).collect();
        parts.sort_by_key(|&part| 1000 * (reached[part] + 1) / options[part].len());
        next = parts.into_iter().find_map(grown);
    }
    steps
}
